"""Making, listing and carrying keys."""

from dataclasses import dataclass
from pathlib import Path

from aiascg.model.addresses import parse_address
from aiascg.model.files import write_durably
from aiascg.workflow.context import Workspace

_MAX_KEYSTORE_BYTES = 64 * 1024


@dataclass(frozen=True, slots=True)
class KeyInfo:
    name: str
    address: str


def new_key(workspace: Workspace, name: str, *, passphrase: str) -> KeyInfo:
    return KeyInfo(name, workspace.keys.new(name, passphrase).address)


def list_keys(workspace: Workspace) -> list[KeyInfo]:
    return [KeyInfo(name, workspace.keys.address(name)) for name in workspace.keys.names()]


def import_key(workspace: Workspace, name: str, file: str | Path, *, passphrase: str) -> KeyInfo:
    """Take the key in a version 3 keystore, as wallets and the web app save it."""
    with Path(file).open("rb") as keystore:
        return KeyInfo(name, workspace.keys.add(name, keystore.read(_MAX_KEYSTORE_BYTES), passphrase).address)


def export_key(workspace: Workspace, name: str, file: str | Path) -> None:
    """Copy the keystore, still encrypted. An existing file is not overwritten, for it may be another key."""
    path, keystore = Path(file), workspace.keys.keystore(name)
    if not (path.exists() and path.read_bytes() == keystore):
        write_durably(path, keystore, replace=False)


def resolve_address(workspace: Workspace, key_or_address: str) -> str:
    return parse_address(key_or_address) if key_or_address.startswith("0x") else workspace.keys.address(key_or_address)
