"""Checks an exchange file before any of it is kept. It comes from the other side, so nothing in it is trusted."""

from dataclasses import dataclass

from aiascg.ipfs import cid_of
from aiascg.model.draft import DRAFT_FORMAT
from aiascg.model.errors import InputError
from aiascg.model.history import Amended
from aiascg.model.text import Text
from aiascg.model.typed_data import Agreement, Amendment
from aiascg.readings.wordings import ids_in
from aiascg.sealing.contract import Contract
from aiascg.sealing.ledger import Ledger
from aiascg.sealing.messages import Signed, needed, signed_in
from aiascg.sealing.parcel import Parcel
from aiascg.sealing.prose import SealedProse
from aiascg.sealing.sealer import differences
from aiascg.workflow import proposal
from aiascg.workflow.agreement import is_within_reach
from aiascg.workflow.connection import EMBEDDED_CHAIN_IDS
from aiascg.workflow.context import Workspace
from aiascg.workflow.requests import is_genuine
from aiascg.workflow.signers import name_at
from aiascg.workspace.agreements import Deal

_LAST_TIME = 2**37  # seconds since 1970, in the year 6325
_PARTS = {
    "grammar": Text("its grammar is of another version of aiascg", "其语法属于另一版本的 aiascg"),
    "readings": Text("its readings are not those of its terms", "其释读与条款不符"),
    "zone": Text("its UTC offsets are not those of this tzdata package", "其时区偏移与本机的 tzdata 不符"),
    "wiring": Text("its gates are not those of its terms", "其链上关口与条款不符"),
}
_MISFIT = Text("its sealed contracts do not belong to this draft", "其中的封存合同与草稿不符")
_HISTORY = Text("its history does not belong to the contract", "其中的历史记录与合同不符")


@dataclass(frozen=True, slots=True)
class Inspected:
    """`recorded` are the signed messages of the file's history."""

    versions: tuple[Contract, ...]
    proposal: Contract | None
    recorded: tuple[Signed, ...]


def _refusal(why: Text) -> InputError:
    return InputError(
        "untrusted-import",
        f"The file was not imported: {why.en}. Ask its sender for a new export, from an up-to-date aiascg.",
        f"未导入该文件：{why.zh}。请对方用最新版 aiascg 重新导出。",
    )


def inspect(workspace: Workspace, deal: Deal, parcel: Parcel) -> Inspected:
    _check_draft(parcel)
    versions = tuple(map(Contract.decode, parcel.versions))
    proposed = Contract.decode(parcel.proposal) if parcel.proposal else None
    chain = (*versions, *([proposed] if proposed else []))
    for contract, previous in zip(chain, (None, *chain), strict=False):
        if (contract.venue, contract.sealed.secret) != (parcel.venue, parcel.secret):
            raise _refusal(_MISFIT)
        # Offsets that all have signed stay binding when a government later changes its clocks.
        for part in differences(contract, previous):
            if part != "zone" or contract is proposed:
                raise _refusal(_PARTS.get(part, _MISFIT))
    if proposed and proposal.fingerprint_of(proposed) != proposal.fingerprint_of(parcel.draft):
        raise _refusal(_MISFIT)
    if any(cid_of(data) != cid for cid, data in parcel.content.items()):
        raise _refusal(Text("an attachment was altered", "其中的附件已被改动"))
    recorded = _check_history(workspace, deal, parcel, versions)
    for signed in parcel.signed:
        _check_signed(workspace, deal, signed, versions, proposed)
    return Inspected(versions, proposed, recorded)


def _check_draft(parcel: Parcel) -> None:
    """What is shown must be what would be signed."""
    draft, document = parcel.draft, parcel.draft.analysis.document
    prose = SealedProse.of(document)
    if draft.format != DRAFT_FORMAT:
        raise _refusal(Text("its draft is of another version of aiascg", "其草稿属于另一版本的 aiascg"))
    if prose.document().clauses != document.clauses or prose.hides_words():
        raise _refusal(Text("its clauses are not those of its text", "其条文与原文不符"))
    if any(used not in draft.terms.glossary for term in draft.terms.items for used in ids_in(term)):
        raise _refusal(Text("its terms use names that its glossary lacks", "其条款使用了词汇表中没有的名称"))
    if parcel.venue.is_embedded and parcel.venue.chain_id not in EMBEDDED_CHAIN_IDS:
        raise _refusal(Text("its chain cannot be an embedded one", "其所称的链不可能是内置链"))


def _check_history(
    workspace: Workspace, deal: Deal, parcel: Parcel, versions: tuple[Contract, ...]
) -> tuple[Signed, ...]:
    if bool(parcel.history) != bool(versions and parcel.venue.is_embedded):
        raise _refusal(_HISTORY)
    if not parcel.history:
        return ()
    times = [entry.time for entry in parcel.history]
    if times != sorted(times) or not 0 <= times[0] <= times[-1] < _LAST_TIME:
        raise _refusal(_HISTORY)
    by_hash, agreement = {version.hash: version for version in versions}, versions[0].version.hash()
    ledger = Ledger(parcel.history, lambda hash_, _cid: by_hash.get(hash_, versions[0]))
    if ledger.versions != list(versions) or any(e.agreement != agreement for e in parcel.history):
        raise _refusal(_HISTORY)
    recorded = []
    for line, before in zip(ledger.lines, (ledger.lines[0], *ledger.lines), strict=False):
        if signed := signed_in(line.event):
            need = needed(signed.message, before.contract, line.contract if isinstance(line.event, Amended) else None)
            distinct = len({signature.signer for signature in signed.signatures}) == len(signed.signatures)
            if need is None or not distinct or not need.chosen(signed.signatures):
                raise _refusal(_HISTORY)
            _check_signatures(workspace, deal, signed, (before.contract, line.contract))
            recorded.append(signed)
    return tuple(recorded)


def _check_signed(
    workspace: Workspace, deal: Deal, signed: Signed, versions: tuple[Contract, ...], proposed: Contract | None
) -> None:
    message = signed.message
    if isinstance(message, Agreement):
        fits = proposed is not None and not versions and message == proposal.agreement_message(proposed)
    else:
        fits = bool(versions) and message.agreement == versions[0].version.hash()
    if isinstance(message, Amendment):
        own = proposed and (proposed.version.hash(), proposed.hash, cid_of(proposed.encrypted))
        fits = fits and own == (message.version, message.contract_hash, message.cid)
    known = (*versions, *([proposed] if proposed else []))
    addresses = {address for contract in known for address in contract.addresses.values()}
    if not fits or any(signature.signer not in addresses for signature in signed.signatures):
        raise _refusal(Text("it holds a signature that is not for this contract", "其中有不属于本合同的签名"))
    _check_signatures(workspace, deal, signed, known)


def _check_signatures(workspace: Workspace, deal: Deal, signed: Signed, contracts: tuple[Contract, ...]) -> None:
    for signature in signed.signatures:
        try:
            genuine = 0 <= signature.deadline < _LAST_TIME and is_genuine(workspace, deal, signed.message, signature)
        except (ValueError, OverflowError):  # a field that no message can hold
            genuine = False
        if not genuine:
            who = name_at(signature.signer, *contracts)
            if deal.venue.is_embedded or is_within_reach(workspace, deal):
                raise _refusal(Text(f"the signature of {who.en} is not genuine", f"{who.zh}的签名不真实"))
            raise InputError(
                "untrusted-import",
                f"The signature of {who.en} is not that of a key. If it is a contract wallet's, import with --rpc URL.",
                f"{who.zh}的签名并非出自密钥。如其为合约钱包，请加上 --rpc URL 再导入。",
            )
