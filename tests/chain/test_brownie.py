import os
import re
import subprocess

import pytest

from aiascg.chain import Registry
from tests.support.deals import published
from tests.support.services import ROOT, find_program


@pytest.mark.slow
def test_brownie_compiles_the_project_and_deploys_a_registry_that_works(node, tmp_path):
    brownie = find_program("brownie", [ROOT / ".tools/brownie/bin"], "run `make brownie`")
    (tmp_path / ".solcx").mkdir()
    (tmp_path / ".solcx/solc-v0.8.39").symlink_to(ROOT / "scripts/solc.js")

    def run(*arguments):
        environment = os.environ | {"HOME": str(tmp_path)}
        done = subprocess.run([brownie, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("networks", "add", "Development", "test-node", "cmd=anvil", "host=http://127.0.0.1", f"port={node.port}")
    address = re.search(r"Registry (0x\w{40})", run("run", "deploy", "--network", "test-node"))[1]

    assert (ROOT / "build/contracts/Registry.json").exists()
    with Registry.connect(node.url, address, state_dir=tmp_path) as registry:
        registry.check_code()
        assert registry.head(published(registry).id).count == 1
