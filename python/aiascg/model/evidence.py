"""What attesters sign, and what the chain recorded of it."""

from datetime import datetime
from typing import Literal

import msgspec

from aiascg.model.expressions import Money, Number, Percent, Quantity


class Attachment(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A file: `cid` names its encrypted bytes, `sha256` its own."""

    name: str
    cid: str
    sha256: str


ClaimKind = Literal["attest", "confirm", "object", "rule", "waive"]


class Claim(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One statement about the fact or norm `subject`.

    `attest` says that it happened or was measured, and with a `target` corrects that record. `confirm` and `object`
    answer the record `target`. `rule` is the decision on it, by the arbiter or all parties. `waive` gives a norm up.
    """

    subject: str
    kind: ClaimKind = "attest"
    member: str = ""  # which member of a series: a month, an incident
    reference: str = ""  # a bank reference; each subject, member and reference counts once
    at: datetime | None = None  # None is the time of its recording, so that a retry signs the same bytes
    until: datetime | None = None  # the end of a period
    value: Money | Quantity | Number | Percent | None = None
    target: str | None = None
    upheld: bool = True  # of a ruling: whether `target` stands
    attachments: tuple[Attachment, ...] = ()
    note: str = ""
    party: str = ""  # whose conduct it is, where a norm binds each party and the signers do not settle that


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A claim as the chain recorded it. `signers` are party ids; `claim` is None if the payload was unreadable."""

    id: str
    recorded: datetime
    signers: tuple[str, ...]
    claim: Claim | None
    from_escrow: bool = False  # a payout, which the chain itself attests: it has no signers and is final at once
