"""Every button of the Account page."""

import pytest
from playwright.sync_api import expect

from tests.support.web import negotiating, ok

pytestmark = pytest.mark.slow


def test_a_name_a_token_another_device_and_signing_out(site, visit):
    sam = visit(site.person("Sam")).open("/account")
    sam.fill("Your name", "Seller's counsel")
    sam.press("Save")
    expect(sam.is_told("Saved.").page.locator(".person")).to_have_text("Seller's counsel")

    sam.press("New token")
    sam.fill("What it is for", "Ledger")
    sam.press("Make the token")
    program = site.stranger()
    program.headers["Authorization"] = f"Bearer {sam.page.get_by_label('Token', exact=True).input_value()}"
    assert ok(program.get("/api/session"))["user"]["name"] == "Seller's counsel"
    sam.inspect("token")
    sam.press("Close")
    sam.press("Revoke")
    expect(sam.front).not_to_contain_text("Ledger")
    assert program.get("/api/session").status_code == 401

    sam.press("Sign in on another device")
    link = sam.page.get_by_label("Link", exact=True).input_value()
    phone = visit().open(link)
    phone.sees("No contracts yet")
    visit().open(link).sees("That link has been used")
    sam.press("Close")
    sam.press("Sign out")
    sam.press("Sign out", sam.page.locator("dialog"))
    sam.sees("You sign in with a link")
    sam.open("/account").sees("You sign in with a link")
    phone.open("/account").sees("Tokens for programs")


def test_a_key_is_saved_and_removed(site, visit):
    seller = site.person("Sam")
    sam = visit(seller).open(negotiating(seller, site.person("Bea")), "sign")
    sam.press("Set your side's key")
    sam.front.get_by_role("button", name="Open a key file").click()
    given = sam.give_key_file(seller.key)
    sam.press("Use this key")
    sam.is_told("Saved as revision").open("/account").inspect("account-key")
    assert sam.download(sam.front.get_by_role("button", name="Save its file")).read_bytes() == given
    sam.press("Remove")
    sam.press("Remove", sam.page.locator("dialog"))
    sam.sees("You make one when you first sign")
    assert "keystore" not in sam.page.evaluate("Object.keys(localStorage).join()")
