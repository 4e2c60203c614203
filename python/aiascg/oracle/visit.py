"""One visit to one agreement: evaluate it, and sign what the sources say. Nothing is stored here."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

from aiascg.model import codec
from aiascg.model.calendars import DAY, ZoneTable, seconds
from aiascg.model.errors import ConflictError, InputError, ServiceError
from aiascg.model.history import Entry
from aiascg.model.text import Text
from aiascg.model.times import parse_time
from aiascg.oracle import notices
from aiascg.oracle.cases import NEVER, Case, Host, Signed, describe
from aiascg.oracle.config import Bank, Config, Polled, Settlement, Token
from aiascg.oracle.mandates import MandateCase
from aiascg.oracle.memory import AnyRow, Item, Kind, State, body_of
from aiascg.oracle.observations import Debt, Need, Observation, Outlook, Report
from aiascg.oracle.telemetry import Event, Telemetry
from aiascg.sealing.mandate import Mandate

_UTC = ZoneTable("UTC", 0)
_OUTVOTED = Text("The other attesters recorded something else.", "其他证明人记录的内容与此不同。")


class Post(NamedTuple):
    """What all visits share. `polled` are the sources that are asked, by name."""

    host: Host
    config: Config
    polled: Mapping[str, Polled]
    telemetry: Telemetry


class Visit:
    def __init__(self, post: Post, watch: AnyRow, entries: list[AnyRow], items: list[AnyRow], now: int) -> None:
        self.post, self.config, self.watch = post, post.config, watch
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

    @property
    def was_evaluated(self) -> bool:
        return "case" in vars(self)

    def attempt(self, step: Callable[[], None]) -> None:
        try:
            if not self.failed:
                step()
        except Exception as error:
            self.failed = True
            self.post.telemetry.problem(self.watch.name, error)

    def _open(self, kind: Kind) -> list[AnyRow]:
        return [row for row in self.items if row.kind == kind and row.state == "open"]

    @cached_property
    def case(self) -> Case:
        """Reminders and executions rest on the chain alone. After them, what is signed counts as recorded."""
        watch, host = self.watch, self.post.host
        entries = [body_of(row, Entry) for row in self.entries]
        if not entries or entries[-1].index != len(entries) - 1:
            self.has_gap = bool(entries)
            raise ServiceError(
                "not-published",
                "The chain does not show this agreement's whole history. Check --rpc.",
                "链上没有该协议的完整历史。请检查 --rpc。",
            )
        self.post.telemetry.evaluations.inc()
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
                self.post.telemetry.tell(Event("executed", self.watch.name, text))
        except (InputError, ServiceError) as error:
            self.post.telemetry.problem(self.watch.name, error)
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
            if (table := self.post.polled.get(label)) and (poll_all or self.polls.get(label, 0) <= wall):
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
        reports = [(row, body_of(row, Report)) for row in self._open("report")]
        unpaid = set(self.case.debts()) if any(report.debt for _, report in reports) else set()
        for row, report in reports:
            self._take(row, report, unpaid)
        if self.was_evaluated and (self.watch.due > self.now or self.events or self.moves):
            self._look_ahead()

    def _sign_all(self, label: str, seen: list[Observation]) -> bool:
        """Whether all were sound. Only the first fault is told, since a bad list tends to repeat it."""
        case, faults = self.case, []
        for one in seen:
            try:
                self._keep(case.sign(self.post.polled[label].fact, one))
            except InputError as error:
                faults.append(error)
        if faults:
            self.post.telemetry.problem(f"{self.watch.name}: {label}", faults[0])
        return not faults

    def _take(self, row: AnyRow, report: Report, unpaid: set[Debt]) -> None:
        case, fact = self.case, report.debt.names[0] if report.debt else report.fact
        try:
            if report.debt and report.debt not in unpaid:
                raise ConflictError(
                    "debt-changed",
                    "The debt that it matched has been paid or changed. It may be a second payment.",
                    "所匹配的债务已清偿或已变更，该笔可能是重复付款。",
                )
            self._keep(case.sign(report.fact, report.observation, report.debt))
            if report.debt and not report.debt.repeats:
                unpaid.remove(report.debt)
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
