"""Lists, a page at a time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    """`next` is the `cursor` of the following page, if there is one."""

    items: tuple[T, ...]
    next: str | None
    total: int


@dataclass(frozen=True, slots=True)
class Paging:
    """A cursor is the last item's place in the order, so an item that comes or goes meanwhile shifts no other."""

    limit: int = 50
    cursor: str | None = None

    def of(self, items: Iterable[T], key: Callable[[T], str], *, descending: bool = False) -> Page[T]:
        # Hex keeps the order of the bytes, and is safe in a URL.
        keyed = sorted(
            ((key(item).encode().hex(), item) for item in items), key=lambda pair: pair[0], reverse=descending
        )
        rest, cursor = keyed, self.cursor
        if cursor:
            rest = [pair for pair in keyed if (pair[0] < cursor if descending else pair[0] > cursor)]
        following = rest[self.limit - 1][0] if len(rest) > self.limit else None
        return Page(tuple(item for _, item in rest[: self.limit]), following, len(keyed))
