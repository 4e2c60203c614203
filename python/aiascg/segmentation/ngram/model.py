"""The default model at work.

A character's vector is the sum of the rows of the n-grams centred on it. The vectors on both sides of a gap go
through one dense layer with ReLU to a score. All weights are whole numbers, so every machine gets the same words.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aiascg.segmentation.base import SpIn
from aiascg.segmentation.folder import WEIGHTS, damaged, read_arrays, replacing
from aiascg.segmentation.ngram.table import Table, hash_ngrams, lead

LARGEST = 31  # Of a number in a row. Four rows then add up within a byte.
_PRODUCT = 1 << 18  # Multiplications in one matrix product: few enough for the cache, and for one thread.


@dataclass(eq=False)
class NgramSpIn(SpIn):
    letters: NDArray[np.uint16]  # By code point. White space is 0, and characters that act alike share a letter.
    kinds: NDArray[np.uint8]
    longest: int
    table: Table
    rows: NDArray[np.int8]  # The last row is zero, for unknown n-grams.
    dense: NDArray[np.float32]
    floors: NDArray[np.float32]  # ReLU(x + b) is max(x, -b) + b, and the sum of the b's moves to the threshold.
    signs: NDArray[np.float32]
    threshold: float

    def __post_init__(self) -> None:
        self._window = len(self.dense) // self.rows.shape[1]
        self._block = self._window * max(1, _PRODUCT // self.dense.size)
        self._rows = self.rows.astype(np.min_scalar_type(-LARGEST * self.longest))
        self._unknown = np.array(len(self.rows) - 1, np.uint32)
        self._floors = np.tile(self.floors, (self._block, 1))

    def scores(self, text: str, codes: NDArray[np.uint32]) -> NDArray[np.float32]:
        letters = self.letters.take(codes)
        if np.count_nonzero(letters) == len(letters):
            return self._scores(letters)
        # White space is widened to half a window, so that no word's neighbours on another line affect it.
        places = np.where(letters, 1, self._window // 2).cumsum()
        widened = np.zeros(places[-1] + 1, np.uint16)
        widened[places] = letters
        return self._scores(widened).take(places)

    def _scores(self, letters: NDArray[np.uint16]) -> NDArray[np.float32]:
        window, margin = self._window, self._window + self.longest - 2
        count, before = -(-len(letters) // window) * window, window // 2 + lead(self.longest)
        padded = np.zeros(count + margin)
        padded[before : before + len(letters)] = letters
        scores = np.empty(count, np.float32)
        for start in range(0, count, self._block):
            size = min(self._block, count - start)
            rows = self.table.rows(hash_ngrams(padded[start : start + size + margin], self.longest))
            found = self._rows.take(np.minimum(rows, self._unknown), axis=0)
            vectors = np.add.reduce(found, 0, found.dtype).astype(np.float32)
            # The inputs of gaps a window apart lie end to end, so each such set is a matrix without being copied.
            shape = (window, size // window, len(self.dense))
            inputs = np.ndarray(shape, np.float32, vectors, 0, (vectors.strides[0], 4 * shape[2], 4))
            hidden = (inputs @ self.dense).reshape(size, -1)
            np.maximum(hidden, self._floors[:size], out=hidden)
            scores[start : start + size].reshape(-1, window).T[:] = hidden.dot(self.signs).reshape(window, -1)
        scores -= self.threshold
        return scores[: len(letters)]

    def save(self, folder: Path) -> None:
        # Nearly all code points share a letter with their neighbours, and runs are far quicker to load.
        starts = np.flatnonzero(np.diff(self.letters.astype(int) * 256 + self.kinds, prepend=-1))
        with replacing(folder / WEIGHTS) as path:
            np.savez_compressed(
                path,
                runs=np.diff(starts, append=len(self.letters)).astype(np.uint32),
                letters=self.letters[starts],
                kinds=self.kinds[starts],
                longest=self.longest,
                buckets=self.table.buckets,
                slots=self.table.slots,
                rows=self.rows,
                dense=self.dense,
                floors=self.floors,
                signs=self.signs,
                threshold=self.threshold,
            )

    @classmethod
    def open(cls, folder: Path) -> "NgramSpIn":
        saved = read_arrays(folder / WEIGHTS)
        try:
            return cls(
                saved["letters"].repeat(saved["runs"]),
                saved["kinds"].repeat(saved["runs"]),
                int(saved["longest"]),
                Table(saved["buckets"], saved["slots"]),
                saved["rows"],
                saved["dense"],
                saved["floors"],
                saved["signs"],
                float(saved["threshold"]),
            )
        except (KeyError, ValueError) as error:
            raise damaged(folder) from error
