"""All that reduces a debt: payments, shares of a payment that names no member, deductions and waivers of a part."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from aiascg.engine.clock import FOREVER
from aiascg.engine.entries import Entry
from aiascg.engine.series import Instance
from aiascg.engine.transfers import may_be_one, not_yet_counted, sum_of
from aiascg.engine.values import INHERITED, NEVER, NUMBER, TIME, ZERO, Value, later, pending
from aiascg.model.expressions import Money
from aiascg.model.rational import Fraction
from aiascg.model.terms import Deduct, Interest, Norm

if TYPE_CHECKING:
    from aiascg.engine.world import World

_ORDER = {"waiver": 0, "deduction": 1, "payment": 2}


class Credit(Struct, frozen=True, gc=False):
    """With no `amount` it is all that was outstanding. `against` is the other debt of a deduction."""

    at: int
    kind: Literal["payment", "deduction", "waiver"]
    amount: Fraction | None
    flags: int
    entry: Entry | None = None
    against: Instance | None = None


Shares = dict[Instance, list[Credit]]


def _merged(credits: list[Credit]) -> list[Credit]:
    """One side's "paid" and the other's "so much came" at about the same time are one payment, of the stated sum."""
    merged = {credit.entry: credit for credit in credits if credit.entry}
    for bare in [entry for entry in merged if entry.value is None]:
        if near := [entry for entry in merged if entry.value and may_be_one(entry, bare)]:
            stated, unstated = min(near, key=lambda entry: abs(entry.at - bare.at)), merged.pop(bare)
            if stated.claim.at is None and unstated.at < stated.at:
                merged[stated] = replace(merged[stated], at=unstated.at, flags=unstated.flags)
    return list(merged.values())


class Credits:
    def __init__(self, world: "World") -> None:
        self.world, self.contract, self.now = world, world.contract, world.now
        self.cells, self.series, self.norms = world.cells, world.series, world.norms

    def of(self, debt: Instance) -> list[Credit]:
        """In the order in which they are applied."""
        return self._with_others(debt, self._shared(debt))

    def _with_others(self, debt: Instance, shares: list[Credit]) -> list[Credit]:
        credits = self._direct(debt) + shares
        if debt.term.name in self.contract.set_off:
            credits += self.deductions().get(debt, ())
        if len(credits) > 1:
            credits.sort(key=lambda credit: (credit.at, _ORDER[credit.kind], credit.amount is None))
        return credits

    def _shared(self, debt: Instance) -> list[Credit]:
        name = debt.term.name
        if not (debt.member and "" in self.world.log.attested.get(name, ()) and self.contract.has_one_payer(name)):
            return []
        shares: Shares = {}
        return self.cells.solve(("shares", name), shares, self._shares, debt.term, shares).get(debt, [])

    def _direct(self, debt: Instance) -> list[Credit]:
        credits, bare = [], False
        for entry in debt.entries:
            credits.append(Credit(entry.at, "payment", sum_of(entry), self.norms.doubts(entry, debt), entry))
            bare |= entry.value is None
        if bare and len(credits) > 1:
            credits = _merged(credits)
        for entry in debt.waivers:
            if entry.value:
                credits.append(Credit(entry.at, "waiver", sum_of(entry), entry.flags, entry))
        return credits

    def _shares(self, term: Norm | Interest, shares: Shares) -> Shares:
        """A payment that names no member settles the oldest first. What is left over goes with the last."""
        debts = [debt for debt in self.series.instances(term) if self.norms.trigger(debt).kind != NEVER]
        entries = self.world.log.attested[term.name][""]
        if term.name not in self.contract.several:
            self._share_out(entries, debts, shares)
            return shares
        for party in self.contract.parties:
            own = [entry for entry in entries if entry.bearer == party]
            self._share_out(own, [debt for debt in debts if debt.bearer == party], shares)
        return shares

    def _share_out(self, entries: list[Entry], debts: list[Instance], shares: Shares) -> None:
        index, room = 0, self._room(debts[0]) if debts else None
        for entry, rest in not_yet_counted(entries, self._named(debts)) if debts else ():
            while rest:
                debt, cut = debts[index], self.norms.cutoff(debts[index])
                room = ZERO if cut and cut.at < entry.at else room
                following = None
                if room is not None and room < rest and self._pays_interest_first(debt):
                    room = self._taken(debt, shares.get(debt, []), Credit(entry.at, "payment", rest, 0, entry))
                if room is not None and room < rest and index + 1 < len(debts):
                    following = self._room(debts[index + 1])
                share = rest if room is None or following is None else room
                if share:
                    shares.setdefault(debt, []).append(Credit(entry.at, "payment", share, entry.flags, entry))
                rest -= share
                if following is not None:
                    index, room = index + 1, following
                elif room is not None:
                    room = max(ZERO, room - share)

    def _pays_interest_first(self, debt: Instance) -> bool:
        return self.contract.interest_first and debt.term.name in self.contract.interest_on

    def _taken(self, debt: Instance, earlier: list[Credit], payment: Credit) -> Fraction:
        """How much of a payment a debt and its interest take."""
        before, after = (
            self.world.accounts.after(debt, self._with_others(debt, shares))
            for shares in (earlier, [*earlier, payment])
        )
        return max(ZERO, (payment.amount or ZERO) - (after.overpaid - before.overpaid))

    def _named(self, debts: list[Instance]) -> list[tuple[Entry, Fraction]]:
        """The payments that name one of the debts. One with no sum is taken for all that the others leave of it."""
        found = []
        for debt in debts:
            sums = [sum_of(entry) for entry in debt.entries]
            rest = self.world.accounts.amount(debt).number - sum(filter(None, sums)) if None in sums else ZERO
            found += [(entry, amount or max(ZERO, rest)) for entry, amount in zip(debt.entries, sums, strict=True)]
        return found

    def _room(self, debt: Instance) -> Fraction | None:
        """What the payments and deductions that name a debt leave of it, if its sum is known."""
        amount = self.world.accounts.amount(debt)
        if amount.kind != NUMBER:
            return None
        credits = self._direct(debt) + (
            self.deductions().get(debt, []) if debt.term.name in self.contract.set_off else []
        )
        credits += self.world.accounts.with_debt(debt)
        if any(credit.amount is None for credit in credits):
            return ZERO
        return max(ZERO, amount.number - sum(credit.amount or ZERO for credit in credits))

    def automatic(self, instance: Instance, action: Deduct) -> Value:
        """A deduction that is a duty takes effect by itself, once both debts have arisen."""
        at = self.norms.opens(instance)
        for debts in self._opposed(instance, action):
            at = later(at, self.norms.trigger(debts[0]) if debts else pending(0))
        return at

    def _opposed(self, by: Instance, action: Deduct) -> tuple[list[Instance], list[Instance]]:
        """What is owed to whoever deducts, and what it owes."""
        scope = replace(by.scope, side=None)
        claims, debts = (self.series.named_by(ref.id, scope) for ref in (action.claim, action.debt))
        return (
            [claim for claim in claims if claim.payment and claim.recipient == by.bearer],
            [debt for debt in debts if debt.payment and debt.bearer == by.bearer],
        )

    def deductions(self) -> Shares:
        shares: Shares = {}
        return self.cells.solve("deductions", shares, self._deductions, shares)

    def _deductions(self, shares: Shares) -> Shares:
        """One at a time, in time order, since each may change the debts that the next one finds."""
        before = len(self.cells.known)
        uses: list[tuple[int, int, Entry | None, Instance, Deduct]] = []
        for norm, action in self.contract.deductions:
            if norm.modality == "obligation":
                for instance in self.series.instances(norm):
                    if (at := self.automatic(instance, action)).happened_by(self.now):
                        cut = self.norms.cutoff(instance)
                        uses += [(at.at, at.flags, None, instance, action)] if cut is None or at.at <= cut.at else []
            elif norm.modality != "prohibition" and norm.name in self.world.log.attested:
                for instance in self.series.instances(norm):
                    uses += [(entry.at, entry.flags, entry, instance, action) for entry in instance.entries]
        for at_time, flags, entry, instance, action in sorted(uses, key=lambda use: use[0]):
            if entry is None or not self.norms.fault_of(entry, instance, self.norms.cutoff(instance)):
                self._deduct(shares, at_time, flags, entry, instance, action)
                self.cells.revise("deductions", before)
        return shares

    def _deduct(self, shares: Shares, at: int, flags: int, entry: Entry | None, by: Instance, action: Deduct) -> None:
        """It counts as paid on both debts, as from the due date of the one it reduces if that came first."""
        limit = sum_of(entry) if entry else None
        claims, debts = self._opposed(by, action)
        for debt in debts:
            if not self._outstanding(debt, shares, at, at)[0]:
                continue
            due = self.world.deadlines.deadline(debt)
            effective = min(at, due.at) if due.kind == TIME else at
            horizon = at if entry else min(self.now, due.at if due.kind == TIME else FOREVER)
            while claims:
                owing, debt_sum = self._outstanding(debt, shares, effective, horizon)
                owed, claim_sum = self._outstanding(claims[0], shares, at, horizon)
                if not owing or limit == 0:
                    break
                amount = min(owing, owed, owed if limit is None else limit)
                if amount and debt_sum.unit == claim_sum.unit:
                    doubts = (flags | debt_sum.flags | claim_sum.flags) & INHERITED
                    for one, other in ((debt, claims[0]), (claims[0], debt)):
                        shares.setdefault(one, []).append(Credit(effective, "deduction", amount, doubts, entry, other))
                    limit = None if limit is None else limit - amount
                if amount == owed or debt_sum.unit != claim_sum.unit:
                    claims.pop(0)

    def _outstanding(self, debt: Instance, shares: Shares, before: int, horizon: int) -> tuple[Fraction, Value]:
        """What is left of a debt after the payments made before a time and all deductions so far, and its sum."""
        amount, cut = self.world.accounts.amount_until(debt, horizon), self.norms.cutoff(debt)
        if amount.kind != NUMBER or not self.norms.trigger(debt).happened_by(self.now) or (cut and cut.at < before):
            return ZERO, amount
        paid = self._direct(debt) + self._shared(debt)
        credits = [credit for credit in paid if credit.at < before] + shares.get(debt, [])
        if any(credit.amount is None for credit in credits):
            return ZERO, amount
        return max(ZERO, amount.number - sum(credit.amount or ZERO for credit in credits)), amount


def currency_of(entry: Entry | None) -> str | None:
    return entry.value.currency if entry and isinstance(entry.value, Money) else None
