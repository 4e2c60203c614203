"""An escrow's funds: choosing it, postponing its end, and executing what is due."""

from decimal import Decimal

from aiascg import engine
from aiascg.engine import authority
from aiascg.engine.contract import contract_of
from aiascg.engine.inputs import parse_value
from aiascg.model.errors import ConflictError, InputError, NotFoundError
from aiascg.model.evm import Address
from aiascg.model.expressions import Money
from aiascg.model.gates import EscrowTerms
from aiascg.model.history import Account
from aiascg.model.terms import Escrow
from aiascg.model.text import Text
from aiascg.model.typed_data import Postponement
from aiascg.sealing import constants
from aiascg.sealing.accounts import accounts
from aiascg.sealing.messages import message_id
from aiascg.sealing.sealer import listing, wording
from aiascg.workflow import reporting
from aiascg.workflow.agreement import Running, open_agreement
from aiascg.workflow.conclusion import tell_delivery
from aiascg.workflow.context import Workspace
from aiascg.workflow.delivery import deliver
from aiascg.workflow.escrow_view import escrow_states
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.requests import Plan, Request, prepare, sign_plan
from aiascg.workflow.signers import name_at, signer_for
from aiascg.workflow.unlocking import Passphrase

# As a person writes it, or a number in the escrow's currency.
Sum = str | Decimal | int


class Chosen:
    """One escrow of a running agreement. `escrow` is the clause or name of the payment that it secures."""

    def __init__(self, workspace: Workspace, name: str, escrow: str | None) -> None:
        self.running = open_agreement(workspace, name)
        self.contract = self.running.contract
        self.leaf, self.term = self._find(name, escrow)
        self.account: Account = accounts(self.running.ledger)[self.leaf.number]
        self.proven = self.contract.prove(self.running.id, self.leaf)

    def _find(self, name: str, escrow: str | None) -> tuple[EscrowTerms, Escrow]:
        terms, every = self.contract.terms, list(self.contract.escrows.values())
        if not every:
            raise NotFoundError(
                "no-escrow",
                f"The terms of “{name}” have no escrow. Pay by bank and record it with `aiascg evidence`, or "
                "amend them.",
                f"“{name}”的条款中没有托管。请通过银行付款并用 `aiascg evidence` 记录，或修订条款。",
            )
        secured = engine.find_subject(terms, escrow) if escrow else None
        if len(found := [pair for pair in every if secured in (None, pair[1].secures.id)]) == 1:
            return found[0]
        known = listing([wording(terms, term.secures.id) for _, term in every])
        raise InputError(
            "which-escrow",
            f"Say with --for which payment's escrow is meant: {known.en}.",
            f"请用 --for 指明是哪一笔款项的托管：{known.zh}。",
        )

    def units(self, amount: Sum) -> int:
        secured = self.contract.terms.named()[self.term.secures.id]
        assert isinstance(secured, authority.Subject)
        text = f"{amount:f}" if isinstance(amount, Decimal) else str(amount)
        value, currency = (
            parse_value(text, contract_of(self.contract.terms, self.contract.zone), secured),
            self.term.cap.currency,
        )
        units = (
            constants.to_units(value.value, self.term)
            if isinstance(value, Money) and value.currency == currency
            else None
        )
        if not units:
            raise InputError(
                "bad-amount",
                f"“{text}” is not a sum above zero in {currency} with at most {self.term.decimals} decimals. "
                "Correct it.",
                f"“{text}”不是大于零、小数不超过 {self.term.decimals} 位的 {currency} 金额。请更正。",
            )
        return units

    def spelt(self, units: int) -> Text:
        return reporting.sum_of(units, self.term)

    def only(self, address: Address, allowed: Address, action: Text) -> None:
        if address != allowed:
            who, other = name_at(allowed, self.contract), name_at(address, self.contract)
            raise InputError(
                "no-authority",
                f"Only {who.en} can {action.en}, and not {other.en}.",
                f"只有{who.zh}可以{action.zh}，{other.zh}无权办理。",
            )

    def check_open(self) -> None:
        if self.running.seconds > self.account.stop:
            day = reporting.when(self.contract, self.account.stop)
            raise ConflictError(
                "past-long-stop",
                f"The escrow's long-stop date, {day.en}, has passed. What it holds goes back to the payer "
                "(`aiascg escrow execute`), and the debt is to be paid another way.",
                f"托管的最后期限（{day.zh}）已过。余额应退还付款方（`aiascg escrow execute`），债务须另行清偿。",
            )


def execute(workspace: Workspace, name: str, *, passphrase: Passphrase = None) -> Outcome:
    """Anyone may: send the outbox, pay releases, return funds after the long-stop date, call hooks, and withdraw."""
    return finish(workspace, open_agreement(workspace, name), passphrase, [], changed=False)


def return_after_long_stop(
    workspace: Workspace, name: str, *, escrow: str | None = None, passphrase: Passphrase = None
) -> Outcome:
    """As `execute`, but refused while the long-stop date has not passed."""
    chosen = Chosen(workspace, name, escrow)
    if chosen.running.seconds <= chosen.account.stop:
        day = reporting.when(chosen.contract, chosen.account.stop)
        raise ConflictError(
            "before-long-stop",
            f"The funds go back by themselves only after {day.en}. Until then the payee or the arbiter must sign "
            "(--as).",
            f"托管款须在{day.zh}之后才自行退还。在此之前须由收款方或争议裁决人签署（--as）。",
        )
    return finish(workspace, chosen.running, passphrase, [], changed=False)


def finish(
    workspace: Workspace, running: Running, passphrase: Passphrase, report: list[Text], *, changed: bool
) -> Outcome:
    delivery = deliver(workspace, running.deal, passphrase)
    delivery.added = delivery.running.ledger.lines[len(running.ledger.lines) :]
    report += tell_delivery(delivery)
    if delivery.withdrew and not delivery.added:
        report.append(Text("What was credited has been sent to its owner.", "已入账的款项已转至其所有人。"))
    report = report or [Text("Nothing is due.", "没有到期待执行的事项。")]
    report += [state.text for state in escrow_states(delivery.running)]
    changed = changed or bool(delivery.added) or delivery.withdrew
    return Outcome(running.deal.name, "recorded", changed, tuple(report), running.id)


def postpone(
    workspace: Workspace, name: str, party: str, *, escrow: str | None = None, passphrase: Passphrase = None
) -> Outcome:
    """The payee moves the long-stop date by the signed period, once."""
    return sign_plan(workspace, _postponement(workspace, name, party, escrow), passphrase)


def prepare_postponement(workspace: Workspace, name: str, party: str, *, escrow: str | None = None) -> Request:
    return prepare(workspace, _postponement(workspace, name, party, escrow))


def _postponement(workspace: Workspace, name: str, who: str, escrow: str | None) -> Plan:
    chosen = Chosen(workspace, name, escrow)
    running, leaf = chosen.running, chosen.leaf
    chosen.only(
        signer_for(workspace, chosen.contract, who)[1], leaf.payee, Text("postpone the long-stop date", "推迟最后期限")
    )
    message = Postponement(running.id, leaf.number, leaf.token, leaf.long_stop, leaf.postponed_stop)
    if not (on_chain := message_id(message) in running.on_chain):
        chosen.check_open()
    return Plan(
        running.deal,
        chosen.contract,
        message,
        name_at(leaf.payee, chosen.contract),
        leaf.payee,
        running.seconds,
        on_chain,
    )
