"""Importing the other side's exchange file."""

from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
from sqlalchemy import Connection

from aiascg.model.errors import ConflictError, InputError, NotFoundError
from aiascg.model.history import Entry
from aiascg.model.text import Text
from aiascg.model.typed_data import Agreement, Amendment
from aiascg.sealing.contract import Contract
from aiascg.sealing.parcel import MAX_PARCEL_BYTES, Parcel
from aiascg.sealing.sealer import wording
from aiascg.workflow import proposal
from aiascg.workflow.agreement import Running, find_deal, look_up
from aiascg.workflow.conclusion import queue_amendment
from aiascg.workflow.connection import describe
from aiascg.workflow.context import Workspace
from aiascg.workflow.delivery import deliver
from aiascg.workflow.exchange import proposal_name
from aiascg.workflow.files import check_size, read_at_most
from aiascg.workflow.import_report import tell_published, tell_revision, tell_signers
from aiascg.workflow.inspection import Inspected, inspect
from aiascg.workflow.travelling import as_received
from aiascg.workflow.unlocking import Passphrase
from aiascg.workspace import agreements, drafts, outbox
from aiascg.workspace.agreements import Deal


@dataclass(frozen=True, slots=True)
class Imported:
    """`revision` is the number, here, of the file's draft. `signed` names those who have signed the latest revision."""

    name: str
    revision: int
    new_revision: bool
    changed: bool
    signed: tuple[Text, ...]
    report: tuple[Text, ...]


def import_(
    workspace: Workspace, file: str | Path | bytes, *, name: str | None = None, passphrase: Passphrase = None
) -> Imported:
    """A contract that is here already is known by its secret, whatever either side calls it.

    Signed evidence in the file goes on to the chain. `passphrase` is that of the relayer's key, if any.
    """
    parcel = _read(file)
    known, name = _identify(workspace, parcel, name)
    running = _look_up(workspace, known, parcel) if known else None
    deal = replace(known, venue=parcel.venue) if known else Deal(name, parcel.secret, parcel.venue)
    found = inspect(workspace, deal, parcel)
    if (
        running
        and found.versions
        and (found.versions[0].version.hash(), parcel.venue) != (running.id, running.deal.venue)
    ):
        raise ConflictError(
            "other-agreement",
            f"The file tells of another publication of “{name}” than the one here. Agree with its sender which holds.",
            f"该文件所载“{name}”的发布记录与本工作区的不同。请与对方确认以哪一份为准。",
        )
    copy, report = _copy_to_keep(parcel, running)
    if known is None or proposal.fingerprint_of(parcel.draft) != proposal.fingerprint_of(
        proposal.latest_draft(workspace, name)
    ):
        parcel = msgspec.structs.replace(parcel, draft=as_received(workspace, parcel.draft))
    for data in parcel.content.values():
        workspace.content.put(data)

    with workspace.store.write() as db:
        number, is_new = _keep_draft(workspace, db, name, parcel, known)
        report = [tell_revision(name, number, is_new, drafts.latest_number(db, name)), *report]
        if known and (running or (parcel.round < known.round and not is_new and not found.versions)):
            deal = known
        elif known and known.venue != deal.venue:
            where = describe(deal.venue)
            report.append(Text(f"It is now to be signed for {where.en}.", f"现改为针对{where.zh}签署。"))
        agreements.keep_deal(db, deal)
        if parcel.round >= deal.round or is_new:
            exchanged = proposal_name(proposal.fingerprint_of(parcel.draft), deal.venue)
            agreements.change_deal(db, name, round=max(parcel.round, deal.round), exchanged=exchanged)
        if copy:
            agreements.change_deal(db, name, agreement=copy[0].agreement, copy=copy)
        gained = _keep_signed(db, name, parcel, found, running if copy is None else None)

    report += _carry_on(workspace, name, passphrase)
    with workspace.store.read() as db:
        terms, signers = drafts.latest(db, name).draft.terms, agreements.signers(db, name)
    signed = tuple(wording(terms, party) for party in signers)
    report += tell_signers(workspace, name, signed)
    return Imported(name, number, is_new, is_new or gained or bool(copy), signed, tuple(report))


def _read(file: str | Path | bytes) -> Parcel:
    what, data = ("The file", file) if isinstance(file, bytes) else (str(file), read_at_most(file, MAX_PARCEL_BYTES))
    check_size(what, len(data), MAX_PARCEL_BYTES)
    if data.startswith(b'{"address":') and b'"briefs"' in data:
        raise InputError(
            "not-an-export",
            f"{what} is a mandate, which needs no import. Give it to `aiascg evidence`, or to an oracle.",
            f"{what} 是授权文件，无须导入。可直接用于 `aiascg evidence` 或预言机。",
        )
    if not data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") or b'"draft"' not in data:
        raise InputError(
            "not-an-export",
            f"{what} is not a contract that `aiascg export` wrote. For a contract's text, use `aiascg draft`.",
            f"{what} 不是 `aiascg export` 导出的合同。如为合同原文，请使用 `aiascg draft`。",
        )
    return Parcel.decode(data, what)


