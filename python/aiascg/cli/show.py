"""`aiascg show`, `list` and `diff`."""

from dataclasses import replace
from pathlib import Path

import click

from aiascg.cli.columns import padded, width_of
from aiascg.cli.common import echo, echo_json, open_workspace, place_options, report_options
from aiascg.cli.review_view import form_option, print_review
from aiascg.model.text import Lang, Text


@click.command()
@click.argument("name")
@click.argument("clauses", nargs=-1)
@form_option
@click.option("--terms", "terms_only", is_flag=True, help="Leave out the clauses of mere prose that hold no number.")
@click.option("--revision", type=int, help="An earlier revision.")
@place_options
@report_options
def show(
    name: str,
    clauses: tuple[str, ...],
    forms: tuple[str, ...],
    terms_only: bool,
    revision: int | None,
    lang: Lang,
    as_json: bool,
) -> None:
    """Print each clause beside its reading.

    `--form readings` alone prints a file that `edit --readings` and `simulate` take.
    """
    from aiascg.workflow import showing

    workspace = open_workspace()
    if forms == ("readings",) and not (clauses or as_json or terms_only):
        echo(showing.readings_text(workspace, name, lang=lang, revision=revision).rstrip("\n"))
        return
    review = showing.show(workspace, name, lang=lang, revision=revision, hml="hml" in forms, clauses=clauses)
    if terms_only:
        kept = (each for each in review.clauses if each.coverage in ("executable", "attested") or each.unused)
        review = replace(review, clauses=tuple(kept))
    if as_json:
        echo_json(review)
    else:
        print_review(review, lang, forms, brief=bool(clauses))


@click.command("list")
@click.argument("name", required=False)
@place_options
@report_options
def list_contracts(name: str | None, lang: Lang, as_json: bool) -> None:
    """List the contracts, or the revisions of one."""
    from aiascg.workflow import showing

    heads = showing.list_contracts(open_workspace(), name)
    if as_json:
        echo_json(heads)
        return
    stages = {False: Text("draft", "草稿"), True: Text("published", "已发布")}
    labels = [f"{head.name}@{head.number}" for head in heads]
    width = max(map(width_of, labels), default=0)
    lines = (
        f"{padded(label, width)}  {head.created:%Y-%m-%d %H:%M} UTC  "
        + (head.author if name else padded(stages[head.published][lang], 11) + head.title)
        for label, head in zip(labels, heads, strict=True)
    )
    echo(
        "\n".join(map(str.rstrip, lines))
        or Text("No contracts yet. Start with `aiascg draft`.", "尚无合同。可从 `aiascg draft` 开始。")[lang]
    )


@click.command()
@click.argument("old")
@click.argument("new", required=False)
@place_options
@report_options
def diff(old: str, new: str | None, lang: Lang, as_json: bool) -> None:
    """Show what changed between two revisions, by meaning.

    Each is NAME, NAME@REVISION or a file of readings. One alone is compared with the revision before it.
    """
    from aiascg.workflow import comparing

    sides = (Path(side) if Path(side).is_file() else side for side in (old, new) if side)
    difference = comparing.diff(open_workspace(), *sides, lang=lang)
    if as_json:
        echo_json(difference)
        return
    echo(f"{difference.old} → {difference.new}", bold=True)
    for change in difference.terms:
        echo(change.message)
    for prose in difference.prose:
        echo(Text(f"{prose.clause}: the prose changes", f"{prose.clause}：原文有改动")[lang])
        for sign, text, colour in (("-", prose.old, "red"), ("+", prose.new, "green")):
            for line in (text or "").splitlines():
                echo(f"  {sign} {line}", fg=colour)
    if not (difference.terms or difference.prose):
        echo(Text("No difference.", "没有差异。")[lang])
