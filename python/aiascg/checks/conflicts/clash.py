"""Two statements that are at odds."""

from typing import NamedTuple

from aiascg.checks.statements import Statement
from aiascg.model.hml import Token

KINDS = ("opposed", "uneven", "freed", "time", "figure", "bearer", "detail")

# Strengths are in the scorer's log-odds. Below `WARNED` a clash is only a note. `PLAIN` is for a near copy.
LEAST, LIKELY, WARNED, SURE, PLAIN = 0.5, 1.0, 1.8, 3.0, 100.0


class Clash(NamedTuple):
    """`about` is the two values, bearers or stances, or the name of the detail."""

    kind: str
    one: Statement
    other: Statement
    about: tuple[Token | str, ...] = ()
    strength: float = 0

    def reversed(self) -> "Clash":
        return self._replace(one=self.other, other=self.one, about=self.about[::-1])
