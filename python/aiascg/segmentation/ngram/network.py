"""The default model's weights while they learn, and their rounding into the shipped form."""

import numpy as np
from numpy.typing import NDArray

from aiascg.segmentation.characters import all_kinds
from aiascg.segmentation.ngram.features import Features
from aiascg.segmentation.ngram.model import LARGEST, NgramSpIn
from aiascg.segmentation.ngram.settings import Settings
from aiascg.segmentation.ngram.table import Table, windows

Floats = NDArray[np.float32]

_PIECE, _PIECES = 64, 16  # A batch is several pieces of text from different places.
_LAYERS = ("vectors", "dense", "bias", "output", "offset")


class Network:
    def __init__(self, features: Features, settings: Settings) -> None:
        self.features, self.settings = features, settings
        random = np.random.default_rng(settings.seed)
        inputs = 2 * settings.reach * settings.width
        weights = {
            "vectors": np.zeros((features.count, settings.width)),
            "dense": random.normal(0, inputs**-0.5, (inputs, settings.hidden)),
            "bias": np.full(settings.hidden, 0.1),
            "output": np.resize([1, -1], settings.hidden) * settings.hidden**-0.5,
            "offset": np.zeros(1),
        }
        self.state = {name: array.astype(np.float32) for name, array in weights.items()}
        self.state |= {f"{name}_squares": np.zeros_like(self.state[name]) for name in _LAYERS}

    @property
    def steps(self) -> int:
        return -(-len(self.features.separations) // (_PIECE * _PIECES))

    def batches(self, random: np.random.Generator) -> list[NDArray[np.intp]]:
        """One epoch: each batch as positions of the text, every piece with its margins."""
        starts = random.permutation(self.steps * _PIECES) * _PIECE + random.integers(_PIECE)
        offsets = np.arange(_PIECE + 2 * self.settings.reach - 1)
        return [(pieces[:, None] + offsets).ravel() for pieces in starts.reshape(-1, _PIECES)]

    def learn(self, places: NDArray[np.intp], pace: float, random: np.random.Generator) -> float:
        """One step down the cross-entropy of separation against adhesion. Returns the loss."""
        features, settings, state = self.features, self.settings, self.state
        reach, width = settings.reach, settings.width
        places = places % len(features.separations)
        present = features.of_text.take(places, axis=1)
        dropout = np.where(features.identities, settings.own_dropout, settings.dropout).astype(np.float32)
        present *= random.random(present.shape, np.float32) >= dropout[:, None]
        vectors = state["vectors"].take(present, axis=0).sum(axis=0)
        vectors += settings.noise * random.standard_normal(vectors.shape, np.float32)

        count = len(places) - 2 * reach + 1
        gaps = places[reach : reach + count]
        asked = np.flatnonzero(features.open_gaps[gaps] & (np.arange(count) % (len(places) // _PIECES) < _PIECE))
        inputs = windows(vectors, count, 2 * reach * width, width)[asked]
        hidden = np.maximum(inputs @ state["dense"] + state["bias"], 0)
        chance = 0.5 + 0.5 * np.tanh((hidden @ state["output"] + state["offset"]) / 2)
        error = chance - features.separations[gaps[asked]]

        to_hidden = np.outer(error, state["output"]) * (hidden > 0)
        to_inputs = np.zeros((count, 2 * reach, width), np.float32)
        to_inputs[asked] = (to_hidden @ state["dense"].T).reshape(-1, 2 * reach, width)
        to_vectors = np.zeros_like(vectors)
        for offset in range(2 * reach):
            to_vectors[offset : offset + count] += to_inputs[:, offset]
        found = np.flatnonzero(present)
        touched, which = np.unique(present.ravel()[found], return_inverse=True)
        spread = to_vectors.T.take(found % len(places), axis=1)
        to_touched = np.stack([np.bincount(which, part, len(touched)) for part in spread], axis=1)

        rate = pace * settings.learning_rate
        self._step("vectors", to_touched.astype(np.float32), rate, touched)
        self._step("dense", inputs.T @ to_hidden, rate)
        self._step("bias", to_hidden.sum(axis=0), rate)
        self._step("output", error @ hidden, rate)
        self._step("offset", error.sum(keepdims=True), rate)
        return float(-np.log(1.000001 - np.abs(error)).sum() / max(1, len(error)))

    def _step(self, name: str, gradient: Floats, rate: float, rows: NDArray[np.int32] | slice = slice(None)) -> None:
        """RMSProp, on the given rows alone."""
        squares = 0.99 * self.state[f"{name}_squares"][rows] + 0.01 * gradient**2
        self.state[f"{name}_squares"][rows] = squares
        self.state[name][rows] -= rate * gradient / np.sqrt(squares + 1e-4)


class Rounder:
    """Makes the working model from a network. N-grams with the same features share a row."""

    def __init__(self, features: Features, settings: Settings) -> None:
        self.features, self.settings = features, settings
        self.groups, rows, count = [], [], 0
        for described in features.of_keys:
            mixers = np.random.default_rng(0).integers(1 << 62, size=len(described))
            _, first, row = np.unique(mixers @ described, return_index=True, return_inverse=True)
            self.groups.append(described[:, first])
            rows.append(row + count)
            count += len(first)
        keys, first = np.unique(np.concatenate(features.keys), return_index=True)
        self.table = Table.build(keys, np.concatenate(rows)[first])

    def model(self, state: dict[str, Floats]) -> NgramSpIn:
        settings, rows = self.settings, []
        for n, group in enumerate(self.groups, 1):
            kept = np.full(len(group), 1 - settings.dropout, np.float32)
            if n <= settings.own_longest:
                kept[0] = 1 - settings.own_dropout
            rows.append(np.tensordot(kept, state["vectors"][group], 1))
        summed = np.concatenate([*rows, np.zeros((1, settings.width))])
        row_scale = LARGEST / max(np.quantile(np.abs(summed), 0.9999), 1e-6)
        # ReLU commutes with a positive factor, so the output layer keeps only its signs.
        dense, signs = state["dense"] * np.abs(state["output"]), np.sign(state["output"])
        dense_scale = 127 / max(np.abs(dense).max(), 1e-6)
        bias = np.rint(state["bias"] * np.abs(state["output"]) * row_scale * dense_scale)
        return NgramSpIn(
            self.features.letters,
            all_kinds(),
            settings.longest,
            self.table,
            np.rint(summed * row_scale).clip(-LARGEST, LARGEST).astype(np.int8),
            np.rint(dense * dense_scale).astype(np.float32),
            -bias.astype(np.float32),
            signs,
            -float(np.rint(bias @ signs + state["offset"][0] * row_scale * dense_scale)),
        )
