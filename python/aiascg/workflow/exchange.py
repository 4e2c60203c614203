"""Exporting a contract for the other side, or a mandate for a third party."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from aiascg.model import codec
from aiascg.model.errors import ConflictError, InputError, NotFoundError
from aiascg.model.files import write_durably
from aiascg.model.text import Text
from aiascg.model.typed_data import Agreement, Amendment
from aiascg.sealing.contract import Contract, Venue
from aiascg.sealing.mandate import Mandate, mandate_for
from aiascg.sealing.messages import Signed
from aiascg.sealing.parcel import MAX_PARCEL_BYTES, PARCEL_FORMAT, Parcel
from aiascg.sealing.sealer import listing
from aiascg.workflow import proposal
from aiascg.workflow.agreement import Running, find_deal, look_up, open_agreement
from aiascg.workflow.attachments import claim_in
from aiascg.workflow.context import Workspace
from aiascg.workflow.signers import name_at, signer_for
from aiascg.workflow.travelling import for_the_other_side
from aiascg.workflow.unlocking import Passphrase
from aiascg.workspace import agreements, outbox
from aiascg.workspace.venues import venue_key

_ROOM_FOR_ATTACHMENTS = MAX_PARCEL_BYTES // 2  # Base64 adds a third
_EXPORT = re.compile(rb'{"(content|draft|address":"0x\w{40}","agreement)":')


@dataclass(frozen=True, slots=True)
class Exported:
    name: str
    path: str
    report: tuple[Text, ...]


def proposal_name(fingerprint: str, venue: Venue) -> str:
    return f"{fingerprint}@{venue_key(venue)}"


def pack(workspace: Workspace, name: str, *, passphrase: Passphrase = None) -> Parcel:
    """The first export fixes the contract's secret and chain, so that both sides sign the same bytes."""
    draft = proposal.latest_draft(workspace, name)
    deal = find_deal(workspace, name) or proposal.new_deal(workspace, name, passphrase)
    running, sealed = look_up(workspace, deal), None
    if running is None or not proposal.is_in_force(running, draft):
        with suppress(InputError):  # a draft that cannot be signed yet can still be read and edited
            sealed = proposal.sealed(workspace, deal, draft, running.contract if running else None)

    exchanged = proposal_name(proposal.fingerprint_of(draft), deal.venue)
    round_ = deal.round + (exchanged != deal.exchanged)
    with workspace.store.write() as db:
        agreements.keep_deal(db, deal)
        agreements.change_deal(db, name, round=round_, exchanged=exchanged)
        if sealed:
            agreements.add_contract(db, name, sealed)
        signed = tuple(item.signed for item in outbox.open_items(db, name) if _travels(item.signed, sealed, running))

    proposed = sealed.data if sealed else None
    parcel = Parcel(
        PARCEL_FORMAT, name, for_the_other_side(workspace, draft), deal.secret, deal.venue, round_, (), proposed, signed
    )
    if running is None:
        return parcel
    return replace(
        parcel,
        versions=tuple(version.data for version in running.ledger.versions),
        history=tuple(line.entry for line in running.ledger.lines) if deal.venue.is_embedded else (),
        content=_content(workspace, running, signed),
    )


def _travels(signed: Signed, sealed: Contract | None, running: Running | None) -> bool:
    """A signature on an earlier revision stays behind: with it, the other side could still publish that revision."""
    if isinstance(signed.message, Agreement | Amendment):
        return sealed is not None and signed.message.contract_hash == sealed.hash
    return running is not None and signed.id not in running.on_chain


def _content(workspace: Workspace, running: Running, signed: tuple[Signed, ...]) -> dict[str, bytes]:
    """The latest first, as far as the other side will read."""
    content, room = {}, _ROOM_FOR_ATTACHMENTS
    for cid in reversed(_attached(running, signed)):
        with suppress(InputError):  # one that the other side attached, and has not sent
            if len(data := workspace.content.get(cid)) <= room:
                content[cid], room = data, room - len(data)
    return content


