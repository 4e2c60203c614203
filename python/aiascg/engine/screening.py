"""What makes a record impossible on its face. The same tests refuse a claim and pass over a record."""

from datetime import datetime

from aiascg.engine.arithmetic import ratio
from aiascg.engine.authority import Quorum, Subject
from aiascg.engine.contract import Contract, is_duty
from aiascg.model import money, spelling
from aiascg.model.calendars import YEARS, seconds
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.evidence import Claim, Record
from aiascg.model.expressions import Money, Number, Percent, Quantity
from aiascg.model.terms import Fact, Interest, Norm
from aiascg.model.text import Text

_SUBJECTS = (Norm, Fact, Interest)
DIGITS = 30  # on either side of the point
_VERBS = {
    "attest": Text("attest", "证明"),
    "confirm": Text("confirm", "确认"),
    "object": Text("object to", "质疑"),
    "rule": Text("rule on", "裁定"),
    "waive": Text("waive", "放弃"),
}
# Only a temperature can be measured below zero.
_DEGREES = ("°", "℃", "℉", "degree", "celsius", "fahrenheit", "摄氏", "华氏")


def screen(contract: Contract, record: Record) -> Claim:
    """The record's claim, or an InputError that says why it cannot stand."""
    claim = record.claim
    if claim is None:
        who = listed(contract, record.signers)
        raise InputError(
            "unreadable",
            f"What {who.en} signed cannot be read, and establishes nothing.",
            f"{who.zh}签署的内容无法读取，不能证明任何事实。",
        )
    term = contract.named.get(claim.subject)
    if not isinstance(term, _SUBJECTS):
        name = contract.wording(claim.subject)
        raise NotFoundError(
            "unknown_subject",
            f"The terms have no fact or norm “{name.en}”.",
            f"条款中没有名为“{name.zh}”的事实或权利义务。",
        )
    if not record.from_escrow:
        _check_authority(contract, claim, record.signers)
    if claim.at or claim.until:
        _check_times(contract, claim, term, record)
    if claim.party and claim.party not in contract.parties:
        who = contract.wording(claim.party)
        raise NotFoundError("unknown_party", f"“{who.en}” is not a party.", f"“{who.zh}”不是合同当事人。")
    if claim.kind in ("confirm", "object", "rule") and claim.target is None:
        raise InputError("no_target", "Name the record that this answers.", "请指明所针对的记录。")
    if claim.kind in ("attest", "waive") or claim.value:
        _check_value(contract, claim, term, record.from_escrow)
    return claim


def listed(contract: Contract, names: tuple[str, ...], joint: Text = Text("and", "和")) -> Text:  # noqa: B008
    words = [contract.wording(name) for name in names] or [Text("nobody", "无人")]
    if len(words) == 1:
        return words[0]
    return Text(
        f"{', '.join(word.en for word in words[:-1])} {joint.en} {words[-1].en}",
        f"{'、'.join(word.zh for word in words[:-1])}{joint.zh}{words[-1].zh}",
    )


def _quorum(contract: Contract, quorum: Quorum) -> Text:
    if quorum.threshold == 1:
        return listed(contract, quorum.parties, Text("or", "或"))
    who = listed(contract, quorum.parties)
    if quorum.threshold == len(quorum.parties):
        return Text(f"{who.en} together", f"{who.zh}共同")
    return Text(f"{quorum.threshold} of {who.en}", f"{who.zh}中的{quorum.threshold}方")


def _check_authority(contract: Contract, claim: Claim, signers: tuple[str, ...]) -> None:
    if contract.allows(claim.subject, claim.kind, signers):
        return
    quorums = contract.quorums(claim.subject, claim.kind)
    name, verb = contract.wording(claim.subject), _VERBS[claim.kind]
    if not quorums:
        why = Text("it is a fact", "其为事实")
        if claim.kind != "waive":
            why = Text(
                "it follows from the facts that it names, so attest those", "其结果由所涉事实决定，请证明该等事实"
            )
        raise InputError(
            "no_authority",
            f"Nobody can {verb.en} “{name.en}”: {why.en}.",
            f"任何一方均不能{verb.zh}“{name.zh}”：{why.zh}。",
        )
    able, who = [_quorum(contract, quorum) for quorum in quorums], listed(contract, signers)
    raise InputError(
        "no_authority",
        f"{who.en} cannot {verb.en} “{name.en}”. That is for {', or '.join(text.en for text in able)}.",
        f"{who.zh}无权{verb.zh}“{name.zh}”，应由{'，或由'.join(text.zh for text in able)}{verb.zh}。",
    )


def check_moment(moment: datetime) -> None:
    if moment.utcoffset() is None or moment.year not in YEARS:
        raise InputError(
            "bad_time",
            f"The time {moment.isoformat()} needs a UTC offset and a year from {YEARS[0]} to {YEARS[-1]}.",
            f"时间{moment.isoformat()}须带有UTC时差，且年份须在{YEARS[0]}至{YEARS[-1]}之间。",
        )


