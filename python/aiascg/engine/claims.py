"""Turns what a person or an oracle wants to record into a claim that the engine will count, or says why not."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec.structs import replace

from aiascg.engine.authority import Subject
from aiascg.engine.clock import tick
from aiascg.engine.contract import Contract, contract_of
from aiascg.engine.entries import Entry
from aiascg.engine.inputs import member_names, parse_value, plain_member
from aiascg.engine.log import Log
from aiascg.engine.misfits import Misfits
from aiascg.engine.naming import find_party, find_subject
from aiascg.engine.screening import screen
from aiascg.engine.series import Member
from aiascg.engine.values import NUMBER, PENDING
from aiascg.engine.words import Words
from aiascg.engine.world import World
from aiascg.model.calendars import ZoneTable
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.evidence import Attachment, Claim, ClaimKind, Record
from aiascg.model.expressions import Money, Number, Percent, Quantity
from aiascg.model.terms import Fact, Interest, Terms
from aiascg.model.times import parse_time

_UNRECORDED = "(new)"


def check_claim(
    terms: Terms,
    claim: Claim,
    signers: Iterable[str],
    records: Sequence[Record],
    now: datetime,
    zone: ZoneTable | None = None,
) -> Claim:
    """The claim as it should be signed, with its member's key. Raises InputError if the engine would pass it over.

    A claim that is already recorded passes, so that a retry is harmless.
    """
    contract, signed = contract_of(terms, zone), tuple(signers)
    screen(contract, Record(_UNRECORDED, now, signed, claim))
    term = contract.named[claim.subject]
    assert isinstance(term, Subject)
    if isinstance(term, Fact) and term.recurring and claim.kind == "attest" and claim.until:
        claim = replace(claim, member=member_of(contract, claim, records, now))
    problem = _problem(contract, term, Record(_UNRECORDED, now, signed, claim), records)
    if problem and problem.code in ("no_member", "unknown_member") and term.each:
        claim = replace(claim, member=member_of(contract, claim, records, now))
        problem = _problem(contract, term, Record(_UNRECORDED, now, signed, claim), records)
    if problem:
        raise problem
    return claim


def _problem(contract: Contract, term: Subject, new: Record, records: Sequence[Record]) -> InputError | None:
    assert new.claim is not None
    if any(record.claim == new.claim and set(record.signers) == set(new.signers) for record in records):
        return None
    world = World(contract, [*_bearing_on(contract, term, new.claim, records), new], new.recorded)
    outcome = world.log.outcomes[-1][1]
    if isinstance(outcome, Entry):
        return Misfits(world).problem(outcome) or _unpayable(world, term, outcome)
    return outcome if isinstance(outcome, InputError) else None


def _bearing_on(contract: Contract, term: Subject, claim: Claim, records: Sequence[Record]) -> Sequence[Record]:
    """The records that decide whether a claim fits. For most claims those are few of a long history."""
    series = contract.named.get(term.each or "")
    if isinstance(term, Fact) and term.recurring:
        series = None
    simple = series is None or (isinstance(series, Fact) and bool(claim.member))
    if not simple or (term.name in contract.payments and claim.value is None):
        return records
    names = (term.name, term.each)
    return [record for record in records if record.claim and record.claim.subject in names]


def _member(world: World, term: Subject, claim: Claim) -> str:
    """The member's key. Where none is given, it is the only one that the claim can be about."""
    if isinstance(term, Fact) and term.recurring:
        if not claim.until or claim.at or claim.member or claim.reference or claim.target:
            return claim.member
        periods = world.series.members(term.name).all
        ending = [one for one in periods if one.entry and one.entry.until in (None, tick(claim.until))]
        if len(ending) != 1:
            raise InputError(
                "no_member", "Say when the period began, or which it is.", "请写明该期间的开始时间，或指明是哪一次。"
            )
        return ending[0].key
    members = world.series.members(term.each or "").all
    if claim.member:
        if any(member.key == claim.member for member in members):
            return claim.member
        return member_names(members, Words(world.contract)).get(plain_member(claim.member), claim.member)
    if claim.target or (claim.value and claim.kind == "attest" and world.contract.has_one_payer(term.name)):
        return ""
    candidates = [member for member in members if _is_open(world, term, member)]
    return candidates[0].key if len(candidates) == 1 else ""


def _is_open(world: World, term: Subject, member: Member) -> bool:
    if isinstance(term, Fact):
        return member.start <= world.now and world.log.fact(term.name, member.key) is None
    if isinstance(term, Interest):
        return any(world.accounts.interest(one).unpaid for one in world.series.instances_at(term, member))
    instances = world.series.instances_at(term, member)
    if any(world.norms.event(one).kind != PENDING for one in instances):
        return False
    return any(world.norms.trigger(one).happened_by(world.now) for one in instances)


