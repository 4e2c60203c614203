"""Reading an uploaded contract in a process of its own, so that it holds up nobody and cannot take the server down."""

import os
import re
import secrets
import threading
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime
from multiprocessing.process import BaseProcess
from typing import Literal

from sqlalchemy import Connection

from aiascg.document import Changes, read_bytes
from aiascg.model import codec
from aiascg.model.errors import AiascgError, InputError, NotFoundError
from aiascg.model.text import Text
from aiascg.workflow.context import Workspace
from aiascg.workflow.edits import Edits
from aiascg.workflow.hosted import people, processes, proposing
from aiascg.workflow.hosted.faults import Failure, log_fault
from aiascg.workflow.hosted.people import User
from aiascg.workflow.hosted.seats import Seat
from aiascg.workspace import serving

LONGEST_SECONDS = 600
MOST_WAITING = 10  # for one user, each of whom has one contract read at a time
MOST_RUNNING = 8


class BusyError(InputError):
    """The caller has asked for too much at once, and may ask again later."""


@dataclass(frozen=True, slots=True)
class Job:
    """`progress` goes by stages from 0 to 1. `clauses` is known once the file is read."""

    id: str
    state: Literal["waiting", "reading", "analysing", "done", "failed"] = "waiting"
    progress: float = 0
    clauses: int | None = None
    agreement: str | None = None
    revision: int | None = None
    error: Failure | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Upload:
    """A new contract or, with a `seat` and a `base`, a new text for one."""

    user: User
    filename: str
    data: bytes = field(repr=False)
    changes: Changes = "accept"
    title: str = ""
    edits: Edits = field(default_factory=Edits)
    seat: Seat | None = None
    base: int = 0
    note: str = ""


_STOPPED = Failure(
    "reading-stopped",
    Text(
        "Reading this contract took too long or was interrupted, and nothing was saved. Upload it again, or save it "
        "as a new .docx first.",
        "合同读取超时或中断，未保存任何内容。请重新上传，或先另存为新的 .docx 文件。",
    ),
)


def job(workspace: Workspace, user: User, id_: str) -> Job:
    with workspace.store.read() as db:
        found = serving.job(db, id_, user.id)
    if found is None:
        raise NotFoundError("no-such-job", "You have no upload with this id.", "您没有该编号的上传任务。")
    state = codec.decode(found[0], Job, "A job")
    is_lost = state.state not in ("done", "failed") and found[1] < people.now()  # as when the server was killed
    return replace(state, state="failed", error=_STOPPED) if is_lost else state


class Uploads:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lock, self._room = threading.Lock(), threading.Semaphore(MOST_RUNNING)
        self._turns: dict[str, threading.Lock] = {}
        self._waiting = Counter[str]()
        self._running: dict[threading.Thread, BaseProcess | None] = {}
        self._closed = False

    def start(self, upload: Upload) -> Job:
        new, user = Job(people.new_id()), upload.user.id
        if upload.seat:
            proposing.revision_seen(self._workspace, upload.seat, upload.base)
        with self._lock:
            if self._waiting[user] >= MOST_WAITING:
                raise BusyError(
                    "too-many-uploads",
                    f"{MOST_WAITING} of your uploads are being read. Wait for one to finish.",
                    f"您已有 {MOST_WAITING} 份合同正在读取。请等待其中一份完成。",
                )
            deadline = people.now() + LONGEST_SECONDS
            with self._workspace.store.write() as db:
                serving.add_job(db, new.id, user, codec.encode(new), deadline + 10)
            self._waiting[user] += 1
            turn = self._turns.setdefault(user, threading.Lock())
            thread = threading.Thread(target=self._attend, args=(new, upload, turn, deadline), daemon=True)
            self._running[thread] = None
            thread.start()
        return new

    def close(self) -> None:
        with self._lock:
            self._closed, running = True, dict(self._running)
        for process in filter(None, running.values()):
            process.kill()
        for thread in running:
            thread.join()

    def _attend(self, new: Job, upload: Upload, turn: threading.Lock, deadline: int) -> None:
        workspace, thread = self._workspace, threading.current_thread()
        try:
            with turn, self._room:
                if not self._closed and deadline > people.now():
                    arguments = (processes.opener(workspace), workspace.clock(), new, upload)
                    process = processes.context().Process(target=_work, args=arguments, daemon=True)
                    process.start()
                    self._running[thread] = process
                    process.join(0 if self._closed else deadline - people.now())
                    process.kill()
                    process.join()
            if job(workspace, upload.user, new.id).state not in ("done", "failed"):
                _report(workspace, replace(new, state="failed", error=_STOPPED))
        finally:
            with self._lock:
                self._waiting[upload.user.id] -= 1
                del self._running[thread]


def _report(workspace: Workspace, state: Job) -> Job:
    with workspace.store.write() as db:
        serving.change_job(db, state.id, codec.encode(state))
    return state


def _work(open_workspace: processes.Opener, now: datetime, state: Job, upload: Upload) -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    with open_workspace(clock=lambda: now) as workspace:
        try:
            _read(workspace, state, upload)
        except AiascgError as error:
            _report(workspace, replace(state, state="failed", error=Failure.of(error)))
        except Exception as error:
            log_fault(error)


def _read(workspace: Workspace, state: Job, upload: Upload) -> None:
    _report(workspace, replace(state, state="reading", progress=0.1))
    document = read_bytes(upload.data, upload.filename, changes=upload.changes)
    state = _report(workspace, replace(state, state="analysing", progress=0.4, clauses=len(document.clauses)))
    name = upload.seat.contract if upload.seat else _new_name(upload.title or document.text.partition("\n")[0])

    def finish(db: Connection, number: int) -> None:
        done = replace(state, state="done", progress=1, agreement=name, revision=number)
        serving.change_job(db, state.id, codec.encode(done))

    if upload.seat:
        proposing.propose_text(workspace, upload.seat, upload.base, document, upload.note, finish)
    else:
        proposing.start(workspace, upload.user, name, document, upload.edits, upload.title, finish)


def _new_name(title: str) -> str:
    """Random, so that no choice of a name can find out whether someone else has taken it."""
    words = re.findall("[a-z0-9]{1,12}", title.lower())[:3] if title.isascii() else []
    return "-".join([*(words or ["contract"]), secrets.token_hex(5)])
