"""Readings that a person wrote, and that no longer say what their clause's prose does."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from aiascg.model.draft import Draft
from aiascg.model.expressions import Day, Money, Percent, Quantity
from aiascg.model.terms import Term
from aiascg.model.tree import walk

Mismatch = Literal["prose_changed", "values_differ"]
Value = Day | Money | Percent | Quantity


def mismatches(draft: Draft, terms: Mapping[str, Sequence[Term]]) -> dict[str, Mismatch]:
    """`terms` are those of each clause."""
    found: dict[str, Mismatch] = {}
    written_for = draft.decisions.written_for
    for clause in (each for each in draft.analysis.document.clauses if each.id in written_for):
        if clause.text != written_for[clause.id]:
            found[clause.id] = "prose_changed"
        elif _is_swapped(draft, clause.id, terms[clause.id]):
            found[clause.id] = "values_differ"
    return found


def _is_swapped(draft: Draft, clause: str, terms: Sequence[Term]) -> bool:
    """A value on one side alone may come from another clause. One of a kind on each side has been swapped."""
    read = _values(node for term in terms for node in walk(term))
    sources = {source for term in terms for source in term.sources}
    items = {id_ for id_ in draft.analysis.hml if id_.partition("(")[0] in sources}
    in_sources = _stated(draft, sources | items)
    foreign = read - in_sources - _by_rates(in_sources)
    return bool(set(map(type, _stated(draft, [clause]) - read)) & set(map(type, foreign)))


def _stated(draft: Draft, clauses: Iterable[str]) -> set[Value]:
    tokens = (token for id_ in clauses for token in draft.analysis.hml.get(id_, ()))
    return _values(value for token in tokens for value in (token.value, *token.candidates))


def _values(nodes: Iterable[object]) -> set[Value]:
    """Prose says apart from a value what a price is for, or that its months are the calendar's."""

    def plain(value: Value) -> Value:
        if isinstance(value, Quantity):
            return replace(value, unit=value.unit.removeprefix("calendar_"))
        return replace(value, per=None) if isinstance(value, Money) else value

    return {plain(node) for node in nodes if isinstance(node, Value)}


def _by_rates(stated: Collection[Value]) -> set[Money | Quantity]:
    """What a rate makes of a sum or a measure: "200 tons, 5% more or less" states 190 and 210 tons too."""
    rates = [each.value / 100 for each in stated if isinstance(each, Percent)]
    factors = [factor for rate in rates for factor in (rate, 1 - rate, 1 + rate)]
    bases = [each for each in stated if isinstance(each, Money | Quantity)]
    return {replace(base, value=base.value * factor) for base in bases for factor in factors}
