"""The model's values as the registry's calldata. The tuples follow `contracts/src/Types.sol`."""

import struct
from collections.abc import Iterable, Sequence
from typing import Any

from aiascg.chain.abi import registry_call
from aiascg.chain.refusals import refusal
from aiascg.model.evm import ZERO_ADDRESS, Address, Hex, ascending, from_hex, keccak, to_hex
from aiascg.model.gates import EscrowTerms, Gate, Gates, HookCall, Proven, Release, Stored, Version, Window
from aiascg.model.typed_data import Evidence, Payout, Signature

MAX_PAYLOAD = 32 * 1024
MAX_ATTESTERS = 255

Fields = tuple[Any, ...]


class Submission(Stored, frozen=True):
    """Evidence with its attesters' signatures, in any order."""

    gate: Proven[Gate]
    payload: bytes
    signatures: tuple[Signature, ...]

    @property
    def message(self) -> Evidence:
        return Evidence(self.gate.agreement, to_hex(self.gate.item.leaf()), self.payload)

    def record_id(self) -> Hex:
        return self.message.record_id()


def _addresses(addresses: tuple[Address, ...]) -> list[bytes]:
    return list(map(from_hex, ascending(addresses)))


def _version(version: Version) -> Fields:
    return from_hex(version.contract_hash), _addresses(version.parties), from_hex(version.gate_root)


def _proof(proven: Proven[Any]) -> Fields:
    return from_hex(proven.agreement), from_hex(proven.charter), list(map(from_hex, proven.path))


def _gate(gate: Gate) -> Fields:
    return gate.number, from_hex(gate.salt), gate.threshold, _addresses(gate.attesters)


def _escrow(terms: EscrowTerms) -> Fields:
    people = map(from_hex, (terms.token, terms.payer, terms.payee, terms.arbiter, terms.oracle))
    return terms.number, from_hex(terms.salt), *people, terms.cap, terms.long_stop, terms.postponed_stop


def _leaf(gate: Gate | None) -> bytes:
    return gate.leaf() if gate else bytes(32)


def _window(window: Window) -> Fields:
    return _leaf(window.after), window.not_before, window.not_after


def _payout(payout: Payout) -> Fields:
    return from_hex(payout.payee), payout.total_paid, from_hex(payout.payer), payout.total_refunded, payout.payload


def _approval(signature: Signature) -> Fields:
    return signature.deadline, signature.data


def _approvals(signers: Iterable[Address], signatures: Sequence[Signature]) -> list[Fields]:
    given = {signature.signer.lower(): signature for signature in signatures}
    approvals = []
    for signer in signers:
        if signer.lower() not in given:
            raise refusal("MissingSignature", signer)
        approvals.append(_approval(given[signer.lower()]))
    return approvals


def publish(version: Version, cid: str, signatures: Sequence[Signature]) -> bytes:
    return registry_call("publish", _version(version), cid, _approvals(ascending(version.parties), signatures))


def _submission(item: Submission) -> bytes:
    """Packed as `contracts/src/Submissions.sol` reads it."""
    gate, (agreement, charter, path) = item.gate.item, _proof(item.gate)
    attesters, given = _addresses(gate.attesters), {from_hex(one.signer): one for one in item.signatures}
    if len(item.payload) > MAX_PAYLOAD:
        raise refusal("TooLarge", len(item.payload), MAX_PAYLOAD)
    for signer, signature in given.items():
        if signer not in attesters:
            raise refusal("NotAnAttester", signature.signer, gate.number)
        if len(signature.data) >= 2**16:
            raise refusal("InvalidSignature", signature.signer)
    if max(len(attesters), gate.threshold) > MAX_ATTESTERS:
        raise refusal("MalformedSubmission")
    sizes = struct.pack(">IBBBI", gate.number, gate.threshold, len(attesters), len(path), len(item.payload))
    parts = [agreement, charter, from_hex(gate.salt, 16), sizes, *(bytes(12) + one for one in attesters), *path]
    parts.append(item.payload)
    for signer, signature in sorted(given.items()):
        parts += [struct.pack(">BH", attesters.index(signer), len(signature.data)), signature.data]
    return b"".join(parts)


def submit(items: Iterable[Submission]) -> bytes:
    return registry_call("submit", list(map(_submission, items)))


def amend(
    agreement: Hex, previous: Version, new: Version, gates: Gates, cid: str, paid: Hex, signatures: Sequence[Signature]
) -> bytes:
    signers = dict.fromkeys(ascending(previous.parties) + ascending(new.parties))
    version = (from_hex(new.contract_hash), _addresses(new.parties), gates.leaves(), list(map(_escrow, gates.escrows)))
    change = (from_hex(agreement), _version(previous), *version, cid, from_hex(paid))
    return registry_call("amend", change, _approvals(signers, signatures))


def deposit(escrow: Proven[EscrowTerms], amount: int, deposited_before: int) -> bytes:
    return registry_call("deposit", _proof(escrow), _escrow(escrow.item), amount, deposited_before)


def execute(action: Proven[Release | HookCall], payload: bytes, after_payload: bytes) -> bytes:
    item, grounds = action.item, (keccak(payload), keccak(after_payload))
    if isinstance(item, Release):
        terms = (_gate(item.gate), _escrow(item.escrow), item.total, _window(item.window))
        return registry_call("release", _proof(action), terms, grounds)
    number, token = (item.escrow.number, item.escrow.token) if item.escrow else (0, ZERO_ADDRESS)
    called = (item.number, from_hex(item.salt), from_hex(item.target), from_hex(item.code_hash))
    hook = (*called, _leaf(item.gate), number, from_hex(token), item.paid, _window(item.window))
    return registry_call("callHook", _proof(action), hook, grounds)


def pay(escrow: Proven[EscrowTerms], payout: Payout, signature: Signature) -> bytes:
    signed = (from_hex(signature.signer), _approval(signature))
    return registry_call("pay", _proof(escrow), _escrow(escrow.item), _payout(payout), *signed)


def settle(version: Version, escrow: Proven[EscrowTerms], payout: Payout, signatures: Sequence[Signature]) -> bytes:
    approvals = _approvals(ascending(version.parties), signatures)
    return registry_call("settle", _version(version), _proof(escrow), _escrow(escrow.item), _payout(payout), approvals)


def postpone(escrow: Proven[EscrowTerms], signature: Signature) -> bytes:
    return registry_call("postpone", _proof(escrow), _escrow(escrow.item), _approval(signature))


def refund(escrow: Proven[EscrowTerms]) -> bytes:
    return registry_call("refund", _proof(escrow), _escrow(escrow.item))


def withdraw(owner: Address, token: Address) -> bytes:
    return registry_call("withdraw", from_hex(owner), from_hex(token))
