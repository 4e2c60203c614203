"""Opening a workspace's keys with the passphrase that a caller gives."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor

from aiascg.model.errors import InputError
from aiascg.workflow.context import Workspace
from aiascg.workspace.keys import LocalKey

# A passphrase, or a function from a key's name to its passphrase. None reads AIASCG_PASSPHRASE.
Passphrase = str | Callable[[str], str] | None
Ahead = Mapping[str, Future[LocalKey]]


def unlock(workspace: Workspace, key: str, passphrase: Passphrase) -> LocalKey:
    given = passphrase(key) if callable(passphrase) else passphrase or os.environ.get("AIASCG_PASSPHRASE")
    if given is None:
        raise InputError(
            "no-passphrase",
            f"The key “{key}” needs its passphrase. Pass it, or set AIASCG_PASSPHRASE.",
            f"密钥“{key}”需要口令。请传入口令，或设置 AIASCG_PASSPHRASE。",
        )
    return workspace.keys.unlock(key, given)


def unlock_ahead(workspace: Workspace, who: str, passphrase: Passphrase) -> Ahead:
    """Starts on the key named `who`, unless that takes a prompt. scrypt's half second then runs on another core."""
    if callable(passphrase) or who not in workspace.keys.names():
        return {}
    pool = ThreadPoolExecutor(1)
    opening = pool.submit(unlock, workspace, who, passphrase)
    pool.shutdown(wait=False)
    return {who: opening}
