"""From amounts to values: words beside digits become one, and stray numerals none."""

from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from itertools import pairwise

from aiascg.codic.dictionary import Dictionary
from aiascg.codic.values.amounts import Amount
from aiascg.codic.values.currencies import settle
from aiascg.codic.values.found import Found
from aiascg.codic.values.units import MULTIPLES
from aiascg.model.expressions import TIME_UNITS, Money, Number, Percent, Quantity, Value
from aiascg.model.patterns import pattern

_RESTATES = pattern(
    r"\)?[\s,;]*(?P<open>\()?\s*"
    r"(?P<label>(?:(?:人民币|金额|合计)?\(?[大小]写(?:金额)?[为是]?\)?|即|say(?: total)?|in (?:words|figures))[\s:,]*)?"
)
_CLOSES = pattern(r"(?: only)?\s*\)")
_MISSING_UNIT = pattern(r"(?:within|than|after|before) $")
_ITEM_MARK = pattern(r"\(\d\d?\)|(?:^|(?<=[\n:;。]))\d\d?[.、)](?!\d)")
_CLAUSE_NUMBER = pattern(r"(?:^|(?<=\n)|(?<=[.。] ))[1-9]\d?(?:\.\d\d?)+ ")
_IN_A_CODE = pattern(r"(?<=[a-z]-)\d|0\d|[\d.,]+[a-z]")
_RANGE = pattern(r" ?(?:[-–—~至到或]|to|or) ?")
_SCALED = pattern("[万亿‰厘]|分之|thousand|illion|bp|basis")

# The engine counts whole units, so half a year is six months.
_SMALLER = {"year": ("month", 12), "hour": ("minute", 60), "minute": ("second", 60)}


def values(
    amounts: Iterable[Amount], form: str, currencies: Collection[str], dictionary: Dictionary
) -> Iterator[Found]:
    merged: list[Amount] = []
    restated: set[int] = set()
    for amount in amounts:
        if amount.unit == "pound.u" and _is_sterling(amount, form, currencies):
            amount.kind, amount.unit, amount.signs = "sum", None, ("£",)
        if merged and len(merged) not in restated and _restate(merged[-1], amount, form):
            restated.add(len(merged))
        else:
            merged.append(amount)
    for low, high in pairwise(merged):
        if low.kind == "number" and high.kind in ("rate", "quantity") and _RANGE.fullmatch(form, low.end, high.start):
            _share_unit(low, high, form)
    for count, amount in enumerate(merged, 1):
        if count not in restated:
            if _stray(amount, form) or _idiom(amount, form, dictionary):
                continue
            if form[amount.start - 1 : amount.start] == "(" and ")" in form[amount.start : amount.end]:
                amount.start -= 1
        yield _found(amount, currencies)


def _is_sterling(amount: Amount, form: str, currencies: Collection[str]) -> bool:
    in_full = form.endswith(("pound", "pounds"), 0, amount.end) and not form.startswith(" of ", amount.end)
    return in_full and ("GBP" in currencies or form.startswith(" (£", amount.end))


def _restate(first: Amount, second: Amount, form: str) -> bool:
    """Fold `second` into `first` if it says the same thing the other way."""
    link = _RESTATES.fullmatch(form, first.end, second.start) if second.start - first.end < 30 else None
    if not link or not (link["open"] or link["label"]) or (first.spelt == second.spelt):
        return False
    if not link["label"] and link[0].strip()[0] in ",;":
        return False
    if first.ordinal and second.kind not in ("number", "quantity"):
        return False
    if first.kind != second.kind and "number" not in (first.kind, second.kind):
        return False
    if first.unit and second.unit and first.unit != second.unit:
        return False
    if first.signs and second.signs and not set(settle(first.signs, ())) & set(settle(second.signs, ())):
        return False  # an equivalent in another currency
    closed = _CLOSES.match(form, second.end) if ")" not in form[second.start : second.end] else None
    if link["open"] and not (closed or link["label"] or ")" in form[second.start : second.end]):
        return False
    digits, words = (second, first) if first.spelt else (first, second)
    agreed = [number for number in digits.numbers if number in words.numbers]
    if not agreed and first.kind != "number" == second.kind and not link["label"] and second.numbers[0] <= 9:
        return False  # the next item of a list
    is_a_label = first.kind == second.kind == "number" and words.numbers[0] <= 12
    if not agreed and (first.ordinal > second.ordinal or is_a_label):
        return False  # "the first (30) days", "Year Two (2028)"
    first.numbers = tuple(agreed[:1]) or (*digits.numbers, *words.numbers)
    first.doubt = None if agreed else "words_against_digits"
    first.end = closed.end() if closed and link["open"] else second.end
    first.kind = second.kind if first.kind == "number" else first.kind
    first.unit = first.unit or second.unit
    first.signs = (*first.signs, *second.signs)
    return True


