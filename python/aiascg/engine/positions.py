"""Who owes whom what, and each party's totals."""

from collections import defaultdict

from aiascg.engine.accounts import Account
from aiascg.engine.contract import Contract
from aiascg.engine.series import Instance
from aiascg.engine.values import RUNNING, ZERO
from aiascg.engine.words import Words
from aiascg.model.rational import Fraction
from aiascg.model.statement import Debt, Position, State

Flow = tuple[str, str, str]  # from, to, currency
OWING = ("active", "breached", "suspended")


class Positions:
    def __init__(self, contract: Contract, words: Words) -> None:
        self.contract, self.words = contract, words
        self._moved: defaultdict[Flow, Fraction] = defaultdict(Fraction)
        self._owed: defaultdict[Flow, Fraction] = defaultdict(Fraction)
        self._overdue: defaultdict[Flow, Fraction] = defaultdict(Fraction)
        self._doubtful: set[Flow] = set()

    def add(self, debt: Instance, account: Account, state: State, provisional: bool, ahead: bool) -> None:
        """What was paid beyond a final sum is owed back, unless it is paid `ahead`, for periods still to come."""
        if account.currency is None or debt.recipient is None:
            return
        there, back = (debt.bearer, debt.recipient, account.currency), (debt.recipient, debt.bearer, account.currency)
        self._moved[there] += account.moved
        if not (account.unpaid or account.overpaid):
            return
        refund = ZERO if ahead or account.amount.flags & RUNNING else account.overpaid
        for flow, amount in ((there, account.unpaid if state in OWING else ZERO), (back, refund)):
            if amount:
                self._owed[flow] += amount
                self._doubtful.update([flow] if provisional else [])
        if state == "breached":
            self._overdue[there] += account.unpaid

    def debts(self) -> tuple[Debt, ...]:
        amount = self.words.amount
        return tuple(
            Debt(flow[0], flow[1], amount(owed, flow[2]), amount(self._overdue[flow], flow[2]), flow in self._doubtful)
            for flow, owed in self._owed.items()
        )

    def totals(self) -> tuple[Position, ...]:
        parties = dict.fromkeys((*self.contract.parties, *(party for flow in self._moved for party in flow[:2])))
        currencies = dict.fromkeys(flow[2] for flow in self._moved)
        return tuple(self._position(party, currency) for party in parties for currency in currencies)

    def _position(self, party: str, currency: str) -> Position:
        def total(flows: dict[Flow, Fraction], end: int) -> Fraction:
            return sum((sum_ for flow, sum_ in flows.items() if flow[end] == party and flow[2] == currency), ZERO)

        sums = (total(flows, end) for flows in (self._moved, self._owed) for end in (0, 1))
        return Position(party, currency, *(self.words.amount(number, currency).value for number in sums))
