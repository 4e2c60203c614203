"""The value of an expression or a name."""

from collections.abc import Callable
from math import ceil, floor
from typing import TYPE_CHECKING, Any

from aiascg.engine import values
from aiascg.engine.arithmetic import calculate, compare, measure
from aiascg.engine.clock import BEGINNING, CLOSE, FOREVER, PASSING, SECONDS, tick
from aiascg.engine.series import Member, Scope
from aiascg.engine.values import (
    DATE,
    FAULT,
    INHERITED,
    NEVER,
    NOT_EVER,
    NUMBER,
    PAST_CALENDAR,
    PENDING,
    RISING,
    RUNNING,
    SUDDEN,
    TIME,
    UNKNOWN,
    Value,
    as_time,
    pending,
)
from aiascg.model import expressions as e
from aiascg.model.rational import Fraction
from aiascg.model.terms import Definition, Fact, Interest, ListSeries, Norm, PeriodSeries

if TYPE_CHECKING:
    from aiascg.engine.world import World


class Formulas:
    def __init__(self, world: "World") -> None:
        self.world, self.contract, self.clock, self.now = world, world.contract, world.clock, world.now
        self.cells, self.series = world.cells, world.series
        self._literals: dict[int, Value] = {}  # by the node's identity, which the terms keep alive
        self._lasting: dict[object, Value] = {}  # what no cycle can change
        self._rules: dict[type, Callable[[Any, Scope], Value]] = {
            **dict.fromkeys((e.Day, e.Moment, e.Money, e.Quantity, e.Number, e.Percent), self._literal),
            **dict.fromkeys((e.AnyParty, e.Quoted, e.ClauseRef), lambda node, scope: UNKNOWN),
            e.Never: lambda node, scope: NOT_EVER,
            e.Ref: self._ref,
            e.Binary: self._binary,
            e.Offset: self._offset,
            e.Periods: self._periods,
            e.Cases: self._cases,
            e.Aspect: lambda node, scope: world.aspects.aspect(node, scope),
            e.Aggregate: lambda node, scope: world.aspects.aggregate(node, scope),
            e.AsAt: lambda node, scope: world.aspects.as_at(node, scope),
        }

    def value(self, node: e.Expression, scope: Scope) -> Value:
        return self._rules[type(node)](node, scope)

    def time(self, node: e.Expression, scope: Scope) -> Value:
        return as_time(self._rules[type(node)](node, scope))

    def _literal(self, node: e.Value, scope: Scope) -> Value:
        found = self._literals.get(id(node))
        if found is None:
            try:
                if isinstance(node, e.Day):
                    found = Value(TIME, self.clock.close(node.value.toordinal()), DATE)
                elif isinstance(node, e.Moment):
                    moment = node.value if node.value.tzinfo else self.clock.zone.at_wall(node.value)
                    found = Value(TIME, (tick(moment) & ~3) + PASSING)
                    self.clock.opening(self.clock.day(found.at))
                else:
                    found = measure(node)
            except OverflowError:
                found = NOT_EVER
            self._literals[id(node)] = found
        return found

    def _ref(self, node: e.Ref, scope: Scope) -> Value:
        series = self.contract.series_of(node.id)
        if series is None:
            return self.named(node.id, None, scope)
        member = self.series.member_for(series, scope.member)
        return self.named(node.id, member, scope) if member else self.world.aspects.first(node.id, scope)

    def named(self, name: str, member: Member | None, scope: Scope) -> Value:
        """The value of a name for one member of its own series."""
        term = self.contract.named.get(name)
        if type(term) is Definition:
            scope = self.narrowed(name, member, scope)
            key = (name, scope)
            if name in self.contract.definitions.on_facts_alone:
                found = self._lasting.get(key)
                if found is None:
                    self._lasting[key] = UNKNOWN  # checked terms have no cycle of definitions
                    found = self._lasting[key] = self.value(term.value, scope)
                return found
            known: Value | None = self.cells.known.get(key)
            return known or self.cells.solve(key, UNKNOWN, self.value, term.value, scope)
        if type(term) is Fact:
            return self._fact(term, member)
        if bearing := self.contract.bearing.get(name):
            return self._event(bearing, member, scope)
        if member and type(term) is ListSeries:
            return self.named(member.target or "", member.parent, scope)
        if member and type(term) is PeriodSeries:
            return Value(TIME, member.start, member.flags)
        return UNKNOWN

    def _event(self, term: Norm | Interest, member: Member | None, scope: Scope) -> Value:
        """Where each party has the norm, a duty is performed when all have performed, and the rest when any acts."""
        instances = self.series.instances_at(term, member)
        if len(instances) == 1:
            return self.world.norms.event(instances[0])
        events = [self.world.norms.event(instance) for instance in self.series.sided(instances, scope)]
        by_all = isinstance(term, Norm) and term.modality == "obligation" and term.bearer == e.AnyParty("each")
        event = events[0] if events else NOT_EVER
        for other in events[1:]:
            event = values.later(event, other) if by_all else values.earlier(event, other, self.now)
        return event

    def narrowed(self, name: str, member: Member | None, scope: Scope) -> Scope:
        """Only as much of the scope as a definition depends on, so that it is worked out once."""
        rests, now = self.contract.definitions, self.now
        if name not in rests.scoped:
            return Scope(member, now, now)
        return Scope(
            member,
            scope.as_at if scope.as_at != now and name in rests.on_balances else now,
            scope.horizon if scope.horizon != now and name in rests.on_counts else now,
            scope.side if scope.side and name in rests.on_sides else None,
            scope.closes if name in rests.on_totals else FOREVER,
        )

    def _fact(self, fact: Fact, member: Member | None) -> Value:
        entry = self.world.log.fact(fact.name, member.key if member else "")
        if entry is None:
            return UNKNOWN
        if entry.value is None:
            return Value(TIME, entry.at, entry.flags | SUDDEN)
        return measure(entry.value, entry.at, entry.flags)

    def _binary(self, node: e.Binary, scope: Scope) -> Value:
        rules, op = self._rules, node.op
        left, right = rules[type(node.left)](node.left, scope), rules[type(node.right)](node.right, scope)
        if op == "earlier":
            return values.earlier(as_time(left), as_time(right), self.now)
        if op == "later":
            return values.later(as_time(left), as_time(right))
        if op == "without":
            return values.without(as_time(left), as_time(right), self.now)
        return calculate(op, left, right)

    def _offset(self, node: e.Offset, scope: Scope) -> Value:
        return self.shifted(self.time(node.anchor, scope), self.value(node.period, scope), node.direction == "after")

    def shifted(self, anchor: Value, period: Value, forwards: bool = True) -> Value:
        if anchor.kind == NEVER or period.kind == NEVER:
            return anchor if anchor.kind == NEVER else period
        flags, unit = (anchor.flags | period.flags) & INHERITED, period.sole_unit
        if period.kind == PENDING or period.flags & RUNNING or anchor.at in (BEGINNING, FOREVER):
            return pending(flags)
        if unit not in e.TIME_UNITS:
            return pending(flags | FAULT)
        try:
            at = self.clock.shift(anchor.at, period.number if forwards else -period.number, unit)
        except OverflowError:
            return values.never(BEGINNING, flags)
        if not period.number and anchor.at & 3 != CLOSE and unit in SECONDS:
            at = anchor.at
        if unit == "business_day" and self.clock.day(max(at, anchor.at)) > self.clock.last_known:
            flags |= PAST_CALENDAR
        if anchor.kind == PENDING and at > self.now:
            return pending(flags, at)
        return Value(TIME, at, flags | (DATE if at & 3 == CLOSE else 0))

    def span(self, node: e.Periods, scope: Scope) -> tuple[Value, int, int]:
        """The start of a count, the time that it runs to, and its flags."""
        start, end = self.time(node.start, scope), self.time(node.end, scope)
        flags, until = (start.flags | end.flags) & INHERITED, end.at
        foreseen = end.kind == TIME and not end.flags & SUDDEN
        if end.kind == PENDING or until == BEGINNING or (until > scope.horizon and not foreseen):
            flags, until = flags | RISING, scope.horizon
        return start, until, flags

    def _periods(self, node: e.Periods, scope: Scope) -> Value:
        period = self.value(node.period, scope)
        start, until, flags = self.span(node, scope)
        flags, unit = flags | period.flags & INHERITED, period.sole_unit
        if start.kind == NEVER:
            return Value(NUMBER, BEGINNING, flags & INHERITED)
        if start.kind == PENDING or period.kind == PENDING or start.at == BEGINNING:
            return pending(flags)
        if unit not in e.TIME_UNITS or period.number <= 0:
            return pending(flags | FAULT)
        number = self.clock.elapsed(start.at, until, unit) / period.number
        if node.part != "pro_rata":
            number = Fraction(ceil(number) if node.part == "full" else floor(number))
        if unit == "business_day" and self.clock.day(until) > self.clock.last_known:
            flags |= PAST_CALENDAR
        return Value(NUMBER, BEGINNING, flags, number)

    def holds(self, conditions: tuple[e.Compare, ...], scope: Scope) -> tuple[bool | None, int, int]:
        """Whether all hold (None while unknown), its flags, and when the measures behind that were taken."""
        verdict: bool | None = True
        flags, at = 0, BEGINNING
        for condition in conditions:
            left, right = self.value(condition.left, scope), self.value(condition.right, scope)
            holds, more = self._compare(condition.op, left, right)
            known = max((side.at for side in (left, right) if side.kind != PENDING), default=BEGINNING)
            if holds is False and not more & RUNNING:
                return False, more, min(known, self.now)
            verdict = None if holds is None or verdict is None else verdict and holds
            flags, at = flags | more, max(at, min(known, self.now))
        return verdict, flags, at

    def _compare(self, op: str, left: Value, right: Value) -> tuple[bool | None, int]:
        """An event that has not happened is later than any time that has passed."""
        if {left.kind, right.kind} == {TIME, PENDING} and min(left.at, right.at) < self.now:
            left, right = (Value(TIME, side.at, side.flags) for side in (left, right))
        return compare(op, left, right)

    def case(self, node: e.Cases, scope: Scope) -> tuple[e.Case | None, bool, int, int]:
        """The first case that holds, if any; whether that is known; its flags; and when it became known."""
        flags, at = 0, BEGINNING
        for case in node.cases:
            holds, more, known = self.holds(case.conditions, scope)
            flags, at = flags | more, max(at, known)
            if holds is not False:
                return case, holds is True, flags, at
        return None, True, flags, at

    def _cases(self, node: e.Cases, scope: Scope) -> Value:
        case, known, flags, at = self.case(node, scope)
        if not known:
            return pending(flags)
        value = self.value(case.value if case else node.otherwise, scope)
        if value.kind == NUMBER:
            return Value(NUMBER, max(at, value.at), value.flags | flags, value.number, value.unit)
        return pending(flags | value.flags) if flags & RUNNING else value.flagged(flags)
