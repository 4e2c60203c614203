"""English words and phrases: the longest wording that the dictionary or the contract has."""

import re
from collections.abc import Iterator

from aiascg.codic.concept import Concept
from aiascg.codic.dictionary import Dictionary
from aiascg.codic.folding import HAN, key_of
from aiascg.codic.inflection import stems
from aiascg.codic.pieces import Name, Piece

# The hyphen inside a compound is skipped, so that "set-off" and "set off" are one wording.
_WORD = re.compile(rf"(?<=\w)'s\b|and/or|[^\W_{HAN}]+(?:'(?!s\b)[a-z]+)?|[{HAN}]+|_+|(?!(?<=\w)-\w)\S")
# In "shall not later than 1 May pay", the "not" belongs to the time.
_LIMIT = re.compile(r"(?<= not)(?: (?:later|less|more|earlier|fewer|sooner) than\b| only\b)")
_LABEL = re.compile(r"[ivx]+|.*\d.*")


def _phrase(wording: str) -> str:
    return " ".join(_WORD.findall(key_of(wording)))


class EnglishWords:
    def __init__(self, dictionary: Dictionary, names: list[Name]) -> None:
        self.dictionary = dictionary
        self.names = {_phrase(name.spelling): name for name in reversed(names)}
        self.keys = {" ".join(_WORD.findall(key)): key for key in dictionary.wordings("en") if not key.isalpha()}
        self.openings = {
            " ".join(words[:count])
            for words in map(str.split, (*self.keys, *self.names))
            for count in range(1, len(words))
        }
        self._stems: dict[str, tuple[str, ...]] = {}
        self._senses: dict[str, tuple[Concept, ...]] = {}

    def pieces(self, text: str, form: str, start: int, end: int) -> Iterator[Piece]:
        words = list(_WORD.finditer(form, start, end))
        place = 0
        while place < len(words):
            first = words[place].start()
            if start < first and form[first - 1] == "-":
                yield Piece(first - 1, first, "-")
            phrases = self._phrases(words, place)
            while True:
                last = words[place + len(phrases) - 1].end()
                senses, name = self.senses(phrases[-1]), self._name(phrases[-1], text[first:last])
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

    def _name(self, phrase: str, written: str) -> Name | None:
        """A party in any case or number, or a defined term if it has its capital."""
        name = self.names.get(phrase)
        if not name and self.names:
            others = (phrase[:-1], phrase[:-2], phrase[:-3] + "y") if phrase[-1] == "s" else (phrase + "s",)
            name = next((self.names[other] for other in others if other in self.names and len(other) > 2), None)
        if name and written[0].islower() and not name.spelling[0].islower():
            # "buyer" is the Buyer, but "us" is not US, nor "party a" Party A in "give the other party a notice".
            short = len(phrase.rpartition(" ")[2]) < 3
            return name if name.kind == "party" and not short and phrase not in COMMON_NOUNS else None
        return name


# Aliases that a contract also uses, in lower case, of others than the party.
COMMON_NOUNS = frozenset(
    "company companies bank banks corporation customers clients suppliers contractors employees agents users".split()
)
