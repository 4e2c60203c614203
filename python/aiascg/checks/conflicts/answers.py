"""Questions that a contract can answer only once: its law, its forum, and when title and risk pass."""

import re
from collections.abc import Callable, Iterator

from aiascg.checks.conflicts.clash import PLAIN, Clash
from aiascg.checks.conflicts.pairs import pairs_sharing
from aiascg.checks.conflicts.priority import is_settled
from aiascg.checks.contract import Contract
from aiascg.checks.sentences import Sentence
from aiascg.checks.statements import Statement
from aiascg.model.patterns import pattern

Answer = frozenset[str]

_STRENGTH = PLAIN / 2  # the question says more than any other account of the same two passages

_PLACE = (
    r"(?:the )?(?:(?i:state|commonwealth|province|republic) (?i:of) )?(?P<place>[A-Z][A-Za-z]+(?: [A-Z][A-Za-z]+)?)"
)
_LAW_OF = pattern(
    rf"\b(?i:laws? of) {_PLACE}|\bby (?P<adjective>[A-Z][a-z]+(?: [A-Z][a-z]+)?) law\b"
    rf"|适用(?P<zh>[^,;。，的]{{2,12}}?)的?法律"
)
_A_LAW = pattern("law|法")
_GOVERNS = pattern(
    r"\b(?:agreement|contract|lease|note)\b.{0,120}\b(?:govern|constru|interpret|follow|subject to the laws)"
    r"|\bgoverns? this|适用"
)
_NOT_A_CHOICE = pattern(r"organi[sz]ed|incorporated|existing under|arbitra|comply|仲裁")
_SAME_LAW = {
    "中国": "中华人民共和国",
    "prc": "people",
    "china": "people",
    "english": "england",
    "united states": "",
    "us": "",
}
_EVENTS = {
    "payment": r"\bpa(?:id|yment)\b.{0,20}\bin full|full payment|(?:until|upon|on) "
    "payment|付清|全[部额].{0,4}[支付]|结清",
    "shipment": r"\bload(?:ed|ing)|on "
    "board|\bship(?:ped|ment)\b|dispatch|\bcarrier|\bleave|装[船车运]|发[货运]|承运人|出厂|出库",
    "delivery": r"\bdeliver(?:y|ed)|\barriv|\breceipt|\bdischarg|unload|交付|交货|签收|到货|运[抵到]|送达|收[到货]",
    "acceptance": r"\baccept(?:ance|ed)|验收",
    "signing": r"\bsign(?:ing|ature|ed)|date of this|生效|签订",
}
_PASSES = r"(?:pass(?:es)?|vests?|transfers?|transferred|remains? with|shifts?)\b"
_TITLE = pattern(
    rf"\b(?:title|ownership|property in)\b.{{0,70}}\b{_PASSES}|\b(?:retains?|acquires?|takes?) (?:title|ownership)"
    rf"|所有权.{{0,30}}(?:转移|转归|归|属于)|(?:保留|取得).{{0,8}}所有权"
)
_RISK = pattern(
    rf"\brisk\b.{{0,70}}\b{_PASSES}|\bbears? (?:the |all )?risk|风险.{{0,30}}(?:转移|承担|转由)|承担.{{0,10}}风险"
)
_NOT_THE_GOODS = pattern(r"intellectual|patent|copyright|tooling|reject|return|refus|software|知识产权|拒[收绝]|退")
_DISPUTES = pattern(r"\b(?:any|all|every)\b.{0,20}\b(?:disputes?|controvers)|exclusive jurisdiction|争议|纠纷")
_FORUMS = {"arbitration": pattern(r"arbitrat|仲裁"), "court": pattern(r"\bcourts?\b|法院")}
_ABOUT_AN_AWARD = pattern(r"injunct|equitable|enforc|award|judgment|interim|provisional|保全|执行|_|□|第.种")


def _law(contract: Contract, sentence: Sentence) -> Answer:
    if (
        not contract.says(_A_LAW, sentence.span)
        or not contract.says(_GOVERNS, sentence.span)
        or contract.says(_NOT_A_CHOICE, sentence.span)
    ):
        return frozenset()
    places = (match[match.lastgroup or 0].lower() for match in _LAW_OF.finditer(sentence.span.of(contract.text)))
    return frozenset(_SAME_LAW.get(place, place).split(" ")[0] for place in places) - {"", "state", "the"}


def _forum(contract: Contract, sentence: Sentence) -> Answer:
    if not contract.says(_DISPUTES, sentence.span) or contract.says(_ABOUT_AN_AWARD, sentence.span) or sentence.lead_in:
        return frozenset()
    if any(statement.stance == "must_not" for statement in contract.statements_in(sentence)):
        return frozenset()
    return frozenset(forum for forum, pattern in _FORUMS.items() if contract.says(pattern, sentence.span))


def _passing(what: re.Pattern[str]) -> Callable[[Contract, Sentence], Answer]:
    def events(contract: Contract, sentence: Sentence) -> Answer:
        if not contract.says(what, sentence.span) or contract.says(_NOT_THE_GOODS, sentence.span):
            return frozenset()
        words = sentence.span.of(contract.plain)
        return frozenset(event for event, pattern in _EVENTS.items() if re.search(pattern, words))

    return events


_QUESTIONS = {"law": _law, "forum": _forum, "title": _passing(_TITLE), "risk": _passing(_RISK)}


def in_their_answers(contract: Contract) -> Iterator[Clash]:
    for question, answer_in in _QUESTIONS.items():
        answers = [(sentence, found) for sentence in contract.sentences if (found := answer_in(contract, sentence))]
        for (one, mine), (other, theirs) in pairs_sharing(answers, lambda _: [None]):
            first, second = contract.statements_in(one), contract.statements_in(other)
            # "When it is loaded" is the answer itself, so such conditions do not tell two cases apart.
            if (
                mine.isdisjoint(theirs)
                and first
                and second
                and not is_settled(contract, first[-1], second[-1], whatever_the_case=question != "law")
            ):
                yield Clash("detail", max(first, key=_length), max(second, key=_length), (question,), _STRENGTH)
                break


def _length(statement: Statement) -> int:
    return statement.span.end - statement.span.start
