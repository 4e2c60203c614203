"""The terms found so far."""

from collections.abc import Callable, Hashable, Iterable
from functools import reduce

from msgspec.structs import replace

from aiascg.extraction.context import Context
from aiascg.extraction.linking.names import Names, Wordings
from aiascg.model.analysis import EACH
from aiascg.model.expressions import AnyParty, Aspect, Binary, Expression, Node, Operator, Ref, Who
from aiascg.model.terms import Definition, Extension, Fact, ListSeries, Named, Party, PeriodSeries, Term
from aiascg.model.tree import walk

EITHER, OTHER = AnyParty("either"), AnyParty("other")


class UnsayableError(Exception):
    """The terms cannot say this without a guess, so it stays prose."""


class PendingError(Exception):
    """A question must be answered first."""


def joined(op: Operator, parts: Iterable[Expression]) -> Expression:
    return reduce(lambda left, right: Binary(op, left, right), dict.fromkeys(parts))


class Sheet:
    """Terms are either stated, or only `support` others and are kept if a stated one needs them.

    `accounted` are the starts of values that the terms hold in another form, by the name of the term that does.
    """

    def __init__(self, context: Context) -> None:
        self.names = Names(context.document.language, context.dictionary)
        self.terms: list[Term] = []
        self.named: dict[str, Named] = {}
        self.accounted: dict[int, str | None] = {}
        self._supports: set[str] = set()
        self._made: dict[Hashable, str] = {}
        self.party_ids: dict[str, str] = {}
        for party in context.zone.parties:
            name = self.names.party(party.aliases[0])
            self.party_ids |= {words: name for words in (party.name, *party.aliases) if words}
            self.state(Party(name, party.name, sources=("0",)))

    def who(self, party: str | None, anyone: AnyParty) -> Who:
        if party is None:
            raise UnsayableError
        return anyone if party == EACH else Ref(self.party_ids[party])

    def state(self, term: Term) -> None:
        """Adds a term, for each member of the series that it mentions."""
        if term.each is None and not isinstance(term, ListSeries | Extension) and (series := self.series_in(term)):
            term = replace(term, each=series)
        self.terms.append(term)
        if isinstance(term, Named):
            self.named[term.name] = term

    def support(self, key: Hashable, wordings: Wordings, clause: str, make: Callable[[str], Named]) -> Ref:
        """The supporting term for `key`, made once."""
        if key not in self._made:
            name = self.names.new(wordings, clause)
            self.state(make(name))
            self._supports.add(name)
            self._made[key] = name
        return Ref(self._made[key])

    def keep(self, name: Ref) -> None:
        self._supports.discard(name.id)

    def define(self, wordings: Wordings, value: Expression, *clauses: str) -> Ref:
        sources = tuple(dict.fromkeys(clauses))
        key = (tuple(wordings.items()), value)
        return self.support(key, wordings, clauses[0], lambda name: Definition(name, value, sources=sources))

    def series_of(self, name: str) -> str | None:
        term = self.named.get(name)
        if isinstance(term, PeriodSeries | ListSeries) or (isinstance(term, Fact) and term.recurring):
            return name
        return term.each if term else None

    def series_in(self, node: Node) -> str | None:
        """The one series that a term or expression has a value for each member of."""
        nodes = list(walk(node))
        firsts = [part.of for part in nodes if isinstance(part, Aspect) and part.kind == "first"]
        refs = (part for part in nodes if isinstance(part, Ref) and not any(part is first for first in firsts))
        found = {series for ref in refs if (series := self.series_of(ref.id))}
        if len(found) > 1:
            raise UnsayableError
        return found.pop() if found else None

    def first(self, time: Expression, wordings: Wordings, clause: str) -> Expression:
        """The first time that it happens, if it can happen for each member of a series."""
        if self.series_in(time) is None:
            return time
        return Aspect("first", time if isinstance(time, Ref) else self.define(wordings, time, clause))

    def needed(self, without: set[int]) -> list[Term]:
        """The stated terms and what they need, less those with an `id()` in `without` and all that need them."""
        needs = {id(term): self._names_in(term) for term in self.terms}
        lost = set(without)
        while more := {
            key
            for key, names in needs.items()
            if key not in lost and any(id(self.named[name]) in lost for name in names)
        }:
            lost |= more
        queue = [term for term in self.terms if getattr(term, "name", None) not in self._supports]
        kept: set[int] = set()
        while queue:
            term = queue.pop()
            if id(term) not in kept and id(term) not in lost:
                kept.add(id(term))
                queue += [self.named[name] for name in needs[id(term)]]
        return [term for term in self.terms if id(term) in kept]

    def _names_in(self, term: Term) -> list[str]:
        names = [node.id for node in walk(term) if isinstance(node, Ref)] + ([term.each] if term.each else [])
        return [name for name in names if name in self.named]
