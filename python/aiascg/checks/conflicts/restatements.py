"""One norm that is given twice, with another figure or with a condition added."""

from collections.abc import Iterator

from aiascg.checks.conflicts.priority import are_items_of_one_list, are_one_passage, is_conditional, is_settled
from aiascg.checks.conflicts.sums import figures_finding
from aiascg.checks.contract import Contract
from aiascg.checks.statements import Statement
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern

_FIGURES = ("sum", "rate", "quantity", "number")
_HOW_OFTEN = frozenset(("daily", "weekly", "monthly", "quarterly", "annual"))
_A_YEAR = pattern(r"(?:19|20)\d\d")
_LABELLED = pattern(r"(?:\b(?:no\.?|number|lot|batch|item|unit|model|phase)|#|编号|型号) ?$")
_ONLY_IF = pattern(r"\bonly,? (?:if|when|where|after|upon)|仅在|只有|方可")


def restated_norms(contract: Contract) -> Iterator[Finding]:
    for one, other in contract.likeness.pairs:
        if _have_two_intervals(contract, one, other):
            en = "These passages ask for one act at two intervals. Say which prevails."
            zh = "两处对同一事项规定了不同的周期。请写明以何者为准。"
            yield contract.finding("two_deadlines", [one.span, other.span], en, zh)
            continue
        if one.stance != other.stance or one.actor != other.actor or one.verbs.isdisjoint(other.verbs):
            continue
        if len(one.things & other.things) < 3 or not all(s.part.modal and not s.sentence.lead_in for s in (one, other)):
            continue
        smaller, larger = contract.likeness.overlap(one.things - _HOW_OFTEN, other.things - _HOW_OFTEN)
        if (
            smaller > 0.99
            and larger >= 0.45
            and not are_items_of_one_list(one, other)
            and not are_one_passage(one, other)
        ):
            finding = _other_figure(contract, one, other) or _other_terms(contract, one, other, larger)
            if finding and not is_settled(contract, one, other):
                yield finding


def _have_two_intervals(contract: Contract, one: Statement, other: Statement) -> bool:
    """With a figure or a deadline, "monthly" and "annual" name two fees or two reports."""
    if (
        one.things.isdisjoint(_HOW_OFTEN)
        or other.things.isdisjoint(_HOW_OFTEN)
        or one.things & other.things & _HOW_OFTEN
    ):
        return False
    if not {one.stance, other.stance} <= {"must", "is"} or one.verbs.isdisjoint(other.verbs):
        return False
    if any(s.sentence.lead_in or s.sentence.values("sum", "rate", "period") for s in (one, other)):
        return False
    smaller, larger = contract.likeness.overlap(one.things - _HOW_OFTEN, other.things - _HOW_OFTEN)
    is_one_act = len(one.things & other.things) > 2 and smaller > 0.99 and larger >= 0.35
    is_apart = are_items_of_one_list(one, other) or are_one_passage(one, other)
    return is_one_act and not is_apart and not is_settled(contract, one, other)


def _figures(statement: Statement, kind: str) -> list[Token]:
    return [
        token
        for token in statement.part.main
        if token.pos == kind and token.value and not _A_YEAR.fullmatch(token.text)
    ]


def _tells_apart(contract: Contract, statement: Statement, token: Token) -> bool:
    """The 3 of "Lot 3" names a thing, and counts nothing."""
    if token.pos == "number":
        before, after = contract.before(token, statement.sentence, 8), contract.after(token, statement.sentence, 1)
        return bool(_LABELLED.search(before)) or after == "号"
    return token.pos in ("date", "year", "period", "reference")


def _other_figure(contract: Contract, one: Statement, other: Statement) -> Finding | None:
    """Different dates, labels or conditions make them two instalments."""
    times = [{token.text for token in s.part.main if _tells_apart(contract, s, token)} for s in (one, other)]
    if (
        (one.conditions - other.conditions and other.conditions - one.conditions)
        or times[0] != times[1]
        or is_conditional(contract, one) != is_conditional(contract, other)
    ):
        return None
    for kind in _FIGURES:
        mine, theirs = _figures(one, kind), _figures(other, kind)
        if mine and theirs and {token.value for token in mine}.isdisjoint(token.value for token in theirs):
            return figures_finding(contract, mine[0], theirs[0])
    return None


def _other_terms(contract: Contract, one: Statement, other: Statement, likeness: float) -> Finding | None:
    spans = [one.span, other.span]
    is_restricted = [bool(contract.says(_ONLY_IF, s.sentence.span)) for s in (one, other)]
    general = other if is_restricted[0] else one
    if likeness > 0.8 and is_restricted[0] != is_restricted[1] and not is_conditional(contract, general):
        en = "One passage lays this down without a condition, and the other only under one. Say which prevails."
        return contract.finding(
            "conditional_conflict", spans, en, "同一事项在一处不附条件，在另一处却以条件成就为限。请写明以何者为准。"
        )
    return None
