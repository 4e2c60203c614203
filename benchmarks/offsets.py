"""Labels count characters of the text that was given, and reading takes page marks and spare white space out of it."""

_WIDEST_GAP = 5_000


class Offsets:
    def __init__(self, read: str, given: str) -> None:
        self._places, place = [], 0
        for character in read:
            found = -1 if character.isspace() else given.find(character, place, place + _WIDEST_GAP)
            self._places.append(found if found >= 0 else place)
            place = found + 1 if found >= 0 else place
        self._places.append(place)

    def given(self, span) -> list[int]:
        start = self._places[span.start]
        return [start, self._places[span.end - 1] + 1 if span.end > span.start else start]
