"""Bytes as text."""

import unicodedata
from collections.abc import Sequence

from aiascg.model.errors import InputError
from aiascg.model.patterns import pattern

_NAMES = {"cp950": "Big5", "cp932": "Shift-JIS", "cp949": "EUC-KR", "cp874": "TIS-620", "cp1252": "Windows-1252"}
# Control characters, and the quotation marks of a damaged UTF-8 file once it is read as Windows-1252.
_NOT_TEXT = pattern("[\x00-\x08\x0e-\x19\x1b-\x1f]|â€")
_UNSEEN = pattern("[\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_LINE_END = pattern("[\r\v\x85\u2028\u2029](?:(?<=\r)\n)?")


def decode_text(
    data: bytes, name: str = "The file", *, exact: bool = False, legacy: Sequence[str] = ("gb18030", "cp1252")
) -> str:
    """`legacy` are the encodings besides UTF-8 and UTF-16. `exact` changes nothing but line ends and the BOM."""
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", *legacy]
    # Forms are full of rules and boxes, which the library would otherwise take for a wrong decoding.
    matches = from_bytes(data, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=False)
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None or _NOT_TEXT.search(str(match)):
        known = ", ".join(_NAMES.get(one, one.upper().replace("_", "-")) for one in encodings)
        raise InputError(
            "not_text",
            f"{name} is binary, or is not text in any of {known}. Save it as UTF-8 text.",
            f"{name}是二进制文件，或不是{known}编码的文本。请另存为UTF-8文本。",
        )
    return _LINE_END.sub("\n", str(match).removeprefix("\ufeff")) if exact else normalised(str(match))


def normalised(text: str) -> str:
    """One form for what looks the same, so that a contract has one hash however it was saved."""
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", _UNSEEN.sub("", text)))
