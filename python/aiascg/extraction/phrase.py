"""Runs of HML that patterns can match.

A sentence's shape is its tokens' plain forms, which are in lower case, with a capital for each party and typed value:
"P shall pay M to P within T". Patterns match the shape, and every match leads back to tokens and spans.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from aiascg.model.hml import Token
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

Pattern = re.Pattern[str]
Match = re.Match[str]

SYMBOLS = {
    "date": "D",
    "period": "T",
    "sum": "M",
    "rate": "R",
    "quantity": "Q",
    "ordinal": "O",
    "day_of_month": "Y",
    "reference": "C",
}
# Stands for words that have been read, so that offsets hold.
GAP = "~"
_EDGE = " ~,;:.。、"
_RUN = pattern(r"[^~]+")


def symbol(token: Token) -> str:
    """P for a party, a letter of `SYMBOLS`, N for another number, B for a blank of no known kind; or else the form."""
    if token.kind == "party":
        return "P"
    if token.kind != "value":
        return token.form.replace("’", "'").replace(GAP, "-").replace("\n", " ")
    if token.doubt == "blank":
        return SYMBOLS.get(token.concept or "", "B")
    return SYMBOLS.get(token.pos or "", "N")


@dataclass(slots=True)
class Shape:
    """The shape of one sentence. `asides` are its brackets, by the offset at which each was taken out."""

    source: str
    tokens: list[Token] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    asides: list[tuple[int, "Phrase"]] = field(default_factory=list)


@dataclass(slots=True, eq=False)  # never changed, but a frozen class is three times as slow to make
class Phrase:
    """A part of a shape, from offset `at`. It is false if no words are left in it."""

    shape: Shape
    at: int
    text: str

    def __bool__(self) -> bool:
        return bool(self.text.strip(_EDGE))

    @property
    def end(self) -> int:
        return self.at + len(self.text)

    def __getitem__(self, part: slice) -> "Phrase":
        start, stop, _ = part.indices(len(self.text))
        return Phrase(self.shape, self.at + start, self.text[start:stop])

    def between(self, start: int, end: int) -> "Phrase":
        """The part between two offsets of the shape."""
        return self[max(start - self.at, 0) : max(end - self.at, 0)]

    def group(self, match: Match, name: str | int = 0) -> "Phrase":
        """What a group matched; empty if the pattern has no such group or it took no part."""
        if isinstance(name, str) and name not in match.re.groupindex:
            return self[:0]
        start, end = match.span(name)
        return self[start:end] if start >= 0 else self[:0]

    def find(self, pattern: Pattern, name: str | int = 0) -> "Phrase":
        match = pattern.search(self.text)
        return self.group(match, name) if match else self[:0]

    def meets(self, other: "Phrase") -> bool:
        return self.shape is other.shape and self.at < other.end and other.at < self.end

    def has(self, pattern: Pattern) -> bool:
        return pattern.search(self.text) is not None

    def stripped(self) -> "Phrase":
        left = len(self.text) - len(self.text.lstrip(_EDGE))
        return self[left : len(self.text.rstrip(_EDGE))]

    def without(self, *parts: "Phrase") -> "Phrase":
        text = self.text
        for part in parts:
            start, end = max(part.at - self.at, 0), min(part.end - self.at, len(text))
            if part.shape is self.shape and start < end:
                text = text[:start] + GAP * (end - start) + text[end:]
        return Phrase(self.shape, self.at, text)

    def erased(self, pattern: Pattern) -> "Phrase":
        return Phrase(self.shape, self.at, pattern.sub(lambda match: GAP * len(match[0]), self.text))

    def take(self, pattern: Pattern) -> tuple[list["Phrase"], "Phrase"]:
        """Every match, and what is left."""
        found = [self.group(match).stripped() for match in pattern.finditer(self.text)]
        return [part for part in found if part], self.erased(pattern) if found else self

    def split(self, pattern: Pattern) -> list["Phrase"]:
        parts, start = [], 0
        for match in pattern.finditer(self.text):
            parts.append(self[start : match.start()].stripped())
            start = match.end()
        parts.append(self[start:].stripped())
        return [part for part in parts if part]

    def runs(self) -> list["Phrase"]:
        """The stretches that have not been read yet."""
        runs = (self.group(match).stripped() for match in _RUN.finditer(self.text))
        return [run for run in runs if run]

    def _indices(self) -> Sequence[int]:
        shape, text = self.shape, self.text
        indices = range(bisect_right(shape.ends, self.at), bisect_left(shape.starts, self.end) if text else 0)
        if GAP not in text:
            return indices
        return [i for i in indices if text[max(shape.starts[i] - self.at, 0)] != GAP or self._last_character(i) != GAP]

    def _last_character(self, index: int) -> str:
        return self.text[min(self.shape.ends[index], self.end) - 1 - self.at]

    def tokens(self) -> list[Token]:
        """The tokens that it overlaps."""
        return [self.shape.tokens[index] for index in self._indices()]

    def pieces(self) -> list[tuple[Token, str]]:
        """The tokens that it overlaps, each with as much of its form as the phrase holds."""
        shape = self.shape
        starts, ends, at = shape.starts, shape.ends, self.at
        return [
            (shape.tokens[i], self.text[max(starts[i] - at, 0) : ends[i] - at].strip(" ~")) for i in self._indices()
        ]

    def values(self, symbols: str) -> list[Token]:
        """Its parties or typed values with any of these capitals."""
        shape = self.shape
        found = re.finditer(f"[{symbols}]", self.text)
        return [shape.tokens[bisect_right(shape.starts, self.at + match.start()) - 1] for match in found]

    def value(self, symbols: str) -> Token | None:
        return next(iter(self.values(symbols)), None)

    def asides(self) -> list["Phrase"]:
        return [aside for at, aside in self.shape.asides if self.at < at <= self.end]

    def overhang(self) -> tuple[str, str]:
        """What its first word has before it and its last word after it, where it cuts through a word."""
        indices = list(self._indices())
        if not indices:
            return "", ""
        shape, first, last = self.shape, indices[0], indices[-1]
        after = shape.tokens[last].form[self.end - shape.starts[last] :] if shape.ends[last] > self.end else ""
        return shape.tokens[first].form[: max(self.at - shape.starts[first], 0)], after

    @property
    def span(self) -> Span:
        phrase, shape = self.stripped(), self.shape
        indices = list(phrase._indices())
        if not indices:
            start = shape.tokens[min(bisect_right(shape.ends, self.at), len(shape.tokens) - 1)].start
            return Span(start, start)
        first, last = indices[0], indices[-1]
        return Span(
            shape.tokens[first].start + max(phrase.at - shape.starts[first], 0),
            shape.tokens[last].end - max(shape.ends[last] - phrase.end, 0),
        )

    def words(self) -> str:
        """The contract's own words, on one line."""
        return " ".join(" ".join(run.span.of(self.shape.source) for run in self.runs()).split())


