"""A contract's HML as sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aiascg.model.analysis import Analysis
from aiascg.model.document import Clause
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

# No real sentence has more tokens. Cutting bounds the work on text that has no full stops.
_LONGEST = 300
_SHORT_LINE = 60
_ABBREVIATION = pattern(r"inc|ltd|co|corp|nos?|mr|mrs|ms|dr|st|art|sec|cl|para|approx|vs?|[a-z]|(?:[a-z]\.)+[a-z]")
_JOINS_LINES = frozenset((":", ",", "、", "and", "or"))


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """`lead_in` is the unfinished sentence above a list, which this item completes. `heading` is the nearest."""

    clause: Clause
    tokens: Sequence[Token]
    span: Span
    lead_in: "Sentence | None"
    heading: str

    def values(self, *types: str) -> list[Token]:
        """Those of these types whose value is not in doubt."""
        return [token for token in self.tokens if token.value is not None and token.pos in types]


def span_of(first: Token, last: Token | None = None) -> Span:
    return Span(first.start, (last or first).end)


def sentences_of(analysis: Analysis) -> list[Sentence]:
    """Of every clause, wherever it stands: a rider below the signatures binds like any other."""
    sentences: list[Sentence] = []
    last: dict[str | None, Sentence] = {}
    headings: dict[str | None, str] = {}
    for clause in analysis.document.clauses:
        headings[clause.id] = clause.heading or headings.get(clause.parent, "")
        lead_in = last.get(clause.parent) if clause.continues else None
        for run in _runs(analysis.hml.get(clause.id, ()), analysis.document.text):
            last[clause.id] = Sentence(clause, run, span_of(run[0], run[-1]), lead_in, headings[clause.id])
            sentences.append(last[clause.id])
            lead_in = None
    return sentences


def _runs(tokens: Sequence[Token], text: str) -> Iterator[Sequence[Token]]:
    start = 0
    for index in range(1, len(tokens)):
        if index - start >= _LONGEST or _ends_before(tokens, index, text):
            yield tokens[start:index]
            start = index
    if tokens:
        yield tokens[start:]


def _ends_before(tokens: Sequence[Token], index: int, text: str) -> bool:
    last, following = tokens[index - 1], tokens[index]
    is_spaced = last.end != following.start
    if is_spaced and "\n" in text[last.end : following.start]:
        return _ends_a_line(last, following, text)
    if last.kind != "punctuation" or index < 2:
        return False
    before = tokens[index - 2]
    if last.form in ('"', "”", ")") and before.form in (".", "。"):
        return is_spaced and following.text[0].isupper()
    if last.form == "。":
        return following.form not in ("”", ")")
    if last.form not in (".", "?", "!") or not is_spaced:
        return False
    if following.text[0].islower():
        return len(before.text) > 5
    is_a_label = len(before.text) == 1 and index > 2 and tokens[index - 3].form not in (".", "(", "v")
    return is_a_label or not _ABBREVIATION.fullmatch(before.form)


def _ends_a_line(last: Token, following: Token, text: str) -> bool:
    """A long line that stops at an English word was only wrapped."""
    if last.form in _JOINS_LINES or following.text[0].islower():
        return False
    is_long = "\n" not in text[max(last.end - _SHORT_LINE, 0) : last.end]
    return not (is_long and last.text.isascii() and last.kind != "punctuation")
