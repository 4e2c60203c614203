"""Bytes as text."""

import re
import unicodedata

from aiascg.model.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
# Control characters, and the quotation marks of a damaged UTF-8 file once it is read as Windows-1252.
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]|â€")
_UNSEEN = re.compile("[\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")
_LINE_END = re.compile("\r\n?|[\v\x85\u2028\u2029]")


def decode_text(data: bytes, name: str = "The file") -> str:
    from charset_normalizer import from_bytes

    # Forms are full of rules and boxes, which the library would otherwise take for a wrong decoding.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None or _NOT_TEXT.search(str(match)):
        raise InputError(
            "not_text",
            f"{name} is binary, or is not text in UTF-8, UTF-16, GB18030 or Windows-1252. Save it as UTF-8 text.",
            f"{name}是二进制文件，或不是UTF-8、UTF-16、GB18030或Windows-1252编码的文本。请另存为UTF-8文本。",
        )
    return normalised(str(match))


def normalised(text: str) -> str:
    """One form for what looks the same, so that a contract has one hash however it was saved."""
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", _UNSEEN.sub("", text)))
