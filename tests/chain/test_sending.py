import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
import rlp
from hypothesis import given
from hypothesis import strategies as st

from aiascg.chain import Call, Receipt, Registry, transactions
from aiascg.chain.nonces import owning
from aiascg.chain.transactions import Fees
from aiascg.model.errors import AiascgError
from aiascg.model.evm import address_of, from_hex, keccak, to_hex
from tests.support.deals import BUYER, DAY, RELAYER, SELLER, SPARE, Deal, published, refused
from tests.support.proxy import error, result
from tests.support.services import ROOT

SEND = "eth_sendRawTransaction"
GWEI = 10**9


def fails(code):
    return pytest.raises(AiascgError, check=lambda caught: caught.code == code)


def offers(proxy):
    """The nonce and the highest fee of each transaction sent."""
    fields = (rlp.decode(from_hex(raw)[1:]) for (raw,) in proxy.sent(SEND))
    return [(int.from_bytes(sent[1]), int.from_bytes(sent[3])) for sent in fields]


def nonce(node, key=RELAYER):
    return int(node.rpc("eth_getTransactionCount", address_of(key), "latest"), 16)


def on_send(proxy, number, action):
    """Runs `action` once the node has taken that many transactions from now."""
    target = len(proxy.sent(SEND)) + number

    def rule(params):
        answer = proxy.forward(SEND, params)
        if len(proxy.sent(SEND)) == target:
            action()
        return answer

    proxy.rules[SEND] = rule


def test_the_nodes_own_account_relays_when_no_key_is_given(connect, proxy):
    deal = published(connect(key=None))
    assert deal.registry.head(deal.id).count == 1
    proxy.rules["eth_accounts"] = lambda _: result([])
    with fails("no-relayer"):
        published(connect(key=None))


def test_a_key_without_coins_is_named(connect):
    poor = keccak(b"poor")
    with fails("no-funds") as caught:
        published(connect(key=poor))
    assert address_of(poor) in str(caught.value)


def test_a_payer_without_coins_is_named(connect, node):
    deal = published(connect())
    node.fund(deal.buyer, 5)
    with fails("no-funds") as caught:
        deal.deposit()
    assert address_of(BUYER) in str(caught.value)


def test_threads_and_processes_never_share_a_nonce(connect, proxy, deployed, tmp_path):
    program = f"""
from pathlib import Path
from aiascg.chain import Call, Registry
registry = Registry.connect({proxy.url!r}, {deployed!r}, {RELAYER!r}, Path({str(tmp_path)!r}))
print(flush=True)
for _ in range(10):
    registry.send(Call({address_of(SPARE)!r}, value=1))
"""
    registries = [connect(), connect()]
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda registry: registry.send(Call(address_of(SPARE), value=1)), registries * 10))
    nonces = [number for number, _ in offers(proxy)]
    assert nonces == list(range(nonces[0], nonces[0] + 30))


def test_waiting_for_a_busy_key_is_bounded(connect, tmp_path):
    registry = connect(wait=0.1)
    with owning(tmp_path, registry.domain.chain_id, address_of(RELAYER), 1), fails("sender-busy"):
        published(registry)


def test_batches_are_all_sent_before_the_first_is_mined(connect, proxy, node):
    deal = published(connect())
    items = [deal.evidence(deal.shipped, number.to_bytes(2), SELLER) for number in range(201)]
    node.rpc("evm_setAutomine", False)
    on_send(proxy, 3, node.mine)

    results = deal.registry.submit_many(items)

    assert (len({one.transaction for one in results}), len({one.block for one in results})) == (3, 1)
    assert [event.message for event in deal.events()[1:]] == [item.message for item in items]


def test_a_stuck_transaction_is_replaced_with_higher_fees(connect, proxy, node):
    node.rpc("evm_setAutomine", False)
    on_send(proxy, 3, node.mine)
    assert isinstance(Deal(connect(replace_after=0.05)).publish(), Receipt)
    sent = offers(proxy)
    assert len(sent) == 3
    assert all(new[0] == old[0] and new[1] >= 1.1 * old[1] for old, new in pairwise(sent))


def test_fees_never_pass_the_cap(connect, proxy, node):
    node.rpc("evm_setAutomine", False)
    on_send(proxy, 15, node.mine)
    published(connect(replace_after=0.01, max_fee_per_gas=4 * GWEI))
    fees = [fee for _, fee in offers(proxy)]
    assert 3.5 * GWEI < max(fees) == fees[-2] <= 4 * GWEI


def test_nothing_is_sent_while_gas_costs_more_than_the_cap(connect, proxy):
    with fails("fee-above-cap"):
        published(connect(max_fee_per_gas=1))
    assert offers(proxy) == []


