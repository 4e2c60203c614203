"""`evidence`."""

from pathlib import Path
from typing import Any

import click

from aiascg.cli.acting import Acting, acting, show
from aiascg.cli.common import echo, echo_json, open_workspace, passphrase
from aiascg.model.text import Text


@click.command()
@acting
@click.argument("subject", default="")
@click.option("--at", metavar="TIME", help="When it happened, in the contract's zone. By default, now.")
@click.option("--until", metavar="TIME", help="When a period ended.")
@click.option("--value", help="The sum paid or the quantity measured.")
@click.option("--file", "files", multiple=True, metavar="FILE", help="Attach a file, encrypted. May be repeated.")
@click.option("--member", default="", help="Which of a series, such as 2027-03.")
@click.option("--reference", default="", help="What tells it from others like it, such as a bank's reference.")
@click.option("--bearer", default="", metavar="PARTY", help="Whose conduct it is, where a norm binds each party.")
@click.option("--note", default="", help="A remark, such as the ground of an objection.")
@click.option("--confirm", is_flag=True, help="Confirm the other side's record.")
@click.option("--object", "objects", is_flag=True, help="Object to a record, or withdraw your own.")
@click.option("--correct", is_flag=True, help="Replace your own record.")
@click.option(
    "--rule", type=click.Choice(["uphold", "strike"]), help="Decide on a record, as the arbiter or all parties."
)
@click.option("--waive", is_flag=True, help="Give up what the norm owes you.")
@click.option("--record", default="", metavar="ID", help="Which record. By default, the latest that fits.")
@click.option(
    "--save", type=click.Path(file_okay=False, path_type=Path), help="Write the attached files to this folder."
)
def evidence(
    act: Acting,
    subject: str,
    confirm: bool,
    objects: bool,
    correct: bool,
    rule: str | None,
    waive: bool,
    save: Path | None,
    **testimony: Any,
) -> None:
    """Record what happened, by clause number or by name.

    The same command, run by the other side, confirms it. With only the contract's name, it lists the history.

    A third party can give its mandate's file, from `export --for`, as NAME.
    """
    from aiascg.workflow import evidence as flow
    from aiascg.workflow.naming import names_a_file

    flags = {"confirm": confirm, "object": objects, "correct": correct, "waive": waive, rule or "": bool(rule)}
    actions = [action for action, given in flags.items() if given]
    if len(actions) > 1:
        raise click.UsageError("Give only one of --confirm, --object, --correct, --rule and --waive.")
    if save and (act.party or subject):
        raise click.UsageError("--save takes only the contract's name, and perhaps --record.")
    lists, action = not (subject or act.party or actions or any(testimony.values())), next(iter(actions), "attest")
    is_mandate = names_a_file(open_workspace(), act.name)
    if save:
        _save(act, save, testimony["record"])
    elif lists:
        (_list_mandate if is_mandate else _list)(act)
    elif is_mandate:
        _under_mandate(act, subject, action=action, **testimony)
    else:
        act.run(flow.submit_evidence, flow.prepare_evidence, subject, action=action, **testimony)


def _under_mandate(act: Acting, subject: str, **testimony: Any) -> None:
    """The mandate says whose key signs, so --as has nothing to add."""
    from aiascg.workflow import mandated

    if act.typed_data:
        act.hand_over(act.typed_data, mandated.prepare_attestation(open_workspace(), act.name, subject, **testimony))
    else:
        workspace, signature = open_workspace(), act.signature
        outcome = mandated.attest(workspace, act.name, subject, signature=signature, passphrase=passphrase, **testimony)
        show(outcome, act.lang, act.as_json)


def _list_mandate(act: Acting) -> None:
    from aiascg.workflow.mandated import mandate_status

    found, lang = mandate_status(open_workspace(), act.name), act.lang
    if act.as_json:
        echo_json(found)
        return
    subjects = Text(", ", "、")[lang].join(subject[lang] for subject in found.subjects)
    echo(Text(f"{found.party.en} may attest: {subjects}", f"{found.party.zh}可证明：{subjects}")[lang])
    for record in found.records:
        echo(record[lang])


def _list(act: Acting) -> None:
    from aiascg.model.statement import STANDING_WORDS
    from aiascg.workflow.evidence import history

    happenings = history(open_workspace(), act.name)
    if act.as_json:
        echo_json(happenings)
        return
    for each in happenings:
        standing = f" [{STANDING_WORDS[each.standing][act.lang]}]" if each.standing in STANDING_WORDS else ""
        echo(f"{each.recorded:%Y-%m-%d %H:%M}  {each.text[act.lang]}{standing}".replace("\n", " "))
        for line in (*each.note.splitlines(), *each.files):
            echo(f"{'':20}{line}")


def _save(act: Acting, folder: Path, record: str) -> None:
    from aiascg.workflow.attachments import save_attachments

    paths = [str(path) for path in save_attachments(open_workspace(), act.name, folder, record=record)]
    if act.as_json:
        echo_json(paths)
    else:
        echo("\n".join(paths) or Text("No file is attached.", "没有附件。")[act.lang])
