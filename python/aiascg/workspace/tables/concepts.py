"""Users' concepts, and the splits and senses that they corrected."""

from sqlalchemy import Column, Integer, Table, Text

from aiascg.workspace.schema import metadata

concepts = Table(
    "concepts",
    metadata,
    Column("iid", Text, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("concept", Text, nullable=False),  # JSON
)

corrections = Table(
    "corrections",
    metadata,
    Column("kind", Text, primary_key=True),  # "split" or "sense"
    Column("words", Text, primary_key=True),
    Column("choice", Text, nullable=False),  # the words with "|" between them, or an IID
)
