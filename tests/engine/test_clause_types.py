"""Common kinds of commercial clause, each said in readings and worked by hand."""

import pytest

from tests.support.rehearsal import digits, play

LATE = """
    1 [Delivery]: [Seller] shall deliver [machine] to [Buyer], by 10 March 2027 at 08:00.
    2 [Steps] means the number of periods of {step} from the deadline of [Delivery] to [Delivery], a part {part}.
    2 [Penalty]: upon breach of [Delivery], [Seller] shall pay {penalty} to [Buyer].
    3 [Exit]: upon (20 days after the deadline of [Delivery]) without [Delivery], \
[Buyer] may elect to terminate [Contract].
    3 The contract ends upon [Exit].
"""
PER_DAY = LATE.format(step="1 day", part="counting in full", penalty="((2% of USD 5,000.00) times [Steps])")


@pytest.mark.parametrize(
    ("delivered", "penalty"),
    [
        ("2027-03-10 07:59", None),
        ("2027-03-10 08:00", None),
        ("2027-03-10 20:00", "100.00"),
        ("2027-03-16 02:00", "600.00"),
    ],
)
def test_late_delivery_where_part_of_a_day_is_a_day(delivered, penalty):
    assert play(PER_DAY, f"{delivered} Delivery").amount("Penalty") == penalty


def test_late_delivery_by_whole_steps_only():
    terms = LATE.format(step="3 days", part="not counting", penalty="(USD 70.00 times [Steps])")
    assert play(terms, "2027-03-18 08:00 Delivery").amount("Penalty") == "140.00"


def test_late_delivery_with_a_cap():
    capped = "(the lesser of ((7% of USD 900.00) times [Steps]) and (30% of USD 900.00))"
    terms = LATE.format(step="2 days", part="counting pro rata", penalty=capped)
    running, reached = play(terms, at="2027-03-13 08:00").row("Penalty"), play(terms, at="2027-03-25").row("Penalty")
    assert [(digits(row.amount), row.accruing) for row in (running, reached)] == [("94.50", True), ("270.00", False)]


def test_termination_for_long_delay_stops_the_penalty():
    deal = play(PER_DAY, "2027-03-30 Exit\n2027-04-01 08:00 Exit", at="2027-12-31")
    assert (deal.statement.ended.day, deal.debts()) == (1, {"Seller": "2,200.00"})


def test_late_delivery_excused_by_force_majeure():
    terms = (
        PER_DAY
        + """
    4 [Storm] is a recurring period attested by either party.
    4 [Storm] extends the attesting party's deadlines by its length.
    """
    )
    deal = play(terms, "2027-03-08 Storm, by Seller, until 2027-03-11\n2027-03-14 07:00 Delivery")
    assert (deal.line("Delivery")[:2], deal.debts()) == (("met", "2027-03-14 08:00"), {})


@pytest.mark.parametrize(("distance", "owed"), [(40, {}), (41, {"Seller": "300.00"})])
def test_force_majeure_only_within_a_radius(distance, owed):
    terms = """
    1 [Flood] is an event attested by [Seller].
    1 [Distance] is a quantity in kilometres attested by [Seller].
    1 [Nearby flood] means [Flood] if [Distance] is at most 40 kilometres; else never.
    2 [Delivery]: [Seller] shall deliver [machine], by 10 March 2027, unless [Nearby flood].
    3 [Penalty]: upon breach of [Delivery], [Seller] shall pay USD 300.00 to [Buyer].
    """
    assert play(terms, f"2027-03-09 Flood\n2027-03-09 Distance = {distance}", at="2027-04-01").debts() == owed


def test_penalty_converted_into_another_currency():
    terms = """
    1 [Bank] is a third party.
    1 [Dollars for a hundred euros] is a sum in USD attested by [Bank].
    2 [Delivery]: [Seller] shall deliver [machine], by 10 March 2027.
    3 [In dollars] means ((15% of EUR 2,000.00) divided by EUR 100.00) times [Dollars for a hundred euros].
    3 [Penalty]: upon breach of [Delivery], [Seller] shall pay [In dollars] to [Buyer].
    """
    deal = play(terms, "2027-03-12 Dollars for a hundred euros = 108.655\n2027-03-13 Penalty = USD 300")
    assert (deal.amount("Penalty"), deal.unpaid("Penalty")) == ("325.97", "25.97")


