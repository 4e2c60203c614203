from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aiascg.codic import find_values, named_currencies
from aiascg.model import spelling
from aiascg.model.expressions import TIME_UNITS, ClauseRef, Day, Moment, Money, Number, Percent, Quantity


def day(text):
    return Day(date.fromisoformat(text))


def money(value, currency, per=None):
    return Money(Decimal(value), currency, per)


def count(value, unit):
    return Quantity(Decimal(value), unit)


def percent(value):
    return Percent(Decimal(value))


def values(text, **options):
    return find_values(text, "en" if text.isascii() else "zh", **options)


def only(marked, **options):
    """The one token of a text, which must span what stands between « and »."""
    text = marked.replace("«", "").replace("»", "")
    (token,) = values(text, **options)
    assert token.text == text[token.start : token.end] == marked.partition("«")[2].partition("»")[0]
    return token


CLEAR = {
    "by «15 August 2019».": day("2019-08-15"),
    "on «Aug. 15th, 2019» the": day("2019-08-15"),
    "this «3rd day of March, 2027»": day("2027-03-03"),
    "the «twenty-first day of May 2027»": day("2027-05-21"),
    "on «1 May 2027» Seller may ship": day("2027-05-01"),
    "«15-Aug-2019»": day("2019-08-15"),
    "«2027-03-04»": day("2027-03-04"),
    "于«2027.3.4»前": day("2027-03-04"),
    "«13/04/2027»": day("2027-04-13"),
    "«3-14-18»": day("2018-03-14"),
    "ON THE «19  DAY OF MAY , 2010»": day("2010-05-19"),
    "«4/13/27»": day("2027-04-13"),
    "«04/04/2027»": day("2027-04-04"),
    "于«二〇二七年十二月三十一日»前": day("2027-12-31"),
    "«二O二七年元月五日»": day("2027-01-05"),
    "«２０２７ 年 ３ 月 １５ 日»": day("2027-03-15"),
    "自«_2026__年7__月_8_日»起": day("2026-07-08"),
    "至«_2027__年_7_月20__日»止": day("2027-07-20"),
    "by «5:30 p.m. on 1 March 2027»": Moment(datetime.fromisoformat("2027-03-01T17:30")),
    "«2027年3月1日下午5时»前": Moment(datetime.fromisoformat("2027-03-01T17:00")),
    "«2027年3月1日24时»止": day("2027-03-01"),
    "within «five (5) Business Days» of": count(5, "business_day"),
    "within «10 (ten) working days»": count(10, "business_day"),
    "within «24 h» after": count(24, "hour"),
    "a «30-day» period": count(30, "day"),
    "a «twelve-month» term": count(12, "month"),
    "«sixty (60) days»' notice": count(60, "day"),
    "«one hundred and twenty (120) consecutive calendar days»": count(120, "day"),
    "for «6 calendar months»": count(6, "calendar_month"),
    "«four (4) quarters»": count(12, "month"),
    "«half a year»": count(6, "month"),
    "«one and a half years»": count(18, "month"),
    "«十五个工作日»内": count(15, "business_day"),
    "«十五個工作日»內": count(15, "business_day"),
    "«半年»内": count(6, "month"),
    "«一年半»": count(18, "month"),
    "«两周»": count(2, "week"),
    "«一个半小时»": count(90, "minute"),
    "每逾期«一日»，": count(1, "day"),
    "«三十（30）日»内": count(30, "day"),
    "在«__10___个工作日»内": count(10, "business_day"),
    "在«【30】日»内": count(30, "day"),
    "within «__30__ days»": count(30, "day"),
    "«USD 477,000.00»": money("477000", "USD"),
    "«US$1.5 million»": money("1500000", "USD"),
    "«EUR 1.250,50»": money("1250.50", "EUR"),
    "«€2m»": money("2000000", "EUR"),
    "«10 000 euros»": money("10000", "EUR"),
    "«£.50»": money("0.5", "GBP"),
    "«R1,500,000»": money("1500000", "ZAR"),
    "«Ten Thousand Five Hundred US Dollars (US$10,500.00)»": money("10500", "USD"),
    "«USD 477,000.00 (say US Dollars four hundred and seventy-seven thousand only)»": money("477000", "USD"),
    "«One Hundred and 50/100 U.S. Dollars ($100.50)»": money("100.5", "USD"),
    "«NTD 3 million (SAY THREE MILLION ONLY)»": money("3000000", "TWD"),
    "«ten euros and five cents»": money("10.05", "EUR"),
    "«USD 2,385.00 per metric ton»": money("2385", "USD", "metric-ton.u"),
    "«USD 135/hour»": money("135", "USD", "hour"),
    "«人民币壹拾贰万元整（¥120,000.00）»": money("120000", "CNY"),
    "«人民幣壹拾貳萬叁仟零伍圓陸角柒分»": money("123005.67", "CNY"),
    "«人民币20,000元（大写：贰万元整）»。": money("20000", "CNY"),
    "«人民币（大写）：壹拾伍万元整（小写）：¥150000»": money("150000", "CNY"),
    "«人民币___15___万元（大写：_壹拾伍万____元整）»": money("150000", "CNY"),
    "«15000元（大写：壹万伍元整）»": money("15000", "CNY"),
    "«1.2亿元»": money("120000000", "CNY"),
    "«一亿二千万零五元»": money("120000005", "CNY"),
    "«两万五元»": money("25000", "CNY"),
    "«8.5万美元»": money("85000", "USD"),
    "«港币96,000元»": money("96000", "HKD"),
    "«500日元»": money("500", "JPY"),
    "«¥5000元»": money("5000", "CNY"),
    "按«每吨人民币4,350元»": money("4350", "CNY", "metric-ton.u"),
    "«5元/公斤»": money("5", "CNY", "kilogram.u"),
    "«six percent (6%)»": percent(6),
    "«five (5%) percent» of": percent(5),
    "«8 per cent»": percent(8),
    "«1 1/2%» per month": percent("1.5"),
    "«one and one-half percent (1 ½%)»": percent("1.5"),
    "«one-half of one percent»": percent("0.5"),
    "«0,5 %»": percent("0.5"),
    "«1.250%»": percent("1.25"),
    "«250 basis points»": percent("2.5"),
    "«half» of the price": percent(50),
    "«0.5‰»": percent("0.05"),
    "«万分之五»": percent("0.05"),
    "«萬分之五»": percent("0.05"),
    "«千分之五»": percent("0.5"),
    "«百分之二点五»": percent("2.5"),
    "«百分之二十（20％）»": percent(20),
    "«四分之一»": percent(25),
    "月息«八厘»": percent("0.8"),
    "年息«八厘»": percent(8),
    "«200 metric tons»": count(200, "metric-ton.u"),
    "«30,000 lbs». of": count(30000, "pound.u"),
    "«1,200平方米»": count(1200, "square-metre.u"),
    "«5万吨»": count(50000, "metric-ton.u"),
    "at «-18°C»": count(-18, "degree-celsius.u"),
    "«three times» the price": count(3, "time.u"),
    "«3 times» a year": count(3, "occurrence.u"),
    "«five hundred pounds (£500)»": money("500", "GBP"),
    "«500 pounds» of beef": count(500, "pound.u"),
    "«0.5元/度»": money("0.5", "CNY", "kwh.u"),
    "«3吨»": count(3, "metric-ton.u"),
    "«两倍»": count(2, "time.u"),
    "within «three» after": Number(Decimal(3)),
    "under «Clause 4.2(a)» above": ClauseRef("4.2(a)"),
    "under «Section X» of this Agreement": ClauseRef("X"),
    "in «clause Y.1»": ClauseRef("Y.1"),
    "«Article Seven»": ClauseRef("7"),
    "本合同«第4.1条»": ClauseRef("4.1"),
    "«第三条第二款»": ClauseRef("3(2)"),
    "«第十二條第（三）項»": ClauseRef("12(3)"),
}


