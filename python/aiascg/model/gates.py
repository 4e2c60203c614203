"""What the chain knows of an agreement: who attests each outcome, and what may then be executed.

Gates, escrows, releases and hooks are the leaves of one Merkle tree. `contracts/src/Leaves.sol` is this file's twin.
Times are Unix seconds, sums are in a token's smallest unit, and salts are 16 bytes.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, TypeVar

import msgspec

from aiascg.model.evm import ZERO_ADDRESS, Address, Hex, address_word, ascending, from_hex, keccak, to_hex, word

NO_LIMIT = 2**64 - 1
NATIVE: Address = ZERO_ADDRESS  # the chain's own coin
_GATE, _ESCROW, _RELEASE, _HOOK, _CHARTER = (word(tag) for tag in range(1, 6))


class Stored(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A value whose JSON form may be signed."""


def _salt(salt: Hex) -> bytes:
    return from_hex(salt, 16) + bytes(16)


def _addresses(addresses: tuple[Address, ...]) -> bytes:
    return b"".join(map(address_word, ascending(addresses)))


class Gate(Stored, frozen=True):
    """One outcome, which `threshold` of the attesters must sign."""

    number: int
    salt: Hex
    attesters: tuple[Address, ...]
    threshold: int = 1

    def leaf(self) -> bytes:
        return _gate_leaf(self.number, self.salt, self.threshold, tuple(self.attesters))


@lru_cache(maxsize=4096)
def _gate_leaf(number: int, salt: Hex, threshold: int, attesters: tuple[Address, ...]) -> bytes:
    return keccak(_GATE + word(number) + _salt(salt) + word(threshold) + _addresses(attesters))


class EscrowTerms(Stored, frozen=True):
    """An account of the agreement. Its number and token name it, so amendments keep both and may change the rest."""

    number: int
    salt: Hex
    token: Address
    payer: Address
    payee: Address
    arbiter: Address
    cap: int
    long_stop: int  # the last second in which the payee can be paid
    postponed_stop: int  # what the payee may move it to
    oracle: Address = ZERO_ADDRESS

    def leaf(self) -> bytes:
        people = (self.token, self.payer, self.payee, self.arbiter, self.oracle)
        limits = (self.cap, self.long_stop, self.postponed_stop)
        fields = [*map(address_word, people), *map(word, limits)]
        return keccak(_ESCROW + word(self.number) + _salt(self.salt) + b"".join(fields))


class Window(Stored, frozen=True):
    """Execution waits for `not_before` and for a record on the gate `after`. Records past `not_after` do not count."""

    after: Gate | None = None
    not_before: int = 0
    not_after: int = NO_LIMIT

    def words(self) -> bytes:
        return (self.after.leaf() if self.after else bytes(32)) + word(self.not_before) + word(self.not_after)


class Release(Stored, frozen=True):
    """Any record on `gate` raises the total that `escrow` has paid to `total`. The payee may not attest that gate."""

    gate: Gate
    escrow: EscrowTerms
    total: int
    window: Window = Window()

    def leaf(self) -> bytes:
        return keccak(_RELEASE + self.gate.leaf() + self.escrow.leaf() + word(self.total) + self.window.words())


class HookCall(Stored, frozen=True):
    """One call to `target` for each number, once `gate` has a record and `escrow` has paid `paid`, where given."""

    number: int
    salt: Hex
    target: Address
    code_hash: Hex
    gate: Gate | None = None
    escrow: EscrowTerms | None = None
    paid: int = 0
    window: Window = Window()

    def leaf(self) -> bytes:
        called = address_word(self.target) + from_hex(self.code_hash, 32)
        gate = self.gate.leaf() if self.gate else bytes(32)
        account = word(self.escrow.number) + address_word(self.escrow.token) if self.escrow else bytes(64)
        condition = gate + account + word(self.paid) + self.window.words()
        return keccak(_HOOK + word(self.number) + _salt(self.salt) + called + condition)


Leaf = Gate | EscrowTerms | Release | HookCall
L = TypeVar("L", bound=Leaf)
L_co = TypeVar("L_co", bound=Leaf, covariant=True)


class Gates(Stored, frozen=True):
    """All the leaves of one version of an agreement."""

    gates: tuple[Gate, ...]
    escrows: tuple[EscrowTerms, ...] = ()
    releases: tuple[Release, ...] = ()
    hooks: tuple[HookCall, ...] = ()

    def leaves(self) -> list[bytes]:
        every: tuple[Leaf, ...] = (*self.gates, *self.escrows, *self.releases, *self.hooks)
        return sorted({item.leaf() for item in every})

    def tree(self) -> "Tree":
        return Tree(self.leaves())


class Version(Stored, frozen=True):
    """One version of an agreement. The hash of the first is the agreement's id for good."""

    contract_hash: Hex
    parties: tuple[Address, ...]
    gate_root: Hex

    def charter(self) -> Hex:
        """The part of the hash that a proof carries; it shows neither the contract nor its parties."""
        return to_hex(keccak(_CHARTER + from_hex(self.contract_hash, 32) + _addresses(self.parties)))

    def hash(self) -> Hex:
        return to_hex(keccak(from_hex(self.charter()) + from_hex(self.gate_root, 32)))


class Proven(Stored, Generic[L_co], frozen=True):
    """A leaf with the proof that it belongs to an agreement: all that a third party needs to hold."""

    agreement: Hex
    charter: Hex
    path: tuple[Hex, ...]
    item: L_co


def _parent(left: bytes, right: bytes) -> bytes:
    return keccak(left + right if left < right else right + left)


class Tree:
    """Leaves in the order given, hashed in sorted pairs. An odd node moves up as it is."""

    def __init__(self, leaves: Sequence[bytes]) -> None:
        self._places = {leaf: place for place, leaf in enumerate(leaves)}
        self._levels = [list(leaves) or [bytes(32)]]
        while len(level := self._levels[-1]) > 1:
            pairs = map(_parent, level[::2], level[1::2])
            self._levels.append([*pairs, *level[len(level) & ~1 :]])

    @property
    def root(self) -> Hex:
        return to_hex(self._levels[-1][0])

    def __contains__(self, item: Leaf) -> bool:
        return item.leaf() in self._places

    def prove(self, agreement: Hex, version: Version, item: L) -> Proven[L]:
        place = self._places[item.leaf()]
        siblings = ((level, (place >> depth) ^ 1) for depth, level in enumerate(self._levels))
        path = tuple(to_hex(level[sibling]) for level, sibling in siblings if sibling < len(level))
        return Proven(agreement, version.charter(), path, item)
