"""A text of readings to terms."""

import re
from itertools import accumulate
from typing import Any

from aiascg.model.glossary import Glossary
from aiascg.model.plain import Plain
from aiascg.model.terms import Term, Terms
from aiascg.model.text import Lang
from aiascg.readings.diagnosis import diagnose
from aiascg.readings.lexicon import HAN
from aiascg.readings.line import Line
from aiascg.readings.matcher import Matcher
from aiascg.readings.naming import Concepts, Namer
from aiascg.readings.problems import Problem, ReadingError
from aiascg.readings.table import Wording
from aiascg.readings.terminals import Mention, Sketch

MAX_LINE_LENGTH = 50_000
MAX_NESTING = 40
MAX_PROBLEMS = 100
LINE_BREAK = re.compile(r"\r\n?|\n")


class Place(Plain, frozen=True):
    """Where a term was typed: its line and language, and the column at which each id first stands."""

    line: int
    text: str
    lang: Lang
    columns: dict[str, int]


class Parsed(Plain, frozen=True):
    """The terms of the lines that could be read, with their places, and the problems of the others."""

    terms: Terms
    places: list[Place]
    problems: list[Problem]


def parse(
    text: str, lang: Lang | None = None, glossary: Glossary | None = None, dictionary: Concepts | None = None
) -> Terms:
    """The terms of a text. Their glossary is the given one, with an entry for each new wording.

    A line's keywords show its language, so `lang` settles only lines that have none.
    """
    parsed = read(text, lang, glossary, dictionary)
    if parsed.problems:
        raise ReadingError(*parsed.problems)
    return parsed.terms


def read(text: str, lang: Lang | None, glossary: Glossary | None, dictionary: Concepts | None) -> Parsed:
    namer = Namer(glossary or {}, dictionary)
    sketches: list[tuple[Sketch, Place]] = []
    problems: list[Problem] = []
    for number, typed in enumerate(LINE_BREAK.split(text), 1):
        try:
            line = tokenise(typed, number)
            if not line.last:
                continue
            line_lang = language_of(line, lang)
            sketch = _sketch(line, line_lang)
            if sketch.node is Wording:
                namer.pair(**sketch.fields, line=number)
            else:
                sketches.append((sketch, Place(number, typed, line_lang, {})))
        except ReadingError as error:
            problems += error.problems
            if len(problems) >= MAX_PROBLEMS:
                break
    # Names are looked up last, so that a pair of wordings holds wherever in the text it stands.
    items: tuple[Term, ...] = tuple(_build(sketch, namer, place) for sketch, place in sketches)
    return Parsed(Terms(items, namer.glossary), [place for _, place in sketches], problems)


def tokenise(typed: str, number: int) -> Line:
    if len(typed) > MAX_LINE_LENGTH:
        raise Line("", number).error(
            0,
            "too_long",
            f"the line is longer than {MAX_LINE_LENGTH:,} characters. Put each reading on a line of its own.",
            f"本行超过{MAX_LINE_LENGTH:,}个字符。请每行只写一条。",
        )
    line = Line(typed, number)
    if line.keys.count("(") > MAX_NESTING:
        depths = list(accumulate((key == "(") - (key == ")") for key in line.keys))
        if MAX_NESTING + 1 in depths:
            raise line.error(
                depths.index(MAX_NESTING + 1),
                "too_deep",
                f"parentheses are nested more than {MAX_NESTING} deep. Give a part a name of its own.",
                f"圆括号嵌套超过{MAX_NESTING}层。请将其中一部分另行定义。",
            )
    return line


def language_of(line: Line, default: Lang | None) -> Lang:
    """Every Chinese form has a Chinese keyword, and no English form has one."""
    if HAN.search("".join(line.keys)):
        return "zh"
    if any(len(key) > 1 and key.isalpha() for key in line.keys):
        return "en"
    return default or ("zh" if "【" in line.text.partition("=")[0] else "en")


def _sketch(line: Line, lang: Lang) -> Sketch:
    readings = Matcher(line, lang).readings()
    if not readings:
        raise ReadingError(diagnose(line, lang))
    if any(other != readings[0] for other in readings[1:]):
        raise line.error(
            0,
            "ambiguous",
            "the line can be read in two ways. Put its verb and its units in brackets.",
            "本行有两种读法。请将其中的动词和单位放入【】。",
        )
    return readings[0]


def _build(value: Any, namer: Namer, place: Place) -> Any:
    if isinstance(value, Sketch) and value.node:
        return value.node(**{field: _build(child, namer, place) for field, child in value.fields.items()})
    if isinstance(value, tuple):
        return tuple(_build(item, namer, place) for item in value)
    if isinstance(value, Mention):
        name = namer.id_of(value)
        place.columns.setdefault(name, value.column)
        return name
    return value
