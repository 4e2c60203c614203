"""What the runner is handed, and what it asks of one agreement, whether it holds the terms or a mandate."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Protocol

import msgspec

from aiascg.chain import Registry
from aiascg.model.evidence import Attachment
from aiascg.model.evm import Address, Hex
from aiascg.model.history import Entry
from aiascg.model.text import Text
from aiascg.oracle.config import Polled
from aiascg.oracle.observations import Awaiting, Debt, Observation
from aiascg.sealing.contract import Venue
from aiascg.sealing.mandate import Consignment, Relayed
from aiascg.workspace.store import Store

NEVER = 2**62


class Listed(NamedTuple):
    agreement: Hex
    name: str
    venue: Venue


class Signed(msgspec.Struct, frozen=True):
    name: str
    venue: Venue
    item: Consignment
    text: Text

    @property
    def lacks(self) -> int:
        """How many more signatures it needs."""
        return max(0, self.item.gate.item.threshold - len(self.item.signatures))


@dataclass(frozen=True, slots=True)
class Deadline:
    """`own` is whether the oracle's party can still act on it. `key` names it for as long as its time stands."""

    key: str
    kind: str
    at: datetime
    clause: str
    text: Text
    own: bool


class Case(Protocol):
    """One agreement at one time. What it has signed or assumed counts as recorded from then on."""

    recorded: dict[Hex, Entry]

    def assume(self, item: Consignment) -> bool:
        """False if the chain has another record of the same thing."""

    def knows(self, fact: str) -> bool: ...
    def awaited(self, source: Polled) -> list[Awaiting]: ...
    def debts(self) -> list[Debt]: ...
    def deadlines(self) -> list[Deadline]: ...

    def next_change(self) -> int:
        """When time alone may change any of the answers."""

    def sign(self, fact: str, seen: Observation, debt: Debt | None = None) -> Signed | None:
        """None if it has been said. InputError says why it cannot be evidence."""

    def execute(self, *, settle: bool, rest: bool) -> Iterable[Text]:
        """Signs computed payouts, executes the rest of what is due, and says what it did."""


@dataclass(frozen=True)
class Host:
    """In a dry run `keys` is empty, and nothing here stores or sends. `contracts` are the workspace's own."""

    store: Store
    address: Address | None
    keys: tuple[bytes, ...] = field(repr=False)
    registry: Callable[[Venue], Registry]
    submit: Callable[[Venue, Sequence[Consignment]], dict[Hex, Relayed]]
    attach: Callable[[bytes, Sequence[str]], tuple[Attachment, ...]]
    contracts: Callable[[], Iterable[Listed]]
    open_contract: Callable[[str, Sequence[Entry], datetime], Case]
    dry: bool = False


def describe(subject: Text, seen: Observation) -> Text:
    files = (path.rpartition("/")[2] for path in seen.files)
    details = ", ".join(filter(None, (seen.member, seen.value, seen.at, seen.until, seen.reference, *files)))
    return Text(f"{subject.en} ({details})", f"{subject.zh}（{details}）") if details else subject
