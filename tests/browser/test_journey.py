"""Two browsers, one in English and one in Chinese, from a Word file to a verified audit."""

import json
import re

import pytest
from playwright.sync_api import expect

from aiascg.workspace import keystore
from aiascg.workspace.keys import LocalKey
from tests.support.office import docx, paragraph
from tests.support.web import ok
from tests.support.workspaces import PASSPHRASE, make_workspace, run

pytestmark = pytest.mark.slow

CONTRACT = (
    "Saffron Sale Agreement",
    'This Agreement is made on 1 March 2027 between Zafran Hills Trading Ltd (the "Seller") and '
    'Quillon Kitchens GmbH (the "Buyer").',
    "1. The Seller shall ship the goods by 04/05/2027.",
    "2. The Buyer shall pay the price of USD 80,000.00 to the Seller within 10 days after shipment.",
    "3. The Buyer shall pay a packing fee of USD 1,500.00 to the Seller by 10 March 2027.",
    "4. All times are Beijing time.",
    "5. This Agreement is governed by the law of Singapore.",
)
COUNTER = "The Buyer shall pay the price of USD 76,000.00 to the Seller within 30 days after shipment."
BILL = b"%PDF a bill of lading"


def upload(sam, site):
    sam.open(site.link())
    sam.fill("Your name", "Seller's counsel")
    sam.press("Continue")
    sam.sees("No contracts yet")
    sam.inspect("contracts-empty")
    sam.press("New contract")
    sam.attach("Choose a file", "saffron.docx", docx(*map(paragraph, CONTRACT)))
    sam.inspect("upload")
    sam.press("Read the contract")
    sam.sees("Which side do you act for?")
    sam.settle().inspect("review-question")
    sam.press("Seller: Zafran Hills Trading Ltd")
    sam.sees("You act for Seller")
    sam.press("5 April 2027", sam.clause("1"))
    sam.is_told("Saved as revision 2")
    expect(sam.clause("1").locator(".reading")).to_contain_text("by 5 April 2027")
    return "/api/agreements/" + sam.page.url.split("/")[-2]


def add_escrow(sam):
    sam.press("Add an escrow")
    sam.front.get_by_label("The payment that it secures").select_option(index=0)
    sam.fill("Up to", "USD 80,000.00")
    sam.choose("What releases it", "1 Shipment")
    sam.fill("Long-stop date", "2027-06-30")
    sam.fill("The arbiter's legal name", "Straits Commodity Arbitration Ltd")
    sam.inspect("escrow-form")
    sam.press("Propose")
    sam.is_told("Saved as revision 3")
    expect(sam.clause("+")).to_contain_text("is released upon Shipment")
    sam.page.locator("[data-key=approve-all]").click()
    sam.press("Approve")
    sam.sees("You have approved every clause")


def invite(sam, whom):
    sam.press("Invite")
    sam.front.get_by_label(whom).check()
    sam.press("Make the link")
    link = sam.page.get_by_label("Invitation link").input_value()
    sam.press("Close")
    sam.sees("Invited")
    return link


def counter(bea, link):
    bea.open(link).inspect("invitation")
    bea.fill("您的姓名", "买方法务")
    bea.press("接受邀请")
    bea.sees("您代表买方")
    expect(bea.settle().clause("2")).to_contain_text("买方应于10日内向卖方支付")
    bea.press("修改原文", bea.clause("2"))
    bea.fill("条款原文", COUNTER)
    bea.fill("给对方的说明（选填）", "价格和账期请按此调整")
    bea.inspect("wording")
    bea.press("提交修改")
    bea.is_told("已保存为第 4 稿")
    bea.press("评论", bea.clause("2"))
    bea.page.get_by_label("您的评论").fill("我方的付款周期为30日。")
    bea.press("发表")
    expect(bea.front.locator(".rows")).to_contain_text("我方的付款周期为30日。")
    bea.inspect("comments")
    bea.press("关闭")


def accept(sam):
    sam.tab("review")
    expect(sam.page.locator("button.approve[aria-pressed=false]")).to_have_count(1)
    sam.press("Changed since you approved", sam.clause("2"))
    sam.sees("In meaning")
    sam.press("Close")
    sam.press("Approve", sam.clause("2"))
    sam.sees("You have approved every clause")
    sam.tab("negotiate").sees("我方的付款周期为30日。")
    assert "80,000.00" in "".join(sam.page.locator("del").all_inner_texts())
    assert "76,000.00" in "".join(sam.page.locator("ins").all_inner_texts())
    sam.inspect("negotiate-changed")


def make_key(sam):
    sam.tab("sign").press("Set your side's key")
    sam.inspect("key-ways")
    sam.front.get_by_role("button", name="Make a key").click()
    sam.page.get_by_label("Passphrase again").fill(PASSPHRASE)
    sam.fill("Passphrase", PASSPHRASE)
    file = sam.download(sam.front.get_by_role("button", name="Make the key"))
    sam.page.get_by_label("I have the file").check()
    sam.press("Use this key")
    sam.is_told("Saved as revision")
    return file


