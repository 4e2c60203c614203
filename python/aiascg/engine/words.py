"""The engine's times, sums and members as people read them, in both languages at once."""

from datetime import date
from decimal import Decimal

from aiascg.engine.clock import BEGINNING, CLOSE, SECONDS
from aiascg.engine.contract import Contract, clause_of
from aiascg.engine.series import Member
from aiascg.engine.values import FAULT, NEVER, NUMBER, PERCENT, TIME, Value
from aiascg.model import money, spelling
from aiascg.model.rational import Fraction
from aiascg.model.statement import NO_LABEL, Amount
from aiascg.model.terms import TermBase
from aiascg.model.text import LANGUAGES, Lang, Text, joined

SHOWN_DECIMALS = 6


def titled(name: Text, label: Text) -> Text:
    return Text(f"{name.en} ({label.en})", f"{name.zh}（{label.zh}）") if label.en else name


def cited(term: TermBase) -> Text:
    if not term.sources:
        return Text("added by the parties", "当事人补充约定")
    if term.sources == ("0",):
        return Text("preamble", "首部")
    return Text(spelling.clause(clause_of(term), "en"), spelling.clause("、".join(term.sources), "zh"))


class Words:
    def __init__(self, contract: Contract) -> None:
        self.contract, self.clock, self.glossary = contract, contract.clock, contract.terms.glossary
        self._days: dict[int, Text] = {}
        self._times: dict[int, Text] = {}
        self._numbers: dict[object, Text] = {}
        self._amounts: dict[object, Amount] = {}
        self._labels: dict[Member, Text] = {}

    def day(self, day: int) -> Text:
        found = self._days.get(day)
        if found is None:
            civil = date.fromordinal(day)
            found = self._days[day] = Text(spelling.day(civil, "en"), spelling.day(civil, "zh"))
        return found

    def time(self, at: int) -> Text:
        found = self._times.get(at)
        if found is None:
            if at == BEGINNING:
                return Text("the outset", "合同成立时")
            found = self.day(self.clock.day(at))
            if not self.clock.is_whole_day(at):
                minutes, second = divmod((at >> 2) + self.clock.zone.offset(at >> 2), 60)
                hands = f"{minutes // 60 % 24:02}:{minutes % 60:02}" + (f":{second:02}" if second else "")
                found = Text(f"{found.en} at {hands}", found.zh + hands)
            self._times[at] = found
        return found

    def amount(self, number: Fraction, currency: str) -> Amount:
        key = (number.numerator, number.denominator, currency)
        found = self._amounts.get(key)
        if found is None:
            found = self._amounts[key] = Amount(money.to_decimal(number, money.decimals(currency), most=40), currency)
        return found

    def sum(self, number: Fraction, currency: str | None) -> Text:
        return self.value(Value(NUMBER, BEGINNING, 0, number, ((currency, 1),) if currency else ()))

    def count(self, number: Fraction, unit: str) -> Text:
        return self.value(Value(NUMBER, BEGINNING, 0, number, ((unit, 1),)))

    def value(self, value: Value) -> Text:
        if value.kind == NUMBER:
            key = (value.number.numerator, value.number.denominator, value.unit, value.flags & PERCENT)
            found = self._numbers.get(key)
            if found is None:
                found = self._numbers[key] = self._number(value)
            return found
        if value.kind == TIME:
            return self.time(value.at)
        if value.kind == NEVER:
            return Text("never", "不发生")
        return Text("cannot be worked out", "无法计算") if value.flags & FAULT else Text("not yet known", "尚未确定")

    def _number(self, value: Value) -> Text:
        above = [name for name, power in value.unit for _ in range(power)]
        below = [name for name, power in value.unit for _ in range(-power)]
        currency = next((name for name in above if self.contract.is_currency(name)), None)
        percent = not value.unit and value.flags & PERCENT
        number, most = (value.number * 100, 4) if percent else (value.number, SHOWN_DECIMALS)
        shown = money.to_decimal(number, money.decimals(currency) if currency else 0, most)
        if currency:
            above.remove(currency)
        en, zh = (self._spelled(shown, currency, above, below, lang) + ("%" if percent else "") for lang in LANGUAGES)
        return Text(en, zh) if 10**most % number.denominator == 0 else Text(f"about {en}", f"约{zh}")

    def _spelled(self, shown: Decimal, currency: str | None, above: list[str], below: list[str], lang: Lang) -> str:
        words = spelling.money(shown, currency, lang) if currency else spelling.number(shown)
        for name in above:
            words += (" " if lang == "en" else "") + spelling.unit(name, lang, self.glossary, shown)
        for name in below:
            words = spelling.priced(words, spelling.unit(name, lang, self.glossary), lang)
        return words

    def lateness(self, due: int, done: int) -> Text:
        """In days if the deadline was a day, else in hours or minutes."""
        if due & 3 == CLOSE:
            return self.count(self.clock.elapsed(due, done, "day"), "day")
        seconds = int(self.clock.elapsed(due, done, "second"))
        hours, minutes = divmod(seconds // 60, 60)
        parts = [(hours, "hour"), (minutes, "minute"), (seconds if seconds < SECONDS["minute"] else 0, "second")]
        return joined([self.count(Fraction(count), unit) for count, unit in parts if count], " ", "")

    def label(self, member: Member | None) -> Text:
        if member is None:
            return NO_LABEL
        found = self._labels.get(member)
        if found is None:
            found = self._labels[member] = self._label(member)
        return found

    def _label(self, member: Member) -> Text:
        if member.target is not None:
            own = self.contract.wording(member.target)
            return joined([own, self.label(member.parent)], ", ", "，") if member.parent else own
        if not member.periodic:
            return Text(member.key, member.key)
        key = member.key.rpartition("/")[2]
        if key.count("-") == 1:
            year, month = key.split("-")
            own = Text(f"{spelling.MONTHS[int(month) - 1]} {year}", f"{year}年{int(month)}月")
        elif key.isdigit():
            own = Text(f"no. {key}", f"第{key}期")
        else:
            start, end = self.time(member.start), self.time(member.end)
            own = start if start == end else Text(f"{start.en} to {end.en}", f"{start.zh}至{end.zh}")
        return joined([self.label(member.parent), own], ", ", "，") if member.parent else own

    def title(self, name: str, member: Member | None) -> Text:
        return titled(self.contract.wording(name), self.label(member))
