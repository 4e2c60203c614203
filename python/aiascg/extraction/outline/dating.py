"""The date on which a contract was made."""

import re

from aiascg.codic import find_values, fold
from aiascg.extraction.outline.head import head_of
from aiascg.extraction.outline.titles import KINDS
from aiascg.model.document import Document
from aiascg.model.expressions import Day
from aiascg.model.hml import Token

_MADE = re.compile(
    r"(?:\b(?:made|entered(?: into)?|dated?|executed|signed|concluded)\b(?:(?!\beffective\b)[^.;]){0,45}"
    r"|(?:签订|签署|签约|订立|合同|协议)(?:合同)?(?:日期|时间)\W{0,9}|本(?:合同|协议)[^。]{0,30}于\W{0,3})$"
)
_EFFECTIVE = re.compile(r"\b(?:effective|as of|made|entered into|this(?= *$))\b[^.;]{0,45}$")
_ANOTHER_CONTRACT = re.compile(
    rf"\b(?:that certain|an?|the|to|their) (?:(?!this\b)[\w&,'-]+ ){{0,9}}(?:{KINDS})s?\b(?: ?\([^()]*\))?,?"
    r"(?: (?:by and )?between [^.;()]{0,90})? (?:which was |that was )?(?:dated|made|entered|effective|executed|with an effective|having|on|of)\b[^.;()]{0,40}$"
)
_RECITALS = re.compile(r"\b(?:whereas|recitals?|background|witnesseth)\b|鉴于")
_SIGNED_IN_CHINESE = re.compile(r"[^。,]{0,16}(?:签订|签署|订立)")
_SIGNING = re.compile(
    r"\bin witness|\bdated?(?: signed)? ?:|\bdated (?:as of|this)|/s/|\bsigned (?:on|this|at)|(?:签订|签署|签约)(?:日期|时间)"
)
_WINDOW = 700


def contract_date(document: Document) -> Token | None:
    """The date that the opening gives, or else that of the last signature, or else the day that it takes effect."""
    head = head_of(document)[:6000]
    form = fold(head)
    first = document.clauses[0]
    opening_end = first.span.end if first.kind == "preamble" else 0
    recitals = _RECITALS.search(form, 200)
    effective = alone = None
    for token in _dates(document, 0, len(head)):
        before = " ".join(form[max(0, token.start - 200) : token.start].split(" ")).replace("\n", " ")
        before = re.sub(r"\s+", " ", before)
        speaks_of_itself = re.search(rf"\bthis (?:[\w-]+ ){{0,6}}(?:{KINDS})\b[^.;]*$|本(?:合同|协议)[^。]*$", before)
        introduces = token.start < min(opening_end, recitals.start() if recitals else opening_end)
        if not (introduces or speaks_of_itself) or _ANOTHER_CONTRACT.search(before):
            continue
        if made := _MADE.search(before[-70:]):
            if not made[0].startswith("本") or _SIGNED_IN_CHINESE.match(form, token.end):
                if introduces or re.search(
                    rf"(?:{KINDS}|\)),? (?:is |was |has been )?(?:made|entered|dated)|本", before[-90:]
                ):
                    return token if token.doubt != "blank" else _last_signature(document) or token
        elif _EFFECTIVE.search(before[-60:]):
            effective = effective or token
        elif (
            introduces and document.language == "en" and not re.search(r"[a-z] $", before[-2:].replace("on ", ""))
        ) or (introduces and form[: token.start].rstrip(" ").endswith("\n")):
            alone = alone or token
    return _last_signature(document) or effective or alone


def _dates(document: Document, start: int, end: int) -> list[Token]:
    values = find_values(document.text[start:end], document.language, start)
    return [token for token in values if token.pos == "date" or (token.pos == "blank" and token.concept == "date")]


def _last_signature(document: Document) -> Token | None:
    block = next((clause.span for clause in document.clauses if clause.kind == "signatures"), None)
    if block:
        start, end = block.start, min(block.end, block.start + 2 * _WINDOW)
    else:
        start = max(0, len(document.text) - 2 * _WINDOW)
        signing = _SIGNING.search(fold(document.text[start:]))
        start, end = (start + signing.start() if signing else len(document.text)), len(document.text)
    dates = [token for token in _dates(document, start, end) if token.value or token.candidates]
    doubtful = [token for token in dates if token.doubt == "day_or_month"]
    days = [(token.value.value, token.start, token) for token in dates if isinstance(token.value, Day)]
    return doubtful[-1] if doubtful else max(days)[2] if days else None
