"""A worker's HTTP face: its health, its metrics, webhooks, and its signatures for its peers."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import unquote

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from aiascg.model import codec
from aiascg.model.errors import AiascgError, InputError, NotFoundError
from aiascg.oracle.config import bad_config
from aiascg.oracle.fetching import MOST_BYTES
from aiascg.oracle.quorum import MOST_ASKED, signatures_on
from aiascg.oracle.runner import Oracle

_STATUSES = {"bad-signature": 401, "too-large": 413}


class _Server(ThreadingHTTPServer):
    request_queue_size = 128
    oracle: Oracle
    is_healthy: Callable[[], bool]

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A client that hangs up is no fault of the oracle's."""


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 10

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if path == "/metrics":
            self._reply(200, generate_latest(self.server.oracle.telemetry.registry), CONTENT_TYPE_LATEST)
        elif path == "/health":
            healthy = self.server.is_healthy()
            self._reply(200 if healthy else 503, codec.encode({"healthy": healthy}))
        else:
            self._reply(404, b"{}")

    def do_POST(self) -> None:
        try:
            self._reply(200, codec.encode(self._answer(unquote(self.path.partition("?")[0]), self._body())))
        except AiascgError as error:
            refused = 404 if isinstance(error, NotFoundError) else 400 if isinstance(error, InputError) else 503
            self.server.oracle.telemetry.problem("listen", error)
            message = str(error) if refused != 503 else "Try again later."
            self._reply(_STATUSES.get(error.code, refused), codec.encode({"code": error.code, "message": message}))

    def _body(self) -> bytes:
        length = self.headers.get("content-length", "")
        if not length.isdecimal() or len(length) > 9 or int(length) > MOST_BYTES:
            raise InputError(
                "too-large", "Send a Content-Length, of 1 MB at most.", "须给出不超过 1 MB 的 Content-Length。"
            )
        return self.rfile.read(int(length))

    def _answer(self, path: str, body: bytes) -> object:
        oracle = self.server.oracle
        if path == "/signatures":
            records = codec.decode(body, list[str], "The request")[:MOST_ASKED]
            return signatures_on(oracle.memory, [record for record in records if record.isalnum()])
        if path.startswith("/webhooks/") and (inbox := oracle.sources.webhooks.get(path.removeprefix("/webhooks/"))):
            return {"accepted": inbox.receive({name.lower(): value for name, value in self.headers.items()}, body)}
        raise NotFoundError("not-found", "Nothing is served at that path.", "该路径下没有内容。")

    def _reply(self, status: int, body: bytes, kind: str = "application/json") -> None:
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A request's line may hold its sender's secret."""


@contextmanager
def serving(oracle: Oracle, is_healthy: Callable[[], bool]) -> Iterator[None]:
    if oracle.config.listen is None:
        if oracle.sources.webhooks:
            raise bad_config("listen", 'is needed for a webhook, as "127.0.0.1:8470".', "是接收 webhook 所必需的。")
        yield
        return
    host, _, port = oracle.config.listen.rpartition(":")
    try:
        server = _Server((host, int(port)), _Handler)
    except (OSError, OverflowError) as error:
        raise bad_config("listen", f"cannot be used ({error}).", f"无法使用（{error}）。") from None
    server.oracle, server.is_healthy = oracle, is_healthy
    threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()
