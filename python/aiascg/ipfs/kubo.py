"""Kubo's HTTP API."""

from typing import Any
from urllib.parse import urlsplit

from aiascg.ipfs.unixfs import LEAF_BYTES, LINKS_PER_NODE, checked_cid, cid_of, verified, within_limit
from aiascg.model.errors import InputError, NotFoundError, ServiceError
from aiascg.model.logs import hide_requests_to

# A CID depends on these, so none is left to the node's own configuration.
_IMPORT_SETTINGS = {
    "cid-version": 1,
    "hash": "sha2-256",
    "raw-leaves": True,
    "chunker": f"size-{LEAF_BYTES}",
    "max-file-links": LINKS_PER_NODE,
    "trickle": False,
}


class KuboStore:
    def __init__(self, url: str, timeout: float = 60) -> None:
        import httpx

        try:
            self._client = httpx.Client(base_url=url.rstrip("/") + "/api/v0/", timeout=timeout)
            self._host = urlsplit(url).netloc.rpartition("@")[2]  # the rest of a URL may hold a secret
        except (httpx.InvalidURL, ValueError):
            raise InputError(
                "bad-ipfs-url",
                "The setting `ipfs` is not a URL. Give Kubo's API, such as http://127.0.0.1:5001.",
                "设置项 `ipfs` 不是有效的 URL。请填写 Kubo 的 API 地址，如 http://127.0.0.1:5001。",
            ) from None
        self._timeout = timeout
        hide_requests_to(self._client.base_url.netloc)

    def put(self, data: bytes) -> str:
        within_limit(len(data))
        cid = cid_of(data)
        reply = self._call("add", _IMPORT_SETTINGS | {"pin": True, "quieter": True}, files={"file": ("file", data)})
        if cid.encode() not in reply:
            raise self._failure(f"it did not store the file as {cid}")
        return cid

    def get(self, cid: str) -> bytes:
        return verified(self._call("cat", {"arg": checked_cid(cid)}), cid)

    def pin(self, cid: str) -> None:
        """Keep a copy of what another node holds."""
        self._call("pin/add", {"arg": checked_cid(cid)})

    def close(self) -> None:
        self._client.close()

    def _call(self, command: str, params: dict[str, Any], **body: Any) -> bytes:
        import httpx

        reply = bytearray()
        try:
            with self._client.stream(
                "POST", command, params=params | {"timeout": f"{self._timeout / 2}s"}, **body
            ) as response:
                for chunk in response.iter_bytes():
                    reply += chunk
                    within_limit(len(reply))
        except httpx.HTTPError as error:
            raise self._failure(type(error).__name__) from None
        if response.is_success:
            return bytes(reply)
        if "arg" in params and response.status_code == 500 and (b"not found" in reply or b"deadline" in reply):
            raise NotFoundError(
                "content-missing",
                f"The IPFS node at {self._host} cannot find {params['arg']}. Ask the party that stored it to pin it.",
                f"{self._host} 的 IPFS 节点找不到 {params['arg']}。请让存储它的一方固定（pin）该文件。",
            )
        raise self._failure(f"HTTP {response.status_code}")

    def _failure(self, cause: str) -> ServiceError:
        return ServiceError(
            "ipfs-unreachable",
            f"The IPFS node at {self._host} failed ({cause}). Start it or correct the setting `ipfs`, and try again.",
            f"{self._host} 的 IPFS 节点出错（{cause}）。请启动该节点或更正设置项 `ipfs` 后重试。",
        )
