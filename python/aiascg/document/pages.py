"""The page marks of a text that was once printed."""

import re

from aiascg.document.characters import plain
from aiascg.document.prose import Prose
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
_SHORTEST_PAGE = 800


def without_page_marks(text: str) -> Prose:
    form = "\f".join(map(plain, text.replace("\f", "\f ").split("\f"))).replace("\f ", "\f")
    marks = [match.span() for match in _MARK.finditer(form)]
    pieces, done = [], 0
    for start, end in sorted(marks + _page_numbers(form)):
        pieces += [text[done:start], "\n"]
        done = max(done, end)
    if not pieces:
        return Prose(text)
    return Prose("".join(pieces) + text[done:], (Text("Page marks were left out.", "已略去页码。"),))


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
    splits_a_sentence = any(form[match.end() : match.end() + 99].lstrip()[:1].islower() for match in run)
    return [match.span() for match in run] if len(run) > 1 and splits_a_sentence else []
