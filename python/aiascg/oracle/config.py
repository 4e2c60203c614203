"""An oracle's configuration, which is a TOML file."""

import re
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, field

from aiascg.document import decode_text
from aiascg.model.errors import InputError
from aiascg.model.text import Lang

Name = Annotated[str, Meta(pattern=r"^[\w.-]{1,64}\Z")]
Variable = Annotated[str, Meta(pattern=r"^\$\{\w+\}\Z")]
Word = Annotated[str, Meta(min_length=1)]
Address = Annotated[str, Meta(pattern=r"^(0x[0-9a-fA-F]{40}|\$\{\w+\})\Z")]
Currency = Annotated[str, Meta(pattern=r"^[A-Z]{3}\Z")]
Mailbox = Annotated[str, Meta(pattern=r"^[^\s@<>,;]+@[^\s@<>,;]+\Z")]
Column = Literal["date", "amount", "credit", "debit", "direction", "currency", "text", "reference"]

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


class Seconds(int):
    """Written as a number of seconds, or as "90s", "5m", "12h" or "3d"."""


def _seconds(_kind: type, given: object) -> Seconds:
    if not (match := re.fullmatch(r"(\d{1,9}) ?([smhd]?)", str(given))):
        raise ValueError('Expected a period such as 90, "5m", "12h" or "3d"')
    return Seconds(int(match[1]) * _UNITS[match[2] or "s"])


class _Table(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class SourceTable(_Table, kw_only=True, tag_field="kind"):
    """`only` are patterns of the agreements' names."""

    name: Name | None = None
    only: tuple[str, ...] = ("*",)

    @property
    def label(self) -> str:
        return self.name or str(self.__struct_config__.tag)

    def serves(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self.only)


class Polled(SourceTable, kw_only=True):
    """`months_from` gives a mandate, which has no calendar, the first month of a monthly fact."""

    fact: Word
    every: Seconds = Seconds(300)
    months_from: Annotated[str, Meta(pattern=r"^2\d{3}-(0[1-9]|1[0-2])\Z")] | None = None


class Reading(_Table):
    """Where a JSON document has each detail, as paths such as `events.0.time`."""

    each: str | None = None
    when: dict[str, Any] = {}
    at: str | None = None
    until: str | None = None
    value: str | None = None
    unit: str = ""
    member: str | None = None
    reference: str | None = None

    def __post_init__(self) -> None:
        if not (self.when or self.at or self.value):
            raise ValueError("Give `when`, `at` or `value`, or any reply would count as evidence")


class Http(Polled, tag="http", kw_only=True):
    url: Word
    read: Reading
    headers: dict[str, str] = {}
    timeout: Seconds = Seconds(10)


class Custom(Polled, tag="python", kw_only=True):
    use: Annotated[str, Meta(pattern=r"^.+:\w+\Z")]
    options: dict[str, Any] = {}


class Webhook(SourceTable, tag="webhook", kw_only=True):
    """The text at `agreement` is an agreement's name or, with `match`, that one of its values."""

    fact: Word
    secret: Variable
    agreement: Word
    read: Reading
    match: str | None = None
    tolerance: Seconds = Seconds(300)


class Folder(SourceTable, tag="folder", kw_only=True):
    fact: Word
    path: Word
    pattern: str = "*"
    settle: Seconds = Seconds(10)


class Bank(SourceTable, tag="bank", kw_only=True):
    path: Word
    direction: Literal["in", "out"] = "in"
    currency: Currency | None = None
    dates: Literal["dmy", "mdy"] | None = None
    decimal: Literal[".", ","] | None = None
    columns: dict[Column, str] = {}
    settle: Seconds = Seconds(10)


class Token(SourceTable, tag="token", kw_only=True):
    rpc: Word
    token: Address
    to: Annotated[tuple[Address, ...], Meta(min_length=1, max_length=100)]
    currency: Currency
    from_block: Annotated[int, Meta(ge=0)]
    confirmations: Annotated[int, Meta(ge=0)] | None = None


class Settlement(SourceTable, tag="settlement", kw_only=True):
    pass


class Hook(_Table):
    url: Word
    secret: Variable | None = None


class Email(_Table):
    host: Word
    sender: Mailbox
    to: Annotated[tuple[Mailbox, ...], Meta(min_length=1)]
    port: Annotated[int, Meta(gt=0, lt=2**16)] = 0
    security: Literal["starttls", "tls", "none"] = "starttls"
    user: str = ""
    password: Variable | None = None

    def __post_init__(self) -> None:
        self.port = self.port or {"starttls": 587, "tls": 465, "none": 25}[self.security]
        if self.password and self.security == "none":
            raise ValueError("A `password` is sent only with `security` starttls or tls")


class Reminders(_Table):
    before: tuple[Seconds, ...] = (Seconds(3 * 86_400), Seconds(86_400))
    everyone: bool = False
    webhook: Hook | None = None
    email: Email | None = None

    @property
    def channels(self) -> list[str]:
        return [name for name in ("webhook", "email") if getattr(self, name)]


class Config(_Table):
    """Paths are relative to the file. `values` are each agreement's own details, by its name."""

    name: Name = "oracle"
    key: str | None = None
    agreements: tuple[str, ...] = ()
    mandates: tuple[str, ...] = ()
    sources: tuple[Http | Custom | Webhook | Folder | Bank | Token | Settlement, ...] = field(default=(), name="source")
    values: dict[str, dict[str, str | int | dict[str, str]]] = {}
    reminders: Reminders = field(default_factory=Reminders)
    peers: tuple[Word, ...] = ()
    listen: Annotated[str, Meta(pattern=r"^[\w.-]+:\d{1,5}\Z")] | None = None
    execute: bool = True
    interval: Seconds = Seconds(15)
    lease: Seconds = Seconds(120)
    lang: Lang = "en"

    def __post_init__(self) -> None:
        labels = [source.label for source in self.sources]
        if not self.agreements and not self.mandates:
            raise ValueError("Give `agreements` or `mandates`, to say what to watch")
        if self.sources and not self.key:
            raise ValueError("Give `key`, the name of the key that signs")
        if len(set(labels)) < len(labels):
            raise ValueError("Give each `source` of the same kind a `name` of its own")
        if not self.interval or not self.lease:
            raise ValueError("`interval` and `lease` must be at least one second")
        if not self.agreements and Settlement in map(type, self.sources):
            raise ValueError("A settlement oracle needs the terms, so import the contract and give `agreements`")


def bad_config(key: str, en: str, zh: str) -> InputError:
    return InputError("bad-config", f"In the configuration, `{key}` {en}", f"配置项 `{key}` {zh}")


def load(path: Path) -> Config:
    try:
        table = tomllib.loads(decode_text(path.read_bytes(), path.name, exact=True))
        return msgspec.convert({"name": re.sub(r"[^\w.-]", "-", path.stem)[:64]} | table, Config, dec_hook=_seconds)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        cause = str(error).replace("`$.", "`")
        if "matching regex" in cause and re.search(r"(secret|password)`$", cause):
            cause = 'Expected an environment variable, as "${NAME}" - at ' + cause.rpartition(" ")[2]
        raise InputError(
            "bad-config", f"{path.name} is wrong: {cause}. Correct it.", f"{path.name} 有误：{cause}。请更正。"
        ) from None
