"""An oracle's throughput on Anvil, beside a plain web3 loop; its idle sweep; and a long run under faults.

python benchmarks/oracle.py [--json] [--records 2000]
python benchmarks/oracle.py --idle [10000]      # agreements
python benchmarks/oracle.py --faults [10000]    # records; needs Kubo and PostgreSQL
"""

import argparse
import json
import os
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from aiascg.chain import Submission, calls  # noqa: E402
from aiascg.model.evidence import Claim  # noqa: E402
from aiascg.sealing.mandate import mandate_for  # noqa: E402
from aiascg.workflow.oracles import open_oracle  # noqa: E402
from tests.support.faults import Storm  # noqa: E402
from tests.support.fleet import OUTAGES, Fleet, Worker, fleet_node  # noqa: E402
from tests.support.outside import Site  # noqa: E402
from tests.support.workspaces import PASSPHRASE, make_workspace  # noqa: E402

EACH = 10  # records for one agreement
PLAIN_RECORDS = 150
IDLE_SWEEPS = 5


def plain_loop(fleet: Fleet, url: str) -> float:
    """The same records, each in a transaction that is waited for. They are signed before the clock starts."""
    from web3 import HTTPProvider, Web3

    data = []
    for contract in fleet.contracts.values():
        briefs = mandate_for(contract, contract.version.hash(), fleet.monitor).briefs
        brief = next(brief for brief in briefs if brief.subject.id == fleet.outage)
        for number in range(EACH):
            claim = Claim(fleet.outage, reference=f"o{number}", at=contract.zone.moment(1_790_000_000 + number))
            item = brief.consign(claim, fleet.venue.domain, fleet.keys["monitor"].secret)
            data.append(calls.submit([Submission(item.gate, item.payload, item.signatures)]))
    web3 = Web3(HTTPProvider(url))
    route = {"from": web3.eth.accounts[2], "to": fleet.venue.registry}
    began = time.perf_counter()
    for one in data:
        sent = web3.eth.send_transaction(route | {"data": one})
        assert web3.eth.wait_for_transaction_receipt(sent, poll_latency=0.005)["status"]
    return len(data) / (time.perf_counter() - began)


def throughput(folder: Path, records: int) -> dict[str, float]:
    """One whole sweep is timed: poll, check, encrypt, sign, store, send, wait, and read back."""
    with (
        fleet_node() as node,
        Site(lambda path: {"outages": []}) as site,
        make_workspace(folder / "workspace", rpc=node.url) as workspace,
    ):
        fleet = Fleet(workspace, node, records // EACH, mandates=folder / "mandates")
        plain = Fleet(workspace, node, PLAIN_RECORDS // EACH, prefix="plain")
        os.environ["SITE"] = site.url
        (config := folder / "monitor.toml").write_text('key = "monitor"\nmandates = ["mandates/*"]\n' + OUTAGES)
        with open_oracle(workspace, config, passphrase=PASSPHRASE) as oracle:
            oracle.sweep(poll_all=True)
            site.answer = lambda path: {"outages": [{"id": f"o{n}", "time": 1_790_000_000 + n} for n in range(EACH)]}
            began = time.perf_counter()
            sweep = oracle.sweep(poll_all=True)
            rate = len(sweep.of("recorded")) / (time.perf_counter() - began)
            oracle.sweep(poll_all=True)  # the same replies again must add nothing
        plain_rate = plain_loop(plain, node.url)
        lost, duplicated = fleet.lost_and_duplicated([(n, f"o{i}") for n in fleet.contracts for i in range(EACH)])
    rates = {"evidence_per_second": round(rate, 1), "plain_web3_per_second": round(plain_rate, 1)}
    return rates | {"ratio": round(rate / plain_rate, 1), "records": records, "lost": lost, "duplicated": duplicated}


def idle(folder: Path, agreements: int) -> dict[str, float]:
    """A real worker, which holds every contract and awaits a fact of each. Its peak memory includes its first sweep."""
    (folder / "quiet.py").write_text(
        "from aiascg.oracle import Source\nclass Quiet(Source):\n    def observe(self, need): return None\n"
    )
    source = '[[source]]\nkind = "python"\nfact = "Inspection"\nuse = "quiet.py:Quiet"\nevery = "1d"\n'
    config = 'key = "monitor"\nagreements = ["*"]\ninterval = 1\nlease = 600\nlisten = "{listen}"\n' + source
    with fleet_node() as node, make_workspace(folder / "workspace", rpc=node.url) as workspace:
        began = time.perf_counter()
        Fleet(workspace, node, agreements)
        results = {"agreements": agreements, "set_up_s": round(time.perf_counter() - began, 1)}
        with Worker(workspace, folder / "monitor.toml", config) as worker:
            began, sweeps = time.perf_counter(), []
            while (before := worker.metrics())["evaluations_total"] < agreements:
                assert worker.process.poll() is None, worker.log.read_text()
                time.sleep(0.5)
            results["first_evaluation_of_all_s"] = round(time.perf_counter() - began, 1)
            while len(sweeps) < IDLE_SWEEPS + 2:
                time.sleep(0.25)
                if (now := worker.metrics())["sweep_seconds_count"] > before["sweep_seconds_count"]:
                    spent, count = (now[f"sweep_seconds_{n}"] - before[f"sweep_seconds_{n}"] for n in ("sum", "count"))
                    before, sweeps = now, [*sweeps, spent / count]
            status = Path(f"/proc/{worker.process.pid}/status").read_text()
        with workspace.store.read() as db:
            size = db.exec_driver_sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").scalar()
    return results | {
        "idle_sweep_s": round(max(sweeps[-IDLE_SWEEPS:]), 3),
        "evaluated_again": int(now["evaluations_total"]) - agreements,
        "peak_megabytes": round(int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6),
        "database_megabytes": round(size / 1e6, 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--records", type=int, default=2000)
    parser.add_argument("--idle", type=int, nargs="?", const=10_000, metavar="AGREEMENTS")
    parser.add_argument("--faults", type=int, nargs="?", const=10_000, metavar="RECORDS")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["XDG_STATE_HOME"] = str(folder / "state")
        if options.idle:
            results = idle(folder, options.idle)
        elif options.faults:
            storm = Storm(folder, max(10, options.faults // 20), 20, options.seed, pause=1 + options.faults / 5000)
            results = storm.run(patience=600)
        else:
            results = throughput(folder, options.records)
    print(json.dumps(results) if options.json else "\n".join(f"{name:28}{value}" for name, value in results.items()))


if __name__ == "__main__":
    main()
