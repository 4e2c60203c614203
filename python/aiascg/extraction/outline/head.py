"""The part of a document in which it introduces itself."""

from aiascg.model.document import Document

_LONGEST = 20_000
_INTO_THE_CLAUSES = 1_500


def head_of(document: Document) -> str:
    """The preamble and a little more, since some contracts name their parties in their first clause."""
    first = document.clauses[0]
    end = first.span.end if first.kind == "preamble" else 0
    return document.text[: min(_LONGEST, max(end, 2_500) + _INTO_THE_CLAUSES)]


def tidy(words: str) -> str:
    return " ".join(words.split())
