"""What people do once a contract is in force, short of the main journey."""

import pytest
from playwright.sync_api import expect

from aiascg.workspace.keys import LocalKey
from tests.support.agreements import ESCROW, SALE
from tests.support.web import ok, running

pytestmark = pytest.mark.slow


@pytest.fixture
def cast(site):
    seller, buyer, arbiter = map(site.person, ("Seller's counsel", "Buyer's counsel", "Arbiter"))
    return seller, buyer, arbiter, running(seller, buyer, SALE + ESCROW, Arbiter=arbiter)


def states(person, deal):
    return {norm["name"]: norm["state"] for norm in ok(person.get(f"{deal}/statement"))["norms"]}


def standings(person, deal):
    return [each["standing"] for each in ok(person.get(f"{deal}/statement"))["evidence"] if each["kind"] == "attest"]


def test_a_waiver_and_a_postponement(cast, visit):
    seller, buyer, _, deal = cast
    sam = visit(seller).open(deal)
    sam.page.locator("summary", has_text="Advance payment").first.click()
    sam.press("Waive")
    sam.sees("gives up its claim")
    sam.inspect("waiver")
    sam.press("Continue")
    sam.sign_for("Seller", seller.key).is_told("Advance payment")
    assert states(buyer, deal)["Advance payment"] == "waived"

    sam.sees("30 Jun 2027")
    sam.press("Postpone the date")
    sam.sign_for("Seller").is_told("30 July 2027").sees("30 Jul 2027")
    expect(sam.front.get_by_role("button", name="Postpone the date")).to_have_count(0)


def test_a_correction_an_objection_and_a_ruling(cast, visit):
    seller, buyer, arbiter, deal = cast
    buyer.sign(deal, "evidence", subject="Advance payment", value="USD 1,000.00", reference="TT-1")
    bea = visit(buyer).open(deal)
    bea.press("Correct")
    bea.fill("Sum", "USD 12,345.67")
    bea.inspect("correction")
    bea.press("Continue")
    bea.sign_for("Buyer", buyer.key).is_told("12,345.67").sees("Corrected")
    assert (standings(seller, deal), states(seller, deal)["Advance payment"]) == (["corrected", "provisional"], "met")

    seller.sign(deal, "evidence", subject="Advance payment", action="object", note="Nothing has arrived.")
    ann = visit(arbiter).open("/")
    ann.page.get_by_role("link", name="Records that await your answer").click()
    expect(ann.page.locator(".awaiting")).to_contain_text("Nothing has arrived.")
    ann.settle().inspect("disputed")
    ann.press("Strike out")
    ann.press("Continue")
    ann.sign_for("Arbiter", arbiter.key).is_told("Arbiter").sees("Struck out")
    assert (standings(seller, deal), states(seller, deal)["Advance payment"]) == (["provisional", "struck"], "active")


def test_without_an_arbiter_both_sides_settle_a_dispute(site, visit):
    seller, buyer = site.person("Seller's counsel"), site.person("Buyer's counsel")
    deal = running(seller, buyer)
    seller.sign(deal, "evidence", subject="Shipment")
    buyer.sign(deal, "evidence", subject="Shipment", action="object")
    sam = visit(seller).open(deal)
    sam.press("Uphold")
    sam.press("Continue")
    sam.sign_for("Seller", seller.key).sees("Awaits Buyer")
    assert standings(seller, deal) == ["disputed"]
    bea = visit(buyer).open(deal)
    bea.sees("Proposed by Seller: to uphold this record")
    bea.inspect("joint-ruling")
    bea.press("Agree")
    bea.sign_for("Buyer", buyer.key).is_told("upheld")
    assert standings(seller, deal) == ["final"]


def test_a_key_is_replaced_by_an_amendment_that_both_keys_sign(cast, visit):
    seller, buyer, _, deal = cast
    old, new = buyer.key, LocalKey.of()
    bea = visit(buyer).open(deal, "sign")
    bea.press("Change")
    bea.front.get_by_role("button", name="Open a key file").click()
    bea.give_key_file(new)
    bea.press("Use this key")
    bea.is_told("Saved as revision").inspect("rotation")
    bea.press("Sign with the new key")
    bea.sign_for("Buyer").is_told("Buyer")
    bea.press("Sign with the old key")
    bea.sign_for("Buyer", old).is_told("Still to sign: Seller")
    seller.sign(deal, "amendment")

    bea.tab("follow").press("Give evidence")
    bea.choose("What happened", "1 Advance payment")
    bea.press("Continue")
    bea.sign_for("Buyer").is_told("Advance payment")
    assert states(seller, deal)["Advance payment"] == "met"
    assert ok(seller.get(f"{deal}/signing"))["parties"][1]["address"] == new.address
    assert ok(seller.get(f"{deal}/audit"))["passed"]
