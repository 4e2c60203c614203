"""The members of each series, and the instance that a norm has for each member and bearer."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from aiascg.engine.authority import recipient_of
from aiascg.engine.clock import BEGINNING, CLOSE, FOREVER, MONTHS, SECONDS
from aiascg.engine.contract import is_duty, is_shared
from aiascg.engine.entries import Entry
from aiascg.engine.values import DATE, INHERITED, TIME, Value
from aiascg.model.errors import InputError
from aiascg.model.expressions import AnyParty, Expression, Ref
from aiascg.model.rational import Fraction
from aiascg.model.terms import Fact, Interest, ListSeries, Norm, PeriodSeries

if TYPE_CHECKING:
    from aiascg.engine.world import World

MOST_MEMBERS = 25_000
MOST_AHEAD = 60


class Member(Struct, eq=False, gc=False):
    """`parent` is the member that it belongs to: of an outer series, or of the name that a list's item `target`s."""

    series: str
    key: str
    index: int
    start: int = BEGINNING
    end: int = FOREVER
    flags: int = 0
    parent: "Member | None" = None
    target: str | None = None
    entry: Entry | None = None
    periodic: bool = False


class Members(Struct):
    all: list[Member] = []
    closed: bool = False  # no more can come
    counted: bool = False  # all are known beforehand


class Scope(Struct, frozen=True, cache_hash=True, gc=False):
    """Where a name is read. Sums paid are taken as at `as_at`, and counts run no further than `horizon`.

    `side` is the party, and whether it bears a duty, for names that each party has for itself. A total over a series
    with no end is final at `closes`.
    """

    member: Member | None
    as_at: int
    horizon: int
    side: tuple[str, bool] | None = None
    closes: int = FOREVER


class Instance(Struct, eq=False, gc=False):
    term: Norm | Interest
    member: Member | None
    key: str
    bearer: str
    recipient: str | None
    scope: Scope
    entries: Sequence[Entry]
    waivers: Sequence[Entry]
    payment: bool
    norm: Norm | None = None  # the term, unless it is interest


