"""The parts of a term as a change names them, and the words for one part's change."""

from typing import Any

from aiascg.model import spelling
from aiascg.model import terms as t
from aiascg.model.expressions import Node, Offset, Quantity
from aiascg.model.plain import Plain
from aiascg.model.text import Lang, Text
from aiascg.readings.form import Slot
from aiascg.readings.writer import Writer

_MOST_DATES = 8
_MANY_DATES = Text("{} days between {} and {}", "{1}至{2}之间的{0}天")


class TermPart(Plain, frozen=True):
    """`slot` says how the part is written, and `fields` what it covers. A time `moves`; the rest changes."""

    label: Text
    slot: Slot
    fields: tuple[str, ...]
    moves: bool = False

    def value(self, node: Node) -> Any:
        return getattr(node, self.slot.field) if self.slot.field else node


def _field(field: str, kind: str, en: str, zh: str, *, moves: bool = False) -> TermPart:
    kind, _, joiner = kind.partition("+")
    return TermPart(Text(en, zh), Slot(field, kind, joiner or None), (field,), moves)


def _phrase(kind: str, en: str, zh: str, *fields: str) -> TermPart:
    return TermPart(Text(en, zh), Slot(None, kind), fields)


SERIES = _field("each", "name", "the series that it repeats for", "据以重复的序列")

# A change to a field that is not listed here is shown as the whole reading, before and after.
PARTS: dict[type[Node], tuple[TermPart, ...]] = {
    t.Norm: (
        _field("bearer", "who", "the bearer", "主体"),
        _field("action", "action", "the action", "行为"),
        _field("upon", "expression", "the trigger", "触发条件"),
        _field("not_before", "expression", "the earliest time", "最早履行时间", moves=True),
        _field("by", "expression", "the deadline", "期限", moves=True),
        _field("within", "expression", "the deadline", "期限", moves=True),
        _field("unless", "expression", "the exception", "除外情形"),
        _field("in_place_of", "ref+and", "what it replaces", "所取代的义务"),
    ),
    t.Pay: (
        _field("amount", "expression", "the sum", "金额"),
        _field("recipient", "who", "the payee", "收款方"),
    ),
    t.Deduct: (
        _field("claim", "ref", "what is deducted", "用以抵扣的债权"),
        _field("debt", "ref", "what it is deducted from", "被抵扣的款项"),
    ),
    t.Ensure: (_field("conditions", "comparison+all", "what is ensured", "应确保的事项"),),
    t.Act: (
        _field("verb", "verb", "the verb", "行为"),
        _field("theme", "operand+and", "the object", "标的"),
        _field("recipient", "expression", "the recipient", "接收方"),
        _field("source", "expression", "the source", "来源"),
        _field("place", "expression", "the place", "地点"),
        _field("destination", "expression", "the destination", "目的地"),
        _field("instrument", "expression", "the means", "凭据"),
        _field("basis", "expression", "the basis", "依据"),
        _field("content", "operand+and", "the content", "内容"),
    ),
    t.Definition: (_field("value", "expression", "the value", "定义"),),
    t.Fact: (
        _phrase("nature", "the kind of fact", "事实的类型", "kind", "unit", "recurring"),
        _phrase("attesters", "the attester", "证明方", "attesters", "threshold"),
    ),
    t.Party: (
        _field("legal_name", "text", "the legal name", "法定名称"),
        _phrase("standing", "the standing", "身份", "third"),
    ),
    t.PeriodSeries: (
        _field("period", "quantity", "the length of each period", "每期的长度"),
        _field("start", "expression", "the start", "起始时间", moves=True),
        _field("count", "integer", "the number of periods", "期数"),
    ),
    t.ListSeries: (_field("members", "ref+and", "the list", "清单"),),
    t.Interest: (
        _field("debt", "ref", "the debt", "计息的债务"),
        _field("rate", "expression", "the rate", "利率"),
        _field("period", "quantity", "the period of the rate", "计息周期"),
        _field("cap", "expression", "the cap", "上限"),
    ),
    t.Key: (_field("address", "text", "the signing address", "签署地址"),),
    t.Zone: (_field("name", "text", "the time zone", "时区"),),
    t.BusinessDays: (
        _phrase("week", "the working week", "每周工作日", "weekdays"),
        _field("holidays", "date+and", "the list of holidays", "假日清单"),
        _field("workdays", "date+and", "the list of extra workdays", "调休上班日清单"),
        _field("until", "date", "the end of the calendar", "日历的适用截止日", moves=True),
    ),
    t.Rounding: (
        _phrase("rounding", "the rounding", "舍入方式", "mode"),
        _field("step", "money", "the step of rounding", "舍入单位"),
    ),
    t.ObjectionPeriod: (_field("period", "quantity", "the time for objections", "异议期"),),
    t.Suspension: (
        _field("subjects", "who+and", "what is suspended", "中止履行的范围"),
        _field("start", "expression", "the start of the suspension", "中止的起始时间", moves=True),
        _field("end", "expression", "the end of the suspension", "中止的结束时间", moves=True),
    ),
    t.End: (_field("upon", "expression", "the end of the contract", "合同终止的时间"),),
    t.Escrow: (
        _field("cap", "money", "the sum in escrow", "托管金额上限"),
        _field("long_stop", "date", "the escrow's long-stop date", "托管的最后期限", moves=True),
        _field("postponement", "quantity", "the escrow's postponement", "托管可推迟的期间"),
        _phrase("release", "the escrow's release", "托管的放款条件", "release"),
        _phrase("token", "the escrow's token", "托管的代币", "token"),
        _field("decimals", "integer", "the token's number of decimals", "代币的小数位数"),
    ),
    t.Hook: (
        _field("upon", "ref", "the hook's trigger", "智能合约的调用条件"),
        _field("address", "text", "the hook's address", "所调用智能合约的地址"),
        _field("code_hash", "text", "the hook's code hash", "所调用智能合约的代码哈希值"),
    ),
}


def said(part: TermPart, value: Any, writer: Writer) -> str:
    """A part's value. One that is mere keywords goes in quotes."""
    if part.slot.kind == "date" and isinstance(value, tuple) and len(value) > _MOST_DATES:
        first, last = (writer.write_as("date", day) for day in (min(value), max(value)))
        return _MANY_DATES[writer.lang].format(len(value), first, last)
    words = writer.write_slot(part.slot, value) or ""
    return f"“{words}”" if part.slot.field is None else words


def shortened(old: Any, new: Any, lang: Lang) -> str | None:
    """The old value without what the new one repeats, as in "from 10 to 15 business days"."""
    if (
        isinstance(old, Offset)
        and isinstance(new, Offset)
        and (old.direction, old.anchor) == (new.direction, new.anchor)
    ):
        old, new = old.period, new.period
    if lang == "en" and isinstance(old, Quantity) and isinstance(new, Quantity) and old.unit == new.unit:
        return spelling.number(old.value)
    return None
