"""Errors and reports as they may be shown to people who have no terminal, and to a log."""

import logging
import re
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from aiascg.model.errors import AiascgError, ServiceError
from aiascg.model.text import Text
from aiascg.workflow.outcome import Outcome

log = logging.getLogger("aiascg.web")

_SENTENCE = re.compile(r"(?:`[^`\n]*`|“[^”\n]*”|[^\n.。]|\.(?=\S))+[.。]?\s*|\s+|.")
_ASIDE = re.compile(r" ?[(（](?:`aiascg [^`]*`|--[a-z-]+)[)）]")
_OPTION = re.compile(r"(?<![\w-])--([a-z][a-z-]+)")
_UNAVAILABLE = Text(
    "The server cannot reach its chain, its file store or its database. Nothing is lost: try again shortly.",
    "服务器暂时无法连接链、文件存储或数据库。数据不会丢失，请稍后重试。",
)


@dataclass(frozen=True, slots=True)
class Failure:
    code: str
    message: Text

    @classmethod
    def of(cls, error: AiascgError) -> Self:
        """A service's fault names paths and hosts, which are for whoever runs the server."""
        if isinstance(error, ServiceError):
            log_fault(error)
            return cls(error.code, _UNAVAILABLE)
        plain = without_commands(error.message)
        return cls(error.code, plain if plain.en and plain.zh else error.message)


def without_commands(text: Text) -> Text:
    """Drops the sentences that say what to type in a terminal, and calls an option by its field's name."""

    def plain(words: str) -> str:
        if "`aiascg " not in words and "--" not in words:
            return words
        sentences = _SENTENCE.findall(_ASIDE.sub("", words))
        return _OPTION.sub(r"“\1”", "".join(each for each in sentences if "`aiascg " not in each)).strip()

    return Text(plain(text.en), plain(text.zh))


def told(report: Iterable[Text]) -> tuple[Text, ...]:
    return tuple(said for said in map(without_commands, report) if said.en)


def for_the_web(outcome: Outcome) -> Outcome:
    return replace(outcome, report=told(outcome.report))


def log_fault(error: Exception) -> None:
    """Only a service's message is logged. Any other may quote a contract or a secret, so its place must do."""
    if isinstance(error, ServiceError):
        log.warning("%s: %s", error.code, error)
    else:
        kind = error.code if isinstance(error, AiascgError) else type(error).__qualname__
        log.error("%s\n%s", kind, "".join(traceback.format_tb(error.__traceback__)))
