"""The language of a text."""

import re

from aiascg.document.characters import HAN
from aiascg.model.errors import InputError
from aiascg.model.text import Lang

_HAN = re.compile(f"[{HAN}]+")
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7af]+")
_WORD = re.compile(f"[^\\W\\d_{HAN}]{{2,}}")
_ENGLISH = frozenset(
    [
        "the",
        "and",
        "shall",
        "to",
        "with",
        "by",
        "this",
        "must",
        "may",
        "that",
        "or",
        "any",
        "which",
        "from",
        "be",
        "not",
    ]
)
_SAMPLE = 60_000
_FEWEST_WORDS_TO_JUDGE = 15


def language_of(text: str) -> Lang:
    sample = text[:_SAMPLE]
    han = sum(map(len, _HAN.findall(sample)))
    words = _WORD.findall(sample.lower())
    other_script = sum(map(len, _KANA_OR_HANGUL.findall(sample)))
    english = sum(word in _ENGLISH for word in words)
    if han >= len(words) and han > 5 * other_script:
        return "zh"
    latin = 2 * sum(word.isascii() for word in words) > len(words)
    if not words or (latin and (len(words) < _FEWEST_WORDS_TO_JUDGE or 40 * english >= len(words))):
        return "en"
    raise InputError(
        "language",
        "The text is not in English or Chinese, the two languages that can be read. Give a translation.",
        "文本不是英文或中文，目前只能读取这两种语言。请提供译本。",
    )
