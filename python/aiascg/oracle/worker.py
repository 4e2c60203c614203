"""A worker that runs until it is stopped. One worker at a time sweeps, and all visit the batches of a DBOS queue.

The queue only spreads work. What is due follows from the chain and the database, so a batch that died with its
worker is queued again when its lease ends.
"""

import logging
import threading
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dbos import DBOS

from aiascg.oracle.runner import Oracle
from aiascg.oracle.server import serving
from aiascg.oracle.telemetry import log

_VERSION = "aiascg-oracle-1"  # workers take only workflows of their own version
_SWEEPER = "sweeper"
_KEPT = timedelta(hours=1)


class Worker:
    """`folder` holds the queue when the workspace is on SQLite, whose one writer it would otherwise hold up."""

    def __init__(self, oracle: Oracle, folder: Path, stop: threading.Event) -> None:
        self.oracle, self.folder, self.stop = oracle, folder, stop
        self.queue = f"oracle-{oracle.config.name}"
        self._visited = threading.Event()
        self._sound_at = time.monotonic()
        self._is_sound = True
        self._tidied = 0.0

    def is_healthy(self) -> bool:
        config = self.oracle.config
        return self._is_sound and time.monotonic() - self._sound_at < 3 * config.interval + 5 * config.lease

    def run(self) -> None:
        with serving(self.oracle, self.is_healthy), self._queue():
            log.info("started", extra={"fields": {"oracle": self.oracle.config.name}})
            while not self.stop.is_set():
                self._visited.clear()
                sound = False
                with self.oracle.telemetry.contained("sweep"):
                    sound = self._sweep()
                self._is_sound, self._sound_at = sound, time.monotonic()
                deadline = time.monotonic() + self.oracle.config.interval
                while time.monotonic() < deadline and not self._visited.is_set() and not self.stop.wait(0.2):
                    pass

    def _sweep(self) -> bool:
        memory, now = self.oracle.memory, int(time.time())
        with memory.write() as db:
            turn, until = memory.mark(db, _SWEEPER)
            lease = b"%d" % (now + self.oracle.config.lease)
            if int(until or 0) > now or not memory.move_mark(db, _SWEEPER, turn, lease):
                self.oracle.telemetry.drain()
                return True
        try:
            self._tidy()
            return self.oracle.sweep(dispatch=self._dispatch).sound
        finally:
            with memory.write() as db:
                memory.move_mark(db, _SWEEPER, turn + 1, b"")

    def _dispatch(self, batch: list[str], nows: Mapping[str, int]) -> None:
        DBOS.enqueue_workflow(self.queue, self._workflow, batch, dict(nows))

    def _tidy(self) -> None:
        """Old workflows are finished or were a dead worker's, and say nothing that the database does not."""
        if time.time() - self._tidied > _KEPT.total_seconds() / 10:
            before = (datetime.now(UTC) - _KEPT).isoformat()
            old = DBOS.list_workflows(name=self.queue, end_time=before, load_input=False, load_output=False)
            if old:
                DBOS.delete_workflows([workflow.workflow_id for workflow in old])
            self._tidied = time.time()

    @contextmanager
    def _queue(self) -> Iterator[None]:
        url = self.oracle.host.store.url
        place = (
            f"sqlite:///{self.folder / 'queue.sqlite'}"
            if url.drivername == "sqlite"
            else url.set(drivername="postgresql").render_as_string(hide_password=False)
        )
        # Its lines go where the oracle's go, and in the same form.
        logging.getLogger("dbos").handlers = list(log.handlers)
        DBOS(
            config={
                "name": "aiascg",
                "system_database_url": place,
                "application_version": _VERSION,
                "executor_id": uuid.uuid4().hex,
                "log_level": "ERROR",
                "sys_db_pool_size": 5,
            }
        )

        @DBOS.workflow(name=self.queue)
        def visit(batch: list[str], nows: dict[str, int]) -> None:
            with self.oracle.telemetry.contained("visit"):
                if self.oracle.visitor.visit(batch, nows):
                    self._visited.set()

        self._workflow = visit
        try:
            DBOS.listen_queues([self.queue])
            DBOS.launch()
            DBOS.register_queue(self.queue, worker_concurrency=2, polling_interval_sec=0.25)
            yield
        finally:
            DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=10)
