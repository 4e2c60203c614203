"""The two steps of every signed action: typed data goes out, and a signature comes back. A keystore joins them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from aiascg.model import typed_data
from aiascg.model.calendars import DAY, seconds
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.evm import Address, Hex, from_hex, to_hex
from aiascg.model.text import Text
from aiascg.model.typed_data import Agreement, Signature
from aiascg.sealing.contract import Contract, addresses_of
from aiascg.sealing.messages import Message, message_id
from aiascg.workflow.agreement import find_deal, is_within_reach, look_up, registry_of
from aiascg.workflow.conclusion import conclude
from aiascg.workflow.context import Workspace
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.proposal import latest_draft
from aiascg.workflow.signers import key_at, party_in_any
from aiascg.workflow.unlocking import Ahead, Passphrase, unlock
from aiascg.workflow.wallets import bad_signature, spellings_of
from aiascg.workspace import agreements, outbox
from aiascg.workspace.agreements import Deal

VALID_DAYS = 30


@dataclass(frozen=True, slots=True)
class Request:
    """Give `typed_data` to `eth_signTypedData_v4`, and its answer to `accept_signature`.

    `needed` is False if the workspace or the chain has this signature already.
    """

    name: str
    party: Text
    signer: Address
    digest: Hex
    typed_data: dict[str, Any]
    needed: bool
    notes: tuple[Text, ...] = ()


@dataclass(frozen=True, slots=True)
class Plan:
    """A message that has passed every check and is not stored yet, so that a wrong passphrase changes nothing.

    `contract` is the one that it publishes, or else the one in force. `files` are encrypted attachments.
    `revise` stores the revision that is signed, where the same command has made it.
    """

    deal: Deal
    contract: Contract
    message: Message
    party: Text
    signer: Address
    now: int
    on_chain: bool = False
    valid_days: int = VALID_DAYS
    files: tuple[bytes, ...] = ()
    notes: tuple[Text, ...] = ()
    revise: Callable[[], object] = lambda: None

    def __post_init__(self) -> None:
        if not 1 <= self.valid_days <= 3660:
            raise InputError("bad-validity", "A signature lasts 1 to 3,660 days.", "签名的有效期须为 1 至 3,660 日。")


def _is_needed(workspace: Workspace, plan: Plan) -> bool:
    with workspace.store.read() as db:
        item = outbox.item(db, plan.deal.name, message_id(plan.message))
    held = item.signed.valid_at(plan.now) if item and item.state in outbox.OPEN else ()
    return not plan.on_chain and all(signature.signer != plan.signer for signature in held)


def prepare(workspace: Workspace, plan: Plan) -> Request:
    name, domain = plan.deal.name, plan.deal.venue.domain
    # To the end of a day, so that preparing twice gives the same typed data.
    last_day = plan.contract.zone.moment(plan.now + plan.valid_days * DAY).date()
    deadline = seconds(plan.contract.zone.end_of(last_day)) if plan.message.EXPIRES else 0
    digest = to_hex(typed_data.digest(domain, plan.message, plan.signer, deadline))
    needed = _is_needed(workspace, plan)
    plan.revise()
    for file in plan.files:
        workspace.content.put(file)
    with workspace.store.write() as db:
        agreements.keep_deal(db, plan.deal)
        agreements.add_contract(db, name, plan.contract)
        outbox.ask(db, name, outbox.Asked(digest, outbox.add(db, name, plan.message), plan.signer, deadline))
    wallet = typed_data.for_wallet(domain, plan.message, plan.signer, deadline)
    return Request(name, plan.party, plan.signer, digest, wallet, needed, plan.notes)


def accept_signature(
    workspace: Workspace,
    name: str,
    signature: str | bytes,
    *,
    digest: Hex | None = None,
    party: str | None = None,
    passphrase: Passphrase = None,
) -> Outcome:
    """Takes a wallet's answer to the request with this `digest`, or to any that was prepared for `party`.

    Once the message has all its signatures it goes to the chain. `passphrase` is that of the relayer's key, if any.
    """
    deal, spellings = find_deal(workspace, name), spellings_of(signature)
    signers = _addresses(workspace, name, deal, party) if party else []
    with workspace.store.read() as db:
        requests = outbox.asked(db, name, digest=digest, signers=signers)
        requests = [asked for asked in requests if not party or asked.signer in signers]
        items = {asked.message: outbox.item(db, name, asked.message) for asked in requests}
    if deal is None or not requests:
        raise NotFoundError(
            "no-such-request",
            "No typed data was prepared for this signature. Prepare it first (--typed-data), and sign that.",
            "没有与该签名对应的待签数据。请先生成待签数据（--typed-data），再对其签名。",
        )
    checks: tuple[Callable[[Message, Signature], bool], ...] = (
        lambda message, signed: typed_data.signed_by_key(deal.venue.domain, message, signed),
        lambda message, signed: is_genuine(workspace, deal, message, signed),
    )
    for check, spelling in zip(checks, spellings, strict=True):
        for asked in requests:
            item, candidate = items[asked.message], Signature(asked.signer, spelling, asked.deadline)
            if item and check(item.signed.message, candidate):
                with workspace.store.write() as db:
                    outbox.add_signature(db, name, asked.message, candidate)
                    outbox.reopen(db, name, asked.message)
                is_new = candidate not in item.signed.signatures
                return conclude(workspace, name, item.signed.message, asked.signer, is_new, passphrase)
    raise bad_signature(requests[0].signer)


def _addresses(workspace: Workspace, name: str, deal: Deal | None, who: str) -> list[Address]:
    """While a key is being rotated, its party has two."""
    running = look_up(workspace, deal) if deal else None
    versions = [latest_draft(workspace, name).terms, *([running.contract.terms] if running else [])]
    party = party_in_any(workspace, who, *versions)
    return [address for terms in versions if (address := addresses_of(terms).get(party))]


def is_genuine(workspace: Workspace, deal: Deal, message: Message, signature: Signature) -> bool:
    """By its key or, where there is a chain to ask, by its contract wallet."""
    if typed_data.signed_by_key(deal.venue.domain, message, signature):
        return True
    return is_within_reach(workspace, deal) and registry_of(workspace, deal).accepts(message, signature)


def sign_plan(workspace: Workspace, plan: Plan, passphrase: Passphrase, ahead: Ahead | None = None) -> Outcome:
    """With a key of the workspace. If it is signed already, this only finishes what an earlier run left."""
    name = plan.deal.name
    if not _is_needed(workspace, plan):
        plan.revise()
        outcome = conclude(workspace, name, plan.message, plan.signer, False, passphrase)
    else:
        key_name = key_at(workspace, plan.signer, plan.party)
        if not isinstance(plan.message, Agreement) and is_within_reach(workspace, plan.deal):
            registry_of(workspace, plan.deal).warm_up()
        key = ahead[key_name].result() if ahead and key_name in ahead else unlock(workspace, key_name, passphrase)
        request = prepare(workspace, plan)
        signature = key.sign(from_hex(request.digest))
        outcome = accept_signature(workspace, name, signature, digest=request.digest, passphrase=passphrase)
    return replace(outcome, report=(*outcome.report, *plan.notes))
