"""Runs of spaces between words, which justified text is full of, and which mean no more than one."""

import re

from aiascg.model.patterns import pattern

# Beside Han, a run of spaces may be a form's blank. Before a number at the end of a line, it shows a table of contents.
_EDGE = r"[!-~\xa1-\u024f\u2010-\u2027€]"
_PAGE = pattern(r"\d{1,3}\n")
_NARROW = pattern(rf" (?<={_EDGE} ) {{1,2}}+(?={_EDGE})(?!{_PAGE.pattern})")
# A wide one may part columns, unless a word in lower case shows that it stands inside a sentence.
_WIDE = pattern(rf"[ \t](?<={_EDGE}[ \t])(?:[ \t]++|(?<=\t))(?={_EDGE})")
_IN_A_SENTENCE = pattern(r"(?:\s[a-z]+|[a-z],)$")


def single_spaced(text: str) -> str:
    return _WIDE.sub(_gap, _NARROW.sub(" ", text))


def _gap(run: re.Match[str]) -> str:
    before, after = run.string[max(run.start() - 30, 0) : run.start()], run.string[run.end() : run.end() + 2]
    is_prose = (after[0].islower() and not after.endswith((")", "."))) or _IN_A_SENTENCE.search(before)
    return " " if is_prose and not _PAGE.match(run.string, run.end()) else run[0]
