"""The terms of a draft: the reader's proposal, people's own readings on top, and defaults for the rest."""

from collections.abc import Iterable

from msgspec.structs import replace

from aiascg import readings
from aiascg.model.analysis import Analysis
from aiascg.model.conventions import default_conventions
from aiascg.model.draft import DRAFT_FORMAT, Decisions, Draft
from aiascg.model.glossary import Entry, Glossary
from aiascg.model.terms import Prose, Term, Terms
from aiascg.model.text import LANGUAGES
from aiascg.readings.meaning import identity


def overlay(terms: Iterable[Term], newer: Iterable[Term]) -> tuple[Term, ...]:
    """A newer version of a term takes the place of the older, so the order of the readings holds."""
    return tuple({identity(term) or term: term for term in (*terms, *newer)}.values())


def is_wholly_written(analysis: Analysis, decisions: Decisions) -> bool:
    return {clause.id for clause in analysis.document.clauses} <= set(decisions.rewritten)


def compose(analysis: Analysis, decisions: Decisions) -> Draft:
    document, rewritten = analysis.document, set(decisions.rewritten)
    proposal = Terms((), {}) if is_wholly_written(analysis, decisions) else analysis.terms
    proposed = [term for term in proposal.items if rewritten.isdisjoint(term.sources)]
    items: list[Term] = [term for term in overlay(proposed, decisions.written) if not isinstance(term, Prose)]

    # No clause is dropped: one that no term cites is prose, in so many words.
    cited = {source for term in items for source in term.sources}
    items += [Prose(sources=(c.id,)) for c in document.clauses if c.kind == "operative" and c.id not in cited]

    place = {clause.id: index for index, clause in enumerate(document.clauses)}
    items.sort(key=lambda term: place.get(term.sources[0], len(place)) if term.sources else len(place))
    terms = Terms(tuple(items), _merged(proposal.glossary, decisions.wordings))
    terms = replace(terms, items=terms.items + default_conventions(terms, document.language))
    return Draft(DRAFT_FORMAT, analysis, readings.prune(terms), decisions)


def _merged(proposed: Glossary, own: Glossary) -> Glossary:
    """A wording that a person gave to one entry is not left on another."""
    taken = {(entry.kind, lang, getattr(entry, lang)) for entry in own.values() for lang in LANGUAGES}

    def distinct(entry: Entry) -> Entry:
        clashes = (
            lang for lang in LANGUAGES if getattr(entry, lang) and (entry.kind, lang, getattr(entry, lang)) in taken
        )
        return replace(entry, **{lang: f"{getattr(entry, lang)} ({entry.id})" for lang in clashes})

    return {id_: distinct(entry) for id_, entry in proposed.items()} | own if own else proposed
