"""Matching one line against the table.

The rows of a category are followed together, and its matches are remembered by position, so there is no parser to
build or to cache. Every way to read the line is found, and the caller refuses a line that has two.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from aiascg.model.plain import Plain
from aiascg.model.text import Lang
from aiascg.readings.form import JOINERS, Form, Group, Part, Slot
from aiascg.readings.lexicon import NO_ITEMS
from aiascg.readings.line import Line
from aiascg.readings.table import TABLE
from aiascg.readings.terminals import TERMINALS, Match, Sketch

_Values = tuple[tuple[str | None, Any], ...]


@cache
def keyword(text: str) -> Line:
    return Line(text)


@cache
def _keys(text: str) -> list[str]:
    return keyword(text).keys[:-1]


class _Branch:
    """A place that some rows share: what may come next, and the rows that end here."""

    def __init__(self) -> None:
        self.keywords: dict[str, dict[str, _Branch]] = {}  # by their first token
        self.slots: dict[Slot, _Branch] = {}
        self.shortcuts: list[_Branch] = []
        self.forms: list[Form] = []

    def extend(self, parts: tuple[Part, ...]) -> "_Branch":
        branch = self
        for part in parts:
            if isinstance(part, Slot):
                branch = branch.slots.setdefault(part, _Branch())
            elif isinstance(part, Group):
                after = _Branch()
                branch.shortcuts.append(after)
                branch.extend(part.parts).shortcuts.append(after)
                branch = after
            elif keys := _keys(part):
                branch = branch.keywords.setdefault(keys[0], {}).setdefault(part, _Branch())
        return branch


@cache
def _rows(kind: str, lang: Lang) -> _Branch:
    root = _Branch()
    for form in TABLE[kind]:
        for parts in form.templates(lang):
            root.extend(parts).forms.append(form)
    return root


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
                matches = self._follow(_rows(kind, self.lang), at)
            self._known[kind, at] = matches
        return matches

    def skip(self, text: str, at: int) -> int | None:
        keys = _keys(text)
        end = at + len(keys)
        return end if self.line.keys[at:end] == keys else None

    def keywords_to_try(self, branch: _Branch, at: int) -> Iterable[tuple[str, _Branch]]:
        found = branch.keywords.get(self.line.keys[at])
        return found.items() if found else ()

    def _follow(self, root: _Branch, start: int) -> list[Match]:
        matches = []
        paths: list[tuple[_Branch, _Values, int]] = [(root, (), start)]
        for branch, values, at in paths:
            for form in branch.forms:
                matches.append((_assemble(form, values), at))
            if branch.keywords:
                for text, following in self.keywords_to_try(branch, at):
                    if (after := self.skip(text, at)) is not None:
                        paths.append((following, values, after))
            for slot, following in branch.slots.items():
                for value, end in self._list(slot, at) if slot.joiner else self.match(slot.kind, at):
                    paths.append((following, (*values, (slot.field, value)), end))
            for following in branch.shortcuts:
                paths.append((following, values, at))
        return matches

    def _list(self, slot: Slot, at: int) -> list[Match]:
        """The longest list. No form lets a separator and an item follow a list without being part of it."""
        chains: list[Match] = [((None, item), end) for item, end in self.match(slot.kind, at)]
        while longer := [
            ((chain, item), end)
            for chain, before in chains
            for separator in list_separators(slot.joiner, self.lang)
            if (after := self.skip(separator, before)) is not None
            for item, end in self.match(slot.kind, after)
        ]:
            chains = longer
        found: list[Match] = [(_unchained(chain), end) for chain, end in chains]
        empty = Matcher.skip(self, NO_ITEMS[self.lang], at)
        return found if empty is None else [*found, ((), empty)]


@cache
def list_separators(joiner: str, lang: Lang) -> tuple[str, ...]:
    between, last = JOINERS[joiner].between[lang], JOINERS[joiner].last[lang]
    if between == last:
        return (last,)
    return (between, last, between.rstrip() + last) if lang == "en" else (between, last)


def _unchained(chain: Any) -> tuple[Any, ...]:
    """A list grows as nested pairs, since copying it for each item would take quadratic time."""
    items = []
    while chain:
        chain, item = chain
        items.append(item)
    return tuple(reversed(items))


def _assemble(form: Form, values: _Values) -> Any:
    if values and values[0][0] == "":
        return values[0][1]
    sketch = Sketch(form.node, form.fixed.copy())
    for field, value in values:
        if field is None:
            sketch.node = value.node or sketch.node
            sketch.fields.update(value.fields)
        else:
            sketch.fields[field] = value
    return sketch


class Attempt(Plain, frozen=True):
    """A keyword or a kind that could stand at a position. `in_operand` is true if it would only begin an operand."""

    at: int
    keyword: str | None
    kind: str | None
    in_operand: bool


class Tracer(Matcher):
    """A matcher that tries everything and notes it, for errors and completions."""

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
        self._note(at, text, None)
        return super().skip(text, at)

    def keywords_to_try(self, branch: _Branch, at: int) -> Iterable[tuple[str, _Branch]]:
        return [keyword for group in branch.keywords.values() for keyword in group.items()]

    def _note(self, at: int, text: str | None, kind: str | None) -> None:
        self.attempts[Attempt(at, text, kind, self._operand_starts[-1:] == [at])] = None
