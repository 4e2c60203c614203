"""What both encoders share: from a score for each gap to words."""

from abc import ABC, abstractmethod
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aiascg.segmentation.characters import Kind, code_points, verdicts


class SpIn(ABC):
    """Decides adhesion or separation for each pair of neighbouring characters, each pair on its own."""

    kinds: NDArray[np.uint8]

    @abstractmethod
    def scores(self, text: str, codes: NDArray[np.uint32]) -> NDArray[np.float32]:
        """For the gap before each character, a number that is positive for separation."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write the weights."""

    def boundaries(self, text: str) -> NDArray[np.bool_]:
        """One flag for each code point: whether a word starts there. A run of white space counts as a word."""
        return self._starts(text, code_points(text))

    def segment(self, text: str) -> list[str]:
        """The words and runs of white space, which joined give back `text` exactly."""
        codes = code_points(text)
        starts = self._starts(text, codes)
        if text and "\0" not in text:  # One split is much quicker than a slice for each word.
            return _insert(codes, starts, "\0").split("\0")[1:]
        offsets = [*starts.nonzero()[0].tolist(), len(text)]
        return [text[start:end] for start, end in pairwise(offsets)]

    def spaced(self, text: str) -> str:
        """`text` with a space wherever two words touch. Its own white space and line ends stay as they are."""
        codes = code_points(text)
        starts = self._starts(text, codes)
        solid = self.kinds.take(codes) != Kind.SPACE.value
        starts[1:] &= solid[1:] & solid[:-1]
        starts[:1] = False
        return _insert(codes, starts, " ")

    def _starts(self, text: str, codes: NDArray[np.uint32]) -> NDArray[np.bool_]:
        if not text:
            return np.zeros(0, np.bool_)
        scores = self.scores(text, codes)
        scores[1:] += verdicts(self.kinds.take(codes))
        scores[0] = 1
        return scores > 0


def _insert(codes: NDArray[np.uint32], before: NDArray[np.bool_], separator: str) -> str:
    pairs = np.empty((len(codes), 2), "<u4")
    pairs[:, 0], pairs[:, 1] = ord(separator), codes
    keep = (before + np.uint16(256)).astype("<u2", copy=False).view(np.bool_)
    return str(pairs.ravel().compress(keep).data, "utf-32-le", "surrogatepass")
