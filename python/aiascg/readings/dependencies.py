"""The order in which values can be worked out, and the cycles that leave none.

Events may refer to one another in a ring, for time orders them. A value that needs itself has no such way out.
"""

from collections.abc import Iterator
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from aiascg.model.expressions import Aggregate, Aspect, Node, Ref
from aiascg.model.terms import Definition, Interest, ListSeries, Named, Norm, Pay, PeriodSeries
from aiascg.model.tree import walk
from aiascg.readings.scope import Scope

# A name, and what is worked out for it: its "value", its "deadline" or its "sum".
Need = tuple[str, str]

_ASPECTS = {"deadline": "deadline", "breach": "deadline", "unpaid": "sum"}


def working_order(scope: Scope) -> list[Need]:
    """Each need after those that it rests on. A cycle is reported and left out."""
    graph = {need: rests_on for term in scope.named.values() for need, rests_on in _needs_of(term)}
    while True:
        try:
            return [need for need in TopologicalSorter(graph).static_order() if need in graph]
        except CycleError as error:
            cycle = error.args[1][:0:-1]
            _report(scope, [name for name, _ in cycle])
            for need in cycle:
                del graph[need]


@lru_cache(maxsize=16_384)  # an edit changes few terms
def _needs_of(term: Named) -> tuple[tuple[Need, list[Need]], ...]:
    return tuple(_needs(term))


def _needs(term: Named) -> Iterator[tuple[Need, list[Need]]]:
    name = term.name
    series = [(term.each, "value")] if term.each else []
    match term:
        case Definition():
            yield (name, "value"), series + _rests_on(term.value)
        case PeriodSeries():
            yield (name, "value"), series + _rests_on(term.start)
        case ListSeries():
            for what in ("value", "deadline", "sum"):
                yield (name, what), [(member.id, what) for member in term.members]
        case Interest():
            yield (name, "value"), series
            yield (name, "sum"), [(term.debt.id, "sum"), *_rests_on(term.rate, term.cap)]
        case Norm():
            yield (name, "value"), series
            yield (name, "deadline"), _rests_on(term.by, term.within, term.within and term.upon)
            if isinstance(term.action, Pay):
                yield (name, "sum"), _rests_on(term.action.amount)
        case _:
            yield (name, "value"), series


def _rests_on(*trees: Node | None) -> list[Need]:
    needs = []
    nodes = (node for tree in trees if tree is not None for node in walk(tree))
    for node in nodes:
        if isinstance(node, Aspect):
            next(nodes)  # its name
            if node.kind not in ("previous", "paid"):
                needs.append((node.of.id, _ASPECTS.get(node.kind, "value")))
        elif isinstance(node, Aggregate) and node.kind == "total":
            needs.append((node.of.id, "sum"))
        elif isinstance(node, Ref):
            needs.append((node.id, "value"))
    return needs


def _report(scope: Scope, names: list[str]) -> None:
    first = min(range(len(names)), key=lambda index: scope.positions[names[index]])
    ring = [scope.say(name) for name in (*names[first:], *names[: first + 1])]
    scope.position = scope.positions[names[first]]
    scope.fault(
        "cycle",
        names[first],
        f"{{it}} is worked out from itself: {' → '.join(name.en for name in ring)}. Define one of these another way.",
        f"{{it}}的确定依赖其自身：{' → '.join(name.zh for name in ring)}。请改写其中一项。",
    )
