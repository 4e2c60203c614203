"""Chinese words: the dictionary's and the contract's wordings, laid over SpIn's split.

SpIn's corpora split 违约金 and know no contract's parties, and a word list alone finds 应 in 相应. So each possible
word has a cost, each cut that SpIn did not make has one too, and the cheapest split wins.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from aiascg.codic.concept import Concept
from aiascg.codic.dictionary import Dictionary
from aiascg.codic.folding import fold
from aiascg.codic.pieces import Name, Piece

PARTY, TERM, LISTED, LONG_TAIL, LONE_CHARACTER, UNKNOWN = -20, 6, 10, 14, 20, 31
CUT, JOIN = 7, 8
LONGEST_IN_THE_TAIL = 4


def _openings(words: Iterable[str]) -> set[str]:
    return {word[:length] for word in words for length in range(1, len(word))}


@lru_cache(maxsize=4)
def _word_list(dictionary: Dictionary) -> tuple[dict[str, int], set[str]]:
    return dict.fromkeys(dictionary.wordings("zh"), LISTED), _openings(dictionary.wordings("zh"))


class ChineseWords:
    def __init__(self, dictionary: Dictionary, names: list[Name]) -> None:
        self.dictionary = dictionary
        self.names = {fold(name.spelling): name for name in reversed(names)}
        costs, openings = _word_list(dictionary)
        self.costs = costs | {form: PARTY if name.kind == "party" else TERM for form, name in self.names.items()}
        self.openings = openings | _openings(self.names)
        self._senses: dict[str, tuple[Concept, ...]] = {}

    def senses(self, word: str) -> tuple[Concept, ...]:
        if word not in self._senses:
            self._senses[word] = self.dictionary.listed(word, "zh") or self.dictionary.unlisted(word, "zh")
        return self._senses[word]

    def pieces(self, form: str, start: int, end: int, starts: Sequence[bool] | None) -> Iterator[Piece]:
        """Split a run of Han characters. `starts` says where in `form` SpIn starts a word."""
        run = form[start:end]
        flags = [True] * len(run) if starts is None else list(starts[start:end])
        for first, last in self._cheapest(run, [True, *flags[1:], True]):
            word = run[first:last]
            yield Piece(start + first, start + last, word, self.senses(word), self.names.get(word))

    def _cheapest(self, run: str, starts: list[bool]) -> list[tuple[int, int]]:
        size = len(run)
        best, ends = [0] * (size + 1), [0] * size
        costs, openings = self.costs, self.openings
        word_end = size
        for first in range(size - 1, -1, -1):
            word_end = first + 1 if starts[first + 1] else word_end
            cheapest, end = costs.get(run[first], LONE_CHARACTER) + best[first + 1], first + 1
            last = first + 1
            while last < size and run[first:last] in openings:
                last += 1
                if (cost := costs.get(run[first:last])) is not None and cost + best[last] <= cheapest:
                    cheapest, end = cost + best[last], last
            # The long tail is slower to ask, so only where it could win.
            if end == first + 1 or end < word_end:
                for last in range(first + 2, min(first + LONGEST_IN_THE_TAIL, size) + 1):
                    cost = LONG_TAIL + (JOIN if last > word_end else 0) + best[last]
                    if cost < cheapest and starts[last] and self.senses(run[first:last]):
                        cheapest, end = cost, last
            if starts[first] and UNKNOWN + best[word_end] < cheapest:
                cheapest, end = UNKNOWN + best[word_end], word_end
            best[first], ends[first] = cheapest + (0 if starts[first] else CUT), end
        words, first = [], 0
        while first < size:
            words.append((first, ends[first]))
            first = ends[first]
        return words
