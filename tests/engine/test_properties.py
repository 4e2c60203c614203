"""What holds of any history, on the examples and on a contract that is dense with cycles."""

import json
import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta, timezone
from decimal import Decimal
from functools import cache

import pytest
from msgspec.structs import replace

from aiascg import engine
from aiascg.model.terms import Terms
from tests.support.histories import START, history
from tests.support.rehearsal import EXAMPLES, example, terms_of

LEASE = """
    0 [Judge] is a third party.
    0 [Judge] acts as the arbiter.
    + Times are in “America/New_York”.
    + A payment settles interest before principal.
    + A deadline that is not on a business day moves to the next business day.
    1 [Month] is each period of 1 month from 28 February 2027, 6 in all.
    1 For each [Month], [Rent]: [Buyer] shall pay USD 1,000.00 to [Seller], by the end of [Month].
    2 For each [Month], [Interest]: while overdue, [Rent] bears simple interest at 1.5% per 1 month, up to USD 40.00.
    3 [Fault] is a recurring event attested by [Buyer].
    3 For each [Fault], [Repair]: upon [Fault], [Seller] shall repair [Fault], within 3 business days.
    3 For each [Fault], [Days] means the number of periods of 1 day from the deadline of [Repair] to [Repair], \
a part counting in full.
    3 For each [Fault], [Rebate]: upon breach of [Repair], [Seller] shall pay (USD 7.77 times [Days]) to [Buyer].
    4 [Set-off]: [Buyer] may elect to deduct [Rebate] from [Rent].
    5 For each [Month], Performance is suspended for [Repair] from breach of [Rent] to [Rent].
    6 For each [Month], [Default] means (10 days after the deadline of [Rent]) without [Rent].
    6 For each [Month], [Left] means the sum unpaid under [Rent].
    6 [Forfeiture]: upon the first [Default], [Seller] may elect to terminate [Contract].
    6 The contract ends upon [Forfeiture].
    6 [Payoff]: upon [Forfeiture], [Buyer] shall pay (the total of [Left]) to [Seller], within 5 days, \
in place of [Rent], even after the contract ends.
    7 [Storm] is a recurring period attested by either party.
    7 [Storm] extends the attesting party's deadlines by its length.
"""
CONTRACTS = ["international-sale", "managed-services-sla", "caigou-hetong", "lease"]
SEEDS = range(int(os.environ.get("AIASCG_SEEDS", "8")))
END = START + timedelta(260)


@cache
def cases(name):
    terms = terms_of(LEASE) if name == "lease" else example(name)
    return [(seed, terms, history(terms, seed)) for seed in SEEDS]


@pytest.mark.parametrize("name", CONTRACTS)
def test_payments_and_debts_always_balance(name):
    moved_at_all = False
    for seed, terms, records in cases(name):
        statement = engine.evaluate(terms, records, END)
        moved, owed, deducted = Counter(), Counter(), Counter()
        for row in statement.norms:
            amount, paid, unpaid, over, set_off = (
                part.value if part else Decimal(0)
                for part in (row.amount, row.paid, row.unpaid, row.overpaid, row.deducted)
            )
            assert min(amount, paid, unpaid, over, set_off) >= 0, seed
            assert row.unpaid is None or amount == paid + unpaid, seed
            assert not unpaid or row.state in ("active", "breached", "suspended"), seed
            moved[row.bearer] += paid + over - set_off
            owed[row.bearer] += unpaid
            owed[row.recipient] += 0 if row.accruing else over
            deducted[row.bearer] += set_off
        stated = sum(
            record.claim.value.value
            for record in statement.evidence
            if record.standing == "final" and record.claim.kind == "attest" and hasattr(record.claim.value, "currency")
            and engine.authority.is_payment(terms.named()[record.claim.subject])
        )  # fmt: skip
        for own in statement.positions:
            assert (own.paid, own.owes) == (moved[own.party], owed[own.party]), seed
            assert own.owes == sum(debt.amount.value for debt in statement.debts if debt.debtor == own.party), seed
        assert sum(own.paid for own in statement.positions) == sum(own.received for own in statement.positions), seed
        assert len({deducted[party] for party in engine.authority.signatories(terms)}) == 1, seed
        moved_at_all |= stated > 0
    assert moved_at_all


