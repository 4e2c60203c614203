"""What a person must still settle before a draft can be signed."""

from aiascg.model.draft import Draft
from aiascg.model.questions import Choice, Question
from aiascg.model.text import Text
from aiascg.workflow.composition import is_wholly_written

PROSE_CHANGED = "prose-changed"
KEEP, READ_AGAIN = "keep", "read-again"


def open_questions(draft: Draft) -> tuple[Question, ...]:
    """A clause whose readings a person wrote has no question left, until its prose changes under them."""
    analysis, decisions = draft.analysis, draft.decisions
    rewritten = set(decisions.rewritten)
    asked = () if is_wholly_written(analysis, decisions) else analysis.questions
    return (*(question for question in asked if question.clause not in rewritten), *_about_changed_prose(draft))


def _about_changed_prose(draft: Draft) -> list[Question]:
    clauses = {clause.id: clause for clause in draft.analysis.document.clauses}
    read_again = Choice(READ_AGAIN, Text("Drop it, and read the prose again", "弃用，并重新解读原文"))
    questions = []
    for id_, text in draft.decisions.written_for.items():
        if (clause := clauses.get(id_)) is None:
            prompt = Text(
                f"Clause {id_} is gone from the prose, but a reading that was written for it remains.",
                f"原文已无第{id_}条，但为其撰写的释读仍在。",
            )
            questions.append(Question(f"{id_}-changed", PROSE_CHANGED, id_, None, prompt, (read_again,)))
        elif clause.text != text:
            prompt = Text(
                f"The prose of clause {id_} has changed since its reading was written. Does the reading still hold?",
                f"第{id_}条的原文在释读撰写之后已被修改。该释读是否仍然成立？",
            )
            choices = (Choice(KEEP, Text("It holds", "仍然成立")), read_again)
            questions.append(Question(f"{id_}-changed", PROSE_CHANGED, id_, clause.span, prompt, choices))
    return questions
