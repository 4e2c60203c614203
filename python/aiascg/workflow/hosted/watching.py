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
from aiascg.workflow.agreement import chain_time, find_deal, is_within_reach, registry_of
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.faults import log_fault
from aiascg.workspace.agreements import Deal
from aiascg.workspace.serving import Place

_RELEASE = version("aiascg")
_REST_SECONDS = 30


class Watch:
    """One registry. It forgets a head as soon as a block adds to it or could have undone it."""

    def __init__(self, registry: Registry) -> None:
        self._registry, self._lock = registry, Lock()
        self._heads: dict[Hex, Hex] = {}
        self._pending: set[Hex] = set()
        self._cursor: Cursor | None = None
        self._latest: Hex | None = None

    def heads(self, agreements: Iterable[Hex]) -> dict[Hex, Hex]:
        with self._lock:
            self._catch_up()
            wanted = list(agreements)
            self._heads.update({id_: self._registry.head(id_).hash for id_ in wanted if id_ not in self._heads})
            return {id_: self._heads[id_] for id_ in wanted}

    def _catch_up(self) -> None:
        latest = self._registry.block()
        if latest is None or latest.hash == self._latest:
            return
        if self._cursor is None:
            self._start_again()
        scan = self._registry.scan(self._cursor)
        pending = {entry.agreement for entry in scan.pending}
        for id_ in {entry.agreement for entry in scan.final} | pending | self._pending:
            self._heads.pop(id_, None)
        self._cursor, self._pending, self._latest = scan.cursor, pending, latest.hash
        if scan.reorganised or not scan.complete:
            self._start_again()

    def _start_again(self) -> None:
        final = self._registry.block(self._registry.final_block())
        self._cursor = Cursor(final.number, final.hash) if final else None
        self._heads.clear()


def watch_of(workspace: Workspace, deal: Deal) -> Watch | None:
    """None where there is no chain to ask."""
    if not is_within_reach(workspace, deal):
        return None
    registry = registry_of(workspace, deal)
    return workspace.resource(("watch", id(registry)), lambda: Watch(registry))


class Stamp(NamedTuple):
    """`text` changes whenever the contract does. It is None while its chain, whose time is `now`, is out of reach."""

    text: str | None
    now: int


def stamps_of(workspace: Workspace, places: Sequence[Place]) -> dict[str, Stamp]:
    by_venue: dict[bytes | None, list[Place]] = defaultdict(list)
    for place in places:
        by_venue[place.venue].append(place)
    stamps = {}
    for venue, group in by_venue.items():
        heads, now = _look(workspace, venue, group) if venue else ({}, workspace.clock())
        time = seconds(now)
        for p in group:
            counters = f"{_RELEASE}/{p.revision}/{p.activity}/{p.signatures}/{p.copied}"
            stamps[p.contract] = Stamp(None if heads is None else f"{counters}/{heads.get(p.agreement or '')}", time)
    return stamps


def _look(workspace: Workspace, venue: bytes, places: list[Place]) -> tuple[dict[Hex, Hex] | None, datetime]:
    """A node that does not answer is left alone for a while, or every list would wait for it."""
    failed: dict[bytes, float] = workspace.resource("unreachable venues", dict)
    if monotonic() >= failed.get(venue, 0):
        try:
            deal = find_deal(workspace, places[0].contract)
            if deal is None or (watch := watch_of(workspace, deal)) is None:
                return {}, workspace.clock()
            return watch.heads(filter(None, (place.agreement for place in places))), chain_time(workspace, deal)
        except AiascgError as error:
            log_fault(error)
            failed[venue] = monotonic() + _REST_SECONDS
    return None, workspace.clock()
