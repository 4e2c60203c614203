"""The workspace's database: SQLite by default, or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from sqlalchemy import URL, Connection, Insert, Table, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError

from aiascg.model.errors import InputError, ServiceError
from aiascg.workspace import migrating

_BUSY_SECONDS = 60


def _configure_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # `write` and `read` begin their own transactions
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _parse(url: str | URL) -> URL:
    try:
        parsed = make_url(url)
        driver = {"sqlite": "sqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
        return parsed.set(drivername=driver[parsed.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise InputError(
            "bad-database-url",
            "The setting `database` must be a URL such as postgresql://user@host/name.",
            "设置项 `database` 须为 postgresql://user@host/name 形式的 URL。",
        ) from None


class Store:
    def __init__(self, url: str | URL) -> None:
        self.url = _parse(url)
        self._is_sqlite = self.url.drivername == "sqlite"
        self.engine = create_engine(
            self.url,
            connect_args={"timeout": _BUSY_SECONDS} if self._is_sqlite else {"connect_timeout": 10},
            pool_pre_ping=not self._is_sqlite,
            max_overflow=40,
            hide_parameters=True,  # an error must not quote a contract or its secret
        )
        if self._is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
        with self.read() as db:
            is_current = migrating.is_current(db)
        if not is_current:
            with self.write() as db:
                migrating.migrate(db)

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction. On SQLite it takes the write lock first, so that it waits and never fails halfway."""
        with self._transaction("BEGIN IMMEDIATE") as db:
            yield db

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._transaction("BEGIN") as db:
            yield db

    def insert_missing(self, table: Table) -> Insert:
        return insert_missing(self.engine.dialect.name, table)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _transaction(self, sqlite_begin: str) -> Iterator[Connection]:
        try:
            with self.engine.begin() as db:
                if self._is_sqlite:
                    db.exec_driver_sql(sqlite_begin)
                yield db
        except DatabaseError as error:
            # A bare DatabaseError is SQLite's word for a damaged file.
            if not isinstance(error, OperationalError) and type(error) is not DatabaseError:
                raise
            place, cause = self.url.host or self.url.database, str(error.orig).partition("\n")[0]
            raise ServiceError(
                "database-unreachable",
                f"The workspace's database at {place} cannot be used ({cause}). Start or restore it, and try again.",
                f"无法使用位于 {place} 的工作区数据库（{cause}）。请启动或恢复后重试。",
            ) from None


def insert_missing(dialect: str, table: Table) -> Insert:
    """An insert that leaves an existing row as it is."""
    statement: Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table).on_conflict_do_nothing()
    return statement
