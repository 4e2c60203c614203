"""Agreements that involve other contracts: tokens, hooks and wallets."""

import pytest

from aiascg.model import codec
from aiascg.model.evm import address_of, from_hex, keccak, sign_digest
from aiascg.workflow.amending import amend, prepare_amendment
from aiascg.workflow.connection import open_registry
from aiascg.workflow.deposits import deposit, prepare_deposit
from aiascg.workflow.escrow import execute
from aiascg.workflow.evidence import prepare_evidence, submit_evidence
from aiascg.workflow.exchange import pack
from aiascg.workflow.importing import import_
from aiascg.workflow.payouts import prepare_payout
from aiascg.workflow.publishing import publish
from aiascg.workflow.requests import accept_signature
from aiascg.workflow.signing import prepare_signing, sign
from aiascg.workflow.status import status
from aiascg.workspace import outbox
from tests.agreements.helpers import audited, held, refused, told
from tests.support.agreements import ARBITER, ESCROW, SALE, drafted, escrow, hook, published, staged
from tests.support.contracts import Callee, Safe, Titles, Token, Wallet
from tests.support.nodes import KEYS, ganache

UNITS = 76_543_210_000


def test_an_escrow_in_a_token_of_six_decimals(stage):
    workspace = stage.workspace()
    token = Token(open_registry(workspace), "no return value")
    drafted(workspace, SALE + ARBITER + escrow(token=token.address, decimals=18))
    refused("wrong-decimals", sign, workspace, "deal", "seller")
    published(workspace, SALE + ARBITER + escrow(token=token.address, decimals=6))
    stage.fund(workspace, "buyer")
    refused("too-few-tokens", deposit, workspace, "deal", "buyer")
    token.mint(workspace.keys.address("buyer"), UNITS)
    deposit(workspace, "deal", "buyer")
    for party in ("seller", "buyer"):
        submit_evidence(workspace, "deal", "2", party)
    assert [stage.balance(workspace, party, token.address) for party in ("seller", "buyer")] == [UNITS, 0]


@pytest.mark.parametrize("through_escrow", [True, False])
def test_title_passes_when_the_price_is_paid_in_full(stage, through_escrow):
    workspace = stage.workspace()
    registry = open_registry(workspace)
    titles = Titles(registry, KEYS[0])
    agreement = published(
        workspace, SALE + ESCROW + hook("Balance payment", titles.address, registry.code_hash(titles.address))
    )
    titles.commit(7, agreement, status(workspace, "deal").hooks[0].number, workspace.keys.address("buyer"))
    for party in ("seller", "buyer"):
        submit_evidence(workspace, "deal", "2", party)
    if through_escrow:
        stage.fund(workspace, "buyer")
        steps = [
            lambda: deposit(workspace, "deal", "buyer", amount=70_000),
            lambda: deposit(workspace, "deal", "buyer"),
        ]
    else:
        steps = [
            lambda party=party, value=value: submit_evidence(workspace, "deal", "3", party, value=value)
            for value in ("70000", "6543.21")
            for party in ("buyer", "seller")
        ]
    for step in steps:
        assert titles.owner_of(7) == address_of(KEYS[0])
        step()
    assert titles.owner_of(7) == workspace.keys.address("buyer")
    audited(workspace)


def test_a_hook_that_fails_harms_nothing_and_is_tried_again(stage):
    workspace = stage.workspace()
    callee = Callee(open_registry(workspace), "reverts")
    drafted(workspace, SALE + hook("Shipment", callee.address, "0x" + "11" * 32))
    refused("wrong-code-hash", sign, workspace, "deal", "seller")
    published(workspace, SALE + ESCROW + hook("Shipment", callee.address, callee.registry.code_hash(callee.address)))
    stage.fund(workspace, "buyer")
    deposit(workspace, "deal", "buyer")
    submit_evidence(workspace, "deal", "2", "seller")
    assert "tries it again" in told(submit_evidence(workspace, "deal", "2", "buyer"))
    assert held(workspace)[1] == "76543.21"
    callee.behave("good")
    assert [execute(workspace, "deal").changed for _ in range(2)] == [True, False]
    assert status(workspace, "deal").hooks[0].called


def answer(workspace, wallet, request):
    with workspace.store.read() as db:
        (asked,) = outbox.asked(db, "deal", digest=request.digest)
        message = outbox.item(db, "deal", asked.message).signed.message
    return accept_signature(workspace, "deal", wallet.sign(message, asked.deadline).data, digest=request.digest)


def run_with_a_safe_as_buyer(stage):
    workspace = stage.workspace()
    registry = open_registry(workspace)
    safe, token = Safe(registry, KEYS[:3], 2), Token(registry)
    token.mint(safe.address, UNITS)
    text = SALE + ARBITER + escrow(token=token.address, decimals=6)
    drafted(workspace, text, addresses={"buyer": safe.address})
    request = prepare_signing(workspace, "deal", "Buyer")
    one_owner = sign_digest(from_hex(request.digest), KEYS[0])
    refused("bad-signature", accept_signature, workspace, "deal", one_owner, digest=request.digest)
    answer(workspace, safe, request)
    sign(workspace, "deal", "seller")
    publish(workspace, "deal")
    for call in prepare_deposit(workspace, "deal", "Buyer"):
        safe.execute(call)
    answer(workspace, safe, prepare_payout(workspace, "deal", "Buyer", pay=100))
    drafted(workspace, text.replace("20 April", "21 April"), addresses={"buyer": safe.address})
    amend(workspace, "deal", "seller")
    assert answer(workspace, safe, prepare_amendment(workspace, "deal", "Buyer")).state == "recorded"
    submit_evidence(workspace, "deal", "2", "seller")
    answer(workspace, safe, prepare_evidence(workspace, "deal", "2", "Buyer"))
    assert stage.balance(workspace, "seller", token.address) == UNITS
    audited(workspace)


def test_a_safe_is_a_party(stage):
    run_with_a_safe_as_buyer(stage)


@pytest.mark.slow
def test_the_flow_on_ganache_with_a_contract_signer(tmp_path):
    with ganache() as node, staged(tmp_path, node) as stage:
        run_with_a_safe_as_buyer(stage)


def test_a_contract_wallets_signature_is_imported_only_with_a_node_to_ask(on_anvil):
    workspace = on_anvil.workspace()
    wallet = Wallet(open_registry(workspace), keccak(b"owner"))
    drafted(workspace, addresses={"buyer": wallet.address})
    answer(workspace, wallet, prepare_signing(workspace, "deal", "Buyer"))
    parcel = codec.encode(pack(workspace, "deal"))
    assert "--rpc" in refused("untrusted-import", import_, on_anvil.workspace("offline", rpc=None), parcel)
    assert [who.en for who in import_(on_anvil.workspace("online"), parcel).signed] == ["Buyer"]
