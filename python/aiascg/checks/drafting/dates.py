"""Dates that come in an impossible order."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from aiascg.checks.contract import Contract
from aiascg.checks.sentences import Sentence
from aiascg.model import spelling
from aiascg.model.expressions import Day, Moment, Quantity
from aiascg.model.findings import Finding
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern
from aiascg.model.text import Text

_OPENS = pattern(
    r"(?:\b(?:from|between|since|(?:earlier|sooner) than|not before|on or after)"
    r"|\b(?:commenc|begin|start|effective)\w*(?: date)?(?: is| shall be)?(?: on| as of| from)?) (?:the )?$|[自从]$"
    r"|不得?早于$"
)
_CLOSES = pattern(
    r"(?:\b(?:(?<!prior )to|until|till|through|and|later than)|\b(?:end|expir|terminat)\w*(?: on"
    r"| at midnight on)?|\b(?:complet|finish)\w* (?:by|on)) (?:and including )?(?:the )?$"
    r"|[至到]$|不得?[迟晚]于$"
)
_TERM_BEGINS = pattern(
    r"\b(?:(?:commenc|begin|start)e?s? on|(?:commencement|start) date\W? (?:is|means|shall be)) $"
    r"|(?:起[租始算]日|生效日)期?为$"
)
_TERM_ENDS = pattern(
    r"\b(?:(?:expire|end)s? on|(?:expiry|expiration|end|maturity) date\W? (?:is|means|shall be)) $"
    r"|(?:到期|届满|终止)日期?为$"
)
_IS_A_DEADLINE = pattern(
    r"\b(?:by|(?<!not )before|later than|prior to|(?:due|payable|paid|repaid|delivered|completed|matures?|expires?"
    r"|ends?)(?: in full)? on"
    r"|(?:deadline|(?:delivery|completion|maturity|due|expiry) date) (?:is|shall be|of)) (?:the )?$|(?:不得?[迟晚]于"
    r"|最[迟晚]于?|截止日期?为?|到期日为?|(?:[开竣完]工|交[货付]|[付还放]款|验收)(?:日期?|时间)为?:?)$"
)
_IS_APPOINTED = pattern(
    r"\b(?:shall|will|must) (?:be )?(?:deliver|ship|pay|repay|install|complet|disburs|hand|made|tak)\w* (?:(?!\w+ed "
    r"|sent )\S+ ){0,9}on $|应当?[于在]$|[款金物品备]于$"
)
_CHINESE_DEADLINE = pattern(r"[之以]?前|到期|届满")
_LOOKS_BACK = pattern(
    r"\b(?:was|were|had|has been|have been|incurred|accrued|existing|arising|dated)\b|已|曾|发生的|产生的|签订的"
)
_LENGTH = pattern(r"(?:\b(?:term|period)\b[^.;]{0,40}(?:of|is|be|for)|\bfor|期限?为?:?|共计?|为期|租期为?) ?$")
_AMENDMENT = pattern(r"amendment|restated|补充")
_MONTHS = {"month": 1, "calendar_month": 1, "year": 12}

# Each step needs those before it in its row.
_COURSES = (
    ("manufacture", "ship", "deliver", "install", "accept"),
    ("disburse", "return"),
    ("deliver", "return"),
    ("begin", "complete", "accept"),
)
_STEPS = {
    "lend": "disburse",
    "draw-down": "disburse",
    "arrive": "deliver",
    "开工": "begin",
    "竣工": "complete",
    "完工": "complete",
}
_LOANS = frozenset(("loan", "principal-and-interest"))
_SERVES = frozenset(
    ("pay", "notify", "invoice", "report", "plan", "timetable", "drawing", "sample", "document", "certificate")
)
_ORDINALS = pattern(
    r"\b(first|second|third|fourth|final|last) (?:instal+ment|payment|tranche|lot|shipment|phase)"
    r"|第([一二三四])[期笔批]"
)
_RANKS = {
    word: rank
    for rank, words in enumerate(("first 一", "second 二", "third 三", "fourth 四", "final last"))
    for word in words.split()
}


class _Dated(NamedTuple):
    sentence: Sentence
    token: Token
    day: date

    @property
    def words(self) -> Text:
        return Text(spelling.day(self.day, "en"), spelling.day(self.day, "zh"))


def impossible_dates(contract: Contract) -> Iterator[Finding]:
    deadlines: list[_Dated] = []
    reported: set[int] = set()
    for sentence in contract.sentences:
        dates = [_Dated(sentence, token, day) for token in sentence.values("date") if (day := _day(token))]
        for first, last in pairwise(dates):
            if _is_a_range(contract, first, last) and (finding := _faulty_range(contract, first, last)):
                reported.add(last.token.start)
                yield finding
        deadlines += [dated for dated in dates if dated.token.start not in reported and _is_deadline(contract, dated)]
    yield from _term_ends_first(contract, reported)
    early = _before_the_contract(contract, deadlines)
    yield from early.values()
    yield from _out_of_course(contract, [dated for dated in deadlines if dated not in early])
    yield from _instalments_out_of_order(contract, [dated for dated in deadlines if dated not in early])


def _is_a_range(contract: Contract, first: _Dated, last: _Dated) -> bool:
    before, after = (
        [side(one.token, one.sentence) for one in (first, last)] for side in (contract.before, contract.after)
    )
    opens = _OPENS.search(before[0]) or after[0].startswith(("开始", "起", "开工"))
    return bool(
        opens and (_CLOSES.search(before[1]) or after[1].startswith(("结束", "届满", "终止", "到期", "截止", "竣工")))
    )


def _day(token: Token) -> date | None:
    value = token.value
    return value.value if isinstance(value, Day) else value.value.date() if isinstance(value, Moment) else None


def _is_deadline(contract: Contract, dated: _Dated) -> bool:
    sentence, token = dated.sentence, dated.token
    if sentence.clause.kind == "preamble" or _LOOKS_BACK.search(contract.before(token, sentence, 50)):
        return False
    if contract.is_chinese and _CHINESE_DEADLINE.match(contract.after(token, sentence)):
        return not _LOOKS_BACK.search(contract.after(token, sentence, 8))
    before = contract.before(token, sentence, 90)
    return bool(_IS_A_DEADLINE.search(before) or _IS_APPOINTED.search(before))


def _faulty_range(contract: Contract, first: _Dated, last: _Dated) -> Finding | None:
    places = [first.token, last.token]
    if last.day < first.day:
        return contract.finding(
            "dates_out_of_order",
            places,
            f"This period ends on {last.words.en}, before it begins on {first.words.en}.",
            f"该期间的结束日{last.words.zh}早于开始日{first.words.zh}。",
        )
    lengths = first.sentence.values("period")
    if len(lengths) != 1 or len(first.sentence.values("date")) != 2:
        return None
    length = lengths[0].value
    if (
        isinstance(length, Quantity)
        and length.unit in _MONTHS
        and _LENGTH.search(contract.before(lengths[0], first.sentence))
    ):
        months = (last.day - first.day).days / 30.44
        is_renewal = re.search(r"renew|extend|thereafter|续|延长", contract.before(lengths[0], first.sentence, 100))
        if abs(months - float(length.value) * _MONTHS[length.unit]) > 1.1 and not is_renewal:
            stated = spelling.both(length)
            return contract.finding(
                "length_against_dates",
                [lengths[0], *places],
                f"The period is said to last {stated.en}, but its dates are {months:.0f} months apart.",
                f"该期间写明为{stated.zh}，但起止日期相隔{months:.0f}个月。",
            )
    return None


def _term_ends_first(contract: Contract, reported: set[int]) -> Iterator[Finding]:
    """The term's two ends may be far apart, so they are compared only if the contract has one of each."""
    starts, ends = (
        [
            _Dated(sentence, token, day)
            for sentence in contract.sentences
            for token in sentence.values("date")
            if (day := _day(token)) and pattern.search(contract.before(token, sentence))
        ]
        for pattern in (_TERM_BEGINS, _TERM_ENDS)
    )
    if len(starts) == len(ends) == 1 and ends[0].day < starts[0].day and ends[0].token.start not in reported:
        yield from filter(None, [_faulty_range(contract, starts[0], ends[0])])


