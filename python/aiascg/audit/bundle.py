"""The audit bundle: a ZIP file of all that an agreement's history rests on. `docs/audit.md` gives its format."""

import io
import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import PureWindowsPath

from aiascg.model import codec
from aiascg.model.errors import InputError
from aiascg.model.evidence import Attachment
from aiascg.model.evm import Hex, to_hex
from aiascg.model.gates import Stored
from aiascg.model.history import Attested, Entry, head_of
from aiascg.sealing import payloads
from aiascg.sealing.ledger import Ledger, Line

BUNDLE_FORMAT = 1
MAX_BUNDLE_BYTES = 2**30
MAX_MEMBERS = 200_000

MANIFEST, PROSE, HISTORY = "manifest.json", "contract.txt", "history.jsonl"
_COMMENT = b"aiascg audit bundle"

# By name. None stands for a member that cannot be unpacked.
Members = Mapping[str, bytes | None]


class Manifest(Stored, frozen=True):
    format: int
    agreement: Hex
    head: Hex
    count: int


class Row(Stored, frozen=True):
    """Only what the hash chain covers, so that no byte of it can change unseen."""

    index: int
    kind: int
    time: int
    body: Hex


def contract_path(number: int) -> str:
    return f"contracts/{number}.json"


def attachment_path(attachment: Attachment) -> str:
    """The hash is an attester's word, so it is spelt anew before it becomes a path."""
    return "attachments/" + "".join(digit for digit in attachment.sha256[:64] if digit in "0123456789abcdef").ljust(
        64, "_"
    )


def history_bytes(entries: Sequence[Entry]) -> bytes:
    return b"".join(codec.encode(Row(e.index, e.kind, e.time, to_hex(e.body))) + b"\n" for e in entries)


def attachments_of(line: Line) -> list[tuple[Attachment, bytes]]:
    """Each with the key that encrypts it."""
    if isinstance(line.event, Attested) and line.record and line.record.claim:
        return [(each, line.contract.key(line.event.gate)) for each in line.record.claim.attachments]
    return []


def collect(ledger: Ledger, fetch: Callable[[str], bytes]) -> dict[str, bytes]:
    """An attachment that cannot be had is left out, for the audit to report."""
    entries = [line.entry for line in ledger.lines]
    head = head_of(entries)
    members = {
        MANIFEST: codec.encode(Manifest(BUNDLE_FORMAT, entries[0].agreement, head.hash, head.count)),
        PROSE: ledger.contract.sealed.prose.text.encode(),
        HISTORY: history_bytes(entries),
    }
    members |= {contract_path(number): version.data for number, version in enumerate(ledger.versions)}
    for line in ledger.lines:
        for attachment, key in attachments_of(line):
            with suppress(InputError):
                members[attachment_path(attachment)] = payloads.decrypt_attachment(
                    key, attachment, fetch(attachment.cid)
                )
    return members


def pack(members: Members) -> bytes:
    """Equal members give equal bytes on every machine: sorted, undated and not compressed."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.comment = _COMMENT
        for name, data in sorted(members.items()):
            info = zipfile.ZipInfo(name)
            info.create_system = 3
            archive.writestr(info, data or b"")
    return out.getvalue()


def unpack(data: bytes) -> dict[str, bytes | None]:
    """In memory: nothing in a bundle is ever written to disk."""
    check_size(len(data))
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise _refusal("it is not a whole ZIP file", "它不是完整的 ZIP 文件") from None
    files = [info for info in archive.infolist() if not info.filename.endswith("/")]
    check_size(sum(info.file_size for info in files))
    if len(files) > MAX_MEMBERS:
        raise _refusal(f"it has more than {MAX_MEMBERS:,} files", f"其中的文件超过 {MAX_MEMBERS:,} 个")
    for info in archive.infolist():
        if (path := PureWindowsPath(info.orig_filename)).anchor or ".." in path.parts:
            raise _refusal(f"the path {info.filename!r} points outside it", f"路径 {info.filename!r} 指向包外")
    members = {info.filename: _member(archive, info) for info in files}
    if len(members) != len(files):
        raise _refusal("two of its files have one name", "其中有同名文件")
    if MANIFEST not in members:
        raise _refusal(f"it has no {MANIFEST}", f"其中没有 {MANIFEST}")
    return members


def is_altered(data: bytes, members: Members) -> bool:
    """Whether a byte around the members has changed. A bundle that was zipped again is judged by its members alone."""
    own = pack(members)
    return len(own) == len(data) and own != data


def check_size(size: int) -> None:
    if size > MAX_BUNDLE_BYTES:
        limit = MAX_BUNDLE_BYTES >> 20
        raise _refusal(f"it holds more than {limit:,} MiB", f"其内容超过 {limit:,} MiB")


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes | None:
    # Only these two methods stop unpacking at the size that the member declares.
    if info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with suppress(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError), archive.open(info) as file:
            return file.read(info.file_size + 1)
    return None


def _refusal(en: str, zh: str) -> InputError:
    return InputError(
        "bad-bundle",
        f"This is not a usable audit bundle: {en}. Ask for a new one, from `aiascg audit NAME --bundle FILE`.",
        f"该审计包无法使用：{zh}。请对方用 `aiascg audit 名称 --bundle 文件` 重新生成。",
    )
