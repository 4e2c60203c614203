"""What became of each clause and each number."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from aiascg.model.analysis import Coverage
from aiascg.model.document import Document
from aiascg.model.expressions import Day, Money, Node
from aiascg.model.hml import Token
from aiascg.model.terms import Act, BusinessDays, Fact, Norm, Party, Prose, Term, Terms
from aiascg.model.tree import walk

_COUNTED = ("date", "period", "sum", "rate", "ordinal", "day_of_month")


def coverage(document: Document, terms: Terms) -> dict[str, Coverage]:
    """By operative clause: "executable" if a time or sum is computed from it, "attested" if it is only tracked."""
    found: dict[str, Coverage] = {clause.id: "prose" for clause in document.clauses if clause.kind == "operative"}
    for term in terms.items:
        for source in term.sources:
            if source in found and found[source] != "executable" and not isinstance(term, Prose):
                found[source] = "attested" if _is_only_tracked(term) else "executable"
    return found


def _is_only_tracked(term: Term) -> bool:
    if isinstance(term, Norm):
        return isinstance(term.action, Act) and not (term.by or term.within or term.not_before)
    return isinstance(term, Fact | Party)


def unused_values(
    values: Iterable[tuple[str, Token, Node | None]], terms: Iterable[Term], accounted: Collection[int]
) -> list[Token]:
    """The dates, periods, sums and rates that no term of their clause holds. `accounted` are restatements."""
    held: dict[str, set[Node]] = defaultdict(set)
    for term in terms:
        nodes = {_plain(node) for node in walk(term) if not isinstance(node, Term)}
        if isinstance(term, BusinessDays):
            nodes |= {Day(day) for day in term.holidays}
        for source in term.sources:
            held[source] |= nodes
    return [
        token
        for clause, token, value in values
        if token.pos in _COUNTED and token.start not in accounted and (not value or _plain(value) not in held[clause])
    ]


def _plain(node: Node) -> Node:
    return replace(node, per=None) if isinstance(node, Money) else node
