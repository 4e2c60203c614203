"""A published agreement as it stands now, rebuilt from the chain and the sealed contract."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial

from aiascg import engine
from aiascg.chain import Registry
from aiascg.model.calendars import seconds
from aiascg.model.errors import ConflictError
from aiascg.model.evidence import Record
from aiascg.model.evm import Hex
from aiascg.model.history import Entry
from aiascg.model.statement import Statement
from aiascg.sealing.contract import Contract
from aiascg.sealing.ledger import Ledger, Line
from aiascg.sealing.messages import signed_in
from aiascg.workflow.connection import chain_file, open_registry
from aiascg.workflow.context import Workspace
from aiascg.workflow.unlocking import Passphrase
from aiascg.workspace import agreements, drafts
from aiascg.workspace.agreements import Deal


@dataclass(frozen=True)
class Running:
    """`now` is the chain's time. `on_chain` has each signed message of the history, by id."""

    deal: Deal
    id: Hex
    ledger: Ledger
    on_chain: dict[Hex, Line]
    now: datetime
    final_block: int

    @property
    def contract(self) -> Contract:
        return self.ledger.contract

    @property
    def is_copy(self) -> bool:
        """Whether another workspace holds the embedded chain, so that signatures reach it by file."""
        return self.deal.copy is not None

    @property
    def seconds(self) -> int:
        return seconds(self.now)

    def is_final(self, line: Line) -> bool:
        return self.is_copy or line.entry.block <= self.final_block

    @cached_property
    def _present(self) -> Statement:
        return self.statement(self.now)

    def statement(self, at: datetime | None = None, *, trying: Record | None = None) -> Statement:
        """`trying` is a record that is not made yet."""
        if at is None and trying is None:
            return self._present
        records = [*self.ledger.records, trying] if trying else self.ledger.records
        return engine.evaluate(self.contract.terms, records, at or self.now, self.contract.zone)


def find_deal(workspace: Workspace, name: str) -> Deal | None:
    """None for a draft that was never signed or exchanged."""
    with workspace.store.read() as db:
        found = agreements.deal(db, name)
        if found is None:
            drafts.latest_number(db, name)
    return found


def registry_of(workspace: Workspace, deal: Deal, *, sending: bool = False, passphrase: Passphrase = None) -> Registry:
    return open_registry(workspace, deal.venue, node=deal.node, sending=sending, passphrase=passphrase)


def is_within_reach(workspace: Workspace, deal: Deal) -> bool:
    """Whether there is a chain to ask. A party can sign without one."""
    if deal.venue.is_embedded:
        return deal.copy is None and chain_file(workspace, deal.venue).exists()
    return bool(workspace.settings.rpc or deal.node)


def chain_time(workspace: Workspace, deal: Deal) -> datetime:
    return registry_of(workspace, deal).now() if is_within_reach(workspace, deal) else workspace.clock()


def locate(workspace: Workspace, deal: Deal) -> Deal:
    """Looks on the chain, where the other party, or a run that was killed, may have published it."""
    if deal.agreement or not is_within_reach(workspace, deal):
        return deal
    registry = registry_of(workspace, deal)
    with workspace.store.read() as db:
        possible = agreements.possible_ids(db, deal)
    if (found := next((id_ for id_ in possible if registry.head(id_).count), None)) is None:
        return deal
    node = deal.node if deal.venue.is_embedded else workspace.settings.rpc or deal.node
    with workspace.store.write() as db:
        agreements.change_deal(db, deal.name, agreement=found, node=node)
    return replace(deal, agreement=found, node=node)


def find_contract(workspace: Workspace, deal: Deal, hash_: Hex, cid: str) -> Contract:
    with workspace.store.read() as db:
        found = agreements.contract(db, deal.name, hash_)
    return found or Contract.decrypt(workspace.content.get(cid), deal.secret)


def look_up(workspace: Workspace, deal: Deal, earlier: Running | None = None) -> Running | None:
    """None if the chain does not hold it. What `earlier` read is not fetched again if it still stands."""
    deal = locate(workspace, deal)
    if deal.agreement is None:
        return None
    entries: tuple[Entry, ...]
    if deal.copy:
        entries, now, final_block = deal.copy, workspace.clock(), 0
    else:
        registry = registry_of(workspace, deal)
        history = registry.history(deal.agreement, [line.entry for line in earlier.ledger.lines] if earlier else ())
        entries, now, final_block = history.entries, registry.now(), history.final_block
    if not entries:
        return None
    ledger = Ledger(entries, partial(find_contract, workspace, deal))
    on_chain = {signed.id: line for line in ledger.lines if (signed := signed_in(line.event))}
    return Running(deal, deal.agreement, ledger, on_chain, max(now, entries[-1].recorded), final_block)


def open_agreement(workspace: Workspace, name: str, earlier: Running | None = None) -> Running:
    deal = find_deal(workspace, name)
    if deal and (running := look_up(workspace, deal, earlier)):
        return running
    if deal and not deal.venue.is_embedded:
        registry_of(workspace, deal)  # if no node is set, that is the cause to name
    raise ConflictError(
        "not-published",
        f"“{name}” is not on the chain yet. Have every party sign it, then run `aiascg publish {name}`.",
        f"“{name}”尚未上链。请各方签署后运行 `aiascg publish {name}`。",
    )