@pytest.mark.parametrize(("marked", "value"), CLEAR.items())
def test_a_value_is_one_token(marked, value):
    token = only(marked)
    assert (token.kind, token.value, token.doubt) == ("value", value, None)


DOUBTFUL = {
    "«03/04/2027»": ("day_or_month", [day("2027-04-03"), day("2027-03-04")]),
    "«31 September 2027»": ("no_such_date", [day("2027-09-30"), day("2027-10-01")]),
    "«2027年2月29日»": ("no_such_date", [day("2027-02-28"), day("2027-03-01")]),
    "«2027-13-45»": ("no_such_date", []),
    "by «26 March».": ("no_year", []),
    "«1月31日»前": ("no_year", []),
    "in «April 2027»": ("no_day", [day("2027-04-01"), day("2027-04-30")]),
    "«¥500»": ("currency", [money(500, "CNY"), money(500, "JPY")]),
    "«ten (90) days»": ("words_against_digits", [count(90, "day"), count(10, "day")]),
    "«壹拾贰万元整（¥102,000）»": ("words_against_digits", [money(102000, "CNY"), money(120000, "CNY")]),
    "«five percent (6%)»": ("words_against_digits", [percent(6), percent(5)]),
    "«EUR 1.250»": ("separator", [money("1.25", "EUR"), money(1250, "EUR")]),
    "«壹万伍元»": ("separator", [money(15000, "CNY"), money(10005, "CNY")]),
    "利息«五厘»": ("unit", [percent(5), percent("0.5"), percent("0.05")]),
    "«三分之一»": ("fraction", [percent("33.33"), percent("33.333333")]),
}


@pytest.mark.parametrize(("marked", "expected"), DOUBTFUL.items())
def test_no_silent_guess_at_a_doubtful_value(marked, expected):
    token = only(marked)
    assert (token.value, token.doubt, list(token.candidates)) == (None, *expected)


