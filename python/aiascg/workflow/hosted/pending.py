"""What takes every party's signature and has only some: a settlement of an escrow, or a joint ruling."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from aiascg.model.errors import NotFoundError
from aiascg.model.evm import Hex
from aiascg.model.text import Text
from aiascg.model.typed_data import Evidence, Settlement
from aiascg.sealing.accounts import accounts
from aiascg.sealing.messages import Message, needed
from aiascg.sealing.sealer import listing, wording
from aiascg.workflow import reporting
from aiascg.workflow.agreement import Running, open_agreement
from aiascg.workflow.attachments import claim_in
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.seats import Seat
from aiascg.workflow.requests import Plan, Request, prepare
from aiascg.workflow.signers import name_at
from aiascg.workspace import outbox

Kind = Literal["Evidence", "Settlement"]


@dataclass(frozen=True, slots=True)
class Pending:
    """`kind` is the type of its typed data. `awaiting` are the ids of the parties that have yet to sign."""

    id: Hex
    kind: Kind
    text: Text
    awaiting: tuple[str, ...]


def pending(workspace: Workspace, running: Running) -> list[Pending]:
    return [found for found, _ in _open(workspace, running)]


def prepare_joining(workspace: Workspace, seat: Seat, id_: Hex) -> Request:
    running, party = open_agreement(workspace, seat.contract), seat.own_party()
    contract = running.contract
    for found, message in _open(workspace, running):
        if found.id == id_ and party in found.awaiting:
            signer = wording(contract.terms, party), contract.addresses[party]
            return prepare(workspace, Plan(running.deal, contract, message, *signer, running.seconds))
    raise NotFoundError(
        "no-such-proposal",
        "This no longer awaits your side's signature. Load the page again.",
        "该事项已无须贵方签署。请重新加载页面。",
    )


def _open(workspace: Workspace, running: Running) -> Iterator[tuple[Pending, Message]]:
    with workspace.store.read() as db:
        items = [item.signed for item in outbox.open_items(db, running.deal.name)]
    contract = running.contract
    for signed in (each for each in items if each.id not in running.on_chain):
        message, signatures = signed.message, signed.valid_at(running.seconds)
        if not isinstance(message, Evidence | Settlement) or not signatures:
            continue
        if (need := needed(message, contract)) is None or not (missing := need.missing(signatures)):
            continue
        what = _ruling(running, message) if isinstance(message, Evidence) else _settlement(running, message)
        if what:
            who = listing([name_at(each.signer, contract) for each in signatures])
            text = Text(f"Proposed by {who.en}: {what.en}", f"{who.zh}提议：{what.zh}")
            awaiting = tuple(filter(None, map(contract.party_at, missing)))
            kind: Kind = "Evidence" if isinstance(message, Evidence) else "Settlement"
            yield Pending(signed.id, kind, text, awaiting), message


def _ruling(running: Running, message: Evidence) -> Text | None:
    """Attesters of a fact are not shown each other's word, for each must speak from its own knowledge."""
    claim = claim_in(running.contract, message)
    disputed = {record.id for record in running.statement().evidence if record.standing == "disputed"}
    if claim is None or claim.kind != "rule" or claim.target not in disputed:
        return None
    record = reporting.tell(running.on_chain[claim.target])
    verb = Text("uphold", "维持") if claim.upheld else Text("strike out", "撤销")
    return Text(f"to {verb.en} this record. {record.en}", f"{verb.zh}以下记录。{record.zh}")


def _settlement(running: Running, message: Settlement) -> Text | None:
    """It signs totals, so what it would move is what they are above the account's."""
    contract, account = running.contract, accounts(running.ledger)[message.escrow]
    paid, refunded = max(0, message.total_paid - account.paid), max(0, message.total_refunded - account.refunded)
    if not 0 < paid + refunded <= account.balance:
        return None
    term = contract.escrows[message.escrow][1]
    moves = [
        (reporting.sum_of(units, term), name_at(address, contract))
        for units, address in ((paid, message.payee), (refunded, message.payer))
        if units
    ]
    sums = listing([Text(f"{sum_.en} to {who.en}", f"向{who.zh}支付{sum_.zh}") for sum_, who in moves], " and ", "，")
    secured = wording(contract.terms, term.secures.id)
    return Text(f"to pay {sums.en} out of the escrow for “{secured.en}”.", f"从“{secured.zh}”的托管资金中{sums.zh}。")
