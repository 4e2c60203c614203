"""The law that a contract chooses."""

import re

from aiascg.codic import fold
from aiascg.extraction.outline.head import tidy
from aiascg.model.document import Document

_LAW = re.compile(r"(?:law|Law|LAW)[sS]?\b")
_NOT_A_PLACE = (
    r"(?i:without|applicable|excluding|exclusive|as|and|or|the|this|in|with|shall|will|which|that|except|other|any|regardless"
    r"|notwithstanding|irrespective|but|each|such|governing|applied?|applies|to|for|if|its|by|all|govern(?:s|ed)?|laws?|state|federal"
    r"|internal|substantive|local|domestic|common|choice|conflicts?|of|under|a|said|including|no|contract)\b"
)
_NAME = rf"(?!{_NOT_A_PLACE})[A-Z][\w'’]++"
_PLACE = rf"{_NAME}(?:\s+(?:(?i:of)\s+(?:the\s+)?|(?i:and\s+(?=wales|tobago|barbuda|herz))|&\s+)?{_NAME}){{0,5}}"
_LAWS_OF = re.compile(
    r"(?i:laws?(?:\s+(?:and\s+\w+(?:\s+decisions)?|\([^()]{0,120}\)|(?:then\s+)?in\s+(?:force|effect)|applicable))?,?\s+(?:of|in)\s+(?:the\s+)?"
    r"(?:united\s+states(?:\s+of\s+america)?,?\s+and\s+(?:the\s+laws\s+)?(?:of\s+)?the\s+)?"
    rf"(?:(?:state|commonwealth|province)\s+(?:of\s+)?)?)(?P<place>{_PLACE})"
)
_STATE = re.compile(rf"(?i:(?:state|commonwealth|province)\s+of\s+)(?P<place>{_PLACE})")
_PLACE_LAW = re.compile(rf"\b(?P<place>{_PLACE})\s+(?i:(?:state|substantive|internal)\s+)?$")
_GOVERNS = re.compile(r"(?i)\b(?:govern(?:s|ed|ing)?|constru(?:ed|ction)|interpret(?:ed|ation))\b")
_APPLIES = re.compile(
    r"(?i)\b(?:appl(?:y|ies)|subject to|determined|enforced|controlled|resolved|decided|settled|made under)\b"
)
_OF_A_COMPANY = re.compile(
    r"(?i)\b(?:organi[sz]ed|incorporated|existing|formed|registered|established|standing|chartered)\b[^.;]{0,50}$"
)
_COUNTRIES = {
    "english": "England", "swiss": "Switzerland", "german": "Germany", "french": "France", "dutch": "Netherlands",
    "irish": "Ireland", "scots": "Scotland", "scottish": "Scotland", "swedish": "Sweden", "danish": "Denmark",
    "norwegian": "Norway", "finnish": "Finland", "spanish": "Spain", "italian": "Italy", "belgian": "Belgium",
    "japanese": "Japan", "korean": "Korea", "israeli": "Israel", "indian": "India", "canadian": "Canada",
    "chinese": "People's Republic of China", "prc": "People's Republic of China",
}  # fmt: skip
_CHINESE = re.compile(
    r"(?:适用|受|依据|依照|按照|根据|遵守|准据法[为是:])(?:的是|于)?(?P<place>中华人民共和国(?:..特别行政区)?|中国(?:大陆|内地|香港|澳门|台湾)?"
    r"|[\u4e00-\u9fff]{1,8}?(?:国|州|行政区)|香港|澳门|台湾|新加坡|日本|瑞士|瑞典|英格兰)(?:\([^()]{0,60}\))?(?:境内|地区)?(?:的|之|现行|有效|相关|有关){0,4}法(?!院|定|人)"
)


def governing_law(document: Document) -> str | None:
    """The place, as in "New York" or 中华人民共和国."""
    return (_chinese(document.text) if document.language == "zh" else None) or _english(document.text)


def _chinese(text: str) -> str | None:
    form = fold(text)
    chosen = [
        match
        for match in _CHINESE.finditer(form)
        if match[0].startswith(("适用", "准据法"))
        or re.match(r"[^。,]{0,12}(?:管辖|解释)", form[match.end() : match.end() + 16])
    ]
    return text[chosen[0].start("place") : chosen[0].end("place")] if chosen else None


def _english(text: str) -> str | None:
    best: tuple[int, str | None] = (0, None)
    for law in _LAW.finditer(text):
        before = re.split(r"(?<=[a-z]{3})\.\s|\n", text[max(0, law.start() - 350) : law.start()])[-1]
        after = re.split(r"(?<=[a-z]{3})\.\s|\n", text[law.start() : law.start() + 300])[0]
        weight = 2 * bool(_GOVERNS.search(before + after)) + bool(_APPLIES.search(before + after))
        if weight == 0 or _OF_A_COMPANY.search(before[-80:]):
            continue
        found = _LAWS_OF.match(after) or _PLACE_LAW.search(before[-60:])
        if found is None and weight > 1:
            found, weight = _STATE.search(after), 1
        weight = min(weight, 2) + bool(re.search(r"(?i)\bthis (?:\w+ ){0,3}(?:agreement|contract)", before + after))
        if found and weight > best[0]:
            place = tidy(found["place"])
            best = weight, _COUNTRIES.get(place.lower(), place)
    return best[1]
