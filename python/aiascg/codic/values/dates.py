"""Dates, their parts when they stand alone, and times of day."""

import calendar
import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from aiascg.codic.values.found import GAP, Found
from aiascg.codic.values.numerals import ORDINAL_WORDS, whole_number
from aiascg.model.expressions import Day, Moment, Number, Quantity
from aiascg.model.hml import Doubt
from aiascg.model.patterns import english, pattern, patterns

_MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = _MONTH_NAMES.split()
MONTH = rf"(?:{'|'.join(MONTHS)}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)(?![a-z])"

_YEAR = r"(?:19|2[01])\d\d(?![\d%]|[.,]\d{3})"
_DAY = r"\d\d?(?: ?(?:st|nd|rd|th)\b)?"
_NTH = rf"(?:\d\d? ?(?:st|nd|rd|th)\b|{ORDINAL_WORDS}(?: \({_DAY}\))?)"
_HAN = "[一二三四五六七八九十廿卅壹贰叁肆伍陆柒捌玖拾零]{1,3}"
_PART = rf"(?:\d\d?|{_HAN})"
_HAN_YEAR = rf"(?:{_YEAR}|[一二壹贰][〇零o0九玖][〇零o0一二三四五六七八九壹贰叁肆伍陆柒捌玖]{{2}})"
_EACH_MONTH = r"(?:each|every|the|that|such|any|a) (?:[a-z]+ ){0,3}?(?:month|quarter)"

# In order of precedence.
_ENGLISH = patterns(
    rf"\b(?P<day>{_NTH}|\d\d?)(?<![.,$]\d)(?<![.,$]\d\d)(?:{GAP}day)?(?:{GAP}of)?(?:-|(?<=[a-z]),)?"
    rf"{GAP}(?P<month>{MONTH})"
    rf"(?:(?: ?,|-)?{GAP}(?:in the year |of )?(?P<year>{_YEAR}))?",
    rf"\b(?P<month>{MONTH}){GAP}(?:(?:the )?(?P<day>{_NTH}|\d\d?(?![\d%]|[.,]\d{{1,3}}\b))"
    rf"(?: ?,?{GAP}(?P<year>{_YEAR}))?|(?:,|of)?{GAP}(?P<only_year>{_YEAR}))",
    rf"\b(?P<day>{_NTH})(?: (?:calendar )?day)?(?= of {_EACH_MONTH})",
)
_CHINESE = patterns(
    rf"(?<![\d.])(?:(?P<year>{_HAN_YEAR}){GAP}年{GAP})?(?P<month>{_PART}|元){GAP}月{GAP}(?P<day>{_PART}){GAP}[日号]",
    rf"(?<![\d.])(?P<only_year>{_HAN_YEAR}){GAP}年(?:{GAP}(?P<month>{_PART}){GAP}月份?|度)?",
    rf"(?:(?<=[每次当下本上首该个]月)|(?<=[每次当下本上首该个]月[的份之])){GAP}(?P<day>{_PART}){GAP}[日号](?!内)",
    rf"(?:(?<=[每次当本该同]年)|(?<=[每次当本该同]年的)){GAP}(?P<month>{_PART}){GAP}月份?",
    rf"(?<![\d.])(?P<month>{_PART})月(?:份|(?=[底末初]))",
    r"(?:(?<=[于在自从至到])|(?<=[于在自从至到] ))(?P<month>1[0-2]|[1-9]) ?月(?!内|以内|之内)",
)
_NUMERIC = pattern(
    r"(?<![\w./])(?:(?P<year>(?:19|2[01])\d\d)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)"
    r"|(?P<first>\d\d?)(?P<sign>[-/.])(?P<second>\d\d?)(?P=sign)(?P<last>(?:19|2[01])\d\d|(?<=[-/])\d\d))(?![-/.]?\d)",
    re.ASCII,
)
_TIME = pattern(
    r"(?<![\d.:])(?P<hour>\d\d?)(?:[:.](?P<minute>[0-5]\d)(?::[0-5]\d)?)?(?: o'clock)? ?(?P<half>[ap])(?:\.m\.?|m\b)"
    rf"|(?:(?P<period>上午|中午|下午|晚上) ?)?(?<![\d.:])(?P<han_hour>{_PART})"
    r"(?::(?P<clock>[0-5]\d)(?::[0-5]\d)?(?![\d:])(?:时| hours\b)?"
    r"| ?[时点](?:(?P<han_minute>\d\d?) ?分|整)?(?![一二三四五六七八九零间效]))"
)
_WEEKDAYS = ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")
_WEEKDAY = rf"\b(?P<en>{'|'.join(_WEEKDAYS)})day"
_WEEKDAY_BEFORE = pattern(rf"{_WEEKDAY},? (?:the )?$")
_WEEKDAY_AFTER = pattern(rf" ?\((?:{_WEEKDAY}|(?:星期|周)(?P<zh>[一二三四五六日天]))\)")
_DATE_TO_TIME = pattern(r",? ?(?:at |t)?")
_TIME_TO_DATE = pattern(r"(?: \(?[a-z ]{0,25}time\)?)?,? on (?:the )?")
_RANGE = pattern(r" ?(?:to|and|until|through|[-–—~]|起?[至到]) ?")
_DAY_BEFORE = pattern(rf"(?:(?<=from )|(?<=between )|(?<=the )|(?=\d\d?[-–]))(?<![\d.])({_DAY}){_RANGE.pattern}$")
_DAY_AFTER = pattern(rf"(?<=[日号]){_RANGE.pattern}({_PART} ?[日号])")
_HAS_MONTH = english(
    r"jan|feb|mar(?:ch|\b)|apr|may[\s,-]+(?:\d|the |of |\S{3,14},? \d{4})|[\dfhtd][ -]may\b(?! [a-z]{2})"
    r"|\d[a-z]{0,2} may|of may|ju[nl]|aug|sep(?:t|\b)|oct|nov|dec(?:em|\b)|of (?:\w+ ){1,4}(?:month|quarter)"
)
_HAS_TIME = pattern(r"\d(?::\d| ?[ap]\.?m| o'| ?[时点])|午|晚上|[日号] ?\w{1,3}[时点]")


