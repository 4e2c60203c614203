"""Dates: zones, month ends, business days, and the ways that people write a time."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import msgspec
import pytest

from aiascg import engine
from aiascg.model.calendars import ZoneTable, country_days, freeze_zone
from aiascg.model.errors import InputError
from aiascg.model.times import parse_time
from tests.support.rehearsal import play, terms_of


def due(start, period, conventions=""):
    terms = f"1 [Start] is an event attested by [Buyer].\n2 [Work]: [Seller] shall build [wall], by {period} [Start].\n"
    return play(terms + conventions, f"{start} Start").row("Work")


AMSTERDAM = "+ Times are in “Europe/Amsterdam”."


@pytest.mark.parametrize(
    ("start", "period", "expected"),
    [
        ("2027-03-27 12:00", "24 hours after", "2027-03-28T13:00:00+02:00"),
        ("2027-03-27 12:00", "1 day after", "2027-03-28T23:59:59+02:00"),
        ("2027-10-30 12:00", "24 hours after", "2027-10-31T11:00:00+01:00"),
        ("2027-10-31 02:30", "1 hour after", "2027-10-31T02:30:00+01:00"),
        ("2027-03-28 02:30", "1 hour after", "2027-03-28T04:30:00+02:00"),
    ],
)
def test_daylight_saving_changes(start, period, expected):
    assert due(start, period, AMSTERDAM).due.isoformat() == expected


def test_a_day_that_loses_or_repeats_its_midnight():
    santiago = "+ Times are in “America/Santiago”."
    assert due("2027-09-03", "1 day after", santiago).due.isoformat() == "2027-09-04T23:59:59-04:00"
    assert due("2027-04-02", "1 day after", santiago).due.isoformat() == "2027-04-03T23:59:59-04:00"


def test_a_month_with_a_change_of_clocks_has_its_true_minutes_and_whole_days():
    terms = f"""{AMSTERDAM}
