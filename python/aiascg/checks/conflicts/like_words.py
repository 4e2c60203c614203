"""Opposed stances in statements that share their concepts."""

from collections.abc import Iterator

from aiascg.checks.conflicts.clash import DENIALS, OPPOSED, PLAIN, RESTATED, UNEVEN, VAGUE, Clash, differ_in_scope
from aiascg.checks.conflicts.other_words import is_the_usual_exception
from aiascg.checks.conflicts.priority import are_one_passage, is_conditional, is_for_cause, is_settled
from aiascg.checks.conflicts.same_matter import on_the_same_matter
from aiascg.checks.contract import Contract
from aiascg.checks.statements import NEEDS_CONSENT, Statement, predicates
from aiascg.model.patterns import pattern

_CONTAINED = 0.7
_MOST_FOR_ONE_IDEA = 5  # past this, one shared idea cannot bring two statements up to the bar
_NOT_YET = pattern(r"\bbefore\b|\bprior to\b|早于")
_UNFETTERED = pattern(
    r"\bat any time|\bany of\b|free to|at liberty|freely|discretion|\bwithout\b|sees fit|whe(?:re|n)ever|anywhere"
    r"|its choice|随时|自行|自由|任意|自主|[无不][须需必]"
)
_FETTERED = pattern(r"\b(?:only|solely)\b|[仅只]")
_LONGEST = 24  # ideas: a longer statement holds many a short one by chance
_LIABLE = frozenset(("bear", "compensate", "pay"))
_EVERYDAY = frozenset(("bear", "pay", "deliver", "service", "perform"))
_THE_END = frozenset(("end", "terminate", "expire"))
_UNDOES = {"keep": {"return", "delete"}, "deduct": {"return"}, "accept": {"reject"}, "renew": {"terminate"}}


def in_like_words(contract: Contract) -> Iterator[Clash]:
    for one, other in contract.likeness.pairs:
        stances = frozenset((one.stance, other.stance))
        if stances == {"must"} and (softened := _softened(contract, one, other)):
            yield softened
        if not (stances in OPPOSED or stances == UNEVEN):
            continue
        if stances == UNEVEN and (undoing := _undoing(contract, one, other)):
            yield undoing
        elif (strength := _strength(contract, one, other)) and (strength >= PLAIN or not are_one_passage(one, other)):
            is_apart = _are_apart(contract, one, other) or differ_in_scope(contract, one, other)
            if not is_apart and not is_settled(contract, one, other):
                yield Clash(one, other, strength, (one.stance, other.stance))


def _softened(contract: Contract, one: Statement, other: Statement) -> Clash | None:
    """A duty that is given again with "should", which courts often read as advice."""
    first, second = (s.part.modal is not None and s.part.modal.form == "should" for s in (one, other))
    if first == second or not (strength := _restated(contract, one, other)) or is_settled(contract, one, other):
        return None
    return Clash(one, other, strength, ("should", "must") if first else ("must", "should"))


def _undoing(contract: Contract, one: Statement, other: Statement) -> Clash | None:
    """A right to keep what must be returned is a right not to return it."""
    right, duty = (one, other) if one.stance == "may" else (other, one)
    is_opposite = any(not duty.verbs.isdisjoint(_UNDOES.get(verb, ())) for verb in right.verbs - duty.verbs)
    objects = (right.things & duty.things) - VAGUE - right.verbs - duty.verbs
    if not (is_opposite and objects and right.actor == duty.actor) or are_one_passage(one, other):
        return None
    if contract.likeness.closeness(one, other) < contract.likeness.bar * 0.6:
        return None
    are_at_the_end = all(not _THE_END.isdisjoint(s.conditions) for s in (one, other))
    if is_settled(contract, one, other, whatever_the_case=are_at_the_end):
        return None
    return Clash(one, other, 0.3, ("need_not", "must") if right is one else ("must", "need_not"))


def _strength(contract: Contract, one: Statement, other: Statement) -> float:
    """Above 1 if each says most of what the other says, and less if they only have much in common."""
    if (
        len(one.things & other.things) < 2
        and len(one.things) * len(other.things) > _MOST_FOR_ONE_IDEA / contract.likeness.bar**2
    ):
        return 0
    if one.actor is None and other.actor is None:
        subjects = [contract.ideas.among(t for t in s.part.main if t.start < s.part.subject_end) for s in (one, other)]
        if all(subjects) and subjects[0].isdisjoint(subjects[1]):
            return 0
    are_modal = one.part.modal is not None and other.part.modal is not None
    if not (are_modal or contract.is_chinese) and len(one.things) + len(other.things) > 20:  # these only describe
        return 0
    if restated := _restated(contract, one, other):
        return restated
    if {one.stance, other.stance} == UNEVEN:
        return 0
    ban, rest = (one, other) if one.stance in DENIALS else (other, one)
    if len(rest.things) > _LONGEST or (rest.stance == "may" and contract.says(_FETTERED, rest.span)):
        return 0
    if rest.stance == "may" and "liability" in ban.things - rest.things:  # to be free of liability is no ban
        return 0
    return (
        (are_modal and _covered(contract, ban, rest))
        or _near(contract, ban, rest)
        or on_the_same_matter(contract, ban, rest)
    )


