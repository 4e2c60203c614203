"""A contract's title."""

import re
from collections.abc import Iterator

from aiascg.codic import fold
from aiascg.extraction.outline.head import KINDS, head_of, tidy
from aiascg.model.document import Document
from aiascg.model.patterns import pattern

_KIND = pattern(rf"(?i)\b(?:{KINDS})\b")
_WORD = r"(?:[A-Z\d#][\w'’&/#.®™-]*+|\([A-Z][\w ]{0,30}\)(?= +[A-Z])|[a-z]-\w++|[a-z]{1,4}[A-Z]\w*+|[&/–-])"
_JOINT = r",? {1,3}(?:(?:and|of|to|for|the|on|in) {1,3}){0,2}"
_RUN = pattern(rf"(?<![\w'’-]){_WORD}(?:{_JOINT}{_WORD}){{0,120}}+")
_ITSELF = pattern(rf"\b(?i:this)\s+(?!DOCUMENT|EXHIBIT)(?P<run>{_RUN.pattern})")
_UP_TO_ITS_KIND = (
    pattern(r"(?i).*?\bagreement\b(?: amendment(?: no\. ?\d+)?)?"),
    pattern(rf"(?i).*\b(?:{KINDS})\b(?: (?:no\.? ?|#)?\d\d?\b)?"),
)
# What a filing or a letterhead puts before the title.
_NOT_OF_THE_TITLE = pattern(
    r"(?i).*(?:\b(?:exhibit|ex)\b[ .-]*(?:\(?\d[\w.()-]*|[a-z]\b)|\bexecution (?:version|copy)|\bpage \d+(?: of \d+)?"
    r"|\bconfidential(?! (?:disclosure|information))(?: treatment(?: requested)?)?\b|[a-z]{5}\.(?= )"
    r"|\b(?:inc|llc|ltd|corp|corporation|limited(?! (?:liability|partnership|licen|warrant|power)))\b)[ .,:–-]+"
)
_AMENDS = pattern(r"(?i)(?:\w+ )?(?:amendment|addendum)\b(?: (?:no\.? ?|#)?\d+)?(?: to)?")
_ATTACHED = pattern(r"(?i)(?:attachment|annex|appendix) \w+ to ")  # says whose it is, and not what
_CHINESE = pattern(
    r"[^:,。]*(?:合同|协议|契约|合约|条款|备忘录|订单|承诺|意向|确认|借据|保函)[书函单]?(?: ?\(.{1,20}\))?》?"
)
_NOT_A_TITLE = pattern(
    r"(?i)[:;。|]|[.,]$|\b(?:shall|must|will|may|between|exhibit|page|dated?|whereas|agreed)\b|^\W*\d"
)
_LONGEST = 120


def find_title(document: Document) -> str | None:
    first = document.clauses[0]
    lines = [tidy(line) for line in first.text.split("\n") if line.strip()] if first.kind == "preamble" else []
    if document.language == "zh":
        short = (re.sub(r"(?<=[^ -~]) (?=[^ -~])", "", line) for line in lines[:12] if len(line) <= _LONGEST)
        title = next((line for line in short if _CHINESE.fullmatch(fold(line))), None)
    else:
        title = _english(head_of(document)[:6000], lines[:40])
    opening = lines[0] if lines and len(lines[0]) <= _LONGEST and not _NOT_A_TITLE.search(fold(lines[0])) else None
    return title or opening


def _english(head: str, lines: list[str]) -> str | None:
    """The heading that agrees with what the contract calls itself, or else whichever of the two it has."""
    itself = next((match for match in _ITSELF.finditer(head) if _KIND.search(match["run"])), None)
    called = _cut(itself["run"]) if itself else None
    if itself and called and re.fullmatch(r" (?:for|on) .+", tidy(itself["run"])[len(called) :]):
        called = tidy(itself["run"]) if head.startswith(" (", itself.end()) else called
    runs = (_heading(match) for match in _RUN.finditer(head, 0, itself.start() if itself else 2500))
    headings = [*_title_lines(lines), *filter(None, runs)]
    if called and " " in called:
        agreeing = (
            *(title for title in headings if _AMENDS.match(title) and title.lower().startswith(called.lower() + " to")),
            *(title for title in headings if _without_note(title).lower().endswith(called.lower())),
            *(title for title in headings if called.lower() in title.lower()),
            *(title for title in headings if _AMENDS.match(title) and _AMENDS.match(called)),
            *(title for title in headings[:1] if [title] == lines[:1] and title.split()[0] == called.split()[0]),
        )
        return next(iter(agreeing), called)
    headings.sort(key=lambda title: _ATTACHED.match(title) is not None)
    return next((title for title in headings if " " in title), next(iter(headings), called))


def _title_lines(lines: list[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        if index + 1 < len(lines) and re.fullmatch(r"\([^()\"“]{1,30}\)", lines[index + 1]):
            line = f"{line} {lines[index + 1]}"
        if index and _AMENDS.fullmatch(lines[index - 1]) and lines[index - 1].lower().endswith(" to"):
            line = f"{lines[index - 1]} {line}"
        title = re.split(
            r"(?i) (?:pursuant to|dated|(?:by and )?between|[a-z]{3,9} \d\d?, \d{4})\b", _without_filing(line)
        )[0]
        plain = _without_note(title)
        kinds = [match[0].lower() for match in _KIND.finditer(plain)]
        if kinds and len(title) <= _LONGEST and not _NOT_A_TITLE.search(title) and not title.lower().endswith(" to"):
            in_sentence_case = re.fullmatch(rf"(?i)(?:[\w-]+ ){{1,5}}(?:{KINDS})(?: (?:for|on) .*)?", plain)
            named = _RUN.fullmatch(plain) or in_sentence_case
            if (
                named
                and kinds != ["schedule"]
                and not re.search(r"(?i)\b(?:no|number)\W*\w*\d{3}|\bthis\b|\d\.\d", plain)
            ):
                yield title


def _heading(match: re.Match[str]) -> str | None:
    """In a text that has lost its line breaks."""
    before = match.string[max(0, match.start() - 12) : match.start()]
    if re.search(r"""(?:\b[a-z]+ |["“])$""", before) and not match[0].isupper():
        return None
    run = _without_filing(tidy(match[0]))
    title = _cut(run)
    if title and (subject := re.match(r" (?:for|on) (?:(?!This\b|THIS\b)[\w-]+(?: |$)){1,8}$", run[len(title) :])):
        title += subject[0]
    return (
        title
        if title
        and len(title) <= _LONGEST
        and not re.match(r"(?i)schedule(?! to)|agreed|exhibit|(?:if|when|under|in) the\b|[\d.]{5}|\d\. the", title)
        else None
    )


def _without_note(title: str) -> str:
    return re.sub(r"\([^()]*\)$", "", title).strip()


def _without_filing(words: str) -> str:
    kind = re.search(rf"(?i)\b(?!schedule)(?:{KINDS})\b", words)
    filing = _NOT_OF_THE_TITLE.match(words, 0, kind.start() if kind else 0)
    return words[filing.end() :] if filing else words


def _cut(run: str) -> str | None:
    run = re.split(r"(?i) this\b", tidy(run))[0]
    return next((match[0] for pattern in _UP_TO_ITS_KIND if (match := pattern.match(run))), None)
