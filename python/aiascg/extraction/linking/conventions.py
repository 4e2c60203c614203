"""The conventions that a contract states: its zone, calendar, roll-over, rounding and prevailing language."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from aiascg.extraction.context import Context
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.sentences import Sentence
from aiascg.model.expressions import Day, Money
from aiascg.model.money import minor_unit
from aiascg.model.terms import BusinessDays, Convention, Languages, RollOver, Rounding, Zone


def stated_conventions(context: Context, sentences: Sequence[Sentence], currencies: Sequence[str]) -> list[Convention]:
    """The first statement of each. A calendar that the text only describes is left for people to supply."""
    found: dict[object, Convention] = {}
    for sentence in sentences:
        if sentence.phrase.has(context.words.convention):
            for convention in _in_sentence(context, sentence, currencies):
                found.setdefault((type(convention), getattr(convention, "step", None)), convention)
    return list(found.values())


def _in_sentence(context: Context, sentence: Sentence, currencies: Sequence[str]) -> Iterator[Convention]:
    words, phrase, sources = context.words, sentence.phrase, (sentence.clause,)
    if phrase.has(words.all_times):
        yield from [Zone(name, sources=sources) for name, pattern in words.zones if phrase.has(pattern)][:1]
    if match := words.roll_over.search(phrase.text):
        rule = "stands" if match["stands"] else "preceding" if match["preceding"] else "following"
        yield RollOver(rule, sources=sources)  # type: ignore[arg-type]
    if phrase.has(words.rounding):
        yield from (Rounding(Money(minor_unit(code), code), sources=sources) for code in currencies)
    if match := words.prevailing.search(phrase.text):
        yield Languages("en" if match["en"] else "zh", sources=sources)
    if phrase.has(words.business_day) and (calendar := _calendar(context, phrase, sources)):
        yield calendar


def _calendar(context: Context, phrase: Phrase, sources: tuple[str, ...]) -> BusinessDays | None:
    words = context.words
    years = [token.value.value.year for token in context.values.tokens if isinstance(token.value, Day)]
    first_year = context.zone.date.year if context.zone.date else min(years, default=None)
    if phrase.value("D"):
        days = _listed_days(context, phrase)
        return BusinessDays(holidays=days, until=date(days[-1].year, 12, 31), sources=sources) if days else None
    places = [place for place, pattern in words.places if phrase.has(pattern)]
    if not (places and first_year):
        return None
    from msgspec.structs import replace

    from aiascg.model.calendars import country_days
    from aiascg.model.errors import InputError

    try:
        return replace(country_days("+".join(places), first_year), sources=sources)
    except InputError:
        return None


def _listed_days(context: Context, phrase: Phrase) -> tuple[date, ...]:
    """Closing days that share one year, as in "5 April, 3 to 6 May and 9 June 2027"."""
    tokens = phrase.values("DN")
    years = {token.value.value.year for token in tokens if isinstance(token.value, Day)}
    years |= {
        int(token.text)
        for token in tokens
        if token.pos in ("year", "number") and len(token.text) == 4 and token.text.isdecimal()
    }
    if len(years) != 1 or not phrase.has(context.words.weekdays_except):
        return ()
    (year,) = years
    days: set[date] = set()
    for match in context.words.listed_day.finditer(phrase.text):
        token, first = phrase.group(match, "v").value("D"), phrase.group(match, "first").value("N")
        dated = _with_year(token.text, year, context) if token and not isinstance(token.value, Day) else None
        last = token.value.value if token and isinstance(token.value, Day) else dated
        if last is None or (first and not first.text.isdecimal()):
            return ()
        days |= {last - timedelta(days=back) for back in range(last.day - int(first.text) + 1 if first else 1)}
    return tuple(sorted(days))


def _with_year(words: str, year: int, context: Context) -> date | None:
    from aiascg.extraction.asking import typed_value

    value = typed_value(f"{words} {year}" if context.syntax.spaced else f"{year}年{words}", "date")
    return value.value if isinstance(value, Day) else None
