"""Publishing a signed contract, and finishing whatever has been signed since."""

from dataclasses import replace

from aiascg.engine import authority
from aiascg.model.calendars import seconds
from aiascg.model.errors import ConflictError
from aiascg.model.text import Text
from aiascg.model.typed_data import Agreement
from aiascg.sealing.contract import Contract
from aiascg.sealing.messages import message_id
from aiascg.sealing.sealer import listing, wording
from aiascg.workflow import proposal, reporting
from aiascg.workflow.agreement import find_deal, look_up, registry_of
from aiascg.workflow.conclusion import queue_amendment, tell_delivery
from aiascg.workflow.connection import not_for_a_node
from aiascg.workflow.context import Workspace
from aiascg.workflow.delivery import deliver
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.preflight import check_against_chain
from aiascg.workflow.unlocking import Passphrase
from aiascg.workspace import agreements, outbox
from aiascg.workspace.agreements import Deal


def publish(workspace: Workspace, name: str, *, passphrase: Passphrase = None) -> Outcome:
    """Stores the encrypted contract and records it on the chain. `passphrase` is that of the relayer's key, if any.

    Run again, it sends what is still in the outbox and executes what is due.
    """
    deal = find_deal(workspace, name)
    if running := deal and look_up(workspace, deal):
        queue_amendment(workspace, running)
    elif not (deal and _was_undone(workspace, deal)):
        deal = _queue(workspace, name, deal)
    assert deal is not None
    delivery = deliver(workspace, deal, passphrase)
    first, report = delivery.running.ledger.lines[0], tell_delivery(delivery)
    if first not in delivery.added:
        said = reporting.tell(first)
        report.insert(0, Text(f"Already done: {said.en}", f"此前已办妥：{said.zh}"))
    if not proposal.is_in_force(delivery.running, proposal.latest_draft(workspace, name)):
        report.append(
            Text(
                f"The latest revision is not in force until all parties sign it with `aiascg amend {name}`.",
                f"最新一稿须经各方用 `aiascg amend {name}` 签署后方可生效。",
            )
        )
    changed = bool(delivery.added) or delivery.withdrew
    return Outcome(name, "recorded", changed, tuple(report), delivery.running.id)


def _was_undone(workspace: Workspace, deal: Deal) -> bool:
    """Whether a reorganisation took the publication off the chain. It is then sent again, whatever was edited since."""
    with workspace.store.read() as db:
        queued = [item.signed for item in outbox.open_items(db, deal.name) if item.state == "queued"]
    own = [each for each in queued if isinstance(each.message, Agreement) and each.message.agreement == deal.agreement]
    now = seconds(registry_of(workspace, deal).now()) if own else 0
    return any(each.valid_at(now) == each.signatures for each in own)


def _queue(workspace: Workspace, name: str, deal: Deal | None) -> Deal:
    draft = proposal.latest_draft(workspace, name)
    contract: Contract | None = proposal.sealed_already(workspace, deal, draft, None) if deal else None
    if deal is None or contract is None:
        raise _unsigned(name, [wording(draft.terms, party) for party in authority.signatories(draft.terms)])
    if deal.venue.is_embedded and workspace.settings.rpc:
        raise not_for_a_node(deal.venue)
    id_ = message_id(proposal.agreement_message(contract))
    with workspace.store.read() as db:
        item = outbox.item(db, name, id_)
    deadlines = {signature.signer: signature.deadline for signature in item.signed.signatures} if item else {}
    parties = {contract.addresses[party]: wording(draft.terms, party) for party in authority.signatories(draft.terms)}
    if missing := [who for address, who in parties.items() if address not in deadlines]:
        raise _unsigned(name, missing)
    now = seconds(registry_of(workspace, deal).now())
    if late := [who for address, who in parties.items() if deadlines[address] < now]:
        who = listing(late)
        raise ConflictError(
            "signature-expired",
            f"The signature of {who.en} has expired. Have it signed again with `aiascg sign {name}`.",
            f"{who.zh}的签名已过期。请用 `aiascg sign {name}` 重新签署。",
        )
    check_against_chain(workspace, deal, contract)
    with workspace.store.write() as db:
        earlier = [other.signed for other in outbox.open_items(db, name)]
        outbox.mark(db, name, [each.id for each in earlier if isinstance(each.message, Agreement)], "signing")
        outbox.mark(db, name, [id_], "queued")
        agreements.change_deal(db, name, agreement=None)
    return replace(deal, agreement=None)


def _unsigned(name: str, missing: list[Text]) -> ConflictError:
    who = listing(missing)
    return ConflictError(
        "not-signed",
        f"The latest revision of “{name}” lacks the signature of {who.en}. Run `aiascg sign {name} --as PARTY`, or "
        "import the file that holds it.",
        f"“{name}”的最新一稿尚缺{who.zh}的签名。请运行 `aiascg sign {name} --as 当事方`，或导入载有该签名的文件。",
    )
