"""Whether the embedded chain slows down as it grows.

    python benchmarks/chain.py [--json] [--transactions N]

It times one record and one reading, in this process and as a new one, on a new chain and after N transactions.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from aiascg.chain import Registry, Submission  # noqa: E402
from aiascg.model import codec  # noqa: E402
from tests.support.deals import SELLER, published  # noqa: E402

RECORDS_PER_AGREEMENT = 20
OPEN = "import sys; from aiascg.chain import *; registry = Registry.embedded(sys.argv[1]); "
SUBMIT = OPEN + "import msgspec; assert registry.submit([msgspec.json.decode(sys.argv[2], type=Submission)])"
READ = OPEN + "assert registry.history(sys.argv[2]).entries"


def cold(program: str, *arguments: str) -> float:
    """CPU seconds of a new process."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-c", program, *arguments], check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def warm(registry: Registry, item: Submission) -> float:
    before = time.process_time()
    registry.submit([item])
    return time.process_time() - before


def measure(registry: Registry, path: Path) -> dict[str, float]:
    deal = published(registry)
    items = [deal.evidence(deal.shipped, number.to_bytes(128), SELLER) for number in range(RECORDS_PER_AGREEMENT)]
    return {
        "submit_ms": round(1000 * statistics.median(warm(registry, item) for item in items[3:]), 1),
        "cold_submit_s": round(min(cold(SUBMIT, str(path), codec.encode(item).decode()) for item in items[:3]), 2),
        "cold_history_s": round(min(cold(READ, str(path), deal.id) for _ in range(3)), 2),
        "megabytes": round(path.stat().st_size / 1e6, 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--transactions", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Registry.embedded(path := Path(folder, "chain")) as registry:
        results = {"new": measure(registry, path)}
        while registry.block().number < options.transactions:
            deal = published(registry)
            for number in range(RECORDS_PER_AGREEMENT):
                registry.submit([deal.evidence(deal.shipped, number.to_bytes(128), SELLER)])
        results[f"after_{options.transactions}"] = measure(registry, path)
    print(json.dumps(results) if options.json else "\n".join(f"{name:14}{row}" for name, row in results.items()))


if __name__ == "__main__":
    main()
