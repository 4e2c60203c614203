"""Looking at the contracts of a workspace."""

from collections.abc import Sequence
from dataclasses import replace

from aiascg import readings
from aiascg.model.text import Lang
from aiascg.workflow.context import Workspace
from aiascg.workflow.reader import Reader
from aiascg.workflow.review import Review, review
from aiascg.workflow.rewriting import check_clauses
from aiascg.workspace import drafts


def load(workspace: Workspace, name: str, revision: int | None = None) -> drafts.Revision:
    with workspace.store.read() as db:
        return drafts.latest(db, name) if revision is None else drafts.revision(db, name, revision)


def show(
    workspace: Workspace,
    name: str,
    *,
    lang: Lang = "en",
    revision: int | None = None,
    hml: bool = False,
    clauses: Sequence[str] = (),
) -> Review:
    """Each clause beside its readings, with the open questions. `clauses` narrows it to those."""
    found = load(workspace, name, revision)
    dictionary = Reader(workspace).dictionary if hml else None
    check_clauses(found.draft, clauses)
    whole = review(found.draft, lang, name=name, revision=found.number, dictionary=dictionary, only=clauses or None)
    if not clauses:
        return whole
    return replace(
        whole,
        questions=tuple(question for question in whole.questions if question.clause in clauses),
        answers=tuple(answer for answer in whole.answers if answer.question.clause in clauses),
    )


def summary(workspace: Workspace, name: str, lang: Lang) -> Review:
    """The review without its clauses, whose readings take most of the time."""
    return review(load(workspace, name).draft, lang, only=())


def readings_text(workspace: Workspace, name: str, *, lang: Lang = "en", revision: int | None = None) -> str:
    """All readings and their wordings in the other language, as `edit(all_readings=...)` takes them back."""
    return readings.write_all(load(workspace, name, revision).draft.terms, lang, wordings=True)


def list_contracts(workspace: Workspace, name: str | None = None) -> list[drafts.RevisionHead]:
    """The latest revision of each contract, or every revision of one."""
    with workspace.store.read() as db:
        return drafts.heads(db, name)
