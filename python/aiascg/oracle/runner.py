"""One oracle, and its sweep: follow the chain, collect, visit what is due, relay, and notify."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import msgspec
from sqlalchemy import select

from aiascg.model import codec
from aiascg.model.calendars import seconds
from aiascg.model.errors import ConflictError
from aiascg.model.evm import Hex
from aiascg.model.text import Text
from aiascg.oracle import following, matching
from aiascg.oracle.cases import Host, Signed
from aiascg.oracle.config import Config, bad_config
from aiascg.oracle.memory import Memory, body_of
from aiascg.oracle.notices import Notifier, for_a_person
from aiascg.oracle.quorum import Peers
from aiascg.oracle.sources import open_sources
from aiascg.oracle.telemetry import Event, Telemetry
from aiascg.oracle.visiting import Visitor
from aiascg.sealing.contract import Venue
from aiascg.workspace.batches import chunks
from aiascg.workspace.tables.oracles import oracle_watches
from aiascg.workspace.venues import venue_of

BATCH = 200  # agreements in one visit, and so in one workflow of the queue
_ROUNDS = 3  # a record can make another fact awaited, and that one a payout due
_OUTLOOK_FORMAT = 2

# Hands a batch of agreements, with each venue's time, to whoever visits them.
Dispatch = Callable[[list[str], Mapping[str, int]], None]


@dataclass(frozen=True, slots=True)
class Sweep:
    """`sound` is whether every chain was read and sent to. `backlog` counts what is unfinished, by kind."""

    watched: int
    evaluated: int
    sound: bool
    backlog: dict[str, int]
    events: tuple[Event, ...]

    def of(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]


class Oracle:
    """`folder` is where the configuration's paths start."""

    def __init__(self, config: Config, folder: Path, host: Host) -> None:
        self.config, self.folder, self.host = config, folder, host
        self.memory, self.telemetry = Memory(host.store, config.name), Telemetry(config.name)
        with ExitStack() as opened:
            self.sources = open_sources(config, folder, self.memory, self.telemetry, opened)
            self.notifier = opened.enter_context(closing(Notifier(self.memory, config, self.telemetry, dry=host.dry)))
            self.peers = opened.enter_context(closing(Peers(config, folder, host, self.telemetry)))
            self.close = opened.pop_all().close
        self.visitor = Visitor(self.memory, host, config, self.sources.polled, self.telemetry)
        self._sent: set[Hex] = set()
        self._is_adopted = self._are_facts_checked = False

    def sweep(self, *, poll_all: bool = False, dispatch: Dispatch | None = None) -> Sweep:
        """With no `dispatch` it does all the work itself, whoever else holds it, and follows up what that brings."""
        began, before = time.monotonic(), self.visitor.evaluated
        watched = following.enlist(self.memory, self.host, self.config, self.folder, self.telemetry)
        self._adopt()
        for round_ in range(_ROUNDS):
            nows, sound = self._follow()
            for label, collect in self.sources.collectors.items() if not round_ else ():
                with self.telemetry.contained(label):
                    collect()
            self._visit(nows, dispatch, poll_all=poll_all and not round_)
            if sound and matching.match_lines(self.memory, self.config, self.telemetry):
                self._visit(nows, dispatch)
            recorded, relayed = self._relay(nows)
            if dispatch or not recorded or not (sound := sound and relayed):
                break
        if sound:  # or what a reminder is about may have been done
            self.notifier.send_due()
        if watched and not self._are_facts_checked:
            self._check_facts()
        return self._sum_up(watched, self.visitor.evaluated - before, sound and relayed, time.monotonic() - began)

    def _adopt(self) -> None:
        """Another configuration may await other facts, or know other references, so all is looked at again."""
        if self._is_adopted:
            return
        config = self.config
        bearing = (_OUTLOOK_FORMAT, self.host.address, config.sources, config.reminders, config.execute)
        stamp = hashlib.sha256(msgspec.json.encode(bearing, enc_hook=int)).digest()
        with self.memory.write() as db:
            if self.memory.mark(db, "configuration")[1] != stamp:
                self.memory.move_mark(db, "configuration", None, stamp)
                self.memory.wake(db, [row.agreement for row in self.memory.watches(db, "agreement")], outlook=None)
            references = hashlib.sha256(codec.encode(config.values)).digest()
            if self.memory.mark(db, "values")[1] != references:
                self.memory.move_mark(db, "values", None, references)
                self.memory.change_all(db, "line", "held", state="open")
        self._is_adopted = True

    def _follow(self) -> tuple[dict[str, int], bool]:
        """The time of each venue that could be read, and whether all could."""
        with self.memory.read() as db:
            venues = db.scalars(select(oracle_watches.c.venue).where(self.memory.own(oracle_watches)).distinct()).all()
        nows = {}
        for venue in venues:
            with self.telemetry.contained(f"chain {venue_of(venue).chain_id}"):
                registry = self.host.registry(venue_of(venue))
                following.follow(self.memory, registry, venue)
                nows[venue] = seconds(registry.now())
        return nows, len(nows) == len(venues)

    def _visit(self, nows: Mapping[str, int], dispatch: Dispatch | None, *, poll_all: bool = False) -> None:
        for batch in chunks(self.visitor.due(nows, poll_all=poll_all, held_too=not dispatch), BATCH):
            if dispatch:
                with self.memory.write() as db:
                    self.memory.change_watches(db, batch, held=int(time.time()) + self.config.lease)
                dispatch(batch, nows)
            else:
                self.visitor.visit(batch, nows, poll_all=poll_all)

    def _relay(self, nows: Mapping[str, int]) -> tuple[bool, bool]:
        """Whether anything new is on the chain, and whether every venue took what it was sent."""
        if self.host.dry:
            return False, True
        with self.memory.read() as db:
            unfinished = {row.key: body_of(row, Signed) for row in self.memory.items(db, "signed", "open")}
        if gained := self.peers.gather({record: signed for record, signed in unfinished.items() if signed.lacks}):
            with self.memory.write() as db:
                for record, signed in gained.items():
                    self.memory.change(db, "signed", [record], body=codec.encode(signed))
        by_venue: dict[Venue, dict[Hex, Signed]] = defaultdict(dict)
        for record, signed in (unfinished | gained).items():
            if not signed.lacks:
                by_venue[signed.venue][record] = signed
        self._sent &= unfinished.keys()
        known, relayed = len(self._sent), 0
        for venue in map(venue_of, nows):
            with self.telemetry.contained(f"chain {venue.chain_id}"):
                self._submit(venue, by_venue[venue])
                relayed += 1
        return len(self._sent) > known, relayed == len(nows)

    def _submit(self, venue: Venue, ready: dict[Hex, Signed]) -> None:
        results = self.host.submit(venue, [signed.item for signed in ready.values()])
        for record, signed in ready.items():
            result = results.get(record)
            if result and result.state == "refused":
                why = result.reason or Text("Refused.", "已被拒绝。")
                items, event = for_a_person(self.config, record, signed.name, signed.text, why)
                with self.memory.write() as db:
                    self.memory.change(db, "signed", [record], state="held")
                    self.memory.add(db, items)
                self.telemetry.tell(event)
            elif result and result.time and record not in self._sent:
                self._sent.add(record)
                self.telemetry.tell(Event("recorded", signed.name, signed.text, record))
                if result.reason:
                    self.telemetry.problem(
                        signed.name, ConflictError("not-executed", result.reason.en, result.reason.zh)
                    )

    def _check_facts(self) -> None:
        """Once all agreements have been seen, a fact that none has is most likely misspelt."""
        facts = {place: getattr(table, "fact", "") for place, table in enumerate(self.config.sources)}
        with self.memory.read() as db:
            if self.memory.watches(db, "agreement", oracle_watches.c.outlook.is_(None)):
                return
            unknown = [place for place, fact in facts.items() if fact and not self.memory.mark(db, f"fact {fact}")[0]]
        self._are_facts_checked = True
        for place in unknown:
            en = f"is “{facts[place]}”, which `key` attests in no agreement."
            zh = f"为“{facts[place]}”，但 `key` 在各协议中均无权证明。"
            self.telemetry.problem(self.config.sources[place].label, bad_config(f"source[{place}].fact", en, zh))

    def _sum_up(self, watched: int, evaluated: int, sound: bool, took: float) -> Sweep:
        with self.memory.read() as db:
            backlog = self.memory.backlog(db)
        for kind, count in backlog.items():
            self.telemetry.backlog.labels(kind).set(count)
        self.telemetry.watched.set(watched)
        self.telemetry.sweeps.observe(took)
        if sound:
            self.telemetry.last_sweep.set_to_current_time()
        return Sweep(watched, evaluated, sound, backlog, self.telemetry.drain())
