import json
import time
from datetime import timedelta

import pytest

from aiascg.model.errors import InputError, ServiceError
from aiascg.oracle.fetching import webhook_signature
from aiascg.oracle.server import serving
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.archiving import archive
from aiascg.workflow.evidence import submit_evidence
from aiascg.workflow.oracles import dismiss_pending, open_oracle, oracle_pending
from aiascg.workspace import agreements
from tests.support.faults import Storm
from tests.support.fleet import Worker
from tests.support.services import ROOT, free_port
from tests.support.workspaces import make_workspace, run

LOADED = {"events": [{"code": "LOAD", "time": "2027-04-14T16:00:00+08:00"}]}


def laboratory(samples, lab, **changes):
    """A workspace that holds this laboratory's key and nothing else."""
    own = samples.stage.workspace(lab)
    (file,) = samples.workspace.folder("keys").glob(f"{lab}.*")
    (own.folder("keys") / file.name).write_bytes(file.read_bytes())
    samples.mandate(lab)
    samples.edit("custom", "lab-a", lab, to=lab)
    for old, new in changes.items():
        samples.edit(lab, old, new)
    return own


def test_two_of_three_agree_through_a_folder_and_the_third_is_told(on_anvil):
    (shared := on_anvil.folder / "signatures").mkdir()
    (on_anvil.folder / "samples/heavy.txt").write_text("QKTU4400173 2027-04-29T10:00 52\n")
    labs = {lab: laboratory(on_anvil, lab) for lab in ("lab-a", "lab-b")}
    labs["lab-c"] = laboratory(on_anvil, "lab-c", weighings="heavy")
    for lab in ("lab-a", "lab-c"):
        assert [event.kind for event in on_anvil.sweep(lab, labs[lab]).events] == ["signed"]
    assert [one.kind for one in oracle_pending(labs["lab-a"], on_anvil.config("lab-a"))] == ["waiting"]
    # One attester's signature under another's name counts for nothing.
    a, b = (on_anvil.workspace.keys.address(lab) for lab in ("lab-a", "lab-b"))
    (genuine,) = shared.glob(f"*{a}*")
    (forged := shared / genuine.name.replace(a, b)).write_text(genuine.read_text().replace(a, b))
    assert on_anvil.sweep("lab-a", labs["lab-a"]).events == ()
    forged.unlink()
    assert len(on_anvil.sweep("lab-b", labs["lab-b"]).of("recorded")) == 1
    assert [str(claim.value.value) for claim in on_anvil.claims()] == ["51.2"]
    assert on_anvil.sweep("lab-a", labs["lab-a"]).backlog["signed"] == 0
    (outvoted,) = on_anvil.sweep("lab-c", labs["lab-c"]).of("review")
    dismiss_pending(labs["lab-c"], on_anvil.config("lab-c"), outvoted.id[:10])
    assert on_anvil.sweep("lab-c", labs["lab-c"]).events == ()


def test_oracles_fetch_each_others_signatures_over_http(on_anvil):
    port = free_port()
    a = laboratory(on_anvil, "lab-a", **{'peers = ["signatures"]': f'listen = "127.0.0.1:{port}"'})
    b = laboratory(on_anvil, "lab-b", **{'"signatures"': f'"http://127.0.0.1:{port}"'})
    assert [event.kind for event in on_anvil.sweep("lab-b", b, problems=True).events] == ["signed", "problem"]
    with open_oracle(a, on_anvil.config("lab-a")) as oracle, serving(oracle, lambda: True):
        assert on_anvil.sweep("lab-b", b).events == ()
        oracle.sweep()
        assert len(on_anvil.sweep("lab-b", b).of("recorded")) == 1
    assert len(on_anvil.claims()) == 1


def test_reminders_go_once_each_before_a_deadline_and_before_silence_is_consent(samples, site, mail):
    samples.edit("reminders", "2525", str(mail.port))
    submit_evidence(samples.workspace, "deal", "Shipment", "seller")
    with open_oracle(samples.workspace, samples.config("reminders")) as oracle:
        (silence,) = open_agreement(samples.workspace, "deal").statement().upcoming
        for hours, count in ((73, 0), (71, 1), (70, 1), (23, 2), (1, 2)):
            samples.stage.move_to(silence.at - timedelta(hours=hours))
            oracle.sweep()
            assert (len(site.posts()), len(mail.received)) == (count, count)
    _, _, headers, body = site.received[0]
    signature = webhook_signature("t0ps3cret", headers["webhook-id"], headers["webhook-timestamp"], body)
    assert (site.posts()[0]["type"], headers["webhook-signature"]) == ("objection", signature)
    assert mail.received[0]["Subject"].startswith("deal: The record of Shipment becomes final, unless objected to")


