"""Sealed contracts, and the outbox of what has been signed."""

from sqlalchemy import BigInteger, Column, Index, Integer, LargeBinary, Table, Text

from aiascg.workspace.schema import metadata

# What all revisions and amendments of a contract share.
deals = Table(
    "deals",
    metadata,
    Column("name", Text, primary_key=True),
    Column("secret", LargeBinary, nullable=False, unique=True),
    Column("venue", LargeBinary, nullable=False),
    Column("node", Text),  # the URL at which the venue was last reached
    Column("agreement", Text, index=True),  # once it is known to be published
    Column("copy", LargeBinary),  # its entries, if they are on an embedded chain of another workspace
    Column("round", Integer, nullable=False),  # counts the proposals that have been exchanged
    Column("exchanged", Text, nullable=False),  # names the last of them
)

sealed_contracts = Table(
    "sealed_contracts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("hash", Text, primary_key=True),
    Column("version", Text, nullable=False),
    Column("previous", Text),
    Column("venue", LargeBinary, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),  # zlib of the canonical bytes
)

messages = Table(
    "messages",
    metadata,
    Column("name", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("contract", Text),  # the hash that it publishes, if it does
    Column("state", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index(None, "name", "state"),
)

signatures = Table(
    "signatures",
    metadata,
    Column("name", Text, primary_key=True),
    Column("message", Text, primary_key=True),
    Column("signer", Text, primary_key=True),
    Column("deadline", BigInteger, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# Typed data that was handed to a wallet.
signing_requests = Table(
    "signing_requests",
    metadata,
    Column("name", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("message", Text, nullable=False),
    Column("signer", Text, nullable=False),
    Column("deadline", BigInteger, nullable=False),
)

# The total before each deposit, by which a second run knows that the first went through.
deposits = Table(
    "deposits",
    metadata,
    Column("name", Text, primary_key=True),
    Column("order", Text, primary_key=True),
    Column("before", Text, nullable=False),
)

# Registries that this workspace deployed, by a hash of the node's URL.
registries = Table(
    "registries",
    metadata,
    Column("node", Text, primary_key=True),
    Column("address", Text, nullable=False),
)

# The outbox of third parties, who hold a mandate and no contract.
consignments = Table(
    "consignments",
    metadata,
    Column("venue", Text, primary_key=True),
    Column("record", Text, primary_key=True),
    Column("signers", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("body", LargeBinary, nullable=False),
)
