"""Each debt's account: its sum, what was applied to it and when, and the interest that it bore."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from aiascg.engine.cells import cell
from aiascg.engine.clock import BEGINNING, FOREVER
from aiascg.engine.credits import Credit, currency_of
from aiascg.engine.series import Instance, Scope
from aiascg.engine.values import (
    FAULT,
    INHERITED,
    NEVER,
    NUMBER,
    PENDING,
    RISING,
    RUNNING,
    SUDDEN,
    TIME,
    UNKNOWN,
    ZERO,
    Value,
    never,
    pending,
)
from aiascg.model.expressions import TIME_UNITS
from aiascg.model.rational import Fraction, exactly
from aiascg.model.terms import Interest, Pay

if TYPE_CHECKING:
    from aiascg.engine.world import World


class Applied(Struct, frozen=True, gc=False):
    """`whole` is the credit's sum, and `part` what of it went to this account. `so_far` counts all parts paid."""

    credit: Credit
    whole: Fraction
    part: Fraction
    so_far: Fraction


class Accrual(Struct, eq=False, gc=False):
    """Interest on one debt. Each span is a balance, with the times between which it was overdue."""

    instance: Instance
    term: Interest
    rate: Value
    cap: Value | None
    start: int
    spans: list[tuple[Fraction, int, int]] = []
    exact: Fraction = ZERO
    elapsed: Fraction = ZERO
    credits: list[Credit] = []  # its part of payments on the debt
    taken: Fraction = ZERO
    running: bool = False


class Account(Struct, gc=False):
    """`amount` is `paid` plus `released` plus `unpaid`. `moved` is the money that came under this name."""

    amount: Value = UNKNOWN
    settled: Value = UNKNOWN
    currency: str | None = None
    paid: Fraction = ZERO
    deducted: Fraction = ZERO  # of `paid`
    released: Fraction = ZERO
    unpaid: Fraction = ZERO
    overpaid: Fraction = ZERO
    moved: Fraction = ZERO
    flags: int = 0
    applied: list[Applied] = []
    accruals: Sequence[Accrual] = ()
    foreign: Sequence[Credit] = ()  # in another currency, and so not counted


