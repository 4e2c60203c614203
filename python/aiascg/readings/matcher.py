"""Matching one line against the table.

The rows are followed as they stand, with each category's matches remembered by position, so nothing is built before
the first line is read. Every way to read the line is found, and the caller refuses a line that has two.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

from aiascg.model.text import Lang
from aiascg.readings.form import JOINERS, Form, Group, Part, Slot
from aiascg.readings.lexicon import NO_ITEMS
from aiascg.readings.line import Line
from aiascg.readings.table import TABLE
from aiascg.readings.terminals import TERMINALS, Match, Sketch

# The values of the slots so far, and the position after them.
_State = tuple[tuple[tuple[str | None, Any], ...], int]


@cache
def keyword(text: str) -> Line:
    return Line(text)


@cache
def _keys(text: str) -> list[str]:
    return keyword(text).keys[:-1]


@cache
def _rows(kind: str, lang: Lang) -> list[tuple[Form, tuple[Part, ...]]]:
    return [(form, parts) for form in TABLE[kind] for parts in form.templates(lang)]


class Matcher:
    def __init__(self, line: Line, lang: Lang) -> None:
        self.line = line
        self.lang = lang
        self._known: dict[tuple[str, int], list[Match]] = {}

    def readings(self) -> list[Sketch]:
        return [sketch for sketch, end in self.match("line", 0) if end == self.line.last]

    def match(self, kind: str, at: int) -> list[Match]:
        matches = self._known.get((kind, at))
        if matches is None:
            if kind in TERMINALS:
                found = TERMINALS[kind].read(self.line, at, self.lang)
                matches = [found] if found else []
            else:
                matches = [
                    (_assemble(form, values), end)
                    for form, parts in _rows(kind, self.lang)
                    for values, end in self._follow(parts, [((), at)])
                ]
            self._known[kind, at] = matches
        return matches

    def skip(self, text: str, at: int) -> int | None:
        keys = _keys(text)
        end = at + len(keys)
        return end if self.line.keys[at:end] == keys else None

    def _follow(self, parts: tuple[Part, ...], states: list[_State]) -> list[_State]:
        for part in parts:
            if isinstance(part, str):
                states = [(values, end) for values, at in states if (end := self.skip(part, at)) is not None]
            elif isinstance(part, Group):
                states = states + self._follow(part.parts, states)
            else:
                states = [
                    ((*values, (part.field, value)), end)
                    for values, at in states
                    for value, end in (self._list(part, at) if part.joiner else self.match(part.kind, at))
                ]
            if not states:
                break
        return states

    def _list(self, slot: Slot, at: int) -> list[Match]:
        if (end := Matcher.skip(self, NO_ITEMS[self.lang], at)) is not None:
            return [((), end)]
        separators = list_separators(slot, self.lang)
        found: list[Match] = []
        growing = [((item,), end) for item, end in self.match(slot.kind, at)]
        while growing:
            found += growing
            growing = [
                ((*items, item), end)
                for items, before in growing
                for separator in separators
                if (after := self.skip(separator, before)) is not None
                for item, end in self.match(slot.kind, after)
            ]
        return found


@cache
def list_separators(slot: Slot, lang: Lang) -> tuple[str, ...]:
    joiner = JOINERS[slot.joiner or ""]
    between, last = joiner.between[lang], joiner.last[lang]
    return (last,) if between == last else (between, last, between.rstrip() + last)


def _assemble(form: Form, values: tuple[tuple[str | None, Any], ...]) -> Any:
    sketch = Sketch(form.node, dict(form.fixed))
    for field, value in values:
        if field == "":
            return value
        if field is None:
            sketch.node = value.node or sketch.node
            sketch.fields.update(value.fields)
        else:
            sketch.fields[field] = value
    return sketch


@dataclass(frozen=True, slots=True)
class Attempt:
    """A keyword or a kind that could stand at a position. `in_operand` is true if it would only begin an operand."""

    at: int
    keyword: str | None
    kind: str | None
    in_operand: bool


class Tracer(Matcher):
    """A matcher that notes all that it tried, for errors and completions."""

    def __init__(self, line: Line, lang: Lang) -> None:
        super().__init__(line, lang)
        self.attempts: dict[Attempt, None] = {}
        self._operand_starts: list[int] = []

    def match(self, kind: str, at: int) -> list[Match]:
        if kind not in ("expression", "operand", "atom"):
            if kind in TERMINALS:
                self._note(at, None, kind)
            return super().match(kind, at)
        self._note(at, None, "operand")
        self._operand_starts.append(at)
        matches = super().match(kind, at)
        self._operand_starts.pop()
        return matches

    def skip(self, text: str, at: int) -> int | None:
        if _keys(text):
            self._note(at, text, None)
        return super().skip(text, at)

    def _note(self, at: int, text: str | None, kind: str | None) -> None:
        self.attempts[Attempt(at, text, kind, self._operand_starts[-1:] == [at])] = None
