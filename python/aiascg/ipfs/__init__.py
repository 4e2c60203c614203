"""Content under its IPFS CID: in a local folder, or on a Kubo node."""

from typing import Protocol

from aiascg.ipfs.car import write_car
from aiascg.ipfs.kubo import KuboStore
from aiascg.ipfs.local import LocalStore
from aiascg.ipfs.unixfs import MAX_CONTENT_BYTES, cid_from_bytes, cid_of, cid_to_bytes


class ContentStore(Protocol):
    def put(self, data: bytes) -> str:
        """Keep the bytes durably, and return their CID."""

    def get(self, cid: str) -> bytes:
        """The bytes, checked against the CID."""


__all__ = [
    "MAX_CONTENT_BYTES",
    "ContentStore",
    "KuboStore",
    "LocalStore",
    "cid_from_bytes",
    "cid_of",
    "cid_to_bytes",
    "write_car",
]
