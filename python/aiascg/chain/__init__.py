"""The registry of agreements, on the embedded chain or on any JSON-RPC node."""

from aiascg.chain.artifacts import artifact, known_code_hashes
from aiascg.chain.calls import Submission
from aiascg.chain.node import Block, Call, Policy, Receipt
from aiascg.chain.reading import History
from aiascg.chain.refusals import Refused
from aiascg.chain.registry import Registry
from aiascg.chain.scanning import Cursor, Scan
from aiascg.model.history import Account

__all__ = [
    "Account",
    "Block",
    "Call",
    "Cursor",
    "History",
    "Policy",
    "Receipt",
    "Refused",
    "Registry",
    "Scan",
    "Submission",
    "artifact",
    "known_code_hashes",
]
