"""The page marks of a text that was once printed."""

import re
from collections import defaultdict
from itertools import pairwise

from aiascg.document.characters import plain
from aiascg.document.prose import Prose
from aiascg.document.wording import MODAL
from aiascg.model.patterns import pattern
from aiascg.model.text import Text

PAGE_MARK = (
    r"(?i:page) *\d{1,4}(?: *(?:(?i:of)|/) *\d{1,4})?|[-–—] *(?:\d{1,4}|[ivx]{1,5}) *[-–—]"
    r"|第 *\d{1,4} *页(?:[ ,/]*共 *\d{1,4} *页)?|共 *\d{1,4} *页[ ,/]*第 *\d{1,4} *页"
)
_BREAK = r"(?:<PAGE>[ \t]*\d{0,4}|\f)"
_NUMBER = r"\d{1,3}[ \t]*+\n\s{0,999}+"
_MARK = pattern(rf"^[ \t]*+(?:(?:{_NUMBER})?{_BREAK}|(?:{PAGE_MARK})[ \t]*$)|\f", re.M)
_LONE_NUMBER = pattern(r"(?<=\n\n)[ \t]*+(\d{1,3})[ \t]*(?=\n\n|\s{0,9}\Z)")
_LONE_LINE = pattern(r"(?<=\n\n)[ \t]*+[A-Z][^\n]{9,120}(?<![:,;—-])(?=\n\n|\s{0,9}\Z)")
_SHORTEST_PAGE = 800


def without_page_marks(text: str) -> Prose:
    form = "\f".join(map(plain, text.replace("\f", "\f ").split("\f"))).replace("\f ", "\f")
    marks = [match.span() for match in _MARK.finditer(form)]
    running = _running_lines(form)
    pieces, done = [], 0
    for start, end in sorted(marks + _page_numbers(form) + [line.span() for line in running]):
        pieces += [text[done:start], "\n"]
        done = max(done, end)
    if not pieces:
        return Prose(text)
    words = " / ".join(dict.fromkeys(line[0].strip() for line in running))
    note = headers_left_out(words) if words else Text("Page marks were left out.", "已略去页码。")
    return Prose("".join(pieces) + text[done:], (note,))


def headers_left_out(words: str) -> Text:
    return Text(f"Headers and footers were left out: “{words[:300]}”", f"已略去页眉和页脚：“{words[:300]}”")


def _running_lines(form: str) -> list[re.Match[str]]:
    """A line that stands alone a page apart, and at least twice in the middle of a sentence, is a header or footer."""
    alike: dict[str, list[re.Match[str]]] = defaultdict(list)
    for line in _LONE_LINE.finditer(form):
        alike[line[0].strip()].append(line)
    return [
        line
        for words, lines in alike.items()
        if not MODAL.search(words)
        and all(after.start() - before.end() > _SHORTEST_PAGE for before, after in pairwise(lines))
        and sum(_splits_a_sentence(form, line) for line in lines) >= 2
        for line in lines
    ]


def _splits_a_sentence(form: str, mark: re.Match[str]) -> bool:
    return form[mark.end() : mark.end() + 99].lstrip()[:1].islower()


def _page_numbers(form: str) -> list[tuple[int, int]]:
    """Numbers on lines of their own that count up a page apart. A clause's number has its heading below it."""
    run: list[re.Match[str]] = []
    for match in _LONE_NUMBER.finditer(form):
        if (
            (int(match[1]) == int(run[-1][1]) + 1 and match.start() - run[-1].end() > _SHORTEST_PAGE)
            if run
            else match.start() > _SHORTEST_PAGE and int(match[1]) <= 2
        ):
            run.append(match)
    splits_a_sentence = any(_splits_a_sentence(form, match) for match in run)
    return [match.span() for match in run] if len(run) > 1 and splits_a_sentence else []
