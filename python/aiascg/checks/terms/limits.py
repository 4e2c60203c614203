"""Deadlines past the calendar's end, and penalties that grow without limit."""

from collections.abc import Iterator
from decimal import Decimal

from aiascg.checks.contract import Contract
from aiascg.checks.rates import PER_YEAR, period_of
from aiascg.checks.sentences import Sentence
from aiascg.checks.terms.fixed import Fixed
from aiascg.model import spelling
from aiascg.model.expressions import Binary, Expression, Money, Percent, Periods, Quantity, Ref
from aiascg.model.findings import Finding
from aiascg.model.patterns import pattern
from aiascg.model.terms import BusinessDays, Interest, Norm, Pay, RollOver
from aiascg.model.text import Text
from aiascg.model.tree import walk

_PENALTY = pattern(r"liquidated damages|penalt(?:y|ies)|late (?:payment )?(?:fee|charge)|违约金|滞纳金|罚息|罚金|罚款")
_CAP = pattern(
    r"not (?:to |in \w+ )?exceed|no (?:event|case)\b.{0,40}exceed|\bmaximum of|\bcap(?:ped)?\b|\bup to\b|limited to"
    r"|at most"
    r"|不得?超过|不高于|最高|最多|上限|为限|封顶"
)


def past_the_calendar(contract: Contract) -> Iterator[Finding]:
    terms = contract.terms
    until = next((calendar.until for calendar in terms.of_type(BusinessDays)), None)
    if until is None:
        return
    fixed = Fixed(terms)
    rolls = any(rule.rule != "stands" for rule in terms.of_type(RollOver))
    end = Text(spelling.day(until, "en"), spelling.day(until, "zh"))
    for norm in terms.of_type(Norm):
        periods = (node for time in (norm.by, norm.within) if (tree := fixed.meaning(time)) for node in walk(tree))
        if not (rolls or any(isinstance(node, Quantity) and node.unit == "business_day" for node in periods)):
            continue
        if (day := fixed.reaches(Ref(norm.name))) and day > until:
            name = contract.name(norm.name)
            yield contract.term_finding(
                "past_the_calendar",
                [norm],
                f"The deadline of [{name.en}] can fall after {end.en}, where the calendar of business days ends. "
                "It stays provisional until an amendment adds the later holidays.",
                f"【{name.zh}】的期限可能晚于工作日日历的截止日{end.zh}。在通过变更补充其后的节假日之前，该期限仅为暂定。",
            )


def uncapped_penalties(contract: Contract) -> Iterator[Finding]:
    """A penalty that the prose words as one is reported there, and any other in the terms."""
    worded = set()
    penalties = [sentence for sentence in contract.sentences if contract.says(_PENALTY, sentence.span)]
    has_general_cap = any(_caps_all(contract, sentence) for sentence in penalties)
    for sentence in penalties:
        if has_general_cap or contract.says(_CAP, sentence.clause.span):
            continue
        has_several = len(sentence.values("rate")) > 1
        for token in sentence.values("rate", "sum"):
            days = period_of(contract, sentence, token, nearby=has_several)
            if isinstance(token.value, Percent | Money) and days:
                worded.add(sentence.clause.id)
                yield contract.finding("uncapped_penalty", [token], *_message(token.value, days))
                break
    fixed = Fixed(contract.terms)
    for term in contract.terms.items:
        if isinstance(term, Interest | Norm) and worded.isdisjoint(term.sources) and (accrual := _accrual(term, fixed)):
            name = contract.name(term.name)
            en, zh = _message(*accrual)
            yield contract.term_finding("uncapped_penalty", [term], f"[{name.en}]: {en}", f"【{name.zh}】：{zh}")


def _caps_all(contract: Contract, sentence: Sentence) -> bool:
    accrues = any(period_of(contract, sentence, token) for token in sentence.values("rate", "sum"))
    return not accrues and bool(contract.says(_CAP, sentence.span) and sentence.values("rate", "sum"))


def _accrual(term: Interest | Norm, fixed: Fixed) -> tuple[Percent | Money, Decimal] | None:
    """The rate or sum, and the days that it is for. Interest that is stated by the year is not taken for a penalty."""
    rate: Expression | None = None
    period: Expression | None = None
    if isinstance(term, Interest) and term.cap is None:
        rate, period = term.rate, term.period
    elif isinstance(term, Norm) and isinstance(term.action, Pay):
        amount = fixed.meaning(term.action.amount)
        if isinstance(amount, Binary) and amount.op == "times":
            for one, other in ((amount.left, amount.right), (amount.right, amount.left)):
                if isinstance(count := fixed.meaning(one), Periods) and _runs_from_a_deadline(count, fixed):
                    rate, period = other, count.period
    rate, period = fixed.meaning(rate), fixed.meaning(period)
    if isinstance(rate, Binary) and rate.op == "of":
        rate = fixed.meaning(rate.left)
    if not (isinstance(rate, Percent | Money) and isinstance(period, Quantity) and period.unit in PER_YEAR):
        return None
    days = period.value * 365 / PER_YEAR[period.unit]
    return (rate, days) if 0 < days < 360 else None


def _runs_from_a_deadline(count: Periods, fixed: Fixed) -> bool:
    return getattr(fixed.meaning(count.start), "kind", None) in ("deadline", "breach")


def _message(each: Percent | Money, days: Decimal) -> tuple[str, str]:
    value = Decimal(f"{each.value * 365 / days:.2f}".rstrip("0").rstrip("."))
    yearly = spelling.both(Money(value, each.currency) if isinstance(each, Money) else Percent(value))
    return (
        f"This charge for delay has no cap, and comes to {yearly.en} a year.",
        f"该项逾期费用没有上限，折合每年{yearly.zh}。",
    )
