"""What can be asked about a name: its breach, deadline, balance or bounds, and its values across a series."""

from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING

from msgspec import Struct, field
from msgspec.structs import replace

from aiascg.engine.arithmetic import calculate
from aiascg.engine.clock import BEGINNING, CLOSE, FOREVER, OPENING
from aiascg.engine.series import Member, Scope
from aiascg.engine.values import (
    ALWAYS,
    INHERITED,
    NEVER,
    NOT_EVER,
    NUMBER,
    PENDING,
    RISING,
    RUNNING,
    SUDDEN,
    TIME,
    UNKNOWN,
    Value,
    as_time,
    earlier,
    later,
    pending,
)
from aiascg.model.expressions import Aggregate, AsAt, Aspect
from aiascg.model.rational import Fraction
from aiascg.model.terms import Fact, Interest, Norm, PeriodSeries

if TYPE_CHECKING:
    from aiascg.engine.world import World

NOTHING, SINGLE = Value(NUMBER, BEGINNING), Value(NUMBER, BEGINNING, 0, Fraction(1))


class Tally(Struct):
    """A series' values in time order, with running totals, so that any span of it is added up in a few steps."""

    times: list[int] = []
    totals: list[Value] = field(default_factory=lambda: [NOTHING])
    counted: list[int] = []  # the places of the values that add something
    addends: list[tuple[Member | None, Value]] = []
    flagged: dict[int, list[int]] = {}  # the times of the values that bear each flag


