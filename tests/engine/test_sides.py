"""Money goes from and to the right party, where one term covers debts in both directions."""

import pytest

from aiascg import engine, readings
from aiascg.model.errors import InputError
from tests.support.rehearsal import PARTIES, play, terms_of

MUTUAL = "1 [Fee]: each party shall pay USD 900.00 to the other party, by 5 March 2027.\n"
BOTH_WAYS = """
1 [Price]: [Buyer] shall pay USD 100.00 to [Seller], by 1 March 2027.
1 [Rebate]: [Seller] shall pay USD 500.00 to [Buyer], by 1 March 2027.
2 [Debt] is each of [Price] and [Rebate].
"""
INTEREST = "[Interest]: while overdue, [{}] bears simple interest at 1% per day.\n"


def test_interest_on_a_debt_of_each_party_is_owed_by_the_one_that_is_late():
    terms, paid = MUTUAL + "2 " + INTEREST.format("Fee"), "2027-03-02 Fee, by Seller\n"
    assert play(terms, paid, "2027-03-15").debts() == {"Buyer": "990.00"}
    assert play(terms, paid + "2027-03-15 Interest = 50, by Buyer").debts() == {"Buyer": "940.00"}


def test_interest_on_a_list_follows_each_debt_s_direction():
    terms = BOTH_WAYS + "2 " + INTEREST.format("Debt")
    assert play(terms, "", "2027-03-11").debts() == {"Buyer": "110.00", "Seller": "550.00"}
    assert play(terms, "2027-03-11 Interest = 50, by Seller").debts() == {"Buyer": "110.00", "Seller": "500.00"}
    assert play(terms, "2027-03-11 Interest, waived, by Seller").debts() == {"Buyer": "100.00", "Seller": "550.00"}


def test_a_payment_names_its_member_where_members_have_different_payers():
    terms, payment = BOTH_WAYS + "2 For each [Debt], " + INTEREST.format("Debt"), "2027-03-11 Interest = 50, by Seller"
    with pytest.raises(InputError, match=r"say which\. The latest are: Price; Rebate"):
        play(terms, payment)
    assert play(terms, f"{payment}, for Rebate").debts() == {"Buyer": "110.00", "Seller": "500.00"}
    assert play(terms, f"2027-03-01 Price\n{payment}").debts() == {"Seller": "500.00"}


def test_an_order_s_cost_is_not_paid_by_another_party_s_money():
    terms = """
    1 [Order] is a recurring event attested by either party.
    2 For each [Order], [Cost]: the attesting party shall pay USD 10.00 to the other party.
    """
    with pytest.raises(InputError, match="say which"):
        play(terms, "2027-03-02 Order, by Seller\n2027-03-03 Order, by Buyer\n2027-03-12 Cost = 10, by Buyer")


def test_a_party_sets_off_what_it_is_owed_against_what_it_owes():
    any_debt = BOTH_WAYS + "3 [Set-off]: either party may elect to deduct [Debt] from [Debt]."
    assert play(any_debt, "2027-03-01 Set-off, by Buyer").debts() == {"Seller": "400.00"}
    fines = MUTUAL + "2 [Fine]: each party shall pay USD 30.00 to the other party.\n"
    fines += "3 [Set-off]: either party may elect to deduct [Fine] from [Fee]."
    deal = play(fines, "2027-03-01 Set-off, by Buyer")
    assert (deal.unpaid("Fee", bearer="Buyer"), deal.state("Fine", bearer="Seller")) == ("870.00", "met")


def test_a_correction_by_the_other_side_leaves_force_majeure_with_the_party_that_claimed_it():
    terms = """
    1 [Flood] is a recurring period attested by either party.
    1 [Flood] extends the attesting party's deadlines by its length.
    2 [Report]: each party shall send [report], by 20 March 2027.
    """
    lines = "2027-03-05 Flood, by Seller, until 2027-03-07\n2027-03-08 Flood, confirmed by Buyer\n"
    deal = play(terms, lines + "2027-03-09 Flood, corrected, by Buyer")
    assert [deal.due("Report", bearer=party) for party in ("Seller", "Buyer")] == ["2027-03-23", "2027-03-20"]


@pytest.mark.parametrize(
    "lines",
    [
        "0 [Payer] means [Buyer].\n1 [Exit]: [Payer] may elect to terminate [Contract].",
        "0 [Payer] means [Buyer].\n1 [Arrival] is an event attested by [Payer].",
        "0 [Agent] is a party.\n1 [Fee]: [Agent] shall pay USD 5 to the other party.",
        "0 [Agent] is a party.\n1 [Fee]: each party shall pay USD 5 to the other party.",
        "1 [Fee]: each party shall pay USD 5 to [Seller].",
        "0 [Lab] is a third party.\n1 [Fee]: [Buyer] shall pay USD 5 to [Lab].\n1 [Price]: [Buyer] shall pay USD 5 to "
        "[Seller].\n2 [Debt] is each of [Fee] and [Price].\n2 " + INTEREST.format("Debt"),
    ],
)
def test_terms_that_leave_a_party_in_doubt_cannot_be_signed(lines):
    assert [(found.code, found.blocks_signing) for found in readings.validate(readings.parse(PARTIES + lines))] == [
        ("unclear_party", True)
    ]


@pytest.mark.parametrize("signer", ["name:Seller", "name:Buyer"])
def test_a_clause_s_number_means_its_debt_and_not_the_interest_on_it(signer):
    price = "1 [Price]: [Buyer] shall pay USD 100.00 to [Seller], by 1 March 2027.\n"
    assert engine.find_subject(terms_of(f"{price}1 {INTEREST.format('Price')}"), "1", [signer]) == "name:Price"
    beside = terms_of(f"{price}2 [Demand]: [Seller] may elect to send [demand].\n2 {INTEREST.format('Price')}")
    assert engine.find_subject(beside, "2", [signer]) == ("name:Demand" if "Seller" in signer else "name:Interest")
