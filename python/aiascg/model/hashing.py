"""Ethereum's hash."""

from Crypto.Hash import keccak as _keccak


def keccak(data: bytes) -> bytes:
    return _keccak.new(data=data, digest_bits=256).digest()
