"""What a token means, coarsely enough that two ways of saying one thing come out equal."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from aiascg.checks.lexicon import table, words
from aiascg.codic import Dictionary
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern
from aiascg.model.text import Lang

_CONTENT = frozenset(("noun", "verb", "adjective", "adverb", "unit"))
_ENDING = pattern(r"(?<=[a-z]{3})(?:ies|ied|ing|ed|es|ly|(?<=t)ions?|(?<![su])s|e|y)$")
# These say nothing of what a clause is about.
_EMPTY = words(
    "contract agreement party both-parties other-party all-parties provision clause terms-and-conditions make take "
    "specify state applicable relevant corresponding foregoing following otherwise duly date day time agree also "
    "only never always herein libert welcom entitle"
)


def stem(word: str) -> str:
    root = _ENDING.sub("", word)
    return root[:-1] if len(root) > 3 and root[-1] == root[-2] and root.isascii() else root


@cache
def _families() -> tuple[dict[str, str], dict[str, str]]:
    rows = list(table("families"))
    by_concept = {iid: family for family, iids, _ in rows for iid in iids.split()}
    return by_concept, {stem(word): family for family, _, words in rows for word in words.split()}


class Ideas:
    def __init__(self, dictionary: Dictionary, lang: Lang) -> None:
        self.dictionary, self.lang = dictionary, lang
        self._known: dict[tuple[str, str | None], tuple[str, ...]] = {}
        self._wordings: dict[str, set[str]] = defaultdict(set)
        self.in_terms: set[str] = set()
        self.in_names: set[str] = set()

    def of(self, token: Token) -> tuple[str, ...]:
        """Nothing for a party, a value or a function word, and one idea for each word of a defined term."""
        key = (token.form, token.concept)
        if (known := self._known.get(key)) is None:
            known = self._known[key] = tuple(idea for idea in self._work_out(token) if idea not in _EMPTY)
        return known

    def among(self, tokens: Iterable[Token]) -> frozenset[str]:
        return frozenset([idea for token in tokens for idea in self.of(token)])

    def wordings(self, idea: str) -> list[str]:
        """Those met so far."""
        return sorted(self._wordings[idea])

    def _work_out(self, token: Token) -> list[str]:
        if token.kind == "term":
            words = [token.form] if token.senses else token.form.split()
            found = [self._worded(word, self._first_sense(word)) for word in words]
            self.in_terms.update(found)
            return found
        is_content = token.kind == "word" or (token.kind == "concept" and token.pos in (*_CONTENT, None))
        if token.concept in _families()[0] or (is_content and token.pos != "citation" and token.form[0].isalpha()):
            idea = self._worded(token.form, token.concept)
            is_a_name = token.concept.rpartition(":")[2][0].isupper() if token.concept else token.text.istitle()
            if is_a_name:
                self.in_names.add(idea)
            return [idea]
        return []

    def _first_sense(self, word: str) -> str | None:
        return next((concept.iid for concept in self.dictionary.senses(word, self.lang)), None)

    def _core_gloss(self, iid: str) -> str | None:
        """A Chinese word of the long tail counts as the core concept that translates it."""
        gloss = iid.split(":", 2)[2].removeprefix("to ")
        return next((c.iid for c in self.dictionary.listed(gloss.lower(), "en")), None) if gloss.isalpha() else None

    def _worded(self, form: str, iid: str | None) -> str:
        idea = self._idea(form, iid)
        self._wordings[idea].add(form)
        return idea

    def _idea(self, form: str, iid: str | None) -> str:
        by_concept, by_wording = _families()
        if family := by_wording.get(stem(form)) or by_concept.get(iid or ""):
            return family
        if iid and iid.startswith("cedict:"):
            iid = self._core_gloss(iid) if self.lang == "zh" else None
        if iid is None:
            return stem(form)
        iid = self.dictionary.verb_of(iid) or iid
        return by_concept.get(iid) or iid.rpartition(".")[0] or iid
