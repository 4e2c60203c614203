"""Many real agreements on Anvil, made far faster than by drafting and signing each, and workers to watch them."""

import os
import subprocess
import sys
from collections import Counter

import httpx
from msgspec.structs import replace

from aiascg import readings
from aiascg.chain import calls
from aiascg.document import read_text
from aiascg.engine import find_subject
from aiascg.ipfs import cid_of
from aiascg.model import codec, typed_data
from aiascg.model.evm import keccak, to_hex
from aiascg.model.history import ATTESTED
from aiascg.model.terms import Key, Party, Terms
from aiascg.sealing import payloads
from aiascg.sealing.contract import Contract
from aiascg.sealing.mandate import mandate_for
from aiascg.sealing.sealer import seal
from aiascg.sealing.wiring import wire
from aiascg.workflow.connection import choose_venue, open_registry
from aiascg.workspace import agreements
from aiascg.workspace.batches import chunks
from aiascg.workspace.tables.agreements import deals
from tests.support.agreements import PROSE, SALE, key_name
from tests.support.clock import Clock
from tests.support.nodes import anvil
from tests.support.services import free_port
from tests.support.workspaces import PASSPHRASE

TERMS = f"""{SALE}
+ [Monitor] is a third party.
2 [Outage] is a recurring event attested by [Monitor].
2 [Inspection] is an event attested by [Monitor].
"""
OUTAGES = """
[[source]]
kind = "http"
fact = "Outage"
url = "${SITE}/{name}"
every = 1
timeout = 5
read = { each = "outages", reference = "id", at = "time" }
"""


def fleet_node():
    return anvil("--timestamp", str(int(Clock()().timestamp())), "--gas-limit", "1000000000")


class Fleet:
    """`contracts` has them by name. With `mandates`, the monitor's go to that folder and the workspace keeps none."""

    def __init__(self, workspace, node, count, *, mandates=None, prefix="deal"):
        terms, self.workspace = readings.parse(TERMS), workspace
        names = {party.name: key_name(terms, party.name) for party in terms.of_type(Party)}
        for name in set(names.values()) - set(workspace.keys.names()):
            workspace.keys.new(name, PASSPHRASE)
        self.keys = {name: workspace.keys.unlock(name, PASSPHRASE) for name in names.values()}
        self.terms = Terms((*terms.items, *(Key(p, self.keys[n].address) for p, n in names.items())), terms.glossary)
        self.monitor = next(party for party, name in names.items() if name == "monitor")
        self.venue, self.registry = choose_venue(workspace), open_registry(workspace)
        self.outage = find_subject(self.terms, "Outage")
        model, self.contracts = seal(read_text(PROSE), self.terms, self.venue, bytes(32)).sealed, {}
        sender = node.rpc("eth_accounts")[1]
        node.rpc("evm_setAutomine", False)
        for numbers in chunks(range(count), 200):
            secrets = {f"{prefix}-{number}": keccak(f"{prefix} {number}".encode()) for number in numbers}
            made = {
                name: Contract(replace(model, secret=secret, wiring=wire(self.terms, model.zone, secret)))
                for name, secret in secrets.items()
            }
            nonce = int(node.rpc("eth_getTransactionCount", sender, "latest"), 16)
            common = {"from": sender, "to": self.venue.registry, "gas": hex(300_000), "gasPrice": hex(10**11)}
            sent = [common | {"nonce": hex(n), "data": self._call(c)} for n, c in enumerate(made.values(), nonce)]
            batch = [{"jsonrpc": "2.0", "id": 1, "method": "eth_sendTransaction", "params": [one]} for one in sent]
            assert all("result" in answer for answer in node.client.post(node.url, json=batch).json())
            node.mine()
            self._keep(made, mandates)
            self.contracts |= {name: Contract(contract.sealed) for name, contract in made.items()}
        node.rpc("evm_setAutomine", True)

    def _call(self, contract):
        version, cid = contract.version, cid_of(contract.encrypted)
        message = typed_data.Agreement(version.hash(), contract.hash, contract.tree.root, cid)
        signers = (self.keys[name].secret for name in ("seller", "buyer"))
        signatures = [typed_data.sign(self.venue.domain, message, key, 2**33) for key in signers]
        return to_hex(calls.publish(version, cid, signatures))

    def _keep(self, made, mandates):
        if mandates:
            mandates.mkdir(parents=True, exist_ok=True)
            for name, contract in made.items():
                given = mandate_for(contract, contract.version.hash(), self.monitor)
                (mandates / f"{name}.json").write_bytes(codec.encode(given))
            return
        with self.workspace.store.write() as db:
            common = {"venue": codec.encode(self.venue), "round": 0, "exchanged": ""}
            own = ({"name": n, "secret": c.sealed.secret, "agreement": c.version.hash()} for n, c in made.items())
            db.execute(deals.insert(), [common | row for row in own])
            for name, contract in made.items():
                agreements.add_contract(db, name, contract)

    def recorded(self):
        """How often the chain has each (agreement's name, reference). A record with no reference has ""."""
        by_id = {contract.version.hash(): (name, contract) for name, contract in self.contracts.items()}
        scan, found = self.registry.scan(None, by_id, limit=10**9), Counter()
        assert scan.complete
        for entry in (entry for entry in scan.final + scan.pending if entry.kind == ATTESTED):
            (name, contract), event = by_id[entry.agreement], entry.event
            claim = payloads.read_claim(contract.key(event.gate), contract.gates[event.gate][1], event.message.payload)
            found[name, claim.reference] += 1
        return found

    def lost_and_duplicated(self, expected):
        found = self.recorded()
        return len(set(expected) - set(found)), found.total() - len(set(expected) & set(found))


class Worker:
    """`aiascg oracle run` in a process of its own. `{listen}` in the configuration becomes a free port."""

    def __init__(self, workspace, config, text, **environment):
        self.config, self.log, self.port = config, config.with_suffix(".log"), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        config.write_text(text.replace("{listen}", f"127.0.0.1:{self.port}"))
        given = {f"AIASCG_{name.upper()}": getattr(workspace.settings, name) for name in ("rpc", "ipfs", "database")}
        given |= {"AIASCG_WORKSPACE": workspace.path, "AIASCG_PASSPHRASE": PASSPHRASE} | environment
        self.environment = os.environ | {name: str(value) for name, value in given.items() if value}

    def start(self):
        command = [sys.executable, "-m", "aiascg", "oracle", "run", str(self.config)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def get(self, path):
        """None while it does not listen."""
        try:
            return httpx.get(self.url + path, trust_env=False, timeout=30)
        except httpx.TransportError:
            return None

    def metrics(self):
        lines = reply.text.splitlines() if (reply := self.get("/metrics")) else ()
        pairs = (line.removeprefix("aiascg_oracle_").rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return Counter({name: float(value) for name, value in pairs})

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()
