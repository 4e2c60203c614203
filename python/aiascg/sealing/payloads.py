"""Claims and attachments as they travel: encrypted under a gate's key."""

import hashlib
from datetime import UTC, datetime
from decimal import Context, Decimal

import msgspec
from msgspec.structs import replace

from aiascg.model import codec
from aiascg.model.calendars import YEARS
from aiascg.model.errors import InputError
from aiascg.model.evidence import Attachment, Claim
from aiascg.sealing import cipher
from aiascg.sealing.contract import Meaning

MAX_PAYLOAD_BYTES = 16_384
_MAX_DIGITS = 60
_CLAIMS = msgspec.json.Decoder(Claim)


def _instant(moment: datetime | None) -> datetime | None:
    return moment and moment.astimezone(UTC).replace(microsecond=0)


def canonical(claim: Claim) -> Claim:
    """One spelling of each time and number, so that attesters who agree make the same bytes."""
    value = claim.value and replace(claim.value, value=Decimal(f"{claim.value.value.normalize(Context(99)):f}"))
    attachments = tuple(sorted(set(claim.attachments), key=lambda file: (file.sha256, file.name)))
    return replace(claim, at=_instant(claim.at), until=_instant(claim.until), value=value, attachments=attachments)


def encrypt_claim(key: bytes, subject: str, claim: Claim) -> bytes:
    """`subject` is the gate's own, if it has one. The payload leaves it out, so that its length does not tell."""
    plain = canonical(replace(claim, subject="") if claim.subject == subject else claim)
    payload = cipher.encrypt(key, "payload", codec.encode(plain))
    if len(payload) > MAX_PAYLOAD_BYTES:
        raise InputError(
            "evidence-too-long",
            f"The evidence is longer than {MAX_PAYLOAD_BYTES:,} bytes. Put a long note in a file, or many files "
            "in one.",
            f"证据超过 {MAX_PAYLOAD_BYTES:,} 字节。请将较长的说明放入文件，或将多个文件合并。",
        )
    return payload


def decrypt_claim(key: bytes, subject: str, payload: bytes) -> Claim | None:
    """None for anything that is not a well-formed claim: the chain records whatever an attester signs."""
    if (plain := cipher.decrypt(key, "payload", payload)) is None:
        return None
    try:
        claim = _CLAIMS.decode(plain)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    if any(moment and (moment.tzinfo is None or moment.year not in YEARS) for moment in (claim.at, claim.until)):
        return None
    if claim.value and not _is_sane(claim.value.value):
        return None
    return claim if claim.subject else replace(claim, subject=subject)


def _is_sane(number: Decimal) -> bool:
    _, digits, exponent = number.as_tuple()
    return isinstance(exponent, int) and len(digits) <= _MAX_DIGITS and abs(exponent) <= _MAX_DIGITS


def read_claim(key: bytes, meaning: Meaning, payload: bytes) -> Claim | None:
    """A claim counts only on a gate that is meant for it."""
    claim = decrypt_claim(key, meaning.subject, payload)
    return claim if claim and meaning.carries(claim) else None


def encrypt_attachment(key: bytes, data: bytes) -> bytes:
    return cipher.encrypt(key, "attachment", data)


def decrypt_attachment(key: bytes, attachment: Attachment, encrypted: bytes) -> bytes:
    data = cipher.decrypt(key, "attachment", encrypted)
    if data is None or hashlib.sha256(data).hexdigest() != attachment.sha256:
        raise InputError(
            "wrong-attachment",
            f"What is stored as “{attachment.name}” is not the file that the evidence names. Ask its attester for it.",
            f"所存的“{attachment.name}”与证据所载文件不符。请向证明人索取。",
        )
    return data
