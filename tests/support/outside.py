"""The world outside an oracle, on loopback: a web server and a mail server, which a test may stop and start again."""

import email
import email.policy
import json
import socketserver
import threading
from http.server import BaseHTTPRequestHandler

from aiosmtpd.controller import Controller

from tests.support.services import free_port


class _Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """Clients get killed."""


class _Outside:
    def __init__(self):
        self.port, self.received = free_port(), []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()


class Site(_Outside):
    """`answer(path)` gives bytes, a JSON value, or (status, headers). `received` has (method, path, headers, body)."""

    def __init__(self, answer=lambda path: {}):
        super().__init__()
        self.answer, self.url = answer, f"http://127.0.0.1:{self.port}"

    def start(self):
        self.server = _Server(("127.0.0.1", self.port), self.Handler)
        self.server.owner = self
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site, body = self.server.owner, self.rfile.read(int(self.headers.get("content-length", 0)))
            site.received.append((self.command, self.path, self.headers, body))
            reply = site.answer(self.path)
            status, headers = reply if isinstance(reply, tuple) else (200, {})
            data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
            self.send_response(status)
            for name, value in (headers | {"content-length": len(data)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

        do_POST = do_GET

        def log_message(self, *arguments):
            pass

    def posts(self):
        return [json.loads(body) for method, _, _, body in self.received if method == "POST"]


class Mail(_Outside):
    """A real SMTP server. `received` has the messages, and `options` go to aiosmtpd. It knows no "gone@…"."""

    def __init__(self, **options):
        super().__init__()
        self.options = options

    def start(self):
        self.server = Controller(self, "127.0.0.1", self.port, server_hostname="localhost", **self.options)
        self.server.start()

    def stop(self):
        self.server.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("gone@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"
