import pytest

from aiascg.chain import Registry
from tests.support.clock import Clock
from tests.support.deals import RELAYER
from tests.support.nodes import anvil, ganache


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
