"""Giving ids to typed wordings: the glossary's, then the dictionary's, then new ones."""

from typing import Protocol

from msgspec.structs import replace

from aiascg.model.glossary import Entry, EntryKind, Glossary, local_id
from aiascg.model.spelling import plural
from aiascg.model.text import LANGUAGES, Lang, Text
from aiascg.readings.lexicon import HAN, bracketed, loose, tidy
from aiascg.readings.problems import Problem, ReadingError
from aiascg.readings.terminals import Mention
from aiascg.readings.wordings import Index, other_language, own_wording


class Concepts(Protocol):
    """What parsing needs of CoDic."""

    def find(self, wording: str, lang: Lang, kind: EntryKind, /) -> Entry | None: ...


class Namer:
    """Holds a copy of the glossary, which grows as a text is read."""

    def __init__(self, glossary: Glossary, dictionary: Concepts | None) -> None:
        self.glossary = dict(glossary)
        self._dictionary = dictionary
        self._paired: set[str] = set()
        self._reindex()

    def id_of(self, mention: Mention) -> str:
        kind, lang = mention.kind, mention.lang
        if mention.style == "id":
            self.glossary.setdefault(mention.wording, Entry(mention.wording, kind))
            return mention.wording
        found = self._find(kind, lang, mention.wording, bare=mention.style == "bare")
        if found is None and mention.style != "marked":
            found = self._find(kind, other_language(lang), mention.wording)
            lang = "zh" if HAN.search(mention.wording) else lang
        return found or self._add(kind, {lang: _kept(mention)})

    def pair(self, kind: EntryKind, own: Mention, other: Mention, line: int) -> None:
        """Makes two wordings those of one entry. `own` is in the line's language, unless the script says otherwise."""
        lang = own.lang
        if bool(HAN.search(own.wording)) != bool(HAN.search(other.wording)):
            lang = "zh" if HAN.search(own.wording) else "en"
        second = other_language(lang)
        wordings = {lang: tidy(own.wording), second: tidy(other.wording)}
        name, taken = self._find(kind, lang, own.wording), self._find(kind, second, other.wording)
        if name is None and taken and not own_wording(self.glossary[taken], lang):
            name = taken
        if taken not in (None, name):
            raise _clash(line, other, second, self.glossary[taken or ""].wording(lang), lang)
        if name is None:
            name = self._add(kind, wordings)
        elif name in self._paired and taken is None:
            raise _clash(line, own, lang, self.glossary[name].wording(second), second)
        elif taken is None or not own_wording(self.glossary[name], lang):
            entry = self.glossary[name]
            wordings[lang] = own_wording(entry, lang) or wordings[lang]
            self._keep(replace(entry, en=wordings["en"], zh=wordings["zh"]))
            if taken is None and own_wording(entry, second):  # the former wording is free again
                self._reindex()
        self._paired.add(name)

    def _reindex(self) -> None:
        self._exact = Index(self.glossary)
        self._loose = Index({name: _loosened(entry) for name, entry in self.glossary.items()})

    def _find(self, kind: EntryKind, lang: Lang, wording: str, *, bare: bool = False) -> str | None:
        found = self._exact.find(kind, lang, wording, bare=bare)
        return found or self._loose.find(kind, lang, _loose_key(kind, wording), bare=bare)

    def _add(self, kind: EntryKind, wordings: dict[Lang, str]) -> str:
        entry = self._concept(kind, wordings)
        if entry is None:
            name = local_id(wordings.get("en") or wordings["zh"], kind)
            while name in self.glossary:  # its first owner has since been given another wording
                name += "'"
            entry = Entry(name, kind, wordings.get("en"), wordings.get("zh"))
        self._keep(entry)
        return entry.id

    def _keep(self, entry: Entry) -> None:
        self.glossary[entry.id] = entry
        self._exact.add(entry)
        self._loose.add(_loosened(entry))

    def _concept(self, kind: EntryKind, wordings: dict[Lang, str]) -> Entry | None:
        """The dictionary's concept for all of `wordings`, unless another wording of this contract has taken it."""
        if self._dictionary is None:
            return None
        first, *others = (self._dictionary.find(wording, lang, kind) for lang, wording in wordings.items())
        if first is None or first.id in self.glossary or any(entry != first for entry in others):
            return None
        kept = dict(wordings)
        for lang in LANGUAGES:
            offered = own_wording(first, lang)
            if lang not in kept and offered and self._find(kind, lang, offered) is None:
                kept[lang] = offered
        return replace(first, en=kept.get("en"), zh=kept.get("zh"))


def _loose_key(kind: EntryKind, wording: str) -> str:
    return loose(wording).lower() if kind == "verb" else loose(wording)


def _loosened(entry: Entry) -> Entry:
    en, zh = (wording and _loose_key(entry.kind, wording) for wording in (entry.en, entry.zh))
    return Entry(entry.id, entry.kind, en, zh)


def _kept(mention: Mention) -> str:
    """The wording of a new entry. A unit's is its singular."""
    wording = tidy(mention.wording) or mention.wording
    if (mention.kind, mention.style) != ("unit", "bare"):
        return wording
    stems = [wording[:-3] + "y", wording[:-1], wording.replace("feet", "foot")]
    if wording.endswith(("sses", "xes", "ches", "shes")):
        stems.insert(0, wording[:-2])
    return next((stem for stem in stems if stem and plural(stem) == wording), wording)


def _clash(line: int, mention: Mention, lang: Lang, partner: str, partner_lang: Lang) -> ReadingError:
    typed, held = bracketed(mention.wording, lang), bracketed(partner, partner_lang)
    message = Text(
        f"{typed} is already the wording of {held}. Each wording stands for one thing, so choose another.",
        f"{typed}已是{held}的措辞。每一措辞只能指一个事物，请另选措辞。",
    )
    return ReadingError(Problem(line, mention.column, "wording_taken", message))
