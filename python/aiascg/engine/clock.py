"""Time in the contract's zone and calendar.

A time is a tick: four for each second since 1970, so that plain comparison orders what shares a second. A day's
opening comes first, then whatever happens, then a deadline's passing, then the day's close. A day is an ordinal.
"""

from calendar import monthrange
from datetime import date, datetime, timedelta, timezone

from aiascg.model.calendars import DAY, EPOCH, ZoneTable, seconds
from aiascg.model.rational import Fraction
from aiascg.model.terms import BusinessDays

OPENING, INSTANT, PASSING, CLOSE = range(4)
BEGINNING, FOREVER = -(1 << 62), 1 << 62
SECONDS = {"second": 1, "minute": 60, "hour": 3600}
DAYS = {"day": 1, "week": 7}
MONTHS = {"month": 1, "calendar_month": 1, "year": 12}

_EPOCH_DAY = date(1970, 1, 1).toordinal()
_DAYS_KNOWN = range(date(2, 1, 1).toordinal(), date(9990, 1, 1).toordinal())


def tick(moment: datetime) -> int:
    return seconds(moment) * 4 + INSTANT


class Clock:
    """Arithmetic that would leave the years 2 to 9989 raises OverflowError."""

    def __init__(self, zone: ZoneTable, calendar: BusinessDays, roll_over: str, month_end: str) -> None:
        self.zone = zone
        self.roll_step = {"following": 1, "preceding": -1}.get(roll_over, 0)
        self.month_end = month_end
        self.last_known = calendar.until.toordinal() if calendar.until else FOREVER
        self.weekdays = frozenset(calendar.weekdays or range(7))
        self.holidays = frozenset(n for day in calendar.holidays if (n := day.toordinal()) <= self.last_known)
        self.workdays = frozenset(n for day in calendar.workdays if (n := day.toordinal()) <= self.last_known)
        self._steady_from, self._steady_offset = zone.changes[-1] if zone.changes else (BEGINNING, zone.initial)
        self._epoch = EPOCH.astimezone(timezone(timedelta(0, self._steady_offset)))
        self._openings: dict[int, int] = {}

    def day(self, at: int) -> int:
        second = at >> 2
        if second >= self._steady_from:
            return (second + self._steady_offset) // DAY + _EPOCH_DAY
        return (second + self.zone.offset(second)) // DAY + _EPOCH_DAY

    def opening(self, day: int) -> int:
        found = self._openings.get(day)
        if found is None:
            if day not in _DAYS_KNOWN:
                raise OverflowError(day)
            found = self._openings[day] = self.zone.instant((day - _EPOCH_DAY) * DAY) * 4
        return found

    def close(self, day: int) -> int:
        return self.opening(day + 1) - 1

    def moment(self, at: int) -> datetime:
        second = at >> 2
        return self._epoch + timedelta(0, second) if second >= self._steady_from else self.zone.moment(second)

    def is_whole_day(self, at: int) -> bool:
        """Whether the time is a day's last second, which is what a bare date means, or its opening."""
        return at & 3 == OPENING or at | 3 == self.close(self.day(at))

    def works(self, day: int) -> bool:
        return day in self.workdays or ((day - 1) % 7 in self.weekdays and day not in self.holidays)

    def rolled(self, deadline: int) -> int:
        """Only a deadline that is a whole day rolls over."""
        if not self.roll_step or deadline & 3 != CLOSE:
            return deadline
        day = self.day(deadline)
        while not self.works(day):
            day += self.roll_step
        return self.close(day)

    def shift(self, at: int, count: Fraction, unit: str) -> int:
        """Hours run from the instant, and days from the next day."""
        if unit in SECONDS or (unit in DAYS and DAYS[unit] % count.denominator):
            moved = (at | 3) - 3 + PASSING + 4 * int(count * (SECONDS.get(unit) or DAYS[unit] * DAY))
            self.opening(self.day(moved))
            return moved
        day = self.day(at)
        if unit in DAYS:
            return self.close(day + count.numerator * DAYS[unit] // count.denominator)
        if unit == "business_day":
            return self.close(self.add_business_days(day, count))
        months, part = divmod(count * MONTHS[unit], 1)
        to_month_end = unit == "calendar_month" and date.fromordinal(day + 1).day == 1
        whole, after = (
            self.add_months(day + 1, n) - 1 if to_month_end else self.add_months(day, n) for n in (months, months + 1)
        )
        return self.close(whole + round(part * (after - whole)))

    def add_business_days(self, day: int, count: Fraction) -> int:
        step, left = (1 if count.numerator > 0 else -1), -(-abs(count.numerator) // count.denominator)
        if left > 100_000:
            raise OverflowError(left)
        while left:
            day += step
            left -= self.works(day)
        return day

    def add_months(self, day: int, months: int) -> int:
        start = date.fromordinal(day)
        year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
        if not 1 < year < 9990:
            raise OverflowError(year)
        length = monthrange(year, month + 1)[1]
        spills = start.day > length and self.month_end == "first_of_next"
        return date(year, month + 1, min(start.day, length)).toordinal() + spills

    def period_end(self, first: int, start: int, number: int, size: Fraction, unit: str) -> int:
        """The end of a series' period `number`, which starts at `start`. Months are counted from the `first`'s."""
        if unit not in MONTHS:
            return max(start + PASSING, self.shift(start - 1 if start & 3 == OPENING else start, size, unit))
        day, months = self.day(first), size * number * MONTHS[unit]
        if unit == "calendar_month":
            day -= date.fromordinal(day).day - 1
        if months.denominator == 1:
            return self.close(self.add_months(day, months.numerator) - 1)
        return self.close(self.day(self.shift(self.opening(day), months, "month")) - 1)

    def last_full_day(self, at: int) -> int:
        """The day after which days are counted: that of the time, unless it is the day's opening."""
        return self.day(at) - (at & 3 == OPENING)

    def elapsed(self, start: int, end: int, unit: str) -> Fraction:
        """How many `unit`s lie between two times, and none if the end comes first."""
        if end <= start:
            return Fraction(0)
        if unit in SECONDS:
            return Fraction(((end + 1) >> 2) - ((start + 1) >> 2), SECONDS[unit])
        if unit in DAYS and start & 3 == PASSING:
            return Fraction(self._wall(end) - self._wall(start), DAYS[unit] * DAY)
        first, last = self.last_full_day(start), self.last_full_day(end)
        if unit in DAYS:
            return Fraction(last - first, DAYS[unit])
        if unit == "business_day":
            return Fraction(sum(map(self.works, range(first + 1, last + 1))))
        if unit == "calendar_month":
            return _month_position(last) - _month_position(first)
        return self._anniversaries(first, last, MONTHS[unit], start & 3 == OPENING)

    def _wall(self, at: int) -> int:
        second = (at + 1) >> 2
        return second + self.zone.offset(second)

    def _anniversaries(self, first: int, last: int, months: int, from_opening: bool) -> Fraction:
        def end_of(count: int) -> int:
            return self.add_months(first + from_opening, count * months) - from_opening

        whole = (last - first) * 4800 // (146_097 * months) + 1  # 400 years hold 4,800 months and 146,097 days
        while end_of(whole) > last:
            whole -= 1
        return whole + Fraction(last - end_of(whole), end_of(whole + 1) - end_of(whole))


def _month_position(day: int) -> Fraction:
    civil = date.fromordinal(day)
    length = monthrange(civil.year, civil.month)[1]
    return Fraction((civil.year * 12 + civil.month) * length + civil.day, length)
