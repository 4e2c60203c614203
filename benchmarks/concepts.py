"""CoDic on real contracts: how many content words get a concept, how often the sense is right, and how fast.

    python benchmarks/concepts.py DATA [--json]

DATA holds the folders contracts_en, contracts_zh, cuad and clauses_real.
"""

import argparse
import json
import re
import time
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from aiascg import segmentation
from aiascg.codic import Dictionary, Tagger, named_currencies
from aiascg.codic.concept import CONTENT
from aiascg.document import read_text
from aiascg.extraction.outline import defined_terms, title_zone
from aiascg.model.document import Document
from aiascg.model.hml import Token
from aiascg.model.text import LANGUAGES, Lang

LABELS = Path(__file__).parent / "data" / "senses.tsv"
# List markers and initials are no words.
NO_WORD = re.compile(r"[a-z]|[ivx]+|.*\d.*")


@cache
def load(path: Path) -> tuple[Document, Tagger]:
    """A text file or, as "contracts.jsonl#7", the text of one line of a file, counted from 0."""
    name, _, line = path.name.partition("#")
    text = path.with_name(name).read_text(encoding="utf-8")
    document = read_text(json.loads(text.split("\n")[int(line)])["text"] if line else text)
    return document, tagger_for(document)


def tagger_for(document: Document) -> Tagger:
    return Tagger(
        Dictionary.core(),
        document.language,
        segmentation.load("zh") if document.language == "zh" else None,
        title_zone(document).parties,
        defined_terms(document),
        currencies=named_currencies(document.text),
    )


def source_of(token: Token) -> str | None:
    """Where a content word's concept is from. None for a party, a value, a function word or punctuation."""
    if token.kind == "word":
        return None if token.pos or NO_WORD.fullmatch(token.form) else "none"
    if token.kind == "term":
        iid = token.senses[0] if token.senses else None
    elif token.kind == "concept" and token.pos in CONTENT:
        iid = token.concept
    else:
        return None
    return Dictionary.core().require(iid).source if iid else "none"


def coverage(files: list[Path]) -> dict[str, float]:
    """A defined term counts only if CoDic has it in both languages."""
    sources: Counter[str | None] = Counter()
    for document, tagger in map(load, files):
        for clause in document.clauses:
            if clause.kind == "operative":
                sources.update(map(source_of, tagger.tag(clause.text)))
    words = sources.total() - sources[None]
    return {
        "content_words": words,
        "with_both_wordings": round(1 - sources["none"] / words, 3),
        "from_the_core": round(sources["core"] / words, 3),
    }


def token_at(path: Path, offset: int) -> Token:
    """The word in its paragraph. Defined terms are left out, so that each word needs a choice."""
    document, _ = load(path)
    start, end = document.text.rfind("\n", 0, offset) + 1, (document.text + "\n").find("\n", offset)
    tokens = plain_tagger(path).tag(document.text[start:end], start)
    return next(token for token in tokens if token.end > offset)


@cache
def plain_tagger(path: Path) -> Tagger:
    document, tagger = load(path)
    return Tagger(Dictionary.core(), document.language, tagger.segmenter, title_zone(document).parties)


def sense_choice(data: Path) -> dict[str, dict[str, float]]:
    results: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for line in LABELS.read_text(encoding="utf-8").splitlines()[1:]:
        part, file, offset, label = line.split("\t")
        token = token_at(data / file, int(offset))
        senses = Dictionary.core().senses(token.text, load(data / file)[0].language)
        results[part].append((token.concept == label, bool(senses) and senses[0].iid == label))
    return {
        part: {
            "occurrences": len(rows),
            "in_context": round(sum(chosen for chosen, _ in rows) / len(rows), 3),
            "first_sense": round(sum(first for _, first in rows) / len(rows), 3),
        }
        for part, rows in results.items()
    }


def seconds_per_10000_words(files: list[Path]) -> float:
    """Processor time with a new tagger for each contract, once the dictionaries are loaded."""
    seconds = words = 0.0
    for document, _ in map(load, files):
        tagger = tagger_for(document)
        start = time.process_time()
        tagged = tagger.tag_all([(clause.text, clause.span.start) for clause in document.clauses])
        seconds += time.process_time() - start
        words += sum(token.kind != "punctuation" for tokens in tagged for token in tokens)
    return round(seconds / words * 10_000, 3)


def contracts(data: Path, lang: Lang) -> list[Path]:
    return sorted((data / f"contracts_{lang}").glob("*.txt"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    data = arguments.data
    results = {
        "core": {"concepts": len(Dictionary.core().concepts)},
        **{f"coverage_{lang}": coverage(contracts(data, lang)) for lang in LANGUAGES},
        "coverage_en_unseen": coverage([data / f"cuad/contracts.jsonl#{line}" for line in range(3, 200, 10)]),
        **{f"senses_{part}": figures for part, figures in sense_choice(data).items()},
        "seconds_per_10000_words": {lang: seconds_per_10000_words(contracts(data, lang)) for lang in LANGUAGES},
    }
    if arguments.json:
        print(json.dumps(results, indent=2))
    else:
        for name, figures in results.items():
            print(f"{name:24}", "  ".join(f"{key} {value}" for key, value in figures.items()))


if __name__ == "__main__":
    main()
