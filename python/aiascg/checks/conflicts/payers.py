"""One cost or task that two parties are each said to bear."""

from collections.abc import Iterator
from dataclasses import dataclass

from aiascg.checks.conflicts.priority import are_one_passage, is_conditional, is_settled
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import matches, words
from aiascg.checks.likeness import pairs_sharing
from aiascg.checks.statements import Statement
from aiascg.model.analysis import EACH
from aiascg.model.findings import Finding
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

_BEARS = pattern(
    r"\b(?:bears?|borne|responsib\w+|covers?|meets?|absorbs?|falls? on)\b|承担|负担|自理|自付|负责|自行解决"
)
_PAYS = pattern(r"\b(?:pays?|paid|payable)\b|支付|[缴交]纳")
_PAYS_FOR = pattern(r"\b(?:pays?|paid) for\b")
_AT_THE_COST_OF = pattern(
    r"\b(?:at|for) (?:the )?(?:(?P<own>\w+(?: [ab])?)'s (?:own |sole )?(?:cost|expense|account)"
    r"|(?:sole )?(?:cost|expense|account) of (?:the )?(?P<of>\w+))"
)
# Each of these makes it one party's share of the cost, or a cost that is passed on.
_A_SHARE = pattern(
    r"\b(?:own(?! cost| expense| pocket)|respective|other|reimburs\w+|income|excess|additional|extra|increase\w*"
    r"|such|back|return\w*|withh\w+|prepa\w+|caused|arising|resulting)\b"
    r"|各自|其[他它余]|超[出过]|额外|增加|由此|因此|垫付|所得税|违约金|损失|(?:违约|赔偿|法律|相应|连带|全部|一切)责任"
)
_GENERAL = words(
    "cost pay bear fee charge goods premises separate additional incur result related term lease-term deliver own "
    "actual necessary pocket "
    "at-its-own-expense normal account obligation resolve perform period lease year keep liability 另行 alone include"
)
_A_COST = words("cost fee charge at-its-own-expense account")
_TASKS = {
    "insure": "insurance",
    "freight": "freight",
    "repair": "repair",
    "install": "installation",
    "pack": "packing",
    "inspect": "inspection",
    "unload": "handling",
    "loading-and-unloading": "handling",
}


@dataclass(frozen=True, slots=True)
class _Burden:
    """`cost` is a row of the lexicon, and `qualifiers` narrow it. One that the lexicon lacks has only those."""

    statement: Statement
    cost: str | None
    payer: str
    qualifiers: frozenset[str]


def two_payers(contract: Contract) -> Iterator[Finding]:
    burdens = [burden for statement in contract.statements for burden in _burdens(contract, statement)]
    reported = set()
    for one, other in pairs_sharing(burdens, lambda burden: [(burden.cost,)] if burden.cost else burden.qualifiers):
        a, b = one.statement, other.statement
        if one.payer == other.payer or (a.sentence, b.sentence) in reported or not _is_one_cost(contract, one, other):
            continue
        if is_conditional(contract, a) == is_conditional(contract, b) and not is_settled(contract, a, b):
            reported.add((a.sentence, b.sentence))
            first, second = contract.party(one.payer), contract.party(other.payer)
            yield contract.finding(
                "two_payers",
                [a.span, b.span],
                f"One burden falls on {first.en} in the first passage and on {second.en} in the second. Say whose it "
                "is.",
                f"同一项负担在前一处由{first.zh}承担，在后一处却由{second.zh}承担。请写明由谁承担。",
            )


def _is_one_cost(contract: Contract, one: _Burden, other: _Burden) -> bool:
    """Not if each names a different kind of it, such as repairs to the roof and to the fittings."""
    if are_one_passage(one.statement, other.statement) and one.qualifiers != other.qualifiers:
        return False
    if one.cost:
        return not (one.qualifiers and other.qualifiers and one.qualifiers.isdisjoint(other.qualifiers))
    smaller, larger = contract.likeness.overlap(one.qualifiers, other.qualifiers)
    return smaller > 0.99 and larger >= contract.likeness.bar * 0.6


def _burdens(contract: Contract, statement: Statement) -> Iterator[_Burden]:
    span = statement.span
    if statement.stance not in ("must", "is") or not (payer := _payer(contract, statement)):
        return
    if contract.says(_A_SHARE, span):
        return
    named = matches("costs", contract.ideas.lang, contract.plain, span)
    for cost, place in named.items():
        yield _Burden(statement, cost, payer, _qualifiers(contract, statement, place) - {cost})
    is_a_cost = not statement.things.isdisjoint(_A_COST) or bool(contract.says(_PAYS_FOR, span))
    if named or not (is_a_cost or contract.says(_BEARS, span) or "royalty" in statement.things):
        return
    # A bare 费用由甲方承担 is the cost of what precedes it.
    own = contract.statements_in(statement.sentence)
    about = statement if statement.things - _GENERAL or statement is own[0] else own[own.index(statement) - 1]
    ideas = about.things - _GENERAL
    if tasks := sorted(
        _TASKS.keys()
        & (about.verbs if about.part.modal and not contract.is_chinese and "bear" not in about.verbs else ideas)
    ):
        yield _Burden(statement, _TASKS[tasks[0]], payer, ideas - _TASKS.keys())
    elif ideas and (is_a_cost or "royalty" in ideas) and not statement.sentence.values("sum", "rate"):
        yield _Burden(statement, None, payer, ideas)


def _qualifiers(contract: Contract, statement: Statement, place: Span) -> frozenset[str]:
    """The words just before a cost, and a phrase after it that says what it is for."""
    before = [token for token in statement.part.main if token.end <= place.start][-4 if contract.is_chinese else -2 :]
    after = [token for token in statement.part.main if token.start >= place.end][:5]
    near = [*before, *(after if after and after[0].form in ("for", "of", "on", "to") else ())]
    is_listed = bool(near) and near[-1].form in ("、", ",", "and", "及", "和", "including")
    return frozenset() if is_listed else contract.ideas.among(near) - _GENERAL


def _payer(contract: Contract, statement: Statement) -> str | None:
    parties = [token for token in statement.part.main if token.kind == "party"]
    if (match := contract.says(_AT_THE_COST_OF, statement.span)) and match.lastgroup:
        return next((token.concept for token in parties if token.start == match.start(match.lastgroup)), None)
    is_charged = "at-its-own-expense" in statement.things and not contract.is_chinese
    is_charged = is_charged or any(contract.says(pattern, statement.span) for pattern in (_BEARS, _PAYS))
    is_named = any(token.concept == statement.actor for token in parties)
    return statement.actor if is_named and is_charged and statement.actor != EACH else None
