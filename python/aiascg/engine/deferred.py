"""Explanations that are put into words when they are first read. Most callers read few of them, or none."""

from collections.abc import Callable, Iterator, Sequence
from threading import RLock
from typing import Any, overload

from aiascg.model.text import Text


class Deferred(Sequence[Text]):
    """Behaves as the tuple `make(*arguments)`. All of one statement share `lock`, since they share its workings."""

    __slots__ = ("_arguments", "_lock", "_make", "_texts")

    def __init__(self, lock: RLock, make: Callable[..., tuple[Text, ...]], *arguments: object) -> None:
        self._lock, self._make, self._arguments = lock, make, arguments
        self._texts: tuple[Text, ...] | None = None

    def _read(self) -> tuple[Text, ...]:
        if self._texts is None:
            with self._lock:
                self._texts = self._make(*self._arguments)
        return self._texts

    @overload
    def __getitem__(self, index: int) -> Text: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Text, ...]: ...
    def __getitem__(self, index: int | slice) -> Text | tuple[Text, ...]:
        return self._read()[index]

    def __iter__(self) -> Iterator[Text]:
        return iter(self._read())

    def __len__(self) -> int:
        return len(self._read())

    def __eq__(self, other: object) -> bool:
        return self._read() == (other._read() if isinstance(other, Deferred) else other)

    def __hash__(self) -> int:
        return hash(self._read())

    def __repr__(self) -> str:
        return repr(self._read())

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._read(),)
