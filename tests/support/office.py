"""Word and PDF files, built from their parts."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def run(text):
    return f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(content, *, level=None, numbers=1, style=None, mark=""):
    """`content` is text, or runs as XML. `mark` is what happened to the paragraph's mark: "ins" or "del"."""
    properties = f'<w:pStyle w:val="{style}"/>' if style else ""
    if level is not None:
        properties += f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{numbers}"/></w:numPr>'
    if mark:
        properties += f"<w:rPr><w:{mark}/></w:rPr>"
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def table(*rows):
    def cell(content):
        return f"<w:tc>{content if content.startswith('<') else paragraph(content)}</w:tc>"

    return "<w:tbl>" + "".join("<w:tr>" + "".join(map(cell, row)) + "</w:tr>" for row in rows) + "</w:tbl>"


def numbering(*levels, lists=""):
    """List 1, from a (format, template) or (format, template, more XML) for each level."""
    defined = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>{"".join(more)}'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
        for depth, (form, template, *more) in enumerate(levels)
    )
    first = '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    return f'<w:abstractNum w:abstractNumId="0">{defined}</w:abstractNum>{first}{lists}'


def docx(*body, **parts):
    """`parts` are the contents of numbering, styles or footnotes."""

    def relations(targets):
        listed = "".join(f'<Relationship Id="{kind}" Type="{OFFICE}/{kind}" Target="{to}"/>' for kind, to in targets)
        return f'<Relationships xmlns="{PACKAGE}/relationships">{listed}</Relationships>'

    kinds = {"document": "document.main"} | {name: name for name in parts}
    types = "".join(
        f'<Override PartName="/word/{name}.xml" '
        f'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"/>'
        for name, kind in kinds.items()
    )
    types += '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{PACKAGE}/content-types">{types}</Types>')
        archive.writestr("_rels/.rels", relations([("officeDocument", "word/document.xml")]))
        archive.writestr("word/_rels/document.xml.rels", relations((name, f"{name}.xml") for name in parts))
        for name, content in {"document": f"<w:body>{''.join(body)}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACES}>{content}</w:{name}>")
    return file.getvalue()


PICTURE = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q"
LATIN = "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
CHINESE = (
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType0/BaseFont/STSong-Light/DW 1000/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>"
    "/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/FontBBox[0 -200 1000 900]/ItalicAngle 0"
    "/Ascent 880/Descent -120/CapHeight 880/StemV 90>>>>]>>"
)


def printed(*lines, top=740, left=60):
    """Drawing commands for lines of 10-point type, in which a letter is 6 points wide."""
    return "".join(
        f"BT /{'L' if line.isascii() else 'C'} 10 Tf {left} {top - 14 * row} Td "
        f"<{line.encode('ascii' if line.isascii() else 'utf-16-be').hex()}> Tj ET\n"
        for row, line in enumerate(lines)
        if line
    )


def pdf(*pages, locked=False, fields=()):
    """`pages` are drawing commands. `fields` are (value, left, bottom) of a form on the first page."""
    widgets = [
        f"<</Type/Annot/Subtype/Widget/FT/Tx/T(f{left}{bottom})/V({value})"
        f"/Rect[{left} {bottom} {left + 48} {bottom + 12}]>>"
        for value, left, bottom in fields
    ]
    listed = " ".join(f"{5 + index} 0 R" for index in range(len(widgets)))
    first = 5 + len(widgets)
    kids = " ".join(f"{first + 2 * index} 0 R" for index in range(len(pages)))
    form = f"/AcroForm<</Fields[{listed}]>>" if fields else ""
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{form}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        LATIN,
        CHINESE,
    ]
    objects += widgets
    for index, drawing in enumerate(pages):
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"/Annots[{'' if index else listed}]/Resources<</Font<</L 3 0 R/C 4 0 R>>>>>>"
        )
        objects.append(f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream")
    objects.append(f"<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>")
    body, offsets = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    lock = f"/Encrypt {len(objects)} 0 R/ID[<00><00>]" if locked else ""
    return (
        f"{body}xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{offsets}"
        f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{lock}>>\nstartxref\n{len(body)}\n%%EOF"
    ).encode()
