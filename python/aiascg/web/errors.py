"""The one form of every error."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from aiascg.model.errors import AiascgError, ConflictError, InputError, NotFoundError, ServiceError
from aiascg.model.text import Text
from aiascg.readings.problems import ReadingError
from aiascg.workflow.hosted.faults import Failure
from aiascg.workflow.hosted.people import DeniedError, UnknownCallerError
from aiascg.workflow.hosted.uploads import BusyError


class TooLargeError(InputError):
    """A request's body is over the limit."""


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault at a `field` of the request, or at a `line` and `column` of a reading."""

    message: Text
    field: str | None = None
    line: int | None = None
    column: int | None = None


@dataclass(frozen=True, slots=True)
class Error:
    """`code` is stable, for programs. `message` names the cause and the remedy."""

    code: str
    message: Text
    problems: tuple[Problem, ...]


@dataclass(frozen=True, slots=True)
class ErrorReply:
    error: Error


_STATUSES: dict[type[AiascgError], int] = {
    UnknownCallerError: 401,
    DeniedError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    TooLargeError: 413,
    BusyError: 429,
    ServiceError: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "5"}, 503: {"Retry-After": "5"}}
_OF_HTTP = {
    404: Failure("not-found", Text("There is nothing at this address.", "该地址没有内容。")),
    405: Failure("wrong-method", Text("This address does not take that method.", "该地址不接受此方法。")),
}
_MALFORMED = Failure("malformed", Text("The request cannot be read. Check its body.", "无法解析请求。请检查请求体。"))
_IN_CHINESE = {
    "missing": "必须填写",
    "extra_forbidden": "没有此字段",
    "json_invalid": "不是有效的 JSON",
    "string_too_long": "不得超过 {max_length} 个字符",
    "string_too_short": "不得少于 {min_length} 个字符",
    "too_long": "不得超过 {max_length} 项",
    "greater_than_equal": "不得小于 {ge}",
    "less_than_equal": "不得大于 {le}",
    "literal_error": "须为 {expected}",
    "string_pattern_mismatch": "格式不符",
}
DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": ErrorReply, "description": "Refused. Nothing was changed."},
    "5XX": {"model": ErrorReply, "description": "A fault of the server or its services. Trying again is safe."},
}


def error_reply(
    status: int, failure: Failure, problems: tuple[Problem, ...] = (), headers: Mapping[str, str] | None = None
) -> Response:
    body = msgspec.json.encode(ErrorReply(Error(failure.code, failure.message, problems)))
    return Response(body, status, headers or _HEADERS.get(status), "application/json")


async def answer(_request: Request, error: Exception) -> Response:
    """The handler of every expected error."""
    if isinstance(error, HTTPException):
        return error_reply(error.status_code, _OF_HTTP.get(error.status_code, _MALFORMED), (), error.headers)
    if isinstance(error, RequestValidationError):
        problems = tuple(map(_problem, error.errors()[:20]))
        en, zh = ([f"{each.field}: {each.message[lang]}" for each in problems] for lang in ("en", "zh"))
        message = Text(f"Correct the request. {'; '.join(en)}.", f"请更正请求。{'；'.join(zh)}。")
        return error_reply(422, Failure("invalid-request", message), problems)
    assert isinstance(error, AiascgError)
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
    lines = error.problems if isinstance(error, ReadingError) else ()
    return error_reply(status, Failure.of(error), tuple(Problem(p.message, None, p.line, p.column) for p in lines))


def _problem(found: Mapping[str, Any]) -> Problem:
    """It never quotes the value, which may be a secret."""
    field = ".".join(map(str, found["loc"][1:] or found["loc"]))[:100].encode(errors="replace").decode()
    zh = _IN_CHINESE.get(found["type"], "取值无效").format(**found.get("ctx", {}))
    return Problem(Text(found["msg"], zh), "body" if found["type"] == "json_invalid" else field)
