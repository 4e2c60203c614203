"""An act's verb and cases. Words that fit no case stay in its theme, so nothing that the prose says is dropped."""

from msgspec.structs import replace

from aiascg.extraction.asking import option
from aiascg.extraction.context import Context
from aiascg.extraction.linking.catalogue import Catalogue
from aiascg.extraction.linking.names import both
from aiascg.extraction.linking.sheet import Sheet, UnsayableError
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import DELIVER, NOTIFY, TERMINATE, Verb
from aiascg.extraction.prose.settling import Settled
from aiascg.model.expressions import AnyParty, Binary, ClauseRef, Expression, Ref
from aiascg.model.terms import Act

# In tokens. A duty with a deadline is worth tracking even if its words are many.
_LONGEST_THEME = 14
_LONGEST_TIMED_THEME = 50
_LONGEST_ITEM = 12
CONTRACT = both("Contract", "本合同")


class Actions:
    def __init__(self, context: Context, sheet: Sheet, catalogue: Catalogue) -> None:
        self._context, self._words, self._syntax = context, context.words, context.syntax
        self._sheet, self._names, self._catalogue = sheet, sheet.names, catalogue

    def act(self, one: Settled, phrase: Phrase, verb: Verb, scope: list[Phrase]) -> Act:
        """`scope` are exceptions that narrow what the act is about.

        An act that does not parse cleanly is quoted whole if it has a deadline to track, and otherwise stays prose.
        """
        provision = one.provision
        is_timed = one.deadline is not None or one.provision.deadline is not None
        words = [part for part in (provision.topic, *provision.setting, phrase, *scope) if part]
        tokens = [token for part in words for token in part.tokens()]
        is_long = len(tokens) > (_LONGEST_TIMED_THEME if is_timed else _LONGEST_THEME) and not provision.sentence.items
        has_figures = any(part.value("TDMRB") for part in words) and not is_timed
        is_apart = any("," in provision.front.between(part.end, provision.modal.at).text for part in provision.setting)
        if is_long or is_apart or has_figures or any(token.doubt == "blank" for token in tokens):
            raise UnsayableError
        if act := self._special(one, phrase) or self._parsed(one, phrase, verb, scope):
            return act
        if not is_timed or one.modality != "obligation" or not words:
            raise UnsayableError
        return Act(self._names.concept("perform.v"), (self._quoted(one, words),))

    def _special(self, one: Settled, phrase: Phrase) -> Act | None:
        provision = one.provision
        if not phrase and provision.topic:  # "Partial shipment is not allowed."
            return Act(self._names.concept("make.v"), (self._thing(provision.topic),))
        words = provision.sentence.phrase.between(provision.front.at, phrase.end)
        secret = words.find(self._words.secrecy, "v").stripped()
        if secret and one.modality == "obligation":
            if provision.tail.value("TD"):  # the term would outlast the time that the sentence gives it
                raise UnsayableError
            return Act(self._names.concept("keep-confidential.v"), (self._thing(secret),))
        return None

    def _parsed(self, one: Settled, phrase: Phrase, verb: Verb, scope: list[Phrase]) -> Act | None:
        provision, words = one.provision, self._words
        if verb.concept is None or verb.phrase.has(words.stative):
            return None
        rest = phrase.erased(self._syntax.harmless).without(verb.phrase).erased(words.auxiliary)
        cases, rest = self._cases(one, rest, verb)
        if verb.phrase.has(words.arriving) and (place := rest.between(verb.phrase.end, rest.end).stripped()):
            cases, rest = replace(cases, destination=self._thing(place)), rest.without(place)
        runs = [run for part in rest.runs() if (run := part.erased(words.loose_end).stripped())]
        is_fronted = bool(runs) and runs[0].at < verb.phrase.at
        if is_fronted and not phrase.has(words.fronted_object):
            return None
        parts = [part for part in (provision.topic, *provision.setting, *runs) if part]
        if len(parts) == 1 and words.pronoun.fullmatch(parts[0].text) and verb.kind != TERMINATE:
            parts = [self._referent(one, phrase)]
        is_a_list = len(parts) == 1 and parts[0].end > provision.sentence.list_at
        if (
            len(parts) > 1
            or not all(parts)
            or (not is_a_list and any(part.has(words.no_noun_phrase) for part in parts))
        ):
            # English keeps its meaning with the rest quoted after the verb, which is worth it for a deadline.
            if not (self._syntax.spaced and one.deadline and all(parts)) or provision.topic or verb.kind == TERMINATE:
                return None
            themes: tuple[Expression, ...] = (self._quoted(one, [*parts, *scope]),)
        else:
            themes = self._themes(one, parts[0], scope, verb) if parts else ()
        if not themes and verb.kind == TERMINATE:
            themes = (self._names.thing_called(CONTRACT),)
        elif not themes and verb.kind == NOTIFY and provision.conditions:
            themes = (self._names.thing_called(both("the matter", "该事项")),)
        elif not themes and (scope or (one.modality == "obligation" and one.deadline is None)):
            return None
        concept = DELIVER if verb.phrase.has(words.arriving) else verb.concept
        # The dictionary's first sense of "carry" or "keep" is too often the wrong one to put in another language.
        is_unsure = words.many_senses.fullmatch(verb.phrase.text) and not self._context.is_corrected(verb.phrase.text)
        name = self._names.verb(verb.phrase.text) if is_unsure else self._names.concept(concept)
        return replace(cases, verb=name, theme=themes)

    def _referent(self, one: Settled, phrase: Phrase) -> Phrase:
        """What "it" or "them" stands for: the one defined term that comes before it in the sentence."""
        before = one.provision.sentence.phrase.between(0, phrase.at)
        terms = [token for token in before.tokens() if token.kind == "term"]
        at = before.text.find(terms[0].form) if len({token.concept for token in terms}) == 1 else -1
        return before[at : at + len(terms[0].form)] if at >= 0 else before[:0]

    def _quoted(self, one: Settled, parts: list[Phrase]) -> Ref:
        provision = one.provision
        if provision.topic and provision.is_passive:
            parts = [parts[0], provision.modal, *parts[1:]]
        runs = (run.erased(self._words.loose_end) for part in parts for run in part.runs())
        return self._names.thing_called({self._names.lang: self._spaced([run.words() for run in runs if run])})

    def _spaced(self, words: list[str]) -> str:
        return (" " if self._syntax.spaced else "").join(words)

    def _cases(self, one: Settled, rest: Phrase, verb: Verb) -> tuple[Act, Phrase]:
        act = Act("")
        match = self._syntax.recipient.search(rest.text)
        if match and "recipient" in self._context.dictionary.require(verb.concept or "").cases:
            party = rest.group(match, "s").value("P")
            who = Ref(self._sheet.party_ids[party.concept]) if party and party.concept else AnyParty("other")
            act, rest = replace(act, recipient=who), rest.without(rest.group(match))
        for case, pattern in self._words.cases:
            match = pattern.search(rest.text)
            if (
                match is None
                or any(rest.group(match).overhang())
                or (not self._syntax.spaced and any(rest.group(match, "v").overhang()))
            ):
                continue
            words = rest.group(match, "v").stripped()
            if case == "content":
                act = replace(act, content=tuple(map(self._thing, words.split(self._words.item_separator))))
            else:
                act = replace(act, **{case: self._basis(one, words) if case == "basis" else self._thing(words)})
            rest = rest.without(rest.group(match))
        return act, rest.erased(self._words.fronted_object)

    def _basis(self, one: Settled, words: Phrase) -> ClauseRef | None:
        token, provision, asker = words.value("C"), one.provision, self._context.asker
        if token is None or not isinstance(token.value, ClauseRef):
            return None
        if target := self._catalogue.cited(token, provision.clause):
            return ClauseRef(target)

        def typed(answer: str) -> ClauseRef | None:
            return ClauseRef(answer) if self._catalogue.lineage(answer) else None

        key = asker.id_in(provision.clause, "ref", provision.number)
        options = [(option("keep")[0], token.value)]
        basis = asker.ask(key, "absent_clause", (provision.clause, words.span), token.text, options, ("text", typed))
        if asker.is_left_as_prose(key):
            raise UnsayableError
        return basis

    def _themes(self, one: Settled, words: Phrase, scope: list[Phrase], verb: Verb) -> tuple[Expression, ...]:
        sentence = one.provision.sentence
        if scope:
            wording = self._spaced([self._names.of(words)[self._names.lang], *(part.words() for part in scope)])
            return (self._names.thing_called({self._names.lang: wording}),)
        if sentence.items and words.end > sentence.list_at:
            listed = [item.erased(self._syntax.connective).stripped() for item in sentence.items]
            if not all(listed) or words.between(words.at, sentence.list_at).erased(self._words.the_following):
                raise UnsayableError
            return tuple(map(self._thing, listed))
        pieces = words.split(self._words.item_separator) if words.has(self._words.enumeration) else [words]
        sizes = [len(piece.text.split()) if self._syntax.spaced else len(piece.text) for piece in pieces]
        is_a_list = max(sizes) <= _LONGEST_ITEM and (min(sizes) > 1 or max(sizes) == 1) and "的" not in words.text
        return tuple(self._thing(piece, verb) for piece in (pieces if is_a_list else [words]))

    def _thing(self, phrase: Phrase, verb: Verb | None = None) -> Expression:
        is_ended = verb is not None and verb.kind == TERMINATE and self._words.pronoun.fullmatch(phrase.text)
        if is_ended or self._words.this_contract.fullmatch(phrase.text):
            return self._names.thing_called(CONTRACT)
        if len(self._names.of(phrase)) < 2 and (match := self._words.of_a_thing.fullmatch(phrase.text)):
            part, whole = (phrase.group(match, name).stripped() for name in ("part", "whole"))
            if len(self._names.of(part)) == len(self._names.of(whole)) == 2:
                return Binary("of", self._names.thing(part), self._names.thing(whole))
        return self._names.thing(phrase)
