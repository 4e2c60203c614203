"""Turns what a person or an oracle wants to record into a claim that the engine will count, or says why not."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec.structs import replace

from aiascg.engine.authority import Subject, subjects
from aiascg.engine.clock import tick
from aiascg.engine.contract import Contract, clause_of, contract_of
from aiascg.engine.entries import Entry
from aiascg.engine.inputs import folded, member_named, parse_value
from aiascg.engine.log import Log
from aiascg.engine.screening import listed, screen
from aiascg.engine.series import Member
from aiascg.engine.standings import Misfits
from aiascg.engine.values import NUMBER, PENDING
from aiascg.engine.words import Words
from aiascg.engine.world import World
from aiascg.model.calendars import ZoneTable, parse_time
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.evidence import Attachment, Claim, ClaimKind, Record
from aiascg.model.expressions import Money, Number, Percent, Quantity, Ref
from aiascg.model.suggest import did_you_mean
from aiascg.model.terms import Fact, Interest, Norm, Party, PeriodSeries, Terms
from aiascg.model.text import Text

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
    if claim.kind in ("attest", "waive") and contract.series_of(term.name):
        claim = replace(
            claim, member=_member(World(contract, _bearing_on(contract, term, claim, records), now), term, claim)
        )
    if any(record.claim == claim and set(record.signers) == set(signed) for record in records):
        return claim
    history = [*_bearing_on(contract, term, claim, records), Record(_UNRECORDED, now, signed, claim)]
    world = World(contract, history, now)
    outcome = world.log.outcomes[-1][1]
    if isinstance(outcome, Entry):
        outcome = Misfits(world).problem(outcome) or _unpayable(world, term, outcome)
    if isinstance(outcome, InputError):
        raise outcome
    return claim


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
        found = member_named(claim.member, members, Words(world.contract))
        return found.key if found else claim.member
    if claim.target or (term.name in world.contract.payments and claim.value and claim.kind == "attest"):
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


def find_subject(terms: Terms, text: str, signers: Iterable[str] = (), kind: ClaimKind = "attest") -> str:
    """The id of the fact or norm with this name or clause number. Of several in a clause, the signers' own duty."""
    contract, wanted, signed = contract_of(terms), folded(text), tuple(signers)
    found = [term for term in subjects(terms) if wanted in _names(contract, term.name)]
    if not found:
        number = wanted.removeprefix("clause").removeprefix("第").removesuffix("条").strip(" .")
        found = [term for term in subjects(terms) if number in map(folded, term.sources)]
    if len(found) > 1:
        found = [term for term in found if contract.quorums(term.name, kind)] or found
        found = [t for t in found if any(quorum.met_by(signed) for quorum in contract.quorums(t.name, kind))] or found
    if len(found) > 1 and kind == "attest":
        own = [term for term in found if not isinstance(term, Norm) or _bears(term, signed)]
        duties = [term for term in own if isinstance(term, Norm) and term.modality == "obligation"]
        lesser = all(
            isinstance(term, Interest) or term in duties or getattr(term, "modality", "") == "permission"
            for term in own
        )
        found = (duties if duties and lesser else own) or found
    if len(found) == 1:
        return found[0].name
    if found:
        names = listed(contract, tuple(term.name for term in found), Text("or", "或"))
        raise InputError(
            "ambiguous_subject",
            f"“{text}” may mean {names.en}. Give the name.",
            f"“{text}”可能指{names.zh}。请使用名称。",
        )
    wordings = [contract.wording(term.name) for term in subjects(terms)]
    hint = did_you_mean(text, [word for wording in wordings for word in (wording.en, wording.zh)])
    if not hint.en or wanted[:1].isdigit():
        clauses = ", ".join(dict.fromkeys(clause_of(term) for term in subjects(terms)))
        hint = Text(f" Those that do: {clauses}.", f"可以证明的条款有：{clauses}。") if clauses else Text("", "")
    raise NotFoundError(
        "unknown_subject",
        f"No fact or norm that takes evidence has the name or clause “{text}”.{hint.en}",
        f"没有名称或条款编号为“{text}”的可证明事项。{hint.zh}",
    )


def _bears(norm: Norm, signers: tuple[str, ...]) -> bool:
    own = not isinstance(norm.bearer, Ref) or norm.bearer.id in signers
    return own != (norm.modality == "prohibition" and isinstance(norm.bearer, Ref)) or not signers


def _names(contract: Contract, name: str) -> set[str]:
    wording = contract.wording(name)
    return {folded(name), folded(wording.en), folded(wording.zh)}


def find_party(terms: Terms, text: str) -> str:
    contract, parties = contract_of(terms), terms.of_type(Party)
    for party in parties:
        if folded(text) in _names(contract, party.name) | {folded(party.legal_name or party.name)}:
            return party.name
    names = listed(contract, tuple(party.name for party in parties))
    raise NotFoundError(
        "unknown_party", f"“{text}” is not a party. There are {names.en}.", f"“{text}”不是当事人。当事人有{names.zh}。"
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
    term = contract.named[find_subject(terms, subject, signed, kind)]
    assert isinstance(term, Subject)
    table, period = contract.clock.zone, isinstance(term, Fact) and term.kind == "period"
    start = parse_time(at, table, opening=period, now=now) if isinstance(at, str) else at
    if isinstance(at, str) and start == table.local(now) and start != parse_time(at, table, opening=period):
        start = None  # "today": the recording gives the time, so a retry signs the same bytes
    claim = Claim(
        term.name,
        kind,
        member=member.strip(),
        reference=reference.strip(),
        at=start,
        until=parse_time(until, table, now=now) if isinstance(until, str) else until,
        value=parse_value(value, contract, term) if isinstance(value, str) else value,
        target=target,
        upheld=upheld,
        attachments=attachments,
        note=note,
        party=find_party(terms, party) if party else "",
    )
    if target is None and kind in ("confirm", "object", "rule"):
        claim = replace(claim, target=latest_record(contract, claim, signed, records, now), member="", reference="")
    return check_claim(terms, claim, signed, records, now, zone)


def latest_record(
    contract: Contract, claim: Claim, signers: tuple[str, ...], records: Sequence[Record], now: datetime
) -> str:
    """The id of the record that a claim most likely answers or corrects, narrowed by its member and reference."""
    term, member = contract.named[claim.subject], claim.member
    if member and isinstance(contract.named.get(term.each or ""), PeriodSeries):
        found = member_named(member, World(contract, records, now).series.members(term.each or "").all, Words(contract))
        member = found.key if found else member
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
