"""Whether a contract has changed, for the price of one question to its chain while nothing happens there."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from importlib.metadata import version
from threading import Lock
from time import monotonic
from typing import NamedTuple

from aiascg.chain import Registry
from aiascg.chain.scanning import Cursor
from aiascg.model.calendars import seconds
from aiascg.model.errors import AiascgError
from aiascg.model.evm import Hex
from aiascg.workflow.agreement import find_deal, is_within_reach, registry_of
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.faults import log_fault
from aiascg.workspace.serving import Place

_RELEASE = version("aiascg")
_REST_SECONDS = 30
# How a chain is reached: the venue, the deal's own node, and whether its history comes by file instead.
Way = tuple[bytes | None, str | None, bool]


class Watch:
    """One registry. It forgets a head as soon as a block adds to it or could have undone it."""

    def __init__(self, registry: Registry) -> None:
        self.registry, self._lock = registry, Lock()
        self._heads: dict[Hex, Hex] = {}
        self._pending: set[Hex] = set()
        self._cursor: Cursor | None = None
        self._latest: Hex | None = None

    def heads(self, agreements: Iterable[Hex]) -> dict[Hex, Hex]:
        with self._lock:
            self._catch_up()
            wanted = list(agreements)
            self._heads.update({id_: self.registry.head(id_).hash for id_ in wanted if id_ not in self._heads})
            return {id_: self._heads[id_] for id_ in wanted}

    def _catch_up(self) -> None:
        latest = self.registry.block()
        if latest is None or latest.hash == self._latest:
            return
        if self._cursor is None:
            self._start_again()
        scan = self.registry.scan(self._cursor)
        pending = {entry.agreement for entry in scan.pending}
        for id_ in {entry.agreement for entry in scan.final} | pending | self._pending:
            self._heads.pop(id_, None)
        self._cursor, self._pending, self._latest = scan.cursor, pending, latest.hash
        if scan.reorganised or not scan.complete:
            self._start_again()

    def _start_again(self) -> None:
        final = self.registry.block(self.registry.final_block())
        self._cursor = Cursor(final.number, final.hash) if final else None
        self._heads.clear()


class Stamp(NamedTuple):
    """`text` changes whenever the contract does. It is None while its chain, whose time is `now`, is out of reach."""

    text: str | None
    now: int


def stamps_of(workspace: Workspace, places: Sequence[Place]) -> dict[str, Stamp]:
    by_way: dict[Way, list[Place]] = defaultdict(list)
    for place in places:
        by_way[place.venue, place.node, place.copied is not None].append(place)
    stamps = {}
    for way, group in by_way.items():
        heads, now = _look(workspace, way, group) if group[0].venue else ({}, workspace.clock())
        time = seconds(now)
        for p in group:
            counters = f"{_RELEASE}:{p.revision}/{p.activity}/{p.signatures}/{p.copied}"
            stamps[p.contract] = Stamp(None if heads is None else f"{counters}/{heads.get(p.agreement or '')}", time)
    return stamps


def _look(workspace: Workspace, way: Way, places: list[Place]) -> tuple[dict[Hex, Hex] | None, datetime]:
    """A node that does not answer is left alone for a while, or every list would wait for it."""
    watches: dict[Way, Watch] = workspace.resource("watches", dict)
    failed: dict[Way, float] = workspace.resource("unreachable venues", dict)
    if monotonic() >= failed.get(way, 0):
        try:
            if way not in watches:
                deal = find_deal(workspace, places[0].contract)
                if deal is None or not is_within_reach(workspace, deal):
                    return {}, workspace.clock()
                watches.setdefault(way, Watch(registry_of(workspace, deal)))
            watch = watches[way]
            return watch.heads(place.agreement for place in places if place.agreement), watch.registry.now()
        except AiascgError as error:
            log_fault(error)
            failed[way] = monotonic() + _REST_SECONDS
    return None, workspace.clock()
