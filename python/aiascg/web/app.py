"""The app: the API, the pages and their files."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from aiascg.model.errors import AiascgError
from aiascg.web import errors, pages, routes
from aiascg.web.callers import COOKIE, Server
from aiascg.web.limiting import RateLimit
from aiascg.web.options import Options
from aiascg.web.shield import Shield
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import overview
from aiascg.workflow.hosted.faults import log_fault
from aiascg.workflow.hosted.processes import Workers
from aiascg.workflow.hosted.uploads import Uploads

_REFRESH_SECONDS = 60
_STRANGERS_SHARE = 10
_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": "From `aiascg serve token` or POST /api/tokens."},
    "session": {
        "type": "apiKey",
        "in": "cookie",
        "name": COOKIE,
        "description": "A write also sends the session's `csrf` as X-CSRF-Token.",
    },
}


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        schema = super().openapi()
        schema["components"]["securitySchemes"] = _SCHEMES
        return schema


def create_app(workspace: Workspace, options: Options | None = None) -> FastAPI:
    options = options or Options()
    limits = RateLimit(options.rate), RateLimit(max(options.rate // _STRANGERS_SHARE, 1))
    app = _App(
        title="aiascg",
        version=version("aiascg"),
        summary="Negotiate, sign and follow contracts, in English and Chinese.",
        docs_url=None,  # these two pages would load scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_running,
    )
    app.state.server = Server(workspace, options, Uploads(workspace), Workers(workspace), *limits)
    app.add_middleware(Shield, options=options)
    for kind in (AiascgError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, errors.answer)
    for router in (pages.router, *routes.ROUTERS):
        app.router.routes += router.routes  # `include_router` would build each again while a first request waits
    return app


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    server, stop = app.state.server, threading.Event()
    keeper = threading.Thread(target=_keep_fresh, args=(server, stop), daemon=True)
    keeper.start()
    yield
    stop.set()
    await run_in_threadpool(server.uploads.close)
    await run_in_threadpool(keeper.join)
    await run_in_threadpool(server.workers.close)


def _keep_fresh(server: Server, stop: threading.Event) -> None:
    server.workers.warm_up()
    while not stop.is_set():
        try:
            overview.refresh(server.workspace, stop.is_set)
        except Exception as error:
            log_fault(error)
        stop.wait(_REFRESH_SECONDS)
