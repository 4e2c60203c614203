"""One cost that two parties are each said to bear."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aiascg.checks.conflicts.priority import are_one_passage, is_conditional, is_settled
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import matches, words
from aiascg.checks.likeness import pairs_sharing
from aiascg.checks.statements import Statement
from aiascg.model.analysis import EACH
from aiascg.model.findings import Finding

_BEARS = re.compile(
    r"\b(?:bears?|borne|pays?|paid|payable|responsib\w+|covers?|meets?|absorbs?)\b|承担|负担|支付|[缴交]纳|自理|自付|负责"
)
_AT_THE_COST_OF = re.compile(
    r"\b(?:at|for) (?:the )?(?:(?P<own>\w+(?: [ab])?)'s (?:own |sole )?(?:cost|expense|account)|(?:cost|expense|account) of (?:the )?(?P<of>\w+))"
)
_SHARED = re.compile(
    r"\b(?:own(?! cost| expense)|respective|other|reimburs\w+|its (?:\w+ )?(?:income|employees)|income|excess|additional|extra|increase\w*|such|return\w*|back|withh\w+|prepa\w+)\b|各自|其[他它余]|超[出过]|额外|增加|由此|因此|垫付|所得税|违约金|损失"
)
_GENERAL = words(
    "cost pay bear fee charge goods premises separate additional incur result all related term lease-term deliver 另行 own actual at-its-own-expense normal"
)
_COSTS = {"insure": "insurance", "freight": "freight", "repair": "repair", "install": "installation", "pack": "packing"}
_MOST_IDEAS = 4


@dataclass(frozen=True, slots=True)
class _Burden:
    statement: Statement
    cost: str
    payer: str
    qualifiers: frozenset[str]


def two_payers(contract: Contract) -> Iterator[Finding]:
    burdens = [burden for statement in contract.statements for burden in _burdens(contract, statement)]
    reported = set()
    for one, other in pairs_sharing(burdens, lambda burden: [burden.cost]):
        a, b = one.statement, other.statement
        if one.payer == other.payer or (pair := (a.sentence, b.sentence)) in reported:
            continue
        # Each names a different kind of the cost, such as repairs to the roof and to the fittings.
        if one.qualifiers and other.qualifiers and one.qualifiers.isdisjoint(other.qualifiers):
            continue
        if are_one_passage(a, b) and one.qualifiers != other.qualifiers:
            continue
        if is_conditional(contract, a) == is_conditional(contract, b) and not is_settled(contract, a, b):
            reported.add(pair)
            first, second = contract.party(one.payer), contract.party(other.payer)
            yield contract.finding(
                "two_payers",
                [a.span, b.span],
                f"One cost falls on {first.en} in the first passage and on {second.en} in the second. Say who pays.",
                f"同一笔费用在前一处由{first.zh}承担，在后一处却由{second.zh}承担。请写明由谁承担。",
            )


def _burdens(contract: Contract, statement: Statement) -> Iterator[_Burden]:
    span = statement.span
    if (
        statement.stance not in ("must", "is")
        or not (payer := _payer(contract, statement))
        or contract.says(_SHARED, span)
    ):
        return
    named = matches("costs", contract.analysis.document.language, contract.plain, span)
    if not named and not statement.things.isdisjoint(("cost", "at-its-own-expense")):
        yield from _cost_of_an_act(contract, statement, payer)
    for cost, place in named.items():
        main = statement.part.main
        first = next((index for index, token in enumerate(main) if token.end > place.start), 0)
        last = next((index for index, token in enumerate(main) if token.start >= place.end), len(main))
        near = [
            *main[max(first - (4 if contract.is_chinese else 2), 0) : first],
            *(main[last : last + 5] if main[last:] and main[last].form in ("for", "of", "on", "to") else ()),
        ]
        if not any(token.form in ("、", ",", "and", "及") for token in near[-1:]):
            qualifiers = contract.ideas.among(near) - _GENERAL - {cost}
        else:
            qualifiers = frozenset()
        yield _Burden(statement, cost, payer, qualifiers)


def _cost_of_an_act(contract: Contract, statement: Statement, payer: str) -> Iterator[_Burden]:
    """As in "shall insure at its own expense". A bare 费用由甲方承担 is the cost of what precedes it."""
    own = contract.statements_in(statement.sentence)
    at = own.index(statement)
    about = statement if statement.things - _GENERAL or at == 0 else own[at - 1]
    ideas = about.things - _GENERAL
    for idea in sorted(about.verbs & _COSTS.keys() if about.part.modal else ideas & _COSTS.keys())[:1]:
        yield _Burden(statement, _COSTS[idea], payer, ideas - {idea})
    if 1 < len(ideas) <= _MOST_IDEAS:
        yield _Burden(statement, " ".join(sorted(ideas)), payer, frozenset())


def _payer(contract: Contract, statement: Statement) -> str | None:
    if (match := contract.says(_AT_THE_COST_OF, statement.span)) and match.lastgroup:
        named = (
            t.concept for t in statement.part.main if t.kind == "party" and t.start == match.start(match.lastgroup)
        )
        return next(named, None)
    is_charged = "at-its-own-expense" in statement.things or contract.says(_BEARS, statement.span)
    is_named = any(token.kind == "party" and token.concept == statement.actor for token in statement.part.main)
    return statement.actor if is_named and statement.actor != EACH and is_charged else None
