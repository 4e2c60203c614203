"""A row of the table, and the notation of its templates.

{field:kind}        the field, written as a category of the table or as a terminal
{field:kind+and}    a list of them, with the separators `JOINERS["and"]`
{:kind}             the node itself, as another category
{kind}              more fields of the same node, from the rows of that category
<...>               left out when its field is empty
a|b                 `a` is written, and both are read
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from aiascg.model.expressions import Node
from aiascg.model.plain import Plain
from aiascg.model.text import Lang, Text


class Joiner(Plain, frozen=True):
    between: Text
    last: Text


JOINERS = {
    "and": Joiner(Text(", ", "、"), Text(" and ", "和")),
    "or": Joiner(Text(", ", "、"), Text(" or ", "或")),
    "all": Joiner(Text(" and ", "且"), Text(" and ", "且")),
    "else": Joiner(Text("; else ", "；否则若"), Text("; else ", "；否则若")),
    "comma": Joiner(Text(", ", ", "), Text(", ", ", ")),
}


class Slot(Plain, frozen=True):
    """`field` is "" for the node itself, and None for more fields of the same node."""

    field: str | None
    kind: str
    joiner: str | None = None


class Group(Plain, frozen=True):
    field: str
    parts: "tuple[Part, ...]"


Part = str | Slot | Group


class Form:
    """One way to say a node. It is written when the node has the `fixed` fields and passes `when`.

    A template of None means that the language has no need of the row.
    """

    def __init__(
        self,
        node: type[Node] | None,
        en: str | None,
        zh: str | None,
        when: Callable[[Any], bool] | None = None,
        **fixed: object,
    ) -> None:
        self.node = node
        self.source: dict[Lang, str | None] = {"en": en, "zh": zh}
        self.when = when
        self.fixed = fixed

    def templates(self, lang: Lang) -> tuple[tuple[Part, ...], ...]:
        source = self.source[lang]
        return () if source is None else _templates(source)

    def fits(self, node: object) -> bool:
        """Of a node that is known to be of the row's class."""
        for field, value in self.fixed.items():
            if getattr(node, field) != value:
                return False
        return self.when is None or self.when(node)


@cache
def _templates(source: str) -> tuple[tuple[Part, ...], ...]:
    return tuple(_parts(template) for template in source.split("|"))


def _parts(template: str) -> tuple[Part, ...]:
    return tuple(_part(piece) for piece in re.split(r"(<[^>]*>|\{[^}]*\})", template) if piece)


def _part(piece: str) -> Part:
    if piece[0] == "<":
        parts = _parts(piece[1:-1])
        return Group(next(part.field for part in parts if isinstance(part, Slot) and part.field), parts)
    if piece[0] != "{":
        return piece
    field, colon, kind = piece[1:-1].rpartition(":")
    kind, _, joiner = kind.partition("+")
    return Slot(field if colon else None, kind, joiner or None)
