"""Keys that follow from a contract's secret, and the padded, deterministic encryption that they drive."""

import hmac
from functools import lru_cache
from typing import Literal

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

CIPHER_FORMAT = 1
SECRET_BYTES = 32

Purpose = Literal["contract", "payload", "attachment"]

_OVERHEAD = 1 + 16  # the format's byte and the synthetic IV
_END = b"\x80"
_SMALLEST_PAYLOAD = 128
_SMALLEST_FILE = 4096


def _derive(key: bytes, label: str) -> bytes:
    return hmac.digest(key, f"aiascg/{CIPHER_FORMAT}/{label}".encode(), "sha256")


def gate_salt(secret: bytes, number: int) -> bytes:
    return _derive(secret, f"salt/{number}")[:16]


def gate_key(secret: bytes, number: int) -> bytes:
    """Opens the payloads and attachments of one gate, and tells nothing of the secret or of other gates."""
    return _derive(secret, f"gate/{number}")


@lru_cache(maxsize=64)
def _cipher(key: bytes, purpose: Purpose) -> AESSIV:
    return AESSIV(_derive(key, f"{purpose}/mac") + _derive(key, f"{purpose}/encryption"))


def padded_size(size: int, purpose: Purpose) -> int:
    """Payloads grow by doubling. Files grow by an eighth at most, since they can be large."""
    if purpose == "payload":
        return max(_SMALLEST_PAYLOAD, 1 << (size - 1).bit_length())
    step = max(_SMALLEST_FILE, 1 << max(size.bit_length() - 4, 0))
    return -(-size // step) * step


def encrypt(key: bytes, purpose: Purpose, plain: bytes) -> bytes:
    """Equal input gives equal output, so that retries and independent attesters sign the same bytes."""
    size = padded_size(len(plain) + len(_END) + _OVERHEAD, purpose) - _OVERHEAD
    return bytes([CIPHER_FORMAT]) + _cipher(key, purpose).encrypt((plain + _END).ljust(size, b"\0"), None)


def decrypt(key: bytes, purpose: Purpose, data: bytes) -> bytes | None:
    """None if `data` was not made with this key for this purpose."""
    if len(data) <= _OVERHEAD or data[0] != CIPHER_FORMAT:
        return None
    try:
        padded = _cipher(key, purpose).decrypt(data[1:], None).rstrip(b"\0")
    except InvalidTag:
        return None
    return padded[: -len(_END)] if padded.endswith(_END) else None
