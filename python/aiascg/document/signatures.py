"""Where signature blocks may begin."""

import re
from collections.abc import Iterator

from aiascg.document.styles import SIGNATURES, Count, Label
from aiascg.document.wording import MODAL, SIGNING, SIGNING_UNDER_A_NAME, TESTIMONIUM
from aiascg.model.patterns import pattern

_LINE = pattern(r"\S[^\n]*")
_LONGEST_LINE = 250


def signature_labels(text: str) -> Iterator[Label]:
    starts = {match.start() for match in TESTIMONIUM.finditer(text)}
    previous = None
    for match in _LINE.finditer(text):
        line = match[0].rstrip()
        if len(line) <= _LONGEST_LINE:
            if SIGNING.match(line) and not MODAL.search(line):
                starts.add(match.start())
            elif SIGNING_UNDER_A_NAME.match(line):
                starts.add(previous.start() if previous and _is_a_name(previous[0].rstrip()) else match.start())
        previous = match
    return (Label(start, start, SIGNATURES, (Count(SIGNATURES, 1),)) for start in starts)


def _is_a_name(line: str) -> bool:
    ends_a_sentence = re.search(r"(?:[a-z]{5}\.|[。;])$", line[-6:])
    return len(line) <= _LONGEST_LINE and not (ends_a_sentence or MODAL.search(line) or line[0] in "(123456789第")
