"""Finding a glossary's entries by their wordings, and the entries that terms use."""

from collections.abc import Iterator
from functools import lru_cache

from aiascg.model.expressions import TIME_UNITS, Money, Node, Quantity, Ref
from aiascg.model.glossary import Entry, EntryKind, Glossary
from aiascg.model.spelling import plural
from aiascg.model.terms import Act, Fact, Key, Named, Office, TermBase, Terms
from aiascg.model.text import Lang
from aiascg.model.tree import walk


def own_wording(entry: Entry, lang: Lang) -> str | None:
    return (entry.en if lang == "en" else entry.zh) or None


def other_language(lang: Lang) -> Lang:
    return "zh" if lang == "en" else "en"


class Index:
    """Ids by exact wording. If two entries share one, it stands for the first."""

    def __init__(self, glossary: Glossary) -> None:
        self._ids: dict[tuple[EntryKind, Lang, str], str] = {}
        self._plurals: dict[str, str] = {}
        for entry in glossary.values():
            self.add(entry)

    def add(self, entry: Entry) -> None:
        if entry.zh:
            self._ids.setdefault((entry.kind, "zh", entry.zh), entry.id)
        if entry.en:
            self._ids.setdefault((entry.kind, "en", entry.en), entry.id)
        if entry.kind == "unit" and entry.en:
            self._plurals.setdefault(plural(entry.en), entry.id)

    def find(self, kind: EntryKind, lang: Lang, wording: str, *, bare: bool = False) -> str | None:
        found = self._ids.get((kind, lang, wording))
        return self._plurals.get(wording) if found is None and bare and (kind, lang) == ("unit", "en") else found


@lru_cache(maxsize=16_384)
def ids_in(tree: Node) -> tuple[str, ...]:
    """Every glossary id in a tree. An edit asks this of every term several times, and changes few of them."""
    return tuple(_ids_in(tree))


def _ids_in(tree: Node) -> Iterator[str]:
    for node in walk(tree):
        if isinstance(node, TermBase) and node.each:
            yield node.each
        if isinstance(node, Named):
            yield node.name
        match node:
            case Ref(id=used) | Act(verb=used) | Key(party=used) | Office(party=used):
                yield used
            case Quantity(unit=unit) | Money(per=unit) | Fact(kind="quantity", unit=unit):
                if unit and unit not in TIME_UNITS:
                    yield unit


def prune(terms: Terms) -> Terms:
    """The terms, with only the entries that they use."""
    used = {name for term in terms.items for name in ids_in(term)}
    return Terms(terms.items, {name: entry for name, entry in terms.glossary.items() if name in used})


def untranslated(terms: Terms, lang: Lang) -> list[Entry]:
    """The entries in use that have no wording in `lang`."""
    return [entry for entry in prune(terms).glossary.values() if not own_wording(entry, lang)]
