from decimal import Decimal

from aiascg.model.evm import address_of, keccak
from aiascg.workflow.connection import open_registry
from aiascg.workflow.deposits import deposit, prepare_deposit
from aiascg.workflow.escrow import execute, postpone, return_after_long_stop
from aiascg.workflow.evidence import submit_evidence
from aiascg.workflow.payouts import pay_out
from aiascg.workflow.status import status
from tests.agreements.helpers import COIN, audited, entries, held, norm, refused, told
from tests.support.agreements import ARBITER, ESCROW, SALE, SIGNATURE, escrow, published
from tests.support.workspaces import PASSPHRASE

PRICE = "76543.21"
ORACLE = "+ [Checker] is a third party.\n+ [Checker] acts as the settlement oracle.\n"
COMPUTED = SALE + ARBITER + ORACLE + escrow(SIGNATURE, cap="USD 80,000.00")


def funded(stage, text=SALE + ESCROW, **order):
    workspace = stage.workspace()
    published(workspace, text)
    stage.fund(workspace, "buyer")
    deposit(workspace, "deal", "buyer", **order)
    return workspace


def test_the_payers_confirmation_releases_the_escrow(stage):
    workspace = funded(stage)
    assert not deposit(workspace, "deal", "buyer").changed
    claimed = submit_evidence(workspace, "deal", "2", "seller")
    assert "once Buyer confirms" in told(claimed)
    assert held(workspace) == (PRICE, "0.00", "0.00")
    assert "paid USD 76,543.21 to Seller" in told(submit_evidence(workspace, "deal", "2", "buyer"))
    assert not submit_evidence(workspace, "deal", "2", "buyer").changed
    assert stage.balance(workspace, "seller") == Decimal(PRICE) * COIN
    balance = norm(workspace, "Balance payment")
    assert (balance.state, balance.provisional, balance.paid.value) == ("met", False, PRICE)


def test_funds_are_conserved_nobody_is_paid_on_their_own_word(stage):
    workspace = funded(stage)
    submit_evidence(workspace, "deal", "2", "seller")
    stage.move_to("2027-04-01T10:00")
    assert not execute(workspace, "deal").changed
    refused("no-authority", pay_out, workspace, "deal", "seller")
    refused("no-authority", pay_out, workspace, "deal", "buyer", refund="rest")
    refused("no-authority", pay_out, workspace, "deal", "buyer", pay=1, pay_to=address_of(keccak(b"elsewhere")))
    refused("no-authority", deposit, workspace, "deal", "seller")
    refused("before-long-stop", return_after_long_stop, workspace, "deal")
    assert held(workspace) == (PRICE, "0.00", "0.00")


def test_an_objection_releases_nothing_until_the_arbiter_upholds_the_record(stage):
    workspace = funded(stage)
    submit_evidence(workspace, "deal", "2", "seller")
    submit_evidence(workspace, "deal", "2", "buyer", action="object")
    assert held(workspace)[1] == "0.00"
    submit_evidence(workspace, "deal", "2", "arbiter", action="uphold")
    assert held(workspace) == ("0.00", PRICE, "0.00")


def test_what_was_paid_by_bank_is_not_released_again(embedded):
    workspace = funded(embedded)
    submit_evidence(workspace, "deal", "2", "seller")
    submit_evidence(workspace, "deal", "3", "buyer", reference="TT-9")
    assert "another way" in told(submit_evidence(workspace, "deal", "2", "buyer"))
    assert [pay_out(workspace, "deal", "seller", refund="rest").changed for _ in range(2)] == [True, False]
    assert held(workspace) == ("0.00", "0.00", PRICE)


def test_a_neutral_attester_releases_and_a_late_deposit_pays_the_rest(stage):
    text = "+ [Carrier] is a third party.\n2 [Loading] is an event attested by [Carrier].\n"
    workspace = funded(stage, SALE + text + ARBITER + escrow("upon [Loading]"), amount="USD 70,000")
    assert not deposit(workspace, "deal", "buyer", amount=70_000).changed
    refused("above-cap", deposit, workspace, "deal", "buyer", amount=70_000, reference="second")
    assert "as soon as Buyer deposits" in told(submit_evidence(workspace, "deal", "Loading", "carrier"))
    assert held(workspace) == ("0.00", "70000.00", "0.00")
    deposit(workspace, "deal", "buyer")
    assert held(workspace) == ("0.00", PRICE, "0.00")


