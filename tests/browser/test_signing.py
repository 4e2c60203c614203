"""Wallets, amendments, and a server that asks for the wrong signature."""

import json

import pytest
from playwright.sync_api import expect

from aiascg.model.hashing import keccak
from tests.support.agreements import ESCROW, SALE, staged
from tests.support.clock import Clock
from tests.support.nodes import anvil
from tests.support.web import negotiating, ok, running, serving

pytestmark = pytest.mark.slow

_PROVIDER = """window.ethereum = { request: async (call) => {
    const reply = await window.askWallet(call);
    if (reply.error) throw reply.error;
    return reply.result;
} };"""


class Wallet:
    """An EIP-1193 provider that signs with eth-account, and passes all else to a node."""

    def __init__(self, key, node):
        self.key, self.node, self.declines = key, node, False

    def answer(self, call):
        from eth_account.messages import encode_typed_data

        method, params = call["method"], call["params"]
        if method == "eth_requestAccounts":
            return {"result": [self.key.address.lower()]}
        if method != "eth_signTypedData_v4":
            return {"result": self.node.rpc(method, *params)}
        if self.declines:
            return {"error": {"code": 4001, "message": "User rejected the request."}}
        message = encode_typed_data(full_message=json.loads(params[1]))
        return {"result": "0x" + self.key.sign(keccak(b"\x19\x01" + message.header + message.body)).hex()}


def test_a_wallet_signs_and_deposits_on_a_node(visit, tmp_path):
    with (
        anvil("--timestamp", str(int(Clock()().timestamp()) - 86_400)) as node,
        staged(tmp_path, node) as stage,
        serving(stage.workspace()) as site,
    ):
        seller, buyer, arbiter = map(site.person, ("Seller's counsel", "Buyer's counsel", "Arbiter"))
        deal, wallet = negotiating(seller, buyer, SALE + ESCROW, Arbiter=arbiter), Wallet(buyer.key, node)
        node.fund(buyer.key.address, 10**24)
        node.rpc("anvil_impersonateAccount", buyer.key.address)
        for person in (seller, arbiter):
            person.set_key(deal)
        bea = visit(buyer, url=site.url)
        bea.page.expose_function("askWallet", wallet.answer)
        bea.page.add_init_script(_PROVIDER)

        bea.open(deal, "sign").press("Set your side's key")
        bea.front.get_by_role("button", name="Use my wallet").click()
        bea.is_told("Saved as revision")
        seller.sign(deal)
        wallet.declines = True
        bea.press("Sign the contract")
        bea.press("Sign for Buyer", bea.page)
        bea.sees("You declined in the wallet.")
        wallet.declines = False
        bea.press("Sign for Buyer")
        expect(bea.page.locator("dialog")).to_have_count(0)
        bea.is_told("Buyer").press("Publish")
        bea.is_told("Published").tab("follow").press("Deposit")
        bea.fill("Sum", "USD 1,000.00")
        bea.press("Deposit")
        expect(bea.page.locator("dialog")).to_have_count(0)
        assert ok(seller.get(f"{deal}/escrow"))["escrows"][0]["balance"]["value"] == "1000.00"
        bea.page.close()


@pytest.fixture(scope="module")
def in_force(site):
    seller, buyer = site.person("Seller's counsel"), site.person("Buyer's counsel")
    return seller, buyer, running(seller, buyer)


def test_a_key_file_signs_an_amendment_and_an_objection(in_force, visit):
    seller, buyer, deal = in_force
    later = "2 [Shipment]: [Seller] shall ship [saffron], by 30 April 2027."
    ok(seller.edit(deal, readings=later, clauses=["2"], wording={"5": "It is governed by the law of England."}))
    ok(seller.edit(deal, prose=["5"]))
    seller.sign(deal, "amendment")
    seller.sign(deal, "evidence", subject="Shipment")
    bea = visit(buyer).open(deal)
    bea.page.get_by_role("link", name="See the amendment").click()
    bea.sees("A proposed amendment")
    expect(bea.front.locator("ins").last).to_have_text("England")
    bea.settle().inspect("amendment")
    bea.press("Sign the amendment")
    bea.give_key_file(seller.key)
    bea.press("Sign for Buyer")
    bea.sees("That file holds another key")
    bea.give_key_file(buyer.key)
    bea.press("Sign for Buyer")
    expect(bea.page.locator("dialog")).to_have_count(0)
    bea.is_told("in force").tab("follow").sees("Due 30 Apr 2027")

    bea.press("Object")
    bea.fill("Your grounds", "No vessel has sailed.")
    bea.press("Continue")
    bea.press("Sign for Buyer", bea.page)
    bea.is_told("disputed").sees("No vessel has sailed.")


@pytest.mark.parametrize("field", ["digest", "primaryType"])
def test_nothing_without_authority_a_key_signs_only_what_the_page_asked_for(in_force, visit, field):
    _, buyer, deal = in_force
    asked = ok(buyer.post(f"{deal}/evidence", json={"subject": "Advance payment"}))
    if field == "digest":
        asked["digest"] = "0x" + "11" * 32
    else:
        from eth_account.messages import encode_typed_data

        typed = asked["typed_data"]
        typed["primaryType"], typed["types"]["Payout"] = "Payout", typed["types"].pop("Evidence")
        message = encode_typed_data(full_message=typed)
        asked["digest"] = "0x" + keccak(b"\x19\x01" + message.header + message.body).hex()
    bea = visit(buyer).open(deal, "follow")
    bea.page.route("**/evidence?*", lambda route: route.fulfill(json=asked))
    bea.press("Give evidence")
    bea.choose("What happened", "1 Advance payment")
    bea.press("Continue")
    bea.sees("nothing was signed")
