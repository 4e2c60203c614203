"""The SIGHAN measures: a word is right when both of its ends are."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from aiascg.model.segmenter import Segmenter
from aiascg.segmentation.corpus import Sentence

_LINES = 256


@dataclass(frozen=True, slots=True)
class Score:
    """Percentages. The unseen words are those outside a given vocabulary."""

    words: int
    precision: float
    recall: float
    f1: float
    unseen_rate: float | None = None
    unseen_recall: float | None = None


def evaluate(
    segmenter: Segmenter,
    gold: Sequence[Sentence],
    vocabulary: Collection[str] | None = None,
    show_progress: bool = False,
) -> Score:
    """Segment each sentence with its spaces removed, and compare."""
    from tqdm import tqdm

    lines = ["".join(words) + "\n" for words in gold]
    pieces = tqdm(range(0, len(lines), _LINES), "scoring", unit="batch", delay=1, disable=not show_progress)
    starts = np.concatenate([segmenter.boundaries("".join(lines[first : first + _LINES])) for first in pieces])
    words = [word for sentence in gold for word in (*sentence, "\n")]
    lengths = np.array([len(word) for word in words])
    ends = lengths.cumsum()
    begins = ends - lengths
    real = np.array([word != "\n" for word in words])
    begins, ends = begins[real], ends[real]
    passed = starts.cumsum()
    right = starts[begins] & starts[ends] & (passed[ends] - passed[begins] == 1)
    hits, total, found = int(right.sum()), len(right), int(passed[-1]) - len(gold)
    rate = recall = None
    if vocabulary is not None:
        unseen = right[np.array([word not in vocabulary for word in words])[real]]
        rate = _percent(len(unseen), total)
        recall = _percent(int(unseen.sum()), len(unseen)) if len(unseen) else None
    return Score(total, _percent(hits, found), _percent(hits, total), _percent(2 * hits, total + found), rate, recall)


def _percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 2)
