"""Nothing without authority, where the chain's gates let any party speak and the engine must tell who may."""

from datetime import UTC, datetime
from decimal import Decimal
from itertools import product

import pytest

from aiascg import engine
from aiascg.model.errors import InputError
from aiascg.model.evidence import Claim, Record
from aiascg.model.expressions import Money
from aiascg.workflow.timeline import read_timeline
from tests.support.rehearsal import play, terms_of

MUTUAL = """
    1 [Secrecy]: each party shall not disclose [prices].
    2 [Fee]: each party shall pay USD 900.00 to the other party, by 5 March 2027.
    3 [Flood] is a recurring period attested by either party.
    3 For each [Flood], [Exit]: the other party may elect to terminate [Contract].
    3 For each [Flood], [Costs]: the other party shall pay USD 10.00 to the attesting party.
    3 The contract ends upon the first [Exit].
"""
THREE = """
    0 [Agent] is a party.
    1 [Price]: [Buyer] shall pay USD 100.00 to [Seller], by 1 March 2027.
    1 [Commission]: [Seller] shall pay USD 100.00 to [Agent], by 1 March 2027.
    2 [Debt] is each of [Price] and [Commission].
    2 For each [Debt], [Interest]: while overdue, [Debt] bears simple interest at 1% per 1 day.
    3 [Secrecy]: each party shall not disclose [prices].
    4 [Accounts]: each party shall send [accounts] to [Agent].
"""
FLOOD = "2027-03-02 Flood, by Seller\n"
NOW = datetime(2027, 3, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "signer", "claim", "message"),
    [
        (MUTUAL, "Seller", Claim("name:Secrecy", "waive", party="name:Seller"), "their own duty"),
        (MUTUAL, "Seller", Claim("name:Fee", "waive", party="name:Seller"), "their own duty"),
        (MUTUAL, "Buyer", Claim("name:Costs", "waive", "2027-03-02"), "their own duty"),
        (MUTUAL, "Seller", Claim("name:Exit", "attest", "2027-03-02"), "for Buyer"),
        (MUTUAL, "Seller", Claim("name:Exit", "waive", "2027-03-02"), "for Buyer"),
        (THREE, "Agent", Claim("name:Interest", "waive", "name:Price"), "for Seller"),
        (THREE, "Buyer", Claim("name:Accounts", "waive", party="name:Seller"), "for Agent"),
    ],
)
def test_nobody_waives_or_uses_what_is_another_s(text, signer, claim, message):
    terms, signers = terms_of(text), (f"name:{signer}",)
    records = read_timeline(FLOOD, terms) if text is MUTUAL else []
    with pytest.raises(InputError, match=message):
        engine.check_claim(terms, claim, signers, records, NOW)
    statement = engine.evaluate(terms, [*records, Record("bad", NOW, signers, claim)], NOW)
    assert statement.evidence[-1].standing == "passed_over"
    assert statement.norms == engine.evaluate(terms, records, NOW).norms


def test_those_entitled_still_can():
    deal = play(MUTUAL, FLOOD + "2027-03-03 Fee, waived, by Buyer\n2027-03-04 Exit, by Buyer")
    assert (deal.state("Fee", bearer="Seller"), deal.state("Exit")) == ("waived", "met")


def test_a_duty_to_several_parties_lasts_until_all_of_them_waive_it():
    one = "2027-03-12 Secrecy, waived, by Agent, as to Seller\n"
    first, both = play(THREE, one), play(THREE, one + "2027-03-12 Secrecy, waived, by Buyer, as to Seller")
    assert [deal.state("Secrecy", bearer="Seller") for deal in (first, both)] == ["active", "waived"]
    assert first.statement.evidence[0].reason.en == "It has no effect until Buyer waives it too."


def test_a_payment_recorded_ahead_of_its_cause_is_no_admission():
    terms = terms_of(MUTUAL)
    early = Record("early", NOW, ("name:Buyer",), Claim("name:Costs", member="F1"))
    flood = Record("flood", NOW, ("name:Seller",), Claim("name:Flood", member="F1"))
    assert engine.evaluate(terms, [early, flood], NOW).evidence[0].standing == "provisional"


