import pytest

from tests.support.browser import AXE, Visitor, chromium, find_chromium
from tests.support.clock import Clock
from tests.support.web import serving
from tests.support.workspaces import make_workspace


# Playwright keeps an event loop running, which must end before other modules' tests start.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium() or not AXE.exists():
        pytest.skip("needs Chromium and axe-core: apt-get install chromium fonts-noto-cjk; npm install")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with make_workspace(tmp_path_factory.mktemp("site"), clock=Clock()) as workspace, serving(workspace) as served:
        yield served


@pytest.fixture
def visit(browser, site):
    """A new browser profile, which shares the session of `person` if one is given."""
    visitors = []

    def visitor(person=None, lang="en", url=None):
        visitors.append(Visitor(browser, url or site.url, lang, person and dict(person.cookies)))
        return visitors[-1]

    yield visitor
    for each in visitors:
        each.context.close()
    assert [fault for each in visitors for fault in each.faults] == []
