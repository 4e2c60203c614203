"""Gathers one evaluation into a statement."""

from collections.abc import Iterator
from datetime import datetime
from threading import RLock
from typing import Literal

from aiascg.engine.authority import follows_from_terms
from aiascg.engine.clock import BEGINNING, FOREVER
from aiascg.engine.contract import clause_of
from aiascg.engine.deferred import Deferred
from aiascg.engine.positions import OWING, Positions
from aiascg.engine.reasons import Reasons
from aiascg.engine.series import Instance, Member, Scope
from aiascg.engine.standings import standings
from aiascg.engine.values import DISPUTED, DOUBTS, NEVER, NUMBER, PENDING, PERCENT, RUNNING, TIME, Value
from aiascg.engine.words import Words
from aiascg.engine.workings import Workings
from aiascg.engine.world import World
from aiascg.model import money
from aiascg.model.expressions import Binary
from aiascg.model.statement import NO_LABEL, Amount, Awaited, Figure, NormState, State, Statement, Upcoming
from aiascg.model.terms import Definition, Fact, Interest, Norm


class Report:
    def __init__(self, world: World) -> None:
        self.world, self.contract, self.clock, self.now = world, world.contract, world.clock, world.now
        self.norms, self.words = world.norms, Words(world.contract)
        self.workings = Workings(world, self.words)
        self.reasons = Reasons(world, self.words, self.workings)
        self.positions = Positions(self.contract, self.words)
        self.lock = RLock()
        self.upcoming: list[Upcoming] = []
        self.awaited: list[Awaited] = []

    def statement(self) -> Statement:
        norms: list[NormState] = []
        figures: list[Figure] = []
        for term in self.contract.terms.items:
            if type(term) is Norm or type(term) is Interest:
                clause = clause_of(term)
                norms += [self._row(one, clause) for one in self.world.series.instances(term) if self._is_shown(one)]
            elif type(term) is Definition or type(term) is Fact:
                figures += self._figures(term)
        evidence = standings(self.world)
        for record in evidence:
            if record.standing == "provisional" and record.final_at and record.claim:
                term = self.contract.named[record.claim.subject]
                self.upcoming.append(
                    Upcoming(
                        record.final_at,
                        "objection",
                        term.name,
                        record.claim.member,
                        NO_LABEL,
                        clause_of(term),
                        None,
                        record=record.id,
                    )
                )
        end = self.world.end()
        if end.kind != NEVER and self.now < end.at < FOREVER:
            clause = ", ".join(dict.fromkeys(map(clause_of, self.contract.ends)))
            self.upcoming.append(Upcoming(self.clock.moment(end.at), "end", "", "", NO_LABEL, clause, None))
        return Statement(
            self.clock.moment(self.now),
            tuple(norms),
            tuple(figures),
            self.positions.debts(),
            self.positions.totals(),
            tuple(
                sorted(
                    (item for item in self.upcoming if item.at >= self.clock.moment(self.now)), key=lambda item: item.at
                )
            ),
            tuple(self.awaited),
            evidence,
            self._moment(end) if end.happened_by(self.now) else None,
        )

    def _moment(self, time: Value) -> datetime | None:
        return self.clock.moment(time.at) if time.kind == TIME and time.at != BEGINNING else None

    def _is_ahead(self, member: Member | None) -> bool:
        """Whether it is a period that has not begun, of a series that may never reach it."""
        while member is not None and not member.periodic:
            member = member.parent
        return member is not None and member.start > self.now and not self.world.series.members(member.series).counted

    def _is_shown(self, instance: Instance) -> bool:
        if instance.entries or instance.waivers:
            return True
        if instance.norm is None:
            amount = self.world.accounts.amount(instance)
            return amount.kind != NUMBER or amount.number > 0 or bool(self.world.credits.of(instance))
        if not self._is_ahead(instance.member):
            return True
        paid = instance.payment and bool(self.world.accounts.account(instance).applied)
        return paid or self.norms.trigger(instance).happened_by(self.now)

    def _due(self, instance: Instance, event: Value, arisen: bool) -> Value:
        deadlines = self.world.deadlines
        due = deadlines.deadline(instance)
        if event.kind == TIME and self.contract.pauses:
            due = deadlines.worked_out(instance, event.at)[0]
        if due.kind == PENDING and due.at != FOREVER and arisen:
            return Value(TIME, due.at, due.flags)
        return due

    def _row(self, instance: Instance, clause: str) -> NormState:
        term, norms = instance.term, self.norms
        (state, flags), event, trigger = norms.state(instance), norms.event(instance), norms.trigger(instance)
        arisen = trigger.happened_by(self.now)
        due = self._due(instance, event, arisen) if trigger.kind != NEVER else trigger
        flags |= due.flags
        amount = unpaid = paid = overpaid = deducted = None
        accruing = False
        if instance.payment:
            account = self.world.accounts.account(instance)
            flags |= account.flags if trigger.kind != NEVER or account.applied else 0
            accruing = state in OWING and bool(account.amount.flags & RUNNING)
            ahead = state != "ended" and self._is_ahead(instance.member)
            self.positions.add(instance, account, state, bool(flags & DOUBTS), ahead)
            if currency := account.currency:
                sums = self.words.amount
                if account.amount.kind == NUMBER and (
                    (arisen and not (event.kind == NEVER and event.at < trigger.at and instance.norm))
                    or (state == "waiting" and not account.amount.flags & RUNNING)
                ):
                    amount = sums(account.amount.number - account.released, currency)
                    unpaid = sums(account.unpaid, currency) if state != "waiting" else None
                paid = sums(account.paid, currency) if amount or account.paid else None
                overpaid = sums(account.overpaid, currency) if account.overpaid else None
                deducted = sums(account.deducted, currency) if account.deducted else None
        flags &= DOUBTS
        label = self.words.label(instance.member)
        ensured = instance.norm is not None and follows_from_terms(instance.norm) and not instance.entries
        row = NormState(
            term.name,
            instance.key,
            clause,
            instance.norm.modality if instance.norm else "obligation",
            instance.bearer,
            instance.recipient,
            state,
            bool(flags),
            self._moment(due),
            self._moment(Value(TIME, norms.performed(instance, event))) if event.kind == TIME and not ensured else None,
            amount,
            unpaid,
            Deferred(self.lock, self.reasons.of, instance, state, flags, due),
            label,
            self._moment(trigger) if arisen else None,
            paid,
            overpaid,
            deducted,
            accruing,
            bool(flags & DISPUTED),
        )
        if event.kind == PENDING:
            self._look_ahead(instance, row, state, trigger.kind == TIME and not ensured, unpaid or amount)
        return row

    def _look_ahead(self, instance: Instance, row: NormState, state: State, sure: bool, amount: Amount | None) -> None:
        if not sure or row.modality == "prohibition":
            return
        duty = row.modality == "obligation"
        if row.due and state != "breached":
            kind: Literal["duty", "power"] = "duty" if duty else "power"
            self.upcoming.append(
                Upcoming(
                    row.due, kind, row.name, row.member, row.label, row.clause, row.bearer, amount, row.provisional
                )
            )
        if duty and state != "waiting":
            self._await(row.name, instance.member, row.clause)

    def _await(self, name: str, member: Member | None, clause: str) -> None:
        start, end = (member.start, member.end) if member else (BEGINNING, FOREVER)
        self.awaited.append(
            Awaited(
                name,
                member.key if member else "",
                self.words.label(member),
                clause,
                self.contract.attesters(name),
                self.clock.moment(start) if start != BEGINNING else None,
                self.clock.moment(end) if end != FOREVER else None,
            )
        )

    def _figures(self, term: Definition | Fact) -> Iterator[Figure]:
        clause, live = clause_of(term), not self.world.end().happened_by(self.now)
        if isinstance(term, Fact) and term.recurring and live:
            self._await(term.name, None, clause)
        for scope in self.world.series.scopes(self.contract.series_of(term.name)):
            member = scope.member
            if self._is_ahead(member):
                continue
            value = self.world.formulas.named(term.name, member, scope)
            if value.kind == NUMBER or (value.kind == TIME and value.at != BEGINNING):
                yield self._figure(term, scope, clause, value)
            elif value.kind == PENDING and isinstance(term, Fact):
                if member is None or member.start <= self.now:
                    self._await(term.name, member, clause)
            elif value.kind == PENDING and value.at != FOREVER and _deems(term):
                key, label, doubt = member.key if member else "", self.words.label(member), bool(value.flags & DOUBTS)
                at = self.clock.moment(value.at)
                self.upcoming.append(Upcoming(at, "deemed", term.name, key, label, clause, None, None, doubt))

    def _figure(self, term: Definition | Fact, scope: Scope, clause: str, value: Value) -> Figure:
        member, unit = scope.member, value.sole_unit
        amount = number = None
        if value.kind == NUMBER and unit and self.contract.is_currency(unit):
            amount = Amount(money.to_decimal(value.number, money.decimals(unit), 12), unit)
        elif value.kind == NUMBER:
            number = money.to_decimal(value.number, 2 if value.flags & PERCENT else 0, 12)
        return Figure(
            term.name,
            member.key if member else "",
            self.words.label(member),
            clause,
            self.words.value(value),
            self._moment(value),
            amount,
            number,
            bool(value.flags & DOUBTS),
            Deferred(self.lock, self.workings.lines, term.name, member, scope),
        )


def _deems(term: Definition | Fact) -> bool:
    return isinstance(term, Definition) and isinstance(term.value, Binary) and term.value.op == "without"