class Aspects:
    def __init__(self, world: "World") -> None:
        self.world, self.contract, self.clock, self.now = world, world.contract, world.clock, world.now
        self.cells, self.series, self.formulas = world.cells, world.series, world.formulas

    def aspect(self, node: Aspect, scope: Scope) -> Value:
        kind, name = node.kind, node.of.id
        if kind == "first":
            return self.first(name, scope)
        if kind == "previous":
            return self._previous(name, scope)
        if kind == "end_of_day":
            time = self.formulas.time(node.of, scope)
            if time.kind == NEVER or time.at in (BEGINNING, FOREVER):
                return time
            return Value(time.kind, self.clock.close(self.clock.day(time.at)), time.flags & (INHERITED | SUDDEN))
        if kind in ("start", "end", "length"):
            start, end = self.bounds(name, scope)
            return start if kind == "start" else end if kind == "end" else self._length(start, end, scope)
        series = self.contract.series_of(name)
        if series is None or self.series.member_for(series, scope.member):
            return self._of_norms(kind, name, scope)
        # A whole series is gone through once, however many members of another ask about it.
        shared = replace(scope, member=self._outer(series, scope))
        return self.cells.solve((kind, name, shared), UNKNOWN, self._of_norms, kind, name, shared, series)

    def _outer(self, series: str, scope: Scope) -> Member | None:
        term = self.contract.named.get(series)
        return self.series.member_for(term.each, scope.member) if type(term) is PeriodSeries and term.each else None

    def _of_norms(self, kind: str, name: str, scope: Scope, series: str | None = None) -> Value:
        world, instances = self.world, self.series.named_by(name, scope)
        if kind in ("paid", "unpaid"):
            total, balance = NOTHING, world.accounts.paid if kind == "paid" else world.accounts.unpaid
            for instance in instances:
                if instance.payment:
                    total = calculate("plus", total, balance(instance, scope.as_at))
            return total
        first = UNKNOWN if series and not self.series.members(series).closed else NOT_EVER
        for instance in instances:
            time = world.norms.breach(instance) if kind == "breach" else world.norms.live_deadline(instance)
            first = time if first is NOT_EVER else earlier(first, time, self.now)
        return first

    def first(self, name: str, scope: Scope) -> Value:
        """The earliest of a series of events, or the first of a series of numbers."""
        series = self.contract.series_of(name)
        if series is None:
            return self.formulas.named(name, None, scope)
        shared = replace(scope, member=self._outer(series, scope))
        return self.cells.solve(("first", name, shared), UNKNOWN, self._first, name, series, shared)

    def _first(self, name: str, series: str, scope: Scope) -> Value:
        first = NOT_EVER if self.series.members(series).closed else UNKNOWN
        for member in self.series.under(series, scope.member):
            value = self.formulas.named(name, member, scope)
            if value.kind == NUMBER:
                return value
            first = earlier(first, value, self.now)
        return first

    def before(self, name: str, scope: Scope) -> Member | None:
        series = self.contract.series_of(name)
        member = self.series.member_for(series, scope.member) if series else None
        if member is None:
            return None
        siblings = self.series.under(member.series, member)
        index = bisect_left(siblings, member.index, key=lambda other: other.index)
        return siblings[index - 1] if index else None

    def _previous(self, name: str, scope: Scope) -> Value:
        member = self.before(name, scope)
        if member is None:
            return NOT_EVER
        if member.index > 16 and name in self.contract.definitions.recursive:
            # A balance that is carried forward is worked out from its start, or the stack would be as deep as it is.
            chain = [member]
            while not self._known(name, chain[-1], scope) and (
                more := self.before(name, replace(scope, member=chain[-1]))
            ):
                chain.append(more)
            for link in reversed(chain):
                self.formulas.named(name, link, scope)
        return self.formulas.named(name, member, scope)

    def _known(self, name: str, member: Member, scope: Scope) -> bool:
        return (name, self.formulas.narrowed(name, member, scope)) in self.cells.known

    def as_at(self, node: AsAt, scope: Scope) -> Value:
        time = self.formulas.time(node.time, scope)
        if time.kind != TIME:
            return time if time.kind == NEVER else pending(time.flags)
        series = self.contract.series_of(node.of.id)
        if series is None:
            then = min(time.at, self.now)
            value = self.formulas.named(node.of.id, None, replace(scope, as_at=then, horizon=then))
            if value.kind == NUMBER and time.at <= self.now:
                value = Value(NUMBER, value.at, value.flags & ~RUNNING, value.number, value.unit)
        elif member := self.series.holding(series, time.at):
            value = self.formulas.named(node.of.id, member, scope)
        else:
            value = NOT_EVER if time.at <= self.now else UNKNOWN
        return value.flagged(time.flags & INHERITED)

    def bounds(self, name: str, scope: Scope) -> tuple[Value, Value]:
        """The start and end of a period, of a whole series, of a norm's life or, for a mere thing, of the contract."""
        if name not in self.contract.named:
            return ALWAYS, self.world.end()
        if scope.member is not None and scope.member.series == name and scope.member.periodic:
            return self._bounds(name, scope.member, scope)
        pairs = [self._bounds(target, member, scope) for target, member in self.series.bound(name, scope.member)]
        series = self.contract.series_of(name)
        if series and not self.series.member_for(series, scope.member) and not self.series.members(series).closed:
            pairs.append((UNKNOWN, UNKNOWN))
        start, end = pairs[0] if pairs else (NOT_EVER, NOT_EVER)
        for other_start, other_end in pairs[1:]:
            start, end = earlier(start, other_start, self.now), later(end, other_end)
        return start, end

    def _bounds(self, name: str, member: Member | None, scope: Scope) -> tuple[Value, Value]:
        term = self.contract.named.get(name)
        if member and isinstance(term, PeriodSeries):
            return Value(TIME, member.start, member.flags), Value(TIME, member.end, member.flags)
        value = as_time(self.formulas.named(name, member, scope))
        if isinstance(term, Fact) and term.kind == "period":
            entry = self.world.log.fact(name, member.key if member else "")
            if entry is None:
                return UNKNOWN, UNKNOWN
            start, end = self.world.deadlines.start_of(entry), self.series.end_of(entry)
            flags = entry.flags | SUDDEN
            return Value(TIME, start, flags), pending(flags) if end == FOREVER else Value(TIME, end, flags)
        if isinstance(term, Norm):
            return self.world.norms.trigger(self.series.instances_at(term, member)[0]), value
        return value, value

    def _length(self, start: Value, end: Value, scope: Scope) -> Value:
        flags = (start.flags | end.flags) & INHERITED
        if start.kind == NEVER or end.kind == NEVER:
            return Value(NUMBER, BEGINNING, flags)
        if start.kind == PENDING or start.at == BEGINNING:
            return pending(flags)
        until = end.at
        if end.kind == PENDING:
            until, flags = scope.horizon, flags | RISING
        seconds = self.clock.elapsed(start.at, until, "second")
        if start.at & 3 in (OPENING, CLOSE) and until & 3 == CLOSE:
            days = self.clock.elapsed(start.at, until, "day")
            return Value(NUMBER, BEGINNING, flags, days, (("day", 1),), int(seconds))
        return Value(NUMBER, BEGINNING, flags, seconds / 3600, (("hour", 1),))

    def aggregate(self, node: Aggregate, scope: Scope) -> Value:
        tally, low, high, head = self._window(node, scope)
        total = calculate("less", tally.totals[high], tally.totals[low])
        if head.kind != NUMBER or total.kind != NUMBER:
            return total if head.kind == NUMBER else head
        return Value(NUMBER, BEGINNING, head.flags, total.number, total.unit or tally.totals[-1].unit)

    def addends(self, node: Aggregate, scope: Scope, most: int) -> list[tuple[Member | None, Value]]:
        """What a count or a total is made of, unless that is more than `most`."""
        tally, low, high, _ = self._window(node, scope)
        first, last = bisect_left(tally.counted, low), bisect_left(tally.counted, high)
        return tally.addends[first:last] if last - first <= most else []

    def _window(self, node: Aggregate, scope: Scope) -> tuple[Tally, int, int, Value]:
        """The tally, the range of it that is asked about, and a value with the flags of that range."""
        name, series = node.of.id, self.contract.series_of(node.of.id)
        members = self.series.members(series) if series else None
        start, end, flags = BEGINNING, FOREVER, 0
        if node.within is not None:
            first, last = self.bounds(node.within.id, scope)
            if first.kind != TIME:
                return Tally(), 0, 0, NOTHING if first.kind == NEVER else pending(first.flags)
            start, end = first.at, last.at if last.kind == TIME else FOREVER
            flags = (first.flags | last.flags) & INHERITED
        elif members and not members.counted:
            end = scope.closes
        shared = Scope(self._outer(series, scope) if series else None, scope.as_at, self.now, scope.side)
        tally = self.cells.solve((node.kind, name, shared), Tally(), self._tally, node.kind, name, series, shared)
        if not (members is None or members.counted) or (node.kind == "count" and scope.horizon != self.now):
            ended = self.world.end()
            stops = min(end, ended.at) if ended.kind == TIME else end
            flags |= RISING if stops > scope.horizon else 0
            end = min(end, scope.horizon)
        low, high = bisect_left(tally.times, start), bisect_right(tally.times, end)
        for flag, times in tally.flagged.items():
            flags |= flag if bisect_left(times, start) < bisect_right(times, end) else 0
        if node.within is None and end == scope.closes and node.kind == "count":
            flags &= ~RUNNING  # what was still pending then is no part of it
        return tally, low, max(low, high), NOTHING.flagged(flags)

    def _tally(self, kind: str, name: str, series: str | None, scope: Scope) -> Tally:
        """An event belongs to the time when it happens, and a number to the start of its member."""
        dated = []
        members: list[Member] | list[None] = self.series.under(series, scope.member) if series else [None]
        for member in members:
            value = self._term_value(kind, name, member, scope)
            start = member.start if member else BEGINNING
            counts = value.kind == NUMBER or (kind == "count" and value.happened_by(self.now))
            at = value.at if counts and (value.kind == TIME or start == BEGINNING) else start
            still_to_come = not counts and value.kind != NEVER
            flags = value.flags & (INHERITED | RUNNING) | (RISING if still_to_come else 0)
            dated.append((at, flags, member, value if counts else None))
        tally = Tally()
        for at, flags, member, addend in sorted(dated, key=lambda item: item[0]):
            total = tally.totals[-1]
            if addend is not None:
                tally.counted.append(len(tally.times))
                tally.addends.append((member, addend))
                total = calculate("plus", total, SINGLE if kind == "count" else addend)
            tally.times.append(at)
            tally.totals.append(total)
            if flags:
                tally.flagged.setdefault(flags, []).append(at)
        return tally

    def _term_value(self, kind: str, name: str, member: Member | None, scope: Scope) -> Value:
        """What a member adds. To a total, a payment adds its sum once it has arisen, and a period its length."""
        if kind == "total":
            ((name, member),) = self.series.bound(name, member)
            term = self.contract.named.get(name)
            if isinstance(term, Norm | Interest) and name in self.contract.payments:
                total = NOTHING
                for instance in self.series.instances_at(term, member):
                    total = calculate("plus", total, self.world.accounts.arisen(instance))
                return total
            if isinstance(term, PeriodSeries) or (isinstance(term, Fact) and term.kind == "period"):
                return self._length(*self._bounds(name, member, scope), scope)
        return self.formulas.named(name, member, scope)
