"""The EIP-712 messages that the registry accepts. They are flat, since wallets disagree about nested ones.

Each ends with its signer, so that one owner's signature cannot speak for two wallets, and all but evidence with a
deadline that each signer chooses. `contracts/src/Messages.sol` is this file's twin.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, ClassVar

import msgspec

from aiascg.model import evm
from aiascg.model.evm import Address, Hex, address_word, from_hex, keccak, to_hex, word
from aiascg.model.gates import Stored

NAME = "aiascg"
VERSION = "1"
EMBEDDED_REGISTRY: Address = evm.checksummed(keccak(b"aiascg embedded registry")[12:])

Fields = tuple[tuple[str, str], ...]
_DOMAIN: Fields = (("name", "string"), ("version", "string"), ("chainId", "uint256"), ("verifyingContract", "address"))
_ENCODERS: dict[str, Callable[[Any], bytes]] = {
    "address": address_word,
    "bytes": keccak,
    "bytes32": lambda value: from_hex(value, 32),
    "string": lambda value: keccak(value.encode()),
    "uint32": word,
    "uint64": word,
    "uint256": word,
}


class Domain(Stored, frozen=True):
    chain_id: int
    registry: Address = EMBEDDED_REGISTRY


class Signature(Stored, frozen=True):
    """`deadline` is the last Unix second in which it can be used. Evidence has none."""

    signer: Address
    data: bytes
    deadline: int = 0


class Message(Stored, frozen=True, tag=True):
    """The class's name is the primary type, and `TYPES` are those of its fields, in order."""

    TYPES: ClassVar[tuple[str, ...]]
    EXPIRES: ClassVar[bool] = True


class Agreement(Message, frozen=True):
    """`agreement` is `Version.hash()`, which binds the parties. `cid` names the encrypted contract."""

    TYPES = ("bytes32", "bytes32", "bytes32", "string")
    agreement: Hex
    contract_hash: Hex
    gate_root: Hex
    cid: str


class Amendment(Message, frozen=True):
    """`version` is the new `Version.hash()`. `totals_paid` is `history.totals_paid`, so a later payout voids it."""

    TYPES = ("bytes32", "bytes32", "bytes32", "bytes32", "string", "bytes32")
    agreement: Hex
    previous_contract_hash: Hex
    version: Hex
    contract_hash: Hex
    cid: str
    totals_paid: Hex


class Evidence(Message, frozen=True):
    """`gate` is the gate's leaf hash."""

    TYPES = ("bytes32", "bytes32", "bytes")
    EXPIRES = False
    agreement: Hex
    gate: Hex
    payload: bytes

    def record_id(self) -> Hex:
        """The same for every attester and every retry: the registry records each id once."""
        return _record_id(self.agreement, self.gate, bytes(self.payload))


@lru_cache(maxsize=4096)  # signing, the outbox, sending and reading back each ask for it
def _record_id(agreement: Hex, gate: Hex, payload: bytes) -> Hex:
    return to_hex(keccak(from_hex(agreement, 32) + from_hex(gate, 32) + keccak(payload)))


class Payout(Message, frozen=True):
    """Raises an escrow's totals so far, paid and refunded, to these. A total that is already reached moves nothing.

    Totals cannot be paid twice, and nobody can void a ruling by moving a small sum first.
    """

    TYPES = ("bytes32", "uint32", "address", "address", "uint256", "address", "uint256", "bytes")
    agreement: Hex
    escrow: int
    token: Address
    payee: Address
    total_paid: int
    payer: Address
    total_refunded: int
    payload: bytes


class Settlement(Payout, frozen=True):
    """A payout that all parties sign. It may name any two recipients, and ignores the cap and the long-stop date."""


class Postponement(Message, frozen=True):
    TYPES = ("bytes32", "uint32", "address", "uint64", "uint64")
    agreement: Hex
    escrow: int
    token: Address
    long_stop: int
    postponed_stop: int


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.capitalize, rest))


@cache
def _fields(kind: type[Message]) -> Fields:
    own = zip(map(_camel, kind.__struct_fields__), kind.TYPES, strict=True)
    return (*own, ("signer", "address"), *([("deadline", "uint64")] if kind.EXPIRES else []))


def _values(message: Message, signer: Address, deadline: int) -> tuple[Any, ...]:
    return (*msgspec.structs.astuple(message), signer, *([deadline] if message.EXPIRES else []))


@cache
def _type_hash(name: str, fields: Fields) -> bytes:
    return keccak(f"{name}({','.join(f'{kind} {field}' for field, kind in fields)})".encode())


def _struct_hash(name: str, fields: Fields, values: tuple[Any, ...]) -> bytes:
    words = (_ENCODERS[kind](value) for (_, kind), value in zip(fields, values, strict=True))
    return keccak(_type_hash(name, fields) + b"".join(words))


@lru_cache(maxsize=64)
def _separator(domain: Domain) -> bytes:
    return _struct_hash("EIP712Domain", _DOMAIN, (NAME, VERSION, domain.chain_id, domain.registry))


def digest(domain: Domain, message: Message, signer: Address, deadline: int = 0) -> bytes:
    kind = type(message)
    struct = _struct_hash(kind.__name__, _fields(kind), _values(message, signer, deadline))
    return keccak(b"\x19\x01" + _separator(domain) + struct)


def sign(domain: Domain, message: Message, key: bytes, deadline: int = 0) -> Signature:
    signer = evm.address_of(key)
    return Signature(signer, evm.sign_digest(digest(domain, message, signer, deadline), key), deadline)


def signed_by_key(domain: Domain, message: Message, signature: Signature) -> bool:
    """False for a contract wallet too: only a node can ask one (`Registry.accepts`)."""
    found = evm.recover(digest(domain, message, signature.signer, signature.deadline), signature.data)
    return found is not None and found.lower() == signature.signer.lower()


def for_wallet(domain: Domain, message: Message, signer: Address, deadline: int = 0) -> dict[str, Any]:
    """The argument of `eth_signTypedData_v4`. Sums are decimal strings, which JavaScript does not round."""
    kind = type(message)
    spelt: dict[str, Callable[[Any], Any]] = {"bytes": to_hex, "uint256": str}
    pairs = zip(_fields(kind), _values(message, signer, deadline), strict=True)
    types = {"EIP712Domain": _DOMAIN, kind.__name__: _fields(kind)}
    return {
        "types": {name: [{"name": field, "type": of} for field, of in fields] for name, fields in types.items()},
        "primaryType": kind.__name__,
        "domain": {"name": NAME, "version": VERSION, "chainId": domain.chain_id, "verifyingContract": domain.registry},
        "message": {field: spelt[of](value) if of in spelt else value for (field, of), value in pairs},
    }
