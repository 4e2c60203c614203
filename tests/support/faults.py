"""Two workers on one PostgreSQL queue, with a node, Kubo, a source and a mail server that fail in a seeded order."""

import itertools
import random
import signal
import time
from collections import Counter
from contextlib import ExitStack, contextmanager

from aiascg.workflow.attachments import attachments
from tests.support.fleet import OUTAGES, Fleet, Worker, fleet_node
from tests.support.outside import Mail, Site
from tests.support.proxy import Proxy, result
from tests.support.services import Kubo, Postgres
from tests.support.workspaces import make_workspace

CONFIG = """
name = "monitor"
key = "monitor"
agreements = ["*"]
interval = 1
lease = {lease}
listen = "{{listen}}"

[reminders]
before = ["30d"]
everyone = true
webhook = {{ url = "${{SITE}}/reminders" }}
email = {{ host = "127.0.0.1", port = {mail}, security = "none", sender = "a@example.com", to = ["b@example.com"] }}

[[source]]
kind = "folder"
fact = "Inspection"
path = "documents"
settle = 0
"""
FAULTS = (
    *("kill", "kill", "kill", "node_down", "node_limits", "node_hangs", "lost_answers", "reorganise", "drop"),
    *("kubo_down", "database_down", "source_down", "source_limits", "source_hangs", "mail_down"),
)
_DEPTH = 3