class Accounts:
    def __init__(self, world: "World") -> None:
        self.world, self.contract, self.clock, self.now = world, world.contract, world.clock, world.now
        self.cells, self.series, self.formulas, self.norms = world.cells, world.series, world.formulas, world.norms

    def scope_of(self, debt: Instance, horizon: int) -> Scope:
        """Sums paid and unpaid are as they stood when the norm arose. So are open totals, if it has a deadline."""
        norm, trigger = debt.norm, self.norms.trigger(debt)
        as_at, closes = self.now, FOREVER
        if norm is not None and norm.upon and trigger.happened_by(self.now):
            as_at, closes = trigger.at, trigger.at if norm.by or norm.within else FOREVER
        elif norm is not None and norm.by and self.contract.accrues(norm):
            due = self.world.deadlines.stated(debt)
            closes = due.at if due.kind == TIME else FOREVER
        return Scope(debt.member, as_at, horizon, debt.scope.side, closes)

    @cell
    def amount(self, debt: Instance) -> Value:
        """The sum as it is payable: rounded, never below zero, and no longer growing once the debt is cut short."""
        cut = self.norms.cutoff(debt)
        interest = debt.norm is None
        amount = self._interest_sum(debt) if interest else self._amount(debt, cut.at if cut else self.now)
        if cut and amount.flags & RUNNING:
            return Value(amount.kind, amount.at, amount.flags & ~RUNNING, amount.number, amount.unit)
        return amount

    def amount_until(self, debt: Instance, horizon: int) -> Value:
        cut = self.norms.cutoff(debt)
        if horizon >= (cut.at if cut else self.now) or not self.contract.accrues(debt.term):
            return self.amount(debt)
        if debt.norm is None:
            whole = self.amount(debt)
            return Value(whole.kind, whole.at, whole.flags, self._accrued_by(debt, horizon), whole.unit)
        return self.cells.solve(("amount", debt, horizon), UNKNOWN, self._amount, debt, horizon)

    def exact(self, debt: Instance, horizon: int) -> Value:
        action = debt.norm.action if debt.norm else None
        return self.formulas.value(action.amount, self.scope_of(debt, horizon)) if isinstance(action, Pay) else UNKNOWN

    def _amount(self, debt: Instance, horizon: int) -> Value:
        value = self.exact(debt, horizon)
        if value.kind == PENDING:
            return value
        currency = value.sole_unit
        if value.kind == NEVER or (value.kind == NUMBER and not value.unit and not value.number):
            currency = next(iter(self.contract.currencies(debt.term.name)), None)
        if currency not in self.contract.currencies(debt.term.name) or currency is None:
            return pending(value.flags | FAULT)
        number = self.contract.payable(value.number, currency) if value.number.numerator > 0 else ZERO
        return Value(NUMBER, BEGINNING, value.flags & (INHERITED | RUNNING), number, ((currency, 1),))

    def account(self, debt: Instance) -> Account:
        if debt.norm is None:
            return self.interest(debt)
        known: Account | None = self.cells.known.get(("account", debt))
        return known or self.cells.solve(("account", debt), Account(), self._account, debt)

    def _account(self, debt: Instance) -> Account:
        return self.after(debt, self.world.credits.of(debt))

    def after(self, debt: Instance, credits: list[Credit]) -> Account:
        """A debt's account, if these are all that reduce it."""
        trigger, cut = self.norms.trigger(debt), self.norms.cutoff(debt)
        amount = self.amount(debt) if trigger.kind != NEVER else trigger
        account = self._opened(debt, amount)
        credits = self._in_currency(debt, credits, account)
        if amount.kind == PENDING and cut is None:
            for credit in credits:
                self._apply(account, credit, credit.amount or ZERO, credit.amount or ZERO)
            account.settled = pending(account.flags)
            return account
        left, end = amount.number, cut.at if cut else self.now
        done = BEGINNING if amount.kind == NUMBER and not left else None
        accruals = account.accruals = self._accruals(debt, trigger)
        for credit in credits:
            if accruals and left:
                self._accrue(accruals, left, credit.at if credit.at < end else end)
            room = left if credit.at <= end else ZERO
            whole = credit.amount
            if whole is None:
                whole = min(room, max(ZERO, self.amount_until(debt, credit.at).number - amount.number + left))
            rest = whole
            if accruals and self.contract.interest_first and credit.kind == "payment" and credit.amount:
                rest = self._to_interest(account, credit, rest)
            part = rest if rest < room else room
            self._apply(account, credit, whole, part)
            left -= part
            if part and not left:
                done = credit.at
            if rest != part and credit.kind != "waiver":
                account.overpaid += self._to_interest(account, credit, rest - part)
        if accruals and left:
            self._accrue(accruals, left, end)
        for accrual in accruals:
            accrual.running = cut is None and bool(left or amount.flags & RUNNING)
        self._close(account, left, done, cut is not None)
        return account

    def _opened(self, debt: Instance, amount: Value) -> Account:
        currency = amount.sole_unit or next(iter(self.contract.currencies(debt.term.name)), None)
        return Account(amount, currency=currency, flags=amount.flags & INHERITED)

    def _in_currency(self, debt: Instance, credits: list[Credit], account: Account) -> list[Credit]:
        if len(self.contract.currencies(debt.term.name)) < 2:
            return credits
        account.foreign = [credit for credit in credits if currency_of(credit.entry) not in (None, account.currency)]
        return [credit for credit in credits if credit not in account.foreign] if account.foreign else credits

    def _apply(self, account: Account, credit: Credit, whole: Fraction, part: Fraction) -> None:
        if credit.kind == "waiver":
            account.released += part
        else:
            account.paid += part
        if credit.kind == "deduction":
            account.deducted += part
        elif credit.kind == "payment" and credit.against is None:
            account.moved += whole
        # What comes after a debt is settled cannot unsettle it.
        account.flags |= credit.flags if part or account.amount.kind == PENDING else 0
        account.applied.append(Applied(credit, whole, part, account.paid))

    def _close(self, account: Account, left: Fraction, done: int | None, cut: bool) -> None:
        if cut:
            account.released += left
        else:
            account.unpaid = left
        if done is None or account.amount.flags & RUNNING:
            account.settled = pending(account.flags)
        else:
            account.settled = Value(TIME, done, account.flags | SUDDEN)

    def _accruals(self, debt: Instance, trigger: Value) -> Sequence[Accrual]:
        terms = self.contract.interest_on.get(debt.term.name)
        if not terms or not trigger.happened_by(self.now):
            return ()
        due = self.world.deadlines.deadline(debt)
        if not due.happened_by(self.now):
            return ()
        found = []
        for term in terms:
            links: dict[Instance, Instance] = self.cells.solve(("interest on", term.name), {}, self._links, term)
            if (instance := links.get(debt)) and term.period.unit in TIME_UNITS and term.period.value > 0:
                cap = self.formulas.value(term.cap, instance.scope) if term.cap else None
                rate = self.formulas.value(term.rate, instance.scope)
                found.append(Accrual(instance, term, rate, cap, max(due.at, trigger.at)))
        return found

    def _links(self, term: Interest) -> dict[Instance, Instance]:
        return {debt: one for one in self.series.instances(term) for debt in self.series.debts_under(one)}

    def _accrue(self, accruals: Sequence[Accrual], balance: Fraction, until: int) -> None:
        for accrual in accruals:
            period, end = accrual.term.period, until
            for waiver in accrual.instance.waivers:
                end = end if waiver.value else min(end, waiver.at)
            if end <= accrual.start:
                continue
            elapsed = self.clock.elapsed(accrual.start, end, period.unit)
            if elapsed > accrual.elapsed:
                accrual.spans.append((balance, accrual.spans[-1][2] if accrual.spans else accrual.start, end))
                base = 1 if accrual.rate.unit else balance
                accrual.exact += base * accrual.rate.number * (elapsed - accrual.elapsed) / exactly(period.value)
                accrual.elapsed = elapsed

    def accrued(self, accrual: Accrual, currency: str | None, debt_sum: Fraction) -> tuple[Fraction, bool]:
        """The interest so far as it is payable, and whether it has reached its cap. A bare rate caps by the debt."""
        number, cap = accrual.exact if accrual.exact.numerator > 0 else ZERO, accrual.cap
        limit = None if cap is None or cap.kind != NUMBER else cap.number if cap.unit else cap.number * debt_sum
        capped = limit is not None and number >= limit
        return self.contract.payable(limit if capped and limit is not None else number, currency or ""), capped

    def _to_interest(self, account: Account, credit: Credit, rest: Fraction) -> Fraction:
        """Pays what interest has accrued and is not paid under its own name, and gives what is left."""
        for accrual in account.accruals:
            if not accrual.exact:
                continue
            own = [entry for entry in (*accrual.instance.entries, *accrual.instance.waivers) if entry.at <= credit.at]
            if any(entry.value is None for entry in own):
                continue
            owed = self.accrued(accrual, account.currency, account.amount.number)[0] - accrual.taken
            part = min(rest, owed - sum(exactly(entry.value.value) for entry in own if entry.value))
            if part > 0:
                accrual.credits.append(replace(credit, amount=part, against=accrual.instance))
                accrual.taken, rest = accrual.taken + part, rest - part
        return rest

    def interest(self, instance: Instance) -> Account:
        return self.cells.solve(("account", instance), Account(), self._interest, instance)

    def sources(self, instance: Instance) -> list[tuple[Instance, Account, Accrual | None]]:
        """The debts that an instance of interest is on."""
        found = []
        for debt in self.series.debts_under(instance):
            account = self.account(debt)
            own = [accrual for accrual in account.accruals if accrual.instance is instance]
            found.append((debt, account, own[0] if own else None))
        return found

    def with_debt(self, instance: Instance) -> list[Credit]:
        """What payments on the debt itself have paid of its interest."""
        return [credit for _, _, accrual in self.sources(instance) if accrual for credit in accrual.credits]

    def _interest_sum(self, instance: Instance) -> Value:
        total, flags, currency = ZERO, 0, None
        for debt, source, accrual in self.sources(instance):
            currency, breach = source.currency, self.norms.breach(debt)
            if accrual is None:
                flags |= 0 if breach.kind == NEVER else RISING
                continue
            number, capped = self.accrued(accrual, currency, source.amount.number)
            total += number
            flags |= (source.flags | accrual.rate.flags | breach.flags) & INHERITED
            flags |= RISING if accrual.running and not capped else 0
            if accrual.spans and PENDING in (accrual.rate.kind, accrual.cap.kind if accrual.cap else NUMBER):
                return pending(flags)
        return Value(NUMBER, BEGINNING, flags, total, ((currency, 1),) if currency else ())

    def _interest(self, instance: Instance) -> Account:
        amount, cut = self.amount(instance), self.norms.cutoff(instance)
        account, left, done = self._opened(instance, amount), amount.number, None
        credits = self._in_currency(instance, self.world.credits.of(instance), account) + self.with_debt(instance)
        for credit in sorted(credits, key=lambda credit: credit.at):
            whole = credit.amount
            if whole is None:
                whole = max(ZERO, self._accrued_by(instance, credit.at) - account.paid - account.released)
            part = min(whole, left) if amount.kind == NUMBER else whole
            self._apply(account, credit, whole, part)
            account.overpaid += whole - part if credit.kind != "waiver" else ZERO
            if part and amount.kind == NUMBER and not (left := left - part):
                done = credit.at
        self._close(account, left, done, cut is not None)
        if account.settled.kind != TIME and amount.kind == NUMBER and (cut or not (left or amount.flags & RUNNING)):
            account.settled = never(cut.at if cut else BEGINNING, account.flags)
        return account

    def _accrued_by(self, instance: Instance, at: int) -> Fraction:
        total = ZERO
        for _, source, accrual in self.sources(instance):
            if accrual is not None:
                then = Accrual(instance, accrual.term, accrual.rate, accrual.cap, accrual.start)
                for balance, _, end in accrual.spans:
                    self._accrue([then], balance, min(end, at))
                total += self.accrued(then, source.currency, source.amount.number)[0]
        return total

    def _sum(self, number: Fraction, account: Account, flags: int) -> Value:
        return Value(NUMBER, BEGINNING, flags, number, ((account.currency, 1),) if account.currency else ())

    def paid(self, debt: Instance, at: int) -> Value:
        account = self.account(debt)
        count = bisect_right(account.applied, at, key=lambda applied: applied.credit.at)
        return self._sum(account.applied[count - 1].so_far if count else ZERO, account, account.flags)

    def unpaid(self, debt: Instance, at: int) -> Value:
        """What was left at a time. A debt that another norm took the place of keeps what was left of it then."""
        account, cut, trigger = self.account(debt), self.norms.cutoff(debt), self.norms.trigger(debt)
        conditional = debt.norm is not None and debt.norm.upon is not None
        if (conditional and not trigger.happened_by(at)) or (
            cut and cut.cause in ("waived", "unless") and cut.at <= at
        ):
            return self._sum(ZERO, account, trigger.flags & INHERITED)
        amount = self.amount_until(debt, at)
        if amount.kind != NUMBER:
            return amount
        left = amount.number - sum(applied.part for applied in account.applied if applied.credit.at <= at)
        flags = account.flags | amount.flags & (INHERITED if at < self.now else INHERITED | RUNNING)
        return self._sum(max(ZERO, left), account, flags)

    def arisen(self, debt: Instance) -> Value:
        """The sum of a debt that has arisen, less what was released of it."""
        trigger, account = self.norms.trigger(debt), self.account(debt)
        if not trigger.happened_by(self.now):
            return trigger if trigger.kind == NEVER else pending(trigger.flags)
        if account.amount.kind != NUMBER:
            return account.amount
        return self._sum(account.amount.number - account.released, account, account.amount.flags)
