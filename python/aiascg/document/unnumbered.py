"""Paragraphs that are clauses although they have no number."""

from aiascg.document.headings import is_heading
from aiascg.document.styles import PARAGRAPH, Count, Label
from aiascg.document.wording import AGREES, INTRODUCTION, MODAL, RECITALS
from aiascg.model.patterns import pattern

# In a text that has lost its line breaks, the words of agreement still end the opening.
_PARAGRAPH = pattern(r"\S(?:[^\n:]++|(?<!agree as follows):)*+:?")
_FIELD = pattern(r"[^\n:,。.]{1,40}[:|][^\n。]{0,160}(?<![^:]{12}:)$")
_NAMES_A_PARTY = pattern(r"""\((?:the |hereinafter[^()]{0,30})?["“]|以下简称|\bby and between\b""")
_LONGEST_INTRODUCTION = 3_000


def paragraph_labels(text: str, taken: list[Label], end: int, *, before_numbers: bool) -> list[Label]:
    """For the paragraphs up to `end` that follow the opening and start with none of the labels `taken`."""
    paragraphs = list(_PARAGRAPH.finditer(text, 0, end))
    lines = [match[0].rstrip() for match in paragraphs]
    opening = _opening_before_numbers(lines) if before_numbers else _opening(lines)
    starts = {label.start for label in taken if label.place == "line" and not label.bare}
    labels: list[Label] = []
    under_heading = False
    for match, line in zip(paragraphs[opening:], lines[opening:], strict=True):
        continues = under_heading or line[0].islower() or " | " in line
        if match.start() not in starts and not (labels and continues):
            count = Count(PARAGRAPH, len(labels) + 1)
            labels.append(Label(match.start(), match.start(), "0." * before_numbers + str(count.value), (count,)))
        under_heading = match.start() not in starts and is_heading(line)
    return labels


def _introduces(paragraph: str) -> bool:
    head = paragraph[:600]
    if not MODAL.search(paragraph):
        return bool(RECITALS.match(head) or AGREES.search(paragraph) or INTRODUCTION.search(head))
    if RECITALS.match(head) or AGREES.search(paragraph[-60:]):
        return True
    return len(paragraph) < _LONGEST_INTRODUCTION and bool(INTRODUCTION.search(head) and _NAMES_A_PARTY.search(head))


def _opening(paragraphs: list[str]) -> int:
    """How many paragraphs name the contract, its parties and its background. The last is always a clause."""
    length = 0
    for index, paragraph in enumerate(paragraphs[:-1]):
        in_title_zone = length == index and (_FIELD.match(paragraph) or (index == 0 and is_heading(paragraph)))
        if _introduces(paragraph):
            length = index + 1
        elif MODAL.search(paragraph):
            break
        elif in_title_zone:
            length = index + 1
    return length


def _opening_before_numbers(paragraphs: list[str]) -> int:
    """Before numbered clauses all is opening, unless a duty follows the last paragraph that introduces."""
    introduced = max((index + 1 for index, paragraph in enumerate(paragraphs) if _introduces(paragraph)), default=0)
    if introduced and RECITALS.match(paragraphs[introduced - 1]):
        return len(paragraphs)
    for index in range(introduced, len(paragraphs)):
        lone_lead_in = len(paragraphs) == 1 and paragraphs[0].endswith(":")
        if lone_lead_in or (MODAL.search(paragraphs[index]) and not paragraphs[index].isupper()):
            return index - (index > max(introduced, 1) and is_heading(paragraphs[index - 1]))
    return len(paragraphs)
