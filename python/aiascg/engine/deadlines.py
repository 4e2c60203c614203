"""When a norm falls due: its stated time, lengthened by force majeure or suspension, then rolled over."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from aiascg.engine.cells import cell
from aiascg.engine.clock import BEGINNING, CLOSE, FOREVER, OPENING
from aiascg.engine.entries import Entry
from aiascg.engine.series import Instance, Scope
from aiascg.engine.values import INHERITED, NEVER, NOT_EVER, PAST_CALENDAR, PENDING, TIME, Value, earlier, pending
from aiascg.model.expressions import AnyParty, Ref, Who
from aiascg.model.terms import Extension, Suspension

if TYPE_CHECKING:
    from aiascg.engine.world import World


class Pause(Struct, gc=False):
    """`end` is FOREVER while it lasts."""

    start: int
    end: int
    flags: int
    term: Extension | Suspension


class Deadlines:
    def __init__(self, world: "World") -> None:
        self.world, self.contract, self.clock, self.now = world, world.contract, world.clock, world.now
        self.cells, self.series, self.formulas = world.cells, world.series, world.formulas

    def stated(self, instance: Instance) -> Value:
        norm = instance.norm
        if norm is None:
            return NOT_EVER
        by = self.formulas.time(norm.by, instance.scope) if norm.by else NOT_EVER
        if by.kind == TIME and by.at & 3 == OPENING and by.at != BEGINNING:
            by = Value(TIME, by.at - 1, by.flags)  # what is due by a day's start is due the day before
        if norm.within is None:
            return by
        within = self.formulas.shifted(
            self.world.norms.trigger(instance), self.formulas.value(norm.within, instance.scope)
        )
        return earlier(by, within, self.now) if norm.by else within

    @cell
    def deadline(self, instance: Instance) -> Value:
        return self.worked_out(instance, FOREVER)[0]

    def worked_out(self, instance: Instance, performed: int) -> tuple[Value, Value, list[Pause]]:
        """The deadline, the same before it rolled over, and the pauses that moved it.

        A pause counts if it begins before the deadline and before performance, and only from when the norm arose.
        """
        due = self.stated(instance)
        if due.kind == NEVER or due.at in (FOREVER, BEGINNING):
            return due, due, []
        clock, at, flags, used = self.clock, due.at, due.flags & INHERITED, []
        rolls = instance.norm is None or instance.norm.modality != "prohibition"
        if rolls and self.contract.pauses and (pauses := self.pauses(instance)):
            arose = self.world.norms.trigger(instance)
            since = arose.at if arose.kind == TIME else BEGINNING
            counted = clock.last_full_day(since) if since != BEGINNING else BEGINNING
            for index in range(bisect_right(pauses, since, key=lambda pause: pause.end), len(pauses)):
                pause = pauses[index]
                if pause.start >= clock.rolled(at) or pause.start > performed:
                    break
                used.append(pause)
                flags |= pause.flags
                if pause.end == FOREVER:
                    return pending(flags), pending(flags), used
                if at & 3 == CLOSE:
                    first, last = max(counted, self._day_before(pause)), clock.last_full_day(pause.end)
                    at, counted = clock.close(clock.day(at) + max(0, last - first)), max(first, last)
                else:
                    at += 4 * int(clock.elapsed(max(since, pause.start), pause.end, "second"))
        rolled = clock.rolled(at) if rolls else at
        if rolls and clock.roll_step and at & 3 == CLOSE and clock.day(max(at, rolled)) > clock.last_known:
            flags |= PAST_CALENDAR
        return Value(due.kind, rolled, flags), Value(due.kind, at, flags), used

    def _day_before(self, pause: Pause) -> int:
        """Every day that force majeure touches is lost. A suspension runs from the day after its event."""
        if isinstance(pause.term, Extension):
            return self.clock.day(pause.start) - 1
        return self.clock.last_full_day(pause.start)

    def paused(self, instance: Instance, at: int) -> Pause | None:
        pauses = self.pauses(instance)
        index = bisect_right(pauses, at, key=lambda pause: pause.end)
        return pauses[index] if index < len(pauses) and pauses[index].start <= at else None

    def pauses(self, instance: Instance) -> list[Pause]:
        """Those that bear on the instance, in order, with overlaps merged."""
        if not self.contract.pauses:
            return []
        found: list[Pause] = []
        own = instance.member and any(self._by_member(term, instance) for term in self.contract.pauses)
        key = ("pauses", instance.term.name, instance.bearer, instance.member if own else None)
        return self.cells.solve(key, found, self._pauses, instance, found, key)

    def _pauses(self, instance: Instance, found: list[Pause], key: Hashable) -> list[Pause]:
        """Fills `found` as it goes: a pause that rests on this norm's own deadline sees the pauses before it."""
        for term in self.contract.pauses:
            if isinstance(term, Extension):
                self._extensions(term, instance, found)
        for term in self.contract.pauses:
            if isinstance(term, Suspension) and self._suspends(term, instance):
                scopes = [instance.scope] if self._by_member(term, instance) else self.series.scopes(term.each)
                before = len(self.cells.known)
                for scope in scopes:
                    if self._suspension(term, scope, instance, found):
                        self.cells.revise(key, before)
                        before = len(self.cells.known)
        return found

    def _extensions(self, term: Extension, instance: Instance, found: list[Pause]) -> None:
        # The duty to give notice of force majeure is not itself put off by it.
        if instance.term.each == term.cause.id:
            return
        for name, member in self.series.bound(term.cause.id, None):
            entry = self.world.log.fact(name, member.key if member else "")
            if entry is None or self._affects(term.party, entry.attesters, instance.bearer):
                start, end = self.world.aspects.bounds(name, replace(self.series.top, member=member))
                self._add(found, start, end, term)

    def _affects(self, who: Who, attesters: tuple[str, ...], bearer: str) -> bool:
        if isinstance(who, Ref):
            return self.contract.party_named(who.id) == bearer
        return who.which in ("each", "either") or (bearer in attesters) == (who.which == "attesting")

    def _by_member(self, term: Extension | Suspension, instance: Instance) -> bool:
        """A norm that the suspension names, and that repeats with it, is suspended for that member alone."""
        return term.each == instance.term.each and isinstance(term, Suspension) and self._names(term, instance)

    def _names(self, term: Suspension, instance: Instance) -> bool:
        return instance.term.name in self.contract.listed(ref for ref in term.subjects if isinstance(ref, Ref))

    def _suspends(self, term: Suspension, instance: Instance) -> bool:
        duty = instance.norm is not None and instance.norm.modality == "obligation"
        by_party = any(isinstance(who, AnyParty) or who.id == instance.bearer for who in term.subjects)
        return (duty and by_party and not self._gives_notice(term, instance)) or self._names(term, instance)

    def _gives_notice(self, term: Suspension, instance: Instance) -> bool:
        return term.each is not None and term.each == instance.term.each and instance.term.name in self.contract.notices

    def _suspension(self, term: Suspension, scope: Scope, instance: Instance, found: list[Pause]) -> bool:
        signers = scope.member.entry.attesters if scope.member and scope.member.entry else ()
        if self._names(term, instance) or any(self._affects(who, signers, instance.bearer) for who in term.subjects):
            start = self.formulas.time(term.start, scope)
            if start.happened_by(self.now):
                self._add(found, self.world.norms.from_start(start), self.formulas.time(term.end, scope), term)
                return True
        return False

    def _add(self, found: list[Pause], start: Value, end: Value, term: Extension | Suspension) -> None:
        if not start.happened_by(self.now) or start.at == BEGINNING or (end.kind == TIME and end.at <= start.at):
            return
        last = FOREVER if end.kind in (PENDING, NEVER) else end.at
        pause = Pause(start.at, last, (start.flags | end.flags) & INHERITED, term)
        low = bisect_left(found, pause.start, key=lambda other: other.end)
        high = bisect_right(found, pause.end, key=lambda other: other.start)
        for other in found[low:high]:
            pause.term = other.term if other.start < pause.start else pause.term
            pause.start, pause.end = min(pause.start, other.start), max(pause.end, other.end)
            pause.flags |= other.flags
        found[low:high] = [pause]

    def start_of(self, entry: Entry) -> int:
        """When an attested period began. One that begins with a day takes in all of that day."""
        midnight = self.clock.opening(self.clock.day(entry.at))
        return midnight if entry.at >> 2 == midnight >> 2 else entry.at
