"""Where the contents, parties and recitals end, and the numbered clauses begin."""

import re
from functools import cache
from itertools import pairwise
from statistics import median

from aiascg.document.styles import Count, Label
from aiascg.document.wording import AGREES, CONTENTS, MODAL, RECITALS
from aiascg.model.patterns import pattern

_LONGEST_OPENING = 60_000
_MOST_LABELS = 2_000
_PAGE_NUMBER = pattern(r"[^\n]{0,200}?(?:\t|\.{3}|…| {2}) ?\d{1,3}[ \t]*(?:\n|\Z)")


def after_opening(text: str, labels: list[Label]) -> list[Label]:
    early = [label for label in labels[:_MOST_LABELS] if label.start < _LONGEST_OPENING]
    start = _end_of_contents(text, early)
    first = _first_clause(text, [label for label in early if label.start >= start])
    return [label for label in labels if label.start >= (start if first is None else first)]


def _end_of_contents(text: str, labels: list[Label]) -> int:
    """A table of contents is a run of labels with page numbers, or one whose first entries come again."""
    major = [label for label in labels if label.is_major]
    heading = CONTENTS.search(text, 0, major[3].start if len(major) > 3 else 0)
    major = [label for label in major if heading is None or label.start >= heading.end()]

    @cache
    def entry(label: Label) -> tuple[int, str]:
        words = text[label.end : label.end + 80].strip().partition("\n")[0]
        return label.counts[0].value, re.sub(r"[\W\d_]", "", words).lower()[:4]

    close = len(major) > 3 and major[3].start - major[0].start < 1_000
    for position, first in enumerate(major[:3] if close else ()):
        again = next((at for at in range(position + 3, len(major)) if entry(major[at]) == entry(first)), None)
        if again is None:
            continue
        # The first entry may have been missed, as when it has no dot.
        again = next((at for at in range(again, max(2, again - 30), -1) if major[at].starts_numbering), again)
        again -= major[again].style == "decimal" and major[again - 1].starts_numbering
        gaps = [after.start - before.end for before, after in pairwise(major[:again])]
        duties = len(MODAL.findall(text, major[0].start, major[again - 1].start))
        if gaps and median(gaps) < 200 and 10 * duties <= len(gaps) and (heading or entry(first)[1]):
            return major[again].start
    paged = [label for label in major if _PAGE_NUMBER.match(text, label.end)]
    duty = MODAL.search(text, paged[0].start) if heading and paged else None
    listed = [label for label in paged if duty and label.start < duty.start()]
    return listed[-1].end if len(listed) >= 3 else 0


def _first_clause(text: str, labels: list[Label]) -> int | None:
    firsts = [label for at, label in enumerate(labels) if _heads_a_sequence(text, label, labels[at + 1 : at + 80])]
    if not firsts:
        return _after_lettered_recitals(text, labels)
    first = firsts[0]
    agrees = AGREES.search(text, 0, _LONGEST_OPENING)
    if agrees and agrees.start() > first.start and RECITALS.search(text, 0, first.start):
        following = next((label for label in labels if label.start > agrees.start() and label.is_major), None)
        if following is not None and following in firsts and (following.style != "decimal" or first.style == "decimal"):
            first = following  # what came before was numbered recitals
    before = [label for label in labels if label.start < first.start and label.place == "line"]
    part = _start_of_part(before, [label for label in labels if label.start > first.start])
    return first.start if part is None else part


def _heads_a_sequence(text: str, label: Label, ahead: list[Label]) -> bool:
    if not label.starts_numbering or (label.place == "line" and not label.bare):
        return label.starts_numbering
    if label.place == "within" and not text[max(0, label.start - 5) : label.start + 3].isupper():
        return False
    return any(other.number in ("2", "II", "1.1", "1.2", "2.0") and other.is_major for other in ahead)


def _start_of_part(before: list[Label], after: list[Label]) -> int | None:
    """Lettered lines before clause 1 are parties or recitals, unless their sequence goes on after it."""
    if not before or before[-1].style in ("•", "(1)", "(i)"):
        return None
    last = before[-1].counts[0]
    if last.style in ("article", "section") and last.value > 1:  # an extract
        return next(label.start for label in before if label.style == last.style)
    later = next((label for label in after if label.place == "line" and label.style == last.style), None)
    if later is None or Count(last.style, last.value + 1) not in later.counts:
        return None
    return next((label.start for label in reversed(before) if label.counts[0] == (last.style, 1)), before[-1].start)


def _after_lettered_recitals(text: str, labels: list[Label]) -> int | None:
    agrees = AGREES.search(text, 0, _LONGEST_OPENING)
    recited = agrees and labels and labels[0].start < agrees.start() and RECITALS.search(text, 0, labels[0].start)
    return agrees.start() if agrees and recited else None
