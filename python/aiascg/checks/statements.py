"""What each sentence lays down: who must, may or must not do what, and under which conditions.

A reader's norms are made to be executed, so they leave out what has no bearer or no deadline. A conflict can lie in
any sentence, which is why the checks take their own, coarser view of the HML.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import Literal

from aiascg.checks.ideas import Ideas
from aiascg.checks.lexicon import matches, words
from aiascg.checks.parts import Part, chinese_parts, english_parts
from aiascg.checks.roles import ENGLISH_ROLE
from aiascg.checks.sentences import Sentence, span_of
from aiascg.model.analysis import EACH
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern
from aiascg.model.text import Lang, Span

Stance = Literal["must", "may", "must_not", "need_not", "is", "is_not", "should"]

STANCES: dict[str | None, Stance] = {
    "shall.m": "must",
    "will.m": "must",
    "shall-not.m": "must_not",
    "has-no-right-to.m": "must_not",
    "may.m": "may",
    "may-elect-to.m": "may",
    "need-not.m": "need_not",
}
_DENIED: dict[Stance, Stance] = {"must": "must_not", "may": "must_not", "is": "is_not"}
_FORBIDS = pattern(
    r"\b(?:(?:is|are) (?:strictly |expressly )?(?:prohibited|forbidden|barred|not (?:allowed|permitted|authori[sz]ed"
    r"|to))"
    r"|(?:waives|gives up) (?:any|all|its|the) rights?|refrain from"
    r"|(?:under|in|at|on) no (?:circumstances?|event|case|time|account) (?:is|are))\b"
    r"|不允许|不予|概不|一律不|放弃.{0,12}权|(?:保证|承诺|同意)[决绝]?不(?!存在|低于|少于)"
)
_ALLOWS = pattern(
    r"\b(?:is|are|be|remains?) (?:free|at liberty|welcome|allowed|permitted|authori[sz]ed)\b|(?<!不)允许|自行决定|自由"
)
_EXEMPTS = pattern(
    r"\b(?:may|can) (?:choose not|elect not|refuse|decline) to"
    r"|\b(?:not|never) (?:be )?(?:obliged|obligated|required|bound)"
    r"|\bno (?:duty|obligation)\b|(?:可以?|有权)(?:拒绝|不)|(?:不负|没)有?.{0,12}义务|免[交付收]"
)
_DENIES_FIRST = pattern(
    r"\b(?:neither|nor|nothing|none|no part)\b[^;]*$"
    r"|(?<!is )(?<!or )(?<!with )\bno (?!later|less|more|fewer|earlier|event later|cost|charge|extra)(?:[^,;]*"
    r"|[^,;]*, [^;]*\bor [^,;]*)$"
)
_DENIES_NEXT = pattern(r",? ?(?:not(?! (?:later|less|more|only))|never|in no|under no|at no|have no|neither)\b|不")
_DENIES_OBJECT = pattern(r" \w+ (?:in |to )?no (?!later|less|more|fewer|earlier|event|cost|charge|extra|additional)")
NEEDS_CONSENT = pattern(
    r"\b(?:obtain|seek|get|secure|have)\b[^,;]{0,40}\b(?:consent|approval|permission)\b"
    r"[^,;]{0,30}\b(?:before|prior to)\b"
    r"|\b(?:requires?|needs?) [^,;]{0,30}\b(?:consent|approval|permission)\b"
    r"|[须需应][^,;。]{0,4}(?:经|征得|取得|获得)[^,;。]{0,8}(?:同意|批准|许可)后?$"
)
_PASSIVE = pattern(r"\b(?:is|are) to be \w+ by\b")
_IS_TO = pattern(r"\b(?:is|are) to \w")
_NEGATION = pattern(
    r"^(?:(?!\b(?:that|which|who)\b).){0,120}?\b(?:is|are|does|do|has|have) (?:not|no|never)\b|^no [a-z]"
    r"|\b(?:bears?|carries|accrues?) no\b|不(?:承担|负|再|退|计|收|转|适用|享|视为|作|进行|支付|另)"
)
_ANY_PARTY = pattern(
    r"\b(?:(?:each|either|neither|any|a|no) party|(?:both|the) parties)\b|双方|各方|任何?一方|守约方|违约方"
)
_NOT_THE_ACTOR = words(
    "to of for from with against on upon at between than 的 向 给 对 与 同 经 未经 从 为 至 予 和 就 按 按照 根据 受 在"
)
_INVERTS = (" no event ", " no case ", " no circumstances ", " no time ")  # the party follows the modal
_OPTS = ("refuse", "decline", "choose", "elect")
# A duty seldom clashes with a ban in other words, so only these acts are looked for in one.
ALSO_A_DUTY = words("refund part-shipment change-price charge-interest")
_SOUGHT = {"must": ALSO_A_DUTY | {"terminate"}, "is": frozenset[str](), "need_not": frozenset[str]()}
_HELPING_VERBS = frozenset(
    ("complete", "ensure", "cause", "begin", "continue", "perform", "handle", "arrange", "attempt")
)


@dataclass(slots=True, eq=False)
class Statement:
    """`verbs`, `things` and `conditions` are ideas. `acts` are from `acts.txt`."""

    sentence: Sentence
    part: Part
    span: Span
    stance: Stance
    actor: str | None
    verbs: frozenset[str]
    things: frozenset[str]
    conditions: frozenset[str]
    acts: dict[str, Span] = field(default_factory=dict)

    def shares_actor(self, other: "Statement") -> bool:
        """Whether one party could be bound by both."""
        return self.actor == other.actor or not {self.actor, other.actor}.isdisjoint((None, EACH))


def statements_of(sentences: Sequence[Sentence], plain: str, ideas: Ideas) -> list[Statement]:
    return [statement for sentence in sentences for statement in _statements(sentence, plain, ideas)]


def _statements(sentence: Sentence, plain: str, ideas: Ideas) -> Iterator[Statement]:
    if sentence.lead_in and any(token.form == "的" for token in sentence.tokens[-2:]):  # one of a list of cases
        return
    actor = None
    stance: Stance = "is"
    topic: frozenset[str] = frozenset()
    for part in (chinese_parts if ideas.lang == "zh" else english_parts)(sentence):
        own = [token for token in part.main if token.start >= sentence.span.start]
        if not own:
            continue
        span = span_of(own[0], own[-1])
        actor = _actor(part, plain, actor, ideas.lang)
        # In "no party shall sell or will lease", the denial reaches the second modal too.
        is_still_denied = stance == "must_not" and own[0].form in ("or", "nor") and part.modal in own[1:2]
        stance = "must_not" if is_still_denied else _stance(part, plain, span)
        verbs, things = _verbs(part, ideas), ideas.among(part.main)
        conditions = ideas.among(token for condition in part.conditions for token in condition)
        if ideas.lang == "zh" and stance == "must_not" and things and things <= verbs:  # ……应删除资料，不得留存
            things |= topic
        said = span
        if stance in ("must", "is") and (asks := NEEDS_CONSENT.search(plain, span.start, span.end)):
            # To need consent for an act is to be barred from doing it freely.
            act = [token for token in part.main if not asks.start() <= token.start < asks.end()]
            if not ideas.among(act) and part.conditions and ideas.lang == "zh":  # 如需转租，应征得同意
                act, conditions = list(part.conditions[-1]), frozenset()
                said = Span(sentence.span.start, span.end)
            stance, verbs, things = "must_not", ideas.among(predicates(act)), ideas.among(act)
        acts = matches("acts", ideas.lang, plain, said, _SOUGHT.get(stance))
        topic = things - verbs
        yield Statement(sentence, part, span, stance, actor, verbs, things, conditions, acts)


def _stance(part: Part, plain: str, span: Span) -> Stance:
    said = plain[span.start : span.end]
    if part.modal is None:
        if _FORBIDS.search(said):
            return "must_not"
        if _EXEMPTS.search(said):
            return "need_not"
        if allows := _ALLOWS.search(said):
            return "must_not" if _DENIES_FIRST.search(said, 0, allows.start()) else "may"
        return "is_not" if _NEGATION.search(said) else "must" if _IS_TO.search(said) else "is"
    modal = part.modal
    stance = STANCES.get(modal.concept, "must")
    rest = plain[modal.start : modal.end + 30]
    if _EXEMPTS.match(rest) or _EXEMPTS.match(rest, len(modal.form) + 1) or _EXEMPTS.match(rest, len(modal.form) - 3):
        return "need_not"
    if stance == "must" and _ALLOWS.match(rest, len(modal.form) + 1):
        stance = "may"
    denied = _DENIES_FIRST.search(plain, part.subject_start, modal.start) or _DENIES_NEXT.match(plain, modal.end)
    if denied or _DENIES_OBJECT.match(plain, modal.end) or _FORBIDS.match(rest, len(modal.form) + 1):
        return _DENIED.get(stance, stance)
    return stance


def _actor(part: Part, plain: str, earlier: str | None, lang: Lang) -> str | None:
    """The subject, or the agent of a passive. A part that names none has that of the part before it."""
    subject = [token for token in part.main if part.modal is None or token.start < part.modal.start]
    agents = [after for by, after in _neighbours(part.main) if by.form in ("by", "由") and after.kind == "party"]
    if part.modal and (part.modal.form in ("禁止", "严禁") or plain.endswith(_INVERTS, 0, part.modal.start)):
        subject += [token for token in part.main if token.start >= part.modal.end and token.form != "the"][:1]
    named = _acting(subject if lang == "zh" else [token for token in subject if token.start >= part.subject_start])
    if agents and (lang == "zh" or _PASSIVE.search(plain, part.main[0].start, agents[0].start)):
        return agents[0].concept
    if named:
        is_joint = len({token.concept for token in named}) > 1 and any(t.concept == "and.f" for t in subject)
        return EACH if is_joint else named[0].concept
    if agents:
        return agents[0].concept
    if part.modal and subject and (ENGLISH_ROLE.fullmatch(subject[-1].text) or subject[-1].text.endswith(" Party")):
        return subject[-1].text  # a role that the title zone lacks, such as the Indemnified Party
    if _ANY_PARTY.search(plain, part.main[0].start, part.main[-1].end if part.is_passive else part.subject_end):
        return EACH
    if lang == "zh" or not subject or subject[-1].form in ("it", "and", "but", "or"):
        in_condition = [token.concept for condition in part.conditions for token in _acting(condition)]
        return earlier or next(reversed(in_condition), None)
    return None


def _neighbours(tokens: Sequence[Token]) -> Iterator[tuple[Token, Token]]:
    named = [token for token in tokens if token.form != "the"]
    return pairwise(named)


def _acting(tokens: Sequence[Token]) -> list[Token]:
    named = [token for token in tokens if token.form != "the"]
    return [
        token
        for index, token in enumerate(named)
        if token.kind == "party"
        and not (index and (named[index - 1].form in _NOT_THE_ACTOR or _takes_an_object(named[index - 1])))
        and not (index + 1 < len(named) and named[index + 1].concept == "possessive.f")
    ]


def _takes_an_object(token: Token) -> bool:
    return token.pos == "verb" or (not token.form.isascii() and token.form in ("通知", "返还", "退还", "赔偿", "交付"))


def predicates(tokens: Sequence[Token]) -> Iterator[Token]:
    """The verbs, and the unknown words that may be verbs, but not those that 的 makes attributes."""
    for token, following in zip_longest(tokens, tokens[1:]):
        if (
            token.pos in ("verb", None)
            and token.kind in ("concept", "word")
            and not (following and following.form == "的")
        ):
            yield token


def _only_qualifies(token: Token, before: Token) -> bool:
    """After "be", an adjective is the predicate."""
    is_adverb = token.pos == "adverb" or token.form == "further" or (token.form.endswith("ly") and token.pos != "verb")
    return is_adverb or (token.pos == "adjective" and before.concept in ("a.f", "the.f", "any.f", "all.f"))


def _verbs(part: Part, ideas: Ideas) -> frozenset[str]:
    """In English, the first word of substance after the modal and those joined to it. In Chinese, every verb."""
    tokens = [token for token in part.main if part.modal is None or token.start > part.modal.start]
    if ideas.lang == "zh" or part.modal is None:
        return ideas.among(predicates(tokens)) - _HELPING_VERBS
    verbs: set[str] = set()
    wanted, aside = True, bool(tokens) and tokens[0].pos == "preposition"
    for index, token in enumerate(tokens):
        if token.form == "," and (index == 0 or (aside and not verbs)):
            aside = index == 0
        elif token.form in ("and", "or", ",", "and/or", "nor"):
            wanted = not verbs or (index + 1 < len(tokens) and tokens[index + 1].pos == "verb")
        elif wanted and not _only_qualifies(token, tokens[index - 1]) and not _is_an_option(tokens, index):
            is_plain_verb = token.pos == "verb" and not token.form.endswith(("ed", "ing"))
            if (found := set(ideas.of(token)) - _HELPING_VERBS) and (is_plain_verb or not aside):
                verbs |= found
                wanted = aside = False
    return frozenset(verbs)


def _is_an_option(tokens: Sequence[Token], index: int) -> bool:
    """In "may refuse to deliver", the act is delivery."""
    return tokens[index].form in _OPTS and any(after.form in ("to", "not") for after in tokens[index + 1 : index + 2])
