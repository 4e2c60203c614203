"""Statements for the web app. One that time alone will not change today is worked out ahead."""

import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from aiascg import engine
from aiascg.model import codec
from aiascg.model.errors import InputError
from aiascg.model.text import LANGUAGES, Lang, Text
from aiascg.workflow.agreement import Running, open_agreement
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.faults import log_fault, without_commands
from aiascg.workflow.hosted.seats import Seat
from aiascg.workflow.hosted.summaries import next_change
from aiascg.workflow.hosted.watching import stamps_of
from aiascg.workflow.status import Status, statement_at, status_of
from aiascg.workspace import serving
from aiascg.workspace.serving import Kept, Place

_RETRY_SECONDS = 600


def status(workspace: Workspace, seat: Seat, at: str | None, lang: Lang) -> Status:
    if at is None and (kept := _kept(workspace, seat, lang)):
        return kept
    running = open_agreement(workspace, seat.contract)
    found = status_of(workspace, running, statement_at(running, at), lang)
    return replace(found, notes=tuple(without_commands(Text(note, "")).en for note in found.notes))


def _kept(workspace: Workspace, seat: Seat, lang: Lang) -> Status | None:
    with workspace.store.read() as db:
        kept = serving.statements_of(db, [seat.contract]).get(seat.contract)
        places = serving.places(db, seat.user.id, seat.contract) if kept else []
    for stamp, now in stamps_of(workspace, places).values():
        if kept and kept.holds(stamp, now) and (body := kept.en if lang == "en" else kept.zh):
            with suppress(InputError):
                found = codec.decode(zlib.decompress(body), Status, seat.contract)
                return replace(found, at=datetime.fromtimestamp(now, found.at.tzinfo))
    return None


def work_ahead(workspace: Workspace, places: Sequence[Place], stopped: Callable[[], bool]) -> None:
    """Keeps the present statement of each published agreement, so that most requests need no engine."""
    stamps = stamps_of(workspace, [place for place in places if place.agreement])
    with workspace.store.read() as db:
        kept = serving.statements_of(db, stamps)
    for name, (stamp, now) in stamps.items():
        if stopped() or stamp is None or (name in kept and kept[name].holds(stamp, now)):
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
    expires = next_change(running, running.statement())
    ending = replace(running, now=datetime.fromtimestamp(expires - 1, UTC))
    en, zh = (status_of(workspace, running, running.statement(), lang) for lang in LANGUAGES)
    last = status_of(workspace, ending, ending.statement(), "en")
    # Notes tell of the outbox and of blocks that are not final, which change with no entry on the chain.
    is_steady = not en.notes and last.at.utcoffset() == en.at.utcoffset() and replace(last, at=en.at) == en
    first, second = (zlib.compress(codec.encode(each), 1) if is_steady else None for each in (en, zh))
    until = min(expires, running.seconds + _RETRY_SECONDS) if en.notes else expires
    return Kept(running.deal.name, stamp, running.seconds, until, first, second)


def deadlines(workspace: Workspace, name: str, at: str | None, lang: Lang) -> bytes:
    running = open_agreement(workspace, name)
    return engine.to_icalendar(statement_at(running, at), running.contract.terms, lang, name)


def sums(workspace: Workspace, name: str, at: str | None, lang: Lang) -> bytes:
    running = open_agreement(workspace, name)
    return engine.to_csv(statement_at(running, at), running.contract.terms, lang)