def open_key(bea, file):
    bea.tab("sign").press("设置贵方密钥")
    bea.front.get_by_role("button", name="打开密钥文件").click()
    expect(bea.page.get_by_label("密钥文件", exact=True)).to_be_visible()
    bea.attach("密钥文件", "buyer.json", file)
    bea.fill("口令", "not the passphrase")
    bea.press("使用此密钥")
    bea.sees("口令不正确")
    bea.fill("口令", PASSPHRASE)
    bea.press("使用此密钥")
    expect(bea.page.locator("dialog")).to_have_count(0)
    bea.is_told("已保存")


def sign_and_publish(sam, bea, deal):
    sam.open(deal, "sign").inspect("sign-ready")
    sam.press("Sign the contract")
    sam.page.get_by_label("Passphrase").fill(PASSPHRASE)  # loading the page again has locked the key
    sam.inspect("signature")
    sam.press("Sign for Seller")
    sam.is_told("Seller")
    expect(sam.page.get_by_role("button", name="Publish")).to_be_disabled()
    bea.tab("negotiate").tab("sign").press("签署合同")
    bea.press("代表买方签署", bea.page)
    bea.is_told("买方")
    bea.press("发布合同")
    bea.is_told("已发布")


def perform(sam, bea, site):
    site.workspace.clock.set("2027-04-02T15:00:00+08:00")
    bea.tab("follow").press("存入")
    bea.fill("金额", "76,000.00美元")
    bea.press("存入")
    bea.is_told("76,000.00美元")
    sam.tab("follow").press("Give evidence")
    sam.choose("What happened", "1 Shipment")
    sam.fill("Date", "2027-04-01")
    sam.attach("Files (optional)", "提单.pdf", BILL)
    sam.inspect("evidence")
    sam.press("Continue")
    sam.press("Sign for Seller", sam.page)
    sam.is_told("provisional")
    sam.sees("Due 1 May 2027")

    bea.tab("sign").tab("follow").inspect("follow-awaiting")
    assert bea.download(bea.page.get_by_role("link", name="提单.pdf").first).read_bytes() == BILL
    bea.press("划付")
    bea.fill("支付给卖方", "6,000.00美元")
    bea.press("下一步")
    bea.press("代表买方签署", bea.page)
    bea.is_told("托管已向卖方支付6,000.00美元")
    bea.press("确认")
    bea.press("下一步")
    bea.press("代表买方签署", bea.page)
    bea.is_told("托管已向卖方支付70,000.00美元")


def test_two_browsers_go_from_a_word_file_to_a_verified_audit(site, visit, tmp_path):
    sam, bea, arbiter = visit(), visit(lang="zh"), site.person("Arbiter")
    deal = upload(sam, site)
    add_escrow(sam)
    counter(bea, invite(sam.tab("negotiate"), "Buyer: Quillon"))
    ok(arbiter.post("/api/invitations/accept", json={"token": invite(sam, "Arbiter: Straits").partition("#")[2]}))
    accept(sam)

    seller_file, buyer = make_key(sam), LocalKey.of()
    open_key(bea, keystore.encrypt(buyer.secret, buyer.address, PASSPHRASE, cost=2**10))
    arbiter.set_key(deal)
    sign_and_publish(sam, bea, deal)
    perform(sam, bea, site)

    sam.open(deal).sees("The escrow paid USD 70,000.00 to Seller")
    assert not re.search("0x[0-9a-f]{6}", sam.front.inner_text())
    sam.inspect("follow-paid")
    sam.press("Run the audit")
    expect(sam.page.locator("dialog .notice.good")).to_be_visible()
    sam.inspect("audit")
    bundle = tmp_path / "bundle.zip"
    bundle.write_bytes(sam.download(sam.front.get_by_role("link", name="Download the bundle")).read_bytes())
    bea.open(deal, "copy").sees(ok(arbiter.get(f"{deal}/signing"))["contract_hash"])

    with make_workspace(tmp_path / "elsewhere") as elsewhere:
        assert json.loads(run("audit", bundle, "--json", workspace=elsewhere).stdout)["passed"]
        assert run("key", "import", "seller", seller_file, workspace=elsewhere).exit_code == 0
        seller = elsewhere.keys.unlock("seller", PASSPHRASE)
    assert [party["address"] for party in ok(arbiter.get(f"{deal}/signing"))["parties"]][:2] == [
        seller.address,
        buyer.address,
    ]
    sent = b"".join(sam.sent + bea.sent)
    assert seller.address.lower().encode() in sent
    for secret in (seller.secret.hex(), buyer.secret.hex(), PASSPHRASE, "ciphertext"):
        assert secret.encode() not in sent
