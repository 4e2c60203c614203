import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from aiascg.chain import Registry
from aiascg.model.errors import AiascgError, ConflictError
from aiascg.model.evm import address_of
from aiascg.model.typed_data import Domain
from tests.support.clock import Clock
from tests.support.deals import RELAYER, SELLER, Deal, published, refused
from tests.support.services import ROOT

WRITER = """
import sys
from aiascg.chain import Registry
from tests.support.clock import Clock
from tests.support.deals import SELLER, published

path, name, count = sys.argv[1:]
deal = published(Registry.embedded(path, 7, Clock()), serial=0)
for number in range(int(count)):
    item = deal.evidence(deal.shipped, f"{name} {number}".encode(), SELLER)
    if deal.registry.submit([item]):
        print(item.record_id(), flush=True)
"""


def writer(path, name, count):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, path, name, str(count)], cwd=ROOT, stdout=subprocess.PIPE, text=True
    )


def test_the_chain_id_alone_gives_the_domain(tmp_path):
    with Registry.embedded(tmp_path / "a") as one, Registry.embedded(tmp_path / "b") as other:
        chain_id = one.domain.chain_id
        assert other.domain.chain_id != chain_id < 4_503_599_627_370_476
    with Registry.embedded(tmp_path / "a") as reopened, Registry.embedded(tmp_path / "c", chain_id) as copy:
        assert reopened.domain == copy.domain == Domain(chain_id)
    with pytest.raises(ConflictError, match=f"holds chain {chain_id}"):
        Registry.embedded(tmp_path / "a", 5)


def test_the_clock_neither_runs_ahead_nor_goes_back(tmp_path):
    clock = Clock()
    with Registry.embedded(tmp_path / "chain", clock=clock) as registry:
        start, deal = clock(), published(registry)
        for number in range(3):
            registry.submit([deal.evidence(deal.shipped, bytes([number]), SELLER)])
            clock.advance(hours=-1)
        assert {entry.recorded for entry in registry.history(deal.id).entries} == {start} == {registry.now()}


def test_a_refusal_leaves_no_block_and_no_coins(embedded):
    deal = Deal(embedded)
    with refused("not-published"):
        deal.deposit()
    assert (embedded.block().number, embedded.balance(deal.buyer)) == (0, 0)
    embedded.fund(deal.buyer, 5)
    assert embedded.balance(deal.buyer) == 5


def test_a_payer_whose_key_is_elsewhere_deposits(embedded):
    deal = published(embedded)
    (call,) = embedded.deposit_calls(deal.prove(deal.escrow), 5)
    with refused("not-payer"):
        embedded.send_as(deal.seller, call)
    embedded.send_as(deal.buyer, call)
    assert deal.account().balance == 5


def test_gas_is_what_anvil_charges(embedded, node, tmp_path):
    with Registry.deploy(node.url, RELAYER, tmp_path) as remote:
        ours, anvils = (Deal(registry, serial=0).publish().gas_used for registry in (embedded, remote))
        with refused("not-embedded"):
            remote.fund(address_of(SELLER), 1)
    assert ours == pytest.approx(anvils, abs=200)  # signatures differ in their zero bytes


def test_reading_loads_no_evm_and_no_client_library(embedded, tmp_path):
    deal = published(embedded, serial=0)
    deal.deposit()
    program = f"""
import sys
from aiascg.chain import Registry
from aiascg.model.gates import EscrowTerms
registry = Registry.embedded({str(tmp_path / "chain.db")!r})
registry.check_code(), registry.now(), registry.scan(), registry.credit({deal.seller!r})
events = [entry.event for entry in registry.history({deal.id!r}).entries]
print(len(events), registry.account({deal.id!r}, {deal.escrow!r}).balance)
print([name for name in ("eth", "eth_abi", "eth_utils", "web3", "httpx") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "2 1000000\n[]\n"


def test_loading_the_evm_leaves_the_process_as_it_should():
    program = """
import sys, json
import aiascg.chain.machine
assert "py_ecc.bls" not in sys.modules
try:
    json.loads("[" * 10**6)
except RecursionError:
    pass
from eth.precompiles import bls12_g1_add
from eth.exceptions import VMError
from unittest.mock import Mock
try:
    bls12_g1_add(Mock(**{"msg.data": b"", "msg.data_as_bytes": b""}))
except VMError:
    print("py_ecc.bls" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True\n"


def test_threads_share_one_registry(embedded):
    deal = published(embedded)
    items = [deal.evidence(deal.shipped, bytes([number % 6]), SELLER) for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda item: (embedded.submit([item]), embedded.history(deal.id)), items))
    assert embedded.head(deal.id).count == 7


@pytest.mark.slow
def test_two_processes_create_and_write_one_chain(tmp_path):
    writers = [writer(tmp_path / "chain", name, 10) for name in "ab"]
    records = [record for process in writers for record in process.communicate()[0].split()]
    with Registry.embedded(tmp_path / "chain", clock=Clock()) as registry:
        assert len(registry.recorded(records)) == 20
        assert len(registry.history(Deal(registry, serial=0).id).entries) == 21


@pytest.mark.slow
def test_acknowledged_is_durable_after_kill(tmp_path):
    chance, acknowledged = random.Random(1), []
    for _ in range(6):
        with writer(tmp_path / "chain", "a", 10_000) as process:
            acknowledged.append(process.stdout.readline().strip())
            time.sleep(chance.uniform(0, 0.3))
            process.kill()
            acknowledged += process.stdout.read().split()
    with Registry.embedded(tmp_path / "chain", clock=Clock()) as registry:
        deal = Deal(registry, serial=0)
        assert len(registry.recorded(acknowledged)) == len(acknowledged)
        (entry,) = registry.submit([deal.evidence(deal.shipped, b"after", SELLER)]).entries
        assert registry.history(deal.id).entries[entry.index :] == (entry,)


def test_a_wrong_file_is_named_and_left_alone(tmp_path):
    (tmp_path / "text").write_text("not a database" * 100)
    with closing(sqlite3.connect(tmp_path / "other")) as db:
        db.execute("CREATE TABLE notes (text)")
    before = [(tmp_path / name).read_bytes() for name in ("text", "other")]
    for name, code in {"text": "damaged", "other": "chain-format", "missing/chain": "chain-unavailable"}.items():
        with pytest.raises(AiascgError, match=name) as caught:
            Registry.embedded(tmp_path / name)
        assert caught.value.code == code
    assert [(tmp_path / name).read_bytes() for name in ("text", "other")] == before
