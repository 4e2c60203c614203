"""Turns testimony into the claim to sign. What repeats another's record confirms it; what repeats one's own is done."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from typing import Any

import msgspec

from aiascg import engine
from aiascg.engine import authority
from aiascg.engine.claims import latest_record
from aiascg.engine.contract import contract_of
from aiascg.model.errors import ConflictError, InputError, NotFoundError
from aiascg.model.evidence import Claim, Record
from aiascg.model.expressions import AnyParty
from aiascg.model.terms import Fact, Norm
from aiascg.sealing.sealer import wording
from aiascg.workflow import reporting
from aiascg.workflow.agreement import Running
from aiascg.workflow.testimony import KINDS, Details, Testimony

_STANDING = ("final", "provisional", "disputed")
_TRANSFER_TAKES = timedelta(days=5)


def find_record(running: Running, start: str) -> Record:
    prefix = "0x" + start.strip().lower().removeprefix("0x")
    found = [record for record in running.ledger.records if record.id.startswith(prefix) and record.claim]
    if len(found) != 1:
        name = running.deal.name
        raise NotFoundError(
            "unknown-record",
            f"“{start}” is not the id of one record of “{name}”. `aiascg evidence {name}` lists them.",
            f"“{start}”不是“{name}”中某一条记录的编号。可用 `aiascg evidence {name}` 查看。",
        )
    return found[0]


def _claim(record: Record) -> Claim:
    assert record.claim is not None
    return record.claim


class Claiming:
    """`resolve` gives a new claim, or the record that makes one needless."""

    def __init__(self, running: Running, party: str, subject: str, said: Testimony, hashes: Collection[str]) -> None:
        self.running, self.party, self.said, self.hashes = running, party, said, set(hashes)
        self.terms, self.kind = running.contract.terms, KINDS[said.action]
        self.target = find_record(running, said.record) if said.record else None
        if not subject and self.target is None:
            raise InputError(
                "no-subject", "Name the clause or the fact that this is about.", "请指明所涉的条款或事实。"
            )
        about = subject or (_claim(self.target).subject if self.target else "")
        self.subject = engine.find_subject(self.terms, about, (party,), self.kind)
        self.term = self.terms.named()[self.subject]
        self.details = Details(running, self.subject, said)
        self.records = [
            record
            for record in running.ledger.records
            if record.claim and record.claim.subject == self.subject and not record.from_escrow
        ]

    def resolve(self) -> Claim | Record:
        if self.said.action == "attest" and self.target is None:
            return self._attest()
        if self.kind == "attest":
            return self._correct()
        return self._answer()

    def signers(self, claim: Claim) -> tuple[str, ...]:
        """The party, with as few others as give it the authority."""
        quorums = [q for q in authority.authority(self.terms, self.subject, claim.kind) if self.party in q.parties]
        least = min(quorums, key=lambda quorum: quorum.threshold, default=authority.Quorum(()))
        return (self.party, *(other for other in least.parties if other != self.party))[: least.threshold]

    def says_all_of(self, claim: Claim) -> bool:
        """Whether the claim has the files and the note that were given."""
        return self.hashes <= {file.sha256 for file in claim.attachments} and self.said.note in ("", claim.note)

    def _make(self, said: Testimony, **changes: Any) -> Claim:
        running, kind = self.running, KINDS[said.action]
        options: dict[str, Any] = {"at": said.at, "until": said.until, "value": said.value, "member": said.member}
        options |= {"reference": said.reference, "party": said.bearer, "note": said.note}
        options |= {"upheld": said.action != "strike", **changes}
        signers, records = self.signers(Claim(self.subject, kind)), running.ledger.records
        zone = running.contract.zone
        return engine.make_claim(self.terms, self.subject, signers, records, running.now, zone, kind=kind, **options)

    def _fits(self, record: Record) -> bool:
        return self.details.pick_out(_claim(record)) and self.details.agree_with(_claim(record), record.recorded)

    def _attest(self) -> Claim | Record:
        if not any(map(self._fits, self.records)) and (self.details.reference or not self.records):
            return self._distinct(self._make(self.said))  # without the statement, of which each would cost one
        standing = {state.id: state.standing for state in self.running.statement().evidence}
        attested = [r for r in self.records if _claim(r).kind == "attest" and standing.get(r.id) in _STANDING]
        fitting = list(filter(self._fits, attested))
        own = {r.id: r for r in self.records if self.party in r.signers and standing.get(r.id) != "passed_over"}
        backed = own | {_claim(r).target or "": r for r in own.values() if _claim(r).kind == "confirm"}
        if theirs := self._to_confirm([record for record in fitting if record.id not in backed], standing):
            return self._make(Testimony(action="confirm", note=self.said.note), target=theirs.id)
        # The engine counts a repeat under the record that it repeats, and one's own is then done as well.
        repeats = (r for r in own.values() if _claim(r).kind == "attest" and standing.get(r.id) == "counted")
        earlier = [backed[record.id] for record in fitting if record.id in backed] + list(filter(self._fits, repeats))
        if not earlier:
            self._refuse_another_sum([r for r in attested if r.id not in backed])
            return self._distinct(self._make(self.said))
        latest = max(reversed(earlier), key=lambda record: record.recorded)
        if self._may_be_another(latest):
            return self._another(latest)
        return next((record for record in earlier if self.says_all_of(_claim(record))), None) or self._add_to(latest)

    def _refuse_another_sum(self, theirs: list[Record]) -> None:
        """The payee sees a transfer less the bank's charges, and the two sums would count as two payments."""
        details = self.details
        if not authority.is_payment(self.term) or details.value is None or details.reference:
            return
        for record in theirs:
            claim = _claim(record)
            is_near = abs((claim.at or record.recorded) - (details.at or self.running.now)) <= _TRANSFER_TAKES
            is_same_debt = not (claim.member and details.member) or claim.member == details.member
            if is_near and is_same_debt and claim.value not in (None, details.value):
                said, id_ = reporting.tell_record(record, self.running.contract), reporting.short(record.id)
                raise ConflictError(
                    "another-sum",
                    f"{said.en} If you mean that payment, its attester can --correct the sum, or you can answer with "
                    f"--object --record {id_}. If this is another payment, give it a --reference.",
                    f"{said.zh}如指同一笔付款，可由其证明人用 --correct 更正金额，或用 --object --record {id_} "
                    "提出异议；如属另一笔付款，请用 --reference 给出参考号。",
                )

    def _is_told_apart(self) -> bool:
        """Whether the details given pick out one occurrence, or there can be only one."""
        term, details = self.term, self.details
        if details.at or details.reference:
            return True
        if isinstance(term, Fact):
            return bool(details.member or details.until) or not (term.recurring or term.each)
        once = isinstance(term, Norm) and term.modality == "obligation" and not authority.is_payment(term)
        return once and bool(details.member or not term.each)

    def _to_confirm(self, records: list[Record], standing: dict[str, Any]) -> Record | None:
        """Where each party has the norm for itself, the other's record is about the other's conduct."""
        several = isinstance(self.term, Norm) and self.term.bearer in (AnyParty("each"), AnyParty("either"))
        able = authority.allows(self.terms, self.subject, "attest", (self.party,))
        if (several and able) or not authority.allows(self.terms, self.subject, "confirm", (self.party,)):
            return None
        unsettled = [record for record in records if standing[record.id] != "final"]
        if unsettled or (able and not self._is_told_apart() and not authority.is_payment(self.term)):
            records = unsettled
        if len(records) > 1:
            ids, what = (
                ", ".join(reporting.short(record.id) for record in records[-8:]),
                wording(self.terms, self.subject),
            )
            raise InputError(
                "ambiguous-record",
                f"Several records of “{what.en}” could be meant ({ids}). Say which with --member, --reference or --at.",
                f"“{what.zh}”有多条可能相关的记录（{ids}）。请用 --member、--reference 或 --at 指明。",
            )
        return records[0] if records else None

    def _may_be_another(self, earlier: Record) -> bool:
        """On a later day, the same bare words may be a retry or a second payment, notice or incident."""
        zone = self.running.contract.zone
        if self._is_told_apart() or zone.local(earlier.recorded).date() == zone.local(self.running.now).date():
            return False
        if not authority.is_payment(self.term):
            return True
        owed = (norm for norm in self.running.statement().norms if norm.name == self.subject)
        return any(norm.unpaid and norm.unpaid.value and self.details.member in ("", norm.member) for norm in owed)

    def _another(self, earlier: Record) -> Claim:
        if self.term.each and not self.details.member and (claim := self._make(self.said)).member:
            return claim
        what, when = wording(self.terms, self.subject), reporting.when(self.running.contract, earlier.recorded)
        raise ConflictError(
            "already-recorded",
            f"You recorded “{what.en}” on {when.en}. If this is another, say when with --at, or give it a --reference.",
            f"你已于{when.zh}记录过“{what.zh}”。如属另一次，请用 --at 写明时间，或用 --reference 给出参考号。",
        )

    def _distinct(self, claim: Claim) -> Claim:
        """The registry counts equal bytes once, so what happens again today must say when."""
        said_before = any(self.party in r.signers and _claim(r) == claim for r in self.records)
        return msgspec.structs.replace(claim, at=self.running.now) if said_before and claim.at is None else claim

    def _add_to(self, earlier: Record) -> Claim:
        """Files or a note for what is on record. The time is spelt out, so that it is not taken for a second one."""
        claim = _claim(earlier)
        if claim.kind == "attest":
            claim = msgspec.structs.replace(claim, at=claim.at or earlier.recorded, target=None)
        return msgspec.structs.replace(claim, note=self.said.note, attachments=())

    def _correct(self) -> Claim | Record:
        running, details = self.running, self.details
        if not (details.at or details.until or details.value or details.member or details.reference or self.hashes):
            raise InputError(
                "nothing-to-correct",
                "Say what is right, with --at, --value or --file.",
                "请用 --at、--value 或 --file 写明正确的内容。",
            )
        corrections = [
            r for r in self.records if _claim(r).kind == "attest" and _claim(r).target and self.party in r.signers
        ]
        for last in corrections[-1:]:
            same_target = self.target is None or self.target.id == _claim(last).target
            if same_target and self._fits(last) and self.says_all_of(_claim(last)):
                return last
        sought = Claim(self.subject, member=details.member, reference=details.reference)
        contract, records = contract_of(self.terms, running.contract.zone), running.ledger.records
        old = self.target or find_record(running, latest_record(contract, sought, (self.party,), records, running.now))
        kept, said = _claim(old), self.said
        # "Today" must be spelt out, for a correction with no time keeps the old one.
        today = details.at == running.contract.zone.end_of(running.contract.zone.local(running.now).date())
        said = replace(
            said,
            at=running.now if today else said.at,
            until=said.until or kept.until,
            value=said.value or kept.value,
            member=said.member or kept.member,
            reference=said.reference or kept.reference,
            bearer=said.bearer or kept.party,
        )
        return self._make(said, target=old.id)

    def _answer(self) -> Claim | Record:
        """Run again, an answer must not move on to the next record."""
        if self.kind == "waive":
            return self._make(self.said)
        by_id, upheld = {record.id: record for record in self.records}, self.said.action != "strike"
        for record in reversed(self.records):
            claim = _claim(record)
            if claim.kind == "attest" and self.target is None:
                break
            about = by_id.get(claim.target or "", record)
            if self.party in record.signers and self.target in (None, about) and self.details.pick_out(_claim(about)):
                same = (claim.kind, claim.upheld) == (self.kind, upheld) and self.says_all_of(claim)
                if same and self.details.agree_with(claim, record.recorded):
                    return record
                break
        return self._make(self.said, target=self.target.id if self.target else None)
