"""`aiascg edit`."""

from typing import TYPE_CHECKING, Any

import click

from aiascg.cli.common import echo, open_workspace, pairs, place_options, report_options
from aiascg.cli.drafting import decision_options, report_changes, report_revision, text_of_file
from aiascg.cli.review_view import print_questions, print_review
from aiascg.model.errors import ConflictError, InputError
from aiascg.model.text import Lang, Text

if TYPE_CHECKING:
    from aiascg.workflow.context import Workspace


def _lines(_ctx: click.Context, _option: click.Parameter, lines: tuple[str, ...]) -> str | None:
    return "\n".join(lines) or None


@click.command()
@click.argument("name")
@click.option(
    "--reading", metavar="LINE", multiple=True, callback=_lines, help="Rewrite a reading, in either language."
)
@click.option("--file", metavar="FILE", callback=text_of_file, help="The same, with a reading on each line.")
@click.option(
    "--add", metavar="LINE", multiple=True, callback=_lines, help="Add a reading and keep its clause's others."
)
@click.option("--remove", metavar="NAME", multiple=True, help="Remove a term, by name or by its whole reading.")
@click.option("--prose", metavar="CLAUSE", multiple=True, help="Leave a clause as prose.")
@click.option("--read-again", metavar="CLAUSE", multiple=True, help="Drop what was written and answered for a clause.")
@click.option("--split", "splits", metavar="A|B", multiple=True, help="Correct how characters split into words.")
@click.option("--sense", "senses", metavar="WORD=SENSE", multiple=True, callback=pairs, help="Pick a word's sense.")
@decision_options
@place_options
@report_options
def edit(name: str, reading: str | None, file: str | None, lang: Lang, as_json: bool, **edits: Any) -> None:
    """Answer questions and rewrite readings.

    With no option it asks each open question, and then opens the readings of any clause in your editor.

    A reading replaces the term of the same name. A norm with a new name replaces its clause's readings.
    """
    from aiascg.workflow import drafting

    workspace = open_workspace()
    edits["readings"] = "\n".join(filter(None, [file, reading])) or None
    if as_json or any(edits.values()):
        report_revision(workspace, drafting.edit(workspace, name, **edits), lang, as_json)
        return
    try:
        _ask_questions(workspace, name, lang)
        while clause := _prompt(Text("Clause to rewrite (Enter to finish)", "要改写的条款编号（回车结束）")[lang]):
            _rewrite_clause(workspace, name, clause, lang)
    except click.Abort:
        echo()  # each answer is saved already


def _prompt(text: str) -> str:
    typed: str = click.prompt(text, default="", show_default=False)
    return typed.strip()


def _ask_questions(workspace: "Workspace", name: str, lang: Lang) -> None:
    from aiascg.workflow import drafting, showing

    skipped: set[str] = set()
    while True:
        review = showing.show(workspace, name, lang=lang)
        if (question := next((each for each in review.questions if each.id not in skipped), None)) is None:
            return
        echo("".join(f"\n{clause.id}  {clause.text}" for clause in review.clauses if clause.id == question.clause))
        print_questions([question], lang)
        if not (answer := _prompt(Text("Answer (Enter to skip)", "回答（回车跳过）")[lang])):
            skipped.add(question.id)
            continue
        try:
            revised = drafting.edit(workspace, name, base=review.revision, answers={question.id: answer})
        except InputError as error:
            echo(error.message[lang], err=True, fg="red")
        else:
            report_changes(revised, lang)


def _rewrite_clause(workspace: "Workspace", name: str, clause: str, lang: Lang) -> None:
    from aiascg.workflow import drafting, showing

    try:
        review = showing.show(workspace, name, lang=lang, clauses=[clause])
    except InputError as error:
        echo(error.message[lang], err=True, fg="red")
        return
    print_review(review, lang, brief=True)
    (view,) = review.clauses
    text: str | None = "\n".join(
        [*(f"# {line}" for line in view.text.splitlines()), *(r.text for r in view.readings), ""]
    )
    base = review.revision
    while (text := click.edit(text)) is not None:
        try:
            report_changes(drafting.edit(workspace, name, base=base, readings=text, clauses=[clause]), lang)
            return
        except InputError as error:
            echo(error.message[lang], err=True, fg="red")
            if not click.confirm(Text("Correct it?", "是否继续修改？")[lang], default=True):
                echo(text)  # so that what was typed is not lost
                return
            base = showing.load(workspace, name).number if isinstance(error, ConflictError) else base
