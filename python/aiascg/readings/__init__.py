"""Terms as controlled sentences of English and Chinese, and back. Each part is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aiascg.readings.changes import Change as Change
    from aiascg.readings.changes import diff as diff
    from aiascg.readings.completion import Completion as Completion
    from aiascg.readings.completion import complete as complete
    from aiascg.readings.notation import mnl as mnl
    from aiascg.readings.parser import parse as parse
    from aiascg.readings.problems import Problem as Problem
    from aiascg.readings.problems import ReadingError as ReadingError
    from aiascg.readings.proofreading import check_text as check_text
    from aiascg.readings.table import GRAMMAR_VERSION as GRAMMAR_VERSION
    from aiascg.readings.validation import validate as validate
    from aiascg.readings.wordings import prune as prune
    from aiascg.readings.wordings import untranslated as untranslated
    from aiascg.readings.writer import write as write
    from aiascg.readings.writer import write_all as write_all

_MODULES = {
    "Change": "changes",
    "Completion": "completion",
    "GRAMMAR_VERSION": "table",
    "Problem": "problems",
    "ReadingError": "problems",
    "check_text": "proofreading",
    "complete": "completion",
    "diff": "changes",
    "mnl": "notation",
    "parse": "parser",
    "prune": "wordings",
    "untranslated": "wordings",
    "validate": "validation",
    "write": "writer",
    "write_all": "writer",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
