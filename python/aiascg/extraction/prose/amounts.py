"""The words that say how much a norm is for."""

from dataclasses import dataclass, field
from typing import NamedTuple

from aiascg.extraction.grammar import Syntax
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.timing import named, unit_of
from aiascg.model.expressions import Quantity
from aiascg.model.hml import Token


class Tier(NamedTuple):
    """After the `first` period, the sum or rate is `value`. `words` say so."""

    first: Token
    value: Token
    words: Phrase


@dataclass(slots=True)
class Charge:
    """`where` holds the sum or rate. It accrues for each `per`, or for each period that the token `per_value` gives."""

    where: Phrase
    money: Token | None = None
    rate: Token | None = None
    per: Quantity | None = None
    per_value: Token | None = None
    cap: Token | None = None
    cap_base: Phrase | None = None
    whole: Token | None = None  # the sum of which `money` is said to be the share `rate`
    is_formula: bool = False
    money_is_base: bool = False
    read: list[Phrase] = field(default_factory=list)

    @property
    def accrues(self) -> bool:
        return bool(self.per or self.per_value)


def take_tier(action: Phrase, syntax: Syntax) -> tuple[Tier | None, Phrase]:
    """ "1% a day for the first 10 days and 2% a day after that": the second step, and the words of the first."""
    first = action.find(syntax.first_tier) if "T" in action.text else None
    later = action.between(first.end, action.end).find(syntax.later_tier) if first else None
    period, values = first and first.value("T"), later.values("MR") if later else []
    if not (first and later and period and len(values) == 1):
        return None, action
    return Tier(period, values[0], later), action.without(first, later)


def charge_in(places: list[Phrase], context: list[Phrase], syntax: Syntax) -> Charge | None:
    """The sum or rate of the first place that has one. Its period and its cap may stand anywhere in `context`."""
    for place in places:
        caps, rest = place.take(syntax.cap)
        plain = rest.erased(syntax.not_an_amount)
        sums, rates = plain.values("M"), plain.values("R")
        if not rest.value("MR"):
            continue
        charge = Charge(rest, next(iter(sums), None), next(iter(rates), None), read=caps)
        several = len(sums) > 1 or len(rates) > 1 or (bool(rates) and len(rest.values("R")) > len(rates) + 1)
        charge.is_formula = several or not (sums or rates) or rest.has(syntax.formula)
        charge.money_is_base = rest.has(syntax.sum_as_base)
        if len(sums) == 2 and len(rates) == 1 and (match := syntax.restated_share.search(rest.text)):
            charge.money = named(rest, match, "v", "w").value("M")
            charge.whole = named(rest, match, "whole", "of").value("M")
            charge.is_formula, charge.money_is_base = rest.has(syntax.formula), False
        _add_accrual(charge, [rest, *context], syntax)
        _add_cap(charge, [place, *context], syntax)
        return charge
    return None


def _add_accrual(charge: Charge, context: list[Phrase], syntax: Syntax) -> None:
    for phrase in context:
        matches = list(syntax.accrual.finditer(phrase.text))
        # "Monthly interest" says what the rate is for, even where it is paid by the quarter.
        for match in sorted(matches, key=lambda match: not phrase.group(match, "adjective"))[:1]:
            charge.per_value = phrase.group(match, "v").value("T")
            charge.per = unit_of(named(phrase, match, "unit", "adjective", "adverb", "other"), syntax)
            charge.read += [phrase.group(match) for match in matches]
            return


def _add_cap(charge: Charge, context: list[Phrase], syntax: Syntax) -> None:
    for phrase in context:
        if match := syntax.cap.search(phrase.text):
            charge.cap, charge.cap_base = phrase.group(match, "v").value("MR"), phrase.group(match, "base").stripped()
            charge.read.append(phrase.group(match))
            return
