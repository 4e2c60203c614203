import json
import signal
import subprocess
import sys

import httpx
import pytest

from tests.support.agreements import PROSE
from tests.support.web import Person, ok
from tests.support.workspaces import run


def test_tokens_and_links_come_from_the_command_line(site):
    link = run("serve", "link", "--new", "Lin", workspace=site.workspace).output.split()[-1]
    lin = site.stranger()
    lin.get("/enter", params=httpx.URL(link).params)
    id_ = ok(lin.get("/api/session"))["user"]["id"]
    assert {"id": id_, "name": "Lin", "seats": {}} in json.loads(
        run("serve", "users", "--json", workspace=site.workspace).output
    )
    program = site.stranger()
    token = run("serve", "token", "--user", id_, workspace=site.workspace).output.strip()
    program.headers["Authorization"] = f"Bearer {token}"
    assert ok(program.get("/api/session"))["user"]["name"] == "Lin"
    assert run("serve", "revoke", id_, workspace=site.workspace).exit_code == 0
    assert program.get("/api/session").status_code == lin.get("/api/session").status_code == 401


@pytest.mark.parametrize(
    "options", [["--host", "0.0.0.0"], ["--url", "http://a.example"], ["--url", "https://a.example/b"]]
)
def test_it_serves_others_only_at_an_https_address(options):
    result = run("serve", *options)
    assert result.exit_code == 2 and "--url https://" in result.output


def test_a_port_that_is_taken_is_named(site):
    result = run("serve", "--port", httpx.URL(site.url).port)
    assert result.exit_code == 2 and "cannot listen" in result.output


@pytest.mark.slow
def test_serve_needs_no_set_up_and_stops_cleanly(tmp_path):
    command = [
        sys.executable,
        "-m",
        "aiascg",
        "serve",
        "--port",
        "0",
        "--log-requests",
        "--workspace",
        tmp_path / "new",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            link = next(line for line in process.stdout if line.startswith("http://127.0.0.1:")).strip()
            with Person(link.partition("/enter")[0]) as owner:
                assert owner.get("/api/agreements").status_code == 401
                owner.get(link)
                owner.adopt(ok(owner.get("/api/session"))).paste(PROSE)
                assert ok(owner.get("/api/agreements"))["total"] == 1
        finally:
            process.send_signal(signal.SIGINT)
            log = process.communicate(timeout=60)[1]
    assert process.returncode == 0
    assert "GET /enter 303" in log and "aiascg_" not in log and "Traceback" not in log
