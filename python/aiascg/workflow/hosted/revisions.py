"""The revisions of a contract, and how two differ in words and in meaning."""

import re
from dataclasses import dataclass
from datetime import datetime
from difflib import SequenceMatcher
from typing import Literal

from aiascg import readings
from aiascg.model.document import Document
from aiascg.model.text import Lang, Text
from aiascg.workflow.comparing import TermChange, prose_changes
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.seats import Seat, name_of
from aiascg.workflow.showing import load
from aiascg.workspace import drafts, negotiation

# A number or a word of an alphabet is one piece, and each Chinese character is its own.
_PIECE = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d\u2e80-\U0003ffff]+|\s+|.", re.DOTALL)
_MOST_PIECES = 4_000  # beyond it, matching every pair takes too long


@dataclass(frozen=True, slots=True)
class RevisionView:
    """`author` is empty for a revision that was made on the command line."""

    number: int
    author: str
    party: Text | None
    created: datetime
    note: str


@dataclass(frozen=True, slots=True)
class Run:
    kind: Literal["same", "removed", "added"]
    text: str


@dataclass(frozen=True, slots=True)
class Redline:
    """`old` is None for a new clause, and `new` for one that is gone."""

    clause: str
    old: str | None
    new: str | None
    words: tuple[Run, ...]


@dataclass(frozen=True, slots=True)
class Comparison:
    old: int
    new: int
    terms: tuple[TermChange, ...]
    prose: tuple[Redline, ...]


def list_revisions(workspace: Workspace, seat: Seat) -> list[RevisionView]:
    with workspace.store.read() as db:
        heads, terms = drafts.heads(db, seat.contract), drafts.latest(db, seat.contract).draft.terms
        proposals = negotiation.proposals_of(db, seat.contract)
    found = ((head, *proposals.get(head.number, (None, ""))) for head in heads)
    return [RevisionView(head.number, head.author, name_of(terms, by), head.created, note) for head, by, note in found]


def compare(workspace: Workspace, seat: Seat, old: int | None, new: int | None, lang: Lang) -> Comparison:
    """By default, the latest revision against the one before it."""
    after = load(workspace, seat.contract, new)
    before = load(workspace, seat.contract, max(after.number - 1, 1) if old is None else old)
    changes = readings.diff(before.draft.terms, after.draft.terms)
    return Comparison(
        before.number,
        after.number,
        tuple(TermChange(change.kind, change.clauses, change.message[lang]) for change in changes),
        redlines(before.draft.analysis.document, after.draft.analysis.document),
    )


def redlines(old: Document, new: Document) -> tuple[Redline, ...]:
    changes = prose_changes(old, new)
    return tuple(Redline(each.clause, each.old, each.new, redline(each.old or "", each.new or "")) for each in changes)


def redline(old: str, new: str) -> tuple[Run, ...]:
    before, after = _PIECE.findall(old), _PIECE.findall(new)
    if len(before) + len(after) > _MOST_PIECES:
        before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    runs = []
    for tag, start, end, new_start, new_end in SequenceMatcher(str.isspace, before, after, False).get_opcodes():
        gone, come = "".join(before[start:end]), "".join(after[new_start:new_end])
        runs += [Run("same", gone)] if tag == "equal" else [Run("removed", gone), Run("added", come)]
    return tuple(run for run in runs if run.text)