def test_a_dropped_transaction_is_sent_again(connect, proxy):
    proxy.rules[SEND] = lambda _: result("0x" + "00" * 32) if len(proxy.sent(SEND)) == 1 else None
    assert isinstance(Deal(connect(replace_after=0.05)).publish(), Receipt)


def test_retried_is_once_when_the_answer_is_lost(connect, proxy, node):
    def lose_the_answer(params):
        answer = proxy.forward(SEND, params)
        return (504, b"") if len(proxy.sent(SEND)) == 1 else answer

    proxy.rules[SEND], before = lose_the_answer, nonce(node)
    assert isinstance(Deal(connect()).publish(), Receipt)
    assert nonce(node) == before + 1


def test_the_next_sender_takes_over_what_a_dead_one_left_stuck(connect, proxy, node):
    deal, before = published(connect()), nonce(node, BUYER)
    node.rpc("evm_setAutomine", False)
    deal.registry = connect(wait=0.2)
    with fails("not-mined"):
        deal.deposit(5, before=0)
    on_send(proxy, 1, node.mine)
    deal.registry = connect()
    deal.deposit(5, before=0)
    assert (deal.account().deposited, nonce(node, BUYER)) == (5, before + 1)


def test_a_publication_that_only_waits_in_the_pool_is_not_reported_as_made(connect, node):
    deal = Deal(connect(wait=0.2))
    node.rpc("evm_setAutomine", False)
    for _ in range(2):
        with fails("not-mined"):
            deal.publish()


def test_a_date_comes_on_an_idle_development_node(connect, node):
    deal = published(connect())
    deal.deposit()
    node.rpc("evm_increaseTime", 31 * DAY)
    assert deal.registry.now().timestamp() > deal.escrow.long_stop
    assert deal.registry.refund(deal.prove(deal.escrow))


def test_another_programs_pending_transaction_is_left_alone(connect, proxy, node):
    registry = connect()
    node.rpc("evm_setAutomine", False)
    raw = transactions.signed(Call(address_of(SPARE), gas=21_000), 31337, nonce(node), Fees(2 * GWEI, 1), RELAYER)
    theirs = node.rpc(SEND, to_hex(raw))
    on_send(proxy, 1, node.mine)
    published(registry)
    assert node.rpc("eth_getTransactionReceipt", theirs)["status"] == "0x1"


def test_a_nonce_that_another_machine_took_is_noticed(connect, proxy, node):
    def take_the_nonce(_):
        if len(proxy.sent(SEND)) == 1:
            call = Call(address_of(SPARE), gas=21_000)
            node.rpc(SEND, to_hex(transactions.signed(call, 31337, nonce(node), Fees(9 * GWEI, GWEI), RELAYER)))

    proxy.rules[SEND] = take_the_nonce
    assert isinstance(Deal(connect()).publish(), Receipt)
    first, second = (number for number, _ in offers(proxy))
    assert second == first + 1


def test_a_failure_inside_a_block_is_explained(connect, proxy, node):
    deal = Deal(connect())
    proxy.rules[SEND] = lambda _: node.set_time(deal.start + 10**8)
    with refused("signature-expired"):
        deal.publish()


def test_losing_a_race_to_another_relayer_is_no_error(connect, proxy, node, deployed, tmp_path):
    deal = Deal(connect())
    arguments = (deal.version, deal.message.cid, deal.sign(deal.message, SELLER, BUYER))
    with Registry.connect(node.url, deployed, SPARE, tmp_path) as rival:
        proxy.rules[SEND] = lambda _: rival.publish(*arguments) and None
        assert deal.publish() is None


def test_a_chain_without_base_fees_gets_a_plain_gas_price(connect, proxy):
    def without_base_fee(params):
        status, answer = proxy.forward("eth_getBlockByNumber", params)
        del answer["result"]["baseFeePerGas"]
        return status, answer

    proxy.rules["eth_getBlockByNumber"] = without_base_fee
    published(connect())
    assert from_hex(proxy.sent(SEND)[0][0])[0] >= 0xC0


def test_a_refused_transaction_does_not_raise_the_next_ones_fees(connect, proxy):
    proxy.rules[SEND] = lambda _: error("txpool is full")
    for _ in range(2):
        with fails("node-error"):
            published(connect())
    assert len(set(offers(proxy))) == 1


fees = st.integers(0, 1000).flatmap(lambda most: st.builds(Fees, st.just(most), st.integers(0, most)))


@given(fees, fees)
def test_a_replacement_outbids_by_a_tenth_or_stays(market, earlier):
    offer = market.replacing(earlier, cap=1000)
    assert offer.tip <= offer.most <= 1000
    assert offer == earlier or (offer.most > 1.1 * earlier.most and offer.tip > 1.1 * earlier.tip)
