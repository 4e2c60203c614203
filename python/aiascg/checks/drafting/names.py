"""Parties and terms that are never defined."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches

from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import words
from aiascg.checks.roles import CHINESE_ROLE, ENGLISH_ROLE
from aiascg.codic import fold
from aiascg.model.findings import Finding
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

# These are often outsiders, whom a contract may mention without naming them.
_OFTEN_OUTSIDERS = pattern(
    r"Carrier|Shipper|Bank|Manager|Manufacturer|Holder|Recipient|Agent|Sponsor|承运|保证|担保|代理|供应商|服务商|经销商"
)
_IN_A_NAME = pattern(
    r"(?:[A-Z][\w&.-]*|\b(?:a|an|any|each|such|its|their|another|other|no|every|that|or|of)|'s|’s|[\"“(/-]) ?$"
)
_NAME_GOES_ON = pattern(r"(?:['’]s)?[ -]?(?:[A-Z]|[\"”/]|,? (?:Inc|Ltd|LLC)|of [A-Z])")
_ACTS = pattern(
    r",? (?:\w+ly |also |hereby |further )?(?:shall|will|must|may|agrees|is (?:to|entitled|responsible|liable)|has"
    r"|warrants|undertakes|represents|grants|acknowledges|fails|pays|bears|[a-z]+s (?:all|any|the))\b"
)
_RECEIVES = pattern(
    r"\b(?:to|by|from|notify|pay|reimburse|indemnify|inform|give|provide|advise|send|invoice"
    r"|(?:property|expense|cost|risk|consent|approval|responsibility) of) (?:the )?$"
)
_CHINESE_ACTS = pattern(r"[以应须可有不负承在于自按向未将需必对每逾收同交提支保确]")
_CHINESE_RECEIVES = pattern(r"(?:[向由给经]|通知|告知|交付|赔偿|退还|返还|支付|提交)$")
_CHINESE_QUALIFIED = pattern(r"(?:[的其他它一三各何游级该原新]|[甲乙]方|指定)$")
_MOST_STRAY_USES = 3
_PARTIES_DO = words(
    "pay deliver ship notify keep bear repair replace return compensate install inspect insure obtain "
    "invoice accept terminate assign disclose buy sell use pack mark sign answer perform prepare"
)
_A_CHINESE_SUBJECT = pattern(r"(?<=[ ,。;])[^\W\da-z]{2}[人方](?=应|须|不得|有权)")
_ANYONE = pattern(
    r"[一双各对三该两何约]方|第三|当事|责任|负责|代表|联系|收[货款件]|接收|披露|影响|[胜败]诉|受[益害损]|申请|经办|[本他]人"
)
_A_DOER = pattern(r"\w+(?:er|or|ee|ant|ist)|principal|host")
_NO_PARTY = words("order arbitrator mediator committee auditor court letter server computer number offer transfer")

_A_NAME = pattern(r"\b[Tt]he (?P<term>[A-Z][a-z]+(?: [A-Z][a-z]+){1,3})\b(?![ -][A-Z]| of [A-Z]| \()")
_DEFINED_ELSEWHERE = pattern(r"capitali[sz]ed (?:terms|words)|not (?:otherwise )?defined|cover page|order form")
_ENDS_A_TERM = pattern(r"(?:Date|Period|Term|Price|Fee|Fees|Amount|Rate|Sum|Deposit|Charge|Charges|Payment)$")


def undefined_parties(contract: Contract) -> Iterator[Finding]:
    """A role that is used often is more likely to have been defined in words that the reader missed."""
    parties = contract.analysis.title_zone.parties
    used = [party for party in parties if party.name or contract.text.count(party.aliases[0]) > 1]
    parties = tuple(used) if len(used) > 1 else parties  # with no opening, the reader takes whoever acts for a party
    if len(parties) < 2:
        return
    known = [alias for party in parties for alias in (*party.aliases, party.name or "")]
    known += [definition.term for definition in contract.analysis.definitions]
    uses: dict[str, list[Span]] = defaultdict(list)
    for match in (CHINESE_ROLE if contract.is_chinese else ENGLISH_ROLE).finditer(contract.text):
        uses[match[0]].append(Span(*match.span()))
    edge = "" if contract.is_chinese else r"\b"
    for stranger in _strangers(contract):
        uses[stranger] = [
            Span(*match.span()) for match in re.finditer(edge + re.escape(stranger) + edge, contract.text)
        ]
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
                f"“{role}” is never defined. The parties are {', '.join(name.en for name in names[:-1])} and "
                f"{names[-1].en}.",
                f"“{role}”未经定义。本合同的当事人是{'、'.join(name.zh for name in names)}。",
            )


def _strangers(contract: Contract) -> set[str]:
    """Words that are bound to do something, and look like a name or a role."""
    if contract.is_chinese:
        bound = {match[0] for match in _A_CHINESE_SUBJECT.finditer(contract.plain)}
        whole = {
            token.form for sentence in contract.sentences for token in sentence.tokens if token.pos != "conjunction"
        }
        return {word for word in bound if not _ANYONE.search(word) and (word in whole or word[:2] in whole)}
    found = set()
    for statement in contract.statements:
        main, modal = statement.part.main, statement.part.modal
        at = main.index(modal) if modal in main else 0
        if at and main[at - 1].kind in ("word", "concept") and not statement.verbs.isdisjoint(_PARTIES_DO):
            word, is_passive = main[at - 1], any(token.concept == "be.f" for token in main[at : at + 4])
            has_article = at > 1 and main[at - 2].form == "the"
            is_a_name = word.kind == "word" and not has_article and not word.form.endswith(("s", "ion", "ing", "ment"))
            is_a_role = has_article and _A_DOER.fullmatch(word.form) and word.form not in _NO_PARTY
            if word.text.isalpha() and word.text.istitle() and not is_passive and (is_a_name or is_a_role):
                found.add(word.text)
    return found if len(found) <= _MOST_STRAY_USES else set()


def _is_known(contract: Contract, role: str, known: list[str], spans: list[Span]) -> bool:
    stem = role[:-1] if contract.is_chinese and len(role) > 2 else role  # 出租方 is 出租人
    if any(name.lower().removeprefix("the ") in (role.lower(), f"{role.lower()}s") for name in known):
        return True
    if any(
        stem in (name if contract.is_chinese else [word.removesuffix("s") for word in name.split()] + name.split())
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
        is_bound = re.match(r" (?:shall|must|will|may|agrees)\b|应|须|不得|有权", after)
        return bool(is_bound) and not _ends_a_phrase(contract, span)
    if contract.is_chinese:
        if contract.text[span.start] in "甲乙丙丁戊":  # these can only be parties
            return True
        acts = _CHINESE_ACTS.match(after) and not _ends_a_phrase(contract, span)
        return bool(acts or _CHINESE_RECEIVES.search(before))
    return bool(_ACTS.match(after) or _RECEIVES.search(before) or after.startswith("'s"))


def _ends_a_phrase(contract: Contract, span: Span) -> bool:
    """In 乙方更换原材料供应商须……, the role is an object, and the whole phrase is the subject."""
    before = [token for token in contract.sentence_at(span).tokens if token.end == span.start]
    return (
        contract.is_chinese
        and bool(before)
        and before[0].pos in ("noun", "verb", "adjective", None)
        and before[0].kind != "punctuation"
    )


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
        explained = (
            rf"[\"“'(]\s*(?:the )?{root}|{root}s?[\"”]|(?:^|\d\.? ){root}s?(?:\.|$)"
            rf"|{root}s?,? (?:as )?(?:defined|set forth|set out|specified|listed) in"
            rf"|{root}s?(?:\s*:| (?:means|is|are|shall (?:be|mean)|will be|of)\b)"
        )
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
