"""Signing in and out, one's own settings, and tokens for programs."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from aiascg.model.text import Lang
from aiascg.web.bodies import Body, Name, Secret
from aiascg.web.callers import Caller, base_url, csrf_token, set_cookie
from aiascg.web.parameters import Here, Me, Paged
from aiascg.web.routing import in_browser, public, signed_in
from aiascg.web.shield import is_from_elsewhere
from aiascg.workflow.hosted import people
from aiascg.workflow.hosted.paging import Page
from aiascg.workflow.hosted.people import Issued, Token, User


@dataclass(frozen=True, slots=True)
class Health:
    status: Literal["ok"]


@dataclass(frozen=True, slots=True)
class Session:
    """A browser sends `csrf` as X-CSRF-Token with every write. A token needs none."""

    user: User
    csrf: str | None


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    expires: datetime


class SignIn(Body):
    token: Secret


class Profile(Body):
    name: Name | None = None
    lang: Lang | None = None


class NewToken(Body):
    name: Name
    days: Annotated[int, Field(ge=1, le=3_660)] = 90


@public.get("/api/health")
def health(workspace: Here) -> Health:
    """Whether the server and its database answer."""
    people.identify(workspace, "", "token")
    return Health("ok")


@public.get("/enter", include_in_schema=False)
def enter(request: Request, workspace: Here, token: str = "") -> Response:
    """Another site, or a link from someone else, must not swap a person's session unasked: the page asks first."""
    caller: Caller | None = request.state.caller
    holder = people.identify(workspace, token, "link")
    if holder is None:
        return RedirectResponse("/" if caller else "/sign-in#expired", 303)
    if request.method != "GET" or is_from_elsewhere(request.headers) or (caller and caller.user.id != holder.id):
        return RedirectResponse(f"/sign-in#{quote(token)}", 303)
    response = RedirectResponse("/", 303)
    set_cookie(request, response, people.sign_in(workspace, token)[1].token)
    return response


@public.post("/api/session", status_code=201)
def sign_in(request: Request, response: Response, workspace: Here, body: SignIn) -> Session:
    """Spend the token of a sign-in link for a session cookie."""
    user, session = people.sign_in(workspace, body.token)
    set_cookie(request, response, session.token)
    return Session(user, csrf_token(session.token))


@signed_in.get("/session")
def get_session(request: Request) -> Session:
    caller: Caller = request.state.caller
    return Session(caller.user, csrf_token(caller.secret) if caller.in_browser else None)


@in_browser.delete("/session", status_code=204)
def sign_out(request: Request, response: Response, workspace: Here) -> None:
    people.sign_out(workspace, request.state.caller.secret)
    set_cookie(request, response, "")


@signed_in.patch("/me")
def change_profile(workspace: Here, user: Me, body: Profile) -> User:
    return people.change_user(workspace, user, name=body.name, lang=body.lang)


@in_browser.post("/sign-in-links", status_code=201)
def make_sign_in_link(request: Request, workspace: Here, user: Me) -> Link:
    """A link that signs you in on another device, once."""
    link = people.new_link(workspace, user)
    return Link(people.link_to(base_url(request), link), link.expires)


@signed_in.get("/tokens")
def list_tokens(workspace: Here, user: Me, paging: Paged) -> Page[Token]:
    return paging.of(people.list_tokens(workspace, user), lambda token: token.name + token.id)


@in_browser.post("/tokens", status_code=201)
def make_token(workspace: Here, user: Me, body: NewToken) -> Issued:
    """A token acts as you. It cannot make tokens or links, so that it cannot outlast its own expiry."""
    return people.new_token(workspace, user, body.name, body.days)


@signed_in.delete("/tokens/{token}", status_code=204)
def revoke_token(workspace: Here, user: Me, token: str) -> None:
    """By its `id`."""
    people.revoke_token(workspace, user, token)
