from random import Random

import pytest

from aiascg.model.glossary import Entry
from aiascg.model.terms import Party, Terms
from aiascg.readings import parse, validate
from tests.support.random_terms import RandomTerms

BASE = """
0 [Seller] is a party.
0 [Buyer] is a party.
1 [Goods] means [garlic].
1 [Weight] is a quantity in tons attested by [Seller].
1 [Price] means USD 10.00 per ton times [Weight].
1 [Month] is each period of 1 calendar month from 1 March 2027.
1 For each [Month], [Hours] is a quantity in hours attested by [Seller].
1 [Storm] is a recurring period attested by either party.
2 [Delivery]: [Seller] shall deliver [Goods], by 1 April 2027.
3 [Payment]: upon [Delivery], [Buyer] shall pay [Price] to [Seller], within 10 days.
"""
ADDRESS = "0x" + "12" * 20
ESCROW = (
    "Up to {} is held in escrow for [{}], in the chain's own coin with 18 decimals, and is released upon [{}]; "
    "what remains returns to the payer after 1 May 2027, which the payee may postpone once by 30 days"
)


def findings(lines):
    return validate(parse(BASE + "".join(f"9 {line}\n" for line in lines.split("|"))))


@pytest.mark.parametrize(
    "lines",
    [
        "[A] means ([Price] divided by [Weight]) times 3 tons|[B] means [A] plus USD 1",
        "[A] means USD 5 per day times (36 hours plus 1 week)|[B] means [A] less [Price]",
        "[A] means (the total of [Hours]) plus 30 minutes",
        "[A] means (the total of [Storm]) plus 1 day|[B] means the greater of [Price] and 0",
        "For each [Month], [Rent]: [Buyer] shall pay USD 1 to [Seller]|[A] means (the total of [Rent]) plus [Price]",
        "For each [Storm], [A] means [Hours] if [Hours] is above 0; else never",
        "[A]: upon [Weight], [Buyer] shall pay ([Price] as at [Delivery]) to [Seller]",
        "[A]: while overdue, [Payment] bears simple interest at USD 5 per 1 day, up to 5% of [Price]",
        "For each [Month], [Carried] means the previous [Carried] plus [Hours]",
        "[A] means [Price] if [Delivery] is at most 1 May 2027; else USD 0",
        "[A]: upon breach of [Payment], [Seller] may elect to end [Contract], unless [B]|[B]: upon [A], [Buyer] may go",
        "[A]: [Seller] shall send ([hash] of [bill of lading]) to [Buyer]",
        "Each sum payable is rounded up to USD 1|Each sum payable is rounded down to JPY 1",
        f"[Seller] signs with the address “{ADDRESS}”",
        ESCROW.format("USD 100", "Payment", "Delivery"),
    ],
)
def test_sound_terms_have_no_findings(lines):
    assert findings(lines) == []


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("[Price] means USD 1", "defined_twice"),
        ("Times are in “UTC”|Times are in “Asia/Shanghai”", "stated_twice"),
        ("Times are in “Asia/Beijing”", "unknown_zone"),
        ("The contract ends upon [Termination]", "undefined_name"),
        ("[A] means [Delivry]|The contract ends upon [A]", "wrong_type"),
        ("[Bank] acts as the arbiter", "undefined_name"),
        ("[A] means [Price] plus EUR 1", "mixed_currencies"),
        ("[A] means [Price] if [Weight] is above 1 ton; else EUR 1", "mixed_currencies"),
        ("[A] means the sum paid under [Payment]|[B] means [A] plus EUR 1", "mixed_currencies"),
        (ESCROW.format("EUR 100", "Payment", "Delivery"), "mixed_currencies"),
        (ESCROW.format("USD 100", "Delivery", "Delivery"), "wrong_type"),
        ("[A] means USD 1 if 1 is above 2; else EUR 1 if 1 is above 3; else 0", "mixed_currencies"),
        ("[A]: while overdue, [Payment] bears simple interest at EUR 5 per 1 day", "mixed_currencies"),
        ("[A] means [Weight] plus 3 kg", "mixed_units"),
        ("[A] means 1 month plus 3 days", "mixed_units"),
        ("[A]: [Seller] shall ensure that [Weight] is at least 5%", "mixed_units"),
        ("[A] means RMB 5", "unknown_currency"),
        ("[A]: [Buyer] shall pay (USD 1 per kg times [Weight]) to [Seller]", "wrong_type"),
        ("[A]: [Buyer] shall pay [Price] to [Goods]", "wrong_type"),
        ("[A]: upon [Delivery], [Buyer] shall go, within 3 busines days", "wrong_type"),
        ("[A] means the sum unpaid under [Delivery]", "wrong_type"),
        ("[A] means the deadline of [Price]", "wrong_type"),
        ("[A] means the length of [Price]", "wrong_type"),
        ("[A] means [Price] of [Price]", "wrong_type"),
        ("[A]: while overdue, [Delivery] bears simple interest at 1% per 30 days", "wrong_type"),
        ("[Delivery] extends [Seller]'s deadlines by its length", "wrong_type"),
        ("[A]: [Buyer] shall go, within 3 days", "period_without_start"),
        ("[A] means [Hours] plus 1 hour", "outside_its_series"),
        ("For each [Month], [A] means 1 day after [Storm]", "outside_its_series"),
        ("For each [Price], [A] means 1", "not_a_series"),
        ("[A] means the total of [Price]", "not_a_series"),
        ("For each [Month], Times are in “UTC”", "cannot_repeat"),
        ("[A]: the attesting party shall go", "no_attesting_party"),
        ("[A] is an event attested by any 3 of [Seller] and [Buyer]", "bad_threshold"),
        ("[A] is an event attested by any 2 of [Seller] and [Seller]", "bad_threshold"),
        ("[A] is a quantity attested by [Seller]", "bad_unit"),
        ("[A] means [Price] divided by 0", "not_positive"),
        ("[A] is each period of 0 days from 1 March 2027", "not_positive"),
        ("Business days are Monday to Friday, except 1 May 2027, and also 1 May 2027", "bad_calendar"),
        ("[Seller] signs with the address “0x12”", "bad-address"),
        (f"Once [Delivery] is attested, the contract at “{ADDRESS}” is called, if its code hash is “0x1”", "bad_hash"),
        ("[A] means [A] plus 1", "cycle"),
        ("[A] means 1 day after the deadline of [B]|[B]: [Buyer] shall go, by [A]", "cycle"),
        ("[A]: [Buyer] shall pay the sum unpaid under [A] to [Seller]", "cycle"),
        ("[A] is each of [Payment] and [A]", "cycle"),
    ],
)
def test_a_fault_is_reported_once_and_blocks_signing(lines, code):
    (finding,) = findings(lines)
    assert (finding.code, finding.clauses, finding.blocks_signing) == (code, ("9",), True)
    assert finding.message.en != finding.message.zh


