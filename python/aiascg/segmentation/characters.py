"""Kinds of character, and the gaps that their kinds settle without any model."""

import sys
import unicodedata
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray


class Kind(IntEnum):
    SPACE = 0
    SYMBOL = 1
    DIGIT = 2
    LETTER = 3
    MARK = 4
    JOINER = 5
    FLAG = 6
    EMOJI = 7
    HAN = 8
    HIRAGANA = 9
    KATAKANA = 10
    HANGUL = 11
    THAI = 12


_SCRIPTS = {
    "CJK": Kind.HAN,
    "IDEOGRAPHIC": Kind.HAN,
    "HIRAGANA": Kind.HIRAGANA,
    "KATAKANA": Kind.KATAKANA,
    "KATAKANA-HIRAGANA": Kind.KATAKANA,
    "HANGUL": Kind.HANGUL,
    "THAI": Kind.THAI,
}


def kind_of(character: str) -> Kind:
    code, category = ord(character), unicodedata.category(character)
    if character.isspace():
        return Kind.SPACE
    if code == 0x200D:
        return Kind.JOINER
    # Skin tones, tags, half-width voicing marks and the tails of decomposed Hangul all belong to what precedes them.
    if category[0] == "M" or 0x1F3FB <= code <= 0x1F3FF or 0xE0020 <= code <= 0xE007F:
        return Kind.MARK
    if 0xFF9E <= code <= 0xFF9F or 0x1160 <= code <= 0x11FF:
        return Kind.MARK
    if 0x1F1E6 <= code <= 0x1F1FF:
        return Kind.FLAG
    if 0x1F000 <= code <= 0x1FAFF or 0x2600 <= code <= 0x27BF:
        return Kind.EMOJI
    if category == "Nd":
        return Kind.DIGIT
    if 0x20000 <= code <= 0x3FFFF:
        return Kind.HAN
    if category[0] == "L":
        script = unicodedata.name(character, "").removeprefix("HALFWIDTH ").partition(" ")[0]
        return _SCRIPTS.get(script, Kind.LETTER)
    return Kind.SYMBOL


@cache
def all_kinds() -> NDArray[np.uint8]:
    """The kind of every code point."""
    kinds = np.full(sys.maxunicode + 1, Kind.SYMBOL, np.uint8)
    for start, end in ((0, 0x20000), (0xE0000, 0xE0200)):
        kinds[start:end] = [kind_of(chr(code)) for code in range(start, end)]
    kinds[0x20000:0x40000] = Kind.HAN
    return kinds


def _verdicts() -> NDArray[np.float32]:
    """For the kinds before and after a gap: infinity to separate, minus infinity to adhere, zero to ask the model."""
    table = np.zeros((16, 16), np.float32)
    for kind in (Kind.EMOJI, Kind.FLAG):
        table[kind, :] = table[:, kind] = np.inf
    for kind in (Kind.DIGIT, Kind.LETTER, Kind.FLAG):
        table[kind, kind] = -np.inf
    table[:, Kind.MARK] = table[:, Kind.JOINER] = table[Kind.JOINER, :] = -np.inf
    table[Kind.SPACE, :] = table[:, Kind.SPACE] = np.inf
    table[Kind.SPACE, Kind.SPACE] = -np.inf
    return table.ravel()


_VERDICTS = _verdicts()


def verdicts(kinds: NDArray[np.uint8]) -> NDArray[np.float32]:
    """What to add to a model's score for each gap between neighbours of these kinds."""
    return _VERDICTS.take(kinds[:-1] * 16 + kinds[1:])


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def plain(character: str) -> str:
    """The usual width of a character, and always one character, so that offsets hold."""
    form = unicodedata.normalize("NFKC", character)
    return form if len(form) == 1 else character
