import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic import command
from sqlalchemy import create_engine, inspect

import aiascg
from aiascg.workspace import migrating
from aiascg.workspace.store import Store
from tests.support.agreements import published
from tests.support.clock import Clock
from tests.support.services import free_port
from tests.support.workspaces import PASSPHRASE, make_workspace, run

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", {previous!r}

def upgrade():
    op.add_column("revisions", sa.Column("added", sa.Text))
    {then}
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/workspace.sqlite"
    return request.getfixturevalue("postgres").new_database()


def test_the_migrations_make_the_schema_that_the_code_declares(url):
    with create_engine(url.replace("postgresql", "postgresql+psycopg", 1)).begin() as db:
        command.upgrade(migrating.alembic_config(db), "head")
        command.check(migrating.alembic_config(db))
        assert migrating.is_current(db)


def test_a_migration_happens_whole_or_not_at_all_and_an_older_version_refuses_its_result(url, tmp_path, monkeypatch):
    def columns():
        with first.read() as db:
            return {column["name"] for column in inspect(db).get_columns("revisions")}

    first, previous = Store(url), migrating.known_versions()[-1]
    with monkeypatch.context() as later:
        later.setattr(migrating, "_FOLDER", folder := shutil.copytree(migrating._FOLDER, tmp_path / "migrations"))
        (folder / "versions/9999_next.py").write_text(NEXT_MIGRATION.format(previous=previous, then="1 / 0"))
        with pytest.raises(ZeroDivisionError):
            Store(url)
        assert "added" not in columns()
        (folder / "versions/9999_next.py").write_text(NEXT_MIGRATION.format(previous=previous, then=""))
        Store(url)
        assert "added" in columns()
    with pytest.raises(aiascg.InputError, match="Upgrade aiascg"):
        Store(url)


def test_workers_may_open_a_new_database_at_once(url):
    with ThreadPoolExecutor(4) as pool:
        for store in list(pool.map(Store, [url] * 4)):
            with store.read() as db:
                assert migrating.is_current(db)


def test_an_agreement_runs_on_postgresql(postgres, tmp_path):
    with make_workspace(tmp_path, database=postgres.new_database(), clock=Clock()) as workspace:
        published(workspace)
        aiascg.submit_evidence(workspace, "deal", "2", "seller", passphrase=PASSPHRASE)
        assert aiascg.status(workspace, "deal").norms[1].state == "met"
        assert aiascg.run_audit(workspace, "deal").passed
    assert not (tmp_path / "database").exists()


def test_an_unreachable_database_is_named_without_its_password(tmp_path):
    url = f"postgresql://app:hunter2@127.0.0.1:{free_port()}/contracts"
    result = run("list", workspace=tmp_path, env={"AIASCG_DATABASE": url})
    assert (result.exit_code, "127.0.0.1" in result.stderr, "hunter2" in result.stderr) == (2, True, False)


def test_a_damaged_database_is_named_and_left_as_it_is(tmp_path):
    (tmp_path / "database").mkdir()
    (file := tmp_path / "database/workspace.sqlite").write_bytes(b"not a database" * 100)
    result = run("list", workspace=tmp_path)
    assert (result.exit_code, str(file) in result.stderr, file.read_bytes()) == (2, True, b"not a database" * 100)
