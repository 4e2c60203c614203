"""The plain form of a text, in which wordings and values are matched."""

import unicodedata
from functools import cache
from typing import Any

from aiascg.model.patterns import pattern

HAN = "\u3007\u3400-\u9fff\U00020000-\U000323af"
_ASCII_RUN = pattern("([\x00-\x7f]{16,})")
_HAN = pattern(f"[{HAN}]")

LOOKALIKES = {"’": "'", "‘": "'", "‐": "-", "‑": "-", "−": "-", "○": "〇", "◯": "〇", "㎡": "㎡", "²": "2", "³": "3"}


def is_han(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" or "\U00020000" <= character <= "\U000323af"


def has_han(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


@cache
def _simplifier() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")


def _plain(character: str) -> str:
    if character in LOOKALIKES:
        return LOOKALIKES[character]
    # Circled and raised digits mark items and notes, so they must not join a neighbouring number.
    if unicodedata.category(character) == "No":
        return character
    plain = unicodedata.normalize("NFKC", character).lower()
    if len(plain) == 1 and is_han(plain):
        plain = _simplifier().convert(plain)
    return plain if len(plain) == 1 else character


class _PlainCharacters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        plain = self[code] = _plain(chr(code))
        return plain


_PLAIN = _PlainCharacters()


def fold(text: str) -> str:
    """Lower case, simplified and half-width, character by character, so that offsets hold."""
    if text.isascii():
        return text.lower()
    # Translating looks up every character, and English has only a few quotation marks that need it.
    return "".join([run.lower() if run.isascii() else run.translate(_PLAIN) for run in _ASCII_RUN.split(text)])


def key_of(wording: str) -> str:
    """What two spellings of one wording share: "Set-off" and "set  off" have one key."""
    return " ".join(fold(wording).replace("-", " ").split())
