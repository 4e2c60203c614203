"""Values that are faulty in themselves."""

from collections.abc import Iterator
from decimal import Decimal

from aiascg.checks.contract import Contract
from aiascg.checks.rates import period_of
from aiascg.checks.sentences import Sentence
from aiascg.model import spelling
from aiascg.model.expressions import Number
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern
from aiascg.model.text import Span, Text

_OPENS_A_PERIOD = pattern(
    r"\b(?P<sure>within|(?:period|term|notice|delay) of)(?: the next| at least)? $"
    r"|\b(?:(?:later|earlier|less|more|fewer) than|at least|upon|on|of|by|giving|give|for|after) $"
)
_ENDS_A_PERIOD = r" (?:(?:prior |advance |written )+notice|notice|after|from|following|before|prior|in advance)\b"
_SURELY_ENDS = pattern(rf"{_ENDS_A_PERIOD}| (?:of|upon|to|and|or the|business (?!d|h)|working (?!d|h))|[.;,](?!\d)")
_MAY_END = pattern(
    rf"{_ENDS_A_PERIOD}| (?:overdue|late|afterwards|thereafter|ahead|earlier|later|of (?:delay|notice))\b"
)
_LASTS = pattern(
    r"\b(?:(?:runs?|lasts?|continues?|survives?|renews?|extend(?:s|ed)?|valid|in (?:force|effect)) for|(?:term|period) "
    r"(?:is|shall be|will be))(?: a further| another)? $"
)
_A_UNIT_FOLLOWS = pattern(r".{0,24}\b(?:day|week|month|year|hour|minute|percent)s?\b")
_CHINESE_NUMBER = r"(?<![\d.第零一二两三四五六七八九十百])(?:\d{1,3}|[一二两三四五六七八九十百]{1,4})个?"
_CHINESE_WITHOUT_UNIT = pattern(
    rf"(?:(?<=[后起在于应须的前])|(?<=[后起在于应须的前] ))(?P<a>{_CHINESE_NUMBER})"
    r"(?= ?[之以]?内(?![容部])|工作内|通知|书面|支付)"
    rf"|(?<=提前) ?(?P<b>{_CHINESE_NUMBER}) ?(?=书面|通知|告知|以|向|将|提[出交]|与)"
    r"|(?:(?<=期为)|(?<=期限为)|(?<=逾期超过)|(?<=延超过)|(?<=逾期达)"
    r"|(?<=持续)|(?<=[期展长]延长)|(?<=续期)|(?<=保修)|(?<=止后))"
    rf"(?P<c>{_CHINESE_NUMBER})(?=[,。;的]|以上|仍|未)"
    rf"|(?<=提供)(?P<d>{_CHINESE_NUMBER})(?=的?(?:免费|保修|质保))"
)
_BEARS_INTEREST = pattern(
    r"\binterest\b[^.;%]{0,70}?\b(?:at|of|rate (?:is|shall be|will be))(?: (?:a|the) (?:rate|lesser|lower) of)? $"
    r"|(?:利率|利息|罚息)[为按]?$"
)
_INTEREST_FOLLOWS = pattern(
    r"的?(?:标准|利率|比例)?(?:计[息收付算]|支付|加收)(?:逾期)?(?:利息|罚息)|计息| interest\b(?! in)"
)
_HAS_A_BASE_RATE = pattern(
    r"prime|libor|sofr|base rate|lpr|above|\bover\b|\bplus\b|in excess|上浮|下浮|基准|基础上|annum|annual|yearly"
)
_NO_DAY_OF_A_MONTH = pattern(
    r"[每次当]月(?:3[2-9]|[4-9]\d)[日号](?!内)|\b3[2-9](?:nd|rd|th) day of (?:each|every|the) month"
)
_ROUNDS = pattern(r"thirds?\b.*(?:33|66|67)|\) basis point")
_OWNERSHIP = pattern(r"(?:ownership|equity|undivided|membership|voting|controlling|working|percentage) interest")


