"""Queries on proposals, approvals, comments and dismissed findings."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from aiascg.workspace.tables.negotiation import approvals, comments, dismissals, proposals
from aiascg.workspace.tables.people import users


@dataclass(frozen=True, slots=True)
class Approval:
    party: str
    clause: str
    digest: str
    revision: int


@dataclass(frozen=True, slots=True)
class Comment:
    number: int
    clause: str
    revision: int
    user_id: str
    party: str | None
    text: str
    created: int
    resolved: bool


def add_proposal(db: Connection, contract: str, revision: int, party: str | None, note: str) -> None:
    db.execute(insert(proposals).values(contract=contract, revision=revision, party=party, note=note))


def proposals_of(db: Connection, contract: str) -> dict[int, tuple[str | None, str]]:
    """The party and the note, by revision."""
    return {row.revision: (row.party, row.note) for row in db.execute(select(proposals).filter_by(contract=contract))}


def approvals_of(db: Connection, contract: str) -> list[Approval]:
    c = approvals.c
    rows = db.execute(select(c.party, c.clause, c.digest, c.revision).where(c.contract == contract).order_by(c.party))
    return [Approval(*row) for row in rows]


def approve(db: Connection, contract: str, party: str, digests: Mapping[str, str], revision: int) -> None:
    if digests:
        withdraw(db, contract, party, digests.keys())
        shared = {"contract": contract, "party": party, "revision": revision}
        db.execute(insert(approvals), [{**shared, "clause": id_, "digest": digest} for id_, digest in digests.items()])


def withdraw(db: Connection, contract: str, party: str, clauses: Collection[str]) -> None:
    query = delete(approvals).filter_by(contract=contract, party=party, clause=bindparam("id"))
    db.execute(query, [{"id": id_} for id_ in clauses])


def comments_of(db: Connection, contract: str) -> list[tuple[Comment, str]]:
    """Each with its author's name."""
    query = select(comments, users.c.name).join(users, users.c.id == comments.c.user_id)
    rows = db.execute(query.where(comments.c.contract == contract).order_by(comments.c.number))
    return [(Comment(*row[1:-1]), row.name) for row in rows]


def next_comment(db: Connection, contract: str) -> int:
    return (db.scalar(select(func.max(comments.c.number)).where(comments.c.contract == contract)) or 0) + 1


def add_comment(db: Connection, contract: str, new: Comment) -> None:
    db.execute(insert(comments).values(contract=contract, **asdict(new)))


def resolve_comment(db: Connection, contract: str, number: int, *, resolved: bool) -> None:
    db.execute(update(comments).filter_by(contract=contract, number=number).values(resolved=resolved))


def dismissed(db: Connection, contract: str, party: str) -> dict[str, str]:
    rows = db.execute(select(dismissals).filter_by(contract=contract, party=party))
    return {row.finding: row.reason for row in rows}


def dismiss(db: Connection, contract: str, party: str, finding: str, reason: str) -> None:
    db.execute(delete(dismissals).filter_by(contract=contract, party=party, finding=finding))
    db.execute(insert(dismissals).values(contract=contract, party=party, finding=finding, reason=reason))


def hand_over_dismissals(db: Connection, contract: str, old: str, new: str) -> None:
    db.execute(delete(dismissals).filter_by(contract=contract, party=new))
    db.execute(update(dismissals).filter_by(contract=contract, party=old).values(party=new))
