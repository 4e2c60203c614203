"""Damages that mount up for each period of delay."""

from decimal import Decimal

from aiascg.extraction.asking import option
from aiascg.extraction.context import Context
from aiascg.extraction.linking.events import Events
from aiascg.extraction.linking.lateness import Lateness
from aiascg.extraction.linking.names import both
from aiascg.extraction.linking.sheet import PendingError, Sheet, UnsayableError
from aiascg.extraction.linking.sums import Sums
from aiascg.extraction.prose.settling import Settled
from aiascg.extraction.prose.timing import unit_of
from aiascg.model.expressions import (
    Aspect,
    Binary,
    Expression,
    Money,
    Number,
    Periods,
    Quantity,
    Ref,
)


class Accruals:
    def __init__(self, context: Context, sheet: Sheet, events: Events, sums: Sums) -> None:
        self._context, self._words, self._syntax = context, context.words, context.syntax
        self._sheet, self._events, self._sums = sheet, events, sums

    def of(self, one: Settled, amount: Expression, base: Expression, per: Quantity, late: Lateness) -> Expression:
        """The amount for each period or, with a tier, one amount for the first periods and another for the rest."""
        tier, words, syntax = one.provision.tier, self._words, self._syntax
        periods = self._periods_late(one, per, late)
        if tier is None:
            return Binary("times", amount, periods)
        first, value = self._sums.value(tier.first), self._sums.value(tier.value)
        own_base = tier.words.find(words.base, "base").stripped()
        units = [unit_of(tier.words.find(syntax.accrual), syntax), first if isinstance(first, Quantity) else None]
        units.append(Quantity(Decimal(1), value.per) if isinstance(value, Money) and value.per else None)
        bounds = [self._sums.value(token) for token in tier.words.values("TO")]
        is_alike = per.value == 1 and all(unit is None or unit.unit == per.unit for unit in units)
        if not (is_alike and isinstance(first, Quantity) and isinstance(value, Money) == (one.rate is None)):
            raise UnsayableError
        if any(isinstance(bound, Quantity | Number) and bound.value - first.value not in (0, 1) for bound in bounds):
            raise UnsayableError
        if isinstance(value, Money):
            later: Expression = Money(value.value, value.currency)
        else:
            later = Binary("of", value, self._sums.of(own_base, one.provision.clause) if own_base else base)
        self._sheet.accounted |= {token.start: None for token in (tier.first, *tier.words.values("TO"))}
        count = Number(first.value)
        beyond = Binary("greater", Binary("less", periods, count), Number(Decimal(0)))
        return Binary("plus", Binary("times", amount, Binary("lesser", periods, count)), Binary("times", later, beyond))

    def _periods_late(self, one: Settled, per: Quantity, late: Lateness) -> Ref:
        provision, asker = one.provision, self._context.asker
        sentence = provision.sentence.phrase
        match = self._words.part_period.search(sentence.text)
        part = "full" if per.unit in ("hour", "day", "business_day") and per.value == 1 else match and match.lastgroup
        part = part or asker.ask(
            asker.id_in(provision.clause, "part", provision.number),
            "part_period",
            (provision.clause, provision.body.span),
            provision.body.words(),
            [option("in-full"), option("pro-rata"), option("not-at-all")],
        )
        if part is None:
            raise PendingError
        termination = self._events.termination()
        end = Binary("earlier", late.late, termination) if termination else late.late
        counts = (
            "none" if part in ("none", "not-at-all") else "pro_rata" if part in ("pro_rata", "pro-rata") else "full"
        )
        periods = Periods(per, Aspect("deadline", late.late), end, counts)  # type: ignore[arg-type]
        in_days = per == Quantity(Decimal(1), "day")
        return self._sheet.define(
            both("Days late", "迟延天数") if in_days else both("Periods late", "迟延期数"), periods, provision.clause
        )
