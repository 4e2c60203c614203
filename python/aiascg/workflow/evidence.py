"""Giving evidence: attesting, confirming, objecting, correcting, ruling and waiving."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from aiascg.engine import authority
from aiascg.model.evidence import Claim, Record
from aiascg.model.evm import Hex, to_hex
from aiascg.model.gates import Gate
from aiascg.model.history import Attested
from aiascg.model.statement import Standing
from aiascg.model.terms import Norm
from aiascg.model.text import Text
from aiascg.model.typed_data import Evidence
from aiascg.sealing import payloads
from aiascg.sealing.sealer import wording
from aiascg.workflow import aftermath, attachments, reporting
from aiascg.workflow.agreement import Running, open_agreement
from aiascg.workflow.claiming import Claiming
from aiascg.workflow.context import Workspace
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.requests import Plan, Request, prepare, sign_plan
from aiascg.workflow.signers import signer_for
from aiascg.workflow.testimony import Testimony
from aiascg.workflow.unlocking import Passphrase
from aiascg.workspace import outbox


@dataclass(frozen=True, slots=True)
class Happening:
    """One entry of an agreement's history. `final` is whether the chain can no longer undo it."""

    index: int
    recorded: datetime
    final: bool
    text: Text
    record: Hex | None = None
    standing: Standing | None = None
    note: str = ""
    files: tuple[str, ...] = ()


def submit_evidence(
    workspace: Workspace, name: str, subject: str, party: str, *, passphrase: Passphrase = None, **testimony: Any
) -> Outcome:
    """`subject` is a clause number, or a name in either language. The keywords are the fields of `Testimony`.

    Attesting what another party has attested confirms it. Whatever then falls due is executed.
    """
    return sign_plan(workspace, _plan(workspace, name, subject, party, Testimony(**testimony)), passphrase)


def prepare_evidence(workspace: Workspace, name: str, subject: str, party: str, **testimony: Any) -> Request:
    """As `submit_evidence`, for a wallet."""
    return prepare(workspace, _plan(workspace, name, subject, party, Testimony(**testimony)))


def history(workspace: Workspace, name: str) -> list[Happening]:
    running = open_agreement(workspace, name)
    standing = {state.id: state.standing for state in running.statement().evidence}
    found = []
    for line in running.ledger.lines:
        recorded, record = running.contract.zone.local(line.entry.recorded), line.record.id if line.record else None
        claim = (line.record and line.record.claim) or Claim("")
        files = tuple(attachments.plain_name(file.name) for file in claim.attachments)
        told = (line.entry.index, recorded, running.is_final(line), reporting.tell(line))
        found.append(Happening(*told, record, standing.get(record or ""), claim.note, files))
    return found


def _plan(workspace: Workspace, name: str, subject: str, who: str, said: Testimony) -> Plan:
    running = open_agreement(workspace, name)
    contract, files = running.contract, [attachments.read(source) for source in said.files]
    party, address = signer_for(workspace, contract, who)
    claiming = Claiming(running, party, subject, said, [file.sha256 for file in files])

    def plan(message: Evidence, claim: Claim | None = None, encrypted: tuple[bytes, ...] = ()) -> Plan:
        on_chain, answered = (
            message.record_id() in running.on_chain,
            running.on_chain.get((claim and claim.target) or ""),
        )
        notes = (_about(reporting.tell(answered)),) if answered else ()
        signer = wording(contract.terms, party)
        return Plan(
            running.deal, contract, message, signer, address, running.seconds, on_chain, files=encrypted, notes=notes
        )

    resolved = claiming.resolve()
    if isinstance(resolved, Record):
        event = running.on_chain[resolved.id].event
        assert isinstance(event, Attested)
        return plan(event.message)
    if waiting := _waiting(workspace, running, claiming, resolved):
        return plan(waiting, resolved)

    gate = gate_for(running, claiming, resolved)
    key, encrypted = contract.key(gate.number), attachments.seal_files(contract.key(gate.number), files)
    claim = replace(resolved, attachments=tuple(encrypted))
    if (
        running.is_copy
        and claim.kind == "attest"
        and not (claim.at or claim.target or claim.until)
        and gate.threshold == 1
    ):
        claim = replace(claim, at=running.now)  # or it would date from whenever the file is imported
    payload = payloads.encrypt_claim(key, contract.gates[gate.number][1].subject, claim)
    return plan(Evidence(running.id, to_hex(gate.leaf()), payload), claim, tuple(encrypted.values()))


def _about(told: Text) -> Text:
    return Text(f"It concerns this record: {told.en}", f"所针对的记录：{told.zh}")


def _waiting(workspace: Workspace, running: Running, claiming: Claiming, wanted: Claim) -> Evidence | None:
    """The same claim in the outbox: one's own from an earlier run, or one that needs this signature too."""
    with workspace.store.read() as db:
        items = outbox.open_items(db, running.deal.name)
    for message in (item.signed.message for item in items if item.signed.id not in running.on_chain):
        if not isinstance(message, Evidence) or (claim := attachments.claim_in(running.contract, message)) is None:
            continue
        if running.contract.addresses[claiming.party] not in running.contract.gates_by_leaf[message.gate].attesters:
            continue
        same = replace(claim, at=wanted.at, attachments=(), note=wanted.note) == payloads.canonical(wanted)
        if same and claiming.says_all_of(claim) and claiming.details.agree_with(claim, running.now):
            return message
    return None


def gate_for(running: Running, claiming: Claiming, claim: Claim) -> Gate:
    signers = claiming.signers(claim)
    gates = {
        meaning.role: gate
        for gate, meaning in reversed(running.contract.gates.values())
        if meaning.carries(claim) and meaning.threshold == len(signers) and set(signers) <= set(meaning.parties)
    }
    if "trigger" in gates and _sets_off(running, gates["trigger"], Record("", running.now, signers, claim)):
        return gates["trigger"]
    return gates["attest" if claim.kind == "attest" else "answer"]


def _sets_off(running: Running, trigger: Gate, record: Record) -> bool:
    """Whether the subject would stand in full with this record, and releasing on it would pay nothing twice."""
    contract, statement = running.contract, running.statement(trying=record)
    subject = contract.gates[trigger.number][1].subject
    standings = {state.standing for state in statement.evidence if state.claim and state.claim.subject == subject}
    if "final" not in standings or "disputed" in standings:
        return False
    term, norms = contract.terms.named()[subject], [norm for norm in statement.norms if norm.name == subject]
    if authority.is_payment(term) and not all(
        norm.state in ("met", "met_late") and not norm.provisional for norm in norms
    ):
        return False
    if isinstance(term, Norm) and term.modality == "power" and not all(norm.performed for norm in norms):
        return False
    releases = (release for release in contract.sealed.wiring.leaves.releases if release.gate == trigger)
    return not any(aftermath.paid_otherwise(running, release.escrow.number) for release in releases)
