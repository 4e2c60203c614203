"""The time that a phrase names: a date, another norm's performance, or else a fact that someone attests."""

from collections.abc import Sequence

from aiascg.codic import fold
from aiascg.extraction.context import Context
from aiascg.extraction.linking.catalogue import Catalogue
from aiascg.extraction.linking.dates import Dates
from aiascg.extraction.linking.names import Wordings, both, capitalised, marked
from aiascg.extraction.linking.sheet import EITHER, PendingError, Sheet, UnsayableError, joined
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import TERMINATE
from aiascg.extraction.prose.provision import Provision
from aiascg.extraction.prose.sentences import Sentence
from aiascg.extraction.prose.settling import Settled
from aiascg.extraction.prose.timing import unit_of
from aiascg.model.expressions import Aspect, Binary, Expression, Offset, Quantity, Ref, Who
from aiascg.model.terms import End, Fact

# Past this many tokens a condition is no longer a fact that anyone could attest in a word.
_LONGEST_FACT = 45
ACCEPTANCE = both("Acceptance", "验收合格")


class Events:
    def __init__(
        self, context: Context, sheet: Sheet, catalogue: Catalogue, dates: Dates, sentences: Sequence[Sentence]
    ) -> None:
        self._context, self._words, self._sheet = context, context.words, sheet
        self._catalogue, self.dates = catalogue, dates
        self._deeming = next((s for s in sentences if s.phrase.has(self._words.deemed_acceptance)), None)
        self._warranty = next((s for s in sentences if s.phrase.has(self._words.warranty_period)), None)
        self.endings: dict[Settled, Expression] = {}
        self.lapses: list[Settled] = []
        self._termination: Ref | None = None
        self._terminating: list[Settled] = []
        self._is_ending = False
        self.after_the_end: set[Provision] = set()
        self.party: str | None = None  # the party whose copy of a duty is being made

    def time_of(self, phrase: Phrase, one: Settled | None, clause: str, each: str | None = None) -> Expression:
        return self.known(phrase, one, clause) or self.fact(phrase, clause, each=each)

    def known(self, phrase: Phrase, one: Settled | None, clause: str) -> Expression | None:
        """The time, if the contract itself settles it."""
        words = self._words
        core = phrase.erased(words.event_opener).stripped()
        if not core:
            raise UnsayableError
        if core.text == "D":
            return self.day(core)
        if named := self.dates.named.get(fold(core.words())):
            return named
        if words.signing.fullmatch(core.text):
            begins = self.dates.start if core.has(words.taking_effect) else self.dates.signing
            return begins(clause, core.span)
        if match := words.period_end.fullmatch(core.text):
            period = unit_of(core.group(match, "unit"), self._context.syntax)
            return Aspect("end", self.dates.series(period, core, clause)) if period else None
        if words.ending.fullmatch(core.text):
            self.after_the_end.update([one.provision] if one else [])
            return self._ending(core, clause)
        if words.acceptance.fullmatch(core.text):
            return self.acceptance(clause)
        is_that_period = one and words.bare_expiry.fullmatch(core.text) and one.provision.front.has(words.warranty_end)
        if is_that_period or words.warranty_end.fullmatch(core.text):
            return self._warranty_end()
        if words.objecting.fullmatch(core.text):
            return self.objection(clause)
        if combined := self._combined(core, one, clause):
            return combined
        name = self._catalogue.performance(core, one, clause)
        return Ref(name) if name else None

    def day(self, phrase: Phrase) -> Expression:
        token = phrase.value("D")
        day = self.dates.name_at(token) or self._context.values.of(token)
        if day is None:
            raise PendingError
        return day

    def _combined(self, core: Phrase, one: Settled | None, clause: str) -> Expression | None:
        """ "A and B" where each is an event of its own, and "the earlier of A and B"."""
        words = self._words
        if match := words.extreme.fullmatch(core.text):
            parts = [self.time_of(core.group(match, name).stripped(), one, clause) for name in "ab"]
            return joined("earlier" if match["earlier"] else "later", parts)
        halves = core.split(words.both_events)
        if len(halves) == 2 and not core.has(words.negation_of_both):
            known = [self.known(half, one, clause) for half in halves]
            if any(known):
                return joined(
                    "later", [time or self.fact(half, clause) for time, half in zip(known, halves, strict=True)]
                )
        return None

    def fact(
        self, phrase: Phrase, clause: str, *, each: str | None = None, recurring: bool = False, by: Who = EITHER
    ) -> Ref:
        core = phrase.erased(self._words.event_opener).stripped()
        if not core or len(core.tokens()) > _LONGEST_FACT or any(token.doubt == "blank" for token in core.tokens()):
            raise UnsayableError
        if core.has(self._words.no_event):
            raise UnsayableError
        wordings = self._sheet.names.of(core)
        if self.party and (whoever := core.find(self._words.whoever)):
            party, lang = self._sheet.names.wordings(self.party), self._sheet.names.lang
            deed = core.without(whoever).words()
            wordings = {lang: f"{party[lang]} {deed}" if self._context.syntax.spaced else party[lang] + deed}
            nouns = [sense for sense in self._context.dictionary.listed(deed, lang) if sense.pos == "noun"]
            if lang == "zh" and nouns and "en" in party:
                wordings["en"] = f"{party['en']}'s {nouns[0].en[0]}"
        # "Such notice" in one clause is not "such notice" in another.
        is_local = core.has(self._words.anaphor) or core.has(self._words.bare_notice)
        return self.fact_called(wordings, clause, each=each, recurring=recurring, by=by, local=is_local)

    def fact_called(
        self,
        wordings: Wordings,
        clause: str,
        *,
        each: str | None = None,
        recurring: bool = False,
        by: Who = EITHER,
        local: bool = False,
    ) -> Ref:
        wordings = self.for_party(wordings)
        key = (fold(wordings[self._sheet.names.lang]), each, recurring, by, clause if local else None)
        return self._sheet.support(
            key,
            capitalised(wordings),
            clause,
            lambda name: Fact(name, "event", (by,), recurring=recurring, sources=(clause,), each=each),
        )

    def for_party(self, wordings: Wordings) -> Wordings:
        if self.party is None:
            return wordings
        party = self._sheet.names.wordings(self.party)
        return {
            lang: words if words.startswith(party[lang]) else marked(words, party[lang], lang)
            for lang, words in wordings.items()
        }

    def _ending(self, core: Phrase, clause: str) -> Expression:
        catalogue, times = self._catalogue, list[Expression]()
        if reference := core.value("C"):
            powers = catalogue.in_clause(catalogue.cited(reference, clause) or "")
            times += [self.endings[one] for one in powers if catalogue.name_of(one) and one in self.endings]
            time = joined("earlier", times) if times else self.fact(core, clause)
        else:
            if core.has(self._words.terminating):
                times.append(self.termination() or self.fact_called(both("Termination", "合同解除"), clause))
            if core.has(self._words.expiring) or not times:
                lapse = next((self.endings[one] for one in self.lapses), None)
                times.append(lapse or self.dates.expiry() or self.fact_called(both("Expiry", "合同期满"), clause))
            time = joined("earlier", times)
        return time

    def termination(self) -> Ref | None:
        """The first valid use of any power to terminate. A power that stays prose is attested instead."""
        if self._termination is None and not self._is_ending:
            self._is_ending = True
            powers = [one for one in self._catalogue.of_kind(TERMINATE) if one.modality == "power"]
            made = [one for one in powers if self._catalogue.name_of(one) and one in self.endings]
            self._terminating = [one for one in made if one not in self.lapses]
            self._is_ending = False
            times = [self.endings[one] for one in self._terminating]
            left = [one.provision.clause for one in powers if self._catalogue.name_of(one) is None]
            if times and left:
                party, self.party = self.party, None
                times.append(self.fact_called(both("Termination on another ground", "因其他事由解除"), left[0]))
                self.party = party
            if len(times) == 1 and isinstance(times[0], Ref):
                self._termination = times[0]
            elif times:
                clauses = (one.provision.clause for one in self._terminating)
                self._termination = self._sheet.define(both("Termination", "合同解除"), _balanced(times), *clauses)
        return self._termination

    def end_the_contract(self) -> None:
        termination = self.termination()
        # A power that itself speaks of termination was still being made when that name was defined.
        others = [time for one, time in self.endings.items() if one not in self._terminating]
        if times := [*filter(None, [termination]), *others]:
            clauses = tuple(dict.fromkeys(one.provision.clause for one in self.endings))
            self._sheet.state(End(_balanced(times), sources=clauses))

    def acceptance(self, clause: str) -> Ref:
        """Acceptance as attested or, if the contract deems it, as silence past the deadline."""
        deemed = self.deemed_acceptance()
        if deemed is None:
            return self.fact_called(ACCEPTANCE, clause)
        express = self.fact_called(both("Express acceptance", "确认验收合格"), clause)
        return self._sheet.define(
            ACCEPTANCE, Binary("earlier", express, deemed), self._sheet.named[deemed.id].sources[0]
        )

    def deemed_acceptance(self) -> Ref | None:
        if (sentence := self._deeming) is None:
            return None
        clause = sentence.clause
        before = [one for one in self._catalogue.in_clause(clause) if one.provision.sentence.span <= sentence.span]
        one = next((one for one in reversed(before) if one.time), None)
        if one is None or (sentence.phrase.value("T") and one.provision.sentence is not sentence):
            return None
        if (name := self._catalogue.name_of(one)) is None:
            return None
        stops: Expression = Ref(name)
        if one.modality == "obligation" and sentence.phrase.has(self._words.objection):
            stops = self.objection(clause)
        silence = Binary("without", Aspect("deadline", Ref(name)), stops)
        return self._sheet.define(both("Deemed acceptance", "视为验收合格"), silence, clause)

    def objection(self, clause: str) -> Ref:
        return self.fact_called(both("Objection", "提出异议"), clause)

    def _warranty_end(self) -> Ref | None:
        sentence = self._warranty
        match = self._words.warranty_period.search(sentence.phrase.text) if sentence else None
        if not (sentence and match):
            return None
        period = self._context.values.of(sentence.phrase.group(match, "v").value("T"))
        start = sentence.phrase.group(match, "a").stripped()
        if not isinstance(period, Quantity) or start.has(self._words.warranty_end):
            return None
        end = Offset(period, "after", self.time_of(start, None, sentence.clause))
        return self._sheet.define(both("Warranty End", "质保期届满"), end, sentence.clause)


def _balanced(times: list[Expression]) -> Expression:
    """The earliest of many, nested no deeper than it must be."""
    half = len(times) // 2
    return Binary("earlier", _balanced(times[:half]), _balanced(times[half:])) if half else times[0]
