"""HML: a clause as a sequence of concepts and typed values."""

from typing import Literal

import msgspec

from aiascg.model.expressions import ClauseRef, Value

TokenKind = Literal["concept", "party", "term", "value", "word", "punctuation"]
Doubt = Literal[
    "day_or_month",
    "no_such_date",
    "no_year",
    "no_day",
    "currency",
    "words_against_digits",
    "separator",
    "unit",
    "fraction",
    "blank",
]


class Token(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """`start` and `end` count code points of the document. `form` is the text in plain, lower-case, simplified form.

    `concept` is an IID; for a party it is its first alias, and for a defined term the term. `senses` are the other
    concepts that the word could be. A value in `doubt` has no `value`, and lists what it could be in `candidates`.
    A value's `pos` is its type, such as "date" or "sum"; a blank's `concept` is the type that it waits for, if known.
    """

    kind: TokenKind
    start: int
    end: int
    text: str
    form: str
    concept: str | None = None
    pos: str | None = None
    senses: tuple[str, ...] = ()
    value: Value | ClauseRef | None = None
    doubt: Doubt | None = None
    candidates: tuple[Value, ...] = ()


class Corrections(msgspec.Struct, frozen=True, omit_defaults=True):
    """A person's choices: how a run of characters splits into words, and which IID a word has."""

    splits: dict[str, tuple[str, ...]] = {}
    senses: dict[str, str] = {}
