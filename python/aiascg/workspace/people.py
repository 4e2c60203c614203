"""Queries on users, their credentials and their own corrections."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from aiascg.model.hml import Corrections
from aiascg.model.text import Lang
from aiascg.workspace.store import insert_missing
from aiascg.workspace.tables.people import credentials, personal_corrections, users

OWNER = "owner"
Kind = Literal["link", "session", "token"]


@dataclass(frozen=True, slots=True)
class User:
    """The `owner` runs the workspace, and has the contracts that were made on its command line."""

    id: str
    name: str
    lang: Lang
    owner: bool


@dataclass(frozen=True, slots=True)
class Credential:
    id: str
    user_id: str
    kind: Kind
    name: str
    expires: int


def _user(row: Row[Any]) -> User:
    return User(row.id, row.name, row.lang, row.id == OWNER)


def user(db: Connection, id_: str) -> User | None:
    row = db.execute(select(users).where(users.c.id == id_)).first()
    return _user(row) if row else None


def all_users(db: Connection) -> list[User]:
    return [_user(row) for row in db.execute(select(users).order_by(users.c.name, users.c.id))]


def add_user(db: Connection, new: User) -> None:
    db.execute(insert_missing(db.dialect.name, users).values(id=new.id, name=new.name, lang=new.lang))


def change_user(db: Connection, changed: User) -> None:
    db.execute(update(users).where(users.c.id == changed.id).values(name=changed.name, lang=changed.lang))


def add_credential(db: Connection, hash_: str, new: Credential, now: int) -> None:
    db.execute(delete(credentials).where(credentials.c.user_id == new.user_id, credentials.c.expires <= now))
    row = {"id": new.id, "user_id": new.user_id, "kind": new.kind, "name": new.name, "expires": new.expires}
    db.execute(insert(credentials).values(hash=hash_, **row))


_HOLDER = (
    select(users, credentials.c.expires)
    .join(credentials, credentials.c.user_id == users.c.id)
    .where(credentials.c.hash == bindparam("hash"), credentials.c.kind == bindparam("kind"))
)


def holder(db: Connection, hash_: str, kind: Kind, now: int) -> tuple[User, int] | None:
    """With the time at which the credential expires."""
    row = db.execute(_HOLDER, {"hash": hash_, "kind": kind}).first()
    return (_user(row), row.expires) if row and row.expires > now else None


def extend(db: Connection, hash_: str, expires: int) -> None:
    db.execute(update(credentials).where(credentials.c.hash == hash_).values(expires=expires))


def spend(db: Connection, hash_: str) -> bool:
    """Of two who spend a credential at once, one alone gets True."""
    return db.execute(delete(credentials).where(credentials.c.hash == hash_)).rowcount > 0


def credentials_of(db: Connection, user_id: str, kind: Kind, now: int) -> list[Credential]:
    c = credentials.c
    query = select(c.id, c.user_id, c.kind, c.name, c.expires)
    rows = db.execute(query.where(c.user_id == user_id, c.kind == kind, c.expires > now).order_by(c.id))
    return [Credential(*row) for row in rows]


def revoke(db: Connection, user_id: str, kinds: Collection[Kind], id_: str | None = None) -> int:
    c = credentials.c
    query = delete(credentials).where(c.user_id == user_id, c.kind.in_(kinds))
    return db.execute(query if id_ is None else query.where(c.id == id_)).rowcount


def corrections(db: Connection, user_id: str) -> Corrections:
    c = personal_corrections.c
    rows = sorted(tuple(row) for row in db.execute(select(c.kind, c.words, c.choice).where(c.user_id == user_id)))
    return Corrections(
        splits={words: tuple(choice.split("|")) for kind, words, choice in rows if kind == "split"},
        senses={words: choice for kind, words, choice in rows if kind == "sense"},
    )


def remember(db: Connection, user_id: str, new: Corrections) -> None:
    table = personal_corrections
    splits = [("split", run, "|".join(words)) for run, words in new.splits.items()]
    for kind, words, choice in (*splits, *(("sense", word, iid) for word, iid in new.senses.items())):
        db.execute(delete(table).filter_by(user_id=user_id, kind=kind, words=words))
        db.execute(
            insert_missing(db.dialect.name, table).values(user_id=user_id, kind=kind, words=words, choice=choice)
        )
