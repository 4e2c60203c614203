"""Bringing a database to this version's schema. Alembic is imported only if there is something to migrate."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

from aiascg.model.errors import InputError

if TYPE_CHECKING:
    from alembic.config import Config

_FOLDER = Path(__file__).parent / "migrations"
_VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))
_MIGRATION_LOCK = 0x616961736367


def known_versions() -> list[str]:
    """Each migration's file name begins with its revision, and they count upwards."""
    return sorted(path.name[:4] for path in (_FOLDER / "versions").glob("[0-9]*.py"))


def _version(db: Connection) -> str | None:
    return db.scalar(select(_VERSION)) if inspect(db).has_table(_VERSION.name) else None


def is_current(db: Connection) -> bool:
    return _version(db) == known_versions()[-1]


def migrate(db: Connection) -> None:
    """In the caller's transaction, so that it happens whole or not at all, and once among processes that race."""
    if db.dialect.name == "postgresql":
        db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    version, known = _version(db), known_versions()
    if version is None:
        from aiascg.workspace.tables import whole_schema

        whole_schema().create_all(db)
        _VERSION.create(db)
        db.execute(_VERSION.insert().values(version_num=known[-1]))
    elif version not in known:
        raise InputError(
            "unknown-format",
            f"This workspace has the schema {version}, from a later version of aiascg. Upgrade aiascg.",
            f"本工作区的数据结构版本为 {version}，出自更新版本的 aiascg。请升级 aiascg。",
        )
    elif version != known[-1]:
        from alembic import command

        command.upgrade(alembic_config(db), "head")


def alembic_config(db: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    return config
