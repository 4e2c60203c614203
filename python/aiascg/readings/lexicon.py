"""How wordings are set off from keywords: brackets, escapes, and when a verb or unit may stand bare."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal

from aiascg.model import spelling
from aiascg.model.patterns import pattern
from aiascg.model.text import Lang, Text

BareKind = Literal["verb", "unit"]

BRACKETS: dict[Lang, str] = {"en": "[]", "zh": "【】"}
# Before a wording that is shown in its own language because the other has none.
MARKS: dict[Lang, Text] = {"en": Text("English: ", "英文："), "zh": Text("Chinese: ", "中文：")}
ID_MARK = "id: "
MARK = pattern(r"\s*(?:(?P<en>English|英文)|(?P<zh>Chinese|中文)|(?P<id>id))[:：]")
NO_ITEMS = Text("(none)", "（无）")
HAN = pattern("[\u3400-\u9fff]")
CURRENCY_CODE = pattern("[A-Z]{3}(?![A-Za-z])")
# A word that opens a reading is no label, so that a line without one is told so.
CLAUSE = pattern(
    r"(?!(?i:the|times|business|each|for|up|once|prose|performance)\b)"
    r"[A-Za-z0-9]+(?:[./-][A-Za-z0-9]+|\([A-Za-z0-9]+\))*",
    re.ASCII,
)

# One character for one, so that columns stay true.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) != "＼"} | str.maketrans(
    "【】“”„「」‘’。−\u00a0\u3000\u200b\u200e\u200f\ufeff", '[]"""""\'\'.-      '
)

TIME_UNIT_BY_WORDS: dict[Lang, dict[str, str]] = {
    lang: {spelling.unit(unit, lang, count=count): unit for unit in spelling.TIME_WORDS for count in (None, 2)}
    for lang in BRACKETS
}
TIME_UNIT_BY_WORDS["en"] |= {"calendar day": "day", "calendar days": "day"}
TIME_UNIT_BY_WORDS["en"] |= {"working day": "business_day", "working days": "business_day"}
TIME_UNIT_BY_WORDS["zh"] |= {
    "天": "day",
    "个自然日": "day",
    "个日历日": "day",
    "个小时": "hour",
    "个自然月": "calendar_month",
}

_NUMBER_WORDS = ("thousand", "million", "billion", "percent", "百", "千", "万", "百万", "千万", "亿")
UNCLEAR_CURRENCIES = ("元", "万元", "亿元", "圆", "dollar", "dollars", "yuan", "euro", "euros")

# A bare verb or unit ends where one of these begins: whatever may follow it, and words that would hide a slip,
# as "within" does after a missing comma.
_ENDS: dict[tuple[BareKind, Lang], tuple[str, ...]] = {
    ("verb", "en"): (
        *("the", "breach of", "never", "clause", "each", "either", "from", "to", "at", "for", "with", "under"),
        *("pay", "deduct", "ensure", "not", "no", "elect", "by", "within", "unless", "including", "upon"),
        *("before", "after", "until", "if", "and", "or"),
    ),
    ("unit", "en"): (
        *("plus", "less", "times", "divided", "of", "without", "and", "after", "before", "if", "is", "per"),
        *("from", "to", "at", "for", "with", "under", "attested", "by", "within", "unless", "including", "or"),
    ),
    ("verb", "zh"): (
        *("至", "第", "每", "上一期", "永不发生", "人民币", "各方", "任一方", "任何一方", "对方", "证明方"),
        *("支付", "扣除", "确保", "最早于", "最迟于"),
    ),
    ("unit", "zh"): (
        *("加", "减", "乘以", "除以", "的", "届至", "与", "中", "和", "且", "后", "前", "之前", "内"),
        *("低于", "高于", "不低于", "不高于", "等于", "超过", "不超过", "至", "起", "止", "以", "按", "计"),
        *("为一期", "为限", "时终止", "人民币"),
    ),
}
# A Chinese verb that began so would swallow a keyword, or a slip such as 在【甲】前交付.
_NO_VERB_BEGINS = tuple("依凭自从在向于当不之的前后内起")
_RUN: dict[Lang, re.Pattern[str]] = {
    "en": pattern(r"[A-Za-z]+(?:-[A-Za-z]+)*(?:\s+[A-Za-z]+(?:-[A-Za-z]+)*)*"),
    "zh": pattern("[\u3400-\u9fff]+"),
}
_LATIN_WORD = pattern("[A-Za-z]+")


