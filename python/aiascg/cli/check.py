"""`aiascg check`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from aiascg.cli.common import echo, echo_json, open_workspace, place_options, reader_options, report_options
from aiascg.model.errors import InputError
from aiascg.model.text import Lang

if TYPE_CHECKING:
    from aiascg.workflow.checking import Report


@click.command()
@click.argument("contract", metavar="FILE|NAME")
@click.option("--svg", type=click.Path(dir_okay=False, path_type=Path), help="Draw who owes whom in this file.")
@click.option("--dismiss", metavar="ID", help="Set aside a finding of a draft. Needs --reason.")
@click.option("--reason", metavar="TEXT", help="Why it is dismissed.")
@click.option("--reopen", metavar="ID", help="Take back a dismissal.")
@click.option("--all", "show_all", is_flag=True, help="Show dismissed findings too.")
@reader_options
@place_options
@report_options
def check(
    contract: str,
    svg: Path | None,
    dismiss: str | None,
    reason: str | None,
    reopen: str | None,
    show_all: bool,
    lang: Lang,
    as_json: bool,
    **reading: Any,
) -> None:
    """Find conflicts and drafting errors, and show who owes whom.

    Give a file (.txt, .md, .docx or .pdf) or a folder of them, which need no workspace, or a draft's name. The exit
    status is 1 if an error is found.
    """
    from aiascg.cli.findings_view import print_report
    from aiascg.workflow import checking

    if (reason is not None and not dismiss) or (dismiss and reopen):
        raise click.UsageError("Give either --dismiss ID with --reason TEXT, or --reopen ID.")
    path = Path(contract)
    if dismiss or reopen:
        report = _decide(contract, dismiss, reason, reopen)
    elif not _is_a_path(path):
        report = checking.check(open_workspace(), contract)
    elif path.is_dir() and not svg:
        sys.exit(_check_folder(path, lang, as_json, reading))
    else:
        report = checking.check_file(path, **reading)
    if svg:
        _draw(report, svg, lang)
    if as_json:
        echo_json(report)
    else:
        print_report(report, lang, show_all=show_all)
    sys.exit(1 if report.counts.errors else 0)


def _is_a_path(path: Path) -> bool:
    """A file that is missing is still reported as a file. A draft goes before a folder of its name."""
    from aiascg.document import SUFFIXES

    if path.is_file() or len(path.parts) != 1 or path.suffix.lower() in (*SUFFIXES, ".doc"):
        return True
    return path.is_dir() and not _is_a_draft(path.name)


def _is_a_draft(name: str) -> bool:
    from aiascg.workflow.showing import list_contracts

    workspace = open_workspace()
    return workspace.path.is_dir() and any(found.name == name for found in list_contracts(workspace))


def _decide(name: str, dismiss: str | None, reason: str | None, reopen: str | None) -> "Report":
    from aiascg.workflow import checking

    if _is_a_path(Path(name)):
        raise InputError(
            "not-a-draft",
            f"A dismissal is kept with a draft, and {name} is a file. Make one with `aiascg draft {name} --name NAME`.",
            f"忽略记录保存在草稿中，而 {name} 是文件。请先用 `aiascg draft {name} --name 名称` 起草。",
        )
    if dismiss:
        return checking.dismiss(open_workspace(), name, dismiss, reason or "")
    return checking.reopen(open_workspace(), name, reopen or "")


def _draw(report: "Report", target: Path, lang: Lang) -> None:
    from aiascg.workflow import checking

    if target.suffix.lower() != ".svg":  # or a slip of the hand would overwrite a contract
        raise InputError(
            "not-svg",
            f"Give --svg a name that ends in .svg, not {target}.",
            f"--svg 的文件名须以 .svg 结尾，不能是 {target}。",
        )
    target.write_text(checking.fairness_svg(report.fairness, lang), encoding="utf-8")


def _check_folder(folder: Path, lang: Lang, as_json: bool, reading: dict[str, Any]) -> int:
    """One line for each file, and the exit status. One bad file does not stop the others."""
    from aiascg.workflow import checking
    from aiascg.workflow.reading import contracts_in

    status = 0
    results: list[object] = []
    for path in contracts_in(folder):
        try:
            report = checking.check_file(path, **reading)
        except InputError as error:
            status = 2
            results.append({"name": str(path), "error": {"code": error.code, "message": error.message}})
            echo(f"{path}: {error.message[lang]}", err=True)
            continue
        status = max(status, bool(report.counts.errors))
        if as_json:
            results.append(report)
        else:
            echo(f"{path}: {report.summary[lang]}")
    if as_json:
        echo_json(results)
    return int(status)
