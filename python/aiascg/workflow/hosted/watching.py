"""Whether a contract has changed, for the price of one question to its chain while nothing happens there."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.metadata import version
from threading import Lock

from aiascg.chain import Registry
from aiascg.chain.scanning import Cursor
from aiascg.model.calendars import seconds
from aiascg.model.errors import AiascgError
from aiascg.model.evm import Hex
from aiascg.workflow.agreement import chain_time, find_deal, is_within_reach, registry_of
from aiascg.workflow.context import Workspace
from aiascg.workspace.agreements import Deal
from aiascg.workspace.serving import Place

_RELEASE = version("aiascg")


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


def stamps_of(workspace: Workspace, places: Sequence[Place]) -> dict[str, tuple[str, int]]:
    """For each contract, a text that changes whenever the contract does, and the time on its chain."""
    by_venue: dict[bytes | None, list[Place]] = defaultdict(list)
    for place in places:
        by_venue[place.venue].append(place)
    stamps = {}
    for venue, group in by_venue.items():
        heads, now = {}, workspace.clock()
        with suppress(AiascgError):  # a chain that is out of reach leaves the other contracts listed
            if venue and (deal := find_deal(workspace, group[0].contract)) and (watch := watch_of(workspace, deal)):
                heads, now = watch.heads(filter(None, (p.agreement for p in group))), chain_time(workspace, deal)
        time = seconds(now)
        for p in group:
            stamp = f"{_RELEASE}/{p.revision}/{p.activity}/{p.signatures}/{p.copied}/{heads.get(p.agreement or '')}"
            stamps[p.contract] = stamp, time
    return stamps
