from datetime import date

import pytest

from aiascg.document import read_text
from aiascg.extraction.outline import cross_references, defined_terms, title_zone

BODY = "\n1. The Seller shall deliver.\n2. The Buyer shall pay."
正文 = "\n第一条 乙方应交货。\n第二条 甲方应付款。"


def zone(text):
    return title_zone(read_text(text))


def parties(text):
    return [(party.name, *party.aliases) for party in zone(text).parties]


@pytest.mark.parametrize(
    "opening",
    [
        'This Agreement is between Alder Pumps Co., Ltd., a Delaware company ("Seller"), and Birch B.V. ("Buyer").',
        "PARTIES\n(1) Alder Pumps Co., Ltd. of 4 Mill Road, Leeds (the “Seller”); and\n(2) Birch B.V. (the “Buyer”).",
        "BETWEEN\nAlder Pumps Co., Ltd. incorporated in Ohio (Seller)\nand\nBirch B.V. incorporated in Delft (Buyer)",
        "Seller: Alder Pumps Co., Ltd.\nAddress: 4 Mill Road\nBuyer: Birch B.V.",
        "Made by and between Alder Pumps Co., Ltd., hereinafter called Seller, and Birch B.V., hereinafter the Buyer.",
        'Alder Pumps Co., Ltd. (the "Seller") sells pumps to Birch B.V. (the "Buyer") under this "Agreement".',
        "Between Alder Pumps Co., Ltd. of Halle (Saale), Germany (the ‘Seller’) and Birch B.V. ('the Buyer').",
        "Between Alder Pumps Co., Ltd. (&quot;Seller&quot;) and Birch B.V. (&quot;Buyer&quot;).",
        "Seller: Alder Pumps Co., Ltd. Address: 4 Mill Road, Leeds Buyer: Birch B.V. Address: Delft",
        '"Seller" means Alder Pumps Co., Ltd.\n"Buyer" means Birch B.V.',
    ],
)
def test_english_parties(opening):
    assert parties(opening + BODY) == [("Alder Pumps Co., Ltd.", "Seller"), ("Birch B.V.", "Buyer")]


def test_three_parties_and_the_alias_most_used_first():
    opening = (
        'This Agreement is among Marks and Sparks plc ("M&S" or "Seller"), Ann Birch, an individual ("Buyer"), and '
        'Cedar Bank, N.A. ("Guarantor" and, together with the Seller and the Buyer, the "Parties").'
    )
    assert parties(opening + BODY) == [
        ("Marks and Sparks plc", "Seller", "M&S"),
        ("Ann Birch", "Buyer"),
        ("Cedar Bank, N.A.", "Guarantor"),
    ]


@pytest.mark.parametrize(
    ("opening", "more"),
    [
        ("甲方：青松（上海）有限公司\n乙方：白桦有限公司", ((), ())),
        ("甲方（买方）：__青松（上海）有限公司___    乙方（卖方）：白桦有限公司", (("买方",), ("卖方",))),
        ("買受人（以下簡稱甲方）：青松（上海）有限公司\n出賣人（乙方）：白桦有限公司", (("買受人",), ("出賣人",))),
        ("（1）青松（上海）有限公司，一家中国公司，住所为上海市（“甲方”）；\n（2）白桦有限公司（“乙方”）。", ((), ())),
        ("甲方：\n名称：青松（上海）有限公司\n地址：上海\n乙方：\n名称：白桦有限公司", ((), ())),
        ("本合同由青松（上海）有限公司（以下简称“甲方”）与白桦有限公司（下称乙方）签订。", ((), ())),
    ],
)
def test_chinese_parties(opening, more):
    assert parties(opening + 正文) == [("青松（上海）有限公司", "甲方", *more[0]), ("白桦有限公司", "乙方", *more[1])]


def test_a_blank_is_no_name_and_a_third_party_counts():
    assert parties("甲方：＿＿＿\n乙方：\n丙方（保证人）：红杉银行" + 正文) == [
        (None, "甲方"),
        (None, "乙方"),
        ("红杉银行", "丙方", "保证人"),
    ]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("The Seller shall deliver the Order.\n\nThe Buyer shall pay.", ["Seller", "Buyer"]),
        ("Y.1 Seller shall notify buyer.", ["Seller", "buyer"]),
        ("The renter must pay the landlord. The Order may change.", ["renter", "landlord"]),
        ("承租人应向出租人支付租金。", ["承租人", "出租人"]),
    ],
)
def test_roles_serve_as_parties(text, roles):
    assert parties(text) == [(None, role) for role in roles]


def test_a_role_used_in_error_is_not_a_party():
    opening = 'This Agreement is between Alder Ltd ("Supplier") and Birch Ltd ("Buyer").'
    assert parties(opening + BODY) == [("Alder Ltd", "Supplier"), ("Birch Ltd", "Buyer")]


