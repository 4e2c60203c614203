"""A ban and a right of one party that are worded apart, but meet on a matter that little else in the contract touches.

A ban often lists many acts, and the right uses a verb of its own, so the two can be far apart as wholes.
"""

from aiascg.checks.conflicts.clash import VAGUE
from aiascg.checks.conflicts.priority import is_conditional, is_for_cause
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import words
from aiascg.checks.statements import Statement

_NO_MATTER = VAGUE | words(
    "any same elect need at-its-own-expense at-any-time independent without-permission unilaterally immediately direct "
    "indirect include act purpose circumstance relate-to related term period prior 随意 activity necessary require "
    "request obtain nature content all part whole"
)
_ANSWERS_FOR = words("liability bear compensate")
_PAYS_FOR = words("bear compensate pay return good")
_LOSSES = words("indirect-loss lost-profits")
_EVERYDAY = words("pay deliver")
_CONTRARY = (("must_not", "may"), ("need_not", "must"))
# Of the bar: how much of the ban, and of the other statement, the shared matter must be. A shared act lowers the first.
_OF_THE_BAN, _OF_THE_REST = 0.8, 0.5
_RARE = 0.8  # of the weight of an idea that no third statement has
# Past these bars, a contract is so long that one matter has several rules, and only the verb tells them apart.
_BAR_FOR_ANY_VERB = {"must_not": 0.52, "need_not": 0.39}
_STRENGTH = 0.15  # below that of every other clash


def on_the_same_matter(contract: Contract, ban: Statement, rest: Statement) -> float:
    """The strength of the clash, or 0."""
    if ban.actor is None or ban.actor != rest.actor or ban.part.main[0].form == "nothing":
        return 0
    if rest.stance == "must" and ban.things & _ANSWERS_FOR and ban.things & rest.things & _LOSSES:
        return _STRENGTH if rest.verbs & _PAYS_FOR else 0  # a kind of loss that is both excluded and owed
    if (ban.stance, rest.stance) not in _CONTRARY:
        return 0
    if rest.stance == "may" and not _ANSWERS_FOR.isdisjoint(ban.things):
        return 0
    if is_conditional(contract, ban) and ban.conditions.isdisjoint(rest.conditions) and rest.stance == "may":
        return 0
    likeness = contract.likeness
    acts = ban.verbs & (rest.things if contract.is_chinese and rest.stance == "may" else rest.verbs)
    if ban.stance == "need_not" and acts and acts <= _EVERYDAY:  # what is not owed is mostly an extra
        return 0
    if not acts and likeness.bar > _BAR_FOR_ANY_VERB[ban.stance]:
        return 0
    mine, theirs = ban.things - _NO_MATTER, rest.things - _NO_MATTER
    shared = (mine & (theirs | rest.conditions)) | (theirs & ban.conditions)
    weight = likeness.weight(shared)
    if weight < _RARE * likeness.rarest or shared <= acts:
        return 0
    of_the_ban, of_the_rest = weight / likeness.weight(mine | shared), weight / likeness.weight(theirs | shared)
    needed = _OF_THE_REST if acts - _NO_MATTER else _OF_THE_BAN
    is_met = of_the_ban >= needed * likeness.bar and of_the_rest >= _OF_THE_REST * likeness.bar
    return _STRENGTH * of_the_ban if is_met and not is_for_cause(contract, rest) else 0
