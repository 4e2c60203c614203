"""The part of speech that a word's neighbours suggest, as a score for each. Words to its left are already decided."""

from collections.abc import Mapping

from aiascg.codic.pieces import Piece

Fit = Mapping[str, float]

VERB: Fit = {"verb": 5}
LIKELY_VERB: Fit = {"verb": 2, "preposition": 1, "modal": 2}
NO_VERB: Fit = {"verb": -5, "modal": -5}
LIKELY_NOUN: Fit = {"noun": 2}
ADJECTIVE: Fit = {"adjective": 3, "verb": -2}

_EDGE = Piece(0, 0, ".")
_THINGS = ("noun", "term", "party", "word")
_JOINERS = frozenset(("and", "or", "and/or", "nor", ",", "、", "和", "或", "及", "或者", "与"))
_REACH = 15


def _at(pieces: list[Piece], place: int) -> Piece:
    return pieces[place] if 0 <= place < len(pieces) else _EDGE


def _is(piece: Piece, *iids: str) -> bool:
    return bool(piece.senses) and piece.senses[0].iid in iids


def _conjunct(pieces: list[Piece], place: int) -> Fit | None:
    """In "sell, lease or use", a word is what the one before the comma or the conjunction is."""
    while _at(pieces, place).form in _JOINERS:
        place -= 1
    return {"verb": LIKELY_VERB, "noun": LIKELY_NOUN, "adjective": ADJECTIVE}.get(_at(pieces, place).role)


def _awaits_verb(pieces: list[Piece], place: int, stops: str) -> bool:
    """Whether a modal stands before the word with no verb yet."""
    for piece in reversed(pieces[max(place - _REACH, 0) : place]):
        if (role := piece.role) in ("modal", "verb") or piece.form in stops or _is(piece, "be.f", "have.f"):
            return role == "modal"
    return False


def english_fit(pieces: list[Piece], place: int) -> Fit:
    previous = place - 1
    while previous > place - 4 and (_at(pieces, previous).role == "adverb" or _at(pieces, previous).form == "not"):
        previous -= 1
    before, word, after = _at(pieces, previous), pieces[place].form, _at(pieces, place + 1)
    role, next_role = before.role, after.role
    modifies = next_role in _THINGS or next_role == "adjective"
    takes_object = next_role in ("determiner", "pronoun", "party") and after.form not in ("that", "which")
    if role == "modal" or (_is(before, "do.f", "hereby.f") and after.form != "of"):
        return VERB
    if before.form == "to" and after.form != "of" and not (word.endswith("s") and not word.endswith("ss")):
        return {"verb": 3}
    if _is(before, "be.f", "have.f") and word.endswith(("ed", "en", "id", "ing")):
        return {"verb": 2, "adjective": 2}
    if _is(before, "be.f") and not modifies:
        return ADJECTIVE
    if word.endswith("ing") and takes_object:
        return LIKELY_VERB
    if role in ("determiner", "adjective", "preposition", "value", "verb") or before.form == "'s":
        return {"verb": -3, "unit": -1, "adjective": 1 if modifies else -1, "modal": -3 * (role == "determiner")}
    if after.form == "of" or next_role == "modal":
        return LIKELY_NOUN
    if takes_object or (before.form in ",):" and _awaits_verb(pieces, place, ".")):
        return LIKELY_VERB
    if before.form in _JOINERS and (fit := _conjunct(pieces, previous)):
        return fit
    if role in ("party", "pronoun") or (before.form == ")" and next_role == "term"):
        return LIKELY_VERB
    return {"noun": 1, "adjective": 1.5 * modifies, "modal": 2}


def chinese_fit(pieces: list[Piece], place: int) -> Fit:
    before, after = _at(pieces, place - 1), _at(pieces, place + 1)
    role, next_role = before.role, after.role
    if before.form == "的" or role == "determiner":
        return {"noun": 2} if next_role != "party" else {}
    if _is(before, "make.v", "in-accordance-with.f", "handle.v") and next_role != "party":
        return NO_VERB
    if role == "noun" and _is(_at(pieces, place - 2), "in-accordance-with.f"):
        return NO_VERB
    if role in ("modal", "adverb") or _is(before, "not.f", "not-yet.f", "have.f", "which.f", "passive-object.f"):
        return LIKELY_VERB if role != "modal" else {"verb": 3, "preposition": 3}
    if next_role in ("party", "value", "determiner") or after.form in ("了", "其", "至", "给"):
        return LIKELY_VERB
    if before.form == "负责" or (after.form == "的" and role in ("party", "determiner", "adjective")):
        return LIKELY_VERB
    if before.form in _JOINERS and before.form != "," and (fit := _conjunct(pieces, place - 1)):
        return fit
    if role == "party" or before.form in ("并", "且") or (role != "noun" and _awaits_verb(pieces, place, "。;")):
        return LIKELY_VERB
    if role in ("noun", "term", "verb", "preposition") and next_role != "verb":
        return {"noun": 1}
    return {"verb": 1} if next_role in _THINGS and before.form == "," else {}
