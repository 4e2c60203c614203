"""References to a clause that does not exist, or to one about something else."""

import re
from collections.abc import Iterator

from aiascg.checks.contract import Contract
from aiascg.model.document import Clause, CrossReference
from aiascg.model.findings import Finding
from aiascg.model.patterns import pattern
from aiascg.model.text import Span

_AMENDS = pattern(r"amendment|addendum|supplement|补充|变更协议", re.IGNORECASE)
_STATED_HEADING = pattern(r" ?[(“\"](?P<heading>[^()“”\"\d]{2,50})[)”\"]")
_MORE_NUMBERS = r"(?: ?\(\w{1,4}\)|(?:,|,? (?:or|and|to|through)| ?[-–]|) ?\(?\w{0,3}\d[\w.]*\)?|[-–]\(\w\))"
_OF_ANOTHER = pattern(
    rf"[.-] ?\d{{3}}|(?>{_MORE_NUMBERS}){{0,8}}(?: (?:or|and) \(\w+\))? (?:thereof|of (?:such|that|said"
    r"|the(?! (?:agreement|contract)\b)))\b"
)
_AFTER_A_CODE = pattern(r"\b(?:c\.?f\.?r|u\.?s\.?c|d?fars?)\b[^a-z]{0,24}(?:and |or )?$")
_A_LETTERED_ITEM = pattern(r"(?<=\d)\.?([A-Za-z])$")
_FEWEST_NUMBERED = 2
_MOST_MISSING = 6  # with more, it is the numbering that could not be read


def wrong_references(contract: Contract) -> Iterator[Finding]:
    """An amendment cites the clauses of the contract that it amends, so its references are not judged."""
    if _AMENDS.search(contract.analysis.title_zone.title or ""):
        return
    numbered = [clause for clause in contract.clauses.values() if clause.label]
    if len(numbered) < _FEWEST_NUMBERED:
        return
    by_heading = {_key(clause.heading): clause for clause in reversed(numbered) if clause.heading}
    unresolved = [one for one in contract.references if one.target is None and not _is_elsewhere(contract, one)]
    if not any(id_.isalpha() and id_.isupper() for id_ in contract.clauses):  # then letters are recitals, or unread
        unresolved = [one for one in unresolved if not one.cited.isalpha()]
    if len({one.cited for one in unresolved}) <= _MOST_MISSING:
        absent = (one for one in unresolved if not _is_in_the_text(contract, one) and not _is_in_a_gap(contract, one))
        yield from (_missing(contract, one, numbered) for one in absent)
    for reference in contract.references:
        if reference.target and (stated := _STATED_HEADING.match(contract.plain, reference.span.end)):
            meant = by_heading.get(_key(stated["heading"]))
            around = contract.above(contract.clauses[reference.target])
            if meant and around[0].heading and not any(_key(stated["heading"]) in _key(c.heading) for c in around):
                words = contract.quote(reference.span)
                yield contract.finding(
                    "wrong_clause",
                    [Span(reference.span.start, stated.end())],
                    f"“{words}” is headed “{around[0].heading}”. “{meant.heading}” is clause {meant.id}.",
                    f"“{words}”的标题是“{around[0].heading}”，“{meant.heading}”则是条款 {meant.id}。",
                )


def _is_elsewhere(contract: Contract, reference: CrossReference) -> bool:
    """Whether it cites another instrument. A number in the hundreds is a statute's."""
    start, end = reference.span.start, reference.span.end
    is_a_statute = re.match(r"\d{3}", reference.cited) or _AFTER_A_CODE.search(
        contract.plain, max(start - 40, 0), start
    )
    return bool(is_a_statute or _OF_ANOTHER.match(contract.plain, end) or contract.plain.startswith("(", start))


def _key(heading: str) -> str:
    return re.sub(r"\W", "", heading.lower())


def _is_in_the_text(contract: Contract, reference: CrossReference) -> bool:
    """Whether the number opens a passage, though the layout was too damaged for it to become a clause."""
    number, _, item = _A_LETTERED_ITEM.sub(r"(\1)", reference.cited).lower().partition("(")
    if contract.is_chinese:
        return False
    if contract.sentence_at(reference.span).span.of(contract.text).rstrip(". ") == reference.span.of(contract.text):
        return True  # it stands alone, so it is a label and cites nothing
    label = re.compile(rf"(?<![\w.$(]){re.escape(number)}(?:\.0?)?(?![.,]?\d)[\s:-]*(?=[A-Za-z(\"“])")
    for match in label.finditer(contract.text):
        before = contract.text[max(match.start() - 30, 0) : match.start()]
        is_cited = re.search(r"(?:[a-z,§]|\d-)\s*$", before) and not re.search(
            r"(?:^|\n|[^a-z,\s]\s+)\s*(?:Section|Article)\s*$", before
        )
        is_a_label = "." in number or re.search(r"(?i:section|article|clause)\s*$", before) or "." in match[0]
        is_cited = is_cited and "\n" not in before[-3:]
        if number.count(".") > 1:  # nothing else is numbered so
            is_cited = any(one.span.start <= match.start() < one.span.end for one in contract.references)
        if is_a_label and not is_cited:
            item_label = rf"\s\(?{re.escape(item.partition(')')[0])}(?:\)|\. )"
            return not item or bool(re.search(item_label, contract.plain[match.end() - 1 : match.end() + 6000]))
    return False


def _is_in_a_gap(contract: Contract, reference: CrossReference) -> bool:
    """Whether the numbering runs on both sides of it, which shows a number that could not be read."""
    stem, dot, last = reference.cited.rpartition(".")
    neighbours = (f"{stem}{dot}{int(last) + step}" for step in (-1, 1)) if last.isdigit() else [""]
    return all(neighbour in contract.clauses for neighbour in neighbours)


def _missing(contract: Contract, reference: CrossReference, numbered: list[Clause]) -> Finding:
    words = contract.quote(reference.span)
    en, zh = f"“{words}” does not exist.", f"“{words}”不存在。"
    stem = re.sub(r"(?:\.?\w+|\(\w+\))$", "", reference.cited)
    siblings = [clause.id for clause in numbered if re.fullmatch(rf"{re.escape(stem)}(?:\.?\d+|\(\w+\))", clause.id)]
    siblings = [id_ for id_ in siblings if not stem or not id_[len(stem)].isdigit()]
    if siblings:
        en += f" Clause {stem} ends at {siblings[-1]}." if stem else f" The last clause is {siblings[-1]}."
        zh += f"条款 {stem} 到 {siblings[-1]} 为止。" if stem else f"最后一条是第{siblings[-1]}条。"
    return contract.finding("missing_clause", [reference.span], en, zh)
