"""The grammar. Each row holds a form in both languages, and serves for writing and for parsing.

`form.py` explains the notation. The first row that fits a node is the one written.
"""

from aiascg.model import expressions as e
from aiascg.model import terms as t
from aiascg.model.expressions import Node
from aiascg.readings.form import Form

# Signed with each contract. Raise it when any term comes to be written differently.
GRAMMAR_VERSION = 1


class Wording(Node, frozen=True):
    """A line that pairs two wordings. It changes the glossary, and is not a term."""

    kind: str
    own: str
    other: str


def _choices(field: str, *rows: tuple[object, str, str]) -> list[Form]:
    return [Form(None, en, zh, None, **{field: value}) for value, en, zh in rows]


def _in_days(offset: e.Offset) -> bool:
    return isinstance(offset.period, e.Quantity) and offset.period.unit in ("day", "business_day")


_PARTIES = [
    Form(t.Party, "{name:name} is the {standing} {legal_name:text}", "{name:name}为{standing}{legal_name:text}"),
    Form(t.Party, "{name:name} is a {standing}", "{name:name}为{standing}"),
    Form(t.Key, "{party:name} signs with the address {address:text}", "{party:name}以地址{address:text}签署"),
    Form(t.Office, "{party:name} acts as {office}", "{party:name}担任{office}"),
]

_CONVENTIONS = [
    Form(t.Zone, "Times are in {name:text}", "时间以{name:text}时区为准"),
    Form(
        t.BusinessDays,
        "Business days are {week}<, except {holidays:date+and}><, and also {workdays:date+and}><, up to {until:date}>",
        "工作日为{week}<，但{holidays:date+and}除外><，另含调休上班日{workdays:date+and}><，本日历适用至{until:date}>",
    ),
    Form(t.RollOver, "A deadline that is not on a business day {roll}", "期限的最后一日不是工作日的，{roll}"),
    Form(
        t.MonthEnd,
        "A period whose last month has no matching day ends on {month_end}",
        "按月或年计算的期间，到期月没有对应日的，以{month_end}为最后一日",
    ),
    Form(t.Rounding, "Each sum payable is rounded {rounding} to {step:money}", "每笔应付款项{rounding}至{step:money}"),
    Form(
        t.ObjectionPeriod,
        "A party's attestation is open to objection for {period:quantity}",
        "对一方所作的证明，可于{period:quantity}内提出异议",
    ),
    Form(t.Application, "A payment settles interest before principal", "付款先抵充利息，后抵充本金", first="interest"),
    Form(t.Application, "A payment settles principal before interest", "付款先抵充本金，后抵充利息", first="principal"),
    Form(t.Languages, "The {language} text prevails", "以{language}文本为准", signed_in_both=False),
    Form(
        t.Languages,
        "The parties sign in English and Chinese, and the {language} text prevails",
        "本合同以中英文两种文本签署，两者不一致的，以{language}文本为准",
        signed_in_both=True,
    ),
]

_NAMED = [
    Form(t.Fact, "{name:name} is {nature} attested by {attesters}", "{name:name}为{nature}，由{attesters}证明"),
    Form(t.Definition, None, "{name:name}按下列情形确定：{value:cases}", lambda term: isinstance(term.value, e.Cases)),
    Form(t.Definition, "{name:name} means {value:expression}", "{name:name}指{value:expression}"),
    Form(
        t.PeriodSeries,
        "{name:name} is each period of {period:quantity} from {start:operand}<, {count:integer} in all>",
        "{name:name}分别指自{start:operand}起以{period:quantity}为一期的各期间<，共{count:integer}期>",
    ),
    Form(t.ListSeries, "{name:name} is each of {members:ref+and}", "{name:name}分别指{members:ref+and}"),
    Form(
        t.Norm,
        "{name:name}: <upon {upon:expression}, >{bearer:who} {modality} {action:action}"
        "<, not before {not_before:expression}><, by {by:expression}><, within {within:expression}>"
        "<, unless {unless:expression}><, in place of {in_place_of:ref+and}>{survival}",
        "{name:name}：<一旦{upon:expression}，>{bearer:who}{modality}"
        "<最早于{not_before:expression}，><最迟于{by:expression}，><于{within:expression}内>{action:action}"
        "<，但已发生{unless:operand}的除外><，以取代{in_place_of:ref+and}>{survival}",
    ),
    Form(
        t.Interest,
        "{name:name}: while overdue, {debt:ref} bears simple interest at {rate:operand} per {period:per}"
        "<, up to {cap:expression}>",
        "{name:name}：{debt:ref}逾期期间，每{period:per}按{rate:operand}计单利<，累计以{cap:expression}为限>",
    ),
]

