"""The terms that a contract defines."""

import re
from collections.abc import Iterator

from aiascg.codic import fold
from aiascg.extraction.outline.head import tidy
from aiascg.model.document import Clause, DefinedTerm, Document
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

_MAY_DEFINE = pattern(r"""["“「＂‘指称稱]|mean|(?<!\w)'""")
_QUOTED = pattern(
    r"""(?:["“「]|(?<!\w)')\s?(?P<term>[^\s"“”「」()][^"“”「」\n]{0,60}?)[,.]?\s?(?:["”」]|(?<=[\w$.,])'(?!\w))"""
)
_MEANS = (
    r"(?:(?:shall|will) )?(?:means?|ha(?:s|ve) the (?:same )?meanings?|refers? to|(?:is|are|be) defined as)\b"
    r"|(?:是|系|均|特)?指(?![定示派导出令标])|的?(?:含义|定义)[为是]|即为?"
)
_DEFINES = pattern(
    r"""(?:,? ?(?:or|and|或|、) ?["“][^"“”\n]{1,60}["”]){0,3}(?: ?\([^()\n]{0,60}\))?"""
    r"""(?:,? (?:as used|with respect|in relation|for|of|when)\b[^.;"“\n]{0,70}?)?"""
    rf"[ ,:|]*(?:{_MEANS})[ ,:]*"
)
_IS = pattern(r" ?(?:(?:shall |will )?(?:be|is|are)\b|(?=includes?\b)|[:|–—]|为|(?=包括|按)) ?")
_LEADS_A_SENTENCE = pattern(r"(?:^|[.;:。\n] *)(?:(?:the term|the|an?) |本(?:合同|协议)(?:中|所称)的?)?$")
_NAMES = pattern(
    r"(?:\((?:[^()]{0,160}(?:\b(?:the|this|an?|each|collectively|together|individually|as|called|or|and"
    r"|hereinafter|herein)|[,或、称为]))?"
    r"|(?:referred to(?: \w+){0,4} as|called|known as|hereinafter)(?: the| an?)?|简称为?|[下统合]称为?)[ :]*$"
)
_UNQUOTED = pattern(
    r"(?:^|(?<=\n)|(?<=[.;] ))(?P<term>[A-Z][\w-]*(?: (?:of |and )?[A-Z][\w-]*){0,4}):? (?:shall mean|means)\b[ ,:]*"
)
_UNQUOTED_CHINESE = pattern(
    r"(?:^|(?<=[\n。;]))(?:本(?:合同|协议)(?:中|项下)?所称的?)?(?P<term>[\u4e00-\u9fff]{2,10}?)(?:[,:]?(?:是"
    r"|系)指|[,:]指|(?<=[力日间品物密息])指(?![定示派导出令标]))"
    r"|\((?:以下简称|以下称|下称|简称)为?:?(?P<short>[\u4e00-\u9fff]{2,12})\)"
)
_STOP = r"(?<!\b[a-z])(?<!inc|ltd|pte|pty)(?<!no|co)\."
_ENDS = pattern(rf"""{_STOP}(?= +[^\s\d]|$)|[。\n]|;(?= ?(?:and )?(?:["“]|$))""")
_BEGINS = pattern(rf"""(?s).*(?:{_STOP} |[。\n;:]|["”]\)(?:,? and )?|\bbetween |["”] (?:shall mean|means) )""")
_FARTHEST = 400


def defined_terms(document: Document) -> tuple[DefinedTerm, ...]:
    """In order. A term that is defined twice is there twice."""
    clauses = (clause for clause in document.clauses if _MAY_DEFINE.search(clause.text))
    return tuple(term for clause in clauses for term in sorted(_defined_in(clause), key=lambda term: term.span))


def _defined_in(clause: Clause) -> Iterator[DefinedTerm]:
    text, form = clause.text, fold(clause.text)

    def defined(term: tuple[int, int], start: int, end: int) -> DefinedTerm:
        words = text[start:end]
        start += len(words) - len(words.lstrip(" ,，"))
        end = start + len(words.strip(" ,，"))
        at = clause.span.start
        meaning = Span(at + start, at + end) if end > start else None
        return DefinedTerm(tidy(text[term[0] : term[1]]), clause.id, Span(at + term[0], at + term[1]), meaning)

    def followed(term: tuple[int, int], start: int) -> DefinedTerm:
        end = _ENDS.search(form, start)
        return defined(term, start, end.start() if end else len(form))

    def preceded(term: tuple[int, int], end: int) -> DefinedTerm:
        window = max(0, end - _FARTHEST)
        start = _BEGINS.match(form, window, end)
        return defined(term, start.end() if start else max(window, form.find(" ", window, end)) if window else 0, end)

    for quoted in _QUOTED.finditer(form):
        window = max(0, quoted.start() - 180)
        before = form[window : quoted.start()]
        verb = _DEFINES.match(form, quoted.end())
        if verb is None and _LEADS_A_SENTENCE.search(before, max(0, len(before) - 30)):
            verb = _IS.match(form, quoted.end())
        if verb:
            yield followed(quoted.span("term"), verb.end())
        elif names := _NAMES.search(before):
            yield preceded(quoted.span("term"), window + names.start())
    if re.search(r"[\w:] (?:shall mean|means)", form):
        yield from (followed(match.span("term"), match.end()) for match in _UNQUOTED.finditer(text))
    if "指" in form or "称" in form:
        for match in _UNQUOTED_CHINESE.finditer(form):
            yield (
                followed(match.span("term"), match.end())
                if match["term"]
                else preceded(match.span("short"), match.start())
            )
