"""One act that is both forbidden and allowed or required."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from aiascg.checks.conflicts.echoes import echoes
from aiascg.checks.conflicts.priority import (
    FOR_CAUSE,
    are_items_of_one_list,
    are_one_passage,
    differ_in_marks,
    is_conditional,
    is_for_cause,
    is_settled,
)
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import matches, words
from aiascg.checks.likeness import Likeness, pairs_sharing
from aiascg.checks.statements import Stance, Statement
from aiascg.model.findings import Finding
from aiascg.model.text import Span, Text

_OPPOSED = {
    frozenset(pair)
    for pair in (
        ("must", "must_not"),
        ("may", "must_not"),
        ("must", "need_not"),
        ("is", "is_not"),
        ("must", "is_not"),
        ("may", "is_not"),
        ("is", "must_not"),
    )
}
_UNEVEN = frozenset(("must", "may"))
_SAID: dict[Stance, Text] = {
    "must": Text("requires", "要求"),
    "may": Text("allows", "允许"),
    "must_not": Text("forbids", "禁止"),
    "need_not": Text("excuses", "免除"),
    "is": Text("affirms", "肯定"),
    "is_not": Text("rules out", "排除"),
}
_LIMIT = re.compile(
    r"\b(?:exceed\w*|more than|less than|in excess|above|below|over|under|up to|or (?:more|less))\b|超过|以[上下内]|低于|不足|高于"
)
_ONLY = re.compile(
    r"\b(?:other than|(?:any|no) other|outside|except|only|solely|unreasonabl\w+|otherwise|additional|minimum)\b|以外|之外|仅|只|无故|不合理"
)
_NOT_YET = re.compile(r"\bbefore\b|\bprior to\b|早于")
_OTHERS = re.compile(r"\bother\b|其[他它余]")
# A permission for one of these is the usual exception to a general ban.
_INSIDERS = re.compile(
    r"affiliat|subsidiar|successor|merger|substantially all|employees|advis[eo]rs|need to know|required by|by law|court|to the extent|necessary|only|other party|one another|representatives|backup|archiv"
    r"|关联|员工|法律|司法|政府|必要"
)
_AT_WILL = re.compile(r"without (?:cause|reason)|for convenience|unilateral|擅自|无故|单方|无正当|随意|任意")
_UNFETTERED = re.compile(
    r"\bat any time|\bany of\b|free to|at liberty|freely|discretion|\bwithout\b|sees fit|wher?n?ever|anywhere|its choice"
)
_ABSOLUTE = re.compile(
    r"any reason|no (?:circumstances|event|case)|any circumstances|whatever|任何(?:理由|情[况形]|原因)|无论"
)
_CHARGES = words("price unit-price fee service-fee monthly-fee rent rate charge interest")
_VAGUE = words("use right obligation liability other additional own reasonable written promptly cost")
_RESTATED, _CONTAINED = 0.62, 0.7
_PLAIN = 1.85  # the strength of a clash between almost the same words


@dataclass(frozen=True, slots=True)
class _Clash:
    one: Statement
    other: Statement
    strength: float
    is_restated: bool
    stances: tuple[Stance, Stance]


def opposed_stances(contract: Contract) -> Iterator[Finding]:
    """Each sentence is reported with the one that it clashes with most plainly."""
    clashes = [*_in_the_same_words(contract), *_in_like_words(contract), *_in_other_words(contract)]
    clashes.sort(key=lambda clash: -clash.strength)
    reported: dict[object, float] = {}
    pairs = set()
    for clash in clashes:
        pair = frozenset((clash.one.sentence, clash.other.sentence))
        is_new = [sentence not in reported for sentence in pair]
        if pair not in pairs and (all(is_new) or (any(is_new) and clash.is_restated)):
            pairs.add(pair)
            reported |= dict.fromkeys(pair, clash.strength)
            yield _finding(contract, clash)


def _in_the_same_words(contract: Contract) -> Iterator[_Clash]:
    for one, other in echoes(contract):
        a, b = one.statement, other.statement
        if frozenset((one.stance, other.stance)) in (*_OPPOSED, _UNEVEN):
            is_one_case = a.conditions <= b.conditions or b.conditions <= a.conditions
            if not is_settled(contract, a, b, whatever_the_case=is_one_case and not differ_in_marks(contract, a, b)):
                yield _Clash(
                    a, b, 2 + contract.likeness.overlap(a.things, b.things)[1], True, (one.stance, other.stance)
                )


def _in_like_words(contract: Contract) -> Iterator[_Clash]:
    likeness = contract.likeness
    statements = [statement for statement in contract.statements if statement.things]
    for one, other in pairs_sharing(statements, likeness.keys):
        stances = frozenset((one.stance, other.stance))
        if not (stances in _OPPOSED or stances == _UNEVEN) or not one.shares_actor(other):
            continue
        strength = _strength(contract, likeness, one, other)
        # Within one clause, a drafter who words a rule afresh is qualifying it.
        if strength < _PLAIN and are_one_passage(one, other):
            continue
        if (
            strength
            and not _are_apart(contract, one, other)
            and not _differ_in_scope(contract, one, other)
            and not is_settled(contract, one, other)
        ):
            yield _Clash(one, other, strength, strength >= 1 + _RESTATED, (one.stance, other.stance))


def _strength(contract: Contract, likeness: Likeness, one: Statement, other: Statement) -> float:
    """Above 1 if each says most of what the other says, and less if one only holds the other."""
    if len(shared := one.things & other.things) < min(2, max(len(one.things), len(other.things))):
        return 0
    subjects = [contract.ideas.among(t for t in s.part.main if t.start < s.part.subject_end) for s in (one, other)]
    if one.actor is None and other.actor is None and all(subjects) and subjects[0].isdisjoint(subjects[1]):
        return 0
    smaller, larger = likeness.overlap(one.things, other.things)
    same_verb = bool(one.verbs & other.verbs) or (contract.is_chinese and bool(_signs(one) & _signs(other)))
    are_modal = one.part.modal is not None and other.part.modal is not None
    same_actor = one.actor == other.actor
    if (
        not are_modal
        and not contract.is_chinese
        and (len(one.things) + len(other.things) > 20 or not one.verbs | other.verbs)
    ):
        return 0
    whole = likeness.overlap(one.things | one.conditions, other.things | other.conditions)[1]
    if whole > 0.8 and smaller > 0.9:  # the words agree, and only their division into parts does not
        larger = max(larger, whole)
    if min(larger, whole + 0.2) >= _RESTATED and (same_verb or larger > 0.85) and (same_actor or len(shared) > 3):
        if len(shared) > 2 or (larger == 1 and whole == 1 and (one.actor or len(shared) > 1)):
            return 1 + max(larger, _RESTATED)
    if _is_unfettered(contract, one, other) or _is_unfettered(contract, other, one):
        specific = len(shared - _VAGUE)
        if (same_verb and specific >= 2 and smaller >= 0.5) or (specific >= 3 and smaller >= _CONTAINED):
            return smaller
    if not (same_verb and are_modal) or {one.stance, other.stance} == _UNEVEN:
        return 0
    # A narrow ban leaves room for a wide duty, but a wide ban leaves none for a narrow one.
    ban = one if one.stance in ("must_not", "need_not") else other
    covered = likeness.weight(shared) / likeness.weight(ban.things)
    objects = shared - _VAGUE - (one.verbs & other.verbs)
    if not objects or (one.actor is None or not same_actor) and len(objects) < 2:
        return 0
    if len(objects) == 1 and (covered < 1 or not objects.isdisjoint(("pay", "deliver"))):
        return 0
    return covered if covered >= _CONTAINED or (smaller >= _CONTAINED and len(objects) > 2) else 0


def _are_apart(contract: Contract, one: Statement, other: Statement) -> bool:
    """Like words that are no clash: a list and its items, the two sides' mirror clauses, or "not before" and "on"."""
    for item, rest in ((one, other), (other, one)):
        if item.sentence.lead_in is rest.sentence or (item.sentence.lead_in and item.part.modal is rest.part.modal):
            return True
        if (
            item.stance == "is"
            and rest.stance == "must_not"
            and (item.actor is None or item.sentence.lead_in or item.verbs.isdisjoint(rest.verbs))
        ):
            return True
        if item.stance == "must" and "suspend" in item.things - rest.things:  # to cease is to comply with a ban
            return True
        if item.stance == "must_not" and contract.says(_NOT_YET, item.span) and not contract.says(_NOT_YET, rest.span):
            return True
    named = [
        {t.concept for t in s.part.main if t.kind == "party" and t.start > s.part.subject_end} for s in (one, other)
    ]
    return all(named) and named[0].isdisjoint(named[1])


