"""All the terms of a contract: valid, with every clause covered and every number accounted for."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from aiascg import readings
from aiascg.extraction.accounting import unused_values
from aiascg.extraction.context import Context
from aiascg.extraction.doubts import span_of
from aiascg.extraction.linking.conventions import stated_conventions
from aiascg.extraction.linking.names import both
from aiascg.extraction.linking.norms import Norms
from aiascg.extraction.linking.sheet import PendingError, Sheet, UnsayableError
from aiascg.extraction.prose.sentences import Sentence
from aiascg.extraction.prose.settling import Settled
from aiascg.model.conventions import currencies
from aiascg.model.document import DefinedTerm
from aiascg.model.expressions import TIME_UNITS, Money, Quantity, Value
from aiascg.model.hml import Token
from aiascg.model.terms import BusinessDays, Named, Prose, Term, Terms
from aiascg.model.text import Span
from aiascg.readings.validation import faults


class Linked(NamedTuple):
    terms: Terms
    names: dict[Settled, str]
    remedies: dict[Settled, tuple[str, ...]]
    unused: tuple[Span, ...]
    party_ids: dict[str, str]


def link(
    context: Context, sentences: Sequence[Sentence], settled: Sequence[Settled], definitions: Sequence[DefinedTerm]
) -> Linked:
    context.values.ask_about_faults()
    sheet = Sheet(context)
    norms = Norms(context, sheet, sentences, settled, definitions)
    norms.sums.state_definitions()
    for one in settled:
        norms.name_of(one)
    with suppress(UnsayableError, PendingError):
        if deemed := norms.events.deemed_acceptance():
            sheet.keep(deemed)
    norms.events.end_the_contract()
    context.values.ask_about_blanks()

    terms = _valid(sheet)
    for convention in stated_conventions(context, sentences, currencies(Terms(tuple(terms), {}))):
        terms.append(convention)
    kept = {term.name for term in terms if isinstance(term, Named)}
    names = {one: name for one, name in norms.names.items() if name in kept and name}
    unused = _unused(context, sheet, terms, kept)
    terms += _clarifications(context, sheet, unused, [one for one in settled if one not in names])
    remedies = {one: tuple(name for name in late if name in kept) for one, late in norms.remedy_for.items()}
    return Linked(_in_order(context, terms, sheet), names, remedies, tuple(map(span_of, unused)), sheet.party_ids)


def _valid(sheet: Sheet) -> list[Term]:
    """A term that does not check, as when two currencies meet, is no reading of its clause: that stays prose."""
    invalid: set[int] = set()
    while True:
        terms = sheet.needed(invalid)
        errors = [fault for fault in faults(Terms(tuple(terms), sheet.names.glossary)) if fault.severity == "error"]
        if not errors:
            return terms
        invalid |= {id(terms[fault.term]) for fault in errors}


def _unused(context: Context, sheet: Sheet, terms: list[Term], kept: set[str]) -> list[Token]:
    values = context.values
    accounted = {start for start, name in sheet.accounted.items() if name is None or name in kept}
    calendars = {
        source for term in terms if isinstance(term, BusinessDays) and term.holidays for source in term.sources
    }
    accounted |= {t.start for t in values.tokens if t.doubt == "no_year" and values.clause_of(t) in calendars}
    read = [(values.clause_of(token), token, values.so_far(token)) for token in values.tokens]
    return unused_values(read, terms, accounted)


def _clarifications(context: Context, sheet: Sheet, unused: list[Token], left: list[Settled]) -> list[Term]:
    """What people said that doubtful words mean is signed too, even where no other term holds it."""
    answered = [context.values.answered[token.start] for token in unused if token.start in context.values.answered]
    meanings: list[tuple[str, str, Value]] = [(clause, token.text, value) for clause, token, value in answered]
    meanings += [(one.provision.clause, words.words(), value) for one in left for words, value in one.clarified]
    terms: list[Term] = []
    for clause, words, value in meanings:
        unit = value.per if isinstance(value, Money) else value.unit if isinstance(value, Quantity) else None
        if unit and unit not in TIME_UNITS:
            sheet.names.concept(unit)
        name = sheet.define(both(f"“{words}” in Clause {clause}", f"第{clause}条中的“{words}”"), value, clause)
        terms.append(sheet.named[name.id])
    return list(dict.fromkeys(terms))


def _in_order(context: Context, terms: list[Term], sheet: Sheet) -> Terms:
    clauses = context.document.clauses
    cited = {source for term in terms for source in term.sources}
    terms += [
        Prose(sources=(clause.id,)) for clause in clauses if clause.kind == "operative" and clause.id not in cited
    ]
    place = {clause.id: index for index, clause in enumerate(clauses)}
    terms.sort(key=lambda term: place.get(term.sources[0], 0) if term.sources else -1)
    return readings.prune(Terms(tuple(terms), sheet.names.glossary))
