"""Claims and attachments as they travel: encrypted under a gate's key."""

import hashlib
from datetime import timedelta
from decimal import Context, Decimal
from typing import Annotated, Any, Literal

import msgspec
from msgspec import field
from msgspec.structs import asdict, replace

from aiascg.model import codec
from aiascg.model.calendars import EPOCH, seconds
from aiascg.model.errors import InputError
from aiascg.model.evidence import Attachment, Claim, ClaimKind
from aiascg.model.evm import from_hex, to_hex
from aiascg.model.expressions import Money, Number, Percent, Quantity
from aiascg.sealing import cipher
from aiascg.sealing.contract import Meaning

MAX_PAYLOAD_BYTES = 16_384

_Instant = Annotated[int, msgspec.Meta(ge=-(2**32), le=2**37)]
_Digits = Annotated[str, msgspec.Meta(pattern=r"^-?[0-9]{1,60}(\.[0-9]{1,60})?\Z")]
_Value = tuple[Literal["Money", "Quantity", "Number", "Percent"], _Digits, str]
_RecordId = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]


class _Wire(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A claim spelt tersely, so that most fit the smallest payload: that saves gas, and hides which kind it is."""

    subject: str = field(default="", name="s")
    kind: ClaimKind = field(default="attest", name="k")
    member: str = field(default="", name="m")
    reference: str = field(default="", name="r")
    at: _Instant | None = field(default=None, name="a")
    until: _Instant | None = field(default=None, name="u")
    value: _Value | None = field(default=None, name="v")
    target: _RecordId | None = field(default=None, name="t")
    upheld: bool = field(default=True, name="h")
    attachments: tuple[tuple[str, str, str], ...] = field(default=(), name="f")
    note: str = field(default="", name="n")
    party: str = field(default="", name="p")


_WIRE = msgspec.json.Decoder(_Wire)  # it takes no unknown field, and so never goes deep


def _to_wire(claim: Claim) -> _Wire:
    """One spelling of each time and number, so that attesters who agree make the same bytes."""
    fields: dict[str, Any] = asdict(claim) | {
        "at": claim.at and seconds(claim.at),
        "until": claim.until and seconds(claim.until),
        "target": claim.target and from_hex(claim.target, 32),
        "attachments": tuple(sorted({(file.sha256, file.cid, file.name) for file in claim.attachments})),
    }
    if value := claim.value:
        unit = value.currency if isinstance(value, Money) else value.unit if isinstance(value, Quantity) else ""
        fields["value"] = (type(value).__name__, f"{value.value.normalize(Context(99)):f}", unit)
    return _Wire(**fields)


def _from_wire(wire: _Wire) -> Claim:
    fields: dict[str, Any] = asdict(wire) | {
        "at": None if wire.at is None else EPOCH + timedelta(seconds=wire.at),
        "until": None if wire.until is None else EPOCH + timedelta(seconds=wire.until),
        "target": wire.target and to_hex(wire.target),
        "attachments": tuple(Attachment(name, cid, sha256) for sha256, cid, name in wire.attachments),
    }
    if wire.value:
        kind, number, unit = wire.value[0], Decimal(wire.value[1]), wire.value[2]
        measures = {"Money": Money(number, unit), "Quantity": Quantity(number, unit)}
        fields["value"] = measures.get(kind) or (Number if kind == "Number" else Percent)(number)
    return Claim(**fields)


def canonical(claim: Claim) -> Claim:
    """The claim as it will be read from the chain."""
    return _from_wire(_to_wire(claim))


def encrypt_claim(key: bytes, subject: str, claim: Claim) -> bytes:
    """`subject` is the gate's own, if it has one. The payload leaves it out, so that its length does not tell."""
    wire = _to_wire(replace(claim, subject="") if claim.subject == subject else claim)
    payload = cipher.encrypt(key, "payload", codec.encode(wire))
    if len(payload) > MAX_PAYLOAD_BYTES:
        raise InputError(
            "evidence-too-long",
            f"The evidence is over {MAX_PAYLOAD_BYTES:,} bytes. Put a long note in a file, or many files in one.",
            f"证据超过 {MAX_PAYLOAD_BYTES:,} 字节。请将较长的说明放入文件，或将多个文件合并。",
        )
    return payload


def decrypt_claim(key: bytes, subject: str, payload: bytes) -> Claim | None:
    """None for anything that is not a well-formed claim: the chain records whatever an attester signs."""
    if (plain := cipher.decrypt(key, "payload", payload)) is None:
        return None
    try:
        wire = _WIRE.decode(plain)
    except ValueError:
        return None
    wire.subject = wire.subject or subject
    return _from_wire(wire)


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
