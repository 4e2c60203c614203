"""The numerals that clauses are numbered with."""

from collections.abc import Callable
from functools import cache

NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen"),
    *("fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_ROMAN_PLACES = (
    ("", "C", "CC", "CCC", "CD", "D", "DC", "DCC", "DCCC", "CM"),
    ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"),
    ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"),
)
CHINESE_DIGITS = "零一二三四五六七八九"
_PLAIN_CHINESE = str.maketrans("〇壹贰叁肆伍陆柒捌玖拾佰", CHINESE_DIGITS + "十百")


def roman(value: int) -> str:
    digits = f"{value % 1000:03}"
    return "M" * (value // 1000) + "".join(row[int(digit)] for row, digit in zip(_ROMAN_PLACES, digits, strict=True))


def chinese(value: int) -> str:
    """As it is counted, up to 999: 十二, 一百零三."""
    if not 10 <= value <= 999:
        return "".join(CHINESE_DIGITS[int(digit)] for digit in str(value))
    hundreds, tens, ones = (CHINESE_DIGITS[int(digit)] for digit in f"{value:03}")
    written = (hundreds + "百" if value > 99 else "") + (tens if tens == "零" else tens + "十") + ones
    return written.rstrip("零").removeprefix("一" if value < 20 else "")


@cache
def _values(spell: Callable[[int], str], limit: int) -> dict[str, int]:
    return {spell(value): value for value in range(1, limit)}


def roman_number(written: str) -> int | None:
    """No clause is numbered C or D in Roman numerals, and many are in letters."""
    return _values(roman, 90).get(written.upper())


def chinese_number(written: str) -> int | None:
    return _values(chinese, 400).get(written.translate(_PLAIN_CHINESE))