def _identify(workspace: Workspace, parcel: Parcel, wanted: str | None) -> tuple[Deal | None, str]:
    name = drafts.check_name(wanted or parcel.name)
    with workspace.store.read() as db:
        if known := agreements.deal_with_secret(db, parcel.secret):
            return known, known.name
        if not drafts.exists(db, name):
            return None, name
        same_text = drafts.latest(db, name).draft.analysis.document.text == parcel.draft.analysis.document.text
        if same_text and agreements.deal(db, name) is None:
            return None, name
    raise ConflictError(
        "name-taken",
        f"Another contract here is named “{name}”, or the same one was signed or exported apart from this file. "
        "Import it under a new name with --name, and let both sides go on with that one.",
        f"本工作区已有另一份名为“{name}”的合同，或同一合同已另行签署或导出。请用 --name 另取名称导入，"
        "双方此后均以该份为准。",
    )


def _look_up(workspace: Workspace, known: Deal, parcel: Parcel) -> Running | None:
    """The chain may name an amendment that only this file has. Its hash there decides whether it is the right one."""
    try:
        return look_up(workspace, known)
    except NotFoundError:
        for version in parcel.versions:
            workspace.content.put(Contract.decode(version).encrypted)
        return look_up(workspace, known)


def _copy_to_keep(parcel: Parcel, running: Running | None) -> tuple[tuple[Entry, ...] | None, list[Text]]:
    """An embedded chain lives in one workspace. The others keep its history as they were last sent it."""
    theirs = parcel.history
    if not theirs or running is None:
        return theirs or None, []
    ours = [line.entry for line in running.ledger.lines]
    # If both sides published, the chain on which something has happened since is the one that counts.
    if all((a.time, a.body) == (b.time, b.body) for a, b in zip(ours[1:], theirs[1:], strict=False)):
        is_newer = len(theirs) > len(ours) and (running.is_copy or len(ours) == 1)
        return theirs if is_newer else None, []
    if running.is_copy:
        raise ConflictError(
            "history-rewritten",
            "The file's history contradicts the one that was sent before. Keep both files, and ask its sender why.",
            "该文件的历史记录与此前收到的相矛盾。请保留两份文件，并向对方查明原因。",
        )
    return None, [
        Text(
            "Both sides have recorded evidence on embedded chains of their own. Theirs is recorded here as of now, so "
            "the two statements can differ: `--correct` its times where they matter, and use one workspace from "
            "now on.",
            "双方各自在己方的内置链上记录了证据。对方的证据现按当前时间记入本链，两份对账结果可能不同："
            "请用 `--correct` 更正有关时间，此后只使用一个工作区。",
        )
    ]


def _keep_draft(
    workspace: Workspace, db: Connection, name: str, parcel: Parcel, known: Deal | None
) -> tuple[int, bool]:
    """A draft that is here already becomes the latest again only if its sender has gone back to it."""
    numbers, wanted = drafts.numbers(db, name), proposal.fingerprint_of(parcel.draft)
    same = next((n for n in numbers[::-1] if proposal.fingerprint_of(drafts.revision(db, name, n).draft) == wanted), 0)
    if same and (same == numbers[-1] or (known and parcel.round <= known.round)):
        return same, False
    dismissed = drafts.latest(db, name).draft.decisions.dismissed if numbers else {}
    decisions = msgspec.structs.replace(parcel.draft.decisions, dismissed=dismissed)
    draft = msgspec.structs.replace(parcel.draft, decisions=decisions)
    return drafts.add(db, name, draft, after=len(numbers), author="import", created=workspace.clock()).number, True


def _keep_signed(db: Connection, name: str, parcel: Parcel, found: Inspected, running: Running | None) -> bool:
    """Whether any signature is new."""
    for contract in filter(None, (*found.versions, found.proposal)):
        agreements.add_contract(db, name, contract)
    missing = [signed for signed in found.recorded if running and signed.id not in running.on_chain]
    gained = False
    for signed in (*missing, *parcel.signed):
        if running and isinstance(signed.message, Agreement):
            continue
        item = outbox.item(db, name, outbox.add(db, name, signed.message))
        for signature in signed.signatures:
            outbox.add_signature(db, name, signed.id, signature)
        if signed in missing and isinstance(signed.message, Amendment):
            outbox.mark(db, name, [signed.id], "queued")
        gained |= item != outbox.item(db, name, signed.id)
    return gained


def _carry_on(workspace: Workspace, name: str, passphrase: Passphrase) -> list[Text]:
    deal = find_deal(workspace, name)
    if deal is None or (running := look_up(workspace, deal)) is None:
        return []
    queue_amendment(workspace, running)
    return tell_published(workspace, deliver(workspace, running.deal, passphrase))