_EFFECTS = [
    Form(
        t.Extension,
        "{cause:ref} extends {party:who}'s deadlines by its length",
        "{cause:ref}发生的，{party:who}的履行期限按其持续时间相应顺延",
    ),
    Form(
        t.Suspension,
        "Performance is suspended for {subjects:who+and} from {start:operand} to {end:operand}",
        "自{start:operand}起至{end:operand}止，{subjects:who+and}中止履行",
    ),
    Form(t.End, "The contract ends upon {upon:expression}", "合同于{upon:expression}时终止"),
    Form(
        t.Escrow,
        "Up to {cap:money} is held in escrow for {secures:ref}, in {token} with {decimals:integer} decimals, "
        "and is released {release}; what remains returns to the payer after {long_stop:date}, "
        "which the payee may postpone once by {postponement:quantity}",
        "为担保{secures:ref}，以{token}（{decimals:integer}位小数）托管至多{cap:money}，{release}放款；"
        "余额于{long_stop:date}后退还付款方，收款方可将该日期延后一次，延后期间为{postponement:quantity}",
    ),
    Form(
        t.Hook,
        "Once {upon:ref} is attested, the contract at {address:text} is called, if its code hash is {code_hash:text}",
        "{upon:ref}一经证明，即调用地址为{address:text}的智能合约，其代码哈希值须为{code_hash:text}",
    ),
    Form(t.Prose, "Prose only", "仅以原文为准"),
]

_ACTIONS = [
    Form(t.Pay, "pay {amount:operand} to {recipient:who}", "向{recipient:who}支付{amount:operand}"),
    Form(t.Deduct, "deduct {claim:ref} from {debt:ref}", "自{debt:ref}扣除{claim:ref}|从{debt:ref}中扣除{claim:ref}"),
    Form(t.Ensure, "ensure that {conditions:comparison+all}", "确保{conditions:comparison+all}"),
    Form(
        t.Act,
        "{verb:verb}< {theme:operand+and}>< from {source:operand}>< to {recipient:operand}>< at {place:operand}>"
        "< for {destination:operand}>< with {instrument:operand}>< under {basis:operand}>"
        "<, including {content:operand+and}>",
        "<依{basis:atom}><凭{instrument:atom}><自{source:atom}><在{place:atom}><向{recipient:atom}>"
        "{verb:verb}<{theme:operand+and}><至{destination:operand}><，包括{content:operand+and}>",
    ),
]

_EXPRESSIONS = [
    Form(e.Binary, "{left:operand} plus {right:operand}", "{left:operand}加{right:operand}", op="plus"),
    Form(e.Binary, "{left:operand} less {right:operand}", "{left:operand}减{right:operand}", op="less"),
    Form(e.Binary, "{left:operand} times {right:operand}", "{left:operand}乘以{right:operand}", op="times"),
    Form(e.Binary, "{left:operand} divided by {right:operand}", "{left:operand}除以{right:operand}", op="divided"),
    Form(e.Binary, "{left:operand} of {right:operand}", "{right:operand}的{left:operand}", op="of"),
    Form(e.Binary, "{left:operand} without {right:operand}", "{left:operand}届至而未发生{right:operand}", op="without"),
    Form(
        e.Binary,
        "the {extreme} of {left:operand} and {right:operand}",
        "{left:operand}与{right:operand}中{extreme}者",
    ),
    Form(e.Offset, None, "{anchor:operand}{direction}第{period:quantity}", _in_days),
    Form(
        e.Offset, "{period:operand} after {anchor:operand}", "{anchor:operand}后满{period:operand}", direction="after"
    ),
    Form(
        e.Offset, "{period:operand} before {anchor:operand}", "{anchor:operand}之前{period:operand}", direction="before"
    ),
    Form(
        e.Periods,
        "the number of periods of {period:operand} from {start:operand} to {end:operand}, a part {part}",
        "自{start:operand}至{end:operand}以{period:operand}为一期的期数，不足一期{part}",
    ),
    Form(e.Aggregate, "the number of {of:ref}< in {within:ref}>", "{of:ref}<在{within:ref}内>的发生次数", kind="count"),
    Form(e.Aggregate, "the total of {of:ref}< in {within:ref}>", "{of:ref}<在{within:ref}内>的合计数", kind="total"),
    Form(e.AsAt, "{of:ref} as at {time:operand}", "截至{time:operand}的{of:ref}"),
    Form(None, "{:cases}", "{:cases}"),
    Form(None, "{:operand}", "{:operand}"),
]

