"""The sealed contract: all that the parties sign, as one string of bytes."""

from contextlib import suppress
from functools import cached_property
from typing import Annotated, Literal, Protocol, TypeVar

import msgspec

from aiascg.model import codec
from aiascg.model.calendars import ZoneTable
from aiascg.model.errors import InputError
from aiascg.model.evidence import Claim
from aiascg.model.evm import Address, Hex, ascending, keccak, to_hex
from aiascg.model.gates import EscrowTerms, Gate, Gates, L, Proven, Stored, Tree, Version
from aiascg.model.terms import Escrow, Key, Party, Terms
from aiascg.model.text import Lang
from aiascg.model.typed_data import EMBEDDED_REGISTRY, Domain
from aiascg.sealing import cipher
from aiascg.sealing.prose import SealedProse

SEALED_FORMAT = 1

Secret = Annotated[bytes, msgspec.Meta(min_length=cipher.SECRET_BYTES, max_length=cipher.SECRET_BYTES)]
Role = Literal["attest", "answer", "trigger"]


class Venue(Stored, frozen=True):
    """The chain and the registry for which a contract is signed."""

    chain_id: Annotated[int, msgspec.Meta(gt=0)]
    registry: Annotated[Address, msgspec.Meta(pattern=r"^0x[0-9a-fA-F]{40}\Z")]

    @property
    def domain(self) -> Domain:
        return Domain(self.chain_id, self.registry)

    @property
    def is_embedded(self) -> bool:
        return self.registry == EMBEDDED_REGISTRY


class Meaning(Stored, frozen=True):
    """What a gate is for, which the chain never learns.

    `attest` carries first-hand evidence of `subject`. `answer` carries confirmations, objections, rulings and waivers
    about anything. `trigger` says that `subject` stands in full, on a word that may release money or call a hook.
    """

    role: Role
    parties: tuple[str, ...]
    threshold: int = 1
    subject: str = ""

    def carries(self, claim: Claim) -> bool:
        if self.role == "answer":
            return claim.kind != "attest"
        kinds = ("attest",) if self.role == "attest" else ("attest", "confirm", "rule")
        return claim.subject == self.subject and claim.kind in kinds and claim.upheld


class Wiring(Stored, frozen=True):
    """The chain's leaves, and what each number stands for. `used` is the highest number of any version so far."""

    leaves: Gates
    meanings: tuple[Meaning, ...]  # one for each of `leaves.gates`, as `leaves.escrows` follow the Escrow terms
    hooks: tuple[int, ...]  # one number for each Hook term
    used: int


class Sealed(Stored, frozen=True):
    """`previous` is the hash of the contract that this one amends."""

    format: int
    prose: SealedProse
    terms: Terms
    readings: dict[Lang, tuple[str, ...]]
    grammar: int
    zone: ZoneTable
    wiring: Wiring
    venue: Venue
    secret: Secret
    previous: Hex | None = None

    def __repr__(self) -> str:
        return "Sealed(...)"  # the secret must not reach a log


class _Versioned(msgspec.Struct):
    format: int


class _HasFormat(Protocol):
    @property
    def format(self) -> int: ...


T = TypeVar("T", bound=_HasFormat)


def decode_format(data: bytes, kind: type[T], newest: int, what: str) -> T:
    """A later format is named as such, and not taken for damage."""
    try:
        found = codec.decode(data, kind, what)
    except InputError:
        _check_format(codec.decode(data, _Versioned, what).format, newest, what)
        raise
    _check_format(found.format, newest, what)
    return found


def _check_format(found: int, newest: int, what: str) -> None:
    if found != newest:
        raise InputError(
            "unknown-format",
            f"{what} has format {found}, and this version of aiascg reads format {newest}. Upgrade aiascg.",
            f"{what}的格式版本为 {found}，而本版 aiascg 只能读取格式 {newest}。请升级 aiascg。",
        )


def addresses_of(terms: Terms) -> dict[str, Address]:
    return {key.party: key.address for key in terms.of_type(Key)}


class Contract:
    """A sealed contract with what follows from its bytes."""

    def __init__(self, sealed: Sealed) -> None:
        self.sealed = sealed
        self.terms = sealed.terms
        self.zone = sealed.zone
        self.venue = sealed.venue

    @classmethod
    def decode(cls, data: bytes) -> "Contract":
        """Only canonical bytes are taken: a repeated key could show two readers two contracts under one hash."""
        contract = cls(decode_format(data, Sealed, SEALED_FORMAT, "The sealed contract"))
        if contract.data != data:
            raise InputError(
                "not-canonical",
                "The sealed contract is not in its canonical form, so it was altered. Get a new copy.",
                "封存合同不是规范格式，说明已被改动。请重新获取。",
            )
        return contract

    @classmethod
    def stored(cls, data: bytes, hash_: Hex, version_hash: Hex) -> "Contract":
        """One that this workspace checked when it stored it. While the bytes keep their hash, that check holds."""
        with suppress(ValueError):
            sealed = msgspec.json.decode(data, type=Sealed)
            if sealed.format == SEALED_FORMAT and to_hex(keccak(data)) == hash_:
                contract = cls(sealed)
                contract.data, contract.hash, contract.version_hash = data, hash_, version_hash
                return contract
        return cls.decode(data)

    @classmethod
    def decrypt(cls, encrypted: bytes, secret: bytes) -> "Contract":
        if (data := cipher.decrypt(secret, "contract", encrypted)) is None:
            raise InputError(
                "wrong-secret",
                "The stored contract does not open with this agreement's secret. Import it from a party.",
                "无法用本协议的密钥解开所存合同。请从合同一方导入。",
            )
        return cls.decode(data)

    @cached_property
    def data(self) -> bytes:
        return codec.encode(self.sealed)

    @cached_property
    def hash(self) -> Hex:
        return to_hex(keccak(self.data))

    @cached_property
    def encrypted(self) -> bytes:
        """What goes to IPFS."""
        return cipher.encrypt(self.sealed.secret, "contract", self.data)

    @cached_property
    def addresses(self) -> dict[str, Address]:
        return addresses_of(self.terms)

    @cached_property
    def tree(self) -> Tree:
        return self.sealed.wiring.leaves.tree()

    @cached_property
    def version(self) -> Version:
        signers = tuple(self.addresses[party.name] for party in self.terms.of_type(Party) if not party.third)
        return Version(self.hash, ascending(signers), self.tree.root)

    @cached_property
    def version_hash(self) -> Hex:
        return self.version.hash()

    @cached_property
    def gates(self) -> dict[int, tuple[Gate, Meaning]]:
        pairs = zip(self.sealed.wiring.leaves.gates, self.sealed.wiring.meanings, strict=True)
        return {gate.number: (gate, meaning) for gate, meaning in pairs}

    @cached_property
    def gates_by_leaf(self) -> dict[Hex, Gate]:
        return {to_hex(gate.leaf()): gate for gate in self.sealed.wiring.leaves.gates}

    @cached_property
    def escrows(self) -> dict[int, tuple[EscrowTerms, Escrow]]:
        pairs = zip(self.sealed.wiring.leaves.escrows, self.terms.of_type(Escrow), strict=True)
        return {leaf.number: (leaf, term) for leaf, term in pairs}

    def party_at(self, address: Address) -> str | None:
        return next((party for party, own in self.addresses.items() if own == address), None)

    def key(self, number: int) -> bytes:
        """The key of a gate's or an escrow's payloads."""
        return cipher.gate_key(self.sealed.secret, number)

    def prove(self, agreement: Hex, item: L) -> Proven[L]:
        return self.tree.prove(agreement, self.version, item)
