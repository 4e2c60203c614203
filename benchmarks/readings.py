"""How fast readings are parsed, written, validated and compared, in CPU seconds."""

import argparse
import json
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from aiascg.model.terms import Terms
from aiascg.model.text import LANGUAGES, Lang
from aiascg.readings import complete, diff, parse, validate, write_all

EXAMPLES = Path(__file__).parents[1] / "examples"
COLD = "import sys; from aiascg.readings import parse; parse(sys.stdin.buffer.read().decode())"


def readings(count: int, lang: Lang) -> str:
    """The examples' readings, repeated as needed. Each copy of a contract has names of its own."""
    contracts = [write_all(parse(path.read_text("utf-8")), lang) for path in sorted(EXAMPLES.glob("*/readings.en.txt"))]
    lines: list[str] = []
    for copy in range(count):
        lines += re.sub(r"[]】]", rf" {copy}\g<0>", contracts[copy % len(contracts)]).splitlines()
        if len(lines) >= count:
            break
    return "\n".join(lines[:count])


def best_of(runs: int, work: Callable[[], object]) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return round(min(times), 4)


def cold_parse(text: str) -> float:
    """A new interpreter that imports the parser and reads the text."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", COLD], input=text.encode(), check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return round(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, 4)


def measure(lang: Lang) -> dict[str, float]:
    text, long_text = readings(200, lang), readings(5000, lang)
    terms, revised = parse(text), parse(text.replace("%", "5%").replace("30", "20"))
    return {
        "parse 200": best_of(5, lambda: parse(text)),
        "parse 200 in a new process": min(cold_parse(text) for _ in range(3)),
        "parse 5,000": best_of(1, lambda: parse(long_text)),
        "write 200": best_of(5, lambda: write_all(terms, lang)),
        "validate 200": best_of(5, lambda: validate(Terms(terms.items, terms.glossary))),
        "diff 200": best_of(5, lambda: diff(terms, revised)),
        "complete in 200": best_of(5, lambda: complete(text, len(text) - 3)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    results = {lang: measure(lang) for lang in LANGUAGES}
    if as_json:
        print(json.dumps(results, indent=2))
        return
    print(f"{'CPU seconds':28}{'English':>9}{'Chinese':>9}")
    for name, seconds in results["en"].items():
        print(f"{name:28}{seconds:9.3f}{results['zh'][name]:9.3f}")


if __name__ == "__main__":
    main()
