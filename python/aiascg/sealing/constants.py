"""The sums and dates that the chain must know at signing, worked out by the engine."""

from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction

from aiascg import engine
from aiascg.model.calendars import ZoneTable
from aiascg.model.expressions import Binary, Day, Expression, Money, Number, Offset, Percent, Quantity, Ref
from aiascg.model.glossary import Entry
from aiascg.model.money import minor_unit, rounded, to_decimal
from aiascg.model.statement import Figure
from aiascg.model.terms import Convention, Definition, Escrow, Party, Rounding, Terms
from aiascg.model.tree import walk

_FIXED = (Money, Number, Percent, Quantity, Binary, Day, Offset)
_ASKED = "sealing:asked"


def _figure(terms: Terms, value: Expression, zone: ZoneTable) -> Figure | None:
    """None if the value depends on anything that is yet to happen."""
    named, needed = terms.named(), [Definition(_ASKED, value)]
    for definition in needed:
        for node in walk(definition.value):
            term = named.get(node.id) if isinstance(node, Ref) else None
            if isinstance(term, Definition) and term.each is None:
                needed += [term] if term not in needed else []
            elif not isinstance(node, _FIXED):
                return None
    frame = (term for term in terms.items if isinstance(term, Party | Convention))
    asked = Terms((*frame, *needed), terms.glossary | {_ASKED: Entry(_ASKED, en=_ASKED)})
    statement = engine.evaluate(asked, [], datetime(2000, 1, 1, tzinfo=UTC), zone)
    return next((figure for figure in statement.figures if figure.name == _ASKED), None)


def fixed_sum(terms: Terms, value: Expression, zone: ZoneTable) -> Money | None:
    """Rounded as the contract rounds a sum that is payable."""
    figure = _figure(terms, value, zone)
    if figure is None or figure.amount is None:
        return None
    currency = figure.amount.currency
    rules = (rule for rule in terms.of_type(Rounding) if rule.step.currency == currency)
    rule = next(rules, Rounding(Money(minor_unit(currency), currency)))
    return Money(rounded(Fraction(figure.amount.value), rule.step.value, rule.mode), currency)


def postponed_stop(terms: Terms, escrow: Escrow, zone: ZoneTable) -> datetime | None:
    figure = _figure(terms, Offset(escrow.postponement, "after", Day(escrow.long_stop)), zone)
    return figure.time if figure else None


def to_units(value: Decimal, escrow: Escrow) -> int | None:
    """In the token's smallest unit, or None if the token cannot hold it exactly."""
    if not 0 <= escrow.decimals <= 36:
        return None
    units = Fraction(value) * 10**escrow.decimals
    return int(units) if units.denominator == 1 and 0 <= units < 2**128 else None


def from_units(units: int, escrow: Escrow) -> Money:
    currency = escrow.cap.currency
    places = -int(minor_unit(currency).as_tuple().exponent)
    return Money(to_decimal(Fraction(units, 10**escrow.decimals), places, max(places, escrow.decimals)), currency)
