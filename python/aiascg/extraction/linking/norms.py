"""Turning each norm of the prose into terms, or leaving it as prose."""

from collections.abc import Sequence
from dataclasses import replace as changed
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from aiascg.extraction.asking import option
from aiascg.extraction.context import Context
from aiascg.extraction.linking.actions import Actions
from aiascg.extraction.linking.catalogue import Catalogue
from aiascg.extraction.linking.changes import Changes
from aiascg.extraction.linking.dates import Dates
from aiascg.extraction.linking.events import Events
from aiascg.extraction.linking.frames import Frame, Frames
from aiascg.extraction.linking.lateness import Delays
from aiascg.extraction.linking.names import Wordings, both
from aiascg.extraction.linking.payments import Payments
from aiascg.extraction.linking.remedies import Remedies
from aiascg.extraction.linking.sheet import EITHER, OTHER, PendingError, Sheet, UnsayableError, joined
from aiascg.extraction.linking.sums import Sums
from aiascg.extraction.linking.titles import title_of
from aiascg.extraction.linking.unread import alternatives
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import DEDUCT, PAY, REFUND, SEND, Verb, verb_of
from aiascg.extraction.prose.sentences import Sentence
from aiascg.extraction.prose.settling import Settled
from aiascg.model.analysis import EACH
from aiascg.model.document import DefinedTerm
from aiascg.model.expressions import AnyParty, Offset, Quantity, Ref
from aiascg.model.terms import Act, Action, Norm, Pay

# A norm may need the one that it refers to, which may need another; past this depth the reference becomes a fact.
_DEEPEST = 24
_LONGEST_PART = 8
_LONGEST_HEADING = 40


class Deed(NamedTuple):
    """One of the things that a norm says to do. `is_timed` if the norm's deadline binds it."""

    action: Action
    title: Wordings
    kind: str | None
    replaces: tuple[Ref, ...] = ()
    is_timed: bool = True


