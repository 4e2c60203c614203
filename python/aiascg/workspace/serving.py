"""Queries on what a server keeps between requests: jobs, replies, summaries and statements."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Connection, Select, bindparam, cast, delete, func, insert, select, update

from aiascg.workspace.members import Role
from aiascg.workspace.store import insert_missing
from aiascg.workspace.tables.agreements import deals, signatures
from aiascg.workspace.tables.drafts import revisions
from aiascg.workspace.tables.negotiation import jobs, matters, statements, summaries
from aiascg.workspace.tables.people import members, replies

_JOBS_KEPT_SECONDS = 86_400


def add_job(db: Connection, id_: str, user_id: str, body: bytes, deadline: int) -> None:
    db.execute(delete(jobs).where(jobs.c.user_id == user_id, jobs.c.deadline < deadline - _JOBS_KEPT_SECONDS))
    db.execute(insert(jobs).values(id=id_, user_id=user_id, body=body, deadline=deadline))


def change_job(db: Connection, id_: str, body: bytes) -> None:
    db.execute(update(jobs).filter_by(id=id_).values(body=body))


def job(db: Connection, id_: str, user_id: str) -> tuple[bytes, int] | None:
    row = db.execute(select(jobs).filter_by(id=id_, user_id=user_id)).first()
    return (row.body, row.deadline) if row else None


@dataclass(frozen=True, slots=True)
class Reply:
    request: str
    status: int | None
    body: bytes | None


def claim_reply(db: Connection, id_: str, request: str, now: int, expires: int) -> Reply | None:
    """None if this caller is the first, and is to do the write."""
    db.execute(delete(replies).where(replies.c.expires <= now))
    new = insert_missing(db.dialect.name, replies).values(id=id_, request=request, expires=expires)
    if db.scalar(new.returning(replies.c.id)):
        return None
    row = db.execute(select(replies).filter_by(id=id_)).first()
    return Reply(row.request, row.status, row.body) if row else Reply(request, None, None)


def keep_reply(db: Connection, id_: str, status: int, body: bytes, expires: int) -> None:
    db.execute(update(replies).filter_by(id=id_).values(status=status, body=body, expires=expires))


def drop_reply(db: Connection, id_: str) -> None:
    db.execute(delete(replies).filter_by(id=id_))


class Place(NamedTuple):
    """A user's place at a contract, with the counters that tell whether anything in the workspace has changed it."""

    contract: str
    role: Role
    party: str | None
    updated: int
    revised: int
    revision: int
    activity: int
    signatures: int
    agreement: str | None
    venue: bytes | None
    node: str | None
    copied: int | None  # the size of its history, if that comes by file


def _places() -> "Select[*tuple[Any, ...]]":
    name, latest = members.c.contract, revisions.alias()
    number = select(func.max(revisions.c.number)).where(revisions.c.name == name).correlate(members).scalar_subquery()
    # A signature that is renewed replaces its row, and so changes the sum and not the count.
    signed = select(func.count() + func.coalesce(func.sum(signatures.c.deadline), 0)).where(signatures.c.name == name)
    return (
        select(name, members.c.role, members.c.party, matters.c.updated, latest.c.created, latest.c.number)
        .add_columns(matters.c.activity, cast(signed.scalar_subquery(), BigInteger), deals.c.agreement, deals.c.venue)
        .add_columns(deals.c.node, func.length(deals.c.copy))
        .select_from(members)
        .join(matters, matters.c.contract == name)
        .join(latest, (latest.c.name == name) & (latest.c.number == number))
        .outerjoin(deals, deals.c.name == name)
        .where(members.c.user_id == bindparam("user"))
    )


_PLACES = _places()
_PLACE = _PLACES.where(members.c.contract == bindparam("contract"))


def places(db: Connection, user_id: str, contract: str | None = None) -> list[Place]:
    rows = db.execute(_PLACES if contract is None else _PLACE, {"user": user_id, "contract": contract}).all()
    return list(map(Place._make, rows))


def summaries_of(db: Connection, contracts: Collection[str]) -> dict[str, bytes]:
    rows = db.execute(select(summaries).where(summaries.c.contract.in_(contracts)))
    return {row.contract: row.body for row in rows}


def keep_summary(db: Connection, contract: str, body: bytes) -> None:
    db.execute(delete(summaries).filter_by(contract=contract))
    db.execute(insert_missing(db.dialect.name, summaries).values(contract=contract, body=body))


class Kept(NamedTuple):
    contract: str
    stamp: str
    since: int
    expires: int
    en: bytes | None
    zh: bytes | None

    def holds(self, stamp: str | None, now: int) -> bool:
        return self.stamp == stamp and self.since <= now < self.expires


_KEPT = select(statements).where(statements.c.contract == bindparam("contract"))


def statement(db: Connection, contract: str) -> Kept | None:
    row = db.execute(_KEPT, {"contract": contract}).first()
    return Kept._make(row) if row else None


def keep_statement(db: Connection, kept: Kept) -> None:
    db.execute(delete(statements).filter_by(contract=kept.contract))
    db.execute(insert_missing(db.dialect.name, statements).values(kept._asdict()))
