"""Ethereum addresses."""

import re

from aiascg.model.errors import InputError
from aiascg.model.hashing import keccak

_ADDRESS = re.compile("0x[0-9a-fA-F]{40}")


def checksummed(raw: bytes) -> str:
    """The mixed-case spelling of EIP-55."""
    digits = raw.hex()
    cases = keccak(digits.encode()).hex()
    return "0x" + "".join(digit.upper() if case >= "8" else digit for digit, case in zip(digits, cases, strict=False))


def parse_address(text: str) -> str:
    """An address as a person typed it. Mixed case is a checksum, and must hold."""
    if _ADDRESS.fullmatch(text):
        address, digits = checksummed(bytes.fromhex(text[2:])), text[2:]
        if int(digits, 16) and (text == address or digits in (digits.lower(), digits.upper())):
            return address
    raise InputError(
        "bad-address",
        f"“{text[:12]}…” is not a valid address: it needs 0x, 40 hex digits and a right checksum. Copy it again.",
        f"“{text[:12]}…”不是有效地址：须为 0x 加 40 位十六进制数，且校验无误。请重新复制。",
    )
