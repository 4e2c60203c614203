"""The terms of MNL: what one reading says. Every `name` is the id of a glossary entry."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import cached_property
from typing import Any, Literal, TypeVar

import msgspec

from aiascg.model.expressions import Compare, Expression, Money, Node, Quantity, Ref, Who
from aiascg.model.glossary import Glossary
from aiascg.model.text import Lang, Text

Modality = Literal["obligation", "prohibition", "permission", "power"]


class Act(Node, frozen=True):
    """A verb of the glossary with its cases."""

    verb: str
    theme: tuple[Expression, ...] = ()
    recipient: Expression | None = None
    source: Expression | None = None
    place: Expression | None = None
    destination: Expression | None = None
    instrument: Expression | None = None
    basis: Expression | None = None
    content: tuple[Expression, ...] = ()


class Pay(Node, frozen=True):
    amount: Expression
    recipient: Who


class Deduct(Node, frozen=True):
    """Set-off: what is owed to the bearer under `claim` reduces what the bearer owes under `debt`."""

    claim: Ref
    debt: Ref


class Ensure(Node, frozen=True):
    conditions: tuple[Compare, ...]


Action = Act | Pay | Deduct | Ensure


class TermBase(Node, frozen=True, kw_only=True):
    """`sources` are clause ids, and none if the parties added the term. `each` is the series that it repeats for."""

    sources: tuple[str, ...] = ()
    each: str | None = None


class Party(TermBase, frozen=True):
    """A third party attests or decides, and does not sign the contract."""

    name: str
    legal_name: str | None = None
    third: bool = False


class Key(TermBase, frozen=True):
    """The checksummed address, of a key or a contract wallet, that speaks for a party."""

    party: str
    address: str


class Office(TermBase, frozen=True):
    """A third party's task: to decide disputes, to co-sign computed payouts, or to confirm bank transfers."""

    party: str
    office: Literal["arbiter", "settlement_oracle", "bank"]


class Zone(TermBase, frozen=True):
    name: str


class BusinessDays(TermBase, frozen=True):
    """Weekdays count from Monday, 0. Past `until` only they apply, and results are provisional."""

    weekdays: tuple[int, ...] = (0, 1, 2, 3, 4)
    holidays: tuple[date, ...] = ()
    workdays: tuple[date, ...] = ()
    until: date | None = None


class RollOver(TermBase, frozen=True):
    """What becomes of a deadline that is not on a business day."""

    rule: Literal["stands", "following", "preceding"]


class MonthEnd(TermBase, frozen=True):
    """Where a period ends when its last month has no matching day."""

    rule: Literal["last_day", "first_of_next"]


class Rounding(TermBase, frozen=True):
    """How a sum in the currency of `step` is rounded when it becomes payable."""

    step: Money
    mode: Literal["half_up", "half_even", "down", "up"] = "half_up"


class ObjectionPeriod(TermBase, frozen=True):
    period: Quantity


class Application(TermBase, frozen=True):
    """What a payment settles first when a debt has borne interest."""

    first: Literal["principal", "interest"]


class Languages(TermBase, frozen=True):
    prevailing: Lang
    signed_in_both: bool = False


class Fact(TermBase, frozen=True):
    """What happens or is measured. `threshold` of the attesters must sign it.

    A quantity has a `unit`, and a sum has its currency there. A recurring fact is a series too.
    """

    name: str
    kind: Literal["event", "period", "quantity", "sum", "number"]
    attesters: tuple[Who, ...]
    unit: str | None = None
    recurring: bool = False
    threshold: int = 1


class Definition(TermBase, frozen=True):
    name: str
    value: Expression


class PeriodSeries(TermBase, frozen=True):
    """Periods that follow one another from `start`, until `count` have passed or the contract ends."""

    name: str
    period: Quantity
    start: Expression
    count: int | None = None


class ListSeries(TermBase, frozen=True):
    name: str
    members: tuple[Ref, ...]


