"""What a record leaves open: an answer, a debt, or an escrow's release."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from aiascg.engine import authority
from aiascg.model import spelling
from aiascg.model.evidence import Claim
from aiascg.model.evm import Hex
from aiascg.model.expressions import Money, Ref
from aiascg.model.history import Attested
from aiascg.model.statement import RecordState
from aiascg.model.text import LANGUAGES, Text
from aiascg.sealing import accounts, constants
from aiascg.sealing.contract import Contract
from aiascg.sealing.sealer import listing, wording
from aiascg.workflow.agreement import Running
from aiascg.workflow.reporting import sum_of, when
from aiascg.workflow.signers import name_at

_STILL_OWED = Text("{} is still owed under it.", "该项下尚有{}未付。")
_OVERPAID = Text("{} too much has been paid under it.", "该项下已多付{}。")


def still_open(running: Running, record: Hex) -> tuple[tuple[Text, ...], list[Text]]:
    """Who has yet to answer the record, or the one that it answers, and the sentences that say so."""
    states = {state.id: state for state in running.statement().evidence}
    if (state := states.get(record)) is None or state.claim is None:
        return (), []
    if state.claim.kind in ("confirm", "object", "rule"):
        state = states.get(state.claim.target or "", state)
    assert state.claim is not None
    contract, terms = running.contract, running.contract.terms
    what, others = (
        wording(terms, state.claim.subject),
        [p for p in authority.signatories(terms) if p not in state.signers],
    )
    if state.standing == "disputed":
        deciders = tuple(wording(terms, party) for party in authority.holders(terms, "arbiter"))
        who = listing([*deciders, Text("all parties together", "全体当事方共同")], " or ", "或")
        return deciders, [
            Text(f"“{what.en}” is disputed until {who.en} rule on it.", f"“{what.zh}”存在争议，有待{who.zh}裁定。")
        ]
    if state.standing not in ("provisional", "final"):
        return (), [state.reason] if state.reason and state.standing == "passed_over" else []
    waiting = tuple(wording(terms, party) for party in others) if state.standing == "provisional" else ()
    sentences = [_provisional(contract, state, listing(list(waiting), " and ", "和"))] if waiting else []
    releasing, about_escrow = _unreleased(running, state.claim)
    return waiting or releasing, [*_left_to_pay(running, state.claim.subject), *sentences, *about_escrow]


def _left_to_pay(running: Running, subject: str) -> Iterator[Text]:
    """So that a part payment, or one that was recorded twice, is seen at once."""
    norms = [norm for norm in running.statement().norms if norm.name == subject]
    owed = (norm.unpaid for norm in norms if norm.state in ("active", "breached"))
    for amounts, form in ((owed, _STILL_OWED), ((norm.overpaid for norm in norms), _OVERPAID)):
        totals: dict[str, Decimal] = defaultdict(Decimal)
        for amount in filter(None, amounts):
            totals[amount.currency] += amount.value
        for total in (spelling.both(Money(value, currency)) for currency, value in totals.items() if value):
            yield Text(form.en.format(total.en), form.zh.format(total.zh))


def _provisional(contract: Contract, state: RecordState, who: Text) -> Text:
    if state.final_at is None:
        return Text(f"It is provisional until {who.en} confirms it.", f"在{who.zh}确认之前，该记录为暂定。")
    end = when(contract, state.final_at)
    return Text(
        f"It is provisional until {who.en} confirms it, or {end.en} passes without an objection.",
        f"在{who.zh}确认之前，该记录为暂定；至{end.zh}无人异议的，即告确定。",
    )


def _unreleased(running: Running, claim: Claim) -> tuple[tuple[Text, ...], list[Text]]:
    contract, name, held = running.contract, running.deal.name, accounts.accounts(running.ledger)
    recorded = {line.event.gate for line in running.ledger.lines if isinstance(line.event, Attested)}
    waiting, sentences = [], []
    for number, (leaf, term) in contract.escrows.items():
        releases = [release for release in contract.sealed.wiring.leaves.releases if release.escrow == leaf]
        if term.release != Ref(claim.subject) or running.seconds > held[number].stop:
            continue
        if (rest := releases[0].total - held[number].paid) <= 0:
            continue
        payer, what, amount = name_at(leaf.payer, contract), wording(contract.terms, claim.subject), sum_of(rest, term)
        if any(release.gate.number in recorded for release in releases):
            en = f"The escrow will pay {amount.en} as soon as {payer.en} deposits it."
            zh = f"{payer.zh}存入款项后，托管将立即支付{amount.zh}。"
        elif paid_otherwise(running, number):
            en = "The secured payment was made another way, or is no longer owed, so this releases nothing. "
            en += "`aiascg escrow` pays or returns what the escrow holds."
            zh = "所担保的款项已另行支付或不再应付，故不释放托管款。可用 `aiascg escrow` 支付或退还余额。"
        else:
            waiting.append(payer)
            commands = (shlex.join(["aiascg", "evidence", name, what[lang], "--as", payer[lang]]) for lang in LANGUAGES)
            en = f"The escrow pays {amount.en} once {payer.en} confirms it (`{next(commands)}`) or the arbiter upholds "
            en += "it. Silence does not release it."
            zh = f"经{payer.zh}确认（`{next(commands)}`）或争议裁决人裁定成立后，托管将支付{amount.zh}。"
            zh += "沉默不会释放托管款。"
        sentences.append(Text(en, zh))
    return tuple(waiting), sentences


def paid_otherwise(running: Running, escrow: int) -> bool:
    """Whether releasing an escrow's fixed sum would pay what is not owed."""
    term = running.contract.escrows[escrow][1]
    through_escrow = constants.from_units(accounts.accounts(running.ledger)[escrow].paid, term).value
    return any(
        norm.state in ("waived", "ended") or bool(norm.paid and norm.paid.value > through_escrow)
        for norm in running.statement().norms
        if norm.name == term.secures.id
    )
