"""Parties and terms that are never defined, and a party that owes itself."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import words
from aiascg.checks.roles import CHINESE_ROLE, ENGLISH_ROLE
from aiascg.checks.sentences import Sentence, span_of
from aiascg.checks.statements import Statement
from aiascg.codic import fold
from aiascg.model.analysis import EACH
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.text import Span

# These are often outsiders, whom a contract may mention without naming them.
_OFTEN_OUTSIDERS = re.compile(
    r"Carrier|Shipper|Bank|Manager|Manufacturer|Holder|Recipient|Agent|Sponsor|承运|保证|担保|代理|供应商|服务商|经销商"
)
_IN_A_NAME = re.compile(
    r"(?:[A-Z][\w&.-]*|\b(?:a|an|any|each|such|its|their|another|other|no|every|that|or|of)|'s|’s|[\"“(/-]) ?$"
)
_NAME_GOES_ON = re.compile(r"[ -]?(?:[A-Z]|[\"”/]|,? (?:Inc|Ltd|LLC)|of [A-Z])")
_ACTS = re.compile(
    r",? (?:\w+ly |also |hereby |further )?(?:shall|will|must|may|agrees|is (?:to|entitled|responsible|liable)|has|warrants|undertakes|represents|grants|acknowledges|fails|pays|bears)\b"
)
_RECEIVES = re.compile(
    r"\b(?:to|by|from|notify|pay|reimburse|indemnify|inform|give|provide|advise|send|invoice) (?:the )?$"
)
_CHINESE_ACTS = re.compile(r"[应须可有不负承在于自按向未将需必对每逾收同]")
_CHINESE_RECEIVES = re.compile(r"(?:[向由给经]|通知|告知|交付|赔偿|退还|返还|支付|提交)$")
_CHINESE_QUALIFIED = re.compile(r"(?:[的其他它一三各何游级该原新]|[甲乙]方|指定)$")
_MOST_STRAY_USES = 3
_PARTIES_DO = words("pay deliver ship notify keep bear repair replace return compensate install inspect insure obtain")

_GIVES = frozenset(
    ("pay", "deliver", "notify", "compensate", "return", "ship", "sell", "grant", "lend", "lease", "assign")
)
_TAKES_A_PERSON = frozenset(("pay", "notify", "compensate", "return", "deliver", "invoice", "defend", "keep", "grant"))
_FOLLOWS_A_PERSON = re.compile(
    r"[.,;]|$| (?:the|a|an|all|any|for|of|in|on|within|with|by|at|no|not|harmless|against|from|under|upon|written|prior|promptly"
    r"|immediately|interest|liquidated|and (?:its|hold)|before|after|if|as|each|that|such|[\d$€£]|usd|eur)"
)
_BREAKS_THE_LINK = frozenset(
    "which who that as if unless when where whether by cause permit allow enable ( ; 的 要求 有权 由".split()
)
_CHINESE_HANDS_OVER = re.compile(
    r"(?:[付交还退送达移转寄][给予至]|通知|告知|赔偿|补偿|退还|返还|交付|支付|归还|交还|提供给)$"
)
_CHINESE_BELONGS = re.compile(
    r"的|[指所认书同确要提名]|[^,。;]{0,6}(?:账户|帐户|工厂|仓库|地点|场地|所在|住所|人员|员工|客户|单位|部门|公司|现场|地址)"
)
_WITHOUT_CONSENT = re.compile(
    r"未经(?P<zh>[^,。;]{2,6}?)(?:的|事先|书面)*(?:同意|许可|批准)"
    r"|without (?:the )?(?:(?:prior |express |written )*(?:consent|approval) of (?:the )?(?P<of>\w+)|(?P<own>\w+)'s (?:prior |express |written )*(?:consent|approval))"
)
_A_NAME = re.compile(r"\b[Tt]he (?P<term>[A-Z][a-z]+(?: [A-Z][a-z]+){1,3})\b(?![ -][A-Z]| of [A-Z]| \()")
_DEFINED_ELSEWHERE = re.compile(r"capitali[sz]ed (?:terms|words)|not (?:otherwise )?defined|cover page|order form")
_ENDS_A_TERM = re.compile(r"(?:Date|Period|Term|Price|Fee|Fees|Amount|Rate|Sum|Deposit|Charge|Charges|Payment)$")


def undefined_parties(contract: Contract) -> Iterator[Finding]:
    """A role that is used often is more likely to have been defined in words that the reader missed."""
    parties = contract.analysis.title_zone.parties
    if len(parties) < 2:
        return
    known = [alias for party in parties for alias in (*party.aliases, party.name or "")]
    known += [definition.term for definition in contract.analysis.definitions]
    uses: dict[str, list[Span]] = defaultdict(list)
    for match in (CHINESE_ROLE if contract.is_chinese else ENGLISH_ROLE).finditer(contract.text):
        uses[match[0]].append(Span(*match.span()))
    for stranger in _strangers(contract):
        uses[stranger] = [Span(*match.span()) for match in re.finditer(rf"\b{re.escape(stranger)}\b", contract.text)]
    names = [contract.party(party.aliases[0]) for party in parties]
    for role, spans in uses.items():
        if _is_known(contract, role, known, spans):
            continue
        alone = [span for span in spans if _stands_alone(contract, span)]
        acting = [span for span in alone if _takes_part(contract, span, bool(_OFTEN_OUTSIDERS.match(role)))]
        if acting and len(alone) <= _MOST_STRAY_USES:
            yield contract.finding(
                "undefined_party",
                acting,
                f"“{role}” is never defined. The parties are {', '.join(name.en for name in names[:-1])} and {names[-1].en}.",
                f"“{role}”未经定义。本合同的当事人是{'、'.join(name.zh for name in names)}。",
            )


def _strangers(contract: Contract) -> set[str]:
    """Capitalised words that are bound to do something, and look like a name or a role."""
    found = set()
    for statement in () if contract.is_chinese else contract.statements:
        main, modal = statement.part.main, statement.part.modal
        at = main.index(modal) if modal in main else 0
        if at and main[at - 1].kind in ("word", "concept") and not statement.verbs.isdisjoint(_PARTIES_DO):
            word, is_passive = main[at - 1], any(token.concept == "be.f" for token in main[at : at + 4])
            has_article = at > 1 and main[at - 2].form == "the"
            is_a_name = word.kind == "word" and not has_article and not word.form.endswith(("s", "ion", "ing", "ment"))
            is_a_role = has_article and word.form.endswith(("er", "or", "ee", "ant")) and word.form != "order"
            if word.text.isalpha() and word.text.istitle() and not is_passive and (is_a_name or is_a_role):
                found.add(word.text)
    return found if len(found) <= _MOST_STRAY_USES else set()


def _is_known(contract: Contract, role: str, known: list[str], spans: list[Span]) -> bool:
    stem = role[:-1] if contract.is_chinese and len(role) > 2 else role  # 出租方 is 出租人
    if any(name.lower().removeprefix("the ") in (role.lower(), f"{role.lower()}s") for name in known):
        return True
    if any(
        stem in (name if contract.is_chinese else name.split())
        for name in known
        if contract.is_chinese or not ENGLISH_ROLE.match(role)
    ):
        return True
    for span in spans:
        before, after = (
            fold(contract.text[max(span.start - 1, 0) : span.start]),
            contract.plain[span.end : span.end + 8],
        )
        is_labelled = re.match(r"[,.]?[\"”):]|\([甲乙丙盖签公]| means", after) and (
            before in '"“(\n' or after[0] in ":("
        )
        if is_labelled or (contract.is_chinese and contract.sentence_at(span).clause.kind != "operative"):
            return True
    return False


def _stands_alone(contract: Contract, span: Span) -> bool:
    sentence = contract.sentence_at(span)
    if not sentence.span.start <= span.start < sentence.span.end:  # in a heading
        return False
    before = contract.text[max(span.start - 20, sentence.span.start) : span.start]
    if contract.is_chinese:
        is_a_word = any(token.start == span.start and token.end <= span.end for token in sentence.tokens)
        ends_a_word = any(token.end == span.end for token in sentence.tokens)
        return is_a_word and ends_a_word and not _CHINESE_QUALIFIED.search(before)
    before = re.sub(r"(?:^|(?<=[,;] ))(?:The|If|Should|When|Upon|Unless) $", "", before)
    return not _IN_A_NAME.search(before) and not _NAME_GOES_ON.match(contract.text, span.end)


def _takes_part(contract: Contract, span: Span, must_be_bound: bool) -> bool:
    before, after = contract.plain[max(span.start - 20, 0) : span.start], contract.plain[span.end : span.end + 30]
    if must_be_bound:
        return bool(re.match(r" (?:shall|must|will|may|agrees)\b|应|须|不得|有权", after))
    if contract.is_chinese:
        return bool(_CHINESE_ACTS.match(after) or _CHINESE_RECEIVES.search(before))
    return bool(_ACTS.match(after) or _RECEIVES.search(before) or after.startswith("'s"))


def undefined_terms(contract: Contract) -> Iterator[Finding]:
    """Only English marks a defined term, by its capitals. A date or a sum that is named so needs a definition."""
    defined = {definition.term for definition in contract.analysis.definitions}
    if contract.is_chinese or not defined or _DEFINED_ELSEWHERE.search(contract.plain):
        return
    uses: dict[str, list[Span]] = defaultdict(list)
    for match in _A_NAME.finditer(contract.text):
        if _ENDS_A_TERM.search(match["term"]):
            uses[match["term"]].append(Span(*match.span("term")))
    for term, spans in uses.items():
        root = re.escape(term.lower().removesuffix("s"))
        explained = rf"[\"“'(]\s*(?:the )?{root}|{root}s?[\"”]|{root}s?(?:\s*:| (?:means|is|are|shall (?:be|mean)|will be|of)\b)|(?:^|\d\.? ){root}s?(?:\.|$)"
        if not any(term in name for name in defined) and not re.search(
            explained, contract.text, re.IGNORECASE | re.MULTILINE
        ):
            meant = next(iter(get_close_matches(term, sorted(defined), n=1, cutoff=0.8)), None)
            yield contract.finding(
                "undefined_term",
                spans[:1],
                f"“{term}” is written as a defined term, but is never defined."
                + (f" Is it “{meant}”?" if meant else ""),
                f"“{term}”按定义术语书写，但未经定义。" + (f"是否应为“{meant}”？" if meant else ""),
            )


def self_dealing(contract: Contract) -> Iterator[Finding]:
    for statement in contract.statements:
        if statement.actor in (None, EACH):
            continue
        name = contract.party(statement.actor or "")
        if statement.stance in ("must", "is") and (pair := _gives_to_itself(contract, statement)):
            en = f"{name.en} owes this to itself. One of the two should be another party."
            yield contract.finding("owes_itself", pair, en, f"{name.zh}须向自己履行。其中一处应为另一方。")
        elif statement.stance == "must_not" and (consent := _own_consent(contract, statement)):
            en = f"{name.en} needs its own consent. One of the two should be another party."
            yield contract.finding("owes_itself", [consent], en, f"{name.zh}须经自己同意。其中一处应为另一方。")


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
            givers = [other for other in givers if tokens[other].form == tokens[index].form]
        for giver in givers:
            between = tokens[min(giver, index) + 1 : max(giver, index) - 1]
            if _are_linked(contract, statement, between):
                return [tokens[min(giver, index)], tokens[max(giver, index)]]
        if contract.is_chinese and not givers and (subject := _earlier_subject(statement)):
            return [subject, tokens[index]]
    return []


def _earlier_subject(statement: Statement) -> Token | None:
    """Chinese names its subject once for a whole sentence, which is sure only if no other party comes in."""
    named = [token for token in statement.sentence.tokens if token.kind == "party"]
    is_sure = statement.part.modal and len(named) == 2 and named[0] is statement.sentence.tokens[0]
    is_its_fault = not statement.part.conditions or not statement.things.isdisjoint(("penalty", "compensate"))
    return named[0] if is_sure and is_its_fault and named[0].start < statement.span.start else None


def _is_giver(contract: Contract, statement: Statement, tokens: Sequence[Token], index: int) -> bool:
    token, modal = tokens[index], statement.part.modal
    before = tokens[index - 1].form if index else ""
    following = tokens[index + 1] if index + 1 < len(tokens) else token
    if following.concept == "possessive.f":
        return False
    if contract.is_chinese:
        return before == "由" or following is modal or following.form == "向" or (index == 0 and modal is None)
    is_passive = before == "by" and index > 1 and modal is not None and 0 < tokens[index - 2].start - modal.end < 16
    return is_passive or (modal is not None and following is modal)


def _are_linked(contract: Contract, statement: Statement, between: Sequence[Token]) -> bool:
    """Whether nothing between two mentions could give the second another giver."""
    if contract.is_chinese:
        return not any(
            token.form in ("要求", "由", "督促", "协助", "确保", "保证", "促使", "配合") for token in between
        )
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
        if before.form == "向":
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
    is_its_own = (
        earlier.pos == "adjective"
        or earlier.form in "cost costs charge expense available due notice liability access return".split()
    )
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
    return Span(*match.span()) if giver and giver.concept == statement.actor and is_subject else None
