"""Parties as the signature blocks name them."""

import re

from aiascg.extraction.outline.head import tidy
from aiascg.extraction.outline.mentions import Mention
from aiascg.extraction.outline.names import NAME, is_organisation
from aiascg.model.document import Document
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

_SIGNS = pattern(r"(?i)\bby ?[:_/]|/s/|\bsignature\b")
# In a text that has lost its line breaks, capitals part a name from the title of the signer before.
_CAPITALS = pattern(r"(?<![\w.])[A-Z][A-ZÀ-Þ\d&.,'-]+(?: [A-ZÀ-Þ\d&.,'()-]+){1,12}$")
_SIGNER = pattern(r"(?i).*\b(?:officer|president|director|secretary|signatory|counsel|member|attest) (?=\S+ \S)")
_LONGEST = 8_000


def signatories(document: Document) -> list[Mention]:
    """The companies that sign, for a contract that names them nowhere else."""
    blocks = (clause.span.start for clause in document.clauses if clause.kind == "signatures")
    offset = max(0, next(blocks, len(document.text) - _LONGEST) - 2_000)
    closing = document.text[offset : offset + _LONGEST + 2_000]
    found: dict[str, Mention] = {}
    for match in _SIGNS.finditer(closing):
        window = max(0, match.start() - 120)
        line = closing[window : match.start()].rstrip(" \n:")
        name = _CAPITALS.search(line) or next((one for one in NAME.finditer(line) if one.end() == len(line)), None)
        if name is None or re.search(r"(?i)\bby:? *$", line[: name.start()]):  # it signs for another
            continue
        words = _SIGNER.sub("", tidy(name[0]))
        half = len(words) // 2
        words = words[:half] if words[:half] == words[half + 1 :] else words  # once above each of two signatures
        if is_organisation(re.sub(r" [IVX]+$", "", words)):
            span = Span(offset + window + name.start(), offset + window + name.end())
            found.setdefault(words.lower(), Mention(words, span))
    return list(found.values())
