"""A glossary as a CSV file."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from aiascg.codic.authoring import Typed, language_of, make
from aiascg.codic.concept import Concept
from aiascg.codic.folding import fold
from aiascg.model.errors import InputError

MOST_ROWS = 50_000

COLUMNS = {
    "en": ("english", "英文", "英语"),
    "zh": ("chinese", "中文", "汉语", "cn", "zh-cn"),
    "pos": ("part of speech", "词性"),
    "definition": ("meaning", "释义", "定义"),
    "iid": ("编号",),
    "cases": (),
    "event": (),
    "opposites": (),
    "cues": (),
}
_COLUMN_OF = {name: column for column, names in COLUMNS.items() for name in (column, *names)}
_DELIMITERS = ",\t;"


def write(concepts: Iterable[Concept]) -> bytes:
    """With a byte order mark, without which Excel takes UTF-8 for the local code page."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(COLUMNS)
    for concept in concepts:
        cells = (getattr(concept, column) or "" for column in COLUMNS)
        writer.writerow(_as_text(cell if isinstance(cell, str) else _joined(cell)) for cell in cells)
    return buffer.getvalue().encode("utf-8-sig")


def _joined(items: Iterable[str]) -> str:
    return "; ".join(re.sub("[;；]", r"\g<0>\g<0>", item) for item in items)


def _items(cell: str) -> list[str]:
    """Semicolons or line breaks part the items, but a doubled semicolon is part of one."""
    items = (re.sub(r"([;；])\1", r"\1", item).strip() for item in re.findall("(?:;;|；；|[^;；\n])+", cell))
    return [item for item in items if item]


def _as_text(cell: str) -> str:
    """A spreadsheet runs "=1+1" and turns "3-1" into a date, unless an apostrophe comes first."""
    return f"'{cell}" if cell and not cell[0].isalpha() else cell


def _from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and not cell[1:2].isalpha() else cell


def read(text: str, name: str) -> list[Concept]:
    """All rows or none. A row that repeats another counts once."""
    concepts: dict[str, tuple[int, Concept]] = {}
    for line, cells in _rows(text, name):
        lists = {column: _items(cells.get(column, "")) for column in ("en", "zh", "cases", "opposites", "cues")}
        try:
            concept = make(
                Typed(
                    lists["en"],
                    lists["zh"],
                    cells.get("pos", ""),
                    cells.get("definition", ""),
                    cells.get("iid", ""),
                    [case.lower() for case in lists["cases"]],
                    cells.get("event", ""),
                    lists["opposites"],
                    lists["cues"],
                )
            )
        except InputError as error:
            raise _fault(name, line, error.message.en, error.message.zh) from None
        first, earlier = concepts.setdefault(concept.iid, (line, concept))
        if earlier != concept:
            raise _fault(
                name,
                line,
                f"Line {first} has “{earlier.en[0]}” too. Join the rows, with ; between synonyms, or reword one.",
                f"第{first}行也有“{earlier.en[0]}”。请合并两行（同义词用 ; 分隔），或修改其中一行。",
            )
    if not concepts:
        raise InputError("empty_glossary", f"{name} has no concepts.", f"{name}中没有概念。")
    return [concept for _, concept in concepts.values()]


def _rows(text: str, name: str) -> Iterator[tuple[int, dict[str, str]]]:
    text = re.sub(r'\A"?sep=.*', "", text, flags=re.IGNORECASE)  # Excel's hint
    opening = text.lstrip().split("\n", 10)[:10]
    delimiter = max(_DELIMITERS, key=lambda mark: _fitness(opening, mark))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    columns: list[str | None] = []
    try:
        for row in reader:
            cells = [_from_text(cell.strip()) for cell in row]
            if reader.line_num > MOST_ROWS:
                raise _fault(name, MOST_ROWS, "The file is longer than this. Split it.", "文件超过此行数，请拆分。")
            if not any(cells) or (not columns and len(list(filter(None, cells))) == 1):
                continue  # an empty row, or a title above the table
            if not columns:
                columns = _header(cells, name, reader.line_num)
                if columns:
                    continue
                columns = _by_script(cells, name, reader.line_num)
            if any(cells[len(columns) :]):
                raise _fault(
                    name,
                    reader.line_num,
                    f"The row does not fit the columns. Put a cell that holds “{delimiter}” in quotes.",
                    f"该行与各列不对应。含“{delimiter}”的单元格须用双引号括起。",
                )
            yield reader.line_num, {column: cell for column, cell in zip(columns, cells, strict=False) if column}
    except csv.Error as error:
        raise _fault(name, reader.line_num, f"This is not CSV ({error}).", f"不是有效的CSV（{error}）。") from None


def _fitness(lines: list[str], delimiter: str) -> tuple[int, int]:
    named = (sum(fold(cell).strip(' "') in _COLUMN_OF for cell in line.split(delimiter)) for line in lines)
    return max(named), sum(delimiter in line for line in lines)


def _header(cells: list[str], name: str, line: int) -> list[str | None]:
    columns = [_COLUMN_OF.get(" ".join(fold(cell).split())) for cell in cells]
    if "en" not in columns or "zh" not in columns:
        return []
    if twice := [column for column in columns if column and columns.count(column) > 1]:
        raise _fault(name, line, f"Two columns are named “{twice[0]}”.", f"有两列都叫“{twice[0]}”。")
    return columns


def _by_script(cells: list[str], name: str, line: int) -> list[str | None]:
    """Without a header, two columns are the English and the Chinese, in either order."""
    languages: list[str | None] = [language_of(cell) for cell in cells if cell]
    if not all(cells[:2]) or sorted(map(str, languages)) != ["en", "zh"]:
        raise _fault(
            name,
            line,
            "The first row must name the columns: en and zh, and if you like pos and definition.",
            "首行须为列名：en 和 zh，另可有 pos 和 definition。",
        )
    return languages


def _fault(name: str, line: int, en: str, zh: str) -> InputError:
    return InputError(
        "bad_glossary", f"{name}, line {line}: {en} Nothing was imported.", f"{name}第{line}行：{zh}未导入任何内容。"
    )
