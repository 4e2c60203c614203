"""Signing a contract."""

from dataclasses import replace

from aiascg.engine import authority
from aiascg.model.calendars import seconds
from aiascg.model.draft import Draft
from aiascg.model.errors import ConflictError, InputError
from aiascg.model.text import Text
from aiascg.sealing.prose import SealedProse
from aiascg.sealing.sealer import check_signable, listing, wording
from aiascg.workflow import proposal
from aiascg.workflow.agreement import chain_time, find_deal, look_up
from aiascg.workflow.connection import choose_venue, describe, node_was_given
from aiascg.workflow.context import Workspace
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.preflight import review
from aiascg.workflow.requests import VALID_DAYS, Plan, Request, prepare, sign_plan
from aiascg.workflow.signers import party_for
from aiascg.workflow.unlocking import Passphrase, unlock_ahead
from aiascg.workspace import agreements
from aiascg.workspace.agreements import Deal


def sign(
    workspace: Workspace,
    name: str,
    party: str,
    *,
    passphrase: Passphrase = None,
    valid_days: int = VALID_DAYS,
    move: bool = False,
) -> Outcome:
    """Sign the latest revision with a key of the workspace. `party` is a key's name, a party's name or an address.

    The first signature or export fixes the chain. `move` fixes it anew, from the present settings.
    """
    ahead = unlock_ahead(workspace, party, passphrase)
    return sign_plan(workspace, _plan(workspace, name, party, valid_days, move, passphrase), passphrase, ahead)


def prepare_signing(
    workspace: Workspace,
    name: str,
    party: str,
    *,
    passphrase: Passphrase = None,
    valid_days: int = VALID_DAYS,
    move: bool = False,
) -> Request:
    """As `sign`, for a wallet. `passphrase` is the relayer's, in case a registry has to be deployed."""
    return prepare(workspace, _plan(workspace, name, party, valid_days, move, passphrase))


def signatory(workspace: Workspace, draft: Draft, who: str) -> str:
    party = party_for(workspace, draft.terms, who)
    if party not in authority.signatories(draft.terms):
        name = wording(draft.terms, party)
        signing = listing([wording(draft.terms, each) for each in authority.signatories(draft.terms)])
        raise InputError(
            "not-a-signatory",
            f"{name.en} is a third party, and does not sign the contract. That is for {signing.en}.",
            f"{name.zh}是第三方，无须签署合同。应由{signing.zh}签署。",
        )
    return party


def _plan(workspace: Workspace, name: str, who: str, valid_days: int, move: bool, passphrase: Passphrase) -> Plan:
    draft, deal = proposal.latest_draft(workspace, name), find_deal(workspace, name)
    party = signatory(workspace, draft, who)
    notes: list[Text] = []
    if deal is None:
        if workspace.settings.rpc:  # before a registry is deployed for it
            proposal.check_answered(name, draft)
            check_signable(SealedProse.of(draft.analysis.document), draft.terms)
        deal = proposal.new_deal(workspace, name, passphrase)
    elif deal.agreement is None and (move or (deal.venue.is_embedded and node_was_given(workspace))):
        deal, notes = _moved(workspace, deal, draft, passphrase)

    if running := look_up(workspace, deal):
        if not proposal.is_in_force(running, draft):
            raise ConflictError(
                "already-published",
                f"“{name}” is published, and has been edited since. Sign the changes with `aiascg amend {name}`.",
                f"“{name}”已经发布，此后又有修改。请用 `aiascg amend {name}` 签署修订。",
            )
        contract, message = running.contract, proposal.agreement_message(running.ledger.versions[0])
    else:
        contract = proposal.sealed(workspace, deal, draft)
        message = proposal.agreement_message(contract)
        notes += review(workspace, deal, draft, contract)
    now, address = seconds(chain_time(workspace, deal)), contract.addresses[party]
    deal = deal if deal.venue.is_embedded else replace(deal, node=workspace.settings.rpc or deal.node)
    who_signs = wording(contract.terms, party)
    return Plan(deal, contract, message, who_signs, address, now, bool(running), valid_days, notes=tuple(notes))


def _moved(workspace: Workspace, deal: Deal, draft: Draft, passphrase: Passphrase) -> tuple[Deal, list[Text]]:
    venue = choose_venue(workspace, passphrase)
    with workspace.store.read() as db:
        signed = agreements.signers(db, deal.name)
    notes = []
    if signed and venue != deal.venue:
        who, where = listing([wording(draft.terms, party) for party in signed]), describe(deal.venue)
        notes.append(
            Text(
                f"What {who.en} signed earlier was for {where.en}, and does not count here.",
                f"{who.zh}此前的签名针对{where.zh}，在此无效。",
            )
        )
    return replace(deal, venue=venue, node=workspace.settings.rpc), notes
