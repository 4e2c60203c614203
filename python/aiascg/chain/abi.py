"""Calldata. eth_abi takes half a second to import, so what a status needs is made of plain words."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from aiascg.chain.artifacts import artifact
from aiascg.model.evm import keccak


@cache
def selector(signature: str) -> bytes:
    return keccak(signature.encode())[:4]


def words_call(signature: str, *words: bytes) -> bytes:
    return selector(signature) + b"".join(words)


def numbers(data: bytes) -> list[int]:
    return [int.from_bytes(data[start : start + 32]) for start in range(0, len(data) - 31, 32)]


def _type(parameter: dict[str, Any]) -> str:
    kind: str = parameter["type"]
    return kind.replace("tuple", f"({','.join(map(_type, parameter.get('components', ())))})")


@cache
def signatures(kind: str) -> dict[str, list[str]]:
    """The argument types of each of the registry's functions, or of its errors."""
    return {item["name"]: list(map(_type, item["inputs"])) for item in artifact().abi if item["type"] == kind}


def encode(name: str, types: Sequence[str], values: Sequence[Any]) -> bytes:
    from eth_abi.abi import encode as encode_values

    return selector(f"{name}({','.join(types)})") + encode_values(types, values)


def registry_call(name: str, *values: Any) -> bytes:
    return encode(name, signatures("function")[name], values)
