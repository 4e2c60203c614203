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
