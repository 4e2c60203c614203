"""From prose to HML."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from aiascg.codic.chinese import ChineseWords
from aiascg.codic.dictionary import Dictionary
from aiascg.codic.english import EnglishWords
from aiascg.codic.folding import HAN, fold, has_han, key_of
from aiascg.codic.pieces import Name, Piece
from aiascg.codic.senses import choose
from aiascg.codic.values import TAKEN, values_in
from aiascg.model.document import DefinedTerm, NamedParty
from aiascg.model.hml import Corrections, Token
from aiascg.model.patterns import pattern
from aiascg.model.segmenter import Segmenter
from aiascg.model.text import Lang

_RUN = pattern(rf"(?P<han>[{HAN}]+)|(?P<mark>[^\w\s])(?![^{HAN}])|[^{HAN}]+")
_NUMERAL = pattern(r"[\d一二两三四五六七八九十百千半]|\b(?:one|two|three|four|five|six|seven|eight|nine|ten)\b")
NO_CORRECTIONS = Corrections()


class Tagger:
    """Tags the clauses of one contract.

    What comes first wins: a person's splits, names that hold a numeral or mix scripts, values, and then the longest
    or cheapest of the contract's names and the dictionary's wordings. Without a `segmenter`, Chinese is split by the
    dictionary alone.
    """

    def __init__(
        self,
        dictionary: Dictionary,
        lang: Lang,
        segmenter: Segmenter | None = None,
        parties: Iterable[NamedParty] = (),
        defined_terms: Iterable[DefinedTerm | str] = (),
        corrections: Corrections = NO_CORRECTIONS,
        currencies: Collection[str] = (),
    ) -> None:
        self.dictionary, self.lang, self.segmenter, self.currencies = dictionary, lang, segmenter, currencies
        self.names = list(_names(parties, defined_terms))
        self.chosen = {
            key_of(word): sense for word, iid in corrections.senses.items() if (sense := dictionary.get(iid))
        }
        self.fixed: dict[str, Name | tuple[str, ...]] = {
            fold(name.spelling): name for name in reversed(self.names) if _needs_fixing(name)
        }
        self.fixed |= {fold(run): tuple(map(fold, words)) for run, words in corrections.splits.items() if run}
        runs = "|".join(map(re.escape, sorted(self.fixed, key=len, reverse=True)))
        self._fixed_run = pattern(rf"(?:(?<![a-z\d])|(?![a-z\d]))(?:{runs})(?:(?![a-z\d])|(?<![a-z\d]))")

    @cached_property
    def english(self) -> EnglishWords:
        return EnglishWords(self.dictionary, self.names)

    @cached_property
    def chinese(self) -> ChineseWords:
        return ChineseWords(self.dictionary, self.names)

    def tag(self, text: str, offset: int = 0) -> tuple[Token, ...]:
        """The tokens of a text that starts at `offset` in its document. They hold all but its white space."""
        return self.tag_all([(text, offset)])[0]

    def tag_all(self, texts: Sequence[tuple[str, int]]) -> list[tuple[Token, ...]]:
        """`tag` for each text and offset. It is quicker in Chinese, since SpIn runs once."""
        forms = [fold(text) for text, _ in texts]
        joined = "\n".join(forms)
        starts = self.segmenter.boundaries(joined).tolist() if self.segmenter and has_han(joined) else None
        tagged, position = [], 0
        for (text, offset), form in zip(texts, forms, strict=True):
            tagged.append(self._tag(text, form, offset, starts and starts[position : position + len(text)]))
            position += len(text) + 1
        return tagged

    def _tag(self, text: str, form: str, offset: int, starts: Sequence[bool] | None) -> tuple[Token, ...]:
        settled = list(self._fixed_pieces(form)) if self.fixed else []
        masked = self._fixed_run.sub(lambda match: TAKEN * len(match[0]), form) if settled else form
        for token in values_in(text, masked, offset, self.currencies, self.dictionary):
            settled.append(Piece(token.start - offset, token.end - offset, token.form, token=token))
        pieces: list[Piece] = []
        position = 0
        for piece in sorted(settled, key=lambda piece: piece.start):
            if piece.start >= position:
                pieces += self._words(text, form, position, piece.start, starts)
                pieces.append(piece)
                position = piece.end
        pieces += self._words(text, form, position, len(text), starts)
        choose(pieces, self.lang, self.chosen)
        return tuple([piece.token or _token(piece, text, offset) for piece in pieces])

    def _fixed_pieces(self, form: str) -> Iterator[Piece]:
        for match in self._fixed_run.finditer(form):
            fixed, position = self.fixed[match[0]], match.start()
            if isinstance(fixed, Name):
                yield Piece(*match.span(), match[0], name=fixed)
                continue
            for word in fixed:
                start = form.find(word, position, match.end())
                position = start + len(word)
                name = next((name for name in self.names if fold(name.spelling) == word), None)
                yield Piece(start, position, word, self.dictionary.senses(word, "en" if word.isascii() else "zh"), name)

    def _words(self, text: str, form: str, start: int, end: int, starts: Sequence[bool] | None) -> list[Piece]:
        if not has_han(form[start:end]):
            return self.english.pieces(text, form, start, end)
        pieces: list[Piece] = []
        for run in _RUN.finditer(form, start, end):
            if run.lastgroup == "han":
                pieces += self.chinese.pieces(form, run.start(), run.end(), starts)
            elif run.lastgroup == "mark":
                pieces.append(Piece(run.start(), run.end(), run[0]))
            elif not run[0].isspace():
                pieces += self.english.pieces(text, form, run.start(), run.end())
        return pieces


def _names(parties: Iterable[NamedParty], defined_terms: Iterable[DefinedTerm | str]) -> Iterator[Name]:
    for party in parties:
        spellings = [spelling.strip() for spelling in (*party.aliases, party.name) if spelling and spelling.strip()]
        yield from (Name("party", spellings[0], spelling) for spelling in spellings)
    for defined in defined_terms:
        term = defined if isinstance(defined, str) else defined.term
        if term.strip():
            yield Name("term", term, term.strip())


def _needs_fixing(name: Name) -> bool:
    """Whether a value could be read out of the name (3M, 三一重工), or it mixes Han with other characters."""
    form = fold(name.spelling)
    mixed = has_han(form) and not all(map(has_han, form))
    return mixed or (len(form) > 1 and bool(_NUMERAL.search(form)) and (name.kind == "party" or form.isascii()))


def _token(piece: Piece, text: str, offset: int) -> Token:
    start, end, written, senses = offset + piece.start, offset + piece.end, text[piece.start : piece.end], piece.senses
    if piece.name:
        iids = tuple([sense.iid for sense in senses])
        return Token(piece.name.kind, start, end, written, piece.form, piece.name.concept, "noun", iids)
    if senses:
        others = tuple([sense.iid for sense in senses[1:]]) if len(senses) > 1 else ()
        return Token("concept", start, end, written, piece.form, senses[0].iid, senses[0].pos, others)
    return Token("word" if piece.form[0].isalnum() else "punctuation", start, end, written, piece.form)
