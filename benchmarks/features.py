"""Every feature through the command line, the Python API and HTTP, on a contract and on ones 10 and 100 times as long.

A command is a new process with default keystores, and has its peak memory. Python and HTTP are warm: they have run the
whole job once. The contracts are generated from a seed, of clause types that the reader was not tuned on.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from web import Client, served

import aiascg
from aiascg.model.evm import from_hex, to_hex
from aiascg.workflow.hosted import people
from aiascg.workspace.keys import LocalKey

PASSPHRASE = "benchmark"
WORDS_IN_SMALLEST = 2_000 // 10
EDIT = "2 [Deposit]: [Lessee] shall pay EUR 999.00 to [Lessor], by 9 May 2031."
CHINESE = "承租人应当在收到租赁设备后十个工作日内完成验收，逾期未提出书面异议的，视为设备符合约定。\n"
MACHINES = ("crane", "loader", "generator", "compressor", "forklift", "excavator", "hoist", "mixer", "roller")
CLAUSES = (
    "The Lessor shall deliver {machine} {n} to the Lessee no later than {day}.",
    "The Lessee shall pay EUR {sum:,} to the Lessor on or before {day}.",
    "Within {days} Business Days after delivery under Clause {first}, the Lessee shall inspect {machine} {n}.",
    "The Lessee must not sublet {machine} {n} or remove it from the site, unless the Lessor agrees in writing.",
    "Title to {machine} {n} remains with the Lessor at all times, and nothing in this Lease passes any interest in it "
    "to the Lessee other than the right to use it.",
)

Steps = Iterator[tuple[str, Callable[[], object]]]


def contract(words: int) -> str:
    chance = random.Random(words)
    lines = [
        "EQUIPMENT LEASE",
        'This Lease is dated 2 November 2026 between Tervo Plant Oy (the "Lessor") and Ravel Bau AG (the "Lessee").',
    ]
    while (words := words - len(lines[-1].split())) > 0:
        item, place = divmod(len(lines) - 2, len(CLAUSES))
        values = {"machine": MACHINES[item % len(MACHINES)], "n": f"no. {item + 1}", "first": item * len(CLAUSES) + 1}
        values |= {"day": f"{chance.randint(1, 28)} June 2031", "sum": chance.randrange(900, 90_000)}
        lines.append(f"{len(lines) - 1}. " + CLAUSES[place].format(days=chance.randint(3, 20), **values))
    return "\n\n".join(lines)


def run(*command: str) -> float:
    """Returns the peak memory in MB."""
    environment = os.environ | {"AIASCG_WORKSPACE": "commands", "AIASCG_PASSPHRASE": PASSPHRASE}
    process = subprocess.Popen([sys.executable, "-m", "aiascg", *command], env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, command[0] == "check"), command
    return usage.ru_maxrss / 1024


def command_line() -> Steps:
    def step(line: str, *more: str) -> tuple[str, Callable[[], float]]:
        return line.split()[0], partial(run, *line.split(), *more)

    yield from map(step, ("--help", "read lease.txt", "check lease.txt", "segment chinese.txt"))
    for key in ("lessor", "lessee"):
        run("key", "new", key)
    yield step("draft lease.txt --name deal --party Lessor=lessor --party Lessee=lessee --rest-as-prose")
    yield step("show deal --lang zh")
    yield step("edit deal --reading", EDIT)
    yield from map(step, ("diff deal", "simulate deal --at 2031-12-31", "sign deal --as lessor"))
    run("sign", "deal", "--as", "lessee")
    yield from map(step, ("publish deal", "evidence deal 2 --as lessee", "status deal", "audit deal"))


def python_api() -> Steps:
    with aiascg.Workspace("python") as workspace:
        keys, own = {"Lessor": "lessor", "Lessee": "lessee"}, {"passphrase": PASSPHRASE}
        for key in keys.values():
            aiascg.new_key(workspace, key, **own)
        yield "read", partial(aiascg.read, "lease.txt")
        yield "check", partial(aiascg.check_file, "lease.txt")
        yield "segment", partial(aiascg.segment, Path("chinese.txt").read_text("utf-8"))
        yield "draft", partial(aiascg.draft, workspace, "lease.txt", name="deal", parties=keys, rest_as_prose=True)
        yield "show", partial(aiascg.show, workspace, "deal", lang="zh")
        yield "edit", partial(aiascg.edit, workspace, "deal", readings=EDIT)
        yield "diff", partial(aiascg.diff, workspace, "deal")
        yield "simulate", partial(aiascg.simulate_draft, workspace, "deal", at="2031-12-31")
        yield "sign", partial(aiascg.sign, workspace, "deal", "lessor", **own)
        aiascg.sign(workspace, "deal", "lessee", **own)
        yield "publish", partial(aiascg.publish, workspace, "deal")
        yield "evidence", partial(aiascg.submit_evidence, workspace, "deal", "2", "lessee", **own)
        yield "status", partial(aiascg.status, workspace, "deal")
        yield "audit", partial(aiascg.run_audit, workspace, "deal")


def http(lessor: Client, lessee: Client) -> Steps:
    made: list[str] = []
    text, keys = Path("lease.txt").read_text(), {lessor: LocalKey.of(), lessee: LocalKey.of()}
    yield "draft", lambda: made.append(lessor.wait_for(lessor.ask("/agreements", {"text": text})))
    (deal,) = made

    def base() -> dict[str, int]:
        return {"base": lessor.ask(f"{deal}/revisions?limit=1")["total"]}

    def sign(client: Client, what: str, body: dict[str, object]) -> None:
        digest = client.ask(f"{deal}/{what}", body)["digest"]
        client.ask(f"{deal}/signatures", {"digest": digest, "signature": to_hex(keys[client].sign(from_hex(digest)))})

    ours, theirs = (party["id"] for party in lessor.ask(deal)["parties"])
    lessor.ask(f"{deal}/seat", {"party": ours}, "PUT")
    invitation = lessor.ask(f"{deal}/invitations", {"party": theirs})["url"].partition("#")[2]
    lessee.ask("/invitations/accept", {"token": invitation, "name": "Lessee", "lang": "en"})
    for client, key in keys.items():
        client.ask(f"{deal}/key", {"address": key.address}, "PUT")
    lessor.ask(f"{deal}/edits", base() | {"rest_as_prose": True})
    yield "check", partial(lessor.timed, f"{deal}/findings")
    yield "show", partial(lessor.timed, f"{deal}/review?lang=zh")
    yield "edit", partial(lessor.timed, f"{deal}/edits", (before := base()) | {"readings": EDIT})
    yield "diff", partial(lessor.timed, f"{deal}/difference?old={before['base']}")
    yield "simulate", partial(lessor.timed, f"{deal}/rehearsal", {"events": [], "at": "2031-12-31"})
    yield "sign", partial(sign, lessor, "signing", base())
    sign(lessee, "signing", base())
    yield "publish", partial(lessor.timed, f"{deal}/publication", None, "POST")
    yield "evidence", partial(sign, lessee, "evidence", {"subject": "2", "action": "attest"})
    yield "status", partial(lessor.timed, f"{deal}/statement")
    yield "audit", partial(lessor.timed, f"{deal}/audit")


def measure(steps: Callable[[], Steps], words: int) -> dict[str, dict[str, float]]:
    found = {}
    with TemporaryDirectory() as folder, chdir(folder):
        Path("lease.txt").write_text(contract(words))
        Path("chinese.txt").write_text(CHINESE * (words // 25), "utf-8")
        for feature, step in steps():
            began = time.perf_counter()
            result = step()
            found[feature] = {"seconds": round(time.perf_counter() - began, 3)}
            found[feature] |= {"peak_mb": round(result)} if isinstance(result, float) else {}
    return found


def series(steps: Callable[[], Steps], sizes: list[int], *, warm: bool = True) -> dict[str, dict[int, dict]]:
    if warm:
        measure(steps, WORDS_IN_SMALLEST + 50)
    runs = {words: measure(steps, words) for words in sizes}
    return {feature: {words: runs[words][feature] for words in sizes} for feature in runs[sizes[0]]}


def over_http(sizes: list[int]) -> dict[str, dict[int, dict]]:
    with TemporaryDirectory() as folder, aiascg.Workspace(folder) as workspace:
        users = (people.owner(workspace), people.add_user(workspace, "Lessee"))
        tokens = [people.new_token(workspace, user, "benchmark", 1).token for user in users]
        with served(folder) as (url, _):
            return series(lambda: http(*(Client(url, token) for token in tokens)), sizes)


def main() -> None:
    interfaces = {
        "command": partial(series, command_line, warm=False),
        "python": partial(series, python_api),
        "http": over_http,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, nargs="+", default=[WORDS_IN_SMALLEST * 10**power for power in range(3)])
    parser.add_argument("--only", choices=list(interfaces), nargs="+", default=list(interfaces))
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    # Commands first: on Linux a child's peak memory starts from its parent's, and this one grows.
    results = {name: run_all(options.words) for name, run_all in interfaces.items() if name in options.only}
    if options.json:
        print(json.dumps(results, indent=2))
        return
    print(f"{'words':18}", *(f"{words:>18,}" for words in options.words), "  last step's growth")
    for name, features in results.items():
        for feature, runs in features.items():
            cells = (
                f"{run['seconds']:.3f} s" + (f" {run['peak_mb']:4} MB" if "peak_mb" in run else "")
                for run in runs.values()
            )
            last_two = [max(run["seconds"], 0.001) for run in runs.values()][-2:]
            print(f"{name:8} {feature:9}", *(f"{cell:>18}" for cell in cells), f"  x{last_two[-1] / last_two[0]:.1f}")


if __name__ == "__main__":
    main()
