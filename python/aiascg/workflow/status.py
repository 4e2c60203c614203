"""The state of a published agreement, from the chain and the sealed contract alone."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import date, datetime

from aiascg.model.evidence import Claim
from aiascg.model.evm import Address, Hex
from aiascg.model.history import Attested, HookCalled
from aiascg.model.statement import Statement
from aiascg.model.terms import Hook
from aiascg.model.text import Lang, Text
from aiascg.model.times import parse_time
from aiascg.model.typed_data import Agreement, Amendment, Evidence
from aiascg.sealing import accounts
from aiascg.sealing.messages import Message
from aiascg.sealing.sealer import wording
from aiascg.workflow import proposal, reporting
from aiascg.workflow.agreement import Running, open_agreement
from aiascg.workflow.attachments import claim_in
from aiascg.workflow.context import Workspace
from aiascg.workflow.escrow_view import EscrowState, escrow_states
from aiascg.workflow.statement_view import StatementView, view
from aiascg.workflow.testimony import check_offsets
from aiascg.workspace import outbox


@dataclass(frozen=True, slots=True)
class HookState:
    """The hook is called with the agreement's id and `number`."""

    upon: Text
    address: Address
    number: int
    called: bool
    text: Text


@dataclass(frozen=True, slots=True)
class Status(StatementView):
    """The statement as at `at`. `escrows`, `hooks` and `notes` tell of the present, whatever time was asked about."""

    agreement: Hex
    contract_hash: Hex
    chain_id: int
    registry: Address
    entries: int
    escrows: tuple[EscrowState, ...]
    hooks: tuple[HookState, ...]
    notes: tuple[str, ...]


def status(workspace: Workspace, name: str, *, at: str | date | None = None, lang: Lang = "en") -> Status:
    """`at` is the chain's time by default. A date is the end of that day in the contract's zone."""
    running = open_agreement(workspace, name)
    return status_of(workspace, running, statement_at(running, at), lang)


def statement_at(running: Running, at: str | date | None) -> Statement:
    zone = running.contract.zone
    check_offsets(at)
    return running.statement(at if at is None or isinstance(at, datetime) else parse_time(str(at), zone))


def status_of(workspace: Workspace, running: Running, statement: Statement, lang: Lang) -> Status:
    contract, shown = running.contract, view(statement, running.contract.terms, lang, running.deal.name)
    return Status(
        **{field.name: getattr(shown, field.name) for field in fields(shown)},
        agreement=running.id,
        contract_hash=contract.hash,
        chain_id=contract.venue.chain_id,
        registry=contract.venue.registry,
        entries=len(running.ledger.lines),
        escrows=escrow_states(running),
        hooks=tuple(_hooks(running)),
        notes=tuple(note[lang] for note in _notes(workspace, running)),
    )


def _hooks(running: Running) -> Iterator[HookState]:
    terms = running.contract.terms
    called = {line.event.hook for line in running.ledger.lines if isinstance(line.event, HookCalled)}
    for hook, number in zip(terms.of_type(Hook), running.contract.sealed.wiring.hooks, strict=True):
        upon = wording(terms, hook.upon.id)
        state = Text("has been called", "已调用") if number in called else Text("has not been called", "尚未调用")
        text = Text(
            f"Hook {number}, at {hook.address} upon “{upon.en}”, {state.en}.",
            f"第 {number} 号钩子（地址 {hook.address}，由“{upon.zh}”触发）{state.zh}。",
        )
        yield HookState(upon, hook.address, number, number in called, text)


def _is_awaited(running: Running, message: Message) -> bool:
    """A dissenting attester's signature waits for nothing once the others have reached their number."""
    if isinstance(message, Evidence) and (claim := claim_in(running.contract, message)):
        gate = running.contract.gates_by_leaf[message.gate]
        lines = (
            line for line in running.ledger.lines if isinstance(line.event, Attested) and line.event.gate == gate.number
        )
        said = {_matter(line.record.claim) for line in lines if line.record and line.record.claim}
        return gate.threshold == 1 or _matter(claim) not in said
    return not isinstance(message, Agreement | Amendment)


def _matter(claim: Claim) -> tuple[str | None, ...]:
    return claim.subject, claim.member, claim.reference, claim.target


def _notes(workspace: Workspace, running: Running) -> list[Text]:
    name, lines, notes = running.deal.name, running.ledger.lines, []
    with workspace.store.read() as db:
        signed = [item.signed for item in outbox.open_items(db, name) if item.signed.id not in running.on_chain]
    if running.is_copy:
        last = reporting.when(running.contract, lines[-1].entry.recorded)
        notes.append(
            Text(
                "The embedded chain is in another workspace. This rests on its last export, whose last entry is "
                f"of {last.en}.",
                f"内置链位于另一工作区。以上依据其最近一次导出，最后一条记录的时间为{last.zh}。",
            )
        )
    if count := sum(_is_awaited(running, each.message) for each in signed):
        command = f"aiascg export {name} FILE" if running.is_copy else f"aiascg publish {name}"
        notes.append(
            Text(
                f"Signed but not on the chain, and so not counted: {count}. `{command}` sends what has all its "
                "signatures.",
                f"另有 {count} 项已签署但尚未上链，未予计入。签名齐备的可用 `{command}` 发送。",
            )
        )
    if count := sum(not running.is_final(line) for line in lines):
        notes.append(
            Text(
                f"Entries in blocks that are not final yet, and so could still be undone: {count}.",
                f"有 {count} 条记录所在的区块尚未最终确定，仍可能被撤销。",
            )
        )
    if not running.is_copy and accounts.due(running.ledger, running.seconds):
        command = f"aiascg escrow execute {name}"
        notes.append(
            Text(
                f"A payout or a hook is due. Anyone may run `{command}`.",
                f"有付款或钩子待执行。任何人均可运行 `{command}`。",
            )
        )
    if not proposal.is_in_force(running, proposal.latest_draft(workspace, name)):
        notes.append(
            Text(
                f"The latest revision here is not the one in force. `aiascg amend {name}` shows what it would change.",
                f"本工作区的最新一稿并非现行版本。可用 `aiascg amend {name}` 查看其变更。",
            )
        )
    return notes
