"""A running agreement: its statement, its evidence and its escrow."""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import Annotated

from fastapi import Path, Query, Response
from pydantic import Base64Bytes, Field

from aiascg.web.bodies import Address, Body, Line, Note, download, file_of
from aiascg.web.parameters import Here, Language, MySeat, Paged, ThisServer
from aiascg.web.routing import acting, negotiating, reading
from aiascg.workflow import escrow, evidence, payouts
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.escrow_view import EscrowState, escrow_balance
from aiascg.workflow.hosted import following, pending, statements
from aiascg.workflow.hosted.faults import for_the_web
from aiascg.workflow.hosted.following import Deposit, Entry, Events
from aiascg.workflow.hosted.paging import Page
from aiascg.workflow.hosted.pending import Pending
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.requests import Request
from aiascg.workflow.status import Status
from aiascg.workflow.testimony import Action

At = Annotated[Line | None, Query(description="A time, or a day for its end in the contract's zone. Default: now.")]


class Attached(Body):
    name: Annotated[str, Field(max_length=500)]
    data: Base64Bytes


class Evidence(Body):
    """Times and values are as people write them, in the contract's zone."""

    subject: Line = Field("", description="A subject's id, its name or its clause. With `record`, it may be left out.")
    action: Action = "attest"
    at: Line | None = Field(None, examples=["2027-04-14 16:00"])
    until: Line | None = None
    value: Line | None = Field(None, examples=["USD 1,200.50"])
    member: Line = Field("", description="Which of a series, such as 2027-03.")
    reference: Line = Field("", description="What tells payments and repeated events apart.")
    bearer: Line = Field("", description="Whose conduct it is, where a norm binds each party.")
    record: Line = Field("", description="The record that it answers or corrects.")
    note: Note = ""
    files: list[Attached] = Field([], max_length=50)


class Which(Body):
    escrow: Line | None = Field(None, description="The payment that it secures, if there are several escrows.")


class Depositing(Which):
    amount: Line | None = Field(None, description="Default: what the escrow lacks.")
    reference: Line = ""


class Paying(Which):
    """With neither sum, it pays what is owed. With `together`, all parties sign, and may name other addresses."""

    pay: Line | None = Field(None, description='To the payee: a sum, "owed" or "rest".')
    refund: Line | None = Field(None, description='To the payer: a sum or "rest".')
    together: bool = False
    member: Line = ""
    reference: Line = ""
    pay_to: Address | None = None
    refund_to: Address | None = None


@dataclass(frozen=True, slots=True)
class Escrows:
    escrows: tuple[EscrowState, ...]


@dataclass(frozen=True, slots=True)
class AllPending:
    pending: list[Pending]


@reading.get("/statement", response_model=Status)
def get_statement(server: ThisServer, seat: MySeat, lang: Language, at: At = None) -> bytes | Future[bytes]:
    """The state of every norm and every sum, each with its reasons."""
    return statements.status(server.workspace, server.workers, seat, at or None, lang)


@reading.get("/statement.ics", **file_of("text/calendar"))
def download_deadlines(workspace: Here, seat: MySeat, lang: Language, at: At = None) -> Response:
    data = statements.deadlines(workspace, seat.contract, at or None, lang)
    return download(data, f"{seat.contract}.ics", "text/calendar")


@reading.get("/statement.csv", **file_of("text/csv"))
def download_sums(workspace: Here, seat: MySeat, lang: Language, at: At = None) -> Response:
    return download(statements.sums(workspace, seat.contract, at or None, lang), f"{seat.contract}.csv", "text/csv")


@reading.get("/subjects")
def list_subjects(workspace: Here, seat: MySeat, lang: Language) -> Events:
    """What evidence can be about, and what your party may do about each."""
    return following.subjects(workspace, seat, lang)


@reading.get("/history")
def list_history(workspace: Here, seat: MySeat, paging: Paged) -> Page[Entry]:
    """Every entry on the chain, the oldest first."""
    return paging.of(following.history(workspace, seat), lambda entry: f"{entry.index:09}")


@reading.get("/records/{record}/files/{index}", **file_of("application/octet-stream"))
def download_attachment(
    workspace: Here,
    seat: MySeat,
    record: Annotated[str, Path(pattern="^0x[0-9a-fA-F]{64}$")],
    index: Annotated[int, Path(ge=0, le=10_000, description="Its place in the record's `files`, from 0.")],
) -> Response:
    file = following.attachment(workspace, seat.contract, record, index)
    return download(file.data, file.name)


@acting.post("/evidence")
def prepare_evidence(workspace: Here, seat: MySeat, body: Evidence) -> Request:
    """The typed data by which your party attests, confirms, objects, corrects, rules or waives."""
    said, files = body.model_dump(exclude={"subject", "files"}), [(file.name, file.data) for file in body.files]
    return evidence.prepare_evidence(workspace, seat.contract, body.subject, seat.own_party(), files=files, **said)


@reading.get("/pending")
def list_pending(workspace: Here, seat: MySeat) -> AllPending:
    """Settlements and joint rulings that some parties have signed, and that take effect once all have."""
    return AllPending(pending.pending(workspace, open_agreement(workspace, seat.contract)))


@negotiating.post("/pending/{id}")
def prepare_joining(workspace: Here, seat: MySeat, id_: Annotated[str, Path(alias="id")]) -> Request:
    """The typed data by which your party signs one of them too."""
    return pending.prepare_joining(workspace, seat, id_)


@reading.get("/escrow")
def get_escrows(workspace: Here, seat: MySeat) -> Escrows:
    return Escrows(escrow_balance(workspace, seat.contract))


@negotiating.post("/escrow/deposit")
def deposit(workspace: Here, seat: MySeat, body: Depositing) -> Deposit:
    """On a node, your wallet sends the `calls`, and you then ask for /escrow/execution."""
    return following.deposit(workspace, seat, body.amount or None, body.reference, body.escrow)


@acting.post("/escrow/payout")
def prepare_payout(workspace: Here, seat: MySeat, body: Paying) -> Request:
    return payouts.prepare_payout(workspace, seat.contract, seat.own_party(), **body.model_dump())


@acting.post("/escrow/postponement")
def prepare_postponement(workspace: Here, seat: MySeat, body: Which) -> Request:
    """The payee moves the long-stop date, once."""
    return escrow.prepare_postponement(workspace, seat.contract, seat.own_party(), escrow=body.escrow)


@acting.post("/escrow/execution")
def execute(workspace: Here, seat: MySeat) -> Outcome:
    """Send what is signed, and carry out the payouts, returns and hooks that are due."""
    return for_the_web(escrow.execute(workspace, seat.contract))
