"""Where the preamble ends, and the clauses of a contract that does not number them."""

import re
from statistics import median

from aiascg.document.headings import is_heading
from aiascg.document.labels import Count, Label
from aiascg.document.numbering import PARAGRAPH
from aiascg.document.wording import AGREES, CONTENTS, INTRODUCTION, MODAL, RECITALS

_PARAGRAPH = re.compile(r"\S[^\n]*")
_FIELD = re.compile(r"[^\n:,。.]{1,40}:[^\n。]{0,160}$")
_LONGEST_OPENING = 40_000


def body_labels(text: str, labels: list[Label]) -> list[Label]:
    """The labels after the contents, parties and recitals, with one for each unnumbered paragraph that is a clause."""
    labels = _after_recitals(text, _after_contents(text, labels))
    while labels and not (labels[0].place == "line" and labels[0].style not in ("schedule", "signatures", "•")):
        if labels[0].is_major and labels[0].is_first:
            break
        if not any(label.is_major for label in labels):
            return _number_paragraphs(text, labels, len(text), "")
        labels = labels[
            next(index for index, label in enumerate(labels) if (index and label.is_major) or index == len(labels) - 1)
            or 1 :
        ]
    first = labels[0].start if labels else len(text)
    front = _number_paragraphs(text, [], first, "0.")
    lead_in = text[front[-1].start : first].rstrip() if front else ""
    only_lists = not any(label.is_major and label.place == "line" for label in labels) and not (
        labels and labels[0].is_major
    )
    if not labels or (
        front
        and (
            only_lists
            or (lead_in.endswith(":") and labels[0].style == "1." and len(labels) < 20 and not AGREES.search(lead_in))
        )
    ):
        return _number_paragraphs(text, labels, len(text), "")
    return front + labels


def _after_contents(text: str, labels: list[Label]) -> list[Label]:
    """A table of contents is a run of close labels, the first of which comes again with the same words."""
    heading = CONTENTS.search(text, 0, _LONGEST_OPENING)
    major = [label for label in labels if label.is_major and label.start >= (heading.end() if heading else 0)]

    def words(label: Label) -> str:
        return re.sub(r"[\W\d_]", "", text[label.end : label.end + 80].strip().partition("\n")[0]).lower()[:8]

    for first in major[:2]:
        for index, again in enumerate(major):
            if again.start > first.start and again.counts[0].value == first.counts[0].value:
                if words(again)[:4] != words(first)[:4] or (
                    ("." in again.number) != ("." in first.number) and not heading
                ):
                    continue
                gaps = [b.start - a.end for a, b in zip(major[: index - 1], major[1:index], strict=True)]
                stated = len(MODAL.findall(text, first.start, major[index - 1].start))
                if len(gaps) >= 2 and median(gaps) < 200 and 10 * stated <= len(gaps):
                    return [label for label in labels if label.start >= again.start]
                break
    return labels


def _after_recitals(text: str, labels: list[Label]) -> list[Label]:
    numbered = [label for label in labels if label.place != "within" and label.style not in ("schedule", "signatures")]
    firsts = [label for label in numbered if label.is_major and label.is_first and label.start < _LONGEST_OPENING]
    if not firsts:
        return labels
    start = firsts[0].start
    agrees = AGREES.search(text, start, _LONGEST_OPENING)
    if agrees and RECITALS.search(text, 0, start) and not AGREES.search(text, 0, start):  # numbered recitals
        after = next((label for label in numbered if label.start > agrees.start() and label.is_major), None)
        if (
            after in firsts
            and after is not None
            and (after.style != "decimal" or (after.number[:2] == "1." and firsts[1] is not after))
        ):
            start = after.start
    before = [label for label in numbered if label.start < start and label.place == "line"]
    if before and start == firsts[0].start:
        agreed = AGREES.search(text, 0, start)
        if agreed and agreed.start() < before[-1].start:  # lettered parts that follow the words of agreement
            start = next(label.start for label in before if label.start > agreed.start())
        elif not agreed and not (RECITALS.search(text, 0, start) or INTRODUCTION.search(text, 0, start)):
            return labels
        elif before[-1].is_first and before[-1].style == "A." and not RECITALS.search(text, 0, start):
            start = before[-1].start
    return [label for label in labels if label.start >= start]


def _number_paragraphs(text: str, labels: list[Label], end: int, prefix: str) -> list[Label]:
    paragraphs = list(_PARAGRAPH.finditer(text, 0, end))
    paragraphs = paragraphs[_opening_length([match[0].rstrip() for match in paragraphs], numbered=bool(prefix)) :]
    if not paragraphs:
        return labels
    labels = [label for label in labels if label.start >= paragraphs[0].start()]
    taken = {label.start for label in labels if label.place == "line" and not label.bare}
    added: list[Label] = []
    under_heading = False
    for match in paragraphs:
        line = match[0].rstrip()
        if match.start() not in taken and not under_heading and not (added and (line[0].islower() or " | " in line)):
            number = len(added) + 1
            added.append(Label(match.start(), match.start(), f"{prefix}{number}", (Count(PARAGRAPH, number),)))
        under_heading = match.start() not in taken and is_heading(line)
    return sorted(added + labels, key=lambda label: label.start)


def _opening_length(paragraphs: list[str], *, numbered: bool) -> int:
    """How many paragraphs name the contract, its parties and its background."""
    length = 0
    reciting = False
    for index, paragraph in enumerate(paragraphs):
        head = paragraph[:600]
        states_duty = MODAL.search(paragraph)
        recital = RECITALS.match(head)
        reciting = bool(reciting or recital) and not AGREES.search(head)
        if states_duty and not numbered and index == len(paragraphs) - 1:
            break
        if (
            recital
            or AGREES.search(head)
            or (INTRODUCTION.search(head) and (not states_duty or numbered or '"' in head or "“" in head))
        ):
            if states_duty and not numbered and len(paragraph) > 1500:
                break
            length = index + 1
        elif states_duty and not (reciting and numbered):
            if not numbered or not any(map(AGREES.search, paragraphs[index:])):
                if not (numbered and paragraph.isupper()) and not (
                    numbered and length == 0 and any(map(INTRODUCTION.search, paragraphs[index:]))
                ):
                    return length if not numbered else index - (index > length and is_heading(paragraphs[index - 1]))
        elif numbered or (
            length == index and len(paragraphs) > 1 and (_FIELD.match(head) or (index == 0 and is_heading(head)))
        ):
            length = index + 1
    return len(paragraphs) if numbered else min(length, len(paragraphs) - 1)
