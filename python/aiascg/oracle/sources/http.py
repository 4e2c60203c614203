"""A JSON API, polled."""

import re
from collections.abc import Callable
from functools import partial
from urllib.parse import quote

from aiascg.oracle.config import Http, bad_config
from aiascg.oracle.fetching import Fetcher, checked_url
from aiascg.oracle.observations import Need, Observation, Source
from aiascg.oracle.secrets import expanded, secret
from aiascg.oracle.sources import replies

_BLANK = re.compile(r"(\$?)\{(\w+)\}")
_HEADER_NAME = re.compile(r"[\w-]+", re.ASCII)


def filled(template: str, need: Need, key: str, escape: Callable[[str], str] = str) -> str:
    """In one pass, so that nothing that is filled in is read as a blank or a variable in its turn."""
    times = {"start": need.start and need.start.isoformat(), "end": need.end and need.end.isoformat()}
    values = {"name": need.name, "agreement": need.agreement, "member": need.member, **times, **need.values}

    def fill(blank: re.Match[str]) -> str:
        if blank[1]:
            return secret(blank[2], key)
        value = values.get(blank[2])
        if not isinstance(value, str | int) or str(value) in ("", ".", ".."):
            where = f"values.{need.name}.{blank[2]}"
            raise bad_config(where, f"is missing, and `{key}` needs it.", f"缺失，而 `{key}` 需要该值。")
        return escape(str(value))

    return _BLANK.sub(fill, template)


class JsonApi(Source):
    def __init__(self, table: Http, key: str) -> None:
        self.table, self.key = table, key
        if re.match(r"[^/]*//[^/?]*(?<!\$)\{", table.url):
            raise bad_config(f"{key}.url", "must not have a blank in its host.", "的主机部分不得含有占位符。")
        checked_url(table.url, f"{key}.url")
        for name, value in table.headers.items():
            if not _HEADER_NAME.fullmatch(name) or not expanded(value, f"{key}.headers.{name}").isprintable():
                raise bad_config(f"{key}.headers.{name}", "is not a header.", "不是有效的请求头。")
        self._fetch = Fetcher(table.timeout or 10)

    def close(self) -> None:
        self._fetch.close()

    def observe(self, need: Need) -> list[Observation]:
        table, key, escape = self.table, self.key, partial(quote, safe="")
        headers = {name: filled(text, need, f"{key}.headers", escape).encode() for name, text in table.headers.items()}
        reply = self._fetch("GET", filled(table.url, need, f"{key}.url", escape), headers=headers)
        return replies.observations(replies.parse(reply), table.read, partial(filled, need=need, key=f"{key}.read"))