class Storm:
    """The source gives a new time at each poll, so that signing anything twice would make a second record.

    It stops telling of what has once been on the chain, so that only the oracle can bring that back.
    """

    def __init__(self, folder, agreements, each, seed=0, pause=1.0):
        self.folder, self.count, self.each, self.pause = folder, agreements, each, pause
        self.random, self.released, self.polls = random.Random(seed), 0, itertools.count()
        self.documents, self.struck, self.on_chain = [], Counter(), Counter()

    def _answer(self, path):
        first = 1_790_000_000 + next(self.polls)
        new = (number for number in range(self.released) if (path[1:], f"o{number}") not in self.on_chain)
        return {"outages": [{"id": f"o{number}", "time": first + number} for number in new]}

    def run(self, patience=300):
        with ExitStack() as stack:
            self._set_up(stack.enter_context)
            faults = self.random.sample(FAULTS, len(FAULTS))
            for step, fault in enumerate(faults, 1):
                self.released = -(-self.each * step // len(faults))
                self.on_chain |= self.fleet.recorded()
                getattr(self, fault)()
                self.struck[fault] += 1
                self._wait()
            self.workers[0].kill()  # for good: the other must finish alone
            return self._outcome(patience)

    def _set_up(self, enter):
        self.node, self.kubo, self.postgres = enter(fleet_node()), enter(Kubo()), enter(Postgres())
        self.proxy, self.site, self.mail = enter(Proxy(self.node.url)), enter(Site(self._answer)), enter(Mail())
        places = {"rpc": self.node.url, "ipfs": self.kubo.url, "database": self.postgres.new_database()}
        self.workspace = enter(make_workspace(self.folder / "workspace", keys=["relayer"], **places))
        self.node.fund(self.workspace.keys.address("relayer"))
        self.fleet = Fleet(self.workspace, self.node, self.count)
        self.node.mine(2 * _DEPTH)  # no reorganisation reaches the agreements themselves
        self.node.rpc("evm_setIntervalMining", 1)
        (self.folder / "documents").mkdir()
        config = CONFIG.format(lease=5 + self.count // 25, mail=self.mail.port) + OUTAGES
        environment = {"SITE": self.site.url, "AIASCG_RPC": self.proxy.url, "AIASCG_RELAYER": "relayer"}
        environment |= {"AIASCG_CONFIRMATIONS": _DEPTH + 1, "XDG_STATE_HOME": self.folder / "state"}
        self.workers = [enter(Worker(self.workspace, self.folder / f"{n}.toml", config, **environment)) for n in "ab"]
        self._until(lambda: all(worker.get("/health") for worker in self.workers), 120)

    def _supervise(self):
        """A worker that starts while its database is down says so and exits, as a service manager expects."""
        for worker in (worker for worker in self.workers if worker.process.poll() == 2):
            worker.start()

    def _wait(self):
        self._supervise()
        time.sleep(self.pause * self.random.uniform(0.5, 1.5))

    def _until(self, condition, seconds):
        deadline = time.monotonic() + seconds
        while not (met := condition()) and time.monotonic() < deadline:
            self._supervise()
            time.sleep(0.25)
        return met

    def _document(self):
        if len(self.documents) < self.count:
            self.documents.append(name := f"deal-{len(self.documents)}")
            (hidden := self.folder / "documents" / f".{name}").mkdir()
            (hidden / "certificate.txt").write_text(f"Certificate for {name}")
            hidden.rename(self.folder / "documents" / name)

    @contextmanager
    def _rule(self, method, rule):
        self.proxy.rules[method] = rule
        yield
        del self.proxy.rules[method]

    def _once_sent(self, rule):
        """Holds until the rule has met a transaction."""
        met = []
        with self._rule("eth_sendRawTransaction", lambda params: met.append(1) or rule(params)):
            self._document()
            assert self._until(lambda: met, 180)

    def _down(self, service):
        service.stop()
        self._document()
        self._wait()
        self._wait()
        service.start()

    def kill(self):
        worker = self.random.choice(self.workers)
        self._until(lambda: worker.metrics()["sweep_seconds_count"], 5)
        worker.kill()
        worker.start()

    def node_down(self):
        with self._rule("*", lambda params: (503, b"")):
            self._wait()
            self._wait()

    def node_limits(self):
        with self._rule("*", lambda params: (429, b"") if random.random() < 0.5 else None):
            self._wait()

    def node_hangs(self):
        self.node.process.send_signal(signal.SIGSTOP)
        self._wait()
        self.node.process.send_signal(signal.SIGCONT)

    def lost_answers(self):
        self._once_sent(lambda params: self.proxy.forward("eth_sendRawTransaction", params) and (504, b""))

    def drop(self):
        self._once_sent(lambda params: result("0x" + "00" * 32))

    def reorganise(self):
        """Takes away the block of a record."""
        self._document()
        assert self._until(lambda: self.node.rpc("eth_getBlockByNumber", "latest", False)["transactions"], 180)
        self.node.rpc("anvil_reorg", _DEPTH, [])

    def kubo_down(self):
        self._down(self.kubo)

    def database_down(self):
        self._down(self.postgres)

    def source_down(self):
        self._down(self.site)

    def mail_down(self):
        self._down(self.mail)

    def source_limits(self):
        self._source(lambda path: (429, {"retry-after": 1}))

    def source_hangs(self):
        self._source(lambda path: time.sleep(6))

    def _source(self, answer):
        self.site.answer = lambda path: self._answer(path) if path == "/reminders" else answer(path)
        self._wait()
        self.site.answer = self._answer

    def _reminders(self):
        posted = [notice["id"] for notice in self.site.posts()]
        return Counter([*posted, *(message["Message-ID"] for message in self.mail.received)])

    def _outcome(self, patience):
        expected = [(name, f"o{number}") for name in self.fleet.contracts for number in range(self.each)]
        expected += [(name, "") for name in self.documents]

        def is_done():
            self.on_chain |= self.fleet.recorded()
            metrics = self.workers[1].metrics()
            idle = metrics["agreements"] and not any(value for name, value in metrics.items() if "backlog" in name)
            return idle and not self.fleet.lost_and_duplicated(expected)[0]

        self._until(is_done, patience)
        lost, duplicated = self.fleet.lost_and_duplicated(expected)
        reminders = self._reminders()
        stored = {name: [file.data for _, file in attachments(self.workspace, name)] for name in self.documents}
        return {
            "records": len(expected),
            "faults": self.struck.total(),
            "lost": lost,
            "duplicated": duplicated,
            "reminders_lost": 2 * self.count - len(reminders),
            "reminders_repeated": reminders.total() - len(reminders),
            "files_lost": sum(files != [f"Certificate for {name}".encode()] for name, files in stored.items()),
        }
