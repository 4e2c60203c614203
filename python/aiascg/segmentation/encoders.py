"""Starting a training run with either encoder."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from aiascg.model.errors import InputError
from aiascg.segmentation.bert import require_extra
from aiascg.segmentation.bert.settings import Settings as BertSettings
from aiascg.segmentation.corpus import Sentence
from aiascg.segmentation.ngram.learner import NgramLearner
from aiascg.segmentation.ngram.lexicon import WordList
from aiascg.segmentation.ngram.settings import Settings as NgramSettings
from aiascg.segmentation.training import Progress, Schedule, train


def hold_out(corpus: list[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    held = max(1, len(corpus) // 20)
    return corpus[:-held], corpus[-held:]


def train_ngram(
    corpus: Sequence[Sentence],
    dev: Sequence[Sentence],
    folder: Path,
    lang: str,
    settings: NgramSettings,
    minutes: float | None = None,
    show_progress: bool = False,
    lists: Sequence[WordList] = (),
    variants: Mapping[str, str] | None = None,
) -> Progress:
    """`variants` maps characters to others that they are to be read as."""
    _require_separations(corpus)
    start = partial(NgramLearner, corpus, lists, variants or {}, settings)
    inputs = [corpus, lists, variants, asdict(settings)]
    with threadpool_limits(1):  # The matrices are so small that more threads only wait for each other.
        return train(start, folder, lang, dev, Schedule(settings.epochs, None, minutes), inputs, show_progress)


def train_bert(
    corpus: Sequence[Sentence],
    dev: Sequence[Sentence],
    folder: Path,
    lang: str,
    settings: BertSettings,
    minutes: float | None = None,
    show_progress: bool = False,
) -> Progress:
    _require_separations(corpus)
    require_extra()
    from aiascg.segmentation.bert.learner import BertLearner

    start, schedule = partial(BertLearner, corpus, settings), Schedule(settings.epochs, settings.patience, minutes)
    return train(start, folder, lang, dev, schedule, [corpus, asdict(settings)], show_progress)


def _require_separations(corpus: Sequence[Sentence]) -> None:
    if all(len(sentence) == 1 for sentence in corpus):
        raise InputError(
            "unsegmented_corpus",
            "There is nothing to learn from. Give at least two sentences, with spaces between their words.",
            "没有可供学习的内容。请至少提供两句话，并在词与词之间加空格。",
        )
