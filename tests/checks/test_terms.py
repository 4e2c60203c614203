import pytest

from aiascg.model.errors import InputError
from aiascg.workflow import checking
from aiascg.workspace import drafts
from tests.support.agreements import ARBITER, ESCROW, SALE, drafted, escrow, example
from tests.support.findings import report
from tests.support.services import ROOT
from tests.support.workspaces import make_workspace


@pytest.fixture
def workspace(tmp_path):
    with make_workspace(tmp_path) as made:
        yield made


def found(workspace, readings):
    drafted(workspace, readings)
    return [(finding.code, finding.blocks_signing) for finding in checking.check(workspace, "deal").findings]


@pytest.mark.parametrize(
    ("added", "expected"),
    [
        ("", []),
        (ESCROW, []),
        (
            "+ [Packing]: upon [Marking], [Seller] shall pack [saffron].\n"
            "+ [Marking]: upon [Packing], [Seller] shall mark [saffron].\n",
            [("never_arises", True)] * 2,
        ),
        (
            "+ [Packing]: upon the earlier of [Marking] and [Shipment], [Seller] shall pack [saffron].\n"
            "+ [Marking]: upon [Packing], [Seller] shall mark [saffron].\n",
            [],
        ),
        ("+ [Packing]: upon [Shipment], [Seller] shall pack [saffron], unless [Shipment].\n", [("never_arises", True)]),
        (
            "+ [Packing]: [Seller] shall pack [saffron], not before 2 May 2027, by 1 May 2027.\n",
            [("never_arises", True)],
        ),
        ("+ [Arrival] is an event attested by [Harbour].\n", [("undefined_name", True), ("no_attester", True)]),
        (escrow(), [("escrow_without_exit", True)]),
        (
            ARBITER + "+ [Arrival] is an event attested by [Seller].\n" + escrow("upon [Arrival]"),
            [("escrow_without_exit", True)],
        ),
        (
            ARBITER + "+ [Packing]: [Seller] shall pack [saffron], not before 1 May 2028.\n" + escrow("upon [Packing]"),
            [("escrow_without_exit", True)],
        ),
        (
            "+ Business days are Monday to Friday, up to 30 April 2027.\n"
            "+ [Advice]: upon [Shipment], [Seller] shall notify [vessel] to [Buyer], within 15 business days.\n",
            [("past_the_calendar", False)],
        ),
        (
            "+ Business days are Monday to Friday, up to 31 December 2027.\n"
            "+ [Advice]: upon [Shipment], [Seller] shall notify [vessel] to [Buyer], within 15 business days.\n",
            [],
        ),
        (
            "+ [Charge]: while overdue, [Balance payment] bears simple interest at 0.5% per 1 day.\n",
            [("uncapped_penalty", False)],
        ),
        ("+ [Ban]: [Seller] shall not ship [saffron].\n", [("opposed_norms", False)]),
        ("+ [Choice]: [Seller] may ship [saffron].\n", [("duty_and_permission", False)]),
        ("+ [Dispatch]: [Seller] shall ship [saffron], by 30 April 2027.\n", [("two_deadlines", False)]),
        ("+ [Fee]: [Buyer] shall pay USD 5.00 to [Buyer].\n", [("owes_itself", False)]),
    ],
)
def test_faults_in_the_terms(workspace, added, expected):
    assert found(workspace, SALE + added) == expected


def test_an_uncapped_penalty_comes_with_its_yearly_rate():
    (finding,) = report("乙方逾期交货的，每迟延一日，按合同总价的0.5%向甲方支付违约金。").findings
    assert "182.5%" in finding.message.en
    assert "182.5%" in finding.message.zh
    assert not report("乙方逾期交货的，每迟延一日，按合同总价的0.5%向甲方支付违约金，累计不超过5%。").findings


def test_what_blocks_signing_cannot_be_dismissed(workspace):
    found(workspace, SALE + escrow())
    (finding,) = checking.check(workspace, "deal").findings
    with pytest.raises(InputError, match="cannot be dismissed"):
        checking.dismiss(workspace, "deal", finding.id, "We trust each other.")
    with workspace.store.read() as db, pytest.raises(InputError, match="no way out"):
        checking.before_signing(drafts.latest(db, "deal").draft)


@pytest.mark.parametrize("name", ["international-sale", "caigou-hetong", "managed-services-sla"])
def test_the_examples_have_no_error_as_read_or_as_written(workspace, name):
    drafted(workspace, *example(name))
    written = checking.check(workspace, "deal")
    assert written.counts.errors == checking.check_file(ROOT / "examples" / name / "contract.txt").counts.errors == 0
