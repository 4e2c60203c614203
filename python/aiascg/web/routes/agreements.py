"""Listing contracts, and bringing new ones or new texts."""

from typing import Annotated, Any

from fastapi import Form, Query, UploadFile

from aiascg.document import Changes
from aiascg.web.bodies import Base, Body, Line, Note, Prose, Readings
from aiascg.web.parameters import Here, Me, MySeat, Paged, ThisServer
from aiascg.web.routing import negotiating, reading, signed_in
from aiascg.workflow.attachments import plain_name
from aiascg.workflow.edits import Edits
from aiascg.workflow.hosted import overview, uploads
from aiascg.workflow.hosted.overview import Listed, Overview
from aiascg.workflow.hosted.paging import Page
from aiascg.workflow.hosted.summaries import Stage
from aiascg.workflow.hosted.uploads import Job, Upload

_MULTIPART = Form(media_type="multipart/form-data")


class _NewContract(Body):
    title: Line = ""
    zone: Line | None = None
    calendar: Line | None = None
    readings: Readings | None = None

    def details(self) -> dict[str, Any]:
        edits = Edits(zone=self.zone, calendar=self.calendar, all_readings=self.readings or None)
        return {"title": self.title, "edits": edits}


class PastedContract(_NewContract):
    """`readings` are the whole contract's, if you have them, in place of those that the reader would propose."""

    text: Prose


class UploadedContract(_NewContract):
    """`file` is .docx, .pdf, .md or .txt. `changes` says how to read tracked changes."""

    file: UploadFile
    changes: Changes = "accept"


class PastedText(Body):
    base: Base
    text: Prose
    note: Note = ""


class UploadedText(Body):
    base: Base
    file: UploadFile
    changes: Changes = "accept"
    note: Note = ""


def _source(body: PastedContract | PastedText | UploadedContract | UploadedText) -> dict[str, Any]:
    if isinstance(body, PastedContract | PastedText):
        return {"filename": "text", "data": body.text.encode("utf-8-sig")}
    return {"filename": plain_name(body.file.filename or ""), "data": body.file.file.read(), "changes": body.changes}


@signed_in.get("/agreements")
def list_agreements(
    workspace: Here, user: Me, paging: Paged, q: Annotated[Line, Query()] = "", stage: Stage | None = None
) -> Page[Listed]:
    """Yours, the last changed first. `q` searches titles and the parties' names."""
    return overview.list_agreements(workspace, user, paging, q, stage)


@signed_in.get("/overview")
def get_overview(workspace: Here, user: Me, limit: Annotated[int, Query(ge=1, le=500)] = 50) -> Overview:
    """What needs your attention and what falls due, across your agreements."""
    return overview.overview(workspace, user, limit)


@reading.get("")
def get_agreement(workspace: Here, seat: MySeat) -> Listed:
    return overview.agreement(workspace, seat)


@signed_in.post("/agreements", status_code=202)
def paste_contract(server: ThisServer, user: Me, body: PastedContract) -> Job:
    """Start reading a new contract. Follow the job until it names the agreement."""
    return server.uploads.start(Upload(user=user, **_source(body), **body.details()))


@signed_in.post("/agreements/upload", status_code=202)
def upload_contract(server: ThisServer, user: Me, body: Annotated[UploadedContract, _MULTIPART]) -> Job:
    return server.uploads.start(Upload(user=user, **_source(body), **body.details()))


@negotiating.post("/prose", status_code=202)
def paste_text(server: ThisServer, seat: MySeat, body: PastedText) -> Job:
    """Propose a whole new text. What was decided about unchanged clauses holds."""
    upload = Upload(user=seat.user, seat=seat, base=body.base, note=body.note, **_source(body))
    return server.uploads.start(upload)


@negotiating.post("/prose/upload", status_code=202)
def upload_text(server: ThisServer, seat: MySeat, body: Annotated[UploadedText, _MULTIPART]) -> Job:
    upload = Upload(user=seat.user, seat=seat, base=body.base, note=body.note, **_source(body))
    return server.uploads.start(upload)


@signed_in.get("/jobs/{job}")
def get_job(workspace: Here, user: Me, job: str) -> Job:
    return uploads.job(workspace, user, job)
