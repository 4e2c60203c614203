"""A value as the scanners hand it on."""

import msgspec

from aiascg.model.expressions import ClauseRef, Value
from aiascg.model.hml import Doubt

# What may stand between the parts of one value: spaces, and at most one line break of a wrapped line.
GAP = r"[ \t]*+\n?+[ \t]*+"


class Found(msgspec.Struct):
    """`readings` holds the value or, in doubt, all that it could be. A blank may know what it `awaits`."""

    start: int
    end: int
    pos: str
    readings: tuple[Value, ...] = ()
    doubt: Doubt | None = None
    reference: ClauseRef | None = None
    awaits: str | None = None
    month_and_day: tuple[int, int] = (0, 0)
