import itertools
import os
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from aiascg.chain import Registry
from aiascg.model.errors import ServiceError
from aiascg.workflow.amending import amend
from aiascg.workflow.connection import open_registry
from aiascg.workflow.deposits import deposit
from aiascg.workflow.evidence import submit_evidence
from aiascg.workflow.payouts import pay_out
from aiascg.workflow.publishing import publish
from aiascg.workflow.signing import sign
from aiascg.workflow.status import status
from aiascg.workspace import outbox
from tests.agreements import killed
from tests.agreements.helpers import COIN, entries, held, norm
from tests.support.agreements import ESCROW, SALE, drafted, published
from tests.support.workspaces import make_workspace, run

PRICE = "76543.21"


def still_open(workspace):
    with workspace.store.read() as db:
        return len(outbox.open_items(db, "deal"))


class Death(BaseException):
    pass


def test_acknowledged_is_durable_and_retried_is_once_whichever_step_fails(stage, monkeypatch):
    """Each command dies one step later each time, until it gets through."""
    workspace = stage.workspace()
    drafted(workspace, SALE + ESCROW)
    stage.fund(workspace, "buyer")
    commands = [
        lambda: sign(workspace, "deal", "seller"),
        lambda: sign(workspace, "deal", "buyer"),
        lambda: publish(workspace, "deal"),
        lambda: deposit(workspace, "deal", "buyer", amount=30_000),
        lambda: deposit(workspace, "deal", "buyer"),
        lambda: pay_out(workspace, "deal", "buyer", pay=500),
        lambda: submit_evidence(workspace, "deal", "1", "buyer", value="100"),
        lambda: submit_evidence(workspace, "deal", "2", "seller", files=[("bill.pdf", b"bill")]),
        lambda: submit_evidence(workspace, "deal", "2", "buyer"),
    ]
    left, deaths, own_thread = 0, 0, threading.get_ident()

    def step():
        nonlocal left
        if threading.get_ident() != own_thread:  # such as that of another test's web server
            return
        left -= 1
        if left == 0:
            raise Death

    for patch in killed.watch(step):
        monkeypatch.setattr(*patch)
    for command in commands:
        for left in itertools.count(1):  # noqa: B007
            try:
                command()
                break
            except Death:
                deaths += 1
    left = 0
    assert deaths > 25
    assert (entries(workspace), held(workspace), still_open(workspace)) == (8, ("0.00", PRICE, "0.00"), 0)
    assert stage.balance(workspace, "seller") == Decimal(PRICE) * COIN
    assert norm(workspace, "Advance payment").paid.value == "100.00"


@pytest.mark.slow
def test_acknowledged_is_durable_after_kill_9_at_every_step_of_a_release(tmp_path):
    start = tmp_path / "start"
    with make_workspace(start) as workspace:
        published(workspace, (SALE + ESCROW).replace("2027", "2097"))
        deposit(workspace, "deal", "buyer")
        submit_evidence(workspace, "deal", "2", "seller")
    line = ["evidence", "deal", "2", "--as", "buyer"]
    for steps in itertools.count():
        folder = shutil.copytree(start, tmp_path / str(steps))
        environment = os.environ | {"AIASCG_WORKSPACE": str(folder)}
        process = subprocess.run([sys.executable, killed.__file__, str(steps), *line], env=environment, check=False)
        assert process.returncode in (0, -signal.SIGKILL)
        assert run(*line, workspace=folder).exit_code == 0
        with make_workspace(folder) as workspace:
            assert (entries(workspace), still_open(workspace)) == (5, 0)
            assert open_registry(workspace).balance(workspace.keys.address("seller")) == Decimal(PRICE) * COIN
        if process.returncode == 0:
            break
    assert steps > 8


def test_what_a_reorganisation_removes_is_sent_again(on_anvil):
    workspace, node = on_anvil.workspace(confirmations=20), on_anvil.node
    drafted(workspace)
    for party in ("seller", "buyer"):
        sign(workspace, "deal", party)
    fork = node.rpc("evm_snapshot")
    publish(workspace, "deal")
    record = submit_evidence(workspace, "deal", "2", "seller").id
    drafted(workspace, SALE.replace("20 April", "21 April"))
    for party in ("seller", "buyer"):
        amend(workspace, "deal", party)
    assert "not final" in status(workspace, "deal").notes[0]

    node.rpc("evm_revert", fork)
    node.mine(4)
    assert publish(workspace, "deal").changed
    shown = status(workspace, "deal")
    assert (shown.entries, [each.id for each in shown.evidence], still_open(workspace)) == (3, [record], 3)
    node.mine(20)
    assert not publish(workspace, "deal").changed
    assert (still_open(workspace), status(workspace, "deal").notes) == (0, ())


def test_evidence_that_was_signed_as_the_node_went_down_is_sent_by_the_next_command(on_anvil, monkeypatch):
    workspace = on_anvil.workspace()
    published(workspace)

    def down(*_):
        raise ServiceError("node-unreachable", "Down.", "不可用。")

    with monkeypatch.context() as patch:
        patch.setattr(Registry, "submit_many", down)
        with pytest.raises(ServiceError):
            submit_evidence(workspace, "deal", "2", "seller")
    assert "not on the chain" in status(workspace, "deal").notes[0]
    submit_evidence(workspace, "deal", "1", "buyer")
    assert (entries(workspace), norm(workspace, "Shipment").state) == (3, "met")


def test_the_same_commands_at_once_do_nothing_twice(stage):
    workspace = stage.workspace()
    published(workspace, SALE + ESCROW)
    stage.fund(workspace, "buyer")
    copies = [stage.workspace() for _ in range(3)]
    for command in (
        lambda each: deposit(each, "deal", "buyer", amount=30_000),
        lambda each: pay_out(each, "deal", "buyer", pay=500),
        lambda each: submit_evidence(each, "deal", "2", "seller"),
        lambda each: submit_evidence(each, "deal", "2", "buyer"),
    ):
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(command, copies))
    assert (entries(workspace), held(workspace)) == (6, ("0.00", "30000.00", "0.00"))


@pytest.mark.slow
def test_on_postgresql_and_kubo(on_anvil, postgres, kubo):
    workspace = on_anvil.workspace(database=postgres.new_database(), ipfs=kubo.url)
    published(workspace, SALE + ESCROW)
    on_anvil.fund(workspace, "buyer")
    deposit(workspace, "deal", "buyer", amount=PRICE)
    for party in ("seller", "buyer", "buyer"):
        submit_evidence(workspace, "deal", "2", party, files=[("bill.pdf", b"bill")])
    assert (entries(workspace), held(workspace)[1], still_open(workspace)) == (5, PRICE, 0)
    assert not list(workspace.path.glob("content/*"))
