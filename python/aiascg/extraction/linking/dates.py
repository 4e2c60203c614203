"""The dates of the contract itself: when it is made, starts and expires, and the periods that follow from them."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from msgspec.structs import replace

from aiascg.codic import fold
from aiascg.extraction.asking import typed_value
from aiascg.extraction.context import Context
from aiascg.extraction.doubts import choice_of
from aiascg.extraction.linking.names import Wordings, both
from aiascg.extraction.linking.sheet import EITHER, PendingError, Sheet, UnsayableError
from aiascg.extraction.phrase import Pattern, Phrase
from aiascg.extraction.prose.sentences import Sentence
from aiascg.model.document import DefinedTerm
from aiascg.model.expressions import Day, Expression, Quantity, Ref
from aiascg.model.hml import Token
from aiascg.model.terms import Definition, Fact, PeriodSeries
from aiascg.model.text import Span

SIGNING_DATE = "signing-date"
_CONTRACT_DATE = both("Contract Date", "合同日期")
_SERIES = {
    (1, "day"): both("Day", "日"),
    (1, "week"): both("Week", "周"),
    (1, "month"): both("Month", "月度"),
    (3, "month"): both("Quarter", "季度"),
    (1, "year"): both("Year", "年度"),
}
# How far, in characters, a name in brackets may stand from the value that it names.
NAMING_DISTANCE = 28


def named_value(term: DefinedTerm, context: Context, kind: str) -> Token | None:
    """The value that is all of a defined term's meaning, or that the term follows in brackets."""
    if term.meaning is None:
        return None
    tokens = context.tokens_in(term.clause, term.meaning)
    values = [token for token in tokens if token.kind == "value"]
    if not values or values[-1].pos != kind:
        return None
    if term.meaning.start < term.span.start:
        is_range = (
            len(values) > 1
            and values[-2].pos == kind
            and kind == "date"
            and not context.words.date_name.search(fold(term.term))
        )
        return values[-1] if term.span.start - values[-1].end <= NAMING_DISTANCE and not is_range else None
    return values[0] if len([token for token in tokens if token.kind != "punctuation"]) == 1 else None


