"""Lists and statements are kept between requests, and must never be out of date."""

from contextlib import ExitStack

import pytest

from aiascg.web import app
from aiascg.workflow.evidence import prepare_evidence
from aiascg.workflow.hosted import overview
from aiascg.workflow.hosted.processes import Workers
from aiascg.workflow.requests import accept_signature
from tests.support.agreements import SALE, early_anvil, staged  # noqa: F401
from tests.support.nodes import anvil
from tests.support.web import negotiating, ok, running, serving
from tests.support.workspaces import make_workspace

# The reasons of the first tell the present time, and the second arises between two midnights.
OPENING = """
+ [Weeks] means the number of periods of 7 days from the deadline of [Shipment] to [Shipment], a part counting in full.
+ [Report]: [Seller] shall send [report], not before 2 hours after [Shipment].
"""


@pytest.mark.parametrize("chain", ["embedded", pytest.param("anvil", marks=pytest.mark.slow)])
def test_same_answer_everywhere_whether_kept_or_worked_out(request, tmp_path, monkeypatch, chain):
    monkeypatch.setattr(app, "_REFRESH_SECONDS", 3600)
    node = request.getfixturevalue("early_anvil") if chain == "anvil" else None
    with staged(tmp_path, node) as stage, serving(workspace := stage.workspace()) as site:
        sam, bea = site.person("Sam"), site.person("Bea", "zh")
        deal, submit, runs = running(sam, bea, SALE + OPENING), Workers.submit, []
        name = deal.rpartition("/")[2]
        monkeypatch.setattr(Workers, "submit", lambda *given: runs.append(1) or submit(*given))

        def was_kept():
            before, found = len(runs), ok(bea.get(f"{deal}/statement"))
            kept = len(runs) == before
            assert found == ok(bea.get(f"{deal}/statement", params={"at": found["at"]}))
            overview.refresh(workspace, lambda: False)
            return kept

        overview.refresh(workspace, lambda: False)
        stage.move_to("2027-03-01T15:00")
        assert was_kept()
        assert "2027年3月1日15:00" in bea.get(f"{deal}/statement").text
        stage.move_to("2027-03-11T00:00")
        assert not was_kept()
        assert [each["kind"] for each in ok(bea.get("/api/overview"))["attention"]] == ["overdue"]

        # Evidence that reaches the chain by another way than this server's routes.
        digest = prepare_evidence(workspace, name, "Shipment", "Seller").digest
        accept_signature(workspace, name, sam.key.sign(bytes.fromhex(digest[2:])), digest=digest)
        assert not was_kept()
        assert [each["kind"] for each in ok(bea.get("/api/overview"))["attention"]] == ["overdue", "confirm"]
        stage.move_to("2027-03-11T03:00")
        assert not was_kept()
        assert ok(bea.get(f"{deal}/statement"))["norms"][-1]["state"] == "active"
        due = ok(bea.get("/api/overview"))["due"]
        assert [each["at"] for each in due] == sorted(each["at"] for each in due)
        assert [each["clause"] for each in due if each["mine"] and each["kind"] == "duty"] == ["3"]


def test_kept_rows_are_each_person_s_own_and_follow_every_change(site, sam, bea):
    deal, ann = negotiating(sam, bea), site.person("Ann")
    sam.bring(deal, None, ann)

    def seen(person):
        (listed,) = ok(person.get("/api/agreements"))["items"]
        assert listed == ok(person.get(deal))
        assert listed["attention"] == ok(person.get("/api/overview"))["attention"]
        return listed["party"] and listed["party"]["en"], [each["kind"] for each in listed["attention"]]

    needs = ["approvals", "key"]
    assert [seen(each) for each in (sam, bea, ann)] == [("Seller", needs), ("Buyer", needs), (None, [])]
    sam.set_key(deal)
    assert (seen(sam), seen(bea)) == (("Seller", ["approvals"]), ("Buyer", needs))
    ok(sam.post(f"{deal}/comments", json={"text": "Why?"}))
    assert (seen(sam), seen(bea)) == (("Seller", ["approvals"]), ("Buyer", ["comments", *needs]))
    ok(sam.delete(f"{deal}/members/{bea.id}"))
    assert ok(bea.get("/api/agreements"))["items"] == ok(bea.get("/api/overview"))["attention"] == []


@pytest.mark.slow
def test_a_node_that_stops_leaves_the_lists_standing(tmp_path):
    with ExitStack() as node_running:
        url = node_running.enter_context(anvil()).url
        with make_workspace(tmp_path, rpc=url) as workspace, serving(workspace) as site:
            sam = site.person("Sam")
            deal = running(sam, site.person("Bea"))
            before = ok(sam.get("/api/agreements"))
            node_running.close()
            assert ok(sam.get("/api/agreements")) == before
            answer = sam.get(f"{deal}/statement")
            assert answer.status_code == 503 and "127.0.0.1" not in answer.text
