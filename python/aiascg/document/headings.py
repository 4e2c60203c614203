"""Telling a clause's heading from its words. In doubt they are words, which are read for duties."""

import re

from aiascg.document.characters import HAN
from aiascg.document.wording import MODAL
from aiascg.model.patterns import pattern

_SMALL_WORD = pattern(
    r"an?|and|a[st]|by|etc|for|from|in(?:to)?|o[fnr]|per|the|to|under|upon|with(?:in|out)?|between|after|before|against"
    r"|among|during|regarding|relating|re|its|other|is"
)
_WORD = pattern(r"[^\W\d_][\w'’-]*")
_ABBREVIATION = pattern(r"\b(?:Inc|Ltd|Co|Corp|[Nn]os?|Mr|Ms|Dr|[A-Z])\.$")
_TOPIC = pattern(r"[A-Z][a-z-]+(?: [a-z-]*[a-rt-z]){0,2}(?: [a-z-]+)?\.")  # "Late payment.", not "Seller pays tax."
_FIRST_LINE = pattern(r"\s*+([^\n]{1,160}?)[ \t]*(?:\n|\Z)")
_RUN_IN = pattern(r"""\s*+([A-Z][^\n.:"“]{1,110}(?:\.|:(?=[ ]+[A-Z])))(?=[ \t]+[A-Z("“\[\d]|[ \t]*(?:\n|\Z))""")
_CAPITALS = pattern(r"\s*+([A-Z][A-Z&,;/' -]{3,80}[A-Z])[ \t]+(?=(?:The|This|In|If|Each|Any|All|For|No|A|An) [a-zA-Z])")
_RUN_IN_CHINESE = pattern(rf"\s*+(【(?:{HAN}|、){{2,16}}】|(?:{HAN}|、){{2,12}}(?=[ \t]+{HAN}{{2}}))")
_HAN = pattern(HAN)
_SENTENCE_CHINESE = pattern(
    rf"[,;。_□☑]|:.|\d|{HAN} {{2}}.* {{2}}|[由向为按]|.[方人](?:负责|承担|支付|提供|保证|交付)|[须应]:?$"
)
_SENTENCE = pattern(r"""[$€£%_"“|]|\d{3}|:.|\b(?:is(?! of the)|are|means|has|have|pays|bears|not)\b""")


def find_heading(text: str, start: int, end: int) -> tuple[int, int] | None:
    """Where the heading is, if the words from `start` begin with one."""
    if (match := _RUN_IN.match(text, start, end)) and not _ABBREVIATION.search(match[1]):
        topic = _TOPIC.fullmatch(match[1]) and not (MODAL.search(match[1]) or _SENTENCE.search(match[1]))
        if topic or _is_titled(match[1][:-1]):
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
    if line.endswith((";", ",", " and", " or")) or (line.endswith(":") and not line.isupper()):
        return False
    if _is_titled(line.rstrip(".:")):
        return True
    brief = len(line.split()) <= 8 and line[0].isupper() and line[-1].isalpha()
    return brief and not (MODAL.search(line) or _SENTENCE.search(line) or re.search(r"\d", line))


def _is_titled(phrase: str) -> bool:
    words = _WORD.findall(phrase)
    if not 0 < len(words) <= 14 or not words[0][0].isupper() or MODAL.search(phrase) or _SENTENCE.search(phrase):
        return False
    return all(word[0].isupper() or _SMALL_WORD.fullmatch(word) for word in words)
