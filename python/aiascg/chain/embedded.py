"""A chain in one SQLite file, with a block for each transaction.

A block, its state and the index of its entries are one SQLite transaction. So a crash loses nothing that was
acknowledged, several processes can share the file, and reading needs no EVM.
"""

import secrets
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aiascg.chain.artifacts import artifact
from aiascg.chain.node import RECORDED, Block, Call, Receipt, RevertedError, entry_from_log
from aiascg.model import history
from aiascg.model.errors import ConflictError, InputError, ServiceError
from aiascg.model.evm import Address, Hex, address_of, checksummed, from_hex, keccak, to_hex, word
from aiascg.model.gates import EscrowTerms
from aiascg.model.history import Account, Entry, Head
from aiascg.model.typed_data import EMBEDDED_REGISTRY

if TYPE_CHECKING:
    from aiascg.chain.machine import Machine, Outcome

FORMAT = 1
_RELAYER = keccak(b"aiascg embedded relayer")[12:]
_WITHDRAWN = keccak(b"Withdrawn(address,address,address,uint256)")
_SCHEMA = (
    "CREATE TABLE chain (id INTEGER NOT NULL, registry_code BLOB NOT NULL)",
    "CREATE TABLE trie (key BLOB PRIMARY KEY, value BLOB NOT NULL)",
    """CREATE TABLE blocks (number INTEGER PRIMARY KEY, hash TEXT NOT NULL, time INTEGER NOT NULL, root BLOB,
        sender BLOB, recipient TEXT, value TEXT, data BLOB)""",
    """CREATE TABLE entries (agreement TEXT, position INTEGER, kind INTEGER, time INTEGER, body BLOB, block INTEGER,
        block_hash TEXT, transaction_hash TEXT, head TEXT, record TEXT UNIQUE, UNIQUE (agreement, position))""",
    "CREATE INDEX entries_by_block ON entries (block)",
    "CREATE TABLE credits (owner BLOB, token BLOB, amount TEXT, PRIMARY KEY (owner, token))",
    f"PRAGMA user_version = {FORMAT}",
)
_ENTRIES = "SELECT agreement, position, kind, time, body, block, block_hash, transaction_hash FROM entries"
_MOST_ENTRIES = 20_000


