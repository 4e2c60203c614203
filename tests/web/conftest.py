import pytest

from tests.support.clock import Clock
from tests.support.web import serving
from tests.support.workspaces import make_workspace


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One server for all tests, each of which brings its own people."""
    with make_workspace(tmp_path_factory.mktemp("web"), clock=Clock()) as workspace, serving(workspace) as site:
        yield site


@pytest.fixture
def sam(site):
    return site.person("Sam")


@pytest.fixture
def bea(site):
    return site.person("Bea", "zh")
