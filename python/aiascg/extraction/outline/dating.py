"""The date on which a contract was made."""

import re
from collections.abc import Iterator
from datetime import date

from aiascg.codic import find_values, fold
from aiascg.extraction.outline.head import KINDS, head_of, opening_end, tidy
from aiascg.model.document import Document
from aiascg.model.expressions import Day, Moment
from aiascg.model.hml import Token
from aiascg.model.patterns import pattern

# Each of these looks at the words before a date.
_MADE = pattern(
    r"(?:\b(?:made|entered(?: into)?|dated?|executed|signed|concluded)\b[^.;]{0,50}(?<!effective date: )"
    r"|(?:签订|签署|签约|订立|合同|协议)(?:合同)?(?:日期|时间)\W{0,9})$"
)
_EFFECTIVE = pattern(r"\b(?:effective|as of|this(?= *$))\b[^.;]{0,45}$")
_OF_A_TERM = pattern(r"\b(?:effective|commencement|start|delivery|expir\w+|due|end|closing|maturity) date\W*$")
_ITSELF = pattern(
    rf"""\bthis (?:(?!the )[\w"“”-]+ ){{0,7}}(?:{KINDS}|exhibit \w+)\b"""
    r"""(?: ?\([^()]*\))?,? (?:is |was |has been )?(?:hereby )?"""
    r"(?:made|entered|dated|executed|signed|effective)\b[^.;]{0,60}$"
)
_ANOTHER_CONTRACT = pattern(
    rf"\b(?:that certain|an?|the|their) (?:(?!this\b)[\w&,'-]+ ){{0,9}}(?:{KINDS})s?\b(?: [\w .#]{{1,16}}\d)?"
    r"(?: ?\([^()]*\))?,?(?: (?:by and )?between [^.;()]{0,90})? (?:which was |that was )?"
    r"(?:dated|made|entered|effective|executed|with an effective|having|on|of)\b"
    r"(?:(?! is )[^.;()]){0,40}$"
)
_AT_A_SIGNATURE = pattern(
    r"(?:\b(?:dated?|signed|executed|on|as of|effective)(?: this| the)?[\s:_-]*|\bthis |\d[\s_-]+|\n\s*|[^ -~]\W*)$"
)
_DEFINES_EFFECT = pattern(r"""(?i)["“](?:effective|contract|agreement) date["”] (?:shall mean|means|is) """)
_SIGNED_IN_CHINESE = pattern(r"[^。,]{0,16}(?:签订|签署|订立)")
_RECITALS = pattern(r"\b(?:whereas|recitals?|background|witnesseth)\b|鉴于")
_SIGNING = pattern(
    r"\bin witness|\bdated?(?: signed)? ?:|/s/|\bsigned (?:on|this|at|and)|(?:签订|签署|签约)(?:日期|时间)"
)
# Text copied from a PDF parts a raised "th" from its number.
_PARTED_ORDINAL = pattern(r"(?<=\d)(s t|n d|r d|t h)\b")
# Reading values is slow beside this search, so only the words around its matches are read.
_MAY_BE_A_DATE = pattern(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[/.-]\d\d?[/.-]\d|年|day +of|DAY +OF")
_LONGEST_DATE = 70
_SIGNATURES_LENGTH = 1_500


def contract_date(document: Document) -> Token | None:
    """The date that it gives itself, or else that of the last signature, or else the day that it takes effect."""
    head = head_of(document)[:8000]
    recitals = _RECITALS.search(fold(head), 200)
    introduction_end = min(opening_end(document), recitals.start() if recitals else len(head))
    effective = alone = None
    for token, before in _dates(document, 0, len(head)):
        words = tidy(before) + " "
        if _is_own_date(document, token, words):
            return _filled_in(document, token)
        if token.start >= introduction_end or _ANOTHER_CONTRACT.search(words):
            continue
        if _MADE.search(words[-70:]) and not _OF_A_TERM.search(words[-30:]):
            return _filled_in(document, token)
        if _EFFECTIVE.search(words[-60:]) or re.search(r"\b(?:made|entered into) (?:by and )?between .* on $", words):
            effective = effective or token
        elif re.search(rf"(?:^|\n|\b(?:{KINDS}))[ \t]*$", before[-99:]):
            alone = alone or token
    return _last_signature(document) or effective or alone or _defined_date(document)


def _is_own_date(document: Document, token: Token, before: str) -> bool:
    if re.search(r"本(?:合同|协议)[^。]{0,40}于\W*$", before):
        return _SIGNED_IN_CHINESE.match(fold(document.text[token.end : token.end + 24])) is not None
    return _ITSELF.search(before) is not None


def _filled_in(document: Document, token: Token) -> Token:
    """A date that the opening leaves blank is written in at the signatures."""
    return token if days_of(token) else _last_signature(document) or token


def _dates(document: Document, start: int, end: int) -> Iterator[tuple[Token, str]]:
    """With the words before each, in plain form."""
    done = start
    for hint in _MAY_BE_A_DATE.finditer(document.text, start, end):
        if hint.end() <= done:
            continue
        window = max(done, hint.start() - _LONGEST_DATE)
        text = document.text[window : hint.end() + _LONGEST_DATE]
        text = _PARTED_ORDINAL.sub(lambda match: match[0].replace(" ", "") + " ", text)
        for token in find_values(text, document.language, window):
            is_date = token.pos == "date" or (token.pos == "blank" and token.concept == "date")
            if is_date and token.start < hint.end() and token.end > hint.start():
                done = token.end
                yield token, fold(document.text[max(0, token.start - 240) : token.start])


def _last_signature(document: Document) -> Token | None:
    block = next((clause.span.start for clause in document.clauses if clause.kind == "signatures"), None)
    tail = max(0, len(document.text) - 2 * _SIGNATURES_LENGTH)
    signing = _SIGNING.search(fold(document.text[tail:]))
    starts = filter(None, (block, tail + signing.start() if signing else None))
    return next(filter(None, (_latest_from(document, start) for start in starts)), None)


def _latest_from(document: Document, start: int) -> Token | None:
    end = next((clause.span.start for clause in document.clauses if clause.label and clause.span.start > start), None)
    dates = []
    for token, before in _dates(
        document, max(0, start - 300), min(start + _SIGNATURES_LENGTH, end or len(document.text))
    ):
        signed = token.start >= start and _AT_A_SIGNATURE.search(before[-40:])
        dated_above = re.search(r"(?:\n|\.)\s*(?:dated?|signed)\b[^.\n]{0,25}$", before[-40:])
        if signed or dated_above or _is_own_date(document, token, tidy(before) + " "):
            dates.append(token)
    return max((token for token in dates if days_of(token)), key=lambda token: max(days_of(token)), default=None)


def days_of(token: Token) -> list[date]:
    """One day, or two if day and month could be either way round, or none if it is blank or impossible."""
    readings = token.candidates if token.doubt == "day_or_month" else (token.value,)
    return [
        one.value if isinstance(one, Day) else one.value.date() for one in readings if isinstance(one, Day | Moment)
    ]


def _defined_date(document: Document) -> Token | None:
    defined = _DEFINES_EFFECT.search(document.text, 0, 30_000)
    dates = _dates(document, defined.end(), defined.end() + 40) if defined else ()
    return next((token for token, _ in dates), None)
