import os

import pytest
from hypothesis import settings

from tests.support.services import Kubo, Postgres

FOR_TESTS = ("AIASCG_NO_SKIPS", "AIASCG_SPACY_MODEL")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path):
    """No test reads or writes the developer's own workspace."""
    for name in [name for name in os.environ if name.startswith("AIASCG_") and name not in FOR_TESTS]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AIASCG_WORKSPACE", str(tmp_path / "default-workspace"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every service, so there a skip means that something is broken."""
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("AIASCG_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped, and AIASCG_NO_SKIPS is set: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def kubo():
    with Kubo() as service:
        yield service


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as service:
        yield service
