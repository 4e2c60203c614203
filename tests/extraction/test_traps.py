from datetime import date
from decimal import Decimal

import pytest

from aiascg.model.analysis import Amount, Due
from aiascg.model.expressions import Money, Quantity
from aiascg.model.terms import ListSeries, Norm
from tests.support.reading import read, written


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("At no time may the Seller pledge the moulds.", [("prohibition", "Seller")]),
        ("In no event shall the Seller be liable for lost sales.", []),
        ("It is the Seller's duty to label the drums.", [("obligation", "Seller")]),
        ("The Seller must have the drums ready by 4 May 2027.", [("obligation", "Seller")]),
        ("The Buyer, shall unload the drums.", [("obligation", "Buyer")]),
        ("If the Seller sends crates, the Buyer agrees that it will return them.", [("obligation", "Buyer")]),
        ("The Buyer may cancel if the Seller is late and shall fail to ship within 9 days.", [("power", "Buyer")]),
        ("The Buyer may take part in the defence of the claim.", [("permission", "Buyer")]),
        ("The Seller shall receive a fee of USD 70 by 4 May 2027.", [("obligation", "Buyer")]),
        ("USD 70 shall be paid within 5 days after delivery by the Seller.", [("obligation", None)]),
        ("Unpaid invoices shall bear interest at 1% per month.", [("obligation", "each")]),
        ("This Contract shall end upon either party giving 20 days' notice.", [("power", "each")]),
        ("A charge of USD 70 is due from the Buyer by 4 May 2027.", [("obligation", "Buyer")]),
        ("The Seller shall ship one lot by 4 May 2027 and the rest by 9 May 2027.", [("obligation", "Seller")] * 2),
        ("The Buyer shall be responsible for payment of the freight.", [("obligation", "Buyer")]),
        ("The Seller shall be entitled to payment for work done.", [("obligation", "Buyer")]),
        ("The Seller shall, in selling the drums, not make false claims.", [("prohibition", "Seller")]),
        ("The Buyer agrees that neither the Seller, nor any of its staff, or agents, shall be liable.", []),
        ("The Buyer acknowledges that the Seller has hired and may hire agents.", [("permission", "Seller")]),
        ("The Seller and/or the Buyer may assign this Contract.", [("permission", "each")]),
        ("The Seller must be approved by the Buyer.", [("obligation", "Buyer")]),
        ("The report shall be sent to the Buyer by 4 May 2027.", [("obligation", "Seller")]),
        ("This Contract shall, at the Buyer's option, immediately terminate.", [("power", "Buyer")]),
        ("Schedule 1 sets out the standards which the Seller will keep.", [("obligation", "Seller")]),
        ("No-charge repairs shall be provided by the Seller.", [("obligation", "Seller")]),
        ("The parties agree that neither party may copy the samples.", [("prohibition", "each")]),
        ("It is free, provided, however, that no party may assign it.", [("prohibition", "each")]),
        ("After expiry the Buyer shall no longer have the right to use the mark.", [("prohibition", "Buyer")]),
        ("The Seller shall not be prevented from selling to others.", []),
        ("The Seller shall in no circumstances be liable for lost sales.", []),
        ("Neither party shall disclose the price except as required by law.", [("prohibition", "each")]),
        ("The Seller has not sold, nor will it sell, any copies.", [("prohibition", "Seller")]),
        ("The Buyer shall, at its option, have the right to reject the drums.", [("power", "Buyer")]),
        ("The Buyer shall not, on a holiday, be entitled to enter.", [("prohibition", "Buyer")]),
        ("乙方应不向第三方披露图纸。", [("prohibition", "乙方")]),
        ("乙方不享有优先续租权。", []),
        ("乙方每月15日前向甲方报送销售报表。", [("obligation", "乙方")]),
        ("乙方同意在合同期内不经营同类商品。", [("prohibition", "乙方")]),
        ("乙方对货物享有留置权。", [("power", "乙方")]),
        ("押金于合同终止后7日内退还乙方。", [("obligation", "甲方")]),
        ("严禁乙方转售货物。", [("prohibition", "乙方")]),
        ("保证金由甲方在交还钥匙后五日内退还。", [("obligation", "甲方")]),
        ("乙方如未还款，由担保公司在收到通知后十日内偿还。", [("obligation", None)]),
        ("乙方收到通知后2小时内到达机房，8小时内恢复供电。", [("obligation", "乙方")] * 2),
        ("甲方有权要求乙方退货，并承担合同总价10%的违约金。", [("power", "甲方")] * 2),
    ],
)
def test_who_is_bound(text, expected):
    assert [(norm.modality, norm.bearer) for norm in read(text).norms] == expected


