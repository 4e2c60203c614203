"""What each sentence lays down: who must, may or must not do what, and under which conditions.

A reader's norms are made to be executed, so they leave out what has no bearer or no deadline. A conflict can lie in
any sentence, which is why the checks take their own, coarser view of the HML.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile, zip_longest

from aiascg.checks.actors import actor_of
from aiascg.checks.ideas import Ideas
from aiascg.checks.lexicon import matches, words
from aiascg.checks.parts import Part, chinese_parts, english_parts
from aiascg.checks.sentences import Sentence, span_of
from aiascg.checks.stances import Stance, stance_of
from aiascg.model.analysis import EACH
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern
from aiascg.model.text import Lang, Span

NEEDS_CONSENT = pattern(
    r"\b(?:obtain|seek|get|secure|have)\b[^,;]{0,40}\b(?:consent|approval|permission)\b"
    r"[^,;]{0,30}\b(?:before|prior to)\b"
    r"|\b(?:requires?|needs?) [^,;]{0,30}\b(?:consent|approval|permission)\b"
    r"|[须需应][^,;。]{0,4}(?:经|征得|取得|获得)[^,;。]{0,8}(?:同意|批准|许可)后?$"
)
_HEADED = pattern(r"(?P<party>[甲乙丙]方|\w\w[方人](?=的))的?(?:(?P<rights>权利)(?![和与及、]?义务)|权利|义务|责任)")
_NO_TOPIC = words("standard cost amount additional general liability")
_COUNTED_FROM = words("after.f before.f as-from.f")
_ENDS_AN_ANCHOR = words(", ; . and to in which 在 于 自 从 :")
_OPTS = ("refuse", "decline", "choose", "elect")
# A duty seldom clashes with a ban in other words, so only these acts are looked for in one.
ALSO_A_DUTY = words("refund part-shipment change-price charge-interest")
# The report on fairness asks who has these rights.
ONE_SIDED = words("terminate suspend set-off change-price")
_HELPING_VERBS = frozenset(
    ("complete", "ensure", "cause", "begin", "continue", "perform", "handle", "arrange", "attempt")
)


@dataclass(slots=True, eq=False)
class Statement:
    """`verbs`, `things` and `conditions` are ideas, as is the `anchor` that a period runs from.

    `acts` are the rows of `acts.txt` that the words of `said` fit, and `implied_bans` those of `bans.txt`.
    """

    sentence: Sentence
    part: Part
    span: Span
    stance: Stance
    actor: str | None
    verbs: frozenset[str]
    things: frozenset[str]
    conditions: frozenset[str]
    anchor: frozenset[str]
    said: Span
    acts: dict[str, Span] = field(default_factory=dict)
    implied_bans: dict[str, Span] = field(default_factory=dict)

    def shares_actor(self, other: "Statement") -> bool:
        """Whether one party could be bound by both."""
        return self.actor == other.actor or not {self.actor, other.actor}.isdisjoint((None, EACH))


def statements_of(sentences: Sequence[Sentence], plain: str, ideas: Ideas) -> list[Statement]:
    """An act can clash only where something forbids it, so the rest are searched for those acts alone."""
    statements = [statement for sentence in sentences for statement in _statements(sentence, plain, ideas)]
    for ban in statements:
        if ban.stance in ("must_not", "is_not"):
            ban.acts = matches("acts", ideas.lang, plain, ban.said)
        if ban.stance in ("must", "is", "is_not"):
            ban.implied_bans = matches("bans", ideas.lang, plain, Span(ban.span.start, _end_of(ban)))
    banned = ONE_SIDED.union(*(one.acts.keys() | one.implied_bans.keys() for one in statements))
    for statement in statements:
        if statement.stance in ("may", "must"):
            sought = banned if statement.stance == "may" else banned & ALSO_A_DUTY
            statement.acts = matches("acts", ideas.lang, plain, statement.said, sought)
    return statements


def _end_of(statement: Statement) -> int:
    return max((statement.span.end, *(run[-1].end for run in statement.part.conditions if run)))


def _statements(sentence: Sentence, plain: str, ideas: Ideas) -> Iterator[Statement]:
    if sentence.lead_in and any(token.form == "的" for token in sentence.tokens[-2:]):  # one of a list of cases
        return
    if all(token.kind in ("value", "punctuation") for token in sentence.tokens):
        return
    headed = _heading(sentence, plain) if ideas.lang == "zh" else None
    actor = headed["party"] if headed else None
    stance: Stance = "is"
    topic: frozenset[str] = frozenset()
    for part in (chinese_parts if ideas.lang == "zh" else english_parts)(sentence):
        own = [token for token in part.main if token.start >= sentence.span.start]
        if not own:
            continue
        span = span_of(own[0], own[-1])
        actor = actor_of(part, plain, actor, ideas.lang)
        # In "no party shall sell or will lease", the denial reaches the second modal too.
        is_still_denied = stance == "must_not" and own[0].form in ("or", "nor") and part.modal in own[1:2]
        stance = "must_not" if is_still_denied else stance_of(part, plain, span)
        if stance == "is" and headed and headed["rights"] and part.modal is None:
            stance = "may"
        verbs, things = _verbs(part, ideas), ideas.among(part.main)
        conditions = ideas.among(token for condition in part.conditions for token in condition)
        if ideas.lang == "zh" and things and things - verbs <= _NO_TOPIC:  # ……应删除资料，不得留存
            things |= topic
        said = span
        if stance in ("must", "is") and (asks := NEEDS_CONSENT.search(plain, span.start, span.end)):
            # To need consent for an act is to be barred from doing it freely.
            act = [token for token in part.main if not asks.start() <= token.start < asks.end()]
            if not ideas.among(act) and part.conditions and ideas.lang == "zh":  # 如需转租，应征得同意
                act, conditions = list(part.conditions[-1]), frozenset()
                said = Span(sentence.span.start, span.end)
            stance, verbs, things = "must_not", ideas.among(predicates(act)), ideas.among(act)
        runs_from = _anchor(part, ideas.lang)
        anchor = ideas.among(runs_from)
        if anchor:
            anchor -= ideas.among(token for token in part.main if token not in runs_from)
            verbs -= anchor
        topic = things - verbs - anchor
        yield Statement(sentence, part, span, stance, actor, verbs, things, conditions, anchor, said)


def _heading(sentence: Sentence, plain: str) -> re.Match[str] | None:
    """Such as 乙方的义务, which names the subject of all under it. It can also open the sentence, or its list."""
    openings = (one.span.of(plain)[:10] for one in (sentence, sentence.lead_in) if one)
    return next(filter(None, map(_HEADED.match, openings)), None) or _HEADED.search(sentence.heading)


def _anchor(part: Part, lang: Lang) -> list[Token]:
    """The words for the event that the part's first period is counted from."""
    tokens = part.main
    at = next((index for index, token in enumerate(tokens) if token.pos == "period"), None)
    if at is None:
        return []
    if lang == "en":
        following = tokens[at + 1 :]
        is_counted = bool(following) and following[0].concept in _COUNTED_FROM | {"of.f", "from.f"}
        return list(takewhile(lambda t: t.form not in _ENDS_AN_ANCHOR and t.pos != "modal", following)) * is_counted
    if at and tokens[at - 1].concept in _COUNTED_FROM:
        return list(takewhile(lambda t: t.form not in _ENDS_AN_ANCHOR and t.pos != "modal", reversed(tokens[:at])))
    return [token for run in part.conditions[-1:] if run[-1].concept == "after.f" for token in run]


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
