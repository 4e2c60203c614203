"""What a signed action came to."""

from dataclasses import dataclass
from typing import Literal

from aiascg.model.evm import Hex
from aiascg.model.text import Text


@dataclass(frozen=True, slots=True)
class Outcome:
    """`state` is `signed` while it waits for more signatures or for publishing, and `recorded` once the chain has it.

    `changed` is False if all had been done before. `id` is that of the signed message, which for evidence is its
    record. `waiting_for` names those whose signature or confirmation is still open. `report` says it all in words.
    """

    name: str
    state: Literal["unsigned", "signed", "recorded"]
    changed: bool
    report: tuple[Text, ...]
    agreement: Hex | None = None
    id: Hex | None = None
    waiting_for: tuple[Text, ...] = ()
