"""Which labels number clauses, and how those nest. A label counts when it fits the sequence around it."""

from collections import Counter
from dataclasses import dataclass

from aiascg.document.headings import find_heading
from aiascg.document.labels import DIVISIONS, NAMED, Count, Label
from aiascg.document.wording import LEAD_IN_MODAL
from aiascg.model.numerals import roman_number

DEEPEST = 12
_LOOK_AHEAD = 40
# Labels that no contract has: the start of an unnumbered paragraph, and of a signature block.
PARAGRAPH, SIGNATURES = "paragraph", "signatures"
_APART = ("schedule", SIGNATURES)


@dataclass(eq=False, slots=True)
class Item:
    label: Label
    count: Count
    parent: "Item | None"
    id: str = ""

    @property
    def path(self) -> tuple[int, ...]:
        return _path(self.label) if self.count.style == "decimal" else (self.count.value,)


def _path(label: Label) -> tuple[int, ...]:
    parts = label.number.split(".")
    return tuple(int(part) if part.isdecimal() else roman_number(part) or ord(part[0]) - 64 for part in parts)


def number_clauses(text: str, labels: list[Label]) -> list[Item]:
    outline = _Outline(text)
    for index, label in enumerate(labels):
        outline.offer(label, labels[index + 1 : index + _LOOK_AHEAD])
    _name(outline.items)
    return outline.items


