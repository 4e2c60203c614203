"""Regular expressions that compile when they are first used.

Reading has about 700, and compiling them all takes longer than reading a contract, which needs half of them.
"""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)
        return value


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """In place of `re.compile` for a module's constants. Call its own methods: the functions of `re` refuse it."""
    return cast("re.Pattern[str]", _Deferred(source, flags))


def patterns(*sources: str) -> tuple[re.Pattern[str], ...]:
    return tuple(map(pattern, sources))
