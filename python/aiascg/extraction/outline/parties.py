"""A contract's parties: those that it introduces, or else those that sign it or bear its duties."""

from collections import Counter

from aiascg.extraction.outline import english_parties
from aiascg.extraction.outline.head import head_of, opening_end
from aiascg.extraction.outline.mentions import Mention
from aiascg.extraction.outline.names import is_role
from aiascg.extraction.outline.signatories import signatories
from aiascg.extraction.outline.subjects import add_chinese_subjects, add_english_subjects
from aiascg.model.document import Document, NamedParty

_SAMPLE = 150_000


def find_parties(document: Document) -> tuple[NamedParty, ...]:
    start = opening_end(document)
    body = document.text[start : start + _SAMPLE]
    if document.language == "zh":
        from aiascg.extraction.outline import chinese_parties  # slow to compile

        mentions = chinese_parties.introduced(head_of(document), start, body)
        add_chinese_subjects(mentions, body)
    else:
        mentions = english_parties.introduced(head_of(document)) or signatories(document)
        for mention in mentions:
            if mention.name and not mention.aliases and is_role(mention.name):  # between the Seller and the Buyer
                mention.aliases = [mention.name]
                mention.name = mention.span = None
        add_english_subjects(mentions, body, document.text[:_SAMPLE])
    return _settled(mentions, body)


def _settled(mentions: list[Mention], body: str) -> tuple[NamedParty, ...]:
    """An alias that two parties share names neither."""
    holders = Counter(alias for mention in mentions for alias in {alias.lower() for alias in mention.aliases})
    parties: dict[tuple[str, ...], NamedParty] = {}
    for mention in mentions:
        own = {alias.lower(): _as_used(alias, body) for alias in mention.aliases if holders[alias.lower()] == 1}
        aliases = tuple(sorted(own.values(), key=body.count, reverse=True) or [mention.name or mention.aliases[0]])
        parties.setdefault(aliases, NamedParty(mention.name, aliases, mention.span))
    return tuple(parties.values())


def _as_used(alias: str, body: str) -> str:
    """A form's "LENDER:" is "Lender" in its clauses."""
    return max((alias, alias.title()), key=body.count) if alias.isupper() else alias
