"""What a third party is given: its own gates, with their proofs and keys, and nothing else of the contract."""

from typing import Literal

from msgspec.structs import replace

from aiascg.engine import authority
from aiascg.model.calendars import ZoneTable
from aiascg.model.evidence import Claim
from aiascg.model.evm import Address, Hex, to_hex
from aiascg.model.gates import Gate, HookCall, Proven, Release, Stored
from aiascg.model.glossary import Entry
from aiascg.model.plain import Plain
from aiascg.model.terms import Fact
from aiascg.model.text import Text
from aiascg.model.typed_data import Domain, Evidence, Signature, sign
from aiascg.sealing import payloads
from aiascg.sealing.contract import Contract, Role, Secret, Venue, decode_format

MANDATE_FORMAT = 1


class Consignment(Stored, frozen=True):
    """Evidence that anyone can relay, with what to execute once it is recorded."""

    gate: Proven[Gate]
    payload: bytes
    signatures: tuple[Signature, ...]
    releases: tuple[Proven[Release], ...] = ()
    hooks: tuple[Proven[HookCall], ...] = ()

    @property
    def message(self) -> Evidence:
        return Evidence(self.gate.agreement, to_hex(self.gate.item.leaf()), self.payload)


class Relayed(Plain, frozen=True):
    """How a consignment stands. `reason` is why it was refused, or why what it sets off could not be executed yet."""

    state: Literal["waiting", "recorded", "final", "refused"]
    time: int | None = None
    reason: Text | None = None


class Brief(Stored, frozen=True):
    """One gate. `kind` is a fact's kind, `payment`, or `event` for any other norm.

    A `trigger` gate is for the record that shows the subject performed in full. `releases` and `hooks` are what a
    record on the gate lets anyone execute; the chain shows them to everyone then.
    """

    gate: Proven[Gate]
    key: Secret
    role: Role
    subject: Entry
    clauses: tuple[str, ...]
    kind: str
    unit: Entry | None = None
    repeats: bool = False
    releases: tuple[Proven[Release], ...] = ()
    hooks: tuple[Proven[HookCall], ...] = ()

    def __repr__(self) -> str:
        return f"Brief(gate {self.gate.item.number})"

    def consign(self, claim: Claim, domain: Domain, *keys: bytes) -> Consignment:
        """The claim, encrypted and signed with each of the keys."""
        payload = payloads.encrypt_claim(self.key, self.subject.id, claim)
        unsigned = Consignment(self.gate, payload, (), self.releases, self.hooks)
        return replace(unsigned, signatures=tuple(sign(domain, unsigned.message, key) for key in keys))

    def claim(self, payload: bytes) -> Claim | None:
        return payloads.decrypt_claim(self.key, self.subject.id, payload)


class Mandate(Stored, frozen=True):
    format: int
    agreement: Hex
    venue: Venue
    party: Entry
    address: Address
    zone: ZoneTable
    briefs: tuple[Brief, ...]

    @classmethod
    def decode(cls, data: bytes, what: str = "The mandate") -> "Mandate":
        return decode_format(data, cls, MANDATE_FORMAT, what)


def mandate_for(contract: Contract, agreement: Hex, party: str) -> Mandate:
    glossary, named, leaves = contract.terms.glossary, contract.terms.named(), contract.sealed.wiring.leaves
    briefs = []
    for gate, meaning in contract.gates.values():
        if party not in meaning.parties or meaning.role == "answer":
            continue
        term = named[meaning.subject]
        fact = term if isinstance(term, Fact) else None
        briefs.append(
            Brief(
                contract.prove(agreement, gate),
                contract.key(gate.number),
                meaning.role,
                glossary[term.name],
                term.sources,
                kind=fact.kind if fact else "payment" if authority.is_payment(term) else "event",
                unit=glossary.get(fact.unit, Entry(fact.unit, "unit")) if fact and fact.unit else None,
                repeats=bool(term.each or (fact and fact.recurring)),
                releases=tuple(contract.prove(agreement, item) for item in leaves.releases if item.gate == gate),
                hooks=tuple(contract.prove(agreement, item) for item in leaves.hooks if item.gate == gate),
            )
        )
    address = contract.addresses[party]
    return Mandate(MANDATE_FORMAT, agreement, contract.venue, glossary[party], address, contract.zone, tuple(briefs))
