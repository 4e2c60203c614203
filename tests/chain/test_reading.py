import logging
import traceback

import pytest

from aiascg.chain import Policy, Registry, artifact
from aiascg.model.errors import AiascgError, InputError, ServiceError
from aiascg.model.evm import address_of, word
from tests.support.deals import SELLER, published
from tests.support.proxy import error, result
from tests.support.services import free_port

LOGS = "eth_getLogs"
SECRET = "s3cr3t-api-key"


def with_records(registry, count):
    deal = published(registry)
    for number in range(count):
        registry.submit([deal.evidence(deal.shipped, bytes([number]), SELLER)])
    return deal


def width(params):
    return int(params[0]["toBlock"], 16) - int(params[0]["fromBlock"], 16) + 1


def indices(entries):
    return [entry.index for entry in entries]


@pytest.mark.parametrize("refusal", [error("query returned more than 10000 results"), (413, b"too large")])
def test_ranges_shrink_to_what_the_node_serves(connect, proxy, refusal):
    deal = with_records(connect(), 5)
    proxy.rules[LOGS] = lambda params: refusal if width(params) > 2 else None
    scan = deal.registry.scan()
    assert (indices(scan.final), scan.complete) == (list(range(6)), True)
    assert deal.registry.history(deal.id).entries == scan.final


def test_a_young_agreement_is_read_without_the_old_chain(connect, proxy, node):
    node.rpc("anvil_mine", hex(300))
    deal = with_records(connect(), 1)
    proxy.rules[LOGS] = lambda params: error("range too wide") if width(params) > 10 else None
    known = deal.registry.history(deal.id).entries
    asked = len(proxy.sent(LOGS))
    assert asked <= 5
    assert deal.registry.history(deal.id, known).entries == known
    assert len(proxy.sent(LOGS)) == asked


def test_a_scan_that_breaks_off_says_so_and_resumes(connect, proxy):
    registry = connect(retries=0)
    entries = registry.history(with_records(registry, 5).id).entries

    def narrow_then_down(params):
        if width(params) > 1:
            return error("range too wide")
        return (503, b"") if int(params[0]["toBlock"], 16) >= entries[3].block else None

    proxy.rules[LOGS] = narrow_then_down
    first = registry.scan()
    with pytest.raises(ServiceError):
        registry.scan(first.cursor)
    proxy.rules.clear()
    rest = registry.scan(first.cursor)
    assert (first.final, first.complete, rest.final, rest.complete) == (entries[:3], False, entries[3:], True)


@pytest.mark.parametrize("lost", [0, 1, 2])
def test_a_log_that_the_node_leaves_out_is_noticed(connect, proxy, lost):
    deal = with_records(connect(), 2)

    def lossy(params):
        logs = proxy.forward(LOGS, params)[1]["result"]
        return result([log for log in logs if int(log["data"][:66], 16) != lost])

    proxy.rules[LOGS] = lossy
    with pytest.raises(ServiceError, match="logs do not match"):
        deal.registry.history(deal.id)
    if lost:
        with pytest.raises(ServiceError, match="logs do not match"):
            deal.registry.scan()


def test_pending_is_kept_apart_and_undone_by_a_reorganisation(connect, node):
    registry = connect(confirmations=2)
    deal = published(registry)
    node.mine(2)
    fork = node.rpc("evm_snapshot")
    item = deal.evidence(deal.shipped, b"x", SELLER)
    registry.submit([item])
    seen, known = registry.scan(), registry.history(deal.id)
    assert (indices(seen.final), indices(seen.pending)) == ([0], [1])
    assert known.entries[0].block <= known.final_block < known.entries[1].block
    assert registry.history(deal.id, final=True).entries == seen.final

    node.rpc("evm_revert", fork)
    node.mine(3)
    after = registry.scan(seen.cursor)
    assert (after.final, after.pending, after.reorganised) == ((), (), False)
    registry.submit([item])
    assert registry.history(deal.id, known.entries).entries[1].block > known.entries[1].block
    node.mine(2)
    assert indices(registry.scan(after.cursor).final) == [1]


def test_a_reorganisation_past_the_cursor_starts_over(connect, node):
    registry = connect()
    kept = published(registry)
    fork = node.rpc("evm_snapshot")
    published(registry)
    cursor = registry.scan().cursor
    node.rpc("evm_revert", fork)
    with pytest.raises(ServiceError):
        registry.scan(cursor)  # so far, the node is merely behind
    node.mine(2)
    scan = registry.scan(cursor)
    assert (scan.reorganised, [entry.agreement for entry in scan.final]) == (True, [kept.id])