@pytest.mark.parametrize(
    ("text", "due"),
    [
        (
            "The Seller shall ship within 3 to 6 days after the order.",
            Due("within", period=Quantity(Decimal(6), "day")),
        ),
        ("The Seller shall ship by Tuesday, 4 May 2027.", Due("date", day=date(2027, 5, 4))),
        ("乙方应交付货物，最迟不得晚于2027年5月4日。", Due("date", day=date(2027, 5, 4))),
        ("甲方应于每月最后一个工作日前与乙方对账。", Due("every", period=Quantity(Decimal(1), "month"))),
        ("The Buyer may audit the accounts for the last 6 months preceding its notice.", None),
        ("The Seller shall move nothing without 10 days' notice.", None),
    ],
)
def test_deadlines(text, due):
    assert [norm.due for norm in read(text).norms] == [due]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("The Seller shall repair the pump within several weeks.", "vague_time"),
        ("The Seller shall send the drawings by the end of the year.", "vague_time"),
        ("The Seller shall ship the goods on a date to be agreed.", "vague_time"),
        ("The Seller shall ship within 5 business after the order.", "no_unit"),
        ("乙方应于年底前完成调试。", "vague_time"),
        ("乙方应在几天内更换滤芯。", "vague_time"),
        ("The Seller shall ship by Friday, 4 May 2027.", "day_or_month"),
        ("乙方应于2027年5月4日（星期五）前交付货物。", "day_or_month"),
        ("The Buyer shall pay a deposit of 8,000 by 4 May 2027.", "vague_sum"),
        ("The Buyer shall pay 10% of USD 5,000, being USD 600, by 4 May 2027.", "rate_against_sum"),
        ("The Buyer shall pay USD 100 within 10 days after shipment or acceptance.", "two_starts"),
    ],
)
def test_no_silent_guess_or_loss_a_doubt_is_asked(text, code):
    assert [question.code for question in read(text).questions] == [code]


def test_the_chosen_start_is_the_trigger():
    text = "The Buyer shall pay USD 100 within 10 days after shipment or acceptance."
    assert "upon [Shipment], [Buyer] shall pay USD 100" in written(read(text, {"1-start": "first"}))


def test_a_share_that_agrees_with_its_figure_is_that_sum():
    analysis = read("甲方应于2027年3月1日前支付货款80,000元的25%，即20,000元。")
    assert analysis.questions == ()
    assert analysis.norms[0].amount == Amount(money=Money(Decimal(20000), "CNY"))


@pytest.mark.parametrize(
    "text",
    [
        "The Seller shall ship within 8 days after the order or by 4 May 2027, whichever comes first.",
        "The Seller shall ship within 8 days after the order, and in any event by 4 May 2027.",
        "The Seller shall ship the goods by 4 May 2027 or such later date as the Buyer names.",
        "This Contract shall continue until terminated by either party on 30 days' notice.",
        "双方对图纸负有保密义务，保密期限为合同终止后两年。",
    ],
)
def test_a_term_never_says_half_of_its_sentence(text):
    analysis = read(text)
    assert analysis.norms
    assert analysis.terms.of_type(Norm) == []


def test_a_balance_in_the_same_sentence_is_what_is_left():
    text = "1. The price is USD 900.\n2. The Buyer shall pay USD 200 by 4 May 2027 and the balance by 9 May 2027."
    assert "[Price] less USD 200" in written(read(text))


def test_interest_runs_on_both_debts_of_one_sentence():
    text = """1. The Buyer shall pay a deposit of USD 200 by 4 May 2027.
2. The Seller shall refund the deposit and pay the costs by 9 June 2027.
3. Overdue sums bear interest at 9% per annum."""
    terms = read(text).terms
    (debts,) = terms.of_type(ListSeries)
    assert {debt.id for debt in debts.members} == {norm.name for norm in terms.of_type(Norm)}
    assert len(debts.members) == 3


def test_damages_that_a_clause_sets_aside_are_not_what_it_pays():
    text = """第一条 乙方应于2027年3月1日前交货。
第二条 乙方逾期交货的，每逾期一日，应支付违约金人民币100元。
第三条 乙方应于退货后10日内付清，第二条的违约金不再另计。"""
    analysis = read(text)
    assert "支付【应付" in written(analysis)
    assert [question.id for question in analysis.questions] == ["2-net"]


PRICE = "1. The price is USD 10,000.\n2. The Buyer shall pay the price by 4 May 2027.\n"
REDUCED = PRICE + "3. The price shall be reduced by 2% if the goods are damp."
DAMAGES = """1. The Seller shall deliver the goods by 4 May 2027.
2. If the Seller fails to deliver on time, it shall pay damages of USD 50 per day of delay.
"""
BALANCE = """第一条 合同总价为人民币100,000元。
第二条 甲方应于2027年3月1日前支付合同总价的30%。甲方应于2027年6月1日前支付剩余款项。
第三条 甲方应于2027年2月1日前支付定金人民币5,000元。"""


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (REDUCED, ["2-net"]),
        (DAMAGES + "3. The Seller's liability shall not exceed USD 900.", ["2-net"]),
        (DAMAGES + "3. Clause 2 does not apply in winter.", ["2-except"]),
        (BALANCE, ["2-net2"]),
        (PRICE + "3. The Seller's liability shall not exceed USD 900.", []),
        (PRICE + "3. The Buyer may deduct its costs from the price.", []),
    ],
)
def test_what_another_clause_changes_is_asked_about(text, asked):
    assert [question.id for question in read(text).questions] == asked


@pytest.mark.parametrize(
    ("answer", "reading"),
    [("apart", "shall pay [Price]"), ("attested", "shall pay [Sum due]"), ("prose", "2 Prose only")],
)
def test_a_changed_sum_is_kept_attested_or_left_as_prose(answer, reading):
    answered = read(REDUCED, {"2-net": answer})
    assert answered.questions == ()
    assert reading in written(answered)
