"""`aiascg codic`."""

from typing import TYPE_CHECKING

import click

from aiascg.cli.common import echo, echo_json, lang_option, open_workspace, place_options, report_options
from aiascg.model.text import Lang, Text

if TYPE_CHECKING:
    from aiascg.codic import Concept

_SOURCES = {
    "core": Text("core, model-labelled", "核心词典，由模型标注"),
    "user": Text("this workspace", "本工作区"),
    "cedict": Text("CC-CEDICT, CC BY-SA 4.0, unreviewed", "CC-CEDICT，CC BY-SA 4.0，未经审校"),
}


@click.group()
@place_options
def codic() -> None:
    """Look up, add, import and export concepts."""


def _show(concept: "Concept", lang: Lang, lead: str = "", note: str = "") -> None:
    echo(f"{lead}{concept.en[0]} / {concept.zh[0]}{note}", bold=True)
    synonyms = (*concept.en[1:], *concept.zh[1:])
    lines = [
        f"{concept.iid}  ({concept.pos}; {_SOURCES[concept.source][lang]})",
        concept.definition if concept.reviewed else "",
        Text("also: ", "同义词：")[lang] + "; ".join(synonyms) if synonyms else "",
        Text("cases: ", "格：")[lang] + ", ".join(concept.cases) if concept.cases else "",
    ]
    for line in filter(None, lines):
        echo(f"   {line}")


@codic.command()
@click.argument("word", nargs=-1, required=True)
@place_options
@report_options
def lookup(word: tuple[str, ...], lang: Lang, as_json: bool) -> None:
    """Show the senses of a WORD in English or Chinese, or the concept with that id."""
    from aiascg.workflow.concepts import look_up

    found = look_up(open_workspace(), " ".join(word))
    if as_json:
        echo_json(found)
        return
    for number, concept in enumerate(found.senses, 1):
        _show(
            concept, lang, f"{number}. ", Text("  (chosen)", "（已选定）")[lang] if concept.iid == found.chosen else ""
        )


@codic.command()
@click.option("--en", multiple=True, required=True, metavar="WORDING", help="In English. Repeat it for synonyms.")
@click.option("--zh", multiple=True, required=True, metavar="WORDING", help="In Chinese. Repeat it for synonyms.")
@click.option("--pos", default="", metavar="POS", help="noun (the default), verb, adjective, adverb or unit.")
@click.option("--definition", default="", help="What it means.")
@click.option("--case", "cases", multiple=True, metavar="CASE", help="A case that the verb takes, such as recipient.")
@click.option("--id", "iid", default="", metavar="IID", help="The concept to replace or reword.")
@place_options
@report_options
def add(
    en: tuple[str, ...],
    zh: tuple[str, ...],
    pos: str,
    definition: str,
    cases: tuple[str, ...],
    iid: str,
    lang: Lang,
    as_json: bool,
) -> None:
    """Add a concept to this workspace. Readings use its first wordings."""
    from aiascg.workflow.concepts import add_concept

    concept = add_concept(open_workspace(), en, zh, pos=pos, definition=definition, iid=iid, cases=cases)
    if as_json:
        echo_json(concept)
    else:
        _show(concept, lang)


@codic.command()
@click.argument("iid")
@place_options
@lang_option
def remove(iid: str, lang: Lang) -> None:
    """Remove one of this workspace's concepts. Contracts keep the wordings that they have."""
    from aiascg.workflow.concepts import remove_concept

    remove_concept(open_workspace(), iid)
    echo(Text(f"Removed {iid}.", f"已删除 {iid}。")[lang])


@codic.command("list")
@place_options
@report_options
def list_(lang: Lang, as_json: bool) -> None:
    """Show this workspace's concepts, and the splits and senses that it remembers."""
    from aiascg.workflow.concepts import corrections, own_concepts

    workspace = open_workspace()
    own, remembered = own_concepts(workspace), corrections(workspace)
    if as_json:
        echo_json({"concepts": own, "splits": remembered.splits, "senses": remembered.senses})
        return
    lines = [f"{concept.en[0]} / {concept.zh[0]}  {concept.iid}" for concept in own]
    lines += [Text("split: ", "分词：")[lang] + "|".join(words) for words in remembered.splits.values()]
    lines += [Text("sense: ", "义项：")[lang] + f"{word} = {iid}" for word, iid in remembered.senses.items()]
    empty = Text("Nothing yet. Add a concept with `aiascg codic add`.", "尚无内容。可用 `aiascg codic add` 添加概念。")
    echo("\n".join(lines) or empty[lang])


@codic.command()
@click.argument("words", nargs=-1, required=True)
@place_options
@lang_option
def forget(words: tuple[str, ...], lang: Lang) -> None:
    """Forget the split or the sense that was chosen for WORDS."""
    from aiascg.workflow.concepts import forget_correction

    forget_correction(open_workspace(), " ".join(words))
    echo(Text("Forgotten.", "已清除。")[lang])


@codic.command("import")
@click.argument("file")
@place_options
@report_options
def import_(file: str, lang: Lang, as_json: bool) -> None:
    """Take concepts from a CSV FILE with the columns en and zh, and optionally pos and definition."""
    from aiascg.workflow.concepts import import_glossary

    done = import_glossary(open_workspace(), file)
    if as_json:
        echo_json(done)
    else:
        en = f"{done.added} added, {done.changed} changed, {done.unchanged} unchanged."
        echo(Text(en, f"新增{done.added}个，修改{done.changed}个，未变{done.unchanged}个。")[lang])


@codic.command()
@click.argument("file")
@click.option("--core", "with_core", is_flag=True, help="Write the shipped core too.")
@place_options
@lang_option
def export(file: str, with_core: bool, lang: Lang) -> None:
    """Write this workspace's concepts to a CSV FILE."""
    from aiascg.workflow.concepts import export_glossary

    count = export_glossary(open_workspace(), file, with_core=with_core)
    echo(Text(f"Wrote {file} (concepts: {count}).", f"已将{count}个概念写入 {file}。")[lang])
