"""`export` and `import`."""

import click

from aiascg.cli.acting import show
from aiascg.cli.common import open_workspace, passphrase, place_options, report_options
from aiascg.model.text import Lang


@click.command()
@click.argument("name")
@click.argument("file")
@click.option("--for", "party", metavar="PARTY", help="Write only what this third party needs to give its evidence.")
@report_options
@place_options
def export(name: str, file: str, party: str | None, lang: Lang, as_json: bool) -> None:
    """Write a contract and its signatures to a file for the other side."""
    from aiascg.workflow import exchange

    show(exchange.export(open_workspace(), name, file, party=party, passphrase=passphrase), lang, as_json)


@click.command("import")
@click.argument("file")
@click.option("--name", help="What to call a new contract here. By default, what its sender calls it.")
@report_options
@place_options
def import_(file: str, name: str | None, lang: Lang, as_json: bool) -> None:
    """Check the other side's file, and take in its draft, signatures and evidence."""
    from aiascg.workflow import importing

    show(importing.import_(open_workspace(), file, name=name, passphrase=passphrase), lang, as_json)
