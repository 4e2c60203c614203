"""The engine's answer: the state of every norm and every sum at one time."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Literal

from aiascg.model.terms import Modality
from aiascg.model.text import Text

State = Literal["waiting", "active", "met", "breached", "met_late", "suspended", "waived", "ended"]


@dataclass(frozen=True, slots=True)
class Amount:
    value: Decimal
    currency: str


@dataclass(frozen=True, slots=True)
class NormState:
    """One norm, for one member of its series. `name`, `bearer` and `recipient` are glossary ids."""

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
    reasons: tuple[Text, ...]


@dataclass(frozen=True, slots=True)
class Statement:
    at: datetime
    norms: tuple[NormState, ...]
