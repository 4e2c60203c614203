"""A real server on loopback, and the people who use it.

with serving(make_workspace(tmp_path, clock=Clock())) as site:
    sam, bea = site.person("Sam"), site.person("Bea", "zh")
    deal = negotiating(sam, bea)        # Sam for the Seller, Bea for the Buyer
    deal = running(sam, bea)            # signed and published too
"""

import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import httpx

from aiascg.model.evm import from_hex, to_hex
from aiascg.web import server
from aiascg.web.options import Options
from aiascg.workflow.hosted import people
from aiascg.workspace.keys import LocalKey
from tests.support.agreements import PROSE, SALE


def ok(response):
    assert response.is_success, f"{response.request.method} {response.url.path}: {response.status_code} {response.text}"
    return response.json() if response.content else None


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def later(monkeypatch, days):
    """Moves the time by which links, sessions and invitations expire."""
    now = people.now() + days * people.DAY
    monkeypatch.setattr(people, "time", SimpleNamespace(time=lambda: now))


class Person(httpx.Client):
    """A browser's session, and a key that the server never sees."""

    def __init__(self, url):
        super().__init__(base_url=url, timeout=120, trust_env=False, verify=False)
        self.key = LocalKey.of()

    def adopt(self, session):
        self.id, self.headers["X-CSRF-Token"] = session["user"]["id"], session["csrf"]
        return self

    def finished(self, response):
        """The job, once it is done or has failed."""
        job, deadline = ok(response), time.monotonic() + 120
        while job["state"] not in ("done", "failed"):
            assert time.monotonic() < deadline, job
            time.sleep(0.1)
            job = ok(self.get(f"/api/jobs/{job['id']}"))
        return job

    def paste(self, text=PROSE, **fields):
        """The new agreement's path."""
        job = self.finished(self.post("/api/agreements", json={"text": text, **fields}))
        assert job["state"] == "done", job
        return f"/api/agreements/{job['agreement']}"

    def party(self, deal, name):
        return next(party["id"] for party in ok(self.get(deal))["parties"] if name in party["name"].values())

    def sit(self, deal, name):
        return ok(self.put(f"{deal}/seat", json={"party": self.party(deal, name)}))

    def invite(self, deal, name, **fields):
        """The invitation's token. With no name, it is for an auditor."""
        made = ok(self.post(f"{deal}/invitations", json={"party": name and self.party(deal, name), **fields}))
        return made["url"].partition("#")[2]

    def bring(self, deal, name, guest):
        ok(guest.post("/api/invitations/accept", json={"token": self.invite(deal, name)}))

    def base(self, deal):
        return ok(self.get(deal))["revision"]

    def edit(self, deal, **edits):
        return self.post(f"{deal}/edits", json={"base": self.base(deal), **edits})

    def set_key(self, deal):
        return ok(self.put(f"{deal}/key", json={"address": self.key.address}))

    def sign(self, deal, what="signing", *, key=None, **body):
        if what in ("signing", "amendment"):
            body.setdefault("base", self.base(deal))
        digest = ok(self.post(f"{deal}/{what}", json=body))["digest"]
        signature = to_hex((key or self.key).sign(from_hex(digest)))
        return ok(self.post(f"{deal}/signatures", json={"digest": digest, "signature": signature}))


class Site:
    def __init__(self, workspace, url):
        self.workspace, self.url, self._clients = workspace, url, []

    def link(self, user=None):
        """A sign-in link, by default the owner's."""
        return people.link_to(self.url, people.new_link(self.workspace, user or people.owner(self.workspace)))

    def stranger(self):
        self._clients.append(Person(self.url))
        return self._clients[-1]

    def person(self, name=None, lang="en"):
        """A new user who is signed in or, with no name, the owner."""
        client = self.stranger()
        client.get(self.link(name and people.add_user(self.workspace, name, lang)))
        return client.adopt(ok(client.get("/api/session")))

    def close(self):
        for client in self._clients:
            client.close()


@contextmanager
def serving(workspace, **options):
    with server.listen("127.0.0.1", (0,)) as listener:
        site = Site(workspace, server.local_url(listener))
        running_server = server.build(workspace, Options(**{"rate": 1_000_000} | options), log_requests=True)
        thread = threading.Thread(target=running_server.run, args=([listener],))
        thread.start()
        try:
            yield site
        finally:
            site.close()
            running_server.should_exit = True
            thread.join()


def negotiating(seller, buyer, readings=SALE, prose=PROSE, **third_parties):
    deal = seller.paste(prose, readings=readings)
    seller.sit(deal, "Seller")
    for name, guest in {"Buyer": buyer, **third_parties}.items():
        seller.bring(deal, name, guest)
    return deal


def running(seller, buyer, readings=SALE, prose=PROSE, **third_parties):
    deal = negotiating(seller, buyer, readings, prose, **third_parties)
    for person in (seller, buyer, *third_parties.values()):
        person.set_key(deal)
    for person in (seller, buyer):
        person.sign(deal)
    ok(seller.post(f"{deal}/publication"))
    return deal
