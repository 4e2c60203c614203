"""The sum that a phrase names: a figure, a defined sum, a formula, or else a sum that someone attests."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from aiascg.codic import fold
from aiascg.extraction.context import Context
from aiascg.extraction.doubts import currency_code, currency_options
from aiascg.extraction.linking.dates import named_value
from aiascg.extraction.linking.names import Wordings, capitalised
from aiascg.extraction.linking.sheet import EITHER, PendingError, Sheet, UnsayableError
from aiascg.extraction.phrase import Phrase, phrase_of
from aiascg.extraction.prose.sentences import Sentence
from aiascg.model.document import DefinedTerm
from aiascg.model.expressions import TIME_UNITS, Binary, Expression, Money, Percent, Ref, Value
from aiascg.model.hml import Token
from aiascg.model.terms import Definition, Fact

_LONGEST_NAME = 20


class Sums:
    def __init__(
        self, context: Context, sheet: Sheet, sentences: Sequence[Sentence], definitions: Sequence[DefinedTerm]
    ) -> None:
        self._context, self._words, self._sheet = context, context.words, sheet
        # For each name, the clauses that say what it is, with its wordings and their words.
        self._stated: dict[str, list[tuple[str, Wordings, Phrase]]] = defaultdict(list)
        self._named: dict[str, Ref | None] = {}
        for term in definitions:
            self._note_definition(term)
        defined = set(self._stated)
        for sentence in sentences:
            for match in self._words.stated_sum.finditer(sentence.phrase.text) if sentence.phrase.value("MR") else ():
                name, value = sentence.phrase.group(match, "name").stripped(), sentence.phrase.group(match, "v")
                wordings = capitalised(sheet.names.of(name))
                if (key := fold(wordings[sheet.names.lang])) not in defined:
                    self._stated[key].append((sentence.clause, wordings, value.stripped()))
        self._prices = [name for name in self._stated if self._words.price.fullmatch(name)]

    def _note_definition(self, term: DefinedTerm) -> None:
        context = self._context
        if term.meaning is None:
            return
        token = named_value(term, context, "sum")
        tokens = [token] if token else context.tokens_in(term.clause, term.meaning)
        if token or (tokens and term.meaning.start > term.span.start and len(tokens) <= _LONGEST_NAME):
            phrase = phrase_of(tokens, context.document.text, context.syntax.spaced).stripped()
            if phrase.value("MR") or phrase.has(self._words.operator):
                self._stated[fold(term.term)].append((term.clause, self._sheet.names.term(term.term), phrase))

    def state_definitions(self) -> None:
        """A sum that the contract names is a term, whether or not a norm uses it."""
        for name, statements in self._stated.items():
            if all(token.doubt is None for _, _, words in statements for token in words.tokens()):
                try:
                    if ref := self.named(name):
                        self._sheet.keep(ref)
                except (UnsayableError, PendingError):
                    continue

    def named(self, name: str) -> Ref | None:
        """None unless the contract gives the name one value."""
        if name not in self._named and name in self._stated:
            self._named[name] = None
            statements = self._stated[name]
            try:
                values = {self.known(words, clause) for clause, _, words in statements}
            except (UnsayableError, PendingError):
                del self._named[name]
                raise
            if len(values) == 1 and (value := values.pop()):
                self.call(name, self._sheet.define(statements[0][1], value, *(clause for clause, _, _ in statements)))
        return self._named.get(name)

    def is_named(self, name: str) -> bool:
        return name in self._stated or name in self._named

    def call(self, name: str, sum_: Ref) -> None:
        self._named[name] = sum_
        self._sheet.names.adopt(name, sum_.id)

    def price(self) -> Ref | None:
        prices = list(dict.fromkeys(filter(None, map(self.named, self._prices))))
        return prices[0] if len({self.figure(price) or price for price in prices}) == 1 else None

    def monthly_rent(self) -> Ref | None:
        return next(
            filter(None, (self.named(name) for name in self._stated if self._words.monthly_rent.fullmatch(name))), None
        )

    def value(self, token: Token | None) -> Value:
        value = self._context.values.of(token)
        if value is None:
            raise PendingError
        if isinstance(value, Money) and value.per and value.per not in TIME_UNITS:
            return Money(value.value, value.currency, self._sheet.names.concept(value.per))
        return value

    def known(self, phrase: Phrase, clause: str) -> Expression | None:
        """The sum, if it follows from what the contract states."""
        words = self._words
        core = phrase.erased(words.sum_opener).stripped()
        if core.text == "M":
            money = self.value(core.value("M"))
            is_periodic = isinstance(money, Money) and money.per in TIME_UNITS
            return Money(money.value, money.currency) if is_periodic and isinstance(money, Money) else money
        name = fold(core.words())
        if named := self.named(name) or self.named(name.removesuffix("s")):
            return named
        if words.price.fullmatch(core.text):
            return self.price()
        if match := words.operator.search(core.text):
            return self._formula(core[: match.start()], match.lastgroup or "", core[match.end() :], clause)
        if (match := words.share.fullmatch(core.text)) and (base := self.known(core.group(match, "base"), clause)):
            return Binary("of", self.value(core.value("R")), base)
        return None

    def _formula(self, left: Phrase, operator: str, right: Phrase, clause: str) -> Expression | None:
        first = self.known(left, clause)
        price = self.figure(first) if first else None
        if first and operator == "times":
            return Binary("times", first, self.measured(right, price.per, clause)) if price and price.per else None
        second = self.known(right, clause) if first else None
        return Binary("less" if operator == "less" else "plus", first, second) if first and second else None

    def measured(self, phrase: Phrase, unit: str, clause: str, each: str | None = None) -> Ref:
        wordings = self._wordings(phrase)
        return self.measured_as(wordings, unit, clause, each)

    def measured_as(self, wordings: Wordings, unit: str, clause: str, each: str | None = None) -> Ref:
        return self._sheet.support(
            (tuple(wordings.items()), unit, each),
            wordings,
            clause,
            lambda name: Fact(name, "quantity", (EITHER,), unit, sources=(clause,), each=each),
        )

    def attested(self, wordings: Wordings, clause: str, words: Phrase, each: str | None = None) -> Ref:
        currency = self.currency(clause, words)
        if currency is None:
            raise PendingError
        is_price = self._words.price.fullmatch(fold(wordings[self._sheet.names.lang]))
        return self._sheet.support(
            (tuple(wordings.items()), currency, each, None if is_price else clause),
            wordings,
            clause,
            lambda name: Fact(name, "sum", (EITHER,), currency, sources=(clause,), each=each),
        )

    def of(self, phrase: Phrase, clause: str, each: str | None = None) -> Expression:
        return self.known(phrase, clause) or self.attested(self._wordings(phrase), clause, phrase, each)

    def _wordings(self, phrase: Phrase) -> Wordings:
        core = phrase.erased(self._words.sum_opener).stripped()
        if not core or core.value("MRB") or len(core.tokens()) > _LONGEST_NAME:
            raise UnsayableError
        return capitalised(self._sheet.names.of(core))

    def has_currency(self) -> bool:
        return len(self._context.currencies) == 1 or any(token.pos == "sum" for token in self._context.values.tokens)

    def currency(self, clause: str, words: Phrase) -> str | None:
        """The one currency of the contract's sums."""
        context = self._context
        sums = [token for token in context.values.tokens if token.pos == "sum"]
        used = {token.value.currency for token in sums if isinstance(token.value, Money)} or set(context.currencies)
        if len(used) == 1:
            return used.pop()
        if not used and (doubtful := next((token for token in sums if token.doubt == "currency"), None)):
            money = context.values.of(doubtful)
            return money.currency if isinstance(money, Money) else None
        usual = ("CNY", "USD", "HKD") if context.document.language == "zh" else ("USD", "EUR", "GBP", "CNY")
        options = currency_options(sorted(used) or usual)
        place, free = (clause, words.span), currency_code
        return context.asker.ask(
            "sums-currency", "contract_currency", place, "", options, ("currency", free), about_wording=False
        )

    def figure(self, sum_: Expression) -> Money | None:
        """What a sum comes to, if no evidence bears on it."""
        if isinstance(sum_, Ref) and isinstance(term := self._sheet.named.get(sum_.id), Definition):
            return self.figure(term.value)
        if isinstance(sum_, Binary) and isinstance(sum_.left, Percent) and (base := self.figure(sum_.right)):
            return Money(base.value * sum_.left.value / Decimal(100), base.currency)
        return sum_ if isinstance(sum_, Money) else None
