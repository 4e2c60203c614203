from contextlib import ExitStack

import pytest

from aiascg.chain import Policy, Registry
from tests.support.clock import Clock
from tests.support.deals import RELAYER
from tests.support.nodes import anvil, ganache
from tests.support.proxy import Proxy


@pytest.fixture(scope="module")
def node():
    with anvil() as started:
        yield started


@pytest.fixture
def embedded(tmp_path):
    with Registry.embedded(tmp_path / "chain.db", clock=Clock()) as registry:
        yield registry


@pytest.fixture(scope="module", params=["embedded", "anvil", pytest.param("ganache", marks=pytest.mark.slow)])
def chain(request, tmp_path_factory):
    """A registry, and a function that moves its chain's clock to a Unix time."""
    folder = tmp_path_factory.mktemp("chain")
    if request.param == "embedded":
        clock = Clock()
        with Registry.embedded(folder / "chain.db", clock=clock) as registry:
            yield registry, lambda time: clock.advance(seconds=time - clock().timestamp())
    else:
        start = anvil if request.param == "anvil" else ganache
        with start() as started, Registry.deploy(started.url, RELAYER, folder) as registry:
            yield registry, started.set_time


@pytest.fixture
def registry(chain):
    return chain[0]


@pytest.fixture
def set_time(chain):
    return chain[1]


@pytest.fixture(scope="module")
def deployed(node, tmp_path_factory):
    with Registry.deploy(node.url, RELAYER, tmp_path_factory.mktemp("deployer")) as registry:
        return registry.address


@pytest.fixture
def proxy(node, deployed):
    """In front of an Anvil that is put back as it was after the test."""
    snapshot = node.rpc("evm_snapshot")
    with Proxy(node.url) as started:
        yield started
    node.rpc("anvil_dropAllTransactions")
    node.rpc("evm_setAutomine", True)
    node.rpc("evm_revert", snapshot)


@pytest.fixture
def connect(proxy, deployed, tmp_path):
    """Connects through the proxy, with a policy of these values."""
    with ExitStack() as stack:

        def connected(key=RELAYER, **policy):
            return stack.enter_context(Registry.connect(proxy.url, deployed, key, tmp_path, Policy(**policy)))

        yield connected
