"""Each side approves each clause as it stands: its prose, and its readings in both languages."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection

from aiascg.engine import authority
from aiascg.model import codec
from aiascg.model.draft import Draft
from aiascg.model.errors import ConflictError
from aiascg.model.glossary import Glossary
from aiascg.model.terms import Key, Term
from aiascg.model.text import LANGUAGES, Text
from aiascg.readings.wordings import ids_in
from aiascg.readings.writer import Writer
from aiascg.sealing.sealer import wording
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import seats
from aiascg.workflow.hosted.mismatches import Mismatch, mismatches
from aiascg.workflow.hosted.seats import Seat
from aiascg.workspace import drafts, negotiation
from aiascg.workspace.recent import Recent

# Stands for the terms that belong to no clause, as it does in readings.
ADDED = "+"
_written: Recent[bytes, tuple[str, ...]] = Recent(20_000)


@dataclass(frozen=True, slots=True)
class ClauseStanding:
    """`outdated` gives, for each party that approved other words, the revision at which it did.

    `mismatch` flags a reading that a person wrote: its prose has changed since, or states another date or sum.
    """

    clause: str
    digest: str
    approved: tuple[str, ...]
    outdated: dict[str, int]
    mismatch: Mismatch | None
    comments: int


@dataclass(frozen=True, slots=True)
class Progress:
    id: str
    name: Text
    approved: int
    of: int


@dataclass(frozen=True, slots=True)
class Approvals:
    revision: int
    clauses: tuple[ClauseStanding, ...]
    parties: tuple[Progress, ...]


def terms_by_clause(draft: Draft) -> dict[str, list[Term]]:
    found: dict[str, list[Term]] = defaultdict(list)
    for term in draft.terms.items:
        for source in term.sources or (ADDED,):
            found[source].append(term)
    return found


def digests(draft: Draft) -> dict[str, str]:
    """Keys are left out, for they are each party's own business. So is a heading with no words under it."""
    terms, clauses = terms_by_clause(draft), draft.analysis.document.clauses
    headings = {clause.id: clause.heading for clause in clauses if clause.kind == "heading"}
    prose = {
        clause.id: (headings.get(clause.parent or "", ""), clause.heading, clause.text)
        for clause in clauses
        if clause.kind != "heading" or terms[clause.id]
    }

    def digest(id_: str) -> str:
        said = sorted(_said(term, draft.terms.glossary) for term in terms[id_] if not isinstance(term, Key))
        return hashlib.sha256(codec.encode((prose.get(id_), said))).hexdigest()[:32]

    return {id_: digest(id_) for id_ in (*prose, ADDED)}


def _said(term: Term, glossary: Glossary) -> tuple[str, ...]:
    entries = {id_: glossary[id_] for id_ in ids_in(term) if id_ in glossary}
    key = msgspec.json.encode((term, entries))  # terms themselves are equal where 1.0 is 1.00, and readings are not
    if (said := _written.get(key)) is None:
        _written.put(key, said := tuple(Writer(entries, lang).write(term) for lang in LANGUAGES))
    return said


def standing(db: Connection, latest: drafts.Revision) -> Approvals:
    current, flagged = digests(latest.draft), mismatches(latest.draft, terms_by_clause(latest.draft))
    signing, given = authority.signatories(latest.draft.terms), defaultdict(list)
    for approval in negotiation.approvals_of(db, latest.name):
        if approval.party in signing:
            given[approval.clause].append(approval)
    comments = Counter(each.clause for each, _ in negotiation.comments_of(db, latest.name) if not each.resolved)
    clauses = tuple(
        ClauseStanding(
            id_,
            digest,
            tuple(each.party for each in given[id_] if each.digest == digest),
            {each.party: each.revision for each in given[id_] if each.digest != digest},
            flagged.get(id_),
            comments[id_],
        )
        for id_, digest in current.items()
    )
    counts = Counter(party for clause in clauses for party in clause.approved)
    parties = (Progress(party, wording(latest.draft.terms, party), counts[party], len(clauses)) for party in signing)
    return Approvals(latest.number, clauses, tuple(parties))


def approvals(workspace: Workspace, seat: Seat) -> Approvals:
    with workspace.store.read() as db:
        return standing(db, drafts.latest(db, seat.contract))


def approve(workspace: Workspace, seat: Seat, seen: Mapping[str, str]) -> Approvals:
    """`seen` gives each clause's digest as the person read it. If one has changed since, none is approved."""
    party = seat.own_party()
    with workspace.store.read() as db:
        latest = drafts.latest(db, seat.contract)
    current = digests(latest.draft)
    if changed := [id_ for id_, digest in seen.items() if current.get(id_) != digest][:10]:
        raise ConflictError(
            "clause-changed",
            f"These clauses are not as you read them: {', '.join(changed)}. Read them again before you approve.",
            f"以下条款与您阅读时已不一致：{'、'.join(changed)}。请重新阅读后再认可。",
        )
    with seats.changing(workspace, seat) as db:
        negotiation.approve(db, seat.contract, party, seen, latest.number)
    return approvals(workspace, seat)


def withdraw(workspace: Workspace, seat: Seat, clause: str) -> Approvals:
    with seats.changing(workspace, seat) as db:
        negotiation.withdraw(db, seat.contract, seat.own_party(), [clause])
    return approvals(workspace, seat)
