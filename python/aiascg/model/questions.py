"""Doubts that a person must settle before anyone signs."""

from typing import Literal

from aiascg.model.plain import Plain
from aiascg.model.text import Span, Text

# Always an answer to a question about a clause.
LEAVE_AS_PROSE = "prose"

FreeAnswer = Literal["date", "period", "sum", "currency", "party", "text"]


class Choice(Plain, frozen=True):
    value: str
    label: Text


class Question(Plain, frozen=True):
    """`id` is short enough to type and the same each time the text is read. `accepts` is what may be typed freely."""

    id: str
    code: str
    clause: str | None
    span: Span | None
    prompt: Text
    choices: tuple[Choice, ...] = ()
    accepts: FreeAnswer | None = None
    about_wording: bool = True  # False for a setting of the whole contract, such as its calendar
