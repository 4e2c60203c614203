"""The API's speed, against `aiascg serve` in a process of its own, over HTTP on loopback.

    python benchmarks/web.py [--json] [--keep DIR]

Publishing the 1,000 agreements takes minutes; with --keep, later runs use them again.
"""

import argparse
import json
import os
import random
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from msgspec.structs import replace

from aiascg.model.evm import from_hex
from aiascg.model.typed_data import Signature, digest
from aiascg.sealing.contract import Contract
from aiascg.sealing.sealer import seal
from aiascg.sealing.wiring import wire
from aiascg.workflow import drafting
from aiascg.workflow.connection import choose_venue, open_registry
from aiascg.workflow.context import Workspace
from aiascg.workflow.evidence import prepare_evidence
from aiascg.workflow.hosted import overview, people
from aiascg.workflow.parties import find_party
from aiascg.workflow.proposal import agreement_message
from aiascg.workflow.requests import accept_signature
from aiascg.workflow.showing import load
from aiascg.workspace import agreements, drafts, members
from aiascg.workspace.keys import LocalKey

EXAMPLE = Path(__file__).parents[1] / "examples/international-sale"
USERS = 20
GOODS = ("valves", "pumps", "cables", "sensors", "filters", "motors", "bearings", "panels", "hoses", "gaskets")
MONTHS = ("March", "April", "May", "June", "July", "August", "September", "October", "November")
CLAUSES = (
    "The Seller shall deliver the {goods} of Lot {n} to the Buyer by {day}.",
    "The Buyer shall pay USD {sum:,} to the Seller for Lot {n} by {day}.",
    "The Buyer shall inspect the {goods} of Lot {n} within {days} days after delivery, and may reject any that do not "
    "conform to the Specification by written notice to the Seller.",
    "The Seller shall not substitute other {goods} for those of Lot {n} without the Buyer's prior written consent.",
    "The Seller warrants that the {goods} of Lot {n} are new and free from defects in materials and workmanship, and "
    "that they comply with all laws that apply at the place of delivery.",
    "The Buyer shall pay a handling fee of USD {sum:,} to the Seller for Lot {n} by 0{short}/0{other}/2027.",
)


def long_contract(clauses):
    """One clause in six has a date that can be read in two ways, and so a question."""
    chance = random.Random(clauses)
    lines = [
        "SUPPLY AGREEMENT",
        'This Agreement is made on 1 February 2027 between Norhaven Works Ltd (the "Seller") and Calder Marine GmbH '
        '(the "Buyer").',
    ]
    for index in range(clauses):
        section, place = divmod(index, len(CLAUSES))
        values = {"goods": GOODS[section % len(GOODS)], "n": section + 1, "sum": chance.randrange(1_000, 90_000)}
        values |= {"day": f"{chance.randint(1, 28)} {chance.choice(MONTHS)} 2027", "days": chance.randint(5, 30)}
        values |= {"short": chance.randint(3, 5), "other": chance.randint(6, 9)}
        lines += [f"{section + 1}. Lot {section + 1}"] * (place == 0)
        lines.append(f"{section + 1}.{place + 1} {CLAUSES[place].format(**values)}")
    return "\n\n".join(lines)


