"""One revision of a contract that is being negotiated."""

import msgspec

from aiascg.model.analysis import Analysis
from aiascg.model.glossary import Glossary
from aiascg.model.hml import Corrections
from aiascg.model.questions import Question
from aiascg.model.terms import Term, Terms

DRAFT_FORMAT = 1


class Decisions(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that people decided, kept apart from the reader's proposal so that the prose can be read again under it."""

    answers: dict[str, str] = {}
    answered: dict[str, Question] = {}
    corrections: Corrections = Corrections()
    second_opinion: bool = False
    written: tuple[Term, ...] = ()
    wordings: Glossary = {}
    rewritten: tuple[str, ...] = ()  # clauses of which the proposal is set aside whole
    written_for: dict[str, str] = {}  # each clause's text when its reading was written
    dismissed: dict[str, str] = {}  # the reason, by finding id


class Draft(msgspec.Struct, frozen=True):
    """`terms` is what would be signed: the proposal in `analysis`, under people's `decisions`."""

    format: int
    analysis: Analysis
    terms: Terms
    decisions: Decisions = Decisions()
