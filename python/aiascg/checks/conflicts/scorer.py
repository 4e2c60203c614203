"""How likely a difference between two like statements is to be a conflict. `scripts/fit_scorer.py` fits the weights."""

from collections.abc import Iterator
from functools import cache

import msgspec
import numpy as np

from aiascg.checks.conflicts.clash import LEAST, Clash
from aiascg.checks.conflicts.features import with_features
from aiascg.checks.conflicts.priority import is_ranked
from aiascg.checks.contract import Contract
from aiascg.checks.meanings import MODEL, Floats


class Scorer(msgspec.Struct):
    """A network with one hidden layer. The first row of `weights` bypasses it, and each row ends with its bias."""

    features: list[str]
    weights: list[list[float]]
    outputs: list[float]

    def scores(self, rows: Floats) -> Floats:
        weights = np.array(self.weights, np.float32)
        sums = rows @ weights[:, :-1].T + weights[:, -1]
        scores: Floats = sums[:, 0] + sums[:, 1:].clip(0) @ np.array(self.outputs, np.float32)
        return scores


@cache
def shipped() -> Scorer:
    return msgspec.json.decode((MODEL / "scorer.json").read_bytes(), type=Scorer)


def in_like_words(contract: Contract) -> Iterator[Clash]:
    for clashes, rows in with_features(contract, contract.statements):
        for clash, score in zip(clashes, shipped().scores(rows).tolist(), strict=True):
            if score >= LEAST and not is_ranked(contract, clash.one, clash.other):
                yield clash._replace(strength=score)
