"""The conventions that apply where a contract states none."""

from decimal import Decimal

from aiascg.model.expressions import Money, Quantity
from aiascg.model.money import minor_unit
from aiascg.model.terms import (
    Application,
    BusinessDays,
    Convention,
    Fact,
    Languages,
    MonthEnd,
    ObjectionPeriod,
    RollOver,
    Rounding,
    Terms,
    Zone,
)
from aiascg.model.text import Lang
from aiascg.model.tree import walk


def currencies(terms: Terms) -> list[str]:
    """Every currency that the terms name, in order of appearance."""
    found = [node.currency for term in terms.items for node in walk(term) if isinstance(node, Money)]
    found += [fact.unit for fact in terms.of_type(Fact) if fact.kind == "sum" and fact.unit]
    return list(dict.fromkeys(found))


def general_defaults(lang: Lang = "en", zone: str = "UTC") -> tuple[Convention, ...]:
    return (
        Zone(zone),
        BusinessDays(),
        RollOver("stands"),
        MonthEnd("last_day"),
        ObjectionPeriod(Quantity(Decimal(3), "business_day")),
        Application("principal"),
        Languages(lang),
    )


def default_conventions(terms: Terms, lang: Lang = "en", zone: str = "UTC") -> tuple[Convention, ...]:
    """The conventions that `terms` omit. Drafts add them so that they are read and signed; the engine assumes them."""
    stated = {type(term) for term in terms.items}
    rounded = {term.step.currency for term in terms.of_type(Rounding)}
    return (
        *(default for default in general_defaults(lang, zone) if type(default) not in stated),
        *(Rounding(Money(minor_unit(currency), currency)) for currency in currencies(terms) if currency not in rounded),
    )
