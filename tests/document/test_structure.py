import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aiascg.document import read_text
from aiascg.document.items import Ids

DUTY = "The Seller shall act."
义务 = "乙方应交货。"


def ids(text):
    return " ".join(clause.id for clause in read_text(text).clauses)


def clauses(text):
    return {clause.id: clause for clause in read_text(text).clauses}


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("1.|1.1|(a)|(i)|(ii)|(b)|1.2|2.", "1 1.1 1.1(a) 1.1(a)(i) 1.1(a)(ii) 1.1(b) 1.2 2"),
        ("1|1.1|2|2.1|2.1.1", "1 1.1 2 2.1 2.1.1"),
        ("1.0|1.1|2.0|2.1", "1.0 1.1 2.0 2.1"),
        ("ARTICLE I|Section 1.01|Section 1.02|ARTICLE II|Section 2.01", "I 1.01 1.02 II 2.01"),
        ("Article I|Section 1.|Section 2.|Article II|Section 1.", "I I.1 I.2 II II.1"),
        ("Article I|Section 1.|Section 2.|Article II|Section 3.", "I 1 2 II 3"),
        ("ARTICLE ONE|ARTICLE TWO", "1 2"),
        ("I.|A.|B.|II.|A.", "I I(A) I(B) II II(A)"),
        ("A.|1.|2.|B.|1.", "A A.1 A.2 B B.1"),
        ("Y.1|Y.2", "Y.1 Y.2"),
        ("Clause Y.1|Clause Y.2", "Y.1 Y.2"),
        ("1)|a)|b)|2)", "1 1(a) 1(b) 2"),
        ("1.|(g)|(h)|(i)|(j)", "1 1(g) 1(h) 1(i) 1(j)"),
        ("1.|(g)|(h)|(i)|(ii)|(i)", "1 1(g) 1(h) 1(h)(i) 1(h)(ii) 1(i)"),
        ("1.|2.|4.|4.|5.", "1 2 4 4-2 5"),
        ("1.|  1.|  2.|2.|3.", "1 1.1 1.2 2 3"),
        ("7.2", "7.2"),
    ],
)
def test_english_numbering(labels, expected):
    assert ids("\n".join(f"{label} {DUTY}" for label in labels.split("|"))) == expected


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("第一条 |1.1 |（一）|（二）|第二条 ", "1 1.1 1.1(1) 1.1(2) 2"),
        ("一、|（一）|1、|2、|（二）|二、", "1 1(1) 1(1)(1) 1(1)(2) 1(2) 2"),
        ("第一章 |第一条 |第二条 |第二章 |第三条 ", "Chapter1 1 2 Chapter2 3"),
        ("第十九條　|１．|①|②|２．|第二十條　", "19 19.1 19.1(1) 19.1(2) 19.2 20"),
        ("第1条|第2条", "1 2"),
    ],
)
def test_chinese_numbering(labels, expected):
    assert ids("\n".join(label + 义务 for label in labels.split("|"))) == expected


@pytest.mark.parametrize(
    "line",
    [
        "2.5 million units are in stock.",
        "1 March 2027 is the first day.",
        "Section 9 shall survive.",
        "第三条约定的价款不变。",
        "It is multiplied by 2. The result is rounded.",
        "See Schedule 2. The list is there.",
        "It excludes (a) tax and (b) freight.",
    ],
)
def test_figures_and_references_are_not_labels(line):
    assert ids(f"1. {DUTY}\n{line}") == "1"


def test_a_clause_has_its_label_heading_and_own_words():
    found = clauses("1. Payment Terms\n1.1 Late payment. The Buyer shall pay interest.\n1.2 Seller pays tax. So be it.")
    assert [(one.label, one.heading, one.text, one.kind, one.parent) for one in found.values()] == [
        ("1.", "Payment Terms", "", "heading", None),
        ("1.1", "Late payment.", "The Buyer shall pay interest.", "operative", "1"),
        ("1.2", "", "Seller pays tax. So be it.", "operative", "1"),
    ]