def test_a_reorganisation_during_a_scan_is_not_mixed_in(connect, proxy, node):
    registry = connect(confirmations=5)
    fork = node.rpc("evm_snapshot")
    published(registry)

    def reorganise(params):
        answer = proxy.forward(LOGS, params)
        proxy.rules.clear()
        node.rpc("evm_revert", fork)
        node.mine(2)
        return answer

    proxy.rules[LOGS] = reorganise
    assert registry.scan().pending == ()


def test_a_public_node_is_believed_only_as_far_as_it_says_is_final(connect, proxy, node):
    proxy.rules["web3_clientVersion"] = lambda _: result("Geth/v1.16")
    node.rpc("anvil_mine", hex(100))
    finalized = int(node.rpc("eth_getBlockByNumber", "finalized", False)["number"], 16)
    assert connect().final_block() == finalized < connect().block().number
    proxy.rules["eth_getBlockByNumber"] = lambda params: (
        error("invalid block tag") if params[0] == "finalized" else None
    )
    assert connect().final_block() == connect().block().number - 64


def test_the_first_block_is_found_where_contracts_see_other_block_numbers(connect, proxy, node):
    first = connect().node.first_block()
    time = connect().block(first).time
    node.set_time(time + 1000)
    proxy.rules["eth_call"] = lambda _: result("0x" + (word(10**6) + word(time)).hex())
    assert connect().node.first_block() <= first
    connect().check_code()


def test_rate_limits_and_outages_are_waited_out(connect, proxy):
    faults = [(429, b"slow down"), (503, b""), error("Rate limit exceeded")]
    proxy.rules["*"] = lambda _: faults.pop() if faults else None
    assert connect().domain.chain_id == 31337


@pytest.mark.parametrize("answer", [None, (401, b"no"), (200, b"<html>"), (200, b"[]"), error(f"bad key {SECRET}")])
def test_a_failing_node_is_one_error_without_the_urls_secret(proxy, deployed, answer, caplog):
    caplog.set_level(logging.DEBUG)
    proxy.rules["*"] = lambda _: answer
    host = proxy.url.removeprefix("http://") if answer else f"127.0.0.1:{free_port()}"
    url = f"http://user:{SECRET}@{host}/v3/{SECRET}?key={SECRET}"
    with Registry.connect(url, deployed, policy=Policy(retries=1)) as registry, pytest.raises(ServiceError) as caught:
        registry.now()
    assert host in caught.value.message.en
    assert host in caught.value.message.zh
    assert SECRET not in "".join([*traceback.format_exception(caught.value), repr(caught.value), caplog.text])


@pytest.mark.parametrize("answer", ["0xzz", 5, {}, ["x"], None])
@pytest.mark.parametrize("method", ["eth_chainId", "eth_getBlockByNumber", "eth_call", "eth_getCode", LOGS])
def test_a_nonsensical_answer_is_a_clear_error(connect, proxy, method, answer):
    proxy.rules[method] = lambda _: result(answer)
    registry = connect()
    with pytest.raises(AiascgError):
        registry.domain, registry.scan()


@pytest.mark.parametrize("url", ["", "127.0.0.1:8545", f"ws://127.0.0.1/{SECRET}", "http://", "http://[::1"])
def test_a_bad_url_is_refused_unseen(url):
    with pytest.raises(InputError, match="http://") as caught:
        Registry.connect(url, address_of(SELLER))
    assert SECRET not in str(caught.value)


def test_only_the_real_registry_is_used(connect, node, tmp_path):
    runtime = artifact().runtime
    # Stores this block as the deployment, as the real constructor does, and could store anything else.
    slot = next(
        slot
        for slot in range(20)
        if int(node.rpc("eth_getStorageAt", connect().address, hex(slot), "latest"), 16) > 2**64
    )
    constructor = bytes.fromhex(f"4260401b431760{slot:02x}5561{len(runtime):04x}8060135f395ff3")
    forged = connect().create(constructor + runtime)
    connect().check_code()
    for address, reason in {address_of(SELLER): "no contract", forged: "constructor"}.items():
        with (
            Registry.connect(node.url, address, state_dir=tmp_path) as registry,
            pytest.raises(InputError, match=reason),
        ):
            published(registry).deposit()