def _before_the_contract(contract: Contract, deadlines: list[_Dated]) -> dict[_Dated, Finding]:
    """A contract may take effect before it is signed, so the earlier of those two days counts."""
    zone = contract.analysis.title_zone
    if zone.date is None or (zone.date_span and contract.says(_AMENDMENT, contract.sentence_at(zone.date_span).span)):
        return {}
    starts = (
        _day(token)
        for sentence in contract.sentences
        for token in sentence.values("date")
        if re.search(
            r"effective(?: date)?[\"”]?(?: as of| on| from| is| means| shall be)? (?:the )?$",
            contract.before(token, sentence),
        )
        or re.match(r"起?生效| \(the [\"“]effective", contract.after(token, sentence))
    )
    start = min([zone.date, *filter(None, starts)])
    own = Text(spelling.day(zone.date, "en"), spelling.day(zone.date, "zh"))
    early = [dated for dated in deadlines if dated.day < start]
    if len({dated.day for dated in early}) > 2:  # then the contract restates an older one, or its own date was misread
        return {}
    return {
        dated: contract.finding(
            "deadline_before_contract",
            [dated.token, *filter(None, [zone.date_span])],
            f"The deadline {dated.words.en} is before the contract's own date, {own.en}.",
            f"期限{dated.words.zh}早于合同日期{own.zh}。",
        )
        for dated in early
    }


