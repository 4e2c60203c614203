"""Reproduce the shipped segmentation models, or train the Chinese one on PKU for comparison.

DATA holds a folder for each corpus, with `train.txt` and `dev.txt`: one sentence a line with spaces between words, or
CoNLL-U. docs/segmentation.md says how each corpus is made.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import word_lists

from aiascg.segmentation import LANGUAGES, SHIPPED, load
from aiascg.segmentation.corpus import Sentence, parse_corpus
from aiascg.segmentation.encoders import train_ngram
from aiascg.segmentation.folder import write_manifest
from aiascg.segmentation.ngram.lexicon import WordList
from aiascg.segmentation.ngram.settings import Settings
from aiascg.segmentation.scoring import evaluate


@dataclass(frozen=True)
class Recipe:
    lang: str
    corpora: tuple[str, ...]
    lists: Callable[[], list[WordList]]
    epochs: int


def chinese_lists() -> list[WordList]:
    return [word_lists.text_list("jieba", "dict.txt"), word_lists.cedict()]


def thai_lists() -> list[WordList]:
    names = ("tnc_freq", "ttc_freq", "words_th", "icubrk_th", "syllables_th")
    return [word_lists.text_list("pythainlp", f"corpus/{name}.txt") for name in names]


# The limits on words keep each table within 2**19 slots.
RECIPES = {
    "zh": Recipe("zh", ("ud_zh_gsdsimp",), chinese_lists, epochs=16),
    "ja": Recipe("ja", ("ud_ja_gsd",), lambda: [word_lists.unidic(longest=4, limit=400_000)], epochs=8),
    "ko": Recipe(
        "ko", ("ud_ko_kaist_morph", "ud_ko_gsd_morph"), lambda: [word_lists.mecab_ko_dic(4, limit=250_000)], epochs=4
    ),
    "th": Recipe("th", ("ud_th_tud",), thai_lists, epochs=5),
    "pku": Recipe("zh", ("pku",), chinese_lists, epochs=3),
}


def read(data: Path, corpus: str, part: str) -> list[Sentence]:
    path = data / corpus / f"{part}.txt"
    return parse_corpus(path.read_text("utf-8-sig"), str(path))


def examples(data: Path, corpus: str, part: str) -> list[Sentence]:
    """Korean is written with spaces but scored without them, so every third sentence is also learnt with its spaces."""
    sentences = read(data, corpus, part)
    if not corpus.endswith("_morph"):
        return sentences
    found = []
    for number, (morphemes, units) in enumerate(zip(sentences, read(data, corpus[:-6], part), strict=True)):
        found.append(morphemes)
        rest = iter(morphemes)
        for unit in units if number % 3 == 0 else ():
            found.append([])
            while "".join(found[-1]) != unit:
                found[-1].append(next(rest))
    return found


def train(name: str, data: Path, folder: Path, tune: bool) -> None:
    recipe = RECIPES[name]
    parts = ("train",) if tune else ("train", "dev")
    corpus = [sentence for corpus in recipe.corpora for part in parts for sentence in examples(data, corpus, part)]
    settings = replace(Settings.for_language(recipe.lang), epochs=recipe.epochs)
    variants = word_lists.simplified_forms() if recipe.lang == "zh" else {}
    dev = read(data, recipe.corpora[0], "dev")
    with TemporaryDirectory() as scratch:
        train_ngram(corpus, dev, Path(scratch), recipe.lang, settings, None, True, recipe.lists(), variants)
        model = load(recipe.lang, scratch)
    if tune:
        print(name, {corpus: evaluate(model, read(data, corpus, "dev")).f1 for corpus in recipe.corpora})
    else:
        model.save(folder)
        write_manifest(folder, "ngram", recipe.lang, corpora=recipe.corpora)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", nargs="+", choices=RECIPES, default=LANGUAGES)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="where each model gets a folder (default: shipped)")
    parser.add_argument("--tune", action="store_true", help="leave dev out, print the F1 on it, and write nothing")
    arguments = parser.parse_args()
    if "pku" in arguments.only and arguments.out.resolve() == SHIPPED.resolve() and not arguments.tune:
        parser.error("PKU's licence does not let its model be shipped: give --out")
    for name in arguments.only:
        train(name, arguments.data, arguments.out / name, arguments.tune)


if __name__ == "__main__":
    main()
