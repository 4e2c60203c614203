"""Secrets come from the environment, and are struck out of everything that is shown or logged."""

import logging
import os
import re
from urllib.parse import quote

from aiascg.model.errors import InputError

VARIABLE = re.compile(r"\$\{(\w+)\}")
_SHORTEST = 4  # striking out anything shorter would only garble messages
_known: set[str] = set()


def secret(variable: str, key: str) -> str:
    """`key` is the configuration's key that names the variable."""
    value = os.environ.get(variable, "").strip()
    if not value or not value.isprintable():
        raise InputError(
            "bad-config",
            f"`{key}` needs the environment variable {variable}, with one line of text. Set it.",
            f"`{key}` 需要环境变量 {variable}（单行文本）。请设置该变量。",
        )
    if len(value) >= _SHORTEST:
        _known.update((value, quote(value, safe="")))
    return value


def expanded(text: str, key: str) -> str:
    return VARIABLE.sub(lambda match: secret(match[1], key), text)


def redacted(text: str) -> str:
    for value in sorted(_known, key=len, reverse=True):
        text = text.replace(value, "…")
    return text


def _holds_none(record: logging.LogRecord) -> bool:
    message = record.getMessage()
    return redacted(message) == message


logging.getLogger("httpx").addFilter(_holds_none)  # it logs each request's whole URL
