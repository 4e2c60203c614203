"""The history of an agreement, in words."""

from datetime import UTC, datetime

from aiascg.model import spelling
from aiascg.model.calendars import ZoneTable
from aiascg.model.evidence import Claim, ClaimKind, Record
from aiascg.model.evm import Hex
from aiascg.model.glossary import Glossary
from aiascg.model.history import Amended, Deposited, HookCalled, PaidOut, Postponed, Published
from aiascg.model.terms import Escrow
from aiascg.model.text import Text
from aiascg.sealing import constants
from aiascg.sealing.contract import Contract
from aiascg.sealing.ledger import Line
from aiascg.sealing.sealer import listing, wording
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
