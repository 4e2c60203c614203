"""How near in meaning two words are, by the vectors that `scripts/build_word_vectors.py` makes."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from aiascg.codic.inflection import stems
from aiascg.model.text import Lang

Floats = NDArray[np.float32]

MODEL = Path(__file__).with_name("model")
_BY_CHANCE = 0.25  # words that have nothing to do with each other reach this cosine
_SHARED_CHARACTER = 0.45


def key(word: str) -> int:
    """The model knows a word by its hash, and holds none of its sources' text."""
    return crc32(word.encode(errors="replace"))


@cache
def _table(lang: Lang) -> tuple[dict[int, int], NDArray[np.int8]]:
    keys = np.load(MODEL / f"keys-{lang}.npy").tolist()
    return dict(zip(keys, range(len(keys)), strict=True)), np.load(MODEL / f"vectors-{lang}.npy", mmap_mode="r")


def _rows(wording: str, rows: dict[int, int]) -> Iterator[int]:
    """Those of the words that make it up, or else of its characters."""
    if key(wording) in rows:
        yield rows[key(wording)]
    elif wording.isascii():
        for word in wording.replace("-", " ").split():
            yield from [rows[key(stem)] for stem, _ in stems(word) if key(stem) in rows][:1]
    elif len(wording) > 1:
        length = 2 if key(wording[:2]) in rows else 1
        yield from _rows(wording[:length], rows)
        yield from _rows(wording[length:], rows)


def similarities(wordings: Sequence[Sequence[str]], lang: Lang) -> Floats:
    """Of each idea to each, from 0 to 1, given the wordings that the contract has for them."""
    rows, table = _table(lang)
    found = [[row for wording in own for row in _rows(wording, rows)] for own in wordings]
    vectors = np.zeros((len(found), table.shape[1]), np.float32)
    owners = np.repeat(np.arange(len(found)), [len(own) for own in found])
    np.add.at(vectors, owners, _unit(table[[row for own in found for row in own]].astype(np.float32)))
    vectors = _unit(vectors)
    alike: Floats = ((vectors @ vectors.T - _BY_CHANCE) / (1 - _BY_CHANCE)).clip(0, 1)
    if lang == "zh":
        alike = 1 - (1 - alike) * (1 - _SHARED_CHARACTER * _shared_characters(wordings))
    np.fill_diagonal(alike, 1)
    return alike


def _shared_characters(wordings: Sequence[Sequence[str]]) -> Floats:
    """Chinese words that share a character are mostly near in meaning, as 存放 and 储存 are."""
    columns: dict[str, int] = {}
    places = [
        (row, columns.setdefault(character, len(columns)))
        for row, own in enumerate(wordings)
        for character in "".join(own)
        if not character.isascii()
    ]
    has = np.zeros((len(wordings), len(columns)), np.float32)
    has[[row for row, _ in places], [column for _, column in places]] = 1
    has = _unit(has)
    return has @ has.T


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.float32(1e-6))
    return unit
