"""An act of the lexicon that one statement allows and another forbids, however each words it."""

from collections.abc import Iterator
from typing import NamedTuple

from aiascg.checks.conflicts.clash import VAGUE, Clash, differ_in_scope
from aiascg.checks.conflicts.priority import (
    FOR_CAUSE,
    are_items_of_one_list,
    are_one_passage,
    is_conditional,
    is_for_cause,
    is_settled,
)
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import matches, words
from aiascg.checks.likeness import pairs_sharing
from aiascg.checks.statements import ALSO_A_DUTY, Statement
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

# A permission for one of these is the usual exception to a general ban.
_INSIDERS = pattern(
    r"affiliat|subsidiar|successor|merger|substantially all|employees|advis[eo]rs|need to know|required by|by law"
    r"|court|to the extent|necessary|only|other party|one another|representatives|backup|archiv"
    r"|关联|员工|法律|司法|政府|必要"
)
_AT_WILL = pattern(r"without (?:cause|reason)|convenience|unilateral|consent|擅自|无故|单方|无正当|随意|任意|未经")
_ABSOLUTE = pattern(r"any reason|no (?:circumstances|event|case)|any circumstances|任何(?:理由|情[况形]|原因)|无论")
_CHARGES = words("price unit-price fee service-fee monthly-fee rent rate charge interest")
_BANNED_FOR_BOTH = words("other-provider change-price oral-notice")  # whoever the sentence is about
_HAS_NO_SCOPE = words("change-use other-provider subcontract oral-notice sell-abroad commingle")
_TAKES_MANY_OBJECTS = words("refund copy enter disclose encumber charge-interest")
_WHATEVER_THE_CAUSE = words("terminate sue withhold oral-notice set-off")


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
            likeness = contract.likeness.overlap(one.things, other.things)[0]
            strength = 0.5 + likeness / 2 - is_conditional(contract, right) / 4
            yield Clash(
                one, other, strength, (right.stance, "must_not") if right is one else ("must_not", right.stance)
            )


def _sides(contract: Contract, statement: Statement) -> Iterator[_Side]:
    if statement.sentence.clause.kind == "preamble" and statement.part.modal is None:
        return
    implied = {}
    if statement.stance in ("must", "is", "is_not"):
        end = max((statement.span.end, *(run[-1].end for run in statement.part.conditions if run)))
        implied = matches("bans", contract.ideas.lang, contract.plain, Span(statement.span.start, end))
    yield from (_Side(act, False, statement) for act in implied)
    if statement.stance in ("is", "must") and statement.things >= {"renew", "automatic"}:
        yield _Side("renew", True, statement)
    for act, span in statement.acts.items():
        if act in implied or not _is_the_act(contract, statement, span):
            continue
        if statement.stance in ("must_not", "is_not"):
            yield _Side(act, False, statement)
        elif statement.stance == "may" or (statement.stance == "must" and act in ALSO_A_DUTY):
            yield _Side(act, True, statement)


def _is_the_act(contract: Contract, statement: Statement, span: Span) -> bool:
    """In English, whether the words are what the modal governs, and not a mention further on."""
    modal = statement.part.modal
    if contract.is_chinese or modal is None or span.start < modal.start < span.end:
        return True
    if span.end <= modal.start:  # the act is the subject, as in "no prepayment shall be made"
        return not statement.verbs - {"permit", "prohibit", "keep"}
    between = [token for token in statement.part.main if modal.end <= token.start < span.start]
    is_listed = bool(between) and between[-1].form in (",", "or", "and", "nor", "otherwise")
    return sum(bool(contract.ideas.of(token)) for token in between) <= (8 if is_listed else 3)


def _collide(contract: Contract, act: str, right: Statement, ban: Statement) -> bool:
    if ban.stance == "is_not" and (len(ban.things) > 8 or act == "terminate"):  # it describes, and forbids nothing
        return False
    is_implied = act not in ban.acts or ban.stance in ("must", "is")
    if not (right.shares_actor(ban) or (is_implied and act in _BANNED_FOR_BOTH)):
        return False
    if act not in _HAS_NO_SCOPE and differ_in_scope(contract, right, ban):
        return False
    if _is_an_exception(contract, act, right, ban):
        return False
    if act == "change-price" and is_implied and not contract.is_chinese:
        return not right.things.isdisjoint(ban.things & _CHARGES)
    objects = [s.things - s.verbs - VAGUE - {"return", "third-party", "interest"} for s in (right, ban)]
    return act not in _TAKES_MANY_OBJECTS or not objects[0].isdisjoint(objects[1])


def is_the_usual_exception(contract: Contract, right: Statement, ban: Statement) -> bool:
    acts = right.acts.keys() & ban.acts.keys() if (right.stance, ban.stance) == ("may", "must_not") else ()
    return any(_is_an_exception(contract, act, right, ban) for act in acts)


def _is_an_exception(contract: Contract, act: str, right: Statement, ban: Statement) -> bool:
    """Nobody takes a right for insiders, or a remedy for a breach, to be at odds with a general ban."""
    allowed, banned = right.sentence.span, ban.sentence.span
    is_in_one_article = contract.above(right.sentence.clause)[-1] is contract.above(ban.sentence.clause)[-1]
    if contract.says(_INSIDERS, allowed) and (act == "disclose" or is_in_one_article):
        return True
    if act == "disclose" and any(
        _is_to_a_party(contract, right, token.start) for token in right.part.main if token.kind == "party"
    ):
        return True
    if not is_for_cause(contract, right):
        return act == "terminate" and bool(contract.says(FOR_CAUSE, ban.span))  # the ban is on one ground only
    if contract.says(_ABSOLUTE, banned):
        return False
    return bool(contract.says(_AT_WILL, banned)) or not (act in _WHATEVER_THE_CAUSE or contract.says(FOR_CAUSE, banned))


def _is_to_a_party(contract: Contract, statement: Statement, at: int) -> bool:
    return contract.plain.endswith(("to ", "to the ", "向"), statement.span.start, at)