def fill(workspace, count):
    """Copies of the example sale, each published with one record, and each between two of the users."""
    users = [user for user in people.list_users(workspace) if not user.owner]
    users += [people.add_user(workspace, f"User {index}") for index in range(len(users), USERS)]
    keys = {name: LocalKey.of(bytes([index] * 32)) for index, name in enumerate(("Seller", "Buyer", "Surveyor"), 1)}
    text, addresses = (EXAMPLE / "readings.en.txt").read_text("utf-8"), {n: key.address for n, key in keys.items()}
    drafting.draft(workspace, EXAMPLE / "contract.txt", name="model", all_readings=text, parties=addresses)
    draft = load(workspace, "model").draft

    venue = choose_venue(workspace)
    registry, model = (
        open_registry(workspace, venue),
        seal(draft.analysis.document, draft.terms, venue, bytes(32)).sealed,
    )

    def published(name):
        """As `sign` and `publish` leave it, without checking the same terms a thousand times."""
        secret, deadline = secrets.token_bytes(32), people.now() + 3600
        contract = Contract(replace(model, secret=secret, wiring=wire(model.terms, model.zone, secret, None)))
        message, signing = agreement_message(contract), (keys["Seller"], keys["Buyer"])
        signatures = [
            Signature(key.address, key.sign(digest(venue.domain, message, key.address, deadline)), deadline)
            for key in signing
        ]
        registry.publish(contract.version, workspace.content.put(contract.encrypted), signatures)
        return agreements.Deal(name, secret, venue), contract

    with workspace.store.read() as db:
        known = set(drafts.names(db))
    for index in (index for index in range(count) if f"sale-{index}" not in known):
        name, sides = f"sale-{index}", {"Seller": users[index % USERS], "Buyer": users[(index + 1) % USERS]}
        deal, contract = published(name)
        with workspace.store.write() as db:
            drafts.add(db, name, draft, after=0, created=workspace.clock())
            agreements.keep_deal(db, deal)
            agreements.add_contract(db, name, contract)
            members.open_matter(db, name, people.OWNER, f"Sale {index}", people.now())
            for party, user in sides.items():
                members.add(db, members.Member(name, user.id, "party", find_party(draft, party), None, True, 0))
        paid = prepare_evidence(
            workspace, name, "Advance payment", "Buyer", value=f"USD {1000 + index}", reference="TT"
        )
        accept_signature(workspace, name, keys["Buyer"].sign(from_hex(paid.digest)), digest=paid.digest)
    return users


class Client:
    """The standard library's, since it shares the machine with the server and should take little of it."""

    def __init__(self, url, token):
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=600)
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def timed(self, path, body=None, method=None):
        began = time.perf_counter()
        method, data = method or ("GET" if body is None else "POST"), None if body is None else json.dumps(body)
        self.connection.request(method, f"/api{path}", data, self.headers)
        response = self.connection.getresponse()
        data, took = response.read(), time.perf_counter() - began
        assert response.status < 300, (path, response.status, data)
        return took, data

    def ask(self, path, body=None, method=None):
        return json.loads(self.timed(path, body, method)[1] or "null")

    def wait_for(self, job):
        while job["state"] not in ("done", "failed"):
            time.sleep(0.05)
            job = self.ask(f"/jobs/{job['id']}")
        assert job["state"] == "done", job
        return f"/agreements/{job['agreement']}"


