"""How fast contracts are read, and how much of the examples' readings comes from their prose alone.

python benchmarks/reading.py [--json] [--pages N] [FOLDER]

FOLDER holds English contracts as .txt files. Without it the English examples are repeated. Times are CPU seconds.
"""

import argparse
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from aiascg import readings
from aiascg.document import read_file, read_text
from aiascg.extraction import analyse
from aiascg.extraction.second_opinion import parser
from aiascg.model.errors import InputError
from aiascg.model.expressions import Day, Money, Node, Offset, Percent, Quantity, Ref
from aiascg.model.terms import Definition, Interest, Norm, Pay, Terms
from aiascg.model.tree import walk

EXAMPLES = Path(__file__).parent.parent / "examples"
WORDS_A_PAGE = 500


def contract_of(words: int, texts: list[str]) -> str:
    parts, source = [], cycle(texts)
    while words > 0:
        text = next(source)
        ends = [match.end() for match in re.finditer(r"\S+", text)][:words]
        parts.append(text[: ends[-1]])
        words -= len(ends)
    return "\n\n".join(parts)


def cpu(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return round(min(times), 3)


def cold_read(text: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "contract.txt")
        path.write_text(text, encoding="utf-8")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([Path(sys.executable).with_name("aiascg"), "read", path], check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return round(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, 3)


def speed(texts: list[str], pages: int) -> dict[str, float | None]:
    text, long_text = contract_of(10_000, texts), contract_of(pages * WORDS_A_PAGE, texts)
    figures: dict[str, float | None] = {
        "cold_read_2000_words": cold_read(contract_of(2_000, texts)),
        "warm_10000_words": cpu(lambda: analyse(read_text(text))),
        f"{pages}_pages": cpu(lambda: analyse(read_text(long_text)), runs=1),
        "peak_megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }
    try:
        parse = parser()
    except InputError:
        return figures | {"spacy_10000_words": None}
    return figures | {
        "spacy_10000_words": cpu(lambda: parse(text), runs=2),
        "with_second_opinion": cpu(lambda: analyse(read_text(text), second_opinion=True), runs=2),
    }


def figures_in(node: Node, terms: Terms, seen: frozenset[str] = frozenset()) -> set[Node]:
    """The dates, periods, sums and rates of a term and of the definitions that it uses."""
    found: set[Node] = set()
    for part in walk(node):
        term = terms.named().get(part.id) if isinstance(part, Ref) and part.id not in seen else None
        if isinstance(term, Definition):
            found |= figures_in(term.value, terms, seen | {term.name})
        elif isinstance(part, Day | Money | Percent | Quantity):
            found.add(part)
    return found


def outline_of(term: Norm | Interest, terms: Terms) -> tuple[object, ...]:
    """Who is bound and how, and the deadline. Names, triggers and formulas are left to a person to compare."""
    if isinstance(term, Interest):
        return term.rate, term.period
    bearer = terms.named()[term.bearer.id].legal_name if isinstance(term.bearer, Ref) else term.bearer
    deadline = set().union(*(figures_in(time, terms) for time in (term.by, term.within) if time))
    is_payment = isinstance(term.action, Pay)
    rates = {figure for figure in figures_in(term.action, terms) if isinstance(figure, Percent)}
    return bearer, term.modality, is_payment, frozenset(deadline), frozenset(rates)


def is_timed(term: Norm | Interest) -> bool:
    if isinstance(term, Interest) or term.by or term.within or isinstance(term.action, Pay):
        return True
    return term.upon is not None and any(isinstance(node, Offset) for node in walk(term.upon))


def drafted(folder: Path) -> dict[str, object]:
    """The written readings' norms with a deadline or a sum that the reader proposes alike, with no answer given."""
    written = readings.parse((folder / "readings.en.txt").read_text(encoding="utf-8"))
    proposed = analyse(read_file(folder / "contract.txt")).terms
    offers = [term for term in proposed.items if isinstance(term, Norm | Interest)]
    wanted = [term for term in written.items if isinstance(term, Norm | Interest) and is_timed(term)]
    missed = []
    for term in wanted:
        alike = (offer for offer in offers if set(offer.sources) & set(term.sources))
        if match := next((one for one in alike if outline_of(one, proposed) == outline_of(term, written)), None):
            offers.remove(match)
        else:
            missed.append(written.wording(term.name, "en"))
    return {"drafted": len(wanted) - len(missed), "of": len(wanted), "missed": missed}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folder", nargs="?", type=Path)
    options.add_argument("--pages", type=int, default=500)
    options.add_argument("--json", action="store_true")
    args = options.parse_args()
    paths = sorted(args.folder.glob("*.txt") if args.folder else EXAMPLES.glob("*/contract.txt"))
    documents = (read_file(path) for path in paths)
    figures = speed([document.text for document in documents if document.language == "en"], args.pages)
    examples = {path.parent.name: drafted(path.parent) for path in sorted(EXAMPLES.glob("*/readings.en.txt"))}
    results = figures | examples
    print(json.dumps(results) if args.json else "\n".join(f"{name}: {value}" for name, value in results.items()))


if __name__ == "__main__":
    main()
