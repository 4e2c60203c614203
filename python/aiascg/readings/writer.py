"""Terms to readings, by filling the table's templates."""

from decimal import Decimal
from functools import cache, cached_property
from typing import Any

from aiascg.model import spelling
from aiascg.model.errors import InputError
from aiascg.model.expressions import TIME_UNITS, Case, Compare, Money, Node, Quantity, Ref, Value
from aiascg.model.glossary import Entry, EntryKind, Glossary
from aiascg.model.terms import Action, TermBase, Terms
from aiascg.model.text import Lang
from aiascg.readings import lexicon
from aiascg.readings.form import JOINERS, Form, Group, Part, Slot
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


@cache
def _category(node: type) -> str:
    kinds = ((TermBase, "line"), (Action, "action"), (Compare, "comparison"), (Case, "case"))
    return next((kind for cls, kind in kinds if issubclass(node, cls)), "expression")


@cache
def _rows(kind: str, lang: Lang, node: type) -> tuple[tuple[Form | None, tuple[Part, ...]], ...]:
    """The templates that may say a node of this class, each with its row if that has a further condition."""
    return tuple(
        (form if form.fixed or form.when else None, templates[0])
        for form in TABLE[kind]
        if (form.node is None or issubclass(node, form.node)) and (templates := form.templates(lang))
    )


class Writer:
    def __init__(self, glossary: Glossary, lang: Lang) -> None:
        self._glossary = glossary
        self.lang = lang
        self._names: dict[object, str] = {}

    @cached_property
    def _index(self) -> Index:
        return Index(self._glossary)

    def write(self, node: Node) -> str:
        try:
            return self.write_as(_category(type(node)), node)
        except RecursionError:  # no typed reading is so deep, but terms may come in a file
            raise InputError(
                "too_deep",
                "A formula is nested too deeply to be written as a reading. Give a part a name of its own.",
                "算式嵌套过深，无法写成释读。请将其中一部分另行定义。",
            ) from None

    def write_as(self, kind: str, value: object) -> str:
        written = self._kind(kind, value)
        if written is None:
            raise ValueError(f"no form says {value!r}")
        return written

    def pair(self, entry: Entry) -> str:
        own, other = (lexicon.bracketed(entry.wording(lang), lang) for lang in (self.lang, other_language(self.lang)))
        return self.write_as("reading", Wording(entry.kind, own, other))

    def _kind(self, kind: str, value: Any) -> str | None:
        if kind not in TABLE:
            return self._terminal(kind, value)
        name = (kind, value.id) if type(value) is Ref else None
        if name in self._names:
            return self._names[name]
        node: type = type(value)
        for form, parts in _rows(kind, self.lang, node):
            if (form is None or form.fits(value)) and (written := self._parts(parts, value)) is not None:
                if name:  # names are half of all that is written
                    self._names[name] = written
                return written
        return None

    def _parts(self, parts: tuple[Part, ...], node: object) -> str | None:
        written = ""
        for part in parts:
            piece: str | None
            if type(part) is Slot:
                value = getattr(node, part.field) if part.field else node
                piece = self.write_slot(part, value) if part.joiner or value is None else self._kind(part.kind, value)
            elif type(part) is Group:
                piece = "" if getattr(node, part.field) in (None, ()) else self._parts(part.parts, node)
            else:
                piece = str(part)
            if piece is None:
                return None
            written += piece
        return written

    def write_slot(self, slot: Slot, value: Any) -> str | None:
        if slot.joiner is None:
            return None if value is None else self._kind(slot.kind, value)
        if not value:
            return lexicon.NO_ITEMS[self.lang]
        joiner = JOINERS[slot.joiner]
        *items, last = (self.write_as(slot.kind, item) for item in value)
        return joiner.between[self.lang].join(items) + joiner.last[self.lang] + last if items else last

    def _terminal(self, kind: str, value: Any) -> str:
        lang = self.lang
        match kind:
            case "name":
                return self._bracketed("name", value)
            case "verb":
                return self._bare("verb", value, self._own_wording("verb", value))
            case "units":
                return self._unit(value, 2 if lang == "en" else None)
            case "value" | "money" | "quantity" | "per":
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
            return spelling.counted(node.value, self._unit(node.unit, node.value), self.lang)
        if isinstance(node, Money) and node.per is not None:
            price = spelling.money(node.value, node.currency, self.lang)
            return spelling.priced(price, self._unit(node.per, None), self.lang)
        return spelling.spell(node, self.lang)

    def _unit(self, name: str, count: Decimal | int | None) -> str:
        words = spelling.unit(name, self.lang, self._glossary, count)
        return words if name in TIME_UNITS else self._bare("unit", name, words)

    def _own_wording(self, kind: EntryKind, name: str) -> str:
        entry = self._glossary.get(name)
        return (own_wording(entry, self.lang) or "") if entry and entry.kind == kind else ""

    def _bare(self, kind: lexicon.BareKind, name: str, words: str) -> str:
        if self._index.find(kind, self.lang, words, bare=True) == name and lexicon.may_stand_bare(
            kind, self.lang, words
        ):
            return words
        return self._bracketed(kind, name)

    def _bracketed(self, kind: EntryKind, name: str) -> str:
        entry = self._glossary.get(name) or Entry(name)
        for lang in (self.lang, other_language(self.lang)):
            wording = own_wording(entry, lang)
            if wording and self._index.find(kind, lang, wording) == name:
                mark = "" if lang == self.lang else lexicon.MARKS[lang][self.lang]
                return lexicon.bracketed(wording, self.lang, mark)
        return lexicon.bracketed(name, self.lang, lexicon.ID_MARK)
