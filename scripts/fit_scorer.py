"""Fits the scorer of conflicts, and prints what it finds in contracts that each fold leaves out. About four minutes.

PYTHONPATH=benchmarks:. python scripts/fit_scorer.py DATA

DATA is as for `benchmarks/planted.py`, with `aires_conflicts_typed` too. The conflicts are the planted ones of the
tuning part, those of Aires et al. and the tests' own. Every other pair of those contracts, and of the shorter ones of
`cuad`, counts as sound. Run it again after any change to the features, or to how statements are made.
"""

import argparse
import json
import random
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import planted
from numpy.typing import NDArray
from offsets import Offsets

from aiascg.checks import Contract
from aiascg.checks.conflicts.clash import LEAST
from aiascg.checks.conflicts.features import FEATURES, with_features
from aiascg.checks.conflicts.priority import is_ranked
from aiascg.checks.conflicts.scorer import Scorer
from aiascg.checks.meanings import MODEL, Floats
from aiascg.checks.statements import Statement
from aiascg.codic import Dictionary
from aiascg.document import read_text
from aiascg.extraction import analyse
from aiascg.extraction.outline import cross_references
from aiascg.model.text import Span
from tests.support.findings import contract as in_a_contract

NETWORKS, HIDDEN, STEPS, RATE, DECAY, FOLDS = 3, 16, 300, 0.04, 45, 5
OF_A_CONFLICT, OF_A_DECOY = 3, 5
# Strong signs that are rare in the data, so that the decay mutes them. In log-odds, chosen by cross-validation.
ADDED = {"restated": 3, "same_name": 1, "within": 0.5}
EXCERPTS, EXCERPTS_OF_A_COPY = (0, 0, 2, 6, 12), 30
LONGEST_OF_CUAD = 50_000
SOUND, DECOY = -1, -2


class Labelled(NamedTuple):
    """Other pairs with a passage that is `unsure` may be conflicts too, so they are left out."""

    group: str
    text: str
    conflicts: list[list[Span]]
    decoys: list[list[Span]]
    unsure: list[Span]


class Examples(NamedTuple):
    """A label is the number of a conflict, `SOUND` or `DECOY`. One conflict can have many rows."""

    rows: Floats
    labels: NDArray[np.intp]
    groups: NDArray[np.str_]


