"""A person's contracts: what needs their attention, and what falls due."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from operator import itemgetter

from aiascg.model.text import Text
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import seats, statements
from aiascg.workflow.hosted.catalogue import summaries_of
from aiascg.workflow.hosted.paging import Page, Paging
from aiascg.workflow.hosted.people import User, list_users, moment
from aiascg.workflow.hosted.seats import Role, Seat
from aiascg.workflow.hosted.summaries import Deadline, NamedParty, Need, Stage, Summary
from aiascg.workspace import serving
from aiascg.workspace.recent import Recent
from aiascg.workspace.serving import Place

# The most urgent first.
_NEEDS: dict[Need, Text] = {
    "overdue": Text("Duties of yours that are overdue: {}", "贵方有 {} 项义务已逾期"),
    "confirm": Text("Records that await your answer: {}", "有 {} 条记录待贵方答复"),
    "join": Text("Proposals that await your signature: {}", "有 {} 项提议待贵方签署"),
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
_KEPT_ROWS = 20_000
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
        rows = _rows(workspace, places)
        places = [row.place for row in rows if stage in (None, row.summary.stage) and _matches(row.summary, search)]
    page = paging.of(places, lambda place: f"{max(place.updated, place.revised):012}{place.contract}", descending=True)
    return Page(tuple(row.listed for row in _rows(workspace, page.items)), page.next, page.total)


def agreement(workspace: Workspace, seat: Seat) -> Listed:
    with workspace.store.read() as db:
        places = serving.places(db, seat.user.id, seat.contract)
    if not places:
        raise seats.not_mine()
    return _rows(workspace, places)[0].listed


def overview(workspace: Workspace, user: User, limit: int = 50) -> Overview:
    rows = _rows(workspace, sorted(_places(workspace, user), key=lambda place: -place.revised))
    needs = sorted((need for row in rows for need in row.attention), key=lambda need: _URGENCY[need.kind])
    due = sorted((each for row in rows for each in row.due), key=itemgetter(0))
    return Overview(tuple(needs[:limit]), tuple(each for _, each in due[:limit]), len(needs))


def refresh(workspace: Workspace, stopped: Callable[[], bool]) -> None:
    """Brings every summary and statement up to date, so that no request has to."""
    places = list({p.contract: p for user in list_users(workspace) for p in _places(workspace, user)}.values())
    for start in range(0, len(places), _BATCH):
        if stopped():
            return
        summaries_of(workspace, batch := places[start : start + _BATCH])
        statements.work_ahead(workspace, batch, stopped)


def _places(workspace: Workspace, user: User) -> list[Place]:
    seats.claim_local_contracts(workspace, user)
    with workspace.store.read() as db:
        return serving.places(db, user.id)


def _matches(summary: Summary, search: str) -> bool:
    names = (name for party in summary.parties for name in (party.legal_name or "", party.name.en, party.name.zh))
    text = " ".join((summary.title, *names)).casefold()
    return all(word in text for word in search.casefold().split())


class _Row:
    """A summary as it is seen from one place. It rests on nothing else, so it holds for as long as both do."""

    def __init__(self, place: Place, summary: Summary) -> None:
        self.place, self.summary = place, summary
        self._names: dict[str | None, Text] = {party.id: party.name for party in summary.parties}

    @cached_property
    def attention(self) -> tuple[Attention, ...]:
        place, summary = self.place, self.summary
        needs = {"seat": 1} if place.role == "party" and not place.party else summary.needs.get(place.party or "", {})
        return tuple(
            Attention(place.contract, summary.title, need, count, Text(words.en.format(count), words.zh.format(count)))
            for need, words in _NEEDS.items()
            if (count := needs.get(need))
        )

    @cached_property
    def due(self) -> list[tuple[float, Due]]:
        return [(deadline.at.timestamp(), self._due(deadline)) for deadline in self.summary.deadlines]

    def _due(self, deadline: Deadline) -> Due:
        party, mine = self._names.get(deadline.party), bool(self.place.party) and deadline.party == self.place.party
        contract, title = self.place.contract, self.summary.title
        return Due(contract, title, deadline.at, deadline.kind, deadline.clause, party, mine, deadline.text)

    @cached_property
    def listed(self) -> Listed:
        place, summary = self.place, self.summary
        return Listed(
            place.contract,
            summary.title,
            summary.stage,
            place.revision,
            moment(max(place.updated, place.revised)),
            place.role,
            self._names.get(place.party),
            place.party,
            summary.parties,
            self.attention,
            self._due(summary.deadlines[0]) if summary.deadlines else None,
        )


def _rows(workspace: Workspace, places: Sequence[Place]) -> list[_Row]:
    kept: Recent[Place, _Row] = workspace.resource("rows", lambda: Recent(_KEPT_ROWS))
    rows = []
    for place, summary in zip(places, summaries_of(workspace, places), strict=True):
        if (row := kept.get(place)) is None or row.summary is not summary:
            kept.put(place, row := _Row(place, summary))
        rows.append(row)
    return rows
