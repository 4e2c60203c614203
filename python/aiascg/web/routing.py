"""One router for each level of access, so that no route exists without one."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from contextvars import ContextVar
from functools import wraps
from typing import Annotated, Any, ClassVar

import msgspec
from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from starlette.types import Message

from aiascg.model.errors import AiascgError, InputError
from aiascg.model.text import Lang
from aiascg.web import callers
from aiascg.web.callers import Access, Caller, Server, server_of
from aiascg.web.errors import DOCUMENTED, TooLargeError
from aiascg.web.options import MEGABYTE
from aiascg.web.shield import SAFE_METHODS
from aiascg.web.turns import Turns
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.paging import Paging
from aiascg.workflow.hosted.people import User
from aiascg.workflow.hosted.repeating import Once
from aiascg.workflow.hosted.seats import Seat

_MOST_FROM_STRANGERS = 10_000
_LONGEST_KEY = 255
_IDEMPOTENCY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "For a day, the same request with the same key gets the first answer again, and is not redone.",
    "schema": {"type": "string", "maxLength": _LONGEST_KEY},
}
_turns: ContextVar[Turns] = ContextVar("turns")
Handler = Callable[[Request], Awaitable[Response]]


class Route(APIRoute):
    """It admits the caller before it reads a byte of the body."""

    access: ClassVar[Access]

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        extra: dict[str, Any] = {"x-access": self.access.value}
        if self.access is not Access.PUBLIC:
            extra["security"] = [{"session": []}, *([] if self.access is Access.SESSION else [{"token": []}])]
            if set(options["methods"]).isdisjoint(SAFE_METHODS):
                extra["parameters"] = [_IDEMPOTENCY]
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
            chunks = await _body(request, _MOST_FROM_STRANGERS if is_public else server_of(request).options.max_upload)
            if caller and not is_public and request.headers.get("idempotency-key"):
                return await _once(request, caller, chunks, handle)
            return await handle(_replayed(request, chunks))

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


async def _body(request: Request, limit: int) -> list[bytes]:
    size = f"{limit / MEGABYTE:g} MB"
    refusal = TooLargeError(
        "too-large",
        f"The request is over this server's limit of {size}. Send smaller files, or fewer at once.",
        f"请求超过本服务器 {size} 的上限。请缩小文件，或分次发送。",
    )
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    chunks = []
    async for chunk in request.stream():
        if (limit := limit - len(chunk)) < 0:
            raise refusal
        chunks.append(chunk)
    return chunks


def _replayed(request: Request, chunks: list[bytes]) -> Request:
    rest = iter(chunks)

    async def receive() -> Message:
        chunk = next(rest, None)
        return {"type": "http.request", "body": chunk or b"", "more_body": chunk is not None}

    return Request(request.scope, receive)


async def _once(request: Request, caller: Caller, chunks: list[bytes], handle: Handler) -> Response:
    if len(key := request.headers["idempotency-key"]) > _LONGEST_KEY:
        raise InputError(
            "bad-idempotency-key",
            f"An Idempotency-Key has at most {_LONGEST_KEY} characters.",
            f"Idempotency-Key 不得超过 {_LONGEST_KEY} 个字符。",
        )
    once = Once(server_of(request).workspace, caller.secret, key)

    def begin() -> tuple[int, bytes] | None:
        # A client picks a new multipart boundary each time that it sends the same form.
        boundary = request.headers.get("content-type", "").partition("boundary=")[2].strip('"').encode()
        address = f"{request.method} {request.url.path}?{request.url.query}\n".encode()
        return once.begin(address + b"".join(chunks).replace(boundary, b""))

    if earlier := await run_in_threadpool(begin):
        status, body = earlier
        return Response(body, status, {"Idempotent-Replayed": "true"}, "application/json" if body else None)
    try:
        reply = await handle(_replayed(request, chunks))
    except Exception:
        await run_in_threadpool(once.abandon)
        raise
    await run_in_threadpool(once.finish, reply.status_code, bytes(reply.body))
    return reply


def _router(access: Access, prefix: str) -> APIRouter:
    return APIRouter(prefix=prefix, route_class=type("Route", (Route,), {"access": access}), responses=DOCUMENTED)


public = _router(Access.PUBLIC, "")
signed_in = _router(Access.USER, "/api")
in_browser = _router(Access.SESSION, "/api")
reading = _router(Access.READ, "/api/agreements/{agreement}")
acting = _router(Access.ACT, "/api/agreements/{agreement}")
negotiating = _router(Access.NEGOTIATE, "/api/agreements/{agreement}")
ROUTERS = (public, signed_in, in_browser, reading, acting, negotiating)


async def _server(request: Request) -> Server:
    return server_of(request)


async def _workspace(request: Request) -> Workspace:
    return server_of(request).workspace


async def _user(request: Request) -> User:
    caller: Caller = request.state.caller
    return caller.user


async def _seat(request: Request, agreement: Annotated[str, Path(description="The agreement's `id`.")]) -> Seat:
    seat: Seat = request.state.seat
    return seat


async def _lang(request: Request, lang: Annotated[Lang | None, Query(description="Default: yours.")] = None) -> Lang:
    return lang or (await _user(request)).lang


async def _paging(
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    cursor: Annotated[str | None, Query(pattern="^[0-9a-f]*$", description="The last page's `next`.")] = None,
) -> Paging:
    return Paging(limit, cursor)


ThisServer = Annotated[Server, Depends(_server)]
Here = Annotated[Workspace, Depends(_workspace)]
Me = Annotated[User, Depends(_user)]
MySeat = Annotated[Seat, Depends(_seat)]
Language = Annotated[Lang, Depends(_lang)]
Paged = Annotated[Paging, Depends(_paging)]
