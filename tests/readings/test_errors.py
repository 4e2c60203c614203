import pickle
from pathlib import Path
from random import Random

import pytest

from aiascg.readings import ReadingError, check_text, complete, parse
from aiascg.readings.parser import MAX_LINE_LENGTH, MAX_NESTING

SALE = Path(__file__).parents[2] / "examples" / "international-sale"


def problem_in(text):
    with pytest.raises(ReadingError) as caught:
        parse(text)
    return caught.value.problems[0]


def test_an_error_gives_line_column_what_was_expected_and_the_nearest():
    with pytest.raises(ReadingError) as caught:
        parse("# terms\n1 Prose only.\n4 [A]: [Seller] shal ship [Goods].\n5 【B】：【卖方】有全解除【合同】。")
    english, chinese = caught.value.problems
    assert (english.line, english.column, english.nearest) == (3, 17, "shall")
    assert "“may elect to”" in english.expected
    assert (chinese.line, chinese.column, chinese.expected) == (4, 12, ("“权”",))
    assert caught.value.message.en.startswith("Line 3, column 17: expected “shall”")
    assert caught.value.message.zh.startswith("第3行第17列：此处应为“shall”")
    assert pickle.loads(pickle.dumps(caught.value)).problems == caught.value.problems


@pytest.mark.parametrize(
    ("text", "column", "code", "words"),
    [
        ("1 [A means 3.", 3, "unclosed", "closing bracket"),
        ("1 Times are in “UTC.", 16, "unclosed", "closing quotation"),
        ("1 [ ] means 3.", 3, "empty_name", "empty"),
        ("1 [A] means 30 February 2027.", 13, "no_such_date", "no 30 February 2027"),
        ("1 【A】指2027年3月1日24:00。", 16, "no_such_time", "23:59"),
        ("1 [A] means $5.", 13, "unclear_currency", "USD"),
        ("1 【A】指5万元。", 8, "unclear_currency", "万元"),
        ("1 [A] means 03/04/2027.", 15, "syntax", "found “/”"),
        ("1 [A] means EUR 1.234,50.", 22, "syntax", "found “,”"),
        ("1 [A] means 1 March.", 15, "syntax", "found “March”"),
        ("1 Prose only. 2 Prose only.", 15, "text_after_reading", "a line of its own"),
        ("1 [A]: [B] shall ship [C], 好 by [D].", 28, "syntax", "“not before”"),
        ("1 [A] means", 12, "syntax", "the line ends"),
        ("[A] means 3.", 5, "syntax", "clause number"),
        ("The contract ends upon [A].", 1, "syntax", "clause number"),
        ("1 [A] means [B] plus [C] plus [D].", 26, "syntax", "parentheses"),
        ("1 [A]: [B] shall deliver within 3 days.", 26, "syntax", "comma"),
        ("1 [A]: [B] may not assign [C].", 16, "syntax", "“shall not”"),
        ("1 [A]: [B] shall pay [C].", 25, "syntax", "expected “to”"),
        ("1 【A】：【B】应在10日内交付【C】。", 12, "syntax", "于…内"),
        ("1 【A】：【B】应于2027年6月30日前交付【C】。", 23, "syntax", "最迟于"),
    ],
)
def test_a_slip_is_named(text, column, code, words):
    problem = problem_in(text)
    assert (problem.column, problem.code) == (column, code)
    assert words in problem.message.en
    assert problem.message.zh != problem.message.en


@pytest.mark.parametrize(
    "typed", ["means 5 million", "means 5 percent", "means 5 per cent", "指5万", "指5万美元", "指3月"]
)
def test_a_word_for_a_number_is_never_taken_for_a_unit(typed):
    assert problem_in(f"1 [A] {typed}").code in ("syntax", "unclear_currency")


def test_input_past_the_limits_is_refused():
    def nested(depth):
        return "1 [A] means " + "1 if 1 is below (" * depth + "1" + "); else 2" * depth

    assert check_text(nested(MAX_NESTING)) == []
    assert problem_in(nested(MAX_NESTING + 1)).code == "too_deep"
    assert problem_in("x" * (MAX_LINE_LENGTH + 1)).code == "too_long"


def test_a_damaged_line_is_read_or_refused_and_never_crashes():
    random = Random(1)
    lines = [line for lang in ("en", "zh") for line in (SALE / f"readings.{lang}.txt").read_text("utf-8").split("\n")]
    refused = 0
    for _ in range(400):
        line, other = random.sample([line for line in lines if len(line) > 30], 2)
        cut, piece = random.randrange(len(line)), random.randrange(len(other))
        text = line[:cut] + other[piece : piece + random.randrange(6)] + line[cut + random.choice([0, 1, 5, 500]) :]
        problems = check_text(text)
        refused += any(problem.code == "syntax" for problem in problems)
        assert all(1 <= problem.column <= len(text) + 1 for problem in problems)
        assert all(0 <= each.start <= cut <= each.end for each in complete(text, cut))
    assert refused > 100


def test_faults_of_meaning_are_placed_beside_the_contracts_other_terms():
    sale = parse((SALE / "readings.en.txt").read_text("utf-8"))
    text = "\n+ 【Tip】：一旦【装云】，【买方】应向【卖方】支付3公吨。"
    problems = check_text(text, "zh", sale.glossary, others=sale.items)
    assert [(each.line, each.column, each.code, each.nearest) for each in problems] == [
        (2, 11, "undefined_name", "装运"),
        (2, 28, "wrong_type", None),
    ]