def _attached(running: Running, signed: tuple[Signed, ...]) -> list[str]:
    claims = (
        *(record.claim for record in running.ledger.records),
        *(claim_in(running.contract, each.message) for each in signed),
    )
    return list(dict.fromkeys(file.cid for claim in filter(None, claims) for file in claim.attachments))


def mandate(workspace: Workspace, name: str, party: str) -> Mandate:
    """A third party's own gates, proofs and keys. It shows nothing else of the contract."""
    running = open_agreement(workspace, name)
    found = mandate_for(running.contract, running.id, signer_for(workspace, running.contract, party)[0])
    if not found.briefs:
        raise NotFoundError(
            "nothing-to-attest",
            f"{found.party.wording('en')} attests nothing under “{name}”. To let it read all of it, leave out --for.",
            f"{found.party.wording('zh')}在“{name}”项下没有可证明的事项。如需其阅读全部内容，请去掉 --for。",
        )
    return found


def export(
    workspace: Workspace, name: str, path: str | Path, *, party: str | None = None, passphrase: Passphrase = None
) -> Exported:
    """Write the exchange file or, for a third `party`, its mandate."""
    target = Path(path)
    _check_target(target)
    if party is not None:
        given = mandate(workspace, name, party)
        write_durably(target, codec.encode(given))
        who = Text(given.party.wording("en"), given.party.wording("zh"))
        what = listing(
            list({b.subject.id: Text(b.subject.wording("en"), b.subject.wording("zh")) for b in given.briefs}.values())
        )
        said = Text(
            f"Wrote {target}. It lets {who.en} attest {what.en}, and shows nothing else of the contract.",
            f"已写入 {target}。{who.zh}可凭此证明{what.zh}，但看不到合同的其他内容。",
        )
        return Exported(name, str(target), (said,))
    parcel = pack(workspace, name, passphrase=passphrase)
    write_durably(target, codec.encode(parcel))
    said = Text(
        f"Wrote {target}. It holds the contract and its secret in clear, so send it as you would send the contract.",
        f"已写入 {target}。文件以明文载有合同及其密钥，请像发送合同原件一样妥善发送。",
    )
    return Exported(name, str(target), (said, *_tell_signatures(parcel), *_tell_left_out(workspace, parcel)))


def _check_target(target: Path) -> None:
    """An earlier export may be replaced, and nothing else."""
    if not target.parent.is_dir():
        raise InputError(
            "no-such-folder",
            f"The folder {target.parent} does not exist. Make it.",
            f"文件夹 {target.parent} 不存在。请先创建。",
        )
    if target.exists():
        start = b"/"
        if target.is_file():
            with target.open("rb") as file:
                start = file.read(80)
        if start and not _EXPORT.match(start):
            raise ConflictError(
                "file-exists",
                f"{target} exists and is not an earlier export, so it is kept. Choose another name.",
                f"{target} 已存在且并非此前的导出文件，不会被覆盖。请另选文件名。",
            )


def _tell_signatures(parcel: Parcel) -> list[Text]:
    last = parcel.proposal or next(reversed(parcel.versions), None)
    if last is None or not parcel.signed:
        return []
    contract = Contract.decode(last)
    signers = dict.fromkeys(signature.signer for signed in parcel.signed for signature in signed.signatures)
    who = listing([name_at(signer, contract) for signer in signers])
    return [Text(f"It carries signatures by {who.en}.", f"文件载有{who.zh}的签名。")]


def _tell_left_out(workspace: Workspace, parcel: Parcel) -> list[Text]:
    attached = _attached(open_agreement(workspace, parcel.name), parcel.signed) if parcel.versions else []
    if not (count := len(attached) - len(parcel.content)):
        return []
    return [
        Text(
            f"Attachments that it lacks, because they have not come here or it holds only the latest 512 MB: {count}.",
            f"有 {count} 个附件未载入：本工作区尚未收到，或文件只容纳最新的 512 MB。",
        )
    ]
