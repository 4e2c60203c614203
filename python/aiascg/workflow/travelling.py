"""A draft on its way between two workspaces: what stays behind, and what the receiver works out for itself."""

from msgspec.structs import replace

from aiascg.model.draft import Decisions, Draft
from aiascg.model.errors import InputError
from aiascg.model.terms import Terms
from aiascg.workflow import rewriting
from aiascg.workflow.composition import compose
from aiascg.workflow.context import Workspace
from aiascg.workflow.questions import open_questions
from aiascg.workflow.reader import Reader

_EARLIER_TEXT = "…"


def for_the_other_side(workspace: Workspace, draft: Draft) -> Draft:
    """Without one side's own notes, or the names, prose and answers of revisions that it may never have sent."""
    draft = _without_overruled_answers(workspace, draft)
    decisions, used = draft.decisions, draft.terms.glossary
    texts = {clause.id: clause.text for clause in draft.analysis.document.clauses}
    kept = replace(
        decisions,
        dismissed={},
        wordings={id_: entry for id_, entry in decisions.wordings.items() if id_ in used},
        written_for={
            id_: text if texts.get(id_) == text else _EARLIER_TEXT for id_, text in decisions.written_for.items()
        },
    )
    return replace(draft, decisions=kept)


def _without_overruled_answers(workspace: Workspace, draft: Draft) -> Draft:
    """An answer goes if its clause has been written anew, and no other term rests on it."""
    asked = {question.clause for question in draft.decisions.answered.values()}
    if not (clauses := {clause for clause in draft.decisions.written_for if clause in asked}):
        return draft
    own = tuple(term for term in draft.terms.items if not clauses.isdisjoint(term.sources))
    try:
        written = rewriting.replace_clauses(draft, Terms(own, draft.terms.glossary), clauses)
        decisions = rewriting.forget_answers(written, clauses)
        plain = compose(Reader(workspace).analyse(draft.analysis.document, decisions, draft.analysis.hml), decisions)
    except InputError:
        return draft
    return plain if (plain.terms, open_questions(plain)) == (draft.terms, open_questions(draft)) else draft


def as_received(workspace: Workspace, draft: Draft) -> Draft:
    """The checks work on the reader's words and norms, so a sender who supplied those could hide a finding.

    An edit works out the terms anew from the decisions, so a sender could hide a term in those.
    """
    reader, theirs = Reader(workspace), draft.analysis
    try:
        ours = reader.analyse(theirs.document, Decisions(answers=draft.decisions.answers))
    except InputError:
        ours = reader.analyse(theirs.document, Decisions())
    analysis = replace(ours, terms=theirs.terms, questions=theirs.questions, party_ids=theirs.party_ids)
    is_honest = compose(analysis, draft.decisions).terms == draft.terms
    decisions = draft.decisions if is_honest else rewriting.replace_all(draft, draft.terms)
    return replace(draft, analysis=analysis, decisions=decisions)
