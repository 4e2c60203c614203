"""Finds names that rest on a long chain of others, such as a hundred milestones that each follow the last."""

from collections.abc import Mapping

from aiascg.model.expressions import Ref
from aiascg.model.terms import Named
from aiascg.model.tree import walk

LONG = 24


def long_chain(named: Mapping[str, Named]) -> list[str]:
    """The names that are far down a chain, each after those that it rests on."""
    if len(named) < 2 * LONG:
        return []
    uses = {name: [n.id for n in walk(term) if type(n) is Ref and n.id in named] for name, term in named.items()}
    depths: dict[str, int] = {}
    for root in named:
        stack = [root]
        while stack:
            name = stack[-1]
            depths.setdefault(name, 0)
            if following := next((used for used in uses[name] if used not in depths), None):
                stack.append(following)
            else:
                depths[stack.pop()] = 1 + max((depths[used] for used in uses[name]), default=0)
    return sorted((name for name in named if depths[name] >= LONG), key=depths.__getitem__)
