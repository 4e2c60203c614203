"""Reading a few clauses as a contract between a seller and a buyer."""

from aiascg import readings
from aiascg.document import read_text
from aiascg.extraction import analyse
from aiascg.model.document import NamedParty, TitleZone


def read(text, answers=None, **options):
    aliases = ("Seller", "Buyer") if text.isascii() else ("甲方", "乙方")
    zone = TitleZone(None, tuple(NamedParty(None, (alias,)) for alias in aliases), None, None)
    return analyse(read_text(text), answers=answers or {}, title_zone=zone, **options)


def written(analysis):
    return readings.write_all(analysis.terms, analysis.document.language)
