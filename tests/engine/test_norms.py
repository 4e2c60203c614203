"""The life of obligations, prohibitions, permissions and powers."""

import pytest

from aiascg.model.errors import InputError
from tests.support.rehearsal import brief, example, play

DELIVERY = """
    1 [Delivery]: [Seller] shall deliver [goods] to [Buyer], not before 1 March 2027, by 10 March 2027.
    2 [Payment]: upon [Delivery], [Buyer] shall pay USD 1,000.00 to [Seller], within 10 days.
    3 [Penalty]: upon the deadline of [Delivery] without [Delivery], [Seller] shall pay USD 50.00 to [Buyer].
    4 [Exit]: [Buyer] may elect to terminate [Contract].
    4 The contract ends upon [Exit].
    5 [Flood] is a recurring period attested by either party.
    5 [Flood] extends the attesting party's deadlines by its length.
    5 For each [Flood], [Warning]: the attesting party shall notify [Flood] to the other party, \
by 2 days after the start of [Flood].
"""


@pytest.mark.parametrize(
    ("timeline", "at", "state"),
    [
        ("", "2027-02-28", "waiting"),
        ("", "2027-03-01 00:00", "active"),
        ("", "2027-03-10", "active"),
        ("", "2027-03-11 00:00", "breached"),
        ("2027-03-10 Delivery", "2027-04-01", "met"),
        ("2027-03-11 00:00 Delivery", "2027-04-01", "met_late"),
        ("2027-02-28 Delivery", "2027-04-01", "breached"),
        ("2027-03-05 Delivery, waived", "2027-04-01", "waived"),
        ("2027-03-05 Exit", "2027-04-01", "ended"),
        ("2027-03-15 Exit\n2027-03-16 Delivery", "2027-04-01", "breached"),
        ("2027-03-08 Flood, by Seller", "2027-04-01", "suspended"),
        ("2027-03-08 Flood, by Buyer", "2027-04-01", "breached"),
    ],
)
def test_states_of_an_obligation(timeline, at, state):
    assert play(DELIVERY, timeline, at).state("Delivery") == state


@pytest.mark.parametrize(
    ("floods", "due"),
    [
        ([("03-03", "03-07")], "2027-03-15"),
        ([("03-03", "03-07"), ("03-06", "03-08")], "2027-03-16"),
        ([("03-03", "03-07"), ("03-14", "03-14")], "2027-03-16"),
        ([("03-03 09:00", "03-03 11:00"), ("03-03 15:00", "03-03 16:00")], "2027-03-11"),
        ([("03-11", "03-20")], "2027-03-10"),
    ],
)
def test_force_majeure_extends_by_the_days_that_it_touches_before_the_deadline(floods, due):
    lines = "".join(f"2027-{start} Flood, by Seller, until 2027-{end}\n" for start, end in floods)
    assert play(DELIVERY, lines, "2027-04-01").due("Delivery") == due


def test_force_majeure_counts_only_from_when_the_duty_arose_and_never_for_its_own_notice():
    deal = play(DELIVERY, "2027-03-01 Flood, by Buyer, until 2027-03-08\n2027-03-05 Delivery", "2027-03-09")
    assert (deal.due("Payment"), deal.due("Warning")) == ("2027-03-18", "2027-03-03")
    assert (deal.row("Warning").bearer, deal.row("Warning").recipient) == ("name:Buyer", "name:Seller")


def test_a_second_record_ends_force_majeure():
    lines = "2027-03-03 Flood, by Seller\n2027-03-20 Flood, by Seller, dated 2027-03-03, until 2027-03-20"
    assert play(DELIVERY, lines, "2027-03-15").state("Delivery") == "suspended"
    assert play(DELIVERY, lines, "2027-03-21").line("Delivery")[:2] == ("active", "2027-03-28")


def test_a_waiver_in_time_prevents_the_penalty_and_a_later_one_does_not():
    assert play(DELIVERY, "2027-03-09 Delivery, waived", "2027-04-01").debts() == {}
    assert play(DELIVERY, "2027-03-12 Delivery, waived", "2027-04-01").debts() == {"Seller": "50.00"}
    assert play(DELIVERY, "2027-03-12 Penalty, waived", "2027-04-01").debts() == {}


