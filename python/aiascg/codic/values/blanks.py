"""A form's blanks: those that were filled in, and those that were not."""

import re
from collections.abc import Iterator, Mapping

from aiascg.codic.values.currencies import signs_after, signs_before
from aiascg.codic.values.dates import MONTH, MONTHS
from aiascg.codic.values.found import Found
from aiascg.codic.values.numerals import FIRST_OF_A_NUMBER, HAN_DECIMAL, WORDS
from aiascg.codic.values.units import unit_at
from aiascg.model.expressions import TIME_UNITS
from aiascg.model.patterns import pattern

_TYPED = rf"(?:[\d.,/-]*\d(?: ?(?:%|‰|万|st|nd|rd|th))?|{HAN_DECIMAL}|{WORDS}(?: ?\(\d+\))?|{MONTH})"
# The 20 of 20__年 is printed on the form, and so is the 拾 of __佰__拾__元.
_FILLED = pattern(
    rf"(?<!_)_++ *+(?![十百千拾佰仟] *_|20\d?_+ ?[年,.]){_TYPED} *+_++|[\[【] *+{_TYPED} *+[\]】]"
    r"|(?<![_\d])_++(?=(?!20\d?_)\d)|(?<=\d)(?<!\b20)(?<!\b20\d)_++(?= ?[^\s\d_,.;。)])"
    r"|(?<=\b20)_++(?= ?[^\s\d_,.;。)年])"
)
_MAY_BE_FILLED = pattern(
    rf"\d_|[_\[【] *+(?:[\d.,/-]*\d|{FIRST_OF_A_NUMBER}|{'|'.join(month[:3] for month in MONTHS)})"
)
_MARKS = str.maketrans("_[]【】", "     ")

_HOLE = (
    r"(?:[\[【]?_{2,}+[\]】]?|(?<![a-z\d])_(?![a-z\d])|[\[【] *+[●•*·.…x]*+ *+[\]】]|×{2,}+"
    r"|(?<![a-z])x{2,}+(?= ?[年月日元%万])|\[(?:insert|specify|enter|tb[dc]|date|amount|number)[^\]\n]{0,60}\]"
    r"|\{\{[^}\n]{0,60}\}\}|(?<![.…])(?:\.{6,}+|…{3,}+)(?! ?\d))"
)
_SLOT = rf"(?:(?:20\d?)?{_HOLE}|\d{{1,4}}+| {{1,12}}+)"
_DATE = pattern(
    rf"(?:(?<!\d){_SLOT} *+年 *?)?(?<!\d){_SLOT} *+月 *?{_SLOT} *+日"
    rf"|(?:(?:{_HOLE}|\d\d?(?:st|nd|rd|th)) day of (?:{_HOLE}|{MONTH})"
    rf"|(?:{_HOLE}|\b{MONTH}) *+(?:{_HOLE}|\d\d?\b)|{_HOLE})"
    rf",? *+(?:(?:19|20)\d?{_HOLE}|(?:19|20)\d\d\b)|{_HOLE}/{_HOLE}/(?:20)?{_HOLE}"
)
_HAS_HOLE = pattern(_HOLE)
_UNFILLED = pattern(rf"{_HOLE}|^ +年|[年月] +[月日]")
# A form may leave nothing but spaces before the unit.
_SPACES = r"(?<=[\u4e00-\u9fff:¥$]) {2,40}+(?=万?元|%|‰|个?工作日|个月|[日天]内)"
_BLANK = pattern(rf"(?P<hole>{_HOLE}(?: ?\( ?{_HOLE} ?%?\))?|{_SPACES})")
_RATE_BEFORE = pattern("[百千万]分之 *$")
_RATE_AFTER = pattern(r" *(?:%|‰|per ?cent\b)")
_SIGNS_OF_A_BLANK = ("_", "[", "【", "×", "…", "xx", "{{", "......")
_MARK = "|".join(map(re.escape, _SIGNS_OF_A_BLANK))
_MAY_HOLD_A_DATE = pattern(
    rf"(?:{_MARK}| ) *+[年月日]|(?:{_MARK})[^a-z]{{0,30}}(?:19|20|day of|/)|(?:19|20)\d?(?:{_MARK})"
)


def _may_have_blanks(form: str) -> bool:
    return "  " in form or any(map(form.__contains__, _SIGNS_OF_A_BLANK))


def without_rules(form: str) -> str:
    """The text with spaces for the underscores or brackets round each number that was typed into a form."""
    if not (_may_have_blanks(form) and _MAY_BE_FILLED.search(form)):
        return form
    return _FILLED.sub(lambda match: match[0].translate(_MARKS), form)


def blank_dates(form: str, original: str) -> Iterator[Found]:
    """`original` still has the rules that `form` has lost, whose spaces are no blanks."""
    if (_may_have_blanks(original) or " 月" in original) and _MAY_HOLD_A_DATE.search(original):
        for match in _DATE.finditer(form):
            if _HAS_HOLE.search(match[0]) or _UNFILLED.search(original[match.start() : match.end()].replace("_", "0")):
                yield Found(match.end() - len(match[0].lstrip()), match.end(), "blank", doubt="blank", awaits="date")


def blanks(form: str, original: str, units: Mapping[str, str]) -> Iterator[Found]:
    if not _may_have_blanks(original):
        return
    for match in _BLANK.finditer(form):
        start, end = match.span()
        if match[0].isspace() and not original[start:end].isspace():
            continue
        yield _blank(form, start, end, units)


def _blank(form: str, start: int, end: int, units: Mapping[str, str]) -> Found:
    share, percent = _RATE_BEFORE.search(form, max(start - 8, 0), start), _RATE_AFTER.match(form, end)
    if share or percent:
        start, end = share.start() if share else start, percent.end() if percent else end
        return Found(start, end, "blank", doubt="blank", awaits="rate")
    (first, before), (last, after) = (
        signs_before(form, start, 0),
        signs_after(form, end + form.startswith(("万", "亿"), end)),
    )
    if before or after:
        return Found(first, last + form.startswith("整", last) if after else end, "blank", doubt="blank", awaits="sum")
    unit = None if form.startswith(("\n", "  "), end) else unit_at(form, end, units)
    awaits = unit and ("period" if unit[1] in TIME_UNITS else "quantity")
    return Found(start, unit[0] if unit else end, "blank", doubt="blank", awaits=awaits)
