"""Readings as people type them."""

import re
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from aiascg.codic import Dictionary
from aiascg.model.expressions import Day, Money, Percent, Quantity, Ref
from aiascg.model.glossary import Entry
from aiascg.model.terms import Act, Deduct, Pay
from aiascg.readings import ReadingError, parse, write_all

SALE = Path(__file__).parents[2] / "examples" / "international-sale"
FULL_WIDTH = str.maketrans({chr(code): chr(code + 0xFEE0) for code in range(0x21, 0x7F)})


def outside_names(text, change):

    pieces = re.split(r"(\[[^]]*\]|【[^】]*】|“[^”]*”)", text)
    return "".join(piece if number % 2 else change(piece) for number, piece in enumerate(pieces))


HABITS = {
    "crlf and a byte-order mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "straight quotes": lambda text: text.replace("“", '"').replace("”", '"'),
    "curly apostrophes": lambda text: text.replace("'", "’"),
    "square brackets": lambda text: text.translate(str.maketrans("【】", "[]")),
    "lenticular brackets": lambda text: text.translate(str.maketrans("[]", "【】")),
    "half-width": lambda text: outside_names(
        text, lambda piece: piece.translate(str.maketrans("，：；（）。、", ",:;().,"))
    ),
    "full-width": lambda text: outside_names(text, lambda piece: piece.translate(FULL_WIDTH)),
    "extra spaces": lambda text: outside_names(text, lambda piece: " \t" + piece.replace(" ", " \u00a0 ") + "\u3000"),
    "spaces in names": lambda text: text.replace("[", "[ ").replace("】", " 】").replace("Unit Price", "Unit  Price"),
    "comments": lambda text: "# Draft 2 [from “Li”\n\n" + text.replace("\n", "  // agreed\n\n"),
    "no full stops": lambda text: text.replace(".\n", "\n").replace("。\n", "\n"),
    "wordings first": lambda text: "\n".join(sorted(text.splitlines(), key=lambda line: " = " not in line)),
}


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_of_typing_changes_nothing(habit, lang):
    clean = (SALE / f"readings.{lang}.txt").read_text("utf-8")
    assert parse(HABITS[habit](clean)) == parse(clean)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("means March 1, 2027", Day(date(2027, 3, 1))),
        ("MEANS 1st Mar 2027", Day(date(2027, 3, 1))),
        ("means 2027-03-01", Day(date(2027, 3, 1))),
        ("means USD1234.50", Money(Decimal("1234.50"), "USD")),
        ("means 1,234.50 EUR per week", Money(Decimal("1234.50"), "EUR", "week")),
        ("means 10 Business Days", Quantity(Decimal(10), "business_day")),
        ("means 30 calendar days", Quantity(Decimal(30), "day")),
        ("指 2027 年 3 月 1 日", Day(date(2027, 3, 1))),
        ("指USD 5.00", Money(Decimal("5.00"), "USD")),
        ("指人民币5000", Money(Decimal(5000), "CNY")),
        ("指每日人民币500元", Money(Decimal(500), "CNY", "day")),
        ("指15天", Quantity(Decimal(15), "day")),
        ("指0.3‰", Percent(Decimal("0.03"))),
    ],
)
def test_other_spellings_of_a_value(typed, value):
    assert parse(f"1 [X] {typed}").items[0].value == value


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("1 [I]: while overdue, [D] bears simple interest at 1.5% per month, up to USD 9.", "per 1 month"),
        ("1 [I]: while overdue, [D] bears simple interest at USD 5 per week per year.", "per week per 1 year"),
        ("1 【I】：【D】逾期期间，每日按0.05%计单利。", "per 1 day"),
        ("1 【I】：【D】逾期期间，每月按1%计单利。", "per 1 month"),
    ],
)
def test_a_rate_s_period_needs_no_number(typed, written):
    assert written in write_all(parse(typed), "en")


def test_paying_and_deducting_are_never_mere_verbs():
    text = (
        "1 [A]: [Buyer] must pay [Price] to [Seller].\n2 【B】：【Buyer】应当向【Seller】支付【Price】。\n"
        "3 【C】：【Buyer】有权从【A】中扣除【B】。\n4 [D]: [Buyer] shall [pay] [taxes]."
    )
    assert [type(norm.action) for norm in parse(text).items] == [Pay, Pay, Deduct, Act]
    for slip in ("1 [A]: [B] shall promptly pay [C] to [D].", "1 【A】：【B】应在【C】前交付【D】。"):
        with pytest.raises(ReadingError):
            parse(slip)


def test_a_unit_is_one_entry_in_the_singular_and_the_plural():
    terms = parse("1 [A] means 3 boxes.\n1 [B] means USD 2 per box.\n1 [C] means 4 cases.\n1 [D] means 5 kg.")
    assert [entry.en for entry in terms.glossary.values() if entry.kind == "unit"] == ["box", "case", "kg"]


def test_names_that_differ_in_case_are_two_names():
    norm = parse("1 [Invoice]: [Seller] shall send [invoice].", dictionary=Dictionary.core()).items[0]
    assert Ref(norm.name) != norm.action.theme[0]


def test_a_new_wording_takes_the_dictionarys_concept():
    dictionary = Dictionary.core()
    terms = parse("1 [Zorbing]: [Seller] shall ship [bill of lading].", dictionary=dictionary)
    assert terms.items[0].action.verb == dictionary.find("ship", "en", "verb").id
    assert write_all(terms, "zh") == "1 【英文：Zorbing】：【卖方】应装运【提单】。\n"
    assert write_all(terms, "en") == "1 [Zorbing]: [Seller] shall ship [bill of lading].\n"


def test_a_concepts_wording_is_left_out_if_the_contract_uses_it_for_something_else():
    glossary = {"v": Entry("v", en="Vendor", zh="卖方")}
    terms = parse("1 [Seller] is a party.", "en", glossary, Dictionary.core())
    assert terms.glossary[terms.items[0].name].zh is None
    assert glossary.keys() == {"v"}


def test_a_pair_completes_or_changes_an_entry_and_keeps_its_id():
    glossary = {"a": Entry("a", zh="甲方"), "b": Entry("b", en="Buyer", zh="买方")}
    terms = parse("1 [Party A] is a party.\n[Party A] = 【甲方】\n[Buyer] = 【买受人】", "en", glossary)
    assert terms.items[0].name == "a"
    assert terms.glossary == {"a": Entry("a", en="Party A", zh="甲方"), "b": Entry("b", en="Buyer", zh="买受人")}


def test_a_pair_may_be_written_either_way_round():
    assert parse("[Seller] = 【卖方】", "zh") == parse("[卖方] = [Seller]", "en")


@pytest.mark.parametrize("second", ["[Vendor] = 【卖方】", "[Seller] = 【出卖人】"])
def test_a_wording_cannot_stand_for_two_things(second):
    with pytest.raises(ReadingError) as caught:
        parse(f"[Seller] = 【卖方】\n{second}")
    assert [(problem.line, problem.code) for problem in caught.value.problems] == [(2, "wording_taken")]