def results(statement):
    return {
        (row.name, row.member, row.bearer): (row.state, row.performed, row.amount, row.paid, row.provisional, row.due)
        for row in statement.norms
    }


@pytest.mark.parametrize("name", CONTRACTS)
def test_a_final_result_never_changes_as_time_passes(name):
    compared = 0
    for seed, terms, records in cases(name):
        known = records[: random.Random(seed).randrange(5, len(records))]
        final = {}
        for days in (0, 6, 45, 400):
            now = results(engine.evaluate(terms, known, known[-1].recorded + timedelta(days)))
            assert {key: now.get(key) for key in final} == final, (seed, days)
            final = {
                key: row for key, row in now.items() if row[0] in ("met", "met_late", "ended", "waived") and not row[4]
            }
            compared += len(final)
    assert compared > 100


@pytest.mark.parametrize("name", CONTRACTS)
def test_the_order_of_the_terms_changes_nothing(name):
    for seed, terms, records in cases(name):
        shuffled = Terms(
            (*terms.items[:2], *random.Random(seed).sample(terms.items[2:], len(terms.items) - 2)), terms.glossary
        )
        assert results(engine.evaluate(shuffled, records, END)) == results(engine.evaluate(terms, records, END)), seed


@pytest.mark.parametrize("name", CONTRACTS)
def test_every_state_is_explained_in_both_languages(name):
    for _, terms, records in cases(name)[::2]:
        statement = engine.evaluate(terms, records, records[-1].recorded)
        for item in (*statement.norms, *statement.figures):
            assert item.reasons
            assert all(text.en.endswith(".") and text.zh.endswith("。") for text in item.reasons)
            assert not any("name:" in text.en or "{" in text.zh for text in item.reasons)


@pytest.mark.parametrize("name", CONTRACTS)
def test_same_answer_everywhere_whatever_offset_the_times_carry(name):
    far = timezone(timedelta(hours=-11, minutes=-30))
    for _, terms, records in cases(name)[:3]:
        moved = [replace(record, recorded=record.recorded.astimezone(far)) for record in records]
        assert repr(engine.evaluate(terms, moved, END.astimezone(far))) == repr(engine.evaluate(terms, records, END))


def test_same_answer_everywhere_from_any_thread_and_after_pickling():
    _, terms, records = cases("lease")[0]
    statement = engine.evaluate(terms, records, END)
    with ThreadPoolExecutor(4) as pool:
        reasons = list(pool.map(lambda row: tuple(row.reasons), reversed(statement.norms)))
    fresh = pickle.loads(pickle.dumps(engine.evaluate(terms, records, END)))
    assert (reasons[::-1], statement) == ([row.reasons for row in fresh.norms], fresh)


def test_same_answer_everywhere_whatever_the_host_s_zone_and_locale():
    folder = EXAMPLES / "caigou-hetong"
    command = [
        sys.executable,
        "-m",
        "aiascg",
        "simulate",
        folder / "readings.zh.txt",
        folder / "timelines/late.txt",
        "--json",
    ]
    hosts = [
        {"TZ": "America/Los_Angeles", "LC_ALL": "C", "PYTHONHASHSEED": "1", "PYTHONTZPATH": ""},
        {"TZ": "Pacific/Kiritimati", "LC_ALL": "tr_TR.UTF-8", "PYTHONHASHSEED": "2"},
    ]
    first, second = (
        subprocess.run(command, env=os.environ | host, capture_output=True, check=True).stdout for host in hosts
    )
    assert first == second
    assert json.loads(first)["norms"][0]["due"] == "2027-05-08T23:59:59+08:00"
