"""Ethereum's hash."""

import sys

# safe-pysha3 hashes a short text ten times as fast, and has wheels for Linux alone.
if sys.platform == "linux":
    from sha3 import keccak_256  # type: ignore[import-untyped]

    def keccak(data: bytes) -> bytes:
        digest: bytes = keccak_256(data).digest()
        return digest

else:
    from Crypto.Hash import keccak as _keccak

    def keccak(data: bytes) -> bytes:
        return _keccak.new(data=data, digest_bits=256).digest()
