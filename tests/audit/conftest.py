import pytest

from aiascg.workflow.amending import amend
from aiascg.workflow.auditing import examine
from aiascg.workflow.deposits import deposit
from aiascg.workflow.escrow import postpone
from aiascg.workflow.evidence import submit_evidence
from aiascg.workflow.payouts import pay_out
from tests.support.agreements import ESCROW, SALE, drafted, early_anvil, published, stage, staged  # noqa: F401
from tests.support.workspaces import PASSPHRASE

OWN = {"passphrase": PASSPHRASE}


def live_a_full_life(stage):  # noqa: F811
    """An entry of nearly every kind, in two versions of the contract."""
    workspace = stage.workspace()
    published(workspace, SALE + ESCROW)
    stage.fund(workspace, "buyer")
    deposit(workspace, "deal", "buyer", **OWN)
    submit_evidence(workspace, "deal", "1", "buyer", reference="TT-1", note="<script>alert(1)</script>", **OWN)
    postpone(workspace, "deal", "seller", **OWN)
    drafted(workspace, SALE.replace("20 April", "21 April") + ESCROW)
    for party in ("seller", "buyer"):
        amend(workspace, "deal", party, **OWN)
    stage.move_to("2027-04-14T16:00")
    submit_evidence(workspace, "deal", "2", "seller", files=[("提单.pdf", b"on board")], **OWN)
    pay_out(workspace, "deal", "buyer", pay=100, **OWN)
    submit_evidence(workspace, "deal", "2", "buyer", **OWN)
    return workspace


@pytest.fixture
def lived(stage):  # noqa: F811
    return live_a_full_life(stage)


@pytest.fixture(scope="session")
def honest(tmp_path_factory):
    """A workspace that no test changes, and the members of its bundle."""
    with staged(tmp_path_factory.mktemp("honest")) as embedded:
        workspace = live_a_full_life(embedded)
        yield workspace, dict(examine(workspace, "deal").members)
