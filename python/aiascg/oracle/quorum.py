"""k of n: attesters that observe the same thing make the same record, and swap their signatures on it.

A signature is asked for by its record's id, which only someone with the gate's key and that observation can know.
"""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from aiascg.model import codec, typed_data
from aiascg.model.errors import InputError
from aiascg.model.evm import Hex
from aiascg.model.files import write_durably
from aiascg.model.typed_data import Signature
from aiascg.oracle.cases import Host, Signed
from aiascg.oracle.config import Config
from aiascg.oracle.fetching import Fetcher, checked_url
from aiascg.oracle.memory import Memory, body_of
from aiascg.oracle.secrets import expanded
from aiascg.oracle.telemetry import Telemetry
from aiascg.workspace.batches import chunks
from aiascg.workspace.tables.oracles import oracle_items

Signatures = dict[Hex, tuple[Signature, ...]]
MOST_ASKED = 200


def signatures_on(memory: Memory, records: Collection[Hex]) -> Signatures:
    with memory.read() as db:
        rows = memory.items(db, "signed", None, oracle_items.c.key.in_(records))
    found = ((row.key, body_of(row, Signed).item) for row in rows)
    return {record: item.signatures for record, item in found if item.gate.item.threshold > 1}


class Peers:
    """Each peer is another oracle's URL, or a folder that the attesters share."""

    def __init__(self, config: Config, folder: Path, host: Host, telemetry: Telemetry) -> None:
        self.host, self.telemetry = host, telemetry
        self._fetch = Fetcher() if config.peers else None
        self._peers: dict[str, Callable[[dict[Hex, Signed]], Signatures]] = {}
        for place, peer in enumerate(config.peers):
            key = f"peers[{place}]"
            is_url = "://" in expanded(peer, key)
            ask = partial(self._ask, checked_url(peer, key)) if is_url else partial(self._swap, folder / peer)
            self._peers[key] = ask

    def close(self) -> None:
        if self._fetch:
            self._fetch.close()

    def gather(self, waiting: dict[Hex, Signed]) -> dict[Hex, Signed]:
        """Those that gained a signature. Nothing that a peer says is taken unchecked."""
        gained: dict[Hex, Signed] = {}
        for key, ask in self._peers.items() if waiting else ():
            with self.telemetry.contained(key):
                for record, signatures in ask(waiting).items():
                    for signature in signatures if record in waiting else ():
                        signed = gained.get(record, waiting[record])
                        if _is_new(signed, signature):
                            item = replace(signed.item, signatures=(*signed.item.signatures, signature))
                            gained[record] = replace(signed, item=item)
        return gained

    def _ask(self, url: str, waiting: dict[Hex, Signed]) -> Signatures:
        assert self._fetch is not None
        found: Signatures = {}
        for some in chunks(waiting, MOST_ASKED):
            reply = self._fetch("POST", url.rstrip("/") + "/signatures", json=some)
            found |= codec.decode(reply, Signatures, "The peer's reply")
        return found

    def _swap(self, folder: Path, waiting: dict[Hex, Signed]) -> Signatures:
        found: Signatures = {}
        for record, signed in waiting.items():
            for attester in signed.item.gate.item.attesters:
                path = folder / f"{record}-{attester}.json"
                if attester == self.host.address and not path.exists():
                    write_durably(path, codec.encode(signed.item.signatures[0]))
                    path.chmod(0o644)
                elif attester != self.host.address and path.is_file():
                    try:
                        with path.open("rb") as file:
                            signature = codec.decode(file.read(4096), Signature, path.name)
                        found[record] = (*found.get(record, ()), signature)
                    except (InputError, OSError) as error:
                        self.telemetry.problem(signed.name, error)
        return found


def _is_new(signed: Signed, signature: Signature) -> bool:
    item = signed.item
    others = set(item.gate.item.attesters) - {held.signer for held in item.signatures}
    if signature.signer not in others or signature.deadline:
        return False
    return typed_data.signed_by_key(signed.venue.domain, item.message, signature)
