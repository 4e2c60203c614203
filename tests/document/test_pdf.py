from aiascg.document import read_bytes
from tests.support.office import PICTURE, pdf, printed

FULL = "1. The Seller shall deliver the pumps to the warehouse of the Buyer at its own"


def read(*pages, **options):
    return read_bytes(pdf(*pages, **options), "sale.pdf")


def page(number, *lines):
    return printed("Alder Ltd - Confidential", top=800) + printed(*lines) + printed(f"Page {number} of 2", top=30)


def test_lines_and_pages_are_joined_without_headers_and_footers():
    document = read(
        page(
            1,
            "PUMP SALE",
            FULL,
            "cost.",
            "2. The Buyer shall pay the price in full, and with no deduction, within thirty",
        ),
        page(2, "(30) days.", "3. It ends."),
    )
    assert document.text.split("\n") == [
        "PUMP SALE",
        f"{FULL} cost.",
        "2. The Buyer shall pay the price in full, and with no deduction, within thirty (30) days.",
        "3. It ends.",
    ]
    assert "Alder Ltd - Confidential" in document.notes[0].en


def test_chinese_lines_are_joined_without_a_space():
    first = "第一条　乙方应当在本合同生效之后三十个工作日以内将全部货物交付至甲方指定的仓"
    document = read(printed(first, "库。", "第二条　甲方应付款。") + printed("1", top=30))
    assert [clause.text for clause in document.clauses] == [first[4:] + "库。", "甲方应付款。"]


def test_a_heading_or_figure_at_the_edge_of_each_page_is_kept():
    document = read(*(printed(f"Article {n}", "The Buyer shall pay this sum:", f"{n}00", top=790) for n in (1, 2)))
    assert [clause.label for clause in document.clauses] == ["Article 1", "Article 2"]
    assert document.text.endswith("200")


def test_columns_are_read_in_turn_and_a_title_drawn_last_comes_first():
    left = [
        "1. The Seller shall deliver all the",
        "pumps that the Buyer has ordered to",
        "Leeds, at its own cost, before the",
        "Buyer opens its new warehouse there.",
    ]
    right = ["2. The Buyer shall pay.", "3. It ends."]
    document = read(printed(*left) + printed(*right, left=320) + printed("PUMP SALE", top=790))
    assert document.text.split("\n") == ["PUMP SALE", " ".join(left), *right]


def test_what_was_typed_into_a_form_is_read_in_its_place():
    document = read(printed("The Buyer shall pay USD ________ on delivery."), fields=[("1,200", 204, 738)])
    assert document.text == "The Buyer shall pay USD 1,200 on delivery."


def test_a_scanned_page_among_others_is_marked():
    document = read(printed(FULL, "cost."), PICTURE, printed("3. It ends."))
    assert "(Page 2 is a picture.)" in document.text
    assert document.notes[0].en == "These pages are pictures and were not read: 2."