def test_confirming_a_neutral_s_record_gives_no_right_to_correct_it():
    terms = "0 [Lab] is a third party.\n1 [Weight] is a quantity in metric tons attested by [Lab] or [Seller]."
    lines = "2027-03-02 Weight = 100, by Lab\n2027-03-03 Weight, confirmed by Seller\n2027-04-03 Weight, corrected, "
    with pytest.raises(InputError, match="Only Lab can correct"):
        play(terms, lines + "= 900, by Seller")
    assert play(terms, lines + "= 90, by Lab").figure("Weight") == "90 metric tons"


@pytest.mark.parametrize(
    ("used", "correction"),
    [("Notice", ""), ("Exit", ""), ("Fee", ", as to Seller")],
)
def test_confirming_another_s_act_gives_no_right_to_take_it_over(used, correction):
    terms = MUTUAL + "    4 [Notice]: either party may elect to send [notice]."
    lines = f"{FLOOD}2027-03-03 {used}, by Buyer\n2027-03-04 {used}, confirmed by Seller\n"
    with pytest.raises(InputError, match=r"Only Buyer can correct|only by its holder"):
        play(terms, f"{lines}2027-03-05 {used}, corrected, by Seller{correction}")


def test_a_corrected_receipt_is_still_of_the_other_party_s_payment():
    lines = "2027-03-03 Fee = 90, by Seller, as to Buyer\n2027-03-04 Fee, corrected, = 900, by Seller"
    assert play(MUTUAL, lines).debts() == {"Seller": "900.00"}


EVERY_KIND = f"""{MUTUAL}
    4 [Price]: [Buyer] shall pay USD 100.00 to [Seller], by 1 March 2027.
    4 [Rebate]: [Seller] shall pay USD 50.00 to [Buyer], by 1 March 2027.
    5 [Debt] is each of [Price], [Rebate] and [Fee].
    5 For each [Debt], [Interest]: while overdue, [Debt] bears simple interest at 1% per day.
    5 [Charge]: while overdue, [Debt] bears simple interest at 1% per day.
    6 [Filing]: either party shall send [report], by 5 March 2027.
    6 [Fine]: upon the deadline of [Filing] without [Filing], [Seller] shall pay USD 7.00 to [Buyer].
    7 [Penalty]: upon breach of [Secrecy], each party shall pay USD 9.00 to the other party.
"""


def claims_about(terms, records):
    parties, then = ("", "name:Seller", "name:Buyer"), datetime(2027, 3, 4, tzinfo=UTC)
    for term in engine.authority.subjects(terms):
        members = ("", "2027-03-02", "name:Price", "name:Rebate", "name:Fee") if term.each else ("",)
        targets = [None, *(record.id for record in records if record.claim.subject == term.name)]
        values = (None, Money(Decimal(3), "USD"))
        for kind, member, party, value, target in product(("attest", "waive"), members, parties, values, targets):
            yield Claim(term.name, kind, member, at=then, value=value, target=target, party=party)


@pytest.mark.parametrize("signer", ["name:Seller", "name:Buyer"])
def test_no_record_betters_its_signer_s_position_for_good_before_anyone_can_object(signer):
    terms = terms_of(EVERY_KIND)
    history = "2027-03-03 Price = 20, by Seller\n2027-03-03 Price, confirmed by Buyer\n2027-03-03 Fee = 20, by Buyer"
    records = read_timeline(FLOOD + history, terms)

    def balance(statement):
        return sum(own.owed - own.owes for own in statement.positions if own.party == signer)

    before, gains = balance(engine.evaluate(terms, records, NOW)), []
    for claim in claims_about(terms, records):
        statement = engine.evaluate(terms, [*records, Record("new", NOW, (signer,), claim)], NOW)
        if balance(statement) > before:
            gains.append((statement.evidence[-1].standing, claim))
    assert len(gains) > 10
    assert [gain for gain in gains if gain[0] not in ("provisional", "disputed")] == []
