"""How long it takes to find a contract's clauses, title zone, defined terms and cross-references.

Times the example contracts, repeated to 10,000 words and to 500 pages, and any files that are named.
Each figure is the best of several runs, in CPU seconds.
"""

import argparse
import json
import time
from pathlib import Path

from aiascg.document import SUFFIXES, read_bytes
from aiascg.extraction.outline import cross_references, defined_terms, title_zone

EXAMPLES = Path(__file__).parents[1] / "examples"
CHARACTERS_IN_A_WORD = {"en": 6.2, "zh": 1.6}
SIZES = {"10,000 words": 10_000, "50 pages": 25_000, "500 pages": 250_000}


def measure(data: bytes, name: str, runs: int) -> dict[str, float]:
    timings = []
    for _ in range(runs):
        start = time.process_time()
        document = read_bytes(data, name)
        read = time.process_time()
        title_zone(document), defined_terms(document), cross_references(document)
        timings.append((time.process_time() - start, read - start))
    total, reading = min(timings)
    return {
        "characters": len(document.text),
        "clauses": len(document.clauses),
        "read": round(reading, 3),
        "total": round(total, 3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="a folder of contracts to time as well")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    results = {}
    for example in sorted(EXAMPLES.glob("*/contract.txt")):
        document = read_bytes(example.read_bytes(), example.name)
        for size, words in SIZES.items():
            length = int(words * CHARACTERS_IN_A_WORD[document.language])
            text = ((document.text + "\n") * (length // len(document.text) + 1))[:length]
            results[f"{example.parent.name}, {size}"] = measure(text.encode(), example.name, 1 if words > 1e5 else 5)
    for path in sorted(arguments.folder.iterdir()) if arguments.folder else ():
        if path.suffix.lower() in SUFFIXES:
            results[path.name] = measure(path.read_bytes(), path.name, 3)
    if arguments.json:
        print(json.dumps(results, ensure_ascii=False))
        return
    for name, figures in results.items():
        print(f"{name:48}", *(f"{key} {value:<9}" for key, value in figures.items()))


if __name__ == "__main__":
    main()
