"""`status`."""

from pathlib import Path

import click

from aiascg.cli.common import echo, echo_json, open_workspace, place_options, report_options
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
    from aiascg import engine
    from aiascg.model.files import write_durably
    from aiascg.workflow.agreement import open_agreement
    from aiascg.workflow.status import statement_at, status_of

    workspace = open_workspace()
    running = open_agreement(workspace, name)
    statement, terms = statement_at(running, at), running.contract.terms
    shown = status_of(workspace, running, statement, lang)
    if as_json:
        if ics:
            write_durably(ics, engine.to_icalendar(statement, terms, lang, name))
        if csv:
            write_durably(csv, engine.to_csv(statement, terms, lang))
        echo_json(shown)
        return
    report(statement, terms, name=name, lang=lang, as_json=False, why=why, ics=ics, csv=csv)
    if remarks := [*(escrow.text[lang] for escrow in shown.escrows), *shown.notes]:
        echo("\n".join(("", *remarks)))
