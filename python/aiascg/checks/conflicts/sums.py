"""Two sums, rates or quantities for one thing."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from aiascg.checks.conflicts.priority import are_items_of_one_list, is_conditional, is_settled
from aiascg.checks.contract import Contract
from aiascg.checks.drafting.figures import agree, as_money
from aiascg.checks.lexicon import words
from aiascg.checks.likeness import pairs_sharing
from aiascg.checks.parts import Run
from aiascg.checks.rates import period_of
from aiascg.checks.statements import Statement
from aiascg.model.analysis import EACH
from aiascg.model.expressions import Percent, Quantity
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern

_HEADS = words(
    "price unit-price fee service-fee monthly-fee management-fee handling-fee property-management-fee storage-fee rent "
    "deposit advance earnest-money royalty commission interest penalty discount retention-money remuneration wage "
    "loan freight charge allowance balance "
    "availability uptime service-credit bonus rate insure"
)
_SAME = {"service-fee": "fee", "monthly-fee": "fee", "uptime": "availability", "charge": "fee"}
_NO_PART_OF_A_NAME = words(
    "monthly month annual year daily quarterly fixed total simple amount pay equal 人民币 agreed standard target "
    "calculate"
)
_LATE = pattern(
    r"\b(?:late|delay\w*|overdue|fail\w* to|not paid|unpaid|outstanding|past due|after (?:its|the) due|arrears)\b|逾期"
    r"|迟延|延迟|延期|未按|迟[付交]|拖欠|延误|晚[交付]"
)
_LATE_PAYMENT = pattern(
    r"\b(?:overdue|unpaid|not paid|outstanding|past due|arrears|late (?:payment|charge|fee)|(?:fail\w* to|late in) pay"
    r"|pa(?:ys?|id) late|invoice)"
    r"|(?:逾期|迟延|延迟|延期|未按[^,;。]{0,12})(?:支?付|[交缴]纳?[^货付]|还款|偿还|归还[借贷])|迟付|未付|拖欠"
    r"|欠[付款缴]|迟交租"
)
_LATE_DELIVERY = pattern(r"deliver|\bship|\bgoods\b|交[货付]|供货|到货|发货|迟交|晚交|运[抵到]")
_CHARGE = pattern(r"interest|penalt|damages|late (?:charge|fee)|违约金|滞纳金|[罚利]息|利率")
_CEILING = pattern(
    r"(?:exceed|more than|maximum(?: of)?|capped at|limited to|up to|cap of|超过|上限为?|最[高多]为?)[^,;]{0,16}$"
)
_FLOOR = pattern(r"(?:less than|below|at least|minimum(?: of)?|under|over|above|低于|不足|至少|少于)[^,;]{0,8}$")
_CHANGES = pattern(
    r"\b(?:increas|reduc|decreas|adjust|thereafter|first|second|third|initial|renewal|additional|extra|each (?:of"
    r"|such)|remaining|per additional|example)"
    r"|第.{1,2}[年期批笔]|首[年期月]|递增|调整|续|其余|剩余|另[行加收]|额外|其中"
)
_FOR_EACH = pattern(
    r"每[^日天月年季周期逾迟延\W](?=[^,;]{0,8}$)|/[^日天月年季周]"
    r"|^ (?:per|for each) (?!day|week|month|quarter|year|annum|calendar)\w+"
)
_LIABILITY = pattern(r"\bliab(?:ility|le)\b|赔偿(?:责任|总额|金额)")


@dataclass(frozen=True, slots=True)
class _Figure:
    """`slot` is what it is the figure for, and `days` the period that it is for."""

    statement: Statement
    token: Token
    slot: Hashable
    value: Decimal
    days: Decimal | None
    is_late_charge: bool = False


def two_figures(contract: Contract) -> Iterator[Finding]:
    figures = [figure for statement in contract.statements for figure in _figures(contract, statement)]
    values: dict[Hashable, set[Decimal]] = {}
    for figure in figures:
        values.setdefault(figure.slot, set()).add(figure.value)
    reported = set()
    for one, other in pairs_sharing(figures, lambda figure: [figure.slot]):
        # Three figures for one thing are a scale of charges.
        is_a_scale = len(values[one.slot]) > 2 and not one.is_late_charge
        if one.slot not in reported and not is_a_scale and _are_at_odds(contract, one, other):
            reported.add(one.slot)
            yield figures_finding(contract, one.token, other.token)


def figures_finding(contract: Contract, one: Token, other: Token) -> Finding:
    code, en, zh = {"sum": ("two_sums", "sums", "金额"), "rate": ("two_rates", "rates", "比率")}.get(
        one.pos or "", ("two_quantities", "quantities", "数量")
    )
    a, b = contract.quote(one), contract.quote(other)
    return contract.finding(
        code,
        [one, other],
        f"One thing has two {en}, “{a}” and “{b}”. Say which prevails.",
        f"同一事项有两个{zh}：“{a}”和“{b}”。请写明以何者为准。",
    )


def _figures(contract: Contract, statement: Statement) -> Iterator[_Figure]:
    sentence = statement.sentence
    for token in statement.part.main:
        value = token.value if isinstance(token.value, Percent) else as_money(token)
        if value is None or token.start < sentence.span.start:
            continue
        unit = getattr(value, "currency", "%"), getattr(value, "per", None) not in (None, "day", "month", "year")
        before = contract.before(token, sentence, 40)
        is_late = contract.says(_LATE, sentence.span) and contract.says(_CHARGE, sentence.span)
        days = period_of(contract, sentence, token)
        if _CEILING.search(before):
            if is_late:
                yield _Figure(statement, token, ("cap", _cause(contract, statement), unit), value.value, None, True)
            elif contract.says(_LIABILITY, statement.span):
                yield _Figure(statement, token, ("liability", unit), value.value, None)
            elif name := _name(contract, statement, token):
                yield _Figure(statement, token, (name - {"cap"}, unit, "ceiling"), value.value, days)
        elif is_late:
            slot = ("late", _cause(contract, statement), unit, days is None)
            if days or _name(contract, statement, token) == {"penalty"}:
                yield _Figure(statement, token, slot, value.value, days, True)
        elif name := _name(contract, statement, token):
            is_floor = bool(_FLOOR.search(before)) and "availability" not in name
            each = _FOR_EACH.search(before) or _FOR_EACH.match(contract.after(token, sentence, 20))
            yield _Figure(statement, token, (name, unit, is_floor, each and each[0].strip()), value.value, days)


def _cause(contract: Contract, statement: Statement) -> Hashable:
    span = statement.sentence.span
    if contract.says(_LATE_PAYMENT, span):
        return "payment"
    return "delivery" if contract.says(_LATE_DELIVERY, span) else statement.conditions


def _name(contract: Contract, statement: Statement, token: Token) -> frozenset[str]:
    """The nearest word for a payment, with those that qualify it."""
    main, ideas = statement.part.main, contract.ideas
    at = main.index(token)
    heads = [i for i, word in enumerate(main) if not _HEADS.isdisjoint(ideas.of(word)) and not _is_a_base(main, i)]
    is_attribute = main[at + 1 :] and main[at + 1].pos != "preposition" and main[at + 1].kind != "punctuation"
    after = [i for i in heads if at < i <= at + 3 and (is_attribute or main[at + 1].concept == "as.f")]
    before = [i for i in heads if at - 11 < i < at and not any(map(_parts_figures, main[i:at]))]
    is_alone = len(heads) == 1 and sum(word.pos in ("sum", "rate") for word in main) == 1
    candidates = after[-1:] or before[-1:] or (heads if is_alone and contract.is_chinese else [])
    if not candidates or "title" in statement.things:  # an ownership interest is no charge
        return frozenset()
    first = head = candidates[0]
    while first > max(head - 2, 0) and main[first - 1].pos in ("noun", "adjective", None) and ideas.of(main[first - 1]):
        first -= 1
    if "balance" in ideas.among(main[first : head + 1]):  # however it is qualified, there is one
        return frozenset(("balance",)) if token.pos == "sum" else frozenset()
    hyphened = re.search(r"\w+-\w+(?= $)", contract.before(main[first], statement.sentence, 20))
    rest = main[head + 1 : at]
    purpose = (
        rest[1:] if rest and rest[0].form in ("for", "of", "on") else ()
    )  # "the fee for training" is not "the fee"
    name = {_SAME.get(idea, idea) for idea in ideas.among((*main[first : head + 1], *purpose))} - _NO_PART_OF_A_NAME
    name |= {hyphened[0]} - {"one-time", "one-off"} if hyphened else set()
    return frozenset(name - {"rate", "goods", "premises", "service", "loan" if "interest" in name else "", "liability"})


def _parts_figures(token: Token) -> bool:
    return token.pos in ("sum", "rate") or token.concept in ("and.f", "plus.f") or token.form == "、"


def _is_a_base(main: Run, index: int) -> bool:
    """As the price is in "20% of the price", and the rent in "three months' rent"."""
    for word in reversed(main[max(index - 4, 0) : index]):
        if word.pos in ("period", "quantity") or (word.pos == "rate" and main[main.index(word) + 1].form == "of"):
            return True
        if word.pos in ("verb", "modal") or word.form in (",", "as", "内"):
            break
    following = [word.pos if word.pos == "rate" else word.form for word in main[index + 1 : index + 3]]
    return following == ["的", "rate"] or (following[:1] == ["rate"] and not main[index].form.endswith(("率", "rate")))


def _are_at_odds(contract: Contract, one: _Figure, other: _Figure) -> bool:
    a, b = one.statement, other.statement
    if one.value == other.value and (one.days == other.days or not (one.days and other.days)):
        return False
    if one.days and other.days and abs(one.value / one.days - other.value / other.days) <= one.value / one.days / 50:
        return False
    if a.sentence is b.sentence or (are_items_of_one_list(a, b) and not one.is_late_charge):
        return False
    if one.is_late_charge:
        return (
            _same_debtor(a, b)
            and not _are_stages(contract, a, b)
            and not is_settled(contract, a, b, whatever_the_case=True)
        )
    if bool(one.days) != bool(other.days) and any(
        agree(one.value * n, other.value) or agree(other.value * n, one.value) for n in (3, 6, 12, 24, 36)
    ):
        return False
    is_changed = "balance" not in str(one.slot) and any(contract.says(_CHANGES, s.sentence.span) for s in (a, b))
    if is_changed or all(s.sentence.values("date") for s in (a, b)):
        return False
    is_penalty = "penalty" in str(one.slot)
    grounds = [(s.things | s.conditions) - {"pay", "price", "penalty", "breach", "breaching-party"} for s in (a, b)]
    if is_penalty and any(grounds) and not (is_conditional(contract, a) and is_conditional(contract, b)):
        return False
    is_near = Decimal("0.2") <= one.value / (other.value or 1) <= 5
    return (
        is_near
        and (a.shares_actor(b) or (not is_penalty and "liability" not in str(one.slot)))
        and not is_settled(contract, a, b)
    )


def _same_debtor(a: Statement, b: Statement) -> bool:
    """A creditor that "may charge" interest names the debtor by naming itself."""
    if (a.stance == "may") != (b.stance == "may") and not {a.actor, b.actor} & {None, EACH}:
        return a.actor != b.actor
    return a.shares_actor(b)


def _are_stages(contract: Contract, a: Statement, b: Statement) -> bool:
    """A higher rate after so many days of delay is a second stage, and no second rate."""
    waits = [
        {
            t.value
            for run in s.part.conditions
            for t in run
            if isinstance(t.value, Quantity)
            and t.value.value > 1
            and not re.search(r"每|each |every ", contract.before(t, s.sentence, 6))
        }
        for s in (a, b)
    ]
    return waits[0] != waits[1] and (all(waits) or a.sentence.clause is b.sentence.clause)
