"""The manual's links hold, and its commands and code run from a wheel in a new environment outside the checkout."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest

import aiascg
from aiascg.cli.main import COMMANDS
from tests.support.services import ROOT, free_port, wait_for_port

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def blocks(page, language):
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.S | re.M))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_manual_names_every_command_function_and_page():
    for page, names in (("docs/commands.md", COMMANDS), ("docs/python.md", aiascg.__all__)):
        text = (ROOT / page).read_text("utf-8")
        assert [name for name in names if f"`{name}`" not in text] == []
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The programs of a new environment that has only the wheel and what it asks for."""
    folder = tmp_path_factory.mktemp("newcomer")
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    pip = [folder / "venv/bin/pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    subprocess.run([*pip, "install", "--no-compile", *folder.glob("*.whl")], check=True)
    return folder / "venv/bin"


@pytest.fixture
def shell(installed, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{installed}{os.pathsep}{os.environ['PATH']}")

    def run(*command):
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stdout[-1000:] + result.stderr
        return result.stdout

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "outcome"),
    [("README.md", "The audit passed"), ("docs/tutorial.md", "The audit passed"), ("docs/tutorial.zh.md", "审计通过")],
)
def test_a_walk_through_runs(shell, page, outcome):
    assert outcome in shell("bash", "-euo", "pipefail", "-c", blocks(page, "sh"))


@pytest.mark.slow
def test_the_python_example_runs(shell):
    assert "1 Shipment met" in shell("python", "-c", blocks("docs/python.md", "python"))


@pytest.mark.slow
def test_the_demo_runs(shell):
    assert "The audit passed" in shell("aiascg", "demo")


@pytest.mark.slow
@pytest.mark.usefixtures("shell")
def test_the_web_app_serves_its_own_assets():
    port = free_port()
    with subprocess.Popen(["aiascg", "serve", "--port", str(port)], stdout=subprocess.DEVNULL) as server:
        try:
            wait_for_port(port, server)
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, follow_redirects=True) as client:
                assets = re.findall(r'(?:src|href)="(/assets/[^"]+)"', client.get("/sign-in").text)
                assert {client.get(asset).status_code for asset in assets} == {200}
        finally:
            server.terminate()
