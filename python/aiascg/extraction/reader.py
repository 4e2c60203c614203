"""From a document to its HML, norms, terms and questions."""

from collections.abc import Mapping
from types import MappingProxyType

from aiascg.codic import Dictionary, Tagger, named_currencies
from aiascg.extraction import outline
from aiascg.extraction.asking import Asker
from aiascg.extraction.context import Context
from aiascg.extraction.doubts import Values
from aiascg.extraction.grammar import grammar_of
from aiascg.extraction.linking.linker import link
from aiascg.extraction.prose.bearers import Bearers
from aiascg.extraction.prose.norms import prose_norm
from aiascg.extraction.prose.provisions import provisions_of
from aiascg.extraction.prose.sentences import sentences_of
from aiascg.extraction.prose.settling import settle
from aiascg.model.analysis import Analysis
from aiascg.model.document import Document, TitleZone
from aiascg.model.hml import Corrections, Token
from aiascg.model.segmenter import Segmenter

_NO_ANSWERS: Mapping[str, str] = MappingProxyType({})
_NO_CORRECTIONS = Corrections()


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
    hml: dict[str, tuple[Token, ...]] | None = None,
) -> Analysis:
    """Reads a contract. The result depends on the arguments alone, so an answer or a correction means reading again.

    `title_zone` and `currency` stand in for what the rest of a contract would say of an excerpt. `hml` is that of
    an earlier analysis, which spares tagging again when only the answers have changed.
    """
    lang = document.language
    dictionary = dictionary or Dictionary.core()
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

    asker = Asker(document, answers)
    values = Values(document, hml, asker)
    context = Context(document, zone, hml, grammar_of(lang), dictionary, asker, values, currencies, corrections)
    sentences = sentences_of(document, hml, context.syntax)
    provisions = provisions_of(sentences, context.syntax)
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
