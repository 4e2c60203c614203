"""Fees and signed transactions. eth_account would do the signing, at a second's import for every command."""

from typing import NamedTuple

import rlp  # type: ignore[import-untyped]

from aiascg.chain.node import Call
from aiascg.chain.rpc import NodeError, Rpc
from aiascg.model.evm import Address, from_hex, keccak, sign_digest


class Fees(NamedTuple):
    """Wei for each unit of gas. On a chain without EIP-1559 there is no tip, and `most` is the price."""

    most: int
    tip: int | None

    def replacing(self, earlier: "Fees | None", cap: int) -> "Fees":
        """Nodes take a replacement only if both fees rise by a tenth. If the cap forbids that, `earlier` stays."""
        if earlier is None:
            return self
        least_most, least_tip = (fee + fee // 8 + 1 for fee in (earlier.most, earlier.tip or 0))
        if least_most > cap:
            return earlier if earlier.most <= cap else self
        most = max(self.most, least_most)
        return Fees(most, None if self.tip is None else min(most, max(self.tip, least_tip)))

    def as_json(self) -> dict[str, str]:
        if self.tip is None:
            return {"gasPrice": hex(self.most)}
        return {"maxFeePerGas": hex(self.most), "maxPriorityFeePerGas": hex(self.tip)}


def market(rpc: Rpc, cap: int) -> tuple[int, Fees]:
    """The least that a block takes now, and what to offer: room for the base fee to double, within the cap."""
    base_fee = (rpc("eth_getBlockByNumber", "latest", False) or {}).get("baseFeePerGas")
    if base_fee is None:
        price = int(rpc("eth_gasPrice"), 16)
        return price, Fees(min(price, cap), None)
    base = int(base_fee, 16)
    try:
        tip = int(rpc("eth_maxPriorityFeePerGas"), 16)
    except NodeError:
        tip = max(0, int(rpc("eth_gasPrice"), 16) - base)
    most = min(2 * base + tip, cap)
    return base, Fees(most, min(tip, most))


def signed(call: Call, chain_id: int, nonce: int, fees: Fees, key: bytes) -> bytes:
    action = [call.gas, from_hex(call.to or ""), call.value, call.data]
    if fees.tip is None:
        prefix, fields, unsigned, offset = b"", [nonce, fees.most, *action], [chain_id, 0, 0], 35 + 2 * chain_id
    else:
        prefix, fields, unsigned, offset = b"\x02", [chain_id, nonce, fees.tip, fees.most, *action, []], [], 0
    signature = sign_digest(keccak(prefix + rlp.encode(fields + unsigned)), key)
    parts = [signature[64] - 27 + offset, int.from_bytes(signature[:32]), int.from_bytes(signature[32:64])]
    return prefix + bytes(rlp.encode(fields + parts))


def created_address(sender: Address, nonce: int) -> bytes:
    return keccak(rlp.encode([from_hex(sender), nonce]))[12:]
