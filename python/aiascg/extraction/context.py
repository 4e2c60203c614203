"""What every step of reading one contract shares."""

from bisect import bisect_left
from dataclasses import dataclass, field

from aiascg.codic import Dictionary, fold
from aiascg.extraction.asking import Asker
from aiascg.extraction.doubts import Values
from aiascg.extraction.grammar import Grammar, Syntax, Vocabulary
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import Word, word_of
from aiascg.model.document import Document, TitleZone
from aiascg.model.hml import Corrections, Token
from aiascg.model.text import Span


@dataclass(frozen=True, slots=True)
class Context:
    document: Document
    zone: TitleZone
    hml: dict[str, tuple[Token, ...]]
    grammar: Grammar
    dictionary: Dictionary
    asker: Asker
    values: Values
    currencies: frozenset[str]
    corrections: Corrections
    _known: dict[tuple[str, str | None], Word | None] = field(default_factory=dict)

    @property
    def syntax(self) -> Syntax:
        return self.grammar.syntax

    @property
    def words(self) -> Vocabulary:
        return self.grammar.words

    def tokens_in(self, clause: str, span: Span) -> list[Token]:
        tokens = self.hml[clause]
        first, last = (bisect_left(tokens, edge, key=lambda token: token.start) for edge in (span.start, span.end))
        return list(tokens[first:last])

    def is_corrected(self, word: str) -> bool:
        return any(fold(chosen) == word for chosen in self.corrections.senses)

    def words_in(self, *phrases: Phrase) -> list[Word]:
        """Their content words."""
        words, known = [], self._known
        for phrase in phrases:
            for token, form in phrase.pieces():
                if (key := (form, token.concept)) not in known:
                    known[key] = word_of(token, form, self.dictionary, self.grammar.lang)
                if word := known[key]:
                    words.append(word)
        return words

    @property
    def parties(self) -> list[str]:
        """Each party's first alias."""
        return [party.aliases[0] for party in self.zone.parties]
