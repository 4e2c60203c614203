"""How long each agreement's history is, for the price of one question to the chain while nothing happens on it."""

from collections.abc import Iterable
from threading import Lock

from aiascg.chain import Registry
from aiascg.chain.scanning import Cursor
from aiascg.model.evm import Hex
from aiascg.workflow.agreement import is_within_reach, registry_of
from aiascg.workflow.context import Workspace
from aiascg.workspace.agreements import Deal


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
