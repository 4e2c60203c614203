"""A JSON-RPC proxy on loopback, in front of a test's own node, that misbehaves as providers do."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


def error(message):
    return 200, {"error": {"code": -32000, "message": message}}


def result(value):
    return 200, {"result": value}


class Proxy:
    """`rules[method](params)` gives (HTTP status, answer), or None to pass the request on. `"*"` is for any method."""

    def __init__(self, upstream):
        self.upstream, self.rules, self.requests = upstream, {}, []
        self.client = httpx.Client(trust_env=False, timeout=60)
        proxy = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["content-length"])))
                status, answer = proxy.answer(request["method"], request["params"])
                body = answer if isinstance(answer, bytes) else json.dumps({"id": request["id"], **answer}).encode()
                self.send_response(status)
                self.send_header("content-length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def answer(self, method, params):
        self.requests.append((method, params))
        rule = self.rules.get(method) or self.rules.get("*")
        return (rule and rule(params)) or self.forward(method, params)

    def forward(self, method, params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return 200, self.client.post(self.upstream, json=request).json()

    def sent(self, method):
        return [params for name, params in self.requests if name == method]

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.server.shutdown()
        self.server.server_close()
        self.client.close()
