"""Evidence that a third party gives by hand, when all that it holds is its mandate."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from aiascg.model import spelling, typed_data
from aiascg.model.errors import ConflictError, InputError, NotFoundError
from aiascg.model.evidence import Claim
from aiascg.model.evm import Hex, to_hex
from aiascg.model.history import Attested, Entry
from aiascg.model.text import Text
from aiascg.model.typed_data import Signature
from aiascg.oracle import briefs
from aiascg.oracle.observations import Observation
from aiascg.sealing.mandate import Brief, Consignment
from aiascg.sealing.sealer import listing
from aiascg.workflow import attachments, relaying, reporting
from aiascg.workflow.connection import chain_file, open_registry
from aiascg.workflow.context import Workspace
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.requests import Request
from aiascg.workflow.signers import key_at
from aiascg.workflow.testimony import Testimony
from aiascg.workflow.unlocking import Passphrase, unlock
from aiascg.workflow.wallets import bad_signature, spellings_of


@dataclass(frozen=True, slots=True)
class MandateStatus:
    """`subjects` are what the mandate lets its party attest, and `records` what the chain holds of them."""

    agreement: Hex
    party: Text
    subjects: tuple[Text, ...]
    records: tuple[Text, ...]


class _Said(NamedTuple):
    entry: Entry
    brief: Brief
    claim: Claim
    item: Consignment

    @property
    def id(self) -> Hex:
        return self.item.message.record_id()


@dataclass(frozen=True, slots=True)
class _Plan:
    """`item` has no signature yet, unless the chain holds it already."""

    brief: Brief
    claim: Claim
    item: Consignment
    files: tuple[bytes, ...] = field(default=(), repr=False)


class _Holder:
    def __init__(self, workspace: Workspace, file: str | Path) -> None:
        self.name, self.mandate = str(file), briefs.read_mandate(Path(file))
        venue, party = self.mandate.venue, self.mandate.party
        if venue.is_embedded and not chain_file(workspace, venue).exists():
            raise ConflictError(
                "chain-elsewhere",
                "The mandate is for an embedded chain in another workspace, which it cannot reach. Ask a party for the "
                "whole contract (`aiascg export`, without --for), and import that.",
                "该授权文件针对另一工作区的内置链，无法访问。请向合同一方索取完整合同"
                "（`aiascg export`，不加 --for）并导入。",
            )
        self.party, self.registry = Text(party.wording("en"), party.wording("zh")), open_registry(workspace, venue)
        entries = self.registry.history(self.mandate.agreement).entries
        self.now = max([self.registry.now(), *(entry.recorded for entry in entries[-1:])])
        self.said = [said for entry in entries for said in self._read(entry)]
        self.subjects = tuple(dict.fromkeys(map(_name, self.mandate.briefs)))

    def _read(self, entry: Entry) -> Iterator[_Said]:
        if isinstance(event := entry.event, Attested):
            for brief in (brief for brief in self.mandate.briefs if brief.gate.item.number == event.gate):
                if claim := brief.claim(event.message.payload):
                    item = Consignment(brief.gate, event.message.payload, event.signatures, brief.releases, brief.hooks)
                    yield _Said(entry, brief, claim, item)

    def tell(self, brief: Brief, claim: Claim, record: Hex) -> Text:
        glossary = {brief.unit.id: brief.unit} if brief.unit else {}
        return reporting.tell_claim(self.party, _name(brief), claim, record, self.mandate.zone, glossary)

    def plan(self, subject: str, given: Testimony) -> _Plan:
        if given.action not in ("attest", "correct") or given.bearer:
            raise InputError(
                "no-authority",
                "With a mandate one can attest, and --correct. Anything else takes the whole contract.",
                "凭授权文件只能作出证明或用 --correct 更正。其他操作须导入完整合同。",
            )
        if (brief := briefs.brief_for(self.mandate, subject)) is None:
            known = listing(list(self.subjects))
            raise NotFoundError(
                "no-authority",
                f"“{subject}” is not one thing that the mandate covers. Name one of these: {known.en}.",
                f"“{subject}”不是该授权文件所涵盖的某一事项。请指明：{known.zh}。",
            )
        files = [attachments.read(source) for source in given.files]
        claim, old = self._correction(brief, given) if given.action == "correct" else self._attestation(brief, given)
        if old and _matter(old.claim) == _matter(claim):
            if {file.sha256 for file in files} <= {file.sha256 for file in old.claim.attachments}:
                return _Plan(old.brief, old.claim, old.item)
            claim = replace(claim, at=claim.at or old.entry.recorded)
        elif old and not claim.target:
            said = self.tell(old.brief, old.claim, old.id)
            raise ConflictError(
                "already-recorded",
                f"{said.en} To change that, give --correct.",
                f"{said.zh}如需更改，请加上 --correct。",
            )
        brief = briefs.gate_for(self.mandate, brief)
        sealed = attachments.seal_files(brief.key, files)
        claim = replace(claim, attachments=tuple(sealed))
        return _Plan(brief, claim, brief.consign(claim, self.mandate.venue.domain), tuple(sealed.values()))

    def _standing(self, brief: Brief) -> list[_Said]:
        replaced = {said.claim.target for said in self.said}
        return [said for said in self.said if said.brief.subject == brief.subject and said.id not in replaced]

    def _attestation(self, brief: Brief, given: Testimony) -> tuple[Claim, _Said | None]:
        claim = briefs.claim_of(self.mandate, brief, _observed(given), self.now)
        same = briefs.identity_of(brief, claim)
        return claim, next((s for s in self._standing(brief)[::-1] if briefs.identity_of(brief, s.claim) == same), None)

    def _correction(self, brief: Brief, given: Testimony) -> tuple[Claim, _Said]:
        """What is left out stays as it was."""
        start = "0x" + given.record.lower().removeprefix("0x")
        fitting = [
            said
            for said in self._standing(brief)
            if (said.id.startswith(start) or (said.claim.target or "").startswith(start))
            and (
                given.record
                or (given.member in ("", said.claim.member) and given.reference in ("", said.claim.reference))
            )
        ]
        if not fitting:
            name = _name(brief)
            raise NotFoundError(
                "unknown-record", f"Nothing of the kind is recorded for “{name.en}”.", f"“{name.zh}”没有相应的记录。"
            )
        old, seen = fitting[-1], _observed(given)
        kept = old.claim
        seen.member, seen.reference = seen.member or kept.member, seen.reference or kept.reference
        seen.at, seen.until = seen.at or _iso(kept.at), seen.until or _iso(kept.until)
        if seen.value is None and kept.value:
            seen.value = spelling.spell(kept.value, "en", {brief.unit.id: brief.unit} if brief.unit else {})
        return replace(briefs.claim_of(self.mandate, brief, seen, self.now), target=old.id), old


def _name(brief: Brief) -> Text:
    return Text(brief.subject.wording("en"), brief.subject.wording("zh"))


def _iso(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None


def _matter(claim: Claim) -> Claim:
    return replace(claim, target=None, attachments=(), note="")


def _observed(given: Testimony) -> Observation:
    value = given.value if given.value is None or isinstance(given.value, str) else spelling.both(given.value).en
    return Observation(
        at=given.at, until=given.until, value=value, member=given.member, reference=given.reference, note=given.note
    )


def mandate_status(workspace: Workspace, file: str | Path) -> MandateStatus:
    holder = _Holder(workspace, file)
    records = tuple(holder.tell(said.brief, said.claim, said.id) for said in holder.said)
    return MandateStatus(holder.mandate.agreement, holder.party, holder.subjects, records)


def prepare_attestation(workspace: Workspace, file: str | Path, subject: str, **testimony: Any) -> Request:
    """The typed data for a wallet, whose answer goes to `attest` with the same testimony."""
    holder = _Holder(workspace, file)
    item, address, domain = (
        holder.plan(subject, Testimony(**testimony)).item,
        holder.mandate.address,
        holder.mandate.venue.domain,
    )
    digest = to_hex(typed_data.digest(domain, item.message, address, 0))
    wallet = typed_data.for_wallet(domain, item.message, address, 0)
    return Request(holder.name, holder.party, address, digest, wallet, not item.signatures)


def attest(
    workspace: Workspace,
    file: str | Path,
    subject: str,
    *,
    signature: str | bytes | None = None,
    passphrase: Passphrase = None,
    **testimony: Any,
) -> Outcome:
    """As `submit_evidence`, under the mandate in `file`, and with the key that it names."""
    holder = _Holder(workspace, file)
    mandate, plan = holder.mandate, holder.plan(subject, Testimony(**testimony))
    item, is_new = plan.item, not plan.item.signatures
    if is_new and signature is None:
        key = unlock(workspace, key_at(workspace, mandate.address, holder.party), passphrase)
        item = replace(item, signatures=(typed_data.sign(mandate.venue.domain, item.message, key.secret),))
    elif is_new and signature is not None:
        signed = (replace(item, signatures=(Signature(mandate.address, data, 0),)) for data in spellings_of(signature))
        if (
            genuine := next((one for one in signed if relaying.is_genuine(workspace, mandate.venue, one)), None)
        ) is None:
            raise bad_signature(mandate.address)
        item = genuine
    for data in plan.files:
        workspace.content.put(data)
    record = item.message.record_id()
    result = relaying.submit(workspace, mandate.venue, [item], passphrase=passphrase)[record]
    said = holder.tell(plan.brief, plan.claim, record)
    if result.state == "refused" and result.reason:
        raise ConflictError("refused", result.reason.en, result.reason.zh)
    if result.state == "waiting":
        count = item.gate.item.threshold
        waits = Text(
            f"It needs {count} attesters, and waits in this workspace until the others sign the same here.",
            f"该事项须由{count}名证明人作出，现留存于本工作区，待其他证明人在此签署相同内容。",
        )
        return Outcome(holder.name, "signed", is_new, (said, waits), mandate.agreement, record)
    said = said if is_new else Text(f"Already done: {said.en}", f"此前已办妥：{said.zh}")
    return Outcome(holder.name, "recorded", is_new, (said, *filter(None, [result.reason])), mandate.agreement, record)
