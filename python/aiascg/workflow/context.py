"""The workspace that every use case is handed."""

import os
from collections.abc import Callable, Hashable
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Self, TypeVar

from aiascg.workspace import settings

if TYPE_CHECKING:
    from aiascg.ipfs import ContentStore
    from aiascg.workspace.keys import KeyRing
    from aiascg.workspace.store import Store

T = TypeVar("T")

_CHEAP_SCRYPT_COST = 16


class Workspace:
    """One party's or one server's keys, contracts and connections. Each part opens when it is first used.

    `path` defaults to AIASCG_WORKSPACE, then `~/.aiascg`. Other keywords override settings (`rpc`, `ipfs`...).
    `clock` drives the embedded chain. `cheap_keys` makes new keystores quick to open and to crack: for tests only.
    """

    def __init__(
        self,
        path: str | Path | None = None,
        *,
        clock: Callable[[], datetime] | None = None,
        cheap_keys: bool = False,
        **overrides: str | int | None,
    ) -> None:
        self.path = Path(path or os.environ.get("AIASCG_WORKSPACE") or "~/.aiascg").expanduser().absolute()
        self.clock: Callable[[], datetime] = clock or (lambda: datetime.now(UTC))
        self._overrides = overrides
        self._cheap_keys = cheap_keys
        self._resources: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, Lock] = {}
        self.settings = settings.load(self.path / "settings.json", overrides)

    def configure(self, name: str, value: str | None) -> None:
        """Save a setting, or with None remove it. What is open already stays as it is."""
        path = self.folder() / "settings.json"
        settings.save(path, name, value)
        self.settings = settings.load(path, self._overrides)

    def folder(self, name: str = "") -> Path:
        """The workspace's folder or one in it, which only its owner may enter."""
        for path in (self.path, self.path / name):
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return path

    @property
    def store(self) -> "Store":
        def open_store() -> "Store":
            from sqlalchemy import URL

            from aiascg.workspace.store import Store

            if self.settings.database:
                return Store(self.settings.database)
            return Store(URL.create("sqlite", database=str(self.folder("database") / "workspace.sqlite")))

        return self.resource("store", open_store)

    @property
    def keys(self) -> "KeyRing":
        from aiascg.workspace.keys import KeyRing
        from aiascg.workspace.keystore import SCRYPT_COST

        return KeyRing(self.folder("keys"), _CHEAP_SCRYPT_COST if self._cheap_keys else SCRYPT_COST)

    @property
    def content(self) -> "ContentStore":
        from aiascg.ipfs import KuboStore, LocalStore

        url = self.settings.ipfs
        return self.resource("content", lambda: KuboStore(url)) if url else LocalStore(self.folder("content"))

    def resource(self, key: Hashable, open_resource: Callable[[], T]) -> T:
        """One shared thing, opened on first use and closed with the workspace."""
        with self._locks.setdefault(key, Lock()):  # one for each, so that a slow node holds up nothing else
            if key not in self._resources:
                self._resources[key] = open_resource()
            resource: T = self._resources[key]
            return resource

    def close(self) -> None:
        while self._resources:
            _, resource = self._resources.popitem()
            if hasattr(resource, "close"):
                resource.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()
