"""What an oracle's workers share. Every row belongs to one oracle, by the name in its configuration."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Table, Text

from aiascg.workspace.schema import metadata

oracle_watches = Table(
    "oracle_watches",
    metadata,
    Column("oracle", Text, primary_key=True),
    Column("agreement", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("venue", Text, nullable=False),
    Column("stamp", Text, nullable=False),  # changes with the mandate's file
    Column("joined", Boolean, nullable=False),  # whether its earlier entries have been fetched
    Column("turn", BigInteger, nullable=False),  # of two workers that visit it at once, only the first commits
    Column("due", BigInteger, nullable=False),  # the chain's time at which to evaluate it again
    Column("poll", BigInteger, nullable=False),  # the host's time at which to ask its sources again
    Column("held", BigInteger, nullable=False),  # the host's time until which it is queued, or rests after a failure
    Column("outlook", LargeBinary),
    Column("mandate", LargeBinary),
    Index(None, "oracle", "name"),
)

# A copy of the watched agreements' histories.
oracle_entries = Table(
    "oracle_entries",
    metadata,
    Column("oracle", Text, primary_key=True),
    Column("agreement", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("venue", Text, nullable=False),
    Column("final", Boolean, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index(None, "oracle", "venue", "final"),
)

# What must happen once: a source's report, a statement's line, a signed record, a reminder.
oracle_items = Table(
    "oracle_items",
    metadata,
    Column("oracle", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("agreement", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("position", BigInteger, nullable=False),
    Column("held", BigInteger, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index(None, "oracle", "state", "kind"),
    Index(None, "oracle", "agreement"),
)

# Cursors and leases.
oracle_marks = Table(
    "oracle_marks",
    metadata,
    Column("oracle", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("turn", BigInteger, nullable=False),
    Column("body", LargeBinary, nullable=False),
)
