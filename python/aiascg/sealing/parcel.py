"""The exchange file: a draft with all that the other side needs to read it, sign it and follow it."""

from typing import Annotated

import msgspec

from aiascg.model.draft import Draft
from aiascg.model.gates import Stored
from aiascg.model.history import Entry
from aiascg.sealing.contract import Secret, Venue, decode_format
from aiascg.sealing.messages import Signed

PARCEL_FORMAT = 1
MAX_PARCEL_BYTES = 2**30


class Parcel(Stored, frozen=True):
    """`versions` are the sealed contracts that have been in force, and `proposal` is the draft sealed, if it differs.

    `history` is given only for an embedded chain, which the other side cannot reach. `content` is by CID.
    """

    format: int
    name: str
    draft: Draft
    secret: Secret
    venue: Venue
    round: Annotated[int, msgspec.Meta(ge=0, le=10**9)]
    versions: tuple[bytes, ...] = ()
    proposal: bytes | None = None
    signed: tuple[Signed, ...] = ()
    history: tuple[Entry, ...] = ()
    content: dict[str, bytes] = msgspec.field(default_factory=dict)

    def __repr__(self) -> str:
        return f"Parcel({self.name})"  # the secret must not reach a log

    @classmethod
    def decode(cls, data: bytes, what: str) -> "Parcel":
        data = data.removeprefix(b"\xef\xbb\xbf")  # which Windows editors add
        return decode_format(data, cls, PARCEL_FORMAT, what)
