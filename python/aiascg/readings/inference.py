"""Working out the type of each expression, and reporting those that have none."""

from collections.abc import Callable
from decimal import Decimal

from aiascg.model import expressions as e
from aiascg.model.money import CURRENCIES
from aiascg.model.plain import Plain
from aiascg.model.terms import Definition, Fact, Interest, ListSeries, Named, Norm, Party, Pay, PeriodSeries
from aiascg.model.text import Text
from aiascg.readings.dependencies import Need, working_order
from aiascg.readings.scope import Scope, is_payment
from aiascg.readings.types import NUMBER, PARTY, SPAN, THING, TIME, UNKNOWN, Type, describe, measure, money


class Want(Plain, frozen=True):
    accepts: Callable[[Type], bool]
    words: Text


# A period with a start and an end stands for its start where a time is wanted.
A_TIME = Want(lambda found: found in (TIME, SPAN), Text("a time or event", "时点或事件"))
A_SPAN = Want(lambda found: found == SPAN, Text("a period with a start and an end", "有起止的期间"))
A_DURATION = Want(lambda found: found.is_duration, Text("a length of time, such as 10 days", "时长（如10日）"))
A_SUM = Want(lambda found: found.currency is not None, Text("a sum of money", "金额"))
A_NUMBER = Want(lambda found: found == NUMBER, Text("a percentage or number", "百分比或数值"))
AN_AMOUNT = Want(lambda found: found.kind == "amount", Text("a sum, quantity or number", "金额、数量或数值"))
A_PARTY = Want(lambda found: found == PARTY, Text("a party", "当事人"))
A_VALUE = Want(lambda found: found.kind in ("amount", "time"), Text("an amount or a time", "数额或时点"))
A_RATE = Want(lambda found: found == NUMBER or bool(found.currency), Text("a percentage or sum", "百分比或金额"))

# Like "never", a bare zero fits any unit.
_ZERO = e.Number(Decimal(0))


