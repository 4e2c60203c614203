"""`aiascg draft`, and what it shares with `edit`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from aiascg.cli.common import F, echo, echo_json, open_workspace, pairs, place_options, reader_options, report_options
from aiascg.cli.review_view import coverage_line, print_questions
from aiascg.model.text import Lang, Text

if TYPE_CHECKING:
    from aiascg.workflow.checking import Report
    from aiascg.workflow.context import Workspace
    from aiascg.workflow.drafting import Revised


def text_of_file(_ctx: click.Context, _option: click.Parameter, path: str | None) -> str | None:
    if path is None:
        return None
    from aiascg.document import decode_text, read_text_file

    return decode_text(sys.stdin.buffer.read()) if path == "-" else read_text_file(Path(path))


def decision_options(command: F) -> F:
    """Each is passed under the name of its field of `Edits`."""
    options = (
        click.option(
            "--party",
            "parties",
            metavar="PARTY=KEY",
            multiple=True,
            callback=pairs,
            help="A party's key: its name or an address.",
        ),
        click.option("--zone", metavar="ZONE", help="The contract's time zone, such as Asia/Shanghai."),
        click.option("--calendar", metavar="PLACES", help="Whose holidays count: CN, US-NY, or CN+NL for both."),
        click.option(
            "--answer", "answers", metavar="ID=ANSWER", multiple=True, callback=pairs, help="Answer a question."
        ),
        click.option(
            "--rest-as-prose", is_flag=True, help="Answer every remaining question by leaving its words as prose."
        ),
        click.option(
            "--readings",
            "all_readings",
            metavar="FILE",
            callback=text_of_file,
            help="All the contract's readings, in place of the reader's.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", help="What to call the contract; by default, as its file. A known name gets a new revision.")
@decision_options
@reader_options
@place_options
@report_options
def draft(file: Path, name: str | None, lang: Lang, as_json: bool, **options: Any) -> None:
    """Read a contract into terms, and keep it as a draft."""
    from aiascg.workflow import drafting
    from aiascg.workflow.naming import name_after

    workspace = open_workspace()
    revised = drafting.draft(workspace, file, name=name or name_after(workspace, file), **options)
    report_revision(workspace, revised, lang, as_json, whole=True)


def report_revision(
    workspace: "Workspace", revised: "Revised", lang: Lang, as_json: bool, *, whole: bool = False
) -> None:
    """`whole` adds what a first look at a contract needs."""
    from aiascg.workflow.showing import summary

    findings = _findings(workspace, revised.name) if whole else None
    if as_json:
        echo_json(asdict(revised) | {"findings": findings.counts} if findings else revised)
        return
    review = summary(workspace, revised.name, lang)
    report_changes(revised, lang)
    if whole:
        for line in (*review.notes, *(f"  {reading.text}" for reading in review.added)):
            echo(line)
    print_questions(revised.questions, lang, most=5 if whole else 1)
    echo()
    echo(coverage_line(review.coverage, lang))
    if findings:
        command = f"`aiascg check {revised.name}`"
        echo(
            Text(
                f"Checks: {findings.summary.en}. See {command}.", f"检查结果：{findings.summary.zh}。详见 {command}。"
            )[lang]
        )
    keyless = [party.alias for party in review.parties if party.address is None]
    zoneless = any(reading.kind == "Zone" and not reading.written for reading in review.added)
    echo(_next_step(revised, keyless, zoneless)[lang])


def _findings(workspace: "Workspace", name: str) -> "Report":
    from aiascg.workflow.checking import check

    return check(workspace, name)


def report_changes(revised: "Revised", lang: Lang) -> None:
    name, number = revised.name, revised.revision
    saved = Text(f"Saved {name}, revision {number}.", f"已保存 {name} 第 {number} 稿。")
    same = Text(f"Nothing changed: {name} stays at revision {number}.", f"没有改动：{name} 仍为第 {number} 稿。")
    echo((saved if revised.is_new else same)[lang], bold=True)
    for change in revised.changes:
        echo(f"  {change[lang]}")
    if revised.voided:
        en, zh = " and ".join(party.en for party in revised.voided), "、".join(party.zh for party in revised.voided)
        voided = Text(
            f"This voids the signatures of {en}: all parties must sign again.", f"{zh}的签名因此失效，各方须重新签署。"
        )
        echo(voided[lang], fg="yellow")


def _next_step(revised: "Revised", keyless: list[str], zoneless: bool) -> Text:
    from shlex import quote

    name = revised.name
    if revised.questions:
        command = f"aiascg edit {name} --answer {quote(revised.questions[0].id)}=ANSWER"
        return Text(
            f"Next, answer the questions: `aiascg edit {name}`, or `{command}`.",
            f"下一步：回答问题，运行 `aiascg edit {name}` 或 `{command}`。",
        )
    if keyless:
        command = f"aiascg edit {name} " + " ".join(f"--party {quote(f'{alias}=KEY')}" for alias in keyless)
        command += " --zone ZONE" * zoneless
        return Text(f"Next, give each party its key: `{command}`.", f"下一步：为各方指定密钥，运行 `{command}`。")
    if revised.published:
        return Text(
            f"The published contract binds until all parties sign a change with `aiascg amend {name} --as KEY`.",
            f"在各方以 `aiascg amend {name} --as 密钥` 签署变更之前，仍以已发布的合同为准。",
        )
    return Text(
        f"Next, read it with `aiascg show {name}`, then `aiascg sign {name} --as KEY`.",
        f"下一步：用 `aiascg show {name} --lang zh` 审阅，再用 `aiascg sign {name} --as 密钥` 签署。",
    )
