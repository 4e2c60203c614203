"""Exact fractions. `quicktions` is the standard library's class compiled, and has no type stubs of its own."""

from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction
else:
    from quicktions import Fraction

__all__ = ["Fraction", "exactly"]


@lru_cache(maxsize=4096)
def exactly(value: Decimal) -> Fraction:
    return Fraction(*value.as_integer_ratio())
