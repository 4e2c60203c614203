"""The law that a contract chooses."""

import re
from collections.abc import Iterator
from itertools import islice

from aiascg.codic import fold
from aiascg.extraction.outline.head import tidy
from aiascg.extraction.outline.places import COUNTRIES, OTHER_NAMES, STATES
from aiascg.model.document import Document
from aiascg.model.patterns import english, pattern

# These look at lower-case text.
_NAMES = {name.lower(): name for name in f"{STATES}|{COUNTRIES}".split("|")} | OTHER_NAMES
_PLACE = english(rf"\b(?:{'|'.join(_NAMES).replace('.', '[.]')})\b(?! (?:language|dollars?|version|text|convention))")
_SENTENCE_END = english(r"(?=[\").;:])(?:(?<=[a-z]{3})(?<!law)(?<!laws)(?<!inc)(?<!ltd)[\")]?\.\s|[.;:]\s*\n)")
_GOVERNS = english(r"\bgovern(?:s|ed)?\b|\b(?:governing|applicable|choice of) law ?[:|.]")
_APPLIES = english(
    r"\b(?:constru(?:ed|ction)|interpret(?:ed|ation)|appl(?:y|ies|ication)|subject to|determined|enforced|controlled"
    r"|controls?|resolved|decided|settled|made under|governing|regulated|applicable|used)\b"
)
_OF_A_COMPANY = pattern(
    r"\b(?:organi[sz]ed|incorporated|existing|formed|registered|established|standing|chartered|compl(?:y|iance) with)\b"
    r"[^.;]{0,50}$"
)
_ACCORDS = pattern(r"\b(?:shall|will|is) (?:\w+ ){0,3}(?:be )?in accordance with (?:\w+ ){1,3}$")
_ITSELF = english(r"\bth(?:is|e|ese) (?:\w+ ){0,3}(?:agreement|contract|terms|amendment|lease|deed)")
_JUST_BEFORE = pattern(r" (?:(?:state|substantive|internal|federal) )?")
_JUST_AFTER = pattern(
    r"(?:laws?|legislation|statutes)(?: \([^()]*\)| and \w+(?: \w+)?|, [^.;]{0,150},| in (?:force|effect))?"
    r",? (?:of|in) (?:the )?"
    r"(?:(?:state|commonwealth|province|(?:\w+ )?republic|kingdom) (?:of )?(?:the )?)?"
    r"|law ?[:|.] (?:(?:the )?state of )?"
)
_LAW = pattern(r"(?:law|Law|LAW)[sS]?\b|[Ll]egislation|statutes")
_UNLISTED = pattern(
    r"(?:[Ll]aws?|[Ll]egislation) of (?:the )?(?:State of )?"
    r"(?!State|Such|The)([A-Z][a-z]+(?: (?:of )?[A-Z][a-z]+){0,4})"
)
_MOST_MENTIONS = 3_000
_CHINESE = pattern(
    r"(?:适用|以|受|依据|依照|按照|根据|遵守|准据法[为是:])(?:的是|于)?(?P<place>中华人民共和国(?:..特别行政区)?"
    r"|中国(?:大陆|内地|香港|澳门|台湾)?|\w{1,8}?(?:国|州|行政区)|香港|澳门|台湾|新加坡|日本|瑞士|瑞典|英格兰)"
    r"(?:\([^()]{0,60}\))?(?:境内|地区)?(?:的|之|现行|有效|相关"
    r"|有关){0,4}法(?![院定人])(?P<governs>[^。,]{0,12}(?:管辖|解释|准据法))?"
)


def governing_law(document: Document) -> str | None:
    """The place, as in "New York" or 中华人民共和国."""
    chinese = _chinese(document.text) if document.language == "zh" else None
    return chinese or max(_choices(document.text), key=lambda choice: choice[0], default=(0, None))[1]


def _chinese(text: str) -> str | None:
    chosen = (one for one in _CHINESE.finditer(fold(text)) if one["governs"] or one[0].startswith(("适用", "准据法")))
    return next((text[one.start("place") : one.end("place")] for one in chosen), None)


def _choices(text: str) -> Iterator[tuple[int, str]]:
    """Each place that is named with the word "law", and how much its sentence looks like a choice of law."""
    for law in islice(_LAW.finditer(text), _MOST_MENTIONS):
        before = tidy(_SENTENCE_END.split(fold(text[max(0, law.start() - 400) : law.start()]))[-1]) + " "
        after = tidy(_SENTENCE_END.split(fold(text[law.start() : law.start() + 300]))[0])
        weight = 4 if _GOVERNS.search(before + after) else 2 if _APPLIES.search(before + after) else 0
        weight += 2 * bool(_ITSELF.search(before + after) and (weight or _ACCORDS.search(before)))
        if not weight or _OF_A_COMPANY.search(before[-80:]):
            continue
        for place in _PLACE.finditer(after):
            beside = _JUST_AFTER.fullmatch(after, 0, place.start())
            if beside or weight > 4:
                yield weight + (4 if beside else 0) - 5 * (place[0] == "united states"), _NAMES[place[0]]
        for place in _PLACE.finditer(before):
            beside = _JUST_BEFORE.fullmatch(before, place.end())
            if beside or (weight > 2 and re.match(r"laws? (?:thereof|of (?:such|that|said))", after)):
                yield weight + (4 if beside else 0) - 5 * (place[0] == "united states"), _NAMES[place[0]]
        unlisted = _UNLISTED.match(tidy(text[law.start() : law.start() + 120]))
        if (
            unlisted
            and (weight > 2 or unlisted[1].startswith(("Republic", "Kingdom")))
            and not _PLACE.search(unlisted[1].lower())
        ):
            yield weight + 1, unlisted[1]
