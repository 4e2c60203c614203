"""Two deadlines for one act, and two lengths for one period."""

import math
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from aiascg.checks.conflicts.priority import (
    are_items_of_one_list,
    are_one_passage,
    is_conditional,
    is_for_cause,
    is_settled,
)
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import patterns, words
from aiascg.checks.likeness import pairs_sharing
from aiascg.checks.statements import Statement
from aiascg.model.expressions import Quantity
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern

_WITHIN = pattern(
    r"(?:\b(?:within|later than|due|payable|ha(?:s|ve)|net|allowed|no more than|up to|at the latest)|\b(?:within"
    r"|later than) (?:a period of|the)|不得?[迟晚]于|最[迟晚]于?) ?$"
)
_BY = pattern(
    r"(?:\b(?:by|(?<!not )before|later than|prior to|(?:due|payable|paid|delivered|completed|matures?"
    r"|in full) on)(?: the)?|不得?[迟晚]于|最[迟晚]应?当?[于在]?) ?$"
)
_FOR = pattern(r"\bfor (?:at least |a (?:period|minimum) of |not less than )*$")
_AHEAD = pattern(r"'?s?'? ?(?:(?:prior|advance|written|of) )*notice| (?:before|prior|in advance|ahead)")
_ANCHOR = pattern(
    r" (?:after|of|from|following|before|prior to|in advance of|ahead of) [^,;]{1,70}?(?=[,;.]|$| (?:and|or|to|by"
    r"|in which|the \w+ shall|shall)\b)"
)
_CHINESE_ANCHOR = pattern(
    r"(?:(?<=[在于自从])|^|(?<=[,;]))((?:(?![应须在于])[^,;]){1,30}(?:[后起前]"
    r"|之日))[的,]?[在于]?(?:[^,;]{0,10}最[迟晚][在于]?)? ?$"
)
_STEPS = words(
    "pay deliver ship notify accept inspect repair replace return vacate install terminate answer object reject renew "
    "disburse claim delete take-delivery consent confirm resolve keep compensate"
)
_LIGHT_VERBS = words("change propose file lodg bring effect conduct")  # "raise an objection"
_LASTING = words("keep")
_AKIN = {"return": "deliver", "object": "notify", "claim": "notify", "inspect": "accept"}
_WIDE_STEPS = words("pay deliver notify return consent confirm keep")  # what they are done to matters most
_PAYMENTS = words(
    "advance earnest-money balance deposit rent penalty interest retention-money loan freight royalty tax utilities "
    "damages commission"
)
_THE_PRICE = words("price invoice fee service-fee monthly-fee management-fee remuneration amount money goods")
_FILLER = words(
    "written promptly immediately in-full in-one-sum in-advance complete latest due arrive receive all cost amount "
    "calendar valid lawful plain still "
    "bank-transfer account work at-its-own-expense free-of-charge prior 办结 完毕 least own fal back propose late"
)
_SAME_ANCHOR = {
    **dict.fromkeys(("receive", "goods", "ship"), "deliver"),
    **dict.fromkeys(("take-effect", "contract-date", "effective-date", "enter-into"), "sign"),
    **dict.fromkeys(
        ("expire", "terminate", "term", "lease-term", "end-of-the-month", "expiry-date", "close", "vacate"), "end"
    ),
}
_SAID_OTHERWISE = {
    "notify": {"claim", "object", "deliver"},
    "renew": {"notify", "propose", "apply-for"},
    "terminate": {"notify", "deliver", "end"},
}
_TIERS = pattern(
    r"\b(?:first|second|third|final|initial|subsequent|severity|priority|level|phase|lot|stage)\b(?: \w\b)?"
    r"|第.[期批笔阶年]|首[期批年次]|[一二三四]级"
)
_WARRANTS = pattern(r"warrant|guarantee|质保|保修|质量保证|包修|免费维护")
_SECONDS = {"minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_MONTHS = {"month": 1, "calendar_month": 1, "year": 12}


@dataclass(frozen=True, slots=True)
class _Deadline:
    statement: Statement
    token: Token
    kind: str
    steps: frozenset[str]
    objects: frozenset[str]
    anchor: frozenset[str]


def length_of(token: Token) -> Hashable:
    """Equal for "12 months" and "one year", and for "30 days" and "one month"."""
    value = token.value
    if isinstance(value, Quantity) and value.unit in _MONTHS:
        months = value.value * _MONTHS[value.unit]
        return (months // 12 * 365 + months % 12 * 30) * Decimal(86400)
    return value.value * _SECONDS[value.unit] if isinstance(value, Quantity) and value.unit in _SECONDS else value


def two_deadlines(contract: Contract) -> Iterator[Finding]:
    deadlines = [deadline for statement in contract.statements for deadline in _deadlines(contract, statement)]
    reported: set[int] = set()

    def keys(deadline: _Deadline) -> Iterator[Hashable]:
        yield deadline.kind, deadline.steps, deadline.objects
        yield from ((deadline.kind, step) for step in deadline.steps)
        yield from ((deadline.kind, None, thing) for thing in deadline.objects)
        yield from ((deadline.kind, step, thing) for step in deadline.steps for thing in sorted(deadline.objects)[:8])

    for one, other in pairs_sharing(deadlines, keys):
        if not {one.token.start, other.token.start} <= reported and _are_at_odds(contract, one, other):
            reported |= {one.token.start, other.token.start}
            a, b = contract.quote(one.token), contract.quote(other.token)
            en = f"One act has two deadlines, “{a}” and “{b}”. Say which prevails."
            yield contract.finding(
                "two_deadlines", [one.token, other.token], en, f"同一事项有两个期限：“{a}”和“{b}”。请写明以何者为准。"
            )
    yield from _two_lengths(contract)


def _kind(contract: Contract, statement: Statement, token: Token) -> str | None:
    before, after = contract.before(token, statement.sentence, 30), contract.after(token, statement.sentence, 40)
    if token.pos == "day_of_month":
        return token.pos
    if token.pos != "period":
        return token.pos if _BY.search(before) or re.match("[之以]?前", after) else None
    if (
        (before.rstrip().endswith(("提前", "前", "前至少")) and not after.startswith("内"))
        or _AHEAD.match(after)
        or re.match("[之以]?前", after)
    ):
        return "ahead"
    if _WITHIN.search(before) or re.match("[之以]?内|的?时间", after):
        return "within"
    is_a_length = re.match("[,;。]|以上|$", after) if contract.is_chinese else _FOR.search(before)
    return "for" if is_a_length and not _LASTING.isdisjoint(statement.things) else None


def _deadlines(contract: Contract, statement: Statement) -> Iterator[_Deadline]:
    if statement.stance not in ("must", "may", "is"):
        return
    main, sentence, ideas = statement.part.main, statement.sentence, contract.ideas
    times = [token for token in main if token.value and token.pos in ("period", "date", "day_of_month", "ordinal")]
    kinds = [
        (token, kind)
        for token in times
        if token.start >= sentence.span.start and (kind := _kind(contract, statement, token))
    ]
    if len(kinds) != 1:  # with several, it is not known which act each is for
        return
    token, kind = kinds[0]
    before = contract.before(token, sentence, 50)
    if contract.is_chinese:
        match = _CHINESE_ANCHOR.search(before) if token.pos == "period" else None
        start, end = (token.start - len(before) + at for at in match.span(1)) if match else (0, 0)
    else:
        match = _ANCHOR.match(contract.plain, token.end, sentence.span.end)
        start, end = match.span() if match else (0, 0)
    anchor = ideas.among(t for t in sentence.tokens if start <= t.start < end) - {"最迟"}
    if not anchor and token.pos == "period":  # 合同终止后，应在十日内……
        openers = [run for run in statement.part.conditions if run and run[-1].form in ("后", "之后")]
        anchor = ideas.among(openers[-1]) if openers else anchor
    things = ideas.among(t for t in main if not start <= t.start < end)
    steps = _steps(contract, statement, things)
    if contract.is_chinese and things <= steps | _FILLER:  # 定金为……，应于三日内支付
        own = contract.statements_in(sentence)
        things |= {idea for one in own[: own.index(statement)][-1:] for idea in one.things & _PAYMENTS}
    if "pay" in steps and things.isdisjoint(
        _PAYMENTS | _THE_PRICE
    ):  # "30 days after the invoice" says what is paid, too
        things |= anchor & {"invoice"}
    if kind == "for":
        steps &= _LASTING
    if steps:
        anchor = frozenset(_SAME_ANCHOR.get(idea, idea) for idea in anchor)
        yield _Deadline(
            statement, token, kind, steps, things - steps - _FILLER - _SAID_OTHERWISE.get(min(steps), set()), anchor
        )


def _steps(contract: Contract, statement: Statement, things: frozenset[str]) -> frozenset[str]:
    """The act that is due. A noun can name it, as in "acceptance shall be completed"."""
    verbs = (statement.verbs & things) - _FILLER
    is_named_by_a_noun = not verbs or contract.is_chinese or statement.part.modal is None
    is_named_by_a_noun = is_named_by_a_noun or (verbs <= _LIGHT_VERBS and not things.isdisjoint(("object", "claim")))
    steps = verbs & _STEPS or (things & _STEPS if is_named_by_a_noun else None) or verbs
    if "terminate" in statement.acts or "terminate" in steps:
        return frozenset(("terminate",))
    if "renew" in things | statement.conditions and not things.isdisjoint(("notify", "propose", "apply-for")):
        return frozenset(("renew",))
    if "compensate" in things and steps <= {"pay", "compensate"}:
        return frozenset(("compensate",))
    if (
        things & (_PAYMENTS - {"freight"} | {"money"})
        and "invoice" not in things
        and "loan" not in things
        and steps
        and steps <= {"deliver", "disburse"}
    ):
        return frozenset(("pay",))
    if "due" in things and (not steps & _STEPS or (statement.part.modal is None and "invoice" in things)):
        return frozenset(("return" if "loan" in things else "pay" if things & (_PAYMENTS | _THE_PRICE) else "deliver",))
    if things & {"propose", "notify"} and "object" in statement.conditions:  # 有异议的，应提出
        return frozenset(("object",))
    is_a_complaint = "defect" in things and not steps.isdisjoint(("claim", "object"))
    return frozenset(("notify",)) if is_a_complaint or (steps == {"deliver"} and "notify" in things) else steps


def _are_at_odds(contract: Contract, one: _Deadline, other: _Deadline) -> bool:
    a, b = one.statement, other.statement
    if length_of(one.token) == length_of(other.token) or not a.shares_actor(b):
        return False
    if not _same_anchor(one, other):
        return False
    is_one_act = not one.steps.isdisjoint(other.steps) and _same_object(contract, one, other)
    if _are_different_cases(contract, a, b) or not (is_one_act or _are_near(contract, one, other)):
        return False
    return not is_settled(contract, a, b, whatever_the_case="renew" in one.steps)


def _are_near(contract: Contract, one: _Deadline, other: _Deadline) -> bool:
    """Whether they have too much in common to be about two acts, though their verbs may differ."""
    known = [_AKIN.get(step, step) for deadline in (one, other) for step in deadline.steps & _STEPS]
    is_another_step = one.steps & _STEPS and other.steps & _STEPS and len(set(known)) == len(known)
    if (
        is_another_step
        or one.objects & _PAYMENTS != other.objects & _PAYMENTS
        or are_one_passage(one.statement, other.statement)
    ):
        return False
    matters = [(d.objects | d.steps | d.statement.conditions) - d.anchor - _FILLER for d in (one, other)]
    smaller, larger = contract.likeness.overlap(*matters)
    shares_anchor = not (one.anchor | one.statement.conditions).isdisjoint(other.anchor | other.statement.conditions)
    has_an_object = bool((matters[0] & matters[1]) - (one.steps & other.steps))
    return (
        has_an_object
        and smaller >= 0.5
        and math.sqrt(smaller * larger) >= contract.likeness.bar * (1.2 if shares_anchor else 1.6)
    )


def _same_anchor(one: _Deadline, other: _Deadline) -> bool:
    """One named payment has one deadline, whatever each runs from. Other acts can recur, once for each event."""
    if (one.anchor & other.anchor) - {"deliver"} or one.anchor <= other.anchor or other.anchor <= one.anchor:
        return True
    is_named = one.objects == other.objects and bool(one.objects & (_PAYMENTS | _THE_PRICE) - {"amount", "money"})
    return is_named and not all(d.statement.sentence.values("sum", "rate") for d in (one, other))


def _are_different_cases(contract: Contract, a: Statement, b: Statement) -> bool:
    """Two sums, two lots or two items of one list each have their own time."""
    if are_items_of_one_list(a, b) or (
        "terminate" in a.acts | b.acts and is_for_cause(contract, a) != is_for_cause(contract, b)
    ):
        return True
    figures = [{t.text for t in s.part.main if t.pos in ("sum", "rate", "quantity", "number")} for s in (a, b)]
    tiers = [set(_TIERS.findall(contract.plain, s.sentence.span.start, s.sentence.span.end)) for s in (a, b)]
    return bool(all(figures) and figures[0].isdisjoint(figures[1])) or tiers[0] != tiers[1]


def _same_object(contract: Contract, one: _Deadline, other: _Deadline) -> bool:
    a, b = one.statement, other.statement
    steps = one.steps & other.steps
    if steps != {"renew"} and is_conditional(contract, a) != is_conditional(contract, b):
        general, special = (other, one) if is_conditional(contract, a) else (one, other)
        if (special.statement.conditions | special.anchor).isdisjoint(general.objects | general.anchor | steps):
            return False
    mine, theirs = one.objects | (a.conditions & other.objects), other.objects | (b.conditions & one.objects)
    smaller, larger = contract.likeness.overlap(mine, theirs)
    if "pay" in steps:
        named = [objects & _PAYMENTS for objects in (mine, theirs)]
        if any(named):
            return named[0] == named[1] or ("balance" in named[0] & named[1])
        if mine & _THE_PRICE and theirs & _THE_PRICE and (one.anchor & other.anchor or smaller >= 0.5):
            return smaller >= 0.5 or min(len(mine - _THE_PRICE), len(theirs - _THE_PRICE)) == 0
    if steps == {"renew"} or (one.kind == "date" and "goods" in mine & theirs and len(mine ^ theirs) < 3):
        return True
    if steps == {"compensate"}:  # its cause is what it is for
        return contract.likeness.overlap(a.conditions, b.conditions)[0] >= 0.6
    if not (mine and theirs):
        return not steps <= _WIDE_STEPS and steps <= _STEPS and ("terminate" not in steps or len(mine | theirs) < 3)
    if steps <= _STEPS - _WIDE_STEPS or ("goods" in mine & theirs and one.kind == "date"):
        return smaller >= 0.5 or (one.kind == "date" and bool(mine & theirs))
    return smaller >= 0.6 and (larger >= 0.3 or len(mine & theirs) > 1 or "end" in one.anchor & other.anchor)


def _two_lengths(contract: Contract) -> Iterator[Finding]:
    rows = patterns("periods", contract.analysis.document.language, " ?$")
    lengths = [
        (name, statement, token)
        for statement in contract.statements
        for token in statement.part.main
        if token.pos == "period"
        and token.value
        and token.start >= statement.span.start
        and _kind(contract, statement, token) in (None, "for")
        for name, pattern in rows
        if pattern.search(contract.before(token, statement.sentence, 170))
        and (name != "warranty" or contract.says(_WARRANTS, statement.sentence.span))
    ]
    reported = set()
    for (name, a, one), (_, b, other) in pairs_sharing(lengths, lambda length: length[:1]):
        if (
            name in reported
            or length_of(one) == length_of(other)
            or is_conditional(contract, a)
            or is_conditional(contract, b)
        ):
            continue
        is_general = name != "warranty" or min(len(a.things - b.things), len(b.things - a.things)) <= 3
        if is_general and not _are_different_cases(contract, a, b) and not is_settled(contract, a, b):
            reported.add(name)
            x, y = contract.quote(one), contract.quote(other)
            en = f"One period has two lengths, “{x}” and “{y}”. Say which prevails."
            yield contract.finding(
                "two_deadlines", [one, other], en, f"同一期间有两个长度：“{x}”和“{y}”。请写明以何者为准。"
            )