def _signs(statement: Statement) -> set[str]:
    """Chinese verbs that share a character are mostly near in meaning, as 存放 and 储存 are."""
    verbs = (t for t in statement.part.main if t.pos in ("verb", None) and t.start >= statement.part.subject_end)
    return {char for token in verbs if token.kind in ("concept", "word") for char in token.form}


def _is_unfettered(contract: Contract, right: Statement, ban: Statement) -> bool:
    """A right that is stressed to have no limits leaves no room for a ban, however narrow."""
    if (right.stance, ban.stance) != ("may", "must_not") or right.actor != ban.actor or right.actor is None:
        return False
    return contract.is_chinese or bool(contract.says(_UNFETTERED, right.sentence.span))


def _differ_in_scope(contract: Contract, one: Statement, other: Statement) -> bool:
    """Whether a threshold or a limiting word leaves the other statement a field of its own."""
    ban, rest = (one, other) if one.stance in ("must_not", "is_not", "need_not") else (other, one)

    def only_in_the_ban(pattern: re.Pattern[str]) -> set[str]:
        banned, allowed = (set(pattern.findall(contract.plain, s.span.start, s.span.end)) for s in (ban, rest))
        return banned - allowed

    figures = [{token.text for token in s.part.main if token.kind == "value"} for s in (ban, rest)]
    if figures[0] and only_in_the_ban(_LIMIT):
        return True
    if all(figures) and figures[0].isdisjoint(figures[1]):
        return True
    is_the_rest = bool(figures[0] - figures[1]) and contract.says(_OTHERS, rest.span)
    return bool(is_the_rest or only_in_the_ban(_ONLY))


