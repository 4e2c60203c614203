"""Evidence under a mandate, which has no terms: finding the gate, and checking what is to be said on it."""

import re
from codecs import BOM_UTF8
from collections.abc import Hashable
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from aiascg.engine.claims import typed_claim
from aiascg.engine.contract import contract_of
from aiascg.engine.inputs import folded
from aiascg.engine.screening import screen
from aiascg.model import glossary
from aiascg.model.calendars import ZoneTable
from aiascg.model.errors import InputError
from aiascg.model.evidence import Claim, Record
from aiascg.model.expressions import Ref
from aiascg.model.terms import Fact, Party, Terms
from aiascg.oracle.observations import Observation
from aiascg.sealing import payloads
from aiascg.sealing.mandate import Brief, Mandate

_ORACLE = "oracle"
_MOST_BYTES = 2**24


def read_mandate(path: Path) -> Mandate:
    with path.open("rb") as file:
        return Mandate.decode(file.read(_MOST_BYTES).removeprefix(BOM_UTF8), path.name)


def names_of(brief: Brief) -> tuple[str, ...]:
    return tuple(filter(None, (brief.subject.en, brief.subject.zh, brief.subject.id)))


def brief_for(mandate: Mandate, fact: str) -> Brief | None:
    """By its name in either language, or by its clause."""
    own, wanted = [brief for brief in mandate.briefs if brief.role == "attest"], folded(fact)
    found = [b for b in own if wanted in map(folded, names_of(b))] or [b for b in own if wanted in b.clauses]
    return found[0] if len({brief.subject.id for brief in found}) == 1 else None


def gate_for(mandate: Mandate, brief: Brief, *, in_full: bool = False) -> Brief:
    """The gate that releases funds or calls a hook, if the subject has one and this shows it done."""
    triggers = (b for b in mandate.briefs if b.role == "trigger" and b.subject == brief.subject)
    return next(triggers, brief) if brief.kind == "event" or in_full else brief


def identity_of(brief: Brief, claim: Claim) -> tuple[Hashable, ...]:
    """Equal for two claims about the same occurrence."""
    if brief.kind == "payment":
        return claim.subject, claim.member, claim.reference or (claim.at, claim.value)
    return claim.subject, (claim.member or claim.reference or claim.at) if brief.repeats else ""


def claim_of(mandate: Mandate, brief: Brief, seen: Observation, now: datetime) -> Claim:
    """Without its files."""
    kind, unit, name = brief.kind, brief.unit, brief.subject.wording
    if kind == "payment":
        if not (currency := re.search(r"\b[A-Z]{3}\b", seen.value or "")):
            raise InputError(
                "no_value",
                f"“{name('en')}” needs a sum with its currency, such as USD 100.00.",
                f"“{name('zh')}”须提供金额及币种，如 USD 100.00。",
            )
        kind, unit = "sum", glossary.Entry(currency[0], "unit")
    contract = contract_of(*_terms(brief.subject, kind, unit, mandate.zone))
    blank = Claim(brief.subject.id, member=seen.member * brief.repeats, reference=seen.reference, note=seen.note)
    claim = typed_claim(contract, blank, at=seen.at, until=seen.until, value=seen.value, party="", now=now)
    screen(contract, Record("", now, (_ORACLE,), claim))
    if brief.repeats and not (claim.member or claim.reference or claim.at):
        raise InputError(
            "no_member",
            f"“{name('en')}” repeats, so each needs a member, a reference or a time.",
            f"“{name('zh')}”是重复事项，每一次均须有期次、参考号或时间。",
        )
    return payloads.canonical(claim)


@lru_cache(maxsize=256)
def _terms(subject: glossary.Entry, kind: str, unit: glossary.Entry | None, zone: ZoneTable) -> tuple[Terms, ZoneTable]:
    """Terms of this one fact, with which the engine reads and screens an observation as it would a person's words."""
    fact = Fact(subject.id, kind, (Ref(_ORACLE),), unit.id if unit else None)  # type: ignore[arg-type]
    entries = filter(None, (subject, unit, glossary.Entry(_ORACLE)))
    return Terms((Party(_ORACLE, third=True), fact), {entry.id: entry for entry in entries}), zone
