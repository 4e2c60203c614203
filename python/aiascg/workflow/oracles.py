"""Running an oracle from its configuration, and the things that it leaves to a person."""

import math
import signal
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from sqlalchemy import select

from aiascg.model.errors import InputError, NotFoundError, ServiceError
from aiascg.model.evidence import Attachment
from aiascg.model.history import Entry
from aiascg.model.text import Text
from aiascg.oracle.cases import Case, Host, Listed, Signed
from aiascg.oracle.config import Config, bad_config, load
from aiascg.oracle.memory import Memory, body_of
from aiascg.oracle.notices import Notice
from aiascg.oracle.runner import Oracle, Sweep
from aiascg.workflow import attachments, relaying
from aiascg.workflow.agreement import find_deal, locate
from aiascg.workflow.connection import open_registry, relayer_key
from aiascg.workflow.context import Workspace
from aiascg.workflow.oracle_cases import ContractCase
from aiascg.workflow.unlocking import Passphrase, unlock
from aiascg.workspace import agreements
from aiascg.workspace.store import Store
from aiascg.workspace.tables.agreements import deals
from aiascg.workspace.tables.oracles import oracle_items

_LOOK_EVERY = 300  # seconds


@dataclass(frozen=True, slots=True)
class Pending:
    """`kind` is `review` for what needs a person, and `waiting` for a record that lacks other attesters' signatures."""

    id: str
    kind: str
    name: str
    text: Text


@contextmanager
def open_oracle(
    workspace: Workspace, path: str | Path, *, dry_run: bool = False, passphrase: Passphrase = None
) -> Iterator[Oracle]:
    """A dry run works on a copy of the oracle's rows, and unlocks no key."""
    config = load(Path(path))
    with ExitStack() as opened:
        store = workspace.store
        if dry_run:
            scratch = opened.enter_context(tempfile.TemporaryDirectory())
            store = opened.enter_context(closing(Store(f"sqlite:///{scratch}/dry-run.sqlite")))
            Memory(workspace.store, config.name).copy_to(store)
        host = _host(workspace, config, store, passphrase, dry=dry_run)
        yield opened.enter_context(closing(Oracle(config, Path(path).absolute().parent, host)))


def sweep_oracle(
    workspace: Workspace, path: str | Path, *, dry_run: bool = False, passphrase: Passphrase = None
) -> Sweep:
    """Asks every source once, and does all that is due. What fails is among the events, and stops nothing else."""
    with open_oracle(workspace, path, dry_run=dry_run, passphrase=passphrase) as oracle:
        return oracle.sweep(poll_all=True)


def run_oracle(
    workspace: Workspace, path: str | Path, *, stop: threading.Event | None = None, passphrase: Passphrase = None
) -> None:
    """Works until `stop` is set or, without one, until SIGINT or SIGTERM. A process can run one at a time."""
    with open_oracle(workspace, path, passphrase=passphrase) as oracle:
        from aiascg.oracle.worker import Worker

        worker = Worker(oracle, workspace.folder("database"), stop or threading.Event())
        for number in () if stop else (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: worker.stop.set())
        worker.run()


def _host(workspace: Workspace, config: Config, store: Store, passphrase: Passphrase, *, dry: bool) -> Host:
    if config.key and config.key not in workspace.keys.names():
        known = ", ".join(workspace.keys.names()) or "-"
        raise bad_config("key", f"names no key of this workspace ({known}).", f"不是本工作区的密钥（{known}）。")
    if callable(passphrase) and not dry:  # so that nobody is prompted in the middle of the night
        given = {name: passphrase(name) for name in dict.fromkeys((config.key, workspace.settings.relayer)) if name}
        passphrase = given.__getitem__
    if not dry:
        relayer_key(workspace, passphrase)

    looked = -math.inf

    def contracts() -> Iterator[Listed]:
        nonlocal looked
        if not dry and time.monotonic() - looked > _LOOK_EVERY:
            looked = time.monotonic()
            _locate_signed(workspace)
        with workspace.store.read() as db:
            deals = agreements.published(db)
        return (Listed(deal.agreement, deal.name, deal.venue) for deal in deals if deal.agreement and not deal.copy)

    def attach(key: bytes, paths: Sequence[str]) -> tuple[Attachment, ...]:
        sealed = attachments.seal_files(key, map(attachments.read, paths))
        for encrypted in () if dry else sealed.values():
            workspace.content.put(encrypted)
        return tuple(sealed)

    def open_contract(name: str, entries: Sequence[Entry], now: datetime) -> Case:
        return ContractCase(workspace, host, passphrase, name, entries, now)

    host = Host(
        store,
        workspace.keys.address(config.key) if config.key else None,
        (unlock(workspace, config.key, passphrase).secret,) if config.key and not dry else (),
        partial(open_registry, workspace),
        (lambda _venue, _items: {}) if dry else partial(relaying.submit, workspace, passphrase=passphrase),
        attach,
        contracts,
        open_contract,
        dry,
    )
    return host


def _locate_signed(workspace: Workspace) -> None:
    """The other side may have published a contract since this workspace last looked."""
    with workspace.store.read() as db:
        names = db.scalars(select(deals.c.name).where(deals.c.agreement.is_(None))).all()
    with suppress(ServiceError):  # the sweep will say so
        for deal in filter(None, (find_deal(workspace, name) for name in names)):
            with suppress(InputError):
                locate(workspace, deal)


def oracle_pending(workspace: Workspace, path: str | Path) -> list[Pending]:
    memory = Memory(workspace.store, load(Path(path)).name)
    with memory.read() as db:
        reviews = [(row.key, body_of(row, Notice)) for row in memory.items(db, "review", "open")]
        signed = [(row.key, body_of(row, Signed)) for row in memory.items(db, "signed", "open")]
    return [
        *(Pending(key, "review", notice.name, notice.text) for key, notice in reviews),
        *(Pending(key, "waiting", one.name, one.text) for key, one in signed if one.lacks),
    ]


def dismiss_pending(workspace: Workspace, path: str | Path, start: str) -> Pending:
    """Takes off the list the one whose id starts so. If that is a record, its fact is asked for again."""
    found = [one for one in oracle_pending(workspace, path) if start and one.id.startswith(start)]
    if len(found) != 1:
        raise NotFoundError(
            "unknown-item",
            f"“{start}” is not the id of one item. `aiascg oracle review` lists them.",
            f"“{start}”不是某一事项的编号。可用 `aiascg oracle review` 查看。",
        )
    memory, key = Memory(workspace.store, load(Path(path)).name), found[0].id
    with memory.write() as db:
        memory.wake(
            db, [row.agreement for row in memory.items(db, "signed", None, oracle_items.c.key == key)], outlook=None
        )
        memory.forget(db, "signed", [key])
        memory.forget(db, "review", [key])
    return found[0]
