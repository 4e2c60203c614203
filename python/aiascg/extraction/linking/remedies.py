"""Norms with a form of their own: interest, set-off, suspension, service levels, force majeure and renewal."""

from collections.abc import Sequence
from decimal import Decimal

from aiascg.codic import fold
from aiascg.extraction.context import Context
from aiascg.extraction.linking.actions import CONTRACT
from aiascg.extraction.linking.catalogue import Catalogue
from aiascg.extraction.linking.changes import Changes
from aiascg.extraction.linking.events import Events
from aiascg.extraction.linking.frames import Frame
from aiascg.extraction.linking.lateness import Delays
from aiascg.extraction.linking.names import both, capitalised
from aiascg.extraction.linking.payments import Payments
from aiascg.extraction.linking.sheet import EITHER, Sheet, UnsayableError
from aiascg.extraction.linking.unread import unread_of_a_sum
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import NOTIFY, PAY, SEND, TERMINATE
from aiascg.extraction.prose.sentences import Sentence
from aiascg.extraction.prose.settling import Settled
from aiascg.model.analysis import EACH
from aiascg.model.expressions import AnyParty, Aspect, Binary, Compare, Expression, Offset, Percent, Quantity, Ref
from aiascg.model.terms import Act, Action, Deduct, Ensure, Extension, Fact, Interest, Norm, Pay, Suspension

_ENDING = (TERMINATE, "cancel.v", "rescind.v")
_DAYS_IN_A_YEAR = Quantity(Decimal(365), "day")


