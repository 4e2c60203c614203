"""A text as a tree of clauses."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from aiascg.document.characters import plain
from aiascg.document.headings import find_heading
from aiascg.document.items import Item, name_items
from aiascg.document.labels import find_labels
from aiascg.document.language import language_of
from aiascg.document.numbering import number_clauses
from aiascg.document.opening import after_opening
from aiascg.document.signatures import signature_labels
from aiascg.document.spacing import single_spaced
from aiascg.document.styles import NAMED, SCHEDULE, SIGNATURES, Label
from aiascg.document.unnumbered import paragraph_labels
from aiascg.model.document import Clause, ClauseKind, Document
from aiascg.model.errors import InputError
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

_FINISHED = pattern(r"""[.。!?;_|]["”')\]]?$""")
_NAMES_A_LIST = pattern(r"(?:following|as follows|下列|以下|如下)[^.。\n]{0,60}[.。]$")
_SENTENCE_END = pattern(r"""(?<![A-Z])(?<!Inc|Ltd|etc)(?<!No|Co)\.["”)]?(?=[ ]+[A-Z])|。|\n""")
_DUTY = pattern(r"\b(?:shall|must|will|may)\b|应当|不得|有权|方应")


def structure(text: str) -> Document:
    """Reads a text that has one line for each paragraph."""
    if not any(map(str.isalpha, text)):
        raise InputError(
            "empty", "The text has no words. Give the contract's full text.", "文本中没有文字。请提供合同全文。"
        )
    text = single_spaced(text)
    language = language_of(text)
    form = plain(text)
    return Document(text, language, tuple(_clauses(text, form, _outline(form))))


def _in_order(labels: list[Label]) -> list[Label]:
    return sorted(labels, key=lambda label: label.start)


def _outline(form: str) -> list[Item]:
    labels = _in_order([*find_labels(form), *signature_labels(form)])
    items = number_clauses(form, after_opening(form, labels))
    body = [item for item in items if item.parent is None and item.style not in (SCHEDULE, SIGNATURES)]
    if body:
        front = paragraph_labels(form, [], body[0].label.start, before_numbers=True)
        extent = next((item for item in reversed(items) if item.schedule is None and item.label.end), body[0])
        # One short list does not make a numbered contract.
        is_a_list = not body[0].label.is_major or (
            len(front) > 1 and 3 * (extent.label.start - body[0].label.start) < len(form)
        )
        if not (front and is_a_list and body[0].style not in (*NAMED, "decimal")):
            return [*(Item(label, label.counts[0], None) for label in front), *items]
    paragraphs = paragraph_labels(form, labels, len(form), before_numbers=False)
    start = paragraphs[0].start if paragraphs else 0
    return number_clauses(form, _in_order([*paragraphs, *(label for label in labels if label.start >= start)]))


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return Span(start, start + len(piece.strip()))


def _clauses(text: str, form: str, items: list[Item]) -> Iterator[Clause]:
    ids = name_items(items)
    opening = _trimmed(text, 0, items[0].label.start if items else len(text))
    if opening.end > opening.start:
        yield Clause("0", "", "", opening.of(text), opening, "preamble" if items else "operative")
    lead_ins: set[Item] = set()
    for item, following in zip_longest(items, items[1:]):
        has_items = following is not None and following.parent is item
        clause = _clause(text, form, item, following.label.start if following else len(text), has_items=has_items)
        own = clause.span.of(form)
        if has_items and own and (not _FINISHED.search(own[-3:]) or _NAMES_A_LIST.search(own[-80:])):
            lead_ins.add(item)
        cut = None
        if item.parent in lead_ins and clause.label:
            clause = replace(clause, continues=True)
            if following is None or (not has_items and following.parent is not item.parent):
                cut = _end_of_last_item(form, clause, item)
        elif clause.kind == "signatures":
            cut = _end_of_signatures(form, clause.span)
        if cut is None:
            yield clause
            continue
        last, rest = _trimmed(text, clause.span.start, cut), _trimmed(text, cut, clause.span.end)
        yield replace(clause, text=last.of(text), span=last)
        yield Clause(ids.unique(clause.parent or "Attachment"), "", "", rest.of(text), rest, parent=clause.parent)


def _clause(text: str, form: str, item: Item, end: int, *, has_items: bool) -> Clause:
    label = item.label
    heading = None if label.style == SIGNATURES else find_heading(form, label.end, end)
    if heading and not (has_items or form[heading[1] : end].strip() or label.style == SCHEDULE):
        heading = None  # it would head nothing
    span = _trimmed(text, heading[1] if heading else label.end, end)
    kind: ClauseKind = "signatures" if label.style == SIGNATURES else "operative" if span.of(text) else "heading"
    return Clause(
        id=item.id,
        label=text[label.start : label.end],
        heading=text[heading[0] : heading[1]] if heading else "",
        text=span.of(text),
        span=span,
        kind=kind,
        parent=item.parent.id if item.parent else None,
    )


def _end_of_signatures(form: str, block: Span) -> int | None:
    """Terms that are printed below the signatures bind too."""
    first = _SENTENCE_END.search(form, block.start, block.end)
    duty = _DUTY.search(form, first.end(), block.end) if first else None
    return max(end.end() for end in _SENTENCE_END.finditer(form, block.start, duty.end())) if duty else None


def _end_of_last_item(form: str, clause: Clause, item: Item) -> int | None:
    """Where the parent's own words resume after a list."""
    start, end = clause.span.start, clause.span.end
    if clause.heading or (item.style == "decimal" and not clause.text[:1].islower()):
        return None
    if item.label.place == "line":
        cut = form.find("\n", start, end)
    else:
        cut = match.end() if (match := _SENTENCE_END.search(form, start, end)) else -1
    return cut if start < cut < end and not form[start:cut].rstrip().endswith(":") else None
