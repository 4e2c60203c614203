"""Who takes part in a contract, and for which side."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from aiascg.model.draft import Draft
from aiascg.model.errors import ConflictError, NotFoundError
from aiascg.model.terms import Party, Terms
from aiascg.model.text import Text
from aiascg.sealing.sealer import wording
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.people import DeniedError, User, moment, now
from aiascg.workspace import drafts, members, negotiation, serving
from aiascg.workspace.members import Member
from aiascg.workspace.members import Role as Role


@dataclass(frozen=True, slots=True)
class Seat:
    """A user's place at one contract."""

    user: User
    contract: str
    role: Role
    party: str | None

    def own_party(self) -> str:
        if self.party is None:
            raise ConflictError("no-seat", "Say first which party you act for.", "请先说明您代表哪一方当事人。")
        return self.party


@dataclass(frozen=True, slots=True)
class MemberView:
    id: str
    name: str
    role: Role
    party: str | None
    party_name: Text | None
    me: bool
    removable: bool
    joined: datetime


def claim_local_contracts(workspace: Workspace, user: User) -> None:
    """What was made on the command line is the owner's."""
    if not user.owner:
        return
    with workspace.store.read() as db:
        names = members.unclaimed(db)
    if names:
        with workspace.store.write() as db:
            for name in names:
                members.open_matter(db, name, user.id, "", now())


def seat_at(workspace: Workspace, user: User, contract: str) -> Seat:
    """Someone else's contract is refused in the same words as one that does not exist."""
    for _ in range(1 + user.owner):
        with workspace.store.read() as db:
            if found := members.member(db, contract, user.id):
                return Seat(user, contract, found.role, found.party)
        claim_local_contracts(workspace, user)
    raise not_mine()


def seats_of(workspace: Workspace, user: User) -> dict[str, str]:
    """The user's party, or else their role, by contract."""
    claim_local_contracts(workspace, user)
    with workspace.store.read() as db:
        return {place.contract: place.party or place.role for place in serving.places(db, user.id)}


def not_mine() -> NotFoundError:
    return NotFoundError(
        "no-such-agreement",
        "You have no agreement at this address. Check it, or ask one of its parties to invite you.",
        "您名下没有该地址的合同。请核对地址，或请合同当事人邀请您。",
    )


def hold(db: Connection, seat: Seat) -> None:
    """Locks the contract for this transaction, and refuses a seat that was lost since the request began."""
    members.touch(db, seat.contract, now())
    found = members.member(db, seat.contract, seat.user.id)
    if found is None or found.party != seat.party:
        raise not_mine()


@contextmanager
def changing(workspace: Workspace, seat: Seat) -> Iterator[Connection]:
    with workspace.store.write() as db:
        hold(db, seat)
        yield db


def title_of(db: Connection, contract: str, draft: Draft) -> str:
    return members.title(db, contract) or draft.analysis.title_zone.title or contract


def party_in(terms: Terms, id_: str) -> Party:
    if found := [party for party in terms.of_type(Party) if party.name == id_]:
        return found[0]
    known = ", ".join(party.name for party in terms.of_type(Party))
    raise NotFoundError(
        "no-such-party",
        f"The contract has no party with the id “{id_}”. It has: {known or 'none'}.",
        f"合同中没有编号为“{id_}”的当事人。现有：{known or '无'}。",
    )


def name_of(terms: Terms, party: str | None) -> Text | None:
    return wording(terms, party) if party else None


def seat_taken(name: Text) -> ConflictError:
    return ConflictError(
        "seat-taken",
        f"Someone acts for {name.en} already. Only they can invite others to that side.",
        f"已有人代表{name.zh}。只有该方才能邀请他人加入该方。",
    )


def take_seat(workspace: Workspace, seat: Seat, party: str) -> Seat:
    """Whoever brought the contract says which side they are. A slip can be undone until they set a key or invite."""
    if party == seat.party:
        return seat
    with changing(workspace, seat) as db:
        terms = drafts.latest(db, seat.contract).draft.terms
        everyone = [member for member, _ in members.of_contract(db, seat.contract)]
        chosen, me = party_in(terms, party), next(each for each in everyone if each.user_id == seat.user.id)
        if chosen.third:
            raise ConflictError(
                "not-a-signatory",
                "That is a third party. Choose a party that signs the contract, and invite the third party.",
                "该方是第三方。请选择签署合同的一方，再邀请第三方加入。",
            )
        if seat.party and (me.bound or me.sponsor or len(everyone) > 1):
            raise ConflictError(
                "seat-fixed",
                "Your side can no longer be changed, because it has a key or others have joined.",
                "贵方已设置密钥或已有他人加入，不能再更改所代表的一方。",
            )
        if any(each.party == party for each in everyone):
            raise seat_taken(wording(terms, party))
        negotiation.hand_over_dismissals(db, seat.contract, seat.party or seat.user.id, party)
        if seat.party:
            members.vacate(db, seat.contract, seat.party)
            members.revoke_invitations(db, seat.contract, inviter=seat.user.id)
        members.change(db, seat.contract, seat.user.id, party=party)
    return Seat(seat.user, seat.contract, seat.role, party)


def _may_remove(seat: Seat, other: Member, everyone: list[Member]) -> bool:
    """One's colleagues, and one's own guests until their side has set a key or signed. No side leaves empty."""
    if seat.role != "party" or seat.party is None:
        return False
    if other.party == seat.party:
        return sum(each.party == seat.party for each in everyone) > 1
    return other.sponsor == seat.party and not other.bound


def list_members(workspace: Workspace, seat: Seat) -> list[MemberView]:
    with workspace.store.read() as db:
        terms, found = drafts.latest(db, seat.contract).draft.terms, members.of_contract(db, seat.contract)
    everyone = [member for member, _ in found]
    return [
        MemberView(
            member.user_id,
            name,
            member.role,
            member.party,
            name_of(terms, member.party),
            member.user_id == seat.user.id,
            _may_remove(seat, member, everyone),
            moment(member.joined),
        )
        for member, name in found
    ]


def remove_member(workspace: Workspace, seat: Seat, user_id: str) -> None:
    with changing(workspace, seat) as db:
        everyone = [member for member, _ in members.of_contract(db, seat.contract)]
        other = next((each for each in everyone if each.user_id == user_id), None)
        if other is None:
            raise NotFoundError("no-such-member", "Nobody with this id takes part.", "没有该编号的参与人。")
        if not _may_remove(seat, other, everyone):
            raise DeniedError(
                "not-removable",
                "You can remove a colleague, or someone whom your side invited until their side sets a key or signs. "
                "The last person of a side stays.",
                "您只能移除本方同事，或在对方设置密钥、签署之前移除本方邀请的人。每一方须至少保留一人。",
            )
        gone = [other]
        for each in gone:
            members.remove(db, seat.contract, each.user_id)
            if each.party and each.party != seat.party:
                # A stranger who got hold of the link must not stay on through those whom they invited.
                guests = (guest for guest in everyone if guest.sponsor == each.party and guest.party != seat.party)
                gone += [guest for guest in guests if guest not in gone and not guest.bound]
                members.vacate(db, seat.contract, each.party)
