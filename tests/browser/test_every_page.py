"""Each page in each language, for access, width and hostile text."""

import base64
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from aiascg import web
from tests.support.agreements import PROSE, SALE, example
from tests.support.web import ok, running

STATIC = Path(web.__file__).with_name("static")
TABS = ("review", "negotiate", "rehearse", "sign", "follow", "copy")
HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script>"


def test_no_script_turns_text_into_markup():
    scripts = list(STATIC.rglob("*.js"))
    unsafe = re.compile(r"(inner|outer|Adjacent)HTML|DOMParser|document\.write|srcdoc|\beval\(|new Function|https?://")
    assert scripts
    assert [path.name for path in scripts if unsafe.search(path.read_text("utf-8"))] == []


def test_the_shell_names_files_that_can_be_kept_for_good(site):
    stranger = site.stranger()
    named = re.findall(r'(?:href|src)="(/assets[^"]+)"', stranger.get("/contracts/any/review").text)
    assert len(named) > 10
    assert all("immutable" in stranger.get(address).headers["cache-control"] for address in named)
    assert stranger.get("/assets/another-release/main.js").status_code == 404


@pytest.fixture(scope="module")
def readers(site):
    """For each language, a person and the example that is written in it: one in force, and one a fresh draft."""
    seller, buyer, surveyor = site.person("Seller's counsel"), site.person("买方法务", "zh"), site.person("Surveyor")
    sale = running(seller, buyer, *example("international-sale"), Surveyor=surveyor)
    purchase = buyer.paste(example("caigou-hetong")[1])
    buyer.sit(purchase, "甲方")
    site.workspace.clock.set("2027-05-20T10:00:00+08:00")
    buyer.sign(sale, "evidence", subject="Advance payment", at="2027-03-05", value="USD 95,400.00")
    seller.sign(sale, "evidence", subject="Shipment", at="2027-05-06")
    return {"en": (seller, sale, sale), "zh": (buyer, purchase, sale)}


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_page_is_accessible_and_fits_a_phone(readers, visit, lang):
    person, draft, in_force = readers[lang]
    visitor = visit(person, lang).open("/account")
    visitor.inspect("account")
    visitor.open("/").inspect("contracts")
    visitor.open(draft, "review").inspect("review")
    visitor.page.locator("[data-key=graph]").click()
    expect(visitor.page.locator("img.graph")).not_to_have_js_property("naturalWidth", 0)
    visitor.inspect("fairness")
    visitor.page.keyboard.press("Escape")
    for tab in ("negotiate", "rehearse", "sign"):
        visitor.tab(tab).inspect(tab)
    visitor.open(in_force, "follow").inspect("follow")
    visitor.open(draft, "copy").inspect("copy")

    stranger = visit(lang=lang).open(in_force, "follow")
    stranger.sees({"en": "You sign in with a link", "zh": "请通过一次性链接登录"}[lang])
    stranger.inspect("sign-in")
    stranger.open(f"/invitation#{person.invite(draft, None)}").inspect("invitation")


@pytest.mark.slow
def test_hostile_text_stays_text(site, visit):
    seller, buyer = site.person(HOSTILE), site.person("Buyer's counsel")
    prose = f"{HOSTILE} {PROSE}".replace("Singapore", f"{HOSTILE} {'W' * 300}")
    readings = SALE.replace("Zafran Hills Trading Ltd", HOSTILE).replace("[Rejection]", f"[{HOSTILE}]")
    deal = running(seller, buyer, readings, prose)
    ok(seller.post(f"{deal}/comments", json={"clause": "5", "text": HOSTILE}))
    file = {"name": "<img src=x onerror=alert(3)>.html", "data": base64.b64encode(HOSTILE.encode()).decode()}
    seller.sign(deal, "evidence", subject="Shipment", note=HOSTILE, files=[file])
    ok(seller.edit(deal, wording={"5": f"<b>{HOSTILE}</b> {'W' * 300}"}, note=HOSTILE))

    visitor = visit(buyer)
    for tab in (None, *TABS):
        visitor.open(deal if tab else "/", tab).sees(HOSTILE)
        expect(visitor.front.locator("img, script, b")).to_have_count(0)
    visitor.open(deal, "review").inspect("hostile")
    attachment = visitor.tab("follow").page.locator("a.file").first
    expect(attachment).to_contain_text("img src=x onerror=alert(3)")
    assert visitor.download(attachment).read_text() == HOSTILE
    visitor.open(f"/invitation#{seller.invite(deal, None)}").sees(HOSTILE)


@pytest.mark.slow
def test_an_auditor_is_offered_nothing_to_change(readers, site, visit):
    (seller, deal, _), auditor = readers["en"], site.person("Auditor")
    seller.bring(deal, None, auditor)
    visitor = visit(auditor).open(deal)
    changing = re.compile("Approve|Change|Edit|Comment|Propose|Invite|Sign|Give|Confirm|Object|Restore|Set ")
    for tab in ("review", "negotiate", "sign", "follow"):
        visitor.tab(tab).sees("You read as an auditor")
        expect(visitor.front.get_by_role("button", name=changing)).to_have_count(0)


@pytest.mark.slow
def test_errors_say_what_is_wrong_and_keep_what_was_typed(site, visit):
    visitor = visit(site.person("Newcomer")).open("/contracts/no-such-thing/review")
    visitor.sees("This page cannot be shown")
    visitor.open("/").press("New contract")
    visitor.attach("Choose a file", "broken.docx", b"PK\x03\x04 not a Word file")
    visitor.press("Read the contract")
    expect(visitor.front.get_by_role("alert")).to_contain_text("broken.docx")
    expect(visitor.front.get_by_label("Choose a file")).to_have_value(re.compile("broken.docx"))
    visitor.press("Cancel")
    visitor.press("中文", visitor.page)
    visitor.sees("尚无合同")
    visitor.open("/invitation#used-up")
    expect(visitor.front.get_by_role("alert")).to_contain_text("邀请")
