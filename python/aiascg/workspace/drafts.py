"""Revisions of contracts. None is ever changed or removed."""

import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, func, select

from aiascg.model import codec
from aiascg.model.draft import Draft
from aiascg.model.errors import ConflictError, NotFoundError
from aiascg.model.suggest import did_you_mean
from aiascg.workspace.names import check_name as check_name
from aiascg.workspace.recent import Recent
from aiascg.workspace.store import insert_missing
from aiascg.workspace.tables.agreements import deals
from aiascg.workspace.tables.drafts import revisions

_LATEST = select(revisions).where(revisions.c.name == bindparam("name")).order_by(revisions.c.number.desc()).limit(1)
_NUMBERS = select(revisions.c.number).where(revisions.c.name == bindparam("name")).order_by(revisions.c.number)
# By their stored bytes, of which a draft in memory takes about forty times as many.
_decoded: Recent[bytes, Draft] = Recent(4_000_000)


@dataclass(frozen=True, slots=True)
class Revision:
    name: str
    number: int
    draft: Draft
    author: str
    created: datetime


@dataclass(frozen=True, slots=True)
class RevisionHead:
    """A revision without its contents. `published` is whether this or any other of its contract's is on the chain."""

    name: str
    number: int
    title: str
    author: str
    created: datetime
    published: bool


def names(db: Connection) -> list[str]:
    return list(db.scalars(select(revisions.c.name).distinct().order_by(revisions.c.name)))


def numbers(db: Connection, name: str) -> list[int]:
    return list(db.scalars(_NUMBERS, {"name": name}))


def exists(db: Connection, name: str) -> bool:
    return bool(numbers(db, name))


def latest_number(db: Connection, name: str) -> int:
    if found := numbers(db, name):
        return found[-1]
    hint = did_you_mean(name, names(db))
    raise NotFoundError(
        "no-such-contract",
        f"This workspace has no contract named “{name}”.{hint.en} `aiascg list` shows those that it has.",
        f"本工作区没有名为“{name}”的合同。{hint.zh}可用 `aiascg list` 查看已有合同。",
    )


def latest(db: Connection, name: str) -> Revision:
    row = db.execute(_LATEST, {"name": name}).first()
    return _revision(row) if row else revision(db, name, latest_number(db, name))


def revision(db: Connection, name: str, number: int) -> Revision:
    last = latest_number(db, name)
    if not 1 <= number <= last:
        raise NotFoundError(
            "no-such-revision",
            f"“{name}” has no revision {number}. Give one from 1 to {last}.",
            f"“{name}”没有第 {number} 稿。请在 1 至 {last} 之间选择。",
        )
    return _revision(db.execute(select(revisions).where(revisions.c.name == name, revisions.c.number == number)).one())


def _revision(row: Row[Any]) -> Revision:
    draft = _decoded.get(row.draft) or codec.decode(zlib.decompress(row.draft), Draft, f"{row.name}@{row.number}")
    _decoded.put(row.draft, draft, len(row.draft))
    return Revision(row.name, row.number, draft, row.author, datetime.fromtimestamp(row.created, UTC))


def heads(db: Connection, name: str | None = None) -> list[RevisionHead]:
    """Every revision of one contract, or the latest of each."""
    c = revisions.c
    query = select(c.name, c.number, c.title, c.author, c.created, deals.c.agreement).order_by(c.name, c.number)
    query = query.outerjoin(deals, deals.c.name == c.name)
    if name is None:
        other = revisions.alias()
        query = query.where(
            c.number == select(func.max(other.c.number)).where(other.c.name == c.name).scalar_subquery()
        )
    else:
        latest_number(db, name)
        query = query.where(c.name == name)
    return [
        RevisionHead(
            row.name, row.number, row.title, row.author, datetime.fromtimestamp(row.created, UTC), bool(row.agreement)
        )
        for row in db.execute(query)
    ]


def add(db: Connection, name: str, draft: Draft, *, after: int, author: str = "", created: datetime) -> Revision:
    """Add the revision that follows `after`, which is 0 for a new contract."""
    data = zlib.compress(msgspec.json.encode(draft), 1)
    row = {
        "name": check_name(name),
        "number": after + 1,
        "title": draft.analysis.title_zone.title or "",
        "author": author,
        "created": int(created.timestamp()),
        "draft": data,
    }
    insert = insert_missing(db.dialect.name, revisions).values(row).returning(revisions.c.number)
    if after != max(numbers(db, name), default=0) or db.scalar(insert) is None:
        raise stale_revision(name)
    _decoded.put(data, draft, len(data))
    return Revision(name, after + 1, draft, author, created)


def stale_revision(name: str) -> ConflictError:
    return ConflictError(
        "stale-revision",
        f"“{name}” was changed by someone else meanwhile. Look at its latest revision, and make your change again.",
        f"“{name}”在此期间已被他人修改。请查看最新一稿后重新修改。",
    )
