"""Dates, sums and measures as people read them. Nothing here depends on the host's locale."""

from datetime import date, datetime
from decimal import Decimal

from aiascg.model.expressions import Day, Moment, Money, Number, Percent, Quantity, Value
from aiascg.model.glossary import Glossary
from aiascg.model.text import Lang, Text

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = (
    Text("Monday", "周一"),
    Text("Tuesday", "周二"),
    Text("Wednesday", "周三"),
    Text("Thursday", "周四"),
    Text("Friday", "周五"),
    Text("Saturday", "周六"),
    Text("Sunday", "周日"),
)
# The Chinese is as it stands after a number, with its measure word.
TIME_WORDS = {
    "second": Text("second", "秒"),
    "minute": Text("minute", "分钟"),
    "hour": Text("hour", "小时"),
    "day": Text("day", "日"),
    "business_day": Text("business day", "个工作日"),
    "week": Text("week", "周"),
    "month": Text("month", "个月"),
    "calendar_month": Text("calendar month", "个日历月"),
    "year": Text("year", "年"),
}
# Any other currency keeps its code in Chinese too.
CURRENCY_NAMES = {
    "CNY": "人民币",
    "USD": "美元",
    "EUR": "欧元",
    "GBP": "英镑",
    "JPY": "日元",
    "HKD": "港元",
    "SGD": "新加坡元",
    "AUD": "澳元",
    "CHF": "瑞士法郎",
    "KRW": "韩元",
}
_IRREGULAR_PLURALS = {"foot": "feet", "gross": "gross", "head": "head"}


def number(value: Decimal | int) -> str:
    """Every digit is kept: 2,385.00."""
    return format(Decimal(value), ",f")


def percent(value: Decimal | int) -> str:
    return f"{number(value)}%"


def day(value: date, lang: Lang) -> str:
    if lang == "zh":
        return f"{value.year:04}年{value.month}月{value.day}日"
    return f"{value.day} {MONTHS[value.month - 1]} {value.year:04}"


def moment(value: datetime, lang: Lang) -> str:
    """The time on the clock, with seconds only if it has any. The zone is not shown."""
    clock = value.time().isoformat("auto" if value.second or value.microsecond else "minutes")
    return day(value, lang) + (clock if lang == "zh" else f" at {clock}")


def currency(code: str, lang: Lang) -> str:
    return CURRENCY_NAMES.get(code, code) if lang == "zh" else code


def money(value: Decimal | int, code: str, lang: Lang) -> str:
    if lang == "en" or code not in CURRENCY_NAMES:
        return f"{code} {number(value)}"
    return f"人民币{number(value)}元" if code == "CNY" else number(value) + CURRENCY_NAMES[code]


def plural(noun: str) -> str:
    """The English plural of a unit. A symbol, such as kg or kWh, has none."""
    head, space, last = noun.rpartition(" ")
    if last in _IRREGULAR_PLURALS:
        return head + space + _IRREGULAR_PLURALS[last]
    if len(last) < 3 or not last[1:].islower() or not last[-1].isalpha() or not set(last.lower()) & set("aeiouy"):
        return noun
    if last.endswith(("ss", "us", "x", "ch", "sh")):
        return noun + "es"
    if last.endswith("y") and last[-2] not in "aeiou":
        return noun[:-1] + "ies"
    return noun if last.endswith("s") else noun + "s"


def unit(name: str, lang: Lang, glossary: Glossary | None = None, count: Decimal | int | None = None) -> str:
    """A time unit or a glossary's unit: after the number `count`, or alone, as after "per"."""
    if name in TIME_WORDS:
        words = TIME_WORDS[name][lang]
        words = words.removeprefix("个") if count is None else words
    else:
        words = glossary[name].wording(lang) if glossary and name in glossary else name
    return plural(words) if lang == "en" and count not in (None, 1) and words.isascii() else words


def counted(value: Decimal | int, unit_words: str, lang: Lang) -> str:
    return number(value) + (" " if lang == "en" else "") + unit_words


def priced(sum_words: str, unit_words: str, lang: Lang) -> str:
    if lang == "en":
        return f"{sum_words} per {unit_words}"
    return f"每{unit_words}{' ' if unit_words[-1].isascii() else ''}{sum_words}"


def quantity(value: Decimal | int, name: str, lang: Lang, glossary: Glossary | None = None) -> str:
    """A measure or a period: 190 metric tons, 5个工作日."""
    return counted(value, unit(name, lang, glossary, value), lang)


def clause(label: str, lang: Lang) -> str:
    return f"第{label}条" if lang == "zh" else f"Clause {label}"


def spell(node: Value, lang: Lang, glossary: Glossary | None = None) -> str:
    match node:
        case Day():
            return day(node.value, lang)
        case Moment():
            return moment(node.value, lang)
        case Money():
            words = money(node.value, node.currency, lang)
            return words if node.per is None else priced(words, unit(node.per, lang, glossary), lang)
        case Quantity():
            return quantity(node.value, node.unit, lang, glossary)
        case Percent():
            return percent(node.value)
        case Number():
            return number(node.value)


def both(node: Value, glossary: Glossary | None = None) -> Text:
    return Text(spell(node, "en", glossary), spell(node, "zh", glossary))
