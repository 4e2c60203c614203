"""English words and phrases: the longest wording that the dictionary or the contract has."""

import re
from collections.abc import Iterable
from functools import lru_cache

from aiascg.codic.concept import Concept
from aiascg.codic.dictionary import Dictionary
from aiascg.codic.folding import HAN, key_of
from aiascg.codic.inflection import stems
from aiascg.codic.pieces import Name, Piece
from aiascg.model.patterns import pattern

_WORD = pattern(rf"[^\W_{HAN}]+(?:(?<=\band)/or|'(?!s\b)[a-z]+)?|(?<=\w)'s\b|[{HAN}]+|_+|\S")
# In "shall not later than 1 May pay", the "not" belongs to the time.
_LIMIT = pattern(r"(?<= not) (?:(?:later|less|more|earlier|fewer|sooner) than|only)\b")
# Aliases that a contract also uses, in lower case, of others than the party.
_COMMON_NOUN = pattern(r"company|bank|corporation|party|agent|\w+s")
_LABEL = pattern(r"[ivx]+")


def _phrase(wording: str) -> str:
    return " ".join(_WORD.findall(key_of(wording)))


def _beginnings(phrases: Iterable[str]) -> set[str]:
    """Each phrase, and each run of words that it begins with."""
    return {" ".join(words[: count + 1]) for words in map(str.split, phrases) for count in range(len(words))}


@lru_cache(maxsize=4)
def _word_list(dictionary: Dictionary) -> tuple[dict[str, str], set[str]]:
    """The keys of the dictionary's phrases by their words, and their beginnings."""
    keys = {" ".join(_WORD.findall(key)): key for key in dictionary.wordings("en") if not key.isalpha()}
    return keys, _beginnings(keys)


@lru_cache(maxsize=50_000)
def _stems(word: str) -> tuple[str, ...]:
    return tuple(stem for stem, _ in stems(word))


@lru_cache(maxsize=50_000)
def _senses(dictionary: Dictionary, phrase: str) -> tuple[Concept, ...]:
    found = dictionary.listed(_word_list(dictionary)[0].get(phrase, phrase), "en")
    if found or not phrase.isalpha() or _LABEL.fullmatch(phrase):
        return found
    return dictionary.unlisted(phrase, "en")


class EnglishWords:
    def __init__(self, dictionary: Dictionary, names: list[Name]) -> None:
        self.dictionary = dictionary
        exact = {_phrase(name.spelling): name for name in reversed(names)}
        self.names = {other: name for phrase, name in exact.items() for other in _other_number(phrase)} | exact
        self.beginnings = _word_list(dictionary)[1] | _beginnings(phrase for phrase in self.names if " " in phrase)
        self._words: dict[str, tuple[tuple[Concept, ...], Name | None, list[str]]] = {}

    def pieces(self, text: str, form: str, start: int, end: int) -> list[Piece]:
        words = list(_WORD.finditer(form, start, end))
        pieces: list[Piece] = []
        for place, match in enumerate(words):
            first, last = match.span()
            if first < start:
                continue
            word = match[0]
            senses, name, openings = self._words.get(word) or self._learn(word)
            if openings and (piece := self._longest(text, form, words, place, openings)):
                start = piece.end
                pieces.append(piece)
            else:
                meant = name if name and _is_meant(name, word, text[first]) else None
                pieces.append(Piece(first, last, word, senses, meant))
        return pieces

    def _learn(self, word: str) -> tuple[tuple[Concept, ...], Name | None, list[str]]:
        openings = [stem for stem in _stems(word) if stem in self.beginnings]
        self._words[word] = _senses(self.dictionary, word), self.names.get(word), openings
        return self._words[word]

    def _longest(
        self, text: str, form: str, words: list[re.Match[str]], place: int, openings: list[str]
    ) -> Piece | None:
        """The longest phrase from `place` that is a wording or a name."""
        first, phrase, longest = words[place].start(), words[place][0], None
        for following in range(place + 1, len(words)):
            word, last = words[following][0], words[following].end()
            if word == "-" and form[last - 2 : last + 1].replace("-", "").isalnum():
                continue  # "set-off" and "set off" are one wording
            longer = [f"{opening} {stem}" for opening in openings for stem in _stems(word)]
            if not (openings := [opening for opening in longer if opening in self.beginnings]):
                break
            phrase = f"{phrase} {word}"
            senses, name = _senses(self.dictionary, phrase), self.names.get(phrase)
            name = name if name and _is_meant(name, phrase, text[first]) else None
            if name or (senses and not _LIMIT.match(form, last)):
                longest = Piece(first, last, form[first:last], senses, name)
        return longest


def _other_number(phrase: str) -> tuple[str, ...]:
    if len(phrase.rpartition(" ")[2]) < 3:
        return ()
    if phrase.endswith("s"):
        return phrase[:-1], phrase + "es", phrase.removesuffix("ies") + "y"
    return phrase + "s", phrase + "es", phrase.removesuffix("y") + "ies"


def _is_meant(name: Name, phrase: str, initial: str) -> bool:
    """A defined term needs its capital. "buyer" is the Buyer, but "give the other party a notice" has no Party A."""
    if not initial.islower() or name.spelling[0].islower():
        return True
    return name.kind == "party" and len(phrase.rpartition(" ")[2]) > 2 and not _COMMON_NOUN.fullmatch(phrase)
