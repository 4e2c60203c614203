"""Whether a ban leaves room for what another statement allows, though neither says so."""

import re

from aiascg.checks.conflicts.priority import FOR_CAUSE, is_for_cause
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import words
from aiascg.checks.stances import DENIALS
from aiascg.checks.statements import Statement
from aiascg.model.patterns import pattern

_LIMIT = pattern(
    r"\b(?:exceed\w*|more than|less than|in excess|above|below|over|under|up to|or (?:more|less))\b"
    r"|超过|以[上下内]|低于|不足|高于"
)
_ONLY = pattern(
    r"\b(?:other than|(?<!or )(?<!or for )(?:any|no) other|outside|except|only|solely|unreasonabl\w+"
    r"|(?<!or )otherwise|otherwise(?=,)|additional|minimum|alone)\b"
    r"|(?<!除此)[以之]外|仅|只|无故|不合理"
)
_OTHERS = pattern(r"\bother\b|其[他它余]")
# A permission for one of these is the usual exception to a general ban.
_INSIDERS = pattern(
    r"affiliat|subsidiar|successor|merger|substantially all|employees|advis[eo]rs|need to know|as required|required by"
    r"|by law|court|to the extent|necessary|only|other party|one another|representatives|backup|archiv"
    r"|关联|员工|法律|司法|政府|必要"
)
_AT_WILL = pattern(r"without (?:cause|reason)|convenience|unilateral|consent|擅自|无故|单方|无正当|随意|任意|未经")
_ABSOLUTE = pattern(r"any reason|no (?:circumstances|event|case)|any circumstances|任何(?:理由|情[况形]|原因)|无论")
_WHATEVER_THE_CAUSE = words("terminate sue withhold oral-notice set-off")


def differ_in_scope(contract: Contract, one: Statement, other: Statement) -> bool:
    """Whether a threshold or a limiting word leaves the other statement a field of its own."""
    ban, rest = (one, other) if one.stance in DENIALS else (other, one)

    def only_in_the_ban(pattern: re.Pattern[str]) -> set[str]:
        banned, allowed = (set(pattern.findall(contract.plain, s.span.start, s.span.end)) for s in (ban, rest))
        return banned - allowed

    figures = [{token.text for token in s.part.main if token.kind == "value"} for s in (ban, rest)]
    if (figures[0] and only_in_the_ban(_LIMIT)) or (all(figures) and figures[0].isdisjoint(figures[1])):
        return True
    is_the_rest = bool(figures[0] - figures[1]) and contract.says(_OTHERS, rest.span)
    return bool(is_the_rest or only_in_the_ban(_ONLY))


def is_a_usual_exception(contract: Contract, right: Statement, ban: Statement) -> bool:
    """Nobody takes a right for insiders, or a remedy for a breach, to be at odds with a general ban."""
    acts, allowed, banned = right.acts.keys() & ban.acts.keys(), right.sentence.span, ban.sentence.span
    if right.stance != "may" and not acts:
        return False
    if "liability" in ban.things - right.things and right.stance == "may":  # to be free of liability is no ban
        return "compensate" not in right.things
    is_disclosure = "disclose" in right.acts
    is_in_one_article = contract.above(right.sentence.clause)[-1] is contract.above(ban.sentence.clause)[-1]
    if (is_disclosure or (acts and is_in_one_article)) and contract.says(_INSIDERS, allowed):
        return True
    parties = (token for token in right.part.main if token.kind == "party")
    if is_disclosure and any(contract.plain.endswith(("to ", "to the ", "向"), 0, party.start) for party in parties):
        return True
    if not is_for_cause(contract, right):
        return "terminate" in acts and bool(contract.says(FOR_CAUSE, ban.span))  # the ban is on one ground only
    if contract.says(_ABSOLUTE, banned):
        return False
    is_a_remedy = acts and acts.isdisjoint(_WHATEVER_THE_CAUSE) and not contract.says(FOR_CAUSE, banned)
    return bool(is_a_remedy or contract.says(_AT_WILL, banned))
