"""Visits the agreements that are due, in batches, and commits all that a visit did or none of it."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, or_, select, update

from aiascg.oracle.cases import NEVER, Host
from aiascg.oracle.config import Config, Polled
from aiascg.oracle.memory import Memory
from aiascg.oracle.observations import Need, Observation, Source
from aiascg.oracle.telemetry import Telemetry
from aiascg.oracle.visit import Post, Visit
from aiascg.workspace.tables.oracles import oracle_entries, oracle_items, oracle_watches

_THREADS = 16


class Visitor:
    def __init__(
        self, memory: Memory, host: Host, config: Config, sources: Mapping[str, Source], telemetry: Telemetry
    ) -> None:
        self.memory, self.config, self.sources, self.telemetry = memory, config, sources, telemetry
        self.post = Post(host, config, {t.label: t for t in config.sources if isinstance(t, Polled)}, telemetry)
        self.evaluated = 0

    def due(self, nows: Mapping[str, int], *, poll_all: bool = False, held_too: bool = False) -> list[str]:
        """`nows` is each venue's time. It is all one query, so an agreement that is not due costs next to nothing."""
        c, i, wall, memory = oracle_watches.c, oracle_items.c, int(time.time()), self.memory
        reported = select(i.agreement).where(memory.own(oracle_items, i.state == "open", i.kind == "report"))
        found = []
        with memory.read() as db:
            for venue, now in nows.items():
                why = or_(c.due <= now, c.poll <= (NEVER - 1 if poll_all else wall), c.agreement.in_(reported))
                free = c.held <= (NEVER if held_too else wall)
                found += [row[0] for row in memory.watches(db, "agreement", c.venue == venue, c.joined, free, why)]
        return found

    def visit(self, agreements: Sequence[str], nows: Mapping[str, int], *, poll_all: bool = False) -> int:
        """How many records it signed."""
        visits = self._load(agreements, nows)
        for visit in visits:
            visit.attempt(visit.look)
        asks = [(visit, label, need) for visit in visits if not visit.failed for label, need in visit.needs(poll_all)]
        with ThreadPoolExecutor(_THREADS) as pool:
            for (visit, label, need), seen in zip(asks, pool.map(self._ask, asks), strict=True):
                visit.seen[label] += [replace(one, member=one.member or need.member) for one in seen]
        for visit in visits:
            visit.attempt(visit.conclude)
        self.evaluated += sum(visit.was_evaluated for visit in visits)
        with self.memory.write() as db:
            committed = self._commit(db, visits)
        events = [event for visit in committed for event in visit.events]
        for event in events:
            self.telemetry.tell(event)
        return sum(event.kind == "signed" for event in events)

    def _load(self, agreements: Sequence[str], nows: Mapping[str, int]) -> list[Visit]:
        """The turn is read first, so that a visit can never commit on entries that are older than it."""
        memory, e, i = self.memory, oracle_entries.c, oracle_items.c
        entries, items = defaultdict(list), defaultdict(list)
        with memory.read() as db:
            columns = "agreement name venue turn due outlook mandate"
            watches = memory.watches(db, columns, oracle_watches.c.agreement.in_(agreements))
            query = select(e.agreement, e.final, e.body).where(memory.own(oracle_entries, e.agreement.in_(agreements)))
            for row in db.execute(query.order_by(e.agreement, e.position)):
                entries[row.agreement].append(row)
            which = memory.own(oracle_items, i.agreement.in_(agreements))
            for row in db.execute(select(oracle_items).where(which).order_by(i.position)):
                items[row.agreement].append(row)
        return [Visit(self.post, w, entries[w.agreement], items[w.agreement], nows[w.venue]) for w in watches]

    def _ask(self, ask: tuple[Visit, str, Need]) -> list[Observation]:
        _, label, need = ask
        with self.telemetry.contained(f"{need.name}: {label}"):
            seen = self.sources[label].observe(need)
            found = [seen] if isinstance(seen, Observation) else list(seen or ())
            if not all(isinstance(one, Observation) for one in found):
                raise TypeError("observe must return Observations, or None")
            return found
        return []

    def _commit(self, db: Connection, visits: list[Visit]) -> list[Visit]:
        memory, c = self.memory, oracle_watches.c
        which = memory.own(oracle_watches, c.agreement.in_([visit.watch.agreement for visit in visits]))
        turns = set(db.execute(select(c.agreement, c.turn).where(which).order_by(c.agreement).with_for_update()))
        current = [visit for visit in visits if (visit.watch.agreement, visit.watch.turn) in turns]
        rest = int(time.time()) + 2 * self.config.interval
        memory.change_watches(db, [visit.watch.agreement for visit in current if visit.failed], held=rest)
        memory.change_watches(db, [visit.watch.agreement for visit in current if visit.has_gap], joined=False)
        if sound := [visit for visit in current if not visit.failed]:
            one = update(oracle_watches).where(memory.own(oracle_watches, c.agreement == bindparam("which")))
            db.execute(one, [visit.row() for visit in sound])
        moves = defaultdict(list)
        for kind, state, key in (move for visit in sound for move in visit.moves):
            moves[kind, state].append(key)
        for (kind, state), keys in moves.items():
            if state:
                memory.change(db, kind, keys, state=state)
            else:
                memory.forget(db, kind, keys)
        memory.add(db, [item for visit in sound for item in visit.new])
        for mark in sorted({f"fact {fact}" for visit in sound for fact in visit.facts}):
            if not memory.mark(db, mark)[0]:
                memory.move_mark(db, mark, None, None)
        return sound