def _unpayable(world: World, term: Subject, entry: Entry) -> InputError | None:
    if (
        entry.value
        or entry.claim.kind != "attest"
        or isinstance(term, Fact)
        or term.name not in world.contract.payments
    ):
        return None
    instance = next((one for one in world.series.instances(term) if entry in one.entries), None)
    if instance is None or world.accounts.amount(instance).kind == NUMBER:
        return None
    name = world.contract.wording(term.name)
    return InputError(
        "no_value",
        f"The sum of “{name.en}” is not yet known, so say how much was paid.",
        f"“{name.zh}”的金额尚未确定，请写明已付金额。",
    )


def make_claim(
    terms: Terms,
    subject: str,
    signers: Iterable[str],
    records: Sequence[Record],
    now: datetime,
    zone: ZoneTable | None = None,
    *,
    kind: ClaimKind = "attest",
    at: str | datetime | None = None,
    until: str | datetime | None = None,
    value: str | Money | Quantity | Number | Percent | None = None,
    member: str = "",
    reference: str = "",
    party: str = "",
    target: str | None = None,
    upheld: bool = True,
    note: str = "",
    attachments: tuple[Attachment, ...] = (),
) -> Claim:
    """A checked claim from what a person typed. An answer with no `target` is to the latest record that awaits one."""
    contract, signed = contract_of(terms, zone), tuple(signers)
    subject = find_subject(terms, subject, signed, kind)
    claim = Claim(
        subject,
        kind,
        member.strip(),
        reference.strip(),
        target=target,
        upheld=upheld,
        attachments=attachments,
        note=note,
    )
    claim = typed_claim(contract, claim, at=at, until=until, value=value, party=party, now=now)
    if target is None and kind in ("confirm", "object", "rule"):
        claim = replace(claim, target=latest_record(contract, claim, signed, records, now), member="", reference="")
    return check_claim(terms, claim, signed, records, now, zone)


def typed_claim(
    contract: Contract,
    claim: Claim,
    *,
    at: str | datetime | None,
    until: str | datetime | None,
    value: str | Money | Quantity | Number | Percent | None,
    party: str,
    now: datetime | None = None,
) -> Claim:
    """The claim with the times, value and party that a person typed. It is not yet checked."""
    term, zone = contract.named[claim.subject], contract.clock.zone
    assert isinstance(term, Subject)
    if isinstance(at, str):
        at = parse_time(at, zone, opening=isinstance(term, Fact) and term.kind == "period")
        # "Today" is left to the recording, so that a retry signs the same bytes.
        at = None if now and at == zone.end_of(zone.local(now).date()) and at > now else at
    return replace(
        claim,
        at=at,
        until=parse_time(until, zone, now=now) if isinstance(until, str) else until,
        value=parse_value(value, contract, term) if isinstance(value, str) else value,
        party=find_party(contract.terms, party) if party else "",
    )


def member_keys(contract: Contract, series: str, records: Sequence[Record], at: datetime) -> dict[str, str]:
    """Each member's key, by every way of naming it, as `plain_member` writes that."""
    return member_names(World(contract, records, at).series.members(series).all, Words(contract))


def member_of(contract: Contract, claim: Claim, records: Sequence[Record], now: datetime) -> str:
    """The key of the member that a claim names or, if it names none, of the only one that it can be about."""
    term = contract.named[claim.subject]
    assert isinstance(term, Subject)
    return _member(World(contract, _bearing_on(contract, term, claim, records), now), term, claim)


def latest_record(
    contract: Contract, claim: Claim, signers: tuple[str, ...], records: Sequence[Record], now: datetime
) -> str:
    """The id of the record that a claim most likely answers or corrects, narrowed by its member and reference."""
    term, member = contract.named[claim.subject], claim.member
    if member and term.each:
        member = member_of(contract, claim, records, now)
    own = [record for record in records if record.claim and record.claim.subject == claim.subject]
    entries = [
        entry
        for _, entry in Log(contract, own, tick(now)).outcomes
        if isinstance(entry, Entry)
        and not entry.record.from_escrow
        and member in ("", entry.member)
        and claim.reference in ("", entry.claim.reference)
    ]
    if not entries:
        name = contract.wording(claim.subject)
        raise NotFoundError(
            "unknown_record", f"Nothing of the kind is recorded for “{name.en}”.", f"“{name.zh}”没有相应的记录。"
        )

    def fits(entry: Entry) -> tuple[bool, bool, int]:
        signed_it = not set(signers).isdisjoint(entry.record.signers)
        role = entry.in_dispute if claim.kind == "rule" else signed_it == (claim.kind == "attest")
        return entry.fate is None, role, entry.recorded

    return max(reversed(entries), key=fits).record.id
