"""A cache for values of very different sizes."""

from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Recent(Generic[K, V]):
    """It keeps the values that were last used, while their weights fit its capacity."""

    def __init__(self, capacity: int) -> None:
        self._room, self._lock = capacity, Lock()
        self._items: dict[K, tuple[V, int]] = {}

    def get(self, key: K) -> V | None:
        with self._lock:
            if found := self._items.pop(key, None):
                self._items[key] = found
        return found[0] if found else None

    def put(self, key: K, value: V, weight: int = 1) -> None:
        with self._lock:
            self._room += self._items.pop(key, (value, 0))[1] - weight
            self._items[key] = value, weight
            while self._room < 0:
                self._room += self._items.pop(next(iter(self._items)))[1]