_OPERANDS = [
    Form(None, "{:value}", "{:value}", lambda node: isinstance(node, e.Value)),
    Form(e.Never, "never", "永不发生"),
    Form(e.Aspect, "breach of {of:ref}", "{of:ref}未按约履行", kind="breach"),
    Form(e.Aspect, "the deadline of {of:ref}", "{of:ref}的期限", kind="deadline"),
    Form(e.Aspect, "the sum paid under {of:ref}", "{of:ref}项下已付金额", kind="paid"),
    Form(e.Aspect, "the sum unpaid under {of:ref}", "{of:ref}项下未付金额", kind="unpaid"),
    Form(e.Aspect, "the start of {of:ref}", "{of:ref}的起始时点", kind="start"),
    Form(e.Aspect, "the end of {of:ref}", "{of:ref}的结束时点", kind="end"),
    Form(e.Aspect, "the length of {of:ref}", "{of:ref}的时长", kind="length"),
    Form(e.Aspect, "the end of the day of {of:ref}", "{of:ref}当日的结束时点", kind="end_of_day"),
    Form(e.Aspect, "the first {of:ref}", "{of:ref}首次发生", kind="first"),
    Form(e.Aspect, "the previous {of:ref}", "上一期{of:ref}", kind="previous"),
    Form(None, "{:atom}", "{:atom}"),
]

_NATURES = [
    Form(None, "a {recurrence}sum< in {unit:currency}>", "{recurrence}金额<，以{unit:currency}计>", kind="sum"),
    Form(None, "a {recurrence}quantity< in {unit:units}>", "{recurrence}数量<，以{unit:units}计>", kind="quantity"),
    Form(None, "a {recurrence}number", "{recurrence}数值", kind="number"),
    Form(None, "a {recurrence}period", "{recurrence}期间", kind="period"),
    Form(None, "an event", "事件", kind="event", recurring=False),
    Form(None, "a recurring event", "可多次发生的事件", kind="event", recurring=True),
]

