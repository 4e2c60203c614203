"""What lists show of a contract. It is worked out once, and again only when something that it rests on changes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from aiascg.engine import authority
from aiascg.engine.export import upcoming_text
from aiascg.model.calendars import DAY, seconds
from aiascg.model.statement import Statement
from aiascg.model.terms import Terms
from aiascg.model.text import LANGUAGES, Text
from aiascg.workflow.agreement import Running, find_deal, look_up
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import approvals, closing, seats
from aiascg.workflow.hosted.following import may
from aiascg.workflow.hosted.pending import pending
from aiascg.workflow.questions import open_questions
from aiascg.workspace import drafts, members, negotiation

Stage = Literal["drafting", "signing", "running", "ended"]
Need = Literal[
    "seat", "invite", "questions", "approvals", "comments", "key", "sign", "publish", "amendment",
    "confirm", "join", "overdue",
]  # fmt: skip
_MOST_DEADLINES = 20


@dataclass(frozen=True, slots=True)
class NamedParty:
    id: str
    name: Text
    legal_name: str | None
    third: bool


@dataclass(frozen=True, slots=True)
class Deadline:
    at: datetime
    kind: str
    clause: str
    party: str | None
    text: Text


@dataclass(frozen=True, slots=True)
class Summary:
    """It holds while `stamp` is the contract's, and until the chain's time reaches `expires`. `needs` is by party."""

    stamp: str | None
    expires: int | None
    title: str
    stage: Stage
    parties: tuple[NamedParty, ...]
    needs: dict[str, dict[Need, int]]
    deadlines: tuple[Deadline, ...]


def summarise(workspace: Workspace, name: str, stamp: str) -> Summary:
    deal = find_deal(workspace, name)
    running = look_up(workspace, deal) if deal else None
    with workspace.store.read() as db:
        latest = drafts.latest(db, name)
        title, seated = seats.title_of(db, name, latest.draft), {m.party for m, _ in members.of_contract(db, name)}
        open_comments = Counter(each.party for each, _ in negotiation.comments_of(db, name) if not each.resolved)
    state = closing.state_of(workspace, latest, deal, running)
    needs: dict[str, Counter[Need]] = {party.id: Counter() for party in state.parties}
    for party in (party for party in state.parties if not party.third):
        needs[party.id]["comments"] = open_comments.total() - open_comments[party.id]
    if not state.in_force:
        for id_, need, count in _before_signing(workspace, latest, state, seated):
            needs[id_][need] = count

    stage: Stage = "signing" if any(party.signed for party in state.parties) else "drafting"
    # A signature expires, so even a draft is looked at again.
    expires = seconds(workspace.clock()) + DAY if stage == "signing" else None
    deadlines: tuple[Deadline, ...] = ()
    if running:
        statement = running.statement()
        stage, expires = "ended" if statement.ended else "running", next_change(running, statement)
        deadlines = _deadlines(running.contract.terms, statement)
        for id_, need in _while_running(running.contract.terms, statement):
            needs.setdefault(id_, Counter())[need] += 1
        for id_ in (party for each in pending(workspace, running) for party in each.awaiting):
            needs.setdefault(id_, Counter())["join"] += 1
    parties = tuple(NamedParty(party.id, party.name, party.legal_name, party.third) for party in state.parties)
    return Summary(stamp, expires, title, stage, parties, {id_: dict(+own) for id_, own in needs.items()}, deadlines)


def _before_signing(
    workspace: Workspace, latest: drafts.Revision, state: closing.Signing, seated: set[str | None]
) -> Iterator[tuple[str, Need, int]]:
    with workspace.store.read() as db:
        unapproved = {party.id: party.of - party.approved for party in approvals.standing(db, latest).parties}
    absent = sum(party.needs_key and not party.address and party.id not in seated for party in state.parties)
    for party in state.parties:
        yield party.id, "key", int(party.needs_key and not party.address)
        if party.third:
            continue
        yield party.id, "invite", absent
        yield party.id, "publish", int(state.can_publish)
        if not party.signed:
            yield party.id, "questions", len(open_questions(latest.draft))
            yield party.id, "approvals", 0 if state.published else unapproved[party.id]
            yield party.id, "amendment" if state.published else "sign", int(state.published or not state.obstacles)


def _while_running(terms: Terms, statement: Statement) -> Iterator[tuple[str, Need]]:
    for norm in statement.norms:
        if norm.state == "breached" and norm.modality == "obligation":
            yield norm.bearer, "overdue"
    for record in statement.evidence:
        if record.claim and record.standing == "provisional":
            others = (party for party in authority.signatories(terms) if party not in record.signers)
            yield from ((party, "confirm") for party in others if may(terms, record.claim.subject, "confirm", party))
        elif record.claim and record.standing == "disputed":
            yield from ((party, "confirm") for party in authority.holders(terms, "arbiter") or record.signers)


def _deadlines(terms: Terms, statement: Statement) -> tuple[Deadline, ...]:
    soonest = sorted(statement.upcoming, key=lambda item: item.at)[:_MOST_DEADLINES]
    return tuple(
        Deadline(item.at, item.kind, item.clause, item.party, Text(*(upcoming_text(item, terms, x) for x in LANGUAGES)))
        for item in soonest
    )


def next_change(running: Running, statement: Statement) -> int:
    """Sums accrue and series move on by the day, in the contract's zone."""
    zone = running.contract.zone
    midnight = zone.end_of(zone.local(running.now).date())
    return seconds(min([midnight, *(item.at for item in statement.upcoming if item.at >= running.now)])) + 1
