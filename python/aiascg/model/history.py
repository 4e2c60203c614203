"""An agreement's entries on the chain, and the twin of the registry's hash chain over them.

An entry's body is packed bytes (`contracts/src/Entries.sol`) that hold all that was signed, signatures included.
"""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Literal

from aiascg.model import typed_data
from aiascg.model.errors import InputError
from aiascg.model.evm import Address, Hex, checksummed, from_hex, keccak, to_hex, word
from aiascg.model.gates import EscrowTerms, Stored, Tree, Version
from aiascg.model.plain import Plain
from aiascg.model.typed_data import Signature

HEAD_SIZE = 27  # with the count and one flag it fills one storage slot
ATTESTED = 2  # the kind of most entries, which a reader of sums can skip undecoded


class Head(Stored, frozen=True):
    """An agreement that was never published has a count of 0."""

    hash: Hex = to_hex(bytes(HEAD_SIZE))
    count: int = 0


class Entry(Stored, frozen=True):
    """The hash chain covers the first five fields. The rest say where a node showed it."""

    agreement: Hex
    index: int
    kind: int
    time: int
    body: bytes
    block: int = 0
    block_hash: Hex = ""
    transaction: Hex = ""

    @property
    def recorded(self) -> datetime:
        return datetime.fromtimestamp(self.time, UTC)

    @property
    def event(self) -> "Event":
        """Decoded anew each time."""
        try:
            return _READERS[self.kind](_Body(self.agreement, self.body))
        except (KeyError, ValueError):
            raise InputError(
                "damaged-entry",
                f"Entry {self.index} is not one that the registry writes. Get a new copy.",
                f"第{self.index}条记录不是登记合约写入的格式。请重新获取。",
            ) from None


def extend(head: Head, entry: Entry) -> Head:
    where = from_hex(entry.agreement, 32) + word(entry.index) + word(entry.kind) + word(entry.time)
    digest = keccak(from_hex(head.hash).ljust(32, b"\0") + where + keccak(entry.body))
    return Head(to_hex(digest[:HEAD_SIZE]), head.count + 1)


def head_of(entries: Iterable[Entry]) -> Head:
    head = Head()
    for entry in entries:
        head = extend(head, entry)
    return head


class Published(Plain, frozen=True):
    version: Version
    message: typed_data.Agreement
    signatures: tuple[Signature, ...]


class Amended(Plain, frozen=True):
    """`leaves` let a third party prove its gate again without asking anyone."""

    version: Version
    leaves: tuple[bytes, ...]
    message: typed_data.Amendment
    signatures: tuple[Signature, ...]


class Attested(Plain, frozen=True):
    gate: int
    message: typed_data.Evidence
    signatures: tuple[Signature, ...]


class Deposited(Plain, frozen=True):
    escrow: int
    token: Address
    payer: Address
    amount: int


class PaidOut(Plain, frozen=True):
    """Sums credited from an escrow. A release names its `record`; a payout or a settlement has a signed `message`."""

    cause: Literal["release", "payout", "settlement", "long_stop"]
    escrow: int
    token: Address
    payee: Address
    paid: int
    payer: Address
    refunded: int
    record: Hex | None = None
    message: typed_data.Payout | None = None
    signatures: tuple[Signature, ...] = ()


class Postponed(Plain, frozen=True):
    message: typed_data.Postponement
    signatures: tuple[Signature, ...]


class HookCalled(Plain, frozen=True):
    hook: int
    target: Address


Event = Published | Amended | Attested | Deposited | PaidOut | Postponed | HookCalled


def totals_paid(events: Iterable[Event]) -> Hex:
    """What an amendment signs: a hash of each escrow's total paid, in the order of first deposit; zero if none."""
    totals: dict[tuple[int, Address], int] = {}
    for event in events:
        if isinstance(event, Deposited | PaidOut):
            account = (event.escrow, event.token)
            totals[account] = totals.get(account, 0) + (event.paid if isinstance(event, PaidOut) else 0)
    digest = bytes(32)
    for (number, token), paid in totals.items():
        if paid:
            digest = keccak(digest + word(number) + bytes(12) + from_hex(token) + word(paid))
    return to_hex(digest)


