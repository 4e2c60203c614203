"""Reviewing, editing and rehearsing a draft."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query
from pydantic import Field

from aiascg import readings
from aiascg.web.bodies import Base, Body, Line, Note, Readings
from aiascg.web.parameters import Here, Language, MySeat
from aiascg.web.routing import negotiating, reading
from aiascg.workflow import showing, simulation
from aiascg.workflow.drafting import Revised
from aiascg.workflow.edits import Edits
from aiascg.workflow.hml_view import Sense
from aiascg.workflow.hosted import following, proposing, writing
from aiascg.workflow.hosted.following import Events
from aiascg.workflow.review import Review
from aiascg.workflow.statement_view import StatementView, view

Revision = Annotated[int | None, Query(ge=1, description="Default: the latest.")]
Wording = Annotated[str, Field(max_length=50_000)]
Lines = Annotated[list[Line], Field(max_length=2_000)]


class Edit(Body):
    """All apply or none, in this order."""

    base: Base
    note: Note = Field("", description="Why, for the other side.")
    wording: dict[Line, Wording] = Field({}, max_length=20, description="New prose, by clause. For more, use /prose.")
    splits: Lines = Field([], description="Words with | between them.", examples=[["质保|金额"]])
    senses: dict[Line, Line] = Field({}, description="A sense's `iid`, by word.")
    read_again: Lines = Field([], description="Clauses for which to drop what people wrote and answered.")
    answers: dict[Line, Line] = Field({}, description="A choice's value or free text, by question id.")
    all_readings: Readings | None = Field(None, description="The whole contract's readings.")
    readings: Readings | None = Field(None, description="Readings that replace those of the same name.")
    clauses: Lines = Field([], description="Clauses that are to have exactly `readings`.")
    add: Readings | None = Field(None, description="Readings that leave their clause's others in place.")
    remove: list[Note] = Field([], max_length=200, description="Terms, each by its name or its whole reading.")
    prose: Lines = Field([], description="Clauses to leave as prose.")
    rest_as_prose: bool = Field(False, description="Leave as prose whatever still has a question.")
    zone: Line | None = Field(None, examples=["Asia/Shanghai"])
    calendar: Line | None = Field(None, examples=["CN"])


class Proofread(Body):
    """`clauses` are those whose readings the text is to replace."""

    text: Readings
    clauses: Lines = Field([])


class Typing(Body):
    """`cursor` counts code points."""

    text: Readings
    cursor: Annotated[int, Field(ge=0)]


class Timeline(Body):
    """Events, one to a line, as `aiascg simulate` takes them."""

    events: list[Note] = Field([], max_length=2_000, examples=[["2027-04-14 Shipment"]])
    timeline: Annotated[str, Field(max_length=200_000)] = ""
    at: Line | None = None


@dataclass(frozen=True, slots=True)
class WholeText:
    revision: int
    text: str


@dataclass(frozen=True, slots=True)
class Problems:
    problems: list[readings.Problem]


@dataclass(frozen=True, slots=True)
class Completions:
    completions: list[readings.Completion]


@dataclass(frozen=True, slots=True)
class Senses:
    word: str
    senses: list[Sense]


@reading.get("/review")
def get_review(
    workspace: Here,
    seat: MySeat,
    lang: Language,
    revision: Revision = None,
    hml: bool = False,
    clause: Annotated[tuple[str, ...], Query(description="Only these clauses.")] = (),
) -> Review:
    """Each clause beside its readings, with the open questions. Spans count code points of the whole prose."""
    return showing.show(workspace, seat.contract, lang=lang, revision=revision, hml=hml, clauses=clause)


@reading.get("/readings")
def get_readings(workspace: Here, seat: MySeat, lang: Language, revision: Revision = None) -> WholeText:
    found = showing.load(workspace, seat.contract, revision)
    return WholeText(found.number, readings.write_all(found.draft.terms, lang, wordings=True))


@reading.get("/prose")
def get_prose(workspace: Here, seat: MySeat, revision: Revision = None) -> WholeText:
    found = showing.load(workspace, seat.contract, revision)
    return WholeText(found.number, found.draft.analysis.document.text)


@negotiating.post("/edits")
def edit(workspace: Here, seat: MySeat, body: Edit) -> Revised:
    """Propose a change to the prose or the terms, as the next revision."""
    edits = Edits(**body.model_dump(exclude={"base", "note", "wording"}))
    return proposing.propose(workspace, seat, body.base, edits, body.note, body.wording)


@negotiating.post("/readings/check")
def check_readings(workspace: Here, seat: MySeat, body: Proofread) -> Problems:
    """What is wrong with a reading, each fault at its line and column. It changes nothing."""
    return Problems(writing.proofread(workspace, seat.contract, body.text, body.clauses))


@negotiating.post("/readings/complete")
def complete_reading(workspace: Here, seat: MySeat, lang: Language, body: Typing) -> Completions:
    return Completions(writing.complete(workspace, seat.contract, body.text, body.cursor, lang))


@reading.get("/senses")
def look_up_senses(workspace: Here, _seat: MySeat, word: Annotated[Line, Query()]) -> Senses:
    return Senses(word, writing.senses(workspace, word))


@reading.get("/rehearsal")
def list_rehearsal_events(workspace: Here, seat: MySeat, lang: Language) -> Events:
    """What a rehearsal of the latest revision can have happen."""
    return following.events(showing.load(workspace, seat.contract).draft.terms, lang)


@reading.post("/rehearsal")
def rehearse(workspace: Here, seat: MySeat, lang: Language, body: Timeline) -> StatementView:
    """The statement that these events would give under the latest revision. It changes nothing."""
    done = simulation.simulate_draft(workspace, seat.contract, body.timeline, events=body.events, at=body.at or None)
    return view(done.statement, done.terms, lang, seat.contract)
