"""Who owes what to whom: counts and facts, with no verdict."""

from dataclasses import dataclass

from aiascg.model.expressions import Money
from aiascg.model.text import Span, Text


@dataclass(frozen=True, slots=True)
class Stake:
    """What a party must pay under one clause. `money` is there if the contract fixes the sum."""

    clause: str | None
    span: Span | None
    text: Text
    money: Money | None = None


@dataclass(frozen=True, slots=True)
class PartyBalance:
    """The counts leave out the norms that bind every party alike."""

    party: Text
    duties: int
    prohibitions: int
    permissions: int
    powers: int
    sums: tuple[Stake, ...]


@dataclass(frozen=True, slots=True)
class Edge:
    """What `bearer` owes to `counterparty`."""

    bearer: Text
    counterparty: Text
    duties: int
    prohibitions: int
    clauses: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class OneSided:
    """A right or a burden that was found for `party` and for no other."""

    topic: str
    party: Text
    clauses: tuple[str, ...]
    message: Text


@dataclass(frozen=True, slots=True)
class Fairness:
    """`shared` counts the norms of every party or of either, and `unassigned` those whose bearer is not known."""

    parties: tuple[PartyBalance, ...]
    debts: tuple[Edge, ...]
    one_sided: tuple[OneSided, ...]
    shared: int
    unassigned: int
