"""What each definition rests on, so that it is worked out no more often than it must be."""

from collections.abc import Callable, Iterable

from aiascg.model.expressions import Aggregate, AsAt, Aspect, Node, Periods, Ref
from aiascg.model.terms import Definition, Interest, ListSeries, Norm, PeriodSeries, Terms
from aiascg.model.tree import walk


class Definitions:
    """Each `on_` set holds those that rest on such a thing, themselves or through others."""

    def __init__(self, terms: Terms, several: frozenset[str], series_of: Callable[[str], str | None]) -> None:
        self.named, self.series_of = terms.named(), series_of
        self.nodes = {term.name: walk(term.value) for term in terms.of_type(Definition)}
        self._users: dict[str, list[str]] = {}  # the definitions that name each name
        self._counting: dict[int, bool] = {}
        refs: list[tuple[str, str]] = []
        queries: list[tuple[str, Node]] = []
        for name, nodes in self.nodes.items():
            for node in nodes:
                if type(node) is Ref:
                    refs.append((name, node.id))
                    self._users.setdefault(node.id, []).append(name)
                elif type(node) in (Aspect, Aggregate, AsAt, Periods):
                    queries.append((name, node))
        spread = self._with_users
        self.on_balances = spread(n for n, node in queries if type(node) is Aspect and node.kind in ("paid", "unpaid"))
        self.on_counts = spread(n for n, node in queries if self._is_count(node))
        self.on_totals = spread(n for n, node in queries if type(node) is Aggregate and node.within is None)
        self.on_sides = spread(n for n, used in refs if used in several)
        self.on_facts_alone = frozenset(self.nodes).difference(
            spread(n for n, node in queries if self._looks_further(node)),
            spread(n for n, used in refs if self._is_further(n, used)),
        )
        self.scoped = self.on_balances | self.on_counts | self.on_sides
        previous = (node.of.id for _, node in queries if type(node) is Aspect and node.kind == "previous")
        self.recursive = frozenset(previous).intersection(self.nodes)

    def _with_users(self, definitions: Iterable[str]) -> frozenset[str]:
        """These definitions, and all that rest on them."""
        found = set(definitions)
        waiting = list(found)
        while waiting:
            for user in self._users.get(waiting.pop(), ()):
                if user not in found:
                    found.add(user)
                    waiting.append(user)
        return frozenset(found)

    def _looks_further(self, node: Node) -> bool:
        """Whether a node looks beyond facts, definitions and the bounds of its own period."""
        if type(node) is Aspect:
            return node.kind not in ("start", "end", "length") or type(self.named.get(node.of.id)) is not PeriodSeries
        return type(node) is not Periods

    def _is_further(self, definition: str, used: str) -> bool:
        """Whether a name is a norm, a list, or in a series other than that of the definition which uses it."""
        if type(self.named.get(used)) in (Norm, Interest, ListSeries):
            return True
        return self.series_of(used) not in (None, self.series_of(definition))

    def _is_count(self, node: Node) -> bool:
        if type(node) is Aspect and node.kind == "length":
            return not isinstance(self.named.get(node.of.id), PeriodSeries)
        return type(node) in (Periods, Aggregate)

    def counts(self, node: Node) -> bool:
        """Whether the node rests on a count, which runs on with time."""
        if id(node) not in self._counting:
            self._counting[id(node)] = any(
                self._is_count(part) or (type(part) is Ref and part.id in self.on_counts) for part in walk(node)
            )
        return self._counting[id(node)]

    def is_fixed(self, node: Node, seen: tuple[str, ...] = ()) -> bool:
        """Whether the terms alone settle a time, so that no evidence can move it."""
        for part in walk(node):
            if isinstance(part, Ref):
                term = self.named.get(part.id)
                if not isinstance(term, Definition) or term.each or part.id in seen:
                    return False
                if not self.is_fixed(term.value, (*seen, part.id)):
                    return False
        return True
