"""Takes the outbox to the chain, and executes what is due. Each step is safe to repeat, and follows from the chain."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from aiascg.chain import Refused, Registry, Submission
from aiascg.model.evm import Hex
from aiascg.model.gates import EscrowTerms
from aiascg.model.history import PaidOut
from aiascg.model.text import Text
from aiascg.model.typed_data import Agreement, Amendment, Evidence, Postponement, Settlement, Signature
from aiascg.sealing import accounts
from aiascg.sealing.contract import Contract
from aiascg.sealing.ledger import Line
from aiascg.sealing.messages import Message, Needed, needed
from aiascg.workflow.agreement import Running, look_up, open_agreement, registry_of
from aiascg.workflow.context import Workspace
from aiascg.workflow.unlocking import Passphrase
from aiascg.workspace import agreements, outbox
from aiascg.workspace.agreements import Deal


@dataclass(slots=True)
class Delivery:
    """`added` is what the history gained meanwhile. `problems` are executions that failed and will be tried again."""

    running: Running
    added: list[Line] = field(default_factory=list)
    refused: dict[Hex, Refused] = field(default_factory=dict)
    problems: list[Text] = field(default_factory=list)
    withdrew: bool = False


def proposed_by(workspace: Workspace, name: str, message: Message) -> Contract | None:
    if not isinstance(message, Agreement | Amendment):
        return None
    with workspace.store.read() as db:
        return agreements.contract(db, name, message.contract_hash)


def needed_for(workspace: Workspace, running: Running, message: Message) -> Needed | None:
    return needed(message, running.contract, proposed_by(workspace, running.deal.name, message))


def deliver(workspace: Workspace, deal: Deal, passphrase: Passphrase = None) -> Delivery:
    """Anything that a reorganisation took off the chain is still in the outbox, and so is sent again."""
    running = look_up(workspace, deal)
    known = len(running.ledger.lines) if running else 0
    delivery = Delivery(running or _publish(workspace, deal, passphrase))
    courier = _Courier(workspace, delivery, passphrase)
    if delivery.running.is_copy:
        list(courier.ready())  # only to refuse what the chain's holder will refuse
    else:
        courier.send_outbox()
        courier.execute()
        courier.withdraw()
    running = delivery.running
    with workspace.store.read() as db:
        held = [(item.signed.id, running.on_chain.get(item.signed.id)) for item in outbox.open_items(db, deal.name)]
    if final := [id_ for id_, line in held if line and running.is_final(line)]:
        with workspace.store.write() as db:
            outbox.mark(db, deal.name, final, "final")
    delivery.added = running.ledger.lines[known:]
    return delivery


def _publish(workspace: Workspace, deal: Deal, passphrase: Passphrase) -> Running:
    with workspace.store.read() as db:
        queued = [item.signed for item in outbox.open_items(db, deal.name) if item.state == "queued"]
    for signed in (signed for signed in queued if isinstance(signed.message, Agreement)):
        contract = proposed_by(workspace, deal.name, signed.message)
        if contract and contract.venue == deal.venue:
            registry = registry_of(workspace, deal, sending=True, passphrase=passphrase)
            registry.publish(contract.version, workspace.content.put(contract.encrypted), signed.signatures)
    return open_agreement(workspace, deal.name)


class _Courier:
    def __init__(self, workspace: Workspace, delivery: Delivery, passphrase: Passphrase) -> None:
        self.workspace, self.delivery, self.passphrase = workspace, delivery, passphrase
        self.name = delivery.running.deal.name

    @property
    def running(self) -> Running:
        return self.delivery.running

    @property
    def registry(self) -> Registry:
        return registry_of(self.workspace, self.running.deal, sending=True, passphrase=self.passphrase)

    def reread(self) -> None:
        self.delivery.running = open_agreement(self.workspace, self.name, self.running)

    def mark(self, ids: list[Hex], state: outbox.State) -> None:
        with self.workspace.store.write() as db:
            outbox.mark(db, self.name, ids, state)

    def ready(self) -> Iterator[tuple[Hex, Message, tuple[Signature, ...]]]:
        """Each is judged when its turn comes, since an amendment before it changes what it needs."""
        with self.workspace.store.read() as db:
            items = outbox.open_items(db, self.name)
        for item in items:
            message, id_ = item.signed.message, item.signed.id
            if id_ in self.running.on_chain or isinstance(message, Agreement):
                continue
            if isinstance(message, Amendment) and item.state != "queued":
                continue
            need = needed_for(self.workspace, self.running, message)
            if need is None or not item.signed.valid_at(self.running.seconds):
                self.refuse(id_, _outdated())
            elif signatures := need.chosen(item.signed.valid_at(self.running.seconds)):
                yield id_, message, signatures

    def refuse(self, id_: Hex, refusal: Refused) -> None:
        self.delivery.refused[id_] = refusal
        self.mark([id_], "refused")

    def send_outbox(self) -> None:
        """Evidence goes in batches, and keeps its place among the other messages."""
        batch: dict[Hex, Submission] = {}
        for id_, message, signatures in self.ready():
            if isinstance(message, Evidence):
                contract = self.running.contract
                proven = contract.prove(self.running.id, contract.gates_by_leaf[message.gate])
                batch[id_] = Submission(proven, message.payload, signatures)
                continue
            self.submit(batch)
            self.mark([id_], "queued")
            try:
                if self.send(message, signatures) is None:
                    self.mark([id_], "final")  # its totals had been reached by other means
            except Refused as refusal:
                self.refuse(id_, refusal)
            self.reread()
        self.submit(batch)

    def submit(self, batch: dict[Hex, Submission]) -> None:
        if not batch:
            return
        self.mark(list(batch), "queued")
        for id_, result in zip(batch, self.registry.submit_many(list(batch.values())), strict=True):
            if isinstance(result, Refused):
                self.refuse(id_, result)
        batch.clear()
        self.reread()

    def send(self, message: Message, signatures: tuple[Signature, ...]) -> object:
        contract, agreement = self.running.contract, self.running.id
        assert not isinstance(message, Agreement | Evidence)
        if isinstance(message, Amendment):
            new = proposed_by(self.workspace, self.name, message)
            assert new is not None
            cid = self.workspace.content.put(new.encrypted)
            return self.registry.amend(
                agreement, contract.version, new.version, new.sealed.wiring.leaves, cid, signatures
            )
        escrow = contract.prove(agreement, contract.escrows[message.escrow][0])
        if isinstance(message, Postponement):
            return self.registry.postpone(escrow, signatures[0])
        if isinstance(message, Settlement):
            return self.registry.settle(contract.version, escrow, message, signatures)
        return self.registry.pay(escrow, message, signatures[0])

    def execute(self) -> None:
        tried = set()
        while due := [item for item in accounts.due(self.running.ledger, self.running.seconds) if item not in tried]:
            item, contract = due[0], self.running.contract
            tried.add(item)
            try:
                if isinstance(item, EscrowTerms):
                    self.registry.refund(contract.prove(self.running.id, item))
                else:
                    self.registry.execute(contract.prove(self.running.id, item))
            except Refused as refusal:
                self.delivery.problems.append(refusal.message)
            self.reread()

    def withdraw(self) -> None:
        """A payout is credited first, so that a recipient who cannot receive blocks nobody else."""
        payouts = [line.event for line in self.running.ledger.lines if isinstance(line.event, PaidOut)]
        legs = ((to, p.token) for p in payouts for to, amount in ((p.payee, p.paid), (p.payer, p.refunded)) if amount)
        for owner, token in dict.fromkeys(legs):
            if registry_of(self.workspace, self.running.deal).credit(owner, token):
                try:
                    self.delivery.withdrew |= self.registry.withdraw(owner, token) is not None
                except Refused as refusal:
                    self.delivery.problems.append(refusal.message)


def _outdated() -> Refused:
    return Refused(
        "outdated",
        "Its signatures expired, or the agreement was amended, before it reached the chain. Sign it again.",
        "在上链之前，其签名已过期，或协议已被修订。请重新签署。",
    )
