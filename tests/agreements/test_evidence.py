from datetime import UTC, datetime

import pytest

from aiascg.model.evidence import Claim
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.attachments import attachments, save_attachments
from aiascg.workflow.evidence import history, submit_evidence
from aiascg.workflow.exchange import mandate
from aiascg.workflow.relaying import submit
from aiascg.workflow.status import status
from tests.agreements.helpers import entries, norm, refused, told
from tests.support.agreements import ARBITER, SALE, published
from tests.support.workspaces import PASSPHRASE

PANEL = """
+ [Lab A] is a third party.
+ [Lab B] is a third party.
+ [Lab C] is a third party.
2 [Moisture] is a number attested by any 2 of [Lab A], [Lab B] and [Lab C].
"""
MONTHLY = """
+ [Month] is each period of 1 calendar month from 1 March 2027.
5 For each [Month], [Report]: upon the end of [Month], [Seller] shall send [report] to [Buyer], within 5 days.
5 [Incident] is a recurring event attested by [Buyer].
5 [Secrecy]: each party shall not disclose [pricing].
"""


def running(stage, text=SALE):
    workspace = stage.workspace()
    published(workspace, text)

    def say(subject, party, **testimony):
        return submit_evidence(workspace, "deal", subject, party, **testimony)

    return workspace, say


def test_evidence_starts_the_next_duty_and_the_same_words_confirm_it(stage):
    workspace, say = running(stage)
    stage.move_to("2027-04-15T10:00")
    assert norm(workspace, "Balance payment").state == "waiting"
    first = say("2", "seller", at="2027-04-14")
    assert [who.en for who in first.waiting_for] == ["Buyer"]
    balance = norm(workspace, "Balance payment")
    assert (balance.state, balance.provisional, balance.due.isoformat()) == (
        "active",
        True,
        "2027-04-24T23:59:59+08:00",
    )
    assert "Buyer confirmed" in told(say("装运", "buyer", at="14 April 2027"))
    assert not norm(workspace, "Balance payment").provisional
    assert norm(workspace, "Balance payment", at="2027-04-25").state == "breached"
    assert norm(workspace, "Shipment", at="2027-04-13").state == "active"


def test_retried_is_once_for_every_kind_of_evidence(stage):
    workspace, say = running(stage, SALE + ARBITER)
    stage.move_to("2027-04-15T10:00")
    steps = [
        ("1", "buyer", {"value": "12,000", "reference": "TT-1", "at": "2027-03-05"}),
        ("1", "seller", {"value": "12,000", "reference": "TT-1", "at": "2027-03-05"}),
        ("1", "seller", {"action": "waive"}),
        ("2", "seller", {"at": "2027-04-15", "files": [("bill.pdf", b"bill")]}),
        ("2", "seller", {"action": "correct", "at": "2027-04-13"}),
        ("2", "buyer", {"action": "object", "note": "The vessel was still in port."}),
        ("2", "arbiter", {"action": "strike"}),
        ("2", "buyer", {"action": "confirm"}),
    ]
    for count, (subject, party, testimony) in enumerate(steps, 2):
        assert [say(subject, party, **testimony).changed for _ in range(2)] == [True, False], testimony
        assert entries(workspace) == count
    standings = [each.standing for each in history(workspace, "deal")[4:6]]
    assert standings == ["final", "struck"]


def test_a_dispute_lasts_until_all_parties_rule(stage):
    workspace, say = running(stage)
    record = say("2", "seller").id
    assert "disputed" in told(say("", "buyer", action="object", record=record[:10]))
    assert norm(workspace, "Shipment").disputed
    half = say("2", "seller", action="strike")
    assert (half.state, [who.en for who in half.waiting_for]) == ("signed", ["Buyer"])
    assert "not on the chain" in status(workspace, "deal").notes[0]
    assert say("2", "buyer", action="strike").state == "recorded"
    assert norm(workspace, "Shipment").state == "active"
    assert say("2", "seller").changed
    assert norm(workspace, "Shipment").state == "met"


def test_another_account_of_the_same_fact_is_a_dispute_and_no_confirmation(embedded):
    workspace, say = running(embedded)
    embedded.move_to("2027-04-26T10:00")
    say("2", "seller", at="2027-04-14")
    say("2", "buyer", at="2027-04-25")
    assert norm(workspace, "Shipment").disputed


def test_a_payment_is_counted_once_when_the_payee_repeats_it_weeks_later(embedded):
    workspace, say = running(embedded)
    say("1", "buyer", value="5000")
    embedded.move_to("2027-03-25T10:00")
    say("1", "seller", value="5000")
    assert norm(workspace, "Advance payment").paid.value == "5000.00"
    assert "--reference" in refused("already-recorded", say, "1", "buyer", value="5000")
    assert [say("1", "buyer", value="5000", at="2027-03-25").changed for _ in range(2)] == [True, False]
    assert norm(workspace, "Advance payment").paid.value == "10000.00"


