"""The period that a rate or a sum is for, as in "a day", "per annum" or 每迟延一日."""

from decimal import Decimal

from aiascg.checks.contract import Contract
from aiascg.checks.sentences import Sentence
from aiascg.model.expressions import Money, Quantity
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern

PER_YEAR = {
    unit: Decimal(count)
    for unit, count in (("hour", 8760), ("day", 365), ("week", 52), ("month", 12), ("quarter", 4), ("year", 1))
}
_UNITS = {
    "hour": r"hour|小时",
    "day": r"day|diem|daily|[日天]",
    "week": r"week|周|星期",
    "month": r"month|mensem|月",
    "quarter": r"quarter|季",
    "year": r"year|annum|annual|p\.a\.|年",
}
_UNIT = "|".join(f"(?P<{unit}>{words})" for unit, words in _UNITS.items())
_EVERY = r"\b(?:per|each|every) (?:(?:full|calendar|business|working|complete|commenced|further) )?"
_JUST_AFTER = pattern(rf"\)?(?:,? )?(?:/|{_EVERY}|an? |每)?(?:{_UNIT})(?![a-z]*s\b)")
_JUST_BEFORE = pattern(
    rf"(?:{_UNIT})(?:ly)? ?(?:(?:\w+ ){{0,2}}(?:of|is|shall be)|度?(?:利?[率息]|租金|费率|\w{{0,2}}费))? ?(?:总额"
    r"|[共合]计)?[为按]?(?:人民币)?$"
)
_ANYWHERE = pattern(rf"(?:{_EVERY}|每(?:[逾迟延超拖推晚]\w{{1,5}}?)?[一1]?个?|按(?=[日天])|逾期[一1])(?:{_UNIT})")
_BEFORE_A_LENGTH = pattern(r"(?:\b(?:per|each|every) (?:full |period of )?|每\w{0,5})$")


def period_of(contract: Contract, sentence: Sentence, token: Token, *, nearby: bool = False) -> Decimal | None:
    """In days. With `nearby`, only from the words beside it."""
    if isinstance(token.value, Money) and token.value.per:
        return 365 / PER_YEAR[token.value.per] if token.value.per in PER_YEAR else None
    match = (
        _JUST_AFTER.match(contract.after(token, sentence, 30))
        or _JUST_BEFORE.search(contract.before(token, sentence, 30))
        or (None if nearby else contract.says(_ANYWHERE, sentence.span))
    )
    if match and match.lastgroup:
        return 365 / PER_YEAR[match.lastgroup]
    for length in () if nearby else sentence.values("period"):
        period = length.value
        is_repeated = _BEFORE_A_LENGTH.search(contract.before(length, sentence, 20))
        if is_repeated and isinstance(period, Quantity) and period.unit in PER_YEAR and period.value:
            return period.value * 365 / PER_YEAR[period.unit]
    return None
