"""The ways in which two like statements differ, leaving out those that are plainly no conflict."""

import math
from collections.abc import Iterator
from itertools import product

from aiascg.checks.conflicts.clash import Clash
from aiascg.checks.conflicts.exceptions import differ_in_scope, is_a_usual_exception
from aiascg.checks.conflicts.nearness import Pairs
from aiascg.checks.conflicts.priority import are_items_of_one_list
from aiascg.checks.conflicts.traits import Traits
from aiascg.checks.conflicts.values import TIMES, Value
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import names
from aiascg.checks.stances import DENIALS
from aiascg.checks.statements import Statement

Numbers = tuple[float, ...]

OF_THE_VALUES = names("same_role same_unit apart near same_name other_name values in_a_condition threshold is_a_name")
_NO_VALUES = (0.0,) * len(OF_THE_VALUES)
_UNLIKE, _COVERED = 0.45, 0.6
_EVERYDAY = frozenset(("deliver", "pay", "bear"))
_PARTS = frozenset(("advance", "earnest-money", "deposit", "balance"))


def differences(
    contract: Contract, pairs: Pairs, a: Statement, b: Statement, mine: Traits, theirs: Traits
) -> Iterator[tuple[Clash, Numbers]]:
    """Each with its numbers, which `OF_THE_VALUES` names. `a` is the shorter."""
    if _are_two_cases(a, b, mine, theirs):
        return
    sorts = sorted(mine.values.keys() & theirs.values.keys())
    unlike = [two for sort in sorts if (two := _two_values(pairs, mine.values[sort], theirs.values[sort]))]
    if len(unlike) == 1:  # another time and another sum too make two instalments
        one, other, numbers = unlike[0]
        if not _are_two_acts(pairs, a, b) and (one.sort in TIMES or not _are_two_sums(one, other, mine, theirs)):
            yield Clash("time" if one.sort in TIMES else "figure", a, b, (one.token, other.token)), numbers
    stances = {a.stance, b.stance}
    if (a.stance in DENIALS) != (b.stance in DENIALS) and stances != {"need_not", "may"}:
        ban, rest = (a, b) if a.stance in DENIALS else (b, a)
        if a.shares_actor(b) and not differ_in_scope(contract, a, b) and not is_a_usual_exception(contract, rest, ban):
            yield Clash("opposed", ban, rest), _NO_VALUES
        return
    details = sorted(mine.details.keys() & theirs.details.keys())
    if detail := next((name for name in details if mine.details[name].isdisjoint(theirs.details[name])), None):
        yield Clash("detail", a, b, (detail,)), (*_NO_VALUES[:-1], detail == "name")
    if not stances.isdisjoint(DENIALS):
        return
    if mine.holder and theirs.holder and mine.holder != theirs.holder:
        if _is_for_one_party(pairs, a, b, mine, theirs):
            yield Clash("bearer", a, b, (mine.holder, theirs.holder)), _NO_VALUES
        return
    for duty, bound, right, free in ((a, mine, b, theirs), (b, theirs, a, mine)):
        if right.stance == "may" and "exclusive" in bound.marks - free.marks:
            yield Clash("freed", duty, right), _NO_VALUES
        elif right.stance == "may" != duty.stance and not duty.verbs.isdisjoint(right.verbs):
            yield Clash("uneven", duty, right), _NO_VALUES


def _is_for_one_party(pairs: Pairs, a: Statement, b: Statement, mine: Traits, theirs: Traits) -> bool:
    """Two parties can have one right, unless it is exclusive, and a special case can shift a burden."""
    marks = mine.marks | theirs.marks
    if "may" in marks and "exclusive" not in marks:
        return False
    general, special = (a, b) if "conditional" in theirs.marks else (b, a)
    if "conditional" in mine.marks ^ theirs.marks and pairs.likeness(special.conditions, general.things) < _COVERED:
        return False
    is_one_burden = "burden" in marks or "owns" in marks or pairs.likeness(a.verbs, b.verbs) > _UNLIKE
    return is_one_burden and not a.things & b.things <= _EVERYDAY and not _are_two_acts(pairs, a, b)


def _are_two_acts(pairs: Pairs, a: Statement, b: Statement) -> bool:
    """As "shall deliver the machine" and "shall install the machine" are."""
    have_verbs = bool(a.part.modal and b.part.modal and a.verbs and b.verbs)
    return have_verbs and a.things - a.verbs == b.things - b.verbs and pairs.likeness(a.verbs, b.verbs) < _UNLIKE


def _are_two_cases(a: Statement, b: Statement, mine: Traits, theirs: Traits) -> bool:
    """Two items of a list or a series, two payments, or one condition and its opposite."""
    if any(map(part_ways, (mine.labels, mine.payments, mine.causes), (theirs.labels, theirs.payments, theirs.causes))):
        return True
    if are_items_of_one_list(a, b) or a.sentence.lead_in is b.sentence or b.sentence.lead_in is a.sentence:
        return True
    shared = len(a.conditions & b.conditions)
    if a.things == b.things and part_ways(a.conditions - a.anchor, b.conditions - b.anchor):
        return True
    if not shared or shared < 0.6 * min(len(a.conditions), len(b.conditions)):
        return False
    is_negated = a.conditions == b.conditions and "not" in mine.case ^ theirs.case
    return is_negated or part_ways(mine.case, theirs.case)


def _are_two_sums(one: Value, other: Value, mine: Traits, theirs: Traits) -> bool:
    """Whether one is a part or a multiple of the other, or has a name or a stage of its own."""
    is_a_part = not _PARTS.isdisjoint(mine.payments ^ theirs.payments) and not (one.sort == "rate" and one.days)
    has_a_factor = "multiple" in mine.marks ^ theirs.marks or mine.values.keys() - TIMES != theirs.values.keys() - TIMES
    is_derived = one.sort == "sum" and has_a_factor and "each" not in (one.role, other.role)
    is_another = not one.name.isdisjoint(other.name) and part_ways(one.name, other.name)
    return is_a_part or is_derived or is_another or mine.labels != theirs.labels


def part_ways(mine: frozenset[object], theirs: frozenset[object]) -> bool:
    return not (mine <= theirs or theirs <= mine)


def _two_values(pairs: Pairs, mine: list[Value], theirs: list[Value]) -> tuple[Value, Value, Numbers] | None:
    """The two that are likeliest to be for one thing, of those that the other statement lacks."""
    agreed = {value.token.start for a, b in product(mine, theirs) if a.agrees_with(b) for value in (a, b)}
    comparable = [
        (a, b, pairs.likeness(a.near, b.near))
        for a, b in product(mine, theirs)
        if (a.role == "threshold") == (b.role == "threshold") and agreed.isdisjoint((a.token.start, b.token.start))
    ]
    if not comparable:
        return None

    def fit(a: Value, b: Value, near: float) -> float:
        return near + (a.role == b.role) - a.is_in_a_condition - b.is_in_a_condition

    a, b, near = max(comparable, key=lambda found: fit(*found))
    apart = min(abs(math.log(a.size / b.size)), 4) if a.size > 0 < b.size and a.sort != "date" else 0.5
    named = bool(a.name) and a.name == b.name, part_ways(a.name, b.name) and 1 - pairs.likeness(a.name, b.name)
    count, in_conditions = math.log(len(mine) * len(theirs)), a.is_in_a_condition + b.is_in_a_condition
    return (
        a,
        b,
        (a.role == b.role, a.unit == b.unit, apart, near, *named, count, in_conditions, a.role == "threshold", 0),
    )
