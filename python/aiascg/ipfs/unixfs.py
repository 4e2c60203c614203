"""A file's blocks and CID, as Kubo makes them: CIDv1, SHA-256, raw leaves of 256 KiB, a balanced tree of 174 links."""

import re
from base64 import b32decode, b32encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from aiascg.model.errors import InputError

LEAF_BYTES = 256 * 1024
LINKS_PER_NODE = 174
MAX_CONTENT_BYTES = 256 * 1024 * 1024

_RAW, _DAG_PB = 0x55, 0x70
_UNIXFS_FILE = 2
_CID = re.compile("baf[ky][a-z2-7]{55}")


@dataclass(frozen=True, slots=True)
class Block:
    cid: bytes
    data: bytes | memoryview
    file_bytes: int
    tree_bytes: int


def varint(number: int) -> bytes:
    groups = [number >> shift & 0x7F for shift in range(0, max(number.bit_length(), 1), 7)]
    return bytes([group | 0x80 for group in groups[:-1]] + groups[-1:])


def _field(number: int, value: int | bytes) -> bytes:
    """One protobuf field."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def _cid(codec: int, data: bytes | memoryview) -> bytes:
    return bytes([1, codec, 0x12, 32]) + sha256(data).digest()


def _parent(children: Sequence[Block]) -> Block:
    file_bytes = sum(child.file_bytes for child in children)
    links = b"".join(
        _field(2, _field(1, child.cid) + _field(2, b"") + _field(3, child.tree_bytes)) for child in children
    )
    sizes = b"".join(_field(4, child.file_bytes) for child in children)
    data = links + _field(1, _field(1, _UNIXFS_FILE) + _field(3, file_bytes) + sizes)
    return Block(_cid(_DAG_PB, data), data, file_bytes, len(data) + sum(child.tree_bytes for child in children))


def blocks_of(data: bytes) -> list[Block]:
    """Every block of the file, its root first."""
    leaves = (memoryview(data)[start : start + LEAF_BYTES] for start in range(0, max(len(data), 1), LEAF_BYTES))
    level = blocks = [Block(_cid(_RAW, leaf), leaf, len(leaf), len(leaf)) for leaf in leaves]
    while len(level) > 1:
        level = [_parent(level[start : start + LINKS_PER_NODE]) for start in range(0, len(level), LINKS_PER_NODE)]
        blocks = level + blocks
    return blocks


def cid_of(data: bytes) -> str:
    return cid_from_bytes(blocks_of(data)[0].cid)


def cid_from_bytes(binary: bytes) -> str:
    return "b" + b32encode(binary).decode().lower().rstrip("=")


def cid_to_bytes(cid: str) -> bytes:
    return b32decode(checked_cid(cid)[1:] + "======", casefold=True)


def checked_cid(cid: str) -> str:
    """CIDs come from other parties, and end up in paths and URLs."""
    if not _CID.fullmatch(cid):
        raise InputError(
            "bad-cid",
            f"“{cid[:80]}” is not a version 1 CID with a SHA-256 hash. Ask its sender for the right one.",
            f"“{cid[:80]}”不是采用 SHA-256 的第 1 版 CID。请向发送方索取正确的 CID。",
        )
    return cid


def verified(data: bytes, cid: str) -> bytes:
    if cid_of(data) != cid:
        raise InputError(
            "content-altered",
            f"The stored bytes of {cid} do not match that CID. Get a new copy from a party.",
            f"{cid} 的内容与其 CID 不符。请向当事人重新获取。",
        )
    return data


def within_limit(size: int) -> None:
    if size > MAX_CONTENT_BYTES:
        limit = MAX_CONTENT_BYTES >> 20
        raise InputError(
            "content-too-large",
            f"A stored file may have {limit} MiB at most. Split it or compress it.",
            f"存储的文件不得超过 {limit} MiB。请拆分或压缩。",
        )
