"""Reviewing and negotiating, control by control."""

import pytest
from playwright.sync_api import expect

from tests.support.agreements import PROSE, example
from tests.support.web import negotiating, ok

pytestmark = pytest.mark.slow

# The character beyond 16 bits comes before the lit words, for spans count code points and JavaScript does not.
CHINESE = """采购合同

甲方（买方）：𠮷祥机电有限公司
乙方（卖方）：东岭设备有限公司

第一条 𠮷祥牌设备的价款为人民币壹拾万元整（¥100,000.00）。

第二条 设备为𠮷祥牌。甲方应于2027年4月20日前向乙方支付人民币50,000元。

第三条 乙方应及时交付设备，甲方应退还质保金额。
"""


@pytest.fixture(scope="module")
def sides(site):
    return site.person("Seller's counsel"), site.person("买方法务", "zh")


def test_a_chinese_contract_is_pointed_at_answered_and_corrected(sides, visit):
    deal = sides[1].paste(CHINESE)
    sides[1].sit(deal, "甲方")
    bea = visit(sides[1], "zh").open(deal)
    bea.clause("2").locator(".reading").last.focus()
    expect(bea.clause("2").locator("mark.bearer")).to_have_text("甲方")
    expect(bea.clause("2").locator("mark.deadline")).to_contain_text("2027年4月20日前")

    bea.page.locator("[data-key=filter-questions]").click()
    expect(bea.clause("2")).to_be_hidden()
    bea.clause("3").get_by_role("textbox").first.fill("15日")
    bea.page.keyboard.press("Enter")
    bea.is_told("已保存为第 2 稿").press("全部条款")
    expect(bea.clause("3")).to_contain_text("已答复")

    def words():
        bea.press("分词与结构", bea.clause("3"))
        expect(bea.clause("3").locator(".mnl").first).to_contain_text("(")
        return bea.clause("3").locator(".hml .word > span")

    before = words().all_inner_texts()
    bea.inspect("review-words")
    bea.clause("3").locator(".hml button", has_text="质保").click()
    bea.inspect("split")
    bea.press("在“保”与“金”之间切分")
    bea.press("在“金”与“额”之间切分")
    bea.press("重新释读")
    bea.is_told("已保存为第 3 稿")
    assert {"质保", "质保金", "金额", "额"} <= set(before) ^ set(words().all_inner_texts())

    bea.press("选择时区")
    bea.fill("适用的法定节假日（选填）", "CN")
    bea.press("提交修改")
    bea.is_told("已保存为第 4 稿")
    expect(bea.clause("+")).to_contain_text("Asia/Shanghai")
    expect(bea.clause("+")).to_contain_text("2027年10月1日")
    expect(bea.page.get_by_role("button", name="选择时区")).to_have_count(0)


def test_a_sense_is_picked_and_a_reading_is_typed_with_the_keyboard(sides, visit):
    deal = negotiating(*sides)
    sam = visit(sides[0]).open(deal)
    sam.press("HML and MNL", sam.clause("2"))
    sam.clause("2").locator(".hml .several", has_text="ship").click()
    sam.front.get_by_role("radio").last.check()
    chosen = sam.front.get_by_role("radio").last.input_value()
    sam.inspect("sense")
    sam.press("Read again")
    sam.is_told("Saved as revision 2")
    hml = ok(sides[0].get(f"{deal}/review?hml=true&clause=2"))["clauses"][0]["hml"]
    assert next(word for word in hml if word["text"] == "ship")["senses"][0]["iid"] == chosen

    opener = sam.page.locator("[data-key=reading-1]")
    opener.press("Enter")
    box = sam.page.get_by_label("Reading", exact=True)
    box.fill("1 [Advance payment]: [Buyer] shall pay USD 9,000 to [Sel")
    expect(sam.front.get_by_role("option", name="[Seller]")).to_be_visible()
    expect(sam.front.locator(".fault")).to_contain_text("Line 1, column")
    sam.inspect("reading-editor")
    for key in ("ArrowDown", "Enter"):
        box.press(key)
    sam.page.keyboard.insert_text(", by 10 March 2027.")
    sam.sees("This can be read.")
    sam.press("Propose")
    sam.is_told("Saved as revision 3")
    expect(opener).to_be_focused()
    expect(sam.clause("1")).to_contain_text("This reading states another date or sum than the words do.")


def test_two_edits_at_once_never_overwrite_each_other_unseen(sides, visit):
    deal = negotiating(*sides)
    sam = visit(sides[0]).open(deal)
    sam.press("Change the words", sam.clause("5"))
    sam.fill("The clause's words", "This contract is governed by the law of England.")
    ok(sides[1].edit(deal, wording={"5": "This contract is governed by the law of Germany."}))
    sam.press("Propose")
    expect(sam.front.locator("ins")).to_contain_text("Germany")
    sam.inspect("conflict")
    sam.press("Cancel")
    assert "Germany" in ok(sides[0].get(f"{deal}/prose"))["text"]
    expect(sam.page.locator("dialog")).to_have_count(1)
    sam.press("Propose")
    sam.press("Make my change on top", sam.page)
    sam.is_told("Saved as revision 3")
    expect(sam.clause("5")).to_contain_text("England")

    sam.tab("negotiate").page.get_by_role("button", name="Restore").last.click()
    expect(sam.page.locator("dialog ins")).to_contain_text("Singapore")
    sam.press("Restore")
    sam.is_told("Saved as revision 4")
    sam.press("Propose a new text")
    sam.fill("Or paste the text", PROSE.replace("Singapore", "Japan"))
    sam.press("Propose")
    sam.is_told("Saved as revision 5")
    expect(sam.page.locator("ins")).to_contain_text("Japan")


def test_a_finding_stands_at_its_clause_and_can_be_set_aside(sides, visit):
    deal = negotiating(*sides, prose=PROSE + "\n6. Notices are given as Clause 19 provides.\n")
    sam = visit(sides[0]).open(deal)
    sam.clause("6").locator(".finding").hover()
    expect(sam.clause("6").locator("mark.doubt")).to_contain_text("19")
    sam.press("Set aside", sam.clause("6"))
    sam.fill("Why it does not matter", "The annex follows.")
    sam.press("Set aside")
    expect(sam.clause("6")).to_contain_text("Set aside: The annex follows.")


def test_moving_a_date_in_a_rehearsal_moves_the_sums(sides, visit):
    sam = visit(sides[0]).open(negotiating(*sides, *example("international-sale")), "rehearse")
    sam.press("Suppose that all is done on time")
    shipment = sam.page.locator(".steps li", has_text="Shipment")
    expect(shipment.get_by_label("Date", exact=True)).to_have_value("2027-04-20")
    sam.page.get_by_label("Value (metric ton)").fill("200")
    sam.sees("USD 381,600.00")
    sam.fill("Show the position as at", "2027-05-10")
    shipment.get_by_role("slider").fill("6")
    damages = sam.page.locator(".worked", has=sam.page.get_by_text("Damages", exact=True))
    expect(damages.locator("summary")).to_contain_text("USD 2,385.00")
    damages.locator("summary").click()
    expect(damages.locator(".reasons")).to_contain_text("0.5%")
    sam.inspect("rehearse-moved")
