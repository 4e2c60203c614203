"""The tables of wordings that the checks use."""

import re
from collections.abc import Container, Iterator
from functools import cache
from importlib.resources import files

from aiascg.model.patterns import english, pattern
from aiascg.model.text import Lang, Span


def table(name: str) -> Iterator[list[str]]:
    for line in files(__package__).joinpath(f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            yield [field.strip() for field in f"{line} ".split(" | ")]


@cache
def _patterns(name: str, lang: Lang) -> list[tuple[str, re.Pattern[str]]]:
    return [(key, english(en) if lang == "en" else pattern(zh)) for key, en, zh in table(name)]


def matches(name: str, lang: Lang, plain: str, span: Span, only: Container[str] | None = None) -> dict[str, Span]:
    """The rows of a table that fit a part of the text, and where."""
    start, end = span.start, span.end
    return {
        key: Span(*match.span())
        for key, pattern in _patterns(name, lang)
        if (only is None or key in only) and (match := pattern.search(plain, start, end))
    }


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def names(text: str) -> tuple[str, ...]:
    return tuple(text.split())
