"""A person's contracts: what needs their attention, and what falls due."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from aiascg.model import codec
from aiascg.model.errors import InputError
from aiascg.model.text import Text
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import seats, statements
from aiascg.workflow.hosted.faults import log_fault
from aiascg.workflow.hosted.paging import Page, Paging
from aiascg.workflow.hosted.people import User, list_users, moment
from aiascg.workflow.hosted.seats import Role, Seat
from aiascg.workflow.hosted.summaries import Deadline, NamedParty, Need, Stage, Summary, summarise
from aiascg.workflow.hosted.watching import stamps_of
from aiascg.workspace import agreements, drafts, members, serving
from aiascg.workspace.serving import Place

# The most urgent first.
_NEEDS: dict[Need, Text] = {
    "overdue": Text("Duties of yours that are overdue: {}", "贵方有 {} 项义务已逾期"),
    "confirm": Text("Records that await your answer: {}", "有 {} 条记录待贵方答复"),
    "amendment": Text("An amendment awaits your signature", "有修订待贵方签署"),
    "publish": Text("All have signed: publish it", "各方均已签署，请发布"),
    "seat": Text("Say which party you act for", "请说明您代表哪一方"),
    "questions": Text("Questions to answer: {}", "有 {} 个问题待答"),
    "comments": Text("Open comments from the other side: {}", "对方有 {} 条意见待处理"),
    "approvals": Text("Clauses to approve: {}", "有 {} 条条款待贵方认可"),
    "invite": Text("Parties to invite: {}", "尚有 {} 方待邀请"),
    "key": Text("Set your signing key", "请设置贵方的签署密钥"),
    "sign": Text("It awaits your signature", "待贵方签署"),
}
_BATCH = 50
_URGENCY = {need: rank for rank, need in enumerate(_NEEDS)}


@dataclass(frozen=True, slots=True)
class Attention:
    agreement: str
    title: str
    kind: Need
    count: int
    text: Text


@dataclass(frozen=True, slots=True)
class Due:
    """`mine` says that the caller's party is the one to act."""

    agreement: str
    title: str
    at: datetime
    kind: str
    clause: str
    party: Text | None
    mine: bool
    text: Text


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    title: str
    stage: Stage
    revision: int
    updated: datetime
    role: Role
    party: Text | None
    party_id: str | None
    parties: tuple[NamedParty, ...]
    attention: tuple[Attention, ...]
    next_due: Due | None


@dataclass(frozen=True, slots=True)
class Overview:
    """The most urgent and the soonest, and how many there are in all."""

    attention: tuple[Attention, ...]
    due: tuple[Due, ...]
    total_attention: int


def list_agreements(
    workspace: Workspace, user: User, paging: Paging, search: str = "", stage: Stage | None = None
) -> Page[Listed]:
    """The last changed first. `search` looks in titles and in the parties' names."""
    places = _places(workspace, user)
    if search or stage:
        found = zip(places, _summaries(workspace, places), strict=True)
        places = [place for place, summary in found if stage in (None, summary.stage) and _matches(summary, search)]
    page = paging.of(places, lambda place: f"{max(place.updated, place.revised):012}{place.contract}", descending=True)
    return Page(tuple(map(_listed, page.items, _summaries(workspace, page.items))), page.next, page.total)


def agreement(workspace: Workspace, seat: Seat) -> Listed:
    with workspace.store.read() as db:
        places = serving.places(db, seat.user.id, seat.contract)
    if not places:
        raise seats.not_mine()
    return _listed(places[0], _summaries(workspace, places)[0])


def overview(workspace: Workspace, user: User, limit: int = 50) -> Overview:
    places = _places(workspace, user)
    found = list(zip(places, _summaries(workspace, places), strict=True))
    needs = [(place, summary, *need) for place, summary in found for need in _needs(place, summary).items()]
    needs.sort(key=lambda need: (_URGENCY[need[2]], -need[0].revised))
    deadlines = [(place, summary, deadline) for place, summary in found for deadline in summary.deadlines]
    deadlines.sort(key=lambda each: each[2].at.timestamp())
    attention = tuple(_attention(*need) for need in needs[:limit])
    return Overview(attention, tuple(_due(*each) for each in deadlines[:limit]), len(needs))


