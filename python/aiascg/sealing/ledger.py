"""Reads an agreement's entries on the chain as the records that the engine takes. It needs no node and no workspace."""

from collections.abc import Callable, Iterable

from aiascg.model.errors import InputError
from aiascg.model.evidence import Claim, Record
from aiascg.model.evm import Hex, from_hex, keccak, to_hex, word
from aiascg.model.history import Amended, Attested, Entry, Event, PaidOut, Published
from aiascg.model.plain import Plain
from aiascg.sealing import constants, payloads
from aiascg.sealing.contract import Contract

# From a contract's hash and the CID of its encrypted bytes.
FindContract = Callable[[Hex, str], Contract]


class Line(Plain, frozen=True):
    """An entry, with the contract in force after it and the record that it makes, if any."""

    entry: Entry
    event: Event
    contract: Contract
    record: Record | None


class Ledger:
    """`lines` are in the chain's order, `versions` are the contracts that have been in force, and the last is now."""

    def __init__(self, entries: Iterable[Entry], find: FindContract) -> None:
        self.lines: list[Line] = []
        self.versions: list[Contract] = []
        self.records: list[Record] = []
        for entry in entries:
            self.add(entry, find)

    @property
    def contract(self) -> Contract:
        return self.versions[-1]

    def add(self, entry: Entry, find: FindContract) -> None:
        event, record = entry.event, None
        if entry.index != len(self.lines) or isinstance(event, Published) != (entry.index == 0):
            raise _misfit(entry)
        if isinstance(event, Published | Amended):
            contract = find(event.version.contract_hash, event.message.cid)
            previous = self.contract.hash if self.versions else None
            if contract.version_hash != event.version.hash() or contract.sealed.previous != previous:
                raise _misfit(entry)
            self.versions.append(contract)
        elif isinstance(event, Attested):
            record = _attested(self.contract, entry, event)
        elif isinstance(event, PaidOut) and event.paid:
            record = _paid(self.contract, entry, event)
        self.lines.append(Line(entry, event, self.contract, record))
        if record:
            self.records.append(record)


def _misfit(entry: Entry) -> InputError:
    return InputError(
        "history-mismatch",
        f"Entry {entry.index} of the history does not fit the sealed contract. Get a new copy of both.",
        f"历史记录第 {entry.index} 条与封存合同不符。请重新获取两者。",
    )


def _attested(contract: Contract, entry: Entry, event: Attested) -> Record:
    if event.gate not in contract.gates:
        raise _misfit(entry)
    gate, meaning = contract.gates[event.gate]
    if to_hex(gate.leaf()) != event.message.gate:
        raise _misfit(entry)
    signed = {signature.signer for signature in event.signatures}
    signers = tuple(party for party in meaning.parties if contract.addresses[party] in signed)
    claim = payloads.read_claim(contract.key(gate.number), meaning, event.message.payload)
    return Record(event.message.record_id(), entry.recorded, signers, claim)


def _paid(contract: Contract, entry: Entry, event: PaidOut) -> Record:
    """The chain says how much and when. The payload may only say which member of a series it was for."""
    if event.escrow not in contract.escrows:
        raise _misfit(entry)
    term = contract.escrows[event.escrow][1]
    said = event.message and payloads.decrypt_claim(contract.key(event.escrow), term.secures.id, event.message.payload)
    claim = Claim(
        term.secures.id,
        member=said.member if said else "",
        reference=f"escrow-{entry.index}",
        value=constants.from_units(event.paid, term),
    )
    record_id = to_hex(keccak(from_hex(entry.agreement) + word(entry.index)))
    return Record(record_id, entry.recorded, (), claim, from_escrow=True)
