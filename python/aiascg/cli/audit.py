"""`aiascg audit`."""

import sys
from typing import TYPE_CHECKING

import click

from aiascg.audit.verdicts import NAMES, RESULTS
from aiascg.cli.common import echo, echo_json, open_workspace, place_options, report_options
from aiascg.model.text import Lang, Text

if TYPE_CHECKING:
    from aiascg.workflow.auditing import AuditReport

_COLOURS = {"passed": "green", "failed": "red", "not_checked": "yellow"}


@click.command()
@click.argument("source")
@click.option("--bundle", metavar="FILE", help="Write a bundle (.zip) that anyone can verify, and read.")
@click.option("--report", metavar="FILE", help="Write a printable report (.html) in English and Chinese.")
@click.option("--sealed", metavar="FILE", help="Write the sealed contract (.json), to be audited against a node.")
@place_options
@report_options
def audit(source: str, lang: Lang, as_json: bool, **files: str | None) -> None:
    """Check everything from the prose to the payouts.

    SOURCE is a contract's name, a bundle, or a sealed contract. With --rpc, a node vouches that nothing is missing.
    """
    from aiascg.workflow import auditing

    report = auditing.run_audit(open_workspace(), source, lang=lang, **files)
    if as_json:
        echo_json(report)
    else:
        print_audit(report, lang)
        for path in filter(None, files.values()):
            echo(
                Text(
                    f"Wrote {path}. Whoever has it can read the contract.", f"已写入 {path}。持有该文件者均可阅读合同。"
                )[lang]
            )
    if not report.passed:
        sys.exit(1)


def print_audit(report: "AuditReport", lang: Lang) -> None:
    for check in report.checks:
        heading = f"{check.number:2}. {Text(check.name, NAMES[check.name])[lang]}: {RESULTS[check.result][lang]}"
        echo(heading + (f"  {check.shows}" if check.result == "passed" else ""), fg=_COLOURS[check.result])
        for detail in check.details:
            echo(f"      {detail}")
    count = sum(check.result == "not_checked" for check in report.checks)
    failed = ", ".join(str(check.number) for check in report.checks if check.result == "failed")
    if failed:
        summary = Text(f"The audit failed, at check {failed}.", f"审计未通过：第 {failed} 项。")
    elif count:
        summary = Text(
            f"The audit passed. Checks that could not be made: {count}.", f"审计通过。有 {count} 项未能核验。"
        )
    else:
        summary = Text("The audit passed.", "审计通过。")
    echo(summary[lang], bold=True)
