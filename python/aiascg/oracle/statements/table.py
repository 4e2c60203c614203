"""A statement as CSV, with whatever separator, title rows and totals its bank or a spreadsheet gave it."""

import csv
import io
import re
from collections.abc import Iterator
from decimal import Decimal

from aiascg.model.errors import InputError
from aiascg.oracle.config import Bank, Column
from aiascg.oracle.matching import Line
from aiascg.oracle.statements import cells, headings
from aiascg.oracle.statements.cells import unreadable
from aiascg.oracle.statements.headings import bare

_MOST_TITLE_ROWS = 60
_DATED = re.compile(r"\d[-/.年]\d\d?[-/.月]\d|\d{8}")
_NAMES = {column: list(map(bare, names.split(", "))) for column, names in headings.HEADINGS.items()}

Row = tuple[int, list[str]]


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
    try:
        for row in reader:
            # A stray quotation mark draws the following rows into one cell.
            drawn_in = (part for cell in row for part in cell.split("\n")[1:] if part.count(separator) >= len(row) - 1)
            if len(row) > 1 and any(_DATED.search(part) for part in drawn_in):
                raise csv.Error
            if any(plain := list(map(cells.plain, row))):
                yield line, plain
            line = reader.line_num + 1
    except csv.Error:
        raise unreadable(f"Line {line}: a quotation mark is not closed.", f"第{line}行：引号未闭合。") from None


def _columns(row: list[str], options: Bank) -> dict[Column, list[int]]:
    """Text may be spread over several columns. Of any other kind, the first counts."""
    found, names = {}, list(map(bare, row))
    for column, known in _NAMES.items():
        wanted = [bare(options.columns[column])] if column in options.columns else known
        if places := [place for name in wanted for place, heading in enumerate(names) if heading == name]:
            found[column] = sorted(places) if column == "text" else places[:1]
    return found


def read_csv(text: str, options: Bank) -> list[Line]:
    start = text.split("\n", _MOST_TITLE_ROWS)[:_MOST_TITLE_ROWS]
    for separator in ",;\t|":
        titles = list[str]()
        for line in start:
            row = list(map(cells.plain, next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))))
            columns = _columns(row, options)
            if "date" in columns and columns.keys() & {"amount", "credit", "debit"}:
                rows = list(_rows("\n" * (len(titles) + 1) + text.split("\n", len(titles) + 1)[-1], separator))
                return _Table(row, columns, rows, " ".join(titles), options).lines()
            titles.append(" ".join(row))
    raise unreadable(
        "No row has headings for a date and an amount. Name them in `columns`.",
        "没有哪一行含有日期和金额的列标题。请在 `columns` 中指明。",
    )


class _Table:
    def __init__(
        self, heading: list[str], columns: dict[Column, list[int]], rows: list[Row], title: str, options: Bank
    ) -> None:
        self.columns, self.width, names = columns, len(heading), list(map(bare, heading))
        self.rows = [(number, row) for number, row in rows if row != heading]  # it may be repeated on each page
        for column in options.columns.keys() - columns.keys():
            name = options.columns[column]
            raise unreadable(
                f"It has no column “{name}” (`columns.{column}`).", f"没有“{name}”列（`columns.{column}`）。"
            )
        if not columns.keys() & {"text", "reference"}:
            raise unreadable(
                "No column is headed as a description or reference. Name it in `columns.text`.",
                "没有摘要或附言列。请在 `columns.text` 中指明。",
            )
        for place in (place for place, name in enumerate(names) if name in headings.KINDS):
            kinds = {row[place].casefold() for _, row in self.rows if place < len(row)} - {""}
            if kinds and kinds <= headings.INCOMING | headings.OUTGOING:
                columns.setdefault("direction", [place])
        self.status = next((place for place, name in enumerate(names) if name in headings.STATUS), None)
        self.sums: list[Column] = [c for c in ("credit", "debit") if c in columns and "amount" not in columns]
        self.sums = self.sums or ["amount"]
        self.point = options.decimal or cells.decimal_mark(self.cell(r, c) for _, r in self.rows for c in self.sums)
        self.order = options.dates or cells.date_order(self.cell(row, "date") for _, row in self.rows)
        unit = re.search(r"[(\[](.+?)[)\]]", self.cell(heading, self.sums[0]))
        stated = re.search(r"(?i:currency|币种|币别|währung)\W+([A-Z]{3}\b|[一-鿿]+)", title)
        named = (cells.currency_of(match[1]) for match in (stated, unit) if match)
        self.currency = next(filter(None, named), options.currency)

    def cell(self, row: list[str], column: Column) -> str:
        return " ".join(row[place] for place in self.columns.get(column, ()) if place < len(row) and row[place])

    def lines(self) -> list[Line]:
        found: list[Line] = []
        for number, row in self.rows:
            try:
                found += filter(None, [self._line(row)])
            except InputError as error:
                raise unreadable(f"Line {number}: {error.message.en}", f"第{number}行：{error.message.zh}") from None
        return found

    def _line(self, row: list[str]) -> Line | None:
        day, text = self.cell(row, "date"), self.cell(row, "text")
        sums: dict[Column, str] = {c: given for c in self.sums if (given := self.cell(row, c)).strip("-–— ")}
        is_summary = headings.SUMMARY.search(" ".join(row)) and not re.match(r"\d|\w+\.? \d", day)
        if not sums and re.match(r"\d{1,4}[-/.]\d", day) and not headings.SUMMARY.search(" ".join(row)):
            raise unreadable("It has no amount. Fill it in, or remove it.", "该行没有金额。请补上或删去。")
        if not sums or is_summary or (not day and sum(map(bool, row)) == len(sums)):
            return None
        if self.status is not None and headings.UNBOOKED.search("".join(row[self.status : self.status + 1])):
            return None
        if any(row[self.width :]):
            raise unreadable(
                "It has more cells than there are headings. Put quotation marks around a cell with a separator in it.",
                "单元格多于列标题。含有分隔符的单元格须加引号。",
            )
        amount, currency = self._amount(row, sums)
        reference = self.cell(row, "reference")
        reference = "" if re.fullmatch(r"\d[.,]\d+[eE]\+\d+", reference) else reference  # a spreadsheet has ruined it
        at = cells.parse_date(day, self.order).isoformat()
        against = "-" in sums.get("credit", "")
        return Line(at, amount, currency, text, reference, reversal=against or bool(headings.REVERSAL.search(text)))

    def _amount(self, row: list[str], sums: dict[Column, str]) -> tuple[Decimal, str]:
        given = self.cell(row, "currency")
        currency, total = cells.currency_of(given) if given else self.currency, Decimal(0)
        if given and currency is None:
            raise unreadable(f"“{given}” is not a currency.", f"“{given}”不是币种。")
        for column, cell in sums.items():
            amount, named = cells.parse_sum(cell, self.point, currency)
            total += -abs(amount) if column == "debit" else amount
            currency = currency if given else named or currency
        if currency is None:
            raise unreadable("Its currency is not clear. Set `currency`.", "币种不明。请设置 `currency`。")
        if "direction" in self.columns and "amount" in sums:
            if (side := self.cell(row, "direction").casefold()) not in headings.INCOMING | headings.OUTGOING:
                raise unreadable(f"“{side}” does not say which way the money went.", f"无法从“{side}”判断借贷方向。")
            total = total if side in headings.INCOMING else -abs(total)
        return total, currency
