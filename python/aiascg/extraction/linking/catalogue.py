"""Finding the norm that a phrase such as "after delivery" speaks of."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from aiascg.extraction.context import Context
from aiascg.extraction.outline import ClauseIndex
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import DELIVER, NOTIFY, PAY, REJECT, SEND, SHIP, TERMINATE, Verb, Word, verb_of
from aiascg.extraction.prose.settling import Settled
from aiascg.model.expressions import ClauseRef
from aiascg.model.hml import Token

# Verbs that leave the meaning to their object: "make delivery", 完成验收.
LIGHT = ("make.v", "complete.v", "perform.v", "give.v")
_HANDED_OVER = {DELIVER, SEND, NOTIFY, SHIP, PAY}


class Catalogue:
    """`name_of` gives the name of the term that a norm becomes, making it if need be.

    `acts` has the name of each act's term, by the norm and the kind of the act.
    """

    def __init__(self, context: Context, settled: Sequence[Settled], name_of: Callable[[Settled], str | None]) -> None:
        self._context, self.name_of = context, name_of
        self._clauses = {clause.id: clause for clause in context.document.clauses}
        self.lineage, self.article = cache(self._lineage), cache(self._article)
        self._index = ClauseIndex(context.document)
        self.acts: dict[tuple[Settled, str | None], str] = {}
        self.kinds = {one: self._kinds(one) for one in settled}
        self._concepts: dict[Settled, set[str]] = {}
        self._by_kind: dict[str, list[Settled]] = defaultdict(list)
        self._by_clause: dict[str, list[Settled]] = defaultdict(list)
        self._by_theme: dict[str, list[Settled]] = defaultdict(list)
        for one in settled:
            if one.modality == "prohibition" or one.bearer is None:
                continue
            for kind in self.kinds[one]:
                self._by_kind[kind].append(one)
            for clause in self.lineage(one.provision.clause):
                self._by_clause[clause].append(one)
            for concept in self.concepts(one) if _HANDED_OVER.intersection(self.kinds[one]) else ():
                self._by_theme[concept].append(one)

    def _lineage(self, clause: str | None) -> tuple[str, ...]:
        found = []
        while clause in self._clauses and clause not in found:
            found.append(clause)
            clause = self._clauses[clause].parent
        return tuple(found)

    def _article(self, clause: str) -> str:
        """The numbered article that holds a clause."""
        numbered = [above for above in self.lineage(clause) if not above.startswith(("Chapter", "Part"))]
        return (numbered or [clause])[-1].split(".")[0]

    def heading(self, clause: str) -> str:
        return self._clauses[clause].heading

    def of_kind(self, kind: str) -> list[Settled]:
        return self._by_kind.get(kind, [])

    def in_clause(self, clause: str) -> list[Settled]:
        return self._by_clause.get(clause, [])

    def cited(self, token: Token, where: str) -> str | None:
        return self._index.resolve(token.value.clause, where) if isinstance(token.value, ClauseRef) else None

    def kinds_in(self, *phrases: Phrase) -> list[str]:
        return list(dict.fromkeys(word.kind for word in self._context.words_in(*phrases) if word.kind))

    def kind_of(self, one: Settled, act: Phrase, verb: Verb) -> str | None:
        provision, words = one.provision, self._context.words
        if verb.phrase.has(words.due) or (provision.charge and verb.kind in (None, "bear.v", "indemnify.v")):
            return PAY
        if verb.concept == "receive.v" and provision.body.has(self._context.syntax.beneficiary):
            return PAY
        if verb.kind in LIGHT:
            return next(iter(self.kinds_in(provision.topic, act.without(verb.phrase))), verb.kind)
        # Handing over papers is not what "delivery" means.
        is_paper = verb.kind == DELIVER and (act.has(words.papers) or provision.topic.has(words.papers))
        return SEND if is_paper and not act.has(words.goods) else verb.kind

    def _kinds(self, one: Settled) -> list[str]:
        context, acts = self._context, one.provision.acts
        verbs = [one.verb, *(verb_of(act, context.syntax, context.dictionary) for act in acts[1:])]
        kinds = (self.kind_of(one, act, verb) for act, verb in zip(acts, verbs, strict=True))
        return [kind for kind in dict.fromkeys(kinds) if kind]

    def concepts(self, one: Settled) -> set[str]:
        if one not in self._concepts:
            provision = one.provision
            parts = (provision.topic, *provision.acts, *provision.setting, *provision.body.asides())
            words = self._context.words_in(*parts)
            found = {word.concept for word in words} | {word.kind for word in words if word.kind} | {*self.kinds[one]}
            self._concepts[one] = found | ({"goods.n"} if {SHIP, DELIVER, REJECT} & {*self.kinds[one]} else set())
        return self._concepts[one]

    def explains(self, one: Settled, words: Sequence[Word]) -> bool:
        """Whether each of these words is in the norm."""
        known = self.concepts(one)
        return all(word.concept in known or word.kind in known for word in words)

    def performance(self, phrase: Phrase, asker: Settled | None, clause: str) -> str | None:
        """The name of the one term whose performance the phrase names, with nothing else said."""
        words = self._context.words
        if phrase.has(words.negation) or phrase.value("TMRQD"):
            return None
        is_received = phrase.has(words.receipt)
        content = phrase.erased(words.receipt).erased(words.filler)
        kinds, said = self.kinds_in(content), self._context.words_in(content)
        candidates = [one for kind in kinds for one in self.of_kind(kind)]
        if is_received:
            candidates += [one for word in said for one in self._by_theme.get(word.concept, ())]
        if reference := phrase.value("C"):
            inside = [one for one in self.in_clause(self.cited(reference, clause) or "") if one is not asker]
            is_sent = (
                set(kinds) <= {DELIVER, SEND, SHIP}
                and len(inside) == 1
                and {DELIVER, SEND, SHIP} & {*self.kinds[inside[0]]}
            )
            if len(inside) == 1 and (not kinds or is_sent):
                return self.name_of(inside[0])
            candidates = [one for one in inside if one in candidates] if kinds else inside
        doer = None if is_received else phrase.stripped()[:5].value("P")
        found = [
            one
            for one in dict.fromkeys(candidates)
            if one is not asker and one.modality != "permission" and (not doer or doer.concept == one.bearer)
            if (reference or not one.provision.conditions or self._is_near(one, clause)) and self.explains(one, said)
            if reference or TERMINATE not in self.kinds[one]  # a contract can be ended in ways that it does not list
            if not (is_received and asker and one.bearer == asker.bearer)
        ]
        near = [one for one in found if self._is_near(one, clause)]
        chosen = found if len(found) == 1 else near if len(found) == 2 else []
        if len(chosen) != 1 or self.name_of(chosen[0]) is None:
            return None
        wanted = [kind for kind in self.kinds[chosen[0]] if kind in kinds or (is_received and kind in _HANDED_OVER)]
        return self.acts.get((chosen[0], wanted[0])) if len(wanted) == 1 else None

    def _is_near(self, one: Settled, clause: str) -> bool:
        return self.article(one.provision.clause) == self.article(clause)
