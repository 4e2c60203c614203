"""Two statements that take opposed stances on one act."""

import re
from dataclasses import dataclass

from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import words
from aiascg.checks.statements import Stance, Statement
from aiascg.model.patterns import pattern

DENIALS = frozenset(("must_not", "is_not", "need_not"))
OPPOSED = frozenset(
    frozenset(pair.split())
    for pair in (
        "must must_not",
        "may must_not",
        "must need_not",
        "is is_not",
        "must is_not",
        "may is_not",
        "is must_not",
    )
)
UNEVEN = frozenset(("must", "may"))
VAGUE = words("use right obligation liability other additional own reasonable written promptly cost")

# A clash is weak below 1, a restatement from `RESTATED`, and in almost the same words from `PLAIN`.
RESTATED, PLAIN = 1.62, 1.85

_LIMIT = pattern(
    r"\b(?:exceed\w*|more than|less than|in excess|above|below|over|under|up to|or (?:more|less))\b"
    r"|超过|以[上下内]|低于|不足|高于"
)
_ONLY = pattern(
    r"\b(?:other than|(?:any|no) other|outside|except|only|solely|unreasonabl\w+|(?<!or )otherwise|otherwise(?=,)"
    r"|additional|minimum)\b"
    r"|(?<!除此)[以之]外|仅|只|无故|不合理"
)
_OTHERS = pattern(r"\bother\b|其[他它余]")


@dataclass(frozen=True, slots=True)
class Clash:
    one: Statement
    other: Statement
    strength: float
    stances: tuple[Stance, Stance]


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
