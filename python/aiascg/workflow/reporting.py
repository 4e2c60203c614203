"""The history of an agreement, and what is still open, in words."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal

from aiascg.engine import authority
from aiascg.model import spelling
from aiascg.model.calendars import ZoneTable
from aiascg.model.evidence import Claim, ClaimKind, Record
from aiascg.model.evm import Hex
from aiascg.model.expressions import Money, Ref
from aiascg.model.glossary import Glossary
from aiascg.model.history import Amended, Attested, Deposited, HookCalled, PaidOut, Postponed, Published
from aiascg.model.statement import RecordState
from aiascg.model.terms import Escrow
from aiascg.model.text import LANGUAGES, Text
from aiascg.sealing import accounts, constants
from aiascg.sealing.contract import Contract
from aiascg.sealing.ledger import Line
from aiascg.sealing.sealer import listing, wording
from aiascg.workflow.agreement import Running
from aiascg.workflow.connection import describe
from aiascg.workflow.signers import name_at

_SAID: dict[ClaimKind, Text] = {
    "attest": Text("{who} attested “{what}”", "{who}证明了“{what}”"),
    "confirm": Text("{who} confirmed “{what}”", "{who}确认了“{what}”"),
    "object": Text("{who} objected to “{what}”", "{who}对“{what}”提出了异议"),
    "rule": Text("{who} upheld “{what}”", "{who}裁定“{what}”成立"),
    "waive": Text("{who} waived “{what}”", "{who}放弃了“{what}”"),
}
_CORRECTED = Text("{who} corrected “{what}”", "{who}更正了“{what}”")
_STILL_OWED = Text("{} is still owed under it.", "该项下尚有{}未付。")
_OVERPAID = Text("{} too much has been paid under it.", "该项下已多付{}。")
_STRUCK = Text("{who} struck out “{what}”", "{who}裁定撤销“{what}”")


def short(record: Hex) -> str:
    return record[:10]


def when(contract: Contract, time: datetime | int) -> Text:
    return _when(contract.zone, time if isinstance(time, datetime) else datetime.fromtimestamp(time, UTC))


def _when(zone: ZoneTable, time: datetime) -> Text:
    moment = zone.local(time)
    if moment == zone.end_of(moment.date()):
        return Text(spelling.day(moment, "en"), spelling.day(moment, "zh"))
    return Text(*(spelling.moment(moment.replace(second=0), lang) for lang in ("en", "zh")))


def sum_of(units: int, escrow: Escrow) -> Text:
    return spelling.both(constants.from_units(units, escrow))


def tell(line: Line) -> Text:
    event, contract = line.event, line.contract
    match event:
        case Published():
            where, id_ = describe(contract.venue), line.entry.agreement
            return Text(f"Published on {where.en} as agreement {id_}.", f"已发布至{where.zh}，协议编号 {id_}。")
        case Amended():
            return Text(f"The amendment {short(contract.hash)} is in force.", f"修订 {short(contract.hash)} 已生效。")
        case Deposited():
            who, amount = name_at(event.payer, contract), sum_of(event.amount, contract.escrows[event.escrow][1])
            return Text(f"{who.en} deposited {amount.en} in escrow.", f"{who.zh}已将{amount.zh}存入托管。")
        case PaidOut():
            return _tell_payout(event, contract)
        case Postponed():
            stop = when(contract, event.message.postponed_stop)
            return Text(f"The escrow's long-stop date is now {stop.en}.", f"托管的最后期限已延至{stop.zh}。")
        case HookCalled():
            return Text(f"The hook at {event.target} was called.", f"已调用位于 {event.target} 的钩子合约。")
    assert line.record is not None
    return tell_record(line.record, contract)


def _tell_payout(event: PaidOut, contract: Contract) -> Text:
    escrow, sentences = contract.escrows[event.escrow][1], []
    if event.paid:
        who, amount = name_at(event.payee, contract), sum_of(event.paid, escrow)
        sentences.append(Text(f"The escrow paid {amount.en} to {who.en}.", f"托管已向{who.zh}支付{amount.zh}。"))
    if event.refunded:
        who, amount = name_at(event.payer, contract), sum_of(event.refunded, escrow)
        sentences.append(Text(f"The escrow returned {amount.en} to {who.en}.", f"托管已向{who.zh}退还{amount.zh}。"))
    return listing(sentences, " ", "")


def tell_record(record: Record, contract: Contract) -> Text:
    who, claim, id_ = (
        listing([wording(contract.terms, party) for party in record.signers]),
        record.claim,
        short(record.id),
    )
    if claim is None:
        return Text(
            f"{who.en} signed something unreadable (record {id_}).", f"{who.zh}签署了无法读取的内容（记录 {id_}）。"
        )
    return tell_claim(
        who, wording(contract.terms, claim.subject), claim, record.id, contract.zone, contract.terms.glossary
    )


def tell_claim(who: Text, what: Text, claim: Claim, record: Hex, zone: ZoneTable, glossary: Glossary) -> Text:
    form = _STRUCK if not claim.upheld else _CORRECTED if claim.kind == "attest" and claim.target else _SAID[claim.kind]
    details = [Text(part, part) for part in (claim.member, claim.reference) if part]
    details += [spelling.both(claim.value, glossary)] if claim.value else []
    details += [_when(zone, claim.at)] if claim.at else []
    said = listing([*details, Text(f"record {short(record)}", f"记录 {short(record)}")], "; ", "；")
    return Text(
        f"{form.en.format(who=who.en, what=what.en)} ({said.en}).",
        f"{form.zh.format(who=who.zh, what=what.zh)}（{said.zh}）。",
    )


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