class EmbeddedNode:
    registry = EMBEDDED_REGISTRY
    window = 1

    def __init__(self, path: Path, chain_id: int | None, clock: Callable[[], datetime] | None) -> None:
        self._path = path
        self._clock = clock or (lambda: datetime.now(UTC))
        self._lock = threading.RLock()
        if chain_id is not None and not 0 < chain_id < 2**63:
            raise InputError("bad-chain-id", f"{chain_id} cannot be a chain's id.", f"{chain_id} 不能用作链的编号。")
        with self._guarded():
            self._db = sqlite3.connect(path, timeout=120, isolation_level=None, check_same_thread=False)
        try:
            self.chain_id = self._open(chain_id)
        except BaseException:
            self.close()
            raise

    def _open(self, wanted: int | None) -> int:
        if not self._rows("SELECT 1 FROM sqlite_master LIMIT 1"):
            with self._writing():
                if not self._rows("SELECT 1 FROM sqlite_master LIMIT 1"):
                    # Far above the public chains' ids, and below the largest that wallets take.
                    self._create(wanted or 2**50 + secrets.randbits(50))
        if self._rows("PRAGMA user_version") != [(FORMAT,)]:
            raise InputError(
                "chain-format",
                f"{self._path} is not a chain that this version can open. Check the path, or upgrade aiascg.",
                f"{self._path} 不是本版本能打开的链。请检查路径，或升级 aiascg。",
            )
        found: int = self._rows("SELECT id FROM chain")[0][0]
        if wanted not in (None, found):
            raise ConflictError(
                "wrong-chain",
                f"{self._path} holds chain {found}, not chain {wanted}. Use the chain that the contract names.",
                f"{self._path} 保存的是链 {found}，而不是链 {wanted}。请使用合同指定的链。",
            )
        return found

    def _create(self, chain_id: int) -> None:
        for statement in _SCHEMA:
            self._db.execute(statement)
        self._db.execute("INSERT INTO chain VALUES (?, ?)", (chain_id, artifact().runtime))
        self._db.execute("INSERT INTO blocks (number, hash, time) VALUES (0, ?, 0)", (to_hex(keccak(word(chain_id))),))

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def now(self) -> int:
        """The clock's time, except that the chain never goes back."""
        return max(int(self._clock().timestamp()), self._latest().time)

    def block(self, number: int | None = None) -> Block | None:
        if number is None:
            return self._latest()
        rows = self._rows("SELECT number, hash, time FROM blocks WHERE number = ?", number)
        return Block(*rows[0]) if rows else None

    def final_block(self, latest: Block) -> int:
        return latest.number

    def first_block(self) -> int:
        return 0

    def check_creation(self) -> None:
        """The registry is part of the first block, with empty storage."""

    def head(self, agreement: Hex, block: int | None) -> Head:
        query = "SELECT head, position + 1 FROM entries WHERE agreement = ?1 AND (?2 IS NULL OR block <= ?2)"
        rows = self._rows(f"{query} ORDER BY position DESC LIMIT 1", agreement, block)
        return Head(*rows[0]) if rows else Head()

    def entries(self, first: int, last: int, agreements: Collection[Hex] | None) -> list[Entry] | None:
        if agreements is not None and len(agreements) == 1:
            query = f"{_ENTRIES} WHERE agreement = ? AND +block BETWEEN ? AND ? ORDER BY position"
            return [Entry(*row) for row in self._rows(query, *agreements, first, last)]
        query = f"{_ENTRIES} WHERE block BETWEEN ? AND ? ORDER BY block, rowid LIMIT {_MOST_ENTRIES}"
        rows = self._rows(query, first, last)
        if len(rows) == _MOST_ENTRIES:
            return None
        return [Entry(*row) for row in rows if agreements is None or row[0] in agreements]

    def recorded(self, records: Sequence[Hex]) -> dict[Hex, int]:
        query = "SELECT record, time FROM entries WHERE record = ?"
        return dict(row for record in records for row in self._rows(query, record))

    def account(self, agreement: Hex, escrow: EscrowTerms) -> Account:
        query = f"{_ENTRIES} WHERE agreement = ? AND kind != {history.ATTESTED} ORDER BY position"
        return history.account_after((Entry(*row).event for row in self._rows(query, agreement)), escrow)

    def credit(self, owner: Address, token: Address) -> int:
        rows = self._rows("SELECT amount FROM credits WHERE owner = ? AND token = ?", from_hex(owner), from_hex(token))
        return int(rows[0][0]) if rows else 0

    def balance(self, owner: Address) -> int:
        with self._guarded():
            return self._machine(self._latest(), self.now()).balance(from_hex(owner))

    def code(self, address: Address) -> bytes:
        if address.lower() == self.registry.lower():
            return bytes(self._rows("SELECT registry_code FROM chain")[0][0])
        with self._guarded():
            return self._machine(self._latest(), self.now()).code(from_hex(address))

    def call(self, to: Address, data: bytes, block: int | None = None) -> bytes:
        with self._guarded():
            base = self.block(block) or self._latest()
            machine = self._machine(base, self.now() if block is None else base.time)
            return machine.run(from_hex(self.registry), Call(to, data)).output

    def prepare(self, call: Call, key: bytes | None = None) -> Call:
        """A failure here costs nothing and leaves no block, so there is no need to rehearse."""
        return call

    def send(self, calls: Sequence[Call], key: bytes | None = None) -> list[Receipt | RevertedError]:
        sender = from_hex(address_of(key)) if key else _RELAYER
        results: list[Receipt | RevertedError] = []
        for call in calls:
            try:
                results.append(self.mine(sender, call))
            except RevertedError as error:
                results.append(error)
        return results

    def mine(self, sender: bytes, call: Call) -> Receipt:
        """Nothing is signed: whoever can write the file controls the chain anyway."""
        import aiascg.chain.machine  # noqa: F401 (before the lock, which other processes may be waiting for)

        with self._writing():
            parent, time = self._latest(), self.now()
            machine = self._machine(parent, time)
            # This chain's coins have no value, so whoever lacks them is given them.
            machine.mint(sender, max(0, call.value - machine.balance(sender)))
            outcome, root = machine.run(sender, call), machine.persist()
            transaction = keccak(
                from_hex(parent.hash) + sender + from_hex(call.to or "") + word(call.value) + call.data
            )
            block = Block(parent.number + 1, to_hex(keccak(transaction + word(time) + root)), time)
            row = (block.number, block.hash, time, root, sender, call.to, str(call.value), call.data)
            self._db.execute("INSERT INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            entries = tuple(self._index(outcome, block, to_hex(transaction)))
        created = checksummed(outcome.created) if outcome.created else None
        return Receipt(to_hex(transaction), block.number, outcome.gas_used, entries, created)

    def _index(self, outcome: "Outcome", block: Block, transaction: Hex) -> Iterator[Entry]:
        for address, numbers, data in outcome.logs:
            if address != from_hex(self.registry):
                continue
            name, *topics = map(word, numbers)
            if name == _WITHDRAWN:
                self._db.execute("DELETE FROM credits WHERE owner = ? AND token = ?", [topic[12:] for topic in topics])
            elif name == RECORDED:
                entry = entry_from_log(to_hex(topics[0]), data, block.number, block.hash, transaction)
                self._store(entry)
                yield entry

    def _store(self, entry: Entry) -> None:
        event = entry.event
        head = history.extend(self.head(entry.agreement, None), entry)
        record = event.message.record_id() if isinstance(event, history.Attested) else None
        fields = (getattr(entry, name) for name in entry.__struct_fields__)
        self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*fields, head.hash, record))
        if isinstance(event, history.PaidOut):
            for owner, amount in ((event.payee, event.paid), (event.payer, event.refunded)):
                row = (from_hex(owner), from_hex(event.token), str(self.credit(owner, event.token) + amount))
                self._db.execute("INSERT OR REPLACE INTO credits VALUES (?, ?, ?)", row)

    def _machine(self, parent: Block, time: int) -> "Machine":
        from aiascg.chain.machine import Machine

        root = self._rows("SELECT root FROM blocks WHERE number = ?", parent.number)[0][0]
        machine = Machine(self._db, root, self.chain_id, parent.number + 1, time)
        if root is None:
            machine.install(from_hex(self.registry), self.code(self.registry))
        return machine

    def _latest(self) -> Block:
        return Block(*self._rows("SELECT number, hash, time FROM blocks ORDER BY number DESC LIMIT 1")[0])

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._guarded():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._guarded(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.OperationalError as error:
            raise ServiceError(
                "chain-unavailable",
                f"The embedded chain in {self._path} cannot be used ({error}). Check the disk, and try again.",
                f"无法使用 {self._path} 中的内置链（{error}）。请检查磁盘后重试。",
            ) from None
        except sqlite3.DatabaseError as error:
            raise InputError(
                "damaged",
                f"The embedded chain in {self._path} is damaged ({error}). Restore it from a backup.",
                f"{self._path} 中的内置链已损坏（{error}）。请从备份恢复。",
            ) from None
