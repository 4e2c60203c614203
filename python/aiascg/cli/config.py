"""`aiascg config`."""

from urllib.parse import urlsplit

import click

from aiascg.cli.common import echo, open_workspace, place_options


@click.command()
@click.argument("name", required=False)
@click.argument("value", required=False)
@click.option("--unset", is_flag=True, help="Remove the setting NAME.")
@place_options
def config(name: str | None, value: str | None, unset: bool) -> None:
    """Show the workspace's settings, or set one.

    The variable AIASCG_<NAME> overrides a saved setting.
    """
    from msgspec.structs import asdict

    workspace = open_workspace()
    if name and (value is not None or unset):
        workspace.configure(name, None if unset else value)
    settings = asdict(workspace.settings)
    if name is not None and name not in settings:
        raise click.BadParameter(f"the settings are {', '.join(settings)}.", param_hint="NAME")
    for each in [name] if name else settings:
        echo(f"{each} = {_without_secrets(settings[each])}")


def _without_secrets(value: object) -> str:
    """Providers put API keys in a URL's path, and databases a password before its host."""
    text = "" if value is None else str(value)
    if "://" not in text:
        return text
    try:
        url = urlsplit(text)
    except ValueError:
        return "…"
    return f"{url.scheme}://{url.netloc.rpartition('@')[2]}" + ("/…" if url.path.strip("/") or url.query else "")
