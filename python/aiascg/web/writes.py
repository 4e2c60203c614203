"""A write's body, which has a limit, and doing a write once however often it is sent."""

from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.types import Message

from aiascg.model.errors import InputError
from aiascg.web.callers import Caller, server_of
from aiascg.web.errors import TooLargeError
from aiascg.web.options import MEGABYTE
from aiascg.workflow.hosted.repeating import Once

_LONGEST_KEY = 255
IDEMPOTENCY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "For a day, the same request with the same key gets the first answer again, and is not redone.",
    "schema": {"type": "string", "maxLength": _LONGEST_KEY},
}
Handler = Callable[[Request], Awaitable[Response]]


async def read_body(request: Request, limit: int) -> list[bytes]:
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


def replayed(request: Request, chunks: list[bytes]) -> Request:
    rest = iter(chunks)

    async def receive() -> Message:
        chunk = next(rest, None)
        return {"type": "http.request", "body": chunk or b"", "more_body": chunk is not None}

    return Request(request.scope, receive)


async def once(request: Request, caller: Caller, chunks: list[bytes], handle: Handler) -> Response:
    if len(key := request.headers["idempotency-key"]) > _LONGEST_KEY:
        raise InputError(
            "bad-idempotency-key",
            f"An Idempotency-Key has at most {_LONGEST_KEY} characters.",
            f"Idempotency-Key 不得超过 {_LONGEST_KEY} 个字符。",
        )
    record = Once(server_of(request).workspace, caller.secret, key)

    def begin() -> tuple[int, bytes] | None:
        # A client picks a new multipart boundary each time that it sends the same form.
        boundary = request.headers.get("content-type", "").partition("boundary=")[2].strip('"').encode()
        address = f"{request.method} {request.url.path}?{request.url.query}\n".encode()
        return record.begin(address + b"".join(chunks).replace(boundary, b""))

    if earlier := await run_in_threadpool(begin):
        status, body = earlier
        return Response(body, status, {"Idempotent-Replayed": "true"}, "application/json" if body else None)
    try:
        reply = await handle(replayed(request, chunks))
    except Exception:
        await run_in_threadpool(record.abandon)
        raise
    await run_in_threadpool(record.finish, reply.status_code, bytes(reply.body))
    return reply
