"""From a pasted contract to a payout, on each database and each chain."""

from base64 import b64encode

import pytest

from aiascg.chain import Call
from aiascg.model.evm import from_hex
from aiascg.workflow.auditing import run_audit
from aiascg.workflow.connection import open_registry
from tests.support.agreements import ESCROW, SALE, early_anvil, staged  # noqa: F401
from tests.support.web import negotiating, ok, refusal, serving

SLOW = pytest.mark.slow


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=SLOW), pytest.param("anvil", marks=SLOW)])
def place(request, tmp_path):
    node = request.getfixturevalue("early_anvil") if request.param == "anvil" else None
    database = request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None
    with staged(tmp_path, node) as stage, serving(stage.workspace(database=database)) as site:
        yield stage, site


def needs(person, deal):
    return {item["kind"]: item["count"] for item in ok(person.get(deal))["attention"]}


def test_two_sides_negotiate_sign_perform_and_audit(place):
    stage, site = place
    sam, bea, arbiter = site.person("Sam"), site.person("Bea", "zh"), site.person("Ari")
    deal = negotiating(sam, bea, SALE + ESCROW, Arbiter=arbiter)
    assert needs(bea, deal).keys() == {"approvals", "key"}

    ok(bea.post(f"{deal}/comments", json={"clause": "2", "text": "请提前装运。"}))
    assert needs(sam, deal)["comments"] == 1
    shipment = "2 [Shipment]: [Seller] shall ship [saffron], by 15 April 2027."
    ok(bea.edit(deal, wording={"2": "The Seller shall ship the saffron by 15 April 2027."}, readings=shipment))
    for person in (sam, bea):
        clauses = {each["clause"]: each["digest"] for each in ok(person.get(f"{deal}/approvals"))["clauses"]}
        ok(person.post(f"{deal}/approvals", json={"clauses": clauses}, headers={"Idempotency-Key": "approve"}))
    for person in (sam, bea, arbiter):
        person.set_key(deal)
    assert needs(bea, deal) == {"sign": 1}

    assert sam.sign(deal)["waiting_for"] == [{"en": "Buyer", "zh": "买方"}]
    assert refusal(sam.post(f"{deal}/publication")) == (409, "not-signed")
    assert "aiascg" not in str(bea.sign(deal)["report"])
    assert needs(bea, deal) == {"publish": 1}
    assert ok(bea.post(f"{deal}/publication"))["state"] == "recorded"
    listed = ok(sam.get("/api/agreements"))["items"][0]
    assert (listed["stage"], listed["next_due"]["at"]) == ("running", "2027-03-10T23:59:59+08:00")

    deposit = ok(bea.post(f"{deal}/escrow/deposit", json={}))
    assert bool(deposit["calls"]) == bool(stage.node)
    for call in deposit["calls"]:
        stage.node.fund(bea.key.address)
        wanted = Call(call["to"], from_hex(call["data"]), int(call["value"], 16), 1_000_000)
        open_registry(site.workspace).send(wanted, bea.key.secret)
    assert ok(sam.get(f"{deal}/escrow"))["escrows"][0]["balance"]["value"] == "76543.21"

    stage.move_to("2027-04-14T16:00")
    assert needs(bea, deal) == {"overdue": 1}
    sam.sign(deal, "evidence", subject="Shipment", files=[{"name": "提单.pdf", "data": b64encode(b"%PDF").decode()}])
    assert needs(bea, deal)["confirm"] == 1
    entry = ok(bea.get(f"{deal}/history"))["items"][-1]
    assert (entry["standing"], entry["actions"], entry["files"]) == ("provisional", ["confirm", "object"], ["提单.pdf"])
    assert bea.get(f"{deal}/records/{entry['record']}/files/0").content == b"%PDF"
    bea.sign(deal, "evidence", action="confirm", record=entry["record"])

    states = {norm["clause"]: norm["state"] for norm in ok(bea.get(f"{deal}/statement"))["norms"]}
    assert (states["1"], states["2"], states["3"]) == ("breached", "met", "met")
    assert ok(sam.get(f"{deal}/escrow"))["escrows"][0]["paid"]["value"] == "76543.21"
    assert "76543.21" in sam.get(f"{deal}/statement.csv").text
    assert b"BEGIN:VEVENT" in sam.get(f"{deal}/statement.ics").content
    assert not site.workspace.keys.names()

    auditor = site.person("Aud")
    sam.bring(deal, None, auditor)
    assert ok(auditor.get(f"{deal}/audit"))["passed"]
    bundle = site.workspace.path.parent / "deal.zip"
    bundle.write_bytes(auditor.get(f"{deal}/audit/bundle").content)
    assert run_audit(stage.workspace("elsewhere"), bundle).passed
