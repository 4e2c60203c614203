"""Regular expressions that compile when they are first used.

Compiling all of the reader's takes longer than reading a contract, which needs about half of them.
"""

import re
from functools import cached_property
from typing import Any, cast
from weakref import WeakSet


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags
        _DECLARED.add(self)

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self.compiled, name)
        setattr(self, name, value)
        return value


_DECLARED: WeakSet[_Deferred] = WeakSet()


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """In place of `re.compile` for a module's constants. Call its own methods: the functions of `re` refuse it."""
    return cast("re.Pattern[str]", _Deferred(source, flags))


def english(source: str) -> re.Pattern[str]:
    """Its words are of ASCII letters, whose boundaries are found twice as fast."""
    return pattern(source, re.ASCII)


def patterns(*sources: str) -> tuple[re.Pattern[str], ...]:
    return tuple(map(pattern, sources))


def compile_all() -> list[re.Pattern[str]]:
    """Those of the modules imported so far, for a process that has time now and will have none later."""
    return [deferred.compiled for deferred in list(_DECLARED)]
