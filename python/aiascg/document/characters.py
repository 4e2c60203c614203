"""The plain form of a text, in which its layout is looked for."""

import re

from aiascg.model.patterns import pattern

# Letters past the alphabets, which in a contract are Han. A class of the whole Han range takes milliseconds to compile.
HAN = r"[^\W\x00-\u24ff]"
_WIDE = pattern("[\u2e80-\ud7af\uff00-\uff60]")
_PLAIN = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "\r\xa0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff"), ord(" "))
    | dict.fromkeys(map(ord, "\v\f\x85\u2028\u2029"), ord("\n"))
    # Only the traditional characters that numbering, headings and signature blocks are recognised by.
    | str.maketrans(
        "條節編錄簽蓋無頁鑒於協議約訂達應須權雙當為規項貳參陸負責見書據經稱與擔",
        "条节编录签盖无页鉴于协议约订达应须权双当为规项贰叁陆负责见书据经称与担",
    )
)
_UNUSUAL = pattern("[" + re.escape("".join(map(chr, _PLAIN))) + "]")


def plain(text: str) -> str:
    """The same length, with half-width forms and ordinary spaces."""
    return _UNUSUAL.sub(lambda match: match[0].translate(_PLAIN), text)


def columns(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(_WIDE.findall(line))


def is_wide(character: str) -> bool:
    return bool(_WIDE.match(character))