def _share_unit(low: Amount, high: Amount, form: str) -> None:
    """The 3 of "3 to 5 days" is days too. Not so where the other end is scaled, as in 3至5万吨 and 3-5‰."""
    if len(low.numbers) == 1 and low.numbers < high.numbers and not _SCALED.search(form, high.start, high.end):
        low.kind, low.unit, low.ordinal = high.kind, high.unit, low.ordinal or high.ordinal


def _idiom(amount: Amount, form: str, dictionary: Dictionary) -> bool:
    """A count that is a word of the dictionary: 一个, 三包, "one-time"."""
    if amount.kind != "quantity" or not amount.spelt or amount.unit in TIME_UNITS:
        return False
    written = form[amount.start : amount.end].replace("-", " ")
    return written in dictionary.wordings("en" if written.isascii() else "zh")


def _stray(amount: Amount, form: str) -> bool:
    """Whether a numeral is part of a word or a label, as in "one party", 第三方, 一切 and "(2)"."""
    start, end = amount.start, amount.end
    if amount.ordinal:
        return amount.unit not in (*TIME_UNITS, *MULTIPLES) and (
            amount.spelt or form[start] == "第" or amount.kind != "number"
        )
    if form[start - 1 : start + 1].startswith("(") and _ITEM_MARK.match(form, start - 1):
        return amount.kind == "number" or (amount.unit not in TIME_UNITS and amount.kind == "quantity")
    if amount.kind in ("number", "quantity") and _CLAUSE_NUMBER.match(form, start):
        return amount.unit not in TIME_UNITS or not form[end - 1].isascii()
    if amount.kind != "number":
        return False
    if not amount.spelt:
        return bool(_ITEM_MARK.match(form, start) or _IN_A_CODE.match(form, start))
    if form[start].isascii():
        return amount.numbers[0] <= 1 and not _MISSING_UNIT.search(form, max(start - 7, 0), start)
    return form[end : end + 1] != "内" and not (end - start > 2 and amount.numbers[0] > 99)


def _found(amount: Amount, currencies: Collection[str]) -> Found:
    readings: tuple[Value, ...]
    pos, doubt = amount.kind, amount.doubt
    if amount.kind == "sum":
        codes = settle(amount.signs, currencies)
        readings = tuple(Money(number, code, amount.unit) for number in amount.numbers for code in codes)
        doubt = doubt or ("currency" if len(codes) > 1 else None)
    elif amount.kind == "rate":
        readings = tuple(map(Percent, amount.numbers))
    elif amount.unit:
        unit, factor = (amount.unit, 1) if amount.ordinal else MULTIPLES.get(amount.unit, (amount.unit, 1))
        readings = tuple(_quantity(number * factor, unit) for number in amount.numbers)
        pos = "period" if unit in TIME_UNITS else "quantity"
    else:
        readings = tuple(map(Number, amount.numbers))
    return Found(amount.start, amount.end, "ordinal" if amount.ordinal else pos, readings, doubt)


def _quantity(number: Decimal, unit: str) -> Quantity:
    if unit in _SMALLER and number != int(number):
        smaller, factor = _SMALLER[unit]
        if number * factor == int(number * factor):
            return Quantity(Decimal(int(number * factor)), smaller)
    return Quantity(number, unit)
