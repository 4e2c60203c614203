"""Reads the values and members that people type for a piece of evidence."""

import re
import unicodedata
from decimal import Decimal

from aiascg.engine.authority import Subject
from aiascg.engine.contract import Contract
from aiascg.engine.screening import currencies_for
from aiascg.engine.series import Member
from aiascg.engine.words import Words
from aiascg.model import spelling
from aiascg.model.errors import InputError
from aiascg.model.expressions import TIME_UNITS, Binary, Compare, Money, Number, Percent, Quantity, Ref
from aiascg.model.money import decimals
from aiascg.model.patterns import pattern
from aiascg.model.terms import Fact, Terms
from aiascg.model.tree import walk

_VALUE = pattern(
    r"(?P<sign>-)?(?P<before>[^\d-]*?) ?(?P<digits>-?(?:\d[\d,. ']*\d|\d|\.\d+))(?P<scale>[万亿])? ?"
    r"(?P<after>\D*(?:(?<=[mt])[23])?)"  # as in m³
)
_GROUPED = pattern(r"-?(?:\d*|[1-9]\d{0,2}(?P<by>[, '])\d{3}(?:(?P=by)\d{3})*)(?:\.\d+)?")
# A sign that several currencies share stands for whichever of them the terms expect.
_SIGNS = {
    "$": ("USD", "HKD", "SGD", "CAD", "AUD", "NZD", "TWD", "MXN"),
    "¥": ("CNY", "JPY"),
    "元": ("CNY",),
    "rmb": ("CNY",),
    "us$": ("USD",),
    "hk$": ("HKD",),
    "s$": ("SGD",),
    "€": ("EUR",),
    "£": ("GBP",),
    **{name: (code,) for code, name in spelling.CURRENCY_NAMES.items()},
}
_SYMBOLS = {
    **dict.fromkeys(("h", "hr", "hrs", "个小时"), "hour"),
    **dict.fromkeys(("min", "mins", "分"), "minute"),
    **dict.fromkeys(("s", "sec"), "second"),
    **dict.fromkeys(("d", "天"), "day"),
    **dict.fromkeys(("t", "mt", "ton", "tons", "tonne", "tonnes", "吨"), "metric ton"),
    **dict.fromkeys(("kg", "公斤"), "kilogram"),
}