@pytest.mark.parametrize(
    ("opening", "title"),
    [
        (
            "Exhibit 10.4\nALDER LTD\nEXCLUSIVE SUPPLY AGREEMENT\nThis Supply Agreement is made today.",
            "EXCLUSIVE SUPPLY AGREEMENT",
        ),
        ("CONFIDENTIAL EXHIBIT 2 PUMP LEASE AGREEMENT THIS AGREEMENT is made today.", "PUMP LEASE AGREEMENT"),
        ("Amendment No. 2 to Pump Contract\nThis Amendment is made today.", "Amendment No. 2 to Pump Contract"),
        ("Pumps for Leeds", "Pumps for Leeds"),
        ("", None),
    ],
)
def test_title(opening, title):
    assert zone(opening + BODY).title == title


@pytest.mark.parametrize(
    "text",
    [
        "This Agreement is made on the 4th day of March, 2027." + BODY,
        "This Amendment to the Supply Agreement dated 1 May 2020 is made on March 4, 2027." + BODY,
        "SALE AGREEMENT\nEffective Date: 1 May 2027"
        + BODY
        + "\nBy: ____\nDate: 2 March 2027\nBy: ____\nDate: 4 March 2027",
        "This Agreement is made on the ___ day of ____, 2027." + BODY + "\nBy: ____\nDate: 4 March 2027",
        'This Agreement is made between Ann Alder ("Seller") and Bo Birch ("Buyer") on 4 March 2027.' + BODY,
        "买 卖 合 同\n签订日期：二〇二七年三月四日" + 正文,
        "买卖合同\n交货日期：2027年5月1日" + 正文 + "\n甲方（盖章）：\n2027年3月4日",
    ],
)
def test_date(text):
    assert zone(text).date == date(2027, 3, 4)


def test_a_deadline_is_not_the_date():
    assert zone("The Seller shall deliver on 4 March 2027.\nPayment shall be made on 5 March 2027.").date is None


def test_no_silent_guess_or_loss_an_ambiguous_date_gives_its_readings():
    text = "This Agreement is dated 03/04/2027." + BODY
    found = zone(text)
    assert (found.date, set(found.date_choices)) == (None, {date(2027, 3, 4), date(2027, 4, 3)})
    assert found.date_span.of(text) == "03/04/2027"


@pytest.mark.parametrize(
    ("clause", "law"),
    [
        ("THIS AGREEMENT IS GOVERNED BY THE LAWS OF THE STATE OF NEW YORK WITHOUT REGARD TO CONFLICTS.", "New York"),
        ("English law governs this Agreement.", "England"),
        ("Governing law: Singapore", "Singapore"),
        ("This Agreement is governed by the laws of Estonia.", "Estonia"),
        ("The Seller is organised under the laws of Texas and is governed by its board.", None),
        ("This Agreement is made in Ohio and shall be construed under the laws of said State.", "Ohio"),
        ("This Agreement is governed by the laws of the Republic of China.", "Taiwan"),
        ("Governing Law. State of Georgia.", "Georgia"),
        ("The Buyer shall withhold tax as Ohio law requires.", None),
        ("The courts of Ohio have jurisdiction.", None),
    ],
)
def test_governing_law(clause, law):
    assert zone(f"{BODY}\n3. {clause}").governing_law == law


def test_chinese_title_and_law():
    found = zone("合同编号：A-1\n买 卖 合 同\n根据中国法律，双方订立本合同。" + 正文 + "\n第三条 本合同适用香港法律。")
    assert (found.title, found.governing_law) == ("买卖合同", "香港")


@pytest.mark.parametrize(
    ("text", "term", "meaning"),
    [
        ('"Price" means USD 5.00 for each pump. It is fixed.', "Price", "USD 5.00 for each pump"),
        ("Business Day means a weekday.", "Business Day", "a weekday"),
        ("It is fixed. The Buyer shall pay USD 5 (the “Price”).", "Price", "The Buyer shall pay USD 5"),
        ("“设备”是指第二条所列货物。", "设备", "第二条所列货物"),
        ("科韵路22号房屋（以下简称租赁房屋）", "租赁房屋", "科韵路22号房屋"),
    ],
)
def test_defined_terms(text, term, meaning):
    (found,) = defined_terms(read_text(text))
    assert (found.term, found.span.of(text), found.meaning.of(text)) == (term, term, meaning)


def test_a_quotation_defines_nothing():
    assert defined_terms(read_text('The Seller shall mark each crate "Fragile" in red.')) == ()


def targets(text):
    return [(reference.cited, reference.target) for reference in cross_references(read_text(text))]


def test_cross_references_find_their_clauses_or_none():
    text = (
        "ARTICLE I\n1.01 It covers (a) tax and (b) freight.\nARTICLE II\n2.01 See Article 1, Section 1.01(b), Section "
        "1.01(c) and Section 9.\n2.02 See Section 5 of the Sale of Goods Act and Section 7 of the Supply Agreement.\n"
        "Schedule A\n1. Pumps are new.\n2. See paragraph 1 and Section 2.01."
    )
    assert targets(text) == [
        ("1", "I"),
        ("1.01(b)", "1.01"),
        ("1.01(c)", None),
        ("9", None),
        ("1", "ScheduleA.1"),
        ("2.01", "2.01"),
    ]


def test_chinese_cross_references():
    text = "第一条 交货\n1. 乙方应包装。\n2. 乙方应发运。\n第二条 见第一条第二款、本合同第五条及《民法典》第585条。"
    assert targets(text) == [("1(2)", "1.2"), ("5", None)]
