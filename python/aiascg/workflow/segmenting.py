"""Splitting text into words, and training and scoring the models that do it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from aiascg import segmentation
from aiascg.document.decoding import decode_text
from aiascg.segmentation.bert.settings import Settings as BertSettings
from aiascg.segmentation.corpus import Sentence, parse_corpus
from aiascg.segmentation.ngram.settings import Settings as NgramSettings
from aiascg.segmentation.scoring import Score, evaluate

if TYPE_CHECKING:
    from aiascg.segmentation.training import Progress

__all__ = ["BertSettings", "NgramSettings", "evaluate_segmenter", "segment", "spaced_text", "train_segmenter"]

_PIECE = 1 << 16
_LEGACY = {"zh": ("gb18030", "cp950"), "ja": ("cp932", "euc_jp"), "ko": ("cp949",), "th": ("cp874",)}


def segment(text: str, lang: str = "zh", *, model: Path | str | None = None) -> list[str]:
    """The words of `text` and its runs of white space, which joined give it back exactly."""
    return segmentation.load(lang, model).segment(text)


def spaced_text(data: bytes, name: str, lang: str, *, model: Path | str | None = None) -> Iterator[str]:
    """A text file with a space between its words, in pieces of whole lines that each end with a line break."""
    segmenter, text, start = segmentation.load(lang, model), _decode(data, name, lang), 0
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        yield segmenter.spaced(text[start:end]).removesuffix("\n") + "\n"
        start = end


def train_segmenter(
    corpora: Sequence[Path | str],
    folder: Path | str,
    lang: str,
    settings: NgramSettings | BertSettings | None = None,
    *,
    dev: Path | str | None = None,
    word_lists: Sequence[Path | str] = (),
    minutes: float | None = None,
    show_progress: bool = False,
) -> "Progress":
    """Train into `folder`, or go on from where the same run stopped. The type of `settings` chooses the encoder.

    Without `dev`, the last twentieth of the corpora is held out to score each epoch.
    """
    from aiascg.segmentation.encoders import hold_out, train_bert, train_ngram
    from aiascg.segmentation.ngram.lexicon import parse_word_list

    sentences = [sentence for path in corpora for sentence in _corpus(path, lang)]
    sentences, held = (sentences, _corpus(dev, lang)) if dev else hold_out(sentences)
    if isinstance(settings, BertSettings):
        return train_bert(sentences, held, Path(folder), lang, settings, minutes, show_progress)
    lists = [parse_word_list(_read(path, lang)) for path in word_lists]
    settings = settings or NgramSettings.for_language(lang)
    return train_ngram(sentences, held, Path(folder), lang, settings, minutes, show_progress, lists)


def evaluate_segmenter(
    gold: Path | str,
    lang: str,
    *,
    model: Path | str | None = None,
    known: Path | str | None = None,
    show_progress: bool = False,
) -> Score:
    """Score a model on a segmented corpus. Words that are not in the corpus or word list `known` count as unseen."""
    vocabulary = {word for sentence in _corpus(known, lang) for word in sentence} if known else None
    return evaluate(segmentation.load(lang, model), _corpus(gold, lang), vocabulary, show_progress)


def _corpus(path: Path | str, lang: str) -> list[Sentence]:
    return parse_corpus(_read(path, lang), str(path))


def _read(path: Path | str, lang: str) -> str:
    return _decode(Path(path).read_bytes(), str(path), lang)


def _decode(data: bytes, name: str, lang: str) -> str:
    return decode_text(data, name, exact=True, legacy=_LEGACY.get(lang, ()))
