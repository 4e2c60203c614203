"""The `aiascg` command."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from aiascg.cli.common import echo, place_options
from aiascg.model.errors import AiascgError

# Each command's module and function, in the order of the job. A module is imported only when it is needed.
COMMANDS = {
    "demo": "demo:demo",
    "read": "read:read",
    "check": "check:check",
    "key": "keys:key",
    "draft": "drafting:draft",
    "show": "show:show",
    "edit": "edit:edit",
    "diff": "show:diff",
    "list": "show:list_contracts",
    "simulate": "simulate:simulate",
    "sign": "signing:sign",
    "export": "exchange:export",
    "import": "exchange:import_",
    "publish": "signing:publish",
    "escrow": "escrow:escrow",
    "evidence": "evidence:evidence",
    "status": "status:status",
    "amend": "amend:amend",
    "audit": "audit:audit",
    "oracle": "oracle:oracle",
    "serve": "serve:serve",
    "segment": "segment:segment",
    "spin": "segment:spin",
    "codic": "codic:codic",
    "config": "config:config",
}

atexit.register(gc.freeze)  # or Python spends a tenth of a second on collecting what the system is about to free


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, function = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"aiascg.cli.{module}"), function)
        return command

    def invoke(self, ctx: click.Context) -> object:
        # A contract is many small objects that all stay alive, and the default collects after every 700.
        gc.set_threshold(100_000)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and idle threads spin
        try:
            return super().invoke(ctx)
        except AiascgError as error:
            refuse(error.message[ctx.meta.get("lang") or "en"])
        except BrokenPipeError:
            raise
        except OSError as error:
            refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def refuse(message: str) -> NoReturn:
    echo(f"aiascg: {message}", err=True)
    sys.exit(2)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="aiascg")
@place_options
def main() -> None:
    """Turn a contract in English or Chinese into terms that both sides read, sign, execute and audit.

    Exit status: 0 done, 1 a check or audit found a fault, 2 bad input.
    """
