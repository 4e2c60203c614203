"""Numbers in digits, in English words and in Chinese characters, 大写 included."""

import re
from decimal import Decimal

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth seventieth
eightieth ninetieth"""
SMALL = dict(zip(_CARDINALS.split(), [*range(20), *range(20, 100, 10)], strict=True))
ORDINALS = dict(zip(_ORDINALS.split(), [*range(1, 20), *range(20, 100, 10)], strict=True))
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
PARTS = {"half": "0.5", "quarter": "0.25", "fourth": "0.25", "fifth": "0.2", "eighth": "0.125", "tenth": "0.1"}
VULGAR = {"½": "1/2", "¼": "1/4", "¾": "3/4"}

HAN_DIGITS = {
    character: value
    for value, characters in enumerate(
        ("零〇", "一壹", "二贰两弍", "三叁参", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖")
    )
    for character in characters
}
HAN_PLACES = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
HAN_SCALES = {"万": 10**4, "亿": 10**8}

_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
_ONES = "(?:one|two|three|four|five|six|seven|eight|nine)"
_JOIN = r"[\s-]{1,16}"
BELOW_100 = rf"(?:{_TENS}(?:{_JOIN}{_ONES}\b)?|{'|'.join(list(SMALL)[:20])})\b"
_PART = rf"(?:(?:one|a|three){_JOIN}(?:{'|'.join(PARTS)})s?|half)\b"
WORDS = (
    rf"(?:(?:one{_JOIN})?half\b|(?:one|three){_JOIN}(?:quarter|tenth)s?(?= of )"
    rf"|(?:{BELOW_100}|a(?= (?:hundred|thousand|million)))"
    rf"(?:{_JOIN}(?:hundred|thousand|million|billion)\b(?:,?{_JOIN}(?:and{_JOIN})?(?!{_PART}){BELOW_100})?){{0,8}}"
    rf"(?:{_JOIN}(?:and|&){_JOIN}(?:{_PART}|(?:\d\d?|no|xx)/100(?:ths)?)| point(?: (?:zero|{_ONES})\b){{1,6}})?)"
)
ORDINAL_WORDS = rf"(?:{_TENS}{_JOIN})?(?:{'|'.join(ORDINALS)})\b"
DIGITS = (
    r"(?:(?:\d{1,3}[ -])?\d/(?:2|4|5|8|10)(?= ?%| of | per ?cent)|(?:\d{1,3} ?)?[½¼¾]"
    r"|\d{1,3}(?: \d{3}){1,5}(?![\da-z])(?:[.,]\d\d?(?!\d))?|\d+(?:[.,'](?=\d)\d+)*|\.\d+)"
)
_HAN_START = "".join((*HAN_DIGITS, *HAN_PLACES))
HAN_NUMBER = f"[{_HAN_START}][{_HAN_START}万亿]{{0,30}}"
HAN_DECIMAL = rf"{HAN_NUMBER}(?:点[零〇一二三四五六七八九壹贰叁肆伍陆柒捌玖]+[万亿]?)?"
_OPENINGS = "|".join(sorted({word[:3] for word in (*SMALL, *ORDINALS, "half")} | {"a [htm]"}))
FIRST_OF_A_NUMBER = rf"[\d½¼¾万半{_HAN_START}]|\.\d|(?<![a-z\d])(?:{_OPENINGS})"

LONGEST = 40


def from_digits(text: str, *, money: bool = False) -> tuple[Decimal, ...]:
    """Each number that the digits could be: two where "1.250" or "1,25" leaves the decimal mark open, or none."""
    if len(text) > LONGEST:
        return ()
    if text.isdecimal():
        return (Decimal(text),)
    if text[-1] in VULGAR:
        text = f"{text[:-1].strip()} {VULGAR[text[-1]]}"
    if fraction := re.fullmatch(r"(\d*)[ -]?(\d)/(\d+)", text):
        return (int(fraction[1] or 0) + Decimal(fraction[2]) / int(fraction[3]),)
    text = text.replace(" ", "").replace("'", "")
    english, continental = text.replace(",", ""), text.replace(".", "").replace(",", ".")
    if money and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        return Decimal(english), Decimal(continental)
    if re.fullmatch(r"(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d+)?", text):
        return (Decimal(english),)
    if re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?|0,\d+|\d+,\d", text):
        return (Decimal(continental),)
    if re.fullmatch(r"\d+,\d+", text):
        return Decimal(continental), Decimal(english)
    return (Decimal(english),) if re.fullmatch(r"[\d,]+(?:\.\d+)?", text) else ()


def from_words(text: str) -> Decimal:
    """A match of `WORDS` or `ORDINAL_WORDS`."""
    text, _, decimals = text.partition(" point ")
    rest = Decimal("0." + "".join(str(SMALL[word]) for word in decimals.split())) if decimals else Decimal(0)
    if cents := re.search(r"(\w+)/100\w*$", text):
        rest, text = Decimal(cents[1] if cents[1].isdecimal() else 0) / 100, text[: cents.start()]
    elif part := re.search(rf"(?:\b(one|a|three){_JOIN}({'|'.join(PARTS)})s?|half)$", text):
        rest, text = Decimal(PARTS[part[2] or "half"]) * (3 if part[1] == "three" else 1), text[: part.start()]
    total = group = 0
    for word in re.findall("[a-z]+", text):
        if word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
        elif word == "hundred":
            group = (group or 1) * 100
        else:
            group += SMALL.get(word) or ORDINALS.get(word, 0)
    return total + group + rest


def from_han(text: str) -> Decimal | None:
    """一百零五, 一万五 (15,000), 二〇二七, 壹拾贰万, 三点五. None if the characters make no one number, as in 三五."""
    text, _, decimals = text.partition("点")
    if decimals:
        scale = HAN_SCALES.get(decimals[-1], 1)
        whole = from_han(text)
        digits = "".join(str(HAN_DIGITS[character]) for character in decimals.rstrip("万亿"))
        return None if whole is None else plain((whole + Decimal(f"0.{digits}")) * scale)
    if all(character in HAN_DIGITS for character in text):
        return None if len(text) == 2 else Decimal("".join(str(HAN_DIGITS[character]) for character in text))
    total = section = digit = 0
    place = last = 10**4
    for character in text:
        if character in HAN_DIGITS:
            if digit:
                return None
            digit = HAN_DIGITS[character]
            last = last if digit else 10
        elif character in HAN_PLACES:
            if HAN_PLACES[character] >= place:
                return None
            place = last = HAN_PLACES[character]
            section, digit = section + (digit or 1) * place, 0
        else:
            last, section = HAN_SCALES[character], section + digit
            total = (total + section) * last if total < last else total + section * last
            section, digit, place = 0, 0, 10**4
    return Decimal(total + section + digit * (last // 10 if last < 10**4 or total else 1))


def han_readings(text: str) -> tuple[Decimal, ...]:
    """大写 never drops its last place as speech does, so 壹万伍 may as well have lost a 零."""
    options = [text, f"{text[:-1]}零{text[-1]}"] if re.search("[佰仟万亿][壹贰叁肆伍陆柒捌玖]$", text) else [text]
    return tuple(number for number in map(from_han, options) if number is not None)


def whole_number(text: str) -> int | None:
    """A day, a year or a clause's number, however it is written."""
    if digits := re.match(r"\d+", text):
        return int(digits[0][:LONGEST])
    number = from_words(text) if text.isascii() else from_han(text.replace("廿", "二十").replace("卅", "三十"))
    return None if number is None else int(number)


def plain(number: Decimal) -> Decimal:
    """Without an exponent or the zeros that scaling leaves."""
    return Decimal(f"{number.normalize():f}")
