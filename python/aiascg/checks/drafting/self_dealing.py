"""A party that owes something to itself, or needs its own consent."""

import re
from collections.abc import Iterator, Sequence

from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import words
from aiascg.checks.sentences import Sentence, span_of
from aiascg.checks.statements import Statement
from aiascg.model.analysis import EACH
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

_GIVES = frozenset(
    ("pay", "deliver", "notify", "compensate", "return", "ship", "sell", "grant", "lend", "lease", "assign")
)
_TAKES_A_PERSON = frozenset(("pay", "notify", "compensate", "return", "deliver", "invoice", "defend", "keep", "grant"))
_ADVERBS = words("hereby further also")
_OWN_BEFORE_TO = words("cost costs charge expense available due notice liability access return")
_FOLLOWS_A_PERSON = pattern(
    r"[.,;]|$| (?:the|a|an|all|any|for|of|in|on|within|with|by|at|no|not|harmless|against|from|under|upon|written"
    r"|prior|promptly"
    r"|immediately|interest|liquidated|and (?:its|hold)|before|after|if|as|each|that|such|[\d$€£]|usd|eur)"
)
_BREAKS_THE_LINK = words(
    "which who that as if unless when where whether by cause permit allow enable ( ; 的 要求 有权 由"
)
_CHINESE_HANDS_OVER = pattern(
    r"(?:[付交还退送达移转寄][给予至]|通知|告知|赔偿|补偿|退还|返还|交付|支付|归还|交还|提供给)$"
)
_CHINESE_BELONGS = pattern(
    r"的|[指所认书同确要提名]|[^,。;]{0,6}(?:账户|帐户|工厂|仓库|地点|场地|所在|住所|人员|员工|客户|单位|部门|公司"
    r"|现场|地址)"
)
_FOLLOWS_FROM_ONES_OWN = pattern(r"违约金|赔偿|通知|告知")
_HAS_ANOTHER_DO = pattern(r"要求|督促|协助|确保|保证|促使|配合|有权|对方|另一方|第三")
_TO_ITS_OWN_ACCOUNT = pattern(r"(?:指定)?的?(?:以下)?(?:银行|收款|对公)?[账帐]户")
_FROM_AND_TO = pattern(
    r"\b(?:by|from) (?:the )?(?P<one>\w+) to (?:the )?(?P<other>\w+)(?=[,.;]| (?:is|are|shall|will|under|within)\b)"
)
_WITHOUT_CONSENT = pattern(
    r"未经(?P<zh>[^,。;]{2,6}?)(?:的|事先|书面)*(?:同意|许可|批准)"
    r"|without (?:the )?(?:(?:prior |express |written )*(?:consent|approval) of (?:the )?(?P<of>\w+)"
    r"|(?P<own>\w+)'s (?:prior |express |written )*(?:consent|approval))"
)


def self_dealing(contract: Contract) -> Iterator[Finding]:
    for statement in contract.statements:
        is_owed = statement.stance in ("must", "is")
        has_actor = statement.actor not in (None, EACH)
        if is_owed and (
            pair := (has_actor and _gives_to_itself(contract, statement)) or _to_itself(contract, statement)
        ):
            name = contract.party(pair[0].concept or "")
            en = f"{name.en} owes this to itself. One of the two should be another party."
            yield contract.finding("owes_itself", pair, en, f"{name.zh}须向自己履行。其中一处应为另一方。")
        elif statement.stance == "must_not" and has_actor and (consent := _own_consent(contract, statement)):
            name = contract.party(statement.actor or "")
            en = f"{name.en} needs its own consent. One of the two should be another party."
            yield contract.finding("owes_itself", [consent], en, f"{name.zh}须经自己同意。其中一处应为另一方。")


def _to_itself(contract: Contract, statement: Statement) -> list[Token]:
    """As in "invoices sent by the Buyer to the Buyer"."""
    match = contract.says(_FROM_AND_TO, statement.span)
    places = (match.start("one"), match.start("other")) if match and match["one"] == match["other"] else ()
    pair = [token for token in statement.part.main if token.kind == "party" and token.start in places]
    return pair if len(pair) == 2 else []


def _gives_to_itself(contract: Contract, statement: Statement) -> list[Token]:
    tokens = [token for token in statement.part.main if token.form != "the"]
    if any(
        token.kind == "party" and token.concept != statement.actor and _is_recipient(contract, statement, tokens, i)
        for i, token in enumerate(tokens)
    ):
        return []
    own = [index for index, token in enumerate(tokens) if token.kind == "party" and token.concept == statement.actor]
    for index in own:
        if not _is_recipient(contract, statement, tokens, index):
            continue
        givers = [other for other in own if other != index and _is_giver(contract, statement, tokens, other)]
        if not contract.is_chinese:  # two different names may have been taken for one party's by mistake
            givers = [other for other in givers if tokens[other].form == tokens[index].form and other < index]
        for giver in givers:
            between = tokens[min(giver, index) + 1 : max(giver, index) - 1]
            if _are_linked(contract, statement, between):
                return [tokens[min(giver, index)], tokens[max(giver, index)]]
        if not givers and (subject := _earlier_subject(contract, statement, tokens[index])):
            return [subject, tokens[index]]
        is_headed = (statement.actor or "") in statement.sentence.heading and contract.is_chinese
        if is_headed and sum(token.kind == "party" for token in statement.sentence.tokens) == 1:
            return [tokens[index]]
    return []


