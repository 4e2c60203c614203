"""CAR files (version 1), which `ipfs dag import` and pinning services take."""

from collections.abc import Iterable
from typing import BinaryIO

from aiascg.ipfs.unixfs import blocks_of, varint

_CBOR_ARRAY = 0x80
_CBOR_CID = bytes.fromhex("d82a582500")  # tag 42 on 37 bytes, of which the first is zero


def _array_head(length: int) -> bytes:
    if length < 24:
        return bytes([_CBOR_ARRAY | length])
    exponent = next(exponent for exponent in range(4) if length < 256 ** (1 << exponent))
    return bytes([_CBOR_ARRAY | 24 + exponent]) + length.to_bytes(1 << exponent)


def write_car(files: Iterable[bytes], out: BinaryIO) -> None:
    """Each file is a root, so importing the CAR pins them all."""
    trees = [blocks_of(data) for data in files]
    roots = dict.fromkeys(tree[0].cid for tree in trees)
    header = (
        b"\xa2\x65roots" + _array_head(len(roots)) + b"".join(_CBOR_CID + cid for cid in roots) + b"\x67version\x01"
    )
    out.write(varint(len(header)) + header)
    for cid, data in {block.cid: block.data for tree in trees for block in tree}.items():
        out.write(varint(len(cid) + len(data)) + cid)
        out.write(data)
