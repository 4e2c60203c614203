"""Bank statements, as CSV or ISO 20022 camt.053. Money that goes out is negative."""

from pathlib import Path

from aiascg.document import decode_text
from aiascg.oracle.config import Bank
from aiascg.oracle.matching import Line
from aiascg.oracle.statements.camt import read_camt
from aiascg.oracle.statements.cells import unreadable
from aiascg.oracle.statements.table import read_csv

MOST_BYTES = 50 * 2**20


def read_statement(path: Path, options: Bank) -> list[Line]:
    """All of its lines, or an InputError that names the line and the cause."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if not data.strip():
        raise unreadable("It is empty.", "文件为空。")
    if len(data) > MOST_BYTES:
        raise unreadable("It is over 50 MB. Export a shorter period.", "文件超过 50 MB。请缩短导出期间。")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise unreadable("It is a workbook or a PDF. Save it as CSV.", "该文件是工作簿或 PDF。请另存为 CSV。")
    if data.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"<"):
        return read_camt(data)
    return read_csv(decode_text(data, path.name), options)
