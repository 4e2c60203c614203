"""Links that give one person a seat at one contract."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from aiascg.model.errors import ConflictError, InputError, NotFoundError
from aiascg.model.terms import Party, Terms
from aiascg.model.text import Lang, Text
from aiascg.sealing.sealer import wording
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import people, seats
from aiascg.workflow.hosted.people import Issued, User, hash_of, moment, now
from aiascg.workflow.hosted.seats import Role, Seat
from aiascg.workspace import drafts, members
from aiascg.workspace import people as stored
from aiascg.workspace.members import Invitation, Member

VALID_DAYS = 7


@dataclass(frozen=True, slots=True)
class InvitationView:
    id: str
    role: Role
    party: str | None
    party_name: Text | None
    label: str
    state: Literal["open", "used", "revoked", "expired"]
    created: datetime
    expires: datetime


@dataclass(frozen=True, slots=True)
class Invited:
    invitation: InvitationView
    token: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Preview:
    title: str
    role: Role
    party: Text | None
    invited_by: str
    invited_by_party: Text
    expires: datetime


@dataclass(frozen=True, slots=True)
class Joined:
    """A newcomer gets a `session`."""

    contract: str
    user: User
    session: Issued | None


def _role(terms: Terms, party: str | None) -> Role:
    is_third = any(each.third for each in terms.of_type(Party) if each.name == party)
    return "auditor" if party is None else "third_party" if is_third else "party"


def _view(terms: Terms, found: Invitation) -> InvitationView:
    return InvitationView(
        found.id,
        _role(terms, found.party),
        found.party,
        seats.name_of(terms, found.party),
        found.label,
        "expired" if found.state == "open" and found.expires <= now() else found.state,
        moment(found.created),
        moment(found.expires),
    )


def _check_room(db: Connection, terms: Terms, invitation: Invitation) -> None:
    """Once a side is taken, it alone invites to itself. Otherwise its opponent could walk in and set its key."""
    if (party := invitation.party) is None:
        return
    seats.party_in(terms, party)
    taken = any(member.party == party for member, _ in members.of_contract(db, invitation.contract))
    if taken and party != invitation.sponsor:
        raise seats.seat_taken(wording(terms, party))


def invite(workspace: Workspace, seat: Seat, party: str | None, label: str = "", days: int = VALID_DAYS) -> Invited:
    """`party` is the other side, a third party, one's own side for a colleague, or None for an auditor."""
    secret, sponsor, expires = people.new_secret(), seat.own_party(), now() + days * people.DAY
    new = Invitation(people.new_id(), seat.contract, party, label, seat.user.id, sponsor, "open", now(), expires)
    with seats.changing(workspace, seat) as db:
        terms = drafts.latest(db, seat.contract).draft.terms
        _check_room(db, terms, new)
        members.add_invitation(db, hash_of(secret), new)
    return Invited(_view(terms, new), secret)


def list_invitations(workspace: Workspace, seat: Seat) -> list[InvitationView]:
    """Those of one's own side."""
    with workspace.store.read() as db:
        terms = drafts.latest(db, seat.contract).draft.terms
        found = members.invitations_with(db, contract=seat.contract, sponsor=seat.party or "")
    return [_view(terms, each) for each in found]


def revoke(workspace: Workspace, seat: Seat, id_: str) -> None:
    with seats.changing(workspace, seat) as db:
        found = members.invitations_with(db, contract=seat.contract, sponsor=seat.own_party(), id=id_)
        if not found:
            raise NotFoundError("no-such-invitation", "Your side sent no such invitation.", "贵方未发出该邀请。")
        if found[0].state == "used":
            raise ConflictError(
                "invitation-used",
                "This invitation has been accepted. Remove the person instead.",
                "该邀请已被接受。请改为移除该参与人。",
            )
        members.revoke_invitations(db, seat.contract, id=id_)


def _open(db: Connection, token: str) -> Invitation:
    found = members.invitations_with(db, hash=hash_of(token), state="open")
    if not found or found[0].expires <= now():
        raise _spent()
    return found[0]


def _spent() -> NotFoundError:
    return NotFoundError(
        "bad-invitation",
        "This invitation has been used, withdrawn or has expired. Ask its sender for a new one.",
        "该邀请已使用、已撤回或已过期。请向发送人索取新的邀请。",
    )


def preview(workspace: Workspace, token: str) -> Preview:
    with workspace.store.read() as db:
        found = _open(db, token)
        draft, inviter = drafts.latest(db, found.contract).draft, stored.user(db, found.inviter)
        title = seats.title_of(db, found.contract, draft)
    view, side = _view(draft.terms, found), wording(draft.terms, found.sponsor)
    return Preview(title, view.role, view.party_name, inviter.name if inviter else "", side, view.expires)


def accept(workspace: Workspace, token: str, user: User | None, name: str = "", lang: Lang = "en") -> Joined:
    """With no `user`, it makes one of this name. A refusal leaves the invitation open."""
    with workspace.store.write() as db:
        found, session = _open(db, token), None
        members.touch(db, found.contract, now())
        if not members.use_invitation(db, hash_of(token)):
            raise _spent()
        terms = drafts.latest(db, found.contract).draft.terms
        _check_room(db, terms, found)
        if user is None:
            if not name:
                raise InputError("no-name", "Give your name, for the others to see.", "请填写姓名，供其他参与人识别。")
            user = people.new_user(db, name, lang)
            session = people.issue(db, user, "session", people.SESSION_SECONDS)
        elif members.member(db, found.contract, user.id):
            raise ConflictError(
                "already-a-member",
                "You take part in this contract already. Send the link to the person whom it is for.",
                "您已参与本合同。请将链接发送给受邀人。",
            )
        role = _role(terms, found.party)
        members.add(db, Member(found.contract, user.id, role, found.party, found.sponsor, False, now()))
    return Joined(found.contract, user, session)
