"""Clauses as sentences. An item of a list is read together with the lead-in that it completes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from aiascg.extraction.grammar import Syntax
from aiascg.extraction.phrase import Phrase, phrase_of
from aiascg.model.document import Clause, Document
from aiascg.model.hml import Token
from aiascg.model.text import Span

# No real sentence is this long. Cutting bounds the work that a pattern can do on text with no full stops.
_LONGEST_SENTENCE = 400
_LONG_SENTENCE = 300  # cut at its next semicolon


class Sentence(NamedTuple):
    """`clauses` are those that its words come from; the first is where it is reported."""

    clauses: tuple[str, ...]
    phrase: Phrase
    span: Span
    items: tuple[Phrase, ...] = ()  # of the list that ends it
    is_later_item: bool = False  # its lead-in has been read with an earlier item

    @property
    def list_at(self) -> int:
        """Where in its shape the items begin."""
        return self._offset(self.items[0].span.start) if self.items else self.phrase.end

    @property
    def lead_in(self) -> Phrase:
        """The words of the clauses above it."""
        return self.phrase[: self._offset(self.span.start)]

    def _offset(self, position: int) -> int:
        shape = self.phrase.shape
        index = bisect_left(shape.tokens, position, key=lambda token: token.start)
        return shape.starts[index] if index < len(shape.starts) else self.phrase.end

    @property
    def clause(self) -> str:
        return self.clauses[0]


def sentences_of(document: Document, hml: Mapping[str, Sequence[Token]], syntax: Syntax) -> list[Sentence]:
    return list(_Splitter(document, hml, syntax).sentences())


class _Splitter:
    def __init__(self, document: Document, hml: Mapping[str, Sequence[Token]], syntax: Syntax) -> None:
        self.document, self.syntax = document, syntax
        self.clauses = [clause for clause in document.clauses if clause.kind in ("operative", "heading")]
        self.runs = {clause.id: list(self._runs(hml.get(clause.id, ()))) for clause in self.clauses}
        self.items: dict[str | None, list[Clause]] = defaultdict(list)
        for clause in self.clauses:
            if clause.continues and self.runs.get(clause.parent or ""):
                self.items[clause.parent].append(clause)

    def sentences(self) -> Iterator[Sentence]:
        listed = {item.id for items in self.items.values() for item in items}
        for clause in self.clauses:
            if clause.id not in listed:
                yield from self._of_clause(clause, [], ())

    def _of_clause(self, clause: Clause, lead_in: list[Token], above: tuple[str, ...]) -> Iterator[Sentence]:
        runs, items = self.runs[clause.id], self.items.get(clause.id, [])
        for index, run in enumerate(runs):
            tokens, clauses = (lead_in + run, (clause.id, *above)) if index == 0 else (run, (clause.id,))
            if not items or index < len(runs) - 1:
                yield Sentence(clauses, self._phrase(tokens), Span(run[0].start, run[-1].end))
            elif self._items_stand_apart(self._phrase(tokens), items):
                for item in items:
                    for sentence in self._of_clause(item, tokens, clauses):
                        yield sentence if item is items[0] else sentence._replace(is_later_item=True)
            else:
                yield from self._whole_list(tokens, run[0].start, clauses, items)

    def _items_stand_apart(self, lead_in: Phrase, items: list[Clause]) -> bool:
        """Whether each item is a norm, as after "shall:", or part of one norm, as after "shall deliver:"."""
        if lead_in.has(self.syntax.open_lead_in):
            return True
        phrases = [self._phrase(self.runs[item.id][0]) for item in items if self.runs[item.id]]
        if not lead_in.has(self.syntax.modal):
            return not lead_in.has(self.syntax.bare_duty) or any(item.has(self.syntax.modal) for item in phrases)
        if not lead_in.has(self.syntax.list_of_cases) and any(item.has(self.syntax.whole_norm) for item in phrases):
            return True
        are_instalments = all(item.value("MR") for item in phrases)
        return are_instalments and lead_in.has(self.syntax.pays) and any(item.value("TD") for item in phrases)

    def _whole_list(
        self, tokens: list[Token], start: int, clauses: tuple[str, ...], items: list[Clause]
    ) -> Iterator[Sentence]:
        members = [member for member in self._descendants(items) if self.runs[member.id]]
        firsts = [self.runs[member.id][0] for member in members]
        joined = tokens + [token for first in firsts for token in first]
        ids = (*clauses, *(member.id for member in members))
        yield Sentence(ids, self._phrase(joined), Span(start, joined[-1].end), tuple(map(self._phrase, firsts)))
        for member in members:
            for run in self.runs[member.id][1:]:
                yield Sentence((member.id,), self._phrase(run), Span(run[0].start, run[-1].end))

    def _descendants(self, items: list[Clause]) -> Iterator[Clause]:
        for item in items:
            yield item
            yield from self._descendants(self.items.get(item.id, []))

    def _phrase(self, tokens: Sequence[Token]) -> Phrase:
        return phrase_of(tokens, self.document.text, self.syntax.spaced)

    def _runs(self, tokens: Sequence[Token]) -> Iterator[list[Token]]:
        start, has_lines = 0, bool(tokens) and "\n" in self.document.text[tokens[0].start : tokens[-1].end]
        for index, token in enumerate(tokens[:-1]):
            length = index - start
            is_long = length >= _LONG_SENTENCE and (length >= _LONGEST_SENTENCE or token.form == ";")
            if is_long or ((has_lines or token.kind == "punctuation") and self._ends_sentence(tokens, index)):
                yield list(tokens[start : index + 1])
                start = index + 1
        if start < len(tokens):
            yield list(tokens[start:])

    def _ends_sentence(self, tokens: Sequence[Token], index: int) -> bool:
        token, following = tokens[index], tokens[index + 1]
        if token.end != following.start and "\n" in self.document.text[token.end : following.start]:
            return token.form not in (":", ",", "、", "and", "or") and not following.text[0].islower()
        if token.kind != "punctuation":
            return False
        if token.form in ('"', "”") and token.start == tokens[index - 1].end:
            token = tokens[index - 1]
        if not self.syntax.sentence_end.match(f"{token.form}\n{following.text}"):
            return False
        words = " ".join(token.form for token in tokens[max(index - 2, 0) : index])
        return not self.syntax.abbreviation.search(words)
