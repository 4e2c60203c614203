"""Reading the leaves of the grammar: names, verbs, units, dates and sums."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, Literal

from aiascg.model import spelling
from aiascg.model.expressions import Day, Moment, Money, Node, Number, Percent, Quantity
from aiascg.model.glossary import EntryKind
from aiascg.model.patterns import pattern
from aiascg.model.plain import Plain
from aiascg.model.text import Lang, Text
from aiascg.readings import lexicon
from aiascg.readings.line import NAME, QUOTATION, Line


class Mention(Plain, frozen=True):
    """A wording as typed. It gets its id only once its whole line has been read."""

    kind: EntryKind
    lang: Lang
    wording: str
    column: int
    style: Literal["bracketed", "bare", "marked", "id"] = "bracketed"


@dataclass(slots=True)
class Sketch:
    """A node that may still hold mentions. Without `node`, it is some fields of another."""

    node: type[Node] | None
    fields: dict[str, Any]


# What was read, and the position after it.
Match = tuple[Any, int]

_NUMBER = pattern(r"-?(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?")
_DATES = (
    pattern(r"(?P<year>[0-9]{4})\s*年\s*(?P<month>[0-9]{1,2})\s*月\s*(?P<day>[0-9]{1,2})\s*日"),
    pattern(r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?\s+(?P<month>[A-Za-z]{3,9})\s+(?P<year>[0-9]{4})"),
    pattern(r"(?P<month>[A-Za-z]{3,9})\s+(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?\s*,\s*(?P<year>[0-9]{4})"),
    pattern(r"(?P<year>[0-9]{4})-(?P<month>[0-9]{1,2})-(?P<day>[0-9]{1,2})"),
)
_CLOCK = pattern(r"\s*(?:at\s+)?([0-9]{1,2}):([0-9]{2}(?::[0-9]{2}(?:\.[0-9]{1,6})?)?)")
_MONTHS = {name[:end].lower(): number for number, name in enumerate(spelling.MONTHS, 1) for end in (3, None)}
_CURRENCY_NAME = pattern("|".join(spelling.CURRENCY_NAMES.values()))
_CURRENCY_BY_NAME = {name: code for code, name in spelling.CURRENCY_NAMES.items()}


def _found(line: Line, value: object, end: int) -> Match | None:
    position = line.after(end)
    return None if position is None else (value, position)


def _name(line: Line, at: int, lang: Lang, kind: EntryKind = "name") -> Match | None:
    if line.keys[at] != NAME:
        return None
    typed = line.inside(at)
    mark = lexicon.MARK.match(typed)
    wording = lexicon.unescape(typed[mark.end() if mark else 0 :].strip())
    column = line.starts[at] + 1
    if not wording:
        raise line.error(at, "empty_name", "the brackets are empty. Put a name in them.", "括号内为空。请填入名称。")
    if mark is None:
        return Mention(kind, lang, wording, column), at + 1
    return Mention(kind, "zh" if mark["zh"] else "en", wording, column, "id" if mark["id"] else "marked"), at + 1


def _verb(line: Line, at: int, lang: Lang) -> Match | None:
    start = line.starts[at]
    words = lexicon.scan_bare("verb", lang, line.plain, start)
    if not words:
        return _name(line, at, lang, "verb")
    return _found(line, Mention("verb", lang, lexicon.tidy(words), start + 1, "bare"), start + len(words))


def _unit(line: Line, at: int, lang: Lang) -> Match | None:
    start = line.starts[at]
    typed = lexicon.scan_bare("unit", lang, line.plain, start)
    words = lexicon.tidy(typed)
    if not words:
        return _name(line, at, lang, "unit")
    if words.lower() in lexicon.UNCLEAR_CURRENCIES:
        raise _unclear_currency(line, at, words)
    if lexicon.is_no_unit(words):
        return None
    unit = lexicon.TIME_UNIT_BY_WORDS[lang].get(words.lower()) or Mention("unit", lang, words, start + 1, "bare")
    return _found(line, unit, start + len(typed))


def _unclear_currency(line: Line, at: int, sign: str) -> Exception:
    return line.error(
        at,
        "unclear_currency",
        f"“{sign}” does not settle the currency. Write the sum in full with its code, as in USD 5,000.00.",
        f"“{sign}”不足以确定币种。请写明币种和完整金额，如：人民币5,000.00元、5,000.00美元。",
    )


def _text(line: Line, at: int, lang: Lang) -> Match | None:
    return (lexicon.unescape(line.inside(at)), at + 1) if line.keys[at] == QUOTATION else None


def _clause(line: Line, at: int, lang: Lang) -> Match | None:
    label = lexicon.CLAUSE.match(line.plain, line.starts[at])
    return _found(line, label[0], label.end()) if label else _text(line, at, lang)


def _integer(line: Line, at: int, lang: Lang) -> Match | None:
    key = line.keys[at]
    return (int(key), at + 1) if key.isascii() and key.isdigit() and len(key) < 19 else None


def _number(line: Line, at: int) -> Match | None:
    digits = _NUMBER.match(line.plain, line.starts[at])
    return _found(line, Decimal(digits[0].replace(",", "")), digits.end()) if digits else None


def _weekday(line: Line, at: int, lang: Lang) -> Match | None:
    typed, length = (line.keys[at], 1) if lang == "en" else ("".join(line.keys[at : at + 2]), 2)
    names = [name[lang].lower() for name in spelling.WEEKDAYS]
    return (names.index(typed), at + length) if typed in names else None


def _date(line: Line, at: int, lang: Lang) -> Match | None:
    for form in _DATES:
        typed = form.match(line.plain, line.starts[at])
        month = typed and (int(typed["month"]) if typed["month"].isdigit() else _MONTHS.get(typed["month"].lower()))
        if typed is None or month is None:
            continue
        try:
            return _found(line, date(int(typed["year"]), month, int(typed["day"])), typed.end())
        except ValueError:
            raise line.error(at, "no_such_date", f"there is no {typed[0]}.", f"不存在{typed[0]}这一日期。") from None
    return None


def _day_or_moment(line: Line, at: int, lang: Lang) -> Match | None:
    if (found := _date(line, at, lang)) is None:
        return None
    day, after = found
    clock = _CLOCK.match(line.plain, line.ends[after - 1])
    if clock is None:
        return Day(day), after
    try:
        return _found(
            line, Moment(datetime.combine(day, time.fromisoformat(f"{clock[1]:0>2}:{clock[2]}"))), clock.end()
        )
    except ValueError:
        raise line.error(
            after,
            "no_such_time",
            "times run from 00:00 to 23:59. For the end of a day, write the date alone.",
            "时刻应在00:00至23:59之间。如指当日结束，只写日期即可。",
        ) from None


def _currency(line: Line, at: int, lang: Lang) -> Match | None:
    start = line.starts[at]
    if code := lexicon.CURRENCY_CODE.match(line.plain, start):
        return _found(line, code[0], code.end())
    name = _CURRENCY_NAME.match(line.plain, start)
    return _found(line, _CURRENCY_BY_NAME[name[0]], name.end()) if name else None


def _sum(line: Line, at: int, lang: Lang) -> Match | None:
    if line.keys[at] in ("$", "¥", "￥", "€", "£"):
        raise _unclear_currency(line, at, line.keys[at])
    if (currency := _currency(line, at, lang)) and (amount := _number(line, currency[1])):
        yuan = currency[0] == "CNY" and line.keys[amount[1]] == "元"
        return Money(amount[0], currency[0]), amount[1] + yuan
    if (amount := _number(line, at)) and (currency := _currency(line, amount[1], lang)):
        return Money(amount[0], currency[0]), currency[1]
    return None


def _money(line: Line, at: int, lang: Lang) -> Match | None:
    if line.keys[at] == "每":
        unit = _unit(line, at + 1, lang)
        price = unit and _sum(line, unit[1], lang)
    else:
        price = _sum(line, at, lang)
        unit = _unit(line, price[1] + 1, lang) if price and line.keys[price[1]] == "per" else None
    if not (price and unit):
        return price
    fields = {"value": price[0].value, "currency": price[0].currency, "per": unit[0]}
    return Sketch(Money, fields), max(price[1], unit[1])


def _quantity(line: Line, at: int, lang: Lang) -> Match | None:
    amount = _number(line, at)
    if amount is None or line.keys[amount[1]] == "月":  # 3月 is March, and three months are 3个月
        return None
    unit = _unit(line, amount[1], lang)
    return (Sketch(Quantity, {"value": amount[0], "unit": unit[0]}), unit[1]) if unit else None


def _period_of_rate(line: Line, at: int, lang: Lang) -> Match | None:
    """After “per”, a unit of time alone is one of it."""
    if found := _quantity(line, at, lang):
        return found
    unit = _unit(line, at, lang)
    return (Quantity(Decimal(1), unit[0]), unit[1]) if unit and isinstance(unit[0], str) else None


def _value(line: Line, at: int, lang: Lang) -> Match | None:
    if line.keys[at] == NAME:
        return None
    if found := _day_or_moment(line, at, lang) or _money(line, at, lang) or _quantity(line, at, lang):
        return found
    if (found := _number(line, at)) is None:
        return None
    amount, after = found
    if line.keys[after] == "‰":
        return Percent(Decimal(f"{amount:f}e-1")), after + 1
    return (Percent(amount), after + 1) if line.keys[after] == "%" else (Number(amount), after)


class Terminal(Plain, frozen=True):
    read: Callable[[Line, int, Lang], Match | None]
    label: Text


TERMINALS = {
    "name": Terminal(_name, Text("a [name]", "【名称】")),
    "wording": Terminal(_name, Text("a [name]", "【名称】")),
    "verb": Terminal(_verb, Text("a verb", "动词")),
    "units": Terminal(_unit, Text("a unit", "单位")),
    "text": Terminal(_text, Text("a “quoted text”", "带引号的文本")),
    "source": Terminal(_clause, Text("a clause number", "条款编号")),
    "clause": Terminal(_clause, Text("a clause number", "条款编号")),
    "integer": Terminal(_integer, Text("a whole number", "整数")),
    "weekday": Terminal(_weekday, Text("a day of the week", "周一至周日中的一日")),
    "date": Terminal(_date, Text("a date (1 March 2027)", "日期（如2027年3月1日）")),
    "currency": Terminal(_currency, Text("a currency (USD)", "币种（如人民币）")),
    "money": Terminal(_money, Text("a sum (USD 100.00)", "金额（如人民币100.00元）")),
    "quantity": Terminal(_quantity, Text("a period (10 days)", "期间（如10日）")),
    "per": Terminal(_period_of_rate, Text("a period (month, 360 days)", "期间（如月、360日）")),
    "value": Terminal(_value, Text("a date, sum or number", "日期、金额或数值")),
}
