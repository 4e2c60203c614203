"""What an expression comes to: a time, a number with a unit, not yet known, or never."""

from msgspec import Struct

from aiascg.engine.clock import BEGINNING, FOREVER
from aiascg.model.rational import Fraction

TIME, NUMBER, PENDING, NEVER = range(4)

# What a value rests on. These pass to all that is worked out from it.
PROVISIONAL, DISPUTED, PAST_CALENDAR, FAULT = 1, 2, 4, 8
DOUBTS = PROVISIONAL | DISPUTED | PAST_CALENDAR
INHERITED = DOUBTS | FAULT
# A number that time alone may still raise or lower.
RISING, FALLING = 16, 32
RUNNING = RISING | FALLING
# A time that was not known beforehand; a date, whose start "not before" means; a duty that its bearer was let off.
SUDDEN, DATE, EXCUSED = 64, 128, 256
# A number that is shown in hundredths.
PERCENT = 512

Unit = tuple[tuple[str, int], ...]  # names with their powers, sorted
ZERO = Fraction(0)


class Value(Struct, frozen=True, gc=False):
    """`at` is the time itself; when a number was established; when a pending time comes if nobody acts; or since
    when it is certain that something never happens. `seconds` is the true length of a span of days."""

    kind: int
    at: int
    flags: int = 0
    number: Fraction = ZERO
    unit: Unit = ()
    seconds: int = 0

    def flagged(self, flags: int) -> "Value":
        if self.flags | flags == self.flags:
            return self
        return Value(self.kind, self.at, self.flags | flags, self.number, self.unit, self.seconds)

    def happened_by(self, at: int) -> bool:
        return self.kind == TIME and self.at <= at

    @property
    def sole_unit(self) -> str | None:
        """The unit's name if it is a plain one, such as a currency."""
        return self.unit[0][0] if len(self.unit) == 1 and self.unit[0][1] == 1 else None


UNKNOWN = Value(PENDING, FOREVER)
NOT_EVER = Value(NEVER, BEGINNING)
ALWAYS = Value(TIME, BEGINNING)
FAULTY = Value(PENDING, FOREVER, FAULT)


def pending(flags: int, expected: int = FOREVER) -> Value:
    return Value(PENDING, expected, flags & INHERITED)


def never(since: int, flags: int) -> Value:
    return Value(NEVER, since, flags & INHERITED)


def as_time(value: Value) -> Value:
    """Where a time is wanted, a measure stands for its measuring."""
    if value.kind != NUMBER:
        return value
    return FAULTY if value.at == BEGINNING else Value(TIME, value.at, value.flags & INHERITED | SUDDEN)


def earlier(a: Value, b: Value, now: int) -> Value:
    if a.kind == NEVER or b.kind == NEVER:
        if a.kind == b.kind:
            return Value(NEVER, max(a.at, b.at), a.flags | b.flags)
        return a.flagged(b.flags & INHERITED) if b.kind == NEVER else b.flagged(a.flags & INHERITED)
    first = a if a.at <= b.at else b
    if a.kind == b.kind == TIME:
        return first.flagged((a.flags | b.flags) & SUDDEN)
    if first.happened_by(now):
        return first.flagged(SUDDEN)
    return pending(a.flags | b.flags, first.at)


def later(a: Value, b: Value) -> Value:
    if a.kind == NEVER or b.kind == NEVER:
        return a if a.kind == NEVER and (b.kind != NEVER or a.at <= b.at) else b
    last = a if a.at >= b.at else b
    if a.kind == b.kind == TIME:
        return last.flagged((a.flags | b.flags) & INHERITED)
    return pending(a.flags | b.flags, last.at)


def without(a: Value, b: Value, now: int) -> Value:
    """`a`, unless `b` has happened or been excused by then."""
    if a.kind == NEVER:
        return a
    if b.kind == TIME and b.at <= a.at and (a.kind == TIME or b.at <= now):
        return never(b.at, b.flags | (a.flags if a.at <= now else 0))
    if b.flags & EXCUSED and b.at < a.at:
        return never(b.at, b.flags)
    if a.happened_by(now):
        return a.flagged(SUDDEN | (b.flags & DISPUTED if b.kind == TIME else b.flags & INHERITED))
    return pending(a.flags | b.flags, FOREVER if b.kind == PENDING and b.at <= a.at else a.at)
