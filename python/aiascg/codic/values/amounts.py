"""A number with what surrounds it: a currency, a rate's sign, or a unit."""

import re
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal

import msgspec

from aiascg.codic.folding import is_han
from aiascg.codic.values import numerals
from aiascg.codic.values.currencies import signs_after, signs_before
from aiascg.codic.values.found import GAP
from aiascg.codic.values.units import MULTIPLES, unit_at
from aiascg.model.hml import Doubt
from aiascg.model.patterns import english, pattern

# Trying the whole of `_NUMERAL` at every character would take most of the tagger's time.
_START = english(numerals.FIRST_OF_A_NUMBER)
_NUMERAL = pattern(
    rf"(?P<whole>{numerals.HAN_NUMBER}|万|\d{{1,5}})分之{GAP}(?P<of>{numerals.HAN_DECIMAL}|\d{{1,9}}(?:\.\d{{1,9}})?)"
    rf"|(?P<share>(?:one|two|three)[ -](?:half|third|quarter|fourth|fifth|tenth)s?(?= \(| of (?!(?:one|1) ?(?:%|per)))"
    r"|(?<!second )(?<!first )half(?= of (?!(?:one|1) ?(?:%|per))| the )|一半)"
    rf"|(?:(?!\.)|(?<![\w.)]))(?P<digits>{numerals.DIGITS})(?P<nth>(?:st|nd|rd|th)\b)?"
    rf"|(?P<ordinal>{numerals.ORDINAL_WORDS})|(?P<words>{numerals.WORDS})|(?P<han>{numerals.HAN_DECIMAL}|半)"
)
_SCALES = {
    **numerals.SCALES, "k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "bn": 10**9,
    "千": 10**3, "万": 10**4, "十万": 10**5, "百万": 10**6, "千万": 10**7, "亿": 10**8, "万亿": 10**12,
}  # fmt: skip
_SCALE = pattern(rf"{GAP}(thousand\b|million\b|billion\b|[十百千]?万亿?|亿|千(?=元))")
_SHORT_SCALE = pattern(r"(k|mm?|mn| ?bn)\b")
_CENTS = pattern(rf",? and (?:(\d\d?|{numerals.BELOW_100}) cents?\b|(\d\d?|no|xx)/100\b)")
_COIN = r"[零一二三四五六七八九壹贰叁肆伍陆柒捌玖\d]"
_JIAO_FEN = pattern(rf"零?(?:({_COIN})角)?零?(?:({_COIN})分(?![期批别之]))?")
_EXACTLY = pattern(r" ?(?:整|正(?![式常当本在])|only\b(?! (?:if|when|after|upon|where|to|in|for|on)\b))")
_RATE = pattern(
    rf"{GAP}(?:(?P<hundredth>%|per[ -]?cent(?:um)?\b|percentage points?\b|个百分点)|(?P<thousandth>‰|per mille?\b)"
    r"|(?P<basis>‱|basis points?\b|bps?\b|个基点)|(?P<li>厘(?!米)))"
)
_PER_HUNDRED = {"hundredth": "1", "thousandth": "0.1", "basis": "0.01"}
_PERCENT_AGAIN = pattern(r"\) ?per ?cent\b")
_OF_ONE_PERCENT = pattern(r" of (?:one|1) ?(?=%|per ?cent)")
_PER_AFTER = pattern(r" ?/ ?|\s{1,16}(?:per|an?|for each|for every)\s|每(?=\w{1,3}(?:\W|$))")
_PER_BEFORE = pattern(r"每一?(\w{1,4}?)(?:为|按)? ?$")
_NO_ONE_AFTER = frozenset("同统唯任另某单万这那哪之逐专归划上下")
_BELOW_ZERO = pattern(r"(?<![\dc℃])(?:-|minus |零下)$")


class Amount(msgspec.Struct):
    """`kind` is "number" until a sign or unit says more. Several `numbers` are a doubt."""

    start: int
    end: int
    numbers: tuple[Decimal, ...]
    spelt: bool
    ordinal: bool = False
    kind: str = "number"
    unit: str | None = None
    signs: Collection[str] = ()
    doubt: Doubt | None = None

    def scale(self, factor: Decimal | int) -> None:
        if factor != 1:
            self.numbers = tuple(numerals.plain(number * factor) for number in self.numbers)


def amounts(form: str, units: Mapping[str, str]) -> Iterator[Amount]:
    """Each number in a folded text, in order. Those that turn out to be no value are weeded out later."""
    position = floor = 0
    while start := _START.search(form, position):
        match = _NUMERAL.match(form, start.start())
        amount = _amount(match, form, floor, units) if match else None
        position = amount.end if amount else match.end() if match else start.start() + 1
        if amount:
            floor = position
            yield amount


def _amount(match: re.Match[str], form: str, floor: int, units: Mapping[str, str]) -> Amount | None:
    if match["of"] or match["share"]:
        return _share(match)
    start, end = match.span()
    written = match["digits"] or match[0]
    amount = Amount(start, end, _numbers(written), spelt=not match["digits"])
    if not amount.numbers:
        return None
    before = form[start - 1 : start]
    amount.ordinal = bool(match["nth"] or match["ordinal"]) or before == "第"
    amount.start -= before == "第"
    if not amount.ordinal and (_sum(amount, form, floor, written, units) or _rate(amount, form)):
        return amount
    if (match["digits"] and before.isascii() and before.isalpha()) or (written == "一" and before in _NO_ONE_AFTER):
        return None  # ISO9001, 同一日
    if unit := unit_at(form, _past_bracket(amount, form), units):
        amount.kind, (amount.end, amount.unit, half) = "quantity", unit
        amount.numbers = tuple(number + half for number in amount.numbers)
        amount.ordinal |= form.startswith("季度", end) and amount.numbers[0] <= 4 and before != "每"
        if amount.unit == "degree-celsius.u" and (minus := _BELOW_ZERO.search(form, max(start - 6, 0), start)):
            amount.start = minus.start()
            amount.scale(-1)
    if len(amount.numbers) > 1:
        amount.doubt = "separator"
    return amount


