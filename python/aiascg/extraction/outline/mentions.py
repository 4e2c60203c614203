"""A party as the text introduces it."""

from dataclasses import dataclass, field

from aiascg.model.text import Span


@dataclass(slots=True)
class Mention:
    name: str | None
    span: Span | None = None
    aliases: list[str] = field(default_factory=list)
