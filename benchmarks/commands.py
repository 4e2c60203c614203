"""How long `sign`, `publish`, `evidence` and `status` take as new processes, with real keystores.

    python benchmarks/commands.py [--json] [--records N]

It runs the international sale on the embedded chain, and again once its history has N records.
"""

import argparse
import json
import os
import resource
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from aiascg.model.evidence import Claim
from aiascg.workflow.context import Workspace
from aiascg.workflow.exchange import mandate
from aiascg.workflow.relaying import submit
from tests.support.agreements import drafted, example
from tests.support.workspaces import PASSPHRASE, run_process

RUNS = 3
READINGS = "+ [Sensor] is a third party.\n+ [Alarm] is a recurring event attested by [Sensor].\n"


def measure(folder: Path, *command: str) -> dict[str, float]:
    """The best of a few runs, each on a copy of the workspace. The last run's result is kept."""
    before, runs = shutil.copytree(folder, folder.with_name("before")), []
    for _ in range(RUNS):
        shutil.rmtree(folder)
        shutil.copytree(before, folder)
        start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        process = run_process(*command, workspace=folder)
        if process.returncode:
            sys.exit(process.stderr)
        runs.append((time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used))
    shutil.rmtree(before)
    return {"seconds": round(min(wall for wall, _ in runs), 2), "cpu_seconds": round(min(cpu for _, cpu in runs), 2)}


def lengthen(folder: Path, records: int) -> None:
    with Workspace(folder) as workspace:
        given, key = mandate(workspace, "deal", "sensor"), workspace.keys.unlock("sensor", PASSPHRASE).secret
        (brief,) = given.briefs
        claims = (Claim(brief.subject.id, reference=f"A-{number}") for number in range(records))
        submit(workspace, given.venue, [brief.consign(claim, given.venue.domain, key) for claim in claims])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--records", type=int, default=500)
    options, results = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as parent:
        # An installed package has its bytecode, and a checkout may not.
        os.environ |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{parent}/bytecode"}
        folder, (text, prose) = Path(parent, "workspace"), example("international-sale")
        with Workspace(folder) as workspace:
            drafted(workspace, text + READINGS, prose)
        results["sign"] = measure(folder, "sign", "deal", "--as", "seller")
        run_process("sign", "deal", "--as", "buyer", workspace=folder)
        results["publish"] = measure(folder, "publish", "deal")
        results["evidence"] = measure(folder, "evidence", "deal", "5.1", "--as", "seller")
        results["status"] = measure(folder, "status", "deal")
        lengthen(folder, options.records)
        results[f"evidence_after_{options.records}"] = measure(folder, "evidence", "deal", "7", "--as", "seller")
        results[f"status_after_{options.records}"] = measure(folder, "status", "deal")
    if options.json:
        print(json.dumps(results, indent=2))
    else:
        for name, times in results.items():
            print(f"{name:24}{times['seconds']:6.2f} s, of CPU {times['cpu_seconds']:.2f} s")


if __name__ == "__main__":
    main()