def phrase_of(tokens: Sequence[Token], source: str, spaced: bool) -> Phrase:
    """The shape of these tokens, with brackets set aside unless they number an item or restate a value."""
    shape = Shape(source)
    pieces: list[str] = []
    length = index = 0
    previous_end = tokens[0].start if tokens else 0
    while index < len(tokens):
        token = tokens[index]
        if token.form == "(" and (close := _end_of_aside(tokens, index)):
            shape.asides.append((length, phrase_of(tokens[index + 1 : close], source, spaced)))
            previous_end, index = tokens[close].end, close + 1
            continue
        if (
            spaced
            and length
            and (token.start != previous_end or (token.form[0].isalnum() and pieces[-1][-1].isalnum()))
        ):
            pieces.append(" ")
            length += 1
        piece = symbol(token)
        pieces.append(piece)
        shape.tokens.append(token)
        shape.starts.append(length)
        length += len(piece)
        shape.ends.append(length)
        previous_end, index = token.end, index + 1
    return Phrase(shape, 0, "".join(pieces))


_LONGEST_ASIDE = 120
_LONGEST_RESTATEMENT = 6


def _end_of_aside(tokens: Sequence[Token], start: int) -> int | None:
    depth = 0
    for index in range(start, min(start + _LONGEST_ASIDE, len(tokens))):
        form = tokens[index].form
        depth += (form == "(") - (form == ")")
        if depth:
            continue
        inside = tokens[start + 1 : index]
        numbers_an_item = len(inside) == 1 and re.fullmatch(
            r"[a-z]|[ivx]+|\d\d?|[一二三四五六七八九十]+", inside[0].form
        )
        restates = len(inside) <= _LONGEST_RESTATEMENT and any(token.pos in ("sum", "rate") for token in inside)
        return index if inside and not numbers_an_item and not restates else None
    return None
