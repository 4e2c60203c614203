"""The types of expressions. An amount has a dimension: the powers of its currency and units."""

from functools import lru_cache
from typing import Literal

from aiascg.model import spelling
from aiascg.model.glossary import Glossary
from aiascg.model.plain import Plain
from aiascg.model.text import Lang, Text

Kind = Literal["unknown", "time", "span", "amount", "party", "thing"]
Base = tuple[Literal["currency", "unit"], str]

# Units that convert exactly share a base. A month has no fixed number of days.
_BASE_UNITS = {
    "second": "day",
    "minute": "day",
    "hour": "day",
    "week": "day",
    "calendar_month": "month",
    "year": "month",
}
_DURATIONS = ("day", "month", "business_day")


class Type(Plain, frozen=True):
    """`undefined` is the name that makes a thing of it, because no term defines that name."""

    kind: Kind
    dimension: frozenset[tuple[Base, int]] = frozenset()
    undefined: str | None = None

    @property
    def is_duration(self) -> bool:
        return self in map(measure, _DURATIONS)

    @property
    def currency(self) -> str | None:
        """The currency of a sum, and None for anything else, a price too."""
        codes = [code for (sort, code), _ in self.dimension if sort == "currency"]
        return codes[0] if codes and self == money(codes[0]) else None

    def times(self, other: "Type", power: int = 1) -> "Type":
        powers = dict(self.dimension)
        for base, exponent in other.dimension:
            powers[base] = powers.get(base, 0) + exponent * power
        return Type("amount", frozenset(item for item in powers.items() if item[1]))


# Where a fault has been reported already, so that it is reported once.
UNKNOWN = Type("unknown")
TIME = Type("time")
SPAN = Type("span")
NUMBER = Type("amount")
PARTY = Type("party")
THING = Type("thing")

_KINDS = {
    "unknown": Text("unknown", "未知类型"),
    "time": Text("a time or event", "时点或事件"),
    "span": Text("a period with a start and an end", "有起止的期间"),
    "amount": Text("a number", "数值"),
    "party": Text("a party", "当事人"),
    "thing": Text("a mere thing", "一般事物"),
}


@lru_cache(maxsize=256)
def money(currency: str) -> Type:
    return Type("amount", frozenset({(("currency", currency), 1)}))


@lru_cache(maxsize=256)
def measure(unit: str) -> Type:
    return Type("amount", frozenset({(("unit", _BASE_UNITS.get(unit, unit)), 1)}))


def describe(found: Type, glossary: Glossary) -> Text:
    if not found.dimension:
        return _KINDS[found.kind]
    if found == measure("day"):
        return Text("a length of time", "时长")
    en, zh = (_dimension(found, lang, glossary) for lang in ("en", "zh"))
    return Text(
        f"{'a sum' if found.currency else 'an amount'} in {en}", f"以{zh}计的{'金额' if found.currency else '量'}"
    )


def _dimension(found: Type, lang: Lang, glossary: Glossary) -> str:
    above: list[str] = []
    below: list[str] = []
    for (sort, name), power in sorted(found.dimension):
        count = 2 if power > 0 and lang == "en" else None
        words = spelling.currency(name, lang) if sort == "currency" else spelling.unit(name, lang, glossary, count)
        (above if power > 0 else below).append(words if abs(power) == 1 else f"{words}^{abs(power)}")
    return (" per " if lang == "en" else "/").join([" × ".join(above) or "1", *below])
