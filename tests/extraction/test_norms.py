from datetime import date
from decimal import Decimal

import pytest

from aiascg.model.analysis import Amount, Due
from aiascg.model.expressions import Money, Percent, Quantity
from aiascg.model.hml import Corrections
from tests.support.reading import read


def days(count, unit="day"):
    return Quantity(Decimal(count), unit)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The samples shall be sent by the Seller.", [("obligation", "Seller")]),
        ("Neither party may assign this Contract.", [("prohibition", "each")]),
        ("The Buyer may not resell the goods.", [("prohibition", "Buyer")]),
        ("The Buyer may inspect the plant and may cancel the order.", [("permission", "Buyer"), ("power", "Buyer")]),
        ("If the Seller shall fail to ship, it shall refund the price.", [("obligation", "Seller")]),
        ("Risk shall pass on loading, and this Contract shall expire with it.", []),
        ("The Seller shall not be required to insure the goods.", []),
        ("Neither party shall be liable for loss of profit.", []),
        ("The Seller shall:\n(a) pack the goods; and\n(b) insure the goods.", [("obligation", "Seller")] * 2),
        ("乙方不得晚于2027年5月6日交付货物。", [("obligation", "乙方")]),
        ("收到发票后十日内，甲方向乙方支付货款。", [("obligation", "甲方")]),
        ("运费由乙方承担。", [("obligation", "乙方")]),
        ("本合同的供应范围与附件相应一致。", []),
    ],
)
def test_modality_and_bearer(text, expected):
    assert [(norm.modality, norm.bearer) for norm in read(text).norms] == expected


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("The Seller shall ship the goods no later than 4 May 2027.", Due("date", day=date(2027, 5, 4))),
        (
            "Within five (5) Business Days after delivery the Buyer shall pay.",
            Due("within", period=days(5, "business_day")),
        ),
        ("The Buyer may terminate this Contract on 30 days' notice.", Due("before", period=days(30))),
        ("If delivery is more than 30 days late, the Buyer may terminate this Contract.", None),
        ("乙方应提前七日通知甲方。", Due("before", period=days(7))),
        ("乙方逾期交货超过十日的，甲方有权解除本合同。", None),
    ],
)
def test_a_deadline_is_not_a_threshold(text, due):
    assert [norm.due for norm in read(text).norms] == [due]


def test_amounts():
    (penalty,) = read("乙方逾期交货的，每逾期一日，按合同总价的万分之五支付违约金，累计不超过合同总价的5%。").norms
    assert penalty.amount == Amount(rate=Percent(Decimal("0.05")), per=days(1), cap=Percent(Decimal(5)))
    (deposit,) = read("甲方应于2027年3月1日前支付押金人民币叁万元整。").norms
    assert deposit.amount == Amount(money=Money(Decimal(30000), "CNY"))


def test_parts_point_at_their_words():
    text = "If the goods are faulty, the Seller shall pay the Buyer USD 500 within 3 days after the claim."
    (norm,) = read(text).norms
    parts = {name: span.of(text) for name, span in norm.parts.items()}
    assert parts["condition"] == "If the goods are faulty"
    assert (parts["modal"], parts["counterparty"], parts["amount"]) == ("shall", "Buyer", "USD 500")
    assert parts["deadline"] == "within 3 days after the claim"


def test_a_corrected_sense_changes_the_reading():
    text = "The Seller shall deliver the goods by 4 May 2027."
    assert read(text).norms[0].verb == "deliver.v"
    assert read(text, corrections=Corrections(senses={"deliver": "send.v"})).norms[0].verb == "send.v"
