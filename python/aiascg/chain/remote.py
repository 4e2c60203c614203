"""Any node that speaks Ethereum's JSON-RPC."""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aiascg.chain import abi, wire
from aiascg.chain.artifacts import artifact, known_code_hashes
from aiascg.chain.node import Block, Call, Policy, Receipt, RevertedError
from aiascg.chain.rpc import NodeError, Rpc, UnreachableError
from aiascg.model.errors import InputError, ServiceError
from aiascg.model.evm import Address, Hex, address_word, from_hex, keccak, to_hex, word
from aiascg.model.gates import EscrowTerms
from aiascg.model.history import HEAD_SIZE, Account, Entry, Head

if TYPE_CHECKING:
    from aiascg.chain.sending import Sender

_DEVELOPMENT = re.compile("anvil|ganache|hardhat", re.IGNORECASE)
_CONFIRMATIONS_WITHOUT_FINALITY = 64
_MOST_TOPICS = 100
_RECORDS_PER_CALL = 1000


class RemoteNode:
    window = 16  # what Geth's pool guarantees to one account

    def __init__(self, url: str, registry: Address, key: bytes | None, state_dir: Path | None, policy: Policy) -> None:
        self.rpc = Rpc(url, policy)
        self.registry = registry
        self._key, self._state_dir, self._policy = key, state_dir, policy

    def close(self) -> None:
        self.rpc.close()

    @cached_property
    def chain_id(self) -> int:
        return int(self.rpc("eth_chainId"), 16)

    @cached_property
    def _is_development(self) -> bool:
        """Such a node mines only when asked, so it has no finality to wait for and its latest block can be old."""
        try:
            return bool(_DEVELOPMENT.search(self.rpc("web3_clientVersion")))
        except NodeError:
            return False

    @cached_property
    def _checked_registry(self) -> Address:
        code = self.code(self.registry)
        if to_hex(keccak(code)) not in known_code_hashes():
            en, zh = (
                ("a contract that is not", "的合约不是") if code else ("no contract, so it is not", "没有合约，不是")
            )
            raise InputError(
                "not-a-registry",
                f"On chain {self.chain_id} at {self.rpc.host}, {self.registry} holds {en} the aiascg registry. "
                "Check the rpc and registry settings.",
                f"在 {self.rpc.host} 的链 {self.chain_id} 上，地址 {self.registry} {zh} aiascg 登记合约。"
                "请检查 rpc 和 registry 设置。",
            )
        return self.registry

    def now(self) -> int:
        return int(self._header("pending" if self._is_development else "latest")["timestamp"], 16)

    def block(self, number: int | None = None) -> Block | None:
        found = self.rpc("eth_getBlockByNumber", wire.tag(number), False)
        return wire.block(found) if found else None

    def final_block(self, latest: Block) -> int:
        depth = self._policy.confirmations
        if depth is None and not self._is_development:
            try:
                found = self.rpc("eth_getBlockByNumber", "finalized", False)
            except NodeError as error:
                # A passing fault must not make the last 64 blocks' predecessors look final.
                if not re.search("final|invalid|unknown|unsupported|hex", error.reason, re.IGNORECASE):
                    raise
                found = None
            if found:
                return min(wire.block(found).number, latest.number)
            depth = _CONFIRMATIONS_WITHOUT_FINALITY
        return max(0, latest.number - (depth or 0))

    def first_block(self) -> int:
        return self._first_block

    @cached_property
    def _first_block(self) -> int:
        number, time = abi.numbers(self._ask("deployment()"))
        found = self.block(number)
        if found and found.time == time:
            return number
        # On Arbitrum a contract sees Ethereum's block numbers, so only the time can be used.
        numbers = range(wire.block(self._header("latest")).number + 1)
        return bisect_left(numbers, time, key=lambda number: wire.block(self._header(hex(number))).time)

    def check_creation(self) -> None:
        """The same code with another constructor could start with forged credits in its storage."""
        from aiascg.chain.transactions import created_address

        number, time = self.first_block(), abi.numbers(self._ask("deployment()"))[1]
        while (found := self.rpc("eth_getBlockByNumber", hex(number), True)) and wire.block(found).time == time:
            for sent in found["transactions"]:
                genuine = not sent.get("to") and from_hex(sent["input"]) == artifact().creation
                if genuine and created_address(sent["from"], int(sent["nonce"], 16)) == from_hex(self.registry):
                    return
            number += 1
        raise InputError(
            "not-a-registry",
            f"The contract at {self.registry} has the registry's code, but was not created by the registry's own "
            "constructor, so its records and balances may be forged. Do not use it; deploy a new registry.",
            f"地址 {self.registry} 的合约虽有登记合约的代码，却不是由其自身的构造函数创建的，记录和余额可能系伪造。"
            "请勿使用，并部署新的登记合约。",
        )

    def head(self, agreement: Hex, block: int | None) -> Head:
        if block is not None and block < self.first_block():
            return Head()
        answer = self._ask("head(bytes32)", from_hex(agreement, 32), block=block)
        return Head(to_hex(answer[:HEAD_SIZE]), int.from_bytes(answer[32:]))

    def entries(self, first: int, last: int, agreements: Collection[Hex] | None) -> list[Entry] | None:
        named = [list(agreements)] if agreements and len(agreements) <= _MOST_TOPICS else []
        query = {
            "address": self.registry,
            "fromBlock": hex(first),
            "toBlock": hex(last),
            "topics": [wire.TOPIC, *named],
        }
        try:
            logs = self.rpc("eth_getLogs", query)
        except (NodeError, UnreachableError) as error:
            # Providers word their limits in many ways, so any refusal of a range is taken as one.
            too_wide = isinstance(error, NodeError) or error.reason in ("HTTP 400", "HTTP 413", "ReadTimeout")
            if first == last or not too_wide:
                raise
            return None
        if logs and len(logs) % 1000 == 0 and first < last:
            return None  # some providers cut an answer at a round number, and do not say so
        logs.sort(key=lambda log: [int(log[field], 16) for field in ("blockNumber", "transactionIndex", "logIndex")])
        found = (wire.entry(log) for log in logs if not log.get("removed"))
        return [entry for entry in found if agreements is None or entry.agreement in agreements]

    def recorded(self, records: Sequence[Hex]) -> dict[Hex, int]:
        times: list[int] = []
        for start in range(0, len(records), _RECORDS_PER_CALL):
            ids = [from_hex(record, 32) for record in records[start : start + _RECORDS_PER_CALL]]
            times += abi.numbers(self._ask("recordedAt(bytes32[])", word(32), word(len(ids)), *ids))[2:]
        return {record: time for record, time in zip(records, times, strict=True) if time}

    def account(self, agreement: Hex, escrow: EscrowTerms) -> Account:
        name = (from_hex(agreement, 32), word(escrow.number), address_word(escrow.token))
        return Account.of(escrow, *abi.numbers(self._ask("accountOf(bytes32,uint32,address)", *name)))

    def credit(self, owner: Address, token: Address) -> int:
        return int.from_bytes(self._ask("creditOf(address,address)", address_word(owner), address_word(token)))

    def balance(self, owner: Address) -> int:
        return int(self.rpc("eth_getBalance", owner, "latest"), 16)

    def code(self, address: Address) -> bytes:
        return from_hex(self.rpc("eth_getCode", address, "latest"))

    def call(self, to: Address, data: bytes, block: int | None = None) -> bytes:
        request = {"from": self.registry, "to": to, "data": to_hex(data)}
        return from_hex(wire.rehearse(self.rpc, "eth_call", request, wire.tag(block)))

    def prepare(self, call: Call, key: bytes | None = None) -> Call:
        if call.to == self.registry:
            _ = self._checked_registry  # a call to an empty address would succeed, and keep its coins
        try:
            return self._sender(key).prepare(call)
        except RevertedError:
            # An idle development node's latest block is old, and a date may have come since.
            if self._is_development:
                with suppress(RevertedError):
                    return self._sender(key).prepare(call, "pending")
            raise

    def send(self, calls: Sequence[Call], key: bytes | None = None) -> list[Receipt | RevertedError]:
        results = self._sender(key).send(calls)
        return [found if isinstance(found, RevertedError) else wire.receipt(found, self.registry) for found in results]

    def _sender(self, key: bytes | None) -> "Sender":
        from aiascg.chain.sending import Sender

        secret = key or self._key
        return Sender(self.rpc, self.chain_id, secret or self._unlocked_account, self._state_dir, self._policy)

    @cached_property
    def _unlocked_account(self) -> Address:
        try:
            accounts: list[Address] = self.rpc("eth_accounts")
        except NodeError:
            accounts = []
        if not accounts:
            raise InputError(
                "no-relayer",
                f"The node at {self.rpc.host} has no account to pay for gas. Name a funded key as the relayer.",
                f"节点 {self.rpc.host} 没有可支付燃料费的账户。请将一个有余额的密钥设为 relayer（中继方）。",
            )
        return accounts[0]

    def _ask(self, signature: str, *words: bytes, block: int | None = None) -> bytes:
        answer = self.call(self._checked_registry, abi.words_call(signature, *words), block)
        if not answer:
            raise NodeError(self.rpc.host, "it no longer has the registry")
        return answer

    def _header(self, name: str) -> dict[str, Any]:
        found: dict[str, Any] | None = self.rpc("eth_getBlockByNumber", name, False)
        if not found:
            raise ServiceError(
                "node-behind",
                f"The node at {self.rpc.host} does not have block {name}. Let it catch up, or use another node.",
                f"节点 {self.rpc.host} 没有区块 {name}。请等待其同步，或改用其他节点。",
            )
        return found
