"""The nine timelines of the examples, against figures that were worked out apart from the engine."""

import pytest

from tests.support.rehearsal import EXAMPLES, brief, digits, example, play


@pytest.fixture(params=["en", "zh"])
def run(request):
    def run(name, timeline, at=None):
        return play(example(name, request.param), EXAMPLES / name / "timelines" / f"{timeline}.txt", at)

    return run


def net(row):
    return f"{row.amount.value - row.deducted.value:,f}"


def test_sale_on_time(run):
    sale = run("international-sale", "on-time")
    assert sale.line("Advance payment") == ("met", "2027-03-08", "2027-03-05", "95,400.00")
    assert sale.line("Shipment") == ("met", "2027-04-20", "2027-04-14", None)
    assert sale.line("Shipping advice") == ("met", "2027-04-16 16:00", "2027-04-15 10:00", None)
    assert sale.line("Document delivery") == ("met", "2027-04-21", "2027-04-20", None)
    assert sale.line("Balance payment") == ("met", "2027-05-11", "2027-05-10", "389,852.10")
    assert sale.state("Quantity") == "met"
    assert sale.figure("Final Price") == "USD 485,252.10"
    assert sale.line("Rejection") == ("ended", "2027-06-07", None, None)
    assert sale.figure("Acceptance") == "2027-06-07"
    assert (sale.line("Damages payment"), sale.rows("Interest")) == (("ended", None, None, None), [])
    assert (sale.received("Seller"), sale.debts()) == ("485,252.10", {})


def test_sale_late(run):
    sale = run("international-sale", "late")
    assert sale.line("Advance payment") == ("met", "2027-03-08", "2027-03-05", "95,400.00")
    assert sale.line("Shipment") == ("met_late", "2027-04-20", "2027-05-06", None)
    assert sale.line("Shipping advice") == ("met_late", "2027-05-08 09:00", "2027-05-09 11:00", None)
    assert sale.line("Document delivery") == ("met", "2027-05-13", "2027-05-12", None)
    assert sale.line("Damages payment") == ("met", None, "2027-05-20", "7,155.00")
    assert sale.line("Balance payment") == ("met_late", "2027-05-27", "2027-06-08", "372,954.38")
    assert net(sale.row("Balance payment")) == "365,799.38"
    assert sale.line("Interest") == ("met", None, "2027-06-08", "1,097.40")
    assert "16 days late" in sale.why("Shipment")
    assert "26 hours late" in sale.why("Shipping advice")
    assert "12 days late" in sale.why("Balance payment")
    assert sale.figure("Acceptance") == "2027-06-28"
    assert sale.state("Buyer's termination") == sale.state("Seller's termination") == "ended"
    assert (sale.received("Seller"), sale.debts()) == ("462,296.78", {})


def test_sale_terminated(run):
    assert run("international-sale", "terminated", "2027-06-19").state("Buyer's termination") == "waiting"
    assert run("international-sale", "terminated", "2027-06-20").state("Buyer's termination") == "active"
    sale = run("international-sale", "terminated")
    assert sale.line("Advance payment") == ("met", "2027-03-08", "2027-03-05", "95,400.00")
    assert sale.line("Shipment") == ("breached", "2027-04-20", None, None)
    assert {sale.state(name) for name in ("Balance payment", "Shipping advice", "Document delivery")} == {"ended"}
    assert "15 June 2027 was premature" in sale.why("Buyer's termination")
    assert brief(sale.statement.ended) == "2027-06-22"
    assert (sale.figure("Weeks Late"), sale.figure("Damages")) == ("9", "USD 19,080.00")
    assert sale.line("Refund") == ("met_late", "2027-07-06", "2027-07-16", "114,480.00")
    assert sale.line("Interest") == ("met", None, "2027-07-16", "286.20")
    assert (sale.received("Buyer"), sale.debts()) == ("114,766.20", {})


