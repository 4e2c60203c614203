"""Tokens, contract wallets and hooks, on each kind of chain."""

import pytest
from msgspec.structs import replace

from aiascg.chain import Call, Submission, artifact
from aiascg.model.evm import address_of
from aiascg.model.gates import HookCall
from tests.support.contracts import Callee, Safe, Titles, Token, Wallet
from tests.support.deals import (
    ARBITER,
    BUYER,
    CID,
    DAY,
    INSPECTOR,
    ORACLE,
    PRICE,
    RELAYER,
    SELLER,
    SPARE,
    STRANGER,
    Deal,
    published,
    refused,
    salt,
)


@pytest.mark.parametrize("habit", ["standard", "no return value"])
def test_a_token_is_approved_deposited_and_withdrawn(registry, habit):
    token = Token(registry, habit)
    deal = published(registry, token=token.address)
    with refused("too-few-tokens"):
        deal.deposit()
    token.mint(deal.buyer, PRICE)
    token.send("approve(address,uint256)", registry.address, 1, key=BUYER)
    deal.deposit()
    deal.pay(ARBITER, paid=600_000, refunded=400_000)
    for owner in deal.parties:
        registry.withdraw(owner, token.address)

    assert [registry.balance(owner, token.address) for owner in deal.parties] == [600_000, 400_000]
    assert registry.token_decimals(token.address) == 6
    assert not any(token.ask("allowance(address,address)", deal.buyer, registry.address))


@pytest.mark.parametrize(
    ("habit", "code"), [("takes fee", "wrong-amount-received"), ("returns false", "safe-erc20-failed-operation")]
)
def test_a_token_that_does_not_deliver_is_refused(registry, habit, code):
    token = Token(registry, habit)
    deal = published(registry, token=token.address)
    token.mint(deal.buyer, PRICE)
    with refused(code):
        deal.deposit()
    assert (deal.account().balance, registry.balance(deal.buyer, token.address)) == (0, PRICE)


def test_a_tokens_own_reason_is_quoted_and_a_non_token_is_named(registry):
    token = Token(registry)
    deal = published(registry, token=token.address)
    token.mint(deal.buyer, PRICE)
    token.send("freeze(address)", deal.buyer)
    with refused("error") as caught:
        deal.deposit()
    assert "“frozen”" in str(caught.value)
    with refused("not-a-token"):
        published(registry, token=address_of(STRANGER)).deposit()


def test_a_real_safe_signs_attests_and_is_paid(registry):
    safe = Safe(registry, [SELLER, ORACLE, SPARE], threshold=2)
    deal = Deal(registry, seller=safe.address)
    deadline, buyers = deal.start + DAY, deal.sign(deal.message, BUYER)
    with refused("invalid-signature"):
        registry.publish(deal.version, CID, [safe.sign(deal.message, deadline, keys=[SELLER]), *buyers])
    registry.publish(deal.version, CID, [safe.sign(deal.message, deadline), *buyers])
    unsigned = deal.evidence(deal.shipped, b"shipped")
    registry.submit([Submission(unsigned.gate, b"shipped", (safe.sign(unsigned.message),))])
    deal.deposit()
    deal.pay(BUYER, paid=PRICE)
    registry.withdraw(safe.address)

    assert registry.balance(safe.address) == PRICE
    for entry in registry.history(deal.id).entries[:2]:
        assert all(registry.accepts(entry.event.message, one, entry.block) for one in entry.event.signatures)


def test_a_safe_deposits_through_its_own_transactions(registry):
    safe, token = Safe(registry, [BUYER], threshold=1), Token(registry)
    token.mint(safe.address, PRICE)
    deal = Deal(registry, token=token.address)
    deal.escrow = replace(deal.escrow, payer=safe.address)
    deal.seal(replace(deal.gates, escrows=(deal.escrow,), releases=()))
    deal.publish()
    for call in registry.deposit_calls(deal.prove(deal.escrow), PRICE):
        safe.execute(call)
    assert deal.account().balance == PRICE


def test_a_wallets_signature_is_judged_as_of_its_block(registry):
    wallet = Wallet(registry, SELLER)
    deal = Deal(registry, seller=wallet.address)
    signature = wallet.sign(deal.message, deal.start + DAY)
    receipt = registry.publish(deal.version, CID, [signature, *deal.sign(deal.message, BUYER)])
    wallet.set_owner(SPARE)

    assert registry.accepts(deal.message, signature, receipt.block)
    assert not registry.accepts(deal.message, signature)
    assert not registry.accepts(deal.message, replace(signature, signer=deal.buyer))


def hooked(registry, target, **condition):
    deal = Deal(registry)
    named = {name: getattr(deal, value) if isinstance(value, str) else value for name, value in condition.items()}
    hook = HookCall(1, salt("hook"), target, registry.code_hash(target), **named)
    deal.seal(replace(deal.gates, hooks=(hook,)))
    deal.publish()
    deal.deposit()
    registry.submit([deal.evidence(deal.passed, b"passed", INSPECTOR)])
    return deal, deal.prove(hook)


def test_title_passes_on_payment(registry):
    titles = Titles(registry, SELLER)
    deal, hook = hooked(registry, titles.address, escrow="escrow", paid=PRICE)
    titles.commit(7, deal.id, 1, deal.buyer)
    with refused("not-yet-paid"):
        registry.execute(hook)
    registry.execute(deal.prove(deal.release))
    (entry,) = registry.execute(hook).entries

    assert (titles.owner_of(7), entry.event.target) == (deal.buyer, titles.address)
    assert hook.item.code_hash == artifact("TitleToken").code_hash
    assert registry.execute(hook) is None


def test_a_hostile_hook_costs_a_refusal_and_no_more(registry):
    callee = Callee(registry)
    deal, hook = hooked(registry, callee.address, gate="passed")
    for habit in ("reverts", "wrong answer", "huge answer"):
        callee.behave(habit)
        with refused("hook-failed"):
            registry.execute(hook)
    assert registry.execute(deal.prove(deal.release))
    callee.behave("good")
    assert registry.execute(hook)


def test_a_hook_that_burns_gas_costs_the_relayer_nothing(connect):
    registry = connect()
    _, hook = hooked(registry, Callee(registry, "burns gas").address, gate="passed")
    before = registry.balance(address_of(RELAYER))
    with refused("hook-failed", "failed"):
        registry.execute(hook)
    assert registry.balance(address_of(RELAYER)) == before


def test_a_credit_outlives_a_failed_withdrawal(registry):
    callee = Callee(registry, "reverts")
    deal = Deal(registry)
    deal.escrow = replace(deal.escrow, payee=callee.address)
    deal.seal(replace(deal.gates, escrows=(deal.escrow,), releases=()))
    deal.publish()
    deal.deposit()
    deal.pay(BUYER, paid=5)
    with refused("transfer-failed"):
        registry.withdraw(callee.address)
    assert registry.credit(callee.address) == 5
    with refused("failed"):
        registry.send(Call(registry.address, value=1))
