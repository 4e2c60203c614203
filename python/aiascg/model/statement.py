"""The engine's answer: the state of every norm and every sum at one time.

Names and parties are glossary ids, and times are in the contract's zone. `member` is the key that evidence gives
for one member of a series, and `label` its name for people.
"""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Literal

from aiascg.model.evidence import Claim
from aiascg.model.plain import Plain
from aiascg.model.terms import Modality
from aiascg.model.text import Text

State = Literal["waiting", "active", "met", "breached", "met_late", "suspended", "waived", "ended"]
# `counted` is an answer or a repeat that had its effect; `passed_over` had none.
Standing = Literal["final", "provisional", "disputed", "corrected", "struck", "counted", "passed_over"]
NO_LABEL = Text("", "")
STATE_WORDS: dict[State, Text] = {
    "waiting": Text("waiting", "未触发"),
    "active": Text("active", "进行中"),
    "met": Text("met", "已履行"),
    "breached": Text("breached", "违约"),
    "met_late": Text("met late", "逾期履行"),
    "suspended": Text("suspended", "中止"),
    "waived": Text("waived", "已放弃"),
    "ended": Text("ended", "已终止"),
}


class Amount(Plain, frozen=True):
    value: Decimal
    currency: str


class NormState(Plain, frozen=True):
    """One norm or one debt's interest, for one member of its series and one bearer.

    `amount` is `paid` plus `unpaid`, which is None until the sum is owed. What was paid beyond it is `overpaid`.
    """

    name: str
    member: str
    clause: str
    modality: Modality
    bearer: str
    recipient: str | None
    state: State
    provisional: bool
    due: datetime | None  # the last instant that is in time, in the contract's zone
    performed: datetime | None
    amount: Amount | None
    unpaid: Amount | None
    reasons: Sequence[Text]
    label: Text = NO_LABEL
    arose: datetime | None = None
    paid: Amount | None = None  # deductions included
    overpaid: Amount | None = None
    deducted: Amount | None = None  # the part of `paid` that was set off
    accruing: bool = False  # the sum still changes with time
    disputed: bool = False


class Figure(Plain, frozen=True):
    """The value of a definition or a fact. One of `time`, `amount` and `number` is set; sums are not yet rounded."""

    name: str
    member: str
    label: Text
    clause: str
    text: Text
    time: datetime | None
    amount: Amount | None
    number: Decimal | None
    provisional: bool
    reasons: Sequence[Text]


class Debt(Plain, frozen=True):
    """All that one party owes another in one currency. Debts in the two directions are not netted."""

    debtor: str
    creditor: str
    amount: Amount
    overdue: Amount
    provisional: bool


class Position(Plain, frozen=True):
    """A party's totals in one currency. `paid` and `received` are money that moved, without deductions."""

    party: str
    currency: str
    paid: Decimal
    received: Decimal
    owes: Decimal
    owed: Decimal


class Upcoming(Plain, frozen=True):
    """What time alone will bring: a duty due, a power lapsed, a fact deemed, a record final, the contract ended."""

    at: datetime
    kind: Literal["duty", "power", "deemed", "objection", "end"]
    name: str
    member: str
    label: Text
    clause: str
    party: str | None  # who must act by then
    amount: Amount | None = None
    provisional: bool = False
    record: str | None = None


class Awaited(Plain, frozen=True):
    """A fact or a performance that nobody has attested yet. `start` and `end` bound its member."""

    name: str
    member: str
    label: Text
    clause: str
    attesters: tuple[str, ...]
    start: datetime | None = None
    end: datetime | None = None


class RecordState(Plain, frozen=True):
    """What became of one record. `final_at` is when it became final, or will if nobody objects."""

    id: str
    recorded: datetime
    signers: tuple[str, ...]
    claim: Claim | None
    standing: Standing
    final_at: datetime | None = None
    reason: Text | None = None


class Statement(Plain, frozen=True):
    at: datetime
    norms: tuple[NormState, ...]
    figures: tuple[Figure, ...] = ()
    debts: tuple[Debt, ...] = ()
    positions: tuple[Position, ...] = ()
    upcoming: tuple[Upcoming, ...] = ()
    awaited: tuple[Awaited, ...] = ()
    evidence: tuple[RecordState, ...] = ()
    ended: datetime | None = None


# The standings that a reader must be told of.
STANDING_WORDS: dict[Standing, Text] = {
    "provisional": Text("provisional", "暂定"),
    "disputed": Text("disputed", "有争议"),
    "corrected": Text("corrected", "已更正"),
    "struck": Text("struck out", "已撤销"),
    "passed_over": Text("passed over", "不予采信"),
}
