"""Messages and their signatures. One that is signed stays open until the chain holds it for good."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from aiascg.model import codec
from aiascg.model.evm import Address, Hex
from aiascg.model.typed_data import Agreement, Amendment, Signature
from aiascg.sealing.messages import Message, Signed, message_id
from aiascg.workspace.store import insert_missing
from aiascg.workspace.tables.agreements import messages, signatures, signing_requests

# A contract or an amendment is sent only once it is `queued`. Anything else goes as soon as it has its signatures.
State = Literal["signing", "queued", "final", "refused"]
OPEN: tuple[State, ...] = ("signing", "queued")


@dataclass(frozen=True, slots=True)
class Item:
    signed: Signed
    state: State


@dataclass(frozen=True, slots=True)
class Asked:
    """A signature that a wallet was asked for."""

    digest: Hex
    message: Hex
    signer: Address
    deadline: int


def add(db: Connection, name: str, message: Message) -> Hex:
    last = db.scalar(select(func.max(messages.c.position)).where(messages.c.name == name)) or 0
    contract = message.contract_hash if isinstance(message, Agreement | Amendment) else None
    row = {"name": name, "id": message_id(message), "position": last + 1, "contract": contract, "state": "signing"}
    db.execute(insert_missing(db.dialect.name, messages).values(**row, body=codec.encode(message)))
    return message_id(message)


def add_signature(db: Connection, name: str, id_: Hex, signature: Signature) -> None:
    """Of one signer's signatures, the one that lasts longest is kept."""
    s = signatures.c
    same = (s.name == name, s.message == id_, s.signer == signature.signer)
    db.execute(delete(signatures).where(*same, s.deadline <= signature.deadline))
    row = {"name": name, "message": id_, "signer": signature.signer, "deadline": signature.deadline}
    db.execute(insert_missing(db.dialect.name, signatures).values(**row, data=signature.data))


def _items(db: Connection, name: str, condition: ColumnElement[bool]) -> list[Item]:
    m, s = messages.c, signatures.c
    held = defaultdict(list)
    query = select(signatures).where(s.name == name, m.name == name, s.message == m.id, condition).order_by(s.signer)
    for row in db.execute(query):
        held[row.message].append(Signature(row.signer, row.data, row.deadline))
    rows = db.execute(select(messages).where(m.name == name, condition).order_by(m.position))
    return [Item(Signed(_message(row.body), tuple(held[row.id])), row.state) for row in rows]


def _message(body: bytes) -> Message:
    return codec.decode(b'{"message":%s}' % body, Signed, "The outbox").message


def item(db: Connection, name: str, id_: Hex) -> Item | None:
    return next(iter(_items(db, name, messages.c.id == id_)), None)


def open_items(db: Connection, name: str) -> list[Item]:
    """In the order in which they came. What nobody has signed is left out."""
    return [found for found in _items(db, name, messages.c.state.in_(OPEN)) if found.signed.signatures]


def names_with_queued(db: Connection) -> list[str]:
    return list(db.scalars(select(messages.c.name).where(messages.c.state == "queued").distinct()))


def mark(db: Connection, name: str, ids: Collection[Hex], state: State) -> None:
    if ids:
        db.execute(update(messages).where(messages.c.name == name, messages.c.id.in_(ids)).values(state=state))


def reopen(db: Connection, name: str, id_: Hex) -> None:
    """Signing again tries again what the chain refused, or held and lost."""
    closed = messages.c.state.not_in(OPEN)
    db.execute(update(messages).where(messages.c.name == name, messages.c.id == id_, closed).values(state="signing"))


def ask(db: Connection, name: str, asked: Asked) -> None:
    row = {"digest": asked.digest, "message": asked.message, "signer": asked.signer, "deadline": asked.deadline}
    db.execute(insert_missing(db.dialect.name, signing_requests).values(name=name, **row))


def asked(db: Connection, name: str, *, digest: Hex | None = None, signers: Iterable[Address] = ()) -> list[Asked]:
    """By its digest or its signer, the latest first."""
    r, m = signing_requests.c, messages.c
    which = r.digest == digest if digest else r.signer.in_(list(signers))
    query = select(r.digest, r.message, r.signer, r.deadline).where(r.name == name, m.name == name, m.id == r.message)
    return [Asked(*row) for row in db.execute(query.where(which).order_by(m.position.desc(), r.deadline.desc()))]