def test_a_chinese_duty_with_no_modal_is_not_a_heading():
    found = clauses("第一条 甲方承担运费\n运费另计。\n第二条 个人信息\n2.1 个人信息不得外泄。")
    assert (found["1"].heading, found["2"].heading, found["2.1"].text) == ("", "个人信息", "个人信息不得外泄。")


def test_items_continue_their_lead_in_and_the_clause_resumes_after_them():
    found = clauses("1. If the Seller:\n(a) is late; or\n(b) is insolvent,\nthe Buyer may terminate.\n2. It ends.")
    assert [(one.id, one.continues, one.parent) for one in found.values()][1:4] == [
        ("1(a)", True, "1"),
        ("1(b)", True, "1"),
        ("1-2", False, "1"),
    ]
    assert (found["1(b)"].text, found["1-2"].text) == ("is insolvent,", "the Buyer may terminate.")


def test_a_list_in_a_line_is_parted_after_a_colon():
    found = clauses("1. The Seller shall: (a) pack the Goods; and (b) ship them. Risk then passes.")
    assert [one.text for one in found.values()] == [
        "The Seller shall:",
        "pack the Goods; and",
        "ship them.",
        "Risk then passes.",
    ]
    assert ids("第一条 应随附下列资料：（1）装箱单；（2）检验报告。") == "1 1(1) 1(2)"


def test_a_second_list_hangs_from_the_words_before_it():
    found = clauses("1. The Seller shall:\n(a) pack;\n(b) ship.\nThe Buyer shall:\n(a) inspect;\n(b) pay.")
    assert (found["1-2"].text, found["1-2(b)"].parent, found["1-2(b)"].continues) == ("The Buyer shall:", "1-2", True)


def test_bullets_are_items():
    assert ids("1. The Seller shall:\n• pack;\n• ship.\n2. It ends.") == "1 1(1) 1(2) 2"


def test_a_text_that_has_lost_its_line_breaks():
    text = (
        "SALE AGREEMENT The parties agree as follows: 1. GOODS 1.1 The Seller shall ship under Section 2. "
        "1.2 It may ship early. 2. Price. The Buyer shall pay. IN WITNESS WHEREOF they have signed. By: ____"
    )
    assert ids(text) == "0 1 1.1 1.2 2 signatures"
    assert ids(f"甲方：青松公司 乙方：白桦公司 第一条 {义务} 第二条 {义务}") == "0 1 2"


@pytest.mark.parametrize(
    "opening",
    [
        "(1) Alder Ltd (the “Seller”)\n(2) Birch Ltd (the “Buyer”)\nBACKGROUND\n(A) One.\n(B) Two.\nAGREED TERMS",
        "RECITALS\n1. The Seller makes pumps.\n2. The Buyer will need some.\nThe parties agree as follows:",
        "CONTENTS\n1. Goods\t1\n2. Price\t2\n3. Law\t2\nSchedule 1 Pumps\t3\nSchedule 2 Parts\t4",
        "1. Goods\n2. Price\n3. Law\nThis Agreement is made today.",
        "TABLE OF CONTENTS\n1. The goods ..... 1\n2. The price ..... 2\n3. The law ..... 2",
    ],
)
def test_parties_recitals_and_contents_are_the_preamble(opening):
    found = clauses(f"SALE AGREEMENT\n{opening}\n1. Goods\n{DUTY}\n2. Price\n{DUTY}\n3. Law\n{DUTY}")
    assert list(found) == ["0", "1", "2", "3"]
    assert (found["0"].kind, found["0"].text) == ("preamble", f"SALE AGREEMENT\n{opening}")


def test_a_duty_before_the_first_number_is_a_clause():
    assert (
        ids(f"SALE AGREEMENT\nThe Buyer shall pay a deposit.\n1. {DUTY}\n2. {DUTY}\n3. {DUTY}\n4. {DUTY}")
        == "0 0.1 1 2 3 4"
    )


