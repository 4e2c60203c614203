"""py-evm over a table of SQLite. It is slow to import, so only what runs code imports this."""

import sqlite3
from dataclasses import dataclass

import aiascg.chain.loading  # noqa: F401

# isort: split

from eth.abc import StateAPI
from eth.constants import BLANK_ROOT_HASH, ZERO_ADDRESS
from eth.db.atomic import AtomicDB
from eth.db.backends.base import BaseDB
from eth.exceptions import Revert
from eth.vm.execution_context import ExecutionContext
from eth.vm.forks.shanghai import ShanghaiVM
from eth.vm.spoof import SpoofTransaction
from eth_typing import Address, BlockNumber, Hash32

from aiascg.chain.node import MAX_GAS, Call, RevertedError
from aiascg.model.evm import from_hex


class _Trie(BaseDB):
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def __getitem__(self, key: bytes) -> bytes:
        row = self._db.execute("SELECT value FROM trie WHERE key = ?", (key,)).fetchone()
        if row is None:
            raise KeyError(key)
        return bytes(row[0])

    def __setitem__(self, key: bytes, value: bytes) -> None:
        self._db.execute("INSERT OR REPLACE INTO trie VALUES (?, ?)", (key, value))

    def __delitem__(self, key: bytes) -> None:
        """Old nodes stay, so that a contract wallet can be asked as of any block."""

    def _exists(self, key: bytes) -> bool:
        return self._db.execute("SELECT 1 FROM trie WHERE key = ?", (key,)).fetchone() is not None


@dataclass(frozen=True, slots=True)
class Outcome:
    output: bytes
    gas_used: int
    logs: tuple[tuple[bytes, tuple[int, ...], bytes], ...]
    created: bytes | None


class Machine:
    """The state under `root`, as one block sees it. Nothing is written before `persist`.

    It drives py-evm's state and not its chain, which would add a second to the clock for every block.
    """

    def __init__(self, db: sqlite3.Connection, root: bytes | None, chain_id: int, number: int, time: int) -> None:
        hashes = db.execute("SELECT hash FROM blocks WHERE number < ? ORDER BY number DESC LIMIT 256", (number,))
        context = ExecutionContext(
            coinbase=ZERO_ADDRESS,
            timestamp=time,
            block_number=BlockNumber(number),
            difficulty=0,
            mix_hash=Hash32(bytes(32)),
            gas_limit=MAX_GAS,
            prev_hashes=[Hash32(from_hex(text)) for (text,) in hashes],
            chain_id=chain_id,
            base_fee_per_gas=0,
        )
        state_root = Hash32(root or BLANK_ROOT_HASH)
        self._state: StateAPI = ShanghaiVM.get_state_class()(AtomicDB(_Trie(db)), context, state_root)

    def install(self, address: bytes, code: bytes) -> None:
        self._state.set_code(Address(address), code)
        self._state.set_nonce(Address(address), 1)

    def code(self, address: bytes) -> bytes:
        return self._state.get_code(Address(address))

    def balance(self, address: bytes) -> int:
        return self._state.get_balance(Address(address))

    def mint(self, address: bytes, amount: int) -> None:
        self._state.delta_balance(Address(address), amount)

    def run(self, sender: bytes, call: Call) -> Outcome:
        """Gas is counted as on any chain, and costs nothing."""
        unsigned = ShanghaiVM.create_unsigned_transaction(
            nonce=self._state.get_nonce(Address(sender)),
            gas_price=0,
            gas=call.gas,
            to=Address(from_hex(call.to) if call.to else b""),
            value=call.value,
            data=call.data,
        )
        if unsigned.intrinsic_gas > call.gas:
            raise RevertedError(b"")
        self._state.lock_changes()
        result = self._state.apply_transaction(SpoofTransaction(unsigned, from_=sender))  # type: ignore[arg-type]
        if result.is_error:
            raise RevertedError(result.output if isinstance(result.error, Revert) else b"")
        spent = call.gas - result.get_gas_remaining()
        gas_used = spent - min(result.get_gas_refund(), spent // 5)
        return Outcome(
            result.output, gas_used, result.get_log_entries(), None if call.to else result.msg.storage_address
        )

    def persist(self) -> bytes:
        self._state.persist()
        return self._state.state_root
