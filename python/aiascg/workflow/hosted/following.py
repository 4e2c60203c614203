"""A running agreement as one side sees it: what it may say, and about what."""

from dataclasses import dataclass, fields
from itertools import islice

from aiascg.engine import authority
from aiascg.model import spelling
from aiascg.model.errors import NotFoundError
from aiascg.model.evm import Address, Hex, to_hex
from aiascg.model.terms import Fact, Interest, Norm, Terms
from aiascg.model.text import Lang
from aiascg.readings.writer import Writer
from aiascg.workflow import attachments, deposits, evidence
from aiascg.workflow.agreement import open_agreement, registry_of
from aiascg.workflow.context import Workspace
from aiascg.workflow.escrow import Chosen, finish
from aiascg.workflow.evidence import Happening
from aiascg.workflow.hosted.faults import for_the_web
from aiascg.workflow.hosted.seats import Seat
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.testimony import KINDS, Action

_OF_A_SUBJECT: tuple[Action, ...] = ("attest", "waive")


@dataclass(frozen=True, slots=True)
class Event:
    """Something that evidence can be about. `takes` is the kind of value that goes with it, in `unit`.

    `kind` is a norm's modality, "interest" or "fact". `actions` are what the caller's party may do about it.
    """

    subject: str
    name: str
    clause: str
    kind: str
    takes: str | None
    unit: str | None
    repeats: bool
    actions: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class Events:
    """`readings` are by subject, and include the norms that follow from others and so take no evidence."""

    events: list[Event]
    readings: dict[str, str]


@dataclass(frozen=True, slots=True)
class Entry(Happening):
    """`actions` are what the caller's party may do about this record. `target` is the record that it answers."""

    actions: tuple[Action, ...] = ()
    target: Hex | None = None


@dataclass(frozen=True, slots=True)
class Transaction:
    """For `eth_sendTransaction`."""

    to: Address | None
    data: Hex
    value: Hex


@dataclass(frozen=True, slots=True)
class Deposit:
    """Either it is done, with an `outcome`, or the `payer`'s wallet is to send the `calls` in order."""

    outcome: Outcome | None
    chain_id: int
    payer: Address
    calls: tuple[Transaction, ...]


def may(terms: Terms, subject: str, action: Action, party: str | None) -> bool:
    return any(party in quorum.parties for quorum in authority.authority(terms, subject, KINDS[action]))


def events(terms: Terms, lang: Lang, party: str | None = None) -> Events:
    found, writer = [], Writer(terms.glossary, lang)
    for term in authority.subjects(terms):
        if isinstance(term, Norm) and authority.follows_from_terms(term):
            continue
        kind = term.modality if isinstance(term, Norm) else "interest" if isinstance(term, Interest) else "fact"
        takes, unit, repeats = "sum" if authority.is_payment(term) else None, None, bool(term.each)
        if isinstance(term, Fact):
            takes, repeats = None if term.kind == "event" else term.kind, repeats or term.recurring
            unit = spelling.unit(term.unit, lang, terms.glossary) if term.unit and takes == "quantity" else term.unit
        actions = tuple(action for action in _OF_A_SUBJECT if may(terms, term.name, action, party))
        name, clause = terms.wording(term.name, lang), next(iter(term.sources), "")
        found.append(Event(term.name, name, clause, kind, takes, unit, repeats, actions))
    return Events(found, {term.name: writer.write(term) for term in authority.subjects(terms)})


def subjects(workspace: Workspace, seat: Seat, lang: Lang) -> Events:
    return events(open_agreement(workspace, seat.contract).contract.terms, lang, seat.party)


def history(workspace: Workspace, seat: Seat) -> list[Entry]:
    happenings, running = evidence.history(workspace, seat.contract), open_agreement(workspace, seat.contract)
    records, terms = {record.id: record for record in running.ledger.records}, running.contract.terms
    arbiters, targets = authority.holders(terms, "arbiter"), {r.id: r.claim.target for r in records.values() if r.claim}

    def actions(happening: Happening) -> tuple[Action, ...]:
        record = records.get(happening.record or "")
        if record is None or record.claim is None or record.claim.kind != "attest" or record.from_escrow:
            return ()
        is_own = seat.party in record.signers
        answer: tuple[Action, ...] = ("correct",) if is_own else () if seat.party in arbiters else ("confirm",)
        by_standing: dict[str | None, tuple[Action, ...]] = {
            "provisional": ("correct", "object") if is_own else ("confirm", "object"),
            "disputed": (*answer, "uphold", "strike"),
            "final": ("correct",) if is_own else (),
        }
        subject = record.claim.subject
        return tuple(each for each in by_standing.get(happening.standing, ()) if may(terms, subject, each, seat.party))

    def entry(happening: Happening) -> Entry:
        told = {field.name: getattr(happening, field.name) for field in fields(Happening)}
        return Entry(**told, actions=actions(happening), target=targets.get(happening.record or ""))

    return list(map(entry, happenings))


def attachment(workspace: Workspace, name: str, record: Hex, index: int) -> attachments.File:
    for _, file in islice(attachments.attachments(workspace, name, record), index, None):
        return file
    raise NotFoundError("no-such-file", "The record has no such file.", "该记录没有此文件。")


def deposit(workspace: Workspace, seat: Seat, amount: str | None, reference: str, escrow: str | None) -> Deposit:
    """The embedded chain has no wallets and its coins no value, so there the payer's word is enough."""
    name, party = seat.contract, seat.own_party()
    chosen = Chosen(workspace, name, escrow)
    calls = deposits.prepare_deposit(workspace, name, party, amount=amount, reference=reference, escrow=escrow)
    deal, payer = chosen.running.deal, chosen.leaf.payer
    if calls and not deal.venue.is_embedded:
        wanted = tuple(Transaction(call.to, to_hex(call.data), hex(call.value)) for call in calls)
        return Deposit(None, deal.venue.chain_id, payer, wanted)
    for call in calls:
        registry_of(workspace, deal).send_as(payer, call)
    outcome = finish(workspace, chosen.running, None, [], changed=bool(calls))
    return Deposit(for_the_web(outcome), deal.venue.chain_id, payer, ())