def dates(form: str, text: str) -> Iterator[Found]:
    """Candidates in order of precedence, which may overlap. `form` is `text` folded."""
    found = [_numeric(match) for match in _NUMERIC.finditer(form)]
    styles = _ENGLISH if _HAS_MONTH.search(form) else ()
    if "年" in form or "月" in form:
        styles += _CHINESE
    for style in styles:
        found += [one for match in style.finditer(form) if (one := _written(match, text))]
    found = [_with_weekday(form, one) for one in (*_range_ends(form, found), *found)]
    times = list(_times(form, {one.end for one in found})) if _HAS_TIME.search(form) else []
    if times:
        yield from _moments(form, found, times)
    yield from found
    yield from times


def _with_weekday(form: str, one: Found) -> Found:
    """A day of the week is part of the date beside it. If they disagree, either may be the one that is meant."""
    if one.doubt or one.pos != "date" or not isinstance(day := one.readings[0], Day):
        return one
    match = _WEEKDAY_BEFORE.search(form, max(one.start - 16, 0), one.start) or _WEEKDAY_AFTER.match(form, one.end)
    if match is None:
        return one
    name = match["en"] or match.groupdict().get("zh") or ""
    weekday = _WEEKDAYS.index(name) if name in _WEEKDAYS else min("一二三四五六日天".index(name), 6)
    start, end = min(one.start, match.start()), max(one.end, match.end())
    if shift := (weekday - day.value.weekday() + 3) % 7 - 3:
        return Found(start, end, "date", (day, Day(day.value + timedelta(days=shift))), "day_or_month")
    return Found(start, end, "date", (day,))


def _range_ends(form: str, found: list[Found]) -> Iterator[Found]:
    """In "1 to 20 April 2027" and 2027年4月1日至20日, one end takes what it lacks from the other."""
    yearless = [one for one in found if one.doubt == "no_year"]
    beside = {link.end(): one for one in yearless if (link := _RANGE.match(form, one.end))}
    beside |= {one.start: one for one in yearless}
    for full in found:
        if full.doubt or not isinstance(day := full.readings[0], Day):
            continue
        year, month, window = day.value.year, day.value.month, max(full.start - 12, 0)
        link = _RANGE.match(form, full.end)
        others = (beside.get(full.start), beside.get(link.end()) if link and "and" not in link[0] else None)
        ends = [
            (one.start, one.end, one.month_and_day) for one in others if one and not full.start <= one.start < full.end
        ]
        for match in (_DAY_BEFORE.search(form, window, full.start), _DAY_AFTER.match(form, full.end)):
            if match and (match.end() > full.end or form[full.start].isdecimal()):
                ends.append((*match.span(1), (month, whole_number(match[1].rstrip("日号 ")) or 0)))
        for start, end, parts in ends:
            other = _days((year, *parts))
            if other and (other[0].value < day.value) == (start < full.start):
                yield Found(start, end, "date", other)