class _Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        self.items: list[Item] = []
        self.open: list[Item] = []
        self.latest: dict[str, Item] = {}

    def offer(self, label: Label, ahead: list[Label]) -> None:
        if self.items and label.start < self.items[-1].label.end:
            return
        if label.style in _APART:
            place = (0, label.counts[0]) if self._body_ends(label, ahead) else None
        elif label.style == PARAGRAPH:
            place = None if self._floor() else (0, label.counts[0])
        elif label.style == "decimal":
            place = self._place_decimal(label, ahead)
        elif label.style == "•":
            place = self._place_bullet(label)
        else:
            place = self._place(label, ahead)
        if place is None or place[0] >= DEEPEST:
            return
        depth, count = place
        del self.open[depth:]
        if self.open and self.open[-1].count.style == SIGNATURES:
            self.open.clear()
        if label.style in _APART:
            self.latest.clear()
        item = Item(label, count, self.open[-1] if self.open else None)
        self.items.append(item)
        self.open.append(item)
        self.latest[count.style] = item

    def _floor(self) -> int:
        return int(bool(self.open) and self.open[0].count.style in _APART)

    def _body_ends(self, label: Label, ahead: list[Label]) -> bool:
        """Not at a list of schedules inside a clause, nor at a second signature line, nor at a page's header."""
        if not self.open or self.open[0].label.number == label.number:
            return False
        following = next((other for other in ahead if other.place == "line" and other.is_major), None)
        if following is None or self._floor():
            return True
        if following.style == "decimal":
            return not any(item.path[0] <= _path(following)[0] > 1 for item in self.open[:2])
        return not any(Count(item.count.style, item.count.value + 1) in following.counts for item in self.open[:2])

    def _place_bullet(self, label: Label) -> tuple[int, Count] | None:
        if not self.open or self.open[-1].count.style == SIGNATURES:
            return None
        for depth, item in enumerate(self.open):
            if item.count.style == "•" and item.label.indent >= label.indent:
                return depth, Count("•", item.count.value + 1)
        return len(self.open), Count("•", 1)

    def _place_decimal(self, label: Label, ahead: list[Label]) -> tuple[int, Count] | None:
        path = _path(label)
        depth, parent = self._floor(), None
        for index, item in enumerate(self.open):
            if item.count.style in DIVISIONS and parent is None:
                depth = index + 1
            elif item.label.is_major and (stem := _stem(item.path)) == path[: len(stem)] and len(stem) < len(path):
                if parent is None or len(stem) > len(_stem(parent.path)):
                    depth, parent = index + 1, item
        top = next((item for item in self.open[self._floor() :] if item.count.style not in DIVISIONS), None)
        sibling = self.open[depth] if depth < len(self.open) else None
        previous = sibling.path if sibling and (parent is None or sibling.count.style == "decimal") else None
        if previous is None:
            step = path[-1] if parent or path[0] <= 1 or label.number[0].isalpha() else 9
        else:
            step = _distance(previous, path)
        if label.place == "line":
            fits = 0 <= step <= (1 if label.bare else 3) or (not label.bare and self._heads_text(label, path, ahead))
        else:
            comes_again = any(other.number == label.number and other.place == "line" for other in ahead)
            reach = 1 if label.bare or label.place == "within" else 3
            fits = 1 <= step <= reach and not comes_again and not (label.bare and label.place == "within")
        if not fits:
            return None
        misnumbered = parent is None and top is not None and top.count.style in (*NAMED, "1.", "一.") and step != 1
        if misnumbered and top is not None:  # 6.2 in clause 5 stays in clause 5
            depth = self.open.index(top) + 1
        return depth, label.counts[0]

    def _heads_text(self, label: Label, path: tuple[int, ...], ahead: list[Label]) -> bool:
        """A number out of sequence is a clause's, and not a figure in a table, if words follow it."""
        following = self.text[label.end : label.end + 40].lstrip()
        continued = any(other.style == "decimal" and _distance(path, _path(other)) == 1 for other in ahead)
        return continued or (path[0] < 100 and following[:2].strip('"“(').isalpha())

    def _place(self, label: Label, ahead: list[Label]) -> tuple[int, Count] | None:
        at_line = label.place == "line"
        if not at_line and not self._may_stand_in_line(label, ahead):
            return None
        first = next((count for count in label.counts if count.value == 1), None)
        successors = [(depth, count) for depth, count, step in self._steps(label) if step == 1]
        if first and successors and _has_second(first, ahead[:4]):  # (i) after (h), and then (ii)
            successors = []
        if successors:
            return self._likeliest(label, successors, ahead)
        if label.style in NAMED and (at_line or label.place == "sentence"):
            return self._place_named(label)
        if first and (self._opens_list(label, first, ahead)):
            return self._depth_of_new_list(label, first), first
        if label.bare or label.place == "within":
            return None
        for count in label.counts:  # numbering that runs on through the parts, or after an interruption
            if (latest := self.latest.get(count.style)) and latest.count.value + 1 == count.value and at_line:
                return self._depth_of_new_list(label, count), count
        for depth, count, step in self._steps(label):
            if 0 < step <= 2 or (at_line and (0 <= step <= 5 or _has_second(count, ahead))):
                return depth, count
        if not at_line or self._floor() == len(self.open) == 1:
            return None
        count = min(label.counts, key=lambda count: count.value)
        alone = not self.items and label.start == label.indent and count.style != "A."
        return (self._depth_of_new_list(label, count), count) if alone or _has_second(count, ahead) else None

    def _steps(self, label: Label) -> list[tuple[int, Count, int]]:
        """How far the label is past each open level of its style, the deepest first."""
        steps = []
        for depth, item in reversed(list(enumerate(self.open))):
            for count in label.counts:
                if item.count.style == count.style:
                    steps.append((depth, count, count.value - item.count.value))
                elif item.count.style == "decimal" and count.style == "1." and depth == self._floor():
                    steps.append((depth, count, count.value - item.path[0] or -1))
        return steps

    def _likeliest(self, label: Label, places: list[tuple[int, Count]], ahead: list[Label]) -> tuple[int, Count]:
        if len(places) == 1:
            return places[0]

        def has_heading(other: Label) -> bool:
            return find_heading(self.text, other.end, min(len(self.text), other.end + 200)) is not None

        def likeness(place: tuple[int, Count]) -> tuple[bool, ...]:
            before = self.open[place[0]].label
            repeated = bool(ahead) and place[1] in ahead[0].counts
            return before.indent == label.indent, repeated, has_heading(before) == has_heading(label)

        return max(places, key=likeness)

    def _place_named(self, label: Label) -> tuple[int, Count] | None:
        count = label.counts[0]
        for depth, step in ((depth, step) for depth, _, step in self._steps(label)):
            return (depth, count) if label.place == "line" or 0 < step <= 2 else None
        latest = self.latest.get(count.style)
        if label.place != "line" and count.value != (latest.count.value + 1 if latest else 1) and count.value != 1:
            return None
        above = (*NAMED[: NAMED.index(count.style)], "schedule", "I.", "一.")
        return next((d for d, item in enumerate(self.open) if item.count.style not in above), len(self.open)), count

    def _may_stand_in_line(self, label: Label, ahead: list[Label]) -> bool:
        before = self.text[max(0, label.start - 40) : label.start].rstrip()
        if label.style == "1." or label.style in NAMED or label.style in ("A.", "I."):
            again = next((other for other in ahead if other.place == "line" and other.style == label.style), None)
            if again is not None and again.number == label.number and not label.is_first:
                return False
            if label.place == "within":
                capitals = self.text[label.start : label.start + 3].isupper() and label.style in NAMED
                return not label.bare and (capitals or (label.style != "A." and before[-4:].isupper()))
        if label.is_first:
            return label.place != "within"
        # The rest of a list is parted where its first item was.
        return any(
            step in (1, 2)
            and (label.place == "sentence" or self.open[depth].label.place != "line" or label.place == "list")
            and (label.place != "within" or (step == 1 and self._after_conjunction(before, depth)))
            for depth, _, step in self._steps(label)
        ) or (label.style in NAMED and label.place == "sentence")

    def _after_conjunction(self, before: str, depth: int) -> bool:
        return depth == len(self.open) - 1 and before.endswith((",", " and", " or"))

    def _opens_list(self, label: Label, first: Count, ahead: list[Label]) -> bool:
        if self.open and self.open[-1].count.style == SIGNATURES:
            return False
        if label.place == "line":
            return not label.bare or _has_second(first, ahead) or any(other.number == "1.1" for other in ahead[:2])
        second = next((other for other in ahead if any(count.style == first.style for count in other.counts)), None)
        if second is None or Count(first.style, 2) not in second.counts:
            return not self.open and label.is_major and any(other.number == "1.1" for other in ahead[:2])
        if label.place != "list":
            return second.place != "within" or label.is_major
        before = self.text[max(0, label.start - 40) : label.start].rstrip()
        between = self.text[label.end : second.start].rstrip()
        parted = second.place in ("line", "sentence") or ";" in between[-9:] or label.is_major
        return before.endswith((":", ":-")) and (parted or bool(LEAD_IN_MODAL.search(before)))

    def _depth_of_new_list(self, label: Label, count: Count) -> int:
        """Under the latest clause, unless it only starts the innermost list again."""
        for depth, item in reversed(list(enumerate(self.open))):
            if item.count.style == count.style and label.indent <= item.label.indent:
                introduced = depth == len(self.open) - 1 and self.text[
                    max(0, label.start - 40) : label.start
                ].rstrip().endswith(":")
                if not (depth == self._floor() or (introduced and item.label.place == "line")):
                    return depth
        return len(self.open)


