"""The files that evidence carries."""

import hashlib
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from aiascg.ipfs import MAX_CONTENT_BYTES, cid_of
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.evidence import Attachment, Claim
from aiascg.model.files import write_durably
from aiascg.model.history import Attested
from aiascg.model.typed_data import Evidence
from aiascg.sealing import payloads
from aiascg.sealing.contract import Contract
from aiascg.sealing.messages import Message
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.context import Workspace
from aiascg.workflow.files import check_size, read_at_most

# A path, or a name and its bytes.
Source = str | Path | tuple[str, bytes]

MAX_FILE_BYTES = min(100 * 2**20, MAX_CONTENT_BYTES * 7 // 8)  # padding adds up to an eighth


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes = field(repr=False)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def plain_name(name: str) -> str:
    """A name comes from the other side, and must not lead out of a folder or steer a terminal."""
    last = unicodedata.normalize("NFC", PureWindowsPath(name).name)
    return "".join(c if c.isprintable() and c not in '<>:"|?*' else "_" for c in last).strip(". ")[-72:] or "file"


def read(source: Source) -> File:
    name, data = source if isinstance(source, tuple) else (str(source), read_at_most(source, MAX_FILE_BYTES))
    if not data:
        raise InputError(
            "empty-file", f"{name} is empty. Attach the file itself.", f"{name} 是空文件。请附上正确的文件。"
        )
    check_size(name, len(data), MAX_FILE_BYTES)
    return File(plain_name(name), data)


def seal_files(key: bytes, files: Iterable[File]) -> dict[Attachment, bytes]:
    sealed = ((file, payloads.encrypt_attachment(key, file.data)) for file in files)
    return {Attachment(file.name, cid_of(encrypted), file.sha256): encrypted for file, encrypted in sealed}


def claim_in(contract: Contract, message: Message) -> Claim | None:
    if isinstance(message, Evidence) and (gate := contract.gates_by_leaf.get(message.gate)):
        return payloads.read_claim(contract.key(gate.number), contract.gates[gate.number][1], message.payload)
    return None


def attachments(workspace: Workspace, name: str, record: str = "") -> Iterator[tuple[str, File]]:
    """The decrypted files of the record whose id starts so, or of all records, each with its record's id."""
    return ((id_, _opened(workspace, key, attachment)) for id_, key, attachment in _attached(workspace, name, record))


def _opened(workspace: Workspace, key: bytes, attachment: Attachment) -> File:
    data = payloads.decrypt_attachment(key, attachment, workspace.content.get(attachment.cid))
    return File(plain_name(attachment.name), data)


def _attached(workspace: Workspace, name: str, record: str) -> Iterator[tuple[str, bytes, Attachment]]:
    prefix, lines = "0x" + record.lower().removeprefix("0x"), open_agreement(workspace, name).ledger.lines
    chosen = [line for line in lines if line.record and line.record.id.startswith(prefix)]
    if record and not chosen:
        raise NotFoundError(
            "unknown-record",
            f"“{name}” has no record {record}. `aiascg evidence {name}` lists its records.",
            f"“{name}”没有编号为 {record} 的记录。可用 `aiascg evidence {name}` 查看。",
        )
    for line in chosen:
        if isinstance(line.event, Attested) and line.record and line.record.claim:
            for attachment in line.record.claim.attachments:
                yield line.record.id, line.contract.key(line.event.gate), attachment


def save_attachments(workspace: Workspace, name: str, folder: str | Path, *, record: str = "") -> list[Path]:
    """Each file is named after its record and its own hash too, so that none replaces another.

    One that has not reached this workspace raises its error once the others are saved.
    """
    paths, lacking = [], []
    for id_, key, attachment in _attached(workspace, name, record):
        try:
            file = _opened(workspace, key, attachment)
        except InputError as error:
            lacking.append(error)
            continue
        Path(folder).mkdir(parents=True, exist_ok=True)
        paths.append(Path(folder, f"{id_[:10]}-{file.sha256[:4]}-{file.name}"))
        write_durably(paths[-1], file.data)
    if lacking:
        raise lacking[0]
    return paths
