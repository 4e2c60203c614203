from pathlib import Path
from random import Random

import pytest
from msgspec.structs import asdict, replace

from aiascg.model.terms import Named, Prose, Terms
from aiascg.readings import diff, parse
from aiascg.readings.meaning import Meanings
from tests.support.random_terms import RandomTerms

SALE = (Path(__file__).parents[2] / "examples" / "international-sale" / "readings.en.txt").read_text("utf-8")
PAYMENT = "4.2 [Balance]: upon [Delivery], [Buyer] shall pay USD 5 to [Seller], within 10 business days"


def messages(old, new):
    return [change.message.en for change in diff(parse(old.replace("|", "\n")), parse(new.replace("|", "\n")))]


def test_a_whole_calendar_is_summed_up():
    days = ", ".join(f"{day} May 2027" for day in range(1, 21))
    week = "+ Business days are Monday to Friday, except 1 April 2027"
    assert messages(week, f"{week}, {days}") == [
        "+: the list of holidays gains 20 days between 1 May 2027 and 20 May 2027"
    ]


def test_a_deadline_moves():
    old, new = parse(PAYMENT), parse(PAYMENT.replace("10", "15"))
    (change,) = diff(old, new)
    assert change.message.en == "4.2: the deadline moves from 10 to 15 business days"
    assert change.message.zh == "4.2：期限由10个工作日改为15个工作日"
    assert (change.kind, change.clauses, change.old, change.new) == ("changed", ("4.2",), *old.items, *new.items)


@pytest.mark.parametrize(
    ("was", "now", "message"),
    [
        ("10 business days", "10 days", "4.2: the deadline moves from 10 business days to 10 days"),
        ("USD 5", "EUR 5", "4.2: the sum changes from USD 5 to EUR 5"),
        ("shall", "may", "4.2: a duty becomes a permission"),
        ("days", "days, unless [Waiver]", "4.2: the exception is now [Waiver], where there was none"),
        (", within 10 business days", "", "4.2: the deadline, 10 business days, is dropped"),
        ("days", "days, even after the contract ends", "4.2: it now applies even after the contract ends"),
        ("pay USD 5", "send [note]", "4.2: the action changes from pay USD 5 to [Seller] to send [note] to [Seller]"),
        ("4.2", "4.3", "4.3: in [Balance], its source changes from 4.2 to 4.3"),
        ("[Balance]", "[Rest]", "4.2: the English wording of [Balance] changes from “Balance” to “Rest”"),
    ],
)
def test_each_part_of_a_norm_is_named(was, now, message):
    assert messages(PAYMENT, PAYMENT.replace(was, now)) == [message]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("1 [A] means 1|1 [B] means 2", "1 [A] means 1|1 [B] means 3", ["1: in [B], the value changes from 2 to 3"]),
        (
            "1 [A] means [B] less [C]",
            "1 [A] means [C] less [B]",
            ["1: the value changes from [B] less [C] to [C] less [B]"],
        ),
        ("1 [A] is each of [B] and [C]", "1 [A] is each of [D] and [B]", ["1: the list gains [D] and loses [C]"]),
        ("1, 2 Prose only", "1 Prose only|2 [A] means 1", ["2: new: [A] means 1", "2: no longer prose only"]),
        ("+ The contract ends upon [A]", "", ["+: removed: The contract ends upon [A]"]),
        ("+ Times are in “UTC”", "+ Times are in “CET”", ["+: the time zone changes from “UTC” to “CET”"]),
        (
            "9 The English text prevails",
            "9 The Chinese text prevails",
            ["9: “The English text prevails” becomes “The Chinese text prevails”"],
        ),
        (
            "1 [A] is a party|[A] = 【甲】",
            "1 [A] is a party|[A] = 【乙】",
            ["1: the Chinese wording of [A] changes from “甲” to “乙”"],
        ),
    ],
)
def test_other_terms(old, new, expected):
    assert messages(old, new) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1 [A] means ([B] plus [C]) plus [D]", "1 [A] means [D] plus ([C] plus [B])"),
        ("1 [A] means the later of [B] and [C]", "1 [A] means the later of [C] and [B]"),
        ("1 [A]: [S] shall send [B] and [C]", "1 [A]: [S] shall send [C] and [B]"),
        ("1 [A]: [S] shall ensure that [B] is above 1", "1 [A]: [S] shall ensure that 1 is below [B]"),
        ("1, 2 [A] means USD 5", "2, 1 [A] means USD 5.00"),
        ("1, 2 Prose only", "2 Prose only|1 Prose only"),
    ],
)
def test_mere_order_and_spelling_are_no_change(old, new):
    assert messages(old, new) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "1 if [B] is below 1; else 2 if [B] is below 2; else 3",
            "2 if [B] is below 2; else 1 if [B] is below 1; else 3",
        ),
        ("([B] plus [B]) plus [C]", "[B] plus [C]"),
        ("1", "1%"),
    ],
)
def test_order_and_repetition_count_where_they_change_the_meaning(old, new):
    assert len(messages(f"1 [A] means {old}", f"1 [A] means {new}")) == 1


def test_a_second_lot_of_the_same_goods_is_a_change():
    assert messages("1 [A]: [S] shall ship 5 tons", "1 [A]: [S] shall ship 5 tons and 5 tons") == [
        "1: the object gains 5 tons"
    ]


def test_a_shuffled_contract_is_the_same():
    lines = SALE.splitlines()
    Random(0).shuffle(lines)
    assert diff(parse(SALE), parse("\n".join(lines))) == []


def test_swapped_translations_show():
    swapped = SALE.replace("【卖方】", "【?】").replace("【买方】", "【卖方】").replace("【?】", "【买方】")
    assert [change.kind for change in diff(parse(SALE), parse(swapped))] == ["reworded", "reworded"]


def test_no_change_to_any_field_of_any_term_is_missed():
    trees, meanings, seen = RandomTerms(Random(3)), Meanings({}), set()
    for _ in range(250):
        old = trees.term()
        for field, value in asdict(trees.node(type(old), 2)).items():
            new = replace(old, **{field: value})
            if isinstance(old, Prose) or meanings.of(old) == meanings.of(new):
                continue
            seen.add((type(old), field))
            changes = diff(Terms((old,), trees.glossary), Terms((new,), trees.glossary))
            assert changes, (old, new)
            assert isinstance(old, Named) or all(change.message.en != change.message.zh for change in changes)
    assert len(seen) > 80
