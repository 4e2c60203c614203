"""Remembers what has been worked out, and resolves cycles in time order.

Nothing is its own cause. So a value that depends on itself is first worked out as if it had not yet come about,
which gives all that went before it, and hence its own time. Then what relied on that assumption is forgotten.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Protocol, TypeVar

from aiascg.engine.values import PENDING, UNKNOWN, Value

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class Cells:
    def __init__(self) -> None:
        self.known: dict[Hashable, Any] = {}
        self._assumed: dict[Hashable, Any] = {}
        self._relied_on: set[Hashable] = set()

    def solve(self, key: Hashable, meanwhile: T, compute: Callable[..., T], *arguments: object) -> T:
        """`compute(*arguments)`, once. If that leads back here, `meanwhile` stands in for the result."""
        value: T | None = self.known.get(key)
        if value is not None:
            return value
        if key in self._assumed:
            self._relied_on.add(key)
            assumed: T = self._assumed[key]
            return assumed
        self._assumed[key] = meanwhile
        before = len(self.known)
        value = compute(*arguments)
        del self._assumed[key]
        if key in self._relied_on:
            if isinstance(value, Value) and value.kind == PENDING:
                self._relied_on.remove(key)
            self.revise(key, before)
        self.known[key] = value
        return value

    def revise(self, key: Hashable, before: int) -> None:
        """What stands in for `key` has changed. If anything relied on it, forget all but the first `before` cells."""
        if key in self._relied_on:
            self._relied_on.remove(key)
            while len(self.known) > before:
                self.known.popitem()


class HasCells(Protocol):
    cells: Cells


S = TypeVar("S", bound=HasCells)


def cell(method: Callable[[S, K], Value]) -> Callable[[S, K], Value]:
    """Makes a method of one argument a cell."""

    name = method.__qualname__  # a key that held the function would burden the garbage collector

    @wraps(method)
    def remembered(self: S, subject: K) -> Value:
        key = (name, subject)
        value: Value | None = self.cells.known.get(key)
        return value or self.cells.solve(key, UNKNOWN, method, self, subject)

    return remembered