class Account(Plain, frozen=True):
    """An escrow's funds. `stop` is the long-stop date now in force."""

    balance: int
    paid: int
    refunded: int
    stop: int
    postponed: bool

    @property
    def deposited(self) -> int:
        return self.balance + self.paid + self.refunded

    @classmethod
    def of(cls, escrow: EscrowTerms, balance: int, paid: int, refunded: int, postponed_from: int) -> "Account":
        postponed = postponed_from == escrow.long_stop
        return cls(balance, paid, refunded, escrow.postponed_stop if postponed else escrow.long_stop, postponed)


def account_after(events: Iterable[Event], escrow: EscrowTerms) -> Account:
    deposited = paid = refunded = postponed_from = 0
    name = (escrow.number, escrow.token.lower())
    for event in events:
        if isinstance(event, Deposited) and (event.escrow, event.token.lower()) == name:
            deposited += event.amount
        elif isinstance(event, PaidOut) and (event.escrow, event.token.lower()) == name:
            paid, refunded = paid + event.paid, refunded + event.refunded
        elif isinstance(event, Postponed) and (event.message.escrow, event.message.token.lower()) == name:
            postponed_from = event.message.long_stop
    return Account.of(escrow, deposited - paid - refunded, paid, refunded, postponed_from)


class _Body:
    def __init__(self, agreement: Hex, data: bytes) -> None:
        self.agreement = agreement
        self._data = data
        self._at = 0

    def take(self, size: int) -> bytes:
        self._at += size
        if self._at > len(self._data):
            raise ValueError("the body ends early")
        return self._data[self._at - size : self._at]

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size))

    def hash(self) -> Hex:
        return to_hex(self.take(32))

    def address(self) -> Address:
        return checksummed(self.take(20))

    def sized(self) -> bytes:
        return self.take(self.number(4))

    def words(self) -> tuple[bytes, ...]:
        return tuple(self.take(32) for _ in range(self.number(4)))

    def signatures(self) -> tuple[Signature, ...]:
        """They run to the end of the body."""
        found = []
        while self._at < len(self._data):
            signer, deadline = self.address(), self.number(8)
            found.append(Signature(signer, self.sized(), deadline))
        return tuple(found)

    def movement(self) -> tuple[int, Address, Address, int, Address, int]:
        return self.number(4), self.address(), self.address(), self.number(32), self.address(), self.number(32)


def _published(body: _Body) -> Published:
    contract_hash, root, cid, signatures = body.hash(), body.hash(), body.sized().decode(), body.signatures()
    version = Version(contract_hash, tuple(signature.signer for signature in signatures), root)
    return Published(version, typed_data.Agreement(body.agreement, contract_hash, root, cid), signatures)


def _amended(body: _Body) -> Amended:
    previous, contract_hash, paid, cid = body.hash(), body.hash(), body.hash(), body.sized().decode()
    parties, leaves = tuple(checksummed(party[12:]) for party in body.words()), body.words()
    version = Version(contract_hash, parties, Tree(leaves).root)
    message = typed_data.Amendment(body.agreement, previous, version.hash(), contract_hash, cid, paid)
    return Amended(version, leaves, message, body.signatures())


def _attested(body: _Body) -> Attested:
    return Attested(body.number(4), typed_data.Evidence(body.agreement, body.hash(), body.sized()), body.signatures())


def _signed_payout(body: _Body, cause: Literal["payout", "settlement"]) -> PaidOut:
    escrow, token, payee, _, payer, _ = movement = body.movement()
    kind = typed_data.Payout if cause == "payout" else typed_data.Settlement
    message = kind(body.agreement, escrow, token, payee, body.number(32), payer, body.number(32), body.sized())
    return PaidOut(cause, *movement, message=message, signatures=body.signatures())


def _postponed(body: _Body) -> Postponed:
    message = typed_data.Postponement(body.agreement, body.number(4), body.address(), body.number(8), body.number(8))
    return Postponed(message, body.signatures())


_READERS: dict[int, Callable[[_Body], Event]] = {
    0: _published,
    1: _amended,
    ATTESTED: _attested,
    3: lambda body: Deposited(body.number(4), body.address(), body.address(), body.number(32)),
    4: lambda body: PaidOut("release", *body.movement(), record=body.hash()),
    5: lambda body: _signed_payout(body, "payout"),
    6: lambda body: _signed_payout(body, "settlement"),
    7: lambda body: PaidOut("long_stop", *body.movement()),
    8: _postponed,
    9: lambda body: HookCalled(body.number(4), body.address()),
}
