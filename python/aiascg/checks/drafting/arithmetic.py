"""A share against its sum, and a quantity times its price against the total."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, pairwise

from aiascg.checks.contract import Contract
from aiascg.checks.drafting.figures import Sum, agree, counts_in, factor_of, sums_in
from aiascg.checks.drafting.instalments import faulty_instalments
from aiascg.checks.drafting.near_misses import near_misses
from aiascg.checks.drafting.tables import faulty_tables
from aiascg.checks.rates import PER_YEAR, period_of
from aiascg.checks.sentences import Sentence
from aiascg.model import spelling
from aiascg.model.expressions import Percent
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern

_THAT_IS = (
    r"(?:being|that is|i\.e\.|namely|or|amounting to|which (?:is|amounts to|equals|comes to)|equal to|equaling"
    r"|totall?ing|in the (?:sum|amount) of|representing|equivalent to)"
)
_SHARE_THEN_SUM = pattern(
    rf"(?P<base>(?: of| the|'? ?(?:base )?rent| ?s?'? (?:of )?)(?:[^,;()]|,\d){{0,60}}?)?(?:,? \(?{_THAT_IS},? | ?\(|, "
    r"|: )(?:the sum of )?"
    r"|(?P<chinese>[^,;()]{0,14}?)[,(]?"
    r"(?:即|计|共计|合计|折合|金额为|[(,]|(?<=[的][押定]金)|(?<=的保证金)|(?<=的违约金))(?:为|人民币| )*:? ?"
)
_SUM_THEN_SHARE = pattern(rf",? \(?{_THAT_IS},? | ?\(|[,(](?:即|占|为|相当于)(?P<base>[^,;()]{{0,12}})")
_NOT_A_RESTATEMENT = pattern(
    r"greater|lesser|whichever|higher|lower|minimum|maximum|(?:exceed|than) [^,;]*\bor\b|孰|较[高低]|为准|不[超低少]"
)
_RESTATES = pattern(rf"[^,;(]{{0,16}}(?:,? \(?(?:{_THAT_IS}|payable)| \(|[,(](?:即|合|折|[全每]?[年月季]))")
_A_CHARGE = pattern(r"rent|fees?\b|租金|费")
_PERIODS = tuple(map(Decimal, (1, 3, 6, 12, 365)))
_MOST_FIGURES = 12  # a sentence with more is a table that has lost its layout
_VAGUE = frozenset(("total", "amount", "whole", "cost", "money", "pay", "value"))
_TIME = frozenset(("month", "day", "week", "year", "calendar_month"))


def faulty_arithmetic(contract: Contract) -> Iterator[Finding]:
    by_sentence = {sentence: sums for sentence in contract.sentences if (sums := sums_in(contract, sentence))}
    every = [one for sums in by_sentence.values() for one in sums]
    found = [
        finding
        for sentence, sums in by_sentence.items()
        if len(sums) <= _MOST_FIGURES
        for finding in (
            *_shares(contract, sentence, sums, every),
            *_products(contract, sentence, sums, every),
            *(finding for two in pairwise(sums) for finding in _yearly(contract, two)),
        )
    ]
    yield from found
    explained = {span.start for finding in found for span in finding.spans[:1]}
    for finding in chain(
        faulty_tables(contract), faulty_instalments(contract, by_sentence), near_misses(contract, by_sentence)
    ):
        if explained.isdisjoint(span.start for span in finding.spans):
            explained.add(finding.spans[0].start)
            yield finding


def _shares(contract: Contract, sentence: Sentence, sums: list[Sum], every: list[Sum]) -> Iterator[Finding]:
    if contract.says(_NOT_A_RESTATEMENT, sentence.span):
        return
    for share in sentence.tokens:
        if not (factor := factor_of(share)):
            continue
        stated, words = _restated(contract, sentence, share, sums)
        if stated is None or (
            share.pos == "period" and not _A_CHARGE.search("".join(token.form + " " for token in words))
        ):
            continue
        name = contract.ideas.among(words) - {"month", "monthly"}
        inline = [one for one in sums if one is not stated and one.token in words]
        bases = inline or _named(name, [one for one in every if one is not stated], monthly=share.pos == "period")
        if not bases and len(every) <= _MOST_FIGURES:  # among so few sums, the one that nearly fits is the one meant
            bases = [one for one in every if 2 < 3 * stated.value / (factor * one.value) < 4.5 and one is not stated]
            bases = bases if len({one.value for one in bases}) == 1 and factor != 1 else []
        others = (one.value for one in every if one is not stated)
        if not bases or any(agree(stated.value, factor * value) for value in others):
            continue
        if share.pos == "period" and any(
            agree(stated.value, factor * base.value / n) for base in bases for n in _PERIODS
        ):
            continue
        base = bases[0]
        computed = stated.said(factor * base.value)
        en, zh = (
            (f"{contract.quote(share)} of", f"的{contract.quote(share)}")
            if share.pos == "rate"
            else (f"{spelling.number(factor)} times", f"的{spelling.number(factor)}倍")
        )
        yield contract.finding(
            "share_against_sum",
            [stated.token, share, base.token],
            f"{en} {base.said().en} is {computed.en}, not {stated.said().en}.",
            f"{base.said().zh}{zh}是{computed.zh}，而不是{stated.said().zh}。",
        )


def _restated(contract: Contract, sentence: Sentence, share: Token, sums: list[Sum]) -> tuple[Sum | None, list[Token]]:
    """The sum that says the share again, and the words that name what it is a share of."""

    def between(start: int, end: int) -> list[Token]:
        return [token for token in sentence.tokens if start <= token.start < end]

    def base_before() -> list[Token]:
        words = re.search(r"[^,;(付按为即的]{2,10}的?$", contract.before(share, sentence, 12))
        end = share.start - contract.plain.endswith(" ", 0, share.start)
        return between(end - len(words[0]), end) if words else []

    for stated in (one for one in sums if one.token.start > share.start and not one.is_unit_price):
        if link := _SHARE_THEN_SUM.fullmatch(contract.plain, share.end, stated.token.start):
            if contract.is_chinese:
                return stated, between(*link.span("chinese")) if share.pos == "period" else base_before()
            if link["base"]:
                return stated, between(*link.span("base"))
    for stated in (one for one in sums if one.token.start < share.start and not one.is_unit_price):
        if _SUM_THEN_SHARE.fullmatch(contract.plain, stated.token.end, share.start):
            if contract.is_chinese and share.pos == "rate":
                return stated, base_before()
            words = re.match(
                r"[^,;()。]{1,40}?(?=[,;().。]|$| (?:within|on|by|upon|to|as|in|at)\b)", contract.after(share, sentence)
            )
            return stated, between(share.end, share.end + len(words[0])) if words else []
    return None, []


def _named(name: frozenset[str], sums: Sequence[Sum], *, monthly: bool) -> list[Sum]:
    """The sums that are called so, the closest first."""
    wanted = name - _VAGUE or name
    if not wanted:
        return []
    if monthly:
        sums = [one for one in sums if one.money.per == "month" or re.search(r"month|月", one.lead[-30:])]
        return [one for one in sums if wanted & one.contract.ideas.among(one.sentence.tokens)]
    sums = [one for one in sums if not one.is_unit_price or one.money.per in _TIME]
    called = [one for one in sums if any(wanted <= own for own in one.names)]
    called = called or [one for one in sums if one.is_total and wanted <= {"price", "goods", "buy"}]
    return sorted(called, key=lambda one: (not one.is_total, min((len(own - wanted) for own in one.names), default=9)))


def _yearly(contract: Contract, sums: tuple[Sum, Sum]) -> Iterator[Finding]:
    """One charge that is given both by the month and by the year or the quarter."""
    if sums[0].sentence.values("quantity", "rate") or not _RESTATES.match(contract.plain, sums[0].token.end):
        return
    days = [period_of(contract, one.sentence, one.token, nearby=True) for one in sums]
    if (
        days[0]
        and days[1]
        and days[0] != days[1]
        and min(days[0], days[1]) > 28
        and not any(one.money.per not in (None, *PER_YEAR) for one in sums)
    ):
        computed = sums[0].value * days[1] / days[0]
        if not agree(sums[1].value, computed) and abs(sums[1].value / computed - 1) < Decimal("0.3"):
            first, stated, due = sums[0].said(), sums[1].said(), sums[1].said(computed)
            en = f"Over the second period, {first.en} comes to {due.en}, not {stated.en}."
            yield contract.finding(
                "price_against_total",
                [sums[1].token, sums[0].token],
                en,
                f"按{first.zh}折算应为{due.zh}，而不是{stated.zh}。",
            )


def _products(contract: Contract, sentence: Sentence, sums: list[Sum], every: list[Sum]) -> Iterator[Finding]:
    for index, total in enumerate(sums):
        if not total.is_line_total or re.search(r"exceed|maximum|up to|limit|超过|最[高多]|上限", total.lead):
            continue
        start = max((at + 1 for at in range(index) if sums[at].is_line_total), default=0)
        prices = [one for one in sums[start:index] if one.is_unit_price or re.search(r"monthly|每月|月租", one.lead)]
        if not prices and len(sums) == 2 and index == 0 and sums[1].is_unit_price:
            prices = [sums[1]]
        if not prices and index == 0 and total.is_total:
            prices = [one for one in every if one.is_unit_price]
            prices = (
                prices
                if len(prices) == 1
                and prices[0].money.per not in _TIME
                and any("price" in name for name in total.names)
                else []
            )
        if len(prices) != 1 or prices[0].money.currency != total.money.currency or prices[0].value > total.value:
            continue
        price = prices[0]
        counts = _quantities(contract, sentence, price, sums[start - 1].token.end if start else 0)
        if counts and not _any_product(total, price, counts, sentence):
            token, count, _ = counts[0]
            computed = total.said(count * price.value)
            yield contract.finding(
                "price_against_total",
                [total.token, token, price.token],
                f"{spelling.number(count)} × {price.said().en} is {computed.en}, not {total.said().en}.",
                f"{spelling.number(count)} × {price.said().zh} 是{computed.zh}，而不是{total.said().zh}。",
            )


def _quantities(
    contract: Contract, sentence: Sentence, price: Sum, start: int
) -> list[tuple[Token, Decimal, str | None]]:
    """What the price may be for, the likeliest first. A quantity in another sentence must have the price's own unit."""
    unit = price.money.per
    own = [count for count in counts_in(sentence) + counts_in(price.sentence) if count[0].start >= start]
    if same := [count for count in own if count[2] == unit and unit]:
        return same + own
    if unit and unit not in _TIME:
        elsewhere = [count for other in contract.sentences for count in counts_in(other) if count[2] == unit]
        if elsewhere:
            return elsewhere[:_MOST_FIGURES] + own
    is_monthly = unit in _TIME or not price.is_unit_price
    counted = [count for count in own if count[0].pos == ("period" if is_monthly else "quantity")]
    bare = [
        count for count in own if count[0].pos == "number" and re.match(r" [a-z]", contract.after(count[0], sentence))
    ]
    if is_monthly:
        counted = [
            (token, value * (12 if of == "year" else 1), of)
            for token, value, of in counted
            if of in (unit or "month", "year")
        ]
    return [*counted, *bare, *own] if counted or (bare and not is_monthly) else []


def _any_product(total: Sum, price: Sum, counts: list[tuple[Token, Decimal, str | None]], sentence: Sentence) -> bool:
    """Whether the figures fit on any reading: for several periods, for several items, or with a tax or a discount."""
    values = list({token.start: value for token, value, _ in reversed(counts)}.values())[:_MOST_FIGURES]
    quantities = {*values, sum(values, Decimal(0)), *(a * b for i, a in enumerate(values) for b in values[:i])}
    rates = [token.value.value / 100 for token in sentence.values("rate") if isinstance(token.value, Percent)]
    scales = [Decimal(1), *rates, *(1 + rate for rate in rates), *(1 - rate for rate in rates)]
    periods = (
        _PERIODS
        if re.search(r"month|year|annu|quarter|[月年季]", total.contract.plain[sentence.span.start : sentence.span.end])
        else _PERIODS[:1]
    )
    return any(agree(total.value, price.value * q * scale * n) for q in quantities for scale in scales for n in periods)
