"""Which agreements are watched, and a copy of their histories. A change in either wakes the agreement."""

import glob
import os
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, delete, select

from aiascg.chain import Cursor, Registry, Scan
from aiascg.model import codec
from aiascg.model.errors import ConflictError, ServiceError
from aiascg.model.history import Entry
from aiascg.oracle.briefs import read_mandate
from aiascg.oracle.cases import Host
from aiascg.oracle.config import Config, bad_config
from aiascg.oracle.memory import Memory
from aiascg.oracle.telemetry import Telemetry
from aiascg.workspace.batches import chunks
from aiascg.workspace.tables.oracles import oracle_entries, oracle_watches
from aiascg.workspace.venues import venue_key

_CONTESTS = 3


def enlist(memory: Memory, host: Host, config: Config, folder: Path, telemetry: Telemetry) -> int:
    """Brings the watches in line with the contracts and the mandates' files, and counts them."""
    with memory.read() as db:
        known = {row[0]: row[1] for row in memory.watches(db, "stamp agreement")}
    wanted: dict[str, str] = {}
    new: list[dict[str, Any]] = []

    def want(agreement: str, stamp: str) -> bool:
        if wanted.setdefault(agreement, stamp) != stamp:
            raise ConflictError(
                "watched-twice",
                "This agreement is already watched under another name. Remove one of the two.",
                "该协议已以另一名称受到监视。请删去其一。",
            )
        return known.get(stamp) != agreement

    for agreement, name, venue in host.contracts() if config.agreements else ():
        if any(fnmatchcase(name, pattern) for pattern in config.agreements) and want(agreement, name):
            new.append({"agreement": agreement, "name": name, "venue": venue, "stamp": name, "mandate": None})
    paths = {path for pattern in config.mandates for path in glob.glob(pattern, root_dir=folder)}  # noqa: PTH207
    for path in sorted(paths):
        try:
            status = os.stat(f"{folder}/{path}" if path[0] != "/" else path)  # noqa: PTH116 - Path is slow for 10,000
            stamp = f"{path}/{status.st_size}/{status.st_mtime_ns}"
            if stamp in known:
                want(known[stamp], stamp)
                continue
            mandate = read_mandate(folder / path)
            want(mandate.agreement, stamp)
            row = {"agreement": mandate.agreement, "name": Path(path).stem, "venue": mandate.venue}
            new.append(row | {"stamp": stamp, "mandate": codec.encode(mandate)})
        except Exception as error:
            telemetry.problem(path, error)
    if stale := {agreement for stamp, agreement in known.items() if wanted.get(agreement) != stamp}:
        _drop(memory, stale)
    if new:
        _add(memory, new)
    if not wanted:
        key = "agreements" if config.agreements else "mandates"
        telemetry.problem(key, bad_config(key, "matches no published agreement yet.", "尚未匹配到任何已发布的协议。"))
    return len(wanted)


def _drop(memory: Memory, agreements: Collection[str]) -> None:
    with memory.write() as db:
        for table in (oracle_watches, oracle_entries):
            for some in chunks(agreements):
                db.execute(delete(table).where(memory.own(table, table.c.agreement.in_(some))))


def _add(memory: Memory, new: list[dict[str, Any]]) -> None:
    blank = {"oracle": memory.oracle, "joined": False, "turn": 0, "due": 0, "poll": 0, "held": 0}
    rows = [row | blank | {"venue": venue_key(row["venue"])} for row in new]
    with memory.write() as db:
        for venue in sorted({venue_key(row["venue"]) for row in new}):
            memory.move_mark(db, venue, None, None)  # a scan that is under way has left these out
        db.execute(memory.store.insert_missing(oracle_watches), rows)
        memory.change_all(db, "line", "held", state="open")


def follow(memory: Memory, registry: Registry, venue: str) -> None:
    """Returns once the copy has reached the chain's latest block."""
    contests = 0
    while contests < _CONTESTS:
        with memory.read() as db:
            turn, stored = memory.mark(db, venue)
            watched = memory.watches(db, "agreement joined", oracle_watches.c.venue == venue)
        cursor = codec.decode(stored, Cursor | None, "The cursor") if stored else None  # type: ignore[arg-type]
        joining = [agreement for agreement, joined in watched if not joined]
        if cursor and joining:
            _catch_up(memory, registry, venue, joining)
        scan = registry.scan(cursor, [agreement for agreement, _ in watched])
        with memory.write() as db:
            if not memory.move_mark(db, venue, turn, codec.encode(scan.cursor)):
                contests += 1
                continue
            changed = _store(memory, db, venue, scan)
            memory.wake(db, [row.agreement for row in watched] if scan.reorganised else changed)
            memory.wake(db, joining, joined=True)
        if scan.complete:
            return
    raise ServiceError("busy", "Another worker is reading this chain.", "另一工作进程正在读取该链。")


def _catch_up(memory: Memory, registry: Registry, venue: str, agreements: list[str]) -> None:
    scan = None
    while not (scan and scan.complete):
        scan = registry.scan(scan.cursor if scan else None, agreements)
        with memory.write() as db:
            _insert(memory, db, venue, scan.final, final=True)


def _store(memory: Memory, db: Connection, venue: str, scan: Scan) -> set[str]:
    """The agreements whose entries changed. Pending entries are replaced whole, which undoes a reorganisation."""
    c = oracle_entries.c
    doubtful = memory.own(oracle_entries, c.venue == venue, *([] if scan.reorganised else [c.final.is_(False)]))
    before = {(row.agreement, row.body) for row in db.execute(select(c.agreement, c.body).where(doubtful))}
    differing = before ^ {(entry.agreement, codec.encode(entry)) for entry in scan.pending}
    if differing or scan.final:
        db.execute(delete(oracle_entries).where(doubtful))
        _insert(memory, db, venue, scan.final, final=True)
        _insert(memory, db, venue, scan.pending, final=False)
    return {agreement for agreement, _ in differing} | {entry.agreement for entry in scan.final}


def _insert(memory: Memory, db: Connection, venue: str, entries: Iterable[Entry], *, final: bool) -> None:
    common = {"oracle": memory.oracle, "venue": venue, "final": final}
    if rows := [common | {"agreement": e.agreement, "position": e.index, "body": codec.encode(e)} for e in entries]:
        db.execute(memory.store.insert_missing(oracle_entries), rows)
