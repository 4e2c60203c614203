"""Signed movements out of an escrow: a computed payout, a refund, the arbiter's ruling, and a settlement by all."""

from dataclasses import dataclass
from typing import Any, Literal

from aiascg import engine
from aiascg.model.addresses import parse_address
from aiascg.model.errors import ConflictError, InputError
from aiascg.model.evidence import Claim
from aiascg.model.evm import Address
from aiascg.model.history import PaidOut
from aiascg.model.text import Text
from aiascg.model.typed_data import Payout, Settlement
from aiascg.sealing import constants, payloads
from aiascg.sealing.messages import needed
from aiascg.sealing.sealer import listing, wording
from aiascg.workflow.context import Workspace
from aiascg.workflow.escrow import Chosen, Sum, finish
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.requests import Plan, Request, prepare, sign_plan
from aiascg.workflow.signers import name_at, signer_for
from aiascg.workflow.unlocking import Passphrase

OWED: Literal["owed"] = "owed"
REST: Literal["rest"] = "rest"


@dataclass(frozen=True, slots=True, kw_only=True)
class Order:
    """`pay` goes to the payee and `refund` to the payer. "owed" is what is unpaid now, and "rest" all that is left.

    With `together`, all parties sign, the cap and the long-stop date do not bind, and `pay_to` and `refund_to` may
    name other addresses. Equal orders are carried out once, so a second one needs a new `reference`.
    """

    pay: Sum | None = None
    refund: Sum | None = None
    together: bool = False
    member: str = ""
    reference: str = ""
    escrow: str | None = None
    pay_to: Address | None = None
    refund_to: Address | None = None


class NothingToMoveError(ConflictError):
    """There is nothing to sign, as after an earlier run."""


def pay_out(workspace: Workspace, name: str, party: str, *, passphrase: Passphrase = None, **order: Any) -> Outcome:
    """The keywords are the fields of `Order`. With neither sum, it pays what is owed.

    The payer, the settlement oracle or the arbiter can pay; the payee or the arbiter can refund.
    """
    given = Order(**order)
    chosen = Chosen(workspace, name, given.escrow)
    try:
        plan = _plan(workspace, chosen, party, given)
    except NothingToMoveError as nothing:
        return finish(workspace, chosen.running, passphrase, [nothing.message], changed=False)
    return sign_plan(workspace, plan, passphrase)


def prepare_payout(workspace: Workspace, name: str, party: str, **order: Any) -> Request:
    """As `pay_out`, for a wallet."""
    given = Order(**order)
    return prepare(workspace, _plan(workspace, Chosen(workspace, name, given.escrow), party, given))


def _plan(workspace: Workspace, chosen: Chosen, who: str, order: Order) -> Plan:
    running, contract, leaf, account = chosen.running, chosen.contract, chosen.leaf, chosen.account
    party, address = signer_for(workspace, contract, who)
    pay = OWED if order.pay is None and order.refund is None else order.pay
    if (order.pay_to or order.refund_to) and not order.together:
        raise InputError(
            "no-authority",
            "Only all parties together can name another address.",
            "只有全体当事方共同才能指定其他地址。",
        )
    payee, payer = parse_address(order.pay_to or leaf.payee), parse_address(order.refund_to or leaf.payer)

    def message(total_paid: int, total_refunded: int, payload: bytes = b"") -> Payout:
        kind = Settlement if order.together else Payout
        return kind(running.id, leaf.number, leaf.token, payee, total_paid, payer, total_refunded, payload)

    _check_authority(chosen, address, message(pay is not None, order.refund is not None))
    member = _member(chosen, order.member)
    paid, refunded = _sums(chosen, pay, order.refund, member)
    # What names the order, so that a second run finds it. A sum that follows from the statement goes by its totals.
    named = [
        str(each) if given not in (OWED, REST) else given for each, given in ((paid, pay), (refunded, order.refund))
    ]
    place = f"@{account.paid}/{account.refunded}" if {pay, order.refund} <= {OWED, REST, None} else ""
    memo = Claim("", member=member, reference=order.reference.strip(), note="/".join(map(str, named)) + place)
    payload = payloads.encrypt_claim(contract.key(leaf.number), "", memo)
    signer = (wording(contract.terms, party), address, running.seconds)
    for done in (line.event.message for line in running.ledger.lines if isinstance(line.event, PaidOut)):
        if done and done == message(done.total_paid, done.total_refunded, payload):
            return Plan(running.deal, contract, done, *signer, on_chain=True, notes=() if place else (_AGAIN,))

    if not paid and not refunded:
        raise _nothing(chosen, pay)
    _check_sums(chosen, address, paid, refunded, member, together=order.together)
    totals = (account.paid + paid if paid else 0, account.refunded + refunded if refunded else 0)
    return Plan(running.deal, contract, message(*totals, payload), *signer)


