"""What a node's JSON means."""

import re
from typing import Any

from aiascg.chain.node import RECORDED, Block, Call, Receipt, RevertedError, entry_from_log
from aiascg.chain.rpc import NodeError, Rpc
from aiascg.model.evm import Address, checksummed, from_hex, to_hex
from aiascg.model.history import Entry

TOPIC = to_hex(RECORDED)
_EVM_FAILURE = re.compile("revert|out ?of ?gas|gas required exceeds|invalid opcode|evm error|vm exception", re.I)
_HEX = re.compile("0x(?:[0-9a-fA-F]{2})*")


def tag(block: int | None) -> str:
    return "latest" if block is None else hex(block)


def block(found: dict[str, Any]) -> Block:
    return Block(int(found["number"], 16), found["hash"], int(found["timestamp"], 16))


def entry(log: dict[str, Any]) -> Entry:
    place = (int(log["blockNumber"], 16), log["blockHash"], log["transactionHash"])
    return entry_from_log(log["topics"][1], from_hex(log["data"]), *place)


def receipt(found: dict[str, Any], registry: Address) -> Receipt:
    logs = (log for log in found["logs"] if log["address"].lower() == registry.lower() and log["topics"][0] == TOPIC)
    created = checksummed(from_hex(found["contractAddress"])) if found.get("contractAddress") else None
    block_number, gas_used = int(found["blockNumber"], 16), int(found["gasUsed"], 16)
    return Receipt(found["transactionHash"], block_number, gas_used, tuple(map(entry, logs)), created)


def request(call: Call, sender: Address) -> dict[str, str]:
    fields = {"from": sender, "data": to_hex(call.data), "value": hex(call.value), "gas": hex(call.gas)}
    return fields | ({"to": call.to} if call.to else {})


def rehearse(rpc: Rpc, method: str, *params: Any) -> str:
    """Runs code on the node, and tells the code's failure from the node's."""
    try:
        return str(rpc(method, *params))
    except NodeError as error:
        # Most nodes give the revert's bytes as the error's data; Ganache and Hardhat nest them.
        data = error.data.get("result", error.data.get("data")) if isinstance(error.data, dict) else error.data
        found = _HEX.search(data) if isinstance(data, str) else None
        if _EVM_FAILURE.search(f"{error.reason} {data}"):
            raise RevertedError(from_hex(found[0]) if found else b"") from None
        raise
