"""Which of a word's senses its context speaks for: its neighbours suggest a part of speech, and cues a meaning."""

from collections.abc import Mapping

from aiascg.codic.concept import Concept
from aiascg.codic.folding import key_of
from aiascg.codic.grammar import chinese_fit, english_fit
from aiascg.codic.inflection import stems, takes
from aiascg.codic.pieces import Piece
from aiascg.model.text import Lang

SENTENCE_ENDS = frozenset(".;。!?")
WINDOW = 12
# What a sense gains for a cue right beside the word and for being a user's own, and loses for each place in the list.
ADJOINING, USERS_OWN, PER_PLACE = 4.0, 2.0, 0.3


def choose(pieces: list[Piece], lang: Lang, chosen: Mapping[str, Concept]) -> None:
    """Put each piece's best sense first, from left to right. `chosen` are a person's choices, by a word's key."""
    fit = english_fit if lang == "en" else chinese_fit
    for place, piece in enumerate(pieces):
        if len(piece.senses) > 1 and not piece.name and piece.senses[0].source != "cedict":
            piece.senses = _ranked(pieces, place, fit(pieces, place))
        if chosen and not (piece.name or piece.token) and (choice := _choice(piece, chosen)):
            piece.senses = (choice, *(sense for sense in piece.senses if sense.iid != choice.iid))


def _choice(piece: Piece, chosen: Mapping[str, Concept]) -> Concept | None:
    for stem, ending in stems(key_of(piece.form)):
        if stem in chosen and takes(chosen[stem].pos, ending):
            return chosen[stem]
    return None


def _ranked(pieces: list[Piece], place: int, fits: Mapping[str, float]) -> tuple[Concept, ...]:
    senses = pieces[place].senses
    context = _context(pieces, place) if any(sense.cues for sense in senses) else {}
    ranked = []
    for order, sense in enumerate(senses):
        score = fits.get(sense.pos, 0) + USERS_OWN * (sense.source == "user") - PER_PLACE * order
        if sense.cues:
            score += min(sum(context.get(cue, 0) for cue in sense.cues), ADJOINING + 1)
        ranked.append((-score, order, sense))
    return tuple([sense for _, _, sense in sorted(ranked)])


def _context(pieces: list[Piece], place: int) -> dict[str, float]:
    """The weight of each cue in the sentence: "rate" anywhere, "in _" just before the word, "_ of" just after it."""
    weights = {pieces[place].form: 1.0}  # "terms" speaks for another sense than "term" does
    sides = ((pieces[max(place - WINDOW, 0) : place][::-1], "{} _"), (pieces[place + 1 : place + 1 + WINDOW], "_ {}"))
    for side, shape in sides:
        for distance, piece in enumerate(side, 1):
            if piece.form in SENTENCE_ENDS:
                break
            meaning = f"<{piece.token.pos}>" if piece.token else piece.senses[0].en[0] if piece.senses else piece.form
            for cue in (piece.form, meaning):
                weights.setdefault(cue, 0.3 + 1.5 / distance)
                if distance == 1:
                    weights[shape.format(cue)] = ADJOINING
            if distance == 1:
                weights[shape.format(piece.role)] = ADJOINING
    return weights