INVOICES = [
    ("2027-03-05", "2027-03-02", "2027-04-01"),
    ("2027-04-07", "2027-04-02", "2027-05-02"),
    ("2027-05-07", "2027-05-04", "2027-06-03"),
    ("2027-06-07", "2027-06-02", "2027-07-02"),
    ("2027-07-07", "2027-07-02", "2027-08-01"),
    ("2027-08-06", "2027-08-03", "2027-09-02"),
]


def check_months(sla, months):
    assert sla.line("Set-up payment") == ("met", "2027-02-01", "2027-01-28", "3,000.00")
    for number, (availability, level, amount, paid, state) in enumerate(months):
        month, (invoice_due, invoiced, due) = f"2027-0{number + 2}", INVOICES[number]
        assert sla.figure("Availability", month).removeprefix("about ") == availability
        assert sla.state("Service level", month) == level
        assert sla.line("Invoicing", month) == ("met", invoice_due, invoiced, None)
        assert sla.line("Monthly payment", month) == (state, due, f"2027-{paid}", amount)
    assert sla.debts() == {}


def check_expiry(sla):
    assert sla.due("Non-renewal", bearer="Customer") == "2027-07-01"
    assert brief(sla.statement.ended) == "2027-07-31"
    assert sla.line("Data return") == ("met", "2027-08-15", "2027-08-06", None)
    assert len(sla.rows("Monthly payment")) == 6


def test_service_on_time(run):
    sla = run("managed-services-sla", "on-time")
    check_months(
        sla,
        [
            ("99.9702%", "met", "8,400.00", "03-25", "met"),
            ("99.9014%", "met", "8,400.00", "04-28", "met"),
            ("100%", "met", "8,805.00", "05-28", "met"),
            ("99.9328%", "met", "8,400.00", "06-30", "met"),
            ("99.9005%", "met", "8,400.00", "07-29", "met"),
            ("99.9888%", "met", "8,400.00", "08-27", "met"),
        ],
    )
    check_expiry(sla)
    assert (sla.received("Provider"), sla.rows("Interest")) == ("53,805.00", [])


def test_service_with_credits(run):
    sla = run("managed-services-sla", "credits")
    check_months(
        sla,
        [
            ("99.8983%", "breached", "7,980.00", "03-25", "met"),
            ("99.3056%", "breached", "8,187.50", "05-19", "met_late"),
            ("97.6852%", "breached", "5,880.00", "05-28", "met"),
            ("99.9328%", "met", "8,400.00", "06-30", "met"),
            ("100%", "met", "8,400.00", "07-29", "met"),
            ("99.9888%", "met", "8,400.00", "08-27", "met"),
        ],
    )
    check_expiry(sla)
    credits = [sla.figure("Credits", f"2027-0{month}") for month in (2, 3, 4)]
    assert credits == ["USD 420.00", "USD 1,090.00", "USD 2,520.00"]
    assert [row.state for row in sla.rows("Response")] == ["met_late", "met", "met_late", "met_late", "met_late"]
    assert sla.state("Customer's termination") == "ended"
    assert sla.line("Interest") == ("met", None, "2027-05-19", "46.40")
    assert sla.received("Provider") == "50,293.90"


def test_service_terminated(run):
    states = [
        run("managed-services-sla", "terminated", day).state("Demand", "2027-03")
        for day in ("2027-06-01", "2027-06-02")
    ]
    assert states == ["waiting", "active"]
    sla = run("managed-services-sla", "terminated")
    check_months(
        sla,
        [
            ("99.9702%", "met", "8,400.00", "03-25", "met"),
            ("99.9552%", "met", "8,670.00", "07-15", "met_late"),
            ("100%", "met", "8,400.00", "07-15", "met_late"),
            ("99.9328%", "met", "8,400.00", "07-15", "met_late"),
        ],
    )
    assert (sla.figure("Unmet demand", "2027-03"), brief(sla.statement.ended)) == ("2027-06-17", "2027-06-18")
    assert (sla.figure("Charges", "2027-06"), sla.figure("Exit Charge")) == ("USD 5,040.00", "USD 5,880.00")
    assert sla.state("Monthly payment", "2027-06") == "ended"
    assert sla.line("Final payment") == ("met_late", "2027-07-02", "2027-07-15", "10,920.00")
    assert sla.line("Data return") == ("met", "2027-07-03", "2027-06-25", None)
    assert [digits(row.amount) for row in sla.rows("Interest")] == ["213.86", "117.60", "36.40", "47.32"]
    assert sla.received("Provider") == f"{3_000 + 8_400 + 36_805.18:,.2f}"


