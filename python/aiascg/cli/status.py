"""`status`."""

from pathlib import Path

import click

from aiascg.cli.common import echo, open_workspace, place_options, report_options
from aiascg.cli.statement_view import report, statement_options
from aiascg.model.text import Lang


@click.command()
@click.argument("name")
@click.option("--at", metavar="TIME", help="As at this time, or the end of this day. By default, now.")
@statement_options
@report_options
@place_options
def status(name: str, at: str | None, why: bool, ics: Path | None, csv: Path | None, lang: Lang, as_json: bool) -> None:
    """Show the state of every norm and sum, with the reasons."""
    from aiascg.workflow.agreement import open_agreement
    from aiascg.workflow.status import statement_at, status_of

    workspace = open_workspace()
    running = open_agreement(workspace, name)
    statement = statement_at(running, at)
    shown = status_of(workspace, running, statement, lang)
    terms = running.contract.terms
    report(statement, terms, name=name, lang=lang, as_json=as_json, why=why, ics=ics, csv=csv, shown=shown)
    states = [escrow.text for escrow in shown.escrows] + [hook.text for hook in shown.hooks]
    if not as_json and (remarks := [*(text[lang] for text in states), *shown.notes]):
        echo("\n".join(("", *remarks)))
