"""What both encoders share: from a score for each gap to words."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aiascg.segmentation.characters import Kind, code_points, verdicts

_LINES = 256
_SHORT = 120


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
        return _words(text, codes, self._starts(text, codes))

    def segment_lines(self, lines: Iterable[str]) -> Iterator[list[str]]:
        """What `segment` gives for each line, but several times quicker, for it reads some lines ahead."""
        rest = iter(lines)
        while batch := list(islice(rest, _LINES)):
            text = "\n".join(["", *batch, ""])
            codes = code_points(text)
            starts = self._starts(text, codes)
            breaks = np.cumsum([0, *(len(line) + 1 for line in batch)])
            starts[breaks] = starts[breaks[:-1] + 1] = True
            words = _words(text, codes, starts)
            for before, after in pairwise(starts.nonzero()[0].searchsorted(breaks).tolist()):
                yield words[before + 1 : after]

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


def _words(text: str, codes: NDArray[np.uint32], starts: NDArray[np.bool_]) -> list[str]:
    if len(text) < _SHORT or "\0" in text:
        return [text[start:end] for start, end in pairwise([*starts.nonzero()[0].tolist(), len(text)])]
    words = _insert(codes, starts, "\0").split("\0")  # For a long text, quicker than a slice for each word.
    del words[0]
    return words


def _insert(codes: NDArray[np.uint32], before: NDArray[np.bool_], separator: str) -> str:
    pairs = np.empty((len(codes), 2), "<u4")
    pairs[:, 0], pairs[:, 1] = ord(separator), codes
    keep = np.ones(2 * len(codes), np.bool_)
    keep[::2] = before
    return str(pairs.ravel().compress(keep).data, "utf-32-le", "surrogatepass")
