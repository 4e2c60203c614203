"""Tokens, wallets and hooks to deploy in tests. `contracts/test/support/Mocks.sol` has the mocks' source."""

import json
from pathlib import Path

import pytest
from eth_abi import encode

from aiascg.chain import Call, abi, artifact
from aiascg.model import typed_data
from aiascg.model.evm import ZERO_ADDRESS, address_of, address_word, checksummed, from_hex, keccak, sign_digest
from aiascg.model.typed_data import Signature
from tests.support.services import ROOT

SAFE = ROOT / "node_modules/@safe-global/safe-smart-account/build/artifacts/contracts"
TOKEN_HABITS = ("standard", "no return value", "returns false", "takes fee")
HOOK_HABITS = ("good", "reverts", "burns gas", "wrong answer", "huge answer")


def calldata(signature, *values):
    name, _, types = signature.removesuffix(")").partition("(")
    return abi.encode(name, types.split(",") if types else [], values)


class Contract:
    def __init__(self, registry, code, key=None):
        self.registry, self.address = registry, registry.create(code, key)

    def send(self, signature, *values, key=None):
        return self.registry.send(Call(self.address, calldata(signature, *values)), key)

    def ask(self, signature, *values):
        return self.registry.node.call(self.address, calldata(signature, *values))


def _mock(name):
    return from_hex(json.loads((Path(__file__).parent / "built" / f"{name}.json").read_text())["creation"])


class Token(Contract):
    """An ERC-20 of 6 decimals."""

    def __init__(self, registry, habit="standard"):
        super().__init__(registry, _mock("OddToken"))
        self.send("configure(uint8,bytes)", TOKEN_HABITS.index(habit), b"")

    def mint(self, owner, amount):
        self.send("mint(address,uint256)", owner, amount)


class Callee(Contract):
    """A hook, or a recipient of coins."""

    def __init__(self, registry, habit="good"):
        super().__init__(registry, _mock("OddCallee"))
        self.behave(habit)

    def behave(self, habit):
        self.send("configure(uint8,bytes)", HOOK_HABITS.index(habit), b"")


class Titles(Contract):
    """The example hook, with `key` as its issuer."""

    def __init__(self, registry, key):
        super().__init__(registry, artifact("TitleToken").creation + address_word(registry.address), key)
        self.key = key

    def commit(self, title, agreement, hook, buyer, lapses=2**63):
        self.send("issue(uint256)", title, key=self.key)
        commitment = (from_hex(agreement), hook, buyer, lapses)
        data = abi.encode("commit", ["uint256", "(bytes32,uint32,address,uint64)"], [title, commitment])
        self.registry.send(Call(self.address, data), self.key)

    def owner_of(self, title):
        return checksummed(self.ask("ownerOf(uint256)", title)[12:])


class Wallet(Contract):
    """An ERC-1271 wallet whose one owner signs the bare digest."""

    def __init__(self, registry, key):
        super().__init__(registry, _mock("Wallet"))
        self.set_owner(key)

    def set_owner(self, key):
        self.send("setOwner(address)", address_of(key))
        self.key = key

    def sign(self, message, deadline=0):
        digest = typed_data.digest(self.registry.domain, message, self.address, deadline)
        return Signature(self.address, sign_digest(digest, self.key), deadline)


class Safe(Contract):
    """A real Safe, behind its own proxy."""

    def __init__(self, registry, keys, threshold):
        if not SAFE.is_dir():
            pytest.skip("Safe is missing: run `npm install`")
        singleton = registry.create(self._code("Safe"))
        handler = registry.create(self._code("handler/CompatibilityFallbackHandler"))
        super().__init__(registry, self._code("proxies/SafeProxy") + address_word(singleton))
        owners, none = list(map(address_of, keys)), ZERO_ADDRESS
        setup = "setup(address[],uint256,address,bytes,address,address,uint256,address)"
        self.send(setup, owners, threshold, none, b"", handler, none, 0, none)
        self.keys = keys[:threshold]

    @staticmethod
    def _code(name):
        return from_hex(json.loads((SAFE / f"{name}.sol/{Path(name).name}.json").read_text())["bytecode"])

    def _signatures(self, digest, keys=None):
        return b"".join(
            sign_digest(digest, key) for key in sorted(keys or self.keys, key=lambda k: address_of(k).lower())
        )

    def sign(self, message, deadline=0, keys=None):
        digest = typed_data.digest(self.registry.domain, message, self.address, deadline)
        wrapped = keccak(encode(["bytes32"] * 2, [keccak(b"SafeMessage(bytes message)"), keccak(digest)]))
        data = self._signatures(keccak(b"\x19\x01" + self.ask("domainSeparator()") + wrapped), keys)
        return Signature(self.address, data, deadline)

    def execute(self, call):
        types = "address,uint256,bytes,uint8,uint256,uint256,uint256,address,address"
        values = (call.to, call.value, call.data, 0, 0, 0, 0, ZERO_ADDRESS, ZERO_ADDRESS)
        digest = self.ask(f"getTransactionHash({types},uint256)", *values, int.from_bytes(self.ask("nonce()")))
        return self.send(f"execTransaction({types},bytes)", *values, self._signatures(digest))
