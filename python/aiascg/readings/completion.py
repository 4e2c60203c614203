"""What may be typed at a cursor."""

from collections.abc import Iterator
from typing import Literal

from aiascg.model import spelling
from aiascg.model.glossary import EntryKind, Glossary
from aiascg.model.plain import Plain
from aiascg.model.text import Lang
from aiascg.readings.lexicon import plain
from aiascg.readings.line import NAME, Line
from aiascg.readings.matcher import Attempt, Tracer
from aiascg.readings.parser import LINE_BREAK, language_of, read, tokenise
from aiascg.readings.problems import ReadingError
from aiascg.readings.writer import Writer

_ENTRY_KINDS: dict[str | None, EntryKind] = {"name": "name", "wording": "name", "verb": "verb", "units": "unit"}
_RANKS = ("name", "verb", "unit", "keyword")


class Completion(Plain, frozen=True):
    """`text` replaces the code points from `start` to `end`."""

    text: str
    start: int
    end: int
    kind: Literal["keyword", "name", "verb", "unit"]


def complete(text: str, cursor: int, lang: Lang | None = None, glossary: Glossary | None = None) -> list[Completion]:
    """The keywords that fit at the cursor, and the wordings of the glossary and the text's other lines that do."""
    cursor = max(0, min(cursor, len(text)))
    typed = LINE_BREAK.split(text[:cursor])[-1]
    offset = cursor - len(typed)
    following = LINE_BREAK.split(text[cursor:], maxsplit=1)[1:]
    known = read(text[:offset] + "".join(following), lang, glossary, None).terms.glossary
    try:
        line = tokenise(typed, 0)
        tracer = Tracer(line, language_of(_before_open_name(line), lang))
        tracer.readings()
    except ReadingError:
        return []
    if line.has_comment:
        return []
    found: dict[Completion, None] = {}
    writer = Writer(known, tracer.lang)
    for attempt in tracer.attempts:
        for at, words, kind in _candidates(attempt, tracer, known, writer):
            if (completion := _fit(line, at, words, tracer.lang)) is not None:
                start, words = completion
                closer = kind == "name" and start < len(typed) and plain(text[cursor : cursor + 1]) == "]"
                found[Completion(words, offset + start, cursor + closer, kind)] = None
    begun = [completion for completion in found if completion.start < cursor]
    in_a_word = begun and typed[-1].isascii() and typed[-1].isalpha()
    return sorted(begun if in_a_word else found, key=lambda each: (each.start == cursor, _RANKS.index(each.kind)))


def _before_open_name(line: Line) -> Line:
    """The words of an unfinished name say nothing of the line's language."""
    return Line(line.text[: line.starts[line.keys.index("[")] + 1]) if "[" in line.keys else line


def _candidates(
    attempt: Attempt, tracer: Tracer, glossary: Glossary, writer: Writer
) -> Iterator[tuple[int, str, Literal["keyword", "name", "verb", "unit"]]]:
    line, at = tracer.line, attempt.at
    if attempt.keyword:
        yield at, attempt.keyword, "keyword"
    elif kind := _ENTRY_KINDS.get(attempt.kind):
        if NAME not in line.keys[at:]:
            for entry in _entries(glossary, kind):
                yield at, writer.write_as("units" if kind == "unit" else kind, entry), kind
    elif attempt.kind in ("value", "quantity", "per") and line.keys[at].isdigit():
        for unit in _entries(glossary, "unit"):
            counted = spelling.unit(unit, tracer.lang, count=2) if unit in spelling.TIME_WORDS else None
            yield at + 1, counted or writer.write_as("units", unit), "unit"


def _entries(glossary: Glossary, kind: EntryKind) -> list[str]:
    builtin = list(spelling.TIME_WORDS) if kind == "unit" else []
    return builtin + [entry.id for entry in glossary.values() if entry.kind == kind]


def _fit(line: Line, at: int, words: str, lang: Lang) -> tuple[int, str] | None:
    """Where `words` would start and what to put there, if the rest of the line is a beginning of them."""
    words = words.strip()
    if at == line.last:
        joined = lang == "en" and at > 0 and not line.text[-1].isspace() and line.keys[at - 1] != "("
        return len(line.text), (" " if joined and words[0] not in ",.:;)'" else "") + words
    begun = " ".join(line.plain[line.starts[at] :].lower().split()) + (" " if line.text[-1].isspace() else "")
    whole = plain(words).lower()
    return (line.starts[at], words) if whole.startswith(begun) and whole != begun else None
