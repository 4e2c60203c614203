"""Queries on who has a place at which contract, and on invitations."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from aiascg.workspace.store import insert_missing
from aiascg.workspace.tables.drafts import revisions
from aiascg.workspace.tables.negotiation import approvals, dismissals, matters
from aiascg.workspace.tables.people import invitations, members, users

Role = Literal["party", "third_party", "auditor"]


@dataclass(frozen=True, slots=True)
class Member:
    """`party` is None for an auditor, and for whoever brought the contract until they say which side they are."""

    contract: str
    user_id: str
    role: Role
    party: str | None
    sponsor: str | None
    bound: bool
    joined: int


@dataclass(frozen=True, slots=True)
class Invitation:
    id: str
    contract: str
    party: str | None
    label: str
    inviter: str
    sponsor: str
    state: Literal["open", "used", "revoked"]
    created: int
    expires: int


def open_matter(db: Connection, contract: str, user_id: str, title: str, now: int) -> None:
    """The user becomes its first member, unless it has had members before."""
    matter = insert_missing(db.dialect.name, matters).values(contract=contract, title=title, activity=0, updated=0)
    if db.scalar(matter.returning(matters.c.contract)):
        add(db, Member(contract, user_id, "party", None, None, False, now))


_UNCLAIMED = select(revisions.c.name).where(
    revisions.c.number == 1, ~select(matters.c.contract).where(matters.c.contract == revisions.c.name).exists()
)


def unclaimed(db: Connection) -> list[str]:
    """The contracts that were made on the command line since the last look."""
    return list(db.scalars(_UNCLAIMED))


def touch(db: Connection, contract: str, now: int) -> None:
    """Notes a change, and makes other writers to this contract wait until the transaction ends."""
    db.execute(
        update(matters).where(matters.c.contract == contract).values(activity=matters.c.activity + 1, updated=now)
    )


def title(db: Connection, contract: str) -> str:
    return db.scalar(select(matters.c.title).where(matters.c.contract == contract)) or ""


def add(db: Connection, new: Member) -> None:
    db.execute(insert(members).values(asdict(new)))


_MEMBER = select(members).where(members.c.contract == bindparam("contract"), members.c.user_id == bindparam("user"))


def member(db: Connection, contract: str, user_id: str) -> Member | None:
    row = db.execute(_MEMBER, {"contract": contract, "user": user_id}).first()
    return Member(*row) if row else None


def of_contract(db: Connection, contract: str) -> list[tuple[Member, str]]:
    """Each with the person's name."""
    query = select(members, users.c.name).join(users, users.c.id == members.c.user_id)
    rows = db.execute(query.where(members.c.contract == contract).order_by(members.c.joined, members.c.user_id))
    return [(Member(*row[:-1]), row.name) for row in rows]


def change(db: Connection, contract: str, user_id: str, **values: Any) -> None:
    db.execute(update(members).filter_by(contract=contract, user_id=user_id).values(values))


def bind(db: Connection, contract: str, party: str) -> None:
    db.execute(update(members).filter_by(contract=contract, party=party).values(bound=True))


def remove(db: Connection, contract: str, user_id: str) -> None:
    db.execute(delete(members).filter_by(contract=contract, user_id=user_id))
    revoke_invitations(db, contract, inviter=user_id)


def vacate(db: Connection, contract: str, party: str) -> None:
    """Whoever takes this side next starts with no decision made for them."""
    for table in (approvals, dismissals):
        db.execute(delete(table).filter_by(contract=contract, party=party))


def add_invitation(db: Connection, hash_: str, new: Invitation) -> None:
    db.execute(insert(invitations).values(hash=hash_, **asdict(new)))


def invitations_with(db: Connection, **values: str) -> list[Invitation]:
    query = select(*(invitations.c[field.name] for field in fields(Invitation))).filter_by(**values)
    return [Invitation(*row) for row in db.execute(query.order_by(invitations.c.created, invitations.c.id))]


def use_invitation(db: Connection, hash_: str) -> bool:
    return db.execute(update(invitations).filter_by(hash=hash_, state="open").values(state="used")).rowcount > 0


def revoke_invitations(db: Connection, contract: str, **values: str) -> None:
    db.execute(update(invitations).filter_by(contract=contract, state="open", **values).values(state="revoked"))
