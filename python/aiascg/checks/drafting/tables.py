"""Arithmetic in tables: quantity times price in a row, and the total under a column."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from aiascg.checks.contract import Contract
from aiascg.checks.drafting.figures import agree
from aiascg.codic import fold
from aiascg.model import spelling
from aiascg.model.findings import Finding
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

_A_ROW = pattern(r"(?m)^.*[|│\t].*$")
_A_CELL = pattern(r"[^|│\t]*[|│\t]|[^|│\t]+")
_A_FIGURE = pattern(r"[^\d(-]{0,4}(?P<number>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?) ?(?P<unit>[^\d]{0,12})")
_QUANTITY = pattern(r"\b(?:quantity|qty|units|hours|days)\b|数量|工时|人天")
_PRICE = pattern(r"\b(?:unit (?:price|cost)|price (?:per|each)|(?:hourly|daily) rate|rate$|price$)|单价")
_AMOUNT = pattern(r"\b(?:amount|(?:sub-?)?total|extended|value)\b|金额|[总合]价|小计|合计|总额")
_ANOTHER_FACTOR = pattern(r"discount|tax|vat\b|month|year|weight|折|(?<![含未])税|月|年|期限|重")
_A_TOTAL = pattern(r"^\W*(?:grand )?total\b|^\W*[合总共] ?计")
_A_SUBTOTAL = pattern(r"^\W*sub-?total|^\W*小 ?计")


class _Cell(NamedTuple):
    """A percentage has no `value`."""

    span: Span
    words: str
    value: Decimal | None


def faulty_tables(contract: Contract) -> Iterator[Finding]:
    """A row is a line whose cells are parted by bars or tabs. Only the rules of a drawn table may lie between rows."""
    table, end, numbered = 0, 0, []
    for row in _A_ROW.finditer(contract.text):
        table += any(map(str.isalnum, contract.text[end : row.start()]))
        end = row.end()
        if any(map(str.isalnum, row[0])):
            numbered.append((table, _cells(contract, Span(*row.span()))))
    for _, own in groupby(numbered, lambda row: row[0]):
        rows = [cells for _, cells in own]
        heads = next((index for index, row in enumerate(rows) if any(_AMOUNT.search(c.words) for c in row)), None)
        if heads is not None and all(cell.value is None for cell in rows[heads]):
            yield from _faults(contract, [cell.words for cell in rows[heads]], rows[heads + 1 :])


def _cells(contract: Contract, row: Span) -> list[_Cell]:
    cells = []
    for match in _A_CELL.finditer(contract.text, row.start, row.end):
        words = match[0].rstrip("|│\t").strip()
        start = match.start() + match[0].index(words)
        figure = _A_FIGURE.fullmatch(fold(words))
        value = Decimal(figure["number"].replace(",", "")) if figure and "%" not in figure["unit"] else None
        if figure and value and figure["unit"].startswith("万"):
            value *= 10_000
        cells.append(_Cell(Span(start, start + len(words)), fold(words), value))
    return cells


def _faults(contract: Contract, heads: list[str], rows: list[list[_Cell]]) -> Iterator[Finding]:
    prices = [index for index, head in enumerate(heads) if _PRICE.search(head) and not _AMOUNT.search(head)]
    amounts = [index for index, head in enumerate(heads) if _AMOUNT.search(head)]
    counts = [index for index, head in enumerate(heads) if _QUANTITY.search(head) and index not in prices + amounts]
    rest = (head for index, head in enumerate(heads) if index not in prices + amounts + counts)
    is_a_product = len(prices) == len(amounts) == len(counts) == 1 and not any(map(_ANOTHER_FACTOR.search, rest))
    is_a_product = is_a_product and ("万" in heads[prices[0]]) == ("万" in heads[amounts[0]])
    items: list[list[_Cell]] = []
    for row in rows:
        if any(_A_TOTAL.match(cell.words) for cell in row[:3]):
            yield from _total(contract, items, row, amounts, len(heads))
            return
        if any(_A_SUBTOTAL.match(cell.words) for cell in row[:3]):
            continue
        items.append(row)
        if is_a_product and len(row) == len(heads):
            count, price, stated = (row[index] for index in (counts[0], prices[0], amounts[0]))
            if count.value and price.value and stated.value and not agree(stated.value, count.value * price.value):
                working = f"{spelling.number(count.value)} × {spelling.number(price.value)}"
                computed, said = spelling.number(count.value * price.value), spelling.number(stated.value)
                places = [stated.span, count.span, price.span]
                en, zh = f"{working} is {computed}, not {said}.", f"{working} 是{computed}，而不是{said}。"
                yield contract.finding("price_against_total", places, en, zh)


def _total(
    contract: Contract, items: Sequence[list[_Cell]], total: list[_Cell], amounts: list[int], width: int
) -> Iterator[Finding]:
    """Where cells are merged, any figure of the last row may be the total. A row's own figure is then its last."""
    for column in amounts:
        cells = [row[column if len(row) == width else -1] for row in items]
        stated = [cell for cell in (total[column : column + 1] if len(total) == width else total) if cell.value]
        if len(cells) < 2 or not stated or not all(cell.value is not None for cell in cells):
            continue
        computed = sum((cell.value for cell in cells if cell.value), Decimal(0))
        if not any(agree(cell.value or Decimal(0), computed * scale) for cell in stated for scale in (1, 10_000)):
            a, b = spelling.number(computed), spelling.number(stated[-1].value or computed)
            en, zh = f"This column comes to {a}, but its total is {b}.", f"该列合计{a}，但所写合计为{b}。"
            yield contract.finding("parts_against_whole", [stated[-1].span], en, zh)
