"""Amending a running agreement, which is also how a key is rotated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial

from aiascg import engine, readings
from aiascg.model.draft import Draft
from aiascg.model.errors import ConflictError, InputError
from aiascg.model.evm import Address, Hex
from aiascg.model.history import Amended
from aiascg.model.text import Text
from aiascg.sealing.accounts import accounts
from aiascg.sealing.contract import Contract
from aiascg.sealing.messages import needed
from aiascg.sealing.sealer import listing, wording
from aiascg.workflow import proposal
from aiascg.workflow.agreement import Running, open_agreement
from aiascg.workflow.comparing import prose_changes
from aiascg.workflow.conclusion import held
from aiascg.workflow.context import Workspace
from aiascg.workflow.outcome import Outcome
from aiascg.workflow.preflight import review
from aiascg.workflow.requests import VALID_DAYS, Plan, Request, prepare, sign_plan
from aiascg.workflow.signers import name_at, party_in_any
from aiascg.workflow.unlocking import Passphrase


@dataclass(frozen=True, slots=True)
class Proposed:
    """What the latest revision would change of the agreement in force. `changes` is empty if they are the same."""

    name: str
    agreement: Hex
    changes: tuple[Text, ...]
    signed: tuple[Text, ...] = ()
    waiting_for: tuple[Text, ...] = ()


def proposed_amendment(workspace: Workspace, name: str) -> Proposed:
    running, draft = open_agreement(workspace, name), proposal.latest_draft(workspace, name)
    if proposal.is_in_force(running, draft):
        return Proposed(name, running.id, ())
    new = proposal.sealed(workspace, running.deal, draft, running.contract)
    message = proposal.amendment_message(running, new)
    need, signatures = needed(message, running.contract, new), held(workspace, name, message, running.seconds)
    signed = tuple(_signer(each.signer, running.contract, new) for each in signatures)
    waiting = tuple(_signer(address, running.contract, new) for address in need.missing(signatures)) if need else ()
    return Proposed(name, running.id, _changes(running.contract, new), signed, waiting)


def amend(
    workspace: Workspace,
    name: str,
    party: str,
    *,
    keys: Mapping[str, str] | None = None,
    drop_records: bool = False,
    valid_days: int = VALID_DAYS,
    passphrase: Passphrase = None,
) -> Outcome:
    """Sign the latest revision as an amendment. The last signature puts it in force.

    `keys` first gives parties new keys, by name or address; such a party signs with both its old key and its new one.
    """
    plans = _plans(workspace, name, party, keys, drop_records, valid_days)
    own = [plan for plan in plans if workspace.keys.name_of(plan.signer)] or plans
    outcomes = [sign_plan(workspace, plan, passphrase) for plan in own]
    return replace(outcomes[-1], changed=any(outcome.changed for outcome in outcomes))


def prepare_amendment(
    workspace: Workspace,
    name: str,
    party: str,
    *,
    keys: Mapping[str, str] | None = None,
    drop_records: bool = False,
    valid_days: int = VALID_DAYS,
) -> Request:
    """As `amend`, for a wallet. A party that rotates its key is asked twice; an address as `party` says for which."""
    plans = _plans(workspace, name, party, keys, drop_records, valid_days)
    signed = {signature.signer for signature in held(workspace, name, plans[0].message, plans[0].now)}
    return prepare(
        workspace, min(plans, key=lambda plan: (plan.signer.lower() != party.lower(), plan.signer in signed))
    )


def _with_keys(workspace: Workspace, name: str, keys: Mapping[str, str]) -> tuple[Draft, Callable[[], object]]:
    """The latest revision with these keys, and what stores it."""
    from aiascg.workflow.drafting import edit
    from aiascg.workflow.edits import Editor, Edits
    from aiascg.workflow.reader import Reader
    from aiascg.workflow.showing import load

    latest = load(workspace, name)
    editor = Editor(workspace, Reader(workspace), latest.draft)
    editor.apply(Edits(parties=keys))
    return editor.draft, cache(partial(edit, workspace, name, base=latest.number, parties=keys))


def _plans(
    workspace: Workspace, name: str, who: str, keys: Mapping[str, str] | None, drop_records: bool, valid_days: int
) -> list[Plan]:
    """One for each address with which the party must sign."""
    running = open_agreement(workspace, name)
    draft, revise = (
        _with_keys(workspace, name, keys) if keys else (proposal.latest_draft(workspace, name), lambda: None)
    )
    old, notes = running.contract, []
    if on_chain := proposal.is_in_force(running, draft):
        last = [line.event for line in running.ledger.lines if isinstance(line.event, Amended)]
        if not last:
            raise ConflictError(
                "nothing-to-amend",
                f"The latest revision of “{name}” is the one in force. Change it with `aiascg edit {name}` first.",
                f"“{name}”的最新一稿即现行版本。请先用 `aiascg edit {name}` 修改。",
            )
        (old, new), message = running.ledger.versions[-2:], last[-1].message
    else:
        new = proposal.sealed(workspace, running.deal, draft, old)
        message = proposal.amendment_message(running, new)
        _check_carried_over(running, new, drop_records)
        changes = [Text(f"  {change.en}", f"  {change.zh}") for change in _changes(old, new)]
        notes = [Text("What it changes:", "变更内容："), *changes, *review(workspace, running.deal, draft, new)]

    party, everyone = party_in_any(workspace, who, new.terms, old.terms), {*old.version.parties, *new.version.parties}
    addresses = dict.fromkeys(each.addresses.get(party) for each in (old, new))
    plans = [
        Plan(
            running.deal,
            new,
            message,
            name_at(address, old, new),
            address,
            running.seconds,
            on_chain,
            valid_days,
            notes=tuple(notes),
            revise=revise,
        )
        for address in addresses
        if address and address in everyone
    ]
    if not plans:
        third, signing = wording(new.terms, party), listing([name_at(address, new) for address in new.version.parties])
        raise InputError(
            "not-a-signatory",
            f"{third.en} is a third party, and does not sign amendments. That is for {signing.en}.",
            f"{third.zh}是第三方，无须签署修订。应由{signing.zh}签署。",
        )
    return plans


def _signer(address: Address, old: Contract, new: Contract) -> Text:
    who = name_at(address, old, new)
    return Text(f"{who.en} (new key)", f"{who.zh}（新密钥）") if address not in old.version.parties else who


def _changes(old: Contract, new: Contract) -> tuple[Text, ...]:
    changes = [change.message for change in readings.diff(old.terms, new.terms)]
    if clauses := [each.clause for each in prose_changes(old.sealed.prose.document(), new.sealed.prose.document())]:
        changes.append(
            Text(f"The prose changes in: {', '.join(clauses)}.", f"以下条款的原文有改动：{'、'.join(clauses)}。")
        )
    return tuple(changes) or (Text("Only the layout or the order changes.", "仅排版或顺序有改动。"),)


def _check_carried_over(running: Running, new: Contract, drop_records: bool) -> None:
    """Funds and records outlast an amendment, unless the signer says that the records may go."""
    old = running.contract
    for number, account in accounts(running.ledger).items():
        if account.balance and (number not in new.escrows or _measure(old, number) != _measure(new, number)):
            what = wording(old.terms, old.escrows[number][1].secures.id)
            raise ConflictError(
                "funded-escrow-dropped",
                f"The escrow for “{what.en}” still holds funds. Keep it, with its token and currency, or pay it "
                "out first.",
                f"“{what.zh}”的托管中仍有资金。请保留该托管及其代币和币种，或先将其付清。",
            )
    if drop_records:
        return

    after = engine.evaluate(new.terms, running.ledger.records, running.now, new.zone).evidence
    counted = {state.id for state in running.statement().evidence if state.standing != "passed_over"}
    if lost := {s.claim.subject for s in after if s.claim and s.standing == "passed_over" and s.id in counted}:
        what = listing([wording(old.terms, subject) for subject in sorted(lost)])
        raise ConflictError(
            "records-dropped",
            f"Under the amendment, the evidence of {what.en} would no longer count. Keep their names and attesters or, "
            "if that is meant, sign with --drop-records.",
            f"按该修订，{what.zh}的证据将不再计入。请保留其名称和证明人；如确有此意，请加上 --drop-records 签署。",
        )


def _measure(contract: Contract, number: int) -> tuple[str, int]:
    term = contract.escrows[number][1]
    return term.cap.currency, term.decimals
