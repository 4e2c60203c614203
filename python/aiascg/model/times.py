"""Dates and times as people type them."""

import re
import unicodedata
from datetime import date, datetime, time

from aiascg.model.calendars import YEARS, ZoneTable
from aiascg.model.errors import InputError
from aiascg.model.patterns import pattern
from aiascg.model.spelling import MONTHS

_DATES = (
    r"(?P<y>\d{4}) ?[-/.年] ?(?P<m>\d\d?) ?[-/.月] ?(?P<d>\d\d?)(?: ?[日号])?",
    r"(?P<d>\d\d?)(?:st|nd|rd|th)?[ -](?P<m>[a-z]{3,9})\.?,?[ -](?P<y>\d{4})",
    r"(?P<m>[a-z]{3,9})\.? (?P<d>\d\d?)(?:st|nd|rd|th)?,? (?P<y>\d{4})",
    r"(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.](?P<y>\d{4})",
)
_CLOCK = (
    r"(?:(?<!\d)|(?!\d))(?:(?:t|,? at |,? )?(?P<half>上午|下午|晚上)?(?P<H>\d\d?)"
    r"(?:[时点](?:(?P<zh>\d\d?)分?)?|:(?P<M>\d\d)(?::(?P<S>\d\d)(?:\.\d+)?)?|(?= ?[ap]m\b))"
    r"(?: ?(?P<meridiem>[ap]m)\b)?(?: ?(?P<offset>(?:z|utc)\b|[+-]\d\d:?\d\d))?)?"
)
# Finds a time in a longer text. `parse_time` reads what it matched.
TIME = pattern(re.sub(r"\?P<\w+>", "?:", f"(?<![0-9])(?:{'|'.join(_DATES)}){_CLOCK}"), re.IGNORECASE)


def parse_time(text: str, zone: ZoneTable, *, opening: bool = False, now: datetime | None = None) -> datetime:
    """A time as people write it, in `zone` unless it gives its own offset.

    A bare date is the end of that day, or its start if `opening`, or `now` if the day is not over.
    """
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    match = next(filter(None, (re.fullmatch(form + _CLOCK, plain) for form in _DATES)), None)
    try:
        if match is None:
            raise ValueError(text)
        day = _date(match.groupdict(), text)
        if match["H"] is None:
            start, end = zone.start_of(day), zone.end_of(day)
            return start if opening else zone.local(now) if now and start <= now < end else end
        hour, minute, second = int(match["H"]), int(match["M"] or match["zh"] or 0), int(match["S"] or 0)
        half = match["meridiem"] or match["half"]
        if hour == 12 and half in ("上午", "晚上"):
            raise InputError(
                "ambiguous_time",
                f"“{text}” may be noon or either midnight. Write it as 00:00, 12:00 or 24:00.",
                f"“{text}”可能指中午或午夜。请按24小时制写明，如00:00、12:00或24:00。",
            )
        if (hour, minute, second) == (24, 0, 0):
            hour, minute, second = 23, 59, 59
            if not match["offset"]:
                return zone.end_of(day)
        if half and hour <= 12:
            hour = hour % 12 + (0 if half in ("am", "上午") else 12)
        wall = datetime.combine(day, time(hour, minute, second))
        if offset := match["offset"]:
            return zone.local(datetime.fromisoformat(wall.isoformat() + ("Z" if offset.isalpha() else offset)))
        return zone.at_wall(wall)
    except ValueError:
        raise InputError(
            "bad_time",
            f"“{text}” is not a date or time that exists. Write it as 2027-04-14 or 2027-04-14 16:00.",
            f"“{text}”不是有效的日期或时间。请写作2027-04-14或2027-04-14 16:00。",
        ) from None


def _date(parts: dict[str, str], text: str) -> date:
    year = int(parts["y"])
    if year not in YEARS:
        raise ValueError(text)
    if "a" in parts:
        low, high = sorted((int(parts["a"]), int(parts["b"])))
        if 0 < low < high <= 12:
            one, other = date(year, low, high), date(year, high, low)
            raise InputError(
                "ambiguous_date",
                f"“{text}” may be {one} or {other}. Write the one that you mean in that form.",
                f"“{text}”可能是{one}，也可能是{other}。请按此格式写明。",
            )
        return date(year, low, high)
    named = [number for number, name in enumerate(MONTHS, 1) if name.lower().startswith(parts["m"])]
    return date(year, named[0] if named else int(parts["m"]), int(parts["d"]))
