"""How a server is set up."""

from dataclasses import dataclass
from urllib.parse import urlsplit

MEGABYTE = 1_000_000
LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True, slots=True)
class Options:
    """`url` is where others reach the server, if they do. `rate` is in requests a minute for each user."""

    url: str | None = None
    max_upload: int = 50 * MEGABYTE
    rate: int = 1_200

    @property
    def hosts(self) -> frozenset[str]:
        return frozenset(filter(None, (*LOOPBACK, urlsplit(self.url or "").hostname)))
