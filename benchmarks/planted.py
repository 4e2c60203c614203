"""Plants faults in real contracts, and counts how many the checks find.

python benchmarks/planted.py DATA [tuning|held-out] [--misses]

DATA holds the folders `contracts_en`, `contracts_zh`, `scenarios` and `cuad`. `data/planted.tsv` lists the faults, and
`data/contracts` holds short contracts that a language model wrote for them.
"""

import argparse
import csv
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from offsets import Offsets

from aiascg.checks.codes import CODES
from aiascg.document import read_text
from aiascg.model.findings import Finding
from aiascg.model.text import Span
from aiascg.workflow.checking import check_file

OWN = Path(__file__).with_name("data")
FAULTS_IN_A_COPY = 5


class Fault(NamedTuple):
    """`words` take the place of `replaced`. `other` is the passage that they conflict with, or the one they are in."""

    kind: str
    sort: str
    replaced: Span
    other: Span
    words: str


class Copy(NamedTuple):
    """A contract, and each of its faults with the passages that a finding must point at."""

    source: str
    text: str
    faults: list[tuple[Fault, list[Span]]]


@cache
def cuad(data: Path) -> dict[str, str]:
    (file,) = (data / "cuad").glob("*.jsonl")
    with file.open(encoding="utf-8") as lines:
        return {f"cuad/{row['id']}": row["text"] for row in map(json.loads, lines)}


def text_of(data: Path, source: str) -> str:
    folder, _, name = source.partition("/")
    if folder == "cuad":
        return cuad(data)[source]
    return (OWN / "contracts" / name if folder == "own" else data / source).read_text(encoding="utf-8")


def copies(data: Path, part: str) -> Iterator[Copy]:
    by_source = defaultdict(list)
    with (OWN / "planted.tsv").open(encoding="utf-8") as file:
        rows = csv.reader((line for line in file if line[0] != "#"), delimiter="\t", quoting=csv.QUOTE_NONE)
        for own_part, source, kind, sort, *places, words in rows:
            if own_part == part:
                a, b, c, d = map(int, places)
                by_source[source].append(Fault(kind, sort, Span(a, b), Span(c, d), words))
    for source, faults in by_source.items():
        yield from (_planted(source, text_of(data, source), batch) for batch in _batches(faults))


def _batches(faults: list[Fault]) -> list[list[Fault]]:
    """No two faults of a copy touch one passage, and no copy has both conflicts and drafting errors."""
    batches: list[list[Fault]] = []
    for fault in faults:
        fitting = (
            batch
            for batch in batches
            if len(batch) < FAULTS_IN_A_COPY
            and all(bool(one.sort) == bool(fault.sort) and one.other != fault.other for one in batch)
            and (fault.sort or all(one.kind != fault.kind for one in batch))
        )
        if batch := next(fitting, None):
            batch.append(fault)
        else:
            batches.append([fault])
    return batches


def _planted(source: str, text: str, faults: list[Fault]) -> Copy:
    faults = sorted(faults, key=lambda fault: fault.replaced.start)
    growth = [len(fault.words) - (fault.replaced.end - fault.replaced.start) for fault in faults]
    placed = []
    for index, fault in enumerate(faults):
        start = fault.replaced.start + sum(growth[:index])
        shift = sum(more for one, more in zip(faults, growth, strict=True) if one.replaced.end <= fault.other.start)
        own, other = Span(start, start + len(fault.words)), Span(fault.other.start + shift, fault.other.end + shift)
        is_an_edit = fault.replaced.start < fault.replaced.end
        passages = [own, other] if fault.sort else [Span(other.start, other.end + growth[index]) if is_an_edit else own]
        placed.append((fault, passages))
    for fault in reversed(faults):
        text = text[: fault.replaced.start] + fault.words + text[fault.replaced.end :]
    return Copy(source, text, placed)


def points_at(spans: Sequence[Span], passage: Span) -> bool:
    return any(span.start < passage.end and passage.start < span.end for span in spans)


def is_found(findings: Sequence[Finding], fault: Fault, passages: list[Span], offsets: Offsets) -> bool:
    """A decoy is a conflict that the contract settles, so to find one is a false alarm."""
    group = "conflict" if fault.sort else fault.kind
    return any(
        finding.code in CODES
        and CODES[finding.code].group == group
        and all(points_at([Span(*offsets.given(span)) for span in finding.spans], passage) for passage in passages)
        for finding in findings
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", nargs="?", choices=("tuning", "held-out"), default="tuning")
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    planted, found = Counter(), Counter()
    for copy in copies(args.data, args.part):
        report = check_file(read_text(copy.text))
        offsets = Offsets(report.text, copy.text)
        for fault, passages in copy.faults:
            hit = is_found(report.findings, fault, passages, offsets)
            for name in {fault.kind, f"{fault.kind}: {fault.sort}" if fault.kind == "conflict" else fault.kind}:
                planted[name] += 1
                found[name] += hit
            if args.misses and hit == (fault.kind == "decoy"):
                print(fault.kind, *(" ".join(passage.of(copy.text).split()) for passage in passages), sep="\n    ")
    print("\n".join(f"{name:24}{found[name]} of {planted[name]}" for name in sorted(planted)))


if __name__ == "__main__":
    main()
