"""Queries on users' concepts and corrections."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import Connection, bindparam, delete, insert, select

from aiascg.codic.concept import Concept
from aiascg.model.codec import decode, encode
from aiascg.model.hml import Corrections
from aiascg.workspace.tables import concepts as tables

FORMAT = 1
CorrectionKind = Literal["split", "sense"]


def load(db: Connection) -> list[Concept]:
    rows = db.scalars(select(tables.concepts.c.concept))
    return sorted((decode(row.encode(), Concept, "A stored concept") for row in rows), key=lambda concept: concept.iid)


def save(db: Connection, concepts: Collection[Concept]) -> None:
    if concepts:
        remove(db, [concept.iid for concept in concepts])
        rows = [{"iid": one.iid, "format": FORMAT, "concept": encode(one).decode()} for one in concepts]
        db.execute(insert(tables.concepts), rows)


def remove(db: Connection, iids: Collection[str]) -> None:
    db.execute(delete(tables.concepts).where(tables.concepts.c.iid == bindparam("id")), [{"id": iid} for iid in iids])


def corrections(db: Connection) -> Corrections:
    rows = sorted(tuple(row) for row in db.execute(select(tables.corrections)))
    return Corrections(
        splits={words: tuple(choice.split("|")) for kind, words, choice in rows if kind == "split"},
        senses={words: choice for kind, words, choice in rows if kind == "sense"},
    )


def remember(db: Connection, kind: CorrectionKind, words: str, choice: str) -> None:
    forget(db, kind, words)
    db.execute(insert(tables.corrections).values(kind=kind, words=words, choice=choice))


def forget(db: Connection, kind: CorrectionKind, words: str) -> bool:
    table = tables.corrections
    return db.execute(delete(table).where(table.c.kind == kind, table.c.words == words)).rowcount > 0
