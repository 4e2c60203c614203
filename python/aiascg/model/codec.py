"""The one JSON form of stored and signed values."""

from array import array
from itertools import accumulate
from typing import TypeVar

import msgspec

from aiascg.model.errors import InputError

T = TypeVar("T")

DEEPEST = 256  # the deepest formula that a reading can hold takes about 200
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_OTHER_BYTES = bytes(set(range(256)).difference(b'[{]}"'))


def encode(value: object) -> bytes:
    """UTF-8 JSON with sorted keys and no spaces, so that equal values have equal hashes."""
    return msgspec.json.encode(value, order="sorted")


def check_depth(data: bytes) -> None:
    """Raises ValueError for JSON that is nested too deeply.

    Python's own limit is no guard: importing web3 or eth-account raises it until the stack overflows.
    """
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_STEPS, _OTHER_BYTES)
    outside_strings = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    if max(accumulate(array("b", outside_strings)), default=0) > DEEPEST:
        raise ValueError(f"it is nested more than {DEEPEST} deep")


def parse(data: bytes, kind: type[T]) -> T:
    """For JSON from anyone. Raises ValueError."""
    check_depth(data)
    return msgspec.json.decode(data, type=kind)


def decode(data: bytes, kind: type[T], what: str) -> T:
    try:
        return parse(data, kind)
    except ValueError as error:
        raise InputError(
            "damaged",
            f"{what} is damaged or is not of this kind ({error}). Get a new copy.",
            f"{what}已损坏或类型不符（{error}）。请重新获取。",
        ) from None
