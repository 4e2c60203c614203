"""The unit that follows a number."""

from collections.abc import Mapping
from decimal import Decimal

from aiascg.codic.folding import is_han
from aiascg.codic.inflection import stems
from aiascg.codic.values.found import GAP
from aiascg.model.patterns import pattern

# Units that the engine counts in another.
MULTIPLES = {"quarter.u": ("month", 3), "fortnight.u": ("week", 2)}
_LEAD = pattern(
    rf"-?{GAP}(?:(?:consecutive|full|clear|whole|additional|further|successive|complete|more|original|an?)\b{GAP}){{0,2}}"
    r"(?P<counter>个(?P<half>半)?(?:连续|完整的?)?)?"
)
_ENGLISH = pattern(r"([a-z][a-z0-9]*(?:/t)?)\.?(?:[\s-]{1,3}([a-z]+)(?:[\s-]{1,3}([a-z]+))?)?")
_NO_UNIT = pattern(
    "次性|次日|年度|批准|份额|套用|件事|分之|台湾|项目|部分|部门|个人|人民|包括|包装|周转|周年|期间|期限|张贴|支付|名称|位于|条款|条件|度过"
    "|日期|日常|根据|双方|人员|人力|只能|只有|位置|支持|卷宗|股东|股权|批复|打印|升级"
)
_HOW_OFTEN = pattern(r"\W*$|[.,;)]| (?:per|an?|each|every|in|within|during|or more)\b")
_AND_A_HALF = pattern("半(?![年月天日])| and a half")

NONE = Decimal(0)


def unit_at(
    form: str, position: int, units: Mapping[str, str], *, priced: bool = False
) -> tuple[int, str, Decimal] | None:
    """Its end, its IID, and the half that 一个半月 or 一年半 adds."""
    lead = _LEAD.match(form, position)
    start = lead.end() if lead else position
    found = _chinese(form, start, units) if form[start : start + 1] > "\x7f" else _english(form, start, units)
    if lead and lead["counter"] and not found:
        found = (lead.start("counter") + 1, units["个"]) if form[start : start + 1] != "人" else None
    if priced and not found and form.startswith("度", start):
        found = start + 1, "kwh.u"  # elsewhere it may be a degree
    if not found:
        return None
    end, iid = found
    if iid == "time.u" and form[start].isascii() and _HOW_OFTEN.match(form, end):
        iid = "occurrence.u"
    trailing = None if priced else _AND_A_HALF.match(form, end)
    half = Decimal("0.5") if trailing or (lead and lead["half"]) else NONE
    return trailing.end() if trailing else end, iid, half


def _chinese(form: str, start: int, units: Mapping[str, str]) -> tuple[int, str] | None:
    for end in range(min(start + 6, len(form)), start, -1):
        if form[start:end] in units:
            inside_a_word = end == start + 1 and is_han(form[start]) and _NO_UNIT.match(form, start)
            return None if inside_a_word else (end, units[form[start:end]])
    return None


def _english(form: str, start: int, units: Mapping[str, str]) -> tuple[int, str] | None:
    match = _ENGLISH.match(form, start)
    for count in range(match.lastindex or 0, 0, -1) if match else ():
        assert match
        *head, last = match.groups()[:count]
        for stem, ending in stems(last):
            if ending in ("", "s") and (iid := units.get(" ".join((*head, stem)))):
                end = match.end(count)
                return end + (3 if form.startswith("(s)", end) else 0), iid
    return None
