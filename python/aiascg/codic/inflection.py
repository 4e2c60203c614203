"""From an English word to the forms that a dictionary may list it under."""

from collections.abc import Iterator
from typing import Literal

Ending = Literal["", "s", "ed", "ing", "ly"]

_IRREGULAR_VERBS = """
arise arose arisen, bear bore borne, become became, begin began begun, bind bound, break broke broken, bring brought,
build built, buy bought, choose chose chosen, come came, deal dealt, draw drew drawn, drive drove driven,
fall fell fallen, find found, forbid forbade forbidden, foresee foresaw foreseen, freeze froze frozen, get got,
give gave given, go went gone, grow grew grown, hold held, keep kept, know knew known, lay laid, lead led, leave left,
lend lent, lose lost, make made, mean meant, meet met, oversee oversaw overseen, overpay overpaid, pay paid,
prepay prepaid, prove proven, rebuild rebuilt, repay repaid, resell resold, rise rose risen, run ran, see saw seen,
seek sought, sell sold, send sent, show shown, spend spent, stand stood, steal stole stolen, take took taken, tell told,
understand understood, undertake undertook undertaken, uphold upheld, withdraw withdrew withdrawn, withhold withheld,
write wrote written
"""
_PAST = {form: row.split()[0] for row in _IRREGULAR_VERBS.split(",") for form in row.split()[1:]}
_PLURALS = {
    "analyses": "analysis", "appendices": "appendix", "bases": "basis", "children": "child", "criteria": "criterion",
    "feet": "foot", "indices": "index", "lives": "life", "media": "medium", "memoranda": "memorandum", "men": "man",
    "workmen": "workman",
}  # fmt: skip


def stems(word: str) -> Iterator[tuple[str, Ending]]:
    """The word itself, then each stem that it could be an inflection of. Most guesses are no word at all."""
    yield word, ""
    if word in _PAST:
        yield _PAST[word], "ed"
    elif word in _PLURALS:
        yield _PLURALS[word], "s"
    elif len(word) < 4:
        return
    elif word.endswith("s") and not word.endswith("ss"):
        yield word[:-1], "s"
        if word.endswith("ies"):
            yield word[:-3] + "y", "s"
        elif word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
            yield word[:-2], "s"
    elif word.endswith("ied"):
        yield word[:-3] + "y", "ed"
    elif word.endswith("ed"):
        yield from _before_vowel(word[:-2], "ed")
    elif word.endswith("ing") and len(word) > 4:
        yield from _before_vowel(word[:-3], "ing")
    elif word.endswith("ly"):
        for stem in (word[:-2], word[:-1] + "e", word[:-3] + "y", word[:-4]):
            if len(stem) > 3:
                yield stem, "ly"


def _before_vowel(stem: str, ending: Ending) -> Iterator[tuple[str, Ending]]:
    yield stem + "e", ending
    if len(stem) > 2:
        yield stem, ending
    if len(stem) > 3 and stem[-1] == stem[-2]:
        yield stem[:-1], ending


def takes(pos: str, ending: Ending) -> bool:
    """Whether a word of this part of speech can have the ending."""
    if ending == "s":
        return pos in ("noun", "verb", "unit")
    return not ending or pos == ("adjective" if ending == "ly" else "verb")
