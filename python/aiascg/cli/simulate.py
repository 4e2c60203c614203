"""`aiascg simulate`."""

from pathlib import Path

import click

from aiascg.cli.common import open_workspace, place_options, report_options
from aiascg.cli.statement_view import report, statement_options
from aiascg.model.text import Lang


@click.command()
@click.argument("contract")
@click.argument("timeline", required=False, type=click.Path(path_type=Path))
@click.option("--event", "-e", "events", multiple=True, metavar="LINE", help="One more line of the timeline.")
@click.option("--at", metavar="TIME", help="The day to report on (default: the timeline's last).")
@statement_options
@report_options
@place_options
def simulate(
    contract: str,
    timeline: Path | None,
    events: tuple[str, ...],
    at: str | None,
    why: bool,
    ics: Path | None,
    csv: Path | None,
    lang: Lang,
    as_json: bool,
) -> None:
    """Rehearse what may happen under CONTRACT, a draft's name or a file of readings. Nothing is signed or stored.

    TIMELINE is a text file in English or Chinese, with one event on each line:

    \b
      2027-03-05 Advance payment
      2027-05-06 09:00 Loading
      2027-05-06 Certified Weight = 196.375 t
      2027-06-08 Balance payment = USD 366,896.78, reference TT-204
      2027-04-10 Force Majeure, by Seller, until 2027-04-14
      2027-04-02 Invoicing, for 2027-03
      as at 2027-06-30
    """
    from aiascg.workflow import simulation

    path = Path(contract)
    if path.is_file() or (path.suffix in (".txt", ".md") or len(path.parts) > 1):
        name, rehearsal = path.name, simulation.simulate(simulation.read_terms(path), timeline, events=events, at=at)
    else:
        name, rehearsal = (
            contract,
            simulation.simulate_draft(open_workspace(), contract, timeline, events=events, at=at),
        )
    report(rehearsal.statement, rehearsal.terms, name=name, lang=lang, as_json=as_json, why=why, ics=ics, csv=csv)
