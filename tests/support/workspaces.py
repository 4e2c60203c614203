import os
import subprocess
import sys

from click.testing import CliRunner

from aiascg.cli.main import main
from aiascg.workflow.context import Workspace

PASSPHRASE = "a passphrase for tests"


def make_workspace(path, *, keys=(), **options):
    workspace = Workspace(path, cheap_keys=True, **options)
    for name in keys:
        workspace.keys.new(name, PASSPHRASE)
    return workspace


def _environment(workspace, env):
    place = {"AIASCG_WORKSPACE": str(getattr(workspace, "path", workspace))} if workspace else {}
    return {"AIASCG_PASSPHRASE": PASSPHRASE} | place | (env or {})


def run(*args, workspace=None, input=None, env=None):
    """A command in this process. A traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, args)), input, _environment(workspace, env), catch_exceptions=False)


def run_process(*args, workspace=None, input="", env=None):
    """A command in a new process."""
    return subprocess.run(
        [sys.executable, "-m", "aiascg", *map(str, args)],
        input=input,
        env=os.environ | _environment(workspace, env),
        capture_output=True,
        encoding="utf-8",
        timeout=180,
    )
