"""Every feature through each interface that it has, on a contract and on ones 10 and 100 times as long.

A command is a new process with default keystores. Python and HTTP are warm: they have run the whole job once. A peer
does the nearest job on the same file, in the same way. The lease is of clause types that the reader was not tuned on.
"""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from lease import EDIT, write_inputs
from meters import Cost, of_process, of_step

import aiascg

SMALLEST = 200  # words
SPACY_MODEL = os.environ.get("AIASCG_SPACY_MODEL", "en_core_web_sm")
# Each peer's feature, its file, and the code that gives the function to call on the file's text.
PEERS = {
    "spacy": ("read", "lease.txt", f"spacy.load({SPACY_MODEL!r}, exclude=['ner', 'lemmatizer'])"),
    "jieba": ("segment", "chinese.txt", "jieba.lcut"),
    "rjieba": ("segment", "chinese.txt", "rjieba.cut"),
}

# Each is run in a folder of inputs, and is told how many payments its statement has.
Job = Callable[[int], Iterator[tuple[str, Cost]]]
Results = dict[str, dict[int, Cost]]


def command_line(payments: int) -> Iterator[tuple[str, Cost]]:
    def run(line: str, *more: str, says: str = "", times: int = 1) -> tuple[str, Cost]:
        feature = line.split()[0]
        cost, output = of_process(["-m", "aiascg", *line.split(), *more], (0, feature == "check"))
        assert not says or output.count(says) == times, output
        return feature, cost

    yield from map(run, ("--help", "read lease.txt", "check lease.txt", "segment chinese.txt"))
    with aiascg.Workspace() as workspace:
        for key in ("lessor", "lessee"):
            aiascg.new_key(workspace, key, passphrase=os.environ["AIASCG_PASSPHRASE"])
    yield run("draft lease.txt --name deal --party Lessor=lessor --party Lessee=lessee --rest-as-prose")
    yield run("show deal --lang zh")
    yield run("edit deal --reading", EDIT)
    yield from map(run, ("diff deal", "simulate deal --at 2031-12-31", "sign deal --as lessor"))
    run("sign deal --as lessee")
    yield from map(run, ("publish deal", "evidence deal 2 --as lessee", "status deal", "audit deal"))
    yield run("oracle run bank.toml --once", says="recorded: ", times=payments)


def python_api(payments: int) -> Iterator[tuple[str, Cost]]:
    def run(feature: str, function: Callable[..., object], *given: object, **options: object) -> tuple[str, Cost]:
        return feature, of_step(partial(function, *given, **options), os.getpid())

    def sweep() -> None:
        assert len(aiascg.sweep_oracle(workspace, "bank.toml").of("recorded")) == payments

    with aiascg.Workspace() as workspace:
        keys = {"Lessor": "lessor", "Lessee": "lessee"}
        for key in keys.values():
            aiascg.new_key(workspace, key, passphrase=os.environ["AIASCG_PASSPHRASE"])
        yield run("read", aiascg.read, "lease.txt")
        yield run("check", aiascg.check_file, "lease.txt")
        yield run("segment", aiascg.segment, Path("chinese.txt").read_text("utf-8"))
        yield run("draft", aiascg.draft, workspace, "lease.txt", name="deal", parties=keys, rest_as_prose=True)
        yield run("show", aiascg.show, workspace, "deal", lang="zh")
        yield run("edit", aiascg.edit, workspace, "deal", readings=EDIT)
        yield run("diff", aiascg.diff, workspace, "deal")
        yield run("simulate", aiascg.simulate_draft, workspace, "deal", at="2031-12-31")
        yield run("sign", aiascg.sign, workspace, "deal", "lessor")
        aiascg.sign(workspace, "deal", "lessee")
        yield run("publish", aiascg.publish, workspace, "deal")
        yield run("evidence", aiascg.submit_evidence, workspace, "deal", "2", "lessee")
        yield run("status", aiascg.status, workspace, "deal")
        yield run("audit", aiascg.run_audit, workspace, "deal")
        yield run("oracle", sweep)


def http_steps(lessor, lessee) -> Iterator[tuple[str, Callable[[], object]]]:
    """The API has no route that only reads or segments, and none that runs an oracle."""
    from aiascg.model.evm import from_hex, to_hex
    from aiascg.workspace.keys import LocalKey

    made: list[str] = []
    text, keys = Path("lease.txt").read_text(), {lessor: LocalKey.of(), lessee: LocalKey.of()}
    yield "draft", lambda: made.append(lessor.wait_for(lessor.ask("/agreements", {"text": text})))
    (deal,) = made

    def base() -> dict[str, int]:
        return {"base": lessor.ask(f"{deal}/revisions?limit=1")["total"]}

    def sign(client, what: str, body: dict[str, object]) -> None:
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


