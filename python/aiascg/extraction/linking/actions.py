"""An act's verb and cases. Words that fit no case stay in its theme, so nothing that the prose says is dropped."""

from msgspec.structs import replace

from aiascg.extraction.asking import option
from aiascg.extraction.context import Context
from aiascg.extraction.linking.catalogue import LIGHT, Catalogue
from aiascg.extraction.linking.names import Wordings, both, capitalised
from aiascg.extraction.linking.sheet import Sheet, UnsayableError
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import NOTIFY, TERMINATE, Verb
from aiascg.extraction.prose.settling import Settled
from aiascg.model.expressions import AnyParty, Binary, ClauseRef, Expression, Ref
from aiascg.model.questions import Choice
from aiascg.model.terms import Act
from aiascg.model.text import LANGUAGES

# In tokens. A duty with a deadline or a sum is worth tracking even if its words are many.
_LONGEST_THEME = 16
_LONGEST_TIMED_THEME = 60
_LONGEST_ITEM = 12
CONTRACT = both("Contract", "本合同")


class Actions:
    def __init__(self, context: Context, sheet: Sheet, catalogue: Catalogue) -> None:
        self._context, self._words, self._syntax = context, context.words, context.syntax
        self._sheet, self._names, self._catalogue = sheet, sheet.names, catalogue

    def act(self, one: Settled, phrase: Phrase, verb: Verb, scope: list[Phrase]) -> Act:
        """`scope` are exceptions that narrow what the act is about."""
        provision = one.provision
        rest = phrase.erased(self._syntax.harmless)
        whole = [part for part in (provision.topic, *provision.setting, rest, *scope) if part]
        limit = _LONGEST_TIMED_THEME if one.time or provision.charge else _LONGEST_THEME
        if sum(len(part.tokens()) for part in whole if not provision.sentence.items) > limit:
            raise UnsayableError
        if any(token.doubt == "blank" for part in whole for token in part.tokens()):
            raise UnsayableError
        if not rest and provision.topic:
            return Act(self._names.concept("make.v"), (self._thing(provision.topic),))
        if not verb.phrase or (verb.concept is None and (provision.is_passive or not self._syntax.spaced)):
            return self._verbatim(one, whole)
        cases, rest = self._cases(one, rest.without(verb.phrase).erased(self._words.auxiliary))
        parts = [part for part in (provision.topic, *provision.setting, *rest.runs(), *scope) if part]
        if not self._syntax.spaced and (
            len(parts) > 1
            or (rest and rest.stripped().at < verb.phrase.at and not phrase.has(self._words.fronted_object))
        ):
            return self._verbatim(one, whole)
        name = self._names.concept(verb.concept) if verb.concept else self._names.verb(verb.phrase.text)
        themes = self._themes(one, parts)
        if verb.kind == TERMINATE and one.modality == "power" and not themes:
            themes = (self._names.thing_called(CONTRACT),)
        return replace(cases, verb=name, theme=themes)

    def _verbatim(self, one: Settled, parts: list[Phrase]) -> Act:
        if not parts:
            raise UnsayableError
        verb = "perform.v" if one.modality == "obligation" else "make.v"
        return Act(self._names.concept(verb), (self._joined(parts),))

    def _cases(self, one: Settled, rest: Phrase) -> tuple[Act, Phrase]:
        cases: dict[str, Expression | tuple[Expression, ...]] = {}
        if match := self._syntax.recipient.search(rest.text):
            party = rest.group(match, "s").value("P")
            who = Ref(self._sheet.party_ids[party.concept]) if party and party.concept else AnyParty("other")
            cases["source" if match[0].startswith("from") else "recipient"] = who
            rest = rest.without(rest.group(match))
        for case, pattern in self._words.cases:
            match = pattern.search(rest.text)
            if match is None or case in cases:
                continue
            words = rest.group(match, "v").stripped()
            if case == "basis":
                if basis := self._basis(one, words):
                    cases[case] = basis
            elif case == "content":
                cases[case] = tuple(map(self._thing, words.split(self._words.item_separator)))
            else:
                cases[case] = self._thing(words)
            rest = rest.without(rest.group(match))
        return Act("", **cases), rest.erased(self._words.fronted_object)  # type: ignore[arg-type]

    def _basis(self, one: Settled, words: Phrase) -> ClauseRef | None:
        token, provision, asker = words.value("C"), one.provision, self._context.asker
        if token is None or not isinstance(token.value, ClauseRef):
            return None
        if target := self._catalogue.cited(token, provision.clause):
            return ClauseRef(target)
        cited = token.value

        def typed(answer: str) -> ClauseRef | None:
            return ClauseRef(answer) if self._catalogue.lineage(answer) else None

        key = asker.id_in(provision.clause, "ref", provision.number)
        keep: tuple[Choice, ClauseRef] = (option("keep")[0], cited)
        basis = asker.ask(key, "absent_clause", (provision.clause, words.span), token.text, [keep], ("text", typed))
        if asker.is_left_as_prose(key):
            raise UnsayableError
        return basis

    def _themes(self, one: Settled, parts: list[Phrase]) -> tuple[Expression, ...]:
        items = one.provision.sentence.items
        if items and len(parts) == 1 and one.provision.body.end == one.provision.sentence.phrase.end:
            listed = [item.erased(self._syntax.connective).stripped() for item in items]
            if listed[0] and parts[0].span.start == listed[0].span.start and all(listed):
                return tuple(map(self._thing, listed))
        if len(parts) != 1:
            return (self._joined(parts),) if parts else ()
        pieces = parts[0].split(self._words.item_separator) if parts[0].has(self._words.enumeration) else parts
        return tuple(map(self._thing, pieces if all(len(p.tokens()) <= _LONGEST_ITEM for p in pieces) else parts))

    def _thing(self, phrase: Phrase) -> Expression:
        if self._words.this_contract.fullmatch(phrase.text):
            return self._names.thing_called(CONTRACT)
        if len(self._names.of(phrase)) < 2 and (match := self._words.of_a_thing.fullmatch(phrase.text)):
            part, whole = (phrase.group(match, name).stripped() for name in ("part", "whole"))
            if len(self._names.of(part)) == len(self._names.of(whole)) == 2:
                return Binary("of", self._names.thing(part), self._names.thing(whole))
        return self._names.thing(phrase)

    def _joined(self, parts: list[Phrase]) -> Ref:
        if len(parts) == 1 and len(parts[0].runs()) == 1:
            return self._names.thing(parts[0])
        space = " " if self._syntax.spaced else ""
        words = space.join(run.words() for part in parts for run in part.runs())
        return self._names.thing_called({self._names.lang: words})

    def name_for(self, one: Settled, verb: Verb, act: Act) -> Wordings:
        """A short name: the noun for the act, with its theme if that noun is taken."""
        dictionary, names = self._context.dictionary, self._names
        kinds = self._catalogue.kinds[one]
        concept = kinds[0] if verb.kind in LIGHT and kinds else verb.concept
        event = dictionary.event_of(concept) if concept else None
        verbs = names.wordings(act.verb)
        noun = {lang: event.wording(lang) for lang in LANGUAGES} if event else verbs
        if verb.kind == NOTIFY:
            noun = both("notice", "通知")
        if not event and verb.concept is None:
            noun = both(
                *(
                    ("duty", "义务")
                    if one.modality == "obligation"
                    else ("act", "行为")
                    if one.modality == "prohibition"
                    else ("right", "权利")
                )
            )
        if one.modality == "prohibition":
            return {lang: f"No {words}" if lang == "en" else f"禁止{words}" for lang, words in noun.items()}
        theme = names.wordings(act.theme[0].id) if act.theme and isinstance(act.theme[0], Ref) else {}
        is_plain = verb.kind in ("send.v", NOTIFY) or not event or names.is_taken(capitalised(noun))
        if is_plain and len(theme) == 2 and len(noun) == 2 and len(theme["en"]) < 28 and verb.kind not in LIGHT:
            return capitalised(both(f"{noun['en']} of {theme['en']}", f"{verbs.get('zh', noun['zh'])}{theme['zh']}"))
        return capitalised(noun)
