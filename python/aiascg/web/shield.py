"""What every request passes first: the checks of host and origin, the headers that confine a page, and the log."""

import time
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import Response
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aiascg.model.text import Text
from aiascg.web.errors import error_reply
from aiascg.web.options import Options
from aiascg.workflow.hosted.faults import Failure, log, log_fault

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; "
    "connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_FOREIGN_HOST = Failure(
    "foreign-host",
    Text(
        "This server does not answer to that name. Whoever runs it can give its address with --url.",
        "本服务器不接受该主机名。管理人可用 --url 指定其地址。",
    ),
)
_FOREIGN_ORIGIN = Failure(
    "foreign-origin", Text("Another site may not make changes here.", "其他网站不得在此作出更改。")
)
_BAD_ADDRESS = Failure("malformed", Text("The address holds a null character.", "地址中含有空字符。"))
_FAULT = Failure(
    "server-fault",
    Text(
        "The server met a fault of its own. Try again, and tell whoever runs it if it stays.",
        "服务器发生内部错误。请重试；如仍然出现，请告知管理人。",
    ),
)


class Shield:
    def __init__(self, app: ASGIApp, options: Options) -> None:
        self._app, self._hosts, self._url = app, options.hosts, options.url
        is_secure = (options.url or "").startswith("https:")
        self._headers = _HEADERS | ({"strict-transport-security": "max-age=31536000"} if is_secure else {})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        status, began = 0, time.perf_counter()

        async def confine(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
                headers.setdefault("cache-control", "no-store")
            await send(message)

        try:
            await (self._refusal(scope) or self._app)(scope, receive, confine)
        except ClientDisconnect:
            pass
        except Exception as error:
            log_fault(error)
            if not status:
                await error_reply(500, _FAULT)(scope, receive, confine)
        # The route's pattern, and never the address itself, which may hold a token or a contract's name.
        route = getattr(scope.get("route"), "path", "-")
        log.info("%s %s %d %.0f ms", scope["method"], route, status, (time.perf_counter() - began) * 1000)
        return None

    def _refusal(self, scope: Scope) -> Response | None:
        headers, name = Headers(scope=scope), None
        host, origin = headers.get("host", ""), headers.get("origin")
        with suppress(ValueError):
            parts = urlsplit(f"//{host}")
            name = parts.hostname if parts.netloc == host and "@" not in host else None
        if name not in self._hosts:
            return error_reply(400, _FOREIGN_HOST)
        is_foreign = origin not in (None, self._url, f"{scope['scheme']}://{host}")
        if scope["method"] not in SAFE_METHODS and (is_foreign or is_from_elsewhere(headers)):
            return error_reply(403, _FOREIGN_ORIGIN)
        if "\0" in scope["path"] or b"%00" in scope["query_string"]:
            return error_reply(400, _BAD_ADDRESS)
        return None


def is_from_elsewhere(headers: Headers) -> bool:
    return headers.get("sec-fetch-site") in ("cross-site", "same-site")
