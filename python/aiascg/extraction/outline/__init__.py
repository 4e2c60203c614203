"""What a contract says about itself: its title zone, its defined terms and its references to its own clauses."""

from aiascg.extraction.outline.definitions import defined_terms
from aiascg.extraction.outline.references import ClauseIndex, cross_references
from aiascg.extraction.outline.zone import title_zone

__all__ = ["ClauseIndex", "cross_references", "defined_terms", "title_zone"]
