"""Options and output that the commands share."""

import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from aiascg.model.errors import InputError
from aiascg.model.text import LANGUAGES

if TYPE_CHECKING:
    from aiascg.workflow.context import Workspace

F = TypeVar("F", bound=Callable[..., Any])

# A contract's text must not be able to steer the terminal or reorder what it shows.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _remember(ctx: click.Context, option: click.Parameter, value: str | None) -> str | None:
    if value is not None:
        ctx.meta[str(option.name)] = value
    return value


def place_options(command: F) -> F:
    """`--workspace` and `--rpc`, which may stand before or after the command. `open_workspace` reads them."""
    for name, metavar, text in (
        ("--rpc", "URL", "A JSON-RPC node, in place of the embedded chain (or AIASCG_RPC)."),
        ("--workspace", "DIR", "Where keys and contracts are kept (or AIASCG_WORKSPACE; default: ~/.aiascg)."),
    ):
        command = click.option(name, metavar=metavar, help=text, expose_value=False, callback=_remember)(command)
    return command


def lang_option(command: F) -> F:
    return click.option(
        "--lang",
        type=click.Choice(LANGUAGES),
        default="en",
        envvar="AIASCG_LANG",
        callback=_remember,
        is_eager=True,
        help="The language of the report.",
    )(command)


def report_options(command: F) -> F:
    """`--lang` and `--json`, passed as `lang` and `as_json`."""
    return click.option("--json", "as_json", is_flag=True, help="Print JSON.")(lang_option(command))


def open_workspace() -> "Workspace":
    from aiascg.workflow.context import Workspace

    ctx = click.get_current_context()
    if not isinstance(ctx.obj, Workspace):  # the demo brings one, with its own clock
        ctx.obj = ctx.with_resource(Workspace(ctx.meta.get("workspace"), rpc=ctx.meta.get("rpc")))
    opened: Workspace = ctx.obj
    return opened


def echo(text: str = "", *, err: bool = False, **style: Any) -> None:
    """Print a line that may hold users' text. `style` goes to `click.style`."""
    click.secho(CONTROLS.sub("\ufffd", text), err=err, **style)


def echo_json(value: object) -> None:
    import msgspec

    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def passphrase(key_name: str, *, confirm: bool = False) -> str:
    """From AIASCG_PASSPHRASE or a prompt, and never from an argument, which other users could see."""
    if (given := os.environ.get("AIASCG_PASSPHRASE")) is not None:
        return given
    try:
        typed: str = click.prompt(f"Passphrase of {key_name}", hide_input=True, confirmation_prompt=confirm, err=True)
    except click.Abort:
        raise InputError(
            "no-passphrase",
            f"The key “{key_name}” needs its passphrase. Type it at the prompt, or set AIASCG_PASSPHRASE.",
            f"密钥“{key_name}”需要口令。请在提示处输入，或设置 AIASCG_PASSPHRASE。",
        ) from None
    return typed


def reader_options(command: F) -> F:
    """How a file is read, passed as `changes` and `second_opinion`."""
    changes = click.option(
        "--changes",
        type=click.Choice(["accept", "reject"]),
        default="accept",
        help="How to read Word's tracked changes.",
    )
    opinion = click.option(
        "--second-opinion", is_flag=True, help="Ask where spaCy's parser disagrees (extra `parser`)."
    )
    return changes(opinion(command))


def pairs(_ctx: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    """The callback of a repeatable NAME=VALUE option."""
    found: dict[str, str] = {}
    for pair in values:
        name, _, value = (part.strip() for part in pair.replace("＝", "=").partition("="))
        if not name or not value:
            raise click.BadParameter(f"“{pair}” needs the form NAME=VALUE.")
        if found.setdefault(name, value) != value:
            raise click.BadParameter(f"“{name}” is given twice.")
    return found
