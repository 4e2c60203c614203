"""A copy of the latest revision, for paper and a company seal."""

from dataclasses import dataclass

from aiascg.model.evm import Address, Hex
from aiascg.model.text import LANGUAGES, Lang
from aiascg.readings.writer import Writer
from aiascg.workflow.agreement import find_deal, look_up
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import seats
from aiascg.workflow.hosted.approvals import ADDED, terms_by_clause
from aiascg.workflow.hosted.closing import Signer, state_of
from aiascg.workflow.showing import load


@dataclass(frozen=True, slots=True)
class PrintedClause:
    id: str
    label: str
    heading: str
    text: str
    readings: dict[Lang, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Copy:
    """`added` are the terms of no clause."""

    title: str
    revision: int
    language: Lang
    parties: tuple[Signer, ...]
    contract_hash: Hex | None
    agreement: Hex | None
    chain_id: int | None
    registry: Address | None
    in_force: bool
    clauses: tuple[PrintedClause, ...]
    added: dict[Lang, tuple[str, ...]]


def printable_copy(workspace: Workspace, name: str) -> Copy:
    deal, latest = find_deal(workspace, name), load(workspace, name)
    draft, state = latest.draft, state_of(workspace, latest, deal, look_up(workspace, deal) if deal else None)
    terms, writers = terms_by_clause(draft), {lang: Writer(draft.terms.glossary, lang) for lang in LANGUAGES}

    def said(clause: str) -> dict[Lang, tuple[str, ...]]:
        return {lang: tuple(map(writer.write, terms[clause])) for lang, writer in writers.items()}

    with workspace.store.read() as db:
        title = seats.title_of(db, name, draft)
    document = draft.analysis.document
    return Copy(
        title,
        latest.number,
        document.language,
        state.parties,
        state.contract_hash,
        state.agreement,
        state.chain_id,
        deal.venue.registry if deal else None,
        state.in_force,
        tuple(PrintedClause(each.id, each.label, each.heading, each.text, said(each.id)) for each in document.clauses),
        said(ADDED),
    )
