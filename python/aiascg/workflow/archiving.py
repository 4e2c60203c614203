"""Keeping what an agreement stores on IPFS: its sealed contracts and attachments, all encrypted."""

import io
from dataclasses import dataclass
from pathlib import Path

from aiascg.ipfs import KuboStore, LocalStore, cid_of, write_car
from aiascg.model.errors import InputError
from aiascg.model.files import write_durably
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.context import Workspace


@dataclass(frozen=True, slots=True)
class Archived:
    name: str
    cids: tuple[str, ...]
    size: int


def _content(workspace: Workspace, name: str) -> dict[str, bytes]:
    """By CID. What was stored before a node was set is still in the workspace's own folder."""
    ledger, local = open_agreement(workspace, name).ledger, workspace.folder("content")
    found = {cid_of(version.encrypted): version.encrypted for version in ledger.versions}
    for file in (file for record in ledger.records if record.claim for file in record.claim.attachments):
        try:
            found[file.cid] = LocalStore(local).get(file.cid)
        except InputError:
            found[file.cid] = workspace.content.get(file.cid)
    return found


def archive(workspace: Workspace, name: str, *, car: str | Path | None = None, pin: bool = False) -> Archived:
    """Writes all of it to the CAR file `car`, and with `pin` adds and pins it on the node of the setting `ipfs`."""
    if pin and not isinstance(workspace.content, KuboStore):
        raise InputError(
            "no-ipfs",
            "Pinning needs an IPFS node. Set `ipfs` to Kubo's API, such as http://127.0.0.1:5001.",
            "固定（pin）需要 IPFS 节点。请将 `ipfs` 设为 Kubo 的 API 地址，如 http://127.0.0.1:5001。",
        )
    content = _content(workspace, name)
    if car is not None:
        write_car(content.values(), out := io.BytesIO())
        write_durably(Path(car), out.getvalue())
    for data in content.values() if pin else ():
        workspace.content.put(data)
    return Archived(name, tuple(content), sum(map(len, content.values())))
