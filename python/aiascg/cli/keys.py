"""`aiascg key`."""

import click

from aiascg.cli.common import echo, echo_json, lang_option, open_workspace, passphrase, place_options, report_options
from aiascg.model.text import Lang, Text


@click.group()
@place_options
def key() -> None:
    """Make, list and carry keys."""


@key.command()
@click.argument("name")
@place_options
@report_options
def new(name: str, lang: Lang, as_json: bool) -> None:
    """Make a key in an encrypted keystore.

    The passphrase comes from a prompt or AIASCG_PASSPHRASE. Nobody can recover a key without it.
    """
    from aiascg.workflow.keys import new_key

    workspace = open_workspace()
    existed = name in workspace.keys.names()
    made = new_key(workspace, name, passphrase=passphrase(name, confirm=not existed))
    if as_json:
        echo_json(made)
    else:
        echo(f"{made.name}  {made.address}" + (Text("  (made earlier)", "  （此前已创建）")[lang] if existed else ""))


@key.command("list")
@place_options
@report_options
def list_(lang: Lang, as_json: bool) -> None:
    """Show each key's name and address."""
    from aiascg.workflow.keys import list_keys

    keys = list_keys(open_workspace())
    if as_json:
        echo_json(keys)
    else:
        empty = Text("No keys yet. Make one with `aiascg key new NAME`.", "尚无密钥。可用 `aiascg key new 名称` 创建。")
        echo("\n".join(f"{each.name}  {each.address}" for each in keys) or empty[lang])


@key.command("import")
@click.argument("name")
@click.argument("file")
@place_options
@lang_option
def import_(name: str, file: str, lang: Lang) -> None:
    """Take a key from a wallet's keystore FILE."""
    from aiascg.workflow.keys import import_key

    echo(f"{name}  {import_key(open_workspace(), name, file, passphrase=passphrase(name)).address}")


@key.command()
@click.argument("name")
@click.argument("file")
@place_options
@lang_option
def export(name: str, file: str, lang: Lang) -> None:
    """Copy a key's keystore, still encrypted, to FILE."""
    from aiascg.workflow.keys import export_key

    export_key(open_workspace(), name, file)
    echo(Text(f"Wrote {file}.", f"已写入 {file}。")[lang])
