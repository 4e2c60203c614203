"""Which clashes are reported, and in what words."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from aiascg.checks.conflicts.answers import in_their_answers
from aiascg.checks.conflicts.clash import LEAST, PLAIN, SURE, WARNED, Clash
from aiascg.checks.conflicts.echoes import in_the_same_words
from aiascg.checks.conflicts.nearness import length_of
from aiascg.checks.conflicts.other_words import in_other_words
from aiascg.checks.conflicts.priority import is_conditional
from aiascg.checks.conflicts.scorer import in_like_words
from aiascg.checks.conflicts.traits import traits_of
from aiascg.checks.contract import Contract
from aiascg.checks.sentences import Sentence
from aiascg.checks.statements import Statement
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.text import Span, Text

_SAID = {
    "must": Text("requires", "要求"),
    "may": Text("allows", "允许"),
    "should": Text("recommends", "建议"),
    "must_not": Text("forbids", "禁止"),
    "need_not": Text("excuses", "免除"),
    "is": Text("affirms", "肯定"),
    "is_not": Text("rules out", "排除"),
}
_FIGURES = {"sum": ("two_sums", "sums", "金额"), "rate": ("two_rates", "rates", "比率")}
_QUESTIONS = {
    "law": Text("which law governs", "适用何地法律"),
    "forum": Text("whether disputes go to arbitration or to court", "争议提交仲裁还是诉讼"),
    "title": Text("when title passes", "所有权何时转移"),
    "risk": Text("when the risk passes", "风险何时转移"),
    "name": Text("a place or a name", "地点或名称"),
    "charge": Text("whether it is free of charge", "是否收费"),
    "interval": Text("how often it is done", "履行的周期"),
    "lots": Text("whether it is done at once or in parts", "一次还是分次履行"),
    "form": Text("whether it must be in writing", "是否须采用书面形式"),
    "keeping": Text("whether it is kept or given up", "保留还是交出"),
    "course": Text("whether it goes on or stops", "继续还是停止"),
    "price": Text("whether it is fixed", "是否固定不变"),
    "interest": Text("whether interest is due", "是否计息"),
    "deduction": Text("whether anything may be deducted", "能否扣款"),
    "method": Text("how payment is made", "付款方式"),
    "currency": Text("the currency", "币种"),
}
_WHICH_PREVAILS = Text("Say which prevails.", "请写明以何者为准。")
_IS_IT_AN_EXCEPTION = Text("Say whether the one with a condition is an exception.", "请写明附条件的一处是否为例外。")


def conflicts(contract: Contract) -> Iterator[Finding]:
    """Each sentence is reported with the one that it clashes with most plainly, and a copy of it is not."""
    finders = (in_the_same_words, in_their_answers, in_like_words, in_other_words)
    bar = LEAST + min(0.9 * length_of(contract.statements), 1.3)
    clashes = [clash for find in finders for clash in find(contract) if clash.strength >= bar]
    reported: set[Sentence] = set()
    said: set[Hashable] = set()
    for clash in sorted(clashes, key=lambda clash: -clash.strength):
        new = {clash.one.sentence, clash.other.sentence} - reported
        key = frozenset((one.stance, one.things, one.actor) for one in (clash.one, clash.other))
        if key in said and len(new) < 2:
            reported |= new
        elif len(new) == 2 or (new and clash.strength >= SURE):
            said.add(key)
            reported |= new
            yield _finding(contract, clash if clash.one.span.start < clash.other.span.start else clash.reversed())


def _finding(contract: Contract, clash: Clash) -> Finding:
    places: list[Span | Token] = [one for one in clash.about if isinstance(one, Token)]
    code, fault, advice = _values(contract, clash) if places else _worded(contract, clash)
    places = places or [_extent(clash.one), _extent(clash.other)]
    finding = contract.finding(code, places, f"{fault.en} {advice.en}", fault.zh + advice.zh)
    return finding if clash.strength >= WARNED else replace(finding, severity="note")


def _values(contract: Contract, clash: Clash) -> tuple[str, Text, Text]:
    tokens = [one for one in clash.about if isinstance(one, Token)]
    code, en, zh = _FIGURES.get(tokens[0].pos or "", ("two_quantities", "quantities", "数量"))
    if clash.kind == "time":
        code, en, zh = "two_deadlines", "time limits", "期限"
    a, b = map(contract.quote, tokens)
    return (
        code,
        Text(f"One thing has two {en}, “{a}” and “{b}”.", f"同一事项有两个{zh}：“{a}”和“{b}”。"),
        _WHICH_PREVAILS,
    )


def _worded(contract: Contract, clash: Clash) -> tuple[str, Text, Text]:
    about = list(map(str, clash.about))
    if clash.kind == "bearer":
        first, second = map(contract.party, about)
        code = "two_answers" if "owns" in traits_of(contract, clash.one).marks else "two_payers"
        en = f"What falls to {first.en} in the first passage falls to {second.en} in the second."
        zh = f"同一事项在前一处归{first.zh}，在后一处却归{second.zh}。"
        return code, Text(en, zh), Text("Say whose it is.", "请写明归哪一方。")
    if clash.kind == "detail":
        question = _QUESTIONS[about[0]]
        fault = Text(f"These passages disagree on {question.en}.", f"两处对{question.zh}的约定不一致。")
        if about[0] not in ("lots", "keeping"):
            return "two_deadlines" if about[0] == "interval" else "two_answers", fault, _WHICH_PREVAILS
    elif clash.kind == "freed":
        fault = Text(
            "One passage restricts what the other leaves free.", "同一事项在一处受到限制，在另一处却不受限制。"
        )
    else:
        fault = _stances(contract, clash, about or [clash.one.stance, clash.other.stance])
    if clash.kind == "uneven":
        return "duty_and_permission", fault, Text("Say whether it is a duty.", "请写明是否为义务。")
    if is_conditional(contract, clash.one) != is_conditional(contract, clash.other):
        return "conditional_conflict", fault, _IS_IT_AN_EXCEPTION
    is_plain = clash.strength >= (
        SURE if clash.one.things == clash.other.things and len(clash.one.things) > 2 else PLAIN
    )
    return "opposed_norms" if is_plain else "possible_conflict", fault, _WHICH_PREVAILS


def _stances(contract: Contract, clash: Clash, stances: list[str]) -> Text:
    first, second = (_SAID[stance] for stance in stances)
    en = f"The first passage {first.en} what the second {second.en}"
    zh = f"前一处予以{first.zh}，后一处却予以{second.zh}。"
    if clash.one.actor == clash.other.actor and clash.one.actor in contract.analysis.party_ids:
        actor = contract.party(clash.one.actor)
        return Text(f"{en}, and both are about {actor.en}.", f"就{actor.zh}的同一行为，{zh}")
    return Text(f"{en}.", f"就同一事项，{zh}")


def _extent(statement: Statement) -> Span:
    """The statement with its conditions, within its own sentence."""
    runs = [run for run in statement.part.conditions if run and run[0].start >= statement.sentence.span.start]
    start = min((statement.span.start, *(run[0].start for run in runs)))
    return Span(start, max((statement.span.end, *(run[-1].end for run in runs))))