def test_a_reminder_waits_for_its_channel_and_is_dropped_once_the_duty_is_done(samples, site, mail):
    odd = "=?utf-8?q?x=0D=0ABcc:_y@example.com?="
    duties = (f"2 [{name}]: [Buyer] shall send [report] to [Seller], by 2 May 2027.\n" for name in (odd, "Report"))
    samples.publish("late", "".join(duties))
    samples.edit("reminders", "2525", str(mail.port))
    site.answer = lambda path: (503, {})
    mail.stop()
    problems = samples.sweep("reminders", problems=True).of("problem")
    assert len(problems) == 4 and "t0ps3cret" not in repr(problems)
    submit_evidence(samples.workspace, "late", "Report", "buyer")
    site.answer = lambda path: {}
    mail.start()
    assert [len(samples.sweep("reminders").of("notified")) for _ in range(2)] == [2, 0]
    (message,) = mail.received
    assert odd in message.get_content() and "\n" not in message["Subject"] and message["Bcc"] is None


def test_an_idle_sweep_evaluates_nothing_and_a_new_agreement_joins_with_its_history(samples, site):
    samples.edit("http", 'mandates = ["mandates/carrier/*.json"]', 'agreements = ["deal"]\nmandates = ["*/carrier/*"]')
    site.answer = lambda path: {"events": []}
    samples.publish("old")
    submit_evidence(samples.workspace, "old", "Loading", "carrier")
    with open_oracle(samples.workspace, samples.config("http")) as oracle:
        assert [oracle.sweep().evaluated for _ in range(2)] == [1, 0]
        assert oracle.sweep(poll_all=True).evaluated == 0
        samples.mandate("carrier", "old")
        assert [(sweep.watched, sweep.evaluated) for sweep in (oracle.sweep(), oracle.sweep())] == [(2, 1), (2, 0)]
        submit_evidence(samples.workspace, "deal", "Shipment", "seller")
        assert [oracle.sweep().evaluated for _ in range(2)] == [1, 0]
    assert len(site.received) == 2


def test_a_contract_that_the_other_side_published_is_found(samples):
    with samples.workspace.store.write() as db:
        agreements.change_deal(db, "deal", agreement=None)
    assert len(samples.sweep("folder").of("recorded")) == 1


@pytest.mark.parametrize("confirmations", [0, 5])
def test_acknowledged_is_durable_across_a_reorganisation_and_signed_once(on_anvil, site, confirmations):
    workspace, node = on_anvil.stage.workspace(confirmations=confirmations), on_anvil.stage.node
    on_anvil.mandate("carrier")
    node.mine(6)
    site.answer, fork = lambda path: LOADED, node.rpc("evm_snapshot")
    on_anvil.sweep("http", workspace)
    (first,) = on_anvil.claims()
    node.rpc("evm_revert", fork)
    on_anvil.stage.move_to("2027-05-01T13:00")
    node.mine(2)
    site.answer = lambda path: {"events": [{"code": "LOAD", "time": "2027-04-15"}]}
    assert on_anvil.claims() == []
    on_anvil.sweep("http", workspace)
    assert on_anvil.claims() == [first]


def test_retried_is_once_when_two_workers_visit_one_agreement_at_once(samples, site):
    samples.mandate("carrier")
    path = samples.config("http")
    with open_oracle(samples.workspace, path) as slow, open_oracle(samples.workspace, path) as quick:

        def overtaken(_):
            site.answer = lambda path: LOADED
            quick.sweep()
            return {"events": [{"code": "LOAD", "time": "2027-04-15"}]}

        site.answer = overtaken
        assert not slow.sweep().of("signed")
    assert [claim.at.day for claim in samples.claims()] == [14]


def test_acknowledged_is_durable_when_the_node_fails_after_signing(samples, site):
    samples.mandate("carrier")
    site.answer = lambda path: LOADED
    with open_oracle(samples.workspace, samples.config("http")) as oracle:

        def down(venue, items):
            raise ServiceError("node-unreachable", "down", "down")

        object.__setattr__(oracle.host, "submit", down)
        sweep = oracle.sweep()
    assert (sweep.sound, sweep.backlog["signed"], samples.claims()) == (False, 1, [])
    site.answer = lambda path: (500, {})
    assert [event.kind for event in samples.sweep("http").events] == ["recorded"]


