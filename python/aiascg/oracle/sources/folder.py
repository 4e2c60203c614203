"""A folder of documents. Files in `NAME/` or `NAME/MEMBER/` show that the fact happened, and are attached to it."""

from collections import defaultdict
from fnmatch import fnmatch
from pathlib import Path

import msgspec

from aiascg.document import decode_text
from aiascg.model.errors import InputError, NotFoundError
from aiascg.oracle.config import Folder
from aiascg.oracle.memory import Item, Memory
from aiascg.oracle.notices import key_of
from aiascg.oracle.observations import Observation, Report
from aiascg.oracle.sources.arrivals import Arrival, arrivals, checked_folder
from aiascg.oracle.telemetry import Telemetry
from aiascg.workspace.tables.oracles import oracle_watches

DETAILS = "details.toml"
_DETAILS = ("at", "until", "value", "reference", "note")


class Documents:
    def __init__(self, table: Folder, key: str, base: Path, memory: Memory, telemetry: Telemetry) -> None:
        self.table, self.memory, self.telemetry = table, memory, telemetry
        self.folder = checked_folder(base / table.path, key)

    def collect(self) -> None:
        table, by_folder = self.table, defaultdict(list)
        for one in arrivals(self.memory, self.folder, table.label, table.settle):
            if one.path.name == DETAILS or fnmatch(one.path.name.lower(), table.pattern.lower()):
                by_folder[one.path.parent].append(one)
        for folder, new in by_folder.items():
            with self.telemetry.contained(table.label):
                if all(one.settled for one in new):
                    self._take(folder, new)

    def _take(self, folder: Path, new: list[Arrival]) -> None:
        table, files = self.table, [one for one in new if one.path.name != DETAILS]
        name, *member = folder.relative_to(self.folder).parts or ("",)
        if not files or not table.serves(name):
            return
        seen = Observation(**_details(folder / DETAILS), member="/".join(member))  # type: ignore[arg-type]
        seen.files = tuple(str(one.path) for one in files)
        with self.memory.write() as db:
            if len(watches := self.memory.watches(db, "agreement", oracle_watches.c.name == name)) != 1:
                raise NotFoundError(
                    "unknown-agreement",
                    f"{files[0].path} is not in a folder that is named after one watched agreement. Move it.",
                    f"{files[0].path} 不在以某一受监视协议命名的文件夹中。请移动该文件。",
                )
            keys, report = [one.key for one in new], Report(table.label, table.fact, seen)
            taken = (Item("file", key, state="done") for key in keys)
            self.memory.add(db, [Item("report", key_of(keys), report, watches[0].agreement), *taken])


def _details(path: Path) -> dict[str, object]:
    if path.is_symlink() or not path.is_file():
        return {}
    try:
        with path.open("rb") as file:
            details: dict[str, object] = msgspec.toml.decode(decode_text(file.read(2**16), str(path)))
        if unknown := details.keys() - _DETAILS:
            raise ValueError(f"unknown key `{min(unknown)}`")
    except ValueError as error:
        raise InputError("bad-reply", f"{path} is wrong: {error}.", f"{path} 有误：{error}。") from None
    return details
