"""Running the app under uvicorn."""

import logging
import socket
import ssl
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from urllib.parse import urlsplit

import uvicorn

from aiascg.model.errors import InputError
from aiascg.web.app import create_app
from aiascg.web.options import LOOPBACK, Options
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.faults import log
from aiascg.workflow.hosted.processes import collect_rarely


def checked_url(url: str | None, host: str) -> str | None:
    """Beyond loopback it must be https: sessions would travel in clear, and browsers make keys only over https."""
    if url is None and host in LOOPBACK:
        return None
    try:
        parts = urlsplit((url or "").lower().rstrip("/"))
        is_safe = parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in LOOPBACK)
        if is_safe and parts.hostname and parts.port != 0 and not (parts.path or parts.query or parts.username):
            return f"{parts.scheme}://{parts.netloc.removesuffix(':443' if parts.scheme == 'https' else ':80')}"
    except ValueError:
        pass
    raise InputError(
        "bad-url",
        "To serve others, give the address that they will use, with https and no path: --url https://example.com",
        "如需供他人使用，请给出其访问地址，须为 https 且不含路径：--url https://example.com",
    )


def listen(host: str, ports: Sequence[int]) -> socket.socket:
    """On the first of the ports that is free. It listens before the link is printed, so the link works at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            listener = socket.create_server((host, port), family=family, backlog=1024)
        except OSError as error:
            cause = error.strerror
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(
        "cannot-listen",
        f"The server cannot listen on {host}, port {port} ({cause}). Choose another with --host or --port.",
        f"服务器无法监听 {host} 的 {port} 端口（{cause}）。请用 --host 或 --port 另行指定。",
    )


def local_url(listener: socket.socket, *, is_secure: bool = False) -> str:
    host, port = listener.getsockname()[:2]
    return f"http{'s' * is_secure}://{f'[{host}]' if ':' in host else host}:{port}"


def build(
    workspace: Workspace,
    options: Options,
    certificate: str | None = None,
    key: str | None = None,
    *,
    log_requests: bool = False,
) -> uvicorn.Server:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO if log_requests else logging.WARNING)
    config = uvicorn.Config(
        create_app(workspace, options),
        access_log=False,  # it would log the sign-in link's token
        log_config=None,
        log_level="warning",
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=10,
        timeout_keep_alive=75,  # longer than clients and proxies keep a connection, or a request could meet its closing
        ssl_certfile=certificate,
        ssl_keyfile=key,
    )
    try:
        config.load()
    except ssl.SSLError:
        raise InputError(
            "bad-certificate",
            "The certificate and its key cannot be used. Give a matching pair, as PEM files.",
            "证书及其密钥无法使用。请提供相互匹配的 PEM 文件。",
        ) from None
    return uvicorn.Server(config)


def run(server: uvicorn.Server, listener: socket.socket) -> None:
    """Until it is interrupted. The process is the server's own from here on."""
    import_module("aiascg.workflow.hosted.warm")
    sys.setswitchinterval(0.001)  # each query gives up the GIL, and must get it back soon from a long edit
    collect_rarely()
    with suppress(KeyboardInterrupt):
        server.run([listener])
