import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path):
    """No test reads or writes the developer's own workspace."""
    for name in ("AIASCG_RPC", "AIASCG_IPFS", "AIASCG_DATABASE", "AIASCG_LANG", "AIASCG_PASSPHRASE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("AIASCG_WORKSPACE", str(tmp_path / "default-workspace"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every service, so there a skip means that something is broken."""
    report = yield
    if report.skipped and os.environ.get("AIASCG_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped, and AIASCG_NO_SKIPS is set: {report.longrepr[2]}"
    return report