@pytest.mark.parametrize(("first", "second"), [("buyer", "seller"), ("seller", "buyer")])
def test_a_sum_less_bank_charges_is_not_taken_for_a_second_payment(embedded, first, second):
    workspace, say = running(embedded)
    embedded.move_to("2027-03-08T10:00")
    assert "USD 7,345.67 is still owed" in told(say("1", first, value="5000", at="2027-03-05"))
    assert "--object" in refused("another-sum", say, "1", second, value="4975", at="2027-03-08")
    assert norm(workspace, "Advance payment").paid.value == "5000.00"
    assert "USD 654.33 too much" in told(say("1", second, value="8000", at="2027-03-08", reference="TT-2"))


def test_the_payee_confirms_a_clauses_payment_and_not_the_interest_on_it(embedded):
    interest = "1 [Late fee]: while overdue, [Advance payment] bears simple interest at 0.05% per 1 day.\n"
    _, say = running(embedded, SALE + interest)
    embedded.move_to("2027-03-20T10:00")
    say("1", "buyer")
    assert "Seller confirmed “Advance payment”" in told(say("1", "seller"))


def test_a_second_notice_is_not_lost_behind_a_premature_one(embedded):
    workspace, say = running(embedded)
    say("4", "buyer")
    embedded.move_to("2027-04-14T10:00")
    say("2", "seller")
    embedded.move_to("2027-04-16T10:00")
    refused("already-recorded", say, "4", "buyer")
    say("4", "buyer", at="2027-04-16")
    assert norm(workspace, "Rejection").state == "met"


def test_members_of_a_series(embedded):
    workspace, say = running(embedded, SALE + MONTHLY)
    embedded.move_to("2027-04-02T10:00")
    assert [say("Report", "seller").changed for _ in range(2)] == [True, False]
    assert [say("Report", "buyer").changed for _ in range(2)] == [True, False]
    embedded.move_to("2027-05-02T10:00")
    assert say("Report", "seller").changed
    assert not say("Report", "seller", member="April 2027").changed
    assert [norm(workspace, "Report", month).provisional for month in ("2027-03", "2027-04")] == [False, True]
    for reference in ("INC-1", "INC-2"):
        assert say("Incident", "buyer", reference=reference).changed
    refused("ambiguous-record", say, "Incident", "seller")
    assert "Seller confirmed" in told(say("Incident", "seller", reference="INC-2"))


def test_each_partys_own_conduct_is_not_taken_for_a_confirmation(embedded):
    workspace, say = running(embedded, SALE + MONTHLY)
    for party in ("seller", "buyer"):
        assert "attested" in told(say("Secrecy", party))
    assert [n.state for n in status(workspace, "deal").norms if n.name == "Secrecy"] == ["breached", "breached"]


def test_two_of_three_attesters_must_say_the_same(stage):
    workspace, say = running(stage, SALE + PANEL)
    assert "1 of" in told(say("Moisture", "lab-a", value="5.50"))
    assert say("Moisture", "lab-b", value="6").state == "signed"
    assert entries(workspace) == 1
    assert say("Moisture", "lab-c", value="5.5").state == "recorded"
    (record,) = status(workspace, "deal").evidence
    assert (record.signers, record.standing) == (("Lab A", "Lab C"), "final")
    assert status(workspace, "deal").notes == ()


def test_attachments_come_back_and_stay_inside_their_folder(embedded, tmp_path):
    workspace, say = running(embedded)
    say("2", "seller", files=[("../../提单.pdf", b"one"), ("C:\\scans\\提单.pdf", b"two")])
    assert say("2", "seller", files=[("packing list.txt", b"three")]).changed
    assert sorted(file.data for _, file in attachments(workspace, "deal")) == [b"one", b"three", b"two"]
    paths = save_attachments(workspace, "deal", tmp_path / "out")
    assert sorted(paths) == sorted((tmp_path / "out").iterdir())
    assert [record.standing for record in status(workspace, "deal").evidence] == ["provisional", "counted"]


def test_an_unreadable_or_misplaced_payload_establishes_nothing(embedded):
    workspace, _ = running(embedded)
    given, key = mandate(workspace, "deal", "seller"), workspace.keys.unlock("seller", PASSPHRASE).secret
    advance, shipment = given.briefs[:2]
    claims = [Claim(shipment.subject.id), Claim(advance.subject.id, "waive")]
    submit(workspace, given.venue, [advance.consign(claim, given.venue.domain, key) for claim in claims])
    records = open_agreement(workspace, "deal").ledger.records
    assert [(record.claim, len(record.signers)) for record in records] == [(None, 1), (None, 1)]
    assert norm(workspace, "Shipment").state == norm(workspace, "Advance payment").state == "active"


def test_python_callers_must_give_a_zone(embedded):
    workspace, say = running(embedded)
    naive = datetime(2027, 3, 1, tzinfo=UTC).replace(tzinfo=None)
    refused("bad-time", say, "2", "seller", at=naive)
    refused("bad-time", status, workspace, "deal", at=naive)
