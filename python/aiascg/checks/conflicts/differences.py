"""The ways in which two like statements differ, each with the numbers that the scorer weighs."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

import numpy as np

from aiascg.checks.conflicts.clash import KINDS, Clash
from aiascg.checks.conflicts.exceptions import differ_in_scope, is_a_usual_exception
from aiascg.checks.conflicts.nearness import MEASURES, Pairs, near_pairs
from aiascg.checks.conflicts.priority import are_items_of_one_list, are_one_passage
from aiascg.checks.conflicts.traits import MARKS, Traits, traits_of
from aiascg.checks.conflicts.values import TIMES, Value
from aiascg.checks.contract import Contract
from aiascg.checks.meanings import Floats
from aiascg.checks.stances import DENIALS
from aiascg.checks.statements import Statement
from aiascg.model.analysis import EACH

Numbers = tuple[float, ...]

_OF_THE_PAIR = (
    "same_actor other_actor both_named mirrored one_passage both_conditional other_case other_labels same_payment "
    "one_payment same_step other_step one_step one_for_cause one_late one_conditional same_stance same_subject "
    "same_phrases other_figures same_figure same_details other_details same_act"
).split()
_OF_THE_VALUES = "same_role same_unit apart near same_name other_name values in_a_condition threshold is_a_name".split()
_NO_VALUES = (0.0,) * len(_OF_THE_VALUES)
_ALL, _VERBS, _SIZE = map(MEASURES.index, ("all", "verbs", "size"))
_UNLIKE = 0.45
_PARTS = frozenset(("advance", "earnest-money", "deposit", "balance"))

FEATURES = [
    *KINDS,
    *_OF_THE_PAIR,
    *_OF_THE_VALUES,
    *(f"{side}.{name}" for side in ("one", "other") for name in (*MEASURES, *MARKS)),
    *("restated", "contained", "contract_size"),
]


def differences(contract: Contract, among: Sequence[Statement]) -> Iterator[tuple[list[Clash], Floats]]:
    """In batches, with a row of `FEATURES` for each."""
    traits = cache(lambda statement: traits_of(contract, statement))
    for pairs in near_pairs(contract, among):
        statements, found, rows, directions = pairs.statements, [], [], []
        shorter = np.arange(0, len(pairs.one), 2) + (pairs.measures[::2, _SIZE] > pairs.measures[1::2, _SIZE])
        for at, i, j in zip(shorter.tolist(), pairs.one[shorter].tolist(), pairs.other[shorter].tolist(), strict=True):
            a, b = statements[i], statements[j]
            mine, theirs = traits(a), traits(b)
            if own := list(_differences(contract, pairs, a, b, mine, theirs)):
                shared = _of_the_pair(a, b, mine, theirs)
                found += [clash for clash, _ in own]
                rows += [shared + numbers for _, numbers in own]
                directions += [at ^ (clash.one is b) for clash, _ in own]
        if found:
            one, other = pairs.measures[directions], pairs.measures[np.array(directions) ^ 1]
            marks = {
                s: [*map(traits(s).marks.__contains__, MARKS)] for clash in found for s in (clash.one, clash.other)
            }
            kinds = np.eye(len(KINDS))[[KINDS.index(clash.kind) for clash in found]]
            columns = (
                kinds,
                rows,
                one,
                [marks[clash.one] for clash in found],
                other,
                [marks[clash.other] for clash in found],
                (np.minimum(one, other)[:, [_ALL]] - 0.7).clip(0) / 0.3 * kinds[:, :2].sum(1, keepdims=True),
                (np.maximum(one, other)[:, [_ALL]] - 0.85).clip(0) / 0.15 * np.minimum(one, other)[:, [_VERBS]],
                np.full((len(found), 1), math.log(max(len(among) / 20, 1))),
            )
            yield found, np.hstack([np.asarray(column, np.float32) for column in columns])


def _differences(
    contract: Contract, pairs: Pairs, a: Statement, b: Statement, mine: Traits, theirs: Traits
) -> Iterator[tuple[Clash, Numbers]]:
    """`a` is the shorter."""
    if _are_two_cases(a, b, mine, theirs):
        return
    sorts = sorted(mine.values.keys() & theirs.values.keys())
    unlike = [two for sort in sorts if (two := _two_values(pairs, mine.values[sort], theirs.values[sort]))]
    are_two_acts = a.things - a.verbs == b.things - b.verbs and pairs.likeness(a.verbs, b.verbs) < _UNLIKE
    are_two_acts = are_two_acts and a.part.modal and b.part.modal and a.verbs and b.verbs
    # Another time and another sum too make two instalments.
    if len(unlike) == 1 and not are_two_acts and not _are_two_sums(*unlike[0][:2], mine, theirs):
        one, other, numbers = unlike[0]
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
        is_for_one = "may" not in stances or "exclusive" in mine.marks | theirs.marks
        if is_for_one and not are_two_acts and "conditional" not in mine.marks ^ theirs.marks:
            yield Clash("bearer", a, b, (mine.holder, theirs.holder)), _NO_VALUES
        return
    for (duty, bound), (right, free) in (((a, mine), (b, theirs)), ((b, theirs), (a, mine))):
        if right.stance == "may" and "exclusive" in bound.marks - free.marks:
            yield Clash("freed", duty, right), _NO_VALUES
        elif right.stance == "may" != duty.stance and not duty.verbs.isdisjoint(right.verbs):
            yield Clash("uneven", duty, right), _NO_VALUES


def _are_two_cases(a: Statement, b: Statement, mine: Traits, theirs: Traits) -> bool:
    """Two items of a list or a series, two payments, or one condition and its opposite."""
    if any(map(_part_ways, (mine.labels, mine.payments, mine.causes), (theirs.labels, theirs.payments, theirs.causes))):
        return True
    if are_items_of_one_list(a, b) or a.sentence.lead_in is b.sentence or b.sentence.lead_in is a.sentence:
        return True
    shared = len(a.conditions & b.conditions)
    if a.things == b.things and _part_ways(a.conditions - a.anchor, b.conditions - b.anchor):
        return True
    if not shared or shared < 0.6 * min(len(a.conditions), len(b.conditions)):
        return False
    return mine.case != theirs.case if a.conditions == b.conditions else _part_ways(mine.case, theirs.case)


def _are_two_sums(value: Value, other: Value, mine: Traits, theirs: Traits) -> bool:
    """Whether one is a part of the other, such as a deposit, or has a name or a stage of its own."""
    is_a_part = not _PARTS.isdisjoint(mine.payments ^ theirs.payments) and not (value.sort == "rate" and value.days)
    is_another = value.name & other.name and _part_ways(value.name, other.name)
    is_derived = (
        value.sort == "sum" and mine.values.keys() - TIMES != theirs.values.keys() - TIMES and value.role != "each"
    )
    return value.sort not in TIMES and bool(is_a_part or is_derived or is_another or mine.labels != theirs.labels)


def _part_ways(mine: frozenset[object], theirs: frozenset[object]) -> bool:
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
    names = bool(a.name) and a.name == b.name, _part_ways(a.name, b.name) and 1 - pairs.likeness(a.name, b.name)
    count, in_conditions = math.log(len(mine) * len(theirs)), a.is_in_a_condition + b.is_in_a_condition
    return (
        a,
        b,
        (a.role == b.role, a.unit == b.unit, apart, near, *names, count, in_conditions, a.role == "threshold", 0),
    )


def _of_the_pair(a: Statement, b: Statement, mine: Traits, theirs: Traits) -> Numbers:
    are_named = {a.actor, b.actor}.isdisjoint((None, EACH))
    in_both, in_one = mine.marks & theirs.marks, mine.marks ^ theirs.marks
    sorts = mine.values.keys() & theirs.values.keys()
    agreed = sum(any(x.agrees_with(y) for x, y in product(mine.values[sort], theirs.values[sort])) for sort in sorts)
    details = [mine.details[key].isdisjoint(theirs.details[key]) for key in mine.details.keys() & theirs.details.keys()]
    return (
        a.actor is not None and a.actor == b.actor,
        are_named and a.actor != b.actor,
        are_named,
        mine.holder != theirs.holder and mine.holder in theirs.parties and theirs.holder in mine.parties,
        are_one_passage(a, b),
        "conditional" in in_both,
        "conditional" in in_both and mine.case != theirs.case,
        mine.labels != theirs.labels,
        bool(mine.payments & theirs.payments),
        bool(mine.payments) != bool(theirs.payments),
        bool(mine.steps & theirs.steps),
        _part_ways(mine.steps, theirs.steps),
        bool(mine.steps) != bool(theirs.steps),
        "for_cause" in in_one,
        "late" in in_one,
        "conditional" in in_one,
        a.stance == b.stance,
        mine.subject == theirs.subject,
        len(mine.phrases & theirs.phrases) / (min(len(mine.phrases), len(theirs.phrases)) + 2),
        len(sorts) - agreed,
        agreed > 0,
        not all(details),
        any(details),
        not a.acts.keys().isdisjoint(b.acts),
    )