def _written(match: re.Match[str], text: str) -> Found | None:
    parts = match.groupdict()
    start, end = match.end() - len(match[0].lstrip()), match.end()
    name = parts.get("month")
    year, day = _number(parts.get("year") or parts.get("only_year")), _number(parts.get("day"))
    month = _month(name) if name else None
    if name and name[0] == "m" and year is None and text[match.start("month")] == "m":
        return None  # "Party 2 may", "may first"
    if month is None:
        number = day or year
        if number is None or (day and day > 31):
            return None
        return Found(start, end, "day_of_month" if day else "year", (Number(Decimal(number)),))
    if day is None:
        if year is None:
            return Found(start, end, "month", (Number(Decimal(month)),))
        days = _days((year, month, 1))
        last = _days((year, month, calendar.monthrange(year, month)[1])) if days else ()
        return Found(start, end, "date", (*days, *last), "no_day" if days else "no_such_date")
    if year is None:
        doubt: Doubt = "no_year" if _days((2000, month, day)) else "no_such_date"
        return Found(start, end, "date", doubt=doubt, month_and_day=(month, day))
    spelt = re.fullmatch(r"([a-z -]+) \((\d+).*", parts["day"])
    if spelt and whole_number(spelt[1]) != int(spelt[2]):
        both = _days((year, month, int(spelt[2])), (year, month, day))
        return Found(start, end, "date", both, "words_against_digits")
    return _date(start, end, (year, month, day))


def _number(text: str | None) -> int | None:
    if text and not text.isascii():
        text = text.replace("o", "〇").replace("0", "〇").lstrip("零")
    return whole_number(text) if text else None


def _month(name: str) -> int | None:
    if name[0].isascii() and name[0].isalpha():
        return [month[:3] for month in MONTHS].index(name[:3]) + 1
    return 1 if name == "元" else _number(name)


def _days(*options: tuple[int, int, int]) -> tuple[Day, ...]:
    real = (
        date(year, month, day)
        for year, month, day in options
        if year and 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]
    )
    return tuple(Day(day) for day in dict.fromkeys(real))


def _date(start: int, end: int, *options: tuple[int, int, int]) -> Found:
    if days := _days(*options):
        return Found(start, end, "date", days, "day_or_month" if len(days) > 1 else None)
    # For 30 February, offer the month's last day and the day after it.
    last = [Day(date(y, m, calendar.monthrange(y, m)[1])) for y, m, d in options if y and 1 <= m <= 12 and 28 < d < 32]
    nearest = (last[0], Day(last[0].value + timedelta(days=1))) if last else ()
    return Found(start, end, "date", nearest, "no_such_date")


def _numeric(match: re.Match[str]) -> Found:
    if match["year"]:
        return _date(*match.span(), (int(match["year"]), int(match["month"]), int(match["day"])))
    first, second, year = int(match["first"]), int(match["second"]), int(match["last"])
    year += 0 if year > 99 else 1900 if year > 68 else 2000
    return _date(*match.span(), (year, second, first), (year, first, second))


def _times(form: str, date_ends: set[int]) -> Iterator[Found]:
    for match in _TIME.finditer(form):
        start = match.end() - len(match[0].lstrip())
        written = match["hour"] or match["han_hour"]
        if not (written.isascii() or match["period"] or match.start() in date_ends):
            continue  # 一时, 第三点
        hour = whole_number(written)
        minute = int(match["minute"] or match["clock"] or match["han_minute"] or 0)
        if hour is None or hour * 60 + minute > 24 * 60 or form[start - 1 : start] == "第":
            continue
        if match["half"]:
            hour = hour % 12 + (12 if match["half"] == "p" else 0)
        elif match["period"] in ("下午", "晚上") and hour < 12:
            hour += 12
        yield Found(start, match.end(), "time", (Quantity(Decimal(hour * 60 + minute), "minute"),))


def _moments(form: str, found: list[Found], times: list[Found]) -> Iterator[Found]:
    days = [one for one in found if one.pos == "date" and not one.doubt]
    by_time_start = {link.end(): one for one in days if (link := _DATE_TO_TIME.match(form, one.end))}
    by_start = {one.start: one for one in days}
    for clock in times:
        link = _TIME_TO_DATE.match(form, clock.end)
        one = by_time_start.get(clock.start) or (by_start.get(link.end()) if link else None)
        if one and isinstance(day := one.readings[0], Day) and isinstance(minutes := clock.readings[0], Quantity):
            moment = Moment(datetime.combine(day.value, time()) + timedelta(minutes=int(minutes.value)))
            value = day if minutes.value == 24 * 60 else moment
            yield Found(min(one.start, clock.start), max(one.end, clock.end), "date", (value,))
