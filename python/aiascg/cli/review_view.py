"""A review, printed."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from aiascg.cli.common import echo
from aiascg.model.questions import Question
from aiascg.model.text import Lang, Text

if TYPE_CHECKING:
    from aiascg.workflow.review import ClauseView, Reading, Review, Tally

_COVERAGE = {
    "executable": Text("executable", "可执行"),
    "attested": Text("attested", "凭证明"),
    "prose": Text("prose", "原文"),
}
_ACCEPTS = {
    "date": Text("a date", "日期"),
    "period": Text("a period", "期间"),
    "sum": Text("a sum", "金额"),
    "currency": Text("a currency code", "货币代码"),
    "party": Text("a party", "当事人"),
    "text": Text("your own words", "自行填写的内容"),
}

form_option = click.option(
    "--form",
    "forms",
    type=click.Choice(["hnl", "hml", "mnl", "readings"]),
    multiple=True,
    help="Show one step: the prose alone, its concepts, its trees, or the readings alone. Repeatable.",
)


def print_review(review: "Review", lang: Lang, forms: tuple[str, ...] = (), *, brief: bool = False) -> None:
    """`brief` leaves out what concerns the whole contract."""
    forms = forms or ("hnl", "readings")
    if not brief:
        _print_head(review, lang)
    printed: set[str] = set()
    for clause in review.clauses:
        _print_clause(clause, lang, forms, printed)
    if not brief and {"readings", "mnl"} & set(forms):
        echo()
        echo(Text("Added to the prose, and signed with it", "原文之外一并签署的内容")[lang], bold=True)
        _print_readings(review.added, forms)
    if review.answers:
        echo()
        echo(Text("Answered", "已回答")[lang], bold=True)
        for each in review.answers:
            label = next(
                (choice.label[lang] for choice in each.question.choices if choice.value == each.answer), each.answer
            )
            echo(f"  {each.question.id}: {each.question.prompt[lang]} → {label}")
    print_questions(review.questions, lang)
    if not brief:
        echo()
        echo(coverage_line(review.coverage, lang))


def _print_head(review: "Review", lang: Lang) -> None:
    revision = Text(f"{review.name}, revision {review.revision}", f"{review.name}，第 {review.revision} 稿")[lang]
    echo(
        "  ·  ".join(filter(None, [review.title, review.name and revision])) or Text("(no title)", "（无标题）")[lang],
        bold=True,
    )
    for party in review.parties:
        echo(f"  {party.alias}" + (f": {party.name}" if party.name else ""))
    for label, value in (
        (Text("Date", "日期"), review.date),
        (Text("Governing law", "适用法律"), review.governing_law),
    ):
        if value:
            echo(f"  {label[lang]}: {value}")
    for note in review.notes:
        echo(note, fg="yellow")


def _print_clause(clause: "ClauseView", lang: Lang, forms: tuple[str, ...], printed: set[str]) -> None:
    """A reading of several clauses stands under the first, and is then among the `printed`."""
    echo()
    coverage = f"[{_COVERAGE[clause.coverage][lang]}]" if clause.coverage else ""
    echo("  ".join(filter(None, [clause.id, clause.heading, coverage])), bold=True)
    for line in filter(None, clause.text.splitlines()) if forms != ("readings",) else ():
        echo(f"    {line}")
    if "hml" in forms and clause.hml:
        echo("  HML " + " | ".join(word.label for word in clause.hml), fg="magenta")
        for word in {word.text: word for word in clause.hml if len(word.senses) > 1}.values():
            senses = "; ".join(f"{number}. {s.en} {s.zh}: {s.definition}" for number, s in enumerate(word.senses, 1))
            echo(f"      {word.text}: {senses}", dim=True)
    # The heading says "prose" already.
    _print_readings([r for r in clause.readings if r.text not in printed and r.kind != "Prose"], forms)
    printed.update(reading.text for reading in clause.readings)
    if "readings" in forms and clause.coverage not in (None, "prose"):
        written = any(reading.written for reading in clause.readings)
        for norm in (norm for norm in clause.norms if norm.term is None and not written):
            parts = sorted(
                (norm.parts[part] for part in ("modal", "action") if part in norm.parts), key=lambda part: part.span
            )
            words = " … ".join(part.text for part in parts)
            echo(Text(f"  ! Binds only as written: “{words}”", f"  ! 仅以原文为准：“{words}”")[lang], fg="yellow")
    if "readings" in forms and clause.unused:
        unused = ", ".join(f"“{excerpt.text}”" for excerpt in clause.unused)
        echo(Text(f"  ! Used by no term: {unused}", f"  ! 未被任何条款使用：{unused}")[lang], fg="yellow")


def _print_readings(readings: Iterable["Reading"], forms: tuple[str, ...]) -> None:
    for reading in readings:
        if "mnl" in forms:
            echo(f"  MNL {reading.mnl}", fg="blue")
        if "readings" in forms:
            echo(f"  = {reading.text}", fg="cyan")


def print_questions(questions: Sequence[Question], lang: Lang, most: int | None = None) -> None:
    for question in questions[:most]:
        echo()
        echo(f"? {question.id}: {question.prompt[lang]}", fg="yellow")
        for choice in question.choices:
            echo(f"    {choice.value}" + (f"  ({choice.label[lang]})" if choice.label[lang] != choice.value else ""))
        if question.accepts:
            echo("    " + Text("or {}", "或{}")[lang].format(_ACCEPTS[question.accepts][lang]))
    if rest := ", ".join(question.id for question in questions[most or len(questions) :]):
        echo(Text(f"\n? Also open: {rest}", f"\n? 其他待答问题：{rest}")[lang], fg="yellow")


def coverage_line(tally: "Tally", lang: Lang) -> str:
    return Text(
        f"Clauses: {tally.executable} executable, {tally.attested} attested, {tally.prose} prose. "
        f"Open questions: {tally.open_questions}. Unused numbers: {tally.unused_numbers}.",
        f"条款：可执行 {tally.executable} 条，凭证明 {tally.attested} 条，仅原文 {tally.prose} 条。"
        f"待答问题 {tally.open_questions} 个。未使用的数值 {tally.unused_numbers} 个。",
    )[lang]
