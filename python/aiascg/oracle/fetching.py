"""Requests to other people's servers, bounded in time and size. Only the host of a URL is ever shown."""

import base64
import binascii
import hashlib
import hmac
import time
from typing import Any

import httpx

from aiascg.model.errors import ServiceError
from aiascg.oracle.config import bad_config
from aiascg.oracle.secrets import expanded

MOST_BYTES = 2**20
_LONGEST_PAUSE = 3600


def checked_url(url: str, key: str) -> str:
    """With its variables filled in."""
    try:
        parsed = httpx.URL(url := expanded(url, key))
    except httpx.InvalidURL:
        parsed = httpx.URL()
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise bad_config(key, "must be a URL that starts with https:// or http://.", "须以 https:// 或 http:// 开头。")
    return url


class Fetcher:
    """It follows no redirect, which would take the headers' secrets elsewhere."""

    def __init__(self, timeout: float = 10) -> None:
        self._timeout, self._client = timeout, httpx.Client(timeout=timeout)
        self._paused_until = 0.0

    def close(self) -> None:
        self._client.close()

    def __call__(self, method: str, url: str, **request: Any) -> bytes:
        host, reply, deadline = httpx.URL(url).host, bytearray(), time.monotonic() + self._timeout
        if time.monotonic() < self._paused_until:
            raise _failure(host, "it asked for a pause")
        try:
            with self._client.stream(method, url, **request) as response:
                if (pause := response.headers.get("retry-after", "")).isdecimal() and response.status_code == 429:
                    self._paused_until = time.monotonic() + min(int(pause[:9]), _LONGEST_PAUSE)
                if not response.is_success:
                    raise _failure(host, f"HTTP {response.status_code}")
                for chunk in response.iter_bytes():
                    reply += chunk
                    if len(reply) > MOST_BYTES or time.monotonic() > deadline:
                        raise _failure(host, "its reply is over 1 MB" if len(reply) > MOST_BYTES else "too slow")
        except httpx.HTTPError as error:
            raise _failure(host, type(error).__name__) from None
        return bytes(reply)


def _failure(host: str, cause: str) -> ServiceError:
    return ServiceError(
        "source-unreachable",
        f"The server at {host} failed ({cause}). It will be tried again.",
        f"服务器 {host} 出错（{cause}），稍后将重试。",
    )


def webhook_signature(secret: str, id_: str, timestamp: str, body: bytes) -> str:
    """As the Standard Webhooks specification has it."""
    try:
        key = base64.b64decode(secret[6:], validate=True) if secret.startswith("whsec_") else secret.encode()
    except binascii.Error:
        key = secret.encode()
    digest = hmac.digest(key, f"{id_}.{timestamp}.".encode() + body, hashlib.sha256)
    return "v1," + base64.b64encode(digest).decode()
