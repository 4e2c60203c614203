"""Writes the migration from the last one to the tables as they are now. Read it before you commit it."""

import argparse

from alembic import command
from sqlalchemy import create_engine

from aiascg.workspace.migrating import alembic_config, known_versions

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("message")
    message = parser.parse_args().message
    with create_engine("sqlite://").begin() as db:
        command.upgrade(alembic_config(db), "head")
        command.revision(alembic_config(db), message, autogenerate=True, rev_id=f"{len(known_versions()) + 1:04}")
