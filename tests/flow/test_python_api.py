"""The whole job through `import aiascg`, from unedited prose."""

import pytest

import aiascg
from tests.support.agreements import early_anvil, stage  # noqa: F401
from tests.support.services import ROOT
from tests.support.workspaces import PASSPHRASE

OWN = {"passphrase": PASSPHRASE}


def test_every_public_name_loads():
    assert all(callable(getattr(aiascg, name)) for name in aiascg.__all__)


@pytest.mark.parametrize(
    ("example", "payer", "clause", "due", "amount"),
    [
        ("international-sale", "Buyer", "4.1", "2027-03-08", "95400.00"),
        ("caigou-hetong", "甲方", "3.1", "2027-05-08", "156000.00"),
    ],
)
def test_an_example_goes_from_its_prose_to_its_audit(stage, example, payer, clause, due, amount):  # noqa: F811
    workspace = stage.workspace()
    aiascg.draft(workspace, ROOT / "examples" / example / "contract.txt", name="deal", rest_as_prose=True)
    parties = aiascg.show(workspace, "deal").parties
    keys = {party.alias: aiascg.new_key(workspace, f"key{n}", **OWN).name for n, party in enumerate(parties)}
    aiascg.edit(workspace, "deal", parties=keys, zone="Asia/Shanghai")
    for party in parties:
        if not party.third:
            aiascg.sign(workspace, "deal", party.alias, **OWN)
    aiascg.publish(workspace, "deal")
    stage.move_to("2027-04-29T10:00")
    aiascg.submit_evidence(workspace, "deal", clause, payer, reference="TT-1", **OWN)

    payment = next(norm for norm in aiascg.status(workspace, "deal").norms if norm.clause == clause)
    assert (payment.due.date().isoformat(), payment.paid.value) == (due, amount)
    assert aiascg.run_audit(workspace, "deal").passed
