"""Signing, as one side sees it: what is still missing, and who has signed."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from aiascg import readings
from aiascg.model import codec
from aiascg.model.calendars import seconds
from aiascg.model.errors import InputError
from aiascg.model.evm import Address, Hex
from aiascg.model.terms import Party, Terms
from aiascg.model.text import Text
from aiascg.sealing.contract import Contract, addresses_of
from aiascg.sealing.prose import SealedProse
from aiascg.sealing.sealer import check_signable, wording
from aiascg.sealing.wiring import parties_with_keys
from aiascg.workflow import amending, exchange, proposal, signing
from aiascg.workflow.agreement import Running, chain_time, find_deal, look_up, open_agreement
from aiascg.workflow.conclusion import held
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted import seats
from aiascg.workflow.hosted.faults import Failure, told
from aiascg.workflow.hosted.people import DeniedError
from aiascg.workflow.hosted.proposing import revision_seen
from aiascg.workflow.hosted.revisions import Redline, redlines
from aiascg.workflow.hosted.seats import Seat
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.requests import Request, accept_signature
from aiascg.workflow.showing import load
from aiascg.workspace import drafts, members
from aiascg.workspace.agreements import Deal


@dataclass(frozen=True, slots=True)
class Signer:
    """`awaiting` are the party's addresses that have yet to sign: two while it changes its key by an amendment."""

    id: str
    name: Text
    legal_name: str | None
    third: bool
    needs_key: bool
    address: Address | None
    signed: bool
    awaiting: tuple[Address, ...]


@dataclass(frozen=True, slots=True)
class Signing:
    """The state of the latest revision. It has a `contract_hash` from the moment that someone prepares to sign it.

    If it is `published` and not `in_force`, it is an amendment, which makes the `changes` of meaning and of `prose`.
    """

    revision: int
    published: bool
    in_force: bool
    agreement: Hex | None
    contract_hash: Hex | None
    chain_id: int | None
    embedded: bool
    obstacles: tuple[Failure, ...]
    changes: tuple[Text, ...]
    prose: tuple[Redline, ...]
    parties: tuple[Signer, ...]
    can_publish: bool


def signing_state(workspace: Workspace, name: str) -> Signing:
    deal = find_deal(workspace, name)
    return state_of(workspace, load(workspace, name), deal, look_up(workspace, deal) if deal else None)


def state_of(workspace: Workspace, latest: drafts.Revision, deal: Deal | None, running: Running | None) -> Signing:
    draft, old = latest.draft, running.contract if running else None
    in_force = bool(running and proposal.is_in_force(running, draft))
    new = old if in_force else proposal.sealed_already(workspace, deal, draft, old) if deal else None
    if in_force:
        signed = set(addresses_of(draft.terms).values())
    else:
        signed = _signatures(workspace, deal, running, new) if deal and new else set()
    parties = _signers(draft.terms, old, signed)
    return Signing(
        latest.number,
        running is not None,
        in_force,
        running.id if running else None,
        new.hash if new else None,
        deal.venue.chain_id if deal else None,
        deal.venue.is_embedded if deal else workspace.settings.rpc is None,
        () if in_force else _obstacles(latest),
        tuple(change.message for change in readings.diff(old.terms, draft.terms)) if old and not in_force else (),
        redlines(old.sealed.prose.document(), draft.analysis.document) if old and not in_force else (),
        parties,
        running is None and bool(signed) and all(party.signed or party.third for party in parties),
    )


def _signatures(workspace: Workspace, deal: Deal, running: Running | None, new: Contract) -> set[Address]:
    message = proposal.amendment_message(running, new) if running else proposal.agreement_message(new)
    return {each.signer for each in held(workspace, deal.name, message, seconds(chain_time(workspace, deal)))}


def _signers(terms: Terms, old: Contract | None, signed: set[Address]) -> tuple[Signer, ...]:
    addresses, keyed, found = addresses_of(terms), parties_with_keys(terms), []
    for party in terms.of_type(Party):
        address = addresses.get(party.name)
        own = dict.fromkeys(filter(None, (old.addresses.get(party.name) if old else None, address)))
        awaiting = () if party.third else tuple(each for each in own if each not in signed)
        has_signed = bool(address) and not party.third and not awaiting
        about = (party.name, wording(terms, party.name), party.legal_name, party.third, party.name in keyed)
        found.append(Signer(*about, address, has_signed, awaiting))
    return tuple(found)


def _obstacles(latest: drafts.Revision) -> tuple[Failure, ...]:
    draft, found = latest.draft, []
    checks: tuple[Callable[[], None], ...] = (
        lambda: proposal.check_answered(latest.name, draft),
        lambda: check_signable(SealedProse.of(draft.analysis.document), draft.terms),
    )
    for check in checks:
        try:
            check()
        except InputError as error:
            found.append(Failure.of(error))
    return tuple(found)


def prepare_signing(workspace: Workspace, seat: Seat, base: int) -> Request:
    return _of_revision(workspace, seat, base, lambda party: signing.prepare_signing(workspace, seat.contract, party))


def prepare_amendment(
    workspace: Workspace, seat: Seat, base: int, *, drop_records: bool = False, address: Address | None = None
) -> Request:
    """`address` says with which of its two keys a party signs, while it changes its key."""
    if address:
        signers = signing_state(workspace, seat.contract).parties
        own = (key.lower() for party in signers if party.id == seat.party for key in party.awaiting)
        if address.lower() not in own:
            raise DeniedError(
                "not-your-key",
                "No signature of your party is awaited from that address.",
                "该地址不是贵方尚待签署的地址。",
            )

    def prepare(party: str) -> Request:
        return amending.prepare_amendment(workspace, seat.contract, address or party, drop_records=drop_records)

    return _of_revision(workspace, seat, base, prepare)


def _of_revision(workspace: Workspace, seat: Seat, base: int, prepare: Callable[[str], Request]) -> Request:
    """Revisions only grow, so one that is the latest before and after is the one that was sealed."""
    revision_seen(workspace, seat, base)
    request = prepare(seat.own_party())
    revision_seen(workspace, seat, base)
    return replace(request, notes=told(request.notes))


def give_signature(workspace: Workspace, seat: Seat, digest: Hex, signature: str) -> Outcome:
    outcome = accept_signature(workspace, seat.contract, signature, digest=digest.lower(), party=seat.own_party())
    with seats.changing(workspace, seat) as db:
        members.bind(db, seat.contract, seat.own_party())
    return outcome


def exported(workspace: Workspace, seat: Seat, party: str | None = None) -> bytes:
    """The exchange file or, for a `party`, its mandate."""
    if not party:
        return codec.encode(exchange.pack(workspace, seat.contract))
    seats.party_in(open_agreement(workspace, seat.contract).contract.terms, party)
    return codec.encode(exchange.mandate(workspace, seat.contract, party))