class Norm(TermBase, frozen=True):
    """As an expression, its name is the time of its full performance or first valid use."""

    name: str
    bearer: Who
    modality: Modality
    action: Action
    upon: Expression | None = None
    not_before: Expression | None = None
    by: Expression | None = None
    within: Expression | None = None
    unless: Expression | None = None
    in_place_of: tuple[Ref, ...] = ()
    survives: bool = False


class Interest(TermBase, frozen=True):
    """Simple interest on `debt` while it is overdue, at `rate` for each `period`, up to `cap`."""

    name: str
    debt: Ref
    rate: Expression
    period: Quantity
    cap: Expression | None = None


class Extension(TermBase, frozen=True):
    """The period `cause` extends the deadlines of `party` by its length."""

    cause: Ref
    party: Who


class Suspension(TermBase, frozen=True):
    """From `start` to `end`, the named duties, or all those of a named party, are suspended."""

    subjects: tuple[Who, ...]
    start: Expression
    end: Expression


class End(TermBase, frozen=True):
    upon: Expression


class Escrow(TermBase, frozen=True):
    """Up to `cap`, held by the registry for the payment `secures`. One token stands for one unit of the currency.

    With `release`, the payment's fixed sum is paid when someone other than the payee attests that event. Without it,
    the computed sum is paid on the signature of the payer, the settlement oracle or the arbiter.
    """

    secures: Ref
    cap: Money
    long_stop: date
    postponement: Quantity
    release: Ref | None = None
    token: str | None = None  # None is the chain's own coin
    decimals: int = 18


class Hook(TermBase, frozen=True):
    """A contract that the registry calls once `upon` is attested."""

    upon: Ref
    address: str
    code_hash: str


class Prose(TermBase, frozen=True):
    """Its clauses bind as written, and the engine makes nothing of them."""


Convention = Zone | BusinessDays | RollOver | MonthEnd | Rounding | ObjectionPeriod | Application | Languages
Named = Party | Fact | Definition | PeriodSeries | ListSeries | Norm | Interest
Term = Named | Convention | Key | Office | Extension | Suspension | End | Escrow | Hook | Prose

T = TypeVar("T", bound=TermBase)


class Terms(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """All of a contract's MNL, with the wordings of the ids in it."""

    items: tuple[Term, ...]
    glossary: Glossary

    def of_type(self, kind: type[T]) -> list[T]:
        return list(self._by_type.get(kind, ()))

    def named(self) -> Mapping[str, Named]:
        return self._by_name

    # Both are kept, because callers ask once for each term.
    @cached_property
    def _by_type(self) -> dict[type, list[Any]]:
        groups: dict[type, list[Any]] = {}
        for term in self.items:
            groups.setdefault(type(term), []).append(term)
        return groups

    @cached_property
    def _by_name(self) -> dict[str, Named]:
        return {term.name: term for term in self.items if isinstance(term, Named)}

    @cached_property
    def derived(self) -> dict[object, Any]:
        """What other packages have worked out from these terms, for as long as the terms live."""
        return {}

    def wording(self, name: str, lang: Lang) -> str:
        return self.glossary[name].wording(lang)


def wording(terms: Terms, name: str) -> Text:
    """In both languages. An id that the glossary lacks stands for itself."""
    entry = terms.glossary.get(name)
    return Text(entry.wording("en"), entry.wording("zh")) if entry else Text(name, name)


def is_series(term: Named | None) -> bool:
    return type(term) in (PeriodSeries, ListSeries) or (type(term) is Fact and term.recurring)


def with_members(named: Mapping[str, Named], names: Iterable[str]) -> list[str]:
    """The names, then all that lists of those names hold."""
    found = list(names)
    for name in found:
        if type(term := named.get(name)) is ListSeries:
            found.extend(ref.id for ref in term.members if ref.id not in found)
    return found
