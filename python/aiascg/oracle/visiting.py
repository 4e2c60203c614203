"""A visit to the agreements that are due: evaluate, ask the sources, sign, and commit all of it or none."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, or_, select, update

from aiascg.model import codec
from aiascg.model.calendars import DAY, ZoneTable, parse_time, seconds
from aiascg.model.errors import ConflictError, InputError, ServiceError
from aiascg.model.history import Entry
from aiascg.model.text import Text
from aiascg.oracle import notices
from aiascg.oracle.cases import NEVER, Case, Host, Signed, describe
from aiascg.oracle.config import Bank, Config, Polled, Settlement, Token
from aiascg.oracle.mandates import MandateCase
from aiascg.oracle.memory import AnyRow, Item, Kind, Memory, State, body_of
from aiascg.oracle.observations import Need, Observation, Outlook, Report, Source
from aiascg.oracle.telemetry import Event, Telemetry
from aiascg.sealing.mandate import Mandate
from aiascg.workspace.tables.oracles import oracle_entries, oracle_items, oracle_watches

_THREADS = 16
_UTC = ZoneTable("UTC", 0)
_OUTVOTED = Text("The other attesters recorded something else.", "其他证明人记录的内容与此不同。")


class Visitor:
    def __init__(
        self, memory: Memory, host: Host, config: Config, sources: Mapping[str, Source], telemetry: Telemetry
    ) -> None:
        self.memory, self.host, self.config, self.sources, self.telemetry = memory, host, config, sources, telemetry
        self.polled = {table.label: table for table in config.sources if isinstance(table, Polled)}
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
        with self.memory.write() as db:
            committed = self._commit(db, visits)
        events = [event for visit in committed for event in visit.events]
        for event in events:
            self.telemetry.tell(event)
        return sum(event.kind == "signed" for event in events)

    def _load(self, agreements: Sequence[str], nows: Mapping[str, int]) -> list["_Visit"]:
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
        return [_Visit(self, w, entries[w.agreement], items[w.agreement], nows[w.venue]) for w in watches]

    def _ask(self, ask: tuple["_Visit", str, Need]) -> list[Observation]:
        _, label, need = ask
        with self.telemetry.contained(f"{need.name}: {label}"):
            seen = self.sources[label].observe(need)
            found = [seen] if isinstance(seen, Observation) else list(seen or ())
            if not all(isinstance(one, Observation) for one in found):
                raise TypeError("observe must return Observations, or None")
            return found
        return []

    def _commit(self, db: Connection, visits: list["_Visit"]) -> list["_Visit"]:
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


class _Visit:
    def __init__(self, visitor: Visitor, watch: AnyRow, entries: list[AnyRow], items: list[AnyRow], now: int) -> None:
        self.visitor, self.config, self.watch = visitor, visitor.config, watch
        self.entries, self.items, self.now, self.due = entries, items, now, watch.due
        self.tables = [table for table in self.config.sources if table.serves(watch.name)]
        self.outlook = codec.decode(watch.outlook, Outlook, "An outlook") if watch.outlook else Outlook()
        self.polls, self.heard = dict(self.outlook.polls), dict(self.outlook.heard)
        self.seen: dict[str, list[Observation]] = defaultdict(list)
        self.new: list[Item] = []
        self.moves: list[tuple[Kind, State | None, str]] = []  # None forgets the item
        self.events: list[Event] = []
        self.facts: set[str] = set()  # of the configuration's, those that this agreement has
        self.failed = self.has_gap = False
        self.reminds = NEVER

    def attempt(self, step: Any) -> None:
        try:
            if not self.failed:
                step()
        except Exception as error:
            self.failed = True
            self.visitor.telemetry.problem(self.watch.name, error)

    def _open(self, kind: Kind) -> list[AnyRow]:
        return [row for row in self.items if row.kind == kind and row.state == "open"]

    @cached_property
    def case(self) -> Case:
        """Reminders and executions rest on the chain alone. After them, what is signed counts as recorded."""
        watch, host = self.watch, self.visitor.host
        entries = [body_of(row, Entry) for row in self.entries]
        if not entries or entries[-1].index != len(entries) - 1:
            self.has_gap = bool(entries)
            raise ServiceError(
                "not-published",
                "The chain does not show this agreement's whole history. Check --rpc.",
                "链上没有该协议的完整历史。请检查 --rpc。",
            )
        self.visitor.evaluated += 1
        self.visitor.telemetry.evaluations.inc()
        self.now = max(self.now, entries[-1].time)
        now = datetime.fromtimestamp(self.now, UTC)
        case: Case = (
            MandateCase(host, watch.name, Mandate.decode(watch.mandate), entries, now)
            if watch.mandate
            else host.open_contract(watch.name, entries, now)
        )
        self._remind(case)
        self._execute(case)
        self._take_stock(case)
        return case

    def _remind(self, case: Case) -> None:
        if self.config.reminders.channels:
            due, self.reminds = notices.reminders(self.config, self.watch, case.deadlines(), self.now)
            self.new += due
            stale = {row.key for row in self._open("notice")} - {item.key for item in due}
            self.moves += [("notice", None, key) for key in stale]

    def _execute(self, case: Case) -> None:
        """What cannot be executed holds up no evidence."""
        try:
            for text in case.execute(settle=Settlement in map(type, self.tables), rest=self.config.execute):
                self.visitor.telemetry.tell(Event("executed", self.watch.name, text))
        except (InputError, ServiceError) as error:
            self.visitor.telemetry.problem(self.watch.name, error)
            self.reminds = min(self.reminds, self.now + (0 if isinstance(error, ServiceError) else 3600))

    def _take_stock(self, case: Case) -> None:
        """A record is done while the chain holds it for good, and open again if a reorganisation took it away."""
        for row in (row for row in self.items if row.kind == "signed"):
            state: State = row.state
            if entry := case.recorded.get(row.key):
                state = "done" if self.entries[entry.index].final else "open"
            elif not case.assume((signed := body_of(row, Signed)).item) and signed.lacks and state != "held":
                state = "held"
                self._review(row.key, signed.text, _OUTVOTED)
            elif state == "done":
                state = "open"
            self.moves += [("signed", state, row.key)] if state != row.state else []

    def look(self) -> None:
        if self.watch.due <= self.now:
            self._look_ahead()

    def _look_ahead(self) -> None:
        case = self.case
        self.facts = {fact for table in self.tables if (fact := getattr(table, "fact", "")) and case.knows(fact)}
        awaited = {t.label: found for t in self.tables if isinstance(t, Polled) and (found := case.awaited(t))}
        # A source is asked at once about what is newly awaited.
        for label, found in awaited.items():
            if not set(found) <= set(self.outlook.awaited.get(label, ())):
                self.polls[label], self.heard[label] = 0, ""
        debts = case.debts() if any(isinstance(table, Bank | Token) for table in self.tables) else ()
        self.outlook, self.due = Outlook(awaited, debts=tuple(debts)), min(case.next_change(), self.reminds)

    def needs(self, poll_all: bool) -> list[tuple[str, Need]]:
        watch, wall, found = self.watch, int(time.time()), []
        values = self.config.values.get(watch.name, {})
        for label, awaited in self.outlook.awaited.items():
            if (table := self.visitor.polled.get(label)) and (poll_all or self.polls.get(label, 0) <= wall):
                self.polls[label] = wall + max(1, table.every)
                needs = (
                    Need(watch.name, watch.agreement, table.fact, a.member, a.start, a.end, values) for a in awaited
                )
                found += [(label, need) for need in needs]
        return found

    def conclude(self) -> None:
        for label, seen in self.seen.items():
            if seen and self.heard.get(label) != (digest := notices.key_of(seen)):
                self.heard[label] = digest if self._sign_all(label, seen) else ""
        for row in self._open("report"):
            self._take(row, body_of(row, Report))
        if "case" in vars(self) and (self.watch.due > self.now or self.events or self.moves):
            self._look_ahead()

    def _sign_all(self, label: str, seen: list[Observation]) -> bool:
        """Whether all were sound. Only the first fault is told, since a bad list tends to repeat it."""
        case, faults = self.case, []
        for one in seen:
            try:
                self._keep(case.sign(self.visitor.polled[label].fact, one))
            except InputError as error:
                faults.append(error)
        if faults:
            self.visitor.telemetry.problem(f"{self.watch.name}: {label}", faults[0])
        return not faults

    def _take(self, row: AnyRow, report: Report) -> None:
        case, fact = self.case, report.debt.names[0] if report.debt else report.fact
        try:
            if report.debt and report.debt not in case.debts():
                raise ConflictError(
                    "debt-changed",
                    "The debt that it matched has been paid or changed. It may be a second payment.",
                    "所匹配的债务已清偿或已变更，该笔可能是重复付款。",
                )
            self._keep(case.sign(report.fact, report.observation, report.debt))
        except InputError as error:
            if error.code == "future_time" and self._is_near(report.observation):
                return
            self._review(row.key, describe(Text(fact, fact), report.observation), error.message)
        self.moves.append(("report", "done", row.key))

    def _is_near(self, seen: Observation) -> bool:
        """The chain's time moves only with blocks, and a bank's day may begin before the contract's."""
        times = (seconds(parse_time(text, _UTC, opening=True)) for text in (seen.at, seen.until) if text)
        return max(times) < max(self.now, time.time()) + DAY

    def _keep(self, signed: Signed | None) -> None:
        if signed:
            record = signed.item.message.record_id()
            self.new.append(Item("signed", record, signed, self.watch.agreement))
            self.events.append(Event("signed", self.watch.name, signed.text, record))

    def _review(self, key: str, what: Text, why: Text) -> None:
        items, event = notices.for_a_person(self.config, key, self.watch.name, what, why)
        self.new += items
        self.events.append(event)

    def row(self) -> dict[str, Any]:
        polls = {label: self.polls.get(label, 0) for label in self.outlook.awaited}
        outlook = codec.encode(Outlook(self.outlook.awaited, polls, self.outlook.debts, self.heard))
        times = {"due": self.due, "poll": min(polls.values(), default=NEVER), "held": 0}
        return times | {"which": self.watch.agreement, "turn": self.watch.turn + 1, "outlook": outlook}
