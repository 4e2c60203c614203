"""Part payments, interest, set-off and rounding."""

from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from aiascg.model.money import rounded
from tests.support.rehearsal import digits, example, play

LOAN = """
    1 [Payment]: [Buyer] shall pay USD 10,000.00 to [Seller], by 31 March 2027.
    2 [Interest]: while overdue, [Payment] bears simple interest at 0.1% per 1 day.
"""
IN_PARTS = "2027-04-10 Payment = 4,000\n2027-04-20 Payment = 6,000"


def test_part_payments_settle_principal_first_by_default():
    deal = play(LOAN, IN_PARTS, "2027-12-31")
    assert (deal.state("Payment"), deal.amount("Interest"), deal.debts()) == ("met_late", "160.00", {"Buyer": "160.00"})


def test_part_payments_settle_interest_first_if_so_agreed():
    deal = play(LOAN + "    3 A payment settles interest before principal.", IN_PARTS, "2027-04-30")
    # 100.00 of the first goes to interest, then 61.00 of the second; 161.00 bears 1.61 in ten more days.
    assert (deal.state("Payment"), deal.unpaid("Payment"), deal.unpaid("Interest")) == ("breached", "161.00", "1.61")


def test_interest_stops_at_its_cap():
    deal = play(LOAN.replace("1 day.", "1 day, up to USD 250.00."), at="2027-06-01")
    assert (deal.amount("Interest"), deal.row("Interest").accruing) == ("250.00", False)


@pytest.mark.parametrize(("period", "interest"), [("1 month", "15.16"), ("1 year", "1.26"), ("1 week", "65.71")])
def test_interest_by_other_periods(period, interest):
    assert play(LOAN.replace("1 day", period), "2027-05-16 Payment").amount("Interest") == interest


def test_interest_can_be_paid_or_waived_under_its_own_name():
    assert play(LOAN, "2027-04-10 Payment\n2027-04-12 Interest").state("Interest") == "met"
    waived = play(LOAN, "2027-04-10 Interest, waived", "2027-05-01")
    assert (waived.state("Interest"), waived.debts()) == ("waived", {"Buyer": "10,000.00"})


def test_an_overpayment_is_owed_back():
    deal = play(LOAN, "2027-04-02 Payment = 10,100")
    assert (digits(deal.row("Payment").overpaid), deal.debts()) == ("80.00", {"Seller": "80.00"})


def test_part_of_a_debt_can_be_released():
    deal = play(LOAN, "2027-03-01 Payment = 1,500, waived by Seller\n2027-03-30 Payment")
    assert (deal.line("Payment"), deal.received("Seller")) == (
        ("met", "2027-03-31", "2027-03-30", "8,500.00"),
        "8,500.00",
    )


LATE_SALE = (
    "2027-03-05 Advance payment\n2027-05-06 Shipment\n2027-05-06 Certified Weight = 196.375\n"
    "2027-05-12 Document delivery\n"
)


@pytest.mark.parametrize("day", ["05-07", "05-27", "06-08", "06-20"])
def test_a_deduction_counts_from_the_due_date_whenever_it_is_made(day):
    sale = play(
        example("international-sale"),
        f"{LATE_SALE}2027-{day} Deduction\n2027-06-08 Balance payment = 366,896.78",
        "2027-07-01",
    )
    assert (sale.amount("Interest"), sale.debts()) == ("1,097.40", {})


def test_nothing_is_deducted_until_the_power_is_used_or_from_a_debt_already_paid():
    sale = play(example("international-sale"), f"{LATE_SALE}2027-05-20 Balance payment\n2027-05-21 Deduction")
    assert (sale.row("Balance payment").deducted, sale.debts()) == (None, {"Seller": "7,155.00"})


def test_a_deduction_takes_only_what_has_accrued_by_then():
    lines = LATE_SALE + "2027-04-25 Deduction"
    assert play(example("international-sale"), lines).unpaid("Damages payment") == "4,770.00"


def test_paying_a_running_sum_pays_what_had_accrued():
    sale = play(example("international-sale"), "2027-03-05 Advance payment\n2027-04-25 Damages payment", "2027-05-01")
    assert (sale.state("Damages payment"), sale.unpaid("Damages payment")) == ("active", "2,385.00")


def test_a_charge_on_what_was_unpaid_stays_when_the_debt_is_paid():
    terms = (
        LOAN + "    3 [Charge]: upon breach of [Payment], "
        "[Buyer] shall pay (5% of the sum unpaid under [Payment]) to [Seller]."
    )
    assert play(terms, "2027-03-30 Payment = 4,000\n2027-04-10 Payment = 6,000").amount("Charge") == "300.00"


@pytest.mark.parametrize(
    ("price", "third"), [("JPY 1,000", "333"), ("KWD 1,000.000", "333.333"), ("USD 1,000.00", "333.33")]
)
def test_currencies_with_no_two_and_three_decimals(price, third):
    assert (
        play(f"1 [Fee]: [Buyer] shall pay ({price} divided by 3) to [Seller].", at="2027-01-01").amount("Fee") == third
    )


@pytest.mark.parametrize(
    ("mode", "results"),
    [
        ("half_up", "0.13 0.14 -0.13"),
        ("half_even", "0.12 0.14 -0.12"),
        ("down", "0.12 0.13 -0.12"),
        ("up", "0.13 0.14 -0.13"),
    ],
)
def test_rounding_modes(mode, results):
    assert [str(rounded(Fraction(n, 1000), Decimal("0.01"), mode)) for n in (125, 135, -125)] == results.split()


def test_sums_stay_exact_until_payable_whatever_the_decimal_context():
    terms = """
    1 [Third] means CHF 123,456,789,012,345.10 divided by 3.
    1 [Fee]: [Buyer] shall pay (([Third] times 3) plus CHF 0.03) to [Seller].
    2 Each sum payable is rounded half up to CHF 0.05.
    """
    with localcontext(prec=4):
        assert play(terms, at="2027-01-01").amount("Fee") == "123,456,789,012,345.15"
