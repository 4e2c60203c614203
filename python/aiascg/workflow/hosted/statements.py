"""Statements for the web app. One that time alone will not change today is worked out ahead."""

import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

import msgspec

from aiascg import engine
from aiascg.model import spelling
from aiascg.model.text import LANGUAGES, Lang, Text
from aiascg.workflow.agreement import Running, open_agreement
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.faults import log_fault, without_commands
from aiascg.workflow.hosted.processes import Workers
from aiascg.workflow.hosted.seats import Seat
from aiascg.workflow.hosted.summaries import next_change
from aiascg.workflow.hosted.watching import stamps_of
from aiascg.workflow.status import statement_at, status_of
from aiascg.workspace import serving
from aiascg.workspace.serving import Kept, Place

_RETRY_SECONDS = 1_800
# JSON never holds these as they are. They mark the present time, in words and as `at`.
_NOW, _AT = b"\0", b"\1"


def status(workspace: Workspace, workers: Workers, seat: Seat, at: str | None, lang: Lang) -> bytes | Future[bytes]:
    """The JSON of a `Status`."""
    return (at is None and _kept(workspace, seat, lang)) or workers.submit(_afresh, seat.contract, at, lang)


def _afresh(workspace: Workspace, name: str, at: str | None, lang: Lang) -> bytes:
    running = open_agreement(workspace, name)
    found = status_of(workspace, running, statement_at(running, at), lang)
    return msgspec.json.encode(replace(found, notes=tuple(without_commands(Text(note, "")).en for note in found.notes)))


def _kept(workspace: Workspace, seat: Seat, lang: Lang) -> bytes | None:
    with workspace.store.read() as db:
        kept = serving.statement(db, seat.contract)
        places = serving.places(db, seat.user.id, seat.contract) if kept else []
    for stamp, now in stamps_of(workspace, places).values():
        if kept and kept.holds(stamp, now) and (body := kept.en if lang == "en" else kept.zh):
            offset, _, marked = zlib.decompress(body).partition(b" ")
            at = datetime.fromtimestamp(now, timezone(timedelta(seconds=int(offset))))
            return marked.replace(_NOW, spelling.moment(at, lang).encode()).replace(_AT, msgspec.json.encode(at))
    return None


def work_ahead(workspace: Workspace, places: Sequence[Place], stopped: Callable[[], bool]) -> None:
    """Keeps the present statement of each published agreement, so that most requests need no engine."""
    stamps = stamps_of(workspace, [place for place in places if place.agreement])
    with workspace.store.read() as db:
        kept = {name: serving.statement(db, name) for name in stamps}
    for name, (stamp, now) in stamps.items():
        if stopped() or stamp is None or ((last := kept[name]) and last.holds(stamp, now)):
            continue
        try:
            fresh = _worked_out(workspace, open_agreement(workspace, name), stamp)
        except Exception as error:
            log_fault(error)
            fresh = Kept(name, stamp, now, now + _RETRY_SECONDS, None, None)
        with workspace.store.write() as db:
            serving.keep_statement(db, fresh)


def _worked_out(workspace: Workspace, running: Running, stamp: str) -> Kept:
    """Without new evidence, states and sums only move on. So one that is the same at both ends holds in between."""
    # Short of the day's last second, which is spelt as the day itself.
    expires = next_change(running, running.statement()) - 1
    ending = replace(running, now=datetime.fromtimestamp(expires - 1, UTC))
    first, last = ([_timeless(workspace, end, lang) for lang in LANGUAGES] for end in (running, ending))
    if first == last and all(first):
        en, zh = (zlib.compress(each, 1) for each in first)
        return Kept(running.deal.name, stamp, running.seconds, expires, en, zh)
    return Kept(running.deal.name, stamp, running.seconds, min(expires, running.seconds + _RETRY_SECONDS), None, None)


def _timeless(workspace: Workspace, running: Running, lang: Lang) -> bytes:
    """Its zone's offset, then its JSON with marks where it tells the present time.

    It is empty if there are notes. They tell of the outbox and of blocks, which change with no entry on the chain.
    """
    found = status_of(workspace, running, running.statement(), lang)
    mark: Any = msgspec.Raw(_AT)
    marked = msgspec.json.encode(replace(found, at=mark)).replace(spelling.moment(found.at, lang).encode(), _NOW)
    return b"" if found.notes else b"%d %b" % ((found.at.utcoffset() or timedelta()).total_seconds(), marked)


def deadlines(workspace: Workspace, name: str, at: str | None, lang: Lang) -> bytes:
    running = open_agreement(workspace, name)
    return engine.to_icalendar(statement_at(running, at), running.contract.terms, lang, name)


def sums(workspace: Workspace, name: str, at: str | None, lang: Lang) -> bytes:
    running = open_agreement(workspace, name)
    return engine.to_csv(statement_at(running, at), running.contract.terms, lang)
