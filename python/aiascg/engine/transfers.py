"""Tells when records that describe a payment differently are of one transfer."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from aiascg.engine.entries import IN_TRANSIT, Entry
from aiascg.model.rational import Fraction, exactly

# Not Unicode's tables, which change with Python's version.
_PLAIN = {code: ord(chr(code - 0xFEE0).lower()) for code in range(0xFF01, 0xFF5F)}
_PLAIN |= {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}
_PARTS = re.compile("[a-z]+|[0-9]+|[^\0-\x7f\xa0\u2010-\u2015\u3000]")


def reference_key(reference: str) -> str:
    """A bank reference, whatever its case, width and punctuation."""
    return " ".join(_PARTS.findall(reference.translate(_PLAIN))) or reference


def sum_of(entry: Entry) -> Fraction | None:
    return exactly(entry.value.value) if entry.value else None


def may_be_one(entry: Entry, other: Entry) -> bool:
    """Whether they come from different sides at about the same time, with no two references to tell them apart."""
    return (
        not entry.record.from_escrow
        and abs(entry.at - other.at) <= IN_TRANSIT
        and entry.backers.isdisjoint(other.backers)
        and not (entry.reference and other.reference)
    )


def not_yet_counted(loose: Iterable[Entry], named: list[tuple[Entry, Fraction]]) -> Iterator[tuple[Entry, Fraction]]:
    """What each payment that names no member adds to those that name one, which are given with their sums."""
    by_reference: dict[str, Fraction] = {}
    by_sum: dict[Fraction, list[Entry]] = {}
    for entry, amount in sorted(named, key=lambda pair: pair[0].at):
        by_sum.setdefault(amount, []).append(entry)
        if key := reference_key(entry.reference):
            by_reference[key] = amount + by_reference.get(key, 0)
    for entry in loose:
        if (whole := sum_of(entry)) is None:
            continue
        counted = by_reference.pop(reference_key(entry.reference), None) if named else None
        if counted is None:
            counted = whole if _take_twin(entry, by_sum.get(whole, [])) else Fraction(0)
        if whole > counted:
            yield entry, whole - counted


def _take_twin(entry: Entry, others: list[Entry]) -> bool:
    for place in range(bisect_left(others, entry.at - IN_TRANSIT, key=lambda other: other.at), len(others)):
        if others[place].at > entry.at + IN_TRANSIT:
            break
        if may_be_one(entry, others[place]):
            del others[place]
            return True
    return False
