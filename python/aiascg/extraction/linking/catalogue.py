"""Finding the norm that a phrase such as "after delivery" speaks of."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from aiascg.extraction.context import Context
from aiascg.extraction.outline import ClauseIndex
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import DELIVER, NOTIFY, PAY, SEND, SHIP, concept_of, concepts_of, kind_of, verb_of
from aiascg.extraction.prose.settling import Settled
from aiascg.model.expressions import ClauseRef
from aiascg.model.hml import Token

# Verbs that leave the meaning to their object: "make delivery", 完成验收.
LIGHT = ("make.v", "complete.v", "perform.v", "give.v", "carry-out.v", "conduct.v", "effect.v")
_HANDED_OVER = (DELIVER, SEND, NOTIFY, SHIP, PAY)


class Catalogue:
    """`name_of` gives the name of the term that a norm becomes, making it if need be."""

    def __init__(self, context: Context, settled: Sequence[Settled], name_of: Callable[[Settled], str | None]) -> None:
        self._context, self.name_of = context, name_of
        self._clauses = {clause.id: clause for clause in context.document.clauses}
        self._index = ClauseIndex(context.document)
        self.norms = [one for one in settled if one.modality != "prohibition" and one.bearer]
        self.kinds = {one: self._kinds(one) for one in settled}
        self._concepts: dict[Settled, set[str]] = {}
        self._by_kind: dict[str, list[Settled]] = defaultdict(list)
        self._by_clause: dict[str, list[Settled]] = defaultdict(list)
        self._by_theme: dict[str, list[Settled]] = defaultdict(list)
        for one in self.norms:
            for kind in self.kinds[one]:
                self._by_kind[kind].append(one)
            for clause in self.lineage(one.provision.clause):
                self._by_clause[clause].append(one)
            for concept in self.concepts(one) if set(self.kinds[one]) & set(_HANDED_OVER) else ():
                self._by_theme[concept].append(one)

    def lineage(self, clause: str | None) -> list[str]:
        found = []
        while clause in self._clauses:
            found.append(clause)
            clause = self._clauses[clause].parent
        return found

    def article(self, clause: str) -> str:
        """The numbered article that holds a clause."""
        return self.lineage(clause)[-1].split(".")[0]

    def of_kind(self, kind: str) -> list[Settled]:
        return self._by_kind.get(kind, [])

    def in_clause(self, clause: str) -> list[Settled]:
        return self._by_clause.get(clause, [])

    def cited(self, token: Token, where: str) -> str | None:
        return self._index.resolve(token.value.clause, where) if isinstance(token.value, ClauseRef) else None

    def kinds_in(self, phrase: Phrase) -> list[str]:
        kinds = (kind_of(token, self._context.dictionary) for token in phrase.tokens())
        return list(dict.fromkeys(kind for kind in kinds if kind))

    def _kinds(self, one: Settled) -> list[str]:
        """The first is what the norm is mainly for."""
        provision, context = one.provision, self._context
        kinds: list[str] = []
        for act in provision.acts:
            verb = verb_of(act, context.syntax, context.dictionary)
            objects = [provision.topic, act.without(verb.phrase)]
            named = [kind for part in objects for kind in self.kinds_in(part)]
            is_paid = verb.phrase.has(context.words.due) or (bool(provision.charge) and verb.kind == "bear.v")
            kinds += [PAY] if is_paid else named[:2] if verb.kind in LIGHT and named else [verb.kind or ""]
        return [kind for kind in dict.fromkeys(kinds) if kind]

    def concepts(self, one: Settled) -> set[str]:
        if one not in self._concepts:
            provision = one.provision
            parts = [provision.topic, *provision.acts, *provision.setting, *provision.body.asides()]
            self._concepts[one] = {concept for part in parts for concept in concepts_of(part)} | {
                kind for part in parts for kind in self.kinds_in(part)
            }
        return self._concepts[one]

    def explains(self, one: Settled, phrase: Phrase) -> bool:
        """Whether each content word of the phrase is in the norm."""
        known, dictionary = self.concepts(one) | set(self.kinds[one]), self._context.dictionary
        if SHIP in known or DELIVER in known:
            known = known | {"goods.n"}
        return all(
            concept_of(token) in (None, *known) or kind_of(token, dictionary) in known for token in phrase.tokens()
        )

    def performed(self, phrase: Phrase, asker: Settled | None, clause: str) -> Settled | None:
        """The one norm whose performance the phrase names, with nothing else said."""
        words = self._context.words
        if phrase.has(words.negation) or phrase.value("TMRQD"):
            return None
        is_received = phrase.has(words.receipt)
        content = phrase.erased(words.receipt).erased(words.filler)
        kinds = self.kinds_in(content)
        candidates = [one for kind in kinds for one in self.of_kind(kind)]
        if is_received:
            candidates += [one for concept in concepts_of(content) for one in self._by_theme.get(concept, ())]
        if reference := phrase.value("C"):
            inside = self.in_clause(self.cited(reference, clause) or "")
            if len(inside) == 1 and not kinds:
                return inside[0] if inside[0] is not asker else None
            candidates = [one for one in inside if one in candidates] if kinds else inside
        doer = None if is_received else phrase.stripped()[:5].value("P")
        found = [
            one
            for one in dict.fromkeys(candidates)
            if one is not asker and one.modality != "permission" and (not doer or doer.concept == one.bearer)
            if (reference or not one.provision.conditions or self._is_near(one, clause)) and self.explains(one, content)
        ]
        near = [one for one in found if self._is_near(one, clause)]
        return found[0] if len(found) == 1 else near[0] if len(near) == 1 and len(found) < 3 else None

    def _is_near(self, one: Settled, clause: str) -> bool:
        return self.article(one.provision.clause) == self.article(clause)
