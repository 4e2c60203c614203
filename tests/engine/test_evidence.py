"""What records establish: provisional, confirmed, corrected, disputed, decided, counted once, or passed over."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest

from aiascg import engine
from aiascg.model.errors import InputError
from aiascg.model.evidence import Claim, Record
from aiascg.model.expressions import Money, Quantity
from aiascg.workflow.timeline import read_timeline
from tests.support.rehearsal import Outcome, brief, example, play, terms_of

TERMS = """
    0 [Lab] is a third party.
    0 [Judge] is a third party.
    0 [Bank] is a third party.
    0 [Judge] acts as the arbiter.
    0 [Bank] acts as the bank that confirms payments.
    1 [Delivery]: [Seller] shall deliver [goods] to [Buyer], by 10 March 2027.
    2 [Weight] is a quantity in metric tons attested by [Lab].
    2 [Grade] is a number attested by any 2 of [Lab], [Seller] and [Buyer].
    3 [Payment]: upon [Delivery], [Buyer] shall pay USD 1,000.00 to [Seller], within 10 days.
    4 [Rejection]: upon [Delivery], [Buyer] may elect to reject [goods], within 3 days.
    5 [Month] is each period of 1 calendar month from 1 March 2027, 2 in all.
    5 For each [Month], [Hours] is a quantity in hours attested by [Seller].
    6 [Quality]: [Seller] shall ensure that [Grade] is at least 3.
