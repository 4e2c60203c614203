"""Shows the working of an expression: its formula, the values put into it, and where each of those comes from."""

from typing import Literal, get_args

from msgspec.structs import replace

from aiascg.engine.clock import BEGINNING
from aiascg.engine.contract import Contract
from aiascg.engine.screening import listed
from aiascg.engine.series import Member, Scope
from aiascg.engine.values import NEVER, NUMBER, PENDING, RUNNING, TIME, Value
from aiascg.engine.words import Words, cited, titled
from aiascg.engine.world import World
from aiascg.model import expressions as e
from aiascg.model import spelling
from aiascg.model.terms import Definition, Fact, ListSeries
from aiascg.model.text import Text, filled, joined

# "names" is the formula, "values" is the same with values put in, and "both" has each name with its value.
Style = Literal["names", "values", "both"]
Lines = dict[Text, None]  # in order, and each once

_BINARY = {
    "plus": Text("{} + {}", "{}＋{}"),
    "less": Text("{} − {}", "{}－{}"),
    "times": Text("{} × {}", "{}×{}"),
    "of": Text("{} × {}", "{1}×{0}"),
    "divided": Text("{} ÷ {}", "{}÷{}"),
    "earlier": Text("the earlier of {} and {}", "{}与{}中较早者"),
    "later": Text("the later of {} and {}", "{}与{}中较晚者"),
    "lesser": Text("the lesser of {} and {}", "{}与{}中较小者"),
    "greater": Text("the greater of {} and {}", "{}与{}中较大者"),
    "without": Text("{} without {}", "{}届至而未发生{}"),
}
_ASPECTS = {
    "breach": Text("breach of {}", "{}未按约履行"),
    "deadline": Text("the deadline of {}", "{}的期限"),
    "paid": Text("the sum paid under {}", "{}项下已付金额"),
    "unpaid": Text("the sum unpaid under {}", "{}项下未付金额"),
    "start": Text("the start of {}", "{}的起始时点"),
    "end": Text("the end of {}", "{}的结束时点"),
    "length": Text("the length of {}", "{}的时长"),
    "end_of_day": Text("the end of the day of {}", "{}当日的结束时点"),
    "first": Text("the first {}", "首次{}"),
    "previous": Text("the previous {}", "上一期{}"),
}
_RELATIONS = {
    "below": Text("{} is below {}", "{}低于{}"),
    "at_most": Text("{} is at most {}", "{}不高于{}"),
    "equal": Text("{} equals {}", "{}等于{}"),
    "at_least": Text("{} is at least {}", "{}不低于{}"),
    "above": Text("{} is above {}", "{}高于{}"),
}
_PARTS = {
    "full": Text("a part counting in full", "不足一期按一期计"),
    "pro_rata": Text("a part counting pro rata", "不足一期按比例计"),
    "none": Text("a part not counting", "不足一期不计"),
}
_OFFSETS = {"after": Text("{} after {}", "{1}后{0}"), "before": Text("{} before {}", "{1}前{0}")}
_AGGREGATES = {
    ("count", False): Text("the number of {}", "{}的发生次数"),
    ("count", True): Text("the number of {} in {}", "{}在{}内的发生次数"),
    ("total", False): Text("the total of {}", "{}的合计数"),
    ("total", True): Text("the total of {} in {}", "{}在{}内的合计数"),
}
_PERIODS = Text("the periods of {} from {} to {}, {}", "自{1}至{2}以{0}为一期的期数，{3}")
_BRACKETS = Text("({})", "（{}）")
_COMPOUND = frozenset((e.Binary, e.Offset, e.Periods, e.Cases))
_LITERAL = frozenset(get_args(e.Value))
_NAMING = (e.Ref, e.Aspect, e.Aggregate, e.AsAt)
MOST_LISTED = 12


