"""Reads observations from a JSON document, by the paths of a source's `read` table."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from aiascg.model import codec
from aiascg.model.errors import InputError
from aiascg.oracle.config import Reading
from aiascg.oracle.observations import Observation

_ABSENT = object()
_LONGEST_TEXT = 200
_MOST_ITEMS = 1000


def bad_reply(en: str, zh: str) -> InputError:
    return InputError(
        "bad-reply", f"The source's message {en}, so it is not evidence.", f"数据源的消息{zh}，不作为证据。"
    )


def parse(data: bytes) -> Any:
    """Numbers stay exact."""
    try:
        codec.check_depth(data)
        return json.loads(data.decode("utf-8-sig"), parse_float=Decimal, parse_constant=int)
    except (ValueError, ArithmeticError):
        raise bad_reply("is empty, nested too deeply or not JSON", "为空、嵌套过深或不是 JSON") from None


def _find(document: Any, path: str) -> Any:
    for step in filter(None, path.split(".")):
        if isinstance(document, list) and step.removeprefix("-").isdecimal():
            document = document[int(step)] if -len(document) <= int(step) < len(document) else _ABSENT
        else:
            document = document.get(step, _ABSENT) if isinstance(document, dict) else _ABSENT
    return document


def detail(document: Any, path: str) -> Any:
    """A text or a number, or None where the document has null."""
    found = _find(document, path)
    if found is _ABSENT:
        raise bad_reply(f"has no `{path}`", f"没有 `{path}`")
    if found is None:
        return None
    if type(found) not in (str, int, Decimal) or not 0 < len(str(found).strip()) <= _LONGEST_TEXT:
        raise bad_reply(f"has no short text or number at `{path}`", f"在 `{path}` 处不是简短的文本或数值")
    return found


def _holds(found: Any, wanted: Any, fill: Callable[[str], str]) -> bool:
    if isinstance(wanted, list):
        return any(_holds(found, one, fill) for one in wanted)
    if isinstance(wanted, str):
        return type(found) in (str, int) and str(found) == fill(wanted)
    return isinstance(found, bool) == isinstance(wanted, bool) and str(found) == str(wanted)


def _time(given: Any) -> Any:
    """A number counts seconds since 1970 or, if it has 13 digits, milliseconds."""
    if isinstance(given, int | Decimal) and 10**9 <= given < 10**13:
        return datetime.fromtimestamp(min(int(given) // (1000 if given >= 10**12 else 1), 10**11), UTC)
    return given


def observations(document: Any, read: Reading, fill: Callable[[str], str] = str) -> list[Observation]:
    """`fill` fills in the texts of `when`. A null time or value means not yet, but for the end of a period."""
    items = [document] if read.each is None else _find(document, read.each)
    if not isinstance(items, list) or len(items) > _MOST_ITEMS:
        raise bad_reply(f"has no list of up to 1,000 at `{read.each}`", f"在 `{read.each}` 处没有千项以内的列表")
    found = []
    for item in items:
        tested = {path: _find(item, path) for path in read.when}
        if read.each is None and (lacking := next((p for p, value in tested.items() if value is _ABSENT), None)):
            raise bad_reply(f"has no `{lacking}`", f"没有 `{lacking}`")
        if not all(_holds(tested[path], wanted, fill) for path, wanted in read.when.items()):
            continue
        paths = {name: getattr(read, name) for name in ("at", "until", "value", "member", "reference")}
        details = {name: detail(item, path) for name, path in paths.items() if path is not None}
        if all(value is not None for name, value in details.items() if name != "until"):
            seen = Observation(**details | {name: _time(details.get(name)) for name in ("at", "until")})
            seen.value = seen.value and f"{seen.value} {read.unit}".strip()
            found.append(seen)
    return found
