"""`aiascg serve`: the web app, and who may enter it."""

from typing import TYPE_CHECKING

import click

from aiascg.cli.common import echo, echo_json, lang_option, open_workspace, passphrase, place_options, report_options
from aiascg.model.text import Lang, Text

if TYPE_CHECKING:
    from aiascg.workflow.context import Workspace
    from aiascg.workflow.hosted.people import User

_PORT = 8400
_SIGN_IN = Text("Sign in with this link. It works once, within a day:", "请用以下链接登录，一日内有效，仅限一次：")
_user_option = click.option("--user", metavar="ID", default="owner", help="As `serve users` shows it. Default: you.")


@click.group(invoke_without_command=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), help=f"Default: {_PORT}, or a free one if that is taken.")
@click.option("--url", help="The https address at which others reach this server.")
@click.option("--tls-cert", type=click.Path(exists=True, dir_okay=False), help="Serve https itself, with no proxy.")
@click.option("--tls-key", type=click.Path(exists=True, dir_okay=False), help="The certificate's key.")
@click.option("--max-upload", type=click.IntRange(1), default=50, show_default=True, help="In megabytes.")
@click.option("--rate", type=click.IntRange(1), default=1200, show_default=True, help="Requests a minute, for a user.")
@click.option("--log-requests", is_flag=True, help="Log each request's route, status and time.")
@lang_option
@place_options
@click.pass_context
def serve(
    ctx: click.Context,
    host: str,
    port: int | None,
    url: str | None,
    tls_cert: str | None,
    tls_key: str | None,
    max_upload: int,
    rate: int,
    log_requests: bool,
    lang: Lang,
) -> None:
    """Start the web app and its API, and print a sign-in link."""
    if ctx.invoked_subcommand:
        return
    from aiascg.web import server
    from aiascg.web.options import MEGABYTE, Options
    from aiascg.workflow.connection import open_registry
    from aiascg.workflow.hosted import people

    options = Options(server.checked_url(url, host), max_upload * MEGABYTE, rate)
    workspace = open_workspace()
    if workspace.settings.rpc and workspace.settings.relayer:
        open_registry(workspace, sending=True, passphrase=passphrase)  # nobody is there to ask later
    listener = ctx.with_resource(server.listen(host, (_PORT, 0) if port is None else (port,)))
    running = server.build(workspace, options, tls_cert, tls_key, log_requests=log_requests)
    base = options.url or server.local_url(listener, is_secure=bool(tls_cert))
    (workspace.folder() / "served-at").write_text(base, "utf-8")
    _print_link(workspace, people.owner(workspace), lang)
    server.run(running, listener)


def _print_link(workspace: "Workspace", user: "User", lang: Lang) -> None:
    from aiascg.workflow.hosted import people

    note = workspace.path / "served-at"
    base = note.read_text("utf-8") if note.exists() else f"http://127.0.0.1:{_PORT}"
    echo(_SIGN_IN[lang])
    echo(people.link_to(base, people.new_link(workspace, user)))


@serve.command()
@_user_option
@click.option("--new", "name", metavar="NAME", help="Add a user of this name, with no contracts yet.")
@lang_option
@place_options
def link(user: str, name: str | None, lang: Lang) -> None:
    """Print a new sign-in link."""
    from aiascg.workflow.hosted import people

    workspace = open_workspace()
    _print_link(workspace, people.add_user(workspace, name, lang) if name else people.find_user(workspace, user), lang)


@serve.command()
@click.argument("name", default="program")
@_user_option
@click.option("--days", type=click.IntRange(1, 3660), default=90, show_default=True, help="How long it lasts.")
@place_options
def token(name: str, user: str, days: int) -> None:
    """Print a new token for a program, which sends it as `Authorization: Bearer TOKEN`."""
    from aiascg.workflow.hosted import people

    workspace = open_workspace()
    echo(people.new_token(workspace, people.find_user(workspace, user), name, days).token)


@serve.command()
@report_options
@place_options
def users(lang: Lang, as_json: bool) -> None:
    """List the web app's users, each with the contracts that they take part in."""
    from aiascg.workflow.hosted import people, seats

    workspace = open_workspace()
    found = [(user, seats.seats_of(workspace, user)) for user in people.list_users(workspace)]
    if as_json:
        echo_json([{"id": user.id, "name": user.name, "seats": places} for user, places in found])
        return
    for user, places in found:
        echo(f"{user.id:16}  {user.name}".rstrip())
        for contract, side in places.items():
            echo(f"{'':18}{contract}  {side}", dim=True)


@serve.command()
@click.argument("user")
@lang_option
@place_options
def revoke(user: str, lang: Lang) -> None:
    """End all of a user's sessions, tokens and sign-in links."""
    from aiascg.workflow.hosted import people

    workspace = open_workspace()
    count = people.revoke_all(workspace, people.find_user(workspace, user))
    echo(Text(f"Sessions, tokens and links ended: {count}.", f"已终止 {count} 个会话、令牌和链接。")[lang])
