"""Parts that do not add up to their whole."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations

from aiascg.checks.contract import Contract
from aiascg.checks.drafting.figures import Sum, agree
from aiascg.checks.sentences import Sentence
from aiascg.model import spelling
from aiascg.model.expressions import Percent
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern

_PAYS = pattern(
    r"\bpa(?:y|id)|instal+ment|\bdue\b|deposit|advance|balance|tranche|付|[尾余]款|定金|质保金|偿还|归还|发放"
)
_NOT_A_PART = pattern(
    r"penalt|damages|interest|\blate\b|overdue|terminat|cancel|refund|credit\b|discount|royalt|commission|\btax"
    r"|\bvat\b|insur|increase"
    r"|\bif\b|exceed|per (?:annum|month|day|year)|security|\bbond|guarantee|违约|逾期|利[息率]|解除|退|税率|赔偿|保险"
    r"|递增|折扣|罚|履约保|押金|扣"
)
_OF_THE_PRICE = pattern(
    r" of (?:the |such |each )?(?:\w+ ){0,2}(?:price|fees?|value|amount|sum|total|loan|principal)\b"
)
_CHINESE_OF_THE_PRICE = pattern(r"(?:[价款额费]|其余|剩余|余下|支付|预付)的?$")
_A_STAGE = pattern(
    r"(?: \([^()]*\))?,? (?:on|upon|within|at|after|before|in|by|no later|when|as an? |(?:is |shall be )?(?:due|payable"
    r"|paid))"
)
_THE_REST = pattern(
    r"\b(?:balance|remainder|remaining|rest|final (?:instal+ment|payment))\b|[尾余]款|其余|剩余|余下|最后一[期笔]"
)
_UP_TO = pattern(r"[付达][至到][^,;]{0,10}$|累计[^,;]{0,12}$")
_BREAKS_DOWN = pattern(
    r"of which|as follows|compris|consisting of|made up of"
    r"|(?:in|by) \w+ (?:\w+ )?(?:instal+ments|tranches|payments|parts)|其中|分.{1,2}[期次笔]|如下|构成"
)
_A_PART = pattern(
    r"instal+ment|tranche|deposit|advance|down payment|定金|预付|首[付期]|第.[期笔]|进度款|质保金|验收款|到货款"
)
_A_LINE = pattern(r"sub-?total|line total|小计")
_EQUAL_PARTS = pattern(r"(?:instal+ments|payments|tranches) of $|每[期次笔](?:支付|偿还|归还)?(?:本金)?为?$")
_MOST_PARTS = 12


def faulty_instalments(contract: Contract, sums: dict[Sentence, list[Sum]]) -> Iterator[Finding]:
    articles: dict[str, list[Sentence]] = defaultdict(list)
    for sentence in contract.sentences:
        articles[contract.above(sentence.clause)[-1].id].append(sentence)
    totals = [one for found in sums.values() for one in found if one.is_total]
    found = False
    for sentences in articles.values():
        if sum(len(sentence.values("rate")) for sentence in sentences) > 1:
            yield from _shares(contract, sentences)
        figures = [one for sentence in sentences for one in sums.get(sentence, ())]
        if finding := _equal_parts(contract, figures, totals) or _parts(contract, sentences, figures, totals):
            found = True
            yield finding
    every = [one for own in sums.values() for one in own if not one.is_unit_price]
    if not found and len(every) <= _MOST_PARTS and (finding := _stages(contract, list(sums), every, totals)):
        yield finding


def _is_share(contract: Contract, sentence: Sentence, token: Token) -> bool:
    before, after = contract.before(token, sentence, 14), contract.after(token, sentence)
    if contract.is_chinese:
        return bool(_CHINESE_OF_THE_PRICE.search(before) or re.match(r"的?(?:作为|[货价尾余]款|预付款|合同)", after))
    return bool(_OF_THE_PRICE.match(after) or _A_STAGE.match(after))


def _is_about_paying(contract: Contract, sentence: Sentence) -> bool:
    pays = contract.says(_PAYS, sentence.span) or (sentence.lead_in and contract.says(_PAYS, sentence.lead_in.span))
    return bool(pays) and not contract.says(_NOT_A_PART, sentence.span)


def _shares(contract: Contract, sentences: list[Sentence]) -> Iterator[Finding]:
    """A share "up to 95%" counts all before it. A remainder with no figure makes up whatever is missing."""
    shares: list[Token] = []
    total, is_open, is_closed, running = Decimal(0), False, False, set()
    for sentence in sentences:
        if not _is_about_paying(contract, sentence):
            is_open |= bool(
                contract.says(_THE_REST, sentence.span)
                or (
                    shares
                    and contract.says(_PAYS, sentence.span)
                    and any(_is_share(contract, sentence, t) for t in sentence.values("rate"))
                    and total < 100
                )
            )
            continue
        own = [token for token in sentence.values("rate") if _is_share(contract, sentence, token)]
        for token in own:
            if isinstance(token.value, Percent) and token.value.value < 100:
                is_running = _UP_TO.search(contract.before(token, sentence, 16))
                total = token.value.value + (0 if is_running else total)
                running.add(total)
                shares.append(token)
        if rest := contract.says(_THE_REST, sentence.span):
            has_figure = any(-20 < token.start - rest.end() < 30 for token in own)
            is_open, is_closed = is_open or not has_figure, is_closed or has_figure
    if (
        not 2 <= len(shares) <= _MOST_PARTS
        or 100 in running
        or total > 140
        or (total < 100 and is_open and not is_closed)
    ):
        return
    if total >= 70 or is_closed:
        said = spelling.percent(total)
        yield contract.finding(
            "parts_against_whole",
            shares,
            f"These shares come to {said}, not 100%.",
            f"各期比例合计为{said}，而不是100%。",
        )


def _equal_parts(contract: Contract, figures: list[Sum], totals: list[Sum]) -> Finding | None:
    """As in "twelve equal instalments of"."""
    for each in figures:
        if (
            not _EQUAL_PARTS.search(each.lead)
            or contract.says(_NOT_A_PART, each.sentence.span)
            or contract.says(_THE_REST, each.sentence.span)
        ):
            continue
        counts = [
            token for token in each.sentence.values("number", "quantity") if 0 < each.token.start - token.end < 50
        ]
        wholes = [one for one in figures if one is not each and one.sentence is each.sentence] or totals
        if len(counts) == 1 and len({whole.value for whole in wholes}) == 1 and wholes[0].value > each.value:
            computed = getattr(counts[0].value, "value", 0) * each.value
            if not agree(wholes[0].value, computed) and abs(computed / wholes[0].value - 1) < Decimal("0.5"):
                return _finding(contract, [each], wholes[0], computed)
    return None


def _parts(contract: Contract, sentences: list[Sentence], figures: list[Sum], totals: list[Sum]) -> Finding | None:
    figures = [one for one in figures if not one.is_unit_price]
    lines = [one for one in figures if _A_LINE.search(one.lead)]
    if len(lines) > 1:
        return _unless_it_adds_up(contract, lines, [one for one in totals if one not in lines])
    for whole in figures:
        breakdown = _BREAKS_DOWN.search(
            contract.plain, whole.token.end, min(whole.token.end + 90, whole.sentence.span.end)
        )
        if breakdown:
            parts = [
                one
                for one in figures
                if one.token.start > breakdown.start() and _is_within(contract, one.sentence, whole.sentence)
            ]
            if len(parts) > 1 and not _has_an_open_part(
                contract, [s for s in sentences if _is_within(contract, s, whole.sentence)], parts
            ):
                return _unless_it_adds_up(contract, parts, [whole])
    return _stages(contract, sentences, figures, totals)


def _stages(contract: Contract, sentences: list[Sentence], figures: list[Sum], totals: list[Sum]) -> Finding | None:
    """A deposit, further payments and a balance."""
    paid = [
        one
        for one in figures
        if _is_about_paying(contract, one.sentence) and one.value not in {t.value for t in totals if not _is_staged(t)}
    ]
    closed = {one.sentence for one in paid if _THE_REST.search(one.lead)}
    parts = [one for one in paid if _is_staged(one) or one.sentence in closed or one.sentence.lead_in]
    is_complete = any(_THE_REST.search(one.lead) for one in parts) or len(parts) > 2
    if is_complete and not _has_an_open_part(contract, sentences, parts):
        return _unless_it_adds_up(contract, parts, [one for one in totals if one not in parts], paid)
    return None


def _is_staged(one: Sum) -> bool:
    words = one.lead + one.contract.after(one.token, one.sentence, 12)
    return bool(_A_PART.search(words) or any(token.start < one.token.start for token in one.sentence.values("rate")))


def _is_within(contract: Contract, sentence: Sentence, opening: Sentence) -> bool:
    return sentence is opening or opening.clause in contract.above(sentence.clause)[1:]


def _has_an_open_part(contract: Contract, sentences: list[Sentence], parts: list[Sum]) -> bool:
    """Whether one of the parts is "the balance" or a percentage, with no sum."""
    stated = {one.sentence for one in parts}
    if any(_THE_REST.search(one.lead) for one in parts):
        return any(s not in stated and _is_about_paying(contract, s) and s.values("rate") for s in sentences)
    return any(
        contract.says(_THE_REST, s.span) or (s not in stated and s.values("rate") and _is_about_paying(contract, s))
        for s in sentences
    )


def _unless_it_adds_up(
    contract: Contract, parts: list[Sum], wholes: list[Sum], others: list[Sum] | None = None
) -> Finding | None:
    """A sum may be mentioned twice, so any choice of the parts that makes a whole will do."""
    pool = others or parts
    if len(parts) < 2 or len(pool) > _MOST_PARTS or len({one.money.currency for one in parts}) > 1:
        return None
    computed = sum((one.value for one in parts), Decimal(0))
    choices = {
        sum(one.value for one in chosen) for size in range(2, len(pool) + 1) for chosen in combinations(pool, size)
    }
    if any(agree(whole.value, Decimal(choice)) for whole in (*wholes[:_MOST_PARTS], *pool) for choice in choices):
        return None
    near = [
        whole
        for whole in wholes
        if whole.money.currency == parts[0].money.currency
        and whole.value > max(one.value for one in parts)
        and abs(computed / whole.value - 1) <= Decimal("0.35")
    ]
    return (
        _finding(contract, parts, min(near, key=lambda whole: abs(whole.value - computed)), computed) if near else None
    )


def _finding(contract: Contract, parts: list[Sum], whole: Sum, computed: Decimal) -> Finding:
    total, stated = whole.said(computed), whole.said()
    return contract.finding(
        "parts_against_whole",
        [*(one.token for one in parts), whole.token],
        f"These parts come to {total.en}, but the whole is {stated.en}.",
        f"各部分合计{total.zh}，但总额为{stated.zh}。",
    )