def _in_other_words(contract: Contract) -> Iterator[_Clash]:
    lang = contract.analysis.document.language
    sides: list[tuple[str, bool, Statement]] = []
    for statement in contract.statements:
        if statement.sentence.clause.kind == "preamble" and statement.part.modal is None:
            continue
        reach = Span(
            statement.span.start, max((statement.span.end, *(run[-1].end for run in statement.part.conditions if run)))
        )
        implied = matches("bans", lang, contract.plain, reach) if statement.stance in ("must", "is", "is_not") else {}
        sides += [(act, False, statement) for act in implied]
        for act in (
            act for act, span in statement.acts.items() if act not in implied and _is_the_act(contract, statement, span)
        ):
            if statement.stance in ("must_not", "is_not"):
                sides.append((act, False, statement))
            elif statement.stance == "may" or (
                statement.stance == "must" and act in ("refund", "part-shipment", "change-price")
            ):
                sides.append((act, True, statement))

    def keys(side: tuple[str, bool, Statement]) -> Iterator[Hashable]:
        yield side[0]

    for (act, is_allowed, one), (_, is_allowed_too, other) in pairs_sharing(sides, keys):
        if is_allowed == is_allowed_too or are_one_passage(one, other) or are_items_of_one_list(one, other):
            continue
        right, ban = (one, other) if is_allowed else (other, one)
        if _collide(contract, act, right, ban) and not is_settled(contract, one, other, whatever_the_case=act == "sue"):
            strength = (
                0.5 + contract.likeness.overlap(one.things, other.things)[0] / 2 - is_conditional(contract, right) / 4
            )
            yield _Clash(
                one, other, strength, False, (right.stance, "must_not") if is_allowed else ("must_not", right.stance)
            )