def series(job: Job, sizes: list[int], *, warm: bool = True) -> Results:
    results: Results = {}
    for place, words in enumerate([SMALLEST + 50] * warm + sizes):
        with TemporaryDirectory() as folder, chdir(folder):
            for feature, cost in job(write_inputs(words)):
                if place >= warm:
                    results.setdefault(feature, {})[words] = cost
    return results


def by_command(sizes: list[int]) -> Results:
    def job(payments: int) -> Iterator[tuple[str, Cost]]:
        yield from command_line(payments)
        for peer in installed_peers():
            feature, file, function = PEERS[peer]
            code = f"import {peer}; {function}(open({file!r}, encoding='utf-8').read())"
            yield f"{feature}: {peer}", of_process(["-c", code])[0]

    of_process(["-m", "compileall", "-q", str(Path(aiascg.__file__).parent)])  # as an install does
    return series(job, sizes, warm=False)


def peer_in_python(peer: str, sizes: list[int]) -> Results:
    feature, file, code = PEERS[peer]
    function = eval(code, {peer: import_module(peer)})

    def job(_payments: int) -> Iterator[tuple[str, Cost]]:
        yield f"{feature}: {peer}", of_step(partial(function, Path(file).read_text("utf-8")), os.getpid())

    return series(job, sizes)


def in_python(sizes: list[int]) -> Results:
    """Each in a process of its own, so that none is charged with another's memory."""
    runs = [partial(series, python_api), *(partial(peer_in_python, peer) for peer in installed_peers())]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        return {feature: costs for run in runs for feature, costs in pool.submit(run, sizes).result().items()}


def over_http(sizes: list[int]) -> Results:
    from web import Client, served

    from aiascg.workflow.hosted import people

    with TemporaryDirectory() as folder, aiascg.Workspace(folder) as workspace:
        users = (people.owner(workspace), people.add_user(workspace, "Lessee"))
        tokens = [people.new_token(workspace, user, "benchmark", 1).token for user in users]
        with served(folder) as (url, pid):

            def job(_payments: int) -> Iterator[tuple[str, Cost]]:
                for feature, step in http_steps(*(Client(url, token) for token in tokens)):
                    yield feature, of_step(step, pid)

            return series(job, sizes)


def installed_peers() -> list[str]:
    has_model = Path(SPACY_MODEL).is_dir() or find_spec(SPACY_MODEL)
    return [peer for peer in PEERS if find_spec(peer) and (peer != "spacy" or has_model)]


def print_table(results: dict[str, Results], sizes: list[int]) -> None:
    """A peer stands under its feature. The growth is from the last size but one to the last."""
    print(f"{'words':25}", *(f"{words:>17,}" for words in sizes), "  growth of time, memory")
    for interface, features in results.items():
        order = list(features)
        for name in sorted(order, key=lambda name: order.index(name.partition(":")[0])):
            costs = list(features[name].values())
            cells = (f"{cost.seconds:8.3f} s {cost.peak_mb:3.0f} MB" for cost in costs)
            growth = (f"x{last / before:.1f}" for before, last in zip(costs[-2:][0], costs[-1], strict=True))
            print(f"{interface:8} {name:16}", *cells, " ", ", ".join(growth))


def main() -> None:
    interfaces = {"command": by_command, "python": in_python, "http": over_http}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, nargs="+", default=[SMALLEST * 10**power for power in range(3)])
    parser.add_argument("--only", choices=list(interfaces), nargs="+", default=list(interfaces))
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith("AIASCG_") and name != "AIASCG_SPACY_MODEL"]:
        del os.environ[name]  # the user's own node and database play no part
    os.environ |= {"AIASCG_WORKSPACE": "workspace", "AIASCG_PASSPHRASE": "benchmark"}
    for peer in PEERS.keys() - set(installed_peers()):
        print(f"{peer} is not installed, or lacks its model, and is left out.", file=sys.stderr)
    results = {name: run(options.words) for name, run in interfaces.items() if name in options.only}
    if options.json:
        plain = {
            interface: {name: {words: cost._asdict() for words, cost in costs.items()} for name, costs in rows.items()}
            for interface, rows in results.items()
        }
        print(json.dumps(plain, indent=2))
    else:
        print_table(results, options.words)


if __name__ == "__main__":
    main()