def labelled(data: Path) -> Iterator[Labelled]:
    hosts = {copy.source for copy in planted.copies(data, "held-out")}
    for copy in planted.copies(data, "tuning"):
        hosts.add(copy.source)
        conflicts, decoys = (
            [two for fault, two in copy.faults if fault.kind == kind] for kind in ("conflict", "decoy")
        )
        if conflicts or decoys:
            yield Labelled(f"planted {copy.source}", copy.text, conflicts, decoys, [two[0] for _, two in copy.faults])
    with (data / "aires_conflicts_typed" / "contracts.jsonl").open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if int(row["group"][1:]) % 3:  # the other groups are held out
                pairs = [[Span(one[side]["start"], one[side]["end"]) for side in "ab"] for one in row["conflicts"]]
                appended = Span(len(row["text"]) * 83 // 100, len(row["text"]))  # not all of these are listed
                yield Labelled(f"aires {row['group']}", row["text"], pairs, [], [appended, *(b for _, b in pairs)])
    for line in Path("tests/checks/conflicts.txt").read_text(encoding="utf-8").splitlines():
        code, *passages = line.split(" | ")
        if code.startswith("#"):
            continue
        text = in_a_contract(*passages)
        pair = [[Span(text.rindex(passage), text.rindex(passage) + len(passage)) for passage in passages[:2]]]
        conflicts, decoys = ([], pair) if code == "-" else (pair, [])
        yield from [Labelled(f"tests {passages[0]}", text, conflicts, decoys, [])] * 2  # the plainest cases
    for source, text in planted.cuad(data).items():
        if len(text) < LONGEST_OF_CUAD and source not in hosts:
            yield Labelled(f"cuad {source}", text, [], [], [])


def contract_of(text: str) -> Contract:
    analysis = analyse(read_text(text))
    return Contract(analysis, analysis.terms, cross_references(analysis.document), Dictionary.core())


def label_of(one: Labelled, spans: list[Span], first: int) -> int | None:
    for number, passages in [*enumerate(one.conflicts, first), *((DECOY, passages) for passages in one.decoys)]:
        if all(planted.points_at(spans, passage) for passage in passages):
            return number
    return None if any(planted.points_at(spans, passage) for passage in one.unsure) else SOUND


def excerpts(one: Labelled, spans: dict[Statement, Span], chance: random.Random) -> Iterator[list[Statement]]:
    """In a contract of a few lines, each statement is the nearest to some other, so the scorer must see such too."""
    if not one.group.startswith("planted"):
        return
    sound = [
        statement for statement, span in spans.items() if not any(planted.points_at([span], p) for p in one.unsure)
    ]

    def padded(own: list[Statement]) -> list[Statement]:
        return list(dict.fromkeys(own + chance.sample(sound, min(chance.choice(EXCERPTS), len(sound)))))

    for passages in one.conflicts + one.decoys:
        own = [statement for statement, span in spans.items() if any(planted.points_at([span], p) for p in passages)]
        yield padded(own)
    for start in chance.sample(range(len(sound)), min(EXCERPTS_OF_A_COPY, len(sound))):
        shared = {statement: len(statement.things & sound[start].things) + 2 * chance.random() for statement in sound}
        yield padded(sorted(sound, key=shared.get)[-2:])


def examples(data: Path) -> Examples:
    found, first, chance = [], 0, random.Random(0)
    for one in labelled(data):
        contract = contract_of(one.text)
        offsets = Offsets(contract.text, one.text)
        spans = {statement: Span(*offsets.given(statement.span)) for statement in contract.statements}
        for name, parts in (
            (one.group, [contract.statements]),
            (f"excerpts {one.group}", excerpts(one, spans, chance)),
        ):
            for clashes, rows in chain.from_iterable(with_features(contract, part) for part in parts):
                for clash, row in zip(clashes, rows, strict=True):
                    label = label_of(one, [spans[clash.one], spans[clash.other]], first)
                    if label is not None and not is_ranked(contract, clash.one, clash.other):
                        found.append((row, label, name))
            first += len(one.conflicts)
    return Examples(*map(np.array, zip(*found, strict=True)))


def network(rows: Floats, labels: NDArray[np.intp], seed: int) -> tuple[Floats, Floats]:
    """By Adam. Each round takes every conflict's best row, and a sample of the sound ones that favours the hard."""
    chance = np.random.default_rng(seed)
    weights = chance.normal(0, 0.05, (1 + HIDDEN, rows.shape[1])).astype(np.float32)
    outputs = chance.normal(0, 0.1, HIDDEN).astype(np.float32)
    weights[0], weights[0, -1] = 0, -4
    decays = np.r_[np.full(rows.shape[1] - 1, DECAY), 0], DECAY
    means, squares = [0.0, 0.0], [0.0, 0.0]
    scores = rows[:, FEATURES.index("one.in_sentence")] + rows[:, FEATURES.index("other.in_sentence")] - 8
    for step in range(STEPS):
        if step % 50 == 0:
            if step:
                scores = rows @ weights[0] + (rows @ weights[1:].T).clip(0) @ outputs
            ranked = np.argsort(-scores)
            ranked = ranked[labels[ranked] >= 0]
            odds = np.where(labels < 0, np.exp((scores + 4).clip(-3.5, 0)), 0)
            odds[ranked[np.unique(labels[ranked], return_index=True)[1]]] = 1
            taken = np.flatnonzero(chance.random(len(rows)) < odds)
            batch, truth = rows[taken], labels[taken] >= 0
            counts = np.where(truth, OF_A_CONFLICT, np.where(labels[taken] == DECOY, OF_A_DECOY, 1)) / odds[taken]
        hidden = (batch @ weights[1:].T).clip(0)
        errors = (counts * (1 / (1 + np.exp(-(batch @ weights[0] + hidden @ outputs))) - truth)).astype(np.float32)
        slopes = np.c_[errors, errors[:, None] * outputs * (hidden > 0)].T @ batch, hidden.T @ errors
        for index, own in enumerate((weights, outputs)):
            slope = slopes[index] + decays[index] * own
            means[index], squares[index] = 0.9 * means[index] + 0.1 * slope, 0.99 * squares[index] + 0.01 * slope**2
            size = np.sqrt(squares[index] / (1 - 0.99 ** (step + 1))) + 1e-6
            own -= RATE * (1 - step / STEPS) * means[index] / (1 - 0.9 ** (step + 1)) / size
    return weights, outputs


def fitted(rows: Floats, labels: NDArray[np.intp]) -> Scorer:
    """The mean of a few networks, as one network that takes the features unscaled."""
    centre, scale = rows.mean(0), rows.std(0) + 0.1
    scaled = np.c_[(rows - centre) / scale, np.ones(len(rows), np.float32)]
    weights, outputs = zip(*(network(scaled, labels, seed) for seed in range(NETWORKS)), strict=True)
    joined = np.vstack([np.mean([own[0] for own in weights], 0), *(own[1:] for own in weights)]).astype(float)
    joined[:, :-1] /= scale
    joined[:, -1] -= joined[:, :-1] @ centre
    for feature, more in ADDED.items():
        joined[0, FEATURES.index(feature)] += more
    return Scorer(
        FEATURES, joined.round(4).tolist(), (np.concatenate(outputs).astype(float) / NETWORKS).round(4).tolist()
    )


def cross_validated(found: Examples) -> Floats:
    folds = np.unique([group.removeprefix("excerpts ") for group in found.groups], return_inverse=True)[1] % FOLDS
    scores = np.zeros(len(folds), np.float32)
    for is_out in (folds == fold for fold in range(FOLDS)):
        scores[is_out] = fitted(found.rows[~is_out], found.labels[~is_out]).scores(found.rows[is_out])
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    found = examples(parser.parse_args().data)
    is_reported = cross_validated(found) >= LEAST
    for name in ("planted", "aires", "cuad"):
        labels = found.labels[is_reported & np.char.startswith(found.groups, name)]
        print(f"{name}: {len(set(labels[labels >= 0]))} conflicts and {(labels < 0).sum()} other pairs are reported")
    (MODEL / "scorer.json").write_bytes(msgspec.json.encode(fitted(found.rows, found.labels)) + b"\n")


if __name__ == "__main__":
    main()
