"""The numbers that Word puts before paragraphs. The file holds only the rules for counting them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from aiascg.document.word.package import Element, W, is_on, value
from aiascg.model.numerals import CHINESE_DIGITS, NUMBER_WORDS, chinese, roman

_LEGAL = str.maketrans(CHINESE_DIGITS + "十百", "零壹贰叁肆伍陆柒捌玖拾佰")
_HIGHEST = 9_999


def _letters(number: int) -> str:
    return chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)


def _from(series: str) -> Callable[[int], str]:
    return lambda number: series[number - 1] if 0 < number <= len(series) else str(number)


def _twenty_from(first: str) -> Callable[[int], str]:
    return _from("".join(chr(ord(first) + step) for step in range(20)))


def _ordinal(number: int) -> str:
    return str(number) + ("th" if number % 100 // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th"))


_FORMATS: dict[str, Callable[[int], str]] = {
    "none": lambda number: "",
    "decimalZero": lambda number: f"{number:02}",
    "lowerLetter": _letters,
    "upperLetter": lambda number: _letters(number).upper(),
    "lowerRoman": lambda number: roman(number).lower(),
    "upperRoman": roman,
    "ordinal": _ordinal,
    "cardinalText": lambda number: NUMBER_WORDS[number - 1].title() if 0 < number <= 20 else str(number),
    "decimalEnclosedFullstop": _twenty_from("⒈"),
    "decimalEnclosedParen": _twenty_from("⑴"),
    "ideographEnclosedCircle": _from("㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩"),
    "ideographTraditional": _from("甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": _from("子丑寅卯辰巳午未申酉戌亥"),
    "ideographDigital": lambda number: "".join("〇一二三四五六七八九"[int(digit)] for digit in str(number)),
    **dict.fromkeys(("decimalEnclosedCircle", "decimalEnclosedCircleChinese"), _twenty_from("①")),
    **dict.fromkeys(("chineseLegalSimplified", "ideographLegalTraditional"), lambda n: chinese(n).translate(_LEGAL)),
    **dict.fromkeys(("chineseCounting", "chineseCountingThousand", "japaneseCounting"), chinese),
    **dict.fromkeys(("taiwaneseCounting", "taiwaneseCountingThousand"), chinese),
}


def _number(written: str | None, default: int) -> int:
    return min(int(written), _HIGHEST) if written and written.isdecimal() and len(written) < 12 else default


@dataclass(frozen=True, slots=True)
class _Level:
    """`restarts_after` is how many of the levels above it start its count again. `legal` shows them all in digits."""

    start: int
    form: str
    template: str
    style: str | None
    restarts_after: int
    legal: bool

    @staticmethod
    def of(level: Element) -> "_Level":
        form = next(level.iter(W + "numFmt"), None)
        return _Level(
            start=_number(value(level, "start"), 0),
            form="decimal" if form is None else form.get(W + "val", "decimal"),
            template=(value(level, "lvlText") or "")[:100],
            style=value(level, "pStyle"),
            restarts_after=_number(value(level, "lvlRestart"), 9),
            legal=is_on(level, "isLgl"),
        )


@dataclass(slots=True)
class _List:
    """Lists with one abstract definition share `counts`. `restarts` apply at this list's first use of a level."""

    levels: dict[int, _Level]
    counts: dict[int, int]
    restarts: set[int]


class Numbers:
    def __init__(self, numbering: Element | None, styles: Element | None) -> None:
        self._styles = {style.get(W + "styleId"): style for style in _children(styles, "style")}
        self._abstract = {one.get(W + "abstractNumId"): one for one in _children(numbering, "abstractNum")}
        self._concrete = {one.get(W + "numId"): one for one in _children(numbering, "num")}
        self._counts: dict[Element, dict[int, int]] = {}
        self._lists: dict[str, _List | None] = {}
        self._by_style: dict[str | None, tuple[str | None, str | None, list[str]]] = {}

    def label(self, properties: Element | None) -> str:
        """Counts a paragraph, and gives its label, indented by its level."""
        list_id, level, styles = self._of_style(value(properties, "pStyle"))
        if properties is not None and properties.find(W + "numPr") is not None:
            list_id, own_level = value(properties, "numPr/numId") or list_id, value(properties, "numPr/ilvl")
        else:
            own_level = None
        if not list_id:
            return ""
        if list_id not in self._lists:
            self._lists[list_id] = self._list(list_id)
        if (numbered := self._lists[list_id]) is None:
            return ""
        linked = (depth for style in styles for depth, one in numbered.levels.items() if one.style == style)
        depth = _number(own_level, next(linked, _number(level, 0)))
        label = _count(numbered, depth) if depth in numbered.levels else ""
        return "  " * depth + label + " " if label.strip() else ""

    def _of_style(self, style_id: str | None) -> tuple[str | None, str | None, list[str]]:
        """The list and level that a style has or inherits, and its line of styles."""
        if style_id not in self._by_style:
            line: list[str] = []
            parent = style_id
            while parent in self._styles and parent is not None and parent not in line:
                line.append(parent)
                parent = value(self._styles[parent], "basedOn")
            list_id, level = (
                next(filter(None, (value(self._styles[style], f"pPr/numPr/{name}") for style in line)), None)
                for name in ("numId", "ilvl")
            )
            self._by_style[style_id] = list_id, level, line
        return self._by_style[style_id]

    def _list(self, list_id: str) -> _List | None:
        concrete = self._concrete.get(list_id)
        abstract = self._abstract.get(value(concrete, "abstractNumId"))
        if link := value(abstract, "numStyleLink"):
            abstract = self._abstract.get(value(self._concrete.get(self._of_style(link)[0]), "abstractNumId"))
        if abstract is None:
            return None
        levels = {_depth(level): _Level.of(level) for level in _children(abstract, "lvl")}
        restarts = set()
        for override in _children(concrete, "lvlOverride"):
            depth = _depth(override)
            for level in _children(override, "lvl"):
                levels[depth] = _Level.of(level)
            if (start := value(override, "startOverride")) and depth in levels:
                levels[depth] = replace(levels[depth], start=_number(start, 1))
                restarts.add(depth)
        return _List(levels, self._counts.setdefault(abstract, {}), restarts)


def _children(parent: Element | None, tag: str) -> Iterator[Element]:
    return iter(()) if parent is None else parent.iterchildren(W + tag)


def _depth(level: Element) -> int:
    return min(_number(level.get(W + "ilvl"), 0), 8)


def _count(numbered: _List, depth: int) -> str:
    levels, counts = numbered.levels, numbered.counts
    level = levels[depth]
    counts[depth] = level.start if depth in numbered.restarts or depth not in counts else counts[depth] + 1
    numbered.restarts.discard(depth)
    for other, one in levels.items():
        if other < depth:  # 1.1 with no 1 before it uses that number up
            counts.setdefault(other, one.start)
        elif other > depth and depth < one.restarts_after:
            counts.pop(other, None)

    def shown(match: re.Match[str]) -> str:
        at = int(match[1]) - 1
        if at not in levels:
            return ""
        form = "decimal" if level.legal and levels[at].form != "decimalZero" else levels[at].form
        return _FORMATS.get(form, str)(counts.get(at, levels[at].start))

    return "•" if level.form == "bullet" else re.sub(r"%([1-9])", shown, level.template)
