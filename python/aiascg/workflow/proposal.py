"""The latest revision of a contract, as it would be signed."""

import secrets

from aiascg.ipfs import cid_of
from aiascg.model.draft import Draft
from aiascg.model.errors import ConflictError
from aiascg.model.history import totals_paid
from aiascg.model.text import Text
from aiascg.model.typed_data import Agreement, Amendment
from aiascg.sealing import cipher
from aiascg.sealing.contract import Contract
from aiascg.sealing.prose import SealedProse
from aiascg.sealing.sealer import fingerprint, listing, seal
from aiascg.workflow.agreement import Running
from aiascg.workflow.connection import choose_venue
from aiascg.workflow.context import Workspace
from aiascg.workflow.questions import open_questions
from aiascg.workflow.unlocking import Passphrase
from aiascg.workspace import agreements, drafts
from aiascg.workspace.agreements import Deal


def latest_draft(workspace: Workspace, name: str) -> Draft:
    with workspace.store.read() as db:
        return drafts.latest(db, name).draft


def fingerprint_of(source: Draft | Contract) -> str:
    document = source.analysis.document if isinstance(source, Draft) else source.sealed.prose.document()
    return fingerprint(document, source.terms)


def new_deal(workspace: Workspace, name: str, passphrase: Passphrase) -> Deal:
    venue = choose_venue(workspace, passphrase)
    return Deal(name, secrets.token_bytes(cipher.SECRET_BYTES), venue, workspace.settings.rpc)


def check_answered(name: str, draft: Draft) -> None:
    if questions := open_questions(draft):
        ids = listing([Text(question.id, question.id) for question in questions])
        raise ConflictError(
            "open-questions",
            f"“{name}” cannot be signed while questions are open: {ids.en}. Answer them, or leave their clauses as "
            f"prose, with `aiascg edit {name}`.",
            f"“{name}”尚有待答问题，不能签署：{ids.zh}。请用 `aiascg edit {name}` 作答，或将相关条款保留为原文。",
        )


def sealed_already(workspace: Workspace, deal: Deal, draft: Draft, previous: Contract | None) -> Contract | None:
    with workspace.store.read() as db:
        return agreements.sealing_of(
            db, deal.name, fingerprint_of(draft), deal.venue, previous.hash if previous else None
        )


def sealed(workspace: Workspace, deal: Deal, draft: Draft, previous: Contract | None = None) -> Contract:
    check_answered(deal.name, draft)
    found = sealed_already(workspace, deal, draft, previous)
    return found or seal(draft.analysis.document, draft.terms, deal.venue, deal.secret, previous)


def is_sealing_of(contract: Contract, draft: Draft) -> bool:
    return contract.terms == draft.terms and contract.sealed.prose == SealedProse.of(draft.analysis.document)


def is_in_force(running: Running, draft: Draft) -> bool:
    return is_sealing_of(running.contract, draft)


def agreement_message(contract: Contract) -> Agreement:
    return Agreement(contract.version.hash(), contract.hash, contract.tree.root, cid_of(contract.encrypted))


def amendment_message(running: Running, new: Contract) -> Amendment:
    paid = totals_paid(line.event for line in running.ledger.lines)
    return Amendment(running.id, running.contract.hash, new.version.hash(), new.hash, cid_of(new.encrypted), paid)
