"""The glossary of a contract: names for its terms, and entries for the things and verbs that they mention."""

import re

from aiascg.codic import Dictionary, fold
from aiascg.extraction.phrase import Phrase
from aiascg.model.expressions import Ref
from aiascg.model.glossary import Entry, EntryKind, Glossary, local_id
from aiascg.model.hml import Token
from aiascg.model.text import LANGUAGES, Lang
from aiascg.readings.lexicon import loose, tidy

# A wording in each language, as far as it is known.
Wordings = dict[Lang, str]
_LONGEST_COMPOUND = 4
_ARTICLES = ("the", "a", "an", "its", "their")
_ORDINAL_PARTIES = {"甲方": "Party A", "乙方": "Party B", "丙方": "Party C", "丁方": "Party D"}


def both(en: str, zh: str) -> Wordings:
    return {"en": en, "zh": zh}


def capitalised(wordings: Wordings) -> Wordings:
    return {lang: words[:1].upper() + words[1:] if lang == "en" else words for lang, words in wordings.items()}


class Names:
    def __init__(self, lang: Lang, dictionary: Dictionary) -> None:
        self.lang, self._dictionary = lang, dictionary
        self.other: Lang = "zh" if lang == "en" else "en"
        self.glossary: Glossary = {}
        self._ids: dict[tuple[EntryKind, Lang, str], str] = {}
        self._things: dict[str, str] = {}
        self._parties: dict[str, str] = {}

    def wordings(self, name: str) -> Wordings:
        entry = self.glossary[name]
        return {lang: words for lang in LANGUAGES if (words := getattr(entry, lang))}

    def is_taken(self, wordings: Wordings) -> bool:
        return any(("name", lang, loose(words)) in self._ids for lang, words in wordings.items())

    def new(self, wordings: Wordings, clause: str) -> str:
        """The name of a new term. One that is taken gets its clause's number."""
        free: Wordings = {}
        for lang, words in wordings.items():
            free[lang], count = words, 1
            while self.is_taken({lang: free[lang]}):
                free[lang] = marked(words, clause if count == 1 else f"{clause}, {count}", lang)
                count += 1
        return self._add("name", free)

    def party(self, alias: str) -> str:
        """A role has a wording in the other language. A name is the same in both."""
        ordinal = {fold(en): zh for zh, en in _ORDINAL_PARTIES.items()} | _ORDINAL_PARTIES
        other = ordinal.get(fold(alias)) or self.term(alias).get(self.other, alias)
        wordings: Wordings = {self.other: other, self.lang: alias}
        self._parties[alias] = self._add("name", capitalised(wordings) if alias.islower() else wordings)
        return self._parties[alias]

    def term(self, words: str) -> Wordings:
        """A defined term in both languages."""
        return capitalised(self._listed(words)) | {self.lang: words}

    def of(self, phrase: Phrase) -> Wordings:
        """A phrase's own words, with those of the other language if the dictionary has each of them."""
        words = phrase.words()
        tokens = phrase.tokens()
        if self.lang == "en" and len(tokens) > 1 and tokens[0].form in _ARTICLES[:3]:
            words, tokens = words[len(tokens[0].text) :].strip(), tokens[1:]
        if len(tokens) == 1 and tokens[0].kind == "term":
            return self.term(tokens[0].concept or words)
        other = None if any(phrase.overhang()) else self._compound(tokens)
        return ({self.other: other} if other else self._listed(words)) | {self.lang: words}

    def thing(self, phrase: Phrase) -> Ref:
        wordings = self.of(phrase)
        tokens = [token for token in phrase.tokens() if token.form not in _ARTICLES[:3]]
        is_one_concept = len(tokens) == 1 and tokens[0].kind == "concept" and not any(phrase.overhang())
        return self.thing_called(wordings, tokens[0].concept if is_one_concept else None)

    def thing_called(self, wordings: Wordings, iid: str | None = None) -> Ref:
        key = fold(wordings[self.lang])
        if key not in self._things:
            concept = self._dictionary.get(iid) if iid else None
            entry = concept.entry() if concept and concept.reviewed and concept.kind == "name" else None
            if entry and fold(entry.wording(self.lang)) == key and not self._clashes(entry):
                self._things[key] = self._keep(entry)
            else:
                known = self._ids.get(("name", self.lang, loose(wordings[self.lang])))
                self._things[key] = known or self._add("name", wordings)
        return Ref(self._things[key])

    def adopt(self, words: str, name: str) -> None:
        """Makes these words stand for a term wherever they are a thing."""
        self._things[fold(words)] = name

    def concept(self, iid: str) -> str:
        """The id of a verb or unit of the dictionary."""
        entry = self._dictionary.entry(iid)
        if iid in self.glossary or not self._clashes(entry):
            return self._keep(entry)
        wordings = {lang: entry.wording(lang) for lang in LANGUAGES}
        return self._ids.get((entry.kind, self.lang, loose(wordings[self.lang]))) or self._add(entry.kind, wordings)

    def verb(self, words: str) -> str:
        return self._ids.get(("verb", self.lang, loose(words))) or self._add("verb", {self.lang: words})

    def _listed(self, words: str) -> Wordings:
        entry = self._dictionary.find(words, self.lang, synonyms=True)
        return {self.other: entry.wording(self.other)} if entry else {}

    def _compound(self, tokens: list[Token]) -> str | None:
        """Both languages put modifiers before their noun, so a short compound carries over word by word."""
        tokens = [token for token in tokens if token.form not in ("'s", "’s", "的")]
        if not 0 < len(tokens) <= _LONGEST_COMPOUND or tokens[-1].pos != "noun":
            return None
        parts = [self._in_other_language(token) for token in tokens]
        return ("" if self.other == "zh" else " ").join(parts) if all(parts) else None

    def _in_other_language(self, token: Token) -> str:
        if token.kind == "party":
            name = self._parties.get(token.concept or "")
            return self.glossary[name].wording(self.other) if name else ""
        iid = next(iter(token.senses), None) if token.kind == "term" else token.concept
        concept = self._dictionary.get(iid) if iid and token.kind != "value" else None
        # The long tail is trusted only for a proper name that it spells just as the text does.
        is_sure = concept and (concept.reviewed or (token.text.istitle() and concept.en[0] == token.text))
        if concept is None or not is_sure or concept.pos not in ("noun", "adjective"):
            return ""
        return concept.wordings(self.other)[0]

    def _clashes(self, entry: Entry) -> bool:
        return any(
            self._ids.get((entry.kind, lang, loose(entry.wording(lang))), entry.id) != entry.id for lang in LANGUAGES
        )

    def _add(self, kind: EntryKind, wordings: Wordings) -> str:
        free: Wordings = {}
        for lang, words in wordings.items():
            free[lang], count = tidy(words), 1
            while (kind, lang, loose(free[lang])) in self._ids:
                count += 1
                free[lang] = marked(tidy(words), str(count), lang)
        name = local_id(free.get("en") or free["zh"], kind)
        while name in self.glossary:
            name += "'"
        return self._keep(Entry(name, kind, free.get("en"), free.get("zh")))

    def _keep(self, entry: Entry) -> str:
        self.glossary[entry.id] = entry
        for lang in LANGUAGES:
            if words := getattr(entry, lang):
                self._ids[entry.kind, lang, loose(words)] = entry.id
        return entry.id


def marked(words: str, mark: str, lang: Lang) -> str:
    return f"{words} ({mark})" if lang == "en" or re.search(r"[A-Za-z]$", words) else f"{words}（{mark}）"
