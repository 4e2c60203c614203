"""Training the default encoder."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from aiascg.segmentation.corpus import Sentence
from aiascg.segmentation.ngram.features import extract
from aiascg.segmentation.ngram.lexicon import WordList
from aiascg.segmentation.ngram.model import NgramSpIn
from aiascg.segmentation.ngram.network import Network, Rounder
from aiascg.segmentation.ngram.settings import Settings
from aiascg.segmentation.training import Arrays


class NgramLearner:
    encoder = "ngram"

    def __init__(
        self, corpus: Sequence[Sentence], lists: Sequence[WordList], variants: Mapping[str, str], settings: Settings
    ) -> None:
        features = extract(corpus, lists, variants, settings)
        self.seed, self.network, self.rounder = settings.seed, Network(features, settings), Rounder(features, settings)
        self.steps = self.network.steps
        self._epoch, self._batches = -1, list[NDArray[np.intp]]()

    def learn(self, epoch: int, step: int, done: float) -> float:
        if epoch != self._epoch:
            self._epoch, self._batches = epoch, self.network.batches(np.random.default_rng([self.seed, epoch]))
        return self.network.learn(self._batches[step], 1 - done, np.random.default_rng([self.seed, epoch, step + 1]))

    def model(self) -> NgramSpIn:
        return self.rounder.model(self.network.state)

    def state(self) -> Arrays:
        return self.network.state

    def restore(self, state: Arrays) -> None:
        self.network.state = state
