"""What a check found."""

from dataclasses import dataclass
from typing import Literal

from aiascg.model.text import Span, Text

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, slots=True)
class Finding:
    """`code` names the kind of fault. `id` names this one, and survives edits elsewhere, so it can be dismissed.

    `dismissed` is the reason that a person gave for setting it aside.
    """

    id: str
    code: str
    severity: Severity
    clauses: tuple[str, ...]
    spans: tuple[Span, ...]
    message: Text
    blocks_signing: bool = False
    dismissed: str | None = None