def test_termination_keeps_what_has_accrued():
    deal = play(DELIVERY, "2027-03-12 Delivery\n2027-03-13 Exit", "2027-04-01")
    assert (deal.state("Payment"), deal.debts()) == ("breached", {"Buyer": "1,000.00", "Seller": "50.00"})


def test_what_is_done_ahead_of_its_trigger_counts_from_the_trigger():
    ahead = play(DELIVERY, "2027-03-02 Payment")
    assert (ahead.state("Payment"), ahead.debts()) == ("waiting", {})
    assert play(DELIVERY, "2027-03-02 Payment\n2027-03-04 Delivery").line("Payment")[::2] == ("met", "2027-03-02")


def test_money_paid_for_what_never_arises_is_owed_back():
    assert play(DELIVERY, "2027-03-02 Payment = 1000\n2027-03-04 Exit").debts() == {"Seller": "1,000.00"}


def test_suspension_while_a_payment_is_overdue():
    terms = """
    1 [Advance]: [Buyer] shall pay USD 100.00 to [Seller], by 5 March 2027.
    2 [Work]: [Seller] shall build [wall], by 20 March 2027.
    3 Performance is suspended for [Seller] from breach of [Advance] to [Advance].
    """
    assert play(terms, at="2027-04-01").state("Work") == "suspended"
    assert play(terms, "2027-03-09 Advance").line("Work")[:2] == ("active", "2027-03-24")
    assert play(terms, "2027-03-05 Advance").due("Work") == "2027-03-20"


def test_a_suspension_may_rest_on_a_duty_that_it_suspends():
    terms = """
    1 [Month] is each period of 1 calendar month from 1 January 2027, 3 in all.
    1 For each [Month], [Rent]: [Buyer] shall pay USD 100.00 to [Seller], by the end of [Month].
    2 For each [Month], Performance is suspended for each party from breach of [Rent] to [Rent].
    """
    deal = play(terms, "2027-02-04 Rent, for 2027-01")
    assert [(row.state, brief(row.due)) for row in deal.rows("Rent")][:2] == [
        ("met_late", "2027-01-31"),
        ("active", "2027-03-04"),
    ]


def test_a_party_cannot_consent_to_its_own_breach():
    sale = example("international-sale")
    own = play(sale, "2027-03-02 Consent, by Seller\n2027-03-03 No assignment, by Buyer")
    other = play(sale, "2027-03-02 Consent, by Buyer\n2027-03-03 No assignment, by Buyer")
    assert (own.state("No assignment", bearer="Seller"), other.state("No assignment", bearer="Seller")) == (
        "breached",
        "ended",
    )


def test_each_party_pays_for_its_own_breach_and_may_act_on_the_other_s():
    terms = """
    1 [Secrecy]: each party shall not disclose [prices], by 31 December 2027.
    2 [Leak] means breach of [Secrecy].
    2 [Fine]: upon [Leak], each party shall pay USD 900.00 to the other party.
    3 [Exit]: upon [Leak], either party may elect to terminate [Contract].
    """
    deal = play(terms, "2027-03-03 Secrecy, by Buyer", "2028-01-01")
    assert [row.state for row in deal.rows("Secrecy")] == ["breached", "met"]
    assert ([row.state for row in deal.rows("Exit")], deal.debts()) == (["ended", "active"], {"Seller": "900.00"})


def test_a_cure_in_time_removes_the_power_to_terminate():
    sale, lines = (
        example("international-sale"),
        "2027-03-10 Demand\n2027-03-{} Advance payment\n2027-03-27 Seller's termination",
    )
    assert play(sale, lines.format(25)).statement.ended is None
    assert brief(play(sale, lines.format(26)).statement.ended) == "2027-03-27"


def test_rent_in_advance_is_owed_before_its_month():
    terms = """
    1 [Month] is each period of 1 calendar month from 1 January 2027.
    1 For each [Month], [Rent]: [Buyer] shall pay USD 100.00 to [Seller], by 5 days before the start of [Month].
    """
    deal = play(terms, "2026-12-20 Rent = 100", "2027-01-28")
    assert [(row.state, brief(row.due)) for row in deal.rows("Rent")] == [
        ("met", "2026-12-27"),
        ("breached", "2027-01-27"),
    ]


