"""An act's verb and cases. Words that fit no case stay in its theme, so nothing that the prose says is dropped."""

from msgspec.structs import replace

from aiascg.extraction.asking import option
from aiascg.extraction.context import Context
from aiascg.extraction.linking.catalogue import Catalogue
from aiascg.extraction.linking.names import both
from aiascg.extraction.linking.sheet import Sheet, UnsayableError
from aiascg.extraction.linking.unread import holds, is_a_notice_period, is_timed_as_a_whole, is_whole, unread_asides
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import DELIVER, NOTIFY, PAY, REFUND, SEND, TERMINATE, Verb
from aiascg.extraction.prose.settling import Settled
from aiascg.model.expressions import AnyParty, Binary, ClauseRef, Expression, Ref
from aiascg.model.terms import Act

# In tokens. Past the first an act is quoted, and past the second nobody could attest it in a word.
_LONGEST_THEME = 14
_LONGEST_QUOTE = 60
_LONGEST_ITEM = 12
CONTRACT = both("Contract", "本合同")


class Actions:
    def __init__(self, context: Context, sheet: Sheet, catalogue: Catalogue) -> None:
        self._context, self._words, self._syntax = context, context.words, context.syntax
        self._sheet, self._names, self._catalogue = sheet, sheet.names, catalogue

    def act(self, one: Settled, phrase: Phrase, verb: Verb, scope: list[Phrase]) -> Act:
        """`scope` are other words that say what the act is about. An act that does not parse cleanly is quoted."""
        provision = one.provision
        own = [part for part in (provision.topic, provision.fronted, phrase) if part]
        if asides := unread_asides(one, self._context):
            quoted = [run for part in (*own, *scope) for run in part.runs()]
            scope = [*scope, *(aside for aside in asides if not any(holds(run, aside) for run in quoted))]
        tokens = [token for part in (*own, *scope) for token in part.tokens()]
        is_list = bool(provision.sentence.items) and phrase.end > provision.sentence.list_at
        if any(token.doubt == "blank" for token in tokens) or not self._keeps_its_sense(one, phrase, verb, is_list):
            raise UnsayableError
        is_plain = not scope and (is_list or one.deadline is not None or len(tokens) <= _LONGEST_THEME)
        special = self._special(one, phrase)
        if is_plain and (act := special or self._parsed(one, phrase, verb)):
            return act
        # A power to end the contract is known by its plain theme, so a quoted one would end nothing.
        is_ending = one.modality == "power" and any(part.has(self._words.ends_it) for part in (*own, provision.body))
        if is_ending or not own or len(tokens) > _LONGEST_QUOTE or len(phrase.words().split()) > _LONGEST_QUOTE:
            raise UnsayableError
        return self._quoted(one, phrase, verb, scope)

    def _keeps_its_sense(self, one: Settled, phrase: Phrase, verb: Verb, is_list: bool) -> bool:
        provision = one.provision
        if is_list and any(item.has(self._syntax.modal) for item in provision.sentence.items):
            return False  # its items are terms of their own, and no objects of its verb
        if provision.topic.has(self._syntax.negative_subject):
            return False  # "shall not engage [no subcontractor]" would say the opposite
        has_two_objects = provision.topic and not provision.is_passive and not verb.phrase.has(self._words.arriving)
        if has_two_objects and phrase.between(verb.phrase.end, phrase.end).has(self._words.opens_an_object):
            return False  # its subject is someone whom the contract has not named as a party
        if one.deadline is None:
            return is_whole(one, self._context)
        return is_timed_as_a_whole(one, phrase, verb.phrase, self._context)

    def _special(self, one: Settled, phrase: Phrase) -> Act | None:
        provision = one.provision
        if not phrase and provision.topic:  # "Partial shipment is not allowed."
            return Act(self._names.concept("make.v"), (self._thing(provision.topic),))
        if one.modality == "power" and phrase.stripped().has(self._words.ending_by_notice):
            return Act(self._names.concept(TERMINATE), (self._names.thing_called(CONTRACT),))
        words = provision.sentence.phrase.between(provision.front.at, phrase.end)
        secret = words.find(self._words.secrecy, "v").stripped()
        if secret and one.modality == "obligation":
            if provision.tail.value("TD"):  # the term would outlast the time that the sentence gives it
                raise UnsayableError
            return Act(self._names.concept("keep-confidential.v"), (self._thing(secret),))
        return None

    def _parsed(self, one: Settled, phrase: Phrase, verb: Verb) -> Act | None:
        provision, words = one.provision, self._words
        if verb.concept is None or verb.phrase.has(words.stative):
            return None
        cases, rest = self._cases(one, phrase, verb)
        if verb.phrase.has(words.arriving) and (place := rest.between(verb.phrase.end, rest.end).stripped()):
            cases, rest = replace(cases, destination=self._thing(place)), rest.without(place)
        runs = self._runs(rest)
        if runs and runs[0].at < verb.phrase.at and not phrase.has(words.fronted_object):
            return None
        if runs and not self._syntax.spaced and "," in phrase.between(verb.phrase.end, runs[-1].at).text:
            return None  # after a comma comes another statement, and no object
        parts = [part for part in (provision.topic, provision.fronted, *runs) if part]
        if len(parts) == 1 and words.pronoun.fullmatch(parts[0].text):
            parts = [] if verb.kind == TERMINATE else [self._referent(one, phrase)]
        is_a_list = len(parts) == 1 and parts[0].end > provision.sentence.list_at
        if len(parts) > 1 or not all(parts) or (parts and not is_a_list and parts[0].has(words.no_noun_phrase)):
            return None
        themes = self._themes(one, parts[0]) if parts else ()
        contract = self._names.thing_called(CONTRACT) if verb.kind == TERMINATE else None
        if contract and not themes:
            themes = (contract,)
        elif not themes and verb.kind == NOTIFY and provision.conditions:
            themes = (self._names.thing_called(both("the matter", "该事项")),)
        if parts and themes != (contract,) and contract and phrase.has(words.ends_it):
            return None
        if not themes and (parts or (one.deadline is None and cases == Act(""))):
            return None
        is_a_thing = verb.kind == REFUND and not (phrase.has(words.sum_name) or phrase.has(words.any_sum))
        concept = DELIVER if verb.phrase.has(words.arriving) else "return.v" if is_a_thing else None
        if verb.kind == SEND and one.modality == "obligation" and is_a_notice_period(one, self._context):
            concept = NOTIFY  # what is given is the notice, and the theme is what it tells of
        return replace(cases, verb=self._verb(verb, concept), theme=themes)

    def _verb(self, verb: Verb, concept: str | None = None) -> str:
        # The dictionary's first sense of "carry" or "keep" is too often the wrong one to put in another language.
        text = verb.phrase.text
        is_unsure = self._words.many_senses.fullmatch(text) and not self._context.is_corrected(text)
        return self._names.verb(text) if is_unsure or not verb.concept else self._names.concept(concept or verb.concept)

    def _runs(self, phrase: Phrase) -> list[Phrase]:
        return [run for part in phrase.runs() if (run := part.erased(self._words.loose_end).stripped())]

    def _referent(self, one: Settled, phrase: Phrase) -> Phrase:
        """What "it" or "them" stands for: the one defined term that comes before it in the sentence."""
        before = one.provision.sentence.phrase.between(0, phrase.at)
        terms = [token for token in before.tokens() if token.kind == "term"]
        at = before.text.find(terms[0].form) if len({token.concept for token in terms}) == 1 else -1
        return before[at : at + len(terms[0].form)] if at >= 0 else before[:0]

    def _quoted(self, one: Settled, phrase: Phrase, verb: Verb, scope: list[Phrase]) -> Act:
        """The verb and then the contract's own words or, where the verb does not come first, those words alone."""
        provision, spaced = one.provision, self._syntax.spaced
        topic, runs = provision.topic, self._runs(phrase.stripped().erased(self._words.infinitive))
        leads = verb.concept and not phrase.between(phrase.at, verb.phrase.at).erased(self._words.auxiliary)
        leads = leads and not verb.phrase.has(self._words.stative) and not any(verb.phrase.overhang())
        rest = [part for part in (topic, *self._runs(phrase.between(verb.phrase.end, phrase.end)), *scope) if part]
        if spaced and topic and verb.phrase.has(self._words.due):
            return self._with_quotation(self._names.concept(PAY), rest)
        # "Arrange for" need not mean "arrange", and "provide the Buyer with" gives the verb the wrong object.
        is_idiom = not topic and (not rest or rest[0].has(self._words.no_object))
        is_own_word = verb.concept and self._context.dictionary.entry(verb.concept).en == verb.phrase.text
        if spaced and leads and not is_idiom and (topic or is_own_word):
            return self._with_quotation(self._verb(verb), rest)
        if topic:  # it says how a thing is to be, and not what anyone does
            if one.deadline is None or one.modality != "obligation":
                raise UnsayableError
            return self._with_quotation(self._names.concept("ensure.v"), [topic, provision.modal, *runs, *scope])
        parts = [part for part in (provision.fronted, *runs, *scope) if part]
        is_cut = (
            not runs
            or runs[0].has(self._words.no_predicate)
            or (runs[0].text == verb.phrase.text == phrase.stripped().text and spaced)
        )
        if is_cut or (provision.modal.has(self._syntax.takes_a_noun) and not one.deadline):
            raise UnsayableError
        return Act(self._names.verb(self._joined(parts if spaced else sorted(parts, key=lambda part: part.span))))

    def _with_quotation(self, verb: str, parts: list[Phrase]) -> Act:
        return Act(verb, (self._names.thing_called({self._names.lang: self._joined(parts)}),))

    def _joined(self, parts: list[Phrase]) -> str:
        """Words that stood apart in the prose keep their brackets, and lose the capital that began a sentence."""
        sentence = parts[0].shape.source
        pieces = []
        for part in parts:
            words = part.words()
            if part.tokens()[0].kind not in ("party", "term", "value") and words[1:2].islower() and part.at == 0:
                words = words[0].lower() + words[1:]
            is_aside = sentence[part.span.start - 1 : part.span.start] in ("(", "（") and part.at == 0
            is_apart = (
                not self._syntax.spaced
                and sentence[part.span.end : part.span.end + 1] == "，"
                and part is not parts[-1]
            )
            pieces.append(f"({words})" if is_aside else words + "，" * is_apart)
        return (" " if self._syntax.spaced else "").join(pieces)

    def _cases(self, one: Settled, phrase: Phrase, verb: Verb) -> tuple[Act, Phrase]:
        act, plain = Act(""), phrase.erased(self._syntax.harmless)
        rest = plain.without(verb.phrase).erased(self._words.auxiliary)
        # A Chinese recipient is known by the verb before it.
        match = self._syntax.recipient.search((rest if self._syntax.spaced else plain).text)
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

    def _themes(self, one: Settled, words: Phrase) -> tuple[Expression, ...]:
        sentence = one.provision.sentence
        if sentence.items and words.end > sentence.list_at:
            listed = [item.erased(self._syntax.connective).stripped() for item in sentence.items]
            if not all(listed) or words.between(words.at, sentence.list_at).erased(self._words.the_following):
                return ()
            return tuple(map(self._thing, listed))
        pieces = words.split(self._words.item_separator) if words.has(self._words.enumeration) else [words]
        sizes = [len(piece.text.split()) if self._syntax.spaced else len(piece.text) for piece in pieces]
        is_a_list = max(sizes) <= _LONGEST_ITEM and (min(sizes) > 1 or max(sizes) == 1) and "的" not in words.text
        is_a_list = is_a_list and not any(piece.has(self._words.no_noun_phrase) for piece in pieces)
        return tuple(map(self._thing, pieces if is_a_list else [words]))

    def _thing(self, phrase: Phrase) -> Expression:
        if self._words.this_contract.fullmatch(phrase.text):
            return self._names.thing_called(CONTRACT)
        if (match := self._words.of_a_thing.fullmatch(phrase.text)) and len(own := self._names.of(phrase)) < 2:
            part, whole = (phrase.group(match, name).stripped() for name in ("part", "whole"))
            of_part, of_whole = self._names.of(part), self._names.of(whole)
            if len(of_part) == len(of_whole) == 2 and part.has(self._words.site):  # one place, and not a part of one
                return self._names.thing_called(own | {"zh": of_whole["zh"] + of_part["zh"]})
            if len(of_part) == len(of_whole) == 2:
                return Binary("of", self._names.thing(part), self._names.thing(whole))
        return self._names.thing(phrase)
