import json
import stat

import pytest
from eth_account import Account

from aiascg.model.addresses import parse_address
from aiascg.model.errors import InputError
from aiascg.workflow.keys import import_key
from tests.support.workspaces import PASSPHRASE, make_workspace, run


@pytest.fixture
def workspace(tmp_path):
    return make_workspace(tmp_path / "workspace", keys=["seller"])


def test_a_default_keystore_opens_in_eth_account(tmp_path):
    made = json.loads(run("key", "new", "卖方", "--json", workspace=tmp_path).stdout)
    path = tmp_path / "keys/卖方.json"
    keystore = json.loads(path.read_text())
    assert Account.from_key(Account.decrypt(keystore, PASSPHRASE)).address == made["address"]
    assert keystore["crypto"]["kdfparams"]["n"] >= 2**17
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize(("kdf", "field"), [("scrypt", "crypto"), ("pbkdf2", "crypto"), ("scrypt", "Crypto")])
def test_a_wallets_keystore_imports(workspace, tmp_path, kdf, field):
    account = Account.create()
    keystore = account.encrypt(PASSPHRASE, kdf=kdf, iterations=16)
    keystore[field] = keystore.pop("crypto")
    (tmp_path / "wallet.json").write_text(json.dumps(keystore))
    assert account.address in run("key", "import", "buyer", tmp_path / "wallet.json", workspace=workspace).stdout
    assert workspace.keys.name_of(account.address) == "buyer"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_keystore_from_ethers_on_windows_imports(workspace, tmp_path, encoding):
    account, typed = Account.create(), "口令，１２３"
    keystore = account.encrypt("口令,123", iterations=16)
    (tmp_path / "wallet.json").write_text(json.dumps(keystore, indent=2), encoding, newline="\r\n")
    assert import_key(workspace, "buyer", tmp_path / "wallet.json", passphrase=typed).address == account.address


def test_a_stray_file_among_the_keys_stops_nothing(workspace):
    (workspace.path / "keys/._seller.json").write_bytes(b"\0\5\26\7")
    assert workspace.keys.name_of(workspace.keys.address("seller")) == "seller"


def test_signatures_match_eth_account(workspace):
    key, digest = workspace.keys.unlock("seller", PASSPHRASE), bytes(range(32))
    assert key.sign(digest) == Account.unsafe_sign_hash(digest, key.secret).signature
    assert repr(key.secret) not in repr(key)


def test_a_key_is_never_overwritten(workspace, tmp_path):
    before = workspace.keys.keystore("seller")
    assert workspace.keys.address("seller") in run("key", "new", "seller", workspace=workspace).stdout
    assert run("key", "new", "seller", workspace=workspace, env={"AIASCG_PASSPHRASE": "other"}).exit_code == 2
    workspace.keys.new("buyer", PASSPHRASE)
    assert run("key", "export", "buyer", tmp_path / "key.json", workspace=workspace).exit_code == 0
    assert run("key", "export", "seller", tmp_path / "key.json", workspace=workspace).stderr.startswith(
        f"aiascg: {tmp_path}/key.json exists"
    )
    assert run("key", "import", "seller", tmp_path / "key.json", workspace=workspace).exit_code == 2
    assert workspace.keys.keystore("seller") == before


@pytest.mark.parametrize(
    ("name", "passphrase", "cause"),
    [("seller", "wrong", "does not open"), ("seler", PASSPHRASE, "Did you mean “seller”"), ("../x", "", "cannot be")],
)
def test_unlocking_names_the_cause(workspace, name, passphrase, cause):
    with pytest.raises(InputError, match=cause):
        workspace.keys.unlock(name, passphrase)


@pytest.mark.parametrize("content", [b"", b"seller", b'{"version": 3}', b'{"version": 4}'])
def test_a_file_that_is_no_keystore_is_refused(workspace, tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    result = run("key", "import", "buyer", tmp_path / "file", workspace=workspace)
    assert (result.exit_code, workspace.keys.names()) == (2, ["seller"])
    assert "not a version 3 keystore" in result.stderr


def test_a_key_needs_a_passphrase(workspace):
    for value in ("", None):
        result = run("key", "new", "buyer", workspace=workspace, env={"AIASCG_PASSPHRASE": value})
        assert (result.exit_code, workspace.keys.names()) == (2, ["seller"])


def test_a_mistyped_address_is_refused():
    address = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
    assert parse_address(address.lower()) == parse_address(address) == address
    for typed in (address[:-1], address[:-1] + "D", "0x" + "0" * 40):
        with pytest.raises(InputError):
            parse_address(typed)