def folded(text: str) -> str:
    """A name as it compares, whatever its case, width, brackets, spacing or kind of apostrophe."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return " ".join(plain.strip(' \t[]【】“”"').split())


def parse_value(text: str, contract: Contract, term: Subject) -> Money | Quantity | Number | Percent:
    """A number with its unit or currency. One that is left out is the one that the terms expect."""
    match = _VALUE.fullmatch(folded(text).replace("−", "-"))
    if match is None or not _GROUPED.fullmatch(match["digits"]) or len(text) > 200:
        raise InputError(
            "bad_value",
            f"“{text}” is not a clear number. Write it as 1234.50 or 1,234.50, with a point before the decimals.",
            f"“{text}”不是明确的数值。请写作1234.50或1,234.50。",
        )
    digits = re.sub("[, ']", "", match["digits"])
    number = Decimal(f"{match['sign'] or ''}{digits.lstrip('-') if match['sign'] else digits}")
    if match["scale"]:
        number = Decimal(format(Decimal(f"{number:f}e{4 if match['scale'] == '万' else 8}"), "f"))
    marks = [mark for mark in (match["before"].strip(), match["after"].strip().removesuffix("整")) if mark]
    if marks == ["%"]:
        return Percent(number)
    if expected := currencies_for(contract, term):
        currency = _currency(marks, expected, text)
        if term.name in contract.payments and decimals(currency) < 3 and not match["scale"]:
            _refuse_unclear_point(match["digits"], text)
        return Money(number, currency)
    unit = term.unit if isinstance(term, Fact) else None
    if not marks and not unit:
        _refuse_bare_percentage(number, contract, term)
    if not marks:
        return Quantity(number, unit) if unit else Number(number)
    return Quantity(number, _unit(" ".join(marks), unit, contract))


def _refuse_unclear_point(digits: str, text: str) -> None:
    """No payment has three decimals in such a currency, and much of Europe writes thousands that way."""
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        large, small = digits.replace(".", ","), digits.rstrip("0").rstrip(".")
        raise InputError(
            "bad_value",
            f"“{text}” may be {large} or {small}. Write the one that you mean.",
            f"“{text}”可能是{large}，也可能是{small}。请写明。",
        )


def _likely_ratios(terms: Terms, fact: Ref) -> list[Decimal]:
    """For each place where the terms take the fact for a percentage, the largest ratio that would fit there."""
    likely = []
    for node in (node for user in terms.items for node in walk(user)):
        if isinstance(node, Binary) and node.op == "of" and node.left == fact:
            likely.append(Decimal(1))
        elif isinstance(node, Compare) or (isinstance(node, Binary) and node.op not in ("times", "of", "divided")):
            sides = (node.left, node.right)
            shares = [abs(side.value) / 100 for side in sides if isinstance(side, Percent) and fact in sides]
            likely += [min(10 * share, max(2 * share, Decimal(1))) if share else Decimal(1) for share in shares]
    return likely


def _refuse_bare_percentage(number: Decimal, contract: Contract, term: Subject) -> None:
    """Against 99.9%, a bare 98 would count as 9,800%. A ratio of a likely size, such as 0.98, passes."""
    derived, key = contract.terms.derived, (_likely_ratios, term.name)
    if key not in derived:
        derived[key] = _likely_ratios(contract.terms, Ref(term.name))
    if derived[key] and abs(number) > max(derived[key]):
        name, times = contract.wording(term.name), spelling.percent(number.scaleb(2))
        raise InputError(
            "bad_value",
            f"“{name.en}” is a percentage, and {number} alone would be {times}. Write {number}%, or else {times}.",
            f"“{name.zh}”是百分比，不带%的{number}将按{times}计。请写作{number}%或{times}。",
        )


def _currency(marks: list[str], expected: tuple[str, ...], text: str) -> str:
    codes = set(expected)
    for mark in marks:
        named = _SIGNS.get(mark) or _SIGNS.get(mark.removesuffix("¥")) or (mark.upper(),)
        if codes.isdisjoint(named):
            return named[0]
        codes.intersection_update(named)
    if len(codes) > 1:
        options = ", ".join(expected)
        raise InputError(
            "no_currency", f"Say which currency “{text}” is in: {options}.", f"请写明“{text}”的币种：{options}。"
        )
    return codes.pop()


def _unit(words: str, expected: str | None, contract: Contract) -> str:
    glossary = contract.terms.glossary
    units = [*filter(None, [expected]), *TIME_UNITS, *(entry.id for entry in glossary.values() if entry.kind == "unit")]
    wanted = {words, _SYMBOLS.get(words)}
    for unit in units:
        spellings = {spelling.unit(unit, lang, glossary, count) for lang in ("en", "zh") for count in (None, 2)}
        if not wanted.isdisjoint(map(folded, spellings)):
            return unit
    return words


def member_names(members: list[Member], words: Words) -> dict[str, str]:
    """Each member's key, by that key, its label in either language, or its place in a series of periods."""
    names = {str(place): member.key for place, member in enumerate(members, 1) if member.periodic}
    for member in members:
        label = words.label(member)
        ways = [label.en, label.zh]
        if member.target and member.parent:
            name = words.contract.wording(member.target)
            ways += [f"{own}/{member.parent.key}" for own in (name.en, name.zh)]
        names.update(dict.fromkeys(map(plain_member, ways), member.key))
    return names | {plain_member(member.key): member.key for member in members}


def plain_member(text: str) -> str:
    """With any punctuation as a space and no zeros before numbers, so that 2027/3 is 2027-03."""
    return re.sub(r"\b0+(?=\d)", "", " ".join(re.split(r"[\s,./-]+", folded(text))).strip())
