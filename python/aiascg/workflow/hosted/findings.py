"""What the checks found. A dismissal is one side's own note, and hides nothing from the other."""

import hashlib
from dataclasses import dataclass

from msgspec.structs import replace
from sqlalchemy import Connection

from aiascg.model import codec
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.fairness import Edge, Fairness, OneSided
from aiascg.model.findings import Finding
from aiascg.model.text import Lang, Text
from aiascg.workflow import checking
from aiascg.workflow.checking import Counts
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import seats
from aiascg.workflow.hosted.seats import Seat
from aiascg.workspace import concepts, drafts, negotiation
from aiascg.workspace.recent import Recent

_KEPT_CHARACTERS = 5_000_000


@dataclass(frozen=True, slots=True)
class Balance:
    """A party's norms, counted, and the `sums` that it must pay."""

    party: Text
    duties: int
    prohibitions: int
    permissions: int
    powers: int
    sums: tuple[Text, ...]


@dataclass(frozen=True, slots=True)
class Graph:
    """`shared` counts the norms of every party or of either, and `unassigned` those whose bearer is not known."""

    parties: tuple[Balance, ...]
    debts: tuple[Edge, ...]
    one_sided: tuple[OneSided, ...]
    shared: int
    unassigned: int


@dataclass(frozen=True, slots=True)
class Report:
    revision: int
    findings: tuple[Finding, ...]
    counts: Counts
    summary: Text
    fairness: Graph


def _graph(found: Fairness) -> Graph:
    parties = tuple(
        Balance(p.party, p.duties, p.prohibitions, p.permissions, p.powers, tuple(stake.text for stake in p.sums))
        for p in found.parties
    )
    return Graph(parties, found.debts, found.one_sided, found.shared, found.unassigned)


def _reasons(db: Connection, seat: Seat, latest: drafts.Revision) -> dict[str, str]:
    """Those given on the command line are the owner's. An empty reason takes one back."""
    local = latest.draft.decisions.dismissed if seat.user.owner else {}
    own = negotiation.dismissed(db, seat.contract, _side(seat))
    return {id_: reason for id_, reason in (local | own).items() if reason}


def _side(seat: Seat) -> str:
    """Whoever brought a contract reviews it before they choose a side, and keeps those notes when they do."""
    return seat.party or seat.user.id


def _checked(workspace: Workspace, seat: Seat) -> checking.Report:
    """Each side loads the same findings again with every page."""
    with workspace.store.read() as db:
        latest = drafts.latest(db, seat.contract)
        reasons, own_concepts = _reasons(db, seat, latest), concepts.load(db)
    key = hashlib.sha256(codec.encode((latest.name, latest.number, reasons, own_concepts))).digest()
    recent: Recent[bytes, checking.Report] = workspace.resource("findings", lambda: Recent(_KEPT_CHARACTERS))
    if (found := recent.get(key)) is None:
        draft = replace(latest.draft, decisions=replace(latest.draft.decisions, dismissed=reasons))
        found = checking.check_draft(draft, workspace, revision=latest.number)
        recent.put(key, found, len(found.text))
    return found


def report(workspace: Workspace, seat: Seat) -> Report:
    found = _checked(workspace, seat)
    return Report(found.revision or 0, found.findings, found.counts, found.summary, _graph(found.fairness))


def graph(workspace: Workspace, seat: Seat, lang: Lang) -> str:
    return checking.fairness_svg(_checked(workspace, seat).fairness, lang)


def dismiss(workspace: Workspace, seat: Seat, id_: str, reason: str) -> Report:
    """With an empty reason, the finding stands again."""
    finding = next((each for each in report(workspace, seat).findings if each.id == id_), None)
    if finding is None:
        raise NotFoundError(
            "no-such-finding",
            "The latest revision has no such finding. Load the findings again.",
            "最新一稿没有该问题。请重新加载检查结果。",
        )
    if finding.blocks_signing and reason:
        raise InputError(
            "blocks-signing",
            "This finding blocks signing, so it cannot be dismissed. Correct the terms.",
            "该问题导致合同无法签署，不能忽略。请更正条款。",
        )
    with seats.changing(workspace, seat) as db:
        negotiation.dismiss(db, seat.contract, _side(seat), id_, reason)
    return report(workspace, seat)
