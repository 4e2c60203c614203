from pathlib import Path

import pytest

from tests.support.agreements import early_anvil, stage, staged  # noqa: F401
from tests.support.workspaces import PASSPHRASE


@pytest.fixture(autouse=True)
def environment(isolated_environment, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("AIASCG_PASSPHRASE", PASSPHRASE)


@pytest.fixture
def embedded(tmp_path):
    with staged(tmp_path) as made:
        yield made


@pytest.fixture
def on_anvil(tmp_path, early_anvil):  # noqa: F811
    with staged(tmp_path, early_anvil) as made:
        yield made


# The main flow runs on Anvil in every run. The rest does so with the slow tests.
QUICK_ON_ANVIL = ("all_must_sign", "payers_confirmation", "gives_evidence_after_publication", "reorganisation_removes")
SLOW = ("managed-services-sla", "caigou-hetong", "a_safe_is", "at_once_do_nothing")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in (item for item in items if item.path.parent == Path(__file__).parent):
        uses_anvil = "anvil" in item.name or "on_anvil" in item.fixturenames
        if any(part in item.name for part in SLOW) or (
            uses_anvil and not any(part in item.name for part in QUICK_ON_ANVIL)
        ):
            item.add_marker(pytest.mark.slow)
