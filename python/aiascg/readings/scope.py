"""What the names of a contract stand for, and the faults found in using them."""

from collections.abc import Iterable

from aiascg.model.expressions import Node, Ref
from aiascg.model.findings import Severity
from aiascg.model.plain import Plain
from aiascg.model.suggest import nearest
from aiascg.model.terms import (
    Definition,
    Interest,
    ListSeries,
    Named,
    Norm,
    Pay,
    PeriodSeries,
    Term,
    Terms,
    is_series,
    with_members,
)
from aiascg.model.text import LANGUAGES, Text
from aiascg.readings.wordings import ids_in
from aiascg.readings.writer import Writer

# Finding the nearest name takes time in proportion to all names, so a text full of faults gets only so many hints.
_MAX_HINTS = 50


class Fault(Plain, frozen=True):
    """`term` indexes the terms. `phrase` is what is at fault, `subject` its first id, and `nearest` the id meant."""

    term: int
    code: str
    message: Text
    phrase: Text
    subject: str | None = None
    nearest: str | None = None
    severity: Severity = "error"


class Scope:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.named: dict[str, Named] = {}
        self.positions: dict[str, int] = {}
        for position, term in enumerate(terms.items):
            if isinstance(term, Named) and term.name not in self.named:
                self.named[term.name], self.positions[term.name] = term, position
        self.faults: dict[Fault, None] = {}
        self.position = 0
        self.quiet = False  # while types are still being worked out
        self._writers = {lang: Writer(terms.glossary, lang) for lang in LANGUAGES}

    @property
    def term(self) -> Term:
        """The term being checked."""
        return self.terms.items[self.position]

    def say(self, node: Node | str) -> Text:
        phrase = Ref(node) if isinstance(node, str) else node
        return Text(self._writers["en"].write(phrase), self._writers["zh"].write(phrase))

    def fault(
        self,
        code: str,
        about: Node | str | None,
        en: str,
        zh: str,
        meant: str | None = None,
        severity: Severity = "error",
    ) -> None:
        """`{it}` in the message stands for the phrase `about`."""
        if self.quiet:
            return
        it = Text("", "") if about is None else self.say(about)
        en, zh = en.replace("{it}", it.en, 1), zh.replace("{it}", it.zh, 1)
        if meant:
            en, zh = f"{en} Did you mean {self.say(meant).en}?", f"{zh}是否指{self.say(meant).zh}？"
        subject = next(iter(ids_in(about)), None) if isinstance(about, Node) else about
        self.faults[Fault(self.position, code, Text(en, zh), it, subject, meant, severity)] = None

    def undefined(self, name: str) -> None:
        meant = self.nearest(name, self.named)
        self.fault("undefined_name", name, "{it} is not defined.", "{it}未经定义。", meant)

    def nearest(self, name: str, candidates: Iterable[str]) -> str | None:
        glossary = self.terms.glossary
        if self.quiet or name not in glossary or len(self.faults) > _MAX_HINTS:
            return None
        entries = [glossary[other] for other in candidates if other in glossary and other != name]
        by_wording = {wording: entry.id for entry in entries for wording in (entry.en, entry.zh) if wording}
        found = (nearest(wording, by_wording) for wording in (glossary[name].en, glossary[name].zh) if wording)
        return next((by_wording[wording] for wording in found if wording), None)

    def is_series(self, name: str) -> bool:
        return is_series(self.named.get(name))

    def series_of(self, name: str) -> str | None:
        """The series that gives the name one value for each member."""
        return name if self.is_series(name) else self.named[name].each if name in self.named else None

    def settles(self, each: str | None, series: str) -> bool:
        """Whether a member of `each` picks one of `series`: one that it belongs to, or the period it starts in."""
        if each is None:
            return False
        if series in self._enclosing(each):
            return True
        if isinstance(self.named.get(each), ListSeries):
            return any(series in self._enclosing(member.name) for member in self.members(each))
        return isinstance(self.named.get(series), PeriodSeries)

    def _enclosing(self, name: str) -> list[str]:
        """A name, the series that it repeats for, and so on."""
        found = [name]
        while (term := self.named.get(found[-1])) and term.each and term.each not in found:
            found.append(term.each)
        return found

    def members(self, name: str) -> list[Named]:
        """The term of this name, or all that a list of this name holds."""
        found = map(self.named.get, with_members(self.named, [name]))
        return [term for term in found if term and not isinstance(term, ListSeries)]

    def is_thing(self, name: str) -> bool:
        term = self.named.get(name)
        return isinstance(term, Definition) and isinstance(term.value, Ref) and term.value.id not in self.named


def is_payment(term: Named) -> bool:
    return isinstance(term, Interest) or (isinstance(term, Norm) and isinstance(term.action, Pay))
