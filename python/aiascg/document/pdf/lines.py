"""The lines of a PDF's pages, and where they stand."""

import ctypes
import threading
from collections.abc import Iterator
from dataclasses import dataclass

import pypdfium2 as pdfium  # type: ignore[import-untyped]
from pypdfium2 import raw

from aiascg.document import limits
from aiascg.model.patterns import pattern

_LINE = pattern(r"\S(?:[^\r\n]*\S)?")
_FEWEST_CHARACTERS = 80  # a scan may bear a typed page number or a scanner's stamp
_PDFIUM = threading.Lock()  # it keeps global state


@dataclass(slots=True)
class Line:
    """In points from the bottom left. `first` is the index of its first character in the page."""

    text: str
    left: float
    right: float
    y: float
    first: int = 0


@dataclass(slots=True)
class Page:
    lines: list[Line]
    height: float
    is_picture: bool


def read_pages(data: bytes, name: str) -> list[Page]:
    with _PDFIUM:
        try:
            document = pdfium.PdfDocument(data)
            try:
                if len(document) > limits.MOST_PAGES:
                    raise limits.too_large(name, f"{limits.MOST_PAGES:,} pages", f"{limits.MOST_PAGES:,}页")
                document.init_forms()
                return list(_pages(document, name))
            finally:
                document.close()
        except pdfium.PdfiumError as error:
            locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise limits.protected(name) if locked else limits.damaged(name, "PDF") from None


def _pages(document: pdfium.PdfDocument, name: str) -> Iterator[Page]:
    characters = 0
    for page in document:
        text = page.get_textpage()
        characters += text.count_chars()
        limits.check_length(name, characters)
        lines = list(_lines(text))
        sparse = sum(len(line.text) for line in lines) < _FEWEST_CHARACTERS
        _fill_in(text, lines, list(_typed_values(document, page)))
        yield Page(_level_joined(lines), page.get_height(), sparse and _is_pictured(page))
        page.close()


def _lines(text: pdfium.PdfTextPage) -> Iterator[Line]:
    units = extra = 0
    whole = text.get_text_range()
    for match in _LINE.finditer(whole):
        # PDFium counts in UTF-16, where a rare Chinese character takes two places.
        extra += sum(character > "\uffff" for character in whole[units : match.start()]) if not whole.isascii() else 0
        units = match.start()
        first, last = (raw.FPDFText_GetCharIndexFromTextIndex(text, extra + at) for at in (units, match.end() - 1))
        left, bottom, _, _ = text.get_charbox(max(first, 0), loose=True)
        yield Line(match[0], left, text.get_charbox(max(last, 0), loose=True)[2], bottom, max(first, 0))


def _level_joined(pieces: list[Line]) -> list[Line]:
    """PDFium parts a line whose characters are drawn one by one, taking them for vertical text."""
    lines: list[Line] = []
    for piece in pieces:
        if lines and abs(piece.y - lines[-1].y) < 2 and piece.left > lines[-1].right - 2:
            lines[-1].text += " " * (piece.left > lines[-1].right + 2) + piece.text
            lines[-1].right = piece.right
        else:
            lines.append(piece)
    return lines


def _is_pictured(page: pdfium.PdfPage) -> bool:
    """Whether it is mostly an image, or letters drawn as shapes."""
    area, shapes = 0.0, 0
    for thing in page.get_objects(filter=(raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH)):
        left, bottom, right, top = thing.get_bounds()
        area += (right - left) * (top - bottom) if thing.type == raw.FPDF_PAGEOBJ_IMAGE else 0
        shapes += 1
    return bool(shapes > 200 or 4 * area > page.get_width() * page.get_height())


def _typed_values(document: pdfium.PdfDocument, page: pdfium.PdfPage) -> Iterator[Line]:
    """What was typed into a form's fields or onto the page, which is no part of the page's own text."""
    buffer = (ctypes.c_ushort * 10_000)()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, box, size = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF(), 0
        kind, form = raw.FPDFAnnot_GetSubtype(annotation), document.formenv
        field = raw.FPDFAnnot_GetFormFieldType(form, annotation) if kind == raw.FPDF_ANNOT_WIDGET and form else None
        if kind == raw.FPDF_ANNOT_FREETEXT:
            size = raw.FPDFAnnot_GetStringValue(annotation, b"Contents", buffer, ctypes.sizeof(buffer))
        elif field in (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX):
            size = raw.FPDFAnnot_GetFormFieldValue(form, annotation, buffer, ctypes.sizeof(buffer))
        typed = bytes(buffer)[: size - 2].decode("utf-16-le", "replace") if 2 < size <= ctypes.sizeof(buffer) else ""
        if field in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
            typed = "☑" if raw.FPDFAnnot_IsChecked(form, annotation) else "☐"
        raw.FPDFAnnot_GetRect(annotation, box)
        raw.FPDFPage_CloseAnnot(annotation)
        if typed.strip():
            yield Line(" ".join(typed.split()), box.left, box.right, min(box.bottom, box.top))


def _fill_in(text: pdfium.PdfTextPage, lines: list[Line], values: list[Line]) -> None:
    printed = list(lines)
    lengths = {id(line): len(line.text) for line in lines}
    for typed in sorted(values, key=lambda typed: -typed.left):  # from the right, so that indexes stay true
        line = min(printed, key=lambda line: abs(line.y - typed.y), default=None)
        if line is None or abs(line.y - typed.y) > 8:
            lines.insert(next((at for at, other in enumerate(lines) if other.y < typed.y), len(lines)), typed)
            continue
        middle = (typed.left + typed.right) / 2
        places = range(line.first, min(line.first + lengths[id(line)], text.count_chars()))
        at = next((at for at, place in enumerate(places) if text.get_charbox(place)[0] >= middle), len(places))
        line.text = f"{line.text[:at].rstrip('_＿ ')} {typed.text} {line.text[at:].lstrip('_＿ ')}".strip()
        line.right = max(line.right, typed.right)
