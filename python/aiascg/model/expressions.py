"""The expressions of MNL: times, sums and conditions, in no human language.

Class names are the tags of the signed format, so renaming one changes the format.
"""

from datetime import date, datetime
from decimal import Decimal
from typing import Literal

import msgspec

# Units that the engine can add to a time. Any other unit is the id of a glossary entry.
# A `month` runs to its anniversary; a `calendar_month` is a month of the calendar.
TIME_UNITS = ("second", "minute", "hour", "day", "business_day", "week", "month", "calendar_month", "year")


class Node(msgspec.Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    """A node of the tree."""


class Day(Node, frozen=True):
    """A date in the contract's zone: its end, or its start after "not before"."""

    value: date


class Moment(Node, frozen=True):
    """A time on the clock of the contract's zone."""

    value: datetime


class Money(Node, frozen=True):
    """A sum in an ISO 4217 currency or, with `per`, a price for one unit."""

    value: Decimal
    currency: str
    per: str | None = None


class Quantity(Node, frozen=True):
    """A measure or, in one of `TIME_UNITS`, a period."""

    value: Decimal
    unit: str


class Number(Node, frozen=True):
    value: Decimal


class Percent(Node, frozen=True):
    """`value` is in hundredths: 20 for 20%."""

    value: Decimal


class Quoted(Node, frozen=True):
    """Text that is the same in both languages and is never interpreted."""

    text: str


class ClauseRef(Node, frozen=True):
    clause: str


class Never(Node, frozen=True):
    """The time of what does not happen."""


class Ref(Node, frozen=True):
    """A glossary entry: a party, fact, definition, series or norm, or a mere thing such as the goods."""

    id: str


class AnyParty(Node, frozen=True):
    """A party that is named by its part in the matter."""

    which: Literal["each", "either", "other", "attesting"]


Operator = Literal["plus", "less", "times", "divided", "of", "earlier", "later", "lesser", "greater", "without"]


class Binary(Node, frozen=True):
    """`of` takes a share of a sum or, between things, says whose it is."""

    op: Operator
    left: "Expression"
    right: "Expression"


class Offset(Node, frozen=True):
    period: "Expression"
    direction: Literal["after", "before"]
    anchor: "Expression"


class Periods(Node, frozen=True):
    """How many periods lie between two times; `part` says how an unfinished one counts."""

    period: "Expression"
    start: "Expression"
    end: "Expression"
    part: Literal["full", "pro_rata", "none"]


class Compare(Node, frozen=True):
    op: Literal["below", "at_most", "equal", "at_least", "above"]
    left: "Expression"
    right: "Expression"


class Case(Node, frozen=True):
    value: "Expression"
    conditions: tuple[Compare, ...]


class Cases(Node, frozen=True):
    """The value of the first case whose conditions all hold."""

    cases: tuple[Case, ...]
    otherwise: "Expression"


AspectKind = Literal[
    "breach", "deadline", "paid", "unpaid", "start", "end", "length", "end_of_day", "first", "previous"
]


class Aspect(Node, frozen=True):
    kind: AspectKind
    of: Ref


class Aggregate(Node, frozen=True):
    """The number or the sum of a series' values, in all or within one member of another series."""

    kind: Literal["count", "total"]
    of: Ref
    within: Ref | None = None


class AsAt(Node, frozen=True):
    """A series' value for the member that holds a time."""

    of: Ref
    time: "Expression"


Value = Day | Moment | Money | Quantity | Number | Percent
Who = Ref | AnyParty
Expression = Value | Who | Quoted | ClauseRef | Never | Binary | Offset | Periods | Cases | Aspect | Aggregate | AsAt