"""
DELIVERED = "2027-03-08 Delivery\n"  # a Monday
NOW = datetime(2027, 3, 15, tzinfo=UTC)


def test_a_party_s_word_is_provisional_and_so_is_all_that_rests_on_it():
    open_, closed = play(TERMS, DELIVERED, "2027-03-11"), play(TERMS, DELIVERED, "2027-03-12")
    assert [open_.row(name).provisional for name in ("Delivery", "Payment")] == [True, True]
    assert [closed.row(name).provisional for name in ("Delivery", "Payment")] == [False, False]
    assert (open_.state("Payment"), brief(open_.statement.evidence[0].final_at)) == ("active", "2027-03-11")


@pytest.mark.parametrize(
    "lines",
    [
        DELIVERED + "2027-03-09 Delivery, confirmed by Buyer",
        DELIVERED + "2027-03-09 Delivery, confirmed by Judge",
        DELIVERED + "2027-03-08 Delivery, by Buyer",
        "2027-03-08 Delivery, by Buyer",
    ],
)
def test_the_other_side_or_the_arbiter_makes_it_final(lines):
    row = play(TERMS, lines).row("Delivery")
    assert (row.state, row.provisional) == ("met", False)


def test_an_admission_that_makes_the_bearer_late_is_provisional():
    assert play(TERMS, "2027-03-12 Delivery, by Buyer").row("Delivery").provisional


def test_a_neutral_attester_is_final_at_once_and_can_still_be_disputed():
    assert play(TERMS, "2027-03-08 Weight = 5").standings() == ["final"]
    assert play(TERMS, "2027-03-08 Weight = 5\n2027-03-09 Weight, objected to by Buyer").standings()[0] == "disputed"


OBJECTED = DELIVERED + "2027-03-09 Delivery, objected to by Buyer\n"


@pytest.mark.parametrize(
    ("answer", "state", "standing"),
    [
        ("", "met", "disputed"),
        ("2027-04-01 Delivery, confirmed by Buyer", "met", "final"),
        ("2027-04-01 Delivery, upheld", "met", "final"),
        ("2027-04-01 Delivery, upheld by Judge, dated 2027-03-12", "met_late", "final"),
        ("2027-04-01 Delivery, struck out by Judge", "breached", "struck"),
        ("2027-04-01 Delivery, struck out by all parties", "breached", "struck"),
        ("2027-04-01 Delivery, objected to by Seller", "breached", "struck"),
    ],
)
def test_a_dispute_lasts_until_it_is_decided(answer, state, standing):
    deal = play(TERMS, OBJECTED + answer, "2027-12-31")
    assert (deal.state("Delivery"), deal.standings()[0]) == (state, standing)
    assert deal.row("Payment").disputed == (standing == "disputed")


def test_conflicting_records_are_disputed_and_the_first_stands_meanwhile():
    lines = DELIVERED + "2027-03-11 Delivery, by Buyer\n"
    deal = play(TERMS, lines, "2027-12-31")
    assert (deal.state("Delivery"), deal.standings()) == ("met", ["disputed", "disputed"])
    for answer in ("upheld", "confirmed by Seller"):
        decided = play(TERMS, f"{lines}2027-03-20 Delivery, {answer}")
        assert (decided.state("Delivery"), decided.standings()) == ("met_late", ["struck", "final", "counted"])
    conceded = play(TERMS, f"{lines}2027-03-20 Delivery, corrected by Seller, dated 2027-03-11")
    assert (conceded.state("Delivery"), conceded.row("Delivery").provisional) == ("met_late", False)


def test_a_correction_replaces_and_is_provisional_afresh():
    lines = "2027-04-01 Hours = 10, for 2027-03\n2027-04-20 Hours = 12, corrected\n"
    deal = play(TERMS, lines)
    assert (deal.figure("Hours", "2027-03"), deal.standings()) == ("12 hours", ["corrected", "provisional"])
    assert play(TERMS, lines + "2027-04-21 Hours, struck out").figure("Hours", "2027-03") == "10 hours"


def test_a_payee_cannot_take_back_a_receipt_on_its_own_word():
    lines = "2027-03-09 Payment = 1000, by Seller, reference A\n2027-03-30 Payment = 1, corrected by Seller"
    assert play(TERMS, DELIVERED + lines).row("Payment").provisional


@pytest.mark.parametrize(
    "lines",
    [
        "2027-03-09 Payment = 400, reference A\n2027-03-09 Payment = 400.00, reference A",
        "2027-03-09 Payment = 400, reference A\n2027-03-09 10:00 Payment = 400, reference A, by Bank",
        "2027-03-09 09:00 Payment = 400\n2027-03-09 16:00 Payment = 400, by Seller",
        "2027-03-09 09:00 Payment\n2027-03-09 16:00 Payment = 400, by Seller",
    ],
)
def test_one_payment_counts_once(lines):
    assert play(TERMS, DELIVERED + lines).received("Seller") == "400.00"


@pytest.mark.parametrize(
    ("second", "received"),
    [
        ("2027-03-10 Payment = 400, by Seller", "400.00"),
        ("2027-03-11 Payment = 400, by Bank, reference FT-9", "400.00"),
        ("2027-03-11 Payment, by Seller", "400.00"),
        ("2027-03-10 Payment = 400", "800.00"),
        ("2027-03-10 Payment = 401, by Seller", "801.00"),
        ("2027-03-25 Payment = 400, by Seller", "800.00"),
    ],
)
def test_the_two_sides_records_of_one_payment_are_not_two_payments(second, received):
    assert play(TERMS, f"{DELIVERED}2027-03-09 Payment = 400\n{second}").received("Seller") == received


@pytest.mark.parametrize(
    "again",
    [
        "2027-03-10 Delivery, corrected by Seller",
        "2027-03-10 Delivery, objected to by Seller\n2027-03-08 Delivery, recorded 2027-03-11",
        "2027-03-10 Delivery, struck out\n2027-03-08 Delivery, recorded 2027-03-11",
    ],
)
def test_saying_it_again_shakes_off_no_objection_or_ruling(again):
    assert play(TERMS, OBJECTED + again, "2027-12-31").row("Delivery").disputed


def test_a_party_cannot_correct_what_was_ruled_on():
    with pytest.raises(InputError, match="Only another ruling"):
        play(TERMS, OBJECTED + "2027-03-20 Delivery, upheld, dated 2027-03-12\n2027-03-21 Delivery, corrected")


def test_a_use_without_effect_says_so_on_its_record():
    (record,) = play(TERMS, "2027-03-01 Rejection").statement.evidence
    assert record.reason.en == "It was premature, and has no effect."


def test_the_bank_s_word_prevails_on_a_payment():
    deal = play(
        TERMS, DELIVERED + "2027-03-17 Payment = 1000, reference A\n2027-03-19 Payment = 985, reference A, by Bank"
    )
    assert (deal.unpaid("Payment"), deal.standings()[1:]) == ("15.00", ["corrected", "final"])


def test_a_notice_counts_from_its_recording_unless_its_recipient_confirms_an_earlier_time():
    lines = DELIVERED + "2027-03-10 Rejection, recorded 2027-03-14\n"
    backdated = play(TERMS, lines, "2027-12-31")
    assert backdated.state("Rejection") == "ended"
    assert "counts from its recording on 14 March 2027" in backdated.why("Rejection")
    assert play(TERMS, lines + "2027-03-15 Rejection, confirmed").line("Rejection")[::2] == ("met", "2027-03-10")


def test_late_evidence_changes_the_past_that_it_tells_of():
    assert play(TERMS, "2027-03-08 Delivery, recorded 2027-04-01", "2027-03-20").state("Payment") == "breached"


def claim(subject, **fields):
    return Claim(f"name:{subject}", **fields)


def dollars(text, currency="USD"):
    return Money(Decimal(text), currency)


def test_a_payout_is_a_final_payment_that_nothing_reverses():
    terms = terms_of(TERMS)
    records = [
        *read_timeline(DELIVERED + "2027-03-09 Delivery, confirmed", terms),
        Record("out", NOW, (), claim("Payment", value=dollars("1000")), from_escrow=True),
        Record("no", NOW, ("name:Buyer",), claim("Payment", kind="object", target="out")),
    ]
    deal = Outcome(terms, engine.evaluate(terms, records, NOW))
    assert (deal.state("Payment"), deal.row("Payment").provisional, deal.standings()[2:]) == (
        "met",
        False,
        ["final", "passed_over"],
    )
    struck = Record("x", NOW, ("name:Judge",), claim("Delivery", kind="rule", target="line 1", upheld=False))
    after = Outcome(terms, engine.evaluate(terms, [*records, struck], NOW))
    assert (after.state("Payment"), after.received("Seller")) == ("waiting", "1,000.00")


TONS = "unit:metric ton"
IMPOSSIBLE = [
    ("Seller", claim("Weight", value=Quantity(Decimal(5), TONS)), "Seller cannot attest “Weight”. That is for Lab"),
    ("Lab", claim("Grade", value=Quantity(Decimal(5), TONS)), "That is for 2 of Lab, Seller and Buyer"),
    ("Seller", claim("Rejection"), "That is for Buyer"),
    ("Seller", claim("Delivery", kind="waive"), "That is for Buyer"),
    ("Seller", claim("Delivery", kind="rule", target="line 1"), "Judge, or Seller and Buyer together"),
    ("Seller", claim("Quality"), "follows from the facts"),
    ("Lab", claim("Weight", value=Quantity(Decimal(-5), TONS)), "cannot be -5 metric tons"),
    ("Lab", claim("Weight", value=Quantity(Decimal(5), "hour")), "takes a quantity in metric tons, not 5 hours"),
    ("Lab", claim("Weight", value=Quantity(Decimal("NaN"), TONS)), "at most 30 digits"),
    ("Lab", claim("Weight", value=Quantity(Decimal("1e999999999"), TONS)), "at most 30 digits"),
    ("Lab", claim("Weight"), "needs a value"),
    ("Buyer", claim("Payment", value=dollars("5", "EUR")), "takes a sum in USD, not EUR 5"),
    ("Buyer", claim("Payment", value=dollars("0")), "cannot be USD 0"),
    ("Buyer", claim("Payment", value=dollars("0.001")), "has 2 decimals"),
    ("Buyer", claim("Payment", at=datetime(2027, 3, 16, tzinfo=UTC)), "after the time of recording"),
    ("Buyer", claim("Payment", at=datetime(2027, 3, 1)), "needs a UTC offset"),  # noqa: DTZ001
    ("Buyer", claim("Payment", until=datetime(2027, 3, 1, tzinfo=UTC)), "not a period"),
    ("Buyer", claim("Payment", member="2027-03"), "does not repeat"),
    ("Buyer", claim("Nonsense"), "no fact or norm"),
    ("Buyer", claim("Delivery", kind="confirm", target="nothing"), "No attestation of “Delivery” has the id"),
    ("Seller", claim("Delivery", kind="confirm", target="line 1"), "their own record"),
    ("Buyer", claim("Delivery", kind="object", target="line 1"), "time to object ended on 11 March 2027"),
    ("Buyer", claim("Delivery", target="line 1"), "Only Seller can correct"),
    ("Buyer", claim("Delivery", at=NOW), "already says otherwise"),
    (
        "Seller",
        claim("Hours", member="2031-01", value=Quantity(Decimal(1), "hour")),
        "The latest are: 2027-03, 2027-04",
    ),
    ("Seller", claim("Hours", member="2027-04", value=Quantity(Decimal(1), "hour")), "has not begun"),
    ("Seller", None, "What Seller signed cannot be read"),
]


@pytest.mark.parametrize(("signer", "impossible", "message"), IMPOSSIBLE)
def test_impossible_evidence_is_refused_or_else_named_and_passed_over(signer, impossible, message):
    terms, signers = terms_of(TERMS), (f"name:{signer}",)
    records = read_timeline(DELIVERED, terms)
    with pytest.raises(InputError, match=message):
        engine.check_claim(terms, impossible, signers, records, NOW)
    statement = engine.evaluate(terms, [*records, Record("bad", NOW, signers, impossible)], NOW)
    assert statement.evidence[-1].standing == "passed_over"
    assert message in statement.evidence[-1].reason.en
    assert statement.norms == engine.evaluate(terms, records, NOW).norms


@pytest.mark.parametrize("typed", ["5 m³", "5 m3", "5"])
def test_a_unit_may_end_in_a_power(typed):
    assert (
        play("1 [Gas] is a quantity in [m³] attested by [Seller].", f"2027-03-02 Gas = {typed}").figure("Gas") == "5 m³"
    )


def test_a_claim_from_what_people_type_and_its_retry():
    terms, seller = terms_of(TERMS), ("name:Seller",)
    made = engine.make_claim(terms, "hours", seller, [], NOW, value="90 min", member="March 2027", at="2027-03-15")
    assert made == claim("Hours", member="2027-03", value=Quantity(Decimal(90), "minute"))
    assert engine.check_claim(terms, made, seller, [Record("1", NOW, seller, made)], NOW) == made
    answer = engine.make_claim(terms, "5", ("name:Buyer",), [Record("1", NOW, seller, made)], NOW, kind="confirm")
    assert answer == claim("Hours", kind="confirm", target="1")


@pytest.mark.parametrize(
    ("text", "signer", "subject"),
    [
        ("5.1", "Seller", "Shipment"),
        ("第5.1条", "Buyer", "Shipment"),
        ("装运", "Seller", "Shipment"),
        ("buyer’s termination", "Buyer", "Buyer's termination"),
        ("1.1", "Surveyor", "Certified Weight"),
    ],
)
def test_subjects_by_clause_or_name(text, signer, subject):
    assert engine.find_subject(example("international-sale"), text, [f"name:{signer}"]) == f"name:{subject}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("6", "may mean Loading or Shipping advice"),
        ("Shipmnet", "Did you mean “Shipment”"),
        ("99", "Those that do: 1.1"),
    ],
)
def test_subjects_that_are_unclear_or_unknown(text, message):
    with pytest.raises(InputError, match=message):
        engine.find_subject(example("international-sale"), text, ["name:Seller"])


@pytest.mark.parametrize(
    ("use", "unclear", "clear"),
    [
        ("[Level]: [Seller] shall ensure that [Rate] is at least 99.9%", "98", "0.98"),
        ("[Level]: [Seller] shall ensure that [Rate] is at most 1%", "0.5", "0.005"),
        ("[Loss] means 100% less [Rate]", "98", "0.98"),
        ("[Share] means [Rate] of USD 100.00", "5", "0.05"),
    ],
)
def test_a_percentage_typed_without_its_sign_is_asked_about(use, unclear, clear):
    terms = f"1 [Rate] is a number attested by [Seller].\n2 {use}."
    with pytest.raises(InputError, match=f"Write {unclear}%"):
        play(terms, f"2027-03-01 Rate = {unclear}")
    assert [play(terms, f"2027-03-01 Rate = {typed}").figure("Rate") for typed in (f"{unclear}%", clear)] == [
        f"{unclear}%",
        clear,
    ]