1 [Month] is each period of 1 calendar month from 1 March 2027, 1 in all.
1 For each [Month], [Minutes] means the length of [Month] divided by 1 minute.
1 For each [Month], [Days] means the length of [Month] divided by 1 day.
"""
    deal = play(terms, at="2027-04-01")
    assert (deal.figure("Minutes", "2027-03"), deal.figure("Days", "2027-03")) == ("44,580", "31")


@pytest.mark.parametrize(
    ("start", "period", "last_day", "first_of_next"),
    [
        ("2027-01-31", "1 month after", "2027-02-28", "2027-03-01"),
        ("2028-01-31", "1 month after", "2028-02-29", "2028-03-01"),
        ("2028-02-29", "1 year after", "2029-02-28", "2029-03-01"),
        ("2028-02-29", "4 years after", "2032-02-29", "2032-02-29"),
        ("2028-02-29", "1 year before", "2027-02-28", "2027-03-01"),
        ("2027-03-31", "1 month before", "2027-02-28", "2027-03-01"),
        ("2027-02-28", "1 month after", "2027-03-28", "2027-03-28"),
        ("2027-02-28", "1 calendar month after", "2027-03-31", "2027-03-31"),
        ("2027-01-15", "1.5 years after", "2028-07-15", "2028-07-15"),
    ],
)
def test_month_ends_and_29_february(start, period, last_day, first_of_next):
    rule = "+ A period whose last month has no matching day ends on the first day of the next month."
    assert [str(due(start, period, convention).due.date()) for convention in ("", rule)] == [last_day, first_of_next]


def test_monthly_periods_do_not_drift_after_a_short_month():
    terms = """
    1 [Month] is each period of 1 month from 31 January 2027, 3 in all.
    1 For each [Month], [Rent]: [Buyer] shall pay USD 1.00 to [Seller], by the end of the day of [Month].
    """
    rows = play(terms, at="2027-01-01").rows("Rent")
    assert [row.due.isoformat()[:19] for row in rows] == [f"2027-{day}T23:59:59" for day in ("01-31", "02-28", "03-31")]


CALENDAR = (
    "+ Business days are Monday to Friday, except 24 December 2027, and also 26 December 2027, "
    "up to 31 December 2027.\n"
)


def test_a_deadline_past_the_calendar_s_end_is_provisional():
    within, past = (due("2027-12-23", f"{days} business days after", CALENDAR) for days in (6, 7))
    settled = "2 [Work]: [Seller] shall build [wall], by {} business days after 23 December 2027.\n" + CALENDAR
    flags = [play(settled.format(days), at="2027-12-23").row("Work").provisional for days in (6, 7)]
    assert (within.due.date(), past.due.date(), flags) == (date(2027, 12, 31), date(2028, 1, 3), [False, True])


@pytest.mark.parametrize(
    ("rule", "day"),
    [("stands", 24), ("moves to the next business day", 26), ("moves to the previous business day", 23)],
)
def test_roll_over(rule, day):
    conventions = f"{CALENDAR}+ A deadline that is not on a business day {rule}."
    assert due("2027-12-20", "4 days after", conventions).due.day == day
    assert due("2027-12-20 10:00", "96 hours after", conventions).due.day == 24


def test_china_s_calendar_has_make_up_days_and_ends_with_the_last_announced_year():
    days = country_days("CN", 2025)
    assert {date(2025, 1, 26), date(2025, 9, 28)} <= set(days.workdays)
    assert date(2025, 10, 8) in days.holidays
    assert date(2025, 12, 31) <= days.until < date(2035, 1, 1)
    assert max(days.holidays) <= days.until


def test_two_countries_work_only_when_both_do():
    days = country_days("CN+NL", 2025, 2025)
    assert {date(2025, 10, 1), date(2025, 12, 25)} <= set(days.holidays)
    assert days.workdays == ()


@pytest.mark.parametrize("call", [lambda: country_days("Atlantis", 2027), lambda: freeze_zone("../etc/passwd")])
def test_unknown_places_are_refused(call):
    with pytest.raises(InputError, match="Give an"):
        call()


def test_an_unknown_zone_suggests_the_nearest():
    with pytest.raises(InputError, match="America/New_York"):
        freeze_zone("new york")


@pytest.mark.parametrize("name", ["America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu"])
def test_the_frozen_table_matches_the_zone(name):
    table = msgspec.json.decode(msgspec.json.encode(freeze_zone(name)), type=ZoneTable)
    for hours in range(0, 24 * 366, 7):
        moment = datetime(2024, 1, 1, tzinfo=UTC) + timedelta(hours=hours)
        assert table.local(moment).isoformat() == moment.astimezone(ZoneInfo(name)).isoformat()


def test_same_answer_everywhere_the_signed_table_prevails_over_the_library():
    terms = terms_of(f"1 [Work]: [Seller] shall build [wall], by 1 July 2027.\n{AMSTERDAM}")
    statement = engine.evaluate(terms, [], datetime(2027, 1, 1, tzinfo=UTC), ZoneTable("Europe/Amsterdam", 3600))
    assert statement.norms[0].due.isoformat() == "2027-07-01T23:59:59+01:00"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, "2027-04-14T23:59:59") for text in ("2027-04-14", "2027/4/14", "14 April 2027", "Apr. 14th, 2027")),
        *(
            (text, "2027-04-14T23:59:59")
            for text in ("２０２７年４月１４日", "14/04/2027", "4/14/2027", "2027-04-14 24:00")
        ),
        ("2027-04-13 24:00 UTC", "2027-04-14T07:59:59"),
        *(
            (text, "2027-04-14T16:00:00")
            for text in ("2027-04-14T16:00", "14 April 2027 at 4pm", "2027年4月14日下午4点")
        ),
        *(
            (text, "2027-04-14T16:00:00")
            for text in ("2027年4月14日16:00", "2027-04-14T08:00:00Z", "2027-04-14 10:00 +02:00")
        ),
    ],
)
def test_times_as_people_write_them(text, expected):
    assert parse_time(text, freeze_zone("Asia/Shanghai")).isoformat() == f"{expected}+08:00"


@pytest.mark.parametrize(
    "text",
    ["", "soon", "2027-02-30", "2027-04-14 25:00", "0001-01-01", "03/04/2027", "14 Foo 2027", "2027年4月14日晚上12点"],
)
def test_times_that_are_unclear_or_do_not_exist(text):
    with pytest.raises(InputError, match="Write"):
        parse_time(text, freeze_zone("UTC"))