def test_an_undefined_name_comes_with_the_nearest():
    (finding,) = findings("[A]: upon [delivery], [Buyer] shall go")
    assert finding.message.en == "[delivery] is not defined. Did you mean [Delivery]?"


def test_a_thing_that_looks_like_a_slip_is_queried_and_does_not_block():
    (finding,) = findings("[A]: [Seller] shall send [invoice] to [Buyers]")
    assert (finding.code, finding.blocks_signing) == ("near_name", False)
    assert finding.message.en.endswith("Did you mean [Buyer]?")


def test_a_cycle_is_shown_in_order():
    (finding,) = findings("[A] means [B] plus 1|[C] means [A] times 2|[B] means [C]|[D] means [A]")
    assert "[A] → [B] → [C] → [A]" in finding.message.en


def test_a_long_chain_of_definitions_is_typed():
    chain = "|".join(f"[N{number}] means [N{number + 1}] times 2" for number in range(1200))
    assert [each.code for each in findings(f"[A] means [N0] plus EUR 1|{chain}|[N1200] means USD 1")] == [
        "mixed_currencies"
    ]


def test_a_glossary_with_a_gap_or_a_shared_wording_is_refused():
    glossary = {"a": Entry("a", en="X"), "b": Entry("b", en="X")}
    assert [each.code for each in validate(Terms((Party("a"), Party("b"), Party("c")), glossary))] == [
        "shared_wording",
        "no_wording",
    ]


def test_a_findings_id_survives_edits_elsewhere():
    fault = "[A] means [Price] plus EUR 1"
    assert findings(fault)[0].id == findings(f"[B] means 1|{fault}")[0].id


@pytest.mark.parametrize("seed", range(10))
def test_random_terms_get_findings_with_ids_of_their_own(seed):
    found = validate(RandomTerms(Random(seed)).terms(25))
    assert len({finding.id for finding in found}) == len(found) > 0
