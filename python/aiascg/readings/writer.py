"""Terms to readings, by filling the table's templates."""

from decimal import Decimal
from typing import Any

from aiascg.model import spelling
from aiascg.model.expressions import TIME_UNITS, Case, Compare, Money, Node, Quantity, Value
from aiascg.model.glossary import Entry, EntryKind, Glossary
from aiascg.model.terms import Action, TermBase, Terms
from aiascg.model.text import Lang
from aiascg.readings import lexicon
from aiascg.readings.form import JOINERS, Group, Part, Slot
from aiascg.readings.table import TABLE, Wording
from aiascg.readings.wordings import Index, other_language, own_wording, prune


def write(node: Node, glossary: Glossary, lang: Lang) -> str:
    """A term's reading, or the phrase for a part of one."""
    return Writer(glossary, lang).write(node)


def write_all(terms: Terms, lang: Lang, *, wordings: bool = False) -> str:
    """One reading a line. With `wordings`, lines that give the other language's wordings follow."""
    writer = Writer(terms.glossary, lang)
    lines = [writer.write(term) for term in terms.items]
    if wordings and (paired := [entry for entry in prune(terms).glossary.values() if entry.en and entry.zh]):
        lines += ["", *(writer.pair(entry) for entry in paired)]
    return "".join(line + "\n" for line in lines)


class Writer:
    def __init__(self, glossary: Glossary, lang: Lang) -> None:
        self._glossary = glossary
        self._index = Index(glossary)
        self._lang = lang

    def write(self, node: Node) -> str:
        kinds = ((TermBase, "line"), (Action, "action"), (Compare, "comparison"), (Case, "case"))
        return self.write_as(next((kind for cls, kind in kinds if isinstance(node, cls)), "expression"), node)

    def write_as(self, kind: str, value: object) -> str:
        written = self._kind(kind, value)
        if written is None:
            raise ValueError(f"no form says {value!r}")
        return written

    def pair(self, entry: Entry) -> str:
        own, other = (lexicon.bracketed(entry.wording(lang), lang) for lang in (self._lang, other_language(self._lang)))
        return self.write_as("reading", Wording(entry.kind, own, other))

    def _kind(self, kind: str, value: Any) -> str | None:
        if kind not in TABLE:
            return self._terminal(kind, value)
        for form in TABLE[kind]:
            if form.fits(value) and (templates := form.templates(self._lang)):
                written = self._parts(templates[0], value)
                if written is not None:
                    return written
        return None

    def _parts(self, parts: tuple[Part, ...], node: object) -> str | None:
        pieces = []
        for part in parts:
            piece: str | None
            if isinstance(part, str):
                piece = part
            elif isinstance(part, Group):
                piece = "" if getattr(node, part.field) in (None, ()) else self._parts(part.parts, node)
            else:
                piece = self.write_slot(part, getattr(node, part.field) if part.field else node)
            if piece is None:
                return None
            pieces.append(piece)
        return "".join(pieces)

    def write_slot(self, slot: Slot, value: Any) -> str | None:
        if slot.joiner is None:
            return None if value is None else self._kind(slot.kind, value)
        if not value:
            return lexicon.NO_ITEMS[self._lang]
        joiner = JOINERS[slot.joiner]
        *items, last = (self.write_as(slot.kind, item) for item in value)
        return joiner.between[self._lang].join(items) + joiner.last[self._lang] + last if items else last

    def _terminal(self, kind: str, value: Any) -> str:
        lang = self._lang
        match kind:
            case "name":
                return self._bracketed("name", value)
            case "verb":
                return self._bare("verb", value, self._own_wording("verb", value))
            case "units":
                return self._unit(value, 2 if lang == "en" else None)
            case "value" | "money" | "quantity":
                return self._value(value)
            case "text":
                return lexicon.quoted(value)
            case "source" | "clause":
                return str(value) if lexicon.CLAUSE.fullmatch(value) else lexicon.quoted(value)
            case "date":
                return spelling.day(value, lang)
            case "currency":
                return spelling.currency(value, lang)
            case "weekday":
                return spelling.WEEKDAYS[int(value)][lang]
        return str(value)

    def _value(self, node: Value) -> str:
        if isinstance(node, Quantity):
            return spelling.counted(node.value, self._unit(node.unit, node.value), self._lang)
        if isinstance(node, Money) and node.per is not None:
            price = spelling.money(node.value, node.currency, self._lang)
            return spelling.priced(price, self._unit(node.per, None), self._lang)
        return spelling.spell(node, self._lang)

    def _unit(self, name: str, count: Decimal | int | None) -> str:
        words = spelling.unit(name, self._lang, self._glossary, count)
        return words if name in TIME_UNITS else self._bare("unit", name, words)

    def _own_wording(self, kind: EntryKind, name: str) -> str:
        entry = self._glossary.get(name)
        return (own_wording(entry, self._lang) or "") if entry and entry.kind == kind else ""

    def _bare(self, kind: lexicon.BareKind, name: str, words: str) -> str:
        if self._index.find(kind, self._lang, words, bare=True) == name and lexicon.may_stand_bare(
            kind, self._lang, words
        ):
            return words
        return self._bracketed(kind, name)

    def _bracketed(self, kind: EntryKind, name: str) -> str:
        entry = self._glossary.get(name, Entry(name))
        for lang in (self._lang, other_language(self._lang)):
            wording = own_wording(entry, lang)
            if wording and self._index.find(kind, lang, wording) == name:
                mark = "" if lang == self._lang else lexicon.MARKS[lang][self._lang]
                return lexicon.bracketed(wording, self._lang, mark)
        return lexicon.bracketed(name, self._lang, lexicon.ID_MARK)
