"""Typed values that the text leaves in doubt, and what people say they are."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set

from msgspec.structs import replace

from aiascg.extraction.asking import Asker, typed_value
from aiascg.model import spelling
from aiascg.model.document import Document
from aiascg.model.expressions import ClauseRef, Day, Money, Percent, Quantity, Value
from aiascg.model.hml import Token
from aiascg.model.money import CURRENCIES
from aiascg.model.questions import Choice, FreeAnswer
from aiascg.model.text import Span, Text

# These are faults of the text, so they are asked about wherever they stand. The rest matter only once they are used.
_FAULTS = ("day_or_month", "no_such_date", "words_against_digits", "separator", "unit")
_SIGNS = {"$": ("USD", "HKD", "SGD", "CAD", "AUD", "NZD"), "¥": ("CNY", "JPY")}
_FREE: dict[str, FreeAnswer] = {"date": "date", "period": "period", "sum": "sum", "rate": "sum"}


def span_of(token: Token) -> Span:
    return Span(token.start, token.end)


def choice_of(value: Value) -> tuple[Choice, Value]:
    if isinstance(value, Day):
        key = value.value.isoformat()
    elif isinstance(value, Money):
        key = f"{value.currency}{value.value:f}"
    elif isinstance(value, Quantity):
        key = f"{value.value:f}-{value.unit.removesuffix('.u').replace('_', '-')}"
    else:
        key = f"{value.value}{'%' if isinstance(value, Percent) else ''}"
    return Choice(key, spelling.both(value)), value


def currency_code(answer: str) -> str | None:
    code = answer.upper()
    return code if code in CURRENCIES else None


def currency_options(codes: Sequence[str]) -> list[tuple[Choice, str]]:
    return [(Choice(code, Text(code, spelling.currency(code, "zh"))), code) for code in dict.fromkeys(codes)]


class Values:
    """`answered` holds each token that a person gave a value, with its clause."""

    def __init__(
        self, document: Document, hml: Mapping[str, Sequence[Token]], asker: Asker, currencies: Set[str]
    ) -> None:
        self._asker, self._currencies = asker, currencies
        self._places: dict[int, tuple[str, int]] = {}
        self.tokens: list[Token] = []
        self.answered: dict[int, tuple[str, Token, Value]] = {}
        self._asked: set[int] = set()
        for clause in document.clauses:
            counts: Counter[str] = Counter()
            for token in hml[clause.id]:
                if token.kind == "value":
                    counts[_type(token)] += 1
                    self._places[token.start] = clause.id, counts[_type(token)]
                    if clause.kind == "operative":
                        self.tokens.append(token)

    def of(self, token: Token | None) -> Value | None:
        """Its value, after asking if it is in doubt. None while nobody has said."""
        if token is None or isinstance(token.value, ClauseRef):
            return None
        if token.doubt is None:
            return token.value
        self._asked.add(token.start)
        if token.doubt == "currency":
            return self._in_its_currency(token)
        clause, number = self._places[token.start]
        kind = _type(token)
        value = self._asker.ask(
            self._asker.id_in(clause, kind, number),
            token.doubt,
            (clause, span_of(token)),
            token.text,
            [choice_of(candidate) for candidate in token.candidates],
            (_FREE.get(kind, "text"), lambda answer: self.typed(answer, kind)),
        )
        if value is not None:
            self.answered[token.start] = clause, token, value
        return value

    def typed(self, answer: str, *types: str) -> Value | None:
        """A typed answer. A sum may leave out its currency if the contract has only one."""
        value = typed_value(answer, *types)
        codes = {token.value.currency for token in self.tokens if isinstance(token.value, Money)} or self._currencies
        if value is None and "sum" in types and len(codes) == 1:
            (code,) = codes
            figure = answer[1:] if code in _SIGNS.get(answer[0], ()) else answer
            return typed_value(f"{code} {figure}", "sum") if figure[:1].isdigit() else None
        return value

    def _in_its_currency(self, token: Token) -> Money | None:
        sums = [candidate for candidate in token.candidates if isinstance(candidate, Money)]
        is_dollar = any(money.currency == "USD" for money in sums)
        clause = self._places[token.start][0]
        code = self._asker.ask(
            "currency" if is_dollar else f"currency-{sums[0].currency.lower()}",
            "currency",
            (clause, span_of(token)),
            token.text,
            currency_options([money.currency for money in sums]),
            ("currency", currency_code),
        )
        if code is None:
            return None
        self.answered[token.start] = clause, token, replace(sums[0], currency=code)
        return replace(sums[0], currency=code)

    def clause_of(self, token: Token) -> str:
        return self._places[token.start][0]

    def so_far(self, token: Token) -> Value | ClauseRef | None:
        """Its value, without asking."""
        return self.answered[token.start][2] if token.start in self.answered else token.value

    def ask_about_faults(self) -> None:
        for token in self.tokens:
            if token.doubt in _FAULTS:
                self.of(token)

    def ask_about_blanks(self) -> None:
        """One question for all the blanks that no norm needs."""
        blanks = [token for token in self.tokens if token.doubt == "blank" and token.start not in self._asked]
        if blanks:
            clauses = [self._places[token.start][0] for token in blanks]
            self._asker.ask("blanks", "blanks", (clauses[0], span_of(blanks[0])), clauses=clauses)


def _type(token: Token) -> str:
    return re.sub(r"_.*", "", (token.concept if token.doubt == "blank" else token.pos) or "blank")
