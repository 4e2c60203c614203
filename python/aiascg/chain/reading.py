"""What can be asked of the registry. On the embedded chain, only questions to other contracts load the EVM."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from aiascg.chain import abi, scanning
from aiascg.chain.artifacts import known_code_hashes
from aiascg.chain.node import Block, Node, RevertedError
from aiascg.chain.refusals import refusal
from aiascg.chain.scanning import Cursor, Scan
from aiascg.model import history, typed_data
from aiascg.model.errors import InputError
from aiascg.model.evm import Address, Hex, address_word, keccak, to_hex
from aiascg.model.gates import NATIVE, EscrowTerms, L, Proven, Tree
from aiascg.model.history import Account, Entry, Event, Head
from aiascg.model.typed_data import Domain, Message, Signature

if TYPE_CHECKING:
    from web3.contract import Contract


@dataclass(frozen=True, slots=True)
class History:
    """All of an agreement's entries as of `block`. Those up to `final_block` can no longer be undone."""

    entries: tuple[Entry, ...]
    head: Head
    block: int
    block_hash: Hex
    final_block: int


class Reader:
    def __init__(self, node: Node) -> None:
        self.node = node

    @property
    def address(self) -> Address:
        return self.node.registry

    @property
    def domain(self) -> Domain:
        return Domain(self.node.chain_id, self.address)

    def web3_contract(self) -> "Contract":
        """web3 takes over a second to import, so nothing else here uses it."""
        from aiascg.chain import bridge

        return bridge.contract(self.node)

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.node.now(), UTC)

    def block(self, number: int | None = None) -> Block | None:
        return self.node.block(number)

    def final_block(self) -> int:
        return self.node.final_block(scanning.required_block(self.node))

    def head(self, agreement: Hex, block: int | None = None) -> Head:
        return self.node.head(agreement.lower(), block)

    def history(self, agreement: Hex, known: Sequence[Entry] = (), final: bool = False) -> History:
        """Never partial: the entries are checked against the registry's head.

        `known` are the entries of an earlier answer, which are not fetched again if they still stand.
        """
        agreement = agreement.lower()
        for _ in range(scanning.ATTEMPTS):
            block = scanning.required_block(self.node)
            final_block = self.node.final_block(block)
            if final:
                block = scanning.required_block(self.node, final_block)
            head = self.node.head(agreement, block.number)
            entries = self._entries(agreement, tuple(known[: head.count]), head.count, block.number)
            if history.head_of(entries) == head:
                return History(entries, head, block.number, block.hash, final_block)
            known = ()
        raise scanning.inconsistent()

    def _entries(self, agreement: Hex, known: tuple[Entry, ...], count: int, last: int) -> tuple[Entry, ...]:
        """Reads backwards, so that a young agreement costs little on an old chain."""
        if known and ((place := self.node.block(known[-1].block)) is None or place.hash != known[-1].block_hash):
            known = ()
        found: list[Entry] = []
        if len(known) < count:
            first = known[-1].block if known else self.node.first_block()
            for _, entries in scanning.ranges(self.node, first, last, {agreement}, backwards=True):
                found[:0] = (entry for entry in entries if entry.index >= len(known))
                if found and found[0].index == len(known):
                    break
        return (*known, *found)

    def scan(self, cursor: Cursor | None = None, agreements: Iterable[Hex] | None = None, limit: int = 10_000) -> Scan:
        """The entries since `cursor`, of these agreements or of all. It ends with the block that reaches `limit`."""
        wanted = None if agreements is None else {agreement.lower() for agreement in agreements}
        return scanning.scan(self.node, cursor, wanted, limit)

    def recorded(self, record_ids: Iterable[Hex]) -> dict[Hex, int]:
        """When each was recorded, for those that are on the chain, final or not."""
        return self.node.recorded(list(record_ids))

    def account(self, agreement: Hex, escrow: EscrowTerms) -> Account:
        return self.node.account(agreement.lower(), escrow)

    def credit(self, owner: Address, token: Address = NATIVE) -> int:
        return self.node.credit(owner, token)

    def totals_paid(self, agreement: Hex) -> Hex:
        return history.totals_paid(self._changes(agreement))

    def reprove(self, proven: Proven[L]) -> Proven[L]:
        """The proof of the same leaf in the agreement's current version."""
        amendments = [event for event in self._changes(proven.agreement) if isinstance(event, history.Amended)]
        if not amendments:
            return proven
        tree = Tree(amendments[-1].leaves)
        if proven.item not in tree:
            raise refusal("NotInAgreement", proven.agreement[:10] + "…")
        return tree.prove(proven.agreement, amendments[-1].version, proven.item)

    def _changes(self, agreement: Hex) -> list[Event]:
        return [entry.event for entry in self.history(agreement).entries if entry.kind != history.ATTESTED]

    def balance(self, owner: Address, token: Address = NATIVE) -> int:
        if token == NATIVE:
            return self.node.balance(owner)
        return self._ask_token(token, "balanceOf(address)", address_word(owner))

    def token_decimals(self, token: Address) -> int:
        return 18 if token == NATIVE else self._ask_token(token, "decimals()")

    def _ask_token(self, token: Address, signature: str, *words: bytes) -> int:
        try:
            return abi.numbers(self.node.call(token, abi.words_call(signature, *words)))[0]
        except (RevertedError, IndexError):
            raise refusal("NotAToken", token) from None

    def code_hash(self, address: Address | None = None) -> Hex:
        return to_hex(keccak(self.node.code(address or self.address)))

    def check_code(self) -> None:
        """Raises InputError unless this is the registry's own code, created by its own constructor."""
        if self.code_hash() not in known_code_hashes():
            raise InputError(
                "not-a-registry",
                f"On chain {self.node.chain_id}, {self.address} is not a registry that this version of aiascg knows. "
                "Check the rpc and registry settings.",
                f"在链 {self.node.chain_id} 上，{self.address} 不是本版本 aiascg 已知的登记合约。"
                "请检查 rpc 和 registry 设置。",
            )
        self.node.check_creation()

    def accepts(self, message: Message, signature: Signature, block: int | None = None) -> bool:
        """Whether the signature is its signer's, whatever its deadline.

        A contract wallet is asked as of `block`, which for an old block takes an archive node. Its owners may have
        changed within that block, so its answer at either end counts.
        """
        if typed_data.signed_by_key(self.domain, message, signature):
            return True
        digest = typed_data.digest(self.domain, message, signature.signer, signature.deadline)
        question = abi.encode("isValidSignature", ["bytes32", "bytes"], [digest, signature.data])
        for number in [None] if block is None else [block, max(0, block - 1)]:
            try:
                if self.node.call(signature.signer, question, number)[:32] == question[:4].ljust(32, b"\0"):
                    return True
            except RevertedError:
                continue
        return False
