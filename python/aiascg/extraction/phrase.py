"""Runs of HML that patterns can match.

A sentence's shape is its tokens' plain forms, which are in lower case, with a capital for each party and typed value:
"P shall pay M to P within T". Patterns match the shape, and every match leads back to tokens and spans.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

import msgspec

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
_CAPITAL = pattern("[A-Z]")
_RUN = pattern(r"[^~]+")


def symbol(token: Token) -> str:
    """P for a party, a letter of `SYMBOLS`, N for another number, B for a blank of no known kind; or else the form."""
    if token.kind == "party":
        return "P"
    if token.kind != "value":
        return token.form
    if token.doubt == "blank":
        return SYMBOLS.get(token.concept or "", "B")
    return SYMBOLS.get(token.pos or "", "N")


class Shape(msgspec.Struct, eq=False):
    """The shape of one sentence. `asides` are its brackets, by the offset at which each was taken out."""

    source: str
    tokens: list[Token]
    starts: list[int]
    ends: list[int]
    asides: list[tuple[int, "Phrase"]]


class Phrase(msgspec.Struct, frozen=True, eq=False, gc=False):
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
        at = self.at
        return self[start - at if start > at else 0 : end - at if end > at else 0]

    def group(self, match: Match, name: str | int = 0) -> "Phrase":
        """What a group matched; empty if the pattern has no such group or it took no part."""
        start, end = match.span(name) if isinstance(name, int) or name in match.re.groupindex else (0, 0)
        return self[start:end] if start > 0 else Phrase(self.shape, self.at, self.text[: max(end, 0)])

    def find(self, pattern: Pattern, name: str | int = 0) -> "Phrase":
        match = pattern.search(self.text)
        return self.group(match, name) if match else self[:0]

    def meets(self, other: "Phrase") -> bool:
        return self.shape is other.shape and self.at < other.end and other.at < self.end

    def has(self, pattern: Pattern) -> bool:
        return pattern.search(self.text) is not None

    def stripped(self) -> "Phrase":
        rest = self.text.lstrip(_EDGE)
        return Phrase(self.shape, self.at + len(self.text) - len(rest), rest.rstrip(_EDGE))

    def without(self, *parts: "Phrase") -> "Phrase":
        text = self.text
        for part in parts:
            start, end = max(part.at - self.at, 0), min(part.end - self.at, len(text))
            if part.shape is self.shape and start < end:
                text = text[:start] + GAP * (end - start) + text[end:]
        return Phrase(self.shape, self.at, text)

    def erased(self, pattern: Pattern) -> "Phrase":
        return Phrase(self.shape, self.at, pattern.sub(_gap, self.text))

    def take(self, pattern: Pattern) -> tuple[list["Phrase"], "Phrase"]:
        """Every match, and what is left."""
        found = [self.group(match) for match in pattern.finditer(self.text)]
        return [part.stripped() for part in found if part], self.without(*found)

    def split(self, pattern: Pattern) -> list["Phrase"]:
        parts, start = [], 0
        for match in pattern.finditer(self.text):
            parts.append(self[start : match.start()].stripped())
            start = match.end()
        parts.append(self[start:].stripped())
        return [part for part in parts if part]

    def runs(self) -> list["Phrase"]:
        """The stretches that have not been read yet."""
        parts = [self.group(match) for match in _RUN.finditer(self.text)] if GAP in self.text else [self]
        return [part.stripped() for part in parts if part]

    def _indices(self) -> Sequence[int]:
        shape, text = self.shape, self.text
        starts, ends, at = shape.starts, shape.ends, self.at
        indices = range(bisect_right(ends, at), bisect_left(starts, at + len(text)) if text else 0)
        if GAP not in text:
            return indices
        return [i for i in indices if text[starts[i] - at if starts[i] > at else 0 : ends[i] - at].strip(GAP)]

    def tokens(self) -> list[Token]:
        """The tokens that it overlaps."""
        return list(map(self.shape.tokens.__getitem__, self._indices()))

    def pieces(self) -> list[tuple[Token, str]]:
        """The tokens that it overlaps, each with as much of its form as the phrase holds."""
        shape = self.shape
        tokens, starts, ends, text = shape.tokens, shape.starts, shape.ends, " " * self.at + self.text
        return [(tokens[i], text[starts[i] : ends[i]].strip(" ~")) for i in self._indices()]

    def values(self, symbols: str) -> list[Token]:
        """Its parties or typed values with any of these capitals."""
        if self.text.islower():
            return []
        shape = self.shape
        found = _CAPITAL.finditer(self.text)
        places = [self.at + match.start() for match in found if match[0] in symbols]
        return [shape.tokens[bisect_right(shape.starts, place) - 1] for place in places]

    def value(self, symbols: str) -> Token | None:
        places = [place for place in map(self.text.find, symbols) if place >= 0]
        return self.shape.tokens[bisect_right(self.shape.starts, self.at + min(places)) - 1] if places else None

    def asides(self) -> list["Phrase"]:
        return [aside for at, aside in self.shape.asides if self.at < at <= self.end]

    def overhang(self) -> tuple[str, str]:
        """What its first word has before it and its last word after it, where it cuts through a word."""
        indices = self._indices()
        if not indices:
            return "", ""
        shape, first, last = self.shape, indices[0], indices[-1]
        after = shape.tokens[last].form[self.end - shape.starts[last] :] if shape.ends[last] > self.end else ""
        return shape.tokens[first].form[: max(self.at - shape.starts[first], 0)], after

    @property
    def span(self) -> Span:
        phrase, shape = self.stripped(), self.shape
        indices = phrase._indices()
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


def _gap(match: Match) -> str:
    return GAP * len(match[0])


def phrase_of(tokens: Sequence[Token], source: str, spaced: bool) -> Phrase:
    """The shape of these tokens, with brackets set aside unless they number an item or restate a value."""
    brackets = _brackets(tokens)
    kept = list(tokens)
    pieces = [token.form if token.kind not in ("party", "value") else symbol(token) for token in tokens]
    apart = [False] + [spaced and one.end != other.start for one, other in pairwise(tokens)]
    for first, last in reversed(brackets):
        del kept[first : last + 1], pieces[first : last + 1], apart[first : last + 1]
    written = pieces[:1] + [
        f" {piece}" if gap or (spaced and token.form[0].isalnum() and before[-1].isalnum()) else piece
        for token, gap, (before, piece) in zip(kept[1:], apart[1:], pairwise(pieces), strict=False)
    ]
    ends = list(accumulate(map(len, written)))
    shape = Shape(source, kept, [end - len(piece) for end, piece in zip(ends, pieces, strict=True)], ends, [])
    removed = 0
    for first, last in brackets:
        at = ends[first - removed - 1] if first > removed else 0
        shape.asides.append((at, phrase_of(tokens[first + 1 : last], source, spaced)))
        removed += last + 1 - first
    return Phrase(shape, 0, "".join(written).replace(GAP, "-").replace("\n", " "))


def _brackets(tokens: Sequence[Token]) -> list[tuple[int, int]]:
    """The first and last index of each outermost aside."""
    found: list[tuple[int, int]] = []
    for first in [index for index, token in enumerate(tokens) if token.form == "("]:
        if not (found and first < found[-1][1]) and (last := _end_of_aside(tokens, first)):
            found.append((first, last))
    return found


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
