"""The files in a folder that an oracle has not taken yet."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from aiascg.oracle.config import bad_config
from aiascg.oracle.memory import Memory
from aiascg.oracle.notices import key_of

_UNFINISHED = (".tmp", ".part", ".crdownload", ".filepart")
_CLUTTER = ("thumbs.db", "desktop.ini")


@dataclass(frozen=True, slots=True)
class Arrival:
    """`key` changes with the file. One that is not `settled` may still be being written."""

    path: Path
    key: str
    settled: bool


def checked_folder(path: Path, key: str) -> Path:
    if not path.is_dir():
        raise bad_config(f"{key}.path", f"is not a folder: {path}.", f"不是文件夹：{path}。")
    return path.absolute()


def _files(folder: str) -> Iterator[os.DirEntry[str]]:
    """Links are passed over, so that whoever fills the folder cannot have a file from elsewhere read."""
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        name = entry.name.lower()
        if name.startswith((".", "~$")) or name.endswith(_UNFINISHED) or name in _CLUTTER:
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _files(entry.path)
        elif entry.is_file(follow_symlinks=False):
            yield entry


def arrivals(memory: Memory, folder: Path, reader: str, settle: int) -> list[Arrival]:
    """`reader` names whoever takes them, for another may need the same files."""
    found, start = {}, len(str(folder))
    for entry in _files(str(folder)):
        status = entry.stat()
        key = key_of(reader, os.fsencode(entry.path[start:]), status.st_size, status.st_mtime_ns)
        found[key] = entry.path, abs(time.time() - status.st_mtime) >= settle
    with memory.read() as db:
        known = memory.known(db, "file", found)
    return [Arrival(Path(path), key, settled) for key, (path, settled) in found.items() if key not in known]
