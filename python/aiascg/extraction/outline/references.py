"""A contract's references to its own clauses."""

import re

from aiascg.codic import fold
from aiascg.codic.values.references import references
from aiascg.extraction.outline.head import KINDS
from aiascg.model.document import Clause, CrossReference, Document
from aiascg.model.numerals import chinese, roman_number
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

Path = tuple[str, ...]
_MAY_REFER = pattern(r"clause|section|article|paragraph|\b(?:cl|sec|art|para)\.|§|[条款项條項]")
_OF = pattern(
    r"(?: ?\([^()]{1,60}\))?(?:(?:,| and| or| to| through|,? and/or) [\w.()]{1,12}){0,6},? (?:of|in|to) "
    rf"(?:(?P<schedule>(?:schedule|exhibit|annex|appendix) \w{{1,4}})\b"
    rf"|(?:the|that certain|said|such) (?P<other>(?:[\w&-]+ ){{0,6}}?(?:{KINDS}|rules|policy|by-?laws)\b))"
)
_AFTER_ANOTHER = pattern(r"(?:》|[原主](?:合同|协议)|\b(?:regulations?|act|rules?|erisa))(?:中|之|的)? ?$")
# "of ERISA", or the rest of a regulation's number, as in 1.704-2.
_OF_A_STATUTE = pattern(r" of (?:the )?(?!TH)[A-Z]{3,6}\b|(?<=\.\d{3})-\d")


def _path(number: str) -> Path:
    """What "IV", "4" and "4.0" share, and "3.2", "3.02" and "3(2)"."""
    parts = [part.lstrip("0") or "0" for part in re.findall(r"\d+|[A-Za-z]+", number)]
    if parts and parts[0].isupper() and not number.startswith("(") and (value := roman_number(parts[0])):
        parts[0] = str(value)
    return tuple(part.lower() for part in (parts[:-1] if len(parts) > 1 and parts[-1] == "0" else parts))


class ClauseIndex:
    def __init__(self, document: Document) -> None:
        self._clauses = {clause.id: clause for clause in document.clauses}
        self._by_path: dict[Path, Clause] = {}
        self._chinese = document.language == "zh"
        numbered = any(clause.label for clause in document.clauses)
        for clause in document.clauses:
            if "-" not in clause.id and (clause.label or (clause.kind == "operative" and not numbered)):
                self._by_path.setdefault(_path(clause.id), clause)
        for path, clause in list(self._by_path.items()):  # 4.1 with no heading 4 above it
            if len(path) > 1 and clause.parent is None:
                self._by_path.setdefault(path[:1], clause)

    def resolve(self, cited: str, from_clause: str | None = None) -> str | None:
        """The clause that holds what is cited. A schedule's own numbers come before those of the body."""
        path, around = _path(cited), self._around(from_clause)
        outer = around[-1].id if around else ""
        if cited.startswith("("):
            scopes = [*(_path(clause.id) for clause in around), ()]
        elif re.match(r"[A-Z][a-z]", outer):
            scopes = [_path(outer), ()]
        else:  # "Section 2", said in Article IV
            scopes = [(), _path(outer)] if outer.isupper() else [()]
        exact = (self._by_path.get(scope + path) for scope in scopes)
        found = next(filter(None, exact), None) or next(
            filter(None, (self._holder(scope + path) for scope in scopes)), None
        )
        if found is None and cited.startswith("(") and around and around[0].text.count(cited) > 1:
            found = around[0]
        return found.id if found else None

    def _around(self, clause_id: str | None) -> list[Clause]:
        around = []
        while clause_id in self._clauses:
            around.append(self._clauses[clause_id])
            clause_id = around[-1].parent
        return around

    def _holder(self, path: Path) -> Clause | None:
        """The clause in whose own words the item stands: as "(b)" within a sentence, or as an unnumbered 款."""
        length = next((length for length in range(len(path) - 1, 0, -1) if path[:length] in self._by_path), None)
        if length is None:
            return None
        clause, item = self._by_path[path[:length]], path[length]
        form = fold(clause.text)
        if f"({item})" in form or (item.isdecimal() and f"({chinese(int(item))})" in form):
            return clause
        if item.isdecimal() and length == 1 and self._chinese and int(item) <= form.count("\n") + 1:
            return self._by_path.get((path[0], *path[2:]), clause)
        return None


def cross_references(document: Document) -> tuple[CrossReference, ...]:
    """References to statutes and to other contracts are left out."""
    index = ClauseIndex(document)
    found = []
    for clause in document.clauses:
        if clause.kind != "operative" or not _MAY_REFER.search(clause.text.lower()):
            continue
        form, statute_end = fold(clause.text), None
        for reference in sorted(references(form, clause.text), key=lambda one: one.start):
            of = _OF.match(form, reference.end)
            elsewhere = (
                (of and of["other"])
                or _AFTER_ANOTHER.search(form, max(0, reference.start - 16), reference.start)
                or _OF_A_STATUTE.match(clause.text, reference.end)
                or reference.start - 1 == statute_end
            )
            if reference.reference is None or elsewhere:
                statute_end = reference.end
                continue
            cited = reference.reference.clause
            target = index.resolve(f"{of['schedule'].title()}.{cited}") if of else index.resolve(cited, clause.id)
            span = Span(clause.span.start + reference.start, clause.span.start + reference.end)
            if target or not of:
                found.append(CrossReference(clause.id, span, cited, target))
    return tuple(found)
