"""`aiascg oracle`: evidence from APIs, webhooks, documents and bank statements, with nobody at the keyboard."""

import logging
import sys
from pathlib import Path

import click

from aiascg.cli.common import echo, echo_json, open_workspace, passphrase, place_options, report_options
from aiascg.model.text import Lang, Text

_CONFIG = click.argument("config", type=click.Path(exists=True, dir_okay=False, path_type=Path))
_DONE = {
    "signed": Text("signed", "已签署"),
    "recorded": Text("recorded", "已记录"),
    "executed": Text("executed", "已执行"),
    "notified": Text("sent", "已通知"),
    "review": Text("for a person", "待人工处理"),
    "waiting": Text("waiting for other attesters", "等待其他证明人"),
    "problem": Text("problem", "问题"),
}
_WOULD = {
    "signed": Text("would sign", "将签署"),
    "executed": Text("would do", "将执行"),
    "notified": Text("would send", "将通知"),
}


@click.group()
def oracle() -> None:
    """Run oracles that give evidence, execute what is due and send reminders."""


@oracle.command()
@_CONFIG
@click.option("--once", is_flag=True, help="Do all that is due, and stop. For cron.")
@click.option("--dry-run", is_flag=True, help="Show what one sweep would sign and send, and change nothing.")
@report_options
@place_options
def run(config: Path, once: bool, dry_run: bool, as_json: bool, lang: Lang) -> None:
    """Watch the agreements of CONFIG until stopped, and log as JSON lines.

    With --once or --dry-run, the exit status is 1 if anything failed.
    """
    from aiascg.oracle.telemetry import JsonLines, log
    from aiascg.workflow import oracles

    workspace = open_workspace()
    if not once and not dry_run:
        handler = logging.StreamHandler()
        handler.setFormatter(JsonLines())
        log.handlers, log.propagate = [handler], False
        log.setLevel(logging.INFO)
        oracles.run_oracle(workspace, config, passphrase=passphrase)
        return
    sweep = oracles.sweep_oracle(workspace, config, dry_run=dry_run, passphrase=passphrase)
    if as_json:
        echo_json(sweep)
    else:
        words, recorded = _DONE | (_WOULD if dry_run else {}), {event.id for event in sweep.of("recorded")}
        for event in sweep.events:
            if event.kind != "signed" or event.id not in recorded:
                echo(f"{words[event.kind][lang]}: {event.about}: {event.text[lang]}", err=event.kind == "problem")
        watched, reviews = sweep.watched, sweep.backlog["review"]
        summary = f"Agreements watched: {watched}. For a person: {reviews}."
        echo(Text(summary, f"监视中的协议：{watched}份。待人工处理：{reviews}项。")[lang])
    sys.exit(1 if sweep.of("problem") else 0)


@oracle.command()
@_CONFIG
@click.option("--dismiss", metavar="ID", multiple=True, help="Take this item off the list.")
@report_options
@place_options
def review(config: Path, dismiss: tuple[str, ...], as_json: bool, lang: Lang) -> None:
    """List what the oracle would not guess. Record it with `aiascg evidence`, then dismiss it."""
    from aiascg.workflow import oracles

    workspace = open_workspace()
    for start in dismiss:
        oracles.dismiss_pending(workspace, config, start)
    pending = oracles.oracle_pending(workspace, config)
    if as_json:
        return echo_json(pending)
    for one in pending:
        echo(f"{one.id[:10]}  {_DONE[one.kind][lang]}: {one.name}: {one.text[lang]}")
    return None if pending else echo(Text("Nothing needs a person.", "没有待人工处理的事项。")[lang])


@oracle.command()
@click.argument("name")
@click.option("--car", type=click.Path(dir_okay=False, path_type=Path), help="Write it all to this CAR file.")
@click.option("--pin", is_flag=True, help="Add and pin it all on the IPFS node of the setting `ipfs`.")
@report_options
@place_options
def archive(name: str, car: Path | None, pin: bool, as_json: bool, lang: Lang) -> None:
    """List, export or pin an agreement's encrypted contracts and attachments."""
    from aiascg.workflow import archiving

    archived = archiving.archive(open_workspace(), name, car=car, pin=pin)
    if as_json:
        echo_json(archived)
    else:
        echo("\n".join(archived.cids))
