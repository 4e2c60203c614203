"""The audit of a running agreement."""

from fastapi import Response

from aiascg.web.bodies import download, file_of
from aiascg.web.parameters import Here, Language, MySeat
from aiascg.web.routing import reading
from aiascg.workflow.auditing import AuditReport, examine


@reading.get("/audit")
def get_audit(workspace: Here, seat: MySeat, lang: Language) -> AuditReport:
    """This server's own audit. To rely on nobody, download the bundle and run `aiascg audit` on it."""
    return examine(workspace, seat.contract).report(lang)


@reading.get("/audit.html", **file_of("text/html"))
def download_audit_report(workspace: Here, seat: MySeat) -> Response:
    return download(examine(workspace, seat.contract).html().encode(), f"{seat.contract}-audit.html", "text/html")


@reading.get("/audit/bundle", **file_of("application/zip"))
def download_audit_bundle(workspace: Here, seat: MySeat) -> Response:
    """It lets its holder read the whole contract and all its evidence."""
    return download(examine(workspace, seat.contract).bundle(), f"{seat.contract}.zip", "application/zip")
