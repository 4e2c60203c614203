"""What each escrow holds."""

from dataclasses import dataclass
from datetime import UTC, datetime

from aiascg.model import spelling
from aiascg.model.evm import Address
from aiascg.model.statement import Amount
from aiascg.model.text import Text
from aiascg.sealing import constants
from aiascg.sealing.accounts import accounts
from aiascg.sealing.sealer import wording
from aiascg.workflow import reporting
from aiascg.workflow.agreement import Running, open_agreement
from aiascg.workflow.context import Workspace
from aiascg.workflow.signers import name_at


@dataclass(frozen=True, slots=True)
class EscrowState:
    """`token` is None for the chain's own coin."""

    secures: Text
    payer: Text
    payee: Text
    token: Address | None
    cap: Amount
    deposited: Amount
    paid: Amount
    returned: Amount
    balance: Amount
    long_stop: datetime
    postponed: bool
    text: Text


def escrow_states(running: Running) -> tuple[EscrowState, ...]:
    contract, found = running.contract, []
    for number, account in accounts(running.ledger).items():
        leaf, term = contract.escrows[number]
        units = (leaf.cap, account.deposited, account.paid, account.refunded, account.balance)
        sums = [constants.from_units(each, term) for each in units]
        what, stop = wording(contract.terms, term.secures.id), reporting.when(contract, account.stop)
        cap, deposited, paid, returned, balance = map(spelling.both, sums)
        text = Text(
            f"The escrow for “{what.en}” holds {balance.en}: deposited {deposited.en} of {cap.en}, paid {paid.en}, "
            f"returned {returned.en}. Its long-stop date is {stop.en}.",
            f"“{what.zh}”的托管余额为{balance.zh}：上限{cap.zh}，已存入{deposited.zh}，已支付{paid.zh}，"
            f"已退还{returned.zh}。最后期限为{stop.zh}。",
        )
        people = (what, name_at(leaf.payer, contract), name_at(leaf.payee, contract))
        a, b, c, d, e = (Amount(each.value, each.currency) for each in sums)
        long_stop = contract.zone.local(datetime.fromtimestamp(account.stop, UTC))
        found.append(EscrowState(*people, term.token, a, b, c, d, e, long_stop, account.postponed, text))
    return tuple(found)


def escrow_balance(workspace: Workspace, name: str) -> tuple[EscrowState, ...]:
    return escrow_states(open_agreement(workspace, name))