class Series:
    def __init__(self, world: "World") -> None:
        self.world, self.contract, self.cells, self.now = world, world.contract, world.cells, world.now
        self.top = Scope(None, self.now, self.now)
        # Members and instances are keys of cells, so they stay the same objects when cells are forgotten.
        self._events: dict[str, Members] = {}
        self._periods_made: dict[object, list[Member]] = {}
        self._items_made: dict[object, Member] = {}
        self._instances_made: dict[object, tuple[Instance, ...]] = {}

    def members(self, name: str) -> Members:
        known: Members | None = self.cells.known.get(("members", name))
        return known or self.cells.solve(("members", name), Members(), self._members, name)

    def scopes(self, each: str | None) -> list[Scope]:
        if each is None:
            return [self.top]
        return [Scope(member, self.now, self.now) for member in self.members(each).all]

    def member_for(self, series: str, here: Member | None) -> Member | None:
        """The member of `series` that goes with `here`: one that it belongs to, or the period in which it starts."""
        member = here
        while member is not None:
            if member.series == series:
                return member
            member = member.parent
        if here is None or here.start == BEGINNING or series not in self.contract.periodic:
            return None
        return self.holding(series, here.start)

    def holding(self, series: str, at: int) -> Member | None:
        """The period that holds a time or, of events, the latest by then."""
        members = self.members(series).all
        index = bisect_right(members, at, key=lambda member: member.start) - 1
        return members[index] if index >= 0 and (at <= members[index].end or not members[index].periodic) else None

    def bound(self, name: str, here: Member | None) -> list[tuple[str, Member | None]]:
        """What a name stands for: one value where `here` settles which, else all. A list stands for its items."""
        series = self.contract.series_of(name)
        if series is None:
            return [(name, None)]
        member = self.member_for(series, here)
        members = [member] if member else self.under(series, here)
        if series == name and type(self.contract.named[name]) is ListSeries:
            return [pair for item in members for pair in self.bound(item.target or "", item.parent)]
        return [(name, member) for member in members]

    def under(self, series: str, here: Member | None) -> list[Member]:
        members, term = self.members(series).all, self.contract.named.get(series)
        outer = self.member_for(term.each, here) if isinstance(term, PeriodSeries) and term.each else None
        if outer is None:
            return members
        groups: dict[Member | None, list[Member]] = self.cells.solve(("under", series), {}, _by_parent, members)
        return groups.get(outer, [])

    def _members(self, name: str) -> Members:
        term = self.contract.named.get(name)
        if isinstance(term, Fact):
            if name not in self._events:
                entries = enumerate(found[0] for found in self.world.log.attested.get(name, {}).values())
                self._events[name] = Members(
                    [Member(name, e.member, index, e.at, self.end_of(e), e.flags, entry=e) for index, e in entries]
                )
            return self._events[name]
        if isinstance(term, ListSeries):
            return self._items(term)
        if not isinstance(term, PeriodSeries):
            return Members()
        found = Members(closed=True, counted=term.count is not None)
        for scope in self.scopes(term.each):
            found.closed &= self._periods(term, scope, found.all)
        if term.each:
            found.closed &= self.members(term.each).closed
            found.all.sort(key=lambda member: member.start)
            for index, member in enumerate(found.all):
                member.index = index
        return found

    def end_of(self, entry: Entry) -> int:
        """When an attested period ended. One that ends with a day takes in all of that day."""
        if entry.until is None or entry.until > self.now:
            return FOREVER
        return entry.until | 3 if self.world.clock.is_whole_day(entry.until) else entry.until

    def _items(self, term: ListSeries) -> Members:
        found = Members(closed=True)
        for ref in term.members:
            series = self.contract.series_of(ref.id)
            found.closed &= series is None or self.members(series).closed
            inner: list[Member] | list[None] = self.members(series).all if series else [None]
            for member in inner:
                item = self._items_made.get((term.name, ref.id, member))
                if item is None:
                    key, span = (f"{ref.id}/{member.key}", (member.start, member.end)) if member else (ref.id, ())
                    item = self._items_made[term.name, ref.id, member] = Member(term.name, key, 0, *span)
                    item.parent, item.target = member, ref.id
                item.index = len(found.all)
                found.all.append(item)
        return found

    def _periods(self, term: PeriodSeries, scope: Scope, members: list[Member]) -> bool:
        """Adds those begun, the next, and any that is paid for ahead. Says whether these are all."""
        origin = self.world.formulas.time(term.start, scope)
        if origin.kind != TIME or origin.at == BEGINNING or term.period.value <= 0:
            return False
        end, ahead, spare = self.world.end(), self._keys_in_evidence(term.name), 0
        made = self._periods_made.setdefault((term.name, scope.member, origin), [])
        for number, member in enumerate(self._each_period(term, scope.member, origin, made), 1):
            if term.count is None and end.kind == TIME and member.start > end.at:
                return True
            members.append(member)
            ahead.discard(member.key)
            if number == term.count:
                return True
            spare += member.start > self.now
            if term.count is None and spare and (not ahead or spare > MOST_AHEAD):
                break
        return False

    def _each_period(
        self, term: PeriodSeries, outer: Member | None, origin: Value, made: list[Member]
    ) -> Iterator[Member]:
        """Periods from a date begin on that day, and those from an event on the next. New ones are added to `made`."""
        clock, unit, size = self.world.clock, term.period.unit, Fraction(term.period.value)
        fixed = self.contract.definitions.is_fixed(term.start)
        if origin.flags & DATE and fixed:
            first = clock.opening(clock.day(origin.at))
        else:
            first = origin.at if unit in SECONDS else clock.opening(clock.last_full_day(origin.at) + 1)
        monthly = unit in MONTHS and size * MONTHS[unit] == 1
        by_month = monthly and (unit == "calendar_month" or clock.moment(first).day == 1)
        width = 7 if by_month else 19 if unit == "second" else 16 if unit in SECONDS else 10
        yield from made[:]
        while len(made) < MOST_MEMBERS:
            start, number = (made[-1].end | CLOSE) + 1 if made else first, len(made) + 1
            try:
                last = clock.period_end(first, start, number, size, unit)
            except OverflowError:
                return
            key = clock.moment(start).isoformat(" ")[:width] if fixed else str(number)
            key = f"{outer.key}/{key}" if outer else key
            made.append(Member(term.name, key, number - 1, start, last, origin.flags & INHERITED, outer, periodic=True))
            yield made[-1]
        raise _too_many(self.contract.wording(term.name).en, self.contract.wording(term.name).zh)

    def _keys_in_evidence(self, series: str) -> set[str]:
        attested = self.world.log.attested
        return {key for name in attested if self.contract.series_of(name) == series for key in attested[name] if key}

    def instances(self, term: Norm | Interest) -> list[Instance]:
        members: list[Member] | list[None] = self.members(term.each).all if term.each else [None]
        return [instance for member in members for instance in self.instances_at(term, member)]

    def instances_at(self, term: Norm | Interest, member: Member | None) -> tuple[Instance, ...]:
        key = (term.name, member)
        found = self._instances_made.get(key)
        if found is None:
            self._instances_made[key] = ()  # interest on itself has no debt
            found = self._instances_made[key] = self._instances(term, member)
        return found

    def named_by(self, name: str, scope: Scope) -> Sequence[Instance]:
        """The instances that a name stands for.

        Where each party has both norms, a duty goes with the same party's duty and with the other party's power.
        """
        term, here = self.contract.bearing.get(name), scope.member
        if term is not None and (term.each is None or (here is not None and here.series == term.each)):
            return self.sided(self.instances_at(term, here if term.each else None), scope)
        found: list[Instance] = []
        for target, member in self.bound(name, here):
            if term := self.contract.bearing.get(target):
                found += self.sided(self.instances_at(term, member), scope)
        return found

    def debts_under(self, interest: Instance) -> list[Instance]:
        """The debts that an instance of interest is on."""
        if type(interest.term) is not Interest:
            return []
        debts = self.named_by(interest.term.debt.id, interest.scope)
        return [debt for debt in debts if debt.payment and (not interest.scope.side or debt.bearer == interest.bearer)]

    def sided(self, instances: Sequence[Instance], scope: Scope) -> Sequence[Instance]:
        if scope.side is None or len(instances) < 2:
            return instances
        party, duty = scope.side
        return [one for one in instances if (one.bearer == party) == (is_duty(one.term) == duty)]

    def _instances(self, term: Norm | Interest, member: Member | None) -> tuple[Instance, ...]:
        scope = Scope(member, self.now, self.now)
        if not isinstance(term, Norm):
            debts = self.named_by(term.debt.id, scope)
            if not debts or term.name not in self.contract.several:
                bearer, recipient = (debts[0].bearer, debts[0].recipient) if debts else ("", None)
                return (self._instance(term, scope, bearer, recipient),)
            payees = {debt.bearer: debt.recipient for debt in debts}
            return tuple(self._instance(term, replace(scope, side=(p, True)), p, to) for p, to in payees.items())
        to = recipient_of(term)
        if term.name not in self.contract.several:
            bearer = self.party(term.bearer, member, None) or ""
            return (self._instance(term, scope, bearer, self.party(to, member, bearer)),)
        return tuple(
            self._instance(term, replace(scope, side=(party, is_duty(term))), party, self.party(to, member, party))
            for party in self.contract.parties
        )

    def _instance(self, term: Norm | Interest, scope: Scope, bearer: str, recipient: str | None) -> Instance:
        """With the records that are about this bearer, from those who may use the norm or give it up."""
        log, key, norm = self.world.log, scope.member.key if scope.member else "", term if type(term) is Norm else None
        entries = log.attested[term.name].get(key, ()) if term.name in log.attested else ()
        waivers = log.waived[term.name].get(key, ()) if term.name in log.waived else ()
        payment = term.name in self.contract.payments
        if scope.side:
            entries = [entry for entry in entries if is_shared(term) or entry.bearer == bearer]
            waivers = [entry for entry in waivers if entry.bearer == bearer]
        if entries and not is_duty(term):
            entries = [entry for entry in entries if bearer in entry.backers]
        if waivers:
            entitled = self.contract.entitled(term, bearer, recipient)
            waivers = [entry for entry in waivers if entry.backers.issuperset(entitled)]
        return Instance(term, scope.member, key, bearer, recipient, scope, entries, waivers, payment, norm)

    def party(self, who: Expression | None, member: Member | None, bearer: str | None) -> str | None:
        """The party that `who` is here. "The other party" is other than the bearer, or else than the attester."""
        if isinstance(who, Ref):
            return self.contract.party_named(who.id) or who.id
        if not isinstance(who, AnyParty):
            return None
        while member is not None and member.entry is None:
            member = member.parent
        signers = member.entry.attesters if member and member.entry else ()
        attester = next((party for party in self.contract.parties if party in signers), signers[0] if signers else None)
        if who.which == "attesting":
            return attester
        return next(iter(self.contract.others(bearer or attester or "")), None)


def _by_parent(members: list[Member]) -> dict[Member | None, list[Member]]:
    groups: dict[Member | None, list[Member]] = {}
    for member in members:
        groups.setdefault(member.parent, []).append(member)
    return groups


def _too_many(en: str, zh: str) -> InputError:
    return InputError(
        "too_many_periods",
        f"“{en}” has more than {MOST_MEMBERS:,} periods by then. Ask about an earlier time.",
        f"届时“{zh}”已超过{MOST_MEMBERS:,}期。请查询更早的时间。",
    )
