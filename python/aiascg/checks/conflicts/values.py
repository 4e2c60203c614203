"""The times and figures of a statement, in a form in which two can be compared."""

import math
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from itertools import dropwhile, takewhile
from typing import NamedTuple

from aiascg.checks.contract import Contract
from aiascg.checks.drafting.figures import as_money
from aiascg.checks.lexicon import words
from aiascg.checks.rates import PER_YEAR, period_of
from aiascg.checks.sentences import Sentence
from aiascg.model.expressions import Day, Moment, Number, Percent, Quantity
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern

_LABELS = words("no no. number lot batch item unit model phase # 编号 型号 severity level tier page")
TIMES = words("period date day_of_month")

_WITHIN = pattern(r"\b(?:within|later than|due|payable|ha(?:s|ve)|net|allowed)(?: a period of| the)? $|[迟晚]于?$")
_AHEAD = pattern(r"'?s?'? ?(?:(?:prior|advance|written|of) )*(?:notice|warning)| (?:before|prior|in advance|ahead)")
_RUNS_FROM = pattern(r" (?:after|of|from|following)\b|[之以]?内|的?时间")
_A_DEADLINE = pattern(r"\b(?:shall|must|will|due|payable|later than|deadline|is to|are to)\b|[应须前迟晚]")
_A_THRESHOLD = pattern(r"(?:more than|exceeds?|over|below|above|beyond|every|each|per|超过|达到?|连续|每\w{0,2}) ?$")
_DAYS = {"year": 360, "month": 30, "calendar_month": 30, "week": 7, "hour": 1 / 24, "minute": 1 / 1440}
_NO_PART_OF_A_NAME = words("daily monthly quarterly annual fixed total simple amount equal agreed standard target")
_NEAR = 6


class Value(NamedTuple):
    """`role` says how it is counted, `days` the period that it is for, `near` and `name` the ideas around it."""

    token: Token
    sort: str
    role: str
    size: float
    unit: Hashable
    days: Decimal | None
    near: frozenset[str]
    name: frozenset[str]
    is_in_a_condition: bool

    def agrees_with(self, other: "Value") -> bool:
        """1% a month agrees with 12% a year."""
        if self.days and other.days and self.days != other.days:
            return math.isclose(self.size / float(self.days), other.size / float(other.days), rel_tol=0.02)
        return math.isclose(self.size, other.size) and (self.role == "threshold" or self._is_in_the_unit_of(other))

    def _is_in_the_unit_of(self, other: "Value") -> bool:
        return self.sort != "sum" or self.unit == other.unit or None in (self.unit, other.unit)


def is_a_label(tokens: Sequence[Token], index: int) -> bool:
    """Whether a number names a thing and counts nothing, as in "Lot 3", "no. 3" or 3号."""
    before = [token.form for token in tokens[max(index - 2, 0) : index] if token.form != "."][-1:]
    is_labelled = not _LABELS.isdisjoint(before) or any(
        token.form[0] == "号" for token in tokens[index + 1 : index + 2]
    )
    return is_labelled and tokens[index].pos in ("number", "quantity")


def values_in(contract: Contract, sentence: Sentence, tokens: Sequence[Token], *, conditions: bool) -> Iterator[Value]:
    for index, token in enumerate(tokens):
        if token.kind != "value" or token.start < sentence.span.start or is_a_label(tokens, index):
            continue
        if _counts_something(tokens, index) and (measured := _measured(contract, sentence, token)):
            sort, role, size, unit, days = measured
            if (sort == "period" or conditions) and _A_THRESHOLD.search(contract.before(token, sentence, 14)):
                role = "threshold"
            near = contract.ideas.among(tokens[max(index - _NEAR, 0) : index + _NEAR])
            yield Value(token, sort, role, size, unit, days, near, _name(contract, tokens, index), conditions)


def _name(contract: Contract, tokens: Sequence[Token], index: int) -> frozenset[str]:
    """The nouns that it is the figure for, as in "a set-up fee of" or 作为定金."""
    is_named_after = any(token.concept == "as.f" for token in tokens[index + 1 : index + 2])
    outwards = tokens[index + 1 : index + _NEAR] if is_named_after else tokens[max(index - _NEAR, 0) : index][::-1]
    words_ = dropwhile(
        lambda token: token.pos != "noun" or token.kind == "party" or token.concept == "amount.n", outwards
    )
    phrase = takewhile(lambda token: token.pos in ("noun", "adjective", None) and token.form != ",", words_)
    return contract.ideas.among(phrase) - _NO_PART_OF_A_NAME


def _counts_something(tokens: Sequence[Token], index: int) -> bool:
    """A bare number does only before a word, which that of a page or a house is not."""
    return tokens[index].pos != "number" or any(
        t.kind in ("concept", "word", "term") for t in tokens[index + 1 : index + 2]
    )


def _measured(
    contract: Contract, sentence: Sentence, token: Token
) -> tuple[str, str, float, Hashable, Decimal | None] | None:
    value = token.value
    if money := as_money(token):
        days = period_of(contract, sentence, token, nearby=True)
        role = "each" if money.per and money.per not in PER_YEAR else "periodic" if days else ""
        return "sum", role, float(money.value), money.currency if value else None, days
    if isinstance(value, Percent):
        days = period_of(contract, sentence, token)
        return "rate", "periodic" if days else "", float(value.value), days, days
    if token.pos == "period" and isinstance(value, Quantity):
        length = 360 if value.value == 365 else float(value.value) * _DAYS.get(value.unit, 1)
        return "period", _role(contract, sentence, token), length, value.unit, None
    if token.pos in TIMES and value:
        is_due = contract.says(_A_DEADLINE, sentence.span)
        size = value.value.toordinal() if isinstance(value, Day | Moment) else getattr(value, "value", None)
        return (token.pos, "due", float(size), None, None) if is_due and size else None
    is_counted = isinstance(value, Quantity) or (isinstance(value, Number) and not contract.is_chinese)
    if is_counted and isinstance(value, Quantity | Number) and not (len(token.form) == 4 and 1900 < value.value < 2100):
        return "quantity", "", float(value.value), getattr(value, "unit", None), None
    return None


def _role(contract: Contract, sentence: Sentence, token: Token) -> str:
    before, after = contract.before(token, sentence, 30), contract.after(token, sentence, 40)
    if (before.endswith(("前", "前至少")) and not after.startswith("内")) or _AHEAD.match(after):
        return "ahead"
    return "within" if _WITHIN.search(before) or _RUNS_FROM.match(after) else "length"
