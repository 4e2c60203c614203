"""Messages that a source posts, signed as the Standard Webhooks specification has it."""

import hmac
import time
from collections import defaultdict
from collections.abc import Mapping

from aiascg.model.errors import InputError, NotFoundError
from aiascg.oracle.config import Config, Webhook
from aiascg.oracle.fetching import webhook_signature
from aiascg.oracle.memory import Item, Memory
from aiascg.oracle.notices import key_of
from aiascg.oracle.observations import Report
from aiascg.oracle.secrets import expanded
from aiascg.oracle.sources import replies
from aiascg.workspace.tables.oracles import oracle_watches


class Inbox:
    def __init__(self, table: Webhook, key: str, config: Config, memory: Memory) -> None:
        self.table, self.memory = table, memory
        self._secret = expanded(table.secret, f"{key}.secret")
        self._names: dict[str, list[str]] = defaultdict(list)
        for name, values in config.values.items():
            if table.match in values:
                self._names[str(values[table.match or ""])].append(name)

    def receive(self, headers: Mapping[str, str], body: bytes) -> int:
        """How many observations were new. They are stored before this returns, and a message's id counts once."""
        table, id_ = self.table, self._verified(headers, body)
        document = replies.parse(body)
        if not (seen := replies.observations(document, table.read)):
            return 0
        given = str(replies.detail(document, table.agreement))
        names = self._names.get(given, []) if table.match else [given] if given.isprintable() else []
        with self.memory.write() as db:
            watches = self.memory.watches(db, "agreement", oracle_watches.c.name.in_(list(filter(table.serves, names))))
            if not watches:
                raise NotFoundError("unknown-agreement", "No such agreement is watched.", "没有监视该协议。")
            items = [
                Item("report", key_of(table.label, id_, agreement, n), Report(table.label, table.fact, one), agreement)
                for (agreement,) in watches
                for n, one in enumerate(seen)
            ]
            known = self.memory.known(db, "report", (item.key for item in items))
            self.memory.add(db, items)
        return len(items) - len(known)

    def _verified(self, headers: Mapping[str, str], body: bytes) -> str:
        id_, sent, given = (headers.get(f"webhook-{name}", "") for name in ("id", "timestamp", "signature"))
        expected = webhook_signature(self._secret, id_, sent, body).encode()
        if not id_ or not any(hmac.compare_digest(expected, one.encode()) for one in given.split()):
            raise InputError(
                "bad-signature",
                "The headers webhook-id, webhook-timestamp and webhook-signature do not fit the body and the secret.",
                "请求头 webhook-id、webhook-timestamp 和 webhook-signature 与消息体及密钥不符。",
            )
        if not sent.isdecimal() or abs(time.time() - int(sent[:12])) > self.table.tolerance:
            raise InputError(
                "bad-signature",
                "The message's timestamp is too far from now. Sign it anew.",
                "消息的时间戳与当前时间相差过大。请重新签名。",
            )
        return id_
