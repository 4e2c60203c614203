"""Auditing an agreement of this workspace, a bundle, or a sealed contract against a node."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path

from aiascg.audit import bundle as bundles
from aiascg.audit.verdicts import CHECKS, Result
from aiascg.audit.verifier import Audit, verify
from aiascg.chain import Registry
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.evm import Hex
from aiascg.model.files import write_durably
from aiascg.model.text import Lang
from aiascg.sealing.contract import Contract, Venue
from aiascg.sealing.ledger import Ledger
from aiascg.sealing.sealer import check_signable
from aiascg.workflow.agreement import open_agreement, registry_of
from aiascg.workflow.connection import chain_file, describe, open_registry
from aiascg.workflow.context import Workspace
from aiascg.workflow.naming import names_a_file


@dataclass(frozen=True, slots=True)
class CheckReport:
    number: int
    name: str
    shows: str
    result: Result
    details: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class AuditReport:
    """`passed` means that no check failed; some may not have been possible. `at` is the time of its statement."""

    passed: bool
    agreement: Hex | None
    entries: int | None
    at: datetime | None
    checks: tuple[CheckReport, ...]


@dataclass(frozen=True)
class Examined:
    audit: Audit
    members: bundles.Members = field(repr=False)

    def report(self, lang: Lang = "en") -> AuditReport:
        ledger, statement = self.audit.ledger, self.audit.statement
        checks = (
            CheckReport(v.number, v.name, CHECKS[v.name][lang], v.result, tuple(detail[lang] for detail in v.details))
            for v in self.audit.verdicts
        )
        agreement, entries = (ledger.lines[0].entry.agreement, len(ledger.lines)) if ledger else (None, None)
        return AuditReport(self.audit.passed, agreement, entries, statement.at if statement else None, tuple(checks))

    def bundle(self) -> bytes:
        return bundles.pack(self.members)

    def html(self) -> str:
        from aiascg.workflow.audit_page import render

        return render(self.audit)


def run_audit(
    workspace: Workspace,
    source: str | Path,
    *,
    bundle: str | Path | None = None,
    report: str | Path | None = None,
    sealed: str | Path | None = None,
    lang: Lang = "en",
) -> AuditReport:
    """`source` is a contract's name, a bundle, or a sealed contract. The keywords name files to write.

    `bundle` and `sealed` let their reader see the whole contract and all its evidence. `report` is one HTML page.
    """
    if isinstance(source, Path) or names_a_file(workspace, source):
        examined = examine_file(workspace, Path(source))
    else:
        examined = examine(workspace, source)
    if bundle:
        write_durably(Path(bundle), examined.bundle())
    if report:
        write_durably(Path(report), examined.html().encode())
    if sealed and (first := examined.members.get(bundles.contract_path(0))):
        write_durably(Path(sealed), first)
    return examined.report(lang)


def examine(workspace: Workspace, name: str) -> Examined:
    running = open_agreement(workspace, name)
    members = bundles.collect(running.ledger, workspace.content.get)
    registry = None if running.is_copy else registry_of(workspace, running.deal)
    return Examined(verify(members, lambda _venue: registry), members)


def examine_file(workspace: Workspace, path: Path) -> Examined:
    bundles.check_size(path.stat().st_size)
    data, connect = path.read_bytes(), partial(_own_node, workspace)
    if not data.startswith(b"{"):
        unpacked = bundles.unpack(data)
        return Examined(verify(unpacked, connect, packed=data), unpacked)
    members = bundles.collect(_from_chain(workspace, Contract.decode(data)), workspace.content.get)
    return Examined(verify(members, connect, with_attachments=False), members)


def _own_node(workspace: Workspace, venue: Venue) -> Registry | None:
    """Only the auditor chooses the node: a file never names one."""
    if venue.is_embedded:
        return open_registry(workspace, venue) if chain_file(workspace, venue).exists() else None
    return open_registry(workspace, venue) if workspace.settings.rpc else None


def _from_chain(workspace: Workspace, first: Contract) -> Ledger:
    """Later versions come from IPFS."""
    check_signable(first.sealed.prose, first.terms, signed=True)
    if (registry := _own_node(workspace, first.venue)) is None:
        where = describe(first.venue)
        raise InputError(
            "no-node",
            f"A sealed contract holds no history. Name a node of {where.en} with --rpc URL, or audit a bundle.",
            f"封存合同不含历史记录。请用 --rpc URL 指定{where.zh} 的节点，或改为审计审计包。",
        )
    if not (entries := registry.history(first.version.hash()).entries):
        raise NotFoundError(
            "not-published",
            "The chain has no agreement that began with this contract. Give its first version, as it was published.",
            "链上没有以该合同为初始版本的协议。请提供发布时的第一个版本。",
        )

    def find(hash_: Hex, cid: str) -> Contract:
        return first if hash_ == first.hash else Contract.decrypt(workspace.content.get(cid), first.sealed.secret)

    return Ledger(entries, find)
