"""Revisions, approvals and comments."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from aiascg.web.bodies import Base, Body, Line, Note
from aiascg.web.parameters import Here, Language, MySeat, Paged
from aiascg.web.routing import negotiating, reading
from aiascg.workflow.drafting import Revised
from aiascg.workflow.hosted import approvals, comments, proposing, revisions
from aiascg.workflow.hosted.approvals import Approvals
from aiascg.workflow.hosted.comments import CommentView
from aiascg.workflow.hosted.paging import Page
from aiascg.workflow.hosted.revisions import Comparison, RevisionView


class Restoring(Body):
    base: Base
    note: Note = ""


class Approving(Body):
    clauses: dict[Line, Line] = Field(description="Each clause's `digest`, as you read it.")


class NewComment(Body):
    clause: Line = Field("", description="Empty for the contract as a whole.")
    text: Annotated[Note, Field(min_length=1)]


class Resolving(Body):
    resolved: bool


@reading.get("/revisions")
def list_revisions(workspace: Here, seat: MySeat, paging: Paged) -> Page[RevisionView]:
    """The newest first."""
    return paging.of(revisions.list_revisions(workspace, seat), lambda each: f"{each.number:09}", descending=True)


@reading.get("/difference")
def compare_revisions(
    workspace: Here,
    seat: MySeat,
    lang: Language,
    old: Annotated[int | None, Query(ge=1, description="Default: the one before `new`.")] = None,
    new: Annotated[int | None, Query(ge=1, description="Default: the latest.")] = None,
) -> Comparison:
    """How two revisions differ, in meaning and in words."""
    return revisions.compare(workspace, seat, old, new, lang)


@negotiating.post("/revisions/{revision}/restore")
def restore_revision(workspace: Here, seat: MySeat, revision: int, body: Restoring) -> Revised:
    """Turn down what was proposed since: this revision becomes the latest again."""
    return proposing.restore(workspace, seat, body.base, revision, body.note)


@reading.get("/approvals")
def get_approvals(workspace: Here, seat: MySeat) -> Approvals:
    """Who has approved each clause as it now stands. The clause "+" holds the terms that belong to no clause."""
    return approvals.approvals(workspace, seat)


@negotiating.post("/approvals")
def approve_clauses(workspace: Here, seat: MySeat, body: Approving) -> Approvals:
    return approvals.approve(workspace, seat, body.clauses)


@negotiating.delete("/approvals/{clause:path}")
def withdraw_approval(workspace: Here, seat: MySeat, clause: str) -> Approvals:
    return approvals.withdraw(workspace, seat, clause)


@reading.get("/comments")
def list_comments(workspace: Here, seat: MySeat, paging: Paged, clause: str | None = None) -> Page[CommentView]:
    """The oldest first."""
    return paging.of(comments.list_comments(workspace, seat, clause), lambda each: f"{each.id:09}")


@negotiating.post("/comments", status_code=201)
def add_comment(workspace: Here, seat: MySeat, body: NewComment) -> CommentView:
    """Every member can read it."""
    return comments.comment(workspace, seat, body.clause, body.text)


@negotiating.patch("/comments/{comment}")
def resolve_comment(workspace: Here, seat: MySeat, comment: int, body: Resolving) -> CommentView:
    return comments.resolve(workspace, seat, comment, resolved=body.resolved)