def test_acceptance_after_inspection_or_by_silence():
    terms = """
    1 [Delivery]: [Seller] shall deliver [widgets] to [Buyer].
    2 [Rejection]: upon [Delivery], [Buyer] may elect to reject [widgets], within 8 business days.
    2 [Approval]: upon [Delivery], [Buyer] may elect to accept [widgets], unless [Rejection].
    2 [Acceptance] means (the earlier of [Approval] and the deadline of [Rejection]) without [Rejection].
    """
    outcomes = [
        play(terms, f"2027-03-01 Delivery\n{line}", at="2027-04-01").figure("Acceptance")
        for line in ("", "2027-03-04 Approval", "2027-03-11 Rejection", "2027-03-12 Rejection")
    ]
    assert outcomes == ["2027-03-11", "2027-03-04", None, "2027-03-11"]


def test_fragile_goods_lose_value_with_each_shock():
    terms = """
    1 [Sensor] is a third party.
    1 [Jolt] is a recurring number attested by [Sensor].
    1 For each [Jolt], [Mark-down] means USD 12.00 if [Jolt] is above 0.8; else USD 12.00 if [Jolt] is below -0.8; \
else USD 0.00.
    2 [Delivery]: [Seller] shall deliver [glassware] to [Buyer], by 5 March 2027.
    2 [Delay charge] means USD 150.00 if [Delivery] is above the deadline of [Delivery]; else USD 0.00.
    3 [Payment]: upon [Delivery], [Buyer] shall pay ((USD 2,000.00 less (the total of [Mark-down])) less [Delay \
charge]) to [Seller].
    """
    jolts = "".join(f"2027-03-02 1{n}:00 Jolt = {g}\n" for n, g in enumerate((0.3, 0.9, -1.4, 0.8, 2)))
    assert play(terms, jolts + "2027-03-05 Delivery").amount("Payment") == "1,964.00"
    assert play(terms, jolts + "2027-03-06 Delivery").amount("Payment") == "1,814.00"


def test_perishable_goods_pay_less_for_each_degree_too_warm():
    terms = """
    1 [Logger] is a third party.
    1 [Peak] is a quantity in degrees attested by [Logger].
    1 [Crates] is a quantity in crates attested by [Buyer].
    2 [Cold chain]: [Seller] shall ensure that [Peak] is at most -15 degrees.
    3 [Excess] means (the greater of ([Peak] less -15 degrees) and 0 degrees) divided by 1 degree.
    3 [Price] means (USD 18.00 per crate times [Crates]) times (100% less (4% times [Excess])).
    4 [Arrival] is an event attested by [Buyer].
    4 [Payment]: upon [Arrival], [Buyer] shall pay [Price] to [Seller], within 10 days.
    """
    deal = play(terms, "2027-05-02 Peak = -12.5\n2027-05-02 Crates = 400\n2027-05-02 Arrival")
    assert (deal.state("Cold chain"), deal.amount("Payment")) == ("breached", "6,480.00")


def test_instalments_with_interest_on_the_falling_balance():
    terms = """
    1 [Month] is each period of 1 calendar month from 1 January 2027, 3 in all.
    2 For each [Month], [Repaid] means the previous [Repaid] plus EUR 1,000.00.
    2 For each [Month], [Opening balance] means EUR 3,000.00 less the previous [Repaid].
    3 For each [Month], [Instalment]: [Buyer] shall pay (EUR 1,000.00 plus (1.25% of [Opening balance])) \
to [Seller], by the end of [Month].
    """
    deal = play(terms, "2027-01-20 Instalment = 1500, reference A\n2027-03-03 Instalment = 600, reference B")
    rows = [(row.state, digits(row.amount), digits(row.unpaid)) for row in deal.rows("Instalment")]
    assert rows == [("met", "1,037.50", "0.00"), ("met_late", "1,025.00", "0.00"), ("active", "1,012.50", "975.00")]


