"""A draft as people review it: each clause beside its readings."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aiascg import readings
from aiascg.extraction.accounting import coverage
from aiascg.model.analysis import Coverage, ProseNorm
from aiascg.model.document import Clause, ClauseKind, DefinedTerm
from aiascg.model.draft import Draft
from aiascg.model.questions import Question
from aiascg.model.terms import Key, Modality, Named, Party, Term
from aiascg.model.text import Lang, Span
from aiascg.model.tree import walk
from aiascg.readings.writer import Writer
from aiascg.workflow.hml_view import Word, words_of
from aiascg.workflow.questions import open_questions

if TYPE_CHECKING:
    from aiascg.codic import Dictionary

_ACCOUNTED_VALUES = ("date", "period", "sum", "rate")


@dataclass(frozen=True, slots=True)
class Reading:
    """`written` says that a person wrote it. `sources` are the words that the reader made it from, by component."""

    name: str | None
    kind: str
    text: str
    mnl: str
    written: bool
    sources: dict[str, Span]


@dataclass(frozen=True, slots=True)
class Excerpt:
    text: str
    span: Span


@dataclass(frozen=True, slots=True)
class NormView:
    """A norm of the prose. `term` is the name of the term that it became, or None if it binds only as written."""

    modality: Modality
    bearer: str | None
    counterparty: str | None
    sentence: Span
    parts: dict[str, Excerpt]
    term: str | None


@dataclass(frozen=True, slots=True)
class ClauseView:
    """`unused` are its dates, periods, sums and rates that no term uses. `hml` is filled on request."""

    id: str
    label: str
    heading: str
    text: str
    span: Span
    kind: ClauseKind
    parent: str | None
    coverage: Coverage | None
    readings: tuple[Reading, ...]
    norms: tuple[NormView, ...]
    unused: tuple[Excerpt, ...]
    hml: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class PartyView:
    id: str
    alias: str
    name: str | None
    aliases: tuple[str, ...]
    third: bool
    address: str | None


@dataclass(frozen=True, slots=True)
class Tally:
    executable: int
    attested: int
    prose: int
    open_questions: int
    unused_numbers: int


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question
    answer: str


@dataclass(frozen=True, slots=True)
class Review:
    """`added` are the terms of no clause: keys, and the conventions that the prose leaves open."""

    name: str | None
    revision: int | None
    title: str | None
    language: Lang
    date: datetime.date | None
    governing_law: str | None
    parties: tuple[PartyView, ...]
    clauses: tuple[ClauseView, ...]
    added: tuple[Reading, ...]
    definitions: tuple[DefinedTerm, ...]
    questions: tuple[Question, ...]
    answers: tuple[Answer, ...]
    coverage: Tally
    notes: tuple[str, ...]


def review(
    draft: Draft,
    lang: Lang,
    *,
    name: str | None = None,
    revision: int | None = None,
    dictionary: "Dictionary | None" = None,
    only: Collection[str] | None = None,
) -> Review:
    """With a `dictionary`, each clause has its HML. `only` limits the clauses shown, but not the tally."""
    analysis, decisions, zone = draft.analysis, draft.decisions, draft.analysis.title_zone
    views = _ClauseViews(draft, lang, dictionary)
    clauses = tuple(views.of(clause) for clause in analysis.document.clauses if only is None or clause.id in only)
    questions, kinds = open_questions(draft), Counter(views.coverage.values())
    unused = sum(map(len, views.unused.values()))
    return Review(
        name,
        revision,
        zone.title,
        analysis.document.language,
        zone.date,
        zone.governing_law,
        _parties(draft, lang),
        clauses,
        tuple(views.reading(term) for term in draft.terms.items if not term.sources),
        analysis.definitions,
        questions,
        tuple(Answer(decisions.answered[id_], answer) for id_, answer in decisions.answers.items()),
        Tally(kinds["executable"], kinds["attested"], kinds["prose"], len(questions), unused),
        tuple(note[lang] for note in analysis.document.notes),
    )


def _parties(draft: Draft, lang: Lang) -> tuple[PartyView, ...]:
    terms, analysis = draft.terms, draft.analysis
    addresses = {key.party: key.address for key in terms.of_type(Key)}
    aliases = {analysis.party_ids.get(party.aliases[0]): party.aliases for party in analysis.title_zone.parties}
    return tuple(
        PartyView(
            party.name,
            terms.wording(party.name, lang),
            party.legal_name,
            aliases.get(party.name) or (terms.wording(party.name, analysis.document.language),),
            party.third,
            addresses.get(party.name),
        )
        for party in terms.of_type(Party)
    )


class _ClauseViews:
    def __init__(self, draft: Draft, lang: Lang, dictionary: "Dictionary | None") -> None:
        self._draft, self._lang, self._dictionary = draft, lang, dictionary
        self._text = draft.analysis.document.text
        self.coverage = coverage(draft.analysis.document, draft.terms)
        self._writer = Writer(draft.terms.glossary, lang)
        self._named = draft.terms.named()
        self._written = set(draft.decisions.written)
        self._unused_starts = {span.start for span in draft.analysis.unused}
        self._parts = {norm.term: norm.parts for norm in draft.analysis.norms if norm.term}
        self._terms: dict[str, list[Term]] = defaultdict(list)
        self._norms: dict[str, list[ProseNorm]] = defaultdict(list)
        for term in draft.terms.items:
            for source in term.sources:
                self._terms[source].append(term)
        for norm in draft.analysis.norms:
            self._norms[norm.clause].append(norm)
        self.unused = {one.id: self._unused(one, self._terms[one.id]) for one in draft.analysis.document.clauses}

    def of(self, clause: Clause) -> ClauseView:
        terms, tokens = self._terms[clause.id], self._draft.analysis.hml.get(clause.id, ())
        return ClauseView(
            clause.id,
            clause.label,
            clause.heading,
            clause.text,
            clause.span,
            clause.kind,
            clause.parent,
            self.coverage.get(clause.id),
            tuple(map(self.reading, terms)),
            tuple(map(self._norm, self._norms[clause.id])),
            self.unused[clause.id],
            words_of(tokens, self._dictionary, self._lang) if self._dictionary else (),
        )

    def reading(self, term: Term) -> Reading:
        glossary, name = self._draft.terms.glossary, term.name if isinstance(term, Named) else None
        return Reading(
            name and self._draft.terms.wording(name, self._lang),
            type(term).__name__,
            self._writer.write(term),
            readings.mnl(term, glossary),
            term in self._written,
            self._parts.get(name or "", {}),
        )

    def _norm(self, norm: ProseNorm) -> NormView:
        parts = {part: Excerpt(span.of(self._text), span) for part, span in norm.parts.items()}
        term = self._draft.terms.wording(norm.term, self._lang) if norm.term and norm.term in self._named else None
        return NormView(norm.modality, norm.bearer, norm.counterparty, norm.sentence, parts, term)

    def _unused(self, clause: Clause, terms: Sequence[Term]) -> tuple[Excerpt, ...]:
        tokens = self._draft.analysis.hml.get(clause.id, ())
        if clause.kind == "operative" and clause.id in self._draft.decisions.written_for:
            # The reader's own account no longer holds, so look for each value in what people wrote.
            used = {node for term in terms for node in walk(term)}
            unused = [t for t in tokens if t.pos in _ACCOUNTED_VALUES and used.isdisjoint((t.value, *t.candidates))]
        else:
            unused = [token for token in tokens if token.start in self._unused_starts]
        return tuple(Excerpt(token.text, Span(token.start, token.end)) for token in unused)
