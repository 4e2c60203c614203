"""Looking concepts up: users' own first, then the core, then the long tail."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from msgspec.structs import replace

from aiascg.codic.concept import Concept, core_concepts
from aiascg.codic.folding import is_han, key_of
from aiascg.codic.inflection import stems, takes
from aiascg.model.errors import NotFoundError
from aiascg.model.glossary import Entry, EntryKind
from aiascg.model.text import LANGUAGES, Lang

Wordings = dict[str, tuple[Concept, ...]]


class Dictionary:
    """The core, with `concepts` on top. One that has a core concept's IID takes its place."""

    def __init__(self, concepts: Iterable[Concept] = ()) -> None:
        self.concepts = {concept.iid: concept for concept in concepts}
        own = bool(self.concepts)
        for concept in core_concepts():
            self.concepts.setdefault(concept.iid, concept)
        if own:
            self._give_way()
        self._wordings: dict[Lang, Wordings] = {}

    def _give_way(self) -> None:
        """A core name whose first wording a user's concept took moves to a free synonym, or gains a mark."""
        names = [concept for concept in self.concepts.values() if concept.kind == "name"]
        for lang in LANGUAGES:
            owners = {key_of(concept.wordings(lang)[0]): concept.source for concept in reversed(names)}
            for concept in names:
                first, *synonyms = concept.wordings(lang)
                if concept.source == "core" and owners[key_of(first)] == "user":
                    marked = f"{first} (general)" if lang == "en" else f"{first}（通用）"
                    free = next((synonym for synonym in synonyms if key_of(synonym) not in owners), marked)
                    owners[key_of(free)] = "core"
                    wordings = tuple(dict.fromkeys((free, first, *synonyms)))
                    self.concepts[concept.iid] = replace(self.concepts[concept.iid], **{lang: wordings})

    @staticmethod
    def core() -> "Dictionary":
        return Dictionary.of(())

    @staticmethod
    @lru_cache(maxsize=4)
    def of(concepts: tuple[Concept, ...]) -> "Dictionary":
        """The same object for the same concepts, so that its indexes are built once."""
        return Dictionary(concepts)

    def get(self, iid: str) -> Concept | None:
        if iid in self.concepts or not iid.startswith("cedict:"):
            return self.concepts.get(iid)
        from aiascg.codic import cedict

        return cedict.concept(iid)

    def require(self, iid: str) -> Concept:
        if concept := self.get(iid):
            return concept
        raise NotFoundError(
            "no_such_concept",
            f"No concept has the id “{iid}”. `aiascg codic lookup WORD` lists a word's concepts with their ids.",
            f"没有编号为“{iid}”的概念。`aiascg codic lookup 词语` 可列出一个词的各个概念及其编号。",
        )

    def entry(self, iid: str) -> Entry:
        return self.require(iid).entry()

    def wordings(self, lang: Lang) -> Wordings:
        """Concepts by each wording's key: users' first, then those that have it first, then in the files' order."""
        if lang not in self._wordings:
            ranked = [
                (concept.source != "user", place > 0, order, key_of(wording), concept)
                for order, concept in enumerate(self.concepts.values())
                for place, wording in enumerate(concept.wordings(lang))
            ]
            index: Wordings = {}
            for _, _, _, key, concept in sorted(ranked):
                if concept not in (known := index.get(key, ())):
                    index[key] = (*known, concept)
            self._wordings[lang] = index
        return self._wordings[lang]

    def listed(self, key: str, lang: Lang) -> tuple[Concept, ...]:
        """A wording's concepts outside the long tail. An English phrase may inflect its first or its last word."""
        index = self.wordings(lang)
        if lang == "zh":
            return index.get(key, ())
        forms = list(stems(key))
        first, space, rest = key.partition(" ")
        if space:
            head, _, last = key.rpartition(" ")
            forms += [(f"{stem} {rest}", ending) for stem, ending in stems(first) if ending]
            forms += [(f"{head} {stem}", ending) for stem, ending in stems(last) if ending]
        found = (concept for form, ending in forms for concept in index.get(form, ()) if takes(concept.pos, ending))
        return tuple({concept.iid: concept for concept in found}.values())

    def unlisted(self, key: str, lang: Lang) -> tuple[Concept, ...]:
        """A wording's concepts in the long tail, whose parts of speech are guesses."""
        if lang == "en" and len(key) < 3:
            return ()
        from aiascg.codic import cedict

        if lang == "zh":
            return cedict.from_chinese(key)
        for stem, ending in stems(key):
            found = cedict.from_english(stem)
            if found := tuple(concept for concept in found if ending in ("", "ly") or takes(concept.pos, ending)):
                return found
        return ()

    def prepare(self, lang: Lang) -> None:
        """Gets the long tail ready in the background."""
        from aiascg.codic import cedict

        cedict.start_indexing(lang)

    def senses(self, word: str, lang: Lang) -> tuple[Concept, ...]:
        key = key_of(word)
        return self.listed(key, lang) or self.unlisted(key, lang)

    def find(self, wording: str, lang: Lang, kind: EntryKind = "name", *, synonyms: bool = False) -> Entry | None:
        """The concept that a reading means by this wording. The long tail is left out: it has many for each."""
        key = key_of(wording)
        fitting = [concept for concept in self.listed(key, lang) if concept.kind == kind]
        for concept in fitting:
            if key_of(concept.wordings(lang)[0]) == key:
                return concept.entry()
        return fitting[0].entry() if synonyms and fitting else None

    def event_of(self, verb: str) -> Entry | None:
        concept = self.get(verb)
        return self.entry(concept.event) if concept and concept.event else None

    def verb_of(self, noun: str) -> str | None:
        return self._verbs.get(noun)

    def opposed(self, first: str, second: str) -> bool:
        pairs = ((self.get(first), second), (self.get(second), first))
        return any(concept is not None and other in concept.opposites for concept, other in pairs)

    @cached_property
    def _verbs(self) -> dict[str, str]:
        return {concept.event: concept.iid for concept in reversed(self.concepts.values()) if concept.event}

    @cached_property
    def units(self) -> dict[str, str]:
        """Units' IIDs by the keys of their wordings in both languages, which contracts mix."""
        return {
            # Folding Han loads OpenCC, which an English contract does not need, and the core is simplified already.
            wording if concept.source == "core" and all(map(is_han, wording)) else key_of(wording): concept.iid
            for concept in reversed(self.concepts.values())
            if concept.pos == "unit"
            for lang in LANGUAGES
            for wording in concept.wordings(lang)
        }
