"""`amend`."""

import click

from aiascg.cli.acting import Acting, acting, validity_option
from aiascg.cli.common import echo, echo_json, open_workspace, pairs
from aiascg.model.text import Text


@click.command()
@acting
@click.option(
    "--party",
    "keys",
    multiple=True,
    metavar="PARTY=KEY",
    callback=pairs,
    help="Give a party a new key, by name or address.",
)
@click.option("--drop-records", is_flag=True, help="Sign although some evidence would no longer count.")
@validity_option
def amend(act: Acting, keys: dict[str, str], drop_records: bool, valid_days: int) -> None:
    """Sign what has been edited since publishing. The last signature puts it in force.

    Without --as, it shows what would change and who has signed.
    """
    from aiascg.workflow import amending

    if act.party or keys or act.typed_data or act.signature:
        act.run(amending.amend, amending.prepare_amendment, keys=keys, drop_records=drop_records, valid_days=valid_days)
        return
    proposed = amending.proposed_amendment(open_workspace(), act.name)
    if act.as_json:
        echo_json(proposed)
        return
    unchanged = Text(
        f"The latest revision is the one in force. Propose a change with `aiascg edit {act.name}`.",
        f"最新一稿即现行版本。可用 `aiascg edit {act.name}` 提出修改。",
    )
    for change in proposed.changes or (unchanged,):
        echo(change[act.lang])
    for label, names in (
        (Text("Signed: ", "已签署："), proposed.signed),
        (Text("Still to sign: ", "尚待签署："), proposed.waiting_for),
    ):
        if names:
            echo(label[act.lang] + Text(", ", "、")[act.lang].join(name[act.lang] for name in names))
