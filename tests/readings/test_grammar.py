"""The table as a grammar: it has no conflicts, and it says every node."""

import subprocess
import sys
import typing
from random import Random

import pytest
from lark import Lark
from lark.exceptions import GrammarError
from lark.lexer import Lexer
from lark.parsers.grammar_analysis import calculate_sets

from aiascg.model import expressions as e
from aiascg.model import terms as t
from aiascg.model.text import LANGUAGES
from aiascg.readings import parse, write, write_all
from aiascg.readings.form import Form, Group
from aiascg.readings.lexicon import scan_bare
from aiascg.readings.line import Line
from aiascg.readings.matcher import list_separators
from aiascg.readings.problems import ReadingError
from aiascg.readings.table import TABLE
from aiascg.readings.writer import Writer
from tests.support.random_terms import RandomTerms


class NoLexer(Lexer):
    def __init__(self, configuration):
        pass

    def lex(self, text):
        return iter(())


def lalr(table, lang):
    """The table's LALR(1) parser, with each run of keywords as a token, and the keywords by token name."""
    keywords, terminals, lists = {}, set(), {}

    def symbol(part):
        if isinstance(part, str):
            keys = " ".join(Line(part).keys).strip()
            return keywords.setdefault(keys, f"K{len(keywords)}") if keys else ""
        if isinstance(part, Group):
            return f"({' '.join(map(symbol, part.parts))})?"
        item = part.kind if part.kind in table else part.kind.upper()
        if part.kind not in table:
            terminals.add(item)
        if part.joiner is None:
            return item
        name = f"{part.kind}_{part.joiner}"
        lists[name] = [item, *(f"{name} {symbol(text)} {item}" for text in list_separators(part.joiner, lang))]
        return name

    rules = {
        kind: [" ".join(map(symbol, parts)) for form in forms for parts in form.templates(lang)]
        for kind, forms in table.items()
        if any(form.templates(lang) for form in forms)
    }
    for kind, bodies in rules.items():
        if len(set(bodies)) < len(bodies):
            raise GrammarError(f"two rows of {kind} read alike")
    text = "".join(f"{kind}: {' | '.join(bodies)}\n" for kind, bodies in (rules | lists).items())
    text += f"%declare {' '.join([*terminals, *keywords.values()])}\n"
    parser = Lark(text, start="line", parser="lalr", lexer=NoLexer, strict=True)
    return parser, {name: keys for keys, name in keywords.items()}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_grammar_has_no_conflict_and_no_bare_word_swallows_a_keyword(lang):
    parser, keywords = lalr(TABLE, lang)

    _, follow, _ = calculate_sets(parser.rules)
    kinds = {"VERB": "verb", "VALUE": "unit", "QUANTITY": "unit", "MONEY": "unit", "UNITS": "unit"}
    pairs = [
        (kinds[symbol.name], keywords[after.name])
        for symbol, following in follow.items()
        if symbol.name in kinds
        for after in following
        if after.name in keywords
    ]
    word = "crate" if lang == "en" else "箱"
    assert len(pairs) > 50
    for kind, keys in pairs:
        text = f"{word} {keys}" if lang == "en" else word + keys.replace(" ", "")
        assert scan_bare(kind, lang, text, 0) == word, (kind, keys)


@pytest.mark.parametrize(
    "template", ["{left:expression} plus {right:expression}", "{left:operand} plus {right:operand}"]
)
def test_a_conflicting_row_would_be_caught(template):
    with pytest.raises(GrammarError, match=r"conflict|collision|alike"):
        lalr(
            TABLE
            | {
                "line": [Form(None, "{:expression}", None)],
                "expression": [*TABLE["expression"], Form(e.Binary, template, None)],
            },
            "en",
        )


def test_a_line_with_two_readings_is_refused(monkeypatch):
    from aiascg.readings.matcher import _rows

    monkeypatch.setitem(TABLE, "term", [*TABLE["term"], Form(t.Zone, "Prose only", None, name="UTC")])
    _rows.cache_clear()
    try:
        with pytest.raises(ReadingError, match="two ways"):
            parse("1 Prose only.")
    finally:
        _rows.cache_clear()


def test_every_node_has_a_row():
    said = {form.node for forms in TABLE.values() for form in forms} | set(typing.get_args(e.Value))
    assert said >= {*typing.get_args(t.Term), *typing.get_args(t.Action), *typing.get_args(e.Expression)}


def test_random_trees_reach_every_row(monkeypatch):
    used, fill = set(), Writer._parts
    monkeypatch.setattr(Writer, "_parts", lambda self, parts, node: used.add(parts) or fill(self, parts, node))
    terms = RandomTerms(Random(0)).terms(900)
    for lang in LANGUAGES:
        write_all(terms, lang, wordings=True)
        rows = {form.templates(lang)[0] for forms in TABLE.values() for form in forms if form.templates(lang)}
        assert rows - used == set()


def test_a_part_of_a_term_is_written_as_a_phrase():
    terms = parse("1 [Fee payment]: [Buyer] shall pay (2% of [Price]) to [Seller].")
    action = terms.items[0].action
    assert write(action, terms.glossary, "en") == "pay (2% of [Price]) to [Seller]"
    assert write(action.amount, terms.glossary, "en") == "2% of [Price]"


def test_writing_does_not_import_the_parser():
    code = (
        "import sys; from aiascg.model.terms import Prose; from aiascg.readings import write;"
        "write(Prose(), {}, 'zh'); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "aiascg.readings.writer" in modules
    assert not {"aiascg.readings.parser", "aiascg.readings.matcher", "lark"} & set(modules)
