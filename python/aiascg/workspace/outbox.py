"""Messages and their signatures. One that is signed stays open until the chain holds it for good."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, delete, func, or_, select, update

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


def _query(condition: ColumnElement[bool]) -> Executable:
    m, s = messages.c, signatures.c
    joined = messages.outerjoin(signatures, (s.name == m.name) & (s.message == m.id))
    chosen = select(m.id, m.body, m.state, s.signer, s.data, s.deadline).select_from(joined)
    return chosen.where(m.name == bindparam("name"), condition).order_by(m.position, m.id, s.signer)


_ONE = _query(messages.c.id == bindparam("id"))
_OPEN = _query(or_(*(messages.c.state == state for state in OPEN)))


def _items(rows: Iterable[Any]) -> Iterator[Item]:
    for (_, body, state), own in groupby(rows, itemgetter(0, 1, 2)):
        held = tuple(Signature(row.signer, row.data, row.deadline) for row in own if row.signer)
        yield Item(Signed(_message(body), held), state)


def _message(body: bytes) -> Message:
    return codec.decode(b'{"message":%s}' % body, Signed, "The outbox").message


def item(db: Connection, name: str, id_: Hex) -> Item | None:
    return next(_items(db.execute(_ONE, {"name": name, "id": id_}).all()), None)


def open_items(db: Connection, name: str) -> list[Item]:
    """In the order in which they came. What nobody has signed is left out."""
    return [found for found in _items(db.execute(_OPEN, {"name": name})) if found.signed.signatures]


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
