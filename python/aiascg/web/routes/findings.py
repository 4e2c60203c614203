"""What the checks found, and the fairness graph."""

from typing import Annotated

from fastapi import Response
from pydantic import Field

from aiascg.web.bodies import Body, Note, file_of
from aiascg.web.parameters import Here, Language, MySeat
from aiascg.web.routing import negotiating, reading
from aiascg.workflow.hosted import findings
from aiascg.workflow.hosted.findings import Report


class Dismissal(Body):
    reason: Annotated[Note, Field(min_length=1)]


@reading.get("/findings")
def get_findings(workspace: Here, seat: MySeat) -> Report:
    return findings.report(workspace, seat)


@negotiating.put("/findings/{finding:path}/dismissal")
def dismiss_finding(workspace: Here, seat: MySeat, finding: str, body: Dismissal) -> Report:
    """For your side alone: the others still see the finding, and never your reason."""
    return findings.dismiss(workspace, seat, finding, body.reason)


@negotiating.delete("/findings/{finding:path}/dismissal")
def reopen_finding(workspace: Here, seat: MySeat, finding: str) -> Report:
    return findings.dismiss(workspace, seat, finding, "")


@reading.get("/fairness.svg", **file_of("image/svg+xml"))
def draw_fairness(workspace: Here, seat: MySeat, lang: Language) -> Response:
    """The graph of who owes what to whom."""
    policy = {"content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}
    return Response(findings.graph(workspace, seat, lang), 200, policy, "image/svg+xml")
