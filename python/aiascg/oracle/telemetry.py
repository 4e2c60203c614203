"""What an oracle does and what goes wrong, as log lines, as Prometheus metrics and as a sweep's report."""

import json
import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from aiascg.model.errors import AiascgError
from aiascg.model.text import Text
from aiascg.oracle.secrets import redacted

log = logging.getLogger("aiascg.oracle")
log.addHandler(logging.NullHandler())
_MOST_KEPT = 100_000


@dataclass(frozen=True, slots=True)
class Event:
    """`kind` is signed, recorded, executed, notified, review or problem. `about` is an agreement or a source."""

    kind: str
    about: str
    text: Text
    id: str = ""


class Telemetry:
    def __init__(self, oracle: str) -> None:
        self.oracle, self.registry = oracle, CollectorRegistry()
        self._events: deque[Event] = deque(maxlen=_MOST_KEPT)
        ProcessCollector(registry=self.registry)
        space, registry = "aiascg_oracle", self.registry
        self.events = Counter("events", "What was done, by kind.", ["kind"], space, registry=registry)
        self.problems = Counter("problems", "What failed, by its code.", ["code"], space, registry=registry)
        self.evaluations = Counter("evaluations", "Agreements evaluated.", (), space, registry=registry)
        self.backlog = Gauge("backlog", "What is unfinished, by kind.", ["kind"], space, registry=registry)
        self.watched = Gauge("agreements", "Agreements watched.", (), space, registry=registry)
        self.last_sweep = Gauge("last_sweep_timestamp_seconds", "The last sound sweep.", (), space, registry=registry)
        self.sweeps = Histogram("sweep_seconds", "How long sweeps take.", (), space, registry=registry)

    def tell(self, event: Event) -> None:
        """The text may quote the contract, so it stays out of the log."""
        self._events.append(event)
        self.events.labels(event.kind).inc()
        log.info(event.kind, extra={"fields": {"oracle": self.oracle, "about": event.about, "id": event.id}})

    def problem(self, about: str, error: Exception) -> None:
        said = f"{type(error).__name__}: {error}"[:500]
        code, text = (error.code, error.message) if isinstance(error, AiascgError) else ("failed", Text(said, said))
        text = Text(redacted(text.en), redacted(text.zh))
        self._events.append(Event("problem", about, text, code))
        self.problems.labels(code).inc()
        fields = {"oracle": self.oracle, "about": about, "code": code, "message": text.en}
        log.warning("problem", extra={"fields": fields})

    @contextmanager
    def contained(self, about: str) -> Iterator[None]:
        """Whatever fails within stops nothing else."""
        try:
            yield
        except Exception as error:
            self.problem(about, error)

    def drain(self) -> tuple[Event, ...]:
        return tuple(self._events.popleft() for _ in range(len(self._events)))


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {"time": time, "level": record.levelname.lower(), "event": redacted(record.getMessage())}
        return json.dumps(line | getattr(record, "fields", {}))
