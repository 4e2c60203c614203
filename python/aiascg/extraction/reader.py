"""From a document to its HML, norms, terms and questions."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from aiascg.codic import Dictionary, Tagger, named_currencies
from aiascg.extraction import outline
from aiascg.extraction.asking import Asker
from aiascg.extraction.context import Context
from aiascg.extraction.doubts import Values
from aiascg.extraction.grammar import grammar_of
from aiascg.extraction.linking.linker import link
from aiascg.extraction.prose.bearers import Bearers
from aiascg.extraction.prose.norms import prose_norm
from aiascg.extraction.prose.provision import Provision
from aiascg.extraction.prose.provisions import provisions_of
from aiascg.extraction.prose.sentences import Sentence, sentences_of
from aiascg.extraction.prose.settling import settle
from aiascg.model.analysis import Analysis
from aiascg.model.document import DefinedTerm, Document, TitleZone
from aiascg.model.hml import Corrections, Token
from aiascg.model.segmenter import Segmenter

_NO_ANSWERS: Mapping[str, str] = MappingProxyType({})
_NO_CORRECTIONS = Corrections()


class Parsed(NamedTuple):
    """The part of a reading that no answer changes."""

    document: Document
    dictionary: Dictionary
    corrections: Corrections
    zone: TitleZone
    definitions: tuple[DefinedTerm, ...]
    currencies: frozenset[str]
    hml: dict[str, tuple[Token, ...]]
    sentences: list[Sentence]
    provisions: list[Provision]


def analyse(
    document: Document,
    *,
    answers: Mapping[str, str] = _NO_ANSWERS,
    corrections: Corrections = _NO_CORRECTIONS,
    dictionary: Dictionary | None = None,
    segmenter: Segmenter | None = None,
    title_zone: TitleZone | None = None,
    currency: str | None = None,
    second_opinion: bool = False,
) -> Analysis:
    """Reads a contract. The result depends on the arguments alone, so an answer or a correction means reading again.

    `title_zone` and `currency` stand in for what the rest of a contract would say of an excerpt.
    """
    parsed = parse(document, dictionary or Dictionary.core(), corrections, segmenter, title_zone, currency)
    return interpret(parsed, answers, second_opinion=second_opinion)


def parse(
    document: Document,
    dictionary: Dictionary,
    corrections: Corrections,
    segmenter: Segmenter | None = None,
    title_zone: TitleZone | None = None,
    currency: str | None = None,
    hml: dict[str, tuple[Token, ...]] | None = None,
) -> Parsed:
    """`hml` is that of an earlier reading of the same words under the same corrections, and spares tagging."""
    lang = document.language
    if hml is None:
        dictionary.prepare(lang)
    zone = title_zone or outline.title_zone(document)
    definitions = outline.defined_terms(document)
    currencies = frozenset([currency]) if currency else named_currencies(document.text)
    if hml is None:
        if segmenter is None and lang == "zh":
            from aiascg import segmentation

            segmenter = segmentation.load(lang)
        tagger = Tagger(dictionary, lang, segmenter, zone.parties, definitions, corrections, currencies)
        tagged = tagger.tag_all([(clause.text, clause.span.start) for clause in document.clauses])
        hml = {clause.id: tokens for clause, tokens in zip(document.clauses, tagged, strict=True)}
    syntax = grammar_of(lang).syntax
    sentences = sentences_of(document, hml, syntax)
    provisions = provisions_of(sentences, syntax)
    return Parsed(document, dictionary, corrections, zone, definitions, currencies, hml, sentences, provisions)


def interpret(parsed: Parsed, answers: Mapping[str, str], *, second_opinion: bool = False) -> Analysis:
    """It leaves `parsed` as it is, so the same one serves for every set of answers."""
    document, dictionary, corrections, zone, definitions, currencies, hml, sentences, provisions = parsed
    asker = Asker(document, answers)
    values, grammar = Values(document, hml, asker, currencies), grammar_of(document.language)
    context = Context(document, zone, hml, grammar, dictionary, asker, values, currencies, corrections)
    bearers = Bearers(context, provisions)
    settled = settle(provisions, context, bearers)
    if second_opinion:
        from aiascg.extraction.second_opinion import review

        review(settled, context, bearers)
    linked = link(context, sentences, settled, definitions)

    norms = tuple(prose_norm(context, one, linked.names.get(one), linked.remedies.get(one, ())) for one in settled)
    questions = sorted(asker.open.values(), key=lambda question: question.span.start if question.span else 0)
    return Analysis(
        document, zone, definitions, hml, norms, linked.terms, tuple(questions), linked.unused, linked.party_ids
    )
