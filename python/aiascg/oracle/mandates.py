"""An agreement as a third party sees it: its own gates, and the records on them."""

from collections.abc import Hashable, Iterator, Sequence
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from aiascg.model.calendars import seconds
from aiascg.model.errors import ConflictError, NotFoundError
from aiascg.model.evidence import Claim
from aiascg.model.evm import Hex
from aiascg.model.history import Attested, Deposited, Entry
from aiascg.model.text import Text
from aiascg.oracle.briefs import brief_for, claim_of, gate_for, identity_of, names_of
from aiascg.oracle.cases import NEVER, Deadline, Host, Signed, describe
from aiascg.oracle.config import Polled
from aiascg.oracle.observations import Awaiting, Debt, Observation
from aiascg.sealing.mandate import Brief, Consignment, Mandate


class MandateCase:
    def __init__(self, host: Host, name: str, mandate: Mandate, entries: Sequence[Entry], now: datetime) -> None:
        if host.address and mandate.address != host.address:
            raise ConflictError(
                "wrong-key",
                f"The mandate is for {mandate.address}, and `key` is {host.address}. Correct `key`.",
                f"该授权文件属于 {mandate.address}，而 `key` 为 {host.address}。请更正 `key`。",
            )
        self.host, self.name, self.mandate, self.now = host, name, mandate, now
        self.briefs = {brief.gate.item.number: brief for brief in mandate.briefs}
        self.recorded: dict[Hex, Entry] = {}
        self.said: set[tuple[Hashable, ...]] = set()
        self.triggers: list[Consignment] = []
        self.wakes = NEVER
        for entry in entries[1:]:
            event = entry.event
            if isinstance(event, Attested) and (brief := self.briefs.get(event.gate)):
                self.recorded[event.message.record_id()] = entry
                item = Consignment(brief.gate, event.message.payload, event.signatures, brief.releases, brief.hooks)
                self.assume(item)
                self.triggers += [item] if brief.releases or brief.hooks else []
        self.just_funded = isinstance(entries[-1].event, Deposited)

    def assume(self, item: Consignment) -> bool:
        brief = self.briefs.get(item.gate.item.number)
        claim = brief and brief.claim(item.payload)
        return not (brief and claim) or self._note(brief, claim)

    def _note(self, brief: Brief, claim: Claim) -> bool:
        count = len(self.said)
        self.said.add(identity_of(brief, claim))
        return len(self.said) > count

    def knows(self, fact: str) -> bool:
        return brief_for(self.mandate, fact) is not None

    def awaited(self, source: Polled) -> list[Awaiting]:
        if (brief := brief_for(self.mandate, source.fact)) is None:
            return []
        monthly = self._months(brief, source.months_from) if brief.repeats and source.months_from else None
        return [one for one in monthly or [Awaiting(brief.subject.id)] if (one.subject, one.member) not in self.said]

    def _months(self, brief: Brief, first: str) -> Iterator[Awaiting]:
        """Those that have ended."""
        zone, day = self.mandate.zone, date.fromisoformat(f"{first}-01")
        while True:
            following = (day + timedelta(32)).replace(day=1)
            if (end := zone.start_of(following)) > self.now:
                self.wakes = min(self.wakes, seconds(end))
                return
            yield Awaiting(brief.subject.id, f"{day:%Y-%m}", zone.start_of(day), end)
            day = following

    def debts(self) -> list[Debt]:
        payments = (brief for brief in self.briefs.values() if brief.kind == "payment" and brief.role == "attest")
        paid = {said[0] for said in self.said}
        return [
            Debt(b.subject.id, names_of(b), repeats=b.repeats)
            for b in payments
            if b.repeats or b.subject.id not in paid
        ]

    def deadlines(self) -> list[Deadline]:
        return []

    def next_change(self) -> int:
        return self.wakes

    def sign(self, fact: str, seen: Observation, debt: Debt | None = None) -> Signed | None:
        if (brief := brief_for(self.mandate, fact)) is None:
            raise NotFoundError("no-authority", f"The mandate does not cover “{fact}”.", f"该授权文件不包括“{fact}”。")
        claim = claim_of(self.mandate, brief, seen, self.now)
        if identity_of(brief, claim) in self.said:
            return None
        subject, venue = brief.subject, self.mandate.venue
        brief = gate_for(self.mandate, brief, in_full=seen.in_full)
        if seen.files:
            claim = replace(claim, attachments=self.host.attach(brief.key, seen.files))
        item = brief.consign(claim, venue.domain, *self.host.keys)
        self._note(brief, claim)
        return Signed(self.name, venue, item, describe(Text(subject.wording("en"), subject.wording("zh")), seen))

    def execute(self, *, settle: bool, rest: bool) -> list[Text]:
        """Relaying executes what a record sets off. A release that found the escrow short needs another go."""
        if rest and self.just_funded and self.triggers:
            self.host.submit(self.mandate.venue, self.triggers)
        return []
