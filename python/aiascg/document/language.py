"""The language of a text."""

from aiascg.model.errors import InputError
from aiascg.model.patterns import pattern
from aiascg.model.text import Lang

_HAN = pattern("[\u3400-\u9fff]+")
_KANA_OR_HANGUL = pattern("[\u3041-\u30fa\uac00-\ud7af]+")
_WORD = pattern(r"[^\W\d_]{2,}")
_ENGLISH = {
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
}
# Text in another encoding, read as GB18030, is Chinese characters too, but lacks the commonest.
_CHINESE = pattern("[的方合同在和为為应應本不日人有条條款元]")
_SAMPLE = 20_000
_FEWEST_WORDS_TO_JUDGE, _FEWEST_CHARACTERS_TO_JUDGE = 15, 100


def language_of(text: str) -> Lang:
    sample = text[:_SAMPLE]
    han = sum(map(len, _HAN.findall(sample)))
    words = _WORD.findall(_HAN.sub(" ", sample).lower())
    other_script = sum(map(len, _KANA_OR_HANGUL.findall(sample)))
    english = sum(map(_ENGLISH.__contains__, words))
    chinese = han < _FEWEST_CHARACTERS_TO_JUDGE or 50 * len(_CHINESE.findall(sample)) > han
    if han >= len(words) and han > 5 * other_script and chinese:
        return "zh"
    latin = 2 * sum(word.isascii() for word in words) > len(words)
    if (not words and not han and not other_script) or (
        latin and han < len(words) and (len(words) < _FEWEST_WORDS_TO_JUDGE or 40 * english >= len(words))
    ):
        return "en"
    raise InputError(
        "language",
        "The text is not in English or Chinese, the two languages that can be read. Give a translation or, if it "
        "is in one of them, save it as UTF-8.",
        "文本不是英文或中文，目前只能读取这两种语言。请提供译本；如确为英文或中文，请另存为UTF-8。",
    )
