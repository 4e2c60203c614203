"""When a norm arises, when it is due, and what excuses it."""

from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal

from aiascg.extraction.context import Context
from aiascg.extraction.linking.events import Events
from aiascg.extraction.linking.lateness import Delays, Lateness
from aiascg.extraction.linking.names import both
from aiascg.extraction.linking.sheet import EITHER, Sheet, UnsayableError, joined
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.settling import Settled
from aiascg.extraction.prose.timing import Timing
from aiascg.model.expressions import TIME_UNITS, Aspect, Day, Expression, Moment, Number, Offset, Quantity, Ref
from aiascg.model.terms import Norm

_STARTS = {
    "invoice": both("Invoice date", "开具发票"),
    "delivery": both("Delivery", "交付"),
    "request": both("Request", "提出要求"),
}


@dataclass(slots=True)
class Frame:
    """`notice` is how long before using a right its holder must say so.

    `scope` are the exceptions, times and prefaces that no field can say, which the act must quote.
    """

    upon: Expression | None = None
    not_before: Expression | None = None
    by: Expression | None = None
    within: Quantity | None = None
    unless: Expression | None = None
    each: str | None = None
    late: Lateness | None = None
    notice: Quantity | None = None
    scope: list[Phrase] = field(default_factory=list)


class Frames:
    def __init__(self, context: Context, sheet: Sheet, events: Events, delays: Delays, extends: bool) -> None:
        self._context, self._words, self._sheet = context, context.words, sheet
        self._events, self._delays = events, delays
        self._force_majeure_extends = extends

    def of(self, one: Settled, timed: Settled, before: Ref | None) -> Frame:
        """`timed` is the norm whose deadline applies, and `before` the one before it in its sentence."""
        provision = timed.provision
        parts = (provision.front, provision.body, *provision.front.asides(), *provision.body.asides())
        if timed.deadline and any(part.has(self._words.other_time) for part in parts):
            raise UnsayableError
        frame = Frame(scope=self._prefaces(one, timed))
        self._trigger(frame, one, timed)
        self._deadline(frame, timed, before)
        for timing in one.provision.timings:
            self._other_timing(frame, timing, one)
        self._exceptions(frame, one)
        for time in filter(None, (frame.upon, frame.by)):
            frame.each = frame.each or self._sheet.series_in(time)
        return frame

    def _prefaces(self, one: Settled, timed: Settled) -> list[Phrase]:
        """Unexplained words before the modal may be a condition, so nothing is computed past them."""
        prefaces = [part for part in one.provision.setting if part is not one.provision.fronted]
        is_computed = timed.deadline or one.provision.charge
        has_verb = not self._context.syntax.spaced and any(part.has(self._context.syntax.verb) for part in prefaces)
        if prefaces and (is_computed or has_verb or not all(part.has(self._words.preface) for part in prefaces)):
            raise UnsayableError
        return prefaces

    def _other_timing(self, frame: Frame, timing: Timing, one: Settled) -> None:
        """ "Within 10 days, and in any event by 5 May": a term with only one of them would be wrong."""
        is_duty, deadline = one.modality == "obligation", one.provision.deadline
        if one.modality == "prohibition":
            frame.scope.append(timing.phrase)
        elif (timing is deadline and one.deadline) or (is_duty and timing.kind == "vague") or timing in one.rivals:
            return
        elif timing.kind == "earliest":
            frame.not_before = self._events.day(timing.phrase)
        elif timing.kind == "every" and timing.unit and not frame.upon:
            frame.each = self._events.dates.series(timing.unit, timing.phrase, one.provision.clause).id
        elif timing.kind == "every" and frame.upon and self._sheet.series_in(frame.upon):
            return
        elif is_duty and deadline and timing.kind != "every" and not self._is_of_the_object(timing, deadline, one):
            raise UnsayableError
        else:
            frame.scope.append(timing.phrase)

    def _is_of_the_object(self, timing: Timing, deadline: Timing, one: Settled) -> bool:
        """As in "repay costs incurred before termination within 10 days"."""
        before = one.provision.body.between(one.provision.body.at, timing.phrase.at)
        is_next = not one.provision.body.between(timing.phrase.end, deadline.phrase.at).text.strip()
        return not timing.value and is_next and timing.phrase.at < deadline.phrase.at and before.text.endswith("ed ")

    def _trigger(self, frame: Frame, one: Settled, timed: Settled) -> None:
        provision, events, words = one.provision, self._events, self._words
        clause, deadline = provision.clause, timed.deadline
        conditions = list(provision.conditions)
        anchor = deadline.event if deadline and timed.time and deadline.kind in ("within", "unitless") else None
        is_reported = any(part.has(words.reporting) for part in conditions)
        if anchor and is_reported and words.bare_notice.search(anchor.erased(words.event_opener).stripped().text):
            anchor = None
        start = self._start(timed, anchor, bool(conditions or provision.starts))
        each = self._sheet.series_in(start) if start else None

        times: list[Expression] = []
        frame.late = self._delays.of(one, conditions)
        if frame.late:
            times.append(self._delays.time_of(frame.late, one))
        elif conditions:
            recurs = one.modality == "obligation" and not start and not provision.starts and len(conditions) == 1
            for part in conditions:
                known = events.known(part, one, clause)
                times.append(
                    known or events.fact(part, clause, each=each, recurring=recurs and part.has(words.recurring))
                )
        times += [events.time_of(part, one, clause, each) for part in provision.starts]
        if start in times and len(times) == 1:
            frame.upon = start
        elif start and times and isinstance(timed.time, Quantity):
            frame.upon, frame.by = joined("later", times), Offset(timed.time, "after", start)
        elif start and isinstance(timed.time, Quantity) and events.dates.day_of(start) is not None:
            frame.by = Offset(timed.time, "after", start)
        elif start or times:
            frame.upon = start or joined("later", times)

    def _start(self, timed: Settled, anchor: Phrase | None, has_others: bool) -> Expression | None:
        provision, events = timed.provision, self._events
        clause = provision.clause
        if anchor:
            is_periodic = not provision.charge and any(act.has(self._words.periodic_sum) for act in provision.acts)
            recurs = is_periodic or anchor.has(self._words.recurring) or self._is_repeated(timed)
            recurs = recurs and timed.modality == "obligation"
            known = events.known(anchor, timed, clause)
            if isinstance(known, Ref) and is_periodic and isinstance(self._sheet.named[known.id], Norm):
                known = known if self._sheet.series_in(known) else None  # each bill starts a period of its own
            return known or events.fact(self._whole(anchor, timed), clause, recurring=recurs)
        if timed.start is None or has_others:
            return None
        if isinstance(timed.start, Day):
            return timed.start
        if timed.start == "signing":
            return events.dates.signing(clause, provision.body.span)
        return events.fact_called(_STARTS.get(timed.start, {self._sheet.names.lang: timed.start}), clause)

    def _is_repeated(self, timed: Settled) -> bool:
        is_regular = any(timing.kind == "every" for timing in timed.provision.timings)
        return is_regular or any(act.has(self._words.each_one) for act in timed.provision.acts)

    def _whole(self, anchor: Phrase, timed: Settled) -> Phrase:
        """ "Customer reports it" names nothing, so the fact takes the name of what is reported."""
        named = next(filter(None, (act.find(self._words.each_one, "v") for act in timed.provision.acts)), None)
        return named if named and anchor.has(self._words.anaphor) else anchor

    def _deadline(self, frame: Frame, timed: Settled, before: Ref | None) -> None:
        timing, time, events = timed.deadline, timed.time, self._events
        clause = timed.provision.clause
        if timing is None or frame.by:
            return
        if timing.kind == "same":
            raise UnsayableError
        if timing.kind in ("every", "ambiguous") and isinstance(time, Quantity):
            self._recurrence(frame, timing, time, timed)
        elif timing.kind == "window" and isinstance(time, Quantity):
            frame.by = events.time_of(timing.event, timed, clause)
            frame.not_before = Offset(time, "before", frame.by)
        elif timing.kind == "before" and isinstance(time, Quantity):
            self._lead_time(frame, timing, time, timed, before)
        elif isinstance(time, Quantity):
            frame.upon, frame.within = frame.upon or before, time
            if frame.upon is None:
                raise UnsayableError
        elif isinstance(time, Day | Moment) or timing.event:
            day = (events.dates.name_at(timing.value) or time) if time else events.time_of(timing.event, timed, clause)
            if timing.strict and isinstance(time, Day) and timing.value:
                day, self._sheet.accounted[timing.value.start] = Day(time.value - timedelta(days=1)), None
            frame.by = day
            if timing.first and timing.first.text == "D":
                frame.not_before = events.day(timing.first)
        else:
            raise UnsayableError

    def _lead_time(self, frame: Frame, timing: Timing, period: Quantity, timed: Settled, before: Ref | None) -> None:
        clause = timed.provision.clause
        if timing.event:
            frame.by = Offset(period, "before", self._events.time_of(timing.event, timed, clause))
        elif timed.modality != "obligation":
            frame.notice = period
        else:
            # Notice of something that the bearer is about to do: that is the condition, or the norm before it.
            event = (
                frame.upon
                or before
                or self._events.fact_called(both("Notified event", "所通知事项"), clause, local=True)
            )
            frame.upon, frame.by = None if event is frame.upon else frame.upon, Offset(period, "before", event)

    def _recurrence(self, frame: Frame, timing: Timing, period: Quantity, timed: Settled) -> None:
        if timing.first.has(self._words.last_day) and timing.first.value("T"):  # the last business day
            raise UnsayableError
        token = timing.first.value("YOTD")
        value = token.value if token else None
        is_monthly = period == Quantity(Decimal(1), "month")
        day = (
            int(value.value)
            if isinstance(value, Number | Quantity)
            else 1
            if timing.first.has(self._words.first_day)
            else None
        )
        if (timing.first and day is None and not timing.first.has(self._words.last_day)) or (day and day > 28):
            raise UnsayableError
        if day and day > 1 and not is_monthly and not isinstance(value, Quantity):
            raise UnsayableError
        series = self._events.dates.series(period, timing.phrase, timed.provision.clause, day if is_monthly else None)
        frame.each = series.id
        body = timed.provision.body
        if day and day > 1:
            unit = value.unit if isinstance(value, Quantity) and value.unit in TIME_UNITS else "day"
            if unit != "day":
                raise UnsayableError
            frame.by = Offset(Quantity(Decimal(day - 1), unit), "after", Aspect("start", series))
        elif day or body.has(self._words.in_advance):
            frame.by = Aspect("end_of_day", series)
        elif body.has(self._words.in_arrears):
            frame.upon = joined("later", [*filter(None, [frame.upon]), Aspect("end", series)])
        else:
            frame.by = Aspect("end", series)
        if token:
            self._sheet.accounted[token.start] = series.id

    def _exceptions(self, frame: Frame, one: Settled) -> None:
        provision, words, excuses = one.provision, self._words, []
        each = self._sheet.series_in(time) if (time := frame.upon or frame.by) else None
        if frame.late and frame.late.undisputed:
            excuses.append(
                self._events.fact_called(both("Dispute of the sum", "款项争议"), provision.clause, each=each)
            )
        for part in provision.exceptions:
            if words.force_majeure_only.fullmatch(part.text) and frame.late and self._force_majeure_extends:
                continue  # force majeure extends the deadline, so nothing is late
            if one.modality != "prohibition" and part.text.startswith("without"):
                frame.scope.append(part)  # "may assign without consent" makes no exception
            elif part.has(words.consent) and len(part.tokens()) < 16:
                by = (
                    self._sheet.who(one.counterparty, EITHER)
                    if one.counterparty and part.has(words.the_other)
                    else EITHER
                )
                excuses.append(self._events.fact_called(both("Consent", "同意"), provision.clause, by=by, local=True))
            elif part.has(words.narrows) and not provision.charge and part.shape is provision.body.shape:
                frame.scope.append(part)
            else:
                excuses.append(self._events.fact(part, provision.clause, each=each))
        frame.unless = joined("earlier", excuses) if excuses else None
