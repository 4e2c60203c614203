"""Relaying evidence that was signed under mandates, in batches across agreements."""

from collections.abc import Sequence
from contextlib import suppress

from aiascg.chain import Refused, Registry, Submission
from aiascg.model import typed_data
from aiascg.model.evm import Hex
from aiascg.model.text import Text
from aiascg.sealing.contract import Venue
from aiascg.sealing.mandate import Consignment, Relayed
from aiascg.workflow.connection import open_registry
from aiascg.workflow.context import Workspace
from aiascg.workflow.unlocking import Passphrase
from aiascg.workspace import consignments

_FORGED = Text("A signature is not that of one of the gate's attesters.", "有签名并非出自该事项的证明人。")


def submit(
    workspace: Workspace, venue: Venue, items: Sequence[Consignment] = (), *, passphrase: Passphrase = None
) -> dict[Hex, Relayed]:
    """Stores the items, then sends all that the outbox holds for this venue, and says by record id how each stands.

    An item stays in the outbox until it is final or refused, so after a ServiceError, a crash or a reorganisation,
    another call finishes the job. It waits there for its other signatures if its gate needs several.
    """
    # A lone signature is checked by the registry. One of several must not spoil the others.
    forged = [item for item in items if item.gate.item.threshold > 1 and not is_genuine(workspace, venue, item)]
    with workspace.store.write() as db:
        consignments.add(db, venue, [item for item in items if not forged or item not in forged])
        held = consignments.held(db, venue)
    results = {item.message.record_id(): Relayed("refused", reason=_FORGED) for item in forged}
    if not held:
        return results
    registry = open_registry(workspace, venue, sending=True, passphrase=passphrase)
    ready = {record: item for record, item in held.items() if len(item.signatures) >= item.gate.item.threshold}
    refused = _send(registry, ready)

    # What was recorded before the time of the final block is in a final block.
    times = registry.recorded(held)
    latest, final = registry.block(), registry.block(registry.final_block())
    for record, item in held.items():
        if record in times:
            problem = _execute(registry, item)
            is_final = final and latest and (final.number >= latest.number or times[record] < final.time)
            results[record] = Relayed("final" if is_final else "recorded", times[record], problem)
        else:
            results[record] = Relayed("refused", reason=refused[record]) if record in refused else Relayed("waiting")
    with workspace.store.write() as db:
        consignments.remove(db, venue, [record for record in held if results[record].state in ("final", "refused")])
    return results


def is_genuine(workspace: Workspace, venue: Venue, item: Consignment) -> bool:
    return all(
        signature.signer in item.gate.item.attesters
        and (
            typed_data.signed_by_key(venue.domain, item.message, signature)
            or open_registry(workspace, venue).accepts(item.message, signature)
        )
        for signature in item.signatures
    )


def _send(registry: Registry, ready: dict[Hex, Consignment]) -> dict[Hex, Text]:
    """The reasons for those that were refused. A proof that an amendment outdated is made anew."""

    def submission(item: Consignment, *, anew: bool = False) -> Submission:
        proven = registry.reprove(item.gate) if anew else item.gate
        return Submission(proven, item.payload, item.signatures[: proven.item.threshold])

    refused = {}
    for record, result in zip(ready, registry.submit_many(list(map(submission, ready.values()))), strict=True):
        if isinstance(result, Refused):
            try:
                if result.code != "not-in-agreement":
                    raise result
                registry.submit([submission(ready[record], anew=True)])
            except Refused as refusal:
                refused[record] = refusal.message
    return refused


def _execute(registry: Registry, item: Consignment) -> Text | None:
    """Why something could not be executed yet. A party's next command tries it again."""
    problem = None
    for release in item.releases:
        try:
            registry.execute(registry.reprove(release))
        except Refused as refusal:
            problem = refusal.message
        with suppress(Refused):  # the credit stays the payee's
            registry.withdraw(release.item.escrow.payee, release.item.escrow.token)
    for hook in item.hooks:
        try:
            registry.execute(registry.reprove(hook))
        except Refused as refusal:
            problem = refusal.message
    return problem
