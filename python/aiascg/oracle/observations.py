"""What an oracle asks of a source, and what the source answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

import msgspec


@dataclass(frozen=True, slots=True)
class Need:
    """One awaited fact. `member` is which of a series, from `start` to `end`. `values` are the agreement's own."""

    name: str
    agreement: str
    fact: str
    member: str
    start: datetime | None
    end: datetime | None
    values: Mapping[str, Any]


class Observation(msgspec.Struct, kw_only=True, omit_defaults=True):
    """That a fact happened or was measured. Times and the value are objects, or text as `aiascg evidence` takes it.

    `files` are paths. `in_full` says that a payment settles its whole debt, which under a mandate may release funds.
    """

    at: Any = None
    until: Any = None
    value: Any = None
    member: str = ""
    reference: str = ""
    note: str = ""
    files: tuple[str, ...] = ()
    in_full: bool = False

    def __post_init__(self) -> None:
        self.at, self.until, self.value = _text(self.at), _text(self.until), _text(self.value)
        self.member, self.reference = str(self.member).strip(), str(self.reference).strip()
        self.files = tuple(map(str, self.files))


def _text(given: object) -> str | None:
    if isinstance(given, date):
        return given.isoformat()
    if isinstance(given, float | Decimal):
        number = Decimal(str(given))
        return f"{number:f}" if abs(number.adjusted()) < 99 else str(number)
    return None if given is None else str(given)


class Source:
    """The base of a custom oracle. Its constructor is given the `options` of its configuration."""

    def observe(self, need: Need) -> Observation | Iterable[Observation] | None:
        """None while the fact has not happened. It may be called from several threads, and again for the same need."""
        raise NotImplementedError


class Report(msgspec.Struct, frozen=True, omit_defaults=True):
    """An observation that arrived unasked. A payment is signed only while the debt that it matched is unchanged."""

    source: str
    fact: str
    observation: Observation
    debt: "Debt | None" = None


class Debt(msgspec.Struct, frozen=True, omit_defaults=True):
    """A payment that is awaited. A mandate does not tell its sum or its parties.

    `confirms` is the other side's record of having paid it. `side` is the oracle's own part in it.
    """

    subject: str
    names: tuple[str, ...]
    member: str = ""
    amount: Decimal | None = None
    currency: str = ""
    arose: datetime | None = None
    side: str = ""
    payer: str = ""
    payee: str = ""
    confirms: str = ""
    repeats: bool = False  # under a mandate, it stands for every member of a series
    booked_by: date | None = None  # money that came later shows that record to be dated too early


class Awaiting(msgspec.Struct, frozen=True, omit_defaults=True):
    subject: str
    member: str = ""
    start: datetime | None = None
    end: datetime | None = None


class Outlook(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that polling and matching need of an agreement, so that neither evaluates it. The keys are sources' names."""

    awaited: dict[str, list[Awaiting]] = {}
    polls: dict[str, int] = {}
    debts: tuple[Debt, ...] = ()
    heard: dict[str, str] = {}  # a hash of the last answers that were taken without fault
