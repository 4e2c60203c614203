from datetime import date, datetime
from decimal import Decimal

import pytest

from aiascg.model.expressions import Day, Moment, Money, Number, Percent, Quantity
from aiascg.model.glossary import Entry
from aiascg.model.spelling import both, plural
from aiascg.model.text import Text

GLOSSARY = {"t": Entry("t", "unit", "metric ton", "公吨")}


@pytest.mark.parametrize(
    ("value", "en", "zh"),
    [
        (Day(date(2028, 2, 29)), "29 February 2028", "2028年2月29日"),
        (Moment(datetime.fromisoformat("2027-04-14T09:05")), "14 April 2027 at 09:05", "2027年4月14日09:05"),
        (Moment(datetime.fromisoformat("2027-04-14T23:59:59")), "14 April 2027 at 23:59:59", "2027年4月14日23:59:59"),
        (Money(Decimal("780000.00"), "CNY"), "CNY 780,000.00", "人民币780,000.00元"),
        (Money(Decimal("1.250"), "KWD"), "KWD 1.250", "KWD 1.250"),
        (Money(Decimal("2385.00"), "USD", "t"), "USD 2,385.00 per metric ton", "每公吨2,385.00美元"),
        (Money(Decimal(500), "JPY", "month"), "JPY 500 per month", "每月500日元"),
        (Quantity(Decimal(1), "business_day"), "1 business day", "1个工作日"),
        (Quantity(Decimal("203.460"), "t"), "203.460 metric tons", "203.460公吨"),
        (Percent(Decimal("0.05")), "0.05%", "0.05%"),
        (Number(Decimal("1E+3")), "1,000", "1,000"),
    ],
)
def test_a_value_is_spelled_in_both_languages(value, en, zh):
    assert both(value, GLOSSARY) == Text(en, zh)


def test_plurals():
    nouns = ["box", "query", "day", "square foot", "kg", "kWh", "GB", "pcs"]
    assert [plural(noun) for noun in nouns] == ["boxes", "queries", "days", "square feet", "kg", "kWh", "GB", "pcs"]