def _share(match: re.Match[str]) -> Amount | None:
    """万分之五, 三分之二, "one half". A third has no exact percentage, so a person says how to round it."""
    parts: tuple[Decimal, ...]
    wholes: tuple[Decimal, ...]
    if match["share"]:
        *count, part = re.split("[ -]", match["share"].removesuffix("s"))
        parts = (Decimal(numerals.SMALL[count[0]] if count else 1),)
        wholes = (Decimal({"half": 2, "一半": 2, "quarter": 4}.get(part) or numerals.ORDINALS[part]),)
    else:
        parts, wholes = _numbers(match["of"]), _numbers(match["whole"].replace("万", "一万", match["whole"] == "万"))
    if not (parts and wholes and wholes[0]):
        return None
    percent = 100 * parts[0] / wholes[0]
    exact = len(percent.as_tuple().digits) < 20
    numbers = (numerals.plain(percent),) if exact else (round(percent, 2), round(percent, 6))
    return Amount(
        *match.span(), numbers, not match[0][-1].isdecimal(), kind="rate", doubt=None if exact else "fraction"
    )


def _numbers(written: str) -> tuple[Decimal, ...]:
    if is_han(written[-1]) or written[-1] == "〇":
        return (Decimal("0.5"),) if written == "半" else numerals.han_readings(written)
    return (numerals.from_words(written),) if written[0].isalpha() else numerals.from_digits(written)


def _past_bracket(amount: Amount, form: str) -> int:
    """In "five (5) days" the unit follows the bracket."""
    opened = form[max(amount.start - 2, 0) : amount.start].rstrip().endswith("(")
    if opened and form.startswith((")", " )"), amount.end):
        return form.index(")", amount.end) + 1
    return amount.end


def _sum(amount: Amount, form: str, floor: int, written: str, units: Mapping[str, str]) -> bool:
    start, before = signs_before(form, amount.start, floor)
    scale = _SCALE.match(form, amount.end) or (_SHORT_SCALE.match(form, amount.end) if before else None)
    if scale:
        amount.end = scale.end()
        amount.scale(_SCALES.get(scale[1].strip(), 1))
    end, after = signs_after(form, _past_bracket(amount, form))
    if not after and (not before or _RATE.match(form, amount.end)):
        return False
    amount.kind, amount.signs = "sum", (*before, *after)
    amount.start, amount.end = start, end if after else amount.end
    if not (amount.spelt or scale or written[0] == "."):
        amount.numbers = numerals.from_digits(written, money=True)
    _small_change(amount, form)
    _price_unit(amount, form, floor, units)
    amount.doubt = "separator" if len(amount.numbers) > 1 else None
    return True


def _small_change(amount: Amount, form: str) -> None:
    change = Decimal(0)
    if form[amount.end - 1] in "元圆" and (coins := _JIAO_FEN.match(form, amount.end)) and any(coins.groups()):
        jiao, fen = (numerals.whole_number(digit or "0") or 0 for digit in coins.groups())
        change, amount.end = Decimal(jiao * 10 + fen) / 100, coins.end()
    elif cents := _CENTS.match(form, amount.end):
        change, amount.end = Decimal(numerals.whole_number(cents[1] or cents[2]) or 0) / 100, cents.end()
    amount.numbers = tuple(number + change for number in amount.numbers)
    if exactly := _EXACTLY.match(form, amount.end):
        amount.end = exactly.end()


def _price_unit(amount: Amount, form: str, floor: int, units: Mapping[str, str]) -> None:
    per = _PER_AFTER.match(form, amount.end)
    if per and (unit := unit_at(form, per.end(), units, priced=True)) and unit[1] not in MULTIPLES:
        amount.end, amount.unit = unit[:2]
    elif (per := _PER_BEFORE.search(form, max(floor, amount.start - 8), amount.start)) and (
        (unit := unit_at(per[1], 0, units, priced=True)) and unit[0] == len(per[1]) and unit[1] not in MULTIPLES
    ):
        amount.start, amount.unit = per.start(), unit[1]


def _rate(amount: Amount, form: str) -> bool:
    share = _OF_ONE_PERCENT.match(form, amount.end) if amount.numbers[0] < 1 else None
    sign = _RATE.match(form, share.end() if share else _past_bracket(amount, form))
    if not sign:
        return False
    amount.kind, amount.end = "rate", (_PERCENT_AGAIN.match(form, sign.end()) or sign).end()
    if sign["li"]:
        # A 厘 is 1% a year, 0.1% a month or 0.01% a day.
        period = re.search("([年月日])(?:利率?|息)[为按]?$", form[max(amount.start - 5, 0) : amount.start])
        factors = [10 ** "年月日".index(period[1])] if period else [1, 10, 100]
        amount.numbers = tuple(amount.numbers[0] / factor for factor in factors)
        amount.doubt = None if period else "unit"
    else:
        amount.numbers = amount.numbers[:1]  # a rate has no thousands, so its comma is a decimal mark
        amount.scale(Decimal(_PER_HUNDRED[sign.lastgroup or ""]))
    return True
