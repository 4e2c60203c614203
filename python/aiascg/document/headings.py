"""Telling a clause's heading from its words. In doubt they are words, which are read for duties."""

import re

from aiascg.document.characters import HAN
from aiascg.document.wording import MODAL

_SMALL_WORDS = frozenset(
    [
        "a",
        "an",
        "and",
        "as",
        "at",
        "by",
        "etc",
        "for",
        "from",
        "in",
        "into",
        "not",
        "of",
        "on",
        "or",
        "per",
        "the",
        "this",
        "to",
        "under",
        "upon",
        "with",
        "within",
        "without",
    ]
)
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_FIRST_LINE = re.compile(r"\s*+([^\n]{1,160}?)[ \t]*(?:\n|\Z)")
_RUN_IN = re.compile(r"""\s*+([A-Z][^\n.:"“]{1,110}(?:\.|:(?=[ ]+[A-Z])))(?=[ \t]+[A-Z("“\[\d]|[ \t]*(?:\n|\Z))""")
_CAPITALS = re.compile(
    r"\s*+([A-Z][A-Z&,;/' -]{3,80}[A-Z])[ \t]+(?=(?:The|This|In|If|Each|Any|All|For|No|A|An) [a-zA-Z])"
)
_RUN_IN_CHINESE = re.compile(rf"\s*+(【[{HAN}、]{{2,16}}】|[{HAN}、]{{2,12}}(?=[ \t]+[{HAN}]{{2}}))")
_HAN = re.compile(f"[{HAN}]")
_SENTENCE_CHINESE = re.compile(
    rf"[,;。_□☑]|:.|\d|[{HAN}] {{2}}.* {{2}}|[由向为按]|.[方人](?:负责|承担|支付|提供|保证|交付)|[须应]:?$"
)
_SENTENCE = re.compile(r"""[$€£%_"“|]|\d{3}|:.|\b(?:is|are|means|has|have|pays|bears|not)\b""")


def find_heading(text: str, start: int, end: int) -> tuple[int, int] | None:
    """Where the heading is, if the words from `start` begin with one."""
    if (match := _RUN_IN.match(text, start, end)) and _is_titled(match[1][:-1]):
        if not re.search(r"\b(?:Inc|Ltd|Co|Corp|No|Mr|Ms|Dr|[A-Z])\.$", match[1]):
            return match.span(1)
    if (match := _FIRST_LINE.match(text, start, end)) and is_heading(match[1], followed=match.end() < end):
        return match.span(1)
    if (match := _CAPITALS.match(text, start, end)) and _is_titled(match[1]):
        return match.span(1)
    if (match := _RUN_IN_CHINESE.match(text, start, end)) and is_heading(match[1]) and match[1][-1] not in "于在方":
        return match.span(1)
    return None


def is_heading(line: str, *, followed: bool = False) -> bool:
    """Whether a whole line is a heading. One that ends in a stop is so only if the clause goes on below it."""
    if _HAN.search(line):
        line = line.removesuffix("。") if followed and len(line) <= 14 else line
        stated = MODAL.search(line) or _SENTENCE_CHINESE.search(re.sub("行为|按揭|事由", "", line)) or line[-1:] == ":"
        return 0 < len(line) <= 32 and not stated
    if line.endswith((";", ",", " and", " or")):
        return False
    if _is_titled(line.rstrip(".:")):
        return True
    brief = len(line.split()) <= 8 and line[0].isupper() and line[-1].isalpha()
    return brief and not (MODAL.search(line) or _SENTENCE.search(line) or re.search(r"\d", line))


def _is_titled(phrase: str) -> bool:
    words = _WORD.findall(phrase)
    if not 0 < len(words) <= 14 or not words[0][0].isupper() or MODAL.search(phrase) or _SENTENCE.search(phrase):
        return False
    return all(word[0].isupper() or word in _SMALL_WORDS for word in words)
