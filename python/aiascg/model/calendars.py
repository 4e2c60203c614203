"""Zones and working days, frozen so that no host or library can move a signed deadline."""

from bisect import bisect_right
from datetime import UTC, date, datetime, time, timedelta, timezone
from difflib import get_close_matches
from functools import cache
from itertools import repeat
from pathlib import Path

import msgspec
import tzdata  # type: ignore[import-untyped]

from aiascg.model.errors import InputError
from aiascg.model.terms import BusinessDays, Terms, Zone

DAY = 86_400
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
FROZEN_UNTIL = 4_102_444_800  # 2100; after it the last offset goes on
YEARS = range(1900, 9000)  # of any time that people give; the rest leaves room to add periods
_TZDATA = Path(tzdata.__file__).parent


def seconds(moment: datetime) -> int:
    """Whole seconds since 1970. A time with no zone would depend on the host's, and raises TypeError."""
    elapsed = moment - EPOCH
    return elapsed.days * DAY + elapsed.seconds


@cache
def _epoch_at(offset: int) -> datetime:
    return EPOCH.astimezone(timezone(timedelta(seconds=offset)))


class ZoneTable(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A zone's UTC offsets in seconds: `initial`, then each of `changes`, as (seconds since 1970, new offset)."""

    name: str
    initial: int
    changes: tuple[tuple[int, int], ...] = ()

    def offset(self, instant: int) -> int:
        passed = bisect_right(self.changes, (instant, DAY))
        return self.changes[passed - 1][1] if passed else self.initial

    def instant(self, wall: int) -> int:
        """When the zone's clocks show `wall`: the first time if they show it twice, and later if they skip it."""
        before, after = self.offset(wall - DAY), self.offset(wall + DAY)
        if before != after and self.offset(wall - before) != before and self.offset(wall - after) == after:
            return wall - after
        return wall - before

    def moment(self, instant: int) -> datetime:
        return _epoch_at(self.offset(instant)) + timedelta(0, instant)

    def local(self, moment: datetime) -> datetime:
        return self.moment(seconds(moment))

    def at_wall(self, wall: datetime) -> datetime:
        return self.moment(self.instant(seconds(wall.replace(tzinfo=UTC))))

    def start_of(self, day: date) -> datetime:
        return self.at_wall(datetime.combine(day, time()))

    def end_of(self, day: date) -> datetime:
        return self.moment(seconds(self.start_of(day + timedelta(1))) - 1)


@cache
def check_zone(name: str) -> None:
    known = (_TZDATA / "zones").read_text("ascii").split()
    if name not in known:
        by_city = [zone for zone in known if zone.lower().rpartition("/")[2] == name.lower().replace(" ", "_")]
        places = [zone for zone in known if "/" in zone and not zone.startswith("Etc/")]
        near = (by_city or get_close_matches(name, places, 1, 0.75) or ["Asia/Shanghai"])[0]
        raise InputError(
            "unknown_zone",
            f"“{name}” is not a time zone. Give an IANA name, such as {near}.",
            f"“{name}”不是时区。请使用IANA时区名称，例如{near}。",
        )


@cache
def freeze_zone(name: str) -> ZoneTable:
    """The offsets of an IANA zone, from the `tzdata` package and never from the host."""
    from zoneinfo import ZoneInfo

    check_zone(name)
    with (_TZDATA / "zoneinfo" / name).open("rb") as file:
        zone = ZoneInfo.from_file(file)

    def offset(instant: int) -> int:
        return int((datetime.fromtimestamp(instant, zone).utcoffset() or timedelta()).total_seconds())

    changes, current, week = [], offset(0), 7 * DAY
    ends = range(week, FROZEN_UNTIL + week, week)
    weekly = map(zone.utcoffset, map(datetime.fromtimestamp, ends, repeat(zone)))
    known = timedelta(0, current)
    for end, found in zip(ends, weekly, strict=True):
        if found != known:
            instant = end - week + bisect_right(range(end - week, end), False, key=lambda t: offset(t) != current)
            current = offset(instant)
            known = timedelta(0, current)
            changes.append((instant, current))
    return ZoneTable(name, offset(0), tuple(changes))


def zone_of(terms: Terms) -> ZoneTable:
    return freeze_zone(next((zone.name for zone in terms.of_type(Zone)), "UTC"))


def country_days(places: str, first_year: int, last_year: int | None = None) -> BusinessDays:
    """The working days of "CN", of "US-NY" or of both "CN+NL", for ten years or as far as they are announced."""
    calendars = [_days_of(place.strip(), first_year, last_year or first_year + 10) for place in places.split("+")]
    until = min(days.until or date.max for days in calendars)
    weekdays = tuple(day for day in range(7) if all(day in days.weekdays for days in calendars))

    def works(day: date) -> bool:
        return all(day in c.workdays or (day.weekday() in c.weekdays and day not in c.holidays) for c in calendars)

    special = sorted({day for days in calendars for day in (*days.holidays, *days.workdays) if day <= until})
    return BusinessDays(
        weekdays,
        holidays=tuple(day for day in special if day.weekday() in weekdays and not works(day)),
        workdays=tuple(day for day in special if day.weekday() not in weekdays and works(day)),
        until=until,
    )


def _days_of(place: str, first_year: int, last_year: int) -> BusinessDays:
    import holidays

    country, _, region = place.upper().partition("-")
    try:
        days = holidays.country_holidays(country, subdiv=region or None, years=range(first_year, last_year + 1))
    except NotImplementedError:
        raise InputError(
            "unknown_country",
            f"There is no calendar for “{place}”. Give an ISO 3166 code, such as CN, HK or US-NY.",
            f"没有“{place}”的日历。请使用ISO 3166代码，例如CN、HK或US-NY。",
        ) from None
    # Where a government swaps working days by decree, the years after its last decree are only the library's guess.
    swaps = getattr(days, "special_public_holidays", {}) if getattr(days, "has_substituted_holidays", False) else {}
    if swaps and max(swaps) >= first_year - 3:
        last_year = min(last_year, max(swaps))
    weekdays = tuple(day for day in range(7) if day not in days.weekend)
    workdays = tuple(day for day in days.weekend_workdays if day.year >= first_year)
    return BusinessDays(weekdays, tuple(days), workdays, date(last_year, 12, 31))
