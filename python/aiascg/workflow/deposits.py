"""Funding an escrow."""

from aiascg.chain import Call
from aiascg.model.errors import ConflictError, InputError
from aiascg.model.history import Deposited
from aiascg.model.text import Text
from aiascg.workflow.agreement import registry_of
from aiascg.workflow.context import Workspace
from aiascg.workflow.escrow import Chosen, Sum, finish
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.signers import key_at, name_at, signer_for
from aiascg.workflow.unlocking import Passphrase, unlock
from aiascg.workspace import agreements


def _deposit_due(workspace: Workspace, chosen: Chosen, who: str, amount: Sum | None, reference: str) -> tuple[int, str]:
    """The units still to deposit, which are none on a second run, and the name of this order."""
    running, account, leaf = chosen.running, chosen.account, chosen.leaf
    chosen.only(signer_for(workspace, chosen.contract, who)[1], leaf.payer, Text("deposit", "存入托管款"))
    if amount is None:
        releases = (
            release.total for release in chosen.contract.sealed.wiring.leaves.releases if release.escrow == leaf
        )
        units, order = max(0, next(releases, leaf.cap) - account.deposited), ""
    else:
        units = chosen.units(amount)
        order = f"{leaf.number}/{units}/{reference}"
        with workspace.store.read() as db:
            before = agreements.deposited_before(db, running.deal.name, order)
        total = 0
        for event in (line.event for line in running.ledger.lines):
            if isinstance(event, Deposited) and event.escrow == leaf.number:
                if (total, event.amount) == (before, units):
                    return 0, order
                total += event.amount
    if units:
        _check_deposit(chosen, units)
    return units, order


def _check_deposit(chosen: Chosen, units: int) -> None:
    chosen.check_open()
    if chosen.running.is_copy:
        raise ConflictError(
            "chain-elsewhere",
            "A deposit is made on the chain itself, and this embedded chain is in another workspace. Make it there, or "
            "use a node that both sides reach.",
            "存款须直接在链上进行，而该内置链位于另一工作区。请在该工作区办理，或使用双方均可访问的节点。",
        )
    if units > (room := chosen.leaf.cap - chosen.account.balance - chosen.account.paid):
        most = chosen.spelt(max(room, 0))
        raise InputError("above-cap", f"The escrow takes at most {most.en} more.", f"该托管至多还可存入{most.zh}。")


def deposit(
    workspace: Workspace,
    name: str,
    party: str,
    *,
    amount: Sum | None = None,
    reference: str = "",
    escrow: str | None = None,
    passphrase: Passphrase = None,
) -> Outcome:
    """By default, what the escrow lacks of its fixed sum or its cap. Each amount and reference is deposited once."""
    chosen = Chosen(workspace, name, escrow)
    running, before = chosen.running, chosen.account.deposited
    units, order = _deposit_due(workspace, chosen, party, amount, reference)
    if not units:
        again = Text(" To deposit it once more, give a new --reference.", "如需再存入一笔，请给出新的 --reference。")
        again = again if order else Text("", "")
        said = Text(f"That is deposited already.{again.en}", f"该款项此前已存入。{again.zh}")
        return finish(workspace, running, passphrase, [said], changed=False)
    registry_of(workspace, running.deal).warm_up()
    key = unlock(
        workspace, key_at(workspace, chosen.leaf.payer, name_at(chosen.leaf.payer, chosen.contract)), passphrase
    )
    if order:
        with workspace.store.write() as db:
            agreements.note_deposit(db, name, order, before)
    registry_of(workspace, running.deal).deposit(chosen.proven, units, key.secret, before)
    return finish(workspace, running, passphrase, [], changed=True)


def prepare_deposit(
    workspace: Workspace,
    name: str,
    party: str,
    *,
    amount: Sum | None = None,
    reference: str = "",
    escrow: str | None = None,
) -> list[Call]:
    """The transactions for the payer's own wallet to send, in order; none if it is done. Call `execute` afterwards."""
    chosen = Chosen(workspace, name, escrow)
    units, order = _deposit_due(workspace, chosen, party, amount, reference)
    if not units:
        return []
    if order:
        with workspace.store.write() as db:
            agreements.note_deposit(db, name, order, chosen.account.deposited)
    return registry_of(workspace, chosen.running.deal).deposit_calls(chosen.proven, units, chosen.account.deposited)
