"""A provision's bearer, deadline and amount as values, with a question wherever the words leave a doubt."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

from aiascg.extraction.asking import Options, option, typed_value
from aiascg.extraction.context import Context
from aiascg.extraction.doubts import choice_of
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.acts import Verb, verb_of
from aiascg.extraction.prose.amounts import Charge
from aiascg.extraction.prose.bearers import Bearers
from aiascg.extraction.prose.provision import Provision
from aiascg.extraction.prose.timing import Timing
from aiascg.model.expressions import Day, Moment, Money, Percent, Quantity, Value
from aiascg.model.hml import Token
from aiascg.model.questions import Choice
from aiascg.model.terms import Modality
from aiascg.model.text import Text

T = TypeVar("T")
_STARTS = ("signing", "invoice", "delivery", "request")
_PERIODS = ("day", "week", "month", "year")


@dataclass(slots=True, eq=False)
class Settled:
    """`time` is the value of `deadline`. `start` and `base` are a person's answers. `pending` if one is lacking.

    `clarified` are the words that a person gave a value, to be signed even if the norm stays prose. `rivals` are
    deadlines that repeat `deadline`, or that a person chooses among.
    """

    provision: Provision
    modality: Modality
    bearer: str | None
    counterparty: str | None
    verb: Verb
    deadline: Timing | None = None
    time: Day | Moment | Quantity | None = None
    start: str | Day | None = None
    money: Money | None = None
    rate: Percent | None = None
    per: Quantity | None = None
    cap: Money | Percent | None = None
    base: str | Money | None = None
    deposit: str | None = None
    pending: bool = False
    rivals: tuple[Timing, ...] = ()
    clarified: tuple[tuple[Phrase, Value], ...] = ()


def settle(provisions: Sequence[Provision], context: Context, bearers: Bearers) -> list[Settled]:
    settler = _Settler(provisions, context)
    settled: list[Settled] = []
    for provision in provisions:
        verb = verb_of(provision.acts[0], context.syntax, context.dictionary)
        if provision.is_sequel and context.syntax.no_verb.match(provision.acts[0].text) and not provision.charge:
            verb = settled[-1].verb
        one = Settled(provision, provision.modality, bearers.of(provision), bearers.counterparty(provision), verb)
        one.pending = provision in bearers.in_doubt
        settler.deadline(one, settled[-1] if settled and provision.previous else None)
        settler.amount(one)
        settled.append(one)
    return settled


class _Settler:
    def __init__(self, provisions: Sequence[Provision], context: Context) -> None:
        self._context, self._asker, self._words = context, context.asker, context.words
        self._vague: dict[str, list[Provision]] = defaultdict(list)
        for provision in provisions:
            if self._is_vague(provision) and provision.deadline:
                self._vague[provision.deadline.phrase.words().lower()].append(provision)

    def _is_vague(self, provision: Provision) -> bool:
        deadline = provision.deadline
        is_duty = provision.modality == "obligation" and not provision.body.has(self._words.on_time)
        return deadline is not None and deadline.kind == "vague" and is_duty

    def _value(self, one: Settled, token: Token | None, *kinds: type[T]) -> T | None:
        value = self._context.values.of(token)
        one.pending |= token is not None and value is None
        return value if isinstance(value, kinds) else None

    def _ask(self, one: Settled, topic: str, code: str, words: Phrase, options: Options[T], *types: str) -> T | None:
        """`types` are the values that may be typed; "text" lets anything be."""
        provision = one.provision

        def typed(answer: str) -> T | None:
            return self._context.values.typed(answer, *types) or (answer if "text" in types else None)  # type: ignore[return-value]

        answer = self._asker.ask(
            self._asker.id_in(provision.clause, topic, provision.number),
            code,
            (provision.clause, words.span),
            words.words(),
            options,
            ("text" if "text" in types else "sum" if "sum" in types else "period", typed) if types else None,
        )
        one.pending |= answer is None
        if isinstance(answer, Value):
            one.clarified += ((words, answer),)
        return answer

    def deadline(self, one: Settled, previous: Settled | None) -> None:
        provision = one.provision
        timing = one.deadline = provision.deadline if provision.modality != "prohibition" else None
        if timing is None:
            return
        if timing.kind == "same":
            earlier = previous and previous.deadline
            one.deadline, one.time = (previous.deadline, previous.time) if previous and earlier else (timing, None)
        elif timing.kind == "vague":
            self._vague_deadline(one, timing)
        elif timing.kind == "ambiguous" and timing.unit:
            half = {"week": (3.5, "day"), "month": (15, "day"), "year": (6, "month")}[timing.unit.unit]
            periods = (Quantity(Decimal(2), timing.unit.unit), Quantity(Decimal(int(half[0])), half[1]))
            one.time = self._period(
                self._ask(one, "often", "ambiguous_period", timing.phrase, list(map(choice_of, periods)), "period")
            )
        elif timing.kind == "unitless" and timing.value:
            count = getattr(timing.value.value, "value", None)
            periods_ = [
                Quantity(count, unit) for unit in ("day", "business_day", "month") if isinstance(count, Decimal)
            ]
            one.time = self._period(
                self._ask(one, "unit", "no_unit", timing.phrase, list(map(choice_of, periods_)), "period")
            )
        elif timing.kind == "every":
            one.time = timing.unit or self._value(one, timing.value, Quantity)
        else:
            one.time = self._value(one, timing.value, Day, Moment, Quantity)  # type: ignore[assignment]
            self._rival_deadline(one, timing)
        self._start(one, previous)

    @staticmethod
    def _period(value: Value | None) -> Quantity | None:
        return value if isinstance(value, Quantity) else None

    def _vague_deadline(self, one: Settled, timing: Timing) -> None:
        words = timing.phrase.words()
        alike = self._vague.get(words.lower(), [])
        if one.provision not in alike:
            one.deadline = None
            return
        first = alike[0]
        options: Options[str | Value] = [option("none")]
        answer = self._asker.ask(
            self._asker.id_in(first.clause, "when", first.number),
            "vague_time",
            (first.clause, (first.deadline or timing).phrase.span),
            words,
            options,
            ("period", lambda answer: typed_value(answer, "period", "date")),
            clauses=[provision.clause for provision in alike],
        )
        one.pending |= answer is None
        if isinstance(answer, Day | Quantity):
            one.time = answer
            one.clarified += ((timing.phrase, answer),) if one.provision is first else ()
        elif answer:
            one.deadline = None

    def _rival_deadline(self, one: Settled, timing: Timing) -> None:
        provision = one.provision
        rivals = [other for other in provision.timings if other.kind == timing.kind and other.value]
        if len(rivals) < 2 or len({rival.event.text for rival in rivals}) > 1 or provision.body.has(self._words.choice):
            return
        one.rivals = tuple(rivals)
        values = list(dict.fromkeys(filter(None, (self._context.values.of(rival.value) for rival in rivals))))
        if len(values) > 1:
            chosen = self._ask(one, "deadline", "two_deadlines", provision.body, list(map(choice_of, values)))
            one.time = chosen if isinstance(chosen, Day | Quantity) else None

    def _start(self, one: Settled, previous: Settled | None) -> None:
        provision, timing = one.provision, one.deadline
        if not timing or timing.kind not in ("within", "vague", "unitless") or not isinstance(one.time, Quantity):
            return
        if (match := self._words.two_starts.search(timing.event.text)) and not provision.body.has(
            self._words.whichever
        ):
            events = {key: timing.event.group(match, name) for key, name in (("first", "a"), ("second", "b"))}
            starts = [(Choice(key, Text(event.words(), event.words())), event) for key, event in events.items()]
            event = self._ask(one, "start", "two_starts", timing.phrase, starts)
            one.deadline = timing._replace(event=event or timing.event)
        if timing.event or provision.starts or provision.conditions or timing is not provision.deadline:
            return
        follows = previous is not None and previous.provision.sentence is provision.sentence
        if one.modality == "obligation" and not follows and not timing.phrase.has(self._words.thereafter):
            options = [option(start) for start in _STARTS]
            one.start = self._ask(one, "start", "no_start", timing.phrase, options, "date", "text")

    def amount(self, one: Settled) -> None:
        provision, charge = one.provision, one.provision.charge
        is_duty = one.modality == "obligation"
        vague = (provision.body.find(self._context.syntax.vague_sum) or self._open_sum(provision)) if is_duty else None
        if vague and (not charge or vague.value("MR")):
            answer = self._ask(one, "sum", "vague_sum", vague, [], "sum")
            one.money = answer if isinstance(answer, Money) else None
            return
        if charge is None:
            return
        one.money = self._value(one, charge.money or (None if charge.rate else charge.where.value("M")), Money)
        one.rate = self._value(one, charge.rate, Percent)
        one.per = charge.per or self._value(one, charge.per_value, Quantity)
        one.cap = self._value(one, charge.cap, Money, Percent)  # type: ignore[assignment]
        if one.rate and not charge.is_formula:
            self._rate(one, charge)
        statement = provision.sentence.phrase
        if statement.has(self._words.earnest) and (advance := statement.find(self._words.advance)):
            one.deposit = self._ask(one, "deposit", "earnest", advance, [option("earnest"), option("advance")])

    def _open_sum(self, provision: Provision) -> Phrase:
        """ "A bonus", with no figure in its clause and nothing to say where one is found."""
        context, words = self._context, provision.acts[0].find(self._context.syntax.open_sum, "v")
        if not words or provision.sentence.phrase.without(*provision.conditions).has(context.syntax.sum_source):
            return words[:0]
        is_defined = any(token.kind == "term" or token.text.istitle() for token in words.tokens()[-1:])
        later = (token for token in context.hml[provision.clause] if token.start >= provision.sentence.span.end)
        has_figure = any(token.pos in ("sum", "rate") for token in later)
        return words[:0] if is_defined or has_figure else words

    def _rate(self, one: Settled, charge: Charge) -> None:
        words, where = self._words, charge.where
        rate = where.find(words.rate)
        has_base = where.has(words.base) or where.has(words.overdue_sum)
        # A share this small, for being late, is nearly always meant for each day or week.
        is_for_delay = one.rate and one.rate.value < 1 and one.provision.sentence.phrase.has(words.delay)
        if charge.money and not charge.money_is_base:
            self._rate_against_sum(one, charge)
        elif not one.per and (is_for_delay or (where.has(words.rate_of_interest) and not where.has(words.one_off))):
            answer = self._ask(one, "per", "rate_period", rate, [option(period) for period in ("once", *_PERIODS)])
            one.per = Quantity(Decimal(1), answer) if answer in _PERIODS else None
            one.rate = one.rate if answer else None
        elif (
            not has_base
            and where.has(words.penalty)
            and not where.has(words.interest)
            and not one.provision.sentence.phrase.has(words.overdue_sum)
        ):
            one.base = self._ask(one, "base", "rate_base", rate, [option("price"), option("overdue")], "sum")

    def _rate_against_sum(self, one: Settled, charge: Charge) -> None:
        """A rate beside its result, in a sentence that also states the base."""
        base = charge.whole or one.provision.sentence.phrase.without(charge.where).value("M")
        whole = base.value if base else None
        if one.rate and one.money and isinstance(whole, Money) and whole.value > one.money.value:
            self.check(one, charge.where, Money(whole.value * one.rate.value / 100, whole.currency))

    def check(self, one: Settled, words: Phrase, computed: Money) -> None:
        if one.money and abs(computed.value - one.money.value) >= 1:
            answer = self._ask(one, "sum", "rate_against_sum", words, [option("rate"), option("sum")])
            one.money = {"rate": computed, "sum": one.money}.get(answer or "")
            one.rate = None
