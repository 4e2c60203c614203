"""Help for a person who is writing a reading or picking a sense."""

from collections.abc import Collection
from contextlib import suppress

from aiascg import readings
from aiascg.codic.authoring import language_of
from aiascg.model.text import Lang
from aiascg.readings.meaning import identity
from aiascg.workflow.context import Workspace
from aiascg.workflow.hml_view import Sense
from aiascg.workflow.reader import Reader
from aiascg.workflow.showing import load


def proofread(workspace: Workspace, name: str, text: str, clauses: Collection[str]) -> list[readings.Problem]:
    """What is wrong with `text`, were it to take the place of the readings of `clauses` and of its namesakes."""
    terms, dictionary, replaced = load(workspace, name).draft.terms, Reader(workspace).dictionary, set(clauses)
    restated: set[object] = set()
    with suppress(readings.ReadingError):
        restated = {identity(term) or term for term in readings.parse(text, None, terms.glossary, dictionary).items}
    others = [t for t in terms.items if replaced.isdisjoint(t.sources) and (identity(t) or t) not in restated]
    return readings.check_text(text, None, terms.glossary, dictionary, others)


def complete(workspace: Workspace, name: str, text: str, cursor: int, lang: Lang) -> list[readings.Completion]:
    return readings.complete(text, cursor, lang, load(workspace, name).draft.terms.glossary)


def senses(workspace: Workspace, word: str) -> list[Sense]:
    found = Reader(workspace).dictionary.senses(word, language_of(word))
    return [Sense(each.iid, each.en[0], each.zh[0], each.definition, each.reviewed) for each in found]