class Remedies:
    def __init__(
        self,
        context: Context,
        sheet: Sheet,
        catalogue: Catalogue,
        events: Events,
        delays: Delays,
        payments: Payments,
        changes: Changes,
        sentences: Sequence[Sentence],
    ) -> None:
        self._context, self._words, self._sheet = context, context.words, sheet
        self._catalogue, self._events, self._delays, self._payments = catalogue, events, delays, payments
        self._changes = changes
        excusing = (c for c in context.document.clauses if self._words.force_majeure.search(fold(c.heading + c.text)))
        self._excusing = {clause.id for clause in excusing}
        extending = [s.clause for s in sentences if s.clause in self._excusing and s.phrase.has(self._words.extension)]
        self.extends_deadlines = bool(extending)
        for clause in extending[:1]:
            sheet.state(Extension(self._force_majeure(clause), AnyParty("attesting"), sources=(clause,)))

    def _force_majeure(self, clause: str) -> Ref:
        return self._sheet.support(
            "force majeure",
            both("Force Majeure", "不可抗力"),
            clause,
            lambda name: Fact(name, "period", (EITHER,), recurring=True, sources=(clause,)),
        )

    def special(self, one: Settled) -> str | None:
        if not isinstance(one.time, Quantity) or one.deadline is None:
            return None
        if one.modality == "power" and not one.provision.modal and one.deadline.kind == "before":
            if not one.provision.sentence.phrase.has(self._words.going_on):
                raise UnsayableError
            return self._non_renewal(one, one.time)
        is_notice = NOTIFY in self._catalogue.kinds[one] and one.deadline.kind == "within"
        if is_notice and one.bearer == EACH and one.provision.clause in self._excusing:
            event = one.deadline.event
            return self._notice_of_force_majeure(one, one.time) if not event or event.has(self._words.onset) else None
        return None

    def _notice_of_force_majeure(self, one: Settled, period: Quantity) -> str:
        sheet, clause = self._sheet, one.provision.clause
        cause = self._force_majeure(clause)
        name = sheet.names.new(both("Force Majeure notice", "不可抗力通知"), clause)
        more = [sheet.names.thing(proof) for act in one.provision.acts if (proof := act.find(self._words.proof))]
        act = Act(sheet.names.concept(NOTIFY), (cause,), AnyParty("other"), content=tuple(more))
        by = Offset(period, "after", Aspect("start", cause))
        sheet.state(Norm(name, AnyParty("attesting"), "obligation", act, by=by, sources=(clause,), each=cause.id))
        return name

    def _non_renewal(self, one: Settled, period: Quantity) -> str:
        sheet, clause = self._sheet, one.provision.clause
        terms = self._events.dates.terms_of_office()
        end: Expression = (
            Aspect("end", terms)
            if terms
            else self._events.fact_called(both("End of a term", "合同期届满"), clause, recurring=True)
        )
        notice = sheet.names.thing_called(both("notice of non-renewal", "不续约通知"))
        act = Act(sheet.names.concept(SEND), (notice,), sheet.who(one.counterparty, AnyParty("other")))
        name = sheet.names.new(both("Non-renewal", "不续约"), clause)
        sheet.state(
            Norm(name, sheet.who(one.bearer, EITHER), "power", act, by=Offset(period, "before", end), sources=(clause,))
        )
        expiry = sheet.first(Binary("later", Ref(name), end), both("Expiry", "期满终止"), clause)
        self._events.endings[one] = expiry
        self._events.lapses.append(one)
        return name

    def interest(self, one: Settled) -> tuple[str, tuple[str, ...]] | None:
        """A rate for each period on a sum that is overdue: its name, and those of the debts."""
        provision, words, sheet = one.provision, self._words, self._sheet
        charge = provision.charge
        if (
            not (charge and one.rate and one.per and one.modality == "obligation")
            or charge.is_formula
            or provision.tier
        ):
            return None
        statement = provision.sentence.phrase
        base = charge.where.find(words.base, "base")
        on_the_debt = one.base == "overdue" or base.has(words.overdue_sum) or words.that_payment.fullmatch(base.text)
        is_on_arrears = statement.has(words.interest) or provision.topic.has(words.overdue_sum)
        if not (on_the_debt or (not base and not one.base and is_on_arrears)):
            return None
        if provision.conditions:
            late = self._delays.of(one, provision.conditions)
        else:
            late = self._delays.of_any_debt(one) if statement.has(words.overdue_sum) else None
        is_plain = not (provision.exceptions or provision.starts or statement.has(words.not_simple))
        if not (late and late.is_payment and is_plain) or late.grace or late.cure:
            return None
        unread = unread_of_a_sum(one, self._context, is_interest=True)
        unread += [timing.phrase for timing in provision.timings if timing.value]
        self._changes.ask_about(one, [*filter(None, [late.undisputed]), *unread])
        counted = self._context.values.of(statement.find(words.day_count, "v").value("T"))
        period = counted if isinstance(counted, Quantity) else _DAYS_IN_A_YEAR if one.per.unit == "year" else one.per
        cap = self._payments.cap(one, None)
        wordings = (
            both("Interest", "利息")
            if statement.has(words.interest)
            else both("Late payment damages", "逾期付款违约金")
        )
        name = sheet.names.new(wordings, provision.clause)
        sheet.state(Interest(name, late.late, one.rate, period, cap, sources=provision.sentence.clauses))
        if charge.per_value:
            sheet.accounted[charge.per_value.start] = name
        return name, late.norms

    def deduction(self, one: Settled) -> Deduct:
        """Damages that the clause has just set, taken off the payment that it cites."""
        catalogue, provision = self._catalogue, one.provision
        reference = provision.body.value("C")
        if reference is None:
            raise UnsayableError
        article = catalogue.article(provision.clause)
        claims = [
            other
            for other in catalogue.of_kind(PAY)
            if other.bearer == one.counterparty and other.provision.sentence.span < provision.sentence.span
            if catalogue.article(other.provision.clause) == article
        ]
        debts = [
            other
            for other in catalogue.in_clause(catalogue.cited(reference, provision.clause) or "")
            if other.bearer == one.bearer
        ]
        claim, debt = (self._payment(found[0]) if len(found) == 1 else None for found in (claims, debts))
        if not (claim and debt):
            raise UnsayableError
        return Deduct(claim, debt)

    def _payment(self, one: Settled) -> Ref | None:
        norm = self._sheet.named.get(self._catalogue.name_of(one) or "")
        return Ref(norm.name) if isinstance(norm, Norm) and isinstance(norm.action, Pay) else None

    def service_level(self, one: Settled, act: Phrase, frame: Frame) -> Ensure | None:
        match = self._words.level.fullmatch(act.stripped().text)
        level = self._context.values.of(act.value("R")) if match else None
        if not (match and isinstance(level, Percent)):
            return None
        clause, sheet = one.provision.clause, self._sheet
        wordings = capitalised(sheet.names.of(act.stripped().group(match, "measure").stripped()))
        measure = sheet.support(
            ("measure", wordings[sheet.names.lang]),
            wordings,
            clause,
            lambda name: Fact(name, "number", (EITHER,), sources=(clause,), each=frame.each),
        )
        frame.by = None
        return Ensure((Compare("at_most" if match["most"] else "at_least", measure, level),))

    def ends_the_contract(self, one: Settled, action: Action) -> bool:
        is_ending = one.modality == "power" and isinstance(action, Act) and action.verb in _ENDING
        return is_ending and getattr(action, "theme", ()) == (self._sheet.names.thing_called(CONTRACT),)

    def suspending(self, one: Settled, frame: Frame) -> Act | None:
        """A power to suspend all performance until a late payment is made."""
        if one.modality != "power" or not frame.late or not one.provision.body.has(self._words.suspension):
            return None
        names = self._sheet.names
        return Act(names.concept("suspend.v"), (names.thing_called(both("performance", "履行")),))

    def suspend(self, one: Settled, name: str, frame: Frame) -> None:
        party = self._sheet.who(one.bearer, EITHER)
        if frame.late and isinstance(party, Ref) and self.suspending(one, frame):
            self._sheet.state(Suspension((party,), Ref(name), frame.late.late, sources=(one.provision.clause,)))
