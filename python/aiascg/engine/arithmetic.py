"""Exact arithmetic with units. What cannot be worked out, such as a division by zero, is a faulty value."""

import operator
from collections.abc import Callable
from functools import lru_cache

from aiascg.engine.clock import BEGINNING, DAYS, MONTHS, SECONDS
from aiascg.engine.values import (
    FALLING,
    FAULT,
    INHERITED,
    NEVER,
    NUMBER,
    PENDING,
    PERCENT,
    RISING,
    RUNNING,
    TIME,
    Unit,
    Value,
    pending,
)
from aiascg.model.calendars import DAY
from aiascg.model.expressions import Money, Number, Percent, Quantity
from aiascg.model.rational import Fraction, exactly

_SECONDS = SECONDS | {unit: days * DAY for unit, days in DAYS.items()}
_DAYS: Unit = (("day", 1),)
_TESTS: dict[str, Callable[[Fraction | int, Fraction | int], bool]] = {
    "below": operator.lt,
    "at_most": operator.le,
    "equal": operator.eq,
    "at_least": operator.ge,
    "above": operator.gt,
}


def measure(node: Money | Quantity | Number | Percent, at: int = BEGINNING, flags: int = 0) -> Value:
    number = exactly(node.value)
    unit: Unit = ()
    if type(node) is Percent:
        number, flags = number / 100, flags | PERCENT
    elif type(node) is Quantity:
        unit = ((node.unit, 1),)
    elif type(node) is Money:
        unit = ((node.currency, 1),) if node.per is None else tuple(sorted(((node.currency, 1), (node.per, -1))))
    return Value(NUMBER, at, flags, number, unit)


@lru_cache(maxsize=256)
def ratio(unit: str, target: str) -> Fraction | None:
    """How many of `target` make one `unit`, if that is fixed."""
    for table in (_SECONDS, MONTHS):
        if unit in table and target in table:
            return Fraction(table[unit], table[target])
    return Fraction(1) if unit == target else None


def _converted(value: Value, like: Unit) -> tuple[Fraction, Unit]:
    """The value with its units of time replaced by those that `like` has."""
    number, unit = value.number, []
    for name, power in value.unit:
        target = next((other for other, _ in like if other != name and ratio(name, other)), name)
        if value.seconds and value.unit == _DAYS and target in SECONDS:
            number = Fraction(value.seconds, _SECONDS[target])
        elif target != name:
            number *= (ratio(name, target) or 1) ** power
        unit.append((target, power))
    return number, tuple(sorted(unit))


@lru_cache(maxsize=256)
def _differ_in_time(left: Unit, right: Unit) -> bool:
    return any(one != other and ratio(one, other) for one, _ in left for other, _ in right)


def _aligned(a: Value, b: Value) -> tuple[Fraction, Unit, Fraction, Unit]:
    if not _differ_in_time(a.unit, b.unit):
        return a.number, a.unit, b.number, b.unit
    if a.seconds and not b.seconds:
        return *_converted(a, b.unit), b.number, b.unit
    return a.number, a.unit, *_converted(b, a.unit)


def _reversed(flags: int) -> int:
    return flags ^ RUNNING if flags & RUNNING in (RISING, FALLING) else flags


@lru_cache(maxsize=256)
def _product(left: Unit, right: Unit, sign: int) -> Unit:
    if not right or (not left and sign == 1):
        return left or right
    powers = dict(left)
    for name, power in right:
        powers[name] = powers.get(name, 0) + sign * power
    return tuple(sorted(item for item in powers.items() if item[1]))


def calculate(op: str, a: Value, b: Value) -> Value:
    if a.kind != NUMBER or b.kind != NUMBER:
        return _with_missing(op, a, b)
    x, left, y, right = _aligned(a, b)
    at, percent = a.at if a.at > b.at else b.at, (a.flags | b.flags) & PERCENT
    if op in ("times", "of", "divided"):
        sign = -1 if op == "divided" else 1
        if sign < 0 and not y:
            return pending(a.flags | b.flags | FAULT)
        mine = _reversed(a.flags) if y.numerator < 0 else a.flags
        theirs = _reversed(b.flags) if x.numerator * sign < 0 else b.flags
        unit = _product(left, right, sign)
        flags = (mine | theirs) & (INHERITED | RUNNING) | (0 if unit else percent)
        return Value(NUMBER, at, flags, x * y if sign > 0 else x / y, unit)
    if left != right and (left or x) and (right or y):
        return pending(a.flags | b.flags | FAULT)
    flags = (a.flags | b.flags) & INHERITED | percent
    if op == "plus":
        return Value(NUMBER, at, flags | (a.flags | b.flags) & RUNNING, x + y, left or right)
    if op == "less":
        return Value(NUMBER, at, flags | (a.flags | _reversed(b.flags)) & RUNNING, x - y, left or right)
    number, chosen, other = (x, a, b) if (x <= y) == (op == "lesser") else (y, b, a)
    # A cap that has been reached holds, however far the other sum runs on past it.
    flags |= chosen.flags & RUNNING | other.flags & (FALLING if op == "lesser" else RISING)
    return Value(NUMBER, at, flags, number, left or right)


def _with_missing(op: str, a: Value, b: Value) -> Value:
    """A number that never comes, such as the month before the first, adds nothing and multiplies to nothing."""
    flags = (a.flags | b.flags) & INHERITED
    if TIME in (a.kind, b.kind):
        return pending(flags | FAULT)
    if PENDING in (a.kind, b.kind):
        return pending(flags)
    absent, present = (a, b) if a.kind == NEVER else (b, a)
    if op in ("times", "of", "divided") or present.kind == NEVER:
        return absent.flagged(flags)
    if op == "less" and absent is a:
        return Value(NUMBER, b.at, _reversed(b.flags) | flags, -b.number, b.unit)
    return present.flagged(flags)


def compare(op: str, a: Value, b: Value) -> tuple[bool | None, int]:
    """Whether it holds (None while that is unknown), and flags, which are RUNNING if time may change the answer."""
    flags = (a.flags | b.flags) & INHERITED
    if a.kind == NEVER or b.kind == NEVER:
        return False, flags
    if a.kind == PENDING or b.kind == PENDING:
        return None, flags
    if a.kind != b.kind:
        return None, flags | FAULT
    if a.kind == TIME:
        return _TESTS[op](a.at >> 2, b.at >> 2), flags
    x, left, y, right = _aligned(a, b)
    if left != right and (left or x) and (right or y):
        return None, flags | FAULT
    holds, drift = _TESTS[op](x, y), (a.flags | _reversed(b.flags)) & RUNNING
    if drift:
        ahead = x > y if op == "equal" else holds == (op in ("at_least", "above"))
        if drift != (RISING if ahead else FALLING) or (op == "equal" and holds):
            flags |= RUNNING
    return holds, flags
