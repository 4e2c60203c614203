"""An agreement made straight from gates, for tests and benchmarks of the chain alone."""

import itertools

import pytest

from aiascg.chain import Refused, Submission
from aiascg.model import typed_data
from aiascg.model.evm import address_of, keccak, to_hex
from aiascg.model.gates import NATIVE, EscrowTerms, Gate, Gates, Release, Version
from tests.support.nodes import KEYS

SELLER, BUYER, ARBITER, ORACLE, INSPECTOR, RELAYER, STRANGER, SPARE = KEYS
CID = "bafkreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku"
DAY = 86_400
PRICE = 1_000_000
_serials = itertools.count()


def salt(*seed):
    return to_hex(keccak(repr(seed).encode())[:16])


class Deal:
    """A sale with a gate for the seller, one for the inspector, which releases the price, and one for two of three."""

    def __init__(self, registry, *, token=NATIVE, seller=None, gate_count=3, serial=None):
        self.registry, self.domain = registry, registry.domain
        self.serial = next(_serials) if serial is None else serial
        self.start = int(registry.now().timestamp())
        self.seller, self.buyer = seller or address_of(SELLER), address_of(BUYER)
        self.parties = (self.seller, self.buyer)
        self.shipped = self.gate(1, self.seller)
        self.passed = self.gate(2, address_of(INSPECTOR))
        self.weighed = self.gate(3, *map(address_of, (ORACLE, INSPECTOR, ARBITER)), threshold=2)
        people = (self.buyer, self.seller, address_of(ARBITER))
        dates = (self.start + 30 * DAY, self.start + 60 * DAY)
        self.escrow = EscrowTerms(1, salt(self.serial), token, *people, PRICE, *dates, address_of(ORACLE))
        self.release = Release(self.passed, self.escrow, PRICE)
        others = [self.gate(number, self.buyer) for number in range(4, gate_count + 1)]
        self.seal(Gates((self.shipped, self.passed, self.weighed, *others), (self.escrow,), (self.release,)))

    def gate(self, number, *attesters, threshold=1):
        return Gate(number, salt(self.serial, number), attesters, threshold)

    def seal(self, gates):
        self.gates, self.tree = gates, gates.tree()
        self.version = Version(to_hex(keccak(f"contract {self.serial}".encode())), self.parties, self.tree.root)
        self.id = self.version.hash()
        self.message = typed_data.Agreement(self.id, self.version.contract_hash, self.tree.root, CID)

    def sign(self, message, *keys):
        deadline = self.start + 365 * DAY if message.EXPIRES else 0
        return tuple(typed_data.sign(self.domain, message, key, deadline) for key in keys)

    def publish(self):
        return self.registry.publish(self.version, CID, self.sign(self.message, SELLER, BUYER))

    def prove(self, item):
        return self.tree.prove(self.id, self.version, item)

    def evidence(self, gate, payload, *keys):
        message = typed_data.Evidence(self.id, to_hex(gate.leaf()), payload)
        return Submission(self.prove(gate), payload, self.sign(message, *keys))

    def deposit(self, amount=PRICE, before=None):
        return self.registry.deposit(self.prove(self.escrow), amount, BUYER, before)

    def payout(self, paid=0, refunded=0, kind=typed_data.Payout, payee=None):
        terms = self.escrow
        return kind(self.id, terms.number, terms.token, payee or terms.payee, paid, terms.payer, refunded, b"memo")

    def pay(self, key, paid=0, refunded=0):
        payout = self.payout(paid, refunded)
        return self.registry.pay(self.prove(self.escrow), payout, *self.sign(payout, key))

    def amendment(self, gates, keys, parties=None):
        """The arguments of `Registry.amend`."""
        contract_hash = to_hex(keccak(self.version.contract_hash.encode()))
        new = Version(contract_hash, parties or self.version.parties, gates.tree().root)
        paid = self.registry.totals_paid(self.id)
        message = typed_data.Amendment(self.id, self.version.contract_hash, new.hash(), contract_hash, CID, paid)
        return self.id, self.version, new, gates, CID, self.sign(message, *keys)

    def amend(self, gates, keys=(SELLER, BUYER), parties=None):
        arguments = self.amendment(gates, keys, parties)
        receipt = self.registry.amend(*arguments)
        self.version, self.gates, self.tree = arguments[2], gates, gates.tree()
        return receipt

    def account(self):
        return self.registry.account(self.id, self.escrow)

    def events(self):
        return [entry.event for entry in self.registry.history(self.id).entries]


def published(registry, **options):
    deal = Deal(registry, **options)
    deal.publish()
    return deal


def refused(*codes):
    return pytest.raises(Refused, check=lambda error: error.code in codes)
