"""An agreement as a third party sees it: its own gates, and the records on them."""

import re
from collections.abc import Hashable, Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache

from msgspec.structs import replace

from aiascg.engine.claims import typed_claim
from aiascg.engine.contract import contract_of
from aiascg.engine.inputs import folded
from aiascg.engine.screening import screen
from aiascg.model import glossary
from aiascg.model.calendars import ZoneTable, seconds
from aiascg.model.errors import ConflictError, InputError, NotFoundError
from aiascg.model.evidence import Claim, Record
from aiascg.model.evm import Hex
from aiascg.model.expressions import Ref
from aiascg.model.history import Attested, Deposited, Entry
from aiascg.model.terms import Fact, Party, Terms
from aiascg.model.text import Text
from aiascg.oracle.cases import NEVER, Deadline, Host, Signed, describe
from aiascg.oracle.config import Polled
from aiascg.oracle.observations import Awaiting, Debt, Observation
from aiascg.sealing import payloads
from aiascg.sealing.mandate import Brief, Consignment, Mandate

_ORACLE = "oracle"


@lru_cache(maxsize=256)
def _terms(subject: glossary.Entry, kind: str, unit: glossary.Entry | None, zone: ZoneTable) -> tuple[Terms, ZoneTable]:
    """Terms of this one fact, with which the engine reads and screens an observation as it would a person's words."""
    fact = Fact(subject.id, kind, (Ref(_ORACLE),), unit.id if unit else None)  # type: ignore[arg-type]
    entries = filter(None, (subject, unit, glossary.Entry(_ORACLE)))
    return Terms((Party(_ORACLE, third=True), fact), {entry.id: entry for entry in entries}), zone


def _names(brief: Brief) -> tuple[str, ...]:
    return tuple(filter(None, (brief.subject.en, brief.subject.zh, brief.subject.id)))


def _identity(brief: Brief, claim: Claim) -> tuple[Hashable, ...]:
    if brief.kind == "payment":
        return claim.subject, claim.member, claim.reference or (claim.at, claim.value)
    return claim.subject, (claim.member or claim.reference or claim.at) if brief.repeats else ""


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
        self.said.add(_identity(brief, claim))
        return len(self.said) > count

    def _brief(self, fact: str) -> Brief | None:
        own, wanted = [brief for brief in self.briefs.values() if brief.role == "attest"], folded(fact)
        found = [b for b in own if wanted in map(folded, _names(b))] or [b for b in own if wanted in b.clauses]
        return found[0] if len({brief.subject.id for brief in found}) == 1 else None

    def knows(self, fact: str) -> bool:
        return self._brief(fact) is not None

    def awaited(self, source: Polled) -> list[Awaiting]:
        if (brief := self._brief(source.fact)) is None:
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
        paid = {identity[0] for identity in self.said}
        return [Debt(b.subject.id, _names(b)) for b in payments if b.repeats or b.subject.id not in paid]

    def deadlines(self) -> list[Deadline]:
        return []

    def next_change(self) -> int:
        return self.wakes

    def sign(self, fact: str, seen: Observation, debt: Debt | None = None) -> Signed | None:
        if (brief := self._brief(fact)) is None:
            raise NotFoundError("no-authority", f"The mandate does not cover “{fact}”.", f"该授权文件不包括“{fact}”。")
        claim = self._claim(brief, seen)
        if _identity(brief, claim) in self.said:
            return None
        subject, venue = brief.subject, self.mandate.venue
        if brief.kind == "event" or seen.in_full:
            brief = next((b for b in self.briefs.values() if b.role == "trigger" and b.subject == subject), brief)
        if seen.files:
            claim = replace(claim, attachments=self.host.attach(brief.key, seen.files))
        item = brief.consign(claim, venue.domain, *self.host.keys)
        self._note(brief, claim)
        return Signed(self.name, venue, item, describe(Text(subject.wording("en"), subject.wording("zh")), seen))

    def _claim(self, brief: Brief, seen: Observation) -> Claim:
        kind, unit, name = brief.kind, brief.unit, brief.subject.wording
        if kind == "payment":
            if not (currency := re.search(r"\b[A-Z]{3}\b", seen.value or "")):
                raise InputError(
                    "no_value",
                    f"“{name('en')}” needs a sum with its currency, such as USD 100.00.",
                    f"“{name('zh')}”须提供金额及币种，如 USD 100.00。",
                )
            kind, unit = "sum", glossary.Entry(currency[0], "unit")
        contract = contract_of(*_terms(brief.subject, kind, unit, self.mandate.zone))
        blank = Claim(brief.subject.id, member=seen.member * brief.repeats, reference=seen.reference, note=seen.note)
        claim = typed_claim(contract, blank, at=seen.at, until=seen.until, value=seen.value, party="", now=self.now)
        screen(contract, Record("", self.now, (_ORACLE,), claim))
        if brief.repeats and not (claim.member or claim.reference or claim.at):
            raise InputError(
                "no_member",
                f"“{name('en')}” repeats, so each needs a member, a reference or a time.",
                f"“{name('zh')}”是重复事项，每一次均须有期次、参考号或时间。",
            )
        return payloads.canonical(claim)

    def execute(self, *, settle: bool, rest: bool) -> list[Text]:
        """Relaying executes what a record sets off. A release that found the escrow short needs another go."""
        if rest and self.just_funded and self.triggers:
            self.host.submit(self.mandate.venue, self.triggers)
        return []
