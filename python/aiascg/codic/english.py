"""English words and phrases: the longest wording that the dictionary or the contract has."""

import re
from collections.abc import Iterable
from functools import lru_cache

from aiascg.codic.concept import Concept
from aiascg.codic.dictionary import Dictionary
from aiascg.codic.folding import key_of
from aiascg.codic.inflection import stems
from aiascg.codic.pieces import Name, Piece
from aiascg.model.patterns import pattern

_WORD = pattern(r"[^\W_]+(?:(?<=\band)/or|'(?!s\b)[a-z]+)?|(?<=\w)'s\b|_+|\S")
# In "shall not later than 1 May pay", the "not" belongs to the time.
_LIMIT = pattern(r"(?<= not) (?:(?:later|less|more|earlier|fewer|sooner) than|only)\b")
# Aliases that a contract also uses, in lower case, of others than the party.
_COMMON_NOUN = pattern(r"company|bank|corporation|party|agent|\w+s")
_LABEL = pattern(r"[ivx]+")

# The words that may follow each run of words that a phrase begins with.
Sequels = dict[str, set[str]]


def _phrase(wording: str) -> str:
    return " ".join(_WORD.findall(key_of(wording)))


def _sequels(phrases: Iterable[str]) -> Sequels:
    sequels: Sequels = {}
    for phrase in phrases:
        beginning, *rest = phrase.split(" ")
        for word in rest:
            sequels.setdefault(beginning, set()).add(word)
            beginning = f"{beginning} {word}"
    return sequels


@lru_cache(maxsize=4)
def _word_list(dictionary: Dictionary) -> tuple[dict[str, str], Sequels]:
    """The keys of the dictionary's phrases by their words, and how they go on."""
    keys = {" ".join(_WORD.findall(key)): key for key in dictionary.wordings("en") if not key.isalpha()}
    return keys, _sequels(keys)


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
        listed = _word_list(dictionary)[1]
        self.sequels = listed | {key: words.union(listed.get(key, ())) for key, words in _sequels(self.names).items()}
        self._words: dict[str, tuple[tuple[Concept, ...], Name | None, set[str]]] = {}

    def pieces(self, text: str, form: str, start: int, end: int) -> list[Piece]:
        words = list(_WORD.finditer(form, start, end))
        pieces: list[Piece] = []
        known, final = self._words, len(words) - 1
        for place, match in enumerate(words):
            first, last = match.span()
            if first < start:
                continue
            word = match[0]
            senses, name, sequels = known.get(word) or self._learn(word)
            may_go_on = sequels and place < final and not sequels.isdisjoint(_stems(words[place + 1][0]))
            if may_go_on and (piece := self._longest(text, form, words, place)):
                start = piece.end
                pieces.append(piece)
            else:
                meant = name if name and _is_meant(name, word, text[first]) else None
                pieces.append(Piece(first, last, word, senses, meant))
        return pieces

    def _learn(self, word: str) -> tuple[tuple[Concept, ...], Name | None, set[str]]:
        sequels = {sequel for stem in _stems(word) for sequel in self.sequels.get(stem, ())}
        self._words[word] = _senses(self.dictionary, word), self.names.get(word), sequels and sequels | {"-"}
        return self._words[word]

    def _longest(self, text: str, form: str, words: list[re.Match[str]], place: int) -> Piece | None:
        """The longest phrase from `place` that is a wording or a name."""
        first, phrase, longest = words[place].start(), words[place][0], None
        openings = _stems(phrase)
        for following in range(place + 1, len(words)):
            word, last = words[following][0], words[following].end()
            if word == "-" and form[last - 2 : last + 1].replace("-", "").isalnum():
                continue  # "set-off" and "set off" are one wording
            if words[following].start() - words[following - 1].end() > 1:
                break  # a token's form is the shape that patterns see, and they expect one space
            stems_, sequels = _stems(word), self.sequels
            openings = tuple([f"{one} {stem}" for one in openings for stem in stems_ if stem in sequels.get(one, ())])
            if not openings:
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
