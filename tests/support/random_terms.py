"""Random trees of every node, over a glossary of awkward wordings. They are built from the model's own annotations,
so a new node or field is covered as soon as it exists."""

import re
import types
import typing
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache

from msgspec.structs import fields, replace

from aiascg.model import expressions as e
from aiascg.model import spelling
from aiascg.model import terms as t
from aiascg.model.glossary import Entry
from aiascg.readings.table import TABLE

KEYWORDS = sorted(
    {
        word
        for forms in TABLE.values()
        for form in forms
        for source in form.source.values()
        for phrase in re.split(r"\{[^}]*\}|[<>|]", source or "")
        for word in (phrase.strip(), *phrase.split(), *(() if phrase.isascii() else phrase))
        if word
    }
)
PLAIN = ["ship", "carry out", "ton", "tons", "metric ton", "box", "kg", "co-sign", "装运", "公吨", "台", "工时", "参加"]
AWKWARD = [
    *"[]【】［］\"“”「」\\＼#,.，。、=+()（）'’ \u3000\t\n\r\u2028\u200b\ufeff\u202e",
    *("//", "Chinese:", "英文：", "id: ", "\\u{41}", "USD", "TEU", "5", "1,000", "March", "day", "days", "Hours"),
    *("日", "个月", "元", "美元", "人民币", "(none)", "é", "e\u0301", "😀", "Ａ"),
]
CLAUSES = [
    "0",
    "4.2",
    "7(a)(i)",
    "Y.1",
    "IV",
    "7-2",
    "ScheduleA.1",
    "signatures",
    "A",
    "verb",
    "The",
    "附件一",
    "1 a",
    "",
]
CURRENCIES = ["USD", "CNY", "JPY", "KWD", "CAD", "SGD"]
LEAVES = (e.Day, e.Moment, e.Money, e.Quantity, e.Number, e.Percent, e.Quoted, e.ClauseRef, e.Never, e.Ref, e.AnyParty)

_fields = cache(fields)


class RandomTerms:
    def __init__(self, random):
        self.random = random
        self.ids = {kind: [f"{kind}{number}" for number in range(8)] for kind in ("name", "verb", "unit")}
        self.glossary = {
            name: Entry(name, kind, *(self.wording() if random.random() < 0.85 else None for _ in range(2)))
            for kind, names in self.ids.items()
            for name in names
        }

    def wording(self):
        choose = self.random.choice
        pool = choose([PLAIN, KEYWORDS, PLAIN + AWKWARD, choose([PLAIN, AWKWARD]) + self.random.sample(KEYWORDS, 20)])
        return choose(["", " "]).join(choose(pool) for _ in range(choose([1, 1, 2, 3])))

    def terms(self, count):
        return t.Terms(tuple(self.term() for _ in range(count)), self.glossary)

    def term(self):
        return self.node(self.random.choice([*typing.get_args(t.Term), *[t.Norm] * 10, *[t.Definition] * 5]), 3)

    def node(self, kind, depth):
        node = kind(**{field.name: self.field(kind, field.name, field.type, depth) for field in _fields(kind)})
        if isinstance(node, t.Fact):
            units = {"sum": [None, *CURRENCIES], "quantity": [None, *self.units()]}.get(node.kind, [None])
            return replace(node, unit=self.random.choice(units))
        return node

    def units(self):
        return [*e.TIME_UNITS, *self.ids["unit"] * 2]

    def field(self, owner, name, kind, depth):
        random, origin, arguments = self.random, typing.get_origin(kind), typing.get_args(kind)
        if origin is typing.Literal:
            return random.choice(arguments)
        if (owner, name) == (e.Offset, "period") and random.random() < 0.5:
            return e.Quantity(self.scalar(name, Decimal), random.choice(["day", "business_day", "hour"]))
        if origin in (types.UnionType, typing.Union):
            if type(None) in arguments and random.random() < 0.5:
                return None
            choices = [choice for choice in arguments if choice is not type(None)]
            leaves = [choice for choice in choices if choice in LEAVES]
            return self.field(owner, name, random.choice(leaves if leaves and depth <= 0 else choices), depth)
        if name == "weekdays" and origin is tuple and random.random() < 0.5:
            return random.choice([(0, 1, 2, 3, 4), (0, 1, 2, 3, 4, 5), tuple(range(7)), (0, 1, 2, 3, 6)])
        if origin is tuple:
            return tuple(
                self.field(owner, name, arguments[0], depth - 1) for _ in range(random.choice([0, 1, 1, 2, 3]))
            )
        if issubclass(kind, e.Node):
            return self.node(kind, depth - 1)
        return self.text(owner, name) if kind is str else self.scalar(name, kind)

    def text(self, owner, name):
        if name in ("id", "each", "party") or (name == "name" and owner is not t.Zone):
            return self.random.choice(self.ids["name"])
        pools = {"verb": self.ids["verb"], "currency": CURRENCIES, "sources": CLAUSES, "clause": CLAUSES}
        pool = self.units() if name in ("unit", "per") else pools.get(name)
        return self.random.choice(pool) if pool else self.wording()

    def scalar(self, name, kind):
        random = self.random
        if kind is Decimal:
            return Decimal(random.choice([0, 1, 5, 200, 2027, random.randrange(-(10**4), 10**9)])).scaleb(
                -random.choice([0, 0, 2, 7])
            )
        if kind is int:
            return random.randrange(len(spelling.WEEKDAYS)) if name == "weekdays" else random.choice([0, 1, 1, 2, 18])
        if kind is bool:
            return random.random() < 0.5
        day = date(2027, 1, 1) + timedelta(random.choice([random.randrange(800), -500_000]))
        if kind is date:
            return day
        step = random.choice(["minutes", "seconds", "microseconds"])
        return datetime.combine(day, datetime.min.time()) + timedelta(**{step: random.randrange(1440)})
