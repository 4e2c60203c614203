"""The pairs of statements that are near in meaning, and how much of each the other says."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import names, words
from aiascg.checks.meanings import Floats, similarities
from aiascg.checks.statements import Statement

Indexes = NDArray[np.intp]
Number = TypeVar("Number", np.intp, np.float32)

_NEIGHBOURS, _RIVALS, _MOST_TIED = 2, 5, 8
_CONTAINED = 0.85
_BY_CHANCE = 0.4  # a contract can be too short to show how near its statements come by chance
_TIED = 0.02
_MOST_IDEAS = 24
_LARGEST_BLOCK = 1400
_IN_A_CONDITION, _ELSEWHERE_IN_THE_SENTENCE, _VAGUE_WEIGHT = 0.7, 0.8, 0.2
_VAGUE = words(
    "use right obligation other additional own reasonable written promptly immediately any same elect need include act "
    "purpose circumstance relate-to related term period prior activity necessary require nature content all part whole "
    "at-any-time at-its-own-expense unilaterally direct reason still complete exist occur incur perform general matter "
    "timely appropriate new remain due bear year month in-advance"
)
MEASURES = names(
    "main all in_sentence verbs objects conditions terms worst best shared size margin rank conditions_alike anchor"
)


class Pairs(NamedTuple):
    """Each pair stands twice, as `one` to `other` and then the other way round. `measures` has `MEASURES` for each."""

    statements: Sequence[Statement]
    one: Indexes
    other: Indexes
    measures: Floats
    ideas: dict[str, int]
    alike: Floats

    def likeness(self, mine: frozenset[str], theirs: frozenset[str]) -> float:
        """How near each idea of one set is to some idea of the other, on average."""
        rows, columns = ([self.ideas.get(idea, 0) for idea in own] or [0] for own in (mine, theirs))
        alike = self.alike.take(rows, 0).take(columns, 1)
        return float(alike.max(0).sum()) / len(columns) / 2 + float(alike.max(1).sum()) / len(rows) / 2


def near_pairs(contract: Contract, among: Sequence[Statement]) -> Iterator[Pairs]:
    statements = [statement for statement in among if statement.things and _is_said(statement)]
    counts = Counter(chain.from_iterable(one.things | one.conditions for one in statements))
    size = max(len(statements), 50)
    slight = _VAGUE | (contract.ideas.in_names - contract.ideas.in_terms)  # two places for one act are a difference
    weights = {
        idea: math.log(1 + size / (count + 1)) / math.log(size) * (_VAGUE_WEIGHT if idea in slight else 1)
        for idea, count in counts.items()
    }
    for block in _blocks(statements, counts):
        if len(block) > 1:
            yield _Block(contract, block, weights).pairs(min(0.7 + 0.2 * length_of(statements), 1.35))


def length_of(statements: Sequence[Statement]) -> float:
    """0 for a short contract, and 1 more each time it grows by a factor of e. The longer, the more pairs are alike."""
    return math.log(max(len({statement.sentence for statement in statements}) / 70, 1))


def _is_said(statement: Statement) -> bool:
    """Not if it is a title, an address, a line of a signature block or a mere recital."""
    sentence = statement.sentence
    is_a_sentence = sentence.tokens[-1].form in ".。;)" and sentence.clause.kind != "preamble"
    return bool(statement.part.modal or sentence.lead_in) or is_a_sentence


def _blocks(statements: list[Statement], counts: Counter[str]) -> Iterator[Sequence[Statement]]:
    """In a very long contract, a statement is compared with those that share its rarest ideas, in linear time."""
    blocks = math.ceil(len(statements) / _LARGEST_BLOCK)
    if blocks > 1:
        statements = sorted(statements, key=lambda one: sorted((counts[i], i) for i in one.things if counts[i] > 1))
    for block in range(blocks):
        yield statements[block * len(statements) // blocks : (block + 1) * len(statements) // blocks]


class _Block:
    """Each statement's ideas fill a row of slots. Column 0 of the vocabulary stands for an empty slot."""

    def __init__(self, contract: Contract, statements: Sequence[Statement], weights: dict[str, float]) -> None:
        self.statements = statements
        own = [sorted(one.things | one.conditions, key=lambda i: (-weights[i], i))[:_MOST_IDEAS] for one in statements]
        self.ideas = {idea: index for index, idea in enumerate(sorted({"", *chain.from_iterable(own)}))}
        self.alike = similarities([contract.ideas.wordings(idea) for idea in self.ideas], contract.ideas.lang)
        self.alike[0, 0] = 0
        self.filled = np.arange(max(map(len, own))) < np.array([len(row) for row in own])[:, None]
        slots = [(idea, one) for one, row in zip(statements, own, strict=True) for idea in row]
        self.slots = self._spread([self.ideas[idea] for idea, _ in slots], np.intp)
        self.is_main = self._spread([idea in one.things for idea, one in slots], np.float32)
        self.is_verb = self._spread([idea in one.verbs for idea, one in slots], np.float32) * self.is_main
        self.is_condition = self._spread([idea in one.conditions for idea, one in slots], np.float32)
        self.is_anchor = self._spread([idea in one.anchor for idea, one in slots], np.float32)
        self.is_main *= 1 - self.is_anchor
        self.is_term = self._spread([idea in contract.ideas.in_terms for idea, _ in slots], np.float32) * self.is_main
        self.weights = self._spread([weights[idea] for idea, _ in slots], np.float32)
        self.weights *= np.maximum(self.is_main, _IN_A_CONDITION)
        numbers = {sentence: index for index, sentence in enumerate(dict.fromkeys(s.sentence for s in statements))}
        self.sentences = np.array([numbers[one.sentence] for one in statements])

    def _spread(self, values: Sequence[float], kind: type[Number]) -> NDArray[Number]:
        rows = np.zeros(self.filled.shape, kind)
        rows[self.filled] = values
        return rows

    def _reach(self, slots: Indexes) -> Floats:
        """For each statement and each idea, how near the statement comes to saying it."""
        reach = np.zeros((len(slots), len(self.ideas)), np.float32)
        for column in slots.T:
            rows = np.flatnonzero(column)
            reach[rows] = np.maximum(reach[rows], self.alike[column[rows]])
        return reach

    def pairs(self, least: float) -> Pairs:
        """Unless one statement says all that the other does, their shares of each other must add up to `least`."""
        count = len(self.statements)
        main = self._reach(np.where(self.is_main, self.slots, 0))
        conditions = self._reach(np.where(self.is_condition, self.slots, 0))
        whole = self._reach(self.slots)
        by_sentence = np.zeros((self.sentences.max() + 1, len(self.ideas)), np.float32)
        for row, sentence in zip(whole, self.sentences.tolist(), strict=True):
            np.maximum(by_sentence[sentence], row, out=by_sentence[sentence])
        around = np.maximum(whole, _ELSEWHERE_IN_THE_SENTENCE * by_sentence[self.sentences])

        shares = np.zeros_like(whole)
        shares[np.arange(count)[:, None], self.slots] = self.weights / self.weights.sum(1, keepdims=True)
        said = shares @ around.T
        nearness = 0.7 * said + 0.3 * said.T
        nearness[self.sentences[:, None] == self.sentences] = 0
        most = min(_RIVALS, count - 1)
        bests = -np.sort(np.partition(-nearness, most, axis=1)[:, : most + 1], axis=1)
        # Ties are all taken, so that order plays no part, unless there are so many that the words are boilerplate.
        is_near = (nearness >= bests[:, [min(_NEIGHBOURS, most) - 1]] - _TIED) & (nearness > 0.25)
        is_near[is_near.sum(1) > _MOST_TIED] = False
        first, second = np.nonzero(
            np.triu((is_near | is_near.T) & ((said + said.T > least) | (np.maximum(said, said.T) > _CONTAINED)))
        )
        one, other = np.stack([first, second], 1).ravel(), np.stack([second, first], 1).ravel()

        at = other[:, None], self.slots[one]
        weights, is_main, is_verb = self.weights[one], self.is_main[one], self.is_verb[one]
        reached, own = around[at], nearness[one, other]
        is_ahead = bests[one] > own[:, None] + _TIED
        measures = [
            _share(main[at], weights * is_main),
            _share(whole[at], weights),
            _share(reached, weights),
            (main[at] * is_verb).max(1, initial=0),
            _share(reached, weights * (is_main - is_verb)),
            _share(reached, weights * self.is_condition[one]),
            ((1 - reached) * weights * self.is_term[one]).max(1, initial=0),
            ((1 - reached) * weights * is_main).max(1, initial=0),
            (reached * weights).max(1, initial=0),
            np.log1p((reached**2 * weights).sum(1)),
            np.log1p(weights.sum(1)),
            own - np.maximum(bests[one, 2] if most > 1 else 0, _BY_CHANCE),
            np.log1p(is_ahead.sum(1)),
            _share(conditions[at], weights * self.is_condition[one]),
            _share(reached, weights * self.is_anchor[one]),
        ]
        found = np.stack(measures, 1).astype(np.float32)
        # They are about two things if each has a defined term of its own, or neither has the other's objects.
        both = found.reshape(-1, 2, len(MEASURES))
        is_one_matter = (both[:, :, MEASURES.index("terms")].min(1) < 0.2) & (
            both[:, :, MEASURES.index("objects")].max(1) > 0.35
        )
        kept = is_one_matter.repeat(2)
        return Pairs(self.statements, one[kept], other[kept], found[kept], self.ideas, self.alike)


def _share(reached: Floats, weights: Floats) -> Floats:
    """Near a half where there is little to reach."""
    share: Floats = ((reached * weights).sum(1) + 0.05) / (weights.sum(1) + 0.1)
    return share
