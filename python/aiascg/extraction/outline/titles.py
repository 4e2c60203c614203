"""A contract's title."""

import re

from aiascg.codic import fold
from aiascg.extraction.outline.head import head_of, tidy
from aiascg.model.document import Document

KINDS = (
    "agreement|contract|lease|sublease|licen[sc]e|amendment|addendum|deed|note|guarant(?:y|ee)|memorandum|undertaking"
    "|order|terms|conditions|nda|statement of work|letter of intent|understanding|schedule|plan|indenture|charter"
)
_KIND = re.compile(rf"(?i)\b(?:{KINDS})\b")
_WORD = r"(?:[A-Z\d#(][\w'’&/#.()-]*+|[a-z]-\w+|[a-z]+[A-Z]\w*+|[&/–-])"
_JOINT = r"(?:,? {1,3}(?:(?:and|of|to|for|the|on|in) {1,3}){0,2})"
_RUN = re.compile(rf"(?<![\w'’-]){_WORD}(?:{_JOINT}{_WORD}){{0,30}}+")
_SELF = re.compile(rf"\b(?:This|THIS|this)\s+(?=[A-Z\d]|[a-z]-)(?P<run>{_RUN.pattern})")
_ENDS_AT_KIND = re.compile(
    r"(?i)(?:(?!\bthis\b).)*?\b(?:agreement|contract)\b(?! (?:\w+ ){0,3}agreement\b(?<!this agreement))"
    rf"|(?:(?!\bthis\b).)*\b(?:{KINDS})\b(?: (?:no\.? ?|#)?\d+\b)?"
)
_FILING = re.compile(
    r"(?i).*(?:\b(?:exhibit|ex)[ .-]*\(?\d[\w.()-]*|\bexecution (?:version|copy)|\bconfidential(?: treatment requested)?\b"
    r"|\b(?:disclosed|amended|commission|omitted|document|portions?|marked)\.|\[logo\])[ :–-]*"
)
_COMPANY = re.compile(r"(?i).*\b(?:inc|llc|ltd|corp|corporation|limited(?! (?:liability|partnership|licen)))\b[.,]* +")
_CHINESE = re.compile(
    r"(?:合同|协议|契约|合约|条款|备忘录|订单|承诺|意向|确认|借据|保函)[书函单]?(?: ?\([^()]{1,20}\)){0,2}》?$"
)
_NOT_A_TITLE = re.compile(r"(?i)[:;。|]|[.,]$|\b(?:shall|must|will|may|between|exhibit|page|dated?|whereas)\b|^\W*\d")


def find_title(document: Document) -> str | None:
    first = document.clauses[0]
    lines = [tidy(line) for line in first.text[:3000].split("\n") if line.strip()] if first.kind == "preamble" else []
    if document.language == "zh":
        short = (re.sub(r"(?<=[^ -~]) (?=[^ -~])", "", line) for line in lines[:12] if len(line) <= 60)
        title = next(
            (line for line in short if _CHINESE.search(form := fold(line)) and not re.search("[:,。]", form)), None
        )
    else:
        title = _english(head_of(document)[:6000], lines)
    opening = lines[0] if lines and len(lines[0]) <= 80 and not _NOT_A_TITLE.search(fold(lines[0])) else None
    return title or opening


def _english(head: str, lines: list[str]) -> str | None:
    """The heading that the contract then calls itself by, or else whichever of the two it has."""
    own = next((match for match in _SELF.finditer(head, 0, 3500) if _KIND.search(match["run"])), None)
    called = _cut(own["run"]) if own else None
    headings = [title for match in _RUN.finditer(head, 0, own.start() if own else 2000) if (title := _heading(match))]
    if called and _KIND.fullmatch(called) is None:
        return next(
            (title for title in reversed(headings) if title.lower().endswith(called.lower()) and title in lines), None
        ) or next((title for title in headings if title.lower() == called.lower()), called)
    whole = [title for title in headings if any(line.endswith(title) for line in lines)]
    return next((title for title in (*whole, *headings) if " " in title), next(iter(headings), None))


def _heading(match: re.Match[str]) -> str | None:
    before = match.string[max(0, match.start() - 12) : match.start()]
    if re.search(r"""(?:\b[a-z]+ |["“])$""", before) and not match[0].isupper():
        return None
    run = tidy(match[0])
    if filing := _FILING.match(run):
        run = run[filing.end() :]
    title = _cut(run)
    if title and (company := _COMPANY.match(title)):
        title = title[company.end() :]
    return None if title is None or len(title) > 120 or re.match(r"(?i)schedule|the\b.*\bact\b", title) else title


def _cut(run: str) -> str | None:
    match = _ENDS_AT_KIND.match(tidy(run))
    return match[0] if match else None
