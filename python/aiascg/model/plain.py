"""The base of small immutable values: quicker to define and to make than frozen dataclasses."""

from functools import cache
from typing import Any

import msgspec


class Plain(msgspec.Struct, frozen=True, gc=False):
    """The garbage collector does not follow these, so nothing that one holds may lead back to it."""

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: object, handler: Any) -> Any:
        """Lets the HTTP API's schema describe it."""
        return handler.generate_schema(_as_dataclass(cls))


@cache
def _as_dataclass(kind: type[Plain]) -> type:
    from dataclasses import make_dataclass

    fields: list[Any] = [
        (field.name, field.type) if field.required else (field.name, field.type, field.default)
        for field in msgspec.structs.fields(kind)
    ]
    return make_dataclass(kind.__name__, fields, namespace={"__doc__": kind.__doc__, "__module__": kind.__module__})
