"""What the reader of one file format gives."""

from dataclasses import dataclass
from typing import Literal

from aiascg.model.text import Text

# Which version of a document with tracked changes is read.
Changes = Literal["accept", "reject"]


@dataclass(frozen=True, slots=True)
class Prose:
    """`text` has one line for each paragraph."""

    text: str
    notes: tuple[Text, ...] = ()
