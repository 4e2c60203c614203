"""The one JSON form of stored and signed values."""

from typing import TypeVar

import msgspec

from aiascg.model.errors import InputError

T = TypeVar("T")


def encode(value: object) -> bytes:
    """UTF-8 JSON with sorted keys and no spaces, so that equal values have equal hashes."""
    return msgspec.json.encode(value, order="sorted")


def decode(data: bytes, kind: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(
            "damaged",
            f"{what} is damaged or is not of this kind ({error}). Get a new copy.",
            f"{what}已损坏或类型不符（{error}）。请重新获取。",
        ) from None
