"""The life of a norm: when it arises, what cuts it short, its performance or use, its breach, and its state."""

from bisect import bisect_left
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from aiascg.engine.cells import cell
from aiascg.engine.clock import BEGINNING, FOREVER, INSTANT
from aiascg.engine.entries import Entry
from aiascg.engine.series import Instance
from aiascg.engine.values import (
    ALWAYS,
    DATE,
    EXCUSED,
    INHERITED,
    NEVER,
    NOT_EVER,
    PENDING,
    PROVISIONAL,
    RUNNING,
    SUDDEN,
    TIME,
    Value,
    later,
    never,
    pending,
)
from aiascg.model.statement import State
from aiascg.model.terms import Deduct, Ensure, Norm, Suspension

if TYPE_CHECKING:
    from aiascg.engine.world import World


class Cutoff(Struct, frozen=True, gc=False):
    """What has brought a norm to an end, and when. `by` is the norm that took its place."""

    at: int
    flags: int
    cause: Literal["waived", "unless", "replaced", "end"]
    by: Instance | None = None


class Norms:
    def __init__(self, world: "World") -> None:
        self.world, self.contract, self.clock, self.now = world, world.contract, world.clock, world.now
        self.cells, self.series, self.formulas = world.cells, world.series, world.formulas
        self.deadline = world.deadlines.deadline

    @cell
    def trigger(self, instance: Instance) -> Value:
        """When the norm arises: upon its event, or with its member, or from the beginning."""
        norm, member, end = instance.norm, instance.member, self.world.end()
        if norm is None:
            return ALWAYS
        if member and member.periodic and end.kind == TIME and member.start > end.at:
            return never(end.at, end.flags)
        if norm.upon:
            trigger = self.formulas.time(norm.upon, instance.scope)
        elif member and member.start != BEGINNING:
            start = member.start
            if norm.by and member.periodic and (by := self.formulas.time(norm.by, instance.scope)).at < start:
                # Rent that is due before its month is owed from the month before.
                before = self.world.aspects.before(member.series, instance.scope)
                start = min(before.start, by.at) if before else BEGINNING
            trigger = Value(TIME, start, member.flags)
        else:
            return ALWAYS
        too_late = trigger.at > end.at if trigger.kind == TIME else trigger.kind == PENDING and end.at <= self.now
        if end.kind == TIME and too_late and not norm.survives:
            return never(end.at, end.flags)
        return trigger

    def from_start(self, time: Value) -> Value:
        """A date that opens something counts from the start of that day."""
        if time.flags & DATE and time.kind == TIME:
            return Value(TIME, self.clock.opening(self.clock.day(time.at)), time.flags & INHERITED)
        return time

    def opens(self, instance: Instance) -> Value:
        norm, trigger = instance.norm, self.trigger(instance)
        if norm is not None and norm.not_before:
            return later(trigger, self.from_start(self.formulas.time(norm.not_before, instance.scope)))
        return trigger

    def cutoff(self, instance: Instance) -> Cutoff | None:
        norm, end = instance.norm, self.world.end()
        waiver = next((entry for entry in instance.waivers if entry.value is None), None) if instance.waivers else None
        found = [Cutoff(waiver.at - 1, waiver.flags, "waived")] if waiver else []
        if norm is None:
            return found[0] if found else None
        if norm.unless and (event := self.formulas.time(norm.unless, instance.scope)).happened_by(self.now):
            # What happens after a duty was broken does not undo the duty.
            due = self.deadline(instance) if norm.modality == "obligation" else NOT_EVER
            if due.kind != TIME or event.at <= due.at:
                found.append(Cutoff(event.at - (event.at & 3 == INSTANT), event.flags, "unless"))
        for replacer in self.contract.replacers.get(norm.name, ()):
            links: dict[Instance, list[Instance]] = self.cells.solve(
                ("in place", replacer.name), {}, self._links, replacer
            )
            for other in links.get(instance, ()):
                event = self.trigger(other) if replacer.modality == "obligation" else self.event(other)
                if event.happened_by(self.now) and not self._stillborn(other, event.at):
                    found.append(Cutoff(event.at, event.flags, "replaced", other))
        if end.kind == TIME and end.at <= self.now and not norm.survives and not self._outlives(instance, end.at):
            found.append(Cutoff(end.at, end.flags, "end"))
        return None if not found else found[0] if len(found) == 1 else min(found, key=lambda cut: cut.at)

    def _stillborn(self, instance: Instance, at: int) -> bool:
        """A remedy that was given up or ruled out before it arose takes the place of nothing."""
        norm = instance.norm
        if any(entry.value is None and entry.at <= at for entry in instance.waivers):
            return True
        unless = norm.unless if norm is not None and norm.modality == "obligation" else None
        return unless is not None and self.formulas.time(unless, instance.scope).happened_by(at)

    def _links(self, replacer: Norm) -> dict[Instance, list[Instance]]:
        links: dict[Instance, list[Instance]] = {}
        for instance in self.series.instances(replacer):
            for ref in replacer.in_place_of:
                for replaced in self.series.named_by(ref.id, instance.scope):
                    links.setdefault(replaced, []).append(instance)
        return links

    def _outlives(self, instance: Instance, end: int) -> bool:
        """Debts outlive the contract, and so does a duty that its very ending brings about."""
        norm, trigger = instance.norm, self.trigger(instance)
        if norm is None or trigger.kind != TIME:
            return False
        if not instance.payment:
            return norm.modality == "obligation" and trigger.at == end
        if trigger.at == BEGINNING or (norm.upon is None and instance.member and instance.member.start > end):
            due = self.deadline(instance)
            return due.kind == NEVER or (due.kind == TIME and self.clock.day(due.at) <= self.clock.day(end))
        return True

    @cell
    def event(self, instance: Instance) -> Value:
        """Its full performance, its first valid use or, of a prohibition, the first act against it."""
        norm = instance.norm
        if norm is None:
            return self.world.accounts.interest(instance).settled
        trigger = self.trigger(instance)
        if trigger.kind == NEVER:
            return trigger
        cut = self.cutoff(instance)
        done = self._performance(instance, trigger) if norm.modality == "obligation" else self._use(instance, cut)
        if done.kind == TIME and (cut is None or done.at <= cut.at):
            return done
        if cut is not None and not (done.kind == NEVER and done.at <= cut.at):
            excused = EXCUSED if norm.modality == "obligation" and cut.cause != "end" else 0
            return Value(NEVER, cut.at, cut.flags & INHERITED | excused)
        return done

    def _performance(self, instance: Instance, trigger: Value) -> Value:
        """What is done ahead of the trigger counts from the trigger."""
        norm = instance.norm
        if instance.payment:
            done, trigger = self.world.accounts.account(instance).settled, self.opens(instance)
        elif norm is not None and type(norm.action) is Ensure:
            holds, done = self.verdict(instance, norm.action)
            if holds is False:
                return never(done.at, done.flags)
        elif norm is not None and type(norm.action) is Deduct:
            done = self.world.credits.automatic(instance, norm.action)
        elif instance.entries:
            entry = instance.entries[0]
            done = Value(TIME, entry.at, self.doubts(entry, instance))
        else:
            return pending(trigger.flags)
        flags = (done.flags | trigger.flags) & INHERITED
        if not done.happened_by(self.now) or not trigger.happened_by(self.now):
            return done if done.kind == NEVER else pending(flags)
        return Value(TIME, max(done.at, trigger.at), flags | SUDDEN)

    def performed(self, instance: Instance, event: Value) -> int:
        """When the bearer acted, which may be before the norm arose and the act came to count."""
        if instance.payment:
            settled = self.world.accounts.account(instance).settled
            return event.at if settled.at == BEGINNING else min(event.at, settled.at)
        duty = instance.norm is not None and instance.norm.modality == "obligation"
        return instance.entries[0].at if duty and instance.entries else event.at

    def doubts(self, entry: Entry, instance: Instance) -> int:
        """An admission is final at once, unless it makes the bearer late: then it favours whoever made it."""
        if entry.contestable and (due := self.deadline(instance)).kind == TIME and entry.at > due.at:
            return entry.flags | PROVISIONAL
        return entry.flags

    def verdict(self, instance: Instance, ensure: Ensure) -> tuple[bool | None, Value]:
        """Whether the conditions hold, once that is settled, and since when. A count is settled at the deadline."""
        scope, due = instance.scope, self.deadline(instance)
        over = due.happened_by(self.now)
        limit = due.at if over else self.now
        holds, flags, at = self.formulas.holds(ensure.conditions, replace(scope, horizon=limit))
        if holds is None or (flags & RUNNING and not over):
            return None, pending(flags)
        if self.contract.definitions.counts(ensure):

            def settled(second: int) -> bool:
                then, more, _ = self.formulas.holds(ensure.conditions, replace(scope, horizon=second * 4 + 3))
                return then is not None and not more & RUNNING

            seconds = range(max(self.trigger(instance).at, limit - (1 << 33)) >> 2, limit >> 2)
            at = max(at, min(limit, (seconds.start + bisect_left(seconds, True, key=settled)) * 4 + INSTANT))
        if due.kind == TIME:
            at = min(at, due.at) if holds else at
        return holds, Value(TIME, at, flags & INHERITED | SUDDEN)

    def fault_of(self, entry: Entry, instance: Instance, cut: Cutoff | None) -> str | None:
        """Why a use, or an act against a prohibition, has no effect."""
        opens, due = self.opens(instance), self.deadline(instance)
        if cut is not None and entry.at > cut.at:
            return "ended"
        if not opens.happened_by(entry.at):
            return "early"
        if due.kind == TIME and entry.at > due.at:
            return "late"
        pause = self.world.deadlines.paused(instance, entry.at)
        return "suspended" if pause and isinstance(pause.term, Suspension) else None

    def _use(self, instance: Instance, cut: Cutoff | None) -> Value:
        opens = self.opens(instance)
        for entry in instance.entries:
            if self.fault_of(entry, instance, cut) is None:
                return Value(TIME, entry.at, entry.flags | opens.flags & INHERITED | SUDDEN)
        due = self.deadline(instance)
        flags = opens.flags | due.flags
        for entry in instance.entries:
            flags |= entry.flags
        if opens.kind == NEVER:
            return opens
        return never(due.at, flags) if due.happened_by(self.now) else pending(flags)

    def too_early(self, instance: Instance) -> bool:
        """Whether a duty to act was performed before its "not before"."""
        norm = instance.norm
        if norm is None or not norm.not_before or instance.payment or not instance.entries:
            return False
        start = self.from_start(self.formulas.time(norm.not_before, instance.scope))
        return start.kind == TIME and instance.entries[0].at < start.at

    def live_deadline(self, instance: Instance) -> Value:
        """The deadline as an event. It comes only for a norm that has arisen and is not cut short before it."""
        trigger, due = self.trigger(instance), self.deadline(instance)
        if trigger.kind == NEVER or due.kind == NEVER:
            return trigger if trigger.kind == NEVER else due
        cut, norm = self.cutoff(instance), instance.norm
        duty = norm is not None and norm.modality == "obligation"
        if cut and cut.at < due.at and (duty or cut.cause == "end") and self.event(instance).kind != TIME:
            return never(cut.at, cut.flags)
        return later(trigger, due) if trigger.at > due.at or trigger.kind == PENDING else due

    @cell
    def breach(self, instance: Instance) -> Value:
        norm, event = instance.norm, self.event(instance)
        if norm is None or norm.modality in ("power", "permission"):
            return NOT_EVER
        if norm.modality == "prohibition":
            return event
        if type(norm.action) is Ensure:
            return self._failure(instance, norm.action)
        if event.kind == TIME and self.too_early(instance):
            return event
        due = self.live_deadline(instance)
        flags = (due.flags | event.flags) & INHERITED
        if event.kind == TIME and (due.kind == NEVER or event.at <= due.at):
            return never(event.at, flags)
        if due.kind == NEVER:
            return due
        if not due.happened_by(self.now):
            return pending(flags, due.at)
        if instance.payment and event.kind == PENDING and not self.world.accounts.account(instance).unpaid:
            return pending(flags)
        return Value(TIME, due.at, flags | SUDDEN)

    def _failure(self, instance: Instance, ensure: Ensure) -> Value:
        trigger, cut = self.trigger(instance), self.cutoff(instance)
        if not trigger.happened_by(self.now):
            return trigger if trigger.kind == NEVER else pending(trigger.flags)
        holds, known = self.verdict(instance, ensure)
        if holds is False and (cut is None or known.at <= cut.at or self._measured_later(instance, cut)):
            return later(known, trigger).flagged(SUDDEN)
        if holds is None and (cut is None or self._measured_later(instance, cut)):
            return known
        return never(known.at if holds else cut.at if cut else FOREVER, known.flags)

    def _measured_later(self, instance: Instance, cut: Cutoff) -> bool:
        """A period that had begun when the contract ended is judged by its measure, whenever that comes."""
        return cut.cause == "end" and instance.member is not None and instance.member.periodic

    def state(self, instance: Instance) -> tuple[State, int]:
        """The state, and the flags of all that it rests on."""
        norm, event, breach = instance.norm, self.event(instance), self.breach(instance)
        flags, broken = event.flags | breach.flags, breach.kind == TIME
        obligation = norm is None or norm.modality == "obligation"
        if event.kind == TIME:
            if not broken:
                return "met", flags
            return "met_late" if obligation and not self.too_early(instance) else "breached", flags
        cut, trigger = self.cutoff(instance), self.trigger(instance)
        if cut and cut.cause == "waived" and (event.kind != NEVER or event.at >= cut.at or broken):
            return "waived", flags
        if broken and not (cut and instance.payment):
            return "breached", flags
        if cut and norm is not None and type(norm.action) is Ensure and self._measured_later(instance, cut):
            holds, known = self.verdict(instance, norm.action)
            if trigger.kind == TIME:
                return "met" if holds else "active", flags | known.flags
        if event.kind == NEVER:
            kept = norm is not None and norm.modality == "prohibition" and trigger.kind == TIME
            return "met" if kept and (cut is None or event.at < cut.at) else "ended", flags
        if not self.opens(instance).happened_by(self.now):
            return "waiting", flags
        pause = self.world.deadlines.paused(instance, self.now)
        if pause and (obligation or isinstance(pause.term, Suspension)):
            return "suspended", flags | pause.flags
        return "active", flags
