"""What every step of reading one contract shares."""

from bisect import bisect_left
from dataclasses import dataclass

from aiascg.codic import Dictionary, fold
from aiascg.extraction.asking import Asker
from aiascg.extraction.doubts import Values
from aiascg.extraction.grammar import Grammar, Syntax, Vocabulary
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import Word, words_of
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
        return [word for phrase in phrases for word in words_of(phrase, self.dictionary, self.grammar.lang)]

    @property
    def parties(self) -> list[str]:
        """Each party's first alias."""
        return [party.aliases[0] for party in self.zone.parties]