def _same_verb(contract: Contract, one: Statement, other: Statement) -> bool:
    if not one.verbs.isdisjoint(other.verbs):
        return True
    return contract.is_chinese and not _signs(one).isdisjoint(_signs(other))


def _signs(statement: Statement) -> set[str]:
    """Chinese verbs that share a character are mostly near in meaning, as 存放 and 储存 are."""
    modal = statement.part.modal
    verbs = predicates([token for token in statement.part.main if modal is None or token.start > modal.start])
    return {char for token in verbs for char in token.form}


def _restated(contract: Contract, one: Statement, other: Statement) -> float:
    shared = one.things & other.things
    smaller, larger = contract.likeness.overlap(one.things, other.things)
    whole = contract.likeness.overlap(one.things | one.conditions, other.things | other.conditions)[1]
    if whole > 0.8 and smaller > 0.9:  # the words agree, and only their division into parts does not
        larger = max(larger, whole)
    is_alike = 1 + min(larger, whole + 0.2) >= RESTATED and (larger > 0.85 or _same_verb(contract, one, other))
    is_enough = len(shared) > 2 or (larger == whole == 1 and (one.actor is not None or len(shared) > 1))
    return 1 + larger if is_alike and is_enough and (one.actor == other.actor or len(shared) > 3) else 0


def _covered(contract: Contract, ban: Statement, rest: Statement) -> float:
    """A narrow ban leaves room for a wide duty, but a wide ban leaves none for a narrow one."""
    shared = ban.things & rest.things
    objects = shared - VAGUE - (ban.verbs & rest.verbs)
    if not _same_verb(contract, ban, rest) or not objects:
        return 0
    covered = contract.likeness.weight(shared) / contract.likeness.weight(ban.things)
    if len(objects) == 1:
        is_sure = covered == 1 and ban.actor and ban.actor == rest.actor and objects.isdisjoint(("pay", "deliver"))
        return 0.99 if is_sure else 0
    is_contained = len(objects) > 2 and contract.likeness.overlap(ban.things, rest.things)[0] >= _CONTAINED
    return min(covered, 0.99) if covered >= _CONTAINED or is_contained else 0


def _near(contract: Contract, ban: Statement, rest: Statement) -> float:
    """Statements that are nearer to each other than chance would make any two of this contract's."""
    likeness = contract.likeness
    is_liability = bool(ban.verbs & _LIABLE and rest.verbs & _LIABLE)
    same_verb = is_liability or _same_verb(contract, ban, rest)
    specific = len((ban.things & rest.things) - VAGUE - _EVERYDAY)
    is_own = ban.actor is not None and ban.actor == rest.actor
    if rest.stance == "may":
        is_unfettered = contract.says(_UNFETTERED, rest.sentence.span)
        is_enough = (same_verb and specific > (0 if is_own else 1)) or (
            is_own and specific > (0 if is_unfettered else 1)
        )
        bar = likeness.bar * (0.8 if is_unfettered and is_own else 1)
    else:
        is_enough, bar = same_verb and specific > (0 if is_own and is_liability else 1), likeness.bar * 1.25
    is_a_remedy = is_for_cause(contract, rest) and is_conditional(contract, rest) and not is_conditional(contract, ban)
    closeness = likeness.closeness(ban, rest)
    return closeness / 2 if is_enough and closeness >= bar * (1.4 if is_a_remedy else 1) else 0


def _are_apart(contract: Contract, one: Statement, other: Statement) -> bool:
    """Like words that are no clash: a list and its items, two sides' mirror clauses, or "not before" and "on"."""
    for item, rest in ((one, other), (other, one)):
        lead_in = item.sentence.lead_in
        if item.things != rest.things and is_the_usual_exception(contract, item, rest):
            return True
        if lead_in is rest.sentence or (lead_in and item.part.modal is rest.part.modal):
            return True
        if (item.stance, rest.stance) == ("is", "must_not") and (lead_in or item.verbs.isdisjoint(rest.verbs)):
            return True
        if item.part.modal is None and "mean" in item.things:  # a definition
            return True
        if item.stance == "is" and item.actor is None and rest.actor is not None:
            return True
        if item.stance == "must" and "suspend" in item.things - rest.things:  # to cease is to comply with a ban
            return True
        if item.stance == "must_not" and _is_for_a_time(contract, item) and not _is_for_a_time(contract, rest):
            return True
    mine, theirs = ({t.concept for t in s.part.main if t.kind == "term"} for s in (one, other))
    if mine - theirs and theirs - mine:  # each is about a defined thing of its own
        return True
    named = [_parties_acted_on(statement) for statement in (one, other)]
    return all(named) and named[0].isdisjoint(named[1])


def _is_for_a_time(contract: Contract, statement: Statement) -> bool:
    """In "shall obtain consent before moving", the word brings in the act."""
    return bool(contract.says(_NOT_YET, statement.span)) and not contract.says(NEEDS_CONSENT, statement.span)


def _parties_acted_on(statement: Statement) -> set[str | None]:
    """In "in no event shall Alder be liable", the party next to the modal is the subject."""
    part = statement.part
    start = part.modal.end + 1 if part.modal and part.modal.form.isascii() else part.subject_end
    return {token.concept for token in part.main if token.kind == "party" and token.start > start}
