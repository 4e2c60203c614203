"""What the sides of a contract say to each other, and the work that the web app does for them."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, Table, Text

from aiascg.workspace.schema import metadata

# One row for each contract that has members. Updating it locks the contract on any database.
matters = Table(
    "matters",
    metadata,
    Column("contract", Text, primary_key=True),
    Column("title", Text, nullable=False),  # if a person gave one
    Column("activity", BigInteger, nullable=False),  # counts all changes but revisions and signatures
    Column("updated", BigInteger, nullable=False),  # Unix time, as are all times here
)

proposals = Table(
    "proposals",
    metadata,
    Column("contract", Text, primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("party", Text),
    Column("note", Text, nullable=False),
)

approvals = Table(
    "approvals",
    metadata,
    Column("contract", Text, primary_key=True),
    Column("party", Text, primary_key=True),
    Column("clause", Text, primary_key=True),
    Column("digest", Text, nullable=False),
    Column("revision", Integer, nullable=False),
)

comments = Table(
    "comments",
    metadata,
    Column("contract", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("clause", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("user_id", Text, nullable=False),
    Column("party", Text),
    Column("text", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("resolved", Boolean, nullable=False),
)

dismissals = Table(
    "dismissals",
    metadata,
    Column("contract", Text, primary_key=True),
    Column("party", Text, primary_key=True),  # or a user who has yet to choose a side
    Column("finding", Text, primary_key=True),
    Column("reason", Text, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", Text, nullable=False, index=True),
    Column("body", LargeBinary, nullable=False),  # JSON
    Column("deadline", BigInteger, nullable=False),
)

# Two caches: any row may be deleted, and is then worked out again.
summaries = Table(
    "summaries",
    metadata,
    Column("contract", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),  # JSON
)

statements = Table(
    "statements",
    metadata,
    Column("contract", Text, primary_key=True),
    Column("stamp", Text, nullable=False),
    Column("since", BigInteger, nullable=False),
    Column("expires", BigInteger, nullable=False),
    Column("en", LargeBinary),  # zlib of the JSON, or none if it changes before it expires
    Column("zh", LargeBinary),
)
