"""Walking a tree of MNL."""

from msgspec.structs import astuple

from aiascg.model.expressions import Node

# `isinstance` is slow for a struct's class, and most fields hold one of these.
_LEAVES = frozenset((str, type(None), bool, int))


def walk(node: Node) -> list[Node]:
    """The node and all below it, parents first."""
    found: list[Node] = []
    _gather(node, found)
    return found


def _gather(node: Node, found: list[Node]) -> None:
    found.append(node)
    for field in astuple(node):
        kind = type(field)
        if kind in _LEAVES:
            continue
        if kind is tuple:
            if field and isinstance(field[0], Node):
                for child in field:
                    _gather(child, found)
        elif isinstance(field, Node):
            _gather(field, found)