def test_purchase_on_time(run):
    deal = run("caigou-hetong", "on-time")
    assert deal.line("Deposit payment") == ("met", "2027-05-08", "2027-05-08", "156,000.00")
    assert deal.line("Delivery") == ("met", "2027-06-30", "2027-06-28", None)
    assert deal.line("Commissioning") == ("met", "2027-07-08", "2027-07-06", None)
    assert deal.line("Inspection") == ("met", "2027-07-15", "2027-07-13", None)
    assert deal.line("Acceptance payment") == ("met", "2027-08-05", "2027-08-03", "585,000.00")
    assert deal.figure("Warranty End") == "2028-07-13"
    assert deal.line("Retention payment") == ("met", "2028-08-14", "2028-08-10", "39,000.00")
    assert deal.row("Retention payment").provisional, "2028 is past the signed calendar"
    assert (deal.received("Party B"), deal.debts()) == ("780,000.00", {})


def test_purchase_late(run):
    deal = run("caigou-hetong", "late")
    assert deal.line("Deposit payment") == ("met", "2027-05-08", "2027-05-08", "156,000.00")
    assert deal.line("Delivery") == ("met_late", "2027-06-30", "2027-07-23", None)
    assert deal.line("Commissioning") == ("met", "2027-08-02", "2027-07-30", None)
    assert deal.line("Inspection") == ("breached", "2027-08-10", None, None)
    assert (deal.figure("Acceptance"), deal.figure("Warranty End")) == ("2027-08-10", "2028-08-10")
    assert (deal.state("Damages payment"), deal.amount("Damages payment")) == ("met", "8,970.00")
    assert deal.line("Acceptance payment") == ("met_late", "2027-10-08", "2027-10-25", "585,000.00")
    assert net(deal.row("Acceptance payment")) == "576,030.00"
    assert "含调休上班日2027年9月26日" in deal.why("Acceptance payment", lang="zh")
    assert deal.line("Late payment damages") == ("met", None, "2027-10-25", "2,937.75")
    assert deal.line("Retention payment") == ("met", "2028-09-11", "2028-09-05", "39,000.00")
    assert deal.state("Termination for damages") == "ended"
    assert (deal.received("Party B"), deal.debts()) == ("773,967.75", {})


def test_purchase_terminated(run):
    deal = run("caigou-hetong", "terminated")
    assert deal.line("Deposit payment") == ("met", "2027-05-08", "2027-05-08", "156,000.00")
    assert deal.line("Delivery") == ("breached", "2027-06-30", None, None)
    never = ("Acceptance payment", "Retention payment", "Commissioning", "Inspection", "Refund with damages")
    assert {deal.state(name) for name in never} == {"ended"}
    assert (deal.figure("Ground for termination"), brief(deal.statement.ended)) == ("2027-08-12", "2027-08-16")
    assert deal.line("Double refund") == ("met_late", "2027-08-30", "2027-09-09", "312,000.00")
    assert deal.line("Damages payment") == ("ended", None, None, "0.00")
    assert deal.line("Late payment damages") == ("met", None, "2027-09-09", "936.00")
    assert (deal.received("Party A"), deal.debts()) == ("312,936.00", {})


def test_purchase_with_the_other_remedy():
    deal = play(
        example("caigou-hetong"),
        "2027-05-08 Deposit payment\n2027-08-02 Demand\n2027-08-16 Termination for damages\n"
        "2027-08-17 Termination for double refund",
    )
    assert (deal.state("Double refund"), deal.debts()) == ("ended", {"Party B": "273,000.00"})
