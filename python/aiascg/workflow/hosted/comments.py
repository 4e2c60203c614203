"""What the sides say to each other about a clause."""

from dataclasses import dataclass
from datetime import datetime

from aiascg.model.errors import NotFoundError
from aiascg.model.terms import Terms
from aiascg.model.text import Text
from aiascg.workflow import rewriting
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import seats
from aiascg.workflow.hosted.approvals import ADDED
from aiascg.workflow.hosted.people import moment, now
from aiascg.workflow.hosted.seats import Seat
from aiascg.workspace import drafts, negotiation
from aiascg.workspace.negotiation import Comment


@dataclass(frozen=True, slots=True)
class CommentView:
    """`clause` is empty for the contract as a whole. `revision` was the latest when it was written."""

    id: int
    clause: str
    text: str
    author: str
    party: Text | None
    mine: bool
    created: datetime
    revision: int
    resolved: bool


def _view(seat: Seat, terms: Terms, found: Comment, author: str) -> CommentView:
    party, mine = seats.name_of(terms, found.party), found.user_id == seat.user.id
    return CommentView(
        found.number,
        found.clause,
        found.text,
        author,
        party,
        mine,
        moment(found.created),
        found.revision,
        found.resolved,
    )


def list_comments(workspace: Workspace, seat: Seat, clause: str | None = None) -> list[CommentView]:
    with workspace.store.read() as db:
        terms, found = drafts.latest(db, seat.contract).draft.terms, negotiation.comments_of(db, seat.contract)
    return [_view(seat, terms, each, author) for each, author in found if clause in (None, each.clause)]


def comment(workspace: Workspace, seat: Seat, clause: str, text: str) -> CommentView:
    with seats.changing(workspace, seat) as db:
        latest = drafts.latest(db, seat.contract)
        rewriting.check_clauses(latest.draft, {clause} - {"", ADDED})
        number = negotiation.next_comment(db, seat.contract)
        new = Comment(number, clause, latest.number, seat.user.id, seat.party, text, now(), False)
        negotiation.add_comment(db, seat.contract, new)
    return _view(seat, latest.draft.terms, new, seat.user.name)


def resolve(workspace: Workspace, seat: Seat, id_: int, *, resolved: bool) -> CommentView:
    """Either side may close a comment or open it again. Its words stay."""
    with seats.changing(workspace, seat) as db:
        if not 0 < id_ < negotiation.next_comment(db, seat.contract):
            raise NotFoundError("no-such-comment", f"There is no comment {id_}.", f"没有第 {id_} 条意见。")
        negotiation.resolve_comment(db, seat.contract, id_, resolved=resolved)
    return next(each for each in list_comments(workspace, seat) if each.id == id_)
