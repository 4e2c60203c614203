"""Exact sums. The tables are our own, so that no library's update moves a cent."""

from decimal import Decimal
from typing import Literal

from aiascg.model.rational import Fraction

RoundingMode = Literal["half_up", "half_even", "down", "up"]

# ISO 4217's codes in use since 2023, and offshore renminbi. None may be removed, for signed terms hold them.
_CODES = """
AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BOV BRL BSD BTN BWP BYN BZD CAD CDF CHE
CHF CHW CLF CLP CNH CNY COP COU CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ
GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL
LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN
PYG QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SLL SOS SRD SSP STN SYP SZL THB TJS TMT TND TOP TRY TTD TWD
TZS UAH UGX USD UYI UYU UYW UZS VED VES VND VUV WST XAF XAG XAU XCD XCG XDR XOF XPD XPF XPT YER ZAR ZMW ZWG ZWL
"""
CURRENCIES = frozenset(_CODES.split())

# ISO 4217's minor units, where they are not two.
_DECIMALS = {
    **dict.fromkeys(("BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG"), 0),
    **dict.fromkeys(("RWF", "UGX", "UYI", "VND", "VUV", "XAF", "XOF", "XPF"), 0),
    **dict.fromkeys(("BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"), 3),
    **dict.fromkeys(("CLF", "UYW"), 4),
}


def decimals(currency: str) -> int:
    return _DECIMALS.get(currency, 2)


def minor_unit(currency: str) -> Decimal:
    """The smallest coin: 0.01 for USD, 1 for JPY, 0.001 for KWD."""
    return Decimal(f"1e-{decimals(currency)}")


def steps(value: Fraction, step: Fraction, mode: RoundingMode) -> int:
    """How many whole steps `value` rounds to. Up and down mean away from and towards zero."""
    divisor = value.denominator * step.numerator
    whole, rest = divmod(abs(value.numerator) * step.denominator, divisor)
    if mode == "up":
        whole += rest > 0
    elif mode != "down":
        whole += 2 * rest > divisor or (2 * rest == divisor and (mode == "half_up" or whole % 2 == 1))
    return -whole if value.numerator < 0 else whole


def to_decimal(value: Fraction, places: int = 0, most: int = 18) -> Decimal:
    """`value` with at least `places` decimals, exact if `most` suffice, whatever the host's decimal context."""
    numerator, denominator = value.as_integer_ratio()
    if 10**most % denominator:
        places = max(places, most)
    while places < most and 10**places % denominator:
        places += 1
    whole = (2 * abs(numerator) * 10**places + denominator) // (2 * denominator)
    return Decimal(f"{-whole if numerator < 0 else whole}e-{places}")


def rounded(value: Fraction, step: Decimal, mode: RoundingMode = "half_up") -> Decimal:
    size = Fraction(step)
    return to_decimal(steps(value, size, mode) * size, max(0, -int(step.as_tuple().exponent)))
