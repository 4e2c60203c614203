from aiascg.model.evidence import Claim
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.amending import amend, proposed_amendment
from aiascg.workflow.deposits import deposit
from aiascg.workflow.evidence import submit_evidence
from aiascg.workflow.exchange import mandate
from aiascg.workflow.payouts import pay_out
from aiascg.workflow.relaying import submit
from aiascg.workflow.signing import sign
from tests.agreements.helpers import audited, entries, held, norm, refused
from tests.support.agreements import ARBITER, ESCROW, SALE, drafted, published
from tests.support.workspaces import PASSPHRASE

LATER = (SALE + ESCROW).replace("by 20 April", "by 20 May")


def funded(stage):
    workspace = stage.workspace()
    published(workspace, SALE + ESCROW)
    stage.fund(workspace, "buyer")
    deposit(workspace, "deal", "buyer")
    return workspace


def test_a_running_funded_agreement_is_amended_and_keeps_its_records(stage):
    workspace = funded(stage)
    submit_evidence(workspace, "deal", "1", "buyer")
    refused("nothing-to-amend", amend, workspace, "deal", "seller")
    drafted(workspace, LATER)
    refused("already-published", sign, workspace, "deal", "seller")
    assert "20 May 2027" in proposed_amendment(workspace, "deal").changes[0].en
    assert amend(workspace, "deal", "seller").state == "signed"
    assert norm(workspace, "Shipment").due.month == 4
    assert amend(workspace, "deal", "buyer").state == "recorded"
    assert not amend(workspace, "deal", "buyer").changed
    assert (norm(workspace, "Shipment").due.month, norm(workspace, "Advance payment").state) == (5, "met")
    for party in ("seller", "buyer"):
        submit_evidence(workspace, "deal", "2", party)
    assert held(workspace) == ("0.00", "76543.21", "0.00")
    audited(workspace)


def test_a_payout_or_an_edit_voids_the_signatures_on_an_amendment(embedded):
    workspace = funded(embedded)
    drafted(workspace, LATER)
    amend(workspace, "deal", "seller")
    pay_out(workspace, "deal", "buyer", pay=10)
    assert [who.en for who in amend(workspace, "deal", "buyer").waiting_for] == ["Seller"]
    drafted(workspace, LATER.replace("20 May", "21 May"))
    assert [who.en for who in amend(workspace, "deal", "seller").waiting_for] == ["Buyer"]


def test_a_rotated_key_takes_over_and_the_old_one_is_useless(stage):
    workspace = funded(stage)
    workspace.keys.new("fresh", PASSPHRASE)
    old, old_key = mandate(workspace, "deal", "seller"), workspace.keys.unlock("seller", PASSPHRASE).secret
    submit_evidence(workspace, "deal", "2", "seller")
    assert [who.en for who in amend(workspace, "deal", "seller", keys={"Seller": "fresh"}).waiting_for] == ["Buyer"]
    amend(workspace, "deal", "buyer")

    brief = old.briefs[0]
    (result,) = submit(
        workspace, old.venue, [brief.consign(Claim(brief.subject.id), old.venue.domain, old_key)]
    ).values()
    assert result.state == "refused"
    submit_evidence(workspace, "deal", "2", "buyer")
    assert stage.balance(workspace, "fresh") > stage.balance(workspace, "seller") == 0

    before, after = (set(version.gates.items()) for version in open_agreement(workspace, "deal").ledger.versions)
    assert before & after
    assert min(number for number, _ in after - before) > max(number for number, _ in before)
    audited(workspace)


def test_funds_and_records_are_not_dropped_unseen(embedded):
    workspace = funded(embedded)
    submit_evidence(workspace, "deal", "1", "buyer")
    drafted(workspace, SALE + ARBITER)
    refused("funded-escrow-dropped", amend, workspace, "deal", "seller")
    drafted(workspace, (SALE + ESCROW).replace("Advance payment", "Down payment"))
    assert "Advance payment" in refused("records-dropped", amend, workspace, "deal", "seller")
    for party in ("seller", "buyer"):
        amend(workspace, "deal", party, drop_records=True)
    assert (entries(workspace), norm(workspace, "Down payment").state) == (4, "active")
