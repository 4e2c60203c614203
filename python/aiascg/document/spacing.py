"""Runs of spaces between words, which justified text is full of, and which mean no more than one."""

from aiascg.model.patterns import pattern

# Beside Han, a run of spaces may be a form's blank. Before a number at the end of a line, it shows a table of contents.
_EDGE = r"[!-~\xa1-\u024f\u2010-\u2027€]"
_NARROW = pattern(rf" (?<={_EDGE} ) {{1,2}}+(?={_EDGE})(?!\d{{1,3}}\n)")
# A wide one may part columns, unless it stands inside a sentence.
_WIDE = pattern(
    rf"[ \t](?:(?<=[a-z,][ \t])[ \t]++(?=[a-z\d(\"“$])|(?<={_EDGE}[ \t])[ \t]++(?=[a-z]))|\t(?<=[a-z,]\t)(?=[a-z])"
)


def single_spaced(text: str) -> str:
    return _WIDE.sub(" ", _NARROW.sub(" ", text))
