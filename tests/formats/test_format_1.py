"""What users stored in format 1 opens in every later version. These files are never made again."""

import shutil
from pathlib import Path

import pytest

import aiascg
from tests.support.clock import Clock
from tests.support.workspaces import PASSPHRASE

STORED = Path(__file__).parent / "format-1"
OWN = {"passphrase": PASSPHRASE}


@pytest.fixture
def workspace(tmp_path):
    shutil.unpack_archive(STORED / "workspace.zip", tmp_path / "workspace")
    with aiascg.Workspace(tmp_path / "workspace", clock=Clock("2027-04-15T09:00+08:00")) as opened:
        yield opened


def test_a_running_agreement_opens_and_goes_on(workspace):
    states = [(norm.name, norm.state, norm.paid and norm.paid.value) for norm in aiascg.status(workspace, "deal").norms]
    assert states[:3] == [
        ("Advance payment", "met", "12345.67"),
        ("Shipment", "met", None),
        ("Balance payment", "met", "76543.21"),
    ]
    aiascg.submit_evidence(workspace, "deal", "4", "buyer", **OWN)
    report = aiascg.run_audit(workspace, "deal")
    assert (report.entries, {check.result for check in report.checks}) == (10, {"passed"})


def test_a_half_signed_draft_keeps_its_answer_and_its_signature(workspace):
    assert [answer.answer for answer in aiascg.show(workspace, "offer", hml=True).answers] == ["2030-06-05"]
    aiascg.sign(workspace, "offer", "buyer", **OWN)
    assert aiascg.publish(workspace, "offer").state == "recorded"


def test_concepts_and_settings_are_kept(workspace):
    assert aiascg.look_up(workspace, "saffron thread").senses[0].zh == ("藏红花丝",)
    assert workspace.settings.confirmations == 1


def test_the_sealed_contract_verifies_against_its_chain(workspace):
    assert {check.result for check in aiascg.run_audit(workspace, STORED / "sealed.json").checks} == {"passed"}


def test_the_bundle_and_the_exchange_file_need_no_earlier_workspace(tmp_path):
    with aiascg.Workspace(tmp_path, clock=Clock("2027-04-15T09:00+08:00")) as empty:
        assert aiascg.run_audit(empty, STORED / "bundle.zip").passed
        aiascg.import_(empty, STORED / "exchange.json")
        assert aiascg.show(empty, "offer").title == "SALES CONTRACT"