@pytest.mark.parametrize(
    ("name", "old", "new", "named"),
    [
        ("http", "every", "evry", "`evry` - at `source[0]`"),
        ("http", '"10m"', '"often"', "`source[0].every`"),
        ("http", '"http"', '"ftp"', "`source[0].kind`"),
        ("http", "${TRACKING_URL}", "file:///", "`source[0].url`"),
        ("http", "${TRACKING_URL}", "http://{container}", "`source[0].url`"),
        ("http", "TRACKING_TOKEN", "UNSET_TOKEN", "`source[0].headers.Authorization` needs"),
        ("http", ', when = { code = "LOAD" }, at = "time"', "", "`source[0].read`"),
        ("http", 'key = "carrier"', 'key = "nobody"', "`key`"),
        ("http", 'key = "carrier"', "key = ", "line 2"),
        ("webhook", "${WEBHOOK_SECRET}", "t0ps3cret", "`source[0].secret`"),
        ("bank", "samples/statements", "nowhere", "`source[0].path`"),
        ("custom", ":Weighbridge", ":Scales", "`source[0].use`"),
        ("reminders", "contracts@example.com", "a@example.com\\nBcc: b@example.com", "`reminders.email.to[0]`"),
    ],
)
def test_a_bad_configuration_names_its_key(tmp_path, site, name, old, new, named):
    (config := tmp_path / "a.toml").write_text((ROOT / f"oracles/{name}.toml").read_text().replace(old, new))
    with make_workspace(tmp_path, keys=["carrier", "seller", "lab-a"]) as workspace:
        refused = run("oracle", "run", config, "--once", workspace=workspace)
    assert refused.exit_code == 2 and named in refused.output and "t0ps3cret" not in refused.output


def test_a_misspelt_fact_and_a_failing_class_are_reported(samples, site):
    samples.mandate("carrier")
    samples.edit("http", '"Loading"', '"Lading"')
    for _ in range(2):
        assert "`source[0].fact`" in samples.sweep("http", problems=True).events[0].text.en
    samples.mandate("lab-a")
    samples.edit("custom", "samples/weighings.txt", "${TRACKING_TOKEN}")
    (problem,) = samples.sweep("custom", problems=True).events
    assert "FileNotFoundError" in problem.text.en and "t0ps3cret" not in problem.text.en


def test_an_agreements_content_is_exported_and_pinned(samples, kubo, tmp_path):
    samples.sweep("folder")
    with pytest.raises(InputError, match="IPFS node"):
        archive(samples.workspace, "deal", pin=True)
    cids = run("oracle", "archive", "deal", "--car", tmp_path / "deal.car", workspace=samples.workspace).output.split()

    def pinned():
        return set(cids) & set(kubo.run("pin", "ls", "-q").decode().split())

    kubo.run("dag", "import", tmp_path / "deal.car")
    assert len(pinned()) == 2
    kubo.run("pin", "rm", *cids)
    archive(samples.stage.workspace(ipfs=kubo.url), "deal", pin=True)
    assert len(pinned()) == 2


@pytest.mark.slow
def test_a_worker_on_sqlite_serves_health_and_metrics_logs_json_and_stops_when_told(on_anvil, site):
    on_anvil.mandate("carrier")
    site.answer = lambda path: LOADED
    text = 'interval = 1\nlisten = "{listen}"\n' + on_anvil.config("http").read_text()
    with Worker(on_anvil.workspace, on_anvil.config("worker"), text) as worker:
        deadline = time.monotonic() + 120
        while not worker.metrics()['events_total{kind="recorded"}']:
            assert worker.process.poll() is None and time.monotonic() < deadline, worker.log.read_text()
            time.sleep(0.2)
        assert worker.get("/health").status_code == 200
        worker.process.terminate()
        assert worker.process.wait(60) == 0
    events = [json.loads(line)["event"] for line in worker.log.read_text().splitlines()]
    assert (events, len(on_anvil.claims())) == (["started", "signed", "recorded"], 1)


@pytest.mark.slow
def test_acknowledged_is_durable_and_retried_is_once_under_every_fault(tmp_path):
    outcome = Storm(tmp_path, agreements=10, each=15, seed=1, pause=0.6).run()
    assert (outcome["lost"], outcome["duplicated"], outcome["reminders_lost"], outcome["files_lost"]) == (0, 0, 0, 0)
    assert outcome["reminders_repeated"] <= 5  # one for each time that a sender or its database was stopped
