"""A label, and the styles in which labels count."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from aiascg.model.numerals import roman_number

Place = Literal["line", "sentence", "list", "within"]


class Count(NamedTuple):
    """One way to read a label: "(i)" is the first of the Roman numerals, or the ninth letter."""

    style: str
    value: int


@dataclass(eq=False, slots=True)
class Label:
    """`number` is its part of a clause id. `place` is what it begins: a line, a sentence, a list's item or nothing."""

    start: int
    end: int
    number: str
    counts: tuple[Count, ...]
    place: Place = "line"
    indent: int = 0
    bare: bool = False  # digits with no dot or bracket, or before a unit or a small letter: most often not a label
    style: str = field(init=False)
    is_major: bool = field(init=False)  # of a style that numbers a contract's main clauses

    def __post_init__(self) -> None:
        self.style = self.counts[0].style if self.counts else ""
        self.is_major = self.style in MAJOR or ("I.", 1) in self.counts

    @property
    def is_first(self) -> bool:
        return any(count.value == 1 for count in self.counts)

    @property
    def starts_numbering(self) -> bool:
        if self.style == "decimal":
            return self.path in ((1, 0), (1, 1))
        return self.is_major and self.is_first

    @property
    def path(self) -> tuple[int, ...]:
        """Of a decimal label."""
        return _path(self.number)


@lru_cache(maxsize=256)
def _path(number: str) -> tuple[int, ...]:
    """In "Y.1" the letter counts by its place in the alphabet."""
    parts = number.split(".")
    return tuple(int(part) if part.isdecimal() else roman_number(part) or ord(part[0]) - 64 for part in parts)


SCHEDULE, BULLET = "schedule", "•"
# Styles of labels that take up no characters.
PARAGRAPH, RESUMED, SIGNATURES = "paragraph", "resumed", "signatures"
DIVISIONS = ("part", "chapter", "subchapter")
NAMED = (*DIVISIONS, "article", "section")
MAJOR = (*NAMED, "decimal", "1.", "一.")