def test_schedules_start_their_numbers_again():
    text = f"1. {DUTY}\n2. {DUTY}\nSIGNED for A\nBy: __\nSchedule A - Prices\n1. {DUTY}\n1.1 {DUTY}\nAnnex 2\nText."
    assert ids(text) == "1 2 signatures ScheduleA ScheduleA.1 ScheduleA.1.1 Annex2"
    assert ids(f"第一条 {义务}\n甲方（盖章）：\n附件一：价格表\n一、{义务}") == "1 signatures Annex1 Annex1.1"


def test_a_list_of_schedules_does_not_end_the_body():
    assert ids(f"1. These are attached:\nExhibit A Prices\nExhibit B Parts\n2. {DUTY}") == "1 2"


def test_terms_below_the_signatures_are_operative():
    found = clauses(f"1. {DUTY}\nIN WITNESS WHEREOF they have signed.\nBy: ____\nThe Buyer shall also pay freight.")
    assert (found["Attachment"].kind, found["Attachment"].text) == ("operative", "The Buyer shall also pay freight.")


def test_unnumbered_paragraphs_are_numbered_in_order():
    assert ids(f"{DUTY}\n\nThe Buyer shall pay.\n\nDelay is no breach.") == "1 2 3"
    text = f"Sale\nSeller: A Ltd\nBuyer: B Ltd\nDelivery\n{DUTY}\nThe Buyer shall:\n(a) inspect;\n(b) pay.\nIt ends."
    found = clauses(text)
    assert (list(found), found["1"].heading) == (["0", "1", "2", "2(a)", "2(b)", "3"], "Delivery")


@pytest.mark.parametrize(
    "text", [DUTY, 义务, "Payment is due on delivery", "运费由甲方承担", "WHEREAS the Seller shall act"]
)
def test_a_lone_sentence_is_one_operative_clause(text):
    (clause,) = read_text(text).clauses
    assert (clause.id, clause.kind, clause.text) == ("1", "operative", text)


def test_wrapped_lines_are_joined():
    text = (
        "1. The Buyer shall pay the whole of the price within thirty\r\n"
        "(30) days after it has received the documents in Section"
        "\r\n2.1 of this Agreement, and shall make that payment to the\r\nSeller by transfer.\r\n2. It ends."
    )
    document = read_text(text)
    assert [clause.id for clause in document.clauses] == ["1", "2"]
    assert document.clauses[0].text == " ".join(text[3 : text.index("2. It")].split())


PIECES = [
    *(
        "1.",
        "2.",
        "1.1",
        "1.2",
        "(a)",
        "(b)",
        "(i)",
        "(ii)",
        "A.",
        "•",
        "Article I",
        "Schedule A",
        "第一条",
        "一、",
        "（一）",
    ),
    *(
        "The Seller shall",
        "pay",
        "Payment",
        "乙方应交货",
        "WHEREAS",
        "agree as follows:",
        "IN WITNESS WHEREOF",
        "By: __",
    ),
    *("\n", "\n", "\n\n", "\r\n", " ", " ", " ", "\u3000", ":", ";", ".", "。", "[Note 1]", "CONTENTS", "\f"),
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_no_silent_guess_or_loss_every_character_lies_in_one_clause(pieces):
    text = "".join(pieces) + " the end"
    document = read_text(text)
    kept = "".join(clause.label + clause.heading + clause.text for clause in document.clauses)
    assert "".join(kept.split()) == "".join(text.split())
    seen = {None}
    for clause in document.clauses:
        assert clause.span.of(document.text) == clause.text
        assert clause.parent in seen
        assert clause.id not in seen
        seen.add(clause.id)


def test_a_repeated_id_is_never_given_out_again():
    ids = Ids()
    assert [ids.unique(wanted) for wanted in ("7", "7", "7-2", "7")] == ["7", "7-2", "7-2-2", "7-3"]
