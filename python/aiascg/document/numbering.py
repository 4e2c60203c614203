"""Which labels number clauses, and how those nest. A label counts when it fits the sequence around it."""

from typing import NamedTuple

from aiascg.document.decimals import decimal_depth
from aiascg.document.headings import find_heading
from aiascg.document.inline import may_stand_in_line, opens_list_in_line, words_before
from aiascg.document.items import Item
from aiascg.document.styles import BULLET, NAMED, PARAGRAPH, RESUMED, SCHEDULE, SIGNATURES, Count, Label
from aiascg.document.wording import MODAL
from aiascg.model.patterns import pattern

DEEPEST = 12
_LOOK_AHEAD = 40
_NEW_PARAGRAPH = pattern(r"\n[ \t]*+\S")
_APART = (SCHEDULE, SIGNATURES)


class Position(NamedTuple):
    depth: int
    reading: Count


def number_clauses(text: str, labels: list[Label]) -> list[Item]:
    outline = _Outline(text)
    for index, label in enumerate(labels):
        outline.offer(label, labels[index + 1 : index + _LOOK_AHEAD])
    return outline.items


class _Outline:
    """`levels` are the latest item and its ancestors, the outermost first."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.items: list[Item] = []
        self.levels: list[Item] = []
        self.latest: dict[str, int] = {}  # the last value of each style

    @property
    def floor(self) -> int:
        """How many levels a schedule or the signatures take up."""
        return int(bool(self.levels) and self.levels[0].style in _APART)

    def offer(self, label: Label, ahead: list[Label]) -> None:
        if self.items and label.start < max(self.items[-1].label.end, self.items[-1].label.start + 1):
            if not (self.items[-1].style == PARAGRAPH and label.style == SIGNATURES):
                return
            self.items.pop()
        if (position := self._position(label, ahead)) is None or position.depth >= DEEPEST:
            return
        depth, count = position
        if depth and self.levels[0].style == SIGNATURES:
            if not MODAL.search(self.text, label.end, label.end + 400):
                return
            self._add(0, _unwritten(label.start, SCHEDULE, "Attachment"))  # more terms, with no heading that we know
            depth = 1
        elif count.value == 1 and depth < len(self.levels) and self.levels[depth].style == count.style and depth:
            depth = self._resume(depth, label)
        self._add(depth, label, count)

    def _add(self, depth: int, label: Label, count: Count | None = None) -> None:
        count = count or label.counts[0]
        carries_on = count.value > 1 and not any(item.style == count.style for item in self.levels[depth:][:1])
        del self.levels[depth:]
        if label.style in _APART:
            self.latest.clear()
        self.levels.append(Item(label, count, self.levels[-1] if self.levels else None, carries_on))
        self.items.append(self.levels[-1])
        self.latest[count.style] = count.value

    def _resume(self, depth: int, label: Label) -> int:
        """A second list in one clause hangs from the words between the two."""
        end = self.text.find("\n", self.items[-1].label.end, label.start)
        if label.is_major or end < 0 or not self.text[end : label.start].strip():
            return depth
        depth -= self.levels[depth - 1].style == RESUMED
        self._add(depth, _unwritten(end + 1, RESUMED))
        return depth + 1

    def _position(self, label: Label, ahead: list[Label]) -> Position | None:
        depth: int | None
        if label.style in _APART:
            depth = 0 if self._body_ends(label, ahead) else None
        elif label.style == PARAGRAPH:
            depth = None if self.floor else 0
        elif label.style == "decimal":
            depth = decimal_depth(self.text, label, ahead, self.levels, self.floor)
        elif label.style == BULLET:
            return self._of_bullet(label)
        else:
            return self._in_sequence(label, ahead)
        return None if depth is None else Position(depth, label.counts[0])

    def _body_ends(self, label: Label, ahead: list[Label]) -> bool:
        """Not at a list of schedules inside a clause, nor at a second signature line, nor at a page's header."""
        if not self.levels or self.levels[0].label.number == label.number:
            return False
        if self.floor or label.place != "line":
            return bool(self.floor)
        following = next((other for other in ahead if other.is_major and other.place in ("line", "sentence")), None)
        if following is None:
            return True
        if following.style == "decimal":
            return not any(item.path[0] <= following.path[0] > 1 for item in self.levels[:2])
        return not any(Count(item.style, item.count.value + 1) in following.counts for item in self.levels[:2])

    def _of_bullet(self, label: Label) -> Position | None:
        if not self.levels or self.levels[0].style == SIGNATURES:
            return None
        for depth, item in enumerate(self.levels):
            if item.style == BULLET and item.label.indent >= label.indent:
                return Position(depth, Count(BULLET, item.count.value + 1))
        return Position(len(self.levels), Count(BULLET, 1))

    def _steps(self, label: Label) -> list[tuple[Position, int]]:
        """How far the label is past each open level of its style, the deepest first."""
        steps = []
        for depth in reversed(range(len(self.levels))):
            item = self.levels[depth]
            for count in label.counts:
                if item.style == count.style:
                    steps.append((Position(depth, count), count.value - item.count.value))
                elif (item.style, count.style, depth) == ("decimal", "1.", self.floor):
                    steps.append((Position(depth, count), count.value - item.path[0] or -1))
        return steps

    def _in_sequence(self, label: Label, ahead: list[Label]) -> Position | None:
        at_line, steps = label.place == "line", self._steps(label)
        previous = next((self.levels[position.depth] for position, step in steps if step in (1, 2)), None)
        if not at_line and not may_stand_in_line(self.text, label, ahead, previous):
            return None
        first = next((count for count in label.counts if count.value == 1), None)
        successors = [position for position, step in steps if step == 1]
        if successors and not (first and _goes_on(first, ahead[:4])):  # (i) after (h), unless (ii) follows
            if len({position.reading for position in successors}) == len(successors):
                return successors[0]
            return max(successors, key=lambda position: self._likeness(label, position, ahead))
        if label.style in NAMED and label.place != "list":
            return self._of_named(label, steps)
        if first and self._opens_list(label, first, ahead):
            return Position(self._depth_of_list(label, first), first)
        if label.bare or label.place == "within":
            return None
        return self._out_of_sequence(label, ahead, steps)

    def _out_of_sequence(self, label: Label, ahead: list[Label], steps: list[tuple[Position, int]]) -> Position | None:
        at_line = label.place == "line"
        for count in label.counts:  # numbers that run on through the chapters
            if at_line and self.latest.get(count.style) == count.value - 1:
                return Position(self._depth_of_list(label, count), count)
        for position, step in steps:  # a number skipped or repeated
            if 0 < step <= 2 or (at_line and (0 <= step <= 5 or _goes_on(position.reading, ahead))):
                return position
        count = min(label.counts, key=lambda count: count.value)
        starts_text = label.start == label.indent and count.style != "A."  # an extract
        if at_line and (starts_text or _goes_on(count, ahead)):
            return Position(self._depth_of_list(label, count), count)
        return None

    def _likeness(self, label: Label, position: Position, ahead: list[Label]) -> tuple[bool, ...]:
        """Which of two lists in one style a label goes on."""

        def has_heading(other: Label) -> bool:
            return find_heading(self.text, other.end, min(len(self.text), other.end + 200)) is not None

        before = self.levels[position.depth].label
        repeated = bool(ahead) and position.reading in ahead[0].counts
        alike = (before.indent, before.place == "line") == (label.indent, label.place == "line")
        return alike, repeated, has_heading(before) == has_heading(label)

    def _of_named(self, label: Label, steps: list[tuple[Position, int]]) -> Position | None:
        count, at_line = label.counts[0], label.place == "line"
        if steps:
            return steps[0][0] if at_line or 0 < steps[0][1] <= 2 else None
        if not at_line and count.value not in (1, self.latest.get(count.style, 0) + 1):
            return None
        above = (*NAMED[: NAMED.index(count.style)], *_APART, "I.", "一.")
        depth = next((at for at, item in enumerate(self.levels) if item.style not in above), len(self.levels))
        return Position(depth, count)

    def _opens_list(self, label: Label, first: Count, ahead: list[Label]) -> bool:
        if label.place != "line":
            return opens_list_in_line(self.text, label, first, ahead)
        return not label.bare or _goes_on(first, ahead) or any(other.number == "1.1" for other in ahead[:2])

    def _depth_of_list(self, label: Label, count: Count) -> int:
        """Under the latest clause, unless it starts an open list again."""
        for depth in reversed(range(len(self.levels))):
            item = self.levels[depth]
            if item.style != count.style:
                continue
            on_its_line = not _NEW_PARAGRAPH.search(self.text, item.label.end, label.start)
            if label.indent > item.label.indent and (on_its_line or label.is_major):
                continue
            introduced = on_its_line and (label.place != "line" or words_before(self.text, label).endswith(":"))
            if not (depth == self.floor or (introduced and item.label.place == "line")):
                return depth
        return len(self.levels)


def _unwritten(start: int, style: str, number: str = "") -> Label:
    return Label(start, start, number, (Count(style, 1),))


def _goes_on(count: Count, ahead: list[Label]) -> bool:
    following = Count(count.style, count.value + 1)
    return any(following in other.counts and other.place != "within" for other in ahead)
