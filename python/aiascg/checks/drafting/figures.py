"""The sums of a contract, with what the words around each say that it is."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import dropwhile, takewhile

from aiascg.checks.contract import Contract
from aiascg.checks.lexicon import words
from aiascg.checks.sentences import Sentence
from aiascg.model import spelling
from aiascg.model.expressions import Money, Number, Percent, Quantity
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern
from aiascg.model.text import Text

_IS_A_TOTAL = pattern(
    r"\b(?:total\w*|aggregate|in all|(?:contract|purchase) (?:price|value|sum)|principal (?:sum|amount)|loan (?:of"
    r"|in the))\b"
    r"|总[价额金计费款租]|合计|共计|合同[金价]|[借贷]款(?:金额|本金)"
)
_IS_A_LINE = pattern(
    r"\b(?:sub-?total|line total|amounting to|making|giving|being|that is|i\.e\.|comes? to)|=|小计|即|[计共]$|金额"
)
_UNIT_PRICE_BEFORE = pattern(
    r"(?:\bunit (?:price|cost|rate)\b[^,;\d]{0,25}|@ ?|(?:单价|每[台套件个吨辆只箱人平])[^,;\d]{0,10})$"
)
_UNIT_PRICE_AFTER = pattern(
    r" (?:each\b(?! (?:month|year|quarter|week|day))|apiece|per \w|an? (?:unit|ton|piece))|/[^\d]"
)
_MULTIPLES = {"twice": Decimal(2), "double": Decimal(2), "双倍": Decimal(2), "half": Decimal("0.5")}
_LINKS = words("of.f be.f a.f the.f shall.m will.m equal.v equal.a to.f in.f at.f for.f amount.n possessive.f")


def as_money(token: Token) -> Money | None:
    """A bare "$" leaves the currency in doubt, but not the number."""
    value = token.candidates[0] if token.doubt == "currency" and token.candidates else token.value
    return value if isinstance(value, Money) else None


def agree(stated: Decimal, computed: Decimal) -> bool:
    """People round to a whole unit, or now and then to a few figures."""
    return abs(stated - computed) <= max(Decimal(1) if stated >= 100 else Decimal("0.01"), computed / 2000)


@dataclass(frozen=True, eq=False)
class Sum:
    contract: Contract
    sentence: Sentence
    token: Token
    money: Money
    start: int  # where the words that lead up to it begin

    @property
    def value(self) -> Decimal:
        return self.money.value

    @cached_property
    def lead(self) -> str:
        return self.contract.before(self.token, self.sentence, self.token.start - self.start)

    @cached_property
    def is_unit_price(self) -> bool:
        after = self.contract.after(self.token, self.sentence, 20)
        return bool(self.money.per or _UNIT_PRICE_BEFORE.search(self.lead) or _UNIT_PRICE_AFTER.match(after))

    @cached_property
    def is_total(self) -> bool:
        follows = re.match(r" in (?:total|all|the aggregate)", self.contract.after(self.token, self.sentence))
        return not self.is_unit_price and bool(follows or _IS_A_TOTAL.search(self.lead[-70:]))

    @cached_property
    def is_line_total(self) -> bool:
        return self.is_total or (not self.is_unit_price and bool(_IS_A_LINE.search(self.lead[-30:])))

    @cached_property
    def names(self) -> list[frozenset[str]]:
        """The ideas of the term that it defines, and of the words that it completes."""
        tokens, ideas = self.sentence.tokens, self.contract.ideas
        index = tokens.index(self.token)
        following = list(takewhile(lambda token: token.kind != "value", tokens[index + 1 : index + 12]))
        bracketed = dropwhile(lambda token: token.form != "(", following)
        defined = [ideas.among([token]) for token in bracketed if token.kind == "term"][:1]
        words = [t for t in tokens[max(index - 10, 0) : index] if t.start >= self.start]
        while words and (
            words[-1].concept in _LINKS or words[-1].kind == "punctuation" or words[-1].form in ("人民币", "共计", "计")
        ):
            words.pop()
        name: list[Token] = []
        for token in reversed(words):
            if (token.pos in ("modal", "verb") and name) or token.kind in ("party", "value", "punctuation"):
                break
            name.append(token)
        return [found for found in (*defined, ideas.among(name[:5])) if found]

    def said(self, value: Decimal | None = None) -> Text:
        """The sum, or another in its currency, as the contract would write it."""
        value = self.value if value is None else Decimal(f"{value:.2f}".removesuffix(".00"))
        if self.token.value is None:
            return Text(spelling.number(value), spelling.number(value))
        return spelling.both(Money(value, self.money.currency))


def sums_in(contract: Contract, sentence: Sentence) -> list[Sum]:
    sums, start = [], sentence.span.start
    for token in sentence.tokens:
        if token.pos == "sum":
            if (money := as_money(token)) and money.value > 0:
                sums.append(Sum(contract, sentence, token, money, start))
            start = token.end
        elif token.form == ";" or (
            token.form == ","
            and contract.is_chinese
            and not re.match(r",(?:即|计|共|为|人民币|小写)", contract.plain[token.start : token.end + 3])
        ):
            start = token.end
    return sums


def counts_in(sentence: Sentence) -> list[tuple[Token, Decimal, str | None]]:
    """The things that it counts, each with its number and unit."""
    values = ((token, token.value) for token in sentence.values("quantity", "number", "period"))
    return [
        (token, value.value, getattr(value, "unit", None))
        for token, value in values
        if isinstance(value, Quantity | Number) and value.value > 0
    ]


def factor_of(token: Token) -> Decimal | None:
    """20% of something, twice or three times it, or three months of it."""
    value = token.value
    if isinstance(value, Percent):
        return value.value / 100
    if isinstance(value, Quantity) and value.unit in ("time.u", "month"):
        return value.value
    return _MULTIPLES.get(token.form)
