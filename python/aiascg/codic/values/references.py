"""References to clauses, told apart from citations of statutes."""

import re
from collections.abc import Iterator

from aiascg.codic.values.found import GAP, Found
from aiascg.codic.values.numerals import HAN_NUMBER, SMALL, whole_number
from aiascg.model.expressions import ClauseRef
from aiascg.model.patterns import pattern

_ITEMS = r"(?: ?\((?:[a-z]|[ivx]{1,5}|\d\d?)\)){0,4}"
_DECIMAL = r"\d{1,4}(?:\.\d{1,3}){0,5}(?!\d)"
_ID = rf"(?:{_DECIMAL}(?:\.?[a-z]\b)?|(?:[ivxl]{{1,6}}|[a-z])(?:\.\d{{1,3}}){{0,4}}\b){_ITEMS}"
_ENGLISH = pattern(
    rf"(?:\b(?:sub-?)?(?:clause|section|article|paragraph)(?P<many>s)?\b|\b(?:cl|sec|art|para)\.|§§?){GAP}"
    rf"(?P<id>(?:{'|'.join(SMALL)})\b|{_ID}|(?=\(){_ITEMS}(?<=\)))"
)
_CITING_WORDS = ("clause", "section", "article", "paragraph", "cl.", "sec.", "art.", "para.", "§")
_NEXT = pattern(rf"(?:,? (?:and/or|and|or|to|through)\s|, ?| ?[-–] ?)(?P<id>{_ID}|(?=\(){_ITEMS}(?<=\)))")
_A_MEASURE = pattern(r" ?(?:%|,\d{3}|(?:business |calendar |working )?(?:day|week|month|year|hour|percent))")
_OF_A_LAW = pattern(r",? of (?:the )?(?:[\w.'&-]+ ){0,8}?(?:act|code|ordinance|regulations?|convention|statutes?)\b")
_OWN_TEXT = pattern(r"\b(?:this|agreement|contract|hereof|shall|and the|or the)\b")
_AFTER_A_LAW = pattern(
    r"(?:(?:法|法典|条例|办法|规定|解释|公约|规则)》|法典|(?<![方做无合依])法|u\.s\.c\.|c\.f\.r\.|code),? ?$"
)

_NUMBER = rf"(?:{_DECIMAL}|{HAN_NUMBER}|[a-z](?:\.\d+)*)"
_LEVEL = rf"第? ?\(?({_NUMBER})\)? ?[款项目]"
_CHINESE = pattern(
    rf"(?:第 ?(?P<ids>{_NUMBER}{_ITEMS}(?: ?[、,和及至或-] ?第?{_NUMBER}{_ITEMS}){{0,12}}) ?(?:条款?|款|项(?!目))"
    rf"|(?<![\d.])(?P<dotted>\d{{1,3}}(?:\.\d{{1,3}}){{1,5}}{_ITEMS}) ?(?:条款?|款)"
    rf"|(?<=条款) ?(?P<after>{_DECIMAL}{_ITEMS}))(?P<levels>(?: ?{_LEVEL}){{0,3}})"
)
_LISTED = pattern(rf"({_NUMBER})({_ITEMS})")


def references(form: str, text: str) -> Iterator[Found]:
    """`form` is `text` folded. The case of a letter tells "Section A" from "this section a party"."""
    for match in _ENGLISH.finditer(form) if any(map(form.__contains__, _CITING_WORDS)) else ():
        yield from _english(match, form, text)
    if "第" in form or "条" in form or "款" in form:
        for match in _CHINESE.finditer(form):
            yield from _chinese(match, form)


def _english(first: re.Match[str], form: str, text: str) -> Iterator[Found]:
    found: list[Found] = []
    match: re.Match[str] | None = first
    stem = ""
    while match:
        clause = "".join(text[match.start("id") : match.end()].split())
        if match["id"] in SMALL:
            clause = str(SMALL[match["id"]])
        elif clause[0].islower():
            break
        if found and (_A_MEASURE.match(form, match.end()) or not (first["many"] or "." in clause or "(" in clause)):
            break
        if found and clause[0] == "(" and form[found[-1].end - 1] != ")":
            break  # the next item of the sentence's own list
        clause = stem + clause if clause[0] == "(" else clause
        stem = clause.rpartition("(")[0] if "(" in clause else clause
        found.append(Found(match.start("id" if found else 0), match.end(), "reference", reference=ClauseRef(clause)))
        match = _NEXT.match(form, match.end())
    law = _OF_A_LAW.match(form, found[-1].end) if found else None
    cited = (law and not _OWN_TEXT.search(law[0])) or _after_a_law(form, first.start())
    yield from (Found(one.start, one.end, "citation") if cited else one for one in found)


def _after_a_law(form: str, start: int) -> bool:
    return bool(_AFTER_A_LAW.search(form, max(start - 10, 0), start))


def _chinese(match: re.Match[str], form: str) -> Iterator[Found]:
    if _after_a_law(form, match.start()):
        yield Found(match.start(), match.end(), "citation")
        return
    group = "ids" if match["ids"] else "dotted" if match["dotted"] else "after"
    listed = list(_LISTED.finditer(form, match.start(group), match.end(group)))
    for item in listed:
        clause = _plain_id(item[1]) + item[2].replace(" ", "")
        if item is listed[-1]:
            clause += "".join(f"({_plain_id(level).lower()})" for level in re.findall(_LEVEL, match["levels"]))
        start, end = (match if item is listed[0] else item).start(), (match if item is listed[-1] else item).end()
        yield Found(start, end, "reference", reference=ClauseRef(clause))


def _plain_id(number: str) -> str:
    return number.upper() if number.isascii() else str(whole_number(number) or number)
