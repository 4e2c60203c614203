import pytest

from aiascg.document import read_text
from aiascg.workflow.checking import check_file
from tests.support.findings import contract

HEADS = "Item | Quantity | Unit price (USD) | Amount (USD)"
CHINESE_HEADS = "│ 品名 │ 数量 │ 单价（元） │ 金额（元） │"


def marked(*rows):
    opening = "The Supplier shall deliver these goods:" if rows[0].isascii() else "乙方应交付下列货物："
    report = check_file(read_text(contract(opening) + "\n" + "\n".join(rows) + "\n"))
    return [(finding.code, finding.spans[0].of(report.text)) for finding in report.findings]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ((HEADS, "Pump | 40 | 1,250.00 | 50,000.00", "Valve | 8 | 75.00 | 600.00", "Total | | | 50,600.00"), []),
        (
            (HEADS, "Pump | 40 | 1,250.00 | 52,000.00", "Valve | 8 | 75.00 | 600.00", "Total | | | 52,600.00"),
            [("price_against_total", "52,000.00")],
        ),
        (
            (HEADS, "Pump | 40 | 1,250.00 | 50,000.00", "Valve | 8 | 75.00 | 600.00", "Total | 56,000.00"),
            [("parts_against_whole", "56,000.00")],
        ),
        (
            (CHINESE_HEADS, "├──┼──┼──┼──┤", "│ 水泵 │ 4台 │ 1500 │ 6000 │", "│ 阀门 │ 10个 │ 80 │ 880 │"),
            [("price_against_total", "880")],
        ),
        (
            (CHINESE_HEADS, "│ 水泵 │ 4台 │ 1500 │ 6000 │", "│ 阀门 │ 10个 │ 80 │ 800 │", "│ 合计 │ │ │ 8600 │"),
            [("parts_against_whole", "8600")],
        ),
    ],
)
def test_rows_and_columns_are_added_up(rows, expected):
    assert marked(*rows) == expected


def test_a_row_with_a_discount_is_no_plain_product():
    assert marked("Item | Quantity | Unit price | Discount | Amount", "Pump | 40 | 1,250.00 | 10% | 45,000.00") == []


def test_a_subtotal_is_not_counted_twice_and_tax_is_counted():
    rows = (
        "Pump | 2 | 500 | 1,000",
        "Valve | 2 | 50 | 100",
        "Subtotal | | | 1,100",
        "VAT | | | 220",
        "Total | | | 1,320",
    )
    assert marked(HEADS, *rows) == []
