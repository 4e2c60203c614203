"""The pairs that are worth comparing, among many items."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeVar

T = TypeVar("T")

# A key that more items share says too little about them. Passing over it keeps the work linear.
_LARGEST_GROUP = 40


def pairs_sharing(items: Sequence[T], keys: Callable[[T], Iterable[Hashable]]) -> Iterator[tuple[T, T]]:
    """Each pair that has a key in common, once, and in the items' order."""
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for index, item in enumerate(items):
        for key in set(keys(item)):
            groups[key].append(index)
    pairs = {pair for group in groups.values() if len(group) <= _LARGEST_GROUP for pair in combinations(group, 2)}
    return ((items[one], items[other]) for one, other in sorted(pairs))
