"""The sums and dates in a statement's cells. What one cell leaves open, the rest of its column may settle."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal

from aiascg.model import money, spelling
from aiascg.model.calendars import ZoneTable
from aiascg.model.errors import InputError
from aiascg.model.times import parse_time

_SIGNS = {
    "€": "EUR",
    "£": "GBP",
    "US$": "USD",
    "HK$": "HKD",
    "RMB": "CNY",
    "元": "CNY",
    "人民币元": "CNY",
    "港币": "HKD",
}
_CURRENCIES = _SIGNS | {name: code for code, name in spelling.CURRENCY_NAMES.items()}
_SUM = re.compile(r"(?P<before>[^\d.,]*)(?P<digits>[\d.,' ]*\d)(?P<after>[^\d]*)")
_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d年])")
_CLOCK = re.compile(r"(?:t|,? )\d\d?:\d\d.*", re.IGNORECASE)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_UTC = ZoneTable("UTC", 0)


def unreadable(en: str, zh: str) -> InputError:
    return InputError("bad-statement", en, zh)


def plain(cell: str) -> str:
    """Without the wrapping that keeps a spreadsheet from changing it."""
    text = " ".join(unicodedata.normalize("NFKC", cell).replace("−", "-").replace("’", "'").split())
    return text[2:-1].strip() if text.startswith('="') and text.endswith('"') else text.lstrip("'`")


def currency_of(text: str) -> str | None:
    text = text.upper().strip()
    return _CURRENCIES.get(text) or (text if re.fullmatch("[A-Z]{3}", text) else None)


def _number(digits: str, point: str) -> Decimal | None:
    whole, _, fraction = digits.partition(point)
    grouped = r"\d*|[1-9]\d{0,2}(?P<by>\D)(?:\d{2,3}(?P=by))*\d{3}"
    if len(digits) < 40 and re.fullmatch(grouped, whole) and re.fullmatch(r"\d*", fraction):
        return Decimal(re.sub(r"\D", "", whole) + "." + fraction) if fraction else Decimal(re.sub(r"\D", "", whole))
    return None


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that the column shows, if it shows just one."""
    marks: set[str] = set()
    for match in filter(None, map(_SUM.fullmatch, cells)):
        possible = [point for point in ".," if _number(match["digits"].strip(), point) is not None]
        marks.update(possible if len(possible) == 1 else ())
    return marks.pop() if len(marks) == 1 else None


def parse_sum(cell: str, point: str | None, currency: str | None) -> tuple[Decimal, str | None]:
    """The signed sum, and the currency that the cell itself names."""
    match = _SUM.fullmatch(cell)
    around = f"{match['before']} {match['after']}".upper() if match else ""
    negative = bool(re.search(r"[-(]|\b(DR|DB)\b", around))
    named = re.sub(r"[-+() ]|\b(CR|DR|DB)\b", "", around)
    numbers = {_number(match["digits"].strip(), mark) for mark in point or ".,"} - {None} if match else set()
    if not numbers or (named not in ("", "$", "¥") and not currency_of(named)):
        raise unreadable(f"“{cell}” is not a sum.", f"“{cell}”不是金额。")
    code = currency_of(named)
    if len(numbers) > 1:
        raise unreadable(
            f"“{cell}” may have a decimal point or a thousands separator. Set `decimal`.",
            f"“{cell}”中的符号可能是小数点，也可能是千位分隔符。请设置 `decimal`。",
        )
    number = numbers.pop()
    assert number is not None
    # A spreadsheet drops trailing zeros, and may add noise in the fifteenth digit.
    rounded = round(number, money.decimals(code or currency or "USD")) if number < 10**20 else number
    number = rounded if abs(rounded - number) < Decimal("1e-7") else number
    return -number if negative else number, code


def date_order(cells: Iterable[str]) -> str | None:
    """The order that the column shows, if it shows just one."""
    orders = set()
    for match in filter(None, map(_DAY_AND_MONTH.match, cells)):
        orders |= {"dmy"} if int(match[1]) > 12 else {"mdy"} if int(match[3]) > 12 else set()
    return orders.pop() if len(orders) == 1 else None


def parse_date(cell: str, order: str | None) -> date:
    text = _CLOCK.sub("", cell)
    if re.fullmatch(r"[4-7]\d{4}(\.\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(int(text[:5]))
    if match := re.fullmatch(r"(2\d{3})(\d\d)(\d\d)(?: ?\d{6})?", text):
        text = "-".join(match.groups())
    elif match := _DAY_AND_MONTH.fullmatch(text):
        first, by, second, year = match.groups()
        order = order or ("dmy" if by == "." else None)
        if order is None and int(first) != int(second):
            raise unreadable(
                f'“{cell}” may have the day or the month first. Set `dates` to "dmy" or "mdy".',
                f'“{cell}”可能是日在前，也可能是月在前。请将 `dates` 设为 "dmy" 或 "mdy"。',
            )
        day, month = (second, first) if order == "mdy" else (first, second)
        text = f"{('20' + year)[-4:]}-{month}-{day}"
    else:
        text = re.sub(r"(?i)^(\d\d?[ -][a-z]{3,9}[ -])(\d\d)$", r"\g<1>20\2", text)
    try:
        return parse_time(text, _UTC).date()
    except InputError:
        raise unreadable(f"“{cell}” is not a date.", f"“{cell}”不是日期。") from None
