"""What follows a signature: the message goes to the chain if it is complete, and its signer is told what is left."""

from aiascg.model.calendars import seconds
from aiascg.model.evidence import Record
from aiascg.model.evm import Address, Hex
from aiascg.model.text import Text
from aiascg.model.typed_data import Agreement, Amendment, Evidence, Signature
from aiascg.sealing.messages import Message, Needed, message_id, needed
from aiascg.sealing.sealer import listing
from aiascg.workflow import aftermath, proposal, reporting
from aiascg.workflow.agreement import Running, chain_time, find_deal, look_up, open_agreement
from aiascg.workflow.attachments import claim_in
from aiascg.workflow.connection import describe
from aiascg.workflow.context import Workspace
from aiascg.workflow.delivery import Delivery, deliver, needed_for, proposed_by
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.signers import name_at
from aiascg.workflow.unlocking import Passphrase
from aiascg.workspace import outbox
from aiascg.workspace.agreements import Deal


def held(workspace: Workspace, name: str, message: Message, now: int) -> tuple[Signature, ...]:
    """Its signatures that have not expired."""
    with workspace.store.read() as db:
        item = outbox.item(db, name, message_id(message))
    return item.signed.valid_at(now) if item and item.state != "refused" else ()


def conclude(
    workspace: Workspace, name: str, message: Message, signer: Address, is_new: bool, passphrase: Passphrase
) -> Outcome:
    deal = find_deal(workspace, name)
    assert deal is not None
    if isinstance(message, Agreement) and look_up(workspace, deal) is None:
        return _signed_contract(workspace, deal, message, signer, is_new)
    if isinstance(message, Amendment):
        queue_amendment(workspace, open_agreement(workspace, name))
    delivery = deliver(workspace, deal, passphrase)
    running, id_ = delivery.running, message_id(message)
    if refusal := delivery.refused.pop(id_, None):
        raise refusal
    report, changed = tell_delivery(delivery), is_new or bool(delivery.added) or delivery.withdrew
    if line := running.on_chain.get(id_):
        if line not in delivery.added:
            said, time = reporting.tell(line), reporting.when(line.contract, line.entry.recorded)
            report.insert(0, Text(f"Already done, on {time.en}: {said.en}", f"已于{time.zh}办妥：{said.zh}"))
        waiting, left = aftermath.still_open(running, id_) if isinstance(message, Evidence) else ((), [])
        return Outcome(name, "recorded", changed, (*report, *left), running.id, id_, waiting)
    if claim := claim_in(running.contract, message):  # or a clause's number taken in another sense would pass unseen
        contract = running.contract
        report.append(
            reporting.tell_record(Record(id_, running.now, (contract.party_at(signer) or "",), claim), contract)
        )
    waiting, sentence = tell_waiting(workspace, running, message)
    return Outcome(name, "signed", changed, (*report, sentence), running.id, id_, waiting)


def tell_delivery(delivery: Delivery) -> list[Text]:
    def refused(id_: Hex, why: Text) -> Text:
        which = reporting.short(id_)
        return Text(f"The signed item {which} was not recorded. {why.en}", f"已签署的事项 {which} 未能上链。{why.zh}")

    def failed(why: Text) -> Text:
        return Text(f"{why.en} `aiascg escrow execute` tries it again.", f"{why.zh}可用 `aiascg escrow execute` 重试。")

    refusals = (refused(id_, refusal.message) for id_, refusal in delivery.refused.items())
    return [*map(reporting.tell, delivery.added), *refusals, *map(failed, dict.fromkeys(delivery.problems))]


def tell_waiting(workspace: Workspace, running: Running, message: Message) -> tuple[tuple[Text, ...], Text]:
    """For a message that is not on the chain."""
    name, need = running.deal.name, needed_for(workspace, running, message)
    signatures = held(workspace, name, message, running.seconds)
    if need and (missing := need.missing(signatures)):
        proposed = proposed_by(workspace, name, message) or running.contract
        names = tuple(name_at(address, running.contract, proposed) for address in missing)
        return names, _awaiting(name, need, signatures, names)
    if running.is_copy:
        return (), Text(
            f"It is signed, and counts once it is on the embedded chain, in the workspace that published “{name}”. "
            f"Send it there with `aiascg export {name} FILE`.",
            f"已签署，上链后生效。内置链位于发布“{name}”的工作区，请用 `aiascg export {name} 文件` 发送给对方。",
        )
    return (), Text("Signed, but it has been overtaken and changes nothing.", "已签署，但该事项已被取代，不产生效果。")


def _awaiting(name: str, need: Needed, signatures: tuple[Signature, ...], names: tuple[Text, ...]) -> Text:
    who, short = listing(list(names)), need.count - sum(each.signer in need.signers for each in signatures)
    if short < len(names):
        who = Text(f"{short} of {who.en}", f"{who.zh}中的{short}方")
    return Text(
        f"Still to sign: {who.en}. If a key is in another workspace, send it `aiascg export {name} FILE`.",
        f"尚待签署：{who.zh}。如其密钥在另一工作区，请用 `aiascg export {name} 文件` 发送。",
    )


def queue_amendment(workspace: Workspace, running: Running) -> None:
    """Only the latest revision is ever sent, so that an edit voids the signatures on the one before."""
    name = running.deal.name
    new = proposal.sealed_already(workspace, running.deal, proposal.latest_draft(workspace, name), running.contract)
    if new is None:
        return
    message = proposal.amendment_message(running, new)
    need = needed(message, running.contract, new)
    if need and need.chosen(held(workspace, name, message, running.seconds)):
        with workspace.store.write() as db:
            outbox.mark(db, name, [message_id(message)], "queued")


def _signed_contract(workspace: Workspace, deal: Deal, message: Agreement, signer: Address, is_new: bool) -> Outcome:
    name, contract = deal.name, proposed_by(workspace, deal.name, message)
    assert contract is not None
    signatures = held(workspace, name, message, seconds(chain_time(workspace, deal)))
    need = Needed(contract.version.parties, len(contract.version.parties))
    waiting = tuple(name_at(address, contract) for address in need.missing(signatures))
    report = []
    for signature in (each for each in signatures if each.signer == signer):
        who, where, end = name_at(signer, contract), describe(deal.venue), reporting.when(contract, signature.deadline)
        done = Text("signed", "已签署") if is_new else Text("has already signed", "此前已签署")
        report.append(
            Text(
                f"{who.en} {done.en} “{name}” (hash {contract.hash}) for {where.en}. The signature holds until "
                f"{end.en}.",
                f"{who.zh}{done.zh}“{name}”（哈希值 {contract.hash}），适用于{where.zh}。签名有效至{end.zh}。",
            )
        )
    if not proposal.is_sealing_of(contract, proposal.latest_draft(workspace, name)):
        report.append(
            Text("It has been edited since, which voids the signature.", "合同此后已被修改，该签名随之失效。")
        )
    elif waiting:
        report.append(_awaiting(name, need, signatures, waiting))
    else:
        report.append(
            Text(f"All have signed. Next: `aiascg publish {name}`.", f"各方均已签署。下一步：`aiascg publish {name}`。")
        )
    return Outcome(name, "signed", is_new, tuple(report), None, message_id(message), waiting)
