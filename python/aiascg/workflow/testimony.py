"""What a person says in one piece of evidence, and whether something on record says it already."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from aiascg.engine.claims import member_of, typed_claim
from aiascg.engine.contract import contract_of
from aiascg.model.errors import InputError
from aiascg.model.evidence import Claim, ClaimKind
from aiascg.model.expressions import Money, Number, Percent, Quantity
from aiascg.workflow.agreement import Running
from aiascg.workflow.attachments import Source

Action = Literal["attest", "confirm", "object", "correct", "uphold", "strike", "waive"]
Value = Money | Quantity | Number | Percent

KINDS: dict[Action, ClaimKind] = {
    "attest": "attest",
    "correct": "attest",
    "confirm": "confirm",
    "object": "object",
    "uphold": "rule",
    "strike": "rule",
    "waive": "waive",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Testimony:
    """`record` is the start of the id of the record that it answers or corrects; by default, the latest that fits.

    `member` is which of a series, `reference` tells payments and repeated events apart, and `bearer` says whose
    conduct it is where a norm binds each party.
    """

    action: Action = "attest"
    at: str | datetime | None = None
    until: str | datetime | None = None
    value: str | Value | None = None
    member: str = ""
    reference: str = ""
    bearer: str = ""
    record: str = ""
    note: str = ""
    files: tuple[Source, ...] | list[Source] = ()

    def __post_init__(self) -> None:
        check_offsets(self.at, self.until)
        if self.action not in KINDS:
            known = ", ".join(KINDS)
            raise InputError("bad-action", f"`action` is one of {known}.", f"`action` 须为以下之一：{known}。")


def check_offsets(*times: object) -> None:
    if any(isinstance(time, datetime) and time.utcoffset() is None for time in times):
        raise InputError("bad-time", "A datetime needs a UTC offset. Give it one.", "时间须带有 UTC 时差。请补上。")


class Details:
    """The details that were given, in the form that records have. One that was left out fits any record."""

    def __init__(self, running: Running, subject: str, said: Testimony) -> None:
        self.zone, contract = running.contract.zone, contract_of(running.contract.terms, running.contract.zone)
        blank = Claim(subject, member=said.member.strip(), reference=said.reference.strip())
        typed = typed_claim(contract, blank, at=said.at, until=said.until, value=said.value, party=said.bearer)
        self.at, self.until, self.value, self.bearer = typed.at, typed.until, typed.value, typed.party
        self.reference, self.member = typed.reference, typed.member
        if self.member and contract.named[subject].each:
            self.member = member_of(contract, typed, running.ledger.records, running.now)

    def pick_out(self, claim: Claim) -> bool:
        given = ((self.member, claim.member), (self.reference, claim.reference), (self.bearer, claim.party))
        return all(wanted in ("", found) for wanted, found in given)

    def agree_with(self, claim: Claim, recorded: datetime) -> bool:
        times = self._same(self.at, claim.at or recorded) and self._same(self.until, claim.until)
        return times and self.value in (None, claim.value)

    def _same(self, given: datetime | None, found: datetime | None) -> bool:
        """A bare date fits any time of that day."""
        if given is None or found is None:
            return given is None
        day = self.zone.local(given).date()
        is_bare = given in (self.zone.start_of(day), self.zone.end_of(day))
        return given.replace(microsecond=0) == found or (is_bare and self.zone.local(found).date() == day)
