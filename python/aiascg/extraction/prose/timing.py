"""The words that say when a norm is due."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from aiascg.extraction.grammar import Syntax, TimeKind
from aiascg.extraction.phrase import Match, Pattern, Phrase
from aiascg.model.expressions import Quantity
from aiascg.model.hml import Token


class Timing(NamedTuple):
    """`value` is its date or period and `event` what it runs from. `first` opens a window, or is the day of a month."""

    kind: TimeKind
    phrase: Phrase
    value: Token | None
    event: Phrase
    first: Phrase
    unit: Quantity | None
    strict: bool  # "before" a day leaves that day out


def take_timings(phrase: Phrase, syntax: Syntax) -> tuple[list[Timing], Phrase]:
    """Its timings in the order of the text, and what is left."""
    timings: list[Timing] = []
    for kind, pattern in syntax.times if phrase else ():
        if kind != "every" and _value_in(pattern) not in phrase.text:
            continue
        while match := pattern.search(phrase.text):
            timings.append(_timing(kind, phrase, match, syntax))
            phrase = phrase.without(timings[-1].phrase)
    return sorted(timings, key=lambda timing: timing.phrase.at), phrase


@cache
def _value_in(pattern: Pattern) -> str:
    """The capital that a pattern cannot match without, if any. Most phrases have none, and are spared the search."""
    match = re.search(r"\(\?P<v>([A-Z])\)", pattern.pattern)
    return match[1] if match else ""


def named(phrase: Phrase, match: Match, *names: str) -> Phrase:
    """The first of these groups that took part in the match."""
    return next((part for name in names if (part := phrase.group(match, name))), phrase[:0])


def unit_of(words: Phrase, syntax: Syntax) -> Quantity | None:
    """One of the period that a word such as "monthly" names."""
    unit = next((unit for unit, pattern in syntax.units if words.has(pattern)), None)
    if unit == "quarter":
        return Quantity(Decimal(3), "month")
    return Quantity(Decimal(1), unit) if unit else None


def _timing(kind: TimeKind, phrase: Phrase, match: Match, syntax: Syntax) -> Timing:
    is_open = match.lastgroup == "a" and not match["a"]
    event = syntax.event.match(phrase.text, match.end()) if is_open else None
    return Timing(
        kind,
        phrase[match.start() : (event or match).end()],
        named(phrase, match, "v", "w", "x").value("DTON"),
        (phrase.group(event) if event else named(phrase, match, "a")).stripped(),
        phrase.group(match, "first"),
        unit_of(phrase.group(match, "unit"), syntax),
        bool(phrase.group(match, "strict")),
    )
