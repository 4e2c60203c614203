"""A text as a tree of clauses."""

import re
from collections.abc import Iterator
from dataclasses import replace

from aiascg.document.characters import plain
from aiascg.document.headings import find_heading
from aiascg.document.labels import Count, Label, find_labels
from aiascg.document.language import language_of
from aiascg.document.numbering import SIGNATURES, Item, number_clauses
from aiascg.document.opening import body_labels
from aiascg.document.wording import SIGNATURES as SIGNATURE_BLOCK
from aiascg.document.wrapping import soften_breaks
from aiascg.model.document import Clause, ClauseKind, Document
from aiascg.model.errors import InputError
from aiascg.model.text import Span

_FINISHED = re.compile(r"""[.。!?;_|]["”')\]]?$""")
_NAMES_A_LIST = re.compile(r"(?:following|as follows|下列|以下|如下)[^.。\n]{0,60}[.。]$")
_SENTENCE_END = re.compile(r"""(?<![A-Z])(?<!Inc|Ltd|etc)(?<!No|Co)\.["”)]?(?=[ ]+[A-Z])|。|\n""")


def read_text(text: str) -> Document:
    """Offsets into the document's text are offsets into `text`."""
    return structure(soften_breaks(text))


def structure(text: str) -> Document:
    """Reads a text that has one line for each paragraph."""
    if not any(character.isalpha() for character in text):
        raise InputError(
            "empty", "The text has no words. Give the contract's full text.", "文本中没有文字。请提供合同全文。"
        )
    language = language_of(text)
    form = plain(text)
    labels = sorted([*_signature_blocks(form), *find_labels(form)], key=lambda label: label.start)
    items = number_clauses(form, body_labels(form, labels))
    return Document(text, language, tuple(_clauses(text, form, items)))


def _signature_blocks(form: str) -> Iterator[Label]:
    for match in SIGNATURE_BLOCK.finditer(form):
        start = match.end() - len(match[0].lstrip())
        yield Label(start, start, SIGNATURES, (Count(SIGNATURES, 1),))


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return Span(start, start + len(piece.strip()))


def _clauses(text: str, form: str, items: list[Item]) -> Iterator[Clause]:
    opening = _trimmed(text, 0, items[0].label.start if items else len(text))
    if opening.end > opening.start:
        yield Clause("0", "", "", opening.of(text), opening, "preamble" if items else "operative")
    ids = {item.id for item in items}
    lead_ins: set[Item] = set()
    for item, following in zip(items, [*items[1:], None], strict=False):
        end = following.label.start if following else len(text)
        has_items = following is not None and following.parent is item
        continues = item.parent in lead_ins
        clause = _clause(text, form, item, end, has_items=has_items, continues=continues)
        own = clause.span.of(form)
        if has_items and own and (not _FINISHED.search(own[-3:]) or _NAMES_A_LIST.search(own[-80:])):
            lead_ins.add(item)
        ends_list = continues and not has_items and (following is None or following.parent is not item.parent)
        cut = _end_of_last_item(form, clause, item) if ends_list else None
        if cut is None or clause.parent is None:
            yield clause
            continue
        last, rest = _trimmed(text, clause.span.start, cut), _trimmed(text, cut, clause.span.end)
        yield replace(clause, text=last.of(text), span=last)
        resumed = next(name for n in range(2, len(ids) + 3) if (name := f"{clause.parent}-{n}") not in ids)
        ids.add(resumed)
        yield Clause(resumed, "", "", rest.of(text), rest, parent=clause.parent)


def _clause(text: str, form: str, item: Item, end: int, *, has_items: bool, continues: bool) -> Clause:
    label = item.label
    heading = None if label.style == SIGNATURES else find_heading(form, label.end, end)
    if heading and not has_items and not form[heading[1] : end].strip():
        if continues or not label.is_major or form[heading[1] - 1] in ".。":
            heading = None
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
        continues=continues,
    )


def _end_of_last_item(form: str, clause: Clause, item: Item) -> int | None:
    """Where the parent's own words resume after a list."""
    start, end = clause.span.start, clause.span.end
    if clause.heading or (item.count.style == "decimal" and not clause.text[:1].islower()):
        return None
    if item.label.place == "line":
        cut = form.find("\n", start, end)
    else:
        cut = match.end() if (match := _SENTENCE_END.search(form, start, end)) else -1
    return cut if start < cut < end and not form[start:cut].rstrip().endswith(":") else None