@pytest.mark.parametrize(
    ("contract", "currency"),
    [
        ("All sums are in US dollars.", "USD"),
        ("in lawful money of the\nUnited States", "USD"),
        ("The deposit is HK$100, and freight is in EUR.", "HKD"),
        ("USD or SGD, as the Buyer chooses", None),
        ("The price is in euros.", None),
        ("Seller supplies CAD drawings.", None),
    ],
)
def test_only_the_contract_settles_a_dollar_sign(contract, currency):
    token = only("«$1.5 million»", currencies=named_currencies(contract))
    assert token.value == (currency and money(1500000, currency))
    assert token.doubt == (None if currency else "currency")


@pytest.mark.parametrize(
    ("marked", "awaits"),
    [
        ("within «____ days»", "period"),
        ("pay «$[●]»", "sum"),
        ("«[***]%» of", "rate"),
        ("on «[insert date]»", None),
        ("this «____ day of ________, 20__»", "date"),
        ("«March __, 2027»", "date"),
        ("于«____年__月__日»前", "date"),
        ("于«20__年__月__日»前", "date"),
        ("于«2027年3月__日»前", "date"),
        ("于 «年 月 日»前", "date"),
        ("«人民币＿＿＿万元»", "sum"),
        ("«万分之__»", "rate"),
        ("违约金«    元»", "sum"),
    ],
)
def test_an_unfilled_blank_says_what_it_waits_for(marked, awaits):
    token = only(marked)
    assert (token.pos, token.doubt, token.concept) == ("blank", "blank", awaits)


@pytest.mark.parametrize(
    ("marked", "pos"),
    [
        ("每月«5日»前", "day_of_month"),
        ("次月«十日»前", "day_of_month"),
        ("by the «5th day» of each month", "day_of_month"),
        ("the «tenth (10th) business day» after", "ordinal"),
        ("«第5个工作日»", "ordinal"),
        ("«二季度»", "ordinal"),
        ("«2027年»", "year"),
        ("于«3月»交货", "month"),
        ("by «6:00 a.m.»", "time"),
        ("«Section 13(d)» of the Exchange Act", "citation"),
        ("《民法典》«第五百八十五条»", "citation"),
    ],
)
def test_what_looks_like_a_period_or_a_reference_and_is_not(marked, pos):
    assert only(marked).pos == pos


@pytest.mark.parametrize(
    "text",
    [
        "one party may first notify the third party, in this section a notice",
        "a one-time fee under ISO9001 (2) and item A-1",
        "任何一方向第三方一次性支付一切费用，统一于同一日参加，十分重要，万一发生，实行三包",
        "6.1 月租金",
    ],
)
def test_numerals_in_words_and_labels_are_no_values(text):
    assert values(text) == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Clauses 4.1, 4.2(a) and (b)", [ClauseRef("4.1"), ClauseRef("4.2(a)"), ClauseRef("4.2(b)")]),
        ("under Clause 4.1, 30 days after", [ClauseRef("4.1"), count(30, "day")]),
        ("under Section 5.2, (b) outages", [ClauseRef("5.2")]),
        ("第5.1、5.2条", [ClauseRef("5.1"), ClauseRef("5.2")]),
        ("the first (30) days", [count(30, "day")]),
        ("3 to 5 days", [count(3, "day"), count(5, "day")]),
        ("from 1 to 20 April 2027", [day("2027-04-01"), day("2027-04-20")]),
        ("between 1 April and 20 May 2027", [day("2027-04-01"), day("2027-05-20")]),
        ("from 1 December to 20 January 2028", [None, day("2028-01-20")]),
        ("2027年4月1日至20日", [day("2027-04-01"), day("2027-04-20")]),
        ("2027年4月1日起至5月20日", [day("2027-04-01"), day("2027-05-20")]),
        ("USD 100 (seven hundred yuan)", [money(100, "USD"), money(700, "CNY")]),
        ("小计746,000元；（二）夹具8套", [money(746000, "CNY"), count(8, "set.u")]),
        ("20% (USD 5,000)", [percent(20), money(5000, "USD")]),
    ],
)
def test_neighbouring_values_stay_apart(text, expected):
    assert [token.value for token in values(text)] == expected


def test_offsets_count_from_the_document_and_forms_are_plain():
    (token,) = find_values("應於３０個工作日內", "zh", 100)
    assert (token.start, token.end, token.text, token.form) == (102, 108, "３０個工作日", "30个工作日")


amounts = st.decimals(0, 10**9, places=2)
any_value = st.one_of(
    st.builds(Day, st.dates(date(1950, 1, 1), date(2099, 12, 31))),
    st.builds(Money, amounts, st.sampled_from(["USD", "CNY", "EUR", "HKD"])),
    st.builds(Percent, st.decimals(0, 100, places=3)),
    st.builds(Quantity, st.integers(1, 999).map(Decimal), st.sampled_from(TIME_UNITS)),
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(any_value, st.sampled_from(["en", "zh"]))
def test_a_value_reads_back_as_readings_spell_it(value, lang):
    assert [token.value for token in find_values(spelling.spell(value, lang), lang)] == [value]