class Typer:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._values: dict[str, Type] = {}
        self._sums: dict[str, Type] = {}
        self._guessed = False
        order = working_order(scope)
        # Each term is checked once all types are known, and its faults are reported then.
        scope.quiet = True
        self._work_out(order)
        if self._guessed:  # a sum paid and a previous value may be used before they are worked out
            self._work_out(order)
        scope.quiet = False

    def _work_out(self, order: list[Need]) -> None:
        for name, what in order:
            self.scope.position, term = self.scope.positions[name], self.scope.named[name]
            if what == "value":
                self._values[name] = self._value_of(term)
            elif what == "sum":
                self._sums[name] = self._sum_of(term)

    def _known(self, types: dict[str, Type], name: str) -> Type:
        self._guessed |= name not in types
        return types.get(name, UNKNOWN)

    def expect(self, node: e.Expression, want: Want) -> Type:
        return self.require(node, self.type_of(node), want)

    def require(self, node: e.Expression, found: Type, want: Want) -> Type:
        if found == UNKNOWN or want.accepts(found):
            return found
        if want is A_TIME and isinstance(node, e.Ref) and isinstance(self.scope.named.get(node.id), Fact):
            return TIME  # a measure stands for its measuring
        if found.undefined and node == e.Ref(found.undefined):
            self.scope.undefined(found.undefined)
            return UNKNOWN
        actual = describe(found, self.scope.terms.glossary)
        en = f"{{it}} is {actual.en}, where {want.words.en} is needed."
        zh = f"{{it}}是{actual.zh}，而此处需要{want.words.zh}。"
        if found.undefined:
            origin = self.scope.say(found.undefined)
            en, zh = f"{en} It stands for {origin.en}, which is not defined.", f"{zh}它所指的{origin.zh}未经定义。"
        meant = found.undefined and self.scope.nearest(found.undefined, self.scope.named)
        self.scope.fault("wrong_type", node, en, zh, meant)
        return UNKNOWN

    def agree(self, left: e.Expression, first: Type, right: e.Expression, second: Type) -> Type:
        """The one type of two expressions that are added, compared or chosen between."""
        if UNKNOWN in (first, second) or first == second or first.kind == second.kind == "thing":
            return second if first == UNKNOWN else first
        if "amount" in (first.kind, second.kind) and e.Never() in (left, right):
            return first if right == e.Never() else second
        if first.kind == second.kind and _ZERO in (left, right):
            return first if right == _ZERO else second
        if undefined := first.undefined or second.undefined:
            self.scope.undefined(undefined)
            return UNKNOWN
        code = "wrong_type" if first.kind != second.kind else "mixed_units"
        one, other = (describe(found, self.scope.terms.glossary) for found in (first, second))
        said = self.scope.say(left)
        self.scope.fault(
            "mixed_currencies" if first.currency and second.currency else code,
            right,
            f"{{it}} is {other.en}, but {said.en} is {one.en}. They must be alike.",
            f"{{it}}是{other.zh}，而{said.zh}是{one.zh}，两者须一致。",
        )
        return UNKNOWN

    def compare(self, condition: e.Compare) -> None:
        left, right = condition.left, condition.right
        self.agree(left, self.expect(left, A_VALUE), right, self.expect(right, A_VALUE))

    def defined(self, name: str) -> bool:
        if name not in self.scope.named:
            self.scope.undefined(name)
        return name in self.scope.named

    def is_a(self, name: str, test: Callable[[Named], bool], en: str, zh: str) -> bool:
        """Whether the name, or each in the list of that name, passes `test`."""
        if not self.defined(name):
            return False
        wrong = next((term for term in self.scope.members(name) if not test(term)), None)
        if wrong:
            self.scope.fault("wrong_type", wrong.name, f"{{it}} is not {en}.", f"{{it}}不是{zh}。")
        return wrong is None

    def sum_under(self, name: str) -> Type:
        paid = self.is_a(name, is_payment, "a payment", "付款义务")
        return self._known(self._sums, name) if paid else UNKNOWN

    def series(self, name: str) -> None:
        if self.defined(name) and not self.scope.is_series(name):
            self.scope.fault(
                "not_a_series",
                name,
                "{it} is not a series of periods, a list or a recurring fact.",
                "{it}不是连续的各期间、清单或可多次发生的事实。",
            )

    def currency(self, code: str) -> Type:
        if code not in CURRENCIES:
            self.scope.fault(
                "unknown_currency",
                None,
                f"{code} is not an ISO 4217 currency code, such as USD or CNY. If it is a unit, write [{code}].",
                f"{code}不是ISO 4217币种代码（如USD、CNY）。如为单位，请写作【{code}】。",
            )
            return UNKNOWN
        return money(code)

    def type_of(self, node: e.Expression) -> Type:
        match node:
            case e.Ref():
                self._in_its_series(node.id)
                return self.named(node.id)
            case e.Day() | e.Moment() | e.Never():
                return TIME
            case e.Money():
                found = self.currency(node.currency)
                return found.times(measure(node.per), -1) if node.per and found != UNKNOWN else found
            case e.Quantity():
                return measure(node.unit)
            case e.Number() | e.Percent():
                return NUMBER
            case e.AnyParty():
                return PARTY
            case e.Quoted() | e.ClauseRef():
                return THING
            case e.Binary():
                return self._binary(node)
            case e.Offset():
                self.expect(node.period, A_DURATION)
                self.expect(node.anchor, A_TIME)
                return TIME
            case e.Periods():
                self.expect(node.period, A_DURATION)
                self.above_zero(node.period)
                self.expect(node.start, A_TIME)
                self.expect(node.end, A_TIME)
                return NUMBER
            case e.Cases():
                model, found = node.otherwise, self.type_of(node.otherwise)
                for case in node.cases:
                    for condition in case.conditions:
                        self.compare(condition)
                    found = self.agree(model, found, case.value, self.type_of(case.value))
                    model = case.value if model in (e.Never(), _ZERO) else model
                return found
            case e.Aspect():
                return self._aspect(node)
            case e.Aggregate():
                return self._aggregate(node)
            case e.AsAt():
                self.expect(node.time, A_TIME)
                return self.named(node.of.id) if self.defined(node.of.id) else UNKNOWN

    def named(self, name: str) -> Type:
        return self._known(self._values, name) if name in self.scope.named else Type("thing", undefined=name)

    def above_zero(self, node: e.Expression) -> None:
        if isinstance(node, e.Quantity | e.Money | e.Number | e.Percent) and node.value <= 0:
            self.scope.fault("not_positive", node, "{it} must be more than zero.", "{it}须大于零。")

    def _binary(self, node: e.Binary) -> Type:
        if node.op in ("earlier", "later", "without"):
            self.expect(node.left, A_TIME)
            self.expect(node.right, A_TIME)
            return TIME
        left, right = self.type_of(node.left), self.type_of(node.right)
        if node.op == "of" and left.kind == "thing" and right.kind != "amount":
            return THING
        left = self.require(node.left, left, A_NUMBER if node.op == "of" else AN_AMOUNT)
        right = self.require(node.right, right, AN_AMOUNT)
        if node.op not in ("times", "of", "divided"):
            return self.agree(node.left, left, node.right, right)
        if node.op == "divided":
            self.above_zero(node.right)
        return UNKNOWN if UNKNOWN in (left, right) else left.times(right, -1 if node.op == "divided" else 1)

    def _aspect(self, node: e.Aspect) -> Type:
        """Outside its series, a balance, a breach or a bound is that of the whole series."""
        name = node.of.id
        if node.kind in ("deadline", "end_of_day", "previous"):
            self._in_its_series(name)
        match node.kind:
            case "first" if self.scope.series_of(name) is None:
                return self.require(node.of, self.named(name), A_TIME)
            case "first" | "previous":
                return self._repeated(name)
            case "paid" | "unpaid":
                return self.sum_under(name)
            case "breach" | "deadline":
                self.is_a(name, lambda term: isinstance(term, Norm), "a duty or right", "义务或权利")
            case "end_of_day":
                self.require(node.of, self.named(name), A_TIME)
            case _ if not isinstance(self.scope.named.get(name), Norm):
                self.require(node.of, self.named(name), A_SPAN)
        return measure("day") if node.kind == "length" else TIME

    def _aggregate(self, node: e.Aggregate) -> Type:
        """A payment adds its sum to a total, and a period its length."""
        if node.within:
            self.expect(node.within, A_SPAN)
        found = self._repeated(node.of.id)
        if node.kind == "count":
            return NUMBER
        if any(map(is_payment, self.scope.members(node.of.id))):
            return self.sum_under(node.of.id)
        return measure("day") if found == SPAN else self.require(node.of, found, AN_AMOUNT)

    def _repeated(self, name: str) -> Type:
        if not self.defined(name):
            return UNKNOWN
        if self.scope.series_of(name) is None:
            self.scope.fault(
                "not_a_series",
                name,
                "{it} has only one value, for it neither recurs nor repeats for a series.",
                "{it}只有一个值：它既非可多次发生，也未按期重复。",
            )
        return self.named(name)

    def _in_its_series(self, name: str) -> None:
        series = self.scope.series_of(name)
        if series and self.scope.is_series(series) and not self.scope.settles(self.scope.term.each, series):
            said = self.scope.say(series)
            self.scope.fault(
                "outside_its_series",
                name,
                f"{{it}} has a value for each {said.en}. Begin this reading with “For each {said.en},” or choose "
                "with “the first”, “as at”, “the number of” or “the total of”.",
                f"{{it}}就每一{said.zh}各有一个值。请在本条开头写明“就每一{said.zh}，”，"
                "或使用“首次发生”“截至…的”“的发生次数”“的合计数”。",
            )

    def _value_of(self, term: Named) -> Type:
        match term:
            case Party():
                return PARTY
            case Definition():
                return self.type_of(term.value)
            case PeriodSeries() | Fact(kind="period"):
                return SPAN
            case ListSeries():
                return self.named(term.members[0].id) if term.members else UNKNOWN
            case Fact(kind="sum" | "quantity"):
                return UNKNOWN if not term.unit else money(term.unit) if term.kind == "sum" else measure(term.unit)
            case Fact(kind="number"):
                return NUMBER
        return TIME

    def _sum_of(self, term: Named) -> Type:
        if isinstance(term, Norm) and isinstance(term.action, Pay):
            return self.expect(term.action.amount, A_SUM)
        debts = (term.debt,) if isinstance(term, Interest) else term.members if isinstance(term, ListSeries) else ()
        sums = {self._known(self._sums, debt.id) for debt in debts}
        return sums.pop() if len(sums) == 1 else UNKNOWN