def refresh(workspace: Workspace, stopped: Callable[[], bool]) -> None:
    """Brings every summary and statement up to date, so that no request has to."""
    for user in list_users(workspace):
        places = _places(workspace, user)
        for start in range(0, len(places), _BATCH):
            if stopped():
                return
            _summaries(workspace, batch := places[start : start + _BATCH])
            statements.work_ahead(workspace, batch, stopped)


def _places(workspace: Workspace, user: User) -> list[Place]:
    seats.claim_local_contracts(workspace, user)
    with workspace.store.read() as db:
        return serving.places(db, user.id)


def _matches(summary: Summary, search: str) -> bool:
    names = (name for party in summary.parties for name in (party.legal_name or "", party.name.en, party.name.zh))
    text = " ".join((summary.title, *names)).casefold()
    return all(word in text for word in search.casefold().split())


def _summaries(workspace: Workspace, places: Sequence[Place]) -> list[Summary]:
    known: dict[str, Summary] = workspace.resource("summaries", dict)
    stamps = stamps_of(workspace, places)

    def holds(name: str) -> bool:
        summary, (stamp, now) = known.get(name), stamps[name]
        return summary is not None and summary.stamp == stamp and now < (summary.expires or now + 1)

    if stale := [name for name in stamps if not holds(name)]:
        with workspace.store.read() as db:
            for name, body in serving.summaries_of(db, stale).items():
                with suppress(InputError):  # one of another version is worked out again
                    known[name] = codec.decode(body, Summary, name)
    for name in stale:
        if not holds(name):
            known[name] = _fresh(workspace, name, *stamps[name], known.get(name))
    return [known[place.contract] for place in places]


def _fresh(workspace: Workspace, name: str, stamp: str | None, now: int, last: Summary | None) -> Summary:
    """One contract that cannot be opened must not hide the others. It keeps its last summary for a minute."""
    try:
        if stamp:
            summary = summarise(workspace, name, stamp)
            with workspace.store.write() as db:
                serving.keep_summary(db, name, codec.encode(summary))
            return summary
    except Exception as error:
        log_fault(error)
    if last:
        return replace(last, stamp=stamp, expires=now + 60)
    with workspace.store.read() as db:
        title = members.title(db, name) or drafts.heads(db, name)[-1].title or name
        stage: Stage = "running" if agreements.is_published(db, name) else "drafting"
    return Summary(stamp, now + 60, title, stage, (), {}, ())


def _needs(place: Place, summary: Summary) -> dict[Need, int]:
    if place.role == "party" and place.party is None:
        return {"seat": 1}
    return summary.needs.get(place.party or "", {})


def _attention(place: Place, summary: Summary, need: Need, count: int) -> Attention:
    words = _NEEDS[need]
    return Attention(place.contract, summary.title, need, count, Text(words.en.format(count), words.zh.format(count)))


def _name(summary: Summary, party: str | None) -> Text | None:
    return next((each.name for each in summary.parties if each.id == party), None)


def _due(place: Place, summary: Summary, deadline: Deadline) -> Due:
    party, mine = _name(summary, deadline.party), bool(place.party) and deadline.party == place.party
    return Due(place.contract, summary.title, deadline.at, deadline.kind, deadline.clause, party, mine, deadline.text)


def _listed(place: Place, summary: Summary) -> Listed:
    needs = sorted(_needs(place, summary).items(), key=lambda need: _URGENCY[need[0]])
    return Listed(
        place.contract,
        summary.title,
        summary.stage,
        place.revision,
        moment(max(place.updated, place.revised)),
        place.role,
        _name(summary, place.party),
        place.party,
        summary.parties,
        tuple(_attention(place, summary, *need) for need in needs),
        _due(place, summary, summary.deadlines[0]) if summary.deadlines else None,
    )
