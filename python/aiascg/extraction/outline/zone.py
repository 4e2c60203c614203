"""The title zone: what the contract is called, who made it, when, and under which law."""

from aiascg.extraction.outline.dating import contract_date
from aiascg.extraction.outline.law import governing_law
from aiascg.extraction.outline.parties import find_parties
from aiascg.extraction.outline.titles import find_title
from aiascg.model.document import Document, TitleZone
from aiascg.model.expressions import Day, Moment
from aiascg.model.text import Span


def title_zone(document: Document) -> TitleZone:
    dated = contract_date(document)
    readings = [] if dated is None else [dated.value] if dated.value else dated.candidates
    days = tuple(
        one.value if isinstance(one, Day) else one.value.date() for one in readings if isinstance(one, Day | Moment)
    )
    certain = dated is not None and dated.value is not None
    return TitleZone(
        title=find_title(document),
        parties=find_parties(document),
        date=days[0] if certain else None,
        governing_law=governing_law(document),
        date_choices=() if certain else days,
        date_span=Span(dated.start, dated.end) if dated else None,
    )
