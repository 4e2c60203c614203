"""Every revision of every contract."""

from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Table, Text

from aiascg.workspace.schema import metadata

revisions = Table(
    "revisions",
    metadata,
    Column("name", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("created", BigInteger, nullable=False),  # Unix time
    Column("draft", LargeBinary, nullable=False),  # zlib of the JSON
)
