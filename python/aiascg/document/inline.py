"""Whether a label inside a line starts a clause. Parting a sentence in error costs more than leaving a list in it."""

from aiascg.document.items import Item
from aiascg.document.styles import NAMED, Count, Label
from aiascg.document.wording import LEAD_IN_MODAL


def words_before(text: str, label: Label) -> str:
    return text[max(0, label.start - 40) : label.start].rstrip()


def may_stand_in_line(text: str, label: Label, ahead: list[Label], previous: Item | None) -> bool:
    """`previous` is the open item that the label would follow."""
    before = words_before(text, label)
    if label.style in ("1.", "A.", "I.", *NAMED):
        again = next((other for other in ahead if other.place == "line" and other.style == label.style), None)
        if again is not None and again.number == label.number and not label.is_first:
            return False
        if label.place == "within":  # straight after a heading, or in capitals itself
            capitals = label.style in NAMED and text[label.start : label.start + 3].isupper()
            if text[label.start] == "第":
                return text[label.end : label.end + 1] == " "
            return not label.bare and (capitals or (label.style != "A." and before[-4:].isupper()))
    if label.place != "within":
        return label.is_first or previous is not None or (label.style in NAMED and label.place == "sentence")
    # The rest of a list is parted where its first item was.
    return (
        previous is not None
        and previous.label.place != "line"
        and Count(previous.style, previous.count.value + 1) in label.counts
        and before.endswith((",", " and", " or"))
    )


def opens_list_in_line(text: str, label: Label, first: Count, ahead: list[Label]) -> bool:
    rivals = (Count(first.style, 1), Count(first.style, 2))
    second = next((other for other in ahead if any(count in rivals for count in other.counts)), None)
    if second is None or rivals[1] not in second.counts:
        return label.is_major and any(other.number == "1.1" for other in ahead[:2])
    if label.is_major:
        return True
    if label.place != "list":
        return second.place != "within"
    before = words_before(text, label)
    parted = second.place in ("line", "sentence") or ";" in words_before(text, second)[-9:]
    return before.endswith((":", ":-")) and (parted or LEAD_IN_MODAL.search(before) is not None)
