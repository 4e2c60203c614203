"""One cost that two parties are each said to bear."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aiascg.checks.conflicts.priority import is_conditional, is_settled
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import matches, words
from aiascg.checks.likeness import pairs_sharing
from aiascg.checks.statements import Statement
from aiascg.model.analysis import EACH
from aiascg.model.findings import Finding
from aiascg.model.text import Span

_BEARS = re.compile(
    r"\b(?:bears?|borne|pays?|paid|payable|responsib\w+|covers?|meets?|absorbs?)\b|承担|负担|支付|[缴交]纳|自理|自付|负责"
)
_AT_THE_COST_OF = re.compile(
    r"\b(?:at|for) (?:the )?(?:(?P<own>\w+(?: [ab])?)'s (?:own |sole )?(?:cost|expense|account)|(?:cost|expense|account) of (?:the )?(?P<of>\w+))"
)
_SHARED = re.compile(
    r"\b(?:own|respective|other|reimburs\w+|its (?:\w+ )?(?:income|employees)|income|excess|additional|extra|increase\w*|such|return\w*|withh\w+|prepa\w+)\b|各自|其[他它余]|超[出过]|额外|增加|由此|因此|垫付|所得税|违约金|损失"
)
_GENERAL = words(
    "cost pay bear fee charge goods premises separate additional incur result all related term lease-term deliver 另行 own actual"
)


@dataclass(frozen=True, slots=True)
class _Burden:
    statement: Statement
    cost: str
    span: Span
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
        if a.sentence.clause is b.sentence.clause and one.qualifiers != other.qualifiers:
            continue
        if is_conditional(contract, a) == is_conditional(contract, b) and not is_settled(contract, a, b):
            reported.add(pair)
            first, second, cost = contract.party(one.payer), contract.party(other.payer), contract.quote(one.span)
            yield contract.finding(
                "two_payers",
                [a.span, b.span],
                f"“{cost}” falls on {first.en} in the first passage and on {second.en} in the second. Say who pays.",
                f"“{cost}”在前一处由{first.zh}承担，在后一处却由{second.zh}承担。请写明由谁承担。",
            )


def _burdens(contract: Contract, statement: Statement) -> Iterator[_Burden]:
    span = statement.span
    if (
        statement.stance not in ("must", "is")
        or not (payer := _payer(contract, statement))
        or contract.says(_SHARED, span)
    ):
        return
    for cost, place in matches("costs", contract.analysis.document.language, contract.plain, span).items():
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
        yield _Burden(statement, cost, place, payer, qualifiers)


def _payer(contract: Contract, statement: Statement) -> str | None:
    if (match := contract.says(_AT_THE_COST_OF, statement.span)) and match.lastgroup:
        named = (
            t.concept for t in statement.part.main if t.kind == "party" and t.start == match.start(match.lastgroup)
        )
        return next(named, None)
    is_named = any(token.kind == "party" and token.concept == statement.actor for token in statement.part.main)
    return statement.actor if is_named and statement.actor != EACH and contract.says(_BEARS, statement.span) else None
