"""`aiascg simulate`, and the statement as text, JSON, iCalendar and CSV."""

import csv
import json
from datetime import UTC, date, datetime

import pytest
from icalendar import Calendar

from aiascg import engine
from tests.support.agreements import drafted
from tests.support.rehearsal import EXAMPLES, example, play
from tests.support.workspaces import make_workspace, run

SALE = EXAMPLES / "international-sale"
READINGS = SALE / "readings.en.txt"


def test_json_has_the_fixed_fields_in_people_s_words(tmp_path):
    result = run("simulate", READINGS, SALE / "timelines/late.txt", "--at", "2027-06-01", "--json", "--lang", "zh")
    shown = json.loads(result.output)
    (balance,) = [norm for norm in shown["norms"] if norm["clause"] == "4.2"]
    assert {key: balance[key] for key in ("name", "bearer", "state", "provisional", "due", "amount", "unpaid")} == {
        "name": "支付余款",
        "bearer": "买方",
        "state": "breached",
        "provisional": False,
        "due": "2027-05-27T23:59:59+08:00",
        "amount": {"value": "372954.38", "currency": "USD"},
        "unpaid": {"value": "365799.38", "currency": "USD"},
    }
    assert [(debt["debtor"], debt["amount"]["value"]) for debt in shown["debts"]] == [("买方", "366256.63")]
    assert not (tmp_path / "default-workspace").exists()


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        (
            "en",
            [
                "Performed on 6 May 2027, 16 days late.",
                "Seller owes Buyer USD 7,155.00",
                "(16 days), a part counting in full = 3.",
            ],
        ),
        (
            "zh",
            ["已于2027年5月6日履行，逾期16日。", "卖方应付买方7,155.00美元", "至2027年5月6日（16日）以7日为一期的期数"],
        ),
    ],
)
def test_what_if_by_flags(lang, lines):
    events = ["-e", "2027-03-05 Advance payment", "-e", "2027-05-06 Shipment"]
    output = run("simulate", READINGS, *events, "--why", "--lang", lang).output
    assert [line for line in lines if line not in output] == []


def test_a_draft_by_its_name(tmp_path):
    with make_workspace(tmp_path) as workspace:
        drafted(workspace)
    result = run("simulate", "deal", "-e", "2027-04-01 2", "--at", "2027-04-02", workspace=tmp_path)
    assert "11 April 2027  Buyer: Balance payment is due, USD 76,543.21 [3]" in result.output
    assert run("simulate", "dael", workspace=tmp_path).exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([SALE / "contract.txt"], "run `aiascg draft` first"),
        ([SALE / "missing.txt"], "There is no file"),
        ([READINGS, SALE / "missing.txt"], "There is no file"),
        ([READINGS, "--at", "tomorrow"], "not a date"),
        ([READINGS, "-e", "2027-03-05 Nonsense"], "“2027-03-05 Nonsense”: No fact or norm"),
    ],
)
def test_bad_input(arguments, message):
    result = run("simulate", *arguments)
    assert (result.exit_code, message in result.output) == (2, True)


def test_a_long_lease_shows_what_needs_attention_and_counts_the_rest(tmp_path):
    (file := tmp_path / "lease.txt").write_text(
        "0 [A] is a party.\n0 [B] is a party.\n"
        "1 [Month] is each period of 1 calendar month from 1 January 2027, 300 in all.\n"
        "1 For each [Month], [Rent]: [A] shall pay USD 100.00 to [B], by the end of [Month].\n"
    )
    shown = run("simulate", file, "-e", "2027-01-02 Rent = 2,400, by B", "--at", "2029-02-10").output
    states = [line.split()[1] for line in shown.splitlines() if line.startswith("  1  ")]
    assert states == ["met"] * 12 + ["breached", "active"] + ["waiting"] * 3
    assert "283 more" in shown


def test_an_empty_timeline_is_refused(tmp_path):
    (tmp_path / "empty.txt").write_text("# nothing yet\n")
    assert "has no events" in run("simulate", READINGS, tmp_path / "empty.txt").output


def test_readings_that_do_not_check_are_refused_with_their_line(tmp_path):
    file = tmp_path / "terms.txt"
    file.write_text("0 [A] is a party.\n0 [B] is a party.\n1 [Fee]: [A] shall pay [Price] to [B].\n", "utf-8")
    assert "Line 3" in run("simulate", file).output


def test_deadlines_as_icalendar(tmp_path):
    file = tmp_path / "deal.ics"
    run("simulate", READINGS, "-e", "2027-04-14 16:00 Loading", "--ics", file)
    events = {
        str(event["summary"]).split(": ", 1)[1]: event for event in Calendar.from_ical(file.read_bytes()).walk("VEVENT")
    }
    assert events["Seller: Shipment is due"].start == date(2027, 4, 20)
    advice = events["Seller: Shipping advice is due"]
    assert advice.start == datetime(2027, 4, 16, 8, tzinfo=UTC)
    assert "48 hours after Loading" in advice["description"]
    assert advice.walk("VALARM")


def test_a_deadline_that_moves_keeps_its_id_in_the_calendar():
    def shipment(timeline):
        deal = play(example("international-sale"), timeline, "2027-04-10")
        events = Calendar.from_ical(engine.to_icalendar(deal.statement, deal.terms)).walk("VEVENT")
        return next((event["uid"], event.start.day) for event in events if "Shipment is" in event["summary"])

    (before, day), (after, later) = shipment(""), shipment("2027-04-01 Force Majeure, by Seller, until 2027-04-02")
    assert (before, day, later) == (after, 20, 22)


def test_sums_as_csv(tmp_path):
    file = tmp_path / "sums.csv"
    run("simulate", READINGS, SALE / "timelines/terminated.txt", "--csv", file, "--lang", "zh")
    rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
    assert [(row["名称"], row["期限"], row["金额"], row["未付"]) for row in rows if row["付款方"] == "卖方"] == [
        ("支付违约金", "", "0.00", "0.00"),
        ("利息", "", "286.20", "0.00"),
        ("退款", "2027-07-06", "114480.00", "0.00"),
    ]


def test_users_text_stays_text():
    terms = """
    1 [Order] is a recurring event attested by [Buyer].
    1 For each [Order], [=SUM(A1:A9)]: [Buyer] shall pay USD 5.00 to [Seller], by 1 June 2027.
    """
    deal = play(terms, "2027-01-01 Order, reference @x END:VEVENT")
    (row,) = list(csv.reader(engine.to_csv(deal.statement, deal.terms).decode("utf-8-sig").splitlines()))[1:]
    assert row[1:3] == ["'=SUM(A1:A9)", "'@x END:VEVENT"]
    events = Calendar.from_ical(engine.to_icalendar(deal.statement, deal.terms, name="a\r\nEND:VEVENT;b")).walk(
        "VEVENT"
    )
    assert len(events) == len(deal.statement.upcoming) == 2
