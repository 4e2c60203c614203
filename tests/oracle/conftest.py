import shutil

import pytest

from aiascg.workflow import exchange
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.oracles import sweep_oracle
from aiascg.workflow.status import status
from tests.support.agreements import early_anvil, published, staged  # noqa: F401
from tests.support.outside import Mail, Site
from tests.support.services import ROOT
from tests.support.workspaces import PASSPHRASE


class Samples:
    """A copy of `oracles/`, with its contract published as "deal"."""

    def __init__(self, stage):
        self.stage, self.workspace = stage, stage.workspace()
        self.folder = shutil.copytree(ROOT / "oracles", stage.folder / "oracles")
        self.readings = (self.folder / "readings.en.txt").read_text("utf-8")
        self.publish("deal")
        for name in ("bank", "folder"):
            self.edit(name, "\npath =", "\nsettle = 0\npath =")

    def publish(self, name, more="", readings=None):
        prose = (self.folder / "contract.txt").read_text("utf-8")
        published(self.workspace, (readings or self.readings) + more, prose, name=name)

    def mandate(self, party, name="deal"):
        (self.folder / "mandates" / party).mkdir(parents=True, exist_ok=True)
        exchange.export(self.workspace, name, self.folder / "mandates" / party / f"{name}.json", party=party)

    def config(self, name):
        return self.folder / f"{name}.toml"

    def edit(self, name, old, new, to=None):
        text = self.config(name).read_text()
        assert old in text
        self.config(to or name).write_text(text.replace(old, new) if old else text + new)

    def sweep(self, name, workspace=None, *, problems=False, **options):
        sweep = sweep_oracle(workspace or self.workspace, self.config(name), passphrase=PASSPHRASE, **options)
        assert problems or not sweep.of("problem")
        return sweep

    def claims(self, name="deal"):
        return [record.claim for record in open_agreement(self.workspace, name).ledger.records]

    def states(self, name="deal"):
        return {norm.name: norm.state for norm in status(self.workspace, name).norms}


@pytest.fixture
def samples(tmp_path):
    with staged(tmp_path) as stage:
        made = Samples(stage)
        stage.move_to("2027-05-01T12:00")
        yield made


@pytest.fixture
def on_anvil(tmp_path, early_anvil):  # noqa: F811
    with staged(tmp_path, early_anvil) as stage:
        made = Samples(stage)
        stage.move_to("2027-05-01T12:00")
        yield made


@pytest.fixture
def site(monkeypatch):
    with Site() as made:
        for name, value in {"TRACKING_URL": made.url, "REMINDER_URL": made.url + "/hook/t0ps3cret"}.items():
            monkeypatch.setenv(name, value)
        for name in ("TRACKING_TOKEN", "REMINDER_SECRET", "WEBHOOK_SECRET"):
            monkeypatch.setenv(name, "t0ps3cret")
        yield made


@pytest.fixture
def mail():
    with Mail() as made:
        yield made


@pytest.fixture(autouse=True)
def passphrase(monkeypatch, isolated_environment):
    monkeypatch.setenv("AIASCG_PASSPHRASE", PASSPHRASE)