TABLE: dict[str, list[Form]] = {
    "line": [
        Form(None, "{reading}.|{reading}", "{reading}。|{reading}"),
    ],
    "reading": [
        Form(
            t.TermBase,
            "{origin} <For each {each:name}, >{term}",
            "{origin} <就每一{each:name}，>{term}",
        ),
        Form(Wording, "{entry}{own:wording} = {other:wording}", "{entry}{own:wording} = {other:wording}"),
    ],
    "origin": [Form(None, "+", "+", sources=()), Form(None, "{sources:source+comma}", "{sources:source+comma}")],
    "entry": _choices("kind", ("name", "", ""), ("verb", "verb ", "动词"), ("unit", "unit ", "单位")),
    "term": [*_PARTIES, *_CONVENTIONS, *_NAMED, *_EFFECTS],
    "action": _ACTIONS,
    "expression": _EXPRESSIONS,
    "operand": _OPERANDS,
    # What may stand before a Chinese verb: it ends in a way that no verb begins.
    "atom": [
        Form(None, "{:who}", "{:who}"),
        Form(e.Quoted, "{text:text}", "{text:text}"),
        Form(e.ClauseRef, "Clause {clause:clause}", "第{clause:clause}条"),
        Form(None, "({:expression})", "（{:expression}）", lambda node: isinstance(node, e.Expression)),
    ],
    "who": [
        Form(None, "{:ref}", "{:ref}"),
        Form(e.AnyParty, "each party", "各方", which="each"),
        Form(e.AnyParty, "either party", "任一方|任何一方", which="either"),
        Form(e.AnyParty, "the other party", "对方", which="other"),
        Form(e.AnyParty, "the attesting party", "证明方", which="attesting"),
    ],
    "ref": [Form(e.Ref, "{id:name}", "{id:name}")],
    "cases": [
        Form(e.Cases, "{cases:case+else}; else {otherwise:operand}", "若{cases:case+else}；否则为{otherwise:operand}"),
    ],
    "case": [
        Form(
            e.Case, "{value:operand} if {conditions:comparison+all}", "{conditions:comparison+all}，则为{value:operand}"
        )
    ],
    "comparison": [
        Form(e.Compare, "{left:operand} is {relation} {right:operand}", "{left:operand}{relation}{right:operand}")
    ],
    "relation": _choices(
        "op",
        ("below", "below", "低于"),
        ("at_most", "at most", "不高于|不超过"),
        ("equal", "equal to", "等于"),
        ("at_least", "at least", "不低于"),
        ("above", "above", "高于|超过"),
    ),
    "extreme": _choices(
        "op",
        ("earlier", "earlier", "较早"),
        ("later", "later", "较晚"),
        ("lesser", "lesser", "较小"),
        ("greater", "greater", "较大"),
    ),
    "direction": [Form(None, None, "后", direction="after"), Form(None, None, "前", direction="before")],
    "part": _choices(
        "part",
        ("full", "counting in full", "按一期计"),
        ("pro_rata", "counting pro rata", "按比例计"),
        ("none", "not counting", "不计"),
    ),
    "modality": _choices(
        "modality",
        ("obligation", "shall|must", "应|应当"),
        ("prohibition", "shall not|must not", "不得"),
        ("permission", "may", "可以"),
        ("power", "may elect to", "有权"),
    ),
    "survival": _choices("survives", (False, "", ""), (True, ", even after the contract ends", "，合同终止后仍然有效")),
    "nature": _NATURES,
    "recurrence": _choices("recurring", (False, "", ""), (True, "recurring ", "可多次发生的")),
    "attesters": [
        Form(None, "{attesters:who+or}", "{attesters:who+or}", threshold=1),
        Form(
            None,
            "any {threshold:integer} of {attesters:who+and}",
            "{attesters:who+or}中的任意{threshold:integer}方",
        ),
    ],
    "standing": _choices("third", (False, "party", "合同当事人"), (True, "third party", "第三方")),
    "office": _choices(
        "office",
        ("arbiter", "the arbiter", "争议裁决人"),
        ("settlement_oracle", "the settlement oracle", "结算核验方"),
        ("bank", "the bank that confirms payments", "确认付款的银行"),
    ),
    "week": [
        *_choices(
            "weekdays",
            ((0, 1, 2, 3, 4), "Monday to Friday", "周一至周五"),
            ((0, 1, 2, 3, 4, 5), "Monday to Saturday", "周一至周六"),
            ((0, 1, 2, 3, 4, 5, 6), "Monday to Sunday", "周一至周日"),
            ((0, 1, 2, 3, 6), "Sunday to Thursday", "周日至周四"),
        ),
        Form(None, "each {weekdays:weekday+and}", "每{weekdays:weekday+and}"),
    ],
    "roll": _choices(
        "rule",
        ("stands", "stands", "不予顺延"),
        ("following", "moves to the next business day", "顺延至其后第一个工作日"),
        ("preceding", "moves to the previous business day", "提前至其前最后一个工作日"),
    ),
    "month_end": _choices(
        "rule",
        ("last_day", "the last day of that month", "该月末日"),
        ("first_of_next", "the first day of the next month", "次月首日"),
    ),
    "rounding": _choices(
        "mode",
        ("half_up", "half up", "四舍五入"),
        ("half_even", "half to even", "四舍六入五成双"),
        ("down", "down", "向下取整"),
        ("up", "up", "向上取整"),
    ),
    "language": _choices("prevailing", ("en", "English", "英文"), ("zh", "Chinese", "中文")),
    "token": [
        Form(None, "the chain's own coin", "链上原生币", token=None),
        Form(None, "the token {token:text}", "代币{token:text}"),
    ],
    "release": [
        Form(
            None,
            "on the signature of the payer, the settlement oracle or the arbiter",
            "凭付款方、结算核验方或争议裁决人的签名",
            release=None,
        ),
        Form(None, "upon {release:ref}", "于{release:ref}经证明时"),
    ],
}