_AGAIN = Text(
    "To move the same sum once more, give a new --reference.", "如需再次划转相同金额，请给出新的 --reference。"
)


def _check_authority(chosen: Chosen, address: Address, message: Payout) -> None:
    need = needed(message, chosen.contract)
    if need and address not in need.signers:
        who = name_at(address, chosen.contract)
        able = listing(
            [name_at(signer, chosen.contract) for signer in need.signers], " or " if need.count == 1 else " and "
        )
        raise InputError(
            "no-authority",
            f"{who.en} cannot sign that: nobody moves escrowed money to themselves on their own word. It is for "
            f"{able.en}.",
            f"{who.zh}无权签署该项划转：任何人不能仅凭己方之言取得托管款。应由{able.zh}签署。",
        )


def _member(chosen: Chosen, member: str) -> str:
    if not member:
        return ""
    running, contract = chosen.running, chosen.contract
    trial = Claim(chosen.term.secures.id, member=member, reference="escrow", value=chosen.term.cap)
    signers = (contract.party_at(chosen.leaf.payer) or "",)
    return engine.check_claim(contract.terms, trial, signers, running.ledger.records, running.now, contract.zone).member


def _owed(chosen: Chosen, member: str, *, settled: bool = False) -> int:
    """In units. With `settled`, only what rests on no provisional evidence."""
    norms = (norm for norm in chosen.running.statement().norms if norm.name == chosen.term.secures.id)
    debts = [
        norm.unpaid.value
        for norm in norms
        if norm.unpaid and norm.unpaid.currency == chosen.term.cap.currency and member in ("", norm.member)
        if norm.state in ("active", "breached") and not (settled and norm.provisional)
    ]
    return sum(constants.to_units(debt, chosen.term) or 0 for debt in debts)


def _sums(chosen: Chosen, pay: Sum | None, refund: Sum | None, member: str) -> tuple[int, int]:
    balance = chosen.account.balance
    refunded = chosen.units(refund) if refund not in (None, REST) and refund is not None else 0
    if pay in (OWED, REST):
        paid = max(0, min(balance - refunded, _owed(chosen, member) if pay == OWED else balance))
    else:
        paid = 0 if pay is None else chosen.units(pay)
    return paid, max(0, balance - paid) if refund == REST else refunded


def _nothing(chosen: Chosen, pay: Sum | None) -> ConflictError:
    what = wording(chosen.contract.terms, chosen.term.secures.id)
    if pay == OWED and not _owed(chosen, ""):
        return NothingToMoveError(
            "nothing-to-move", f"Nothing is owed now under “{what.en}”.", f"“{what.zh}”项下目前没有应付款项。"
        )
    kind = NothingToMoveError if chosen.account.deposited else ConflictError
    return kind("nothing-to-move", "The escrow holds nothing to move.", "托管中没有可划转的款项。")


def _check_sums(chosen: Chosen, address: Address, paid: int, refunded: int, member: str, *, together: bool) -> None:
    if paid + refunded > chosen.account.balance:
        wanted, held = chosen.spelt(paid + refunded), chosen.spelt(chosen.account.balance)
        raise InputError(
            "unfunded",
            f"The escrow holds {held.en}, which is less than {wanted.en}. Lower the sum, or deposit more.",
            f"托管余额为{held.zh}，不足{wanted.zh}。请减少金额，或补充存款。",
        )
    if paid and not together:
        chosen.check_open()
    if address == chosen.leaf.oracle != chosen.leaf.arbiter and paid > (settled := _owed(chosen, member, settled=True)):
        most = chosen.spelt(settled)
        raise ConflictError(
            "not-owed",
            f"A settlement oracle signs only what is owed on final evidence, which is {most.en}. Wait until it is "
            "final.",
            f"结算核验方只能签署依已确定的证据应付的金额，现为{most.zh}。请待证据确定后再办理。",
        )