def _is_the_act(contract: Contract, statement: Statement, span: Span) -> bool:
    """In English, whether the words are what the modal governs, and not a mention further on."""
    modal = statement.part.modal
    if contract.is_chinese or modal is None or span.start < modal.start < span.end:
        return True
    between = [token for token in statement.part.main if modal.end <= token.start < span.start]
    if span.end <= modal.start:  # the act is the subject, as in "no prepayment shall be made"
        return not statement.verbs - {"permit", "prohibit"}
    is_listed = bool(between) and between[-1].form in (",", "or", "and", "nor", "otherwise")
    return sum(bool(contract.ideas.of(token)) for token in between) <= (8 if is_listed else 3)


def _collide(contract: Contract, act: str, right: Statement, ban: Statement) -> bool:
    if ban.stance == "is_not" and (len(ban.things) > 8 or act == "terminate"):  # it describes, and forbids nothing
        return False
    is_implied = act not in ban.acts or ban.stance in ("must", "is")
    if not (right.shares_actor(ban) or (is_implied and act in ("other-provider", "change-price"))):
        return False
    allowed, banned = right.sentence.span, ban.sentence.span
    if _differ_in_scope(contract, right, ban) and act not in ("change-use", "other-provider", "subcontract"):
        return False
    is_in_one_article = contract.above(right.sentence.clause)[-1] is contract.above(ban.sentence.clause)[-1]
    if contract.says(_INSIDERS, allowed) and (act == "disclose" or is_in_one_article):
        return False
    has_cause = is_for_cause(contract, right)
    if act == "terminate" and contract.says(FOR_CAUSE, ban.span) and not has_cause:  # the ban is on one ground only
        return False
    if (
        act == "change-price"
        and is_implied
        and right.things.isdisjoint(ban.things & _CHARGES)
        and not contract.is_chinese
    ):
        return False
    if (
        has_cause
        and not contract.says(_ABSOLUTE, banned)
        and not (contract.says(FOR_CAUSE, banned) and not contract.says(_AT_WILL, banned))
    ):
        if (
            act not in ("terminate", "sue")
            or contract.says(_AT_WILL, banned)
            or is_conditional(contract, right)
            and act != "sue"
        ):
            return False
    if act == "disclose" and any(
        t.kind == "party"
        and t.concept != right.actor
        and contract.before(t, right.sentence, 8).endswith(("to ", "to the ", "向"))
        for t in right.part.main
    ):
        return False
    if act in ("refund", "copy", "enter", "disclose", "assign", "encumber"):  # these take many objects
        objects = [s.things - s.verbs - _VAGUE - {"return", "third-party"} for s in (right, ban)]
        return act == "assign" or bool(objects[0] & objects[1])
    return True


def _finding(contract: Contract, clash: _Clash) -> Finding:
    one, other = clash.one, clash.other
    first, second = (_SAID[stance] for stance in clash.stances)
    actor = next((contract.party(s.actor) for s in (one, other) if s.actor in contract.analysis.party_ids), None)
    en = f"The first passage {first.en} what the second {second.en}" + (
        f", and both bind {actor.en}." if actor else "."
    )
    zh = (f"就{actor.zh}的同一行为，" if actor else "就同一事项，") + f"前一处予以{first.zh}，后一处却予以{second.zh}。"
    spans = [_extent(one), _extent(other)]
    if frozenset(clash.stances) == _UNEVEN:
        return contract.finding(
            "duty_and_permission", spans, f"{en} Say whether it is a duty.", f"{zh}请写明是否为义务。"
        )
    if is_conditional(contract, one) != is_conditional(contract, other):
        en, zh = (
            f"{en} One has a condition, but is not made an exception to the other.",
            f"{zh}其中一处附有条件，但未写明是另一处的例外。",
        )
        return contract.finding("conditional_conflict", spans, en, zh)
    code = "opposed_norms" if clash.is_restated and clash.strength >= _PLAIN else "possible_conflict"
    return contract.finding(code, spans, f"{en} Say which prevails.", f"{zh}请写明以何者为准。")


def _extent(statement: Statement) -> Span:
    """The statement with its conditions, within its own sentence."""
    runs = [run for run in statement.part.conditions if run and run[0].start >= statement.sentence.span.start]
    start = min((statement.span.start, *(run[0].start for run in runs)))
    return Span(start, max((statement.span.end, *(run[-1].end for run in runs))))
