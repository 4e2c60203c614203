"""One revision of a contract that is being negotiated."""

import msgspec

from aiascg.model.analysis import Analysis
from aiascg.model.terms import Term, Terms

DRAFT_FORMAT = 1


class Draft(msgspec.Struct, frozen=True):
    """`terms` is what would be signed: the reader's proposal in `analysis`, with people's changes on top.

    `written` are the terms that people wrote, and `written_for` the text that each rewritten clause had at the time.
    """

    format: int
    analysis: Analysis
    terms: Terms
    answers: dict[str, str] = {}
    written: tuple[Term, ...] = ()
    written_for: dict[str, str] = {}
    dismissed: dict[str, str] = {}  # the reason, by finding id
