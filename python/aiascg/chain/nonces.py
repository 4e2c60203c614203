"""One owner of a key's nonces at a time, among the threads and processes of a machine."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from aiascg.chain.transactions import Fees
from aiascg.model.errors import ServiceError
from aiascg.model.evm import Address
from aiascg.model.files import write_durably


class Journal:
    """The fees of our transactions that may still be in the node's pool, by nonce.

    What a dead or impatient process left there may be stuck, and would hold up all that follows. The next sender takes
    those nonces over; the work is not lost, since its owner retries it. Other software's transactions are left alone.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self.fees = msgspec.json.decode(path.read_bytes(), type=dict[int, Fees])
        except (FileNotFoundError, msgspec.DecodeError):
            self.fees = {}

    def free_nonces(self, mined: int, pending: int) -> Iterator[int]:
        self.fees = {nonce: fees for nonce, fees in self.fees.items() if nonce >= mined}
        yield from sorted(nonce for nonce in self.fees if nonce < pending)
        yield from count(max(mined, pending))

    def save(self) -> None:
        if self.fees:
            write_durably(self._path, msgspec.json.encode(self.fees))
        else:
            self._path.unlink(missing_ok=True)


@contextmanager
def owning(folder: Path | None, chain_id: int, address: Address, wait: float) -> Iterator[Journal]:
    """The operating system frees the lock when its holder dies."""
    folder = folder or Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "aiascg"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    name = f"{chain_id}-{address.lower()}"
    try:
        with FileLock(folder / f"{name}.lock").acquire(timeout=wait, poll_interval=0.02):
            yield Journal(folder / f"{name}.json")
    except Timeout:
        raise ServiceError(
            "sender-busy",
            f"Another process has been sending from {address} for over {wait:g} s. Try again.",
            f"另一进程使用 {address} 发送交易已超过 {wait:g} 秒。请重试。",
        ) from None
