"""Hashes, addresses and keys as the EVM has them, without the import time of a client library."""

from functools import lru_cache

from btclib_secp256k1 import keys, recovery

from aiascg.model import addresses
from aiascg.model.hashing import keccak as keccak

Hex = str  # 0x and lower-case digits
Address = str  # 0x and checksummed digits

ZERO_ADDRESS: Address = "0x" + "00" * 20
_HALF_ORDER = 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0


def to_hex(data: bytes) -> Hex:
    return "0x" + data.hex()


def from_hex(text: str, size: int | None = None) -> bytes:
    """Raises ValueError rather than pad, so that nothing is signed in another form than it was given."""
    data = bytes.fromhex(text.removeprefix("0x"))
    if size is not None and len(data) != size:
        raise ValueError(f"{text} is not {size} bytes long")
    return data


checksummed = lru_cache(maxsize=4096)(addresses.checksummed)


def word(number: int) -> bytes:
    return number.to_bytes(32)


def address_word(address: Address) -> bytes:
    return bytes(12) + from_hex(address, 20)


def ascending(signers: tuple[Address, ...]) -> tuple[Address, ...]:
    """Each address once, in the order in which the registry takes a set of signers."""
    return tuple(checksummed(raw) for raw in sorted({from_hex(address, 20) for address in signers}))


def _address(public_key: bytes) -> Address:
    return checksummed(keccak(public_key[1:])[12:])


@lru_cache(maxsize=16)
def address_of(key: bytes) -> Address:
    """Raises ValueError for bytes that are no private key."""
    return _address(keys.pubkey_from_prvkey(key, compressed=False))


def sign_digest(digest: bytes, key: bytes) -> bytes:
    compact, parity = recovery.sign(digest, key)
    return compact + bytes([parity + 27])


def recover(digest: bytes, signature: bytes) -> Address | None:
    """The key that signed, by the registry's own rule: 65 bytes, a low s, and v of 27 or 28."""
    if len(signature) != 65 or signature[64] not in (27, 28) or int.from_bytes(signature[32:64]) > _HALF_ORDER:
        return None
    try:
        return _address(recovery.recover(digest, signature[:64], signature[64] - 27, compressed=False))
    except ValueError:
        return None
