from aiascg.workflow.context import Workspace
from tests.support.workspaces import run


def test_an_argument_beats_a_variable_which_beats_the_file(tmp_path, monkeypatch):
    assert run("config", "confirmations", "3", workspace=tmp_path).stdout == "confirmations = 3\n"
    assert Workspace(tmp_path).settings.confirmations == 3
    monkeypatch.setenv("AIASCG_CONFIRMATIONS", "4")
    assert Workspace(tmp_path).settings.confirmations == 4
    assert Workspace(tmp_path, confirmations=0).settings.confirmations == 0


def test_a_setting_can_be_removed(tmp_path):
    run("config", "relayer", "gas", workspace=tmp_path)
    run("config", "relayer", "--unset", workspace=tmp_path)
    assert Workspace(tmp_path).settings.relayer is None


def test_a_bad_setting_is_named_and_not_saved(tmp_path):
    assert "Did you mean “rpc”" in run("config", "rcp", "x", workspace=tmp_path).stderr
    assert "confirmations" in run("config", "confirmations", "many", workspace=tmp_path).stderr
    assert not (tmp_path / "settings.json").exists()


def test_secrets_in_urls_are_not_shown(tmp_path):
    run("config", "rpc", "https://node.example/v3/hunter2", workspace=tmp_path)
    run("config", "database", "postgresql://app:hunter2@db.example/contracts", workspace=tmp_path)
    shown = run("config", workspace=tmp_path).stdout
    assert "node.example" in shown
    assert "hunter2" not in shown
