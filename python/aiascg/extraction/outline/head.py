"""The part of a document in which it introduces itself."""

import re

from aiascg.model.document import Document

# What contracts call themselves.
KINDS = (
    "agreement|contract|lease|sublease|licen[sc]e|amendment|addendum|deed|note|guarant(?:y|ee)|memorandum|undertaking"
    "|order|terms|conditions|nda|statement|letter of intent|understanding|schedule|plan|indenture|power of attorney"
    "|certificate"
)
_LONGEST = 20_000
_INTO_THE_CLAUSES = 2_500


def opening_end(document: Document) -> int:
    first = document.clauses[0]
    return first.span.end if first.kind == "preamble" else 0


def head_of(document: Document) -> str:
    """The preamble and a little more, since some contracts name their parties in their first clause."""
    head = document.text[: min(_LONGEST, opening_end(document) + _INTO_THE_CLAUSES)].replace("\xa0", " ")
    # Text copied from a web page's source spells its quotes out. Spaces keep every offset as it was.
    head = re.sub(r"&quot;(.{1,60}?)&quot;", r'     "\1"     ', head)
    return re.sub(r"(?<=[\s(])['‘](\w[^\n()‘]{0,60}?)['’](?!\w)", r'"\1"', head)


def tidy(words: str) -> str:
    return " ".join(words.split())