def plain(text: str) -> str:
    """Half-width punctuation, straight quotes and square brackets."""
    return text.translate(_PLAIN)


def tidy(wording: str) -> str:
    """A wording as it is kept, whatever spaces and apostrophes were typed."""
    return " ".join(wording.replace("’", "'").replace("\u200b", "").split())


def loose(wording: str) -> str:
    """What two typings of one wording have in common. Case is kept, for [Invoice] and [invoice] are two names."""
    return tidy(plain(unicodedata.normalize("NFC", wording)))


def escape(text: str, delimiters: str) -> str:
    if text.isprintable() and not any(mark in plain(text) for mark in delimiters + "\\"):
        return text
    return "".join(_escaped(char, delimiters) for char in text)


def _escaped(char: str, delimiters: str) -> str:
    if plain(char) in delimiters + "\\":
        return "\\" + char
    return char if char.isprintable() or unicodedata.category(char) == "Zs" else _by_number(char)


def _by_number(char: str) -> str:
    return f"\\u{{{ord(char):x}}}"


def unescape(text: str) -> str:
    """A backslash before a letter, a digit or a space stands for itself, as in a Windows path."""
    if "\\" not in text:
        return text
    return re.sub(
        r"\\u\{(?!d[89a-f]..\})((?:10|[0-9a-f])?[0-9a-f]{1,4})\}|\\([^\w\s])",
        lambda found: found[2] or chr(int(found[1], 16)),
        text,
    )


def quoted(text: str) -> str:
    return "“" + escape(text, '"') + "”"


@lru_cache(maxsize=16_384)
def bracketed(wording: str, lang: Lang, mark: str = "") -> str:
    inner = escape(wording, "[]")
    if inner != inner.strip():
        inner = re.sub(r"^\s|\s$", lambda found: _by_number(found[0]), inner)
    if not mark and (like_mark := MARK.match(inner)):
        inner = inner[: like_mark.end() - 1] + "\\" + inner[like_mark.end() - 1 :]
    return BRACKETS[lang][0] + mark + inner + BRACKETS[lang][1]


@cache
def _end_pattern(kind: BareKind, lang: Lang) -> re.Pattern[str]:
    ends = "|".join(_ENDS[kind, lang]).replace(" ", r"\s+")
    return re.compile(ends if lang == "zh" else rf"(?<![A-Za-z-])(?:(?i:{ends})|[A-Z]{{3}})(?![A-Za-z-])")


def scan_bare(kind: BareKind, lang: Lang, text: str, start: int) -> str:
    """The bare verb or unit at `start` of a plain text, or "" if there is none."""
    if lang == "zh" and kind == "verb" and text.startswith(_NO_VERB_BEGINS, start):
        return ""
    if lang == "zh" and kind == "unit" and (symbol := _LATIN_WORD.match(text, start)):
        return "" if CURRENCY_CODE.fullmatch(symbol[0]) else symbol[0]
    run = _RUN[lang].match(text, start)
    if run is None:
        return ""
    end = _end_pattern(kind, lang).search(run[0])
    return run[0][: end.start()].rstrip() if end else run[0]


def is_no_unit(words: str) -> bool:
    """Whether a number before these words is a part of a date, a sum or a larger number."""
    return (
        words.capitalize() in spelling.MONTHS
        or words.lower() in (*UNCLEAR_CURRENCIES, *_NUMBER_WORDS)
        or any(name in words for name in spelling.CURRENCY_NAMES.values())
    )


@lru_cache(maxsize=4096)
def may_stand_bare(kind: BareKind, lang: Lang, words: str) -> bool:
    """Whether `words` is read back whole without brackets, whatever follows it."""
    if kind == "unit" and (words.lower() in TIME_UNIT_BY_WORDS[lang] or words.startswith("月") or is_no_unit(words)):
        return False
    space = " " if lang == "en" else ""
    return words == tidy(words) and all(
        scan_bare(kind, lang, words + space + end, 0) == words for end in _ENDS[kind, lang]
    )
