"""Importing this loads the readers of both languages, so that a process forked afterwards starts at once."""

from importlib import import_module

from aiascg.document import read_text
from aiascg.model.draft import Decisions
from aiascg.model.patterns import compile_all
from aiascg.workflow.composition import compose
from aiascg.workflow.reader import Reader

_OF_THE_SERVER = ("aiascg.workflow.hosted.uploads", "aiascg.workflow.hosted.statements")


def load_readers() -> None:
    for module in ("aiascg.document.word", "aiascg.engine.evaluation", *_OF_THE_SERVER, "sqlalchemy.dialects.sqlite"):
        import_module(module)
    # A word outside the core waits for CC-CEDICT, whose thread must have ended before a fork.
    for text in (
        "1. The Buyer shall pay USD 10 for quinces within 5 days.",
        "第一条 甲方应于5日内向乙方支付货款10元。",
    ):
        compose(Reader().analyse(read_text(text), Decisions()), Decisions())
    compile_all()


load_readers()
