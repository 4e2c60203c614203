"""Rehearsing a contract before it is signed."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from aiascg import engine, readings
from aiascg.document.files import read_text_file
from aiascg.model.calendars import zone_of
from aiascg.model.errors import InputError
from aiascg.model.evidence import Record
from aiascg.model.statement import Statement
from aiascg.model.terms import Terms
from aiascg.model.times import parse_time
from aiascg.workflow.timeline import Timeline

if TYPE_CHECKING:
    from aiascg.workflow.context import Workspace


@dataclass(frozen=True, slots=True)
class Rehearsal:
    terms: Terms
    records: tuple[Record, ...]
    statement: Statement


def read_terms(path: Path | str) -> Terms:
    """The terms in a file of readings, checked."""
    text = read_text_file(path)
    try:
        terms = readings.parse(text)
    except readings.ReadingError as error:
        if 2 * len(error.problems) <= sum(1 for line in text.splitlines() if line.strip()):
            raise
        terms = Terms((), {})
    if not terms.items:
        raise InputError(
            "not_readings",
            f"{path} holds no readings. For a contract's own text, run `aiascg draft` first, and simulate the draft.",
            f"{path}不是条款表述文件。如为合同原文，请先运行 `aiascg draft`，再模拟所得草案。",
        )
    if any(finding.severity == "error" for finding in readings.validate(terms)) and (
        problems := readings.check_text(text)
    ):
        raise readings.ReadingError(*problems)
    return terms


def simulate(
    terms: Terms,
    timeline: Path | str | None = None,
    *,
    events: Iterable[str] = (),
    at: datetime | str | None = None,
    now: datetime | None = None,
) -> Rehearsal:
    """What the terms make of a timeline: a `Path` to one, or its text, with `events` as further lines.

    The statement is as at `at`, or the timeline's "as at", or the day of its last event, or else `now`.
    """
    story, zone = Timeline(terms), zone_of(terms)
    story.read(read_text_file(timeline) if isinstance(timeline, Path) else timeline or "")
    if isinstance(timeline, Path) and story.is_empty():
        raise InputError(
            "empty",
            f"{timeline} has no events. Write one on each line, as in “2027-04-14 Shipment”.",
            f"{timeline}中没有任何事件。请每行写一个事件，例如“2027年4月14日 装运”。",
        )
    story.add(events)
    records = story.records()
    if isinstance(at, str):
        at = parse_time(at, zone)
    last = zone.end_of(zone.local(records[-1].recorded).date()) if records else None
    at = at or story.as_at or last or now or datetime.now(UTC)
    whole = engine.evaluate(terms, records, max(at, last or at))
    story.refuse_impossible(whole)
    if last and at < last:
        # What is said later about an event is not yet known on the day asked about.
        known = [record for record in records if record.recorded <= at or not (record.claim and record.claim.target)]
        whole = engine.evaluate(terms, known, at)
    return Rehearsal(terms, tuple(records), whole)


def simulate_draft(
    workspace: "Workspace",
    name: str,
    timeline: Path | str | None = None,
    *,
    events: Iterable[str] = (),
    at: datetime | str | None = None,
) -> Rehearsal:
    """The same for the latest revision of a draft."""
    from aiascg.workspace import drafts

    with workspace.store.read() as db:
        terms = drafts.latest(db, name).draft.terms
    return simulate(terms, timeline, events=events, at=at, now=workspace.clock())