class Workings:
    def __init__(self, world: World, words: Words) -> None:
        self.world, self.words, self.formulas, self.series = world, words, world.formulas, world.series
        self.contract: Contract = world.contract
        self._names = self.contract.phrases
        self._lines: dict[object, tuple[Text, ...]] = {}

    def equation(self, node: e.Expression, scope: Scope, value: Value, inputs: Lines) -> Text:
        """`formula = values = result` for a number, and `result, which is formula with its dates` for a time."""
        result = self.words.value(value)
        if type(node) in _LITERAL:
            return result
        if value.kind != NUMBER:
            how = self.phrase(node, scope, "both", inputs)
            return Text(f"{how.en} = {result.en}", f"{how.zh}＝{result.zh}") if type(node) in _COMPOUND else how
        steps = [self.phrase(node, scope, "names", inputs), self.phrase(node, scope, "values", inputs), result]
        steps = [step for index, step in enumerate(steps) if index == 2 or step.en != steps[index + 1].en]
        if value.flags & RUNNING:
            steps[-1] = Text(f"{result.en} so far", f"{result.zh}（暂计）")
        return joined(steps, " = ", "＝")

    def phrase(self, node: e.Expression, scope: Scope, style: Style, inputs: Lines) -> Text:
        """The node in words. The lines that explain the names in it are added to `inputs`."""
        if style == "names" or type(node) in _LITERAL:
            found = self._names.get(id(node))
            if found is None:
                found = self._names[id(node)] = self._phrase(node, scope, "names", inputs)
            return found
        if type(node) in _COMPOUND:
            return self._phrase(node, scope, style, inputs)
        name = self.phrase(node, scope, "names", inputs)
        if not isinstance(node, _NAMING):
            return name
        value = self.formulas.value(node, scope)
        self._sources(node, scope, inputs)
        return self.words.value(value) if style == "values" else titled(name, self.words.value(value))

    def _operand(self, node: e.Expression, scope: Scope, style: Style, inputs: Lines) -> Text:
        text = self.phrase(node, scope, style, inputs)
        return filled(_BRACKETS, text) if type(node) in _COMPOUND else text

    def _phrase(self, node: e.Expression, scope: Scope, style: Style, inputs: Lines) -> Text:
        def part(child: e.Expression) -> Text:
            return self._operand(child, scope, style, inputs)

        match node:
            case e.Ref():
                return self.contract.wording(node.id)
            case e.Binary():
                return filled(_BINARY[node.op], part(node.left), part(node.right))
            case e.Offset():
                return filled(_OFFSETS[node.direction], part(node.period), part(node.anchor))
            case e.Periods():
                start, end = part(node.start), part(node.end)
                if style == "values":
                    end = self._counted_to(node, scope)
                return filled(_PERIODS, part(node.period), start, end, _PARTS[node.part])
            case e.Cases():
                return self._cases(node, scope, style, inputs)
            case e.Aspect():
                return filled(_ASPECTS[node.kind], self.contract.wording(node.of.id))
            case e.Aggregate():
                names = [self.contract.wording(ref.id) for ref in (node.of, node.within) if ref]
                return filled(_AGGREGATES[node.kind, node.within is not None], *names)
            case e.AsAt():
                return filled(Text("{} as at {}", "{1}时的{0}"), part(node.of), part(node.time))
            case e.Never():
                return Text("never", "永不发生")
            case e.Quoted() | e.ClauseRef() | e.AnyParty():
                return Text("…", "……")
        return spelling.both(node, self.words.glossary)

    def _counted_to(self, node: e.Periods, scope: Scope) -> Text:
        start, until, _ = self.formulas.span(node, scope)
        end, unit = self.words.time(until), self.formulas.value(node.period, scope).sole_unit
        if start.kind != TIME or start.at == BEGINNING:
            return end
        unit = unit if unit in ("second", "minute", "hour", "business_day") else "day"
        return titled(end, self.words.count(self.world.clock.elapsed(start.at, until, unit), unit))

    def conditions(self, tests: tuple[e.Compare, ...], scope: Scope, style: Style, inputs: Lines) -> Text:
        texts = [
            filled(
                _RELATIONS[test.op], *(self._operand(side, scope, style, inputs) for side in (test.left, test.right))
            )
            for test in tests
        ]
        return joined(texts, " and ", "且")

    def _cases(self, node: e.Cases, scope: Scope, style: Style, inputs: Lines) -> Text:
        if style == "names":
            return Text("the case that applies", "所适用的一档")
        case, known, _, _ = self.formulas.case(node, scope)
        value = self._operand(case.value if case else node.otherwise, scope, style, inputs)
        if case is None:
            tests = self.conditions(node.cases[-1].conditions, scope, "both", inputs)
            return filled(
                Text("{}, as no case holds, not even that {}", "{0}（各档均不适用，包括“{1}”）"), value, tests
            )
        template = Text("{}, as {}", "{}（因{}）") if known else Text("{} if {}", "{}（须{}）")
        return filled(template, value, self.conditions(case.conditions, scope, "both", inputs))

    def _sources(self, node: e.Ref | e.Aspect | e.Aggregate | e.AsAt, scope: Scope, inputs: Lines) -> None:
        name = node.id if isinstance(node, e.Ref) else node.of.id
        series = self.contract.series_of(name)
        if type(node) is e.Aggregate:
            inputs.update(dict.fromkeys(self._addends(node, scope)))
            return
        if type(node) is e.Aspect and node.kind != "end_of_day":
            return
        member = self.series.member_for(series, scope.member) if series else None
        if type(node) is e.AsAt:
            time = self.formulas.time(node.time, scope)
            if time.kind != TIME:
                return
            member = self.series.holding(series, time.at) if series else None
            scope = (
                scope
                if series
                else replace(scope, as_at=min(time.at, self.world.now), horizon=min(time.at, self.world.now))
            )
        if series is None or member:
            for line in self.lines(name, member, scope):
                inputs[line] = None

    def _addends(self, node: e.Aggregate, scope: Scope) -> list[Text]:
        """What a short count or total is made of."""
        found = self.world.aspects.addends(node, scope, MOST_LISTED)
        if not found:
            return []
        texts = [titled(self.words.value(value), self.words.label(member)) for member, value in found]
        head, parts = self.phrase(node, scope, "names", {}), joined(texts, "; ", "；")
        return [Text(f"{head.en[0].upper()}{head.en[1:]}: {parts.en}.", f"{head.zh}：{parts.zh}。")]

    def lines(self, name: str, member: Member | None, scope: Scope) -> tuple[Text, ...]:
        """How a definition or a fact comes to its value, then the same for each name that it uses."""
        term = self.contract.named.get(name)
        if member and type(term) is ListSeries:
            return self.lines(member.target or "", member.parent, scope)
        if not isinstance(term, (Definition, Fact)):
            return ()
        scope = self.formulas.narrowed(name, member, scope)
        key = (name, scope)
        if key not in self._lines:
            self._lines[key] = ()
            inputs: Lines = {}
            value, title, clause = self.formulas.named(name, member, scope), self.words.title(name, member), cited(term)
            how = (
                self._attested(term, member, value)
                if isinstance(term, Fact)
                else self._defined(term, scope, value, inputs)
            )
            line = Text(f"{title.en} [{clause.en}]{how.en}.", f"{title.zh}〔{clause.zh}〕{how.zh}。")
            self._lines[key] = (line, *inputs)
        return self._lines[key]

    def _defined(self, term: Definition, scope: Scope, value: Value, inputs: Lines) -> Text:
        how = self.equation(term.value, scope, value, inputs)
        return Text(f" = {how.en}", f"＝{how.zh}")

    def _attested(self, fact: Fact, member: Member | None, value: Value) -> Text:
        entry = self.world.log.fact(fact.name, member.key if member else "")
        if entry is None or value.kind in (PENDING, NEVER):
            who = listed(self.contract, self.contract.attesters(fact.name), Text("or", "或"))
            return Text(f" awaits evidence from {who.en}", f"尚待{who.zh}证明")
        who, shown = listed(self.contract, entry.record.signers), self.words.value(value)
        if entry.value is not None:
            shown = spelling.both(entry.value, self.words.glossary)
        elif entry.until is not None and entry.until <= self.world.now:
            shown = filled(Text("{} to {}", "{}至{}"), shown, self.words.time(entry.until))
        return Text(f" = {shown.en}, attested by {who.en}", f"＝{shown.zh}，由{who.zh}证明")
