"""Transfers of an ERC-20 token to given addresses, on any EVM chain. Only final blocks are read."""

import os
from datetime import UTC, datetime
from decimal import Decimal
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from aiascg.chain import Policy
from aiascg.chain.reading import Reader
from aiascg.chain.remote import RemoteNode
from aiascg.chain.rpc import NodeError, UnreachableError
from aiascg.chain.scanning import required_block
from aiascg.model.addresses import parse_address
from aiascg.model.errors import InputError
from aiascg.model.evm import address_word, checksummed, from_hex, keccak, to_hex
from aiascg.oracle.config import Token, bad_config
from aiascg.oracle.fetching import checked_url
from aiascg.oracle.matching import Line
from aiascg.oracle.memory import Item, Memory
from aiascg.oracle.notices import key_of
from aiascg.oracle.secrets import VARIABLE

_TRANSFER = to_hex(keccak(b"Transfer(address,address,uint256)"))
_RANGES_PER_SWEEP = 100


def _address(given: str, key: str) -> str:
    try:
        return parse_address(VARIABLE.sub(lambda match: os.environ.get(match[1], ""), given))
    except InputError as error:
        raise bad_config(key, f"is {given}: {error.message.en}", f"为 {given}：{error.message.zh}") from None


class Transfers:
    def __init__(self, table: Token, key: str, memory: Memory) -> None:
        to = tuple(_address(payee, f"{key}.to") for payee in table.to)
        table = replace(table, token=_address(table.token, f"{key}.token"), to=to)
        self.table, self.memory = table, memory
        policy = Policy(confirmations=table.confirmations, timeout=10, retries=1)
        self.node = RemoteNode(checked_url(table.rpc, f"{key}.rpc"), table.token, None, None, policy)
        self._cursor = "transfers-" + key_of(table.label, table.token, table.to, table.from_block)
        self._payees = [to_hex(address_word(payee)) for payee in table.to]
        self._width = 10_000

    def close(self) -> None:
        self.node.close()

    @cached_property
    def _decimals(self) -> int:
        return Reader(self.node).token_decimals(self.table.token)

    def collect(self) -> None:
        memory, node = self.memory, self.node
        with memory.read() as db:
            first = int(memory.mark(db, self._cursor)[1] or self.table.from_block)
        final, _ = node.final_block(required_block(node)), self._decimals
        for _ in range(_RANGES_PER_SWEEP):
            if first > final:
                return
            last = min(final, first + self._width - 1)
            if (logs := self._logs(first, last)) is None:
                self._width = max(1, (last - first + 1) // 4)
                continue
            lines = [line for log in logs if (line := self._line(log))]
            with memory.write() as db:
                memory.add(db, (Item("line", key_of(line.reference), line) for line in lines))
                memory.move_mark(db, self._cursor, None, b"%d" % (last + 1))
            first, self._width = last + 1, min(100_000, self._width + self._width // 4 + 1)

    def _logs(self, first: int, last: int) -> list[dict[str, Any]] | None:
        """None if the range is too wide for the node."""
        query = {"address": self.table.token, "fromBlock": hex(first), "toBlock": hex(last)}
        try:
            logs = self.node.rpc("eth_getLogs", query | {"topics": [_TRANSFER, None, self._payees]})
        except (NodeError, UnreachableError) as error:
            if first < last and (isinstance(error, NodeError) or error.reason in ("HTTP 400", "HTTP 413")):
                return None
            raise
        return None if logs and len(logs) % 1000 == 0 and first < last else list(logs)

    def _line(self, log: dict[str, Any]) -> Line | None:
        if log.get("removed") or len(log["topics"]) != 3 or not (units := int(log["data"], 16)):
            return None
        payer, payee = (checksummed(from_hex(topic)[12:]) for topic in log["topics"][1:])
        at = datetime.fromtimestamp(required_block(self.node, int(log["blockNumber"], 16)).time, UTC)
        digits = f"{Decimal(f'{units}e-{self._decimals}'):f}"
        amount = Decimal(digits.rstrip("0").rstrip(".") if "." in digits else digits)
        reference = f"{log['transactionHash']}:{int(log['logIndex'], 16)}"
        return Line(at.isoformat(), amount, self.table.currency, "", reference, payer, payee, source=self.table.label)