class Norms:
    def __init__(
        self,
        context: Context,
        sheet: Sheet,
        sentences: Sequence[Sentence],
        settled: Sequence[Settled],
        definitions: Sequence[DefinedTerm],
    ) -> None:
        self._context, self._words, self._sheet = context, context.words, sheet
        self.names: dict[Settled, str | None] = {}
        self.remedy_for: dict[Settled, tuple[str, ...]] = {}
        self._of_provision = {one.provision: one for one in settled}
        self._alternatives = alternatives(settled, context)
        self._depth = 0
        self._worth_asking: set[str] = set()
        self._catalogue = catalogue = Catalogue(context, settled, self.name_of)
        self.events = Events(context, sheet, catalogue, Dates(context, sheet, sentences, definitions), sentences)
        self.sums = Sums(context, sheet, sentences, definitions)
        delays = Delays(context, sheet, catalogue)
        self._payments = Payments(context, sheet, catalogue, self.events, self.sums)
        self._changes = Changes(context, sheet, catalogue, self.sums, sentences)
        self._actions = Actions(context, sheet, catalogue)
        self._remedies = Remedies(
            context, sheet, catalogue, self.events, delays, self._payments, self._changes, sentences
        )
        self._frames = Frames(context, sheet, self.events, delays, self._remedies.extends_deadlines)
        self._invoice_terms, self._billed = self._payments.invoice_terms()

    def name_of(self, one: Settled) -> str | None:
        """The name of the term that a norm becomes. None if it stays prose, or is being made just now."""
        if one in self.names or self._depth >= _DEEPEST:
            return self.names.get(one)
        self.names[one] = None
        if one.pending or one.bearer is None:
            return None
        questions, party = self._context.asker.open, self.events.party
        known, self.events.party = len(questions), None
        self._depth += 1
        try:
            self.names[one] = self._make(one)
        except PendingError:
            pass
        except UnsayableError:
            # No answer would make a term of it, so its questions are not worth a person's time.
            for key in set(list(questions)[known:]) - self._worth_asking:
                del questions[key]
        self._depth -= 1
        self.events.party = party
        if len(questions) > known:
            self._worth_asking.update(list(questions)[known:])
        return self.names[one]

    def _make(self, one: Settled) -> str | None:
        provision = one.provision
        if special := self._remedies.special(one):
            return special
        if one is self._invoice_terms:
            return next(filter(None, map(self.name_of, self._billed)), None)
        needs_judgment = provision.body.has(self._words.judgment) or provision.modal.has(self._words.answerable)
        if (needs_judgment and not (one.time or provision.charge)) or provision in self._alternatives:
            raise UnsayableError
        if one.bearer == EACH and provision.subject.has(self._words.some_parties):
            raise UnsayableError
        self._changes.check_exceptions(one)
        self._changes.check_remedies(one)
        if interest := self._remedies.interest(one):
            self.remedy_for[one] = interest[1]
            return interest[0]
        is_whoever = one.bearer == EACH and one.modality == "obligation" and (provision.conditions or provision.charge)
        if not is_whoever or (provision.subject.has(self._words.all_parties) and not provision.charge):
            return self._terms(one, one)
        # "The party in breach shall pay" binds one party at a time, so each gets a duty and a condition of its own.
        parties = self._context.parties
        if len(parties) != 2 or not (provision.conditions and (one.time or provision.charge)):
            raise UnsayableError
        if provision.subject.has(self._words.the_wronged):  # the condition is about someone else
            raise UnsayableError
        names = []
        for party, other in (parties, parties[::-1]):
            self.events.party = self._sheet.party_ids[party]
            names.append(self._terms(changed(one, bearer=party, counterparty=other), one))
        return names[0]

    def _terms(self, one: Settled, stated: Settled) -> str:
        timed = self._invoice_terms if stated in self._billed and self._invoice_terms else one
        frame = self._frames.of(one, timed, self._before(one))
        if frame.late:
            self.remedy_for[stated] = frame.late.norms
        self._repeat(one, frame)
        deeds = self._with_destination(one, [self._deed(one, act, verb, frame) for act, verb in self._acts(one)])
        norms = [self._norm(one, timed, frame, deed) for deed in deeds]
        names = [self._state(one, frame, norm, deed) for norm, deed in zip(norms, deeds, strict=True)]
        for deed, name in zip(deeds, names, strict=True) if one is stated else ():
            self._catalogue.acts.setdefault((one, deed.kind), name)
        return names[0]

    def _before(self, one: Settled) -> Ref | None:
        """The norm before it in its sentence, if its own period has nothing else to run from."""
        previous, timing = one.provision.previous, one.deadline
        if not (previous and timing and isinstance(one.time, Quantity)) or timing.event or timing.kind == "every":
            return None
        is_sequel = timing.phrase.has(self._words.thereafter) or (
            previous.sentence is one.provision.sentence and timing.kind == "before"
        )
        name = self.name_of(self._of_provision[previous]) if is_sequel and previous.modality != "prohibition" else None
        return Ref(name) if name else None

    def _repeat(self, one: Settled, frame: Frame) -> None:
        """A fee "per month" falls due each month, and so does what is paid together with it."""
        previous = one.provision.previous
        fee = self._of_provision[previous] if previous and one.provision.is_sequel else one
        per = fee.money.per if fee.money and not frame.late else None
        if per in ("month", "year", "week") and not frame.each:
            if frame.upon or frame.by:
                raise UnsayableError
            period = Quantity(Decimal(1), per or "")
            frame.each = self.events.dates.series(period, one.provision.body, one.provision.clause).id

    def _acts(self, one: Settled) -> list[tuple[Phrase, Verb]]:
        """One for each thing that must be done. Alternatives, and verbs that share an object, stay together."""
        context, provision = self._context, one.provision
        acts = provision.acts
        verbs = [one.verb, *(verb_of(act, context.syntax, context.dictionary) for act in acts[1:])]
        whole = provision.body.between(acts[0].at, acts[-1].end)
        objects = [
            act.without(verb.phrase).erased(context.syntax.recipient) for act, verb in zip(acts, verbs, strict=True)
        ]
        shares_object = not all(part.erased(self._words.loose_end) for part in objects[:-1])
        # Where there is no deadline or sum to hand out, cutting a long predicate only risks cutting it wrongly.
        is_long = not (one.deadline or provision.charge) and any(len(act.tokens()) > _LONGEST_PART for act in acts)
        is_choice = one.modality == "obligation" and whole.without(*acts).has(self._words.alternative)
        if len(acts) > 1 and (shares_object or is_choice or is_long or not all(verb.concept for verb in verbs[1:])):
            parts = (*(timing.phrase for timing in provision.timings), *provision.conditions, *provision.exceptions)
            return [(whole.without(*parts), Verb(whole[:0], None))]
        return list(zip(acts, verbs, strict=True))

    def _deed(self, one: Settled, act: Phrase, verb: Verb, frame: Frame) -> Deed:
        provision, names = one.provision, self._sheet.names
        kind = self._catalogue.kind_of(one, act, verb)
        is_claim = one.modality == "power" and provision.charge and act.has(self._words.claiming)
        is_timed_later = one.deadline and one.deadline.phrase.at > provision.modal.at
        if is_claim and is_timed_later and provision.body.has(self._words.requiring):
            raise UnsayableError  # the deadline may be the payment's, and not the demand's
        is_refund = kind == REFUND or (kind == "return.v" and act.has(self._words.sum_name))
        if is_claim or (one.modality == "obligation" and (kind == PAY or is_refund)):
            owed = self._payments.owed(one, act, verb, frame.late, frame.each) if not frame.scope else None
            if owed:
                owed = self._changes.confirmed(one, owed, frame.each)
                payee = self._sheet.who(one.bearer if is_claim else one.counterparty, OTHER)
                return Deed(Pay(owed.amount, payee), owed.title(is_refund), kind, owed.replaces)
            if one.deadline is None and (provision.charge or is_claim):
                raise UnsayableError
        if one.modality == "power" and kind == DEDUCT:
            return Deed(self._remedies.deduction(one), both("Deduction", "抵扣"), kind)
        if one.modality == "obligation" and (level := self._remedies.service_level(one, act, frame)):
            return Deed(level, both("Service level", "服务水平"), kind)
        action = self._remedies.suspending(one, frame) or self._actions.act(one, act, verb, frame.scope)
        if self._remedies.ends_the_contract(one, action) and one.bearer in self._sheet.party_ids:
            party = names.wordings(self._sheet.party_ids[one.bearer or ""])
            return Deed(action, both(f"{party['en']}'s termination", f"{party['zh']}解除"), kind)
        heading = self._catalogue.heading(provision.clause).strip(" .:")
        heading = heading.capitalize() if heading.isupper() else heading
        called = names.term(heading) if 0 < len(heading) <= _LONGEST_HEADING else None
        return Deed(action, title_of(action, kind, one.modality, called, names, self._context.dictionary), kind)

    def _with_destination(self, one: Settled, deeds: list[Deed]) -> list[Deed]:
        """ "Ship by May and deliver to Hong Kong" may be one duty or two."""
        first, last = deeds[0].action, deeds[-1].action
        provision, asker = one.provision, self._context.asker
        is_unclear = len(deeds) == 2 and one.deadline and one.deadline.phrase.end <= provision.acts[-1].at
        if not (
            is_unclear and isinstance(first, Act) and isinstance(last, Act) and last.destination and not last.theme
        ):
            return deeds
        key, words = asker.id_in(provision.clause, "duty", provision.number), provision.acts[-1]
        options = [option("destination"), option("second"), option("both")]
        answer = asker.ask(key, "second_duty", (provision.clause, words.span), words.words(), options)
        if asker.is_left_as_prose(key):
            raise UnsayableError
        if answer in (None, "destination"):
            return [deeds[0]._replace(action=replace(first, destination=last.destination) if answer else first)]
        return [deeds[0], deeds[1]._replace(action=replace(last, theme=first.theme), is_timed=answer == "both")]

    def _norm(self, one: Settled, timed: Settled, frame: Frame, deed: Deed) -> Norm:
        sheet, provision, action = self._sheet, one.provision, deed.action
        clause, modality = provision.clause, one.modality
        bearer = sheet.who(one.bearer, EITHER if modality in ("power", "permission") else AnyParty("each"))
        upon, each = frame.upon, frame.each
        if self._remedies.ends_the_contract(one, action):
            upon, each = upon and sheet.first(upon, both("Default", "违约情形"), clause), None
        elif frame.notice:
            notice = self._power(one, both("Prior notice", "事先通知"), both("advance notice", "预先通知"), Frame())
            upon = joined("later", [*filter(None, [upon]), Offset(frame.notice, "after", notice)])
        if isinstance(action, Pay) and modality == "power":
            # A right to claim a sum is a power, whose use makes the other side owe it.
            upon = self._power(one, both("Claim", "索赔"), both("demand for payment", "付款要求"), frame)
            modality, bearer, frame = "obligation", sheet.who(one.counterparty, OTHER), Frame()
        if isinstance(action, Pay) and not isinstance(bearer, Ref):
            raise UnsayableError
        sources = tuple(dict.fromkeys((*provision.sentence.clauses, timed.provision.clause)))
        survives = one.provision in self.events.after_the_end or provision.sentence.phrase.has(self._words.surviving)
        by, within = (frame.by, frame.within) if deed.is_timed else (None, None)
        norm = Norm("", bearer, modality, action, upon, frame.not_before, by, within, frame.unless, deed.replaces)
        return replace(norm, survives=survives, sources=sources, each=sheet.series_in(norm) or each)

    def _state(self, one: Settled, frame: Frame, norm: Norm, deed: Deed) -> str:
        sheet, clause = self._sheet, one.provision.clause
        name = sheet.names.new(self.events.for_party(deed.title), clause)
        sheet.state(replace(norm, name=name))
        if self._remedies.ends_the_contract(one, norm.action):
            ending = sheet.first(Ref(name), deed.title, clause)
            self.events.endings[one] = Offset(frame.notice, "after", ending) if frame.notice else ending
        self._remedies.suspend(one, name, frame)
        return name

    def _power(self, one: Settled, title: Wordings, letter: Wordings, frame: Frame) -> Ref:
        sheet, clause = self._sheet, one.provision.clause
        act = Act(sheet.names.concept(SEND), (sheet.names.thing_called(letter),), sheet.who(one.counterparty, OTHER))
        power = Norm("", sheet.who(one.bearer, EITHER), "power", act, frame.upon, None, frame.by, frame.within)
        power = replace(power, unless=frame.unless, sources=(clause,))
        return sheet.support((one.provision, act), title, clause, lambda name: replace(power, name=name))
