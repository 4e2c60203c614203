"""Chinese words: the dictionary's and the contract's wordings, laid over SpIn's split.

SpIn's corpora split 违约金 and know no contract's parties, and a word list alone finds 应 in 响应. So each possible
word has a cost, each cut that SpIn did not make has one too, and the cheapest split wins.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from aiascg.codic.concept import Concept
from aiascg.codic.dictionary import Dictionary
from aiascg.codic.folding import fold
from aiascg.codic.pieces import Name, Piece

# The cost of a word, by where it is from.
PARTY, TERM, LISTED, LONG_TAIL, LONE_CHARACTER, UNKNOWN = -20, 6, 10, 14, 20, 31
# The cost of a cut inside one of SpIn's words, and of a word of the long tail that joins two of them.
CUT, JOIN = 7, 8
LONGEST_IN_THE_TAIL = 4
NO_WORD = 10_000


def _costs(words: Iterable[str], cost: int) -> dict[str, int]:
    """The words at their cost, and what they begin with at one that never wins."""
    words = list(words)
    return {word[:length]: NO_WORD for word in words for length in range(2, len(word))} | dict.fromkeys(words, cost)


@lru_cache(maxsize=4)
def _word_list(dictionary: Dictionary) -> dict[str, int]:
    return _costs(dictionary.wordings("zh"), LISTED)


@lru_cache(maxsize=50_000)
def _senses(dictionary: Dictionary, word: str) -> tuple[Concept, ...]:
    return dictionary.listed(word, "zh") or dictionary.unlisted(word, "zh")


class ChineseWords:
    def __init__(self, dictionary: Dictionary, names: list[Name]) -> None:
        self.dictionary = dictionary
        self.names = {fold(name.spelling): name for name in reversed(names)}
        self.costs = _costs(self.names, TERM) | _word_list(dictionary)
        self.costs |= {form: PARTY if name.kind == "party" else TERM for form, name in self.names.items()}

    def pieces(self, form: str, start: int, end: int, starts: Sequence[bool] | None) -> list[Piece]:
        """Split a run of Han characters. `starts` says where in `form` SpIn starts a word."""
        run = form[start:end]
        ends = self._cheapest(
            run, [True] * (len(run) + 1) if starts is None else [True, *starts[start + 1 : end], True]
        )
        pieces, first = [], 0
        while first < len(run):
            word = run[first : ends[first]]
            if len(word) == 2 and word[0] == "应" and self._is_a_modal_and_a_word(run, first, ends):
                word, ends[first + 1] = "应", first + 2
            last = first + len(word)
            pieces.append(
                Piece(start + first, start + last, word, _senses(self.dictionary, word), self.names.get(word))
            )
            first = last
        return pieces

    def _is_a_modal_and_a_word(self, run: str, first: int, ends: list[int]) -> bool:
        """应对 and 应付 are words, but not in 应对损失负责 or 应付乙方货款."""
        second = {sense.pos for sense in self.dictionary.listed(run[first + 1], "zh")}
        following = self.names.get(run[first + 2 : ends[first + 2]]) if first + 2 < len(run) else None
        before_a_party = following is not None and following.kind == "party" and run[first - 1 : first] != "的"
        return run[first : first + 2] not in self.names and (
            "preposition" in second or ("verb" in second and before_a_party)
        )

    def _cheapest(self, run: str, starts: list[bool]) -> list[int]:
        """For each place, where its word ends in the cheapest split of the rest of the run."""
        size = word_end = len(run)
        best, ends = [0] * (size + 1), [0] * size
        cost_of = self.costs.get
        for first in range(size - 1, -1, -1):
            last = end = first + 1
            if starts[last]:
                word_end = last
            cheapest = cost_of(run[first], LONE_CHARACTER) + best[last]
            while last < size and (cost := cost_of(run[first : last + 1])):
                last += 1
                if cost + best[last] <= cheapest:
                    cheapest, end = cost + best[last], last
            # The long tail is slower to ask, so only where it could win.
            if end < word_end or (end == first + 1 and starts[first]):
                for last in range(first + 2, min(first + LONGEST_IN_THE_TAIL, size) + 1):
                    cost = (LONG_TAIL + JOIN if last > word_end else LONG_TAIL) + best[last]
                    if cost < cheapest and starts[last] and _senses(self.dictionary, run[first:last]):
                        cheapest, end = cost, last
                if starts[first] and UNKNOWN + best[word_end] < cheapest:
                    cheapest, end = UNKNOWN + best[word_end], word_end
            best[first], ends[first] = cheapest if starts[first] else cheapest + CUT, end
        return ends
