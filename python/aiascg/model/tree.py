"""Walking a tree of MNL."""

from collections.abc import Iterator

from msgspec.structs import astuple

from aiascg.model.expressions import Node


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, parents first."""
    yield node
    for field in astuple(node):
        for child in field if isinstance(field, tuple) else (field,):
            if isinstance(child, Node):
                yield from walk(child)