def test_a_missed_instalment_brings_the_rest_due():
    terms = """
    1 [Month] is each period of 1 month from 15 January 2027, 6 in all.
    1 For each [Month], [Instalment]: [Buyer] shall pay USD 500.00 to [Seller], by the end of [Month].
    2 For each [Month], [Default] means breach of [Instalment].
    2 For each [Month], [Left] means the sum unpaid under [Instalment].
    2 [Call]: upon the first [Default], [Seller] may elect to accelerate [loan].
    2 [Payoff]: upon [Call], [Buyer] shall pay (the total of [Left]) to [Seller], within 5 days, \
in place of [Instalment].
    """
    deal = play(terms, "2027-02-14 Instalment = 700\n2027-03-20 Call", at="2027-12-01")
    assert (deal.line("Payoff"), deal.debts()) == (("breached", "2027-03-25", None, "2,300.00"), {"Buyer": "2,300.00"})


def test_service_credits_capped_by_the_month_and_the_year():
    terms = """
    1 [Month] is each period of 1 calendar month from 1 January 2027, 12 in all.
    1 For each [Month], [Uptime] is a number attested by [Buyer].
    2 For each [Month], [Earned] means USD 400.00 if [Uptime] is below 99%; \
else USD 100.00 if [Uptime] is below 99.8%; else USD 0.00.
    3 For each [Month], [So far] means the lesser of (the previous [So far] plus [Earned]) and USD 750.00.
    3 For each [Month], [Credit]: upon the end of [Month], \
[Seller] shall pay ([So far] less the previous [So far]) to [Buyer], within 30 days.
    """
    lines = "".join(f"2027-0{n + 2}-01 Uptime = {up}%, for {n + 1}\n" for n, up in enumerate((98, 99.9, 99.5, 97, 90)))
    credits = [digits(row.amount) for row in play(terms, lines).rows("Credit")]
    assert credits[:6] == ["400.00", "0.00", "100.00", "250.00", "0.00", None]


@pytest.mark.parametrize(
    ("volume", "fee"), [("400,000", "12,400.00"), ("500,000", "13,500.00"), ("3,000,000", "66,000.00")]
)
def test_volume_discount(volume, fee):
    terms = """
    1 [Turnover] is a sum in USD attested by [Buyer].
    2 [Rate] means 3.1% if [Turnover] is below USD 500,000.00; else 2.7% if [Turnover] is below USD 2,000,000.00; \
else 2.2%.
    3 [Fee]: [Buyer] shall pay ([Rate] of [Turnover]) to [Seller].
    """
    assert play(terms, f"2027-12-31 Turnover = {volume}").amount("Fee") == fee


def test_quarterly_royalty_on_sales_and_sublicences():
    terms = """
    1 [Quarter] is each period of 3 calendar months from 1 January 2027.
    1 [Sale] is a recurring sum in USD attested by [Buyer].
    1 For each [Quarter], [Sublicence income] is a sum in USD attested by [Buyer].
    2 For each [Quarter], [Due] means (6% of (the total of [Sale] in [Quarter])) plus (20% of [Sublicence income]).
    2 For each [Quarter], [Royalty]: upon the end of [Quarter], [Buyer] shall pay [Due] to [Seller], within 12 days.
    """
    deal = play(
        terms,
        """
        2027-01-09 Sale = 1,250.25
        2027-03-31 Sale = 8,000
        2027-04-01 Sale = 99,000
        2027-04-02 Sublicence income = 500, for 1
        """,
    )
    assert deal.line("Royalty", "2027-01-01") == ("active", "2027-04-12", None, "655.02")


def test_tiered_discount_and_compensation_for_repeated_failures():
    terms = """
    1 [Order] is a recurring sum in USD attested by [Buyer].
    1 For each [Order], [Fulfilment]: upon [Order], [Seller] shall deliver [parts] to [Buyer], within 5 days.
    2 For each [Order], [Days] means the number of periods of 1 day from the deadline of [Fulfilment] to \
[Fulfilment], a part counting in full.
    2 For each [Order], [Share] means 40% if [Days] is above 7; else 8% if [Days] is above 1; else 0%.
    2 For each [Order], [Rebate]: upon [Fulfilment], [Seller] shall pay ([Share] of [Order]) to [Buyer].
    3 For each [Order], [Failure] means breach of [Fulfilment].
    3 [Reliability]: [Seller] shall ensure that (the number of [Failure]) is below 2.
    3 [Compensation]: upon breach of [Reliability], [Seller] shall pay USD 450.00 to [Buyer], within 10 days.
    """
    deal = play(
        terms,
        """
        2027-02-01 Order = 1000, reference A
        2027-02-07 Fulfilment, for A
        2027-03-01 Order = 1000, reference B
        2027-03-09 Fulfilment, for B
        2027-04-01 Order = 1000, reference C
        2027-04-20 Fulfilment, for C
        """,
    )
    assert [digits(row.amount) for row in deal.rows("Rebate")] == ["0.00", "80.00", "400.00"]
    assert deal.line("Compensation") == ("breached", "2027-03-16", None, "450.00")


