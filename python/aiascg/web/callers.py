"""Who sends a request, and whether they may."""

import hmac
from dataclasses import dataclass, field
from enum import Enum

from fastapi import Request, Response

from aiascg.web.limiting import RateLimit
from aiascg.web.options import Options
from aiascg.web.shield import SAFE_METHODS
from aiascg.web.turns import Turns
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import people, seats
from aiascg.workflow.hosted.people import DeniedError, UnknownCallerError, User
from aiascg.workflow.hosted.processes import Workers
from aiascg.workflow.hosted.seats import Role, Seat
from aiascg.workflow.hosted.uploads import Uploads

COOKIE = "aiascg_session"
_COOKIE_SECONDS = 400 * people.DAY  # the most that browsers allow; the server decides when a session ends


class Access(Enum):
    PUBLIC = "Anyone."
    USER = "Anyone with a session or a token."
    SESSION = "Anyone with a session. A token cannot do this."
    READ = "Any member of the agreement."
    ACT = "A party or a third party, for itself."
    NEGOTIATE = "A party, for itself."


ROLES: dict[Access, tuple[Role, ...]] = {
    Access.READ: ("party", "third_party", "auditor"),
    Access.ACT: ("party", "third_party"),
    Access.NEGOTIATE: ("party",),
}


@dataclass(frozen=True, slots=True)
class Server:
    """`strangers` limits, by their address, those who have shown no session or token."""

    workspace: Workspace
    options: Options
    uploads: Uploads
    workers: Workers
    users: RateLimit
    strangers: RateLimit
    turns: Turns = field(default_factory=Turns)


@dataclass(frozen=True, slots=True)
class Caller:
    user: User
    secret: str = field(repr=False)
    in_browser: bool


def server_of(request: Request) -> Server:
    server: Server = request.app.state.server
    return server


def base_url(request: Request) -> str:
    return server_of(request).options.url or f"{request.url.scheme}://{request.url.netloc}"


def csrf_token(session: str) -> str:
    return hmac.digest(session.encode(), b"csrf", "sha256").hex()


def set_cookie(request: Request, response: Response, session: str) -> None:
    is_secure = base_url(request).startswith("https:")
    response.set_cookie(COOKIE, session, _COOKIE_SECONDS if session else 0, secure=is_secure, httponly=True)


def identify(request: Request) -> Caller | None:
    """A wrong token does not fall back on the cookie."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    in_browser = scheme.lower() != "bearer"
    secret = request.cookies.get(COOKIE, "") if in_browser else token.strip()
    user = secret and people.identify(server_of(request).workspace, secret, "session" if in_browser else "token")
    return Caller(user, secret, in_browser) if user else None


def not_signed_in() -> UnknownCallerError:
    return UnknownCallerError(
        "not-signed-in",
        "Sign in with your link, or send a token as `Authorization: Bearer TOKEN`.",
        "请通过登录链接登录，或以 `Authorization: Bearer 令牌` 的形式提供令牌。",
    )


def admit(request: Request, caller: Caller, access: Access) -> Seat | None:
    """The caller's seat, if the route is about one agreement."""
    if caller.in_browser and request.method not in SAFE_METHODS:
        given = request.headers.get("x-csrf-token", "")
        if not hmac.compare_digest(given.encode(), csrf_token(caller.secret).encode()):
            raise DeniedError(
                "bad-csrf-token",
                "The page is out of date, or is not this server's. Load it again.",
                "页面已过期，或并非来自本服务器。请重新加载。",
            )
    if access is Access.SESSION and not caller.in_browser:
        raise DeniedError("session-needed", "A token cannot do this. Sign in.", "令牌无权执行此操作。请登录。")
    if access not in ROLES:
        return None
    seat = seats.seat_at(server_of(request).workspace, caller.user, request.path_params["agreement"])
    if seat.role == "auditor" and seat.role not in ROLES[access]:
        raise DeniedError("wrong-role", "An auditor only reads.", "审计人只能查阅。")
    if seat.role not in ROLES[access]:
        raise DeniedError("wrong-role", "Only a party to the contract can do this.", "只有合同当事人才能执行此操作。")
    return seat
