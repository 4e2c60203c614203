"""The people who use the web app, and their places at its contracts. Of a secret, only its hash is kept."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, Table, Text

from aiascg.workspace.schema import metadata

users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("lang", Text, nullable=False),
)

credentials = Table(
    "credentials",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("id", Text, nullable=False),
    Column("user_id", Text, nullable=False, index=True),
    Column("kind", Text, nullable=False),  # "link", "session" or "token"
    Column("name", Text, nullable=False),
    Column("expires", BigInteger, nullable=False),  # Unix time, as are all times here
)

members = Table(
    "members",
    metadata,
    Column("contract", Text, primary_key=True),
    Column("user_id", Text, primary_key=True, index=True),
    Column("role", Text, nullable=False),
    Column("party", Text),
    Column("sponsor", Text),  # the party that invited them
    Column("bound", Boolean, nullable=False),  # their party has set a key or signed since
    Column("joined", BigInteger, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("id", Text, nullable=False),
    Column("contract", Text, nullable=False, index=True),
    Column("party", Text),  # none for an auditor
    Column("label", Text, nullable=False),
    Column("inviter", Text, nullable=False),
    Column("sponsor", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("expires", BigInteger, nullable=False),
)

personal_corrections = Table(
    "personal_corrections",
    metadata,
    Column("user_id", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("words", Text, primary_key=True),
    Column("choice", Text, nullable=False),
)

# The answers to writes that carried an Idempotency-Key, encrypted under the caller's own secret.
replies = Table(
    "replies",
    metadata,
    Column("id", Text, primary_key=True),
    Column("request", Text, nullable=False),
    Column("status", Integer),  # none while the write runs
    Column("body", LargeBinary),
    Column("expires", BigInteger, nullable=False, index=True),
)
