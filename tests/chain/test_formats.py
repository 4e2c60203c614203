"""Signed formats must never change, and every wallet must hash them as the registry does."""

import json
import subprocess
from pathlib import Path

import pytest
from eth_account import Account
from eth_account.messages import encode_typed_data
from hypothesis import given
from hypothesis import strategies as st

from aiascg.chain import Call, abi, known_code_hashes, transactions
from aiascg.chain.refusals import SENTENCES, explain
from aiascg.model import evm, history, typed_data
from aiascg.model.errors import InputError
from aiascg.model.evm import address_of, from_hex, keccak, to_hex, word
from aiascg.model.gates import EscrowTerms, Gate, Gates, HookCall, Release, Tree, Version, Window
from tests.support.deals import BUYER, CID, SELLER, Deal
from tests.support.services import ROOT

A, B, C = (evm.checksummed(bytes([byte]) * 20) for byte in (0xAA, 0xBB, 0xCC))
H1, H2, SALT = "0x" + "11" * 32, "0x" + "22" * 32, "0x" + "33" * 16
DOMAIN = typed_data.Domain(2**50 + 1)
MESSAGES = [
    typed_data.Agreement(H1, H2, H1, "合同" + CID),
    typed_data.Amendment(H1, H2, H1, H2, CID, evm.to_hex(bytes(32))),
    typed_data.Evidence(H1, H2, b"\x00payload"),
    typed_data.Payout(H1, 1, A, B, 2**200 + 1, C, 0, b""),
    typed_data.Settlement(H1, 1, A, B, 2**200 + 1, C, 0, b""),
    typed_data.Postponement(H1, 2**32 - 1, A, 1_800_000_000, 1_900_000_000),
]


def hashes():
    gate, escrow = Gate(1, SALT, (B, A), 2), EscrowTerms(2, SALT, A, B, C, A, 10**24, 100, 200)
    release = Release(gate, escrow, 5, Window(gate, 1, 2))
    hook = HookCall(3, SALT, A, H1, gate, escrow, 4)
    version = Version(H1, (B, A), Gates((gate,), (escrow,), (release,), (hook,)).tree().root)
    return {
        **{type(item).__name__: to_hex(item.leaf()) for item in (gate, escrow, release, hook)},
        **{type(one).__name__: to_hex(typed_data.digest(DOMAIN, one, A, 7)) for one in MESSAGES},
        "root": version.gate_root,
        "version": version.hash(),
        "record": MESSAGES[2].record_id(),
        "head": history.head_of([history.Entry(H1, index, 2, 7, b"body") for index in range(2)]).hash,
        "totals paid": history.totals_paid([history.PaidOut("release", 1, A, B, 5, C, 0)]),
        "embedded registry": typed_data.EMBEDDED_REGISTRY,
    }


def test_hashes_are_those_of_the_test_vectors():
    vectors = json.loads((Path(__file__).parent / "vectors.json").read_text())
    assert set(vectors.pop("registries")) == known_code_hashes()
    assert hashes() == vectors


@pytest.mark.parametrize("message", MESSAGES, ids=lambda message: type(message).__name__)
def test_eth_account_signs_the_same_bytes(message):
    signature = typed_data.sign(DOMAIN, message, SELLER, 7)
    request = typed_data.for_wallet(DOMAIN, message, signature.signer, 7)
    assert Account.sign_message(encode_typed_data(full_message=request), SELLER).signature == signature.data


def test_viem_python_and_solidity_agree(embedded):
    if not (ROOT / "node_modules/viem").is_dir():
        pytest.skip("viem is missing: run `npm install`")
    deal, signer = Deal(embedded), address_of(SELLER)
    messages, deadline = [*MESSAGES, deal.message], deal.start
    requests = [typed_data.for_wallet(deal.domain, message, signer, deadline) for message in messages]
    given_ = json.dumps({"key": to_hex(SELLER), "requests": requests})
    answers = json.loads(subprocess.check_output(["node", Path(__file__).parent / "wallet.mjs"], input=given_.encode()))

    assert [digest for digest, _ in answers] == [
        to_hex(typed_data.digest(deal.domain, message, signer, deadline)) for message in messages
    ]
    from_wallet = typed_data.Signature(signer, from_hex(answers[-1][1]), deadline)
    assert embedded.publish(deal.version, CID, [from_wallet, *deal.sign(deal.message, BUYER)])


@pytest.mark.parametrize("tip", [None, 0, 2])
@pytest.mark.parametrize("to", [None, A])
def test_eth_account_signs_the_same_transaction(to, tip):
    fees = {"gasPrice": 9} if tip is None else {"maxFeePerGas": 9, "maxPriorityFeePerGas": tip}
    fields = {"chainId": 5, "nonce": 0, "gas": 99_000, "value": 3, "data": b"\x00x", "to": to or b""} | fees
    ours = transactions.signed(Call(to, b"\x00x", 3, 99_000), 5, 0, transactions.Fees(9, tip), SELLER)
    assert ours == Account.sign_transaction(fields, SELLER).raw_transaction


def test_a_signature_has_one_spelling():
    signature = evm.sign_digest(keccak(b""), SELLER)
    order = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
    mirrored = signature[:32] + word(order - int.from_bytes(signature[32:64])) + bytes([55 - signature[64]])
    assert evm.recover(keccak(b""), signature) == address_of(SELLER)
    assert [evm.recover(keccak(b""), bad) for bad in (mirrored, signature[:64], bytes(64) + b"\x1b")] == [None] * 3


@pytest.mark.parametrize("count", [*range(1, 10), 33])
def test_every_leaf_of_any_tree_has_a_proof(count):
    gates = [Gate(number, SALT, (A,)) for number in range(count)]
    tree = Tree([gate.leaf() for gate in gates])
    for gate in gates:
        node = gate.leaf()
        for sibling in tree.prove(H1, Version(H1, (A,), tree.root), gate).path:
            node = keccak(b"".join(sorted([node, from_hex(sibling)])))
        assert to_hex(node) == tree.root


@given(st.integers(0, 11), st.binary(max_size=300))
def test_any_body_is_an_event_or_a_clear_error(kind, body):
    try:
        assert isinstance(history.Entry(H1, 0, kind, 0, body).event, history.Event)
    except InputError as error:
        assert error.code == "damaged-entry"


@pytest.mark.parametrize(("name", "types"), abi.signatures("error").items())
@pytest.mark.parametrize("value", [1, 2**256 - 1])
def test_every_revert_is_a_sentence_in_both_languages(name, types, value):
    error = explain(abi.selector(f"{name}({','.join(types)})") + word(value) * len(types))
    assert error.code.replace("-", "") == name.lower()
    assert error.message.en.endswith(".")
    assert error.message.zh.endswith("。")


@given(st.sampled_from([b"", abi.selector("Error(string)"), abi.selector("TooEarly(uint64)")]), st.binary())
def test_any_revert_is_a_sentence(start, rest):
    assert str(explain(start + rest)).isprintable()


def test_forge_tests_every_error_of_the_registry():
    tests = "".join(path.read_text() for path in (ROOT / "contracts/test").glob("*.t.sol"))
    assert [name for name in abi.signatures("error") if name not in tests] == []
    assert set(abi.signatures("error")) <= set(SENTENCES)
