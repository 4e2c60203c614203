import pytest

from aiascg.document import read_bytes
from tests.support.office import docx, numbering, paragraph, run, table

DUTY = "The Seller shall act."
LEGAL = numbering(("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"), ("lowerRoman", "(%4)"))


def read(*body, changes="accept", **parts):
    return read_bytes(docx(*body, **parts), "sale.docx", changes=changes)


def labels(document):
    return " ".join(clause.label for clause in document.clauses)


def test_automatic_numbers_count_and_start_again():
    document = read(*(paragraph(DUTY, level=level) for level in (0, 1, 2, 3, 3, 2, 1, 2, 0, 1)), numbering=LEGAL)
    assert labels(document) == "1. 1.1 (a) (i) (ii) (b) 1.2 (a) 2. 2.1"
    assert document.clauses[4].id == "1.1(a)(ii)"


def test_chinese_formats_and_legal_digits():
    levels = numbering(
        ("chineseCountingThousand", "第%1条"),
        ("decimal", "%1.%2", "<w:isLgl/>"),
        ("chineseCounting", "（%3）"),
        ("decimalEnclosedCircleChinese", "%4"),
    )
    document = read(*(paragraph("乙方应交货。", level=level) for level in (*[0] * 11, 1, 2, 3)), numbering=levels)
    assert labels(document).endswith("第十条 第十一条 11.1 （一） ①")


def test_numbers_come_through_inherited_styles():
    levels = numbering(("upperRoman", "Article %1"), ("decimalZero", "1.%2", '<w:pStyle w:val="Two"/>'))
    styles = (
        '<w:style w:styleId="One"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="Two"><w:basedOn w:val="One"/></w:style>'
        '<w:style w:styleId="Mine"><w:basedOn w:val="Two"/></w:style>'
    )
    body = [paragraph(DUTY, style=style) for style in ("One", "Two", "Mine")]
    unnumbered = paragraph("It goes on.", style="Two", level=0, numbers=0)
    document = read(*body, unnumbered, numbering=levels, styles=styles)
    assert labels(document) == "Article I 1.01 1.02"
    assert document.clauses[-1].text == f"{DUTY}\nIt goes on."


def test_a_second_list_carries_on_unless_it_overrides_its_start():
    lists = (
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="3"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride></w:num>'
    )
    body = [paragraph(DUTY, level=0, numbers=numbers) for numbers in (1, 2, 3, 3)]
    assert labels(read(*body, numbering=numbering(("decimal", "%1."), lists=lists))) == "1. 2. 5. 6."


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ("accept", "1. The Buyer shall pay 200.\n2. It may cancel.\n3. It ends."),
        ("reject", "1. The Buyer shall pay 100.\n2. It shall insure.\n3. It ends."),
    ],
)
def test_tracked_changes_are_never_dropped_unseen(changes, text):
    def deleted(words):
        return f"<w:del><w:r><w:delText>{words}</w:delText></w:r></w:del>"

    document = read(
        paragraph(run("The Buyer shall pay ") + deleted("100") + f"<w:ins>{run('200')}</w:ins>" + run("."), level=0),
        paragraph(deleted("It shall insure."), level=0, mark="del"),
        paragraph(f"<w:ins>{run('It may cancel.')}</w:ins>", level=0, mark="ins"),
        paragraph("It ends.", level=0),
        numbering=LEGAL,
        changes=changes,
    )
    assert document.text == text
    assert f"read as {changes}ed" in document.notes[0].en


def test_tables_of_figures_and_of_clauses():
    document = read(
        table(["1.", "The prices are these:"]),
        table(["Item", "Price"], ["Pump", "USD 5"]),
        table([paragraph(run(""), level=0, numbers=9) + paragraph("2."), paragraph(DUTY) + paragraph("It ends.")]),
    )
    assert document.text == f"1. The prices are these:\nItem | Price\nPump | USD 5\n2. {DUTY}\nIt ends."


def test_content_controls_fields_text_boxes_and_footnotes():
    def field(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    box = f"<w:txbxContent>{paragraph('Boxed words.')}</w:txbxContent>"
    document = read(
        paragraph(
            run("The Buyer shall pay ")
            + f"<w:sdt><w:sdtContent>{run('USD 5')}</w:sdtContent></w:sdt>"
            + run(" by ")
            + f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Enter a date')}</w:sdtContent></w:sdt>"
            + run(" under Clause ")
            + f"{field('begin')}<w:r><w:instrText>REF a</w:instrText></w:r>{field('separate')}{run('4')}{field('end')}"
            + '<w:r><w:footnoteReference w:id="7"/></w:r>'
            + f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
            + "</mc:AlternateContent></w:r>"
        ),
        footnotes=f'<w:footnote w:id="7">{paragraph("Tax is included.")}</w:footnote>',
    )
    assert document.text.split("\n") == [
        "The Buyer shall pay USD 5 by [Enter a date] under Clause 4[Note 1]",
        "Boxed words.",
        "[Note 1] Tax is included.",
    ]
    assert document.clauses[-1].id == "Note1"


def test_what_word_hides_is_left_out_and_said():
    document = read(paragraph(run(DUTY) + "<w:r><w:rPr><w:vanish/></w:rPr><w:t> It may not.</w:t></w:r>"))
    assert (document.text, document.notes[0].en) == (DUTY, "Text that Word hides was left out.")


def test_a_ticked_box_differs_from_an_empty_one():
    boxes = (f'<w:r><w:sym w:font="Wingdings" w:char="{code}"/></w:r>' for code in ("F0FE", "F0A8"))
    assert read(paragraph(run(" by air ").join(boxes) + run(" by sea"))).text == "☑ by air ☐ by sea"
