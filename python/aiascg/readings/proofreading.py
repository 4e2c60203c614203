"""All that is wrong with a text of readings, each at its line and column."""

from collections.abc import Sequence

from aiascg.model.glossary import Glossary
from aiascg.model.terms import Term, Terms
from aiascg.model.text import Lang
from aiascg.readings.lexicon import plain
from aiascg.readings.naming import Concepts
from aiascg.readings.parser import read
from aiascg.readings.problems import Problem
from aiascg.readings.validation import faults


def check_text(
    text: str,
    lang: Lang | None = None,
    glossary: Glossary | None = None,
    dictionary: Concepts | None = None,
    others: Sequence[Term] = (),
) -> list[Problem]:
    """The lines that cannot be read or, if all can, the errors in what they mean beside the contract's `others`."""
    parsed = read(text, lang, glossary, dictionary)
    if parsed.problems:
        return parsed.problems
    terms = Terms((*others, *parsed.terms.items), parsed.terms.glossary)
    problems = []
    for fault in faults(terms):
        if fault.term >= len(others) and fault.severity == "error":
            place = parsed.places[fault.term - len(others)]
            nearest = fault.nearest and terms.wording(fault.nearest, place.lang)
            phrase = plain(fault.phrase[place.lang])
            column = (phrase and plain(place.text).find(phrase) + 1) or place.columns.get(fault.subject or "", 1)
            problems.append(Problem(place.line, column, fault.code, fault.message, nearest=nearest))
    return sorted(problems, key=lambda problem: (problem.line, problem.column))
