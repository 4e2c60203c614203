"""A server's other processes. Python computes on one core in each, and one that is busy holds up no request."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from datetime import datetime
from functools import partial
from threading import Lock, Thread
from typing import Any, TypeVar

from msgspec.structs import asdict

from aiascg.model.errors import InputError, ServiceError
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.faults import log_fault
from aiascg.workflow.status import status
from aiascg.workspace import agreements

T = TypeVar("T")
Opener = Callable[..., Workspace]

_MOST_WORKERS = 8
_workspace: Workspace  # in a worker: its own, and the time of the request that it is answering
_now: datetime


def context() -> Any:
    """Processes are forked from one that has loaded the readers, and that holds no key and no connection."""
    found: Any = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
    found.set_forkserver_preload(["aiascg.workflow.hosted.warm"])
    return found


def opener(workspace: Workspace) -> Opener:
    """Opens the same workspace in another process, given its `clock`."""
    return partial(Workspace, workspace.path, **asdict(workspace.settings))


def collect_rarely() -> None:
    """A full collection walks every cached contract and stalls all requests, so make it rare and leave the code out."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)


class Workers:
    """One more than there are cores, so that one long statement leaves the others room."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._lock = workspace, Lock()
        self._count = min((os.cpu_count() or 1) + 1, _MOST_WORKERS)
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._count, context(), _begin, (opener(self._workspace), self._workspace.clock()))

    def warm_up(self) -> None:
        """The pool starts a process only for work that finds none idle."""
        for _ in range(self._count):
            self.submit(id)

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        """Runs `work(workspace, *arguments)`, which only reads."""
        call = partial(_run, self._workspace.clock(), work, *arguments)
        with self._lock:
            try:
                return self._pool.submit(call)
            except BrokenExecutor:  # a worker was killed, as for want of memory
                self._pool = self._new_pool()
                return self._pool.submit(call)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _begin(open_workspace: Opener, now: datetime) -> None:
    global _workspace, _now
    _workspace, _now = open_workspace(clock=lambda: _now), now
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server gets it too, and then ends its workers
    Thread(target=_end_with_server, daemon=True).start()
    with suppress(Exception):  # a request that meets the same fault reports it
        _practise(_workspace)
    collect_rarely()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _practise(workspace: Workspace) -> None:
    """A process's first statement takes several times as long as its next. It asks no node, which could be slow."""
    with workspace.store.read() as db:
        deal = next((deal for deal in agreements.published(db) if deal.venue.is_embedded), None)
    if deal:
        status(workspace, deal.name)


def _run(now: datetime, work: Callable[..., T], *arguments: object) -> T:
    global _now
    _now = now
    try:
        return work(_workspace, *arguments)
    except InputError:
        raise
    except ServiceError as error:  # not all its kinds can be pickled
        raise ServiceError(error.code, error.message.en, error.message.zh) from None
    except Exception as error:
        log_fault(error)  # only here is its place known
        raise RuntimeError from None