class Dates:
    def __init__(
        self, context: Context, sheet: Sheet, sentences: Sequence[Sentence], definitions: Sequence[DefinedTerm]
    ) -> None:
        self._context, self._sheet, self._sentences = context, sheet, sentences
        self.named: dict[str, Ref] = {}
        self._names_at: dict[int, Ref] = {}
        for term in definitions:
            token = named_value(term, context, "date")
            if token and (day := context.values.of(token)) and fold(term.term) not in self.named:
                name = sheet.define(sheet.names.term(term.term), day, term.clause)
                self.named[fold(term.term)] = self._names_at[token.start] = name
                sheet.keep(name)
        self._start = self._stated(context.words.commencement)
        self._end = self._stated(context.words.expiry_date)
        self.renewal = next((s for s in sentences if s.phrase.has(context.words.renewal)), None)

    def name_at(self, token: Token | None) -> Ref | None:
        return self._names_at.get(token.start) if token else None

    def _stated(self, pattern: Pattern) -> tuple[str, Token] | None:
        found = ((s.clause, s.phrase.find(pattern, "v").value("D")) for s in self._sentences if "D" in s.phrase.text)
        return next(((clause, token) for clause, token in found if token), None)

    def signing(self, clause: str, words: Span) -> Ref:
        context, zone, sheet = self._context, self._context.zone, self._sheet
        for name, ref in self.named.items():
            if context.words.signing.fullmatch(name) and not context.words.taking_effect.search(name):
                return ref
        if zone.date:
            return sheet.define(_CONTRACT_DATE, Day(zone.date), context.document.clauses[0].id)
        day = context.asker.ask(
            SIGNING_DATE,
            "signing_date",
            (clause, zone.date_span or words),
            options=[choice_of(Day(day)) for day in zone.date_choices],
            free=("date", lambda answer: typed_value(answer, "date")),
            about_wording=bool(zone.date_choices),
        )
        if day:
            return sheet.support(SIGNING_DATE, _CONTRACT_DATE, clause, lambda name: Definition(name, day))
        if context.asker.is_left_as_prose(SIGNING_DATE):
            raise UnsayableError
        return sheet.support(SIGNING_DATE, _CONTRACT_DATE, clause, lambda name: Fact(name, "event", (EITHER,)))

    def start(self, clause: str, words: Span) -> Ref:
        """When the contract takes effect: the date that it gives, or else its own."""
        for name, ref in self.named.items():
            if self._context.words.taking_effect.search(name):
                return ref
        if self._start is None:
            return self.signing(clause, words)
        return self._defined(self._start, both("Start Date", "起始日"))

    def expiry(self) -> Ref | None:
        """The last day of a term that does not renew itself."""
        return self._defined(self._end, both("Expiry Date", "届满日")) if self._end and not self.renewal else None

    def _defined(self, stated: tuple[str, Token], wordings: Wordings) -> Ref:
        clause, token = stated
        day = self._context.values.of(token)
        if day is None:
            raise PendingError
        return self.name_at(token) or self._sheet.define(wordings, day, clause)

    def day_of(self, time: Expression) -> date | None:
        term = self._sheet.named.get(time.id) if isinstance(time, Ref) else None
        value = term.value if isinstance(term, Definition) else time
        return value.value if isinstance(value, Day) else None

    def series(self, period: Quantity, words: Phrase, clause: str, from_day: int | None = None) -> Ref:
        """Periods from the start of the contract. With `from_day`, calendar months from the first that has that day."""
        start: Expression = self.start(clause, words.span)
        first, expiry = self.day_of(start), self.expiry()
        if first is None:
            raise PendingError
        if from_day and first.day != 1:
            first = _add_months(first.replace(day=1), int(first.day > from_day))
            start = Day(first)
        wordings = _SERIES.get((int(period.value), period.unit), both("Period", "计费期"))
        count = _count(period, first, self.day_of(expiry) if expiry else None)
        if period.unit == "month" and first.day == 1:
            period = replace(period, unit="calendar_month")
        sources = (clause, *([self._end[0]] if count and self._end else []))
        series = self._sheet.support(
            (period, start),
            wordings,
            clause,
            lambda name: PeriodSeries(name, period, start, count, sources=tuple(dict.fromkeys(sources))),
        )
        if count and self._end:
            self._sheet.accounted[self._end[1].start] = series.id
        return series

    def terms_of_office(self) -> Ref | None:
        """The first term and its renewals as one series, if they are all of one length."""
        period = self._context.values.of(self.renewal.phrase.value("T")) if self.renewal else None
        if not (self.renewal and self._start and self._end and isinstance(period, Quantity)):
            return None
        start = self._defined(self._start, both("Start Date", "起始日"))
        first, last, months = self.day_of(start), self._context.values.of(self._end[1]), _months(period)
        if not (first and months and last == Day(_add_months(first, months) - timedelta(days=1))):
            return None
        clause = self.renewal.clause
        self._sheet.accounted[self._end[1].start] = None
        return self._sheet.support(
            "term", both("Term", "合同期"), clause, lambda name: PeriodSeries(name, period, start, sources=(clause,))
        )


def _months(period: Quantity) -> int:
    return int(period.value * Decimal({"month": 1, "calendar_month": 1, "year": 12}.get(period.unit, 0)))


def _add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(min(year, date.max.year - 1), month + 1, 1) + timedelta(days=day.day - 1)


def _count(period: Quantity, first: date, last: date | None) -> int | None:
    if last is None or last < first:
        return None
    if months := _months(period):
        return ((last.year - first.year) * 12 + last.month - first.month - (last.day < first.day)) // months + 1
    days = int(period.value) * {"day": 1, "week": 7}.get(period.unit, 0)
    return (last - first).days // days + 1 if days else None
