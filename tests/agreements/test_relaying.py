from decimal import Decimal

from aiascg.model import codec
from aiascg.model.evidence import Claim
from aiascg.model.expressions import Number
from aiascg.sealing.mandate import Mandate
from aiascg.workflow.amending import amend
from aiascg.workflow.deposits import deposit
from aiascg.workflow.exchange import mandate
from aiascg.workflow.relaying import submit
from aiascg.workflow.status import status
from tests.agreements.helpers import COIN, entries
from tests.agreements.test_evidence import PANEL
from tests.support.agreements import ARBITER, SALE, drafted, escrow, published
from tests.support.workspaces import PASSPHRASE

CARRIER = SALE + "+ [Carrier] is a third party.\n2 [Loading] is an event attested by [Carrier].\n"


def consign(workspace, party, name="deal", key=None, **details):
    given = Mandate.decode(codec.encode(mandate(workspace, name, party)))
    (brief,) = given.briefs
    secret = workspace.keys.unlock(key or party, PASSPHRASE).secret
    return given.venue, brief.consign(Claim(brief.subject.id, **details), given.venue.domain, secret)


def states(results):
    return [result.state for result in results.values()]


def test_one_batch_serves_several_agreements_and_a_bad_item_stops_no_other(stage):
    workspace = stage.workspace()
    for name in "abc":
        published(workspace, CARRIER, name=name)
    (venue, a), (_, b), (_, c) = (
        consign(workspace, "carrier", name, key) for name, key in zip("abc", (None, "seller", None), strict=True)
    )
    oracle = stage.workspace("oracle") if stage.node else workspace
    assert states(submit(oracle, venue, [a, b, c])) == ["final", "refused", "final"]
    assert states(submit(oracle, venue, [a])) == ["final"]
    assert submit(oracle, venue) == {}
    assert [status(workspace, name).entries for name in "abc"] == [2, 1, 2]


def test_a_mandate_outlasts_an_amendment_and_releases_the_escrow(stage):
    workspace, text = stage.workspace(), CARRIER + ARBITER + escrow("upon [Loading]")
    published(workspace, text)
    stage.fund(workspace, "buyer")
    deposit(workspace, "deal", "buyer")
    venue, item = consign(workspace, "carrier")
    drafted(workspace, text.replace("20 April", "21 April"))
    for party in ("seller", "buyer"):
        amend(workspace, "deal", party)
    assert states(submit(workspace, venue, [item])) == ["final"]
    assert stage.balance(workspace, "seller") == Decimal("76543.21") * COIN


def test_independent_attesters_make_the_same_bytes_and_a_forgery_spoils_nothing(embedded):
    workspace = embedded.workspace()
    published(workspace, SALE + PANEL)
    for party, key, value, state in (
        ("lab-a", None, "5.50", "waiting"),
        ("lab-b", "seller", "5.5", "waiting"),
        ("lab-c", None, "0.55e1", "final"),
    ):
        venue, item = consign(workspace, party, key=key, value=Number(Decimal(value)))
        assert states(submit(workspace, venue, [item])) == [state]
    assert entries(workspace) == 2


def test_a_consignment_is_kept_until_final_and_sent_again_after_a_reorganisation(on_anvil):
    workspace, node = on_anvil.workspace(confirmations=3), on_anvil.node
    published(workspace, CARRIER)
    (venue, item), fork = consign(workspace, "carrier"), node.rpc("evm_snapshot")
    assert states(submit(workspace, venue, [item])) == ["recorded"]
    node.rpc("evm_revert", fork)
    assert (states(submit(workspace, venue)), entries(workspace)) == (["recorded"], 2)
    on_anvil.move_to("2027-03-02T00:00")
    node.mine(3)
    assert (states(submit(workspace, venue)), submit(workspace, venue)) == (["final"], {})
