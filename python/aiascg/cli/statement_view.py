"""A statement on the terminal, as JSON, or in files. `status` and `simulate` share it."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from aiascg.cli.common import F, echo, echo_json
from aiascg.cli.statement_page import Page
from aiascg.model.text import Lang, Text

if TYPE_CHECKING:
    from aiascg.model.statement import Statement
    from aiascg.model.terms import Terms
    from aiascg.workflow.statement_view import StatementView


def statement_options(command: F) -> F:
    """`--why`, `--ics` and `--csv`, for `report`."""
    file = click.Path(dir_okay=False, path_type=Path)
    command = click.option("--csv", type=file, help="Write the sums to this file, for a spreadsheet.")(command)
    command = click.option("--ics", type=file, help="Write the coming deadlines to this file, for a calendar.")(command)
    return click.option("--why", is_flag=True, help="Show every norm, and the working of each date and sum.")(command)


def report(
    statement: "Statement",
    terms: "Terms",
    *,
    name: str,
    lang: Lang,
    as_json: bool,
    why: bool = False,
    ics: Path | None = None,
    csv: Path | None = None,
    shown: "StatementView | None" = None,
) -> None:
    """`shown` is the statement's view, for a caller that has added to it."""
    from aiascg import engine
    from aiascg.model.files import write_durably
    from aiascg.workflow.statement_view import view

    if ics:
        write_durably(Path(ics), engine.to_icalendar(statement, terms, lang, name))
    if csv:
        write_durably(Path(csv), engine.to_csv(statement, terms, lang))
    shown = shown or view(statement, terms, lang, name)
    if as_json:
        echo_json(shown)
        return
    for line, colour in Page(shown, lang, why).lines():
        echo(line.replace("\n", " "), fg=colour, bold=colour == "reset" or None)
    for path in filter(None, (ics, csv)):
        echo(Text(f"Wrote {path}.", f"已写入{path}。")[lang])