def _stem(path: tuple[int, ...]) -> tuple[int, ...]:
    """2.0 heads 2.1."""
    return path[:-1] if len(path) > 1 and path[-1] == 0 else path


def _distance(previous: tuple[int, ...], path: tuple[int, ...]) -> int:
    """1 if `path` comes straight after `previous`, more if numbers were skipped, and less if it goes back."""
    for index, (old, new) in enumerate(zip((*previous, 0), path, strict=False)):
        if old != new:
            return new - old + sum(max(0, part - 1) for part in path[index + 1 :]) if new > old else -1
    return 0


def _has_second(count: Count, ahead: list[Label]) -> bool:
    following = Count(count.style, count.value + 1)
    return any(following in other.counts and other.place != "within" for other in ahead)


def _name(items: list[Item]) -> None:
    def runs_through(item: Item) -> bool:
        """Whether the number means something without its parent's."""
        if item.parent is None or item.count.style == "decimal":
            return True
        grouped = item.parent.count.style in (*DIVISIONS, "I.", "article") and item.label.is_major
        return grouped and (item.count.style in NAMED or item.parent.count.style != "article" or item.count.value > 1)

    def schedule_of(item: Item) -> Item | None:
        while item.parent:
            item = item.parent
        return item if item.count.style == "schedule" else None

    firsts = Counter((schedule_of(i), i.count.style) for i in items if i.parent and i.count.value == 1)
    restarts = {key for key, times in firsts.items() if times > 1}
    unprefixed: set[Item] = set()
    previous: dict[str, Item] = {}
    used: Counter[str] = Counter()
    for item in items:
        number, style, schedule = item.label.number or str(item.count.value), item.count.style, schedule_of(item)
        before = previous.get(style)
        carried = before is not None and before in unprefixed and before.count.value < item.count.value
        starts = runs_through(item) and (schedule, style) not in restarts and (style in NAMED or before is None)
        if item.parent is None or style == "decimal" or (runs_through(item) and (carried or starts)):
            item.id = number if schedule in (None, item) else f"{schedule.id if schedule else ''}.{number}"
            unprefixed.add(item)
        elif ((style.endswith(".") and style[0] in "1一") or style in NAMED) and not item.parent.id.endswith(")"):
            item.id = f"{item.parent.id}.{number}"
        else:
            item.id = f"{item.parent.id}({number})"
        previous[style] = item
        used[item.id] += 1
        if used[item.id] > 1 or item.id == "0":
            item.id += f"-{used[item.id] + (item.id == '0')}"
