"""Word F1 of the shipped models, and their speed beside jieba and rjieba, in CPU time on one thread.

DATA holds a folder for each corpus, with `test.txt` (one sentence a line, spaces between words) and, for the recall
of unseen words, `train.txt`. Speed is measured on the text of PKU, MSR and UD GSDSimp. It needs jieba and rjieba.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["RAYON_NUM_THREADS"] = "1"

import argparse
import json
import logging
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import jieba
import rjieba

from aiascg.segmentation import load
from aiascg.segmentation.corpus import Sentence, parse_corpus
from aiascg.segmentation.scoring import evaluate

# Each test set's language, and the corpora that the shipped model for it learnt from.
TESTS = {
    **dict.fromkeys(("ud_zh_gsdsimp", "pku", "msr"), ("zh", ["ud_zh_gsdsimp"])),
    **dict.fromkeys(("ud_zh_gsd", "as", "cityu"), ("zh", ["ud_zh_gsd"])),
    "ud_ja_gsd": ("ja", ["ud_ja_gsd"]),
    **dict.fromkeys(("ud_ko_kaist_morph", "ud_ko_gsd_morph"), ("ko", ["ud_ko_kaist_morph", "ud_ko_gsd_morph"])),
    "ud_th_tud": ("th", ["ud_th_tud"]),
}
PEER = (
    "import sys, {0}; "
    "sys.stdout.buffer.write(''.join(' '.join({0}.cut(s)) for s in sys.stdin.buffer.read().decode().splitlines(True))"
    ".encode())"
)
COMMANDS = {
    "aiascg": ["-m", "aiascg", "segment"],
    "jieba": ["-c", PEER.format("jieba")],
    "rjieba": ["-c", PEER.format("rjieba")],
}


def read(path: Path) -> list[Sentence]:
    return parse_corpus(path.read_text("utf-8-sig"), str(path))


def accuracy(data: Path) -> dict[str, object]:
    scores: dict[str, object] = {}
    for name, (lang, sources) in TESTS.items():
        paths = [data / source / f"{part}.txt" for source in sources for part in ("train", "dev")]
        known = {word for path in paths for sentence in read(path) for word in sentence}
        scores[name] = asdict(evaluate(load(lang), read(data / name / "test.txt"), known))
    return scores


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def race(characters: int, runs: int, entrants: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Millions of characters a second: each entrant's best, taking turns."""
    best = dict.fromkeys(entrants, float("inf"))
    for _ in range(runs):
        for name, work in entrants.items():
            start = cpu_time()
            work()
            best[name] = min(best[name], cpu_time() - start)
    return {name: round(characters / seconds / 1e6, 2) for name, seconds in best.items()}


def speed(data: Path) -> dict[str, object]:
    jieba.setLogLevel(logging.ERROR)
    jieba.initialize()
    lines = ["".join(words) for name in ("pku", "msr", "ud_zh_gsdsimp") for words in read(data / name / "test.txt")]
    text, ours = "\n".join(lines), load("zh")
    cutters = {"aiascg": ours.segment, "jieba": jieba.lcut, "rjieba": rjieba.cut}
    spacers = {"aiascg": ours.spaced, "rjieba": lambda text: " ".join(rjieba.cut(text))}
    by_line = {name: lambda cut=cut: sum(map(len, map(cut, lines))) for name, cut in cutters.items()}
    by_line["aiascg, a call for each line"] = by_line["aiascg"]
    by_line["aiascg"] = lambda: sum(map(len, ours.segment_lines(lines)))
    large = (text + "\n").encode() * 8

    def command(arguments: list[str]) -> Callable[[], object]:
        return lambda: subprocess.run([sys.executable, *arguments], input=large, capture_output=True, check=True)

    return {
        "characters": len(text),
        "characters_a_line": len(text) // len(lines),
        "text_to_words": race(len(text), 3, {name: lambda cut=cut: cut(text) for name, cut in cutters.items()}),
        "text_to_spaced": race(len(text), 3, {name: lambda cut=cut: cut(text) for name, cut in spacers.items()}),
        "lines_to_words": race(len(text), 3, by_line),
        "command_line": race(8 * len(text), 1, {name: command(arguments) for name, arguments in COMMANDS.items()}),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", choices=["accuracy", "speed"])
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    parts = [part for part in (accuracy, speed) if arguments.only in (None, part.__name__)]
    results = {part.__name__: part(arguments.data) for part in parts}
    if arguments.json:
        print(json.dumps(results, indent=2))
        return
    for part in results.values():
        for name, figures in part.items():
            print(f"{name:20}{figures}")


if __name__ == "__main__":
    main()