def test_periods_that_start_with_an_event_and_repeat_for_each_order():
    terms = """
    1 [Order] is a recurring event attested by [Buyer].
    2 For each [Order], [Stage] is each period of 1 month from [Order], 2 in all.
    2 For each [Stage], [Part]: [Buyer] shall pay USD 10.00 to [Seller], by the end of [Stage].
    """
    deal = play(terms, "2027-01-10 Order, reference A\n2027-01-20 Order, reference B\n2027-02-11 Part, for B/1")
    assert {row.member: (row.state, brief(row.due)) for row in deal.rows("Part")} == {
        "A/1": ("breached", "2027-02-10"),
        "B/1": ("met", "2027-02-20"),
        "A/2": ("active", "2027-03-10"),
        "B/2": ("waiting", "2027-03-20"),
    }


def test_a_minimum_purchase_is_judged_at_its_deadline():
    terms = """
    1 [Order] is a recurring sum in USD attested by [Seller].
    2 [Minimum]: [Buyer] shall ensure that (the total of [Order]) is at least USD 500.00, by 30 June 2027.
    """
    lines = "2027-02-01 Order = 300\n2027-{} Order = 200"
    assert play(terms, lines.format("07-01"), "2027-06-30").state("Minimum") == "active"
    assert play(terms, lines.format("07-01")).state("Minimum") == "breached"
    assert play(terms, lines.format("05-01")).state("Minimum") == "met"


def test_a_balance_carried_over_many_periods():
    terms = """
    1 [Day] is each period of 1 day from 1 January 2020.
    1 For each [Day], [Sum] means the previous [Sum] plus USD 1.00.
    2 [Call]: [Seller] may elect to demand [money].
    2 [Payoff]: upon [Call], [Buyer] shall pay ([Sum] as at [Call]) to [Seller].
    """
    first = "2 [Early]: upon [Call], [Buyer] shall pay ([Sum] as at [Call]) to [Seller].\n    "
    assert play("\n    " + first + terms.lstrip(), "2022-12-31 Call").amount("Early") == "1,096.00"


def test_a_division_by_zero_is_named_and_stops_nothing():
    terms = """
    1 [Heads] is a number attested by [Buyer].
    2 [Share]: [Buyer] shall pay (USD 90.00 divided by [Heads]) to [Seller], by 1 March 2027.
    """
    deal = play(terms, "2027-02-01 Heads = 0", "2027-04-01")
    assert (deal.state("Share"), deal.amount("Share")) == ("active", None)
    assert "cannot be worked out" in deal.why("Share")


def test_what_comes_next():
    sale = play(example("international-sale"), "2027-03-05 Advance payment\n2027-04-14 Shipment\n2027-04-15 Discharge")
    assert [(brief(item.at), item.kind, item.name[5:]) for item in sale.statement.upcoming] == [
        ("2027-04-19", "objection", "Shipment"),
        ("2027-04-20", "objection", "Discharge"),
        ("2027-04-21", "duty", "Document delivery"),
        ("2027-04-29", "power", "Rejection"),
        ("2027-04-29", "deemed", "Acceptance"),
    ]
    awaited = {item.name[5:]: item.attesters for item in sale.statement.awaited}
    assert awaited["Certified Weight"] == ("name:Surveyor",)
    assert set(awaited) == {"Certified Weight", "Loading", "Document delivery", "Force Majeure"}


def test_a_long_chain_of_milestones_written_from_its_end():
    steps = [
        f"{n} [Step {n}]: upon [Step {n - 1}], [Seller] shall build [wall], within 1 day." for n in range(200, 0, -1)
    ]
    terms = "\n".join(["+ The contract ends upon [Step 200].", *steps, "+ [Step 0] is an event attested by [Buyer]."])
    assert play(terms, "2027-01-01 Step 0\n2027-01-02 Step 1").due("Step 2") == "2027-01-03"


def test_a_time_with_too_many_periods_before_it_is_refused():
    with pytest.raises(InputError, match="more than 25,000 periods"):
        play(example("managed-services-sla"), at="8000-01-01")


def test_a_norm_is_cited_by_its_lead_in_and_not_by_each_item():
    outcome = play("7, 7(a), 7(b), 8(a) [Delivery]: [Seller] shall deliver [documents].", at="2027-03-01")
    assert outcome.row("Delivery").clause == "7, 8(a)"