@contextmanager
def served(folder):
    command = [sys.executable, "-m", "aiascg", "serve", "--workspace", folder, "--port", "0", "--rate", "1000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(line for line in process.stdout if line.startswith("http")).partition("/enter")[0], process.pid
        finally:
            process.terminate()


def cpu_seconds(pid):
    """Of the server and its workers, on Linux. It shows what a request costs even when others share the machine."""
    try:
        stat = Path(f"/proc/{pid}/stat").read_text().split()
        children = [each for path in Path(f"/proc/{pid}/task").glob("*/children") for each in path.read_text().split()]
    except OSError:
        return 0
    if int(stat[18]) > os.nice(0):  # an upload, which is read at low priority
        return 0
    return sum(map(int, stat[13:15])) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


def figures(times, cpu=None):
    times = sorted(times)
    found = {"requests": len(times), "median_s": statistics.median(times), "p95_s": times[int(0.95 * len(times))]}
    found |= {"server_cpu_s": cpu / len(times)} if cpu else {}
    return {name: round(value, 4) for name, value in found.items()}


def drafting_figures(client, pid, clauses):
    """Each review is of a revision that nobody has looked at yet."""
    began = time.perf_counter()
    deal = client.wait_for(client.ask("/agreements", {"text": long_contract(clauses)}))
    found = {"upload": figures([time.perf_counter() - began])}
    review, times, cpu = client.ask(f"{deal}/review"), {}, {}
    assert sum(clause["kind"] == "operative" for clause in review["clauses"]) == clauses

    def measure(name, *requests):
        before = cpu_seconds(pid)
        times.setdefault(name, []).append(sum(client.timed(deal + path, body)[0] for path, body in requests))
        cpu[name] = cpu.get(name, 0) + cpu_seconds(pid) - before

    def edit(name, **change):
        base = client.ask(f"{deal}/revisions?limit=1")["total"]
        measure(name, ("/edits", {"base": base, **change}))
        assert client.ask(f"{deal}/revisions?limit=1")["total"] == base + 1

    questions = [question for question in review["questions"] if (question["clause"] or "").endswith(".6")]
    for index, question in enumerate(questions[:5]):
        clause = f"{index + 1}.2"
        reading = f"{clause} [Price {index}]: [Buyer] shall pay USD {500 + index} to [Seller], by 9 May 2027."
        measure("check a reading", ("/readings/check", {"text": reading, "clauses": [clause]}))
        measure("complete a reading", ("/readings/complete", {"text": reading, "cursor": reading.index("Buyer")}))
        edit("edit a reading", readings=reading, clauses=[clause])
        measure("review and approvals", (f"/review?lang={('en', 'zh')[index % 2]}", None), ("/approvals", None))
        edit("answer a question", answers={question["id"]: question["choices"][0]["value"]})
        measure("review, approvals and findings", ("/review", None), ("/approvals", None), ("/findings", None))
        edit("reword a clause", wording={f"{index + 1}.1": f"The Seller shall deliver it by {index + 1} May 2027."})
    found |= {name: figures(times[name], cpu[name]) for name in times}
    return {f"{clauses} clauses: {name}": row for name, row in found.items()}


def crowd(clients, pid, paths, rounds):
    """All users at once, each sending its next request as soon as it has an answer."""
    for client in clients:
        client.connection.close()  # it may have been idle for too long
    before = cpu_seconds(pid)
    with ThreadPoolExecutor(len(clients)) as pool:
        done = pool.map(lambda client: [client.timed(path)[0] for path in paths(client)[:rounds]], clients)
        times = [took for own in done for took in own]
    return figures(times, cpu_seconds(pid) - before)


def crowd_figures(clients, owner, pid):
    for client in clients:
        running = client.ask("/agreements?limit=500&stage=running")["items"]
        client.deals = [f"/agreements/{each['id']}" for each in running]
        random.Random(len(client.deals)).shuffle(client.deals)

    def statements(query):
        return lambda client: [f"{deal}/statement{query}" for deal in client.deals]

    found = {
        "list, 20 users": crowd(clients, pid, lambda _: ["/agreements"] * 20, 20),
        "overview, 20 users": crowd(clients, pid, lambda _: ["/overview"] * 20, 20),
        "statement, 20 users": crowd(clients, pid, statements(""), 20),
        "statement as at another day, 20 users": crowd(clients, pid, statements("?at=2027-06-30"), 10),
        "list of one user with all agreements": crowd([owner], pid, lambda _: ["/agreements"] * 20, 20),
    }
    job = owner.ask("/agreements", {"text": long_contract(6_000)})
    found["list, 20 users, during an upload of 6,000 clauses"] = crowd(clients, pid, lambda _: ["/agreements"] * 5, 5)
    began = time.perf_counter()
    clients[0].wait_for(clients[0].ask("/agreements", {"text": long_contract(30)}))
    found["another's upload of 30 clauses, meanwhile"] = figures([time.perf_counter() - began])
    assert owner.ask(f"/jobs/{job['id']}")["state"] not in ("done", "failed"), "the long upload ended too soon"
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--agreements", type=int, default=1000)
    parser.add_argument("--keep", metavar="DIR", help="a workspace for the published agreements")
    parser.add_argument("--only", choices=["drafting", "crowd"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, Workspace(options.keep or scratch) as workspace:
        users = fill(workspace, 0 if options.only == "drafting" else options.agreements)
        overview.refresh(workspace, lambda: False)  # as a server does each minute
        tokens = [people.new_token(workspace, user, "benchmark", 1).token for user in (people.owner(workspace), *users)]
        with served(str(workspace.path)) as (url, pid):
            owner, *clients = (Client(url, token) for token in tokens)
            owner.ask("/overview")
            found = {}
            for clauses in () if options.only == "crowd" else (30, 300):
                found |= drafting_figures(owner, pid, clauses)
            found |= {} if options.only == "drafting" else crowd_figures(clients, owner, pid)
    if options.json:
        print(json.dumps(found, indent=2))
    for name, row in () if options.json else found.items():
        print(f"{name:52}", "  ".join(f"{key} {value}" for key, value in row.items()))


if __name__ == "__main__":
    main()