def _earlier_subject(contract: Contract, statement: Statement, recipient: Token) -> Token | None:
    """The subject that "it" stands for, or that Chinese names once for a whole sentence.

    After a condition, Chinese can also leave out a new subject, so the act must be one that follows from a party's own.
    """
    sentence, part = statement.sentence, statement.part
    named = [token for token in sentence.tokens if token.kind == "party" and token.start < recipient.start]
    if not named or named[0].concept != recipient.concept:
        return None
    if not contract.is_chinese:
        is_it = part.modal and contract.plain.endswith((" it ", " and "), 0, part.modal.start)
        others = (token for token in named if token.concept != recipient.concept)
        return named[0] if is_it and all(contract.plain.startswith("'", token.end) for token in others) else None
    if len(named) > 1 or contract.plain.startswith(("向", "对", "因", "经", "未经"), sentence.span.start):
        return None
    is_in_a_condition = any(named[0] in run for run in part.conditions)
    is_its_own = not is_in_a_condition or contract.says(_FOLLOWS_FROM_ONES_OWN, sentence.span)
    return named[0] if is_its_own and not contract.says(_HAS_ANOTHER_DO, sentence.span) else None


def _is_giver(contract: Contract, statement: Statement, tokens: Sequence[Token], index: int) -> bool:
    token, modal = tokens[index], statement.part.modal
    before = tokens[index - 1].form if index else ""
    following = tokens[index + 1] if index + 1 < len(tokens) else token
    if following.concept == "possessive.f":
        return False
    if contract.is_chinese:
        return before == "由" or following is modal or following.form in ("向", "在") or index == 0
    is_passive = before == "by" and index > 1 and modal is not None and 0 < tokens[index - 2].start - modal.end < 16
    is_subject = following is modal or (following.form in _ADVERBS and modal in tokens[index + 2 : index + 3])
    return is_passive or is_subject


def _are_linked(contract: Contract, statement: Statement, between: Sequence[Token]) -> bool:
    """Whether nothing between two mentions could give the second another giver."""
    if contract.is_chinese:
        return not any(token.form == "由" or _HAS_ANOTHER_DO.fullmatch(token.form) for token in between)
    after_the_verb = [token for token in between if token.pos != "modal"][2:]
    return len(between) < 28 and not any(
        token.form in _BREAKS_THE_LINK - {"("}
        or (token.kind == "party" and token.concept != statement.actor)
        or (
            token.pos in ("verb", "adjective")
            and (token is between[-1] or not _GIVES.isdisjoint(contract.ideas.of(token)))
            and token.form.endswith(("ed", "ing", "able", "old", "ent", "aid", "en"))
        )
        for token in after_the_verb
    )


def _is_recipient(contract: Contract, statement: Statement, tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    if index == 0:
        return False
    before, after = tokens[index - 1], contract.plain[token.end : token.end + 14]
    if contract.is_chinese:
        if before.form == "赔偿" and re.match(r"[^,;。]{0,10}损失", after):
            return True
        if "pay" in statement.things and before.form[-1] in "至到入" and _TO_ITS_OWN_ACCOUNT.match(after):
            return True
        if before.form == "为" and after.startswith(("提供", "办理", "开具")):
            return True
        if before.form.endswith("向"):
            return not _CHINESE_BELONGS.match(after) or after.startswith(("提", "书面"))
        return bool(
            _CHINESE_HANDS_OVER.search(contract.plain, token.start - 3, token.start)
        ) and not _CHINESE_BELONGS.match(after)
    is_followed_by_a_value = any(following.kind == "value" for following in tokens[index + 1 : index + 2])
    if not (_FOLLOWS_A_PERSON.match(after) or is_followed_by_a_value):
        return False
    if before.form != "to":
        return not _TAKES_A_PERSON.isdisjoint(contract.ideas.of(before)) and not before.form.endswith("ing")
    earlier = tokens[index - 2] if index > 1 else before
    is_its_own = earlier.pos == "adjective" or earlier.form in _OWN_BEFORE_TO
    is_its_own = is_its_own or (statement.verbs == {"pay"} and "pay for " in statement.span.of(contract.plain))
    return not _GIVES.isdisjoint(statement.verbs) and not (is_its_own and "pay" not in contract.ideas.of(earlier))


def _own_consent(contract: Contract, statement: Statement) -> Span | None:
    sentence: Sentence = statement.sentence
    runs = (*statement.part.conditions, statement.part.main)
    match = next(
        (found for run in runs if run and (found := contract.says(_WITHOUT_CONSENT, span_of(run[0], run[-1])))), None
    )
    if match is None or not match.lastgroup:
        return None
    named = [token for token in sentence.tokens if token.kind == "party"]
    giver = next((token for token in named if (token.start, token.end) == match.span(match.lastgroup)), None)
    modal = statement.part.modal
    is_subject = modal and any(token.concept == statement.actor and 0 <= modal.start - token.end < 2 for token in named)
    others = (token for token in named if token.concept != statement.actor and token.start < match.start())
    is_anothers_act = any(contract.plain.endswith(("by ", "by the "), 0, token.start) for token in others)
    is_its_own = giver and giver.concept == statement.actor and is_subject and not is_anothers_act
    return Span(*match.span()) if is_its_own else None
