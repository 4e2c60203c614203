"""How alike two statements are, and which pairs are worth comparing."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from functools import cached_property
from itertools import combinations
from typing import TypeVar

from aiascg.checks.statements import Statement

T = TypeVar("T")

# A key that more statements share says too little about them. Passing over it keeps the work linear.
_LARGEST_GROUP = 40
_RAREST = 6


def pairs_sharing(items: Sequence[T], keys: Callable[[T], Iterable[Hashable]]) -> Iterator[tuple[T, T]]:
    """Each pair that has a key in common, once, and in the items' order."""
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for index, item in enumerate(items):
        for key in set(keys(item)):
            groups[key].append(index)
    pairs = {pair for group in groups.values() if len(group) <= _LARGEST_GROUP for pair in combinations(group, 2)}
    return ((items[one], items[other]) for one, other in sorted(pairs))


class Likeness:
    """An idea weighs the more, the fewer of the contract's statements have it."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = [statement for statement in statements if statement.things]
        counts = Counter(idea for one in statements for idea in one.things | one.conditions)
        size = max(len(statements), 50)
        # The more statements, the more pairs that are close by chance, so the closer a pair must be to count.
        self.bar = min(0.33 + 0.13 * math.log(size / 50), 0.75)
        self.rarest = math.log(1 + size / 2)  # the most that a shared idea can weigh
        self._weights = defaultdict(lambda: 1.0, {idea: math.log(1 + size / n) for idea, n in counts.items()})

    def closeness(self, one: Statement, other: Statement) -> float:
        """The cosine of what each is about, its conditions included."""
        mine, theirs = one.things | one.conditions, other.things | other.conditions
        with_conditions, without = self.overlap(mine, theirs), self.overlap(one.things, other.things)
        return math.sqrt(max(math.prod(with_conditions), math.prod(without)))

    def weight(self, ideas: Iterable[str]) -> float:
        return math.fsum(map(self._weights.__getitem__, ideas))

    def overlap(self, one: AbstractSet[str], other: AbstractSet[str]) -> tuple[float, float]:
        """The share of the smaller set that the other has, and that of the larger."""
        if not (common := one & other):
            return 0.0, 0.0
        shared, mine, theirs = self.weight(common), self.weight(one), self.weight(other)
        return shared / min(mine, theirs), shared / max(mine, theirs)

    @cached_property
    def pairs(self) -> list[tuple[Statement, Statement]]:
        """The statements that one party could be bound by, and that share an uncommon idea."""
        return [pair for pair in pairs_sharing(self._statements, self._keys) if pair[0].shares_actor(pair[1])]

    def _keys(self, statement: Statement) -> Iterator[Hashable]:
        """Two statements that are much alike share one of these, however common each of their ideas is."""
        rarest = sorted(statement.things, key=lambda idea: (-self._weights[idea], idea))[:_RAREST]
        yield statement.things
        yield from rarest
        yield from ((verb, idea) for verb in sorted(statement.verbs)[:_RAREST] for idea in rarest if idea != verb)
