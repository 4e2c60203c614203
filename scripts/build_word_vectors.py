"""Makes the word vectors with which the checks compare meanings. It needs the extra `neural`, and about six minutes.

python scripts/build_word_vectors.py

A sentence encoder reads each word alone. Its vector is then drawn towards those of its translations in CC-CEDICT and of
its synonyms in CoDic, and cut to a few principal components.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray
from word_lists import cedict_entries

from aiascg.checks.meanings import MODEL, key
from aiascg.codic.concept import CONTENT, core_concepts
from aiascg.codic.inflection import stems
from aiascg.model.text import LANGUAGES

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS, BATCH = 64, 128
CHINESE_WORD = re.compile(r"[\u4e00-\u9fff]{1,4}")

Vectors = NDArray[np.float32]


def english_words() -> set[str]:
    """CoDic's, and those of two or more entries of CC-CEDICT, without inflections."""
    wordings = [wording.lower() for concept in core_concepts() for wording in concept.en]
    glosses = (re.sub(r"\[.*?\]", "", entry[3]) for entry in cedict_entries())
    counts = Counter(word for gloss in glosses for word in set(re.findall(r"\b[a-z]{3,}\b", gloss)))
    words = {word for word, count in counts.items() if count > 1} | set(re.findall("[a-z]{3,}", " ".join(wordings)))
    inflected = {word for word in words for stem, ending in stems(word) if ending not in ("", "ly") and stem in words}
    return (words - inflected) | set(filter(str.isalpha, wordings))


def chinese_words(pieces: Collection[str]) -> set[str]:
    """CoDic's and their characters, and those of CC-CEDICT that the encoder has whole or that two of these make."""
    core = {wording for concept in core_concepts() for wording in concept.zh if CHINESE_WORD.fullmatch(wording)}
    familiar = set("".join(core))
    common = (
        word for _, word, pinyin, _ in cedict_entries() if not pinyin[0].isupper() and CHINESE_WORD.fullmatch(word)
    )
    return core | familiar | {word for word in common if word in pieces or (len(word) == 2 and set(word) <= familiar)}


def encoded() -> tuple[dict[str, list[str]], dict[str, Vectors]]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()
    pieces = {piece.lstrip("▁") for piece in tokenizer.get_vocab()}
    words = {"en": sorted(english_words()), "zh": sorted(chinese_words(pieces))}

    @torch.inference_mode()
    def encode(batch: list[str]) -> Vectors:
        inputs = tokenizer(batch, padding=True, return_tensors="pt")
        mask = inputs["attention_mask"][..., None]
        return ((encoder(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1)).numpy()

    return words, {
        lang: np.vstack([encode(own[at : at + BATCH]) for at in range(0, len(own), BATCH)])
        for lang, own in words.items()
    }


def unit(vectors: Vectors) -> Vectors:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)


def translations() -> Iterator[tuple[str, str]]:
    for _, word, pinyin, glosses in cedict_entries():
        if pinyin[0].islower():
            for gloss in re.split("/|; ", re.sub(r"\s*\([^)]*\)\s*", "", glosses)):
                yield word, gloss.removeprefix("to ")


def drawn_together(words: list[str], vectors: Vectors) -> Vectors:
    rows = {word: row for row, word in enumerate(words)}
    translated, synonyms = np.zeros_like(vectors), np.zeros_like(vectors)
    for zh, en in translations():
        if zh in rows and en in rows:
            translated[rows[zh]] += vectors[rows[en]]
            translated[rows[en]] += vectors[rows[zh]]
    for concept in core_concepts():
        own = [rows[wording] for wording in map(str.lower, (*concept.en, *concept.zh)) if wording in rows]
        if concept.pos in CONTENT:
            synonyms[own] += unit(vectors[own].sum(0))
    return unit(vectors + unit(translated) + unit(synonyms))


def reduced(vectors: Vectors) -> NDArray[np.int8]:
    """Only a vector's direction counts, so each is scaled to fill a byte."""
    centred = vectors - vectors.mean(0)
    spreads, axes = np.linalg.eigh(centred.T @ centred)
    short = centred @ axes[:, -DIMENSIONS:] / spreads[-DIMENSIONS:] ** 0.25
    return np.round(short / np.abs(short).max(1, keepdims=True) * 127).astype(np.int8)


def main() -> None:
    words, vectors = encoded()
    both = np.vstack([unit(vectors[lang] - vectors[lang].mean(0)) for lang in LANGUAGES])
    drawn = np.split(drawn_together(words["en"] + words["zh"], both), [len(words["en"])])
    for lang, own in zip(LANGUAGES, drawn, strict=True):
        np.save(MODEL / f"vectors-{lang}.npy", reduced(own))
        np.save(MODEL / f"keys-{lang}.npy", np.array([key(word) for word in words[lang]], np.uint32))


if __name__ == "__main__":
    main()
