import unicodedata
from io import BytesIO
from zipfile import ZipFile

import pytest

from aiascg.document import LARGEST_FILE, decode_text, read_bytes, read_file
from aiascg.model.errors import InputError
from tests.support.office import PICTURE, docx, paragraph, pdf, table

ENGLISH = "Café Sale\n\n1. The Buyer’s agent shall pay £100 to the Seller.\n2. The Seller shall deliver the “Goods”.\n"
CHINESE = "买卖合同\n甲方：＿＿＿＿＿＿\n┌──┬──┐\n第一条　乙方应于十日内交货。\n第二条　甲方应付款。\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(text, encoding) for text in (ENGLISH, CHINESE) for encoding in ("utf-8", "utf-8-sig", "utf-16")]
    + [(CHINESE, "gb18030"), (ENGLISH, "cp1252")],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n"])
def test_a_text_is_the_same_however_it_was_saved(text, encoding, line_end):
    assert read_bytes(text.replace("\n", line_end).encode(encoding), "a.txt").text == text.strip()


def test_decomposed_accents_are_composed_unless_the_text_must_stay_exact():
    decomposed = unicodedata.normalize("NFD", ENGLISH)
    assert decode_text(decomposed.encode()) == ENGLISH
    assert decode_text(decomposed.encode("utf-8-sig"), exact=True) == decomposed


def test_page_marks_go_and_the_sentence_across_them_is_joined():
    text = "1. The Seller shall deliver pumps to\n\n 7\n<PAGE> 8\n\nthe Buyer.\n- 8 -\n\f2. It ends.\nPage 9 of 9\n"
    document = read_bytes(text.encode(), "a.txt")
    assert [clause.text for clause in document.clauses] == [
        "The Seller shall deliver pumps to the Buyer.",
        "It ends.",
    ]
    assert document.notes[0].en == "Page marks were left out."


def test_wrapped_chinese_is_joined_without_spaces():
    clause = "第一条　在货物保管期间，未按合同规定的储存条件和保管要求保管货物，"
    clause += "造成货物灭失、短少、变质、污染、损坏的，保管方应承担赔偿责任。"
    wrapped = "\n".join(clause[at : at + 24] for at in range(0, len(clause), 24))
    assert read_bytes(wrapped.encode(), "a.txt").text == clause


def test_markdown_is_read_as_it_shows():
    source = (
        "# Pump Sale\n\n1. **Price.** The Buyer shall pay <amount> by ______ to [the Seller](https://example.org).\n"
        "1. The Seller shall:\n    - (a) pack;\n    - (b) ship.\n\n| Item | Price |\n|---|---|\n| Pump | 2 * 5 |\n"
    )
    document = read_bytes(source.encode(), "a.md")
    assert [(clause.id, clause.text) for clause in document.clauses] == [
        ("0", "Pump Sale"),
        ("1", "The Buyer shall pay <amount> by ______ to the Seller."),
        ("2", "The Seller shall:"),
        ("2(a)", "pack;"),
        ("2(b)", "ship."),
        ("2-2", "Item | Price\nPump | 2 * 5"),
    ]


def archive(name):
    file = BytesIO()
    with ZipFile(file, "w") as opened:
        opened.writestr(name, "<a/>")
    return file.getvalue()


def nested(depth):
    return table([nested(depth - 1)]) if depth else paragraph("The Seller shall act.")


FRENCH = "Le vendeur doit livrer les biens à l'acheteur dans un délai de trente jours après signature du contrat."
JAPANESE = "売主は、本契約の締結後三十日以内に、買主に商品を引き渡すものとする。"
TRADITIONAL = "賣方應於本合約簽訂後三十日內將貨物交付買方，買方應於收貨後付清全部價款。" * 4
REFUSED = {
    "empty.txt": (lambda: b"", "empty"),
    "blank.txt": (lambda: b" \r\n\t1. \n", "empty"),
    "empty.docx": (lambda: docx(paragraph("")), "empty"),
    "empty.pdf": (lambda: pdf(""), "empty"),
    "binary.txt": (lambda: bytes(range(256)) * 4, "not_text"),
    "cut.txt": (lambda: ENGLISH.encode()[:-4], "not_text"),
    "photo.txt": (lambda: b"\x89PNG\r\n\x1a\n", "scanned"),
    "scan.pdf": (lambda: pdf(PICTURE, PICTURE), "scanned"),
    "locked.pdf": (lambda: pdf("", locked=True), "password"),
    "locked.docx": (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    "old.doc": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "format"),
    "rich.doc": (lambda: rb"{\rtf1 The Seller shall act.}", "format"),
    "sheet.xlsx": (lambda: archive("xl/workbook.xml"), "format"),
    "cut.docx": (lambda: docx(paragraph("The Seller shall act."))[:-40], "damaged"),
    "broken.docx": (lambda: docx("<w:p>"), "damaged"),
    "cut.pdf": (lambda: b"%PDF-1.7\n1 0 obj", "damaged"),
    "french.txt": (FRENCH.encode, "language"),
    "japanese.txt": (JAPANESE.encode, "language"),
    "russian.txt": ("Продавец обязан поставить товар.".encode, "language"),
    "big5.txt": (lambda: TRADITIONAL.encode("big5"), "not_text"),
    "long.txt": (lambda: b"The Seller shall act. " * 230_000, "too_large"),
    "packed.docx": (lambda: docx(" " * 51_000_000), "too_large"),
    "long.pdf": (lambda: pdf(*[""] * 2_001), "too_large"),
    "numbers.txt": (lambda: b"1. x\n" * 50_001, "too_large"),
    "deep.docx": (lambda: docx(nested(60)), "too_deep"),
    "deeper.docx": (lambda: docx(nested(200)), "too_deep"),
    "deep.md": (lambda: b"> " * 150 + b"The Seller shall act.", "too_deep"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name):
    build, code = REFUSED[name]
    with pytest.raises(InputError) as refusal:
        read_bytes(build(), name)
    assert refusal.value.code == code


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    for name, code in (("absent.txt", "no_file"), ("", "unreadable"), ("huge.pdf", "too_large")):
        with pytest.raises(InputError) as refusal:
            read_file(tmp_path / name)
        assert refusal.value.code == code
