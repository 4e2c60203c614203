"""Who owes what to whom: counts and facts, with no verdict."""

from aiascg.model.expressions import Money
from aiascg.model.plain import Plain
from aiascg.model.text import Span, Text


class Stake(Plain, frozen=True):
    """What a party must pay under one clause. `money` is there if the contract fixes the sum."""

    clause: str | None
    span: Span | None
    text: Text
    money: Money | None = None


class PartyBalance(Plain, frozen=True):
    """The counts leave out the norms that bind every party alike."""

    party: Text
    duties: int
    prohibitions: int
    permissions: int
    powers: int
    sums: tuple[Stake, ...]


class Edge(Plain, frozen=True):
    """What `bearer` owes to `counterparty`."""

    bearer: Text
    counterparty: Text
    duties: int
    prohibitions: int
    clauses: tuple[str, ...]


class OneSided(Plain, frozen=True):
    """A right or a burden that was found for `party` and for no other."""

    topic: str
    party: Text
    clauses: tuple[str, ...]
    message: Text


class Fairness(Plain, frozen=True):
    """`shared` counts the norms of every party or of either, and `unassigned` those whose bearer is not known."""

    parties: tuple[PartyBalance, ...]
    debts: tuple[Edge, ...]
    one_sided: tuple[OneSided, ...]
    shared: int
    unassigned: int
