import io
import json
import zipfile

import pytest

from aiascg.audit import bundle
from aiascg.model.evm import keccak
from aiascg.workflow.auditing import examine, run_audit
from aiascg.workflow.context import Workspace
from aiascg.workflow.deposits import deposit
from aiascg.workflow.escrow import return_after_long_stop
from aiascg.workflow.evidence import submit_evidence
from tests.audit.conftest import OWN
from tests.support.agreements import ARBITER, ESCROW, SALE, escrow, published, staged
from tests.support.workspaces import run


def outcomes(report):
    return {check.name: check.result for check in report.checks if check.result != "passed"}


def test_a_bundle_verifies_in_an_empty_workspace_and_says_what_it_could_not_check(lived, tmp_path):
    assert outcomes(run_audit(lived, "deal", bundle=tmp_path / "deal.zip")) == {}
    result = run("audit", tmp_path / "deal.zip", "--json", workspace=tmp_path / "empty")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["passed"], report["entries"]) == (0, True, 9)
    assert [check["name"] for check in report["checks"] if check["result"] != "passed"] == ["registry", "completeness"]
    assert not (tmp_path / "empty").exists()


def test_the_chain_shows_that_a_bundle_lacks_later_entries(lived, tmp_path):
    run_audit(lived, "deal", bundle=tmp_path / "deal.zip")
    assert outcomes(run_audit(lived, tmp_path / "deal.zip")) == {}
    submit_evidence(lived, "deal", "4", "buyer", **OWN)
    assert outcomes(run_audit(lived, tmp_path / "deal.zip")) == {"completeness": "failed"}


def test_a_sealed_contract_and_a_node_are_enough(early_anvil, kubo, tmp_path):
    with staged(tmp_path, early_anvil) as stage:
        ours = stage.workspace(ipfs=kubo.url)
        published(ours)
        submit_evidence(ours, "deal", "2", "seller", files=[("bill.pdf", b"on board")], **OWN)
        run_audit(ours, "deal", sealed=tmp_path / "sealed.json")
        assert outcomes(run_audit(stage.workspace("auditor", ipfs=kubo.url), tmp_path / "sealed.json")) == {}
        assert outcomes(run_audit(stage.workspace("other"), tmp_path / "sealed.json")) == {"attachments": "not_checked"}
        assert "--rpc URL" in run("audit", tmp_path / "sealed.json", workspace=tmp_path / "offline").stderr


def test_other_code_at_the_registrys_address_is_a_fault(early_anvil, tmp_path):
    with staged(tmp_path, early_anvil) as stage:
        published(ours := stage.workspace())
        run_audit(ours, "deal", bundle=tmp_path / "deal.zip")
        address = examine(ours, "deal").audit.ledger.contract.venue.registry
        early_anvil.rpc("anvil_setCode", address, early_anvil.rpc("eth_getCode", address, "latest") + "00")
        assert outcomes(run_audit(stage.workspace("auditor"), tmp_path / "deal.zip"))["registry"] == "failed"


def test_a_return_after_the_long_stop_passes(tmp_path):
    with staged(tmp_path) as stage:
        published(workspace := stage.workspace(), SALE + ESCROW)
        deposit(workspace, "deal", "buyer", **OWN)
        stage.move_to("2027-07-01T00:00")
        return_after_long_stop(workspace, "deal", **OWN)
        report = run_audit(workspace, "deal")
        assert (report.entries, outcomes(report)) == (3, {})


@pytest.mark.parametrize(("bank_first", "result"), [(True, "failed"), (False, "passed")])
def test_a_release_of_what_was_already_paid_is_a_fault(tmp_path, bank_first, result):
    carrier = "+ [Carrier] is a third party.\n2 [Loading] is an event attested by [Carrier].\n"
    with staged(tmp_path) as stage:
        published(workspace := stage.workspace(), SALE + carrier + ARBITER + escrow("upon [Loading]"))
        deposit(workspace, "deal", "buyer", **OWN)
        submit_evidence(workspace, "deal", "Shipment", "seller", **OWN)
        steps = [("3", "seller", {"value": "USD 500", "reference": "TT-2"}), ("Loading", "carrier", {})]
        for subject, party, details in steps if bank_first else reversed(steps):
            stage.clock.advance(hours=1)
            submit_evidence(workspace, "deal", subject, party, **details, **OWN)
        payouts = next(check for check in run_audit(workspace, "deal").checks if check.name == "payouts")
        assert payouts.result == result
        assert "USD 500.00 more" in payouts.details[0]


def test_the_report_stands_alone_in_both_languages(honest):
    page = examine(honest[0], "deal").html()
    for words in (
        "Zafran Hills Trading Ltd",
        "The escrow paid USD 100.00",
        "托管已向卖方支付",
        "提单.pdf",
        "not independence",
    ):
        assert words in page
    assert "&lt;script&gt;" in page
    assert not any(outside in page for outside in ("<script", "<link", "src=", "href="))


def test_the_report_of_a_forged_bundle_repeats_none_of_its_claims(honest, tmp_path):
    (tmp_path / "deal.zip").write_bytes(bundle.pack(honest[1] | {"contract.txt": b"Zafran owes nothing."}))
    result = run("audit", tmp_path / "deal.zip", "--report", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert (result.exit_code, "The audit found a fault" in page, "Zafran" in page) == (1, True, False)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def test_a_bundle_that_was_zipped_again_still_verifies(honest, tmp_path):
    (tmp_path / "again.zip").write_bytes(zipped({"contracts/": b""} | honest[1]))
    assert run_audit(Workspace(tmp_path / "empty"), tmp_path / "again.zip").passed


def test_the_packing_is_the_same_everywhere():
    assert (
        keccak(bundle.pack({"manifest.json": b"{}", "a": b"1"})).hex()
        == "b84b2bbd883011ee98f2a617cb1028dde507a2b37c9d476c1435a6081ea5c12a"
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda members: b"", "not a whole ZIP"),
        (lambda members: bundle.pack(members)[:-200], "not a whole ZIP"),
        (lambda members: zipped({"other.txt": b"x"}), "no manifest.json"),
        (lambda members: zipped(members | {"../escaped": b"x"}), "points outside"),
        (lambda members: zipped(members | {"/escaped": b"x"}), "points outside"),
        (lambda members: zipped(members | {"C:\\escaped": b"x"}), "points outside"),
        (lambda members: zipped(members | {"huge": bytes(2**21)}), "holds more than"),
        (lambda members: zipped(members | {"manifest.json": b'{"format":2}'}), "Upgrade aiascg"),
    ],
)
def test_a_malformed_bundle_is_refused_and_writes_nothing(honest, tmp_path, monkeypatch, make, cause):
    monkeypatch.setattr(bundle, "MAX_BUNDLE_BYTES", 2**20)
    (path := tmp_path / "bad.zip").write_bytes(make(honest[1]))
    result = run("audit", path, "--report", tmp_path / "report.html", workspace=tmp_path / "empty")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [path])
    assert cause in result.stderr