def test_a_computed_sum_is_paid_in_parts_and_each_once(stage):
    workspace = funded(stage, COMPUTED)
    assert "Nothing is owed" in told(pay_out(workspace, "deal", "buyer"))
    submit_evidence(workspace, "deal", "2", "seller")
    for reference, changed in (("", True), ("", False), ("second", True)):
        assert pay_out(workspace, "deal", "buyer", pay="1,000", reference=reference).changed == changed
    assert norm(workspace, "Balance payment").unpaid.value == "74543.21"
    refused("unfunded", pay_out, workspace, "deal", "buyer", pay=79_000)
    refused("bad-amount", pay_out, workspace, "deal", "buyer", pay="EUR 5")
    refused("not-owed", pay_out, workspace, "deal", "checker")
    stage.move_to("2027-03-08T10:00")
    assert [pay_out(workspace, "deal", "checker").changed for _ in range(2)] == [True, False]
    assert held(workspace) == ("3456.79", PRICE, "0.00")
    assert norm(workspace, "Balance payment").state == "met"
    audited(workspace)


def test_the_arbiter_divides_the_funds(stage):
    workspace = funded(stage)
    for changed in (True, False):
        assert pay_out(workspace, "deal", "arbiter", pay=50_000, refund="rest").changed == changed
    assert held(workspace) == ("0.00", "50000.00", "26543.21")
    audited(workspace)


def test_all_parties_together_pay_anyone(stage):
    workspace, elsewhere = funded(stage), address_of(keccak(b"a new account"))
    order = {"together": True, "pay": "100", "refund": "rest", "pay_to": elsewhere}
    assert [who.en for who in pay_out(workspace, "deal", "seller", **order).waiting_for] == ["Buyer"]
    assert held(workspace)[0] == PRICE
    assert pay_out(workspace, "deal", "buyer", **order).state == "recorded"
    assert not pay_out(workspace, "deal", "seller", **order).changed
    assert open_registry(workspace).balance(elsewhere) == 100 * COIN
    audited(workspace)


def test_funds_are_never_stuck_the_rest_returns_after_the_long_stop_and_the_debt_survives(stage):
    workspace = funded(stage)
    submit_evidence(workspace, "deal", "2", "seller")
    refused("no-authority", postpone, workspace, "deal", "buyer")
    assert "30 July 2027" in told(postpone(workspace, "deal", "seller"))
    assert not postpone(workspace, "deal", "seller").changed
    stage.move_to("2027-07-30T23:00")
    assert not execute(workspace, "deal").changed
    stage.move_to("2027-07-31T00:00:01")
    refused("past-long-stop", pay_out, workspace, "deal", "buyer")
    assert "escrow execute" in status(workspace, "deal").notes[0]
    before = stage.balance(workspace, "buyer")
    assert return_after_long_stop(workspace, "deal").changed
    assert stage.balance(workspace, "buyer") - before == Decimal(PRICE) * COIN
    assert norm(workspace, "Balance payment").unpaid.value == PRICE
    audited(workspace)


def test_payouts_for_a_series_settle_the_month_that_they_name(embedded):
    text = """
    + [Month] is each period of 1 calendar month from 1 March 2027.
    5 For each [Month], [Rent]: upon the end of [Month], [Buyer] shall pay USD 100.00 to [Seller], within 5 days.
    """
    workspace = funded(embedded, SALE + text + ARBITER + escrow(SIGNATURE, secures="Rent", cap="USD 1,000.00"))
    embedded.move_to("2027-06-02T10:00")
    pay_out(workspace, "deal", "buyer", member="April 2027")
    assert [norm(workspace, "Rent", f"2027-0{month}").unpaid.value for month in (3, 4, 5)] == [
        "100.00",
        "0.00",
        "100.00",
    ]
    pay_out(workspace, "deal", "buyer")
    assert held(workspace) == ("700.00", "300.00", "0.00")


def test_two_escrows_are_kept_apart(embedded):
    workspace = embedded.workspace()
    published(workspace, SALE + ESCROW + escrow(SIGNATURE, secures="Advance payment", cap="USD 12,345.67"))
    refused("which-escrow", deposit, workspace, "deal", "buyer")
    for which in ("1", "Balance payment"):
        deposit(workspace, "deal", "buyer", escrow=which)
    pay_out(workspace, "deal", "buyer", escrow="1")
    assert [str(each.balance.value) for each in status(workspace, "deal").escrows] == [PRICE, "0.00"]


def test_a_wallet_sends_its_own_deposit(stage):
    workspace = stage.workspace()
    published(workspace, SALE + ESCROW)
    stage.fund(workspace, "buyer")
    for call in prepare_deposit(workspace, "deal", "Buyer"):
        open_registry(workspace).send(call, workspace.keys.unlock("buyer", PASSPHRASE).secret)
    assert (held(workspace)[0], entries(workspace)) == (PRICE, 2)
    assert prepare_deposit(workspace, "deal", "Buyer") == []
