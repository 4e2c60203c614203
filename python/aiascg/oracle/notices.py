"""Reminders, and word that something needs a person: each is stored once for each channel, and then sent."""

import hashlib
import time
from collections.abc import Iterable
from datetime import datetime

import msgspec

from aiascg.model import codec, spelling
from aiascg.model.calendars import seconds
from aiascg.model.text import Text
from aiascg.oracle.cases import NEVER, Deadline
from aiascg.oracle.config import Config
from aiascg.oracle.fetching import Fetcher, checked_url, webhook_signature
from aiascg.oracle.mail import Mailer
from aiascg.oracle.memory import AnyRow, Item, Memory, body_of
from aiascg.oracle.secrets import expanded
from aiascg.oracle.telemetry import Event, Telemetry
from aiascg.workspace.tables.oracles import oracle_items

_MOST_FAILURES = 3  # in a row, after which a channel is left until the next sweep


class Notice(msgspec.Struct, frozen=True, omit_defaults=True):
    """`type` is `review`, or the kind of a deadline."""

    type: str
    name: str
    text: Text
    agreement: str = ""
    clause: str = ""
    at: datetime | None = None


def key_of(*parts: object) -> str:
    return hashlib.sha256(codec.encode(parts)).hexdigest()[:32]


def reminders(config: Config, watch: AnyRow, deadlines: Iterable[Deadline], now: int) -> tuple[list[Item], int]:
    """Those that are due, and when the next is. Of several lead times that have passed, only the last counts."""
    due, following, settings = [], NEVER, config.reminders
    for one in (one for one in deadlines if one.own or settings.everyone):
        times = [seconds(one.at) - lead for lead in settings.before]
        following = min([following, *(time for time in times if time > now)])
        if passed := [time for time in times if time <= now]:
            text = Text(
                f"{one.text.en} ({spelling.moment(one.at, 'en')})", f"{one.text.zh}（{spelling.moment(one.at, 'zh')}）"
            )
            notice = Notice(one.kind, watch.name, text, watch.agreement, one.clause, one.at)
            key = key_of(watch.agreement, one.key, max(passed))
            due += [Item("notice", f"{channel}-{key}", notice, watch.agreement) for channel in settings.channels]
    return due, following


def for_a_person(config: Config, key: str, name: str, what: Text, why: Text) -> tuple[list[Item], Event]:
    text = Text(f"{what.en}: {why.en}", f"{what.zh}：{why.zh}")
    notice = Notice("review", name, text)
    told = [Item("notice", f"{channel}-{key}", notice) for channel in config.reminders.channels]
    return [Item("review", key, notice), *told], Event("review", name, text, key)


class Notifier:
    def __init__(self, memory: Memory, config: Config, telemetry: Telemetry, *, dry: bool) -> None:
        self.memory, self.config, self.telemetry, self.dry = memory, config, telemetry, dry
        hook, email = config.reminders.webhook, config.reminders.email
        self._url = checked_url(hook.url, "reminders.webhook.url") if hook else ""
        self._secret = expanded(hook.secret or "", "reminders.webhook.secret") if hook else ""
        self._mailer = Mailer(email) if email else None
        self._fetch = Fetcher() if hook else None

    def close(self) -> None:
        if self._fetch:
            self._fetch.close()

    def send_due(self) -> None:
        """A notice is leased while it is sent. If its sender dies just then, it goes again under the same id."""
        memory, c, failures = self.memory, oracle_items.c, dict.fromkeys(self.config.reminders.channels, 0)
        with memory.read() as db:
            rows = memory.items(db, "notice", "open")
        for row in rows:
            channel, notice, now = row.key.partition("-")[0], body_of(row, Notice), int(time.time())
            if failures.get(channel, _MOST_FAILURES) == _MOST_FAILURES:
                continue
            with memory.write() as db:
                if not memory.change(db, "notice", [row.key], c.state == "open", c.held <= now, held=now + 60):
                    continue
            state, failures[channel] = "open", failures[channel] + 1
            with self.telemetry.contained(f"reminders.{channel}"):
                self._send(channel, row.key, notice)
                state, failures[channel] = "done", 0
                self.telemetry.tell(Event("notified", notice.name, notice.text, row.key))
            with memory.write() as db:
                memory.change(db, "notice", [row.key], state=state, held=0)

    def _send(self, channel: str, id_: str, notice: Notice) -> None:
        if self.dry:
            return
        lang = self.config.lang
        if channel == "email" and self._mailer:
            lines = (notice.name, notice.clause and spelling.clause(notice.clause, lang), notice.text[lang])
            if refusal := self._mailer.send(id_, f"{notice.name}: {notice.text[lang]}", "\n".join(filter(None, lines))):
                self.telemetry.problem("reminders.email", refusal)
        elif self._fetch:
            body = codec.encode(msgspec.to_builtins(notice) | {"id": id_, "text": notice.text[lang]})
            sent = str(int(time.time()))
            headers = {"content-type": "application/json", "webhook-id": id_, "webhook-timestamp": sent}
            if self._secret:
                headers["webhook-signature"] = webhook_signature(self._secret, id_, sent, body)
            self._fetch("POST", self._url, content=body, headers=headers)
