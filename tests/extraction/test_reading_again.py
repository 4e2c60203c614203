"""What is kept between readings, or made late, changes no result."""

import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

from aiascg.codic import Dictionary
from aiascg.document import read_text
from aiascg.extraction.reader import analyse, interpret, parse
from aiascg.model.hml import Corrections
from aiascg.model.patterns import compile_all

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*/contract.txt"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.parent.name)
def test_one_parse_serves_every_set_of_answers(path):
    doubtful = "1. The Buyer shall promptly pay $500 to the Seller, or else by 03/04/2027.\n"
    document = read_text(f"{path.read_text('utf-8')}\n\nSCHEDULE 9\n\n{doubtful}")
    parsed = parse(document, Dictionary.core(), Corrections())
    unanswered = interpret(parsed, {})
    answers = {question.id: question.choices[0].value for question in unanswered.questions}
    assert answers
    assert interpret(parsed, answers) == analyse(document, answers=answers) != unanswered
    assert interpret(parsed, {}) == unanswered


def test_patterns_that_no_other_test_reaches_compile_too():
    for name in ("document", "codic", "extraction", "checks"):
        package = import_module(f"aiascg.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    assert len(compile_all()) > 500
