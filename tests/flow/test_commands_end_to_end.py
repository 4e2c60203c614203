"""The whole job as its users type it: each command a new process, on the embedded chain and on Anvil."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.nodes import anvil
from tests.support.workspaces import run_process

DUE = datetime.now(UTC).date() + timedelta(days=30)
SALE = f"""SALES CONTRACT

This Contract is between Alder Mills Ltd (the "Seller") and Birch Foods B.V. (the "Buyer").

5.1 The Seller shall ship the goods by {DUE:%d %B %Y}.
5.2 The Buyer shall pay USD 12.50 to the Seller within 10 days after shipment under Clause 5.1.
6 This Contract is governed by the law of Singapore.
"""
ESCROW = f"""+ [Arbiter] is a third party.
+ [Arbiter] acts as the arbiter.
+ Up to USD 12.50 is held in escrow for [{{payment}}], in the chain's own coin with 18 decimals, and is released upon \
[{{shipment}}]; what remains returns to the payer after {DUE:%d %B %Y}, which the payee may postpone once by 30 days.
"""


@pytest.fixture(params=["embedded", "anvil"])
def node(request):
    if request.param == "embedded":
        yield None
    else:
        with anvil() as started:
            yield started


def test_from_text_to_audit(node, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def aiascg(line, workspace="ours"):
        result = run_process(*line.split(), *(["--rpc", node.url] if node else []), workspace=tmp_path / workspace)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout) if "--json" in line else result.stdout

    (tmp_path / "sale.txt").write_text(SALE)
    (tmp_path / "bill.pdf").write_bytes(b"%PDF-1.7 on board")
    aiascg("key new seller")
    buyer = aiascg("key new buyer --json")["address"]
    if node:
        node.fund(buyer)
    aiascg("draft sale.txt --name deal --party Seller=seller --party Buyer=buyer --zone Asia/Shanghai")
    shipment, payment = (each["readings"][-1]["name"] for each in aiascg("show deal 5.1 5.2 --json")["clauses"])
    (tmp_path / "escrow.txt").write_text(ESCROW.format(shipment=shipment, payment=payment))
    aiascg(f"edit deal --file escrow.txt --party Arbiter=0x{'11' * 20}")
    aiascg("sign deal --as seller")
    aiascg("sign deal --as buyer")
    aiascg("publish deal")
    aiascg("escrow deposit deal --as buyer")
    aiascg("evidence deal 5.1 --as seller --file bill.pdf")

    shipped, owed = aiascg("status deal --json")["norms"]
    assert (shipped["state"], shipped["provisional"], shipped["due"]) == ("met", True, f"{DUE}T23:59:59+08:00")
    assert (owed["state"], owed["bearer"], owed["amount"]) == ("active", "Buyer", {"value": "12.50", "currency": "USD"})
    assert aiascg(f"status deal --at {DUE} --json")["norms"][1]["state"] == "breached"

    assert "The escrow paid USD 12.50 to Seller" in aiascg("evidence deal 5.1 --as buyer")
    assert {check["result"] for check in aiascg("audit deal --bundle deal.zip --json")["checks"]} == {"passed"}
    assert aiascg("audit deal.zip --json", workspace="empty")["passed"]


def test_the_demo_tells_its_story_and_leaves_the_users_own_settings_alone(tmp_path):
    result = run_process("demo", workspace=tmp_path / "own", env={"AIASCG_RPC": "not a node"})
    assert result.returncode == 0, result.stderr
    story = (
        "【卖方】应",
        "The escrow paid USD 48,000.00",
        "1  met ",
        "2  met late",
        "3  met ",
        "The audit passed",
        "prose: FAILED",
    )
    assert [part for part in story if part not in result.stdout] == []
    assert not (tmp_path / "own").exists()
