import pytest

from aiascg.readings import complete, parse

KNOWN = """1 [Shipment]: [Seller] shall ship 3 crates.
[Seller] = 【卖方】
[Shipment] = 【装运】
verb [ship] = 【装运】
unit [crate] = 【箱】
"""


def applied(typed, lang=None):
    """The lines that result from each completion at the ▸."""
    text = KNOWN + typed.replace("▸", "")
    return [
        (text[: each.start] + each.text + text[each.end :]).removeprefix(KNOWN)
        for each in complete(text, len(KNOWN) + typed.index("▸"), lang)
    ]


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("2 [A]: upon [shi▸", ["2 [A]: upon [Shipment]"]),
        ("2 [A]: upon [Sel▸], x", ["2 [A]: upon [Seller], x"]),
        ("2 [A]: [Seller] sh▸", ["2 [A]: [Seller] shall", "2 [A]: [Seller] shall not"]),
        ("2 [A]: [Seller] shall sh▸", ["2 [A]: [Seller] shall ship"]),
        ("2 [A]: [Seller] shall ship, w▸", ["2 [A]: [Seller] shall ship, within"]),
        ("2 [A] means 10 b▸", ["2 [A] means 10 business days"]),
        ("2 [A] means 10 cr▸", ["2 [A] means 10 crates"]),
        ("2 【A】：【卖▸", ["2 【A】：【卖方】"]),
        ("2 【A】：【卖方】有▸", ["2 【A】：【卖方】有权"]),
        ("2 [A] means 3. # sh▸", []),
        ("2 nonsense here ▸", []),
    ],
)
def test_what_was_begun_is_finished(typed, lines):
    assert applied(typed) == lines


def test_only_what_the_grammar_allows_is_offered():
    lines = applied("2 [A]: [Seller] may ▸")
    assert {line.removeprefix("2 [A]: [Seller] may ") for line in lines} == {
        *("elect to", "ship", "pay", "deduct", "ensure that")
    }
    assert "2 [A] means" in applied("2 [A]▸", "en")
    assert "2 【A】：【卖方】应于10个工作日" in applied("2 【A】：【卖方】应于10▸")


def test_names_come_from_the_glossary_and_from_later_lines():
    glossary = parse(KNOWN).glossary
    found = complete("2 [A] means [S\n3 [Surveyor] is a third party.", 14, "en", glossary)
    assert [(each.text, each.kind) for each in found] == [
        ("[Seller]", "name"),
        ("[Shipment]", "name"),
        ("[Surveyor]", "name"),
    ]
