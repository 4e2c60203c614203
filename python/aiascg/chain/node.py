"""What the registry's client needs of a chain."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from aiascg.model.evm import Address, Hex, keccak, to_hex
from aiascg.model.gates import EscrowTerms
from aiascg.model.history import Account, Entry, Head

RECORDED = keccak(b"Recorded(bytes32,uint32,uint8,uint64,bytes)")
MAX_GAS = 15_000_000  # under Ethereum's limit for one transaction


@dataclass(frozen=True, slots=True)
class Policy:
    """How much to pay a node, how long to wait for it, and when to believe it. Fees are in wei, times in seconds."""

    max_fee_per_gas: int = 200 * 10**9
    wait: float = 180
    replace_after: float = 30
    confirmations: int | None = None  # blocks on top of a final one; None follows the node's own finality
    timeout: float = 30  # of one request
    retries: int = 4  # of a request that met a timeout, a rate limit or a server's error


@dataclass(frozen=True, slots=True)
class Block:
    number: int
    hash: Hex
    time: int


@dataclass(frozen=True, slots=True)
class Call:
    """A transaction before it is signed. Without `to`, it creates a contract.

    `ample` is gas that should be enough, which one rehearsal confirms where a node's own estimate takes many.
    """

    to: Address | None
    data: bytes = b""
    value: int = 0
    gas: int = MAX_GAS
    ample: int = 0


@dataclass(frozen=True, slots=True)
class Receipt:
    transaction: Hex
    block: int
    gas_used: int
    entries: tuple[Entry, ...]
    created: Address | None = None


class RevertedError(Exception):
    """`data` is what the contract answered, and is empty if it ran out of gas."""

    def __init__(self, data: bytes) -> None:
        super().__init__(to_hex(data[:100]))
        self.data = data


def entry_from_log(agreement: Hex, data: bytes, block: int, block_hash: Hex, transaction: Hex) -> Entry:
    index, kind, time, _, size = (int.from_bytes(data[start : start + 32]) for start in range(0, 160, 32))
    return Entry(agreement, index, kind, time, data[160 : 160 + size], block, block_hash, transaction)


class Node(Protocol):
    """A block of None is the latest. A key of None is the relayer's."""

    registry: Address
    window: int  # how many transactions are worth sending before the first is mined

    @property
    def chain_id(self) -> int: ...
    def now(self) -> int: ...
    def block(self, number: int | None = None) -> Block | None: ...
    def final_block(self, latest: Block) -> int: ...
    def first_block(self) -> int: ...
    def head(self, agreement: Hex, block: int | None) -> Head: ...
    def recorded(self, records: Sequence[Hex]) -> dict[Hex, int]: ...
    def account(self, agreement: Hex, escrow: EscrowTerms) -> Account: ...
    def credit(self, owner: Address, token: Address) -> int: ...
    def balance(self, owner: Address) -> int: ...
    def code(self, address: Address) -> bytes: ...
    def check_creation(self) -> None: ...
    def call(self, to: Address, data: bytes, block: int | None = None) -> bytes: ...
    def close(self) -> None: ...

    def entries(self, first: int, last: int, agreements: Collection[Hex] | None) -> list[Entry] | None:
        """All the entries of these blocks in order, or None if the range is too wide for the node."""

    def prepare(self, call: Call, key: bytes | None = None) -> Call:
        """The call with its gas. Raises RevertedError if it is known that it would fail."""

    def send(self, calls: Sequence[Call], key: bytes | None = None) -> list[Receipt | RevertedError]:
        """Sends prepared calls in order, and waits until each is in a block."""
