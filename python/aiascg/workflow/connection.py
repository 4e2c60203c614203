"""Reaching the registry that a contract was signed for, and choosing one for a new contract."""

import hashlib
import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path

from aiascg.chain import Policy, Registry
from aiascg.model.addresses import parse_address
from aiascg.model.errors import ConflictError, InputError
from aiascg.model.files import write_durably
from aiascg.model.text import Text
from aiascg.model.typed_data import EMBEDDED_REGISTRY
from aiascg.sealing.contract import Venue
from aiascg.workflow.context import Workspace
from aiascg.workflow.unlocking import Passphrase, unlock
from aiascg.workspace import agreements, settings

# Clear of public chains, and within what wallets accept.
EMBEDDED_CHAIN_IDS = range(2**40, 2**48)


def describe(venue: Venue) -> Text:
    if venue.is_embedded:
        return Text(f"the embedded chain {venue.chain_id}", f"内置链 {venue.chain_id}")
    return Text(
        f"chain {venue.chain_id} (registry {venue.registry})", f"链 {venue.chain_id}（登记合约 {venue.registry}）"
    )


def node_was_given(workspace: Workspace) -> bool:
    """Whether this very call names a node, as `--rpc` does, and not just the workspace's standing setting."""
    return workspace.settings.rpc != settings.load(workspace.path / "settings.json", {}).rpc


def chain_file(workspace: Workspace, venue: Venue) -> Path:
    return workspace.path / "chains" / f"{venue.chain_id}.sqlite"


def choose_venue(workspace: Workspace, passphrase: Passphrase = None) -> Venue:
    """The embedded chain, or the node's registry. If no registry is set, the workspace deploys one there, once."""
    url = workspace.settings.rpc
    if url is None:
        path = workspace.folder("chains") / "chain-id"
        if not path.exists():
            with suppress(FileExistsError):
                write_durably(path, b"%d\n" % secrets.choice(EMBEDDED_CHAIN_IDS), replace=False)
        return Venue(int(path.read_bytes()), EMBEDDED_REGISTRY)
    if workspace.settings.registry:
        registry = _connect(workspace, url, parse_address(workspace.settings.registry), None)
    else:
        registry = _own_registry(workspace, url, passphrase)
    return Venue(registry.domain.chain_id, registry.address)


def open_registry(
    workspace: Workspace,
    venue: Venue | None = None,
    *,
    node: str | None = None,
    sending: bool = False,
    passphrase: Passphrase = None,
) -> Registry:
    """Shared, and closed with the workspace. `node` serves if no `rpc` is set. `sending` unlocks the relayer's key."""
    venue = venue or choose_venue(workspace, passphrase)
    url = workspace.settings.rpc or node
    if venue.is_embedded:
        if workspace.settings.rpc and node_was_given(workspace):
            raise not_for_a_node(venue)
        return workspace.resource(("chain", venue.chain_id), partial(_open_embedded, workspace, venue))
    if url is None:
        raise InputError(
            "no-node",
            f"The contract is on {describe(venue).en}. Name a node of that chain with --rpc URL.",
            f"本合同位于{describe(venue).zh}。请用 --rpc URL 指定该链的节点。",
        )
    registry = _connect(workspace, url, venue.registry, relayer_key(workspace, passphrase) if sending else None, venue)
    _check_chain(registry, venue)
    return registry


def _open_embedded(workspace: Workspace, venue: Venue) -> Registry:
    workspace.folder("chains")
    return Registry.embedded(chain_file(workspace, venue), venue.chain_id, workspace.clock)


def not_for_a_node(venue: Venue) -> ConflictError:
    return ConflictError(
        "wrong-chain",
        f"The contract was signed for {describe(venue).en}, but a node is set. Leave out --rpc or, before it is "
        "published, have every party sign it again for the node (`aiascg sign --move`).",
        f"本合同是针对{describe(venue).zh} 签署的，但现已指定节点。请去掉 --rpc；如尚未发布，"
        "也可由各方针对该节点重新签署（`aiascg sign --move`）。",
    )


def _check_chain(registry: Registry, venue: Venue) -> None:
    if (found := registry.domain.chain_id) != venue.chain_id:
        raise ConflictError(
            "wrong-chain",
            f"The contract was signed for chain {venue.chain_id}, but the node serves chain {found}. Correct --rpc.",
            f"本合同是针对链 {venue.chain_id} 签署的，而该节点属于链 {found}。请更正 --rpc。",
        )


def relayer_key(workspace: Workspace, passphrase: Passphrase) -> bytes | None:
    """It stays unlocked until the workspace is closed."""
    name = workspace.settings.relayer
    return workspace.resource(("relayer", name), lambda: unlock(workspace, name, passphrase)).secret if name else None


def _policy(workspace: Workspace) -> Policy:
    gwei, confirmations = workspace.settings.max_fee_gwei, workspace.settings.confirmations
    if gwei is None:
        return Policy(confirmations=confirmations)
    return Policy(max_fee_per_gas=gwei * 10**9, confirmations=confirmations)


def _connect(workspace: Workspace, url: str, address: str, key: bytes | None, venue: Venue | None = None) -> Registry:
    """A venue may come from the other side, so the code at its address is checked before anything relies on it."""

    def connect() -> Registry:
        registry = Registry.connect(url, address, key, policy=_policy(workspace))
        try:
            if venue:
                _check_chain(registry, venue)
            registry.check_code()
        except BaseException:
            registry.close()
            raise
        return registry

    return workspace.resource(("registry", url, address, key is None), connect)


def _own_registry(workspace: Workspace, url: str, passphrase: Passphrase) -> Registry:
    node = hashlib.sha256(url.encode()).hexdigest()
    with workspace.store.read() as db:
        address = agreements.registry_at(db, node)
    if address:
        with suppress(InputError):  # a development node forgets its chain when it stops
            return _connect(workspace, url, address, None)
    with Registry.deploy(url, relayer_key(workspace, passphrase), policy=_policy(workspace)) as new:
        address = new.address
    with workspace.store.write() as db:
        agreements.note_registry(db, node, address)
    return _connect(workspace, url, address, None)
