"""The title zone: what the contract is called, who made it, when, and under which law."""

from aiascg.extraction.outline.dating import contract_date, days_of
from aiascg.extraction.outline.law import governing_law
from aiascg.extraction.outline.parties import find_parties
from aiascg.extraction.outline.titles import find_title
from aiascg.model.document import Document, TitleZone
from aiascg.model.text import Span


def title_zone(document: Document) -> TitleZone:
    dated = contract_date(document)
    days = days_of(dated) if dated else []
    certain = len(days) == 1
    return TitleZone(
        title=find_title(document),
        parties=find_parties(document),
        date=days[0] if certain else None,
        governing_law=governing_law(document),
        date_choices=() if certain else tuple(days),
        date_span=Span(dated.start, dated.end) if dated else None,
    )