def test_deposit_returned_less_the_repairs():
    terms = """
    1 [Deposit]: [Buyer] shall pay GBP 2,400.00 to [Seller], by 1 January 2027.
    2 [Damage] is a recurring sum in GBP attested by [Seller].
    3 [Moving out] is an event attested by either party.
    3 [Return]: upon [Moving out], [Seller] shall pay (the sum paid under [Deposit] less (the total of [Damage])) \
to [Buyer], within 21 days.
    """
    lines = "2026-12-30 Deposit\n2027-06-01 Damage = £180.50\n2027-09-01 Damage = 95\n2027-12-31 Moving out\n"
    assert play(terms, lines).line("Return") == ("active", "2028-01-21", None, "2,124.50")
    assert play(terms, lines + "2028-01-05 Return").state("Return") == "met"


def test_fixed_for_floating_swap_pays_the_difference():
    terms = """
    1 [Agent] is a third party.
    1 [Half] is each period of 6 months from 15 January 2027, 2 in all.
    1 For each [Half], [Floating rate] is a number attested by [Agent].
    2 For each [Half], [Base] means USD 9,000,000.00 times (the length of [Half] divided by 360 days).
    2 For each [Half], [Fixed leg]: upon the end of [Half], [Buyer] shall pay (4% of [Base]) to [Seller], \
within 2 days.
    2 For each [Half], [Floating leg]: upon the end of [Half], [Seller] shall pay ([Floating rate] of [Base]) \
to [Buyer], within 2 days.
    3 For each [Half], [Netting]: [Buyer] shall deduct [Floating leg] from [Fixed leg].
    """
    deal = play(terms, "2027-01-15 Floating rate = 3.2%, for 1", at="2027-07-15")
    assert (deal.amount("Fixed leg", "2027-01-15"), deal.debts()) == ("181,000.00", {"Buyer": "36,200.00"})


def test_tokens_or_shares_at_a_discount_whichever_comes_first():
    terms = """
    1 [Token price] is a sum in USD attested by [Seller].
    1 [Winding up] is an event attested by [Seller].
    2 [Tokens due] means USD 46,000.00 divided by ((100% less 8%) of [Token price]).
    2 [Issue]: upon [Token price] without [Winding up], [Seller] shall issue [Tokens due] to [Buyer], within 30 days.
    3 [Repayment]: upon [Winding up] without [Token price], [Seller] shall pay USD 46,000.00 to [Buyer].
    """
    sale, failure = play(terms, "2027-05-01 Token price = 0.25"), play(terms, "2027-05-01 Winding up")
    assert (sale.figure("Tokens due"), sale.state("Issue"), sale.state("Repayment")) == ("200,000", "active", "ended")
    assert (failure.state("Issue"), failure.debts()) == ("ended", {"Seller": "46,000.00"})


def test_a_licence_that_begins_with_its_fee():
    terms = """
    1 [Fee]: [Buyer] shall pay USD 800.00 to [Seller], by 1 February 2027.
    2 [Use]: upon [Fee], [Buyer] may publish [photograph], within 1 year.
    """
    states = [play(terms, "2027-01-20 Fee", at).state("Use") for at in ("2027-01-19", "2028-01-20", "2028-01-21")]
    assert states == ["waiting", "active", "ended"]


def test_a_house_rule_with_a_tax_and_a_sanction():
    terms = """
    1 [Purchase] is a recurring sum in USD attested by [Seller].
    1 For each [Purchase], [Bill]: upon [Purchase], [Buyer] shall pay ([Purchase] plus (6.5% of [Purchase])) \
to [Seller].
    2 [No smoking]: [Buyer] shall not smoke [tobacco].
    2 [Dismissal]: upon breach of [No smoking], [Seller] may elect to terminate [Contract].
    """
    deal = play(terms, "2027-01-04 Purchase = 12.30\n2027-01-05 No smoking")
    assert (deal.amount("Bill"), deal.state("No smoking"), deal.state("Dismissal")) == ("13.10", "breached", "active")
