"""HML as people read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aiascg.model import spelling
from aiascg.model.expressions import ClauseRef, Day, Moment
from aiascg.model.glossary import Glossary
from aiascg.model.hml import Token
from aiascg.model.text import Lang, Span

if TYPE_CHECKING:
    from aiascg.codic import Dictionary


@dataclass(frozen=True, slots=True)
class Sense:
    iid: str
    en: str
    zh: str
    definition: str
    reviewed: bool


@dataclass(frozen=True, slots=True)
class Word:
    """`senses` are those that the word can have, the chosen one first."""

    text: str
    span: Span
    kind: str
    label: str
    senses: tuple[Sense, ...]


def words_of(tokens: Iterable[Token], dictionary: "Dictionary", lang: Lang) -> tuple[Word, ...]:
    return tuple(_word(token, dictionary, lang) for token in tokens if token.kind != "punctuation")


def _word(token: Token, dictionary: "Dictionary", lang: Lang) -> Word:
    iids = (token.concept, *token.senses) if token.kind == "concept" and token.concept else ()
    concepts = [concept for iid in iids if (concept := dictionary.get(iid))]
    senses = tuple(Sense(one.iid, one.en[0], one.zh[0], one.definition, one.reviewed) for one in concepts)
    if token.kind == "value":
        label = _value_label(token, dictionary, lang)
    elif token.kind in ("party", "term"):
        label = f"{token.kind}:{token.concept}"
    else:
        label = getattr(senses[0], lang).replace(" ", "-") if senses else f"?{token.text}"
    return Word(token.text, Span(token.start, token.end), token.kind, label, senses)


def _value_label(token: Token, dictionary: "Dictionary", lang: Lang) -> str:
    match value := token.value:
        case None:
            return f"{token.pos}:?{token.text}"
        case ClauseRef():
            return f"clause:{value.clause}"
        case Day() | Moment():
            return f"{token.pos}:{value.value.isoformat()}"
    unit = getattr(value, "unit", None) or getattr(value, "per", None)
    glossary: Glossary = {unit: dictionary.entry(unit)} if unit and dictionary.get(unit) else {}
    return f"{token.pos}:{spelling.spell(value, lang, glossary)}"
