"""A sum that is close to what the figures beside it come to, and is not that, whatever words link them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, permutations, product
from math import prod
from typing import NamedTuple

from aiascg.checks.contract import Contract
from aiascg.checks.drafting.figures import Sum, agree, counts_in, factor_of
from aiascg.checks.rates import period_of
from aiascg.checks.sentences import Sentence
from aiascg.model import spelling
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern

_NOT_COMPUTED = pattern(
    r"greater|lesser|whichever|higher|lower|exce[es]|minimum|maximum|at least|up to|than|\bover\b|above|below|between"
    r"|increas|reduc|thereafter|\bplus\b|addition|approximately|\bcap|\blimit|\btax|\bvat\b|interest|thereof"
    r"|孰|较[高低]|为准|超[过出]|[低少高]于|以[上下内]|不足|最[高低多少]|上限|另|递增|约(?!定)|利[息率]"
)
_EACH = pattern(r"(?:instal+ments|payments|tranches) of $|每[期次笔批]\w{0,6}$")
_IN_STAGES = pattern(
    r"\b(?:first|second|balance|of which|instal+ments|payable)\b|第.[年期次笔批]|首[期付]|其中|[尾余]款"
)
_FOR_THE_YEAR = pattern(r"\b(?:annual|yearly|for the year)\b|全?年(?:度|租金|费|服务费)")
_FOR_EACH_OF = pattern(r"(?:\b(?:per|each) |每)(?!month|year|week|day|[月年周日天])(?P<thing>[a-z]{3,5}|\w)")
_MOST_SUMS, _MOST_FACTORS, _MOST_COUNTS = 4, 3, 60
_CLOSE = Decimal("0.3")


class _Reckoning(NamedTuple):
    code: str
    places: list[Token]
    operands: list[Decimal]
    value: Decimal


def near_misses(contract: Contract, sums: dict[Sentence, list[Sum]]) -> Iterator[Finding]:
    earlier: list[Sum] = []
    monthly = [one for own in sums.values() for one in own if _is_monthly(one)]
    counted = [count for sentence in contract.sentences for count in _counted(contract, sentence)] if sums else []
    for sentence, own in sums.items():
        priced = [one for one in earlier if one.sentence.clause is sentence.clause and _is_for_each(one)][-1:]
        earlier = own
        if len(own) > _MOST_SUMS or len({one.money.currency for one in own}) > 1:
            continue
        if contract.says(_NOT_COMPUTED, sentence.span) or len(sentence.values("rate", "quantity")) > _MOST_FACTORS:
            continue
        tried = [(one, reckoning) for one in own for reckoning in _reckonings(one, own, monthly, priced)]
        if not tried and len(counted) <= _MOST_COUNTS:
            tried = list(_with_counts_elsewhere(contract, own, counted))
        if not tried or any(agree(one.value, reckoning.value) for one, reckoning in tried):
            continue
        if any(agree(a.value, b.value + reckoning.value) for a, b in permutations(own, 2) for _, reckoning in tried):
            continue  # a first payment, and so many more
        stated, reckoning = min(tried, key=lambda two: abs(two[0].value / two[1].value - 1))
        if abs(stated.value / reckoning.value - 1) <= _CLOSE:
            sign = " + " if reckoning.code == "parts_against_whole" else " × "
            working, computed = sign.join(map(spelling.number, reckoning.operands)), stated.said(reckoning.value)
            yield contract.finding(
                reckoning.code,
                [stated.token, *reckoning.places],
                f"{working} is {computed.en}, not {stated.said().en}.",
                f"{working} 是{computed.zh}，而不是{stated.said().zh}。",
            )


def _counted(contract: Contract, sentence: Sentence) -> Iterator[tuple[Token, Decimal, str]]:
    """Each number of things, with the words that say of what."""
    for token, value, _ in counts_in(sentence):
        if token.pos != "period":
            words = token.form + contract.after(token, sentence, 2 if contract.is_chinese else 16)
            yield token, value, words.replace("名", "人")


def _with_counts_elsewhere(
    contract: Contract, own: Sequence[Sum], counted: Sequence[tuple[Token, Decimal, str]]
) -> Iterator[tuple[Sum, _Reckoning]]:
    """A price for each thing and a larger sum stand together, and another sentence says how many things there are."""
    if len(own) != 2 or own[1].value < 2 * own[0].value:
        return
    price, stated = own
    if each := _FOR_EACH_OF.search(contract.plain, price.start, min(price.token.end + 16, stated.token.start)):
        for token, value, words in counted:
            if each["thing"] in words:
                operands = [value, price.value]
                yield stated, _Reckoning("price_against_total", [token, price.token], operands, value * price.value)


def _is_monthly(one: Sum) -> bool:
    days = period_of(one.contract, one.sentence, one.token, nearby=True)
    return days is not None and round(days) == 30 and one.money.per in (None, "month")


def _is_for_each(one: Sum) -> bool:
    return (
        one.is_unit_price or bool(_EACH.search(one.lead)) or one.contract.plain.startswith(" for each", one.token.end)
    )


def _charge(one: Sum) -> str | None:
    ideas = one.contract.ideas.among(one.sentence.tokens)
    return "rent" if "rent" in ideas else "fee" if ideas & {"fee", "service-fee", "monthly-fee"} else None


def _reckonings(stated: Sum, own: Sequence[Sum], monthly: Sequence[Sum], priced: list[Sum]) -> Iterator[_Reckoning]:
    """`priced` is the unit price of the sentence before, if there is one."""
    sentence, contract = stated.sentence, stated.contract
    others = [one for one in own if one is not stated]
    counts = [(token, value) for token, value, _ in counts_in(sentence) if value != 1]
    if not stated.is_unit_price or (stated.money.per and any(one.money.per != stated.money.per for one in others)):
        prices = [one for one in others if _is_for_each(one)] if others else priced
        for price, length in product(prices, (1, 2)):
            for chosen in combinations(counts[:_MOST_FACTORS], length):
                operands = [*(value for _, value in chosen), price.value]
                places = [*(token for token, _ in chosen), price.token]
                yield _Reckoning("price_against_total", places, operands, prod(operands, start=Decimal(1)))
    for share, base in product(sentence.values("rate", "quantity"), others):
        if (factor := factor_of(share)) and factor != 1 and (base.is_unit_price or not stated.is_unit_price):
            for part in (factor, 1 - factor) if (base.value > stated.value) == (factor < 1) else ():
                if part == factor or agree(stated.value, part * base.value):  # what a discount leaves is only an excuse
                    yield _Reckoning("share_against_sum", [share, base.token], [part, base.value], part * base.value)
    is_the_whole = len(others) > 1 and all(one.value < stated.value and not one.is_unit_price for one in others)
    if is_the_whole and stated in (own[0], own[-1]) and contract.says(_IN_STAGES, sentence.span) and not counts:
        parts = [one.value for one in others]
        yield _Reckoning("parts_against_whole", [one.token for one in others], parts, sum(parts, Decimal(0)))
    if not others and len({one.value for one in monthly}) == 1 and stated not in monthly:
        lengths = [
            value * (12 if unit == "year" else 1) for _, value, unit in counts_in(sentence) if unit in ("month", "year")
        ]
        months = lengths or [Decimal(12)] * bool(_FOR_THE_YEAR.search(stated.lead))
        if len(months) == 1 and _charge(stated) and _charge(stated) == _charge(monthly[0]):
            each = monthly[0]
            yield _Reckoning("price_against_total", [each.token], [months[0], each.value], months[0] * each.value)
