"""Which of a word's senses its context speaks for."""

from collections.abc import Mapping

from aiascg.codic.concept import Concept
from aiascg.codic.folding import key_of
from aiascg.codic.pieces import Piece
from aiascg.model.text import Lang

SENTENCE_ENDS = frozenset(".;。!?")
WINDOW = 12


def choose(pieces: list[Piece], lang: Lang, chosen: Mapping[str, Concept]) -> None:
    """Put each piece's best sense first, from left to right. `chosen` are a person's choices, by a word's key."""
    for place, piece in enumerate(pieces):
        if piece.name or piece.token:
            continue
        if chosen and (choice := _choice(piece, lang, chosen)):
            piece.senses = (choice, *(sense for sense in piece.senses if sense.iid != choice.iid))
        elif len(piece.senses) > 1 and piece.senses[0].reviewed:
            piece.senses = _ranked(pieces, place, lang)


def _choice(piece: Piece, lang: Lang, chosen: Mapping[str, Concept]) -> Concept | None:
    from aiascg.codic.inflection import stems, takes

    key = key_of(piece.form)
    for stem, ending in stems(key) if lang == "en" else [(key, "")]:
        if stem in chosen and takes(chosen[stem].pos, ending):
            return chosen[stem]
    return None


def _ranked(pieces: list[Piece], place: int, lang: Lang) -> tuple[Concept, ...]:
    senses = pieces[place].senses
    fits = (_english_fit if lang == "en" else _chinese_fit)(pieces, place)
    context = _context(pieces, place) if any(sense.cues for sense in senses) else {}
    scores = [
        fits.get(sense.pos, 0) + sum(context.get(cue, 0) for cue in sense.cues) - 0.3 * order
        for order, sense in enumerate(senses)
    ]
    return tuple(senses[order] for order in sorted(range(len(senses)), key=lambda order: -scores[order]))


def _context(pieces: list[Piece], place: int) -> dict[str, float]:
    """The weight of each cue in the sentence: "rate" anywhere, "in _" just before the word, "_ of" just after it."""
    weights: dict[str, float] = {}
    for step, shape in ((-1, "{} _"), (1, "_ {}")):
        for distance in range(1, WINDOW + 1):
            other = place + step * distance
            if not 0 <= other < len(pieces) or pieces[other].form in SENTENCE_ENDS:
                break
            for cue in _cues(pieces[other]):
                weights[cue] = max(weights.get(cue, 0), 0.5 + 1 / distance)
                if distance == 1:
                    weights[shape.format(cue)] = 4
    return weights


def _cues(piece: Piece) -> list[str]:
    if piece.token:
        return [f"<{piece.token.pos}>"]
    return [piece.form, *(sense.en[0] for sense in piece.senses[:1])]


def _neighbour(pieces: list[Piece], place: int) -> Piece:
    return pieces[place] if 0 <= place < len(pieces) else Piece(0, 0, ".")


def _english_fit(pieces: list[Piece], place: int) -> dict[str, float]:
    previous = place - 1
    while _neighbour(pieces, previous).role == "adverb":
        previous -= 1
    before, after = _neighbour(pieces, previous), _neighbour(pieces, place + 1)
    if before.role == "modal" or (before.form == "to" and after.form != "of"):
        return {"verb": 5}
    if before.role in ("determiner", "adjective", "preposition") or before.form == "'s":
        return {"noun": 3, "adjective": 3}
    if after.role in ("determiner", "party", "pronoun"):
        return {"verb": 2, "preposition": 2}
    return {"noun": 1}


def _chinese_fit(pieces: list[Piece], place: int) -> dict[str, float]:
    before, after = _neighbour(pieces, place - 1), _neighbour(pieces, place + 1)
    if before.form == "的" or before.role == "determiner":
        return {"noun": 3}
    if before.role in ("modal", "adverb", "party") or after.role in ("noun", "term", "value", "party"):
        return {"verb": 2, "modal": 2, "preposition": 2}
    return {}
