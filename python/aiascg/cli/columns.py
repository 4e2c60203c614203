"""Text in columns, where a Chinese character takes two."""

import unicodedata


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text if not unicodedata.combining(char))


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))
