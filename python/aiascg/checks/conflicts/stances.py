"""One act that is both forbidden and allowed or required."""

from collections.abc import Hashable, Iterator

from aiascg.checks.conflicts.clash import DENIALS, PLAIN, RESTATED, Clash
from aiascg.checks.conflicts.echoes import in_the_same_words
from aiascg.checks.conflicts.like_words import in_like_words
from aiascg.checks.conflicts.other_words import in_other_words
from aiascg.checks.conflicts.priority import is_conditional
from aiascg.checks.contract import Contract
from aiascg.checks.sentences import Sentence
from aiascg.checks.statements import Stance, Statement
from aiascg.model.findings import Finding
from aiascg.model.text import Span, Text

_SAID: dict[Stance, Text] = {
    "must": Text("requires", "要求"),
    "may": Text("allows", "允许"),
    "should": Text("recommends", "建议"),
    "must_not": Text("forbids", "禁止"),
    "need_not": Text("excuses", "免除"),
    "is": Text("affirms", "肯定"),
    "is_not": Text("rules out", "排除"),
}


def opposed_stances(contract: Contract) -> Iterator[Finding]:
    """Each sentence is reported with the one that it clashes with most plainly, and a copy of it is not."""
    clashes = [*in_the_same_words(contract), *in_like_words(contract), *in_other_words(contract)]
    reported: set[Sentence] = set()
    said: set[Hashable] = set()
    for clash in sorted(clashes, key=lambda clash: -clash.strength):
        new = {clash.one.sentence, clash.other.sentence} - reported
        key = frozenset((s.stance, s.things) for s in (clash.one, clash.other))
        if key in said and len(new) < 2:
            reported |= new
        elif len(new) == 2 or (new and clash.strength >= RESTATED):
            said.add(key)
            reported |= new
            yield _finding(contract, clash)


def _finding(contract: Contract, clash: Clash) -> Finding:
    one, other = clash.one, clash.other
    first, second = (_SAID[stance] for stance in clash.stances)
    en = f"The first passage {first.en} what the second {second.en}"
    zh = f"前一处予以{first.zh}，后一处却予以{second.zh}。"
    if one.actor == other.actor and one.actor in contract.analysis.party_ids:
        actor = contract.party(one.actor)
        en, zh = f"{en}, and both are about {actor.en}.", f"就{actor.zh}的同一行为，{zh}"
    else:
        en, zh = f"{en}.", f"就同一事项，{zh}"
    if DENIALS.isdisjoint(clash.stances):
        code, advice = "duty_and_permission", Text("Say whether it is a duty.", "请写明是否为义务。")
    elif is_conditional(contract, one) != is_conditional(contract, other):
        code = "conditional_conflict"
        advice = Text("Say whether the one with a condition is an exception.", "请写明附条件的一处是否为例外。")
    else:
        code = "opposed_norms" if clash.strength >= PLAIN else "possible_conflict"
        advice = Text("Say which prevails.", "请写明以何者为准。")
    return contract.finding(code, [_extent(one), _extent(other)], f"{en} {advice.en}", zh + advice.zh)


def _extent(statement: Statement) -> Span:
    """The statement with its conditions, within its own sentence."""
    runs = [run for run in statement.part.conditions if run and run[0].start >= statement.sentence.span.start]
    start = min((statement.span.start, *(run[0].start for run in runs)))
    return Span(start, max((statement.span.end, *(run[-1].end for run in runs))))
