"""Random histories: records of every kind, by whoever may sign them, sensible or not."""

import random
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from aiascg import engine
from aiascg.engine import authority
from aiascg.model.conventions import currencies
from aiascg.model.evidence import Claim, Record
from aiascg.model.expressions import Money, Number, Quantity
from aiascg.model.terms import Fact

START = datetime(2027, 2, 20, tzinfo=UTC)


def history(terms, seed, size=30, days=220):
    rng, records = random.Random(seed), []
    subjects = [term for term in authority.subjects(terms) if authority.authority(terms, term.name, "attest")]
    rare = rng.sample(subjects, len(subjects) // 4)
    subjects = [term for term in subjects if term not in rare]
    for number, minutes in enumerate(sorted(rng.randrange(days * 1440) for _ in range(size))):
        now = START + timedelta(minutes=minutes)
        if records and rng.random() < 0.2:
            claim = _answer(rng, rng.choice(records), terms, now)
        else:
            claim = _attestation(rng, rng.choice(subjects), terms, records, now)
        if quorums := authority.authority(terms, claim.subject, claim.kind):
            quorum = rng.choice(quorums)
            records.append(Record(str(number), now, tuple(rng.sample(quorum.parties, quorum.threshold)), claim))
    return records


def _answer(rng, record, terms, now):
    kind, old = rng.choice(["confirm", "object", "rule", "attest"]), record.claim
    if kind == "attest":
        return Claim(old.subject, at=now - timedelta(rng.randrange(30)), value=old.value, target=record.id)
    return Claim(old.subject, kind, target=record.id, upheld=rng.random() < 0.5)


def _attestation(rng, term, terms, records, now):
    at, value, until, member = now - timedelta(hours=rng.choice([0, 0, 0, 5, 200])), None, None, ""
    if term.each:
        statement = engine.evaluate(terms, records, now)
        keys = [item.member for item in (*statement.norms, *statement.awaited) if item.name == term.name]
        member = rng.choice([*keys, ""])
    if authority.is_payment(term) and rng.random() < 0.7:
        value = Money(Decimal(rng.randrange(1, 10 ** rng.randrange(3, 9))) / 100, currencies(terms)[0])
    elif isinstance(term, Fact) and term.kind == "period":
        until = rng.choice([None, now, now, now])
    elif isinstance(term, Fact) and term.kind != "event":
        number = Decimal(rng.randrange(1, 10 ** rng.randrange(2, 6))) / 10
        value = {"quantity": Quantity, "sum": Money}[term.kind](number, term.unit) if term.unit else Number(number)
    kind = "waive" if not isinstance(term, Fact) and rng.random() < 0.08 else "attest"
    return Claim(term.name, kind, member, rng.choice(["", "A", "B", "C"]), at, until, value)
