"""One transfer counts once, however each side describes it."""

import pytest

from tests.support.rehearsal import play

RENT = """
    1 [Month] is each period of 1 calendar month from 1 January 2027.
    1 For each [Month], [Rent]: [Buyer] shall pay USD 100.00 to [Seller], by 5 days after the start of [Month].
"""
JANUARY = "2027-01-03 Rent = 100, for 2027-01"
RECEIVED = "2027-01-04 Rent = 100, by Seller"


@pytest.mark.parametrize("spelling", ["tt 204", "TT204", "ＴＴ－２０４", "tt/204."])
def test_a_reference_is_the_same_however_it_is_typed(spelling):
    lines = f"{JANUARY}, reference TT-204\n2027-01-03 Rent = 100, by Seller, for 2027-01, reference {spelling}"
    assert play(RENT, lines).received("Seller") == "100.00"


def test_references_that_group_their_digits_differently_are_two():
    assert play(RENT, f"{JANUARY}, reference 1-12\n{JANUARY}, reference 11-2").received("Seller") == "200.00"


@pytest.mark.parametrize(
    ("lines", "received"),
    [
        ([f"{JANUARY}, reference R1", f"{RECEIVED}, reference R1"], "100.00"),
        ([JANUARY, RECEIVED], "100.00"),
        ([JANUARY, f"{RECEIVED}, reference R1"], "100.00"),
        (["2027-01-03 Rent, for 2027-01", RECEIVED], "100.00"),
        (["2027-01-02 Rent = 100", f"{RECEIVED}, for 2027-01"], "100.00"),
        ([f"{JANUARY}, reference R1", "2027-01-04 Rent = 250, by Seller, reference R1"], "250.00"),
        # These are separate transfers.
        ([f"{JANUARY}, reference R1", f"{RECEIVED}, reference R2"], "200.00"),
        ([JANUARY, "2027-01-04 Rent = 100"], "200.00"),
        ([JANUARY, "2027-02-04 Rent = 100, by Seller"], "200.00"),
        ([JANUARY, "2027-01-04 Rent = 60, by Seller"], "160.00"),
        ([JANUARY, f"{RECEIVED}, reference R1", f"{RECEIVED}, reference R2"], "200.00"),
    ],
)
def test_one_side_names_the_month_and_the_other_does_not(lines, received):
    assert play(RENT, "\n".join(lines), "2027-02-20").received("Seller") == received


def test_a_payment_that_names_no_month_clears_the_oldest_with_its_interest_if_that_comes_first():
    terms = f"""{RENT}
    2 For each [Month], [Interest]: while overdue, [Rent] bears simple interest at 1% per day.
    + A payment settles interest before principal.
    """
    deal = play(terms, "2027-01-16 Rent = 110\n2027-02-08 Rent = 60\n2027-02-08 Rent = 72", "2027-02-20")
    assert ([row.state for row in deal.rows("Rent")], deal.debts()) == (["met_late", "met_late", "waiting"], {})
    assert deal.row("Rent", "2027-03").paid.value == 30


def test_rent_paid_for_months_to_come_is_not_owed_back():
    assert [play(RENT, "2027-01-02 Rent = 600", at).debts() for at in ("2027-02-20", "2027-07-20")] == [
        {},
        {"Buyer": "100.00"},
    ]