def faulty_values(contract: Contract) -> Iterator[Finding]:
    for sentence in contract.sentences:
        for token in sentence.tokens:
            if token.kind == "value" and (finding := _fault(contract, sentence, token)):
                yield finding
    for match in _NO_DAY_OF_A_MONTH.finditer(contract.plain):
        yield _no_such_date(contract, Span(*match.span()))
    if contract.is_chinese:
        for match in _CHINESE_WITHOUT_UNIT.finditer(contract.plain):
            yield _without_unit(contract, Span(*match.span()))


def _fault(contract: Contract, sentence: Sentence, token: Token) -> Finding | None:
    words = contract.quote(token)
    if token.doubt == "no_such_date":
        return _no_such_date(contract, Span(token.start, token.end))
    if token.doubt == "words_against_digits" and not _ROUNDS.search(token.form):
        readings = _readings(token)
        en, zh = " or ".join(text.en for text in readings), "还是".join(text.zh for text in readings)
        return contract.finding(
            "words_against_digits",
            [token],
            "The words and the digits disagree" + (f": is it {en}?" if readings else "."),
            "文字与数字不一致" + (f"：是{zh}？" if readings else "。"),
        )
    if isinstance(token.value, Number) and token.pos == "number" and _lacks_a_unit(contract, sentence, token):
        return _without_unit(contract, Span(token.start, token.end))
    if token.pos == "rate" and _lacks_a_period(contract, sentence, token):
        return contract.finding(
            "rate_without_period",
            [token],
            f"The interest rate “{words}” has no period. Say whether it is for a day, a month or a year.",
            f"利率“{words}”未写明计息期间。请写明是日利率、月利率还是年利率。",
        )
    return None


def _readings(token: Token) -> list[Text]:
    """A bare "$" multiplies the candidates, so then only their numbers are given."""
    if len(token.candidates) <= 2:
        return [spelling.both(value) for value in token.candidates]
    numbers = dict.fromkeys(
        spelling.number(value.value) for value in token.candidates if isinstance(value.value, Decimal)
    )
    return [Text(number, number) for number in numbers]


def _no_such_date(contract: Contract, span: Span) -> Finding:
    words = contract.quote(span)
    en, zh = f"“{words}” is not a date of the calendar.", f"日历上没有“{words}”这一天。"
    return contract.finding("no_such_date", [span], en, zh)


def _without_unit(contract: Contract, span: Span) -> Finding:
    words = contract.quote(span)
    return contract.finding(
        "period_without_unit",
        [span],
        f"The period “{words}” has no unit. Say whether it is days, business days or months.",
        f"期间“{words}”没有单位。请写明是日、工作日还是月。",
    )


def _lacks_a_unit(contract: Contract, sentence: Sentence, token: Token) -> bool:
    before = contract.before(token, sentence, 40)
    opening = _LASTS.search(before) or _OPENS_A_PERIOD.search(before)
    if opening is None or not isinstance(token.value, Number) or not 1 <= token.value.value < 1000:
        return False
    after = contract.after(token, sentence, 40)
    if token.form == "one" and after.startswith(" of"):
        return False
    if after.startswith((" to", " and", " or", ",")) and _A_UNIT_FOLLOWS.match(after):
        return False
    return bool((_SURELY_ENDS if opening.groupdict().get("sure", True) else _MAY_END).match(after))


def _lacks_a_period(contract: Contract, sentence: Sentence, token: Token) -> bool:
    if not (
        _BEARS_INTEREST.search(contract.before(token, sentence, 110))
        or _INTEREST_FOLLOWS.match(contract.after(token, sentence, 20))
    ):
        return False
    if contract.says(_HAS_A_BASE_RATE, sentence.span) or contract.says(_OWNERSHIP, sentence.span):
        return False
    return period_of(contract, sentence, token) is None
