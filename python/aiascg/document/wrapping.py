"""Which line breaks only continue a paragraph."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from aiascg.document.characters import HAN, columns, is_wide, plain
from aiascg.document.labels import starts_with_label
from aiascg.model.numerals import NUMBER_WORDS
from aiascg.model.patterns import pattern

_LINE = pattern(r"^[ \t]*+(\S(?:[^\n]*\S)?)", re.M)
_UNFINISHED = pattern(rf"[A-Za-z,、]|{HAN}")
_TABLE_ROW = pattern(r"[|│┃─━┌└├]|[-=]{4}|\.{5}")
_FIELD = pattern(rf"(?:[A-Z][\w.]*(?: \w+){{0,2}}|(?:{HAN}|[()/]){{2,12}}) ?:")
FIRST_WORD = pattern(r"[!-~]+|.")
_ENDS_ITEM = pattern(r"""(?:[.:;。!?,]["”')]?|\b(?:and|or|plus|less|minus))$""")
_NUMBER_WORD = pattern(rf"(?i)(?:{'|'.join(NUMBER_WORDS)}|(?:thir|for|fif|six|seven|eigh|nine)ty|hundred)$")
_SHORTEST_CUT_LINE = 20
_NARROWEST_PAGE, _WIDEST_PAGE = 36, 200


def join_lines(text: str) -> str:
    """One line for each paragraph."""
    pieces, done = [], 0
    for start, end in _wraps(text):
        pieces += [text[done:start], joint(text[done:start], text[end])]
        done = end
    return "".join(pieces) + text[done:]


def joint(before: str, after: str) -> str:
    """What stands between two lines once they are joined."""
    return "" if is_wide(before[-1]) or is_wide(after[0]) or re.search(r"\w-$", before[-2:]) else " "


def _wraps(text: str) -> Iterator[tuple[int, int]]:
    lines = list(_LINE.finditer(plain(text)))
    pairs = [(line, after, line.string.count("\n", line.end(), after.start()) > 1) for line, after in pairwise(lines)]
    widths = [columns(text[line.start() : line.end()]) for line, _, _ in pairs]  # as written: "，" takes two
    width = _page_width(pairs, widths)
    spaced = 8 * sum(gap for _, _, gap in pairs) > len(pairs)
    for (line, after, gap), own in zip(pairs, widths, strict=True):
        word = FIRST_WORD.match(after[1])
        full = width is not None and word is not None and own + len(word[0]) >= 0.88 * width
        if runs_on(line[1], after[1], full=full and not gap, spaced=spaced):
            yield line.end(), after.start(1)


def runs_on(line: str, after: str, *, full: bool, spaced: bool = False) -> bool:
    """`full`: the next word had no room on the line. `spaced`: paragraphs are set apart, so a stop does not end one."""
    if not (full or after[0].islower()) or _TABLE_ROW.search(line) or _TABLE_ROW.search(after):
        return False
    if after[0] in "。,;)" or line[-1] == after[0] == "_":
        return True
    ends_item = _ENDS_ITEM.search(line[-8:])
    if starts_with_label(after):  # unless it is a reference, or "(30)" after "thirty"
        cites = line.lower().endswith(("section", "sections", "clause", "article", "paragraph", "第"))
        restates = after[1:2].isdecimal() and _NUMBER_WORD.search(line[-12:]) is not None
        return full and not ends_item and (cites or restates or (line[-1].islower() and not starts_with_label(line)))
    if after[0].islower():
        return full or not (line[-1] in ".:;。" or re.match(r"\w+:", after) or len(line) < _SHORTEST_CUT_LINE)
    if (
        line[-1] == "。"
        or (line[-1] in ":;_" and not after[0].isalnum() and after[0] != "_")
        or (_FIELD.match(after) and (line[-1].isascii() or _FIELD.match(line)))
    ):
        return False
    return spaced or line[-1] != "."


def _page_width(pairs: list[tuple[re.Match[str], re.Match[str], bool]], widths: list[int]) -> float | None:
    """The width at which the text was wrapped, if it was."""
    cut = [
        width
        for width, (line, after, gap) in zip(widths, pairs, strict=True)
        if not gap and width >= _NARROWEST_PAGE and _UNFINISHED.match(line[1][-1])
        if not starts_with_label(after[1]) and not (_FIELD.match(after[1]) and _FIELD.match(line[1]))
    ]
    if not cut or 12 * len(cut) < len(pairs):
        return None
    width = median(cut)
    longer = sum(other > 1.3 * width for other in widths)
    return width if width <= _WIDEST_PAGE and 3 * longer < len(cut) else None