def _steps(contract: Contract, dated: _Dated) -> tuple[set[str], set[str]]:
    """What falls due on the date, and the events that it is said to follow."""
    own = next(
        (s for s in contract.statements_in(dated.sentence) if s.span.start <= dated.token.start < s.span.end), None
    )
    if own is None:
        return set(), set()
    words = contract.plain[dated.sentence.span.start : own.span.end]
    spans = [
        match.span(1)
        for match in re.finditer(
            r"\b(?:after|following|upon|once) ([^,;]{1,50}?)(?=[,;]|$| and | by | no later)", words
        )
    ]
    spans += [match.span(1) for match in re.finditer(r"([^,;]{1,12})后", words)]
    offset = dated.sentence.span.start
    awaited = contract.ideas.among(t for t in dated.sentence.tokens if any(a <= t.start - offset < b for a, b in spans))
    done = set(own.verbs) - awaited or {idea for idea in own.things - awaited if idea != "deliver"}
    if not _LOANS.isdisjoint(own.things - awaited):
        done = {"return" if "return" in own.things or "还" in own.span.of(contract.plain) else "disburse"}
    elif not _SERVES.isdisjoint(own.things - awaited):
        done = set()
    return {_STEPS.get(idea, idea) for idea in done}, {_STEPS.get(idea, idea) for idea in awaited}


def _out_of_course(contract: Contract, deadlines: list[_Dated]) -> Iterator[Finding]:
    """Only a step that has a single date is compared, for a contract with many lots has many courses."""
    steps = {dated: _steps(contract, dated) for dated in deadlines}
    dates: dict[str, list[_Dated]] = defaultdict(list)
    for dated, (done, _) in steps.items():
        for step in done:
            dates[step].append(dated)
    for dated, (done, awaited) in steps.items():
        needed = {
            earlier
            for course in _COURSES
            for step in done
            if step in course
            for earlier in course[: course.index(step)]
        }
        known = {step for course in _COURSES for step in course}
        firsts = (
            dates[step][0] for step in sorted((needed | (awaited & known)) - done) if len(dates.get(step, ())) == 1
        )
        if first := next((first for first in firsts if first.day > dated.day), None):
            yield _too_early(contract, dated, first)


def _instalments_out_of_order(contract: Contract, deadlines: list[_Dated]) -> Iterator[Finding]:
    last: dict[str, tuple[int, _Dated]] = {}
    for dated in deadlines:
        if ranks := _ORDINALS.findall(contract.before(dated.token, dated.sentence, 120)):
            rank, article = _RANKS["".join(ranks[-1])], contract.above(dated.sentence.clause)[-1].id
            if (earlier := last.get(article)) and earlier[0] < rank and earlier[1].day > dated.day:
                yield _too_early(contract, dated, earlier[1])
            last[article] = rank, dated


def _too_early(contract: Contract, dated: _Dated, first: _Dated) -> Finding:
    return contract.finding(
        "dates_out_of_order",
        [dated.token, first.token],
        f"This is due on {dated.words.en}, but it follows something that is not due until {first.words.en}.",
        f"此项的期限为{dated.words.zh}，但应先于它完成的事项到{first.words.zh}才到期。",
    )
