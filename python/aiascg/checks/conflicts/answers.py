"""Questions that a contract can answer only once: its law, its forum, and when title and risk pass."""

import re
from collections.abc import Callable, Iterator

from aiascg.checks.conflicts.priority import is_conditional, is_settled
from aiascg.checks.contract import Contract
from aiascg.checks.likeness import pairs_sharing
from aiascg.checks.sentences import Sentence
from aiascg.model.findings import Finding
from aiascg.model.patterns import pattern
from aiascg.model.text import Text

Answer = frozenset[str]

_PLACE = (
    r"(?:the )?(?:(?i:state|commonwealth|province|republic) (?i:of) )?(?P<place>[A-Z][A-Za-z]+(?: [A-Z][A-Za-z]+)?)"
)
_LAW_OF = pattern(
    rf"\b(?i:laws? of) {_PLACE}|\bby (?P<adjective>[A-Z][a-z]+(?: [A-Z][a-z]+)?) law\b"
    rf"|适用(?P<zh>[^,;。，的]{{2,12}}?)的?法律"
)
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
_OWNS = pattern(
    r"(?:intellectual property|copyright).{0,90}\b(?:belongs? to|vests? in|owned by|property of) (?:the )?"
    r"|(?:知识产权|著作权|专利申请权).{0,12}(?:归属?于?|属于)"
)
_MADE_HERE = pattern(r"deliverables|work product|developed|created|成果|开发|产生|形成")
_BROUGHT = pattern(r"pre-?existing|background|prior to|independently|原有|已有|之前")


def _law(contract: Contract, sentence: Sentence) -> Answer:
    if not contract.says(_GOVERNS, sentence.span) or contract.says(_NOT_A_CHOICE, sentence.span):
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


def _owner(contract: Contract, sentence: Sentence) -> Answer:
    owns = contract.says(_OWNS, sentence.span)
    if not owns or not contract.says(_MADE_HERE, sentence.span) or contract.says(_BROUGHT, sentence.span):
        return frozenset()
    return frozenset(
        token.concept or "" for token in sentence.tokens if token.kind == "party" and token.start == owns.end()
    )


_QUESTIONS = (
    (Text("which law governs", "适用何地法律"), _law),
    (Text("whether disputes go to arbitration or to court", "争议提交仲裁还是诉讼"), _forum),
    (Text("when title passes", "所有权何时转移"), _passing(_TITLE)),
    (Text("when the risk passes", "风险何时转移"), _passing(_RISK)),
    (Text("who owns the rights in the work", "成果的知识产权归谁所有"), _owner),
)


def two_answers(contract: Contract) -> Iterator[Finding]:
    for question, answer_in in _QUESTIONS:
        answers = [(sentence, found) for sentence in contract.sentences if (found := answer_in(contract, sentence))]
        for (one, mine), (other, theirs) in pairs_sharing(answers, lambda _: [None]):
            first, second = contract.statements_in(one), contract.statements_in(other)
            if not (mine.isdisjoint(theirs) and first and second):
                continue
            # "When it is loaded" is the answer itself, so such conditions do not tell two cases apart.
            is_about_time = answer_in not in (_law, _forum, _owner)
            if answer_in is _owner and is_conditional(contract, first[0]) != is_conditional(contract, second[0]):
                continue
            if not is_settled(contract, first[-1], second[-1], whatever_the_case=is_about_time or answer_in is _forum):
                en = f"These passages disagree on {question.en}. Say which prevails."
                yield contract.finding(
                    "two_answers", [one.span, other.span], en, f"两处对{question.zh}的约定不一致。请写明以何者为准。"
                )
                break
