"""What a person says in one piece of evidence, and whether something on record says it already."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from aiascg import engine
from aiascg.engine import authority
from aiascg.engine.contract import contract_of
from aiascg.engine.inputs import parse_value
from aiascg.model.calendars import parse_time
from aiascg.model.errors import InputError
from aiascg.model.evidence import Claim, ClaimKind
from aiascg.model.expressions import Money, Number, Percent, Quantity
from aiascg.model.terms import Fact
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


class Details:
    """The details that were given, in the form that records have. One that was left out fits any record."""

    def __init__(self, running: Running, subject: str, said: Testimony) -> None:
        terms, self.zone = running.contract.terms, running.contract.zone
        term = terms.named()[subject]
        assert isinstance(term, authority.Subject)
        opening = isinstance(term, Fact) and term.kind == "period"
        self.at = parse_time(said.at, self.zone, opening=opening) if isinstance(said.at, str) else said.at
        self.until = parse_time(said.until, self.zone) if isinstance(said.until, str) else said.until
        if any(moment and moment.utcoffset() is None for moment in (self.at, self.until)):
            raise InputError("bad-time", "A datetime needs a UTC offset. Give it one.", "时间须带有 UTC 时差。请补上。")
        contract = contract_of(terms, self.zone)
        self.value = parse_value(said.value, contract, term) if isinstance(said.value, str) else said.value
        self.reference, self.member = said.reference.strip(), said.member.strip()
        if self.member and term.each:
            self.member = self._member_key(running, subject, self.member)

    def _member_key(self, running: Running, subject: str, member: str) -> str:
        terms = running.contract.terms
        others = [record for record in running.ledger.records if not record.claim or record.claim.subject != subject]
        for quorum in authority.authority(terms, subject, "attest"):
            with suppress(InputError):
                trial = Claim(subject, member=member, value=self.value)
                return engine.check_claim(terms, trial, quorum.parties, others, running.now, self.zone).member
        return member

    def pick_out(self, claim: Claim) -> bool:
        return self.member in ("", claim.member) and self.reference in ("", claim.reference)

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
