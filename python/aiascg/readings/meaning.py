"""A term with all that is mere form taken out, so that equal meanings compare equal."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from msgspec.structs import asdict, replace

from aiascg.model import terms as t
from aiascg.model.expressions import Binary, Compare, Node
from aiascg.model.text import LANGUAGES
from aiascg.readings.wordings import Index, own_wording

_ORDERLESS = ("plus", "times", "earlier", "later", "lesser", "greater")
_ID_FIELDS = ("id", "name", "each", "party", "verb", "unit", "per")
_MIRRORED = {"above": "below", "at_least": "at_most"}


class Meanings:
    """`aliases` gives the id under which the other revision knows a name."""

    def __init__(self, aliases: dict[str, str]) -> None:
        self._aliases = aliases

    def name(self, name: str) -> str:
        return self._aliases.get(name, name)

    def beyond(self, items: tuple[Any, ...], others: Iterable[Hashable]) -> tuple[Any, ...]:
        """The items that are left when each of the meanings `others` has cancelled one."""
        unmatched, left = Counter(others), []
        for item in items:
            unmatched[meaning := self.of(item)] -= 1
            if unmatched[meaning] < 0:
                left.append(item)
        return tuple(left)

    def of(self, value: Any, field: str = "") -> Any:
        if isinstance(value, tuple):
            items = [self.of(item) for item in value]
            return tuple(items) if field == "cases" else _bag(items)
        if isinstance(value, str):
            return self.name(value) if field in _ID_FIELDS else value
        if not isinstance(value, Node):
            return value
        if isinstance(value, Binary) and value.op in _ORDERLESS:
            return value.op, _bag([self.of(operand) for operand in _operands(value)])
        if isinstance(value, Compare):
            left, right = self.of(value.left), self.of(value.right)
            if value.op == "equal":
                return value.op, frozenset((left, right))
            return (_MIRRORED[value.op], right, left) if value.op in _MIRRORED else (value.op, left, right)
        return type(value), tuple(self.of(child, name) for name, child in asdict(value).items() if name != "sources")


def identity(term: t.Term, name: Callable[[str], str] = str) -> Hashable | None:
    """What a term settles, if a contract may settle that only once."""
    if isinstance(term, t.Named):
        return name(term.name)
    match term:
        case t.Rounding():
            return t.Rounding, term.step.currency
        case t.Key():
            return t.Key, name(term.party)
        case t.Escrow():
            return t.Escrow, name(term.secures.id)
    return type(term) if isinstance(term, t.Convention) else None


def _bag(items: list[Hashable]) -> Hashable:
    return frozenset(Counter(items).items())


def _operands(node: Binary) -> list[Node]:
    return [
        operand
        for side in (node.left, node.right)
        for operand in (_operands(side) if isinstance(side, Binary) and side.op == node.op else [side])
    ]


def aliases(old: t.Terms, new: t.Terms) -> dict[str, str]:
    """The old id of each new one that is the same entry: it has a wording in common, or it only renames a term."""
    gone = Index({name: entry for name, entry in old.glossary.items() if name not in new.glossary})
    found: dict[str, str] = {}
    for entry in (entry for entry in new.glossary.values() if entry.id not in old.glossary):
        matches = (gone.find(entry.kind, lang, own_wording(entry, lang) or "") for lang in LANGUAGES)
        match = next(filter(None, matches), None)
        if match and match not in found.values():
            found[entry.id] = match
    while renamed := _renamed(old, new, found):
        found |= renamed
    return found


def _renamed(old: t.Terms, new: t.Terms, known: dict[str, str]) -> dict[str, str]:
    """Terms that are the same but for their own name, where that leaves no doubt which is which."""
    before, after = Meanings({}), Meanings(known)
    kept = {after.name(name) for name in new.glossary}
    gone = _by_body([term for name, term in old.named().items() if name not in kept], before)
    come = _by_body([term for name, term in new.named().items() if after.name(name) not in old.glossary], after)
    return {names[0]: gone[body][0] for body, names in come.items() if len(names) == len(gone.get(body, ())) == 1}


def _by_body(terms: list[t.Named], meanings: Meanings) -> dict[object, list[str]]:
    names: dict[object, list[str]] = {}
    for term in terms:
        names.setdefault((frozenset(term.sources), meanings.of(replace(term, name=""))), []).append(term.name)
    return names
