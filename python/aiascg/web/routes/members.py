"""Who takes part in a contract, and inviting others."""

from dataclasses import dataclass, fields
from typing import Annotated

from fastapi import Request, Response
from pydantic import Field

from aiascg.model.text import Lang
from aiascg.web.bodies import Body, Line, Name, Secret
from aiascg.web.callers import Caller, base_url, csrf_token, set_cookie
from aiascg.web.parameters import Here, MySeat, Paged
from aiascg.web.routes.sessions import Session
from aiascg.web.routing import negotiating, public, reading
from aiascg.workflow.hosted import invitations, overview, seats
from aiascg.workflow.hosted.invitations import InvitationView, Preview
from aiascg.workflow.hosted.overview import Listed
from aiascg.workflow.hosted.paging import Page
from aiascg.workflow.hosted.seats import MemberView


class Side(Body):
    party: Line = Field(description="A party's `id`.")


class NewInvitation(Body):
    party: Line | None = Field(description="A party's `id`: your own for a colleague, or null for an auditor.")
    label: Line = Field("", description="Whom it is for. Only your side sees it.")
    days: Annotated[int, Field(ge=1, le=90)] = invitations.VALID_DAYS


class InvitationToken(Body):
    token: Secret = Field(description="What follows # in the link.")


class Accepting(InvitationToken):
    """`name` and `lang` are for someone who is not signed in."""

    name: Name | None = None
    lang: Lang = "en"


@dataclass(frozen=True, slots=True)
class InvitationLink(InvitationView):
    """`url` is shown this once."""

    url: str


@dataclass(frozen=True, slots=True)
class Accepted:
    agreement: str
    session: Session


@negotiating.put("/seat")
def take_seat(workspace: Here, seat: MySeat, body: Side) -> Listed:
    """Say which party you act for in a contract that you brought."""
    return overview.agreement(workspace, seats.take_seat(workspace, seat, body.party))


@reading.get("/members")
def list_members(workspace: Here, seat: MySeat, paging: Paged) -> Page[MemberView]:
    return paging.of(seats.list_members(workspace, seat), lambda each: f"{each.joined}{each.id}")


@negotiating.delete("/members/{member}", status_code=204)
def remove_member(workspace: Here, seat: MySeat, member: str) -> None:
    seats.remove_member(workspace, seat, member)


@negotiating.get("/invitations")
def list_invitations(workspace: Here, seat: MySeat, paging: Paged) -> Page[InvitationView]:
    """Those of your side."""
    return paging.of(invitations.list_invitations(workspace, seat), lambda each: f"{each.created}{each.id}")


@negotiating.post("/invitations", status_code=201)
def invite(request: Request, workspace: Here, seat: MySeat, body: NewInvitation) -> InvitationLink:
    """A link that seats one person. They will read the whole contract, with its revisions and comments."""
    made = invitations.invite(workspace, seat, body.party, body.label, body.days)
    shown = {field.name: getattr(made.invitation, field.name) for field in fields(InvitationView)}
    # After #, the token reaches no log and no referrer.
    return InvitationLink(**shown, url=f"{base_url(request)}/invitation#{made.token}")


@negotiating.delete("/invitations/{invitation}", status_code=204)
def revoke_invitation(workspace: Here, seat: MySeat, invitation: str) -> None:
    invitations.revoke(workspace, seat, invitation)


@public.post("/api/invitations/preview")
def preview_invitation(workspace: Here, body: InvitationToken) -> Preview:
    """What an invitation is to. It stays open."""
    return invitations.preview(workspace, body.token)


@public.post("/api/invitations/accept")
def accept_invitation(request: Request, response: Response, workspace: Here, body: Accepting) -> Accepted:
    """Take the seat, as the user who is signed in or else as a new one, with a session cookie."""
    caller: Caller | None = request.state.caller
    joined = invitations.accept(workspace, body.token, caller.user if caller else None, body.name or "", body.lang)
    secret = caller.secret if caller and caller.in_browser else None
    if joined.session:
        set_cookie(request, response, secret := joined.session.token)
    return Accepted(joined.contract, Session(joined.user, secret and csrf_token(secret)))
