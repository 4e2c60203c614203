"""One router for each level of access, so that no route exists without one."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from contextvars import ContextVar
from functools import wraps
from typing import Any, ClassVar

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from aiascg.model.errors import AiascgError
from aiascg.web import callers, writes
from aiascg.web.callers import Access, Caller, server_of
from aiascg.web.errors import DOCUMENTED
from aiascg.web.shield import SAFE_METHODS
from aiascg.web.turns import Turns
from aiascg.workflow.hosted.seats import Seat

_MOST_FROM_STRANGERS = 10_000
_turns: ContextVar[Turns] = ContextVar("turns")


class Route(APIRoute):
    """It admits the caller before it reads a byte of the body."""

    access: ClassVar[Access]

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        extra: dict[str, Any] = {"x-access": self.access.value}
        if self.access is not Access.PUBLIC:
            extra["security"] = [{"session": []}, *([] if self.access is Access.SESSION else [{"token": []}])]
            if set(options["methods"]).isdisjoint(SAFE_METHODS):
                extra["parameters"] = [writes.IDEMPOTENCY]
        options |= {"tags": [endpoint.__module__.rpartition(".")[2]], "operation_id": endpoint.__name__}
        options["openapi_extra"] = extra
        super().__init__(path, _as_json(endpoint, options["status_code"] or 200), **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            _turns.set(server_of(request).turns)
            caller = await _admit(request, self.access)
            if request.method in SAFE_METHODS:
                return await handle(request)
            is_public = self.access is Access.PUBLIC or caller is None
            limit = _MOST_FROM_STRANGERS if is_public else server_of(request).options.max_upload
            chunks = await writes.read_body(request, limit)
            if caller and not is_public and request.headers.get("idempotency-key"):
                return await writes.once(request, caller, chunks, handle)
            return await handle(writes.replayed(request, chunks))

        return guarded


def _as_json(endpoint: Callable[..., Any], status: int) -> Callable[..., Awaitable[Response]]:
    """Results are typed dataclasses already, and validating a long review again would take longer than making it.

    An endpoint may also give its JSON as bytes, or a worker's promise of them.
    """

    def work(arguments: dict[str, Any]) -> Response | bytes | Future[bytes] | None:
        result = endpoint(**arguments)
        return result if isinstance(result, Response | bytes | Future | None) else msgspec.json.encode(result)

    @wraps(endpoint)
    async def in_turn(**arguments: Any) -> Response:
        result = await _turns.get().run(lambda: work(arguments))
        if isinstance(result, Response):
            return result
        body = await asyncio.wrap_future(result) if isinstance(result, Future) else result
        reply = Response(body, status, None, "application/json" if body else None)
        if "response" in arguments:
            reply.raw_headers += arguments["response"].raw_headers
        return reply

    return in_turn


async def _admit(request: Request, access: Access) -> Caller | None:
    def look() -> tuple[Caller | None, Seat | AiascgError | None]:
        caller = callers.identify(request)
        try:
            return caller, callers.admit(request, caller, access) if caller else None
        except AiascgError as refusal:
            return caller, refusal

    server = server_of(request)
    caller, seat = await server.turns.run(look)
    if caller:
        server.users.take(caller.user.id)
    else:
        server.strangers.take(request.client.host if request.client else "")
    if isinstance(seat, AiascgError):
        raise seat
    if caller is None and access is not Access.PUBLIC:
        raise callers.not_signed_in()
    request.state.caller, request.state.seat = caller, seat
    return caller


def _router(access: Access, prefix: str) -> APIRouter:
    return APIRouter(prefix=prefix, route_class=type("Route", (Route,), {"access": access}), responses=DOCUMENTED)


public = _router(Access.PUBLIC, "")
signed_in = _router(Access.USER, "/api")
in_browser = _router(Access.SESSION, "/api")
reading = _router(Access.READ, "/api/agreements/{agreement}")
acting = _router(Access.ACT, "/api/agreements/{agreement}")
negotiating = _router(Access.NEGOTIATE, "/api/agreements/{agreement}")
ROUTERS = (public, signed_in, in_browser, reading, acting, negotiating)
