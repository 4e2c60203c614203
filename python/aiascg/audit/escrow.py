"""Replays every movement of escrow by the signed rules, and sets the payouts against what the engine says is owed."""

from collections import defaultdict
from decimal import Decimal

from aiascg import engine
from aiascg.audit.verdicts import at_entry
from aiascg.model import spelling
from aiascg.model.evm import Hex
from aiascg.model.expressions import Money
from aiascg.model.gates import EscrowTerms
from aiascg.model.history import (
    Account,
    Amended,
    Attested,
    Deposited,
    Event,
    HookCalled,
    PaidOut,
    Postponed,
    account_after,
    totals_paid,
)
from aiascg.model.statement import Statement
from aiascg.model.terms import Escrow
from aiascg.model.text import Text
from aiascg.sealing import constants
from aiascg.sealing.ledger import Ledger, Line
from aiascg.sealing.sealer import wording


def check_escrow(ledger: Ledger, statement: Statement) -> list[Text]:
    replay = _Replay()
    for line in ledger.lines:
        if not replay.allows(line):
            raise at_entry(line.entry.index, "is not what the signed terms of escrow allow", "不符合所签署的托管条款")
    payouts: dict[int, list[Line]] = defaultdict(list)
    for line in ledger.lines:
        if isinstance(line.event, PaidOut) and line.event.paid:
            payouts[line.event.escrow].append(line)
    return [_against_statement(ledger, statement, number, lines) for number, lines in payouts.items()]


class _Replay:
    def __init__(self) -> None:
        self._movements: list[Event] = []
        self._records: dict[Hex, tuple[int, int]] = {}  # each one's gate and time
        self._attested: set[int] = set()
        self._called: set[int] = set()

    def allows(self, line: Line) -> bool:
        match event := line.event:
            case Attested():
                assert line.record is not None
                self._records[line.record.id] = (event.gate, line.entry.time)
                self._attested.add(event.gate)
            case Amended():
                return event.message.totals_paid == totals_paid(self._movements)
            case HookCalled():
                return self._allows_hook(line, event)
            case Deposited() | PaidOut() | Postponed():
                named = event.message if isinstance(event, Postponed) else event
                leaf, _ = line.contract.escrows.get(named.escrow, (None, None))
                if leaf is None or leaf.token != named.token:
                    return False
                account = account_after(self._movements, leaf)
                self._movements.append(event)
                return self._allows_movement(line, event, leaf, account)
        return True

    def _allows_movement(
        self, line: Line, event: Deposited | PaidOut | Postponed, leaf: EscrowTerms, account: Account
    ) -> bool:
        is_open = line.entry.time <= account.stop
        if isinstance(event, Deposited):
            return (
                is_open and event.payer == leaf.payer and 0 < event.amount <= leaf.cap - account.balance - account.paid
            )
        if isinstance(event, Postponed):
            dates = (event.message.long_stop, event.message.postponed_stop)
            return is_open and not account.postponed and dates == (leaf.long_stop, leaf.postponed_stop)
        if not 0 < event.paid + event.refunded <= account.balance:
            return False
        if event.cause != "settlement" and (event.payee, event.payer) != (leaf.payee, leaf.payer):
            return False
        if event.message:
            signed = (
                max(event.message.total_paid - account.paid, 0),
                max(event.message.total_refunded - account.refunded, 0),
            )
            within_limits = not event.paid or (is_open and event.message.total_paid <= leaf.cap)
            return (event.paid, event.refunded) == signed and (within_limits or event.cause == "settlement")
        if event.cause == "long_stop":
            return not is_open and (event.paid, event.refunded) == (0, account.balance)
        gate, time = self._records.get(event.record or "", (None, 0))
        return time <= account.stop and any(
            (release.gate.number, release.escrow) == (gate, leaf)
            and (event.paid, event.refunded) == (min(release.total - account.paid, account.balance), 0)
            for release in line.contract.sealed.wiring.leaves.releases
        )

    def _allows_hook(self, line: Line, event: HookCalled) -> bool:
        is_first = event.hook not in self._called
        self._called.add(event.hook)
        return is_first and any(
            (hook.number, hook.target) == (event.hook, event.target)
            and (hook.gate is None or hook.gate.number in self._attested)
            and (hook.escrow is None or account_after(self._movements, hook.escrow).paid >= hook.paid)
            for hook in line.contract.sealed.wiring.leaves.hooks
        )


def _excess(statement: Statement, term: Escrow) -> Decimal:
    return sum(
        (row.overpaid.value for row in statement.norms if row.name == term.secures.id and row.overpaid), Decimal()
    )


def _against_statement(ledger: Ledger, statement: Statement, number: int, payouts: list[Line]) -> Text:
    contract = payouts[-1].contract
    term = contract.escrows[number][1]
    units = sum(line.event.paid for line in payouts if isinstance(line.event, PaidOut))
    total, debt = spelling.both(constants.from_units(units, term)), wording(contract.terms, term.secures.id)
    paid = Text(f"The escrow paid {total.en} towards “{debt.en}”", f"托管已就“{debt.zh}”支付{total.zh}")
    if not (excess := _excess(statement, term)):
        if any(row.name == term.secures.id and row.unpaid for row in statement.norms):
            return Text(f"{paid.en}, which is within what is owed.", f"{paid.zh}，未超出应付金额。")
        return Text(f"{paid.en}, although that debt has not arisen.", f"{paid.zh}，但该笔债务尚未产生。")
    for line in payouts:
        _check_was_owed(ledger, line, number)
    over = spelling.both(Money(excess, term.cap.currency))
    return Text(
        f"{paid.en}. {over.en} more than is owed has been paid, by choice or as later evidence showed.",
        f"{paid.zh}。现已多付{over.zh}，系出于自愿或由此后的证据所显示。",
    )


def _check_was_owed(ledger: Ledger, line: Line, number: int) -> None:
    """The payer, the arbiter and all parties may pay what they choose. A release or an oracle may pay only a debt."""
    event, contract = line.event, line.contract
    leaf, term = contract.escrows[number]
    assert isinstance(event, PaidOut)
    if any(signature.signer in (leaf.payer, leaf.arbiter) for signature in event.signatures):
        return
    known = [each.record for each in ledger.lines[: line.entry.index + 1] if each.record]
    if excess := _excess(engine.evaluate(contract.terms, known, line.entry.recorded, contract.zone), term):
        over = spelling.both(Money(excess, term.cap.currency))
        raise at_entry(
            line.entry.index, f"paid {over.en} more than was owed at the time", f"比当时应付的金额多付了{over.zh}"
        )
