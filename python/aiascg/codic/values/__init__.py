"""Typed values as lawyers write them: dates, periods, sums, rates, quantities, references and blanks."""

from collections.abc import Collection, Iterable

from aiascg.codic.dictionary import Dictionary
from aiascg.codic.folding import fold
from aiascg.codic.values import blanks, restating
from aiascg.codic.values.amounts import amounts
from aiascg.codic.values.dates import dates
from aiascg.codic.values.found import Found
from aiascg.codic.values.references import references
from aiascg.model.hml import Token
from aiascg.model.text import Lang

# Stands in for what an earlier scanner took, so that a later one does not read it again.
TAKEN = "\ufffc"


def find_values(
    text: str, lang: Lang, offset: int = 0, *, currencies: Collection[str] = (), dictionary: Dictionary | None = None
) -> tuple[Token, ...]:
    """The values of a text that starts at `offset` in its document, in order.

    `currencies` are those that the contract names, which may settle a bare "$" or "¥". Contracts mix the two
    languages' forms ("USD 500万"), so both are read whatever `lang` is.
    """
    return values_in(text, fold(text), offset, currencies, dictionary or Dictionary.core())


def values_in(
    text: str, folded: str, offset: int, currencies: Collection[str], dictionary: Dictionary
) -> tuple[Token, ...]:
    form = blanks.without_rules(folded)
    filled = form != folded
    found: list[Found] = []
    form = _take(form, blanks.blank_dates(form, folded), found)
    form = _take(form, references(form, text), found)
    form = _take(form, dates(form, text), found)
    form = _take(form, restating.values(amounts(form, dictionary.units), form, currencies, dictionary), found)
    values = sorted(found, key=lambda one: one.start)
    if filled or "_" in form:
        form = _take_rules(form, folded, values)
    _take(form, blanks.blanks(form, folded, dictionary.units), values)
    return tuple(_token(one, text, folded, offset) for one in sorted(values, key=lambda one: one.start))


def _take(form: str, candidates: Iterable[Found], found: list[Found]) -> str:
    """Add each candidate that overlaps none before it, and return the text without them."""
    characters: list[str] = []
    for one in candidates:
        characters = characters or list(form)
        if TAKEN not in characters[one.start : one.end]:
            characters[one.start : one.end] = TAKEN * (one.end - one.start)
            found.append(one)
    return "".join(characters) or form


def _take_rules(form: str, folded: str, values: list[Found]) -> str:
    """Widen each value over the underscores or brackets that it was typed between."""
    characters = list(form)
    for one in values:
        start, end = one.start, one.end
        while start and folded[start - 1] in "_[【 " and characters[start - 1] != TAKEN:
            start -= 1
        while end < len(form) and folded[end] in "_]】 " and characters[end] != TAKEN:
            end += 1
        left, right = folded[start : one.start].lstrip(), folded[one.end : end].rstrip()
        both = "_" in left and "_" in right and (left[-1] == "_") == (right[0] == "_")
        if left and (both or form[one.start - len(left)] == " "):
            one.start -= len(left)
        if right and (both or form[one.end + len(right) - 1] == " "):
            one.end += len(right)
        characters[one.start : one.end] = TAKEN * (one.end - one.start)
    return "".join(characters)


def _token(one: Found, text: str, folded: str, offset: int) -> Token:
    return Token(
        "word" if one.pos == "citation" else "value",
        offset + one.start,
        offset + one.end,
        text[one.start : one.end],
        folded[one.start : one.end],
        concept=one.awaits,
        pos=one.pos,
        value=one.reference or (one.readings[0] if one.readings and not one.doubt else None),
        doubt=one.doubt,
        candidates=one.readings if one.doubt else (),
    )
