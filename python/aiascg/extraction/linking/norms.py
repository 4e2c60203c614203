"""Turning each norm of the prose into terms, or leaving it as prose."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec.structs import replace

from aiascg.extraction.asking import option
from aiascg.extraction.context import Context
from aiascg.extraction.linking.actions import Actions
from aiascg.extraction.linking.catalogue import Catalogue
from aiascg.extraction.linking.dates import Dates
from aiascg.extraction.linking.events import Events
from aiascg.extraction.linking.frames import Frame, Frames
from aiascg.extraction.linking.lateness import Delays
from aiascg.extraction.linking.names import Wordings, both
from aiascg.extraction.linking.payments import Payments
from aiascg.extraction.linking.remedies import Remedies
from aiascg.extraction.linking.sheet import EITHER, PendingError, Sheet, UnsayableError, joined
from aiascg.extraction.linking.sums import Sums
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import DEDUCT, PAY, REFUND, SEND, TERMINATE, Verb, verb_of
from aiascg.extraction.prose.sentences import Sentence
from aiascg.extraction.prose.settling import Settled
from aiascg.model.document import DefinedTerm
from aiascg.model.expressions import AnyParty, Expression, Offset, Quantity, Ref
from aiascg.model.terms import Act, Action, Modality, Norm, Pay

# A norm may need the one that it refers to, which may need another; past this depth the reference becomes a fact.
_DEEPEST = 24
OTHER = AnyParty("other")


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
        self._depth = 0
        self._worth_asking: set[str] = set()
        self._catalogue = catalogue = Catalogue(context, settled, self.name_of)
        self.events = Events(context, sheet, catalogue, Dates(context, sheet, sentences, definitions), sentences)
        self.sums = Sums(context, sheet, sentences, definitions)
        delays = Delays(context, sheet, catalogue)
        self._frames = Frames(context, sheet, self.events, delays)
        self._payments = Payments(context, sheet, catalogue, self.events, self.sums)
        self._actions = Actions(context, sheet, catalogue)
        self.remedies = Remedies(context, sheet, catalogue, self.events, delays, self._payments, sentences)
        self._frames.excuses_force_majeure = self.remedies.force_majeure is not None
        self._invoice_terms = self._find_invoice_terms()

    def name_of(self, one: Settled) -> str | None:
        """The name of the term that a norm becomes. None if it stays prose, or is being made just now."""
        if one in self.names or self._depth >= _DEEPEST:
            return self.names.get(one)
        self.names[one] = None
        if one.pending:
            return None
        questions = self._context.asker.open
        known = len(questions)
        self._depth += 1
        try:
            self.names[one] = self._make(one)
        except PendingError:
            pass
        except UnsayableError:
            # No answer would make a term of it, so its questions are not worth a person's time.
            for key in list(questions)[known:]:
                if key not in self._worth_asking:
                    del questions[key]
        self._depth -= 1
        if len(questions) > known:
            self._worth_asking.update(list(questions)[known:])
        return self.names[one]

    def _make(self, one: Settled) -> str | None:
        provision = one.provision
        if one.bearer is None:
            raise UnsayableError
        if special := self.remedies.special(one):
            return special
        if billed := self._invoice_terms.get(one):
            return next(filter(None, map(self.name_of, billed)), None)
        if not (one.time or provision.charge) and provision.body.has(self._words.judgment):
            raise UnsayableError
        timed = next((terms for terms, billed in self._invoice_terms.items() if one in billed), one)
        frame = self._frames.of(one, timed, self._before(one))
        if frame.late:
            self.remedy_for[one] = frame.late.norms
        if interest := self.remedies.interest(one, frame):
            return interest
        self._monthly(one, frame)
        made = [self._action(one, act, verb, frame) for act, verb in self._acts(one)]
        names = [self._state(one, timed, frame, *action) for action in self._with_destination(one, made, frame)]
        return names[0]

    def _before(self, one: Settled) -> Ref | None:
        """The norm before it in its sentence, if its own period has nothing else to run from."""
        previous, timing = one.provision.previous, one.deadline
        if not (previous and timing and isinstance(one.time, Quantity)) or timing.event or timing.kind == "every":
            return None
        is_sequel = previous.sentence is one.provision.sentence or timing.phrase.has(self._words.thereafter)
        name = self.name_of(self._of_provision[previous]) if is_sequel and previous.modality != "prohibition" else None
        return Ref(name) if name else None

    def _find_invoice_terms(self) -> dict[Settled, list[Settled]]:
        """ "Invoices are payable within 30 days" is the deadline of the fees that have none, not another debt."""
        payments = [one for one in self._catalogue.of_kind(PAY) if one.modality == "obligation"]
        general = [
            one
            for one in payments
            if one.time and not one.provision.charge and not one.provision.conditions
            if any(part.has(self._words.any_invoice) for part in (one.provision.topic, *one.provision.acts))
        ]
        if len(general) != 1:
            return {}
        billed = [
            one
            for one in payments
            if one.bearer == general[0].bearer
            and one.money
            and not one.provision.conditions
            and not one.provision.starts
            if one.deadline is None or (one.deadline.kind == "every" and not one.deadline.first)
        ]
        return {general[0]: billed} if billed else {}

    def _monthly(self, one: Settled, frame: Frame) -> None:
        """A fee "per month" falls due each month."""
        per = one.money.per if one.money and not frame.late else None
        if per in ("month", "year", "week") and not frame.each:
            period = Quantity(Decimal(1), per or "")
            frame.each = self.events.dates.series(period, one.provision.body, one.provision.clause).id

    def _acts(self, one: Settled) -> list[tuple[Phrase, Verb]]:
        """One for each thing that must be done. Alternatives, and verbs that share an object, stay together."""
        context, acts = self._context, one.provision.acts
        whole = one.provision.body.between(acts[0].at, acts[-1].end)
        gaps = whole.without(*acts)
        verbs = [verb_of(act, context.syntax, context.dictionary) for act in acts]
        shares_object = any(act.text == verb.phrase.text for act, verb in zip(acts[:-1], verbs, strict=False))
        if len(acts) > 1 and (shares_object or (one.modality == "obligation" and gaps.has(self._words.alternative))):
            timings = [timing.phrase for timing in one.provision.timings]
            parts = (*timings, *one.provision.conditions, *one.provision.exceptions)
            return [(whole.without(*parts), Verb(whole[:0], None))]
        return list(zip(acts, verbs, strict=True))

    def _action(self, one: Settled, act: Phrase, verb: Verb, frame: Frame) -> tuple[Action, Wordings, tuple[Ref, ...]]:
        provision = one.provision
        kind = PAY if verb.phrase.has(self._words.due) or (provision.charge and not verb.concept) else verb.kind
        is_duty = one.modality == "obligation"
        pays = kind in (PAY, REFUND, "return.v") or (provision.charge and kind in ("bear.v", "indemnify.v"))
        is_claim = one.modality == "power" and provision.charge and act.has(self._words.claiming)
        if ((is_duty and pays) or is_claim) and not frame.scope:
            if owed := self._payments.owed(one, act, verb, frame.late, frame.each):
                label = owed.label or {}
                name = both("Refund", "退款") if kind != PAY and not provision.charge else both("Payment", "付款")
                if len(label) == 2:
                    name = both(f"{label['en'].removesuffix(' payment')} payment", f"支付{label['zh']}")
                payee = one.bearer if is_claim else one.counterparty
                return Pay(owed.amount, self._sheet.who(payee, OTHER)), name, owed.replaces
        if one.modality == "power" and kind == DEDUCT and (deduction := self.remedies.deduction(one)):
            return deduction, both("Deduction", "抵扣"), ()
        if is_duty and (level := self.remedies.service_level(one, act, frame)):
            return level, both("Service level", "服务水平"), ()
        action = self._actions.act(one, act, verb, frame.scope)
        if kind == TERMINATE and one.modality == "power" and one.bearer in self._sheet.party_ids:
            party = self._sheet.names.wordings(self._sheet.party_ids[one.bearer or ""])
            return action, both(f"{party['en']}'s termination", f"{party['zh']}解除"), ()
        return action, self._actions.name_for(one, verb, action), ()

    def _with_destination(
        self, one: Settled, made: list[tuple[Action, Wordings, tuple[Ref, ...]]], frame: Frame
    ) -> list[tuple[Action, Wordings, tuple[Ref, ...], bool]]:
        """ "Ship by May and deliver to Hong Kong" may be one duty or two. The flag is whether the deadline binds."""
        first, last = made[0][0], made[-1][0]
        provision, asker = one.provision, self._context.asker
        is_unclear = len(made) == 2 and one.deadline and one.deadline.phrase.end <= provision.acts[-1].at
        if not (
            is_unclear and isinstance(first, Act) and isinstance(last, Act) and last.destination and not last.theme
        ):
            return [(*action, True) for action in made]
        key, words = asker.id_in(provision.clause, "duty", provision.number), provision.acts[-1]
        options = [option("destination"), option("second"), option("both")]
        answer = asker.ask(key, "second_duty", (provision.clause, words.span), words.words(), options)
        if asker.is_left_as_prose(key):
            raise UnsayableError
        if answer in (None, "destination"):
            return [(replace(first, destination=last.destination) if answer else first, *made[0][1:], True)]
        return [(*made[0], True), (replace(last, theme=first.theme), *made[1][1:], answer == "both")]

    def _state(
        self,
        one: Settled,
        timed: Settled,
        frame: Frame,
        action: Action,
        wordings: Wordings,
        replaces: tuple[Ref, ...],
        is_timed: bool,
    ) -> str:
        sheet, provision = self._sheet, one.provision
        clause, modality = provision.clause, one.modality
        bearer = sheet.who(one.bearer, EITHER if modality in ("power", "permission") else AnyParty("each"))
        if isinstance(bearer, AnyParty) and modality == "obligation" and (frame.upon or isinstance(action, Pay)):
            frame, bearer = self.remedies.for_whoever(one, frame)
        upon, each = frame.upon, frame.each
        ends = isinstance(action, Act) and modality == "power" and self.remedies.ends_the_contract(one, action)
        if ends and upon is not None:
            upon, each = sheet.first(upon, both("Default", "违约情形"), clause), None
        if frame.notice and not ends:
            upon = joined("later", [*filter(None, [upon]), self._after_notice(one, frame.notice)])
        if isinstance(action, Pay) and modality == "power":
            upon, modality, bearer = self._claim(one, frame), "obligation", sheet.who(one.counterparty, OTHER)
            frame = Frame()
        sources = tuple(dict.fromkeys((*provision.sentence.clauses, timed.provision.clause)))
        survives = clause in self.events.after_the_end or provision.sentence.phrase.has(self._words.surviving)
        norm = Norm("", bearer, modality, action, upon, frame.not_before, unless=frame.unless, sources=sources)
        norm = replace(norm, by=frame.by, within=frame.within) if is_timed else norm
        norm = replace(norm, in_place_of=replaces, survives=survives, each=each or sheet.series_in(norm))
        name = sheet.names.new(wordings, clause)
        sheet.state(replace(norm, name=name))
        if ends:
            ending: Expression = sheet.first(Ref(name), wordings, clause)
            self.events.endings[one] = Offset(frame.notice, "after", ending) if frame.notice else ending
        self.remedies.suspend(one, name, frame)
        return name

    def _after_notice(self, one: Settled, period: Quantity) -> Expression:
        notice = self._sheet.names.thing_called(both("prior notice", "事先通知"))
        act = Act(self._sheet.names.concept(SEND), (notice,), self._sheet.who(one.counterparty, OTHER))
        return Offset(period, "after", self._power(one, both("Notice", "通知"), act, Frame()))

    def _claim(self, one: Settled, frame: Frame) -> Ref:
        """A right to claim a sum is a power, whose use makes the other side owe it."""
        demand = self._sheet.names.thing_called(both("demand for payment", "付款要求"))
        act = Act(self._sheet.names.concept(SEND), (demand,), self._sheet.who(one.counterparty, OTHER))
        if one.bearer not in self._sheet.party_ids:
            raise UnsayableError
        return self._power(one, both("Claim", "索赔"), act, frame)

    def _power(self, one: Settled, wordings: Wordings, act: Act, frame: Frame) -> Ref:
        clause, bearer = one.provision.clause, self._sheet.who(one.bearer, EITHER)
        power: Modality = "power"
        return self._sheet.support(
            (one.provision, act),
            wordings,
            clause,
            lambda name: Norm(
                name, bearer, power, act, frame.upon, None, frame.by, frame.within, frame.unless, sources=(clause,)
            ),
        )
