"""Making, listing and carrying keys."""

from dataclasses import dataclass
from pathlib import Path

from aiascg.model.addresses import parse_address
from aiascg.model.errors import ConflictError
from aiascg.model.files import write_durably
from aiascg.workflow.context import Workspace
from aiascg.workflow.files import read_at_most

_MAX_KEYSTORE_BYTES = 2**20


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
    from aiascg.document import decode_text

    text = decode_text(read_at_most(file, _MAX_KEYSTORE_BYTES), str(file), exact=True)
    return KeyInfo(name, workspace.keys.add(name, text.encode(), passphrase).address)


def export_key(workspace: Workspace, name: str, file: str | Path) -> None:
    """Copy the keystore, still encrypted."""
    path, keystore = Path(file), workspace.keys.keystore(name)
    if not path.exists():
        write_durably(path, keystore, replace=False)
    elif path.read_bytes() != keystore:
        raise ConflictError(
            "file-exists",
            f"{path} exists, and may be another key, so it is kept. Choose another name.",
            f"{path} 已存在，可能是另一个密钥，不会被覆盖。请另选文件名。",
        )


def resolve_address(workspace: Workspace, key_or_address: str) -> str:
    return parse_address(key_or_address) if key_or_address.startswith("0x") else workspace.keys.address(key_or_address)
