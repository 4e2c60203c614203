"""`draft` and `edit`: each makes a new revision, or changes nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from sqlalchemy import Connection

from aiascg import readings
from aiascg.model.document import Document
from aiascg.model.draft import Decisions, Draft
from aiascg.model.errors import InputError
from aiascg.model.hml import Corrections
from aiascg.model.questions import Question
from aiascg.model.terms import Key, Party, Terms
from aiascg.model.text import LANGUAGES, Text
from aiascg.workflow import rewriting
from aiascg.workflow.composition import compose
from aiascg.workflow.context import Workspace
from aiascg.workflow.edits import Editor, Edits
from aiascg.workflow.questions import open_questions
from aiascg.workflow.reader import Reader
from aiascg.workspace import agreements, concepts, drafts

if TYPE_CHECKING:
    from aiascg.document import Changes

_FAULTS_IN_MESSAGE = 10

# Runs in the transaction that stores a revision, with its number, and can still refuse it.
Alongside = Callable[[Connection, int], None]


@dataclass(frozen=True, slots=True)
class Revised:
    """`changes` are by meaning. `voided` are the parties whose signatures were on the revision before."""

    name: str
    revision: int
    is_new: bool
    changes: tuple[Text, ...]
    voided: tuple[Text, ...]
    questions: tuple[Question, ...]
    published: bool


def draft(
    workspace: Workspace,
    file: str | Path | Document,
    *,
    name: str,
    changes: "Changes" = "accept",
    second_opinion: bool = False,
    base: int | None = None,
    author: str = "",
    **edits: Any,
) -> Revised:
    """Read a contract into terms. `edits` are the fields of `Edits`, such as `parties` and `zone`.

    A new text under a known name is that contract's next revision, and keeps the decisions about unchanged clauses.
    `changes` says how to read tracked changes. With `base`, it is refused unless that revision is the latest.
    """
    from aiascg.document import read_file

    wanted = Edits(**edits)
    document = file if isinstance(file, Document) else read_file(Path(file), changes=changes)
    with workspace.store.read() as db:
        before = drafts.latest(db, name) if drafts.exists(db, drafts.check_name(name)) else None
        remembered = concepts.corrections(db)
    check_base(name, before, base)
    editor = reread(workspace, document, before.draft if before else None, remembered, second_opinion=second_opinion)
    return revise(workspace, name, before, editor, wanted, author, _remember(editor))


def reread(
    workspace: Workspace,
    document: Document,
    old: Draft | None,
    remembered: Corrections,
    *,
    second_opinion: bool = False,
) -> Editor:
    """A new text, under the decisions of `old` that still hold."""
    decisions = _carried_over(old, document) if old else Decisions()
    corrections = _applicable(remembered, decisions.corrections, document)
    decisions = replace(decisions, corrections=corrections, second_opinion=second_opinion or decisions.second_opinion)
    reader = Reader(workspace)
    return Editor(workspace, reader, _without_stray_keys(compose(reader.analyse(document, decisions), decisions)))


def edit(
    workspace: Workspace, name: str, *, base: int | None = None, author: str = "", remember: bool = True, **edits: Any
) -> Revised:
    """Answer questions, rewrite readings or change settings. `edits` are the fields of `Edits`.

    With `base`, it is refused unless that revision is the latest. `remember` keeps splits and senses for later drafts.
    """
    wanted = Edits(**edits)
    with workspace.store.read() as db:
        before = drafts.latest(db, name)
    check_base(name, before, base)
    editor = Editor(workspace, Reader(workspace), before.draft)
    return revise(workspace, name, before, editor, wanted, author, _remember(editor) if remember else None)


def _remember(editor: Editor) -> Alongside:
    def keep(db: Connection, _number: int) -> None:
        for run, words in editor.corrected.splits.items():
            concepts.remember(db, "split", run, "|".join(words))
        for word, iid in editor.corrected.senses.items():
            concepts.remember(db, "sense", word, iid)

    return keep


def check_base(name: str, latest: drafts.Revision | None, base: int | None) -> None:
    if base is not None and base != (latest.number if latest else 0):
        raise drafts.stale_revision(name)


def _carried_over(old: Draft, document: Document) -> Decisions:
    """An answer holds only for the words that it was about."""
    texts = {clause.id: clause.text for clause in document.clauses}
    changed = {clause.id for clause in old.analysis.document.clauses if texts.get(clause.id) != clause.text}
    return rewriting.forget_answers(old.decisions, changed)


def _applicable(remembered: Corrections, own: Corrections, document: Document) -> Corrections:
    """A draft travels to the other side, so it takes only the corrections for words that it has."""
    if remembered == Corrections():
        return own
    from aiascg.codic import fold

    text = " ".join(fold(document.text).split())
    return Corrections(
        {run: words for run, words in remembered.splits.items() if run in text} | own.splits,
        {word: iid for word, iid in remembered.senses.items() if word in text} | own.senses,
    )


def _without_stray_keys(start: Draft) -> Draft:
    parties = {party.name for party in start.terms.of_type(Party)}
    stray = [key for key in start.terms.of_type(Key) if key.party not in parties]
    return compose(start.analysis, rewriting.remove_terms(start, stray)) if stray else start


def revise(
    workspace: Workspace,
    name: str,
    before: drafts.Revision | None,
    editor: Editor,
    edits: Edits,
    author: str,
    alongside: Alongside | None = None,
) -> Revised:
    start = editor.draft.terms
    editor.apply(edits)
    after = editor.draft
    _refuse_new_faults(start, after.terms)
    is_new = before is None or after != before.draft
    number = before.number if before else 0
    with workspace.store.write() as db:
        signed = agreements.signers(db, name) if before else []
        if is_new:
            number = drafts.add(db, name, after, after=number, author=author, created=workspace.clock()).number
        still_signed = agreements.signers(db, name) if signed else []
        if alongside:
            alongside(db, number)
        published = agreements.is_published(db, name)
    old = before.draft.terms if before else after.terms
    return Revised(
        name,
        number,
        is_new,
        tuple(change.message for change in readings.diff(old, after.terms)) if old != after.terms else (),
        tuple(Text(*(old.wording(party, lang) for lang in LANGUAGES)) for party in signed if party not in still_signed),
        open_questions(after),
        published,
    )


def _refuse_new_faults(old: Terms, new: Terms) -> None:
    """Faults that were there already do not stop an edit, or they could not be mended one at a time."""
    faults = [finding for finding in readings.validate(new) if finding.severity == "error"]
    known = {finding.id for finding in readings.validate(old)} if faults else set()
    if fresh := [fault for fault in faults if fault.id not in known][:_FAULTS_IN_MESSAGE]:
        en, zh = ("\n".join(f"{', '.join(f.clauses) or '+'}: {f.message[lang]}" for f in fresh) for lang in LANGUAGES)
        raise InputError(
            fresh[0].code,
            f"Nothing was changed, because the terms would be faulty:\n{en}",
            f"未作任何修改，因为条款将出现以下错误：\n{zh}",
        )
