"""English words and phrases: the longest wording that the dictionary or the contract has."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from aiascg.codic.concept import Concept
from aiascg.codic.dictionary import Dictionary
from aiascg.codic.folding import HAN, key_of
from aiascg.codic.inflection import stems
from aiascg.codic.pieces import Name, Piece

# The hyphen inside a compound is skipped, so that "set-off" and "set off" are one wording.
_WORD = re.compile(rf"(?<=\w)'s\b|and/or|[^\W_{HAN}]+(?:'(?!s\b)[a-z]+)?|[{HAN}]+|_+|(?!(?<=\w)-\w)\S")
# In "shall not later than 1 May pay", the "not" belongs to the time.
_LIMIT = re.compile(r"(?<= not)(?: (?:later|less|more|earlier|fewer|sooner) than\b| only\b)")
# Aliases that a contract also uses, in lower case, of others than the party.
_COMMON_NOUN = re.compile(r"company|bank|corporation|party|agent|\w+s")
_LABEL = re.compile(r"[ivx]+|.*\d.*")


def _phrase(wording: str) -> str:
    return " ".join(_WORD.findall(key_of(wording)))


def _openings(phrases: Iterable[str]) -> set[str]:
    return {" ".join(words[:count]) for words in map(str.split, phrases) for count in range(1, len(words))}


@lru_cache(maxsize=4)
def _word_list(dictionary: Dictionary) -> tuple[dict[str, str], set[str]]:
    """The dictionary's keys by their phrases, and how its phrases open."""
    keys = {" ".join(_WORD.findall(key)): key for key in dictionary.wordings("en") if not key.isalpha()}
    return keys, _openings(keys)


class EnglishWords:
    def __init__(self, dictionary: Dictionary, names: list[Name]) -> None:
        self.dictionary = dictionary
        self.names = {_phrase(name.spelling): name for name in reversed(names)}
        self.keys, openings = _word_list(dictionary)
        self.openings = openings | _openings(self.names)
        self.spellings = {other: name for phrase, name in self.names.items() for other in _other_number(phrase)}
        self.spellings |= self.names
        self._stems: dict[str, tuple[str, ...]] = {}
        self._senses: dict[str, tuple[Concept, ...]] = {}

    def pieces(self, text: str, form: str, start: int, end: int) -> Iterator[Piece]:
        words = list(_WORD.finditer(form, start, end))
        place = 0
        while place < len(words):
            first = words[place].start()
            if start < first and form[first - 1] == "-":
                yield Piece(first - 1, first, "-")
            word = words[place][0]
            phrases = self._phrases(words, place) if self._stems_of(word) else [word]
            while True:
                phrase, last = phrases[-1], words[place + len(phrases) - 1].end()
                senses, name = self.senses(phrase), self.spellings.get(phrase)
                if name and not _is_meant(name, phrase, text[first:last]):
                    name = None
                if len(phrases) == 1 or name or (senses and not _LIMIT.match(form, last)):
                    break
                phrases.pop()
            yield Piece(first, last, form[first:last], senses, name)
            place += len(phrases)
            start = last
        if start < end and form[end - 1] == "-":
            yield Piece(end - 1, end, "-")

    def _phrases(self, words: list[re.Match[str]], place: int) -> list[str]:
        """The word at `place`, and each longer phrase from it that may be a wording."""
        phrases = [words[place][0]]
        openings = self._stems_of(phrases[0])
        for following in range(place + 1, len(words)):
            openings = tuple(opening for opening in openings if opening in self.openings)
            if not openings:
                break
            word = words[following][0]
            openings = tuple(f"{opening} {word}" for opening in openings)
            phrases.append(f"{phrases[-1]} {word}")
        return phrases

    def _stems_of(self, word: str) -> tuple[str, ...]:
        if word not in self._stems:
            self._stems[word] = tuple(stem for stem, _ in stems(word) if stem in self.openings)
        return self._stems[word]

    def senses(self, phrase: str) -> tuple[Concept, ...]:
        if phrase not in self._senses:
            found = self.dictionary.listed(self.keys.get(phrase, phrase), "en")
            if not found and phrase.isalpha() and not _LABEL.fullmatch(phrase):
                found = self.dictionary.unlisted(phrase, "en")
            self._senses[phrase] = found
        return self._senses[phrase]


def _other_number(phrase: str) -> tuple[str, ...]:
    if len(phrase) < 3:
        return ()
    if phrase.endswith("s"):
        return phrase[:-1], phrase + "es", phrase.removesuffix("ies") + "y"
    return phrase + "s", phrase + "es", phrase.removesuffix("y") + "ies"


def _is_meant(name: Name, phrase: str, written: str) -> bool:
    """A defined term needs its capital. "buyer" is the Buyer, but "give the other party a notice" has no Party A."""
    if not written[0].islower() or name.spelling[0].islower():
        return True
    return name.kind == "party" and len(phrase.rpartition(" ")[2]) > 2 and not _COMMON_NOUN.fullmatch(phrase)
