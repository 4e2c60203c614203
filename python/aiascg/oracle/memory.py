"""One oracle's rows in the workspace's database."""

import time
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Row, Table, and_, delete, func, insert, select, update

from aiascg.model import codec
from aiascg.workspace.batches import AT_ONCE, chunks
from aiascg.workspace.store import Store
from aiascg.workspace.tables.oracles import oracle_entries, oracle_items, oracle_marks, oracle_watches

T = TypeVar("T")
AnyRow = Row[*tuple[Any, ...]]
Kind = Literal["report", "line", "file", "signed", "notice", "review"]
State = Literal["open", "done", "held"]  # `held` waits for a person or, if a line, for its agreement


class Item(NamedTuple):
    kind: Kind
    key: str
    body: object = None
    agreement: str = ""
    state: State = "open"


def body_of(row: AnyRow, kind: type[T]) -> T:
    return codec.decode(row.body, kind, "The oracle's database")


class Memory:
    def __init__(self, store: Store, oracle: str) -> None:
        self.store, self.oracle = store, oracle
        self.read, self.write = store.read, store.write

    def own(self, table: Table, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
        return and_(table.c.oracle == self.oracle, *conditions)

    def watches(self, db: Connection, columns: str, *conditions: ColumnElement[bool]) -> Sequence[AnyRow]:
        chosen = (oracle_watches.c[name] for name in columns.split())
        return db.execute(select(*chosen).where(self.own(oracle_watches, *conditions))).all()

    def change_watches(self, db: Connection, agreements: Collection[str], **values: Any) -> None:
        for some in chunks(sorted(agreements)):
            which = self.own(oracle_watches, oracle_watches.c.agreement.in_(some))
            db.execute(update(oracle_watches).where(which).values(values))

    def wake(self, db: Connection, agreements: Collection[str], **values: Any) -> None:
        """Has them evaluated again, and voids any visit that is under way."""
        self.change_watches(db, agreements, due=0, held=0, turn=oracle_watches.c.turn + 1, **values)

    def add(self, db: Connection, items: Iterable[Item]) -> None:
        """An item that exists already, in any state, is left as it is."""
        rows = [
            item._asdict() | {"oracle": self.oracle, "body": codec.encode(item.body), "position": position, "held": 0}
            for position, item in enumerate(items, time.time_ns())
        ]
        if rows:
            db.execute(self.store.insert_missing(oracle_items), rows)

    def items(self, db: Connection, kind: Kind, state: State | None, *more: ColumnElement[bool]) -> Sequence[AnyRow]:
        c = oracle_items.c
        which = self.own(oracle_items, c.kind == kind, *([c.state == state] if state else []), *more)
        return db.execute(select(oracle_items).where(which).order_by(c.position)).all()

    def known(self, db: Connection, kind: Kind, keys: Iterable[str]) -> set[str]:
        c = oracle_items.c
        queries = (select(c.key).where(self.own(oracle_items, c.kind == kind, c.key.in_(k))) for k in chunks(keys))
        return {key for query in queries for key in db.scalars(query)}

    def change(self, db: Connection, kind: Kind, keys: Iterable[str], *more: ColumnElement[bool], **values: Any) -> int:
        """How many it changed."""
        c = oracle_items.c
        chosen = (self.own(oracle_items, c.kind == kind, c.key.in_(some), *more) for some in chunks(keys))
        return sum(db.execute(update(oracle_items).where(which).values(values)).rowcount for which in chosen)

    def change_all(self, db: Connection, kind: Kind, old: State, *more: ColumnElement[bool], **values: Any) -> None:
        c = oracle_items.c
        db.execute(
            update(oracle_items).where(self.own(oracle_items, c.kind == kind, c.state == old, *more)).values(values)
        )

    def forget(self, db: Connection, kind: Kind, keys: Iterable[str]) -> None:
        c = oracle_items.c
        for some in chunks(keys):
            db.execute(delete(oracle_items).where(self.own(oracle_items, c.kind == kind, c.key.in_(some))))

    def backlog(self, db: Connection) -> dict[str, int]:
        c = oracle_items.c
        query = select(c.kind, func.count()).where(self.own(oracle_items, c.state == "open")).group_by(c.kind)
        return dict.fromkeys(("report", "line", "signed", "notice", "review"), 0) | {
            row[0]: row[1] for row in db.execute(query)
        }

    def mark(self, db: Connection, key: str) -> tuple[int, bytes]:
        """Its turn and its value."""
        c = oracle_marks.c
        row = db.execute(select(c.turn, c.body).where(self.own(oracle_marks, c.key == key))).first()
        return (row.turn, row.body) if row else (0, b"")

    def move_mark(self, db: Connection, key: str, turn: int | None, body: bytes | None) -> bool:
        """False if another worker has moved it since `turn`. A turn of None is any, and a body of None the same."""
        c = oracle_marks.c
        db.execute(self.store.insert_missing(oracle_marks).values(oracle=self.oracle, key=key, turn=0, body=b""))
        which = self.own(oracle_marks, c.key == key, *([] if turn is None else [c.turn == turn]))
        changes = update(oracle_marks).where(which).values(turn=c.turn + 1, body=c.body if body is None else body)
        return db.execute(changes).rowcount == 1

    def copy_to(self, store: Store) -> None:
        with self.read() as db, store.write() as copy:
            for table in (oracle_marks, oracle_watches, oracle_entries, oracle_items):
                for rows in db.execute(select(table).where(self.own(table))).mappings().partitions(AT_ONCE):
                    copy.execute(insert(table), [dict(row) for row in rows])
