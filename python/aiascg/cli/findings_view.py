"""A check's report in the terminal, laid out as a compiler lays out its own."""

import re
import shutil
from collections.abc import Iterator

from aiascg.cli.columns import padded, width_of
from aiascg.cli.common import echo
from aiascg.model.fairness import Fairness
from aiascg.model.findings import Finding
from aiascg.model.text import Lang, Span, Text
from aiascg.workflow.checking import Report, severity_word

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_CONTEXT = 70  # columns on each side of the words in question
_MOST_LINES = 5
_MOST_SUMS = 8
_PIECE = re.compile(r"[!-~‘’“”]{1,30} ?|.")
_COLUMNS = (Text("duties", "义务"), Text("prohibitions", "禁止"), Text("permissions", "许可"), Text("powers", "权力"))


def print_report(report: Report, lang: Lang, *, show_all: bool = False) -> None:
    for finding in report.findings:
        if show_all or not finding.dismissed:
            _print_finding(report, finding, lang)
    _print_fairness(report.fairness, lang)
    colour = "red" if report.counts.errors else "yellow" if report.counts.warnings else "green"
    echo(f"{report.name}: {report.summary[lang]}", fg=colour, bold=True)


def _print_finding(report: Report, finding: Finding, lang: Lang) -> None:
    colour = _COLOURS[finding.severity]
    echo(f"{severity_word(finding)[lang]}[{finding.code}]: {finding.message[lang]}", fg=colour, bold=True)
    width = max(min(shutil.get_terminal_size().columns, 120) - 6, 40)
    for index, span in enumerate(finding.spans):
        clause = report.clause_at(span)
        echo(
            f"  {':::' if index else '-->'} {report.name}, {Text(f'clause {clause}', f'条款 {clause}')[lang]}",
            fg="blue",
        )
        for words, marks in _excerpt(report.text, span, width):
            echo(f"   | {words}")
            if marks:
                echo(f"   | {marks}", fg=colour)
    if finding.blocks_signing:
        echo(Text("   = This blocks signing.", "   = 存在此问题时无法签署。")[lang])
    elif finding.dismissed:
        echo(Text(f"   = dismissed ({finding.id}): ", f"   = 已忽略（{finding.id}）：")[lang] + finding.dismissed)
    elif report.revision is not None:
        command = f"aiascg check {report.name} --dismiss {finding.id} --reason …"
        echo(Text(f"   = to dismiss: {command}", f"   = 如需忽略：{command}")[lang], dim=True)
    echo()


def _excerpt(text: str, span: Span, width: int) -> Iterator[tuple[str, str]]:
    """Lines of the words around a span, each with the carets that go under it."""
    context = _CONTEXT if text[span.start : span.end + 20].isascii() else _CONTEXT // 2
    start = max(text.rfind("\n", 0, span.start) + 1, span.start - context)
    line_end = text.find("\n", span.end)
    end = min(len(text) if line_end < 0 else line_end, span.end + context)
    is_cut, is_unfinished = start > 0 and text[start - 1] != "\n", end < len(text) and text[end] != "\n"
    if is_cut:
        start = max(text.find(" ", start, span.start) + 1, start)
    if is_unfinished:
        end = space if (space := text.rfind(" ", span.end, end)) > 0 else end
    lines = [["…" * is_cut, " " * is_cut]]
    for piece in _PIECE.finditer(re.sub(r"[^\S　]", " ", text[start:end])):
        if width_of(lines[-1][0] + piece[0].rstrip()) > width - 1:
            lines.append(["", ""])
        lines[-1][0] += piece[0]
        places = enumerate(piece[0], start + piece.start())
        lines[-1][1] += "".join(("^" if span.start <= at < span.end else " ") * width_of(char) for at, char in places)
    lines[-1][0] += "…" * is_unfinished
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 2 : -1] = [["…", ""]]
    return ((words.rstrip(), marks.rstrip()) for words, marks in lines)


def _to_the_right(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text


def _print_fairness(fairness: Fairness, lang: Lang) -> None:
    if not fairness.parties:
        return
    title = Text("Who owes whom", "各方义务关系")[lang]
    first = max(width_of(title), *(width_of(balance.party[lang]) + 2 for balance in fairness.parties))
    echo(padded(title, first) + "".join(_to_the_right(name[lang], 14) for name in _COLUMNS), bold=True)
    for balance in fairness.parties:
        name = f"  {balance.party[lang]}"
        counts = (balance.duties, balance.prohibitions, balance.permissions, balance.powers)
        echo(padded(name, first) + "".join(f"{count:14}" for count in counts))
    rest = Text(
        f"  Of every party alike: {fairness.shared}. With no known bearer: {fairness.unassigned}.",
        f"  各方同等适用：{fairness.shared}项。主体不明：{fairness.unassigned}项。",
    )
    echo(rest[lang])
    for balance in fairness.parties:
        if sums := [f"{stake.text[lang]} ({stake.clause or '+'})" for stake in balance.sums]:
            listed = ("; " if lang == "en" else "；").join(sums[:_MOST_SUMS] + ["…"] * (len(sums) > _MOST_SUMS))
            echo(Text(f"  {balance.party.en} pays: {listed}", f"  {balance.party.zh}应付：{listed}")[lang])
    for item in fairness.one_sided:
        echo(f"  {item.message[lang]} ({', '.join(item.clauses)})")
    echo()
