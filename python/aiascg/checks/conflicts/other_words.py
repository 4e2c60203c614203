"""An act of the lexicon that one statement allows and another forbids, however each words it."""

from collections.abc import Iterator
from typing import NamedTuple

from aiascg.checks.conflicts.clash import LIKELY, Clash
from aiascg.checks.conflicts.exceptions import differ_in_scope, is_a_usual_exception
from aiascg.checks.conflicts.pairs import pairs_sharing
from aiascg.checks.conflicts.priority import (
    are_items_of_one_list,
    are_one_passage,
    is_conditional,
    is_settled,
)
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import words
from aiascg.checks.statements import ALSO_A_DUTY, Statement

_CHARGES = words("price unit-price fee service-fee monthly-fee rent rate charge interest")
_BANNED_FOR_BOTH = words("other-provider change-price oral-notice")  # whoever the sentence is about
_HAS_NO_SCOPE = words("change-use other-provider subcontract oral-notice sell-abroad commingle")
_TAKES_MANY_OBJECTS = words("refund copy enter disclose encumber charge-interest")
_NO_OBJECT = words(
    "use right obligation liability other additional own reasonable written promptly cost return third-party interest"
)


class _Side(NamedTuple):
    act: str
    is_allowed: bool
    statement: Statement


def in_other_words(contract: Contract) -> Iterator[Clash]:
    sides = [side for statement in contract.statements for side in _sides(contract, statement)]
    for first, second in pairs_sharing(sides, lambda side: [side.act]):
        one, other = first.statement, second.statement
        if first.is_allowed == second.is_allowed or are_one_passage(one, other) or are_items_of_one_list(one, other):
            continue
        right, ban = (one, other) if first.is_allowed else (other, one)
        is_about_cases = first.act in ("sue", "oral-notice")  # their conditions only name the matter
        if _collide(contract, first.act, right, ban) and not is_settled(
            contract, one, other, whatever_the_case=is_about_cases
        ):
            shared = len(one.things & other.things) / max(min(len(one.things), len(other.things)), 1)
            strength = LIKELY + 0.75 * shared - is_conditional(contract, right) / 2  # never enough for a warning
            yield Clash("opposed", ban, right, ("must_not", right.stance), strength)


def _sides(contract: Contract, statement: Statement) -> Iterator[_Side]:
    if statement.sentence.clause.kind == "preamble" and statement.part.modal is None:
        return
    implied = statement.implied_bans
    yield from (_Side(act, False, statement) for act in implied)
    if statement.stance in ("is", "must") and statement.things >= {"renew", "automatic"}:
        yield _Side("renew", True, statement)
    for act, span in statement.acts.items():
        if act in implied or not contract.governs(statement, span):
            continue
        if statement.stance in ("must_not", "is_not"):
            yield _Side(act, False, statement)
        elif statement.stance == "may" or (statement.stance == "must" and act in ALSO_A_DUTY):
            yield _Side(act, True, statement)


def _collide(contract: Contract, act: str, right: Statement, ban: Statement) -> bool:
    if ban.stance == "is_not" and (len(ban.things) > 8 or act == "terminate"):  # it describes, and forbids nothing
        return False
    is_implied = act not in ban.acts or ban.stance in ("must", "is")
    if not (right.shares_actor(ban) or (is_implied and act in _BANNED_FOR_BOTH)):
        return False
    if act not in _HAS_NO_SCOPE and differ_in_scope(contract, right, ban):
        return False
    if is_a_usual_exception(contract, right, ban):
        return False
    if act == "change-price" and is_implied and not contract.is_chinese:
        return not right.things.isdisjoint(ban.things & _CHARGES)
    objects = [s.things - s.verbs - _NO_OBJECT for s in (right, ban)]
    return act not in _TAKES_MANY_OBJECTS or not objects[0].isdisjoint(objects[1])
