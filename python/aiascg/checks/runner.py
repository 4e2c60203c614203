"""Every check, run over one contract."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from aiascg import readings
from aiascg.checks.codes import CODES
from aiascg.checks.conflicts import reports
from aiascg.checks.contract import Contract, finding_id
from aiascg.checks.drafting import arithmetic, dates, names, references, self_dealing, values
from aiascg.checks.terms import arising, limits, opposed
from aiascg.model.findings import Finding


def _invalid_terms(contract: Contract) -> Iterator[Finding]:
    for found in readings.validate(contract.terms):
        clauses = (contract.clauses[id_] for id_ in found.clauses if id_ in contract.clauses)
        spans = tuple(clause.span for clause in clauses if clause.text)
        yield replace(found, id=finding_id(found.code, [found.id]), spans=spans)


Check = Callable[[Contract], Iterable[Finding]]

_OF_THE_TERMS: tuple[Check, ...] = (
    _invalid_terms,
    arising.dead_ends,
    limits.past_the_calendar,
    limits.uncapped_penalties,
    opposed.opposed_terms,
)
_OF_THE_PROSE: tuple[Check, ...] = (
    references.wrong_references,
    values.faulty_values,
    names.undefined_parties,
    names.undefined_terms,
    self_dealing.self_dealing,
    dates.impossible_dates,
    arithmetic.faulty_arithmetic,
    reports.conflicts,
)


def findings_in(contract: Contract) -> list[Finding]:
    """In the order of the text. Those about terms that no clause gave come last.

    Two sums that fail to fit each other are reported as a fault of arithmetic, and not again as a conflict.
    """
    wanted = _OF_THE_TERMS + (_OF_THE_PROSE if contract.sentences else ())
    found = list(dict.fromkeys(finding for check in wanted for finding in check(contract)))
    reckoned = [set(one.spans) for one in found if one.code in CODES and CODES[one.code].group == "amount"]
    found = [one for one in found if one.code != "two_sums" or not any(map(set(one.spans).issubset, reckoned))]
    found.sort(key=lambda finding: finding.spans[0].start if finding.spans else len(contract.text))
    seen: Counter[str] = Counter()
    for index, finding in enumerate(found):  # a contract can hold the same faulty words twice
        seen[finding.id] += 1
        if seen[finding.id] > 1:
            found[index] = replace(finding, id=f"{finding.id}-{seen[finding.id]}")
    return found
