"""JSON-RPC over HTTP. A provider's URL holds its secret, so only the host is ever shown or logged."""

import re
import time
from typing import Any

import httpx
import msgspec

from aiascg.chain.answers import well_formed
from aiascg.chain.node import Policy
from aiascg.model import codec
from aiascg.model.errors import InputError, ServiceError
from aiascg.model.logs import hide_requests_to

_TRY_AGAIN = (408, 429, 500, 502, 503, 504)
_RATE_LIMITED = re.compile("rate.?limit|too many requests", re.IGNORECASE)
_LONGEST_PAUSE = 10


class NodeError(ServiceError):
    """The node answered with an error. `reason` is in its own words."""

    def __init__(self, host: str, reason: str, data: Any = None) -> None:
        super().__init__(
            "node-error",
            f"The node at {host} refused a request ({reason}). Try again, or use another node.",
            f"节点 {host} 拒绝了请求（{reason}）。请重试，或改用其他节点。",
        )
        self.reason, self.data = reason, data


class UnreachableError(ServiceError):
    def __init__(self, host: str, reason: str) -> None:
        super().__init__(
            "node-unreachable",
            f"The node at {host} cannot be reached ({reason}). Check that it runs and that the rpc URL is right, "
            "then try again.",
            f"无法连接节点 {host}（{reason}）。请确认节点正在运行且 rpc 地址正确，然后重试。",
        )
        self.reason = reason


class Rpc:
    def __init__(self, url: str, policy: Policy) -> None:
        try:
            self._url = httpx.URL(url.strip())
        except httpx.InvalidURL:
            self._url = httpx.URL()
        if self._url.scheme not in ("http", "https") or not self._url.host:
            raise InputError(
                "bad-rpc",
                "The rpc setting is not a URL that starts with http:// or https://, such as http://127.0.0.1:8545.",
                "rpc 设置不是以 http:// 或 https:// 开头的网址，例如 http://127.0.0.1:8545。",
            )
        self.host = f"{self._url.scheme}://{self._url.netloc.decode()}"
        parts = re.split("[/?&=:]", f"{self._url.raw_path.decode()}/{self._url.userinfo.decode()}")
        self._secrets = [part for part in parts if len(part) >= 6]
        self._retries = policy.retries
        self._client = httpx.Client(timeout=policy.timeout, headers={"content-type": "application/json"})
        hide_requests_to(self._url.netloc)

    def close(self) -> None:
        self._client.close()

    def __call__(self, method: str, *params: Any) -> Any:
        """Every request is safe to repeat: a transaction carries its nonce."""
        request = msgspec.json.encode({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        attempt = 0
        while True:
            pause = 0.1 * 2**attempt
            try:
                response = self._client.post(self._url, content=request)
            except httpx.HTTPError as error:
                failure = UnreachableError(self.host, type(error).__name__)
            else:
                answer = _decoded(response.content)
                reason = self._reason(answer)
                if response.status_code != 429 and not _RATE_LIMITED.search(reason):
                    if reason:
                        raise NodeError(self.host, reason, answer["error"].get("data"))
                    if "result" in answer:
                        return self._checked(method, answer["result"])
                status = f"HTTP {response.status_code}" + (", not JSON-RPC" if response.is_success else "")
                failure = UnreachableError(self.host, reason or status)
                if not reason and response.status_code not in _TRY_AGAIN:
                    raise failure
                asked = response.headers.get("retry-after", "")
                pause = max(pause, int(asked) if asked.isdecimal() else 0)
            if attempt == self._retries:
                raise failure
            attempt += 1
            time.sleep(min(pause, _LONGEST_PAUSE))

    def _checked(self, method: str, result: Any) -> Any:
        if not well_formed(method, result):
            raise UnreachableError(self.host, f"its answer to {method} is malformed")
        return result

    def _reason(self, answer: dict[str, Any]) -> str:
        if not isinstance(answer.get("error"), dict):
            return ""
        reason = str(answer["error"].get("message") or "no reason given")
        for secret in self._secrets:
            reason = reason.replace(secret, "…")
        return " ".join(reason.split())[:200]


def _decoded(content: bytes) -> dict[str, Any]:
    try:
        return codec.parse(content, dict[str, Any])
    except ValueError:
        return {}
