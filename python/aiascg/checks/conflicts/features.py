"""The numbers that the scorer weighs for each difference between two like statements."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

import numpy as np

from aiascg.checks.conflicts.clash import KINDS, Clash
from aiascg.checks.conflicts.differences import OF_THE_VALUES, Numbers, differences, part_ways
from aiascg.checks.conflicts.nearness import MEASURES, near_pairs
from aiascg.checks.conflicts.priority import are_one_passage
from aiascg.checks.conflicts.traits import MARKS, Traits, traits_of
from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import names
from aiascg.checks.meanings import Floats
from aiascg.checks.statements import Statement
from aiascg.model.analysis import EACH

_OF_THE_PAIR = names(
    "same_actor other_actor both_named mirrored one_passage both_conditional other_case other_labels same_payment "
    "one_payment same_step other_step one_step one_for_cause one_late one_conditional same_stance same_subject "
    "same_phrases other_figures same_figure same_details other_details same_act"
)
_ALL, _IN_SENTENCE, _VERBS, _SIZE = map(MEASURES.index, ("all", "in_sentence", "verbs", "size"))

FEATURES = [
    *KINDS,
    *_OF_THE_PAIR,
    *OF_THE_VALUES,
    *(f"{side}.{name}" for side in ("one", "other") for name in (*MEASURES, *MARKS)),
    *("restated", "contained", "within", "contract_size"),
]


def with_features(contract: Contract, among: Sequence[Statement]) -> Iterator[tuple[list[Clash], Floats]]:
    """In batches, with a row of `FEATURES` for each."""
    traits = cache(lambda statement: traits_of(contract, statement))
    for pairs in near_pairs(contract, among):
        statements, found, rows, directions = pairs.statements, [], [], []
        shorter = np.arange(0, len(pairs.one), 2) + (pairs.measures[::2, _SIZE] > pairs.measures[1::2, _SIZE])
        for at, i, j in zip(shorter.tolist(), pairs.one[shorter].tolist(), pairs.other[shorter].tolist(), strict=True):
            a, b = statements[i], statements[j]
            mine, theirs = traits(a), traits(b)
            if own := list(differences(contract, pairs, a, b, mine, theirs)):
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
                (np.maximum(one, other)[:, [_IN_SENTENCE]] - 0.7).clip(0) / 0.3,
                np.full((len(found), 1), math.log(max(len({one.sentence for one in among}) / 20, 1))),
            )
            yield found, np.hstack([np.asarray(column, np.float32) for column in columns])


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
        part_ways(mine.steps, theirs.steps),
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
