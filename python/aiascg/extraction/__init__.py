"""Reading prose: HML becomes norms, terms and questions. The reader proposes, and people decide."""

from typing import TYPE_CHECKING

from aiascg.extraction.accounting import coverage

if TYPE_CHECKING:
    from aiascg.extraction.reader import analyse

__all__ = ["analyse", "coverage"]


def __getattr__(name: str) -> object:
    """The reader loads late, for showing a stored draft needs only `coverage`."""
    if name != "analyse":
        raise AttributeError(name)
    from aiascg.extraction.reader import analyse

    return analyse
