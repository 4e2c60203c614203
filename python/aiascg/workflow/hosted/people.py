"""Who is asking: users, sign-in links, sessions, and tokens for programs."""

import hashlib
import secrets
import time
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from sqlalchemy import Connection

from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.text import Lang
from aiascg.workflow.context import Workspace
from aiascg.workspace import people
from aiascg.workspace.people import OWNER, Credential, Kind
from aiascg.workspace.people import User as User

DAY = 86_400
LINK_SECONDS = DAY
SESSION_SECONDS = 30 * DAY


class UnknownCallerError(InputError):
    """There is no valid session or token."""


class DeniedError(InputError):
    """The caller is known, and may not do this."""


@dataclass(frozen=True, slots=True)
class Token:
    id: str
    name: str
    expires: datetime


@dataclass(frozen=True, slots=True)
class Issued(Token):
    """`token` is shown this once."""

    token: str = field(repr=False)


def now() -> int:
    """The host's time. The workspace's clock belongs to the chain, and a demo moves it by months."""
    return int(time.time())


def moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def new_id() -> str:
    return secrets.token_hex(8)


def new_secret() -> str:
    return f"aiascg_{secrets.token_urlsafe(32)}"


def hash_of(secret: str) -> str:
    """Secrets are 256 random bits, so a quick hash hides them."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def owner(workspace: Workspace) -> User:
    with workspace.store.write() as db:
        people.add_user(db, User(OWNER, "", "en", True))
        found = people.user(db, OWNER)
    assert found is not None
    return found


def new_user(db: Connection, name: str, lang: Lang) -> User:
    user = User(new_id(), name, lang, False)
    people.add_user(db, user)
    return user


def add_user(workspace: Workspace, name: str, lang: Lang = "en") -> User:
    with workspace.store.write() as db:
        return new_user(db, name, lang)


def list_users(workspace: Workspace) -> list[User]:
    owner(workspace)
    with workspace.store.read() as db:
        return people.all_users(db)


def find_user(workspace: Workspace, id_: str) -> User:
    """By id alone, since anyone can take any name."""
    if found := [user for user in list_users(workspace) if user.id == id_]:
        return found[0]
    raise NotFoundError(
        "no-such-user",
        f"No user has the id “{id_}”. `aiascg serve users` lists them.",
        f"没有编号为“{id_}”的用户。可用 `aiascg serve users` 查看。",
    )


def change_user(workspace: Workspace, user: User, *, name: str | None = None, lang: Lang | None = None) -> User:
    changed = replace(user, name=name or user.name, lang=lang or user.lang)
    with workspace.store.write() as db:
        people.change_user(db, changed)
    return changed


def issue(db: Connection, user: User, kind: Kind, seconds: int, name: str = "") -> Issued:
    secret, credential = new_secret(), Credential(new_id(), user.id, kind, name, now() + seconds)
    people.add_credential(db, hash_of(secret), credential, now())
    return Issued(credential.id, name, moment(credential.expires), secret)


def new_link(workspace: Workspace, user: User) -> Issued:
    """It signs its holder in, once. The user's earlier links stop working."""
    with workspace.store.write() as db:
        people.revoke(db, user.id, ["link"])
        return issue(db, user, "link", LINK_SECONDS)


def link_to(base: str, link: Issued) -> str:
    return f"{base}/enter?token={link.token}"


def new_token(workspace: Workspace, user: User, name: str, days: int) -> Issued:
    with workspace.store.write() as db:
        return issue(db, user, "token", days * DAY, name)


def list_tokens(workspace: Workspace, user: User) -> list[Token]:
    with workspace.store.read() as db:
        found = people.credentials_of(db, user.id, "token", now())
    return [Token(each.id, each.name, moment(each.expires)) for each in found]


def revoke_token(workspace: Workspace, user: User, id_: str) -> None:
    with workspace.store.write() as db:
        if not people.revoke(db, user.id, ["token"], id_):
            raise NotFoundError("no-such-token", "You have no token with this id.", "您没有该编号的令牌。")


def revoke_all(workspace: Workspace, user: User) -> int:
    """Ends the user's sessions, tokens and links, and says how many there were."""
    with workspace.store.write() as db:
        return people.revoke(db, user.id, ["link", "session", "token"])


def sign_in(workspace: Workspace, link: str) -> tuple[User, Issued]:
    """Spends a link for a session."""
    with workspace.store.write() as db:
        found = people.holder(db, hash_of(link), "link", now())
        if found and people.spend(db, hash_of(link)):
            return found[0], issue(db, found[0], "session", SESSION_SECONDS)
    raise UnknownCallerError(
        "bad-link",
        "This sign-in link has been used, replaced or has expired. Make a new one on a device where you are signed "
        "in, or ask whoever runs this server.",
        "该登录链接已使用、已被替换或已过期。请在已登录的设备上生成新链接，或联系本服务器的管理人。",
    )


def sign_out(workspace: Workspace, session: str) -> None:
    with workspace.store.write() as db:
        people.spend(db, hash_of(session))


def identify(workspace: Workspace, secret: str, kind: Kind) -> User | None:
    """A session lasts for as long as it is in use."""
    with workspace.store.read() as db:
        found = people.holder(db, hash_of(secret), kind, now())
    if found and kind == "session" and found[1] < now() + SESSION_SECONDS - DAY:
        with workspace.store.write() as db:
            people.extend(db, hash_of(secret), now() + SESSION_SECONDS)
    return found[0] if found else None
