"""`sign` and `publish`."""

from functools import partial

import click

from aiascg.cli.acting import Acting, acting, show, validity_option
from aiascg.cli.common import open_workspace, passphrase, place_options, report_options
from aiascg.model.text import Lang


@click.command()
@acting
@validity_option
@click.option("--move", is_flag=True, help="Sign for the chain that is set now, in place of the one chosen before.")
def sign(act: Acting, valid_days: int, move: bool) -> None:
    """Sign the latest revision of a contract."""
    from aiascg.workflow import signing

    act.run(signing.sign, partial(signing.prepare_signing, passphrase=passphrase), valid_days=valid_days, move=move)


@click.command()
@click.argument("name")
@report_options
@place_options
def publish(name: str, lang: Lang, as_json: bool) -> None:
    """Put a contract that all have signed on the chain.

    Run again, it sends whatever is signed and not yet recorded.
    """
    from aiascg.workflow import publishing

    show(publishing.publish(open_workspace(), name, passphrase=passphrase), lang, as_json)
