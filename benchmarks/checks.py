"""Times the checks on contracts of 1,000 and 10,000 norms, and a cold `aiascg check` of 2,000 words.

python benchmarks/checks.py [--json]
"""

import argparse
import json
import math
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from aiascg.codic import Dictionary
from aiascg.document import read_text
from aiascg.workflow.checking import check_draft
from aiascg.workflow.reading import propose

OPENINGS = {
    "en": 'SUPPLY AGREEMENT\n\nMade on 1 March 2027 between Alder Ltd (the "Seller") and Birch Inc. (the "Buyer").\n',
    "zh": "供货合同\n\n甲方：青禾商贸有限公司\n乙方：白川实业有限公司\n签订日期：2027年3月1日\n",
}
NORMS = {
    "en": (
        "The {party} shall {verb} the {a} and the {b} within {n} days after the {c}.",
        "The {party} shall not {verb} any {a} or {b} without the written consent of the {other}.",
        "If the {a} is late, the {party} may {verb} the {b} of the {c}.",
        "The {party} shall pay the {other} a {a} fee of USD {n},000 for each {b}.",
    ),
    "zh": (
        "{party}应在{c}后{n}日内{verb}{a}和{b}。",
        "未经{other}书面同意，{party}不得{verb}{a}或{b}。",
        "{a}不合格的，{party}有权{verb}{c}的{b}。",
        "{party}应就{b}向{other}支付{a}费{n},000元。",
    ),
}
PARTIES = {"en": ("Seller", "Buyer"), "zh": ("甲方", "乙方")}


def contract(norms: int, lang: str) -> str:
    """Random norms from a small stock of words, so that many are alike and some conflict."""
    chance = random.Random(norms)
    concepts = Dictionary.core().concepts.values()
    verbs, nouns = ([c.wordings(lang)[0] for c in concepts if c.pos == pos] for pos in ("verb", "noun"))
    verbs, nouns = chance.sample(verbs, 60), chance.sample(nouns, 300)
    lines = [OPENINGS[lang]]
    for index in range(norms):
        (party, other), (a, b, c) = chance.sample(PARTIES[lang], 2), chance.sample(nouns, 3)
        words = {"party": party, "other": other, "verb": chance.choice(verbs), "a": a, "b": b, "c": c}
        lines.append(
            f"{index // 20 + 1}.{index % 20 + 1} " + chance.choice(NORMS[lang]).format(n=chance.randint(2, 90), **words)
        )
    return "\n".join(lines)


def checking_time(norms: int, lang: str) -> dict[str, float]:
    """Seconds for the findings and the fairness of a contract that has been read. numpy's threads add to the CPU's."""
    draft = propose(read_text(contract(norms, lang)))
    wall, cpu = time.perf_counter(), time.process_time()
    check_draft(draft)
    return {"s": time.perf_counter() - wall, "cpu_s": time.process_time() - cpu}


def cold_time() -> dict[str, float]:
    """The best of three new processes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "contract.txt")
        path.write_text(contract(115, "en"), encoding="utf-8")
        runs = []
        for _ in range(3):
            used, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
            done = subprocess.run(
                [Path(sys.executable).with_name("aiascg"), "check", path], capture_output=True, text=True
            )
            if done.stderr:
                sys.exit(done.stderr)
            runs.append((time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used))
        words = len(path.read_text(encoding="utf-8").split())
    return {
        "cold_words": words,
        "cold_wall_s": min(wall for wall, _ in runs),
        "cold_cpu_s": min(cpu for _, cpu in runs),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    figures = {
        f"{lang}_{norms}_norms_{unit}": seconds
        for lang in NORMS
        for norms in (1000, 10000)
        for unit, seconds in checking_time(norms, lang).items()
    }
    for lang in NORMS:  # 1 is linear, and 2 quadratic
        figures[f"{lang}_growth_exponent"] = math.log10(
            figures[f"{lang}_10000_norms_s"] / figures[f"{lang}_1000_norms_s"]
        )
    figures = {name: round(value, 2) for name, value in (figures | cold_time()).items()}
    print(json.dumps(figures) if args.json else "\n".join(f"{name:24}{value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
