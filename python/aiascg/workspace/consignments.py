"""The outbox of evidence that was signed under a mandate."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace
from sqlalchemy import Connection, delete, func, select

from aiascg.model import codec
from aiascg.model.evm import Hex
from aiascg.sealing.contract import Venue
from aiascg.sealing.mandate import Consignment
from aiascg.workspace.batches import chunks
from aiascg.workspace.store import insert_missing
from aiascg.workspace.tables.agreements import consignments
from aiascg.workspace.venues import venue_key


def add(db: Connection, venue: Venue, items: Sequence[Consignment]) -> None:
    """Each set of signers has its own row, so that two attesters who write at once lose nothing."""
    last = db.scalar(select(func.max(consignments.c.position))) or 0
    rows = [
        {
            "venue": venue_key(venue),
            "record": item.message.record_id(),
            "signers": " ".join(sorted(signature.signer for signature in item.signatures)),
            "position": position,
            "body": codec.encode(item),
        }
        for position, item in enumerate(items, last + 1)
    ]
    if rows:
        db.execute(insert_missing(db.dialect.name, consignments), rows)


def held(db: Connection, venue: Venue) -> dict[Hex, Consignment]:
    """By record, in the order in which they came, each with all its signatures."""
    c, found = consignments.c, dict[Hex, Consignment]()
    for record, body in db.execute(select(c.record, c.body).where(c.venue == venue_key(venue)).order_by(c.position)):
        item = codec.decode(body, Consignment, "The outbox")
        if record in found:
            merged = {signature.signer: signature for signature in (*found[record].signatures, *item.signatures)}
            item = replace(item, signatures=tuple(merged.values()))
        found[record] = item
    return found


def remove(db: Connection, venue: Venue, records: Collection[Hex]) -> None:
    for some in chunks(records):
        db.execute(
            delete(consignments).where(consignments.c.venue == venue_key(venue), consignments.c.record.in_(some))
        )
