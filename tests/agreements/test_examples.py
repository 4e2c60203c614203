import pytest

from aiascg import engine
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.evidence import submit_evidence
from aiascg.workflow.timeline import Timeline
from tests.support.agreements import example, published
from tests.support.services import ROOT

TIMELINES = {"international-sale": "late", "caigou-hetong": "late", "managed-services-sla": "credits"}


def outcomes(statement):
    return [(n.name, n.member, n.bearer, n.state, n.due, n.amount, n.unpaid) for n in statement.norms], statement.debts


@pytest.mark.parametrize("name", TIMELINES)
def test_same_answer_everywhere_signed_evidence_gives_what_the_rehearsal_gave(stage, name):
    workspace = stage.workspace()
    published(workspace, *example(name))
    terms = open_agreement(workspace, "deal").contract.terms
    timeline = Timeline(terms)
    timeline.read((ROOT / "examples" / name / "timelines" / f"{TIMELINES[name]}.txt").read_text("utf-8"))
    records = timeline.records()
    for record in records:
        if record.recorded > stage.clock():
            stage.move_to(record.recorded)
        claim = record.claim
        details = {"at": claim.at, "value": claim.value, "member": claim.member, "reference": claim.reference}
        assert submit_evidence(workspace, "deal", claim.subject, record.signers[0], **details).changed

    on_chain = open_agreement(workspace, "deal").statement(timeline.as_at)
    assert outcomes(on_chain) == outcomes(engine.evaluate(terms, records, timeline.as_at))
    assert "met_late" in {norm.state for norm in on_chain.norms}
