"""Each contract's secret, venue and sealed versions."""

import zlib
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, select, update

from aiascg.model import codec
from aiascg.model.evm import Hex
from aiascg.model.history import Entry
from aiascg.sealing.contract import Contract, Venue, addresses_of
from aiascg.sealing.sealer import fingerprint
from aiascg.workspace import drafts
from aiascg.workspace.store import insert_missing
from aiascg.workspace.tables.agreements import deals, deposits, messages, registries, sealed_contracts, signatures

_STORED = (sealed_contracts.c.data, sealed_contracts.c.hash, sealed_contracts.c.version)
# Every request asks these, and building one takes longer than running it.
_DEAL = select(deals).where(deals.c.name == bindparam("name"))
_CONTRACT = select(*_STORED).where(
    sealed_contracts.c.name == bindparam("name"), sealed_contracts.c.hash == bindparam("hash")
)


@dataclass(frozen=True, slots=True)
class Deal:
    """`copy` is the history as another workspace last sent it, if that one holds the embedded chain."""

    name: str
    secret: bytes = field(repr=False)
    venue: Venue
    node: str | None = field(default=None, repr=False)
    agreement: Hex | None = None
    copy: tuple[Entry, ...] | None = None
    round: int = 0
    exchanged: str = ""


def _deal(row: Row[Any]) -> Deal:
    copy = row.copy and codec.decode(row.copy, tuple[Entry, ...], row.name)
    venue = codec.decode(row.venue, Venue, row.name)
    return Deal(row.name, row.secret, venue, row.node, row.agreement, copy, row.round, row.exchanged)


def deal(db: Connection, name: str) -> Deal | None:
    row = db.execute(_DEAL, {"name": name}).first()
    return _deal(row) if row else None


def deal_with_secret(db: Connection, secret: bytes) -> Deal | None:
    row = db.execute(select(deals).where(deals.c.secret == secret)).first()
    return _deal(row) if row else None


def published(db: Connection) -> list[Deal]:
    """Those that this workspace has seen published."""
    return [
        _deal(row) for row in db.execute(select(deals).where(deals.c.agreement.is_not(None)).order_by(deals.c.name))
    ]


def is_published(db: Connection, name: str) -> bool:
    row = db.execute(_DEAL, {"name": name}).first()
    return bool(row and row.agreement)


def keep_deal(db: Connection, new: Deal) -> None:
    """Stores its secret, and its venue until it is published."""
    row = {"name": new.name, "secret": new.secret, "venue": codec.encode(new.venue), "node": new.node}
    db.execute(insert_missing(db.dialect.name, deals).values(**row, round=0, exchanged=""))
    kept = deal(db, new.name)
    if kept is None or kept.secret != new.secret:
        raise drafts.stale_revision(new.name)
    if kept.agreement is None:
        change_deal(db, new.name, venue=new.venue, node=new.node)


def change_deal(db: Connection, name: str, **changes: Any) -> None:
    values = {key: codec.encode(value) if key in ("venue", "copy") else value for key, value in changes.items()}
    db.execute(update(deals).where(deals.c.name == name).values(values))


@lru_cache(maxsize=1024)
def _decoded(data: bytes, hash_: Hex, version: Hex) -> Contract:
    return Contract.stored(zlib.decompress(data), hash_, version)


def add_contract(db: Connection, name: str, contract: Contract) -> None:
    row = {
        "name": name,
        "hash": contract.hash,
        "version": contract.version.hash(),
        "previous": contract.sealed.previous,
        "venue": codec.encode(contract.venue),
        "fingerprint": fingerprint(contract.sealed.prose.document(), contract.terms),
        "data": zlib.compress(contract.data, 1),
    }
    db.execute(insert_missing(db.dialect.name, sealed_contracts).values(row))


def contract(db: Connection, name: str, hash_: Hex) -> Contract | None:
    row = db.execute(_CONTRACT, {"name": name, "hash": hash_}).first()
    return _decoded(*row) if row else None


def sealing_of(db: Connection, name: str, fingerprint_: str, venue: Venue, previous: Hex | None) -> Contract | None:
    """A draft keeps the bytes that it was first sealed in, so that an upgrade between two signatures voids neither."""
    c = sealed_contracts.c
    same = (c.name == name, c.fingerprint == fingerprint_, c.venue == codec.encode(venue), c.previous == previous)
    row = db.execute(select(*_STORED).where(*same).order_by(c.hash)).first()
    return _decoded(*row) if row else None


def possible_ids(db: Connection, found: Deal) -> list[Hex]:
    """The id that each sealed revision would have. Another party may have published any that all signed."""
    c = sealed_contracts.c
    first = (c.name == found.name, c.previous.is_(None), c.venue == codec.encode(found.venue))
    return list(db.scalars(select(c.version).where(*first).order_by(c.version)))


def signers(db: Connection, name: str) -> list[str]:
    """The parties that have signed the latest revision, if it is not yet on the chain."""
    if (found := deal(db, name)) is None:
        return []
    draft, c, m, s = drafts.latest(db, name).draft, sealed_contracts.c, messages.c, signatures.c
    same = (c.fingerprint == fingerprint(draft.analysis.document, draft.terms), c.venue == codec.encode(found.venue))
    joined = (m.name == c.name, m.contract == c.hash, s.name == m.name, s.message == m.id)
    signed = set(db.scalars(select(s.signer).where(c.name == name, m.state == "signing", *same, *joined)))
    return [party for party, address in addresses_of(draft.terms).items() if address in signed]


def deposited_before(db: Connection, name: str, order: str) -> int | None:
    before = db.scalar(select(deposits.c.before).where(deposits.c.name == name, deposits.c.order == order))
    return None if before is None else int(before)


def note_deposit(db: Connection, name: str, order: str, before: int) -> None:
    db.execute(delete(deposits).where(deposits.c.name == name, deposits.c.order == order))
    db.execute(insert_missing(db.dialect.name, deposits).values(name=name, order=order, before=str(before)))


def registry_at(db: Connection, node: str) -> str | None:
    address: str | None = db.scalar(select(registries.c.address).where(registries.c.node == node))
    return address


def note_registry(db: Connection, node: str, address: str) -> None:
    db.execute(delete(registries).where(registries.c.node == node))
    db.execute(insert_missing(db.dialect.name, registries).values(node=node, address=address))
