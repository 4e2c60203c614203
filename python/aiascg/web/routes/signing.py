"""Keys, signing, publishing and amending. The server makes typed data and relays signatures, and holds no key."""

from typing import Annotated

from fastapi import Response
from pydantic import Field

from aiascg.web.bodies import Address, Base, Body, Line, download, file_of
from aiascg.web.parameters import Here, MySeat
from aiascg.web.routing import acting, negotiating, reading
from aiascg.workflow import publishing
from aiascg.workflow.drafting import Revised
from aiascg.workflow.hosted import closing, printing, proposing
from aiascg.workflow.hosted.closing import Signing
from aiascg.workflow.hosted.faults import for_the_web
from aiascg.workflow.hosted.printing import Copy
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.requests import Request


class OwnKey(Body):
    address: Address


class ToSign(Body):
    base: Base


class ToAmend(ToSign):
    drop_records: bool = Field(False, description="Accept that some evidence will no longer count.")
    address: Address | None = Field(None, description="Which of your two keys signs, while you change your key.")


class ToExport(Body):
    party: Line | None = Field(None, description="A third party's `id`, for its mandate, which shows nothing else.")


class Signed(Body):
    digest: Annotated[str, Field(pattern="^0x[0-9a-fA-F]{64}$")]
    signature: Annotated[str, Field(max_length=40_000)]


@acting.put("/key")
def set_key(workspace: Here, seat: MySeat, body: OwnKey) -> Revised:
    """The address that signs for your party. Once the contract is published, a new one is an amendment."""
    return proposing.set_key(workspace, seat, body.address)


@reading.get("/signing")
def get_signing(workspace: Here, seat: MySeat) -> Signing:
    return closing.signing_state(workspace, seat.contract)


@negotiating.post("/signing")
def prepare_signing(workspace: Here, seat: MySeat, body: ToSign) -> Request:
    """The typed data by which your party signs this revision. Send its signature to /signatures."""
    return closing.prepare_signing(workspace, seat, body.base)


@negotiating.post("/amendment")
def prepare_amendment(workspace: Here, seat: MySeat, body: ToAmend) -> Request:
    """The typed data by which your party signs this revision as an amendment. The last signature puts it in force."""
    return closing.prepare_amendment(workspace, seat, body.base, drop_records=body.drop_records, address=body.address)


@acting.post("/signatures")
def give_signature(workspace: Here, seat: MySeat, body: Signed) -> Outcome:
    """Your party's signature of any typed data that was prepared. What is then complete is relayed to the chain."""
    return for_the_web(closing.give_signature(workspace, seat, body.digest, body.signature))


@negotiating.post("/publication")
def publish(workspace: Here, seat: MySeat) -> Outcome:
    """Put the contract on the chain, once all have signed."""
    return for_the_web(publishing.publish(workspace, seat.contract))


@reading.get("/copy")
def get_copy(workspace: Here, seat: MySeat) -> Copy:
    """The prose, both readings and the hash, to print."""
    return printing.printable_copy(workspace, seat.contract)


@negotiating.post("/export", **file_of("application/octet-stream"))
def export(workspace: Here, seat: MySeat, body: ToExport) -> Response:
    """The file of `aiascg export`, by which you check or sign the contract on your own machine."""
    return download(closing.exported(workspace, seat, body.party), f"{seat.contract}.json")
