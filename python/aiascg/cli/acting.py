"""What the commands that sign have in common: a key of the workspace, or a wallet in two steps."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from aiascg.cli.common import F, echo, echo_json, open_workspace, passphrase, place_options, report_options
from aiascg.model.text import Lang, Text

if TYPE_CHECKING:
    from aiascg.workflow.exchange import Exported
    from aiascg.workflow.importing import Imported
    from aiascg.workflow.outcome import Outcome
    from aiascg.workflow.requests import Request


def show(result: "Outcome | Exported | Imported", lang: Lang, as_json: bool) -> None:
    if as_json:
        echo_json(result)
        return
    for sentence in result.report:
        echo(sentence[lang])


def write_json(path: Path, value: object) -> None:
    import msgspec

    from aiascg.model.files import write_durably

    if str(path) == "-":
        echo_json(value)
    else:
        write_durably(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")


@dataclass(frozen=True, slots=True)
class Acting:
    name: str
    party: str | None
    typed_data: Path | None
    signature: str | None
    lang: Lang
    as_json: bool

    def require_party(self) -> str:
        if self.party is None:
            raise click.UsageError("Say who signs, with --as KEY or --as PARTY.")
        return self.party

    def run(
        self, with_key: Callable[..., "Outcome"], prepare: Callable[..., "Request"], *before: str, **options: Any
    ) -> None:
        """Both functions take the workspace, the name, `before`, the party and `options`."""
        party, workspace = self.require_party(), open_workspace()
        if self.typed_data and self.signature is not None:
            raise click.UsageError("Give --typed-data first, and --signature in a second run.")
        if self.signature is not None:
            from aiascg.workflow.requests import accept_signature

            outcome = accept_signature(workspace, self.name, self.signature, party=party, passphrase=passphrase)
        elif self.typed_data:
            self.hand_over(self.typed_data, prepare(workspace, self.name, *before, party, **options))
            return
        else:
            given = os.environ.get("AIASCG_PASSPHRASE") or passphrase
            outcome = with_key(workspace, self.name, *before, party, passphrase=given, **options)
        show(outcome, self.lang, self.as_json)

    def hand_over(self, path: Path, request: "Request") -> None:
        write_json(path, request.typed_data)
        if self.as_json and str(path) != "-":
            echo_json(request)
            return
        asked = Text(
            f"Have {request.signer} sign the typed data (eth_signTypedData_v4, digest {request.digest}), then run this "
            "command again with --signature HEX in place of --typed-data.",
            f"请用 {request.signer} 对待签数据签名（eth_signTypedData_v4，摘要 {request.digest}），"
            "再将 --typed-data 换成 --signature 签名，重新运行本命令。",
        )
        done = Text(f"{request.party.en} has signed this already.", f"{request.party.zh}此前已签署。")
        for sentence in (*request.notes, asked if request.needed else done):
            echo(sentence[self.lang], err=str(path) == "-")


def acting(command: Callable[..., None]) -> Any:
    """Adds NAME and the options of signing, and passes them as one `Acting`."""

    @click.argument("name")
    @click.option("--as", "party", metavar="WHO", help="Who signs: a key's name, a party's name or an address.")
    @click.option(
        "--typed-data",
        type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
        help="Sign nothing, and write here what a wallet must sign.",
    )
    @click.option("--signature", metavar="HEX", help="The wallet's signature of that typed data.")
    @report_options
    @place_options
    @wraps(command)
    def wrapper(**given: Any) -> None:
        command(Acting(*(given.pop(field) for field in Acting.__slots__)), **given)

    return wrapper


def validity_option(command: F) -> F:
    days = click.IntRange(1, 3660)
    return click.option("--valid-days", type=days, default=30, show_default=True, help="How long the signature holds.")(
        command
    )
