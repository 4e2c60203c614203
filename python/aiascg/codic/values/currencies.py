"""Currencies' names and signs, and what settles a sign that several share."""

import re
from collections import defaultdict
from collections.abc import Collection

from aiascg.codic.folding import fold
from aiascg.codic.values.found import GAP
from aiascg.model.patterns import pattern

NAMES = {
    "USD": "us$|u.s.$|us $|u.s. $|usd$|$us|us dollar|u.s. dollar|u.s dollar|united states dollar|"
    "american dollar|美元|美金|美圆",
    "CNY": "rmb|renminbi|yuan|chinese yuan|renminbi yuan|rmb yuan|rmb¥|cn¥|人民币",
    "EUR": "€|euro|欧元",
    "GBP": "£|pound sterling|pounds sterling|british pound|sterling|英镑",
    "HKD": "hk$|hk $|hong kong dollar|hk dollar|港币|港元",
    "JPY": "jp¥|yen|japanese yen|日元|日圆",
    "SGD": "s$|sg$|singapore dollar|新加坡元",
    "CAD": "c$|ca$|cdn$|cdn $|can$|canadian dollar|加元|加拿大元",
    "AUD": "a$|au$|australian dollar|澳元|澳大利亚元",
    "NZD": "nz$|new zealand dollar|新西兰元",
    "TWD": "nt$|ntd|new taiwan dollar|新台币|台币",
    "MOP": "pataca|澳门元|澳门币",
    "CHF": "swiss franc|瑞士法郎",
    "KRW": "₩|korean won|韩元",
    "INR": "₹|indian rupee|印度卢比",
    "RUB": "₽|rouble|ruble|卢布",
    "THB": "฿|baht|thai baht|泰铢",
    "BRL": "r$|reais",
    "ZAR": "rand|south african rand|南非兰特",
    "MYR": "ringgit|林吉特",
    "VND": "₫|越南盾",
}
# Codes that are no English word. MOP is one, so it goes by its names alone.
_CODES_ONLY = "aed sek nok dkk pln czk huf mxn idr sar qar ils ngn egp pkr kzt clp"
CODES = [*_CODES_ONLY.split(), *(code.lower() for code in NAMES if code != "MOP")]

DOLLARS = ("USD", "HKD", "SGD", "CAD", "AUD", "NZD", "TWD")
SHARED = {"$": DOLLARS, "dollar": DOLLARS, "¥": ("CNY", "JPY"), "元": ("CNY", "HKD", "TWD", "MOP")}
SHARED["圆"] = SHARED["元"]

SIGNS: dict[str, tuple[str, ...]] = {
    **{code: (code.upper(),) for code in CODES},
    **{name: (code,) for code, names in NAMES.items() for name in names.split("|")},
    **SHARED,
}
SIGNS |= {f"{name}s": codes for name, codes in SIGNS.items() if name.endswith(("dollar", "pound", "euro", "franc"))}
SIGNS |= {f"{name}s": SIGNS[name] for name in ("pataca", "indian rupee", "rouble", "ruble")}


_BY_FIRST: dict[str, list[str]] = defaultdict(list)
_BY_LAST: dict[str, list[str]] = defaultdict(list)
for _sign in sorted(SIGNS, key=len, reverse=True):
    _BY_FIRST[_sign[0]].append(_sign)
    _BY_LAST[_sign[-1]].append(_sign)

_SPACE = pattern(GAP)
_FILLER = pattern(rf"(?:\(?[大小]写\)?)?:?{GAP}$")
# A lone R is the rand only before what can only be a sum: R2 may be a release or a road.
_RAND = pattern(r"(?<![\w-])r(?:\d{1,3}(?:,\d{3})+|\d+\.\d\d(?![\d.]\d))")
_INSIDE_A_WORD = pattern("(?<=[a-z])[a-z]")
# Beside a number these are currencies, but alone they may be names or other words.
_ALSO_WORDS = frozenset(
    ("sterling", "cad", "rub", "sar", "yuan", "yen", "euro", "ils", "clp", "aed", "idr", "ntd", "rand")
)
_PHRASES = {
    "USD": tuple(f"{noun} of the united states" for noun in ("money", "currency", "dollars")),
    "CAD": ("cad$", "cad $", "money of canada"),
}


def named_currencies(text: str) -> frozenset[str]:
    """The ISO codes of the currencies that a text names beyond doubt."""
    form = " ".join(fold(text).split())
    words = set(re.findall("[a-z]+", form))
    named = {
        codes[0]
        for name, codes in SIGNS.items()
        if len(codes) == 1 and name not in _ALSO_WORDS and _stands_in(name, form, words)
    }
    return frozenset(named | {code for code, phrases in _PHRASES.items() if any(map(form.__contains__, phrases))})


def _stands_in(name: str, form: str, words: set[str]) -> bool:
    if name.isascii() and name.isalpha():
        return name in words
    if name not in form or not "a" <= name[0] <= "z":
        return name in form
    return re.search(rf"{re.escape(name)}(?<![a-z]{re.escape(name)})", form) is not None


def signs_before(form: str, end: int, floor: int) -> tuple[int, list[str]]:
    """Where the currency that precedes a number starts, and its signs: two in "RMB ¥" or 人民币(大写):¥."""
    if end > floor and _RAND.match(form, end - 1):
        return end - 1, ["zar"]
    signs: list[str] = []
    while len(signs) < 2:
        filler = _FILLER.search(form, max(floor, end - 20), end)
        last = filler.start() if filler else end
        sign = next((sign for sign in _BY_LAST.get(form[last - 1 : last], ()) if form.endswith(sign, floor, last)), "")
        if sign in ("", "元", "圆") or _INSIDE_A_WORD.match(form, last - len(sign)):
            break
        end = last - len(sign)
        signs.append(sign)
    return end, signs


def signs_after(form: str, start: int) -> tuple[int, list[str]]:
    """Where the currency that follows a number ends, and its signs: two in 元人民币 or "dollars (USD)"."""
    signs: list[str] = []
    while len(signs) < 2:
        space = _SPACE.match(form, start)
        first = space.end() if space else start
        bracketed = bool(signs) and form.startswith("(", first)
        first += bracketed
        sign = next((sign for sign in _BY_FIRST.get(form[first : first + 1], ()) if form.startswith(sign, first)), "")
        end = first + len(sign)
        of_the_next_number = sign not in ("元", "圆") and form[end : end + 2].lstrip()[:1].isdecimal()
        if not sign or _INSIDE_A_WORD.match(form, end) or of_the_next_number or bracketed > form.startswith(")", end):
            break
        start = end + bracketed
        signs.append(sign)
    return start, signs


def settle(signs: Collection[str], named: Collection[str]) -> tuple[str, ...]:
    """The currencies that a sum with these signs could be in, in a contract that names `named`."""
    options = [SIGNS[sign] for sign in signs]
    possible = tuple(code for code in options[0] if all(code in option for option in options))
    if not possible:
        # 美金500元: the 元 is only the unit. Two names that differ stay a doubt.
        return tuple(dict.fromkeys(option[0] for option in options if len(option) == 1)) or options[0]
    known = tuple(code for code in possible if code in named)
    return known or (("CNY",) if possible == SHARED["元"] else possible[:5])