def _check_times(contract: Contract, claim: Claim, term: Subject, record: Record) -> None:
    for moment in filter(None, (claim.at, claim.until)):
        check_moment(moment)
        if moment > record.recorded and seconds(moment) > seconds(record.recorded):
            given, now = (contract.clock.zone.local(time) for time in (moment, record.recorded))
            raise InputError(
                "future_time",
                f"{spelling.moment(given, 'en')} is after the time of recording, {spelling.moment(now, 'en')}. "
                "Evidence can only tell of what has happened.",
                f"{spelling.moment(given, 'zh')}晚于记录时间{spelling.moment(now, 'zh')}。证据只能证明已经发生的事实。",
            )
    if claim.until and not (isinstance(term, Fact) and term.kind == "period"):
        name = contract.wording(term.name)
        raise InputError(
            "not_a_period", f"“{name.en}” is not a period, so it has no end.", f"“{name.zh}”不是期间，没有结束时间。"
        )
    if claim.at and claim.until and claim.until < claim.at:
        raise InputError("bad_period", "The period ends before it starts.", "期间的结束时间早于开始时间。")


def _check_value(contract: Contract, claim: Claim, term: Subject, from_escrow: bool) -> None:
    value, name = claim.value, contract.wording(term.name)
    payment = term.name in contract.payments
    if value is None:
        if from_escrow or (isinstance(term, Fact) and term.kind not in ("event", "period")):
            raise InputError("no_value", f"“{name.en}” needs a value.", f"“{name.zh}”须提供数值。")
        return
    digits = value.value.as_tuple()
    if not isinstance(digits.exponent, int) or digits.exponent < -DIGITS or value.value.adjusted() >= DIGITS:
        raise InputError(
            "bad_value",
            f"A value has at most {DIGITS} digits on either side of the point.",
            f"数值的整数部分和小数部分均不得超过{DIGITS}位。",
        )
    wanted = _wanted(contract, term, value)
    if wanted:
        given = spelling.both(value, contract.terms.glossary)
        raise InputError(
            "wrong_unit",
            f"“{name.en}” takes {wanted.en}, not {given.en}.",
            f"“{name.zh}”{wanted.zh}，不能是{given.zh}。",
        )
    if value.value <= 0 and (payment or isinstance(term, Norm) or (value.value < 0 and not _signed(contract, value))):
        given = spelling.both(value, contract.terms.glossary)
        raise InputError("bad_value", f"“{name.en}” cannot be {given.en}.", f"“{name.zh}”不可能是{given.zh}。")
    if payment and isinstance(value, Money) and not from_escrow and -digits.exponent > money.decimals(value.currency):
        smallest = max(10 ** money.decimals(value.currency), contract.rounding(value.currency)[0].denominator)
        if smallest % value.value.as_integer_ratio()[1]:
            given = spelling.both(value)
            raise InputError(
                "bad_value",
                f"{given.en} cannot be paid: the currency has {money.decimals(value.currency)} decimals.",
                f"{given.zh}无法支付：该币种只有{money.decimals(value.currency)}位小数。",
            )


def _signed(contract: Contract, value: Money | Quantity | Number | Percent) -> bool:
    if isinstance(value, Quantity):
        unit = contract.wording(value.unit)
        return any(word in f"{unit.en} {unit.zh}".lower() for word in _DEGREES)
    return not isinstance(value, Money)


def currencies_for(contract: Contract, term: Subject) -> tuple[str, ...]:
    """The currencies that evidence about `term` may state a sum in."""
    if type(term) is Fact:
        return (term.unit,) if term.kind == "sum" and term.unit else ()
    if term.name in contract.payments:
        return contract.currencies(term.name)
    debts = [action.debt.id for norm, action in contract.deductions if norm is term and not is_duty(norm)]
    return contract.currencies(debts[0]) if debts else ()


def _wanted(contract: Contract, term: Subject, value: Money | Quantity | Number | Percent) -> Text | None:
    """What the value should have been, or None if it fits."""
    if currencies := currencies_for(contract, term):
        if isinstance(value, Money) and value.currency in currencies and value.per is None:
            return None
        return Text(f"a sum in {' or '.join(currencies)}", f"应以{spelling.currency(currencies[0], 'zh')}计")
    if isinstance(term, Fact) and term.kind == "quantity" and term.unit:
        if isinstance(value, Quantity) and ratio(value.unit, term.unit):
            return None
        en, zh = (
            spelling.unit(term.unit, "en", contract.terms.glossary, 2),
            spelling.unit(term.unit, "zh", contract.terms.glossary),
        )
        return Text(f"a quantity in {en}", f"应以{zh}计")
    if isinstance(term, Fact) and term.kind == "number":
        return None if isinstance(value, Number | Percent) else Text("a plain number", "应为不带单位的数值")
    return Text("no value", "不带数值")
