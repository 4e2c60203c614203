"""The contract that is being checked, and how a finding about it is made."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from aiascg.checks.codes import CODES
from aiascg.checks.ideas import Ideas
from aiascg.checks.sentences import Sentence, sentences_of
from aiascg.checks.statements import Statement, statements_of
from aiascg.codic import Dictionary, fold
from aiascg.model.analysis import Analysis
from aiascg.model.document import Clause, CrossReference
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.terms import Term, Terms
from aiascg.model.text import Span, Text

_LONGEST_QUOTE = 80
_DEEPEST = 20


def finding_id(code: str, about: Sequence[str]) -> str:
    """It follows from the words alone, so it outlives renumbering and edits elsewhere, but no edit to those words."""
    words = "\n".join(sorted(" ".join(text.split()) for text in about))
    return f"{code}-{hashlib.sha256(words.encode()).hexdigest()[:8]}"


@dataclass(frozen=True)
class Contract:
    analysis: Analysis
    terms: Terms
    references: Sequence[CrossReference]
    dictionary: Dictionary

    @cached_property
    def text(self) -> str:
        return self.analysis.document.text

    @cached_property
    def plain(self) -> str:
        """The text in lower case, simplified, half-width and on one line, with the same offsets."""
        return fold(self.text).replace("’", "'").replace("\n", " ")

    @cached_property
    def is_chinese(self) -> bool:
        return self.analysis.document.language == "zh"

    @cached_property
    def clauses(self) -> dict[str, Clause]:
        return {clause.id: clause for clause in self.analysis.document.clauses}

    @cached_property
    def sentences(self) -> list[Sentence]:
        return sentences_of(self.analysis)

    @cached_property
    def ideas(self) -> Ideas:
        return Ideas(self.dictionary, self.analysis.document.language)

    @cached_property
    def statements(self) -> list[Statement]:
        return statements_of(self.sentences, self.plain, self.ideas)

    @cached_property
    def _references(self) -> dict[str, list[CrossReference]]:
        return {clause: list(own) for clause, own in groupby(self.references, lambda one: one.clause)}

    def references_in(self, clause: Clause) -> list[CrossReference]:
        return self._references.get(clause.id, [])

    @cached_property
    def _by_sentence(self) -> dict[Sentence, list[Statement]]:
        return {sentence: list(own) for sentence, own in groupby(self.statements, lambda one: one.sentence)}

    def statements_in(self, sentence: Sentence) -> list[Statement]:
        return self._by_sentence.get(sentence, [])

    @cached_property
    def _starts(self) -> list[int]:
        return [sentence.span.start for sentence in self.sentences]

    def sentence_at(self, span: Span) -> Sentence:
        return self.sentences[max(bisect_right(self._starts, span.start) - 1, 0)]

    def governs(self, statement: Statement, span: Span) -> bool:
        """In English, whether the words are what the statement's modal governs, and not a mention further on."""
        modal = statement.part.modal
        if self.is_chinese or modal is None or span.start < modal.start < span.end:
            return True
        if span.end <= modal.start:  # the act is the subject, as in "no prepayment shall be made"
            return not statement.verbs - {"permit", "prohibit", "keep"}
        between = [token for token in statement.part.main if modal.end <= token.start < span.start]
        is_listed = bool(between) and between[-1].form in (",", "or", "and", "nor", "otherwise")
        return sum(bool(self.ideas.of(token)) for token in between) <= (8 if is_listed else 3)

    def says(self, pattern: re.Pattern[str], span: Span) -> re.Match[str] | None:
        return pattern.search(self.plain, span.start, span.end)

    def before(self, token: Token, sentence: Sentence, length: int = 60) -> str:
        """In Chinese, without the spaces that some put around figures."""
        words = self.plain[max(token.start - length, sentence.span.start) : token.start]
        return words.replace(" ", "") if self.is_chinese else words

    def after(self, token: Token, sentence: Sentence, length: int = 60) -> str:
        words = self.plain[token.end : min(token.end + length, sentence.span.end)]
        return words.replace(" ", "") if self.is_chinese else words

    def quote(self, place: Span | Token) -> str:
        words = " ".join(self.text[place.start : place.end].split())
        return words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 1].rstrip() + "…"

    def above(self, clause: Clause) -> list[Clause]:
        """The clause and those that hold it, the innermost first."""
        chain = [clause]
        while chain[-1].parent in self.clauses and len(chain) < _DEEPEST:
            chain.append(self.clauses[chain[-1].parent or ""])
        return chain

    def name(self, id_: str) -> Text:
        entry = self.terms.glossary.get(id_)
        return Text(entry.wording("en"), entry.wording("zh")) if entry else Text(id_, id_)

    def party(self, alias: str) -> Text:
        id_ = self.analysis.party_ids.get(alias, "")
        return self.name(id_) if id_ in self.terms.glossary else Text(alias, alias)

    def finding(self, code: str, places: Sequence[Span | Token], en: str, zh: str) -> Finding:
        """A finding about words of the prose."""
        spans = tuple(dict.fromkeys(Span(place.start, place.end) for place in places))
        sentences = [self.sentence_at(span) for span in spans]
        about = [span.of(self.text) for span in (*spans, *(sentence.span for sentence in sentences))]
        clauses = tuple(dict.fromkeys(sentence.clause.id for sentence in sentences))
        return Finding(finding_id(code, about), code, CODES[code].severity, clauses, spans, Text(en, zh))

    def term_finding(self, code: str, terms: Sequence[Term], en: str, zh: str) -> Finding:
        """A finding about formal terms, which points at the words that they were read from."""
        clauses = tuple(dict.fromkeys(source for term in terms for source in term.sources))
        spans = tuple(dict.fromkeys(span for term in terms for span in self.source_of(term)))
        kind = CODES[code]
        return Finding(finding_id(code, [en]), code, kind.severity, clauses, spans, Text(en, zh), kind.blocks_signing)

    @cached_property
    def _read_from(self) -> dict[tuple[str | None, str], Span]:
        return {(norm.term, norm.clause): norm.sentence for norm in self.analysis.norms if norm.term}

    def source_of(self, term: Term) -> list[Span]:
        name = getattr(term, "name", None)
        sources = (self.clauses[source] for source in term.sources if source in self.clauses)
        return [self._read_from.get((name, clause.id), clause.span) for clause in sources if clause.text]
